"""A program that was written against the release's Python API still works. The API may only grow."""

import inspect
import re
from importlib import import_module
from inspect import Parameter
from operator import attrgetter

import pytest

import surecell
from support.released import entries


def facts():
    for line in entries("python.txt"):
        if line.startswith("["):
            module = line.strip("[]")
        else:
            yield pytest.param(module, line, id=f"{module}.{' '.join(line.partition('(')[0].split()[:2])}")


def value_of(text):
    return eval(text, {name: getattr(surecell, name) for name in surecell.__all__})


def signature_breaks(released, present):
    """Each way in which a call that fitted `released` might now fail, or mean something else."""
    old, new = inspect.signature(released).parameters, dict(inspect.signature(present).parameters)
    by_place = [each for each in new.values() if each.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    for place, was in enumerate(old.values()):
        at_place = by_place[place] if place < len(by_place) else None
        now = at_place if was.kind == Parameter.POSITIONAL_ONLY else new.get(was.name)
        if now is None:
            yield f"{was.name} is gone"
            continue
        del new[now.name]
        if was.kind != Parameter.KEYWORD_ONLY and now is not at_place:
            yield f"{was.name} has left its place"
        if now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"{was.name} is now {now.kind.description}"
        if was.default is not Parameter.empty and now.default != was.default:
            yield f"{was.name} has another default"
    for added in new.values():
        if added.default is Parameter.empty and added.kind not in (added.VAR_POSITIONAL, added.VAR_KEYWORD):
            yield f"{added.name} is new and required"


def members_of(cls):
    """All but what every object has. A field without a default is only an annotation."""
    return {name for base in cls.__mro__[:-1] for name in [*vars(base), *inspect.get_annotations(base)]}


@pytest.mark.parametrize(("module_name", "fact"), list(facts()))
def test_what_was_released_holds(module_name, fact):
    module = import_module(module_name)
    name, relation, rest = re.fullmatch(r"([\w.]+) ?(\(|\S+) ?(.*)", fact).groups()
    assert name.split(".")[0] in module.__all__
    thing, words = attrgetter(name)(module), rest.split()
    match relation:
        case "(":
            assert not list(signature_breaks(value_of(f"lambda {rest[:-1]}: None"), thing))
        case "==":
            assert thing == value_of(rest)
        case "is":
            assert issubclass(thing, value_of(rest))
        case "has":
            assert not set(words) - members_of(thing)
        case "maps":
            assert not set(words) - set(thing.keys())
        case _:
            assert (relation, thing._fields) == ("unpacks", tuple(words))


@pytest.mark.parametrize(
    ("parameters", "fault"),
    [
        ("game, rules=None, *, seed=0", None),
        ("game, rules=None, decks=1, *, short=False, seed=0", None),
        ("game=1, rules=None, seed=0, **more", None),
        ("game, *, seed=0", "rules is gone"),
        ("start, rules=None, *, seed=0", "game is gone"),
        ("game, decks=1, rules=None, *, seed=0", "rules has left its place"),
        ("game, *, rules=None, seed=0", "rules has left its place"),
        ("game, /, rules=None, *, seed=0", "game is now positional-only"),
        ("game, rules=None, *, seed=1", "seed has another default"),
        ("game, rules, *, seed=0", "rules has another default"),
        ("game, rules=None, *, seed=0, decks", "decks is new and required"),
    ],
)
def test_additions_pass_and_breaks_do_not(parameters, fault):
    breaks = signature_breaks(lambda game, rules=None, *, seed=0: None, eval(f"lambda {parameters}: None"))
    assert next(breaks, None) == fault

"""A script that was written against the release's commands still works. They may only grow."""

import builtins
import io
import math
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import click
import pytest

from support.released import entries, keys_in, lay_out_files

COMMANDS = dict(re.fullmatch(r"(.*?):(.*)", line).groups() for line in entries("commands.txt"))
TYPES = {"int": "integer", "float": "float"}


@pytest.fixture
def files(cli, tmp_path):
    lay_out_files(tmp_path)
    Path("deal-1.board").write_text(cli("deal", 1).out)


@pytest.fixture
def command_named(cli, monkeypatch):
    """Finds the click command that a command line reaches, wherever that is defined."""
    reached, make_context = [], click.Command.make_context

    def noting(command, *arguments, **settings):
        reached.append(command)
        return make_context(command, *arguments, **settings)

    def find(name):
        assert cli(*name.split()[1:], "--help").status == 0
        return reached[-1]

    monkeypatch.setattr(click.Command, "make_context", noting)
    return find


def takes(option, values):
    """Whether the option still takes all of `values`, as commands.txt writes them."""
    if values is None or option.is_flag:
        return values is None and option.is_flag
    kind, _, bounds = values.partition(":")
    present = option.type.to_info_dict()
    if "choices" in present:
        return set(values.split("|")) <= {
            option.type.normalize_choice(each, None) for each in present["choices"]
        }
    if kind not in TYPES:
        return not present["name"].startswith(tuple(TYPES.values()))
    low, _, high = bounds.partition("..")
    return (
        (kind == "int" or not present["name"].startswith("integer"))
        and (present.get("min") is None or present["min"] <= float(low or -math.inf))
        and (present.get("max") is None or present["max"] >= float(high or math.inf))
    )


def command_breaks(released, command):
    """Each way in which a command line that fitted `released` might now fail, or mean something else."""
    options = [each for each in command.params if isinstance(each, click.Option)]
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    required = [each for each in command.params if each.required]
    for word in released.split():
        if not word.startswith("-"):
            now, is_required = arguments.pop(0) if arguments else None, not word.startswith("[")
            if now and word.endswith("...") and now.nargs != -1:
                yield f"{word} cannot be repeated"
        else:
            names, values, default, is_required = re.fullmatch(
                r"(.*?)(?:=(.*?))?(?:\((.*)\))?(!?)", word
            ).groups()
            spellings = set(names.split("/"))
            now = next((each for each in options if spellings <= {*each.opts, *each.secondary_opts}), None)
            if now and not takes(now, values):
                yield f"{names} takes other values"
            elif now and not is_required and not has_default(now, default):
                yield f"{names} has another default"
        if now is None:
            yield f"{word} is gone"
        elif is_required and now in required:
            required.remove(now)
    for parameter in required:
        yield f"{parameter.name} is newly required"


def has_default(option, default):
    present = option.to_info_dict()["default"]
    if default is None:
        # Of a pair such as --x/--no-x, False is a choice that None leaves open.
        return present is None or (present is False and not option.secondary_opts)
    return present is not None and option.type(default) == option.type(present)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_arguments_and_flags(command_named, name):
    assert not list(command_breaks(COMMANDS[name], command_named(name)))


@pytest.mark.parametrize(
    ("released", "fault"),
    [
        ("GAME [OUT] -o/--order=a|b|c(a) --cells=int:0..8 --fast", None),
        ("GAME --order=a|b(a) --cells=int:1..4", None),
        ("GAME [OUT] [MORE]", "[MORE] is gone"),
        ("GAME...", "GAME... cannot be repeated"),
        ("[GAME]", "game is newly required"),
        ("GAME --quick", "--quick is gone"),
        ("GAME -f/--fast", "-f/--fast is gone"),
        ("GAME --fast=int", "--fast takes other values"),
        ("GAME --order=a|d(a)", "--order takes other values"),
        ("GAME --cells=int:0..9", "--cells takes other values"),
        ("GAME --order=a|b(b)", "--order has another default"),
        ("GAME --order=a|b", "--order has another default"),
    ],
)
def test_additions_pass_and_breaks_do_not(released, fault):
    present = [
        click.Argument(["game"]),
        click.Argument(["out"], required=False),
        click.Option(["-o", "--order"], type=click.Choice("abc"), default="a"),
        click.Option(["--cells"], type=click.IntRange(0, 8)),
        click.Option(["--fast"], is_flag=True),
    ]
    assert next(command_breaks(released, click.Command("solve", params=present)), None) == fault


def runs():
    for line in entries("runs.txt"):
        slow, command, status, keys = re.fullmatch(r"(slow )?(.*) -> (\d+)(.*)", line).groups()
        marks = [pytest.mark.slow] if slow else []
        yield pytest.param(command, int(status), keys.split(), marks=marks, id=command)


@pytest.mark.parametrize(("command", "status", "answer"), list(runs()))
def test_the_status_and_the_json(cli, files, command, status, answer):
    ran = cli(*command.split())
    assert ran.status == status, ran.err
    if answer:
        verdict, *keys = answer
        assert verdict == "-" or ran.json["verdict"] == verdict
        assert not set(keys) - keys_in(ran.json)


def test_each_preset_is_a_game(cli, files):
    [presets] = [line.split()[2:] for line in entries("python.txt") if line.startswith("PRESETS maps")]
    assert [name for name in presets if cli("verify", "won.txt", "--game", name).status > 1] == []


@pytest.mark.parametrize("line", entries("fc-solve.txt"), ids=lambda line: line.split()[0])
def test_the_stand_in_takes_its_flags(cli, files, line):
    flags, values = (part.split() for part in line.split(":"))
    for flag in flags:
        for value in values or [""]:
            assert cli("fc-solve", flag, *value.split(), "--help").status == 0, (flag, value)


def fail_to_open(monkeypatch, name, error):
    def opening(file, *arguments, real=io.open, **settings):
        if str(file) == name:
            raise error
        return real(file, *arguments, **settings)

    monkeypatch.setattr(io, "open", opening)
    monkeypatch.setattr(builtins, "open", opening)


@pytest.fixture
def checker(monkeypatch):
    """Run `python -m surecell.checker` in this process, for its exit status."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["checker", *arguments])
        monkeypatch.delitem(sys.modules, "surecell.checker.__main__", raising=False)
        with pytest.raises(SystemExit) as ended:
            runpy.run_module("surecell.checker", run_name="__main__")
        return ended.value.code

    return run


def test_the_checkers_statuses(checker, files):
    released = {"won.txt": 0, "lost.cert": 0, "--help": 0, "wrong.txt": 1, "wrong.cert": 1}
    released |= {"junk.txt": 2, "missing.txt": 2, "": 2}
    assert {line: checker(*line.split()) for line in released} == released


@pytest.mark.parametrize(("error", "status"), [(MemoryError, 3), (KeyError, 4), (KeyboardInterrupt, 130)])
def test_the_statuses_of_an_early_end(cli, checker, files, monkeypatch, error, status):
    fail_to_open(monkeypatch, "lost.cert", error)
    assert (cli("check", "lost.cert").status, checker("lost.cert")) == (status, status)


def test_the_status_at_a_closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert subprocess.run([sys.executable, "-m", "surecell", "deal", "1"], stdout=pipe).returncode == 141

"""The complete search with safe moves forced, against the spec and brute force."""

import io
from collections import Counter
from random import Random

import pytest

from support.brute_force import reachable
from support.endgames import SETTINGS, endgames
from surecell.base.watcher import Watcher
from surecell.certificates.writing import binary_form, text_form
from surecell.solver.freecell.complete.exhaust import Exhaustion
from surecell.solver.freecell.complete.tree import spanning_steps
from surecell.solver.freecell.positions import board
from surecell.solver.options import Forcing
from surecell.solver.stored import Ending
from surecell.spec.blind import ALL_CLASSES, blind_successors, class_of
from surecell.spec.rules import DECK, Position, canonical, is_won
from surecell.spec.safe import choices, shows_unwinnable


def members_of(search, rules, start, classes):
    data = binary_form(rules, start, None, classes, spanning_steps(search).tobytes(), forced=True)
    lines = b"".join(text_form(io.BytesIO(data))).decode().splitlines()[5:]
    return {canonical(Position.parse(line, rules.cells)) for line in lines}


def blinded(rules, start, classes):
    """Those of the classes that may be blind, as the solver's set of cards and as the spec's classes."""
    blind = sum(1 << board.card_of(*card) for card in DECK if class_of(card) in classes)
    blind &= board.blindable(rules, start)
    return blind, {class_of(card) for card in DECK if blind >> board.card_of(*card) & 1}


def compare(rules, start, some_classes, seen):
    blind, classes = blinded(rules, start, some_classes)
    if (everything := reachable(rules, start, classes, most=150)) is None:
        return
    won, smallest = any(map(is_won, everything)), 0
    seen["won" if won else "lost", bool(classes)] += 1
    for forcing in (Forcing.EVERYWHERE, Forcing.AFTER_THE_START):
        search = Exhaustion(rules, start, blind, Watcher(None), forcing=forcing)
        assert search.run() == (Ending.WON if won else Ending.CLOSED), (rules, start)
        if won:
            continue
        members, first = members_of(search, rules, start, classes), canonical(start)
        assert len(members) == search.count and members <= everything
        assert shows_unwinnable(rules, classes, start, members, forced=True), (rules, start)
        # Nothing is kept that only a move passed over for a safe one leads to.
        needed = {first}.union(
            *(each for one in members for each in choices(rules, classes, one, forced=True))
        )
        if forcing == Forcing.AFTER_THE_START:
            needed |= blind_successors(rules, classes, first)
            assert blind_successors(rules, classes, first) <= members
            seen["a first move was not forced"] += len(members) > smallest
        else:
            smallest = len(members)
            seen["smaller", bool(classes)] += len(members) < len(everything)
        assert members <= needed


@pytest.mark.parametrize("count", [5, pytest.param(60, marks=pytest.mark.census)])
def test_forcing_changes_no_verdict_and_makes_the_sets_of_the_spec(count):
    seen, chance = Counter(), Random(0)
    for setting in SETTINGS:
        for out in (7, 10):
            for rules, start in endgames(setting, count, out):
                half = set(chance.sample(sorted(ALL_CLASSES), 13))
                compare(rules, start, chance.choice([set(), half, ALL_CLASSES]), seen)
    assert len(seen) == 7 and min(seen.values()) >= 3, seen

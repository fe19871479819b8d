"""Coq's deals, moves, safe moves and bound are the spec's. Coq computes, and Python compares."""

import random
from collections import Counter
from functools import partial

import pytest

from support.endgames import SETTINGS, costs_below, endgames
from surecell.coq import terms
from surecell.spec.blind import ALL_CLASSES, blind_steps, blind_successors
from surecell.spec.deals import LAST_DEAL, deal
from surecell.spec.rules import (
    DECK,
    Build,
    Card,
    Position,
    Rules,
    apply_move,
    basic_moves,
    builds_on,
    canonical,
)
from surecell.spec.safe import safe_successors, shows_unwinnable
from surecell.spec.shortest import moves_needed, waiting_pairs

pytestmark = pytest.mark.slow

MARKS = ("Club", "Diamond", "Heart", "Spade", "SomeBlack", "SomeRed")
OPENING = """
From Coq Require Import List NArith.
From Surecell Require Import Rules Solution Blind Members Certificate Bound Search.
Import ListNotations.
(* A view is printed as one number for each field, since Coq prints lists slowly. *)
Definition digit f := with_mark_number (face_mark f) (fun mark => 8 * value (face_rank f) + mark).
Definition number := fold_right (fun d rest => N.of_nat d + 128 * rest)%N 0%N.
Definition numbers v :=
  number (map (cards_home (view_home v)) suits)
  :: number (map (fun cell => match cell with Some f => digit f | None => 1 end) (view_cells v))
  :: map (fun column => number (map digit column)) (view_columns v).
Open Scope N_scope.
"""


def position_from(numbers):
    def digits(number):
        return [number % 128, *digits(number // 128)] if number else []

    home, cells, *columns = map(digits, numbers)
    return Position(
        tuple([*home, 0, 0, 0, 0][:4]),
        tuple(None if digit == 1 else Card(*divmod(digit, 8)) for digit in cells),
        tuple(tuple(Card(*divmod(digit, 8)) for digit in reversed(column)) for column in columns),
    )


@pytest.fixture
def evaluated(evaluate):
    return partial(evaluate, OPENING)


@pytest.fixture
def computed(evaluated):
    """The positions in each of some Coq lists of views."""
    return lambda lists: [
        list(map(position_from, answer)) for answer in evaluated(f"map numbers ({each})" for each in lists)
    ]


def scattered(chance, setting):
    """Any arrangement of the cards. Most are near the end, where there are many kinds of move."""
    rules = Rules(chance.choice([3, 5, 8]), chance.choice([0, 2, 4, 4, 5]), *setting)
    level = chance.choice([0, 4, 8, 9, 10])
    home = tuple(level + chance.choice([0, 0, 1, 3]) for _ in range(4))
    cards = [card for card in DECK if card.rank > home[card.suit]]
    chance.shuffle(cards)
    cells = tuple(cards.pop() if cards and chance.random() < 0.6 else None for _ in range(rules.cells))
    columns = [[] for _ in range(rules.columns)]
    for card in cards:
        parents = [column for column in columns if column and builds_on(rules, card, column[-1])]
        chance.choice(parents or columns).append(card)
    return rules, Position(home, cells, tuple(map(tuple, columns)))


def test_deals(computed):
    chance = random.Random(1)
    numbers = [1, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, LAST_DEAL]
    numbers += [chance.randrange(low, low + 2**31) for low in (1, 2**31, 2**32, 3 * 2**31) for _ in range(10)]
    lists = [f"[view_of (ms_deal {number})]" for number in numbers]
    expected = [[deal(number)] for number in numbers]
    for cells in range(9):
        lists.append(f"[view_of (ms_deal_with_cells {cells} 617)]")
        expected.append([deal(617, Rules(cells=cells))])
    assert computed(lists) == expected


def test_successors(computed):
    chance, seen = random.Random(2), Counter()
    sample = [scattered(chance, setting) for setting in SETTINGS * 6] + [(Rules(), deal(11982))]
    answers = computed(
        f"map view_of (successors {terms.rules_term(rules)} ({terms.position_term(each)}))"
        for rules, each in sample
    )
    for (rules, position), answer in zip(sample, answers, strict=True):
        moves = list(basic_moves(rules, position))
        # Rules.v lets a card go back where it was.
        assert set(answer) - {position} == {apply_move(rules, position, move) for move in moves}
        for move in moves:
            onto_card = move.target.kind == "column" and bool(position.columns[move.target.number])
            seen[
                "run" if move.count > 1 else move.source.kind, "card" if onto_card else move.target.kind
            ] += 1
        seen["full cells"] += rules.cells > 0 and all(position.cells)
    kinds = [
        (source, target) for source in ("cell", "column") for target in ("cell", "column", "card", "home")
    ]
    assert min(seen[kind] for kind in [*kinds, ("run", "column"), ("run", "card"), "full cells"]) >= 3, seen


def view_term(position):
    def face(card):
        return f"Face {terms.RANKS[card.rank - 1]} {MARKS[card.suit]}"

    cells = terms.list_term(f"Some ({face(card)})" if card else "None" for card in position.cells)
    columns = terms.list_term(terms.list_term(map(face, column[::-1])) for column in position.columns)
    return f"View (Foundations {' '.join(map(str, position.home))}) {cells} {columns}"


@pytest.fixture(scope="module")
def faded():
    """Rules, blind classes, and a position in which some cards have lost their suits."""
    chance, sample = random.Random(3), []
    for setting in SETTINGS * 6:
        rules, position = scattered(chance, setting)
        count = 0 if rules.build == Build.SUIT else chance.choice([0, 13, 26, 26])
        blind = frozenset(chance.sample(sorted(ALL_CLASSES), count))
        for _ in range(8):
            afters = [after for after in blind_steps(rules, blind, position) if after.home == position.home]
            position = chance.choice(afters or [position])
        sample.append((rules, blind, position))
    return sample


def suitless_cards(position):
    return view_term(position).count("SomeBlack") + view_term(position).count("SomeRed")


def test_blind_successors(computed, faded):
    """One too few cannot be proved sound; one too many would refuse honest certificates."""
    answers = computed(
        f"steps {terms.rules_term(rules)} ({terms.classes_term(tuple(map(str, sorted(blind))))})"
        f" ({view_term(position)})"
        for rules, blind, position in faded
    )
    suitless_home = 0
    for (rules, blind, position), answer in zip(faded, answers, strict=True):
        assert set(map(canonical, answer)) == blind_successors(rules, blind, position)
        suitless_home += any(suitless_cards(after) < suitless_cards(position) for after in answer)
    assert suitless_home >= 3


def test_safe_moves(evaluated, faded):
    answers = evaluated(
        f"map (map numbers) (safe_choices {terms.rules_term(rules)} ({view_term(position)}))"
        for rules, _, position in faded
    )
    seen = Counter()
    for (rules, _, position), answer in zip(faded, answers, strict=True):
        found = [frozenset(canonical(position_from(after)) for after in choice) for choice in answer]
        assert Counter(found) == Counter(map(frozenset, safe_successors(rules, position)))
        seen.update(
            (len(choice), suitless_cards(position) - suitless_cards(min(choice, key=str))) for choice in found
        )
        seen[rules.build] += len(found)
    # A card with its suit, and a suitless one with one move home and with two.
    assert min(seen[kind] for kind in [(1, 0), (1, 1), (2, 1), *Build]) >= 1, seen


def test_the_bound(evaluated):
    chance = random.Random(4)
    sample = [scattered(chance, setting)[1] for setting in SETTINGS * 2] + list(map(deal, range(1, 41)))
    answers = evaluated(f"N.of_nat (moves_needed ({terms.position_term(each)}))" for each in sample)
    assert answers == list(map(moves_needed, sample))
    assert sum(len(waiting_pairs(each)) > 1 for each in sample) >= 20


def test_the_size_of_a_forced_certificate_bounds_the_search_whichever_safe_cards_it_took(evaluated):
    checks, expected = [], []
    for rules, start in (game for setting in SETTINGS for game in endgames(setting, 4, 10)):
        blind = frozenset() if rules.build == Build.SUIT else ALL_CLASSES
        members = costs_below(rules, start, blind=blind, forced=True, pick=-1).keys()
        classes = "all_classes" if blind else "no_classes"
        about = f"{terms.rules_term(rules)} ({terms.position_term(start)}) {classes} ForcedSafe"
        checks.append(f"N.b2n (check_certificate {about} (reachable {about} {len(members)}))")
        expected.append(shows_unwinnable(rules, blind, start, members, forced=True))
    assert evaluated(checks) == expected
    assert 10 <= sum(expected) <= len(expected) - 10

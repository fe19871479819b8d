"""Coq's deals and moves are the spec's. Coq computes them, and Python compares what it prints."""

import json
import random
from collections import Counter

import pytest

from surecell.coq import terms, toolchain
from surecell.spec.blind import ALL_CLASSES, blind_steps, blind_successors
from surecell.spec.deals import LAST_DEAL, deal
from surecell.spec.rules import DECK, Card, Position, Rules, apply_move, basic_moves, canonical

pytestmark = pytest.mark.slow

MARKS = ("Club", "Diamond", "Heart", "Spade", "SomeBlack", "SomeRed")
OPENING = """
From Coq Require Import List NArith.
From Surecell Require Import Rules Solution Blind Members.
Import ListNotations.
Set Printing Depth 1000000.
Set Printing Width 1000000.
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
def computed(library, tmp_path):
    """The positions in each of some Coq lists of views."""

    def compute(lists):
        file = tmp_path / "Sample.v"
        file.write_text(OPENING + "".join(f"Compute map numbers ({each}).\n" for each in lists))
        answers = [answer.split(":")[0] for answer in toolchain.coqc(file, library).split("=")[1:]]
        return [list(map(position_from, json.loads(answer.replace(";", ",")))) for answer in answers]

    return compute


def scattered(chance):
    """Any arrangement of the cards. Most are near the end, where there are many kinds of move."""
    rules = Rules(columns=chance.choice([3, 8, 8]), cells=chance.choice([0, 2, 4, 4, 5]))
    level = chance.choice([0, 4, 8, 9, 10])
    home = tuple(level + chance.choice([0, 0, 1, 3]) for _ in range(4))
    cards = [card for card in DECK if card.rank > home[card.suit]]
    chance.shuffle(cards)
    cells = tuple(cards.pop() if cards and chance.random() < 0.6 else None for _ in range(rules.cells))
    columns = [[] for _ in range(rules.columns)]
    for card in cards:
        chance.choice(columns).append(card)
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
    sample = [scattered(chance) for _ in range(60)] + [(Rules(), deal(number)) for number in (1, 11982)]
    answers = computed(f"map view_of (successors ({terms.position_term(each)}))" for _, each in sample)
    for (rules, position), answer in zip(sample, answers, strict=True):
        moves = list(basic_moves(rules, position))
        # Rules.v lets a card go back where it was.
        assert set(answer) - {position} == {apply_move(rules, position, move) for move in moves}
        for move in moves:
            onto_card = move.target.kind == "column" and bool(position.columns[move.target.number])
            seen[move.source.kind, "card" if onto_card else move.target.kind] += 1
        seen["full cells"] += rules.cells > 0 and all(position.cells)
    kinds = [
        (source, target) for source in ("cell", "column") for target in ("cell", "column", "card", "home")
    ]
    assert min(seen[kind] for kind in [*kinds, "full cells"]) >= 3, seen


def view_term(position):
    def face(card):
        return f"Face {terms.RANKS[card.rank - 1]} {MARKS[card.suit]}"

    cells = terms.list_term(f"Some ({face(card)})" if card else "None" for card in position.cells)
    columns = terms.list_term(terms.list_term(map(face, column[::-1])) for column in position.columns)
    return f"View (Foundations {' '.join(map(str, position.home))}) {cells} {columns}"


def test_blind_successors(computed):
    """One too few cannot be proved sound; one too many would refuse honest certificates."""
    chance, sample = random.Random(3), []
    for _ in range(60):
        rules, position = scattered(chance)
        blind = frozenset(chance.sample(sorted(ALL_CLASSES), chance.choice([0, 13, 26, 26])))
        for _ in range(8):
            afters = [after for after in blind_steps(rules, blind, position) if after.home == position.home]
            position = chance.choice(afters or [position])
        sample.append((rules, blind, position))
    answers = computed(
        f"steps ({terms.classes_term(tuple(map(str, sorted(blind))))}) ({view_term(position)})"
        for _, blind, position in sample
    )
    suitless_home = 0
    for (rules, blind, position), answer in zip(sample, answers, strict=True):
        assert set(map(canonical, answer)) == blind_successors(rules, blind, position)
        suitless = [
            view_term(each).count("SomeBlack") + view_term(each).count("SomeRed")
            for each in (position, *answer)
        ]
        suitless_home += min(suitless) < suitless[0]
    assert suitless_home >= 3

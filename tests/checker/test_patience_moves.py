"""The checker's rulebook of the patiences against the spec's, both ways."""

import io
import random
from array import array
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from support.checker_runs import game_for
from support.patience_files import steps_from
from support.patiences import FAMILY, FURTHER, endgame, random_rules, rules_with
from surecell import PATIENCES, deal
from surecell.checker.core import reading
from surecell.checker.core.cards import zeros
from surecell.checker.core.closure import NO_MORE
from surecell.checker.core.tableau import LEGAL
from surecell.checker.core.wording import NAMES, position_line
from surecell.checker.patience import moves as closure, rules as game
from surecell.spec import patience, patience_blind
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.patience_blind import as_member


class Table:
    def __init__(self, rules, start, blind=frozenset()):
        self.game = game_for("surecell patience-certificate", rules, start, blind)
        self.rules, self.piles = self.settings = self.game.settings

    def row(self, position):
        return self.game.read_position(reading.Lines(io.BytesIO()), str(position))

    def line(self, row):
        return position_line(self.game, row)

    def listed(self, row):
        moves = zeros(closure.most_moves(self.rules))
        assert closure.list_needed(self.settings, row, 1, moves) == NO_MORE
        return moves[: closure.list_needed(self.settings, row, 0, moves)]

    def after(self, row, move):
        after = array("i", [-1]) * len(row)
        self.game.allocate(1)
        closure.play_code(self.settings, row, move, after)
        return after

    def canonical(self, row):
        return closure.canonical(self.settings, row[:], None)


def walk(rules, blind, position, length, rng):
    for _ in range(length):
        steps = dict(steps_from(rules, blind, position))
        yield rules, blind, position, steps
        if not steps:
            return
        position = rng.choice(list(steps.values()))


def some_blind(rules, rng):
    choices = [frozenset(), ALL_CLASSES, frozenset(rng.sample(sorted(ALL_CLASSES), 13))]
    return rng.choice(choices) if patience_blind.may_be_blind(rules) else frozenset()


# Whole suits, each way that one can be spoilt; suitless cards whose twins show; a column's place
# while a stock deals; the longest column.
SUITS_HOME = PatienceRules(2, 1, decks=2, sequence_move="one-suit", foundations="whole-suits")
HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"
TWO_DECKS = PatienceRules(2, 1, decks=2, stock="draw-1", foundations="worry-back")
RARE = [
    (SUITS_HOME, f"13 13 0 13 13 13 0 13 ; ; {HEARTS} ; {HEARTS}"),
    (SUITS_HOME, f"13 13 13 13 13 13 0 13 ; ; <KH> {HEARTS[3:]} ;"),
    (SUITS_HOME, f"13 13 13 13 13 13 0 13 ; ; QH KH {HEARTS[6:]} ;"),
    (SUITS_HOME, f"13 13 13 13 13 13 0 13 ; ; {HEARTS[:-5]} AH 2H ;"),
    (SUITS_HOME, f"13 13 13 13 13 13 0 13 ; ; {HEARTS[:-2]}AD ;"),
    (SUITS_HOME, f"13 13 13 13 13 13 0 13 ; AH ; {HEARTS[:-3]} ;"),
    (SUITS_HOME, f"13 13 13 13 13 0 0 13 ; ; KD {HEARTS[3:]} ; KH {HEARTS[3:].replace('H', 'D')}"),
    (SUITS_HOME, f"13 13 13 13 0 13 13 13 ; ; ; {HEARTS.replace('H', 'C')}"),
    (replace(SUITS_HOME, foundations="stay"), f"13 13 13 13 13 13 0 13 ; ; {HEARTS} ;"),
    (replace(SUITS_HOME, sequence_move="limited"), f"13 13 13 13 13 13 0 13 ; ; {HEARTS} ;"),
    (TWO_DECKS, "13 12 12 13 13 12 12 13 ; Kr ; <KH> Kr ; | KH |"),
    (TWO_DECKS, "13 12 12 13 13 12 12 13 ; KD ; Kr ; Kr | | KD"),
    (TWO_DECKS, "13 13 13 13 13 12 12 13 ; ; Kr ; KH"),
    (TWO_DECKS, "13 13 12 12 12 12 12 12 ; Kb ; Kr KC Kr ; KH KS"),
    (PatienceRules(2, 0), f"13 13 13 0 ; ; {HEARTS.replace('H', 'S')} ;"),
    (replace(TWO_DECKS, decks=1), "11 13 13 0 ; ; QC ; KC | AS |"),
    (PatienceRules(2, 2, stock="deal"), "13 13 11 12 ; QH ; KS ; | KH |"),
    (PatienceRules(3, 0, "rank", sequence_move="face-up", decks=2), f"{'0 ' * 8};; {f'{HEARTS} ' * 8};;"),
]


@cache
def small_cases():
    rng, cases = random.Random(1), []
    for _ in range(130):
        rules = random_rules(rng)
        cases += walk(rules, some_blind(rules, rng), endgame(rules, rng.randint(2, 12), rng), 4, rng)
    for rules, line in RARE:
        cases += walk(rules, frozenset(), PatiencePosition.parse(line, rules.cells), 1, rng)
    return cases


def kept(rules, move, after):
    """A move to the hole leaves only that card there."""
    is_home = closure.move_of(move)[1] == rules.columns + rules.cells
    return replace(after, hole=after.hole[-1:]) if is_home else after


def require_same_moves(rules, blind, position, steps):
    table = Table(rules, position, blind)
    row = table.row(position)
    assert table.line(row) == str(position)
    assert sorted(table.listed(row)) == sorted(steps), (rules, position)
    for move, after in steps.items():
        assert table.after(row, move) == table.row(kept(rules, move, after)), (rules, position, move)
    assert row == table.row(position)


def test_moves_and_their_results_are_the_specs():
    for case in small_cases():
        require_same_moves(*case)


@pytest.mark.parametrize("count", [4, pytest.param(100, marks=pytest.mark.census, id="wide")])
@pytest.mark.parametrize("name", FURTHER)
def test_so_they_are_under_each_further_setting(name, count):
    rng = random.Random(name)
    for rules in (rules_with(name, rng) for _ in range(count)):
        for case in walk(rules, some_blind(rules, rng), endgame(rules, rng.randint(2, 12), rng), 5, rng):
            require_same_moves(*case)


def test_a_column_of_all_of_spiders_cards():
    rules = PatienceRules(2, 0, "rank", sequence_move="face-up", decks=2, foundations="whole-suits", suits=1)
    start = PatiencePosition.parse(f"{'0 ' * 8};; {f'{HEARTS} '.replace('H', 'S') * 8}; | suits 1")
    for case in walk(rules, frozenset(), start, 2, random.Random(1)):
        require_same_moves(*case)


def test_the_steps_of_these_tests_are_the_blind_game():
    for rules, blind, position, steps in small_cases()[::5]:
        assert list(steps.values()) == list(patience_blind.blind_steps(rules, blind, position))


@pytest.mark.parametrize(
    ("name", "length"),
    [
        *((name, 3) for name in FAMILY),
        *(
            pytest.param(name, 20 if name in FAMILY else 4, marks=pytest.mark.slow)
            for name in FAMILY | PATIENCES
        ),
    ],
)
def test_moves_in_real_deals_are_the_specs(name, length):
    rules, rng = (FAMILY | PATIENCES)[name], random.Random(name)
    blind = ALL_CLASSES if patience_blind.may_be_blind(rules) else frozenset()
    for case in walk(rules, blind, deal(1, rules), length, rng):
        require_same_moves(*case)


def test_of_any_three_numbers_just_the_legal_moves_are_accepted():
    for rules, blind, position, _ in [*small_cases()[::6], *small_cases()[-len(RARE) : -1]]:
        table = Table(rules, position, blind)
        row = table.row(position)
        places, counts = range(-1, len(row) + 2), range(-1, max(map(len, position.columns)) + 3)
        accepted = [
            closure.code_of(*move)
            for move in product(places, places, counts)
            if game.broken_rule(table.rules, table.piles, row, *move) == LEGAL
        ]
        assert sorted(accepted) == sorted(dict(steps_from(rules, blind, position, True))), (rules, position)


def test_two_rows_are_canonically_equal_just_if_the_spec_says_so():
    rng = random.Random(2)
    for rules, _, position, _ in small_cases():
        table, order = Table(rules, position), rng.sample(range(rules.columns), rules.columns)
        columns, hidden = [position.columns[n] for n in order], [position.hidden[n] for n in order]
        for other in (
            replace(position, columns=columns, hidden=hidden, cells=position.cells[::-1]),
            replace(position, hidden=[0] * rules.columns),
            replace(position, stock=position.stock[::-1], waste=position.waste[::-1]),
            replace(position, reserve=position.reserve[::-1], hole=position.hole[::-1]),
            replace(position, redeals=0, hole=position.hole[-1:]),
        ):
            same = as_member(rules, other) == as_member(rules, position)
            standard = table.canonical(table.row(other))
            assert (standard == table.canonical(table.row(position))) == same
            parsed = PatiencePosition.parse(table.line(standard), rules.cells)
            assert patience.canonical(rules, parsed) == as_member(rules, other)


def test_wins_and_sound_blindness_are_the_specs():
    for rules, _, position, _ in small_cases():
        table = Table(rules, position, {min(ALL_CLASSES)})
        assert closure.has_won(table.settings, table.row(position)) == patience.is_won(position)
        assert closure.is_soundly_blind(table.rules) == patience_blind.may_be_blind(rules)
        assert closure.is_soundly_blind(Table(rules, position).rules)


def test_no_card_of_a_column_is_taken_for_a_pile_of_another():
    table = Table(PatienceRules(1, 0), "0 0 0 0 ; ;")
    names = [name for name in NAMES.values() if name != "AC"]
    rows = [table.row(f"0 0 0 0 ; ; {name} AC") for name in names]
    assert [table.line(row) for row in rows] == [f"0 0 0 0 ; ; {name} AC" for name in names]

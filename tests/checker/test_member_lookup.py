"""A lookup finds a member only if it is the position that was looked for."""

import math
from array import array
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from support.checker_runs import Table, judge
from support.drawn_games import NARROW, WIDE, blinded, games
from support.forgeries import overlooking
from surecell.checker.core import closure as core, reading
from surecell.checker.core.cards import (
    CARD_CODES,
    CARDS,
    EMPTY,
    PILE_COUNT,
    allocate,
    cards_in,
    new_piles,
    with_card,
)
from surecell.checker.core.closure import VACANT, Members
from surecell.checker.freecell import game as freecell, moves as closure
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Rules, canonical


def test_equal_piles_have_equal_numbers_and_give_their_cards_back():
    chance, piles, numbers = Random(1), new_piles(), {}
    codes = list(CARDS.values())
    longest = [chance.choices(codes, k=length) for length in (19, 52, 64, reading.LONGEST_LINE // 3)]
    alike = [chance.choices([codes[0], codes[1], codes[-1]], k=chance.randrange(6)) for _ in range(300)]
    for cards in [*longest, *alike, *([one, other] for one in codes[:2] for other in codes), *longest]:
        pile = EMPTY
        allocate(piles, len(cards))
        for card in cards:
            pile = with_card(piles, pile, card)
        assert numbers.setdefault(tuple(cards), pile) == pile
    assert all(tuple(cards_in(piles, pile)) == cards for cards, pile in numbers.items())


def test_space_is_made_for_exactly_the_piles_asked_for():
    piles = new_piles()
    allocate(piles, 3)
    pile = 8
    for _ in range(3):
        pile = with_card(piles, pile, 8)
    with pytest.raises(IndexError):
        with_card(piles, pile, 8)


def test_nothing_counts_on_space_that_reading_left_over(monkeypatch):
    """Plain, a pile without space is an IndexError. Compiled, it would be a write out of bounds."""
    read_position = freecell.read_position

    def leaving_no_space(lines, text, rules, piles):
        position = read_position(lines, text, rules, piles)
        del piles[4 * piles[PILE_COUNT] :]
        return position

    monkeypatch.setattr(freecell, "read_position", leaving_no_space)
    solution = (Path(__file__).parents[1] / "samples" / "solution-1.txt").read_bytes()
    assert judge(solution.replace(b"deal 1", b"")).valid
    assert "not deal 2" in judge(solution.replace(b"deal 1", b"deal 2")).reason
    assert "leads out of the set" in judge(overlooking("run to column").data).reason


def test_pile_numbers_stop_before_they_could_wrap():
    class Endless(list):
        def __len__(self):
            return 2**40

    piles = Endless([0, 0, 0, 2**31 - 10])
    allocate(piles, 9)
    with pytest.raises(MemoryError):
        allocate(piles, 10)


def test_a_position_reads_back_and_its_order_is_a_permutation_that_every_shuffle_shares():
    chance = Random(1)
    one_column = [(Rules(columns=1), deal(1, Rules(columns=1)))]
    for rules, _, position in blinded([*games(NARROW, 2), *games(WIDE, 1), *one_column]):
        table = Table(rules)
        row = table.row(position)
        assert table.position(row) == position
        cells, columns = (
            tuple(chance.sample(each, len(each))) for each in (position.cells, position.columns)
        )
        shuffled = table.row(replace(position, cells=cells, columns=columns))
        closure.put_in_order(table.rules, row)
        closure.put_in_order(table.rules, shuffled)
        assert row == shuffled
        assert canonical(table.position(row)) == canonical(position)


@pytest.mark.parametrize("cells", range(9))
def test_a_record_gives_its_position_back_and_leaves_its_neighbours_alone(cells):
    rules, chance = Table(Rules(3, cells)).settings, Random(cells)
    size, largest = closure.record_size(rules, None), [2**31 - 1] * 3 + [CARD_CODES - 1] * cells + [13] * 4
    assert size == 3 + math.ceil((cells + 4) / 4)
    for row in [largest, *([chance.randint(0, most) for most in largest] for _ in range(20))]:
        records, back = array("i", [-1]) * 3 * size, [None] * len(row)
        closure.write_record(rules, row, records, 1)
        closure.read_record(rules, records, 1, back)
        assert back == row and set(records[:size] + records[2 * size :]) == {-1}


def records_of(table, rows):
    return array("i", [field for row in rows for field in table.game.record_of(array("i", row))])


def indexed(table, records, slots):
    game, members = table.game, Members(records, array("i", [VACANT]) * slots)
    span = 0, len(records) // game.size
    return game.loops.index_members(game.settings, members, game.new_scratch(), span), members


def test_positions_that_differ_in_one_place_are_told_apart_in_a_crowded_table(engine):
    table = Table(STANDARD, engine=engine)
    first, size = array("i", [*range(5, 65, 5), 1, 2, 3, 4]), table.game.size
    rows = [first, *(first[:at] + array("i", [first[at] + 1]) + first[at + 1 :] for at in range(16))]
    records, asked = records_of(table, rows + rows), records_of(table, [*rows, [0] * 16])
    for row in range(1, 17):
        assert not core.are_equal(size, records, row, asked, 0)
        assert not core.are_equal(size, records, 0, asked, row)
    for slots in range(18, 30):
        distinct, members = indexed(table, records, slots)
        firsts = (core.first_slot(size, members.table, asked, row) for row in range(18))
        found = [members.table[core.slot_for(size, members, asked, *each)] for each in enumerate(firsts)]
        assert (distinct, found) == (17, [*range(17), VACANT])


def test_a_search_from_any_slot_goes_round_to_the_next_vacant_one():
    records = array("i", [8, 0, 9, 0])
    for first, vacant in product(range(5), repeat=2):
        table = array("i", [VACANT if slot == vacant else 0 for slot in range(5)])
        assert core.slot_for(2, Members(records, table), records, 1, first) == vacant


def test_the_hash_spreads_like_positions_over_the_table(monkeypatch):
    compared, are_equal = [], core.are_equal
    monkeypatch.setattr(core, "are_equal", lambda *ask: compared.append(1) or are_equal(*ask))
    table = Table(Rules(1, 0))
    records = records_of(table, [(n // 100, 0, n // 10 % 10, 0, n % 10) for n in range(500)])
    assert indexed(table, records, 1001)[0] == 500
    assert len(compared) < 1000


def test_the_largest_numbers_give_the_same_slots_at_both_speeds(engine):
    table, plain = Table(Rules(2, 4), engine=engine), Table(Rules(2, 4))
    records = records_of(table, [[2**31 - 1 - n] * 2 + [111] * 4 + [13] * 4 for n in range(10)])
    assert indexed(table, records[:], 100_001) == indexed(plain, records[:], 100_001)

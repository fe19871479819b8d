"""A lookup finds a member only if it is the position that was looked for."""

from array import array
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from support.checker_runs import Table, judge
from support.drawn_games import NARROW, WIDE, blinded, games
from support.forgeries import overlooking
from surecell.checker import closure, reading, rules as game
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Rules, canonical


def test_equal_piles_have_equal_numbers_and_give_their_cards_back():
    chance, piles, numbers = Random(1), game.new_piles(), {}
    codes = list(reading.CARDS.values())
    longest = [chance.choices(codes, k=length) for length in (19, 52, 64, reading.LONGEST_LINE // 3)]
    alike = [chance.choices([codes[0], codes[1], codes[-1]], k=chance.randrange(6)) for _ in range(300)]
    for cards in [*longest, *alike, *([one, other] for one in codes[:2] for other in codes), *longest]:
        pile = game.EMPTY
        game.make_room(piles, len(cards))
        for card in cards:
            pile = game.with_card(piles, pile, card)
        assert numbers.setdefault(tuple(cards), pile) == pile
    assert all(tuple(reading.cards_in(piles, pile)) == cards for cards, pile in numbers.items())


def test_room_is_made_for_exactly_the_piles_asked_for():
    piles = game.new_piles()
    game.make_room(piles, 3)
    pile = 8
    for _ in range(3):
        pile = game.with_card(piles, pile, 8)
    with pytest.raises(IndexError):
        game.with_card(piles, pile, 8)


def test_nothing_counts_on_room_that_reading_left_over(monkeypatch):
    """Plain, a pile without room is an IndexError. Compiled, it would be a write out of bounds."""
    read_position = reading.read_position

    def leaving_no_room(lines, text, rules, piles):
        position = read_position(lines, text, rules, piles)
        del piles[4 * piles[game.PILE_COUNT] :]
        return position

    monkeypatch.setattr(reading, "read_position", leaving_no_room)
    solution = (Path(__file__).parents[1] / "samples" / "solution-1.txt").read_bytes()
    assert judge(solution.replace(b"deal 1", b"")).valid
    assert "not deal 2" in judge(solution.replace(b"deal 1", b"deal 2")).reason
    assert "leads out of the set" in judge(overlooking("run to column").data).reason


def test_pile_numbers_stop_before_they_could_wrap():
    class Endless(list):
        def __len__(self):
            return 2**40

    piles = Endless([0, 0, 0, 2**31 - 10])
    game.make_room(piles, 9)
    with pytest.raises(MemoryError):
        game.make_room(piles, 10)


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


def test_positions_that_differ_in_one_place_are_told_apart_in_a_crowded_table(engine):
    rules = Table(STANDARD).rules
    first = array("i", range(10, 170, 10))
    rows = [first, *(first[:at] + array("i", [first[at] + 1]) + first[at + 1 :] for at in range(16))]
    for row in rows[1:]:
        assert not closure.is_member_number(rules, row, 0, first)
        assert not closure.is_member_number(rules, first, 0, row)
    members = array("i", [place for row in rows + rows for place in row])
    for slots in range(18, 30):
        table = array("i", [closure.VACANT]) * slots
        assert engine.index_members(rules, members, table, first[:], 0, 34) == 17
        assert [table[closure.slot_for(rules, members, table, row)] for row in rows] == list(range(17))
        assert table[closure.slot_for(rules, members, table, array("i", [0]) * 16)] == closure.VACANT


def test_the_hash_spreads_like_positions_over_the_table(monkeypatch):
    compared, is_member_number = [], closure.is_member_number
    monkeypatch.setattr(
        closure, "is_member_number", lambda *ask: compared.append(1) or is_member_number(*ask)
    )
    rules = Table(Rules(1, 0)).rules
    members = array("i", [place for n in range(500) for place in (n // 100, 0, n // 10 % 10, 0, n % 10)])
    table = array("i", [closure.VACANT]) * 1001
    assert closure.index_members(rules, members, table, members[:5], 0, 500) == 500
    assert len(compared) < 1000


def test_the_largest_numbers_give_the_same_slots_at_both_speeds(engine):
    rules = Table(Rules(1, 0)).rules
    members = array("i", [2**31 - 1 - place for place in range(50)])
    tables = [array("i", [closure.VACANT]) * 100_001 for _ in range(2)]
    closure.index_members(rules, members, tables[0], members[:5], 0, 10)
    engine.index_members(rules, members, tables[1], members[:5], 0, 10)
    assert tables[0] == tables[1]

"""Finding the number of a patience's deal from its cards."""

import random
from dataclasses import replace

import pytest

from support.patiences import FAMILY
from surecell import PATIENCES, deal, find_deal
from surecell.game.numbering import LAST_TRIED, shows_its_order


@pytest.mark.parametrize("name", [name for name in FAMILY if name != "die_schlange"])
def test_a_number_is_found_in_each_range(name):
    rng, layout = random.Random(name), name if name in PATIENCES else "freecell"
    numbers = [1, *(rng.randrange(first, first + 2**31) for first in range(0, 2**33, 2**31))]
    assert [find_deal(deal(number, FAMILY[name]), layout) for number in numbers] == numbers


def test_die_schlange_is_found_only_among_the_first_numbers():
    found = [find_deal(deal(n, PATIENCES["die_schlange"]), "die_schlange") for n in (1, 617, LAST_TRIED + 1)]
    assert found == [1, 617, None]
    assert not shows_its_order("die_schlange")


def test_another_stock_other_face_down_cards_or_another_layout_is_no_deal():
    start = deal(5, PATIENCES["klondike"])
    for other in (
        replace(start, stock=start.stock[::-1]),
        replace(start, hidden=()),
        replace(start, stock=start.stock[1:], waste=start.stock[:1]),
    ):
        assert find_deal(other, "klondike") is None
    assert [find_deal(start, layout) for layout in ("yukon", "gypsy", "freecell", "fan")] == [None] * 4
    assert find_deal(deal(5, FAMILY["two_decks"]), "gypsy") is None
    assert find_deal(deal(5, FAMILY["two_decks"]), "eight_off") is None

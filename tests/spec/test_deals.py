"""Deal numbers, against the layouts that other programs give."""

import pytest

from surecell.spec.deals import deal, dealing_order
from surecell.spec.rules import DECK, Rules, is_position


def names(cards):
    return " ".join(map(str, cards))


def test_deal_1():
    assert str(deal(1)) == (
        "0 0 0 0 ; ; JD KD 2S 4C 3S 6D 6S ; 2D KC KS 5C TD 8S 9C ; 9H 9S 9D TS 4S 8D 2H ;"
        " JC 5S QD QH TH QS 6H ; 5D AD JS 4H 8H 6C ; 7H QC AS AC 2C 3D ; 7C KH AH 4D JH 8C ;"
        " 5H 3H 3C 7S 7D TC"
    )


@pytest.mark.parametrize(
    ("number", "row"),
    [
        (11982, "AH AS 4H AC 2D 6S TS JS"),
        (2**31 - 1, "9S 2H 7C 5H 4C 6D 3D 4S"),
        (2**31, "QH QC 2H 6S 2S 3D KS 8C"),
        (2**32 - 1, "JS 9C JH 2D QC 8H 7D 6S"),
        (2**32, "TS 5S 2S TD 3C AD JC 6D"),
        (2**33 - 1, "TC 2S JS 5S 4D 6H 3H 7C"),
    ],
)
def test_the_first_row(number, row):
    assert names(column[0] for column in deal(number).columns) == row
    assert sorted(dealing_order(number)) == list(DECK)


@pytest.mark.parametrize(
    ("number", "left", "right", "suits"),
    [(-1, "A3579JK", "QT8642", "CDHS"), (-2, "AKQJT98", "765432", "SHDC")],
)
def test_the_two_fixed_layouts(number, left, right, suits):
    columns = [" ".join(rank + suit for rank in ranks) for ranks in (left, right) for suit in suits]
    assert [names(column) for column in deal(number).columns] == columns


@pytest.mark.parametrize("number", [0, -3, 2**33])
def test_there_are_no_other_deals(number):
    with pytest.raises(ValueError, match=f"there is no deal {number}: "):
        deal(number)


def test_two_decks():
    """The first cards are those that pysol-cards deals for Gypsy in its Microsoft mode."""
    assert names(dealing_order(1, 2)[:8]) == "3D 5H JC KH 5S 5H KC KC"
    assert sorted(dealing_order(1, 2)) == sorted(DECK * 2)
    with pytest.raises(ValueError, match="there is no deal -1 of two decks"):
        dealing_order(-1, 2)


@pytest.mark.parametrize("columns", [1, 7, 10, 18])
def test_cards_are_dealt_row_by_row_across_any_number_of_columns(columns):
    rules = Rules(columns, 2)
    start = deal(617, rules)
    assert is_position(rules, start)
    assert [start.columns[at % columns][at // columns] for at in range(52)] == dealing_order(617)

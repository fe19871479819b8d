"""The patiences' rules, by example and under every setting."""

import re
from collections import Counter
from dataclasses import FrozenInstanceError, astuple, replace
from functools import cache, partial, reduce
from itertools import product
from random import Random

import pytest

from support.drawn_games import NARROW, WIDE, games
from support.patiences import endgame, random_rules
from surecell.spec import patience, rules as freecell
from surecell.spec.patience import (
    COLUMNS,
    DEAL,
    DRAW,
    REDEAL,
    STOCK,
    WASTE,
    PatiencePosition,
    PatienceRules,
    apply_move,
    basic_moves,
    broken_rule,
    canonical,
    cards_at,
    expand,
    is_position,
    is_won,
    legal_moves,
    sources,
    successors,
)
from surecell.spec.rules import HOME, Build, Card, IllegalMoveError, Move, Place, Rules

KLONDIKE = PatienceRules(3, 0, "alternate-colour", "kings", "unlimited", 1, "draw-1", "worry-back")
THREES = replace(KLONDIKE, stock="draw-3")
YUKON = replace(KLONDIKE, sequence_move="face-up", stock="none")
GYPSY = replace(KLONDIKE, empty_column="any", decks=2, stock="deal")
SIMON = PatienceRules(3, 0, "rank", "any", "one-suit", foundations="whole-suits")
CELLS = PatienceRules(3, 2, stock="draw-1")

TABLE = "10 11 10 10 ; ; <KC> KH QS JH ; <JC> QD QC ; | KD JS | QH KS"
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def move_of(words):
    """A move as `str` writes it, or with a foundation's index: "home 2 to cell 1"."""
    if isinstance(words, Move):
        return words
    if numbered := re.fullmatch(r"home (\d)( to .*)", words):
        return replace(Move.parse(f"home{numbered[2]}"), source=Place("home", int(numbered[1])))
    return Move.parse(words)


def test_the_defaults_are_freecells_and_settings_may_be_named():
    assert astuple(PatienceRules())[:8] == (*astuple(Rules()), 1, "none", "stay")
    named = PatienceRules(3, 0, "rank", "any", "one-suit", 2, "deal", "whole-suits")
    assert [type(each).__name__ for each in astuple(named)[:8][2:]] == [
        *("Build", "EmptyColumn", "Together", "int", "Stock", "Foundations")
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [("decks", 0), ("decks", 3), ("decks", True), ("columns", 0), ("cells", 9)]
    + [(name, "some") for name in ("build", "empty_column", "sequence_move", "stock", "foundations")],
)
def test_an_impossible_setting_is_refused(name, value):
    with pytest.raises(ValueError, match=repr(value)):
        PatienceRules(**{name: value})


@pytest.mark.parametrize(("value", "field"), [(GYPSY, "decks"), (PatiencePosition.parse(TABLE), "stock")])
def test_values_are_immutable(value, field):
    with pytest.raises(FrozenInstanceError):
        setattr(value, field, 1)


def test_the_second_foundation_of_a_suit_is_never_the_higher():
    assert PatiencePosition.parse("1 6 3 8 5 2 7 4 ; ;").home == (5, 6, 7, 8, 1, 2, 3, 4)


def test_a_position_has_the_games_places_and_each_card_once_a_deck():
    table, last = PatiencePosition.parse(TABLE), PatiencePosition.parse("13 13 13 12 ; ; KS ; ;")
    king, both = Card.parse("KS"), PatiencePosition.parse("13 13 13 12 13 13 13 12 ; ; KS ; ; | KS |")
    whole_suit = PatiencePosition.parse(f"13 13 13 0 ; ; {SPADES} ; ;")
    for rules, position in [(KLONDIKE, table), (YUKON, last), (GYPSY, both), (SIMON, whole_suit)]:
        assert is_position(rules, position)
    assert is_position(YUKON, whole_suit)
    for rules, position in [
        (replace(KLONDIKE, columns=4), table),
        (replace(KLONDIKE, cells=1), table),
        (KLONDIKE, replace(table, hidden=(1, 1))),
        (KLONDIKE, replace(table, home=(*table.home, 0, 0, 0, 0))),
        (KLONDIKE, replace(table, hidden=(4, 0, 0))),
        (KLONDIKE, replace(table, hidden=(-1, 0, 0))),
        (KLONDIKE, replace(table, hidden=(0, 0, 1))),
        (KLONDIKE, replace(table, waste=())),
        (KLONDIKE, replace(table, waste=(king, king))),
        (YUKON, replace(last, hidden=(1, 0, 0))),
        (YUKON, replace(whole_suit, home=(13, 13, 13, -1))),
        (YUKON, replace(last, columns=((), (), ()), stock=(king,))),
        (GYPSY, replace(both, stock=(), waste=(king,))),
        (GYPSY, replace(both, stock=())),
        (SIMON, last),
    ]:
        assert not is_position(rules, position), (rules, position)


def test_won_means_every_foundation_is_full():
    assert is_won(PatiencePosition.parse("13 13 13 13 13 13 13 13 ; ;"))
    assert not is_won(PatiencePosition.parse("13 13 13 13 13 13 13 12 ; ; KS"))


def test_counts_of_face_down_cards_that_do_not_fit_the_columns_are_not_passed_over():
    position = replace(PatiencePosition.parse(TABLE), hidden=(1, 1))
    for read in (str, partial(canonical, KLONDIKE)):
        with pytest.raises(ValueError, match="shorter"):
            read(position)


def test_a_card_cannot_be_put_home_out_of_turn():
    with pytest.raises(AssertionError):
        patience.put(PatiencePosition.parse(TABLE), HOME, (Card.parse("KS"),))


def test_the_stock_shows_no_card():
    assert cards_at(PatiencePosition.parse(TABLE), STOCK) == ()


ONLY_TURNS = "only a draw, a redeal or a deal moves the stock's cards, or adds to the waste"
WHOLE_SUIT = "only a whole suit, from king to ace, goes home"
MIXED = f"13 13 0 0 ; ; {SPADES.replace('2S', '2H')} ; {SPADES.replace('S', 'H').replace('2H', '2S')} ;"
ONE_CELL = "10 11 10 10 ; KC ; KH QS JH ; JC QD QC ; | KD JS | QH KS"


@pytest.mark.parametrize(
    ("rules", "line", "move", "rule"),
    [
        (YUKON, "13 13 13 12 ; ; KS ; ;", DRAW, "there is no stock"),
        (KLONDIKE, TABLE, DEAL, "this stock is drawn to the waste"),
        (GYPSY, TABLE, DRAW, "this stock is dealt to the columns, once"),
        (GYPSY, TABLE, REDEAL, "this stock is dealt to the columns, once"),
        (KLONDIKE, "13 13 13 12 ; ; ; ; | | KS", DRAW, "the stock is empty"),
        (GYPSY, "13 13 13 12 13 13 13 13 ; ; KS ; ;", DEAL, "the stock is empty"),
        (KLONDIKE, TABLE, REDEAL, "the waste is redealt only when the stock is empty"),
        (KLONDIKE, "13 13 13 12 ; ; KS ; ;", REDEAL, "the waste is empty"),
        (KLONDIKE, TABLE, "stock to column 3", ONLY_TURNS),
        (KLONDIKE, TABLE, "column 1 to waste", ONLY_TURNS),
        (THREES, TABLE, "3 cards from stock to waste", ONLY_TURNS),
        (KLONDIKE, TABLE, "column 4 to home", "there is no column 4"),
        (KLONDIKE, TABLE, "column 1 to cell 1", "there is no cell 1"),
        (KLONDIKE, TABLE, "home 4 to column 1", "there is no foundation 5"),
        (KLONDIKE, TABLE, Move(WASTE, Place("home", 3)), "a card goes home to Place('home')"),
        (GYPSY, TABLE, "waste to home", "there is no waste"),
        (CELLS, ONE_CELL, "home 1 to column 2", "cards never leave a foundation"),
        (SIMON, MIXED, "home 1 to column 3", "cards never leave a foundation"),
        (KLONDIKE, TABLE, "column 1 to column 1", "a card must move to another place"),
        (KLONDIKE, TABLE, "home 1 to home", "a card must move to another place"),
        (KLONDIKE, TABLE, "0 cards from column 1 to column 3", "a move takes at least one card"),
        (KLONDIKE, TABLE, "column 3 to home", "column 3 is empty"),
        (YUKON, TABLE, "4 cards from column 1 to column 3", "column 1 does not hold 4 face-up cards"),
        (KLONDIKE, TABLE, "2 cards from waste to column 3", "cards leave waste one at a time"),
        (KLONDIKE, TABLE, "2 cards from home to column 3", "cards leave home one at a time"),
        (KLONDIKE, TABLE, "2 cards from column 1 to home", "a run moves only to a column"),
        (KLONDIKE, TABLE, "column 2 to home", "QC is not next on its foundation"),
        (
            GYPSY,
            "13 13 13 13 13 13 13 11 ; ; QS KS ; ;",
            "column 1 to home",
            "KS is not next on its foundation",
        ),
        (SIMON, f"13 13 13 0 ; ; {SPADES} ; ;", "column 1 to home", WHOLE_SUIT),
        (SIMON, f"13 13 13 0 ; ; {SPADES} ; ;", "12 cards from column 1 to home", WHOLE_SUIT),
        (SIMON, MIXED, "13 cards from column 1 to home", WHOLE_SUIT),
        (
            SIMON,
            MIXED,
            "2 cards from column 1 to column 3",
            "the last 2 cards of column 1 are not of one suit",
        ),
        (GYPSY, TABLE, "2 cards from column 2 to column 3", "the last 2 cards of column 2 are not a run"),
        (
            YUKON,
            TABLE,
            "2 cards from column 2 to column 1",
            "QD does not go on JH: columns are built down in alternate colours",
        ),
        (
            KLONDIKE,
            TABLE,
            "2 cards from column 1 to column 3",
            "QS may not fill an empty column, which takes only a king",
        ),
        (
            CELLS,
            ONE_CELL,
            "3 cards from column 1 to column 3",
            "a run of 3 is over the limit: the free space carries 2",
        ),
        (CELLS, ONE_CELL, "2 cards from column 1 to cell 2", "a run moves only to a column"),
        (CELLS, ONE_CELL, "waste to cell 1", "cell 1 is taken"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(rules, line, move, rule):
    position, move = PatiencePosition.parse(line, rules.cells), move_of(move)
    assert broken_rule(rules, position, move) == rule
    for play in (apply_move, expand):
        with pytest.raises(IllegalMoveError) as raised:
            play(rules, position, move)
        assert str(raised.value) == rule


def test_every_move_of_one_position_and_where_it_leads():
    start = PatiencePosition.parse(TABLE)
    assert {move: str(apply_move(KLONDIKE, start, move)) for move in legal_moves(KLONDIKE, start)} == {
        move_of(words): line
        for words, line in {
            "column 1 to column 2": "10 11 10 10 ; ; <KC> KH QS ; <JC> QD QC JH ; | KD JS | QH KS",
            "column 1 to home": "10 11 11 10 ; ; <KC> KH QS ; <JC> QD QC ; | KD JS | QH KS",
            "3 cards from column 1 to column 3": "10 11 10 10 ; ; KC ; <JC> QD QC ; KH QS JH | KD JS | QH KS",
            "home 0 to column 1": "9 11 10 10 ; ; <KC> KH QS JH TC ; <JC> QD QC ; | KD JS | QH KS",
            "home 1 to column 2": "10 10 10 10 ; ; <KC> KH QS JH ; <JC> QD QC JD ; | KD JS | QH KS",
            "home 3 to column 1": "10 11 10 9 ; ; <KC> KH QS JH TS ; <JC> QD QC ; | KD JS | QH KS",
            "waste to column 3": "10 11 10 10 ; ; <KC> KH QS JH ; <JC> QD QC ; KS | KD JS | QH",
            "stock to waste": "10 11 10 10 ; ; <KC> KH QS JH ; <JC> QD QC ; | JS | QH KS KD",
        }.items()
    }


@pytest.mark.parametrize(
    ("rules", "before", "move", "after"),
    [
        (THREES, "0 0 0 0 ; ; | AS 2S 3S 4S | 5S", DRAW, "0 0 0 0 ; ; | 4S | 5S AS 2S 3S"),
        (THREES, "0 0 0 0 ; ; | AS 2S | 5S", DRAW, "0 0 0 0 ; ; | | 5S AS 2S"),
        (THREES, "0 0 0 0 ; ; | | 5S AS 2S", REDEAL, "0 0 0 0 ; ; | 5S AS 2S |"),
        (
            GYPSY,
            "0 0 0 0 ; ; <KS> QS ; ; JS | AS 2S 3S 4S |",
            DEAL,
            "0 0 0 0 ; ; <KS> QS AS ; 2S ; JS 3S | 4S |",
        ),
        (GYPSY, "0 0 0 0 ; ; ; ; JS | AS 2S |", DEAL, "0 0 0 0 ; ; AS ; 2S ; JS"),
        (GYPSY, "0 0 0 5 0 0 0 2 ; ; 3S ; ;", "column 1 to home", "0 0 0 5 0 0 0 3 ; ; ; ;"),
        (GYPSY, "0 0 0 5 0 0 0 2 ; ; 6S ; ;", "column 1 to home", "0 0 0 6 0 0 0 2 ; ; ; ;"),
        (GYPSY, "0 0 0 5 0 0 0 2 ; ; 3H ; ;", "home 7 to column 1", "0 0 0 5 0 0 0 1 ; ; 3H 2S ; ;"),
        (GYPSY, "0 0 0 2 0 0 0 2 ; ; 3H ; ;", "home 3 to column 1", "0 0 0 2 0 0 0 1 ; ; 3H 2S ; ;"),
        (
            YUKON,
            "0 0 0 0 ; ; <2C> <3C> 7H KS ; 8S ;",
            "2 cards from column 1 to column 2",
            "0 0 0 0 ; ; <2C> 3C ; 8S 7H KS ;",
        ),
        (SIMON, "0 0 0 0 ; ; 7H 6H ; 8D ;", "2 cards from column 1 to column 2", "0 0 0 0 ; ; ; 8D 7H 6H ;"),
        (SIMON, f"0 0 0 0 ; ; 2H {SPADES} ; ;", "13 cards from column 1 to home", "0 0 0 13 ; ; 2H ; ;"),
        (
            replace(SIMON, decks=2),
            f"0 0 0 13 0 0 0 0 ; ; {SPADES} ; ;",
            "13 cards from column 1 to home",
            "0 0 0 13 0 0 0 13 ; ; ; ;",
        ),
        (replace(KLONDIKE, cells=1), "0 3 0 0 ; ; ; ;", "home 1 to cell 1", "0 2 0 0 ; 3D ; ; ;"),
    ],
)
def test_where_a_move_leads(rules, before, move, after):
    position = PatiencePosition.parse(before, rules.cells)
    assert apply_move(rules, position, move_of(move)) == PatiencePosition.parse(after, rules.cells)
    assert expand(rules, position, move_of(move)) == [move_of(move)]


def test_a_whole_suit_goes_home_as_one_move_even_where_runs_are_limited():
    rules = replace(SIMON, sequence_move="limited")
    start = PatiencePosition.parse(f"13 13 13 0 ; ; {SPADES} ; ;")
    assert [move for move in basic_moves(rules, start) if move.count > 1] == [Move(Place("column"), HOME, 13)]


def test_the_order_of_columns_matters_only_until_the_last_deal():
    position = PatiencePosition.parse("0 0 0 0 ; KD - QD ; <KS> QS ; ; KS QS | JS |")
    assert str(canonical(GYPSY, position)) == "0 0 0 0 ; - QD KD ; <KS> QS ; ; KS QS | JS |"
    assert str(canonical(KLONDIKE, position)) == "0 0 0 0 ; - QD KD ; ; KS QS ; <KS> QS | JS |"
    assert str(canonical(GYPSY, replace(position, stock=()))) == "0 0 0 0 ; - QD KD ; ; KS QS ; <KS> QS"


@cache
def drawn():
    chance = Random(1)
    all_rules = [random_rules(chance) for _ in range(60)]
    return [(rules, endgame(rules, chance.randint(1, 14), chance)) for rules in all_rules]


def test_the_legal_moves_are_all_those_that_break_no_rule():
    for rules, position in drawn()[:15]:
        places = {*sources(rules), STOCK, WASTE, COLUMNS}
        counts = range(max(map(len, position.columns)) + 2)
        moves = (Move(*each) for each in product(places, places, counts))
        legal = [move for move in moves if broken_rule(rules, position, move) is None]
        assert Counter(legal_moves(rules, position)) == Counter(legal)


def test_every_move_leads_to_a_position_and_so_do_the_basic_moves_that_it_stands_for():
    kinds = set()
    for rules, position in drawn():
        for move in legal_moves(rules, position):
            after, steps = apply_move(rules, position, move), expand(rules, position, move)
            assert is_position(rules, after)
            assert reduce(partial(apply_move, rules), steps, position) == after
            kinds.add((move.source.kind, move.target.kind))
    assert len(kinds) == 18


def test_reordering_changes_no_successor_unless_the_stock_deals():
    differed = set()
    for rules, position in drawn():
        turned = replace(position, columns=position.columns[::-1], hidden=position.hidden[::-1])
        if successors(rules, turned) != successors(rules, position):
            assert canonical(rules, turned) != canonical(rules, position)
            differed.add(rules.stock)
    assert differed == {"deal"}


def as_patience(position):
    return PatiencePosition(position.home, position.cells, position.columns)


@pytest.mark.parametrize(
    ("shapes", "max_cards"),
    [(((5, 2),), 14), pytest.param(NARROW + WIDE[:1], 52, marks=pytest.mark.slow)],
    ids=["narrow", "wide"],
)
def test_with_freecells_settings_it_is_freecell_move_for_move(shapes, max_cards):
    runs = Counter()
    for rules, start in games(shapes, 2, max_cards):
        wider, same = PatienceRules(*astuple(rules)), as_patience(start)
        moves = list(freecell.legal_moves(rules, start))
        assert is_position(wider, same)
        assert str(same) == str(start)
        assert list(legal_moves(wider, same)) == moves
        assert list(basic_moves(wider, same)) == list(freecell.basic_moves(rules, start))
        assert successors(wider, same) == set(map(as_patience, freecell.successors(rules, start)))
        for move in moves:
            assert apply_move(wider, same, move) == as_patience(freecell.apply_move(rules, start, move))
            assert expand(wider, same, move) == freecell.expand(rules, start, move)
            runs[rules.sequence_move] += move.count > 1
    assert min(runs["limited"], runs["unlimited"]) > 0


@pytest.mark.parametrize("move", [*patience.TURNS, Move(WASTE, HOME), Move(Place("column"), WASTE)], ids=str)
def test_freecells_own_functions_refuse_the_new_places(move):
    rules, start = Rules(1, 1, Build.RANK), freecell.Position.parse("13 13 13 11 ; QS ; KS", 1)
    for play in (freecell.apply_move, freecell.expand):
        with pytest.raises(IllegalMoveError, match=r"there is no (stock|waste)"):
            play(rules, start, move)

from dataclasses import replace

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from support.patiences import CLASSICS
from surecell import PATIENCES, Game, InputError, PatiencePosition, PatienceRules, Rules, deal, numbered_game
from surecell.game.games import game_of
from surecell.spec.patience import is_position

KLONDIKE = PATIENCES["klondike"]


@pytest.mark.parametrize("name", CLASSICS)
@pytest.mark.parametrize("number", [1, 24, 40_000, 2**31 + 5, 2**33 - 1])
def test_each_patience_is_dealt_as_pysol_cards_deals_it(name, number):
    theirs = PysolGame(name.replace("schwanz", "schwantz"), number, RandomBase.DEALS_MS)
    lines = theirs.calc_layout_string(CardRenderer(True)).splitlines()
    stock = lines.pop(0).removeprefix("Talon:") if lines[0].startswith("Talon:") else ""
    home = " ".join(["1" if name == "die_schlange" else "0"] * 4 * PATIENCES[name].decks)
    game = numbered_game(number, layout=name)
    assert game.start == PatiencePosition.parse(f"{home} ;; {';'.join(lines)} | {stock} |", game.rules.cells)
    assert is_position(game.rules, game.start)
    assert game_of(number, PATIENCES[name]) == game
    draw = {"klondike": " (draw 1)", "klondike_by_threes": " (draw 3)"}.get(name, "")
    assert str(game) == f"deal {number} of {name}{draw}"


def test_freecells_layouts_serve_with_worry_back_and_row_by_row_with_two_decks():
    rules = PatienceRules(cells=8, build="suit", empty_column="kings", foundations="worry-back")
    assert str(numbered_game(5, rules, "eight_off").start) == str(numbered_game(5, layout="eight_off").start)
    assert [len(column) for column in deal(5, PatienceRules(decks=2)).columns] == [13] * 8
    assert str(numbered_game(5, PatienceRules(decks=2))) == "deal 5 (decks=2)"


def test_a_game_names_each_rule_that_is_not_its_patiences():
    game = numbered_game(5, replace(KLONDIKE, foundations="stay"), "klondike")
    assert str(game) == "deal 5 of klondike (draw 1, foundations=stay)"
    assert str(Game(KLONDIKE, game.start)) == f"the position {game.start} of klondike (draw 1)"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1, Rules(), "klondike"), "7 columns"),
        ((1, replace(KLONDIKE, columns=8), "klondike"), "7 columns"),
        ((1, replace(KLONDIKE, stock="none"), "klondike"), "has a stock"),
        ((1, replace(KLONDIKE, cells=1)), "deals no stock"),
        ((1, PatienceRules(decks=2), "fan"), "two decks"),
        ((-1, None, "gypsy"), "two decks"),
    ],
)
def test_rules_that_a_layout_cannot_deal_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        numbered_game(*arguments)


def test_a_patiences_position_is_never_played_by_freecells_rules():
    with pytest.raises(InputError, match="say which game"):
        game_of(deal(1, PATIENCES["yukon"]), Rules(7, 0))

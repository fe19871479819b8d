import pytest

from surecell import PRESETS, InputError, Rules, deal, read_board
from surecell.game.dealing import is_plain_layout
from surecell.game.games import header_deal, numbered_game
from surecell.game.presets import ALIASES
from surecell.game.sources import PYSOL_GAMES
from surecell.spec.rules import is_position

NUMBERED = [
    name
    for name in [*PRESETS, *(name for name in ALIASES if ALIASES[name] in PRESETS)]
    if ALIASES.get(name, name) in PYSOL_GAMES
]


@pytest.mark.parametrize("name", NUMBERED)
def test_deals_are_those_of_pysol_cards(name):
    pytest.importorskip("pysol_cards")
    from pysol_cards.cards import CardRenderer
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    for number in [*range(1, 41), 32000, 32001, 2**31 - 1, 2**31, 2**32, 2**33 - 1]:
        ours = numbered_game(number, layout=name)
        theirs = Game(name, number, RandomBase.DEALS_MS, 13).calc_layout_string(CardRenderer(True))
        assert ours.start == read_board(theirs, ours.rules), number


@pytest.mark.parametrize("name", NUMBERED)
def test_a_layout_is_plain_exactly_when_it_deals_row_by_row(name):
    game = numbered_game(24, layout=name)
    assert is_plain_layout(name) == (game.start == deal(24, game.rules))
    assert is_plain_layout(name) or header_deal(game) is None


@pytest.mark.parametrize("name", NUMBERED)
@pytest.mark.parametrize("columns", [1, 7, 18])
def test_a_layout_follows_other_counts_of_columns_and_cells(name, columns):
    rules = Rules(columns, 5)
    assert is_position(rules, numbered_game(24, rules, name).start)


def test_cards_dealt_to_cells_need_cells():
    with pytest.raises(InputError, match="deals 4 cards to cells, but the rules have 3"):
        numbered_game(24, Rules(cells=3), "forecell")


def test_the_command_deals_by_the_preset(cli):
    assert cli("deal", 24, "--game", "seahaven").out.startswith("Freecells: - 3D AS -\n4C 9S TH AD 4S\n")


def test_cruel_and_good_measure_begin_with_aces_at_home():
    cruel, good_measure = (numbered_game(1, layout=name).start for name in ("cruel", "good_measure"))
    assert (cruel.home, set(map(len, cruel.columns))) == ((1, 1, 1, 1), {4})
    assert (good_measure.home, set(map(len, good_measure.columns))) == (
        (0, 1, 0, 1),
        {5},
    )  # AD and AS come first.
    for column in good_measure.columns:
        assert sorted(column, key=lambda card: card.rank != 13) == list(column)

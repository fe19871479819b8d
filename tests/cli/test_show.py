import random
from dataclasses import replace
from pathlib import Path

import pytest

from support.patiences import CLASSICS
from surecell import InputError, Rules, deal, find_deal, numbered_game, write_board

EDGES = [-2, -1, 1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1]


@pytest.mark.parametrize(
    "numbers", [EDGES, pytest.param(random.Random(1).sample(range(1, 2**33), 40), marks=pytest.mark.slow)]
)
def test_a_deal_gives_its_number(numbers):
    assert [find_deal(deal(number)) for number in numbers] == numbers


@pytest.mark.parametrize("layout", ["eight_off", "seahaven", "bakers_dozen", "fan"])
def test_a_deal_of_another_layout_gives_its_number(layout):
    assert find_deal(numbered_game(5_000_000_001, layout=layout).start, layout) == 5_000_000_001


def test_other_positions_have_no_number():
    first, second, *others = deal(1).columns
    assert find_deal(replace(deal(1), columns=(second, first, *others))) is None
    with pytest.raises(InputError, match="cannot be found"):
        find_deal(numbered_game(1, layout="citadel").start, "citadel")


@pytest.mark.parametrize("game", ["#617", "ms617", "MS617", str(deal(617))])
def test_the_names_of_a_game(cli, game):
    shown = cli("show", game, "--json").json
    assert (shown["deal"], shown["start"]) == (617, str(deal(617)))


def test_a_file_of_that_name_comes_first(cli):
    Path("ms617").write_text(write_board(deal(3, Rules(9))))
    assert "This is deal 3 (columns=9)." in cli("show", "ms617").out


def test_pysols_own_numbers_are_pointed_out(cli):
    assert "another shuffle" in cli("show", 32000).out
    assert "another shuffle" in cli("show", 10**19).err
    assert "another shuffle" not in cli("show", 31999).out


@pytest.mark.parametrize("game", CLASSICS)
def test_a_patience_is_read_back_as_it_is_dealt_and_as_it_is_drawn(cli, game):
    dealt = cli("deal", 12, "--game", game, "--json").json
    drawn = cli("show", "-", "--game", game, stdin=cli("deal", 12, "--game", game).out).out
    board, _, words = drawn.rpartition("This is")
    draw = {"klondike": " (draw 1)", "klondike_by_threes": " (draw 3)"}.get(game, "")
    assert words == f" deal 12 of {game}{draw}.\n"
    assert cli("show", "-", "--game", game, "--json", stdin=board).json == dealt
    assert cli("show", dealt["start"], "--game", game, "--json").json == dealt

"""By default a function is asked only what its preset's deals can lead to."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from surecell import apply_move, legal_moves
from surecell.game.games import numbered_game
from surecell.game.play import as_patience, building, is_position
from surecell.game.presets import GAMES
from surecell.movetest import check_moves
from surecell.movetest.boards.board import board_of, position_of
from surecell.movetest.boards.deals import deals_of
from surecell.movetest.boards.encoding import decode
from surecell.movetest.boards.kinds import Kind, built
from surecell.spec.rules import builds_on

# As the games' rules say: the cards dealt to each column, where that is not as in FreeCell.
DEALT = {
    **dict.fromkeys(["forecell", "eight_off", "beleaguered_castle", "citadel"], (6,) * 8),
    **dict.fromkeys(["seahaven_towers", "relaxed_seahaven_towers", "good_measure"], (5,) * 10),
    **dict.fromkeys(["klondike", "klondike_by_threes"], (1, 2, 3, 4, 5, 6, 7)),
    **dict.fromkeys(["die_schlange", "der_katzenschwanz"], (104,) * 9),
    "bakers_dozen": (4,) * 13,
    "cruel": (4,) * 12,
    "fan": (*[3] * 17, 1),
    "gypsy": (3,) * 8,
    "simple_simon": (8, 8, 8, 7, 6, 5, 4, 3, 2, 1),
    "yukon": (1, 6, 7, 8, 9, 10, 11),
}
FACE_DOWN = {**dict.fromkeys(["klondike", "klondike_by_threes", "yukon"], range(7)), "gypsy": (2,) * 8}
ACES_HOME = {"beleaguered_castle": 4, "citadel": 4, "cruel": 4, "good_measure": 2, "die_schlange": 8}


def surprises(name, position):
    """What an engine for the preset might fairly not expect."""
    rules, position = building(GAMES[name]), as_patience(position)
    deals = 10 - len(position.stock) // 8 if name == "gypsy" else 0
    limits = zip(
        DEALT.get(name, (7, 7, 7, 7, 6, 6, 6, 6)), FACE_DOWN.get(name, [0] * rules.columns), strict=True
    )
    for at, (dealt, face_down) in enumerate(limits):
        column, hidden = position.columns[at], position.hidden[at]
        breaks = [
            row
            for row in range(hidden + 1, len(column))
            if not builds_on(rules, column[row], column[row - 1])
        ]
        if hidden > face_down:
            yield "too many face down"
        if name != "yukon" and sum(row >= dealt or hidden < face_down for row in breaks) > deals:
            yield "no run"
        if name in ("bakers_dozen", "good_measure") and any(
            a.rank < b.rank == 13 for a, b in pairwise(column)
        ):
            yield "a king that is not sunk"
        kings = [row for row, card in enumerate(column) if card.rank == 13]
        if dealt == 104 and column and kings != [0] * (at > 0):
            yield "a column that no king begins"
    if sum(map(bool, position.home)) < ACES_HOME.get(name, 0):
        yield "an ace out"
    size = len(position.stock + position.waste)
    if (size > 80 or size % 8) if name == "gypsy" else size > 24:
        yield "another stock"
    if name == "klondike_by_threes" and size == 24 and len(position.waste) % 3:
        yield "a short packet"


def asked(deals, rounds):
    """Positions of each kind, and such as the shrinker tries."""
    chance = Random(0)
    for _ in range(rounds):
        boards = [
            built(deals, chance, kind).board for kind in get_args(Kind) if rounds > 1 or kind != "tight"
        ]
        boards += [deals.fit(decode(deals, lambda most: chance.randint(0, most))) for _ in range(3)]
        yield from (position_of(deals.tables.game, board) for board in boards)


@pytest.mark.parametrize("rounds", [1, pytest.param(6, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", dict.fromkeys([*DEALT, "freecell", "bakers_game", "streets_and_alleys"]))
def test_nothing_is_asked_that_a_deal_cannot_lead_to(name, rounds):
    for position in asked(deals_of(GAMES[name], name), rounds):
        assert not list(surprises(name, position)), position
    assert any(any(surprises(name, each)) for each in asked(deals_of(GAMES[name], name, True), 1))


@pytest.mark.parametrize("name", ["canfield", "flower_garden", "golf", "spider_2_suits", "fortunes_favor"])
def test_no_pile_that_only_shrinks_is_larger_than_it_was_dealt(name):
    start = numbered_game(1, None, name).start
    for position in asked(deals_of(GAMES[name], name), 1):
        assert is_position(GAMES[name], position)
        assert len(position.stock + position.waste) <= len(start.stock)
        assert all(len(now) <= len(dealt) for now, dealt in zip(position.reserve, start.reserve, strict=True))
        assert any(position.home) or not any(start.home)


@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"yukon"}))
def test_what_play_leads_to_is_within_the_limits(name):
    deals, chance = deals_of(GAMES[name], name), Random(0)
    board = board_of(numbered_game(1, None, name).start)
    for _ in range(60):
        assert deals.fit(board) == board
        board = chance.choice([after for _, after in deals.tables.moves(board)] or [board])


def test_presets_with_the_same_rules_are_told_apart_by_their_layout():
    def needs_the_aces_home(rules, position):
        assert all(position.home)
        return [apply_move(rules, position, move) for move in legal_moves(rules, position)]

    run = {"rules": GAMES["citadel"], "claim": "legal", "effort": 0.02}
    assert check_moves(needs_the_aces_home, layout="citadel", **run)
    assert deals_of(GAMES["citadel"]).layout == "streets_and_alleys"


def test_rules_that_no_preset_can_deal_get_any_position():
    assert deals_of(replace(GAMES["klondike"], foundations="stay")).layout == "klondike"
    assert deals_of(replace(GAMES["klondike"], columns=2)).layout is None

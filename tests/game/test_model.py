"""One model over both rulebooks: the family of a game, its piles, its settings and its rule file."""

from dataclasses import fields, replace

import pytest

import surecell
from surecell import DRAW, PATIENCES, Game, InputError, PatiencePosition, PatienceRules, Position, Rules
from surecell.game.piles import Pile, piles_of, places_of, position_of
from surecell.game.play import cards_of, is_freecell
from surecell.game.presets import GAMES, RULE_FILES, presets_in
from surecell.game.settings import SETTINGS, all_settings, rules_from, settings_of, with_settings
from surecell.game.variants import flags_for
from surecell.spec.patience import STOCK

NUMBERED = list(RULE_FILES)


def test_plain_freecell_is_one_game_however_it_is_spelt():
    solved = surecell.solve(24, PatienceRules(), fast=True)
    assert solved.game == surecell.numbered_game(24)
    text = str(solved.solution).encode()
    assert surecell.verify(text, 24) and surecell.verify(text, 24, PatienceRules())
    assert not surecell.verify(text, 25, PatienceRules())


def test_a_program_may_keep_to_the_kind_that_it_began_with():
    rules = PatienceRules()
    solution = surecell.solve(24, rules, fast=True).solution
    for position in (surecell.deal(24, rules), solution.game.start):
        kind = type(position)
        for move in solution.moves:
            position = surecell.apply_move(rules, position, move)
        assert surecell.is_won(position) and type(position) is kind
    assert isinstance(surecell.deal(24, rules), PatiencePosition)


def test_a_face_down_card_is_not_plain_freecell():
    start = replace(surecell.deal(1, PatienceRules()), hidden=(1, 0, 0, 0, 0, 0, 0, 0))
    game = Game(PatienceRules(), start)
    assert game.start == start and not is_freecell(game.rules)
    assert isinstance(Game(PatienceRules(), replace(start, hidden=())).start, Position)


@pytest.mark.parametrize("name", NUMBERED)
def test_a_position_is_its_piles(name):
    game = surecell.numbered_game(617, layout=name)
    position = game.start
    for _ in range(5):
        piles = piles_of(position, game.rules)
        assert list(piles) == places_of(game.rules)
        assert sorted(card for pile in piles.values() for card in pile.cards) == sorted(cards_of(position))
        assert position_of(game.rules, piles) == position
        if moves := list(surecell.legal_moves(game.rules, position)):
            position = surecell.apply_move(game.rules, position, moves[-1])


def test_the_next_card_of_the_stock_is_on_top_and_face_down():
    rules = PATIENCES["klondike"]
    start = surecell.deal(1, rules)
    assert piles_of(start)[STOCK] == Pile(start.stock[::-1], 24)
    assert surecell.apply_move(rules, start, DRAW).waste == piles_of(start)[STOCK].cards[-1:]


def test_the_table_has_every_setting_of_the_spec_with_its_values():
    assert [each.field for each in SETTINGS.values()] == [field.name for field in fields(PatienceRules)]
    drawn = {"stock": "draw-1"}
    needs = {"passes": drawn, "refill": drawn | {"reserve": 1}, "deal-when": {"stock": "deal"}}
    needs["suits"] = {"foundations": "whole-suits"}
    for key, setting in SETTINGS.items():
        for value in setting.values:
            if (key, value) == ("stock", "hole"):
                continue
            assert all_settings(rules_from({**needs.get(key, {}), key: str(value)}))[key] == value
        if isinstance(setting.values, range):
            for beyond in (setting.values.start - 1, setting.values.stop):
                with pytest.raises(ValueError, match="a game has"):
                    with_settings(Rules(), {key: beyond})


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"colums": 7}, "no setting 'colums'"),
        ({"cells": 9}, "cells takes 0 to 8, not '9'"),
        ({"decks": True}, "decks takes 1 or 2"),
        ({"stock": "draw-0"}, "stock takes none, draw-N, deal or hole"),
    ],
)
def test_a_wrong_setting_is_named(stated, cause):
    with pytest.raises(InputError, match=cause):
        rules_from(stated)


@pytest.mark.parametrize("name", GAMES)
def test_the_stated_settings_give_the_rules_back(name):
    assert rules_from(settings_of(GAMES[name])) == GAMES[name]


def test_a_preset_is_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text('title = "Mine"\nlayout = "rows"\ncells = 2\nbuild = "suit"\n')
    assert presets_in(tmp_path)["mine"].rules == Rules(cells=2, build="suit")


@pytest.mark.parametrize(
    "flags",
    ["--cells 2", "--decks 2 --worry-back", "--game yukon --worry-back", "--game klondike --build suit"],
)
def test_the_flags_that_are_advised_give_the_game(cli, flags):
    said = cli("deal", 5, *flags.split(), "--json").json
    assert flags_for(rules_from(said["rules"]), said["layout"]) == flags

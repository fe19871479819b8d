"""A game's title, found from its rules and its cards alone."""

from dataclasses import replace

import pytest

from support.patiences import CLASSICS
from surecell import (
    PATIENCES,
    PRESETS,
    Game,
    PatienceRules,
    Rules,
    apply_move,
    deal,
    legal_moves,
    numbered_game,
)
from surecell.game.naming import label_of, needs_hidden_cards, title_of
from surecell.game.piles import position_of
from surecell.game.presets import GAMES
from surecell.game.settings import SETTINGS, with_settings
from surecell.game.wording import in_players_words
from surecell.spec.patience_settings import DRAWN


def as_in_a_file(game):
    return Game(game.rules, game.start)


def after_a_move(game):
    return Game(game.rules, apply_move(game.rules, game.start, next(legal_moves(game.rules, game.start))))


@pytest.mark.parametrize(
    ("preset", "changes", "title"),
    [
        ("eight_off", {}, "Eight Off, deal 617"),
        ("bakers_game", {}, "Baker's Game, deal 617"),
        ("relaxed_seahaven_towers", {}, "Relaxed Seahaven Towers, deal 617"),
        ("streets_and_alleys", {}, "Streets and Alleys, deal 617"),
        ("klondike_by_threes", {}, "Klondike by threes (draw 3), deal 617"),
        ("klondike", {"foundations": "stay"}, "Klondike (draw 1, cards stay home), deal 617"),
        ("der_katzenschwanz", {}, "Der Katzenschwanz, deal 617"),
        ("die_schlange", {"cells": 7}, "Die Schlange (7 cells), deal 617"),
        ("freecell", {"decks": 2}, "FreeCell (2 decks), deal 617"),
        ("freecell", {"cells": 2}, "FreeCell (2 cells), deal 617"),
        ("seahaven_towers", {"cells": 5}, "Seahaven Towers (5 cells), deal 617"),
    ],
)
def test_the_preset_and_the_number_are_found_again(preset, changes, title):
    game = numbered_game(617, with_settings(GAMES[preset], changes), preset)
    assert title_of(game) == title_of(as_in_a_file(game)) == title


def test_a_preset_is_not_named_beside_a_number_that_it_deals_otherwise():
    game = Game(PRESETS["forecell"], deal(617))
    assert title_of(game) == "FreeCell (only kings fill spaces), deal 617"


def test_a_game_under_way_has_no_number():
    assert title_of(after_a_move(numbered_game(5, layout="yukon"))) == "A position of Yukon"
    assert title_of(after_a_move(numbered_game(5, Rules(cells=3)))) == "A position of FreeCell (3 cells)"
    strict = numbered_game(
        5, replace(PATIENCES["klondike_by_threes"], foundations="stay"), "klondike_by_threes"
    )
    assert title_of(after_a_move(strict)) == "A position of Klondike by threes (draw 3, cards stay home)"


def test_every_game_has_a_label_of_its_own():
    assert len(set(map(label_of, GAMES))) == len(GAMES)
    assert label_of("seahaven") == "Seahaven Towers"


def test_a_stock_is_hidden_as_a_face_down_card_is():
    games = {name: numbered_game(1, layout=name) for name in ("freecell", *CLASSICS)}
    hidden = [name for name, game in games.items() if needs_hidden_cards(game)]
    assert hidden == ["klondike", "klondike_by_threes", "gypsy", "yukon"]
    klondike = games["klondike"]
    assert needs_hidden_cards(replace(klondike, start=replace(klondike.start, hidden=())))


def test_rules_are_a_patience_s_only_where_they_must_be():
    assert with_settings(Rules(), {"decks": 1, "foundations": "stay", "cells": 2}) == Rules(cells=2)
    assert with_settings(Rules(), {"decks": 2}).decks == 2
    assert with_settings(Rules(), {"sequence_move": "face-up"}).sequence_move == "face-up"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            PatienceRules(4, 8, empty_column="none", decks=2),
            "(columns=4 cells=8 empty-column=none decks=2)",
        ),
        (
            replace(PATIENCES["klondike"], columns=4),
            "(draw 1, columns=4 cells=0 empty-column=kings sequence-move=unlimited foundations=worry-back)",
        ),
    ],
)
def test_rules_that_match_no_preset_are_not_named_after_one(rules, words):
    game = Game(rules, position_of(rules, {}))
    assert str(game) == f"the position {game.start} {words}"
    assert title_of(game).startswith(
        ("A position of FreeCell (4 columns, ", "A position of a patience (draw 1, 4 columns, ")
    )
    assert not any(label_of(name) in title_of(game) for name in PATIENCES)


@pytest.mark.parametrize("flags", [(), ("--worry-back",), ("--cells", 1)])
def test_a_verdict_on_cruel_says_that_it_is_without_a_redeal(cli, flags):
    stuck = "13 13 13 10 ; ; JS KS QS" + " ;" * 11
    assert "without a redeal)" in cli("solve", stuck, "--game", "cruel", *flags).out


def test_yukon_s_cards_stay_home_and_changed_rules_still_get_its_deals():
    own = numbered_game(5, layout="yukon")
    assert own.rules.foundations == "stay"
    for changes in ({"foundations": "worry-back"}, {"build": "suit"}):
        changed = numbered_game(5, replace(own.rules, **changes))
        assert (changed.layout, changed.start) == ("yukon", own.start)


def test_cards_that_come_back_as_in_pysolfc_win_forecell_63(cli):
    assert cli("solve", 63, "--game", "forecell").status == 1
    assert cli("solve", 63, "--game", "forecell", "--worry-back", "--fast").status == 0


def test_every_value_of_every_setting_has_words_of_its_own():
    counts = {"stock": DRAWN, "passes": range(1, 100)}  # Which every title states anyway.
    phrases = [
        in_players_words({key: value})
        for key, setting in SETTINGS.items()
        for value in setting.values
        if value not in counts.get(key, ())
    ]
    assert len(set(phrases)) == len(phrases) and not any("=" in phrase for phrase in phrases)

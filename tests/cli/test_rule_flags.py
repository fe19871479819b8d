"""Which flags apply to which games."""

import pytest


@pytest.mark.parametrize(
    ("game", "flag"),
    [
        ("klondike", "--cells 2"),
        ("klondike", "--columns 8"),
        ("klondike", "--decks 2"),
        ("klondike", "--sequence-move limited"),
        ("yukon", "--sequence-move unlimited"),
        ("gypsy", "--decks 1"),
        ("simple_simon", "--worry-back"),
        ("simple_simon", "--build alternate-colour"),
        ("die_schlange", "--columns 8"),
    ],
)
def test_a_setting_that_does_not_apply_is_refused_with_both_names(cli, game, flag):
    ran = cli("deal", "1", "--game", game, *flag.split())
    assert ran.status == 2
    assert f"{flag} does not apply to {game}: " in ran.err


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("klondike", "--cells 0 --columns 7 --decks 1 --sequence-move unlimited --worry-back"),
        ("simple_simon", "--no-worry-back --build rank"),
        ("freecell", "--decks 1 --no-worry-back"),
    ],
)
def test_a_flag_may_restate_the_game(cli, game, flags):
    plain = cli("deal", "1", "--game", game, "--json").json
    assert cli("deal", "1", "--game", game, *flags.split(), "--json").json == plain


@pytest.mark.parametrize(
    ("flags", "setting", "value"),
    [
        ("--decks 2", "decks", 2),
        ("--game eight_off --worry-back", "foundations", "worry-back"),
        ("--game klondike --no-worry-back", "foundations", "stay"),
        ("--game klondike --empty-column any", "empty-column", "any"),
        ("--game die_schlange --cells 4", "cells", 4),
    ],
)
def test_a_flag_that_applies_changes_the_rules(cli, flags, setting, value):
    rules = cli("deal", "1", *flags.split(), "--json").json["rules"]
    assert (len(rules), rules[setting]) == (8, value)

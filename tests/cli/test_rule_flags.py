"""Which flags apply to which games."""

from pathlib import Path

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


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("solve 1 --shortest", "--shortest"),
        ("solve 1 --format fc-solve", "--format fc-solve"),
        ("hint 1 --hardness-evidence why", "--hardness-evidence"),
        ("certify 1 -o lost.cert --forcing", "--forcing"),
        ("hint 1 --autoplay horne", "--autoplay"),
        ("show 1 --after draw --autoplay-at-start", "--autoplay-at-start"),
        ("replay draw --deal 1 --autoplay raymond", "--autoplay"),
    ],
)
def test_work_that_is_only_freecell_s_is_refused_before_it_begins(cli, line, flag):
    ran = cli(*line.split(), "--game", "klondike", "--no-worry-back")
    assert (ran.status, ran.out, list(Path().iterdir())) == (2, "", [])
    assert f"{flag} does not apply to klondike (draw 1, foundations=stay): " in ran.err


def test_two_decks_are_not_dealt_by_a_layout_for_one(cli):
    ran = cli("deal", "1", "--game", "eight_off", "--decks", "2")
    assert "--decks 2 does not apply to a numbered deal of eight_off" in ran.err


@pytest.mark.parametrize(
    ("line", "work"), [("check --verified", "--verified"), ("coq --no-run -o A.v", "coq")]
)
@pytest.mark.parametrize(
    ("stock", "cause"),
    [
        ("draw-3", "takes no patience-certificate, and this is one of klondike_by_threes"),
        ("deal", "covers only FreeCell, its one-deck presets and Klondike, not east_haven"),
    ],
)
def test_coq_refuses_a_patience_s_list_of_positions(cli, line, work, stock, cause):
    header = (
        "surecell patience-certificate 1\nrules columns=7 cells=0 build=alternate-colour empty-column=kings"
        f" sequence-move=unlimited decks=1 stock={stock} foundations=worry-back\n"
        "blind none\nstart 13 13 11 13 ; ; <QH> KH ; ; ; ; ; ;\n"
    )
    ran = cli(*line.split(), "-", stdin=header)
    assert (ran.status, ran.out) == (2, "")
    assert f"{work} {cause}" in ran.err


@pytest.mark.parametrize(
    ("command", "file_of", "fitting", "others"),
    [
        (
            "check",
            "100 --cells 0",
            ["--decks 1", "--no-worry-back"],
            ["--decks 2", "--worry-back", "--game yukon"],
        ),
        (
            "verify",
            "1 --fast",
            ["--decks 1 --no-worry-back --deal 1", "--worry-back --deal 1"],
            ["--decks 2", "--worry-back --deal 2"],
        ),
        (
            "check",
            "7 --game klondike_by_threes",
            ["--decks 1 --worry-back --cells 0", "--game klondike_by_threes --deal 7", "--no-worry-back"],
            ["--deal 7", "--game freecell", "--game klondike", "--decks 2"],
        ),
        (
            "verify",
            "1 --fast --worry-back",
            ["--worry-back --deal 1"],
            ["--worry-back --deal 2", "--cells 0"],
        ),
    ],
)
def test_flags_bind_a_file_of_either_kind(cli, command, file_of, fitting, others):
    cli("solve", *file_of.split(), "-o" if command == "verify" else "--certificate", "file")
    statuses = {flags: cli(command, "file", *flags.split()).status for flags in [*fitting, *others]}
    assert statuses == dict.fromkeys(fitting, 0) | dict.fromkeys(others, 1)

"""Which game a file is judged in, and what is said when its header states another."""

import io
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import surecell
from support.patience_files import closure_of, solution_file
from surecell import PatienceRules, Rules
from surecell.certificates.writing import text_form
from surecell.game.presets import GAMES
from surecell.judging import checking

SAMPLES = Path(__file__).parents[1] / "samples"
WON, KLONDIKE = SAMPLES / "solution-1.txt", SAMPLES / "patience-solution-1.txt"
HEARTS = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"
YUKON = replace(GAMES["yukon"], foundations="worry-back")
KINGS = "13 13 12 12 ; ; KH ; KS ; ; ; ; ;"
HOME = "KH from column 1 to home, KS from column 2 to home"


def test_a_patiences_file_with_freecells_settings_is_about_the_same_deal(cli):
    first, rules, _, *rest = WON.read_text().splitlines(keepends=True)
    eight = rules.replace("\n", " decks=1 stock=none foundations=stay\n")
    Path("won").write_text("".join([first.replace("solution", "patience-solution"), eight, *rest]))
    for asked in ((), (1,), (1, PatienceRules())):
        report = surecell.verify("won", *asked)
        assert report and report.game.rules == Rules()
    assert cli("verify", "won", "--deal", 1).status == 0
    assert cli("verify", "won", "--deal", 2).status == 1


def test_such_a_certificate_has_freecells_text_form_which_is_what_coq_reads():
    for line, form in (("QH KH", b"certificate 1"), ("<QH> KH", b"patience-certificate 1")):
        data = closure_of(PatienceRules(1, 0), f"13 13 11 13 ; ; {line}").binary()
        text = b"".join(text_form(io.BytesIO(data)))
        assert text.startswith(b"surecell " + form) and surecell.check(text, plain=True).positions == 1


def test_a_win_that_takes_no_card_back_is_valid_where_cards_stay(cli):
    Path("won").write_bytes(solution_file(YUKON, KINGS, HOME))
    for flags in (["--no-worry-back"], ["--game", "yukon", "--no-worry-back", "--board", KINGS]):
        said = cli("verify", "won", "--json", *flags).json
        assert (said["verdict"], said["rules"]["foundations"]) == ("valid", "stay")


def test_one_that_takes_a_card_back_is_invalid_at_that_move_and_the_flag_is_named(cli):
    back = "KC from home to column 3, KC from column 3 to home"
    Path("won").write_bytes(solution_file(YUKON, KINGS, f"{HOME}, {back}"))
    ran = cli("verify", "won", "--no-worry-back")
    assert ran.status == 1 and "move 3 (KC from home to column 3): cards never leave a foundation" in ran.out
    assert "the file states foundations=worry-back" in ran.out and "Its moves were played in" in ran.out
    said = cli("verify", "won", "--no-worry-back", "--json").json
    assert (said["move"], said["rules"]["foundations"]) == (3, "stay")
    assert cli("verify", "won", *shlex.split(said["reason"].partition(", give ")[2])).status == 0


def test_whole_suits_stay_home_too(cli):
    rules, start = GAMES["simple_simon"], f"13 13 0 13 ; ; {HEARTS}" + " ;" * 9
    Path("won").write_bytes(solution_file(rules, start, f"{HEARTS} from column 1 to home"))
    for flags in ([], ["--game", "simple_simon"]):
        said = cli("verify", "won", "--no-worry-back", "--json", *flags).json
        assert (said["verdict"], said["rules"]["foundations"]) == ("valid", "whole-suits")
    assert surecell.verify("won", rules=replace(rules, foundations="stay")).move == 1


def test_a_stored_loss_with_worrying_back_answers_for_cards_that_stay_but_not_the_reverse(cli):
    line = "13 13 11 13 ; ; <QH> KH ; ; ; ; ; ;"
    for stated, flag, status in (("worry-back", "--no-worry-back", 0), ("stay", "--worry-back", 1)):
        Path("lost").write_bytes(
            closure_of(replace(YUKON, foundations=stated, empty_column="none"), line).text()
        )
        assert cli("check", "lost", "--plain").status == 0
        assert cli("check", "lost", "--plain", flag).status == status


@pytest.mark.parametrize(
    ("command", "name", "asked"),
    [
        ("check", "text-1.cert", "--cells 7"),
        ("check", "patience-text-1.cert", "--game klondike"),
        ("verify", "patience-solution-1.txt", "--game freecell"),
        ("verify", "patience-solution-1.txt", "--game klondike"),
    ],
)
def test_the_flags_that_a_mismatch_names_make_the_file_valid(cli, command, name, asked):
    said = cli(command, SAMPLES / name, "--plain", "--json", *asked.split()).json
    flags = said["reason"].partition("; for its rules, give ")[2].split()
    assert said["verdict"] == "invalid" and flags
    assert cli(command, SAMPLES / name, "--plain", *flags).status == 0


def test_the_json_has_the_number_of_a_deal_whenever_it_is_found(cli):
    Path("won").write_text(WON.read_text().replace("deal 1\n", ""))
    assert [cli("verify", name, "--json").json["deal"] for name in ("won", KLONDIKE)] == [1, 2]


def test_a_certificate_about_length_can_be_checked_uncompiled(cli, monkeypatch):
    line = "start 13 13 11 13 ; ; QH ; KH"
    rules = "rules columns=2 cells=0"
    Path("won").write_text(
        f"surecell solution 1\n{rules}\n{line}\n1. QH from column 1 to home\n2. KH from column 2 to home"
    )
    Path("bound").write_text(
        f"surecell length-certificate 1\n{rules}\nforced none\nat-least 2\n{line}\n0 : {line[6:]}"
    )
    engine_for, asked = checking.engine_for, []
    monkeypatch.setattr(
        checking, "engine_for", lambda plain, *rest: asked.append(plain) or engine_for(True, *rest)
    )
    assert cli("verify", "won", "--shortest", "bound", "--plain", "--json").json["at_least"] == 2
    assert surecell.verify("won", shortest="bound", plain=True).at_least == 2
    assert all(asked) and surecell.verify("won", shortest="bound") and not all(asked)

"""`solve --shortest` and `verify --shortest` on the command line."""

from pathlib import Path

import pytest

import surecell


@pytest.fixture(scope="module")
def seven():
    return surecell.solve(7, shortest=True)


@pytest.fixture
def files(cli, seven):
    seven.solution.save("7.txt")
    seven.length_certificate.save("7.cert")


def test_a_shortest_win_is_written_verified_and_never_taken_for_a_lost_game(cli):
    found = cli("solve", 7, "--shortest", "-o", "won", "--certificate", "bound", "--json")
    assert (found.status, found.json["verdict"]) == (0, "solved")
    assert len(found.json["moves"]) == found.json["at_least"] == 76
    said = cli("verify", "won", "--shortest", "bound", "--deal", 7, "--json")
    assert (said.status, said.json["length"], said.json["at_least"]) == (0, 76, 76)
    assert said.json["positions"] == found.json["positions"]
    refused = cli("check", "bound")
    assert refused.status == 2 and "--shortest" in refused.err


def test_a_limit_exits_3_with_the_best_win_and_the_bound(cli):
    asked = ["solve", 2, "--shortest", "--max-positions", 20_000]
    said = cli(*asked, "--json", "-o", "won", "--certificate", "bound")
    at_least, length = said.json["at_least"], len(said.json["moves"])
    assert (said.status, said.json["verdict"]) == (3, "unknown")
    assert at_least < 75 <= length and "20,000 positions" in said.json["reason"]
    assert cli("verify", "won").status == 0
    assert cli("verify", "won", "--shortest", "bound").status == 1
    printed = cli(*asked)
    assert printed.status == 3 and f"between {at_least} and {length} moves" in printed.out
    assert cli("verify", "-", stdin=printed.out).status == 0


def test_with_no_win_found_only_the_bound_is_given(cli):
    said = cli("solve", 11982, "--shortest", "--max-positions", 100)
    assert said.status == 3 and "undecided" in said.out and "Any win takes at least" in said.out


def test_a_lost_game_gets_the_usual_certificate(cli):
    said = cli("solve", 781948, "--shortest", "--certificate", "lost", "--json")
    assert (said.status, said.json["verdict"], said.json["at_least"]) == (1, "unwinnable", None)
    assert cli("check", "lost", "--deal", 781948).status == 0


def test_after_an_opening_the_rest_is_shortest(cli, seven):
    Path("opening").write_text(str(seven.solution).partition("31. ")[0])
    said = cli("solve", 7, "--after", "opening", "--shortest", "--json")
    assert (said.status, said.json["at_least"]) == (0, 46)


def test_either_file_may_be_piped(cli, files):
    assert cli("verify", "-", "--shortest", "7.cert", stdin=Path("7.txt").read_bytes()).status == 0
    assert cli("verify", "7.txt", "--shortest", "-", stdin=Path("7.cert").read_bytes()).status == 0


def test_runs_and_unwritten_moves_home_count_as_single_cards(cli):
    start = ["--board", "13 13 11 11 ; ; QS QH ; KS ; KH ; ; ; ; ;"]
    cli("solve", start[1], "--shortest", "--certificate", "bound")
    said = cli("verify", "1h", *start, "--shortest", "bound", "--json")
    assert (said.status, said.json["at_least"]) == (0, 4)
    start = ["--board", "13 13 11 12 ; ; KS QH ; KH ; ; ; ; ; ;"]
    cli("solve", start[1], "--shortest", "--certificate", "bound")
    said = cli("verify", "1a ah 1h 2h", *start, "--shortest", "bound")
    assert said.status == 1 and "at least 3 moves, not 4" in said.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve 7 --shortest --game relaxed_freecell", "sequence-move=unlimited"),
        ("solve 7 --shortest --fast", "not both"),
        ("solve 7 --shortest -o new --certificate ./new", "a file each"),
        ("verify 7.txt --shortest missing", "missing"),
        ("verify 7.txt --shortest 7.txt", "this is a solution"),
        ("verify 7.txt --shortest 7.cert --expand 7.cert", "overwrite the certificate"),
        ("verify - --shortest -", "standard input"),
        ("verify twice --shortest 7.cert --deal 7", "has several"),
        ("verify runs --shortest 7.cert", "sequence-move=unlimited"),
    ],
)
def test_bad_usage_names_its_cause(cli, files, seven, line, cause):
    Path("twice").write_text(2 * (seven.solution.text("standard") + "\n"))
    Path("runs").write_text(str(seven.solution).replace("=limited", "=unlimited"))
    said = cli(*line.split())
    assert (said.status, said.out) == (2, "") and cause in said.err
    assert Path("7.cert").read_bytes() == seven.length_certificate.data and not Path("new").exists()

"""Solutions as they arrive: respaced, with remarks and log lines, or meant for other rules."""

from dataclasses import replace
from pathlib import Path

import pytest

from support.fc_solve import FORMS, fc_solve, needs_fc_solve
from surecell import Rules, deal, verify
from surecell.answers import verifying
from surecell.game.games import numbered_game
from surecell.notation.writing.formats import FORMATS

CASES = Path(__file__).parent / "cases"
OWN = (CASES.parents[1] / "samples/solution-1.txt").read_text()
SOLUTION = next(verifying.playthroughs(OWN.encode())).solution
DBM = (CASES / "dbm-trailer.sol").read_text()


def test_our_own_form_may_have_tabs():
    assert verify(OWN.replace(" ", "\t").encode()) == verify(OWN.encode())


@pytest.mark.parametrize("form", FORMATS)
def test_blank_lines_between_all_lines_change_nothing(form):
    text = SOLUTION.text(form)
    assert verify(text.replace("\n", "\n\n").encode(), 1).length == verify(text.encode(), 1).length > 0


def test_nor_do_they_with_two_rows_of_cells():
    rules = Rules(cells=6)
    text = replace(SOLUTION, game=numbered_game(1, rules)).text("fc-solve-positions")
    assert verify(text.replace("\n", "\n\n\n").encode(), 1, rules).length == len(SOLUTION.moves)


@pytest.mark.parametrize("remark", ["Nice one, thanks!", "took 45", "Solved by Ed\nin the year 1998"])
def test_a_remark_may_follow_a_win_but_not_stand_for_moves(cli, remark):
    text = SOLUTION.text("standard")
    assert verify(f"{text}\n{remark}\n".encode()) == verify(text.encode())
    ran = cli("solve", 1, "--after", "-", stdin=f"1a 1b\n{remark}\n")
    assert ran.status == 2 and "line 2: " in ran.err


def test_the_dbm_solvers_log_is_no_move():
    stats = "Reached 12 ; States-in-collection: 34 ; Time: 1.5\n>>>Queue Stats: inserted=34 extracted=12\n"
    assert [report.verdict for report in verifying.verify_all((DBM + stats + DBM).encode())] == ["valid"] * 2
    cut = DBM.partition("Column 5 ->")[0] + DBM.splitlines()[-1]
    assert "unfinished" in verify(cut.encode()).reason


BY_SUIT = "Foundations: H-K C-K D-K S-T\n: JS KS QS\n" + ":\n" * 7
PATSOLVE = "QS to temp\nKS to empty pile\nQS to KS\nJS out\nQS out\nKS out\n"


def test_the_preset_that_a_solution_wins_under_is_named(cli):
    ran = cli("verify", "-", "--json", stdin=BY_SUIT + PATSOLVE)
    assert (ran.status, ran.json["verdict"], ran.json["move"]) == (1, "invalid", 3)
    assert ran.json["wins_under"] == "bakers_game"
    Path("board").write_text(BY_SUIT)
    assert "give --game bakers_game." in cli("verify", "-", "--board", "board", stdin=PATSOLVE).out
    assert cli("verify", "-", "--board", "board", "--game", "bakers_game", stdin=PATSOLVE).status == 0


def test_no_preset_is_named_unless_the_checker_accepts_a_win_under_it(monkeypatch):
    assert verify((BY_SUIT + PATSOLVE.removesuffix("KS out\n")).encode()).wins_under is None
    assert verify((BY_SUIT + PATSOLVE).encode(), rules=Rules(cells=2)).wins_under is None
    refusal, judge = verify(b"#1\n11"), verifying.Asked.judge
    monkeypatch.setattr(verifying.Asked, "judge", lambda *given: (refusal, judge(*given)[1]))
    assert verify((BY_SUIT + PATSOLVE).encode()).wins_under is None


@pytest.mark.slow
@needs_fc_solve
@pytest.mark.parametrize("form", FORMS)
def test_real_output_may_be_double_spaced_and_remarked_on(form):
    text = fc_solve(deal(24), form).replace("\n", "\r\n\r\n") + "Nice one, thanks!"
    assert verify(text.encode(), 24)


@pytest.mark.slow
@needs_fc_solve
@pytest.mark.parametrize("name", ["bakers_game", "eight_off", "seahaven_towers", "relaxed_freecell"])
def test_real_output_of_other_games_names_them(cli, name):
    number = 11982 if name == "relaxed_freecell" else 24
    start = numbered_game(number, layout=name).start
    moves, positions = (fc_solve(start, f"-g {name} {form}").encode() for form in ("-m", "-sam -p"))
    assert verify(moves, number).wins_under == name
    ran = cli("verify", "-", stdin=positions)
    assert ran.status and f"--game {name}" in ran.out + ran.err

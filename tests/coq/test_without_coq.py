"""All that `coq` and `check --verified` do before Coq is run, on a machine that does not have it."""

from pathlib import Path

import pytest

from support import forgeries
from surecell import InputError, InternalError, Rules, coq
from surecell.coq import theorems, toolchain
from surecell.spec.blind import CardClass

WRITE = ("--no-run", "-o", "Lost.v")


@pytest.fixture(autouse=True)
def no_programs(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize("command", [["coq"], ["check", "--verified"]])
def test_says_how_to_install_coq(cli, command):
    ran = cli(*command, "-", stdin=forgeries.lost_deal().text())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert "apt-get install coq" in ran.err


def install(folder, **scripts):
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


@pytest.mark.parametrize("command", [["coq"], ["check", "--verified"]])
@pytest.mark.parametrize(
    ("version", "status", "cause"),
    [
        ("The Coq Proof Assistant, version 8.9.1 (May 2019)", 2, "Coq 8.9.1 is too old"),
        ("The Coq Proof Assistant, version 8.20+rc1", 2, "Coq 8.20+rc1 is too new"),
        ("The Rocq Prover, version 9.0.0", 2, "Rocq 9.0.0 is too new"),
        ("", 2, "does not tell its version"),
        ("The Coq Proof Assistant, version 8.16.1", 4, "a fault of ours"),
    ],
)
def test_a_coq_of_another_release_that_fails_is_named(
    cli, monkeypatch, tmp_path, command, version, status, cause
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    install(tmp_path, ocamlopt="", coqc=f'[ $1 = --version ] && echo "{version}" || ! echo "Error: odd" >&2')
    ran = cli(*command, "-", stdin=forgeries.lost_deal().text())
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert cause in ran.err and "Error: odd" in ran.err and ("Coq 8.16;" in ran.err) == (status == 2)


@pytest.mark.parametrize("command", [["coq"], ["check", "--verified"]])
def test_rocq_without_coqc_is_named(cli, tmp_path, command):
    install(tmp_path, rocq="")
    ran = cli(*command, "-", stdin=forgeries.lost_deal().text())
    assert ran.status == 2 and "has Rocq" in ran.err and "Coq 8.16" in ran.err


def test_check_works_as_before(cli):
    ran = cli("check", "-", "--json", stdin=forgeries.lost_deal().text())
    assert ran.status == 0
    assert "verified" not in ran.json


def test_a_theorem_that_is_only_written_is_not_called_proved(cli):
    ran = cli("coq", "-", *WRITE, "--json", stdin=forgeries.lost_deal().text())
    assert (ran.status, ran.json["proved"]) == (0, False)
    stated = "Theorem deal_3_unwinnable_with_0_cells : ~ winnable (ms_deal_with_cells 0 3)."
    assert stated in Path("Lost.v").read_text()
    assert "Coq has not checked" in cli("coq", "-", *WRITE, stdin=forgeries.lost_deal().text()).out
    assert not coq.prove(forgeries.lost_deal().text(), run=False)


def test_the_deal_that_is_asked_about_names_a_file_without_a_number():
    data = forgeries.lost_deal()._replace(deal=None).text()
    assert coq.prove(data, run=False).statement == "~ winnable start"
    assert coq.prove(data, 3, Rules(cells=0), run=False).statement == "~ winnable (ms_deal_with_cells 0 3)"


def test_the_blind_classes_are_the_certificates():
    data = forgeries.lost_endgame(frozenset({CardClass(12, True), CardClass(13, False)})).text()
    assert "listed [(Queen, true); (King, false)]" in coq.prove(data, run=False).source


def test_no_forgery_becomes_a_theorem():
    for case in forgeries.forgeries():
        game = (case.bound_to.start, case.bound_to.rules) if case.bound_to else ()
        if case.parses:
            theorem = coq.prove(case.data, *game, run=False)
            assert (theorem.report.verdict, theorem.source) == ("invalid", None), case.name
        else:
            with pytest.raises(InputError):
                coq.prove(case.data, run=False)


def test_a_wrong_solution_writes_nothing(cli, endgame_solution):
    ran = cli("coq", "-", *WRITE, "--json", stdin=endgame_solution.replace("to cell 1", "to cell 2"))
    assert (ran.status, ran.json["move"]) == (1, 1)
    assert not Path("Lost.v").exists()


def test_a_catalogue_is_refused(cli):
    ran = cli("coq", "-", *WRITE, stdin="#1\n1a 1b\n\n#2\n1a 1b\n")
    assert ran.status == 2
    assert "pick one with --deal" in ran.err


@pytest.mark.parametrize("limit", ["MOST_POSITIONS", "MOST_MOVES"])
def test_a_file_over_the_limit_is_unknown(cli, monkeypatch, endgame_solution, limit):
    claim = forgeries.lost_endgame()
    data, size = (endgame_solution, 6) if limit == "MOST_MOVES" else (claim.text(), len(claim.members))
    monkeypatch.setattr(theorems, limit, size - 1)
    ran = cli("coq", "-", *WRITE, stdin=data)
    assert (ran.status, Path("Lost.v").exists()) == (3, False)
    assert f"at most {size - 1} " in ran.out
    monkeypatch.setattr(theorems, limit, size)
    assert cli("coq", "-", *WRITE, stdin=data).status == 0


def test_the_help_and_the_manual_state_the_limits(cli):
    manual = Path(__file__).parents[2] / "docs/coq.md"
    for text in (cli("coq", "--help").out, manual.read_text()):
        assert f"{theorems.MOST_POSITIONS:,}" in text
        assert f"{theorems.MOST_VIEWS:,}" in text
        assert f"{theorems.MOST_MOVES:,}" in text


@pytest.mark.parametrize(
    ("old", "new", "settings"),
    [
        ("alternate-colour", "rank", "ByRank AnyCard Limited"),
        ("alternate-colour", "suit", "BySuit AnyCard Limited"),
        ("=any", "=kings", "AlternateColour KingsOnly Limited"),
        ("=limited", "=unlimited", "AlternateColour AnyCard Unlimited"),
    ],
)
def test_other_rules_are_named_in_the_statement(cli, endgame_solution, old, new, settings):
    ran = cli("coq", "-", *WRITE, "--json", stdin=endgame_solution.replace(old, new))
    assert ran.json["statement"] == f"winnable_under (Settings {settings}) start"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--no-run"], "needs -o"),
        (["-o", "11982.v"], "Coq needs a name"),
        (["-o", "Deal.txt"], "Coq needs a name"),
        (["-o", "nowhere/Deal.v"], "folder does not exist"),
        (["-o", "Evidence.v"], "overwrite the evidence"),
    ],
)
def test_bad_outputs_are_refused(cli, endgame_solution, flags, cause):
    Path("Evidence.v").write_text(endgame_solution)
    ran = cli("coq", "Evidence.v", *flags)
    assert (ran.status, Path("Evidence.v").read_text()) == (2, endgame_solution)
    assert cause in ran.err


def test_the_board_is_not_overwritten(cli, endgame_solution):
    Path("Board.v").write_text(board := cli("deal", 1).out)
    ran = cli("coq", "-", "--board", "Board.v", "--no-run", "-o", "Board.v", stdin=endgame_solution)
    assert (ran.status, Path("Board.v").read_text()) == (2, board)
    assert "overwrite the board" in ran.err


def test_a_failed_build_leaves_nothing_and_a_lost_race_is_harmless(tmp_path):
    folder = tmp_path / "cache/built"
    with pytest.raises(InternalError), toolchain.building(folder):
        raise InternalError
    assert list(folder.parent.iterdir()) == []
    with toolchain.building(folder) as slower, toolchain.building(folder) as quicker:
        (slower / "slower").touch()
        (quicker / "quicker").touch()
    assert sorted(folder.parent.rglob("*")) == [folder, folder / "quicker"]


def test_a_cache_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="XDG_CACHE_HOME"), toolchain.building(tmp_path / "file/cache/built"):
        pass

"""Which certificates force safe moves, and so are of version 2."""

import pickle
from pathlib import Path

import pytest

import surecell
from surecell import Limits, Rules
from surecell.answers import solving

NUMBER, RULES = 3, Rules(cells=1)
GAME = [NUMBER, "--cells", 1]


def version_of(path):
    """Its first line, once the checker has accepted it."""
    report, first = surecell.check(path, NUMBER, RULES), Path(path).read_bytes().partition(b"\n")[0].decode()
    assert report and report.forced == first.endswith("2")
    return first.removeprefix("surecell ")


@pytest.mark.parametrize(
    ("flags", "version"),
    [
        ("", "binary-certificate 2"),
        ("--forcing", "binary-certificate 2"),
        ("--no-forcing", "binary-certificate 1"),
        ("--exact", "binary-certificate 1"),
        ("--exact --forcing", "binary-certificate 2"),
        ("--text", "certificate 2"),
        ("--text --no-forcing", "certificate 1"),
        ("--text --exact", "certificate 1"),
        ("--text --forcing", "certificate 2"),
        ("--text --exact --forcing", "certificate 2"),
    ],
)
def test_the_flags_choose_the_version(cli, flags, version):
    said = cli("certify", *GAME, "-o", "lost", "--json", *flags.split()).json
    assert version_of("lost") == version
    assert (said["positions"], said["forced"]) == (surecell.check("lost").positions, version.endswith("2"))
    assert bool(said["blind"]) == ("--exact" not in flags)


def test_solve_keeps_a_forced_certificate_and_does_not_call_it_exact(cli):
    cli("solve", *GAME, "--certificate", "lost")
    assert version_of("lost") == "binary-certificate 2"
    said = cli("certify", *GAME, "-o", "lost", "--exact", "--forcing").out + cli("check", "lost").out
    assert said.count("safe moves forced") == 1 and "exact" not in said


def test_a_text_form_is_of_the_same_set_and_takes_no_search(tmp_path, monkeypatch):
    surecell.sweep_deals([NUMBER], RULES, folder=tmp_path / "swept")
    results = [
        surecell.certify(NUMBER, RULES),
        pickle.loads(pickle.dumps(surecell.solve(NUMBER, RULES))),
        surecell.hint(NUMBER, RULES),
        surecell.extract_evidence(tmp_path / "swept", NUMBER),
    ]
    monkeypatch.setattr(solving, "answer", None)
    for found in results:
        found.certificate.save(tmp_path / "text", text=True)
        assert version_of(tmp_path / "text") == "certificate 2"
        assert surecell.check(tmp_path / "text").positions == found.certificate.positions


@pytest.mark.parametrize("deals", ["3", "1-40"])  # Searched by itself, and in a batch.
def test_a_sweep_keeps_forced_certificates_and_extract_gives_either_version(cli, deals):
    cli("sweep", deals, "--cells", 1, "-o", "swept", "--jobs", 1)
    assert cli("audit", "swept").status == 0
    alone = surecell.solve(NUMBER, RULES)
    kept = surecell.extract_evidence("swept", NUMBER)
    assert (kept.certificate, kept.searched) == (alone.certificate, alone.searched)
    for flags, version in {
        "": "binary-certificate 2",
        "--no-forcing": "binary-certificate 1",
        "--text": "certificate 2",
        "--text --no-forcing": "certificate 1",
    }.items():
        said = cli("extract", "swept", NUMBER, "-o", "lost", "--json", *flags.split()).json
        assert version_of("lost") == version
        assert (said["positions"], said["searched"]) == (surecell.check("lost").positions, alone.searched)


def test_nothing_is_written_if_version_1_is_out_of_reach(cli, monkeypatch):
    cli("sweep", *GAME, "-o", "swept")
    watcher = solving.Watcher
    monkeypatch.setattr(solving, "Watcher", lambda _, progress: watcher(Limits(max_positions=2), progress))
    ran = cli("extract", "swept", NUMBER, "-o", "text", "--no-forcing")
    assert ran.status == 3 and "without forcing" in ran.out
    assert not Path("text").exists()


@pytest.mark.slow
def test_forcing_decides_within_a_limit_that_is_too_small_without_it():
    game, limits = surecell.numbered_game(20, layout="fan"), Limits(max_positions=200_000)
    assert surecell.certify(game, limits=limits).verdict == "unwinnable"
    assert surecell.certify(game, limits=limits, forcing=False).verdict == "unknown"

"""Sweeps of the patiences, and folders of version 3."""

import csv
import html
import json
import re
import shlex
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from support.sweeps import SAMPLE_2, SAMPLE_3, contents_of, copy_of_sample, edit_manifest, forge, records_of
from surecell import InputError, Limits, audit_sweep, extract_evidence, solve, sweep_deals
from surecell.answers import solving
from surecell.base.limits import LimitReachedError
from surecell.game.games import numbered_game
from surecell.game.presets import PATIENCES
from surecell.sweep import chunk
from surecell.sweep.records import CLOSED, FILED, HARD, QUICK, SOLVED, UNKNOWN

THREES = "klondike_by_threes"
KEPT = {record.kind: record for record in records_of(SAMPLE_3).values()}  # It has one of each kind.
WON, LOST = KEPT[SOLVED].deal, KEPT[CLOSED].deal


def test_the_sample_of_version_3_is_valid_and_its_audit_loads_none_of_the_search():
    script = "import sys; from surecell.cli.main import run; print(run(sys.argv[1:]), *sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", script, "audit", SAMPLE_3], text=True)
    assert out.startswith(f"Valid: 4 deals of {THREES} (draw 3) between") and "face-down cards" in out
    assert out.splitlines()[-1].startswith("0 ") and "surecell.solver" not in out
    assert KEPT.keys() == {UNKNOWN, SOLVED, CLOSED, FILED}


def test_a_part_of_version_3_is_as_the_docs_define_it():
    data = (SAMPLE_3 / "evidence/0000/002.block").read_bytes()
    magic, count, index_size, size = struct.unpack_from("<4sIII", data)
    end = 16 + index_size + size
    covered = f"7 0 alternate-colour kings unlimited 1 draw-3 worry-back {THREES}".encode() + data[:end]
    assert (magic, data[end : end + 4]) == (b"SCP3", struct.pack("<I", zlib.crc32(covered))) and count
    assert [len(KEPT[kind].evidence) for kind in (SOLVED, CLOSED)] == [4 * KEPT[kind].size for kind in (1, 2)]


@pytest.mark.parametrize(("kind", "command"), [(SOLVED, "verify"), (CLOSED, "check"), (FILED, "check")])
def test_what_is_extracted_is_an_ordinary_file(cli, kind, command):
    for flags in [], ["--text"] * (kind == CLOSED):
        assert "face-down cards" in cli("extract", SAMPLE_3, KEPT[kind].deal, "-o", "file", *flags).out
        said = cli(command, "file", "--json").json
        assert (said["verdict"], said["start"]) == (
            "valid",
            str(numbered_game(KEPT[kind].deal, None, THREES).start),
        )


def shortened(record):
    return record._replace(size=record.size - 1, evidence=record.evidence[:-4])


FORGERIES = {
    "another deal's win": KEPT[SOLVED]._replace(deal=LOST),
    "another deal's loss": KEPT[CLOSED]._replace(deal=WON),
    "a win cut short": shortened(KEPT[SOLVED]),
    "a set without a member": shortened(KEPT[CLOSED]),
    "a move of nonsense": KEPT[SOLVED]._replace(evidence=b"\xff" * 4 + KEPT[SOLVED].evidence[4:]),
    "a step of nonsense": KEPT[CLOSED]._replace(evidence=KEPT[CLOSED].evidence[:-4] + b"\xff" * 4),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_found(tmp_path, forgery):
    folder = copy_of_sample(tmp_path / "kept", SAMPLE_3)
    forge(folder, FORGERIES[forgery])
    assert [fault.deal for fault in audit_sweep(folder).faults] == [FORGERIES[forgery].deal]


def test_a_patience_may_not_claim_forced_moves(tmp_path):
    folder, honest = copy_of_sample(tmp_path / "kept", SAMPLE_3), KEPT[CLOSED].evidence
    forge(folder, KEPT[CLOSED]._replace(evidence=honest[:3] + bytes([honest[3] | 16]) + honest[4:]))
    assert (folder / "evidence/0000/002.damaged").exists()


def test_the_folder_is_bound_to_its_rules(cli):
    for flags, status in (
        (["--worry-back", "--decks", 1], 0),
        (["--no-worry-back"], 1),
        (["--game", "klondike"], 1),
    ):
        assert cli("audit", SAMPLE_3, *flags).status == status
    assert [cli("audit", SAMPLE_2, "--decks", decks).status for decks in (1, 2)] == [0, 1]
    folder = copy_of_sample("kept", SAMPLE_3)
    ran = cli("sweep", WON, "--game", THREES, "--no-worry-back", "-o", folder)
    assert f"a sweep of {THREES} (draw 3), not of {THREES} (draw 3, foundations=stay)" in ran.err
    edit_manifest(
        folder, rules=json.loads((folder / "sweep.json").read_text())["rules"] | {"stock": "draw-1"}
    )
    assert audit_sweep(folder).verdict == "invalid"


def test_a_sweep_resumes(cli):
    copy_of_sample("kept", SAMPLE_3)
    said = cli("sweep", f"{WON},{LOST},2004", "--game", THREES, "-o", "kept", "--json").json
    assert (said["resumed"], said["solved"], said["unwinnable"]) == (2, 2, [LOST])
    assert said["knows_face_down_cards"] and said["rules"]["stock"] == "draw-3" and audit_sweep("kept")


@pytest.mark.slow
def test_rounds_change_nothing_that_is_kept(tmp_path, monkeypatch):
    sweep_deals([WON, LOST], layout=THREES, folder=tmp_path / "at once")
    monkeypatch.setattr(
        chunk.ChunkRun, "allowance", property(lambda run: 2**62 if run.chunk.round > HARD else -1)
    )
    stages = set()
    sweep_deals(
        [WON, LOST], layout=THREES, folder=tmp_path / "late", progress=lambda *news: stages.add(news[0])
    )
    assert "hardest deals" in stages and contents_of(tmp_path / "late") == contents_of(tmp_path / "at once")
    assert records_of(tmp_path / "late")[LOST].searched == solve(LOST, PATIENCES[THREES]).searched


@pytest.mark.parametrize(("timeout", "searches"), [(60, 1), (None, 2)])
def test_a_timeout_is_spent_once(monkeypatch, timeout, searches):
    calls = []

    def hard(game, watch, *_):
        calls.append(game)
        watch.held = chunk.MOST_POSITIONS[QUICK] + 1
        watch.count("searching")
        raise LimitReachedError("time", "an age")

    monkeypatch.setattr(solving, "decided", hard)
    census = sweep_deals([1], layout=THREES, jobs=1, limits=Limits(timeout=timeout, max_memory=8 << 30))
    assert (census.unknown, len(calls)) == ((1,), searches)


@pytest.mark.slow
def test_short_keeps_the_solution_of_solve(tmp_path):
    sweep_deals([WON], PATIENCES[THREES], short=True, folder=tmp_path)
    assert extract_evidence(tmp_path, WON).solution == solve(WON, PATIENCES[THREES]).solution


def test_two_decks_have_no_fixed_deals(tmp_path):
    with pytest.raises(InputError, match="no deal -1 of two decks"):
        sweep_deals([-1, 1], layout="gypsy", folder=tmp_path / "kept")
    assert not (tmp_path / "kept").exists()


def test_a_table_of_mixed_games_has_every_rule_of_each(cli):
    assert cli("report", SAMPLE_2, SAMPLE_3, "-o", "all.csv").status == 0
    first, *_, last = csv.DictReader(Path("all.csv").read_text().splitlines())
    keys = "layout", "decks", "stock", "foundations", "knows_face_down_cards", "short"
    assert [first[key] for key in keys] == ["freecell", "1", "none", "stay", "false", "true"]
    assert [last[key] for key in keys] == [THREES, "1", "draw-3", "worry-back", "true", "false"]


@pytest.mark.slow
def test_a_page_of_mixed_games_has_commands_that_remake_it(cli):
    sweeps = {
        "back": "3 --cells 0 --worry-back",
        "two": "1 --decks 2 --cells 8 --columns 12",
        "stay": f"{WON},{LOST} --game {THREES} --no-worry-back",
        "simon": "1 --game simple_simon",
        "gypsy": "1 --game gypsy",
        "plain": "1",
    }
    for name, words in sweeps.items():
        assert cli("sweep", *words.split(), "--max-positions", 50_000, "-o", name).status in (0, 3)
    assert cli("report", *sweeps, "-o", "all.html").status == 0
    page = Path("all.html").read_text("utf-8")
    assert (
        page.count("assume that the face-down cards are known") == 1 and "FreeCell (0 cells, cards " in page
    )
    commands = html.unescape("\n".join(re.findall("<pre>(.*?)</pre>", page, re.DOTALL))).split("\n")
    assert {cli(*shlex.split(line)[1:]).status for line in commands if line} <= {0, 3}
    assert all(contents_of(name) == contents_of(f"{name}-again") for name in sweeps)
    sweep_deals([WON], replace(PATIENCES[THREES], cells=1), layout=THREES, folder="odd")
    cli("report", "odd", "-o", "odd.html")
    assert f"surecell sweep {WON} --rules FILE -o odd-again" in Path("odd.html").read_text("utf-8")

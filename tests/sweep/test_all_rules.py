"""A sweep keeps, audits, extracts and reports the evidence of every preset and of a rule file's game."""

import json
from pathlib import Path

import pytest

import surecell
from surecell import Limits, audit_sweep, extract_evidence, numbered_game, report_sweeps, sweep_deals
from surecell.game.presets import GAMES, RULE_FILES

OURS = """
title = "Small Canfield"
columns = 3
cells = 0
ranks = 5
stock = "draw-2"
passes = 2
reserve = 1
base = "dealt"

[layout]
home = "one"
columns = [1, 2, 2]
face-up = "top"
reserve = 6
"""
SOLVITAIRES = {
    "tableau piles": {"count": 4, "build policy": "no-build"},
    "foundations": {"present": False},
    "hole": {"present": True, "base card": "random", "build loops": False},
    "stock": {"size": 3, "deal type": "hole"},
    "max rank": 6,
}


def lines_in(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.parametrize(("text", "place"), [(OURS, "reserve:1"), (json.dumps(SOLVITAIRES), "stock")])
def test_a_folder_holds_a_rule_files_rules_and_its_way_of_dealing(cli, text, place):
    Path("rules").write_text(text)
    rules, layout = surecell.read_rules("rules")
    swept = cli("sweep", "1-10", "--rules", "rules", "-o", "kept", "--json").json
    assert swept["solved"] and swept["unwinnable"] and not swept["unknown"]
    assert cli("sweep", "1-10", "--rules", "rules", "-o", "kept", "--json").json["resumed"] == 10
    assert cli("audit", "kept", "--rules", "rules").status == 0
    assert cli("audit", "kept", "--game", "canfield").status == 1
    assert cli("extract", "kept", lost := swept["unwinnable"][0], "-o", "lost").status == 0
    assert cli("check", "lost", "--deal", lost, "--rules", "rules").status == 0
    assert cli("report", "kept", "-o", "all.jsonl", "-o", "all.csv", "-o", "all.md").status == 0
    assert "\n| kept † | 10 | " in Path("all.md").read_text("utf-8")
    again = cli("sweep", "--games-from", "all.jsonl", "--rules", "rules", "-o", "listed", "--json").json
    assert again["unwinnable"] == list(map(str, swept["unwinnable"]))
    Path("rules").unlink()
    assert cli("audit", "kept", "listed").status == cli("audit", "kept", "--plain").status == 0
    games = lines_in("all.jsonl")
    assert [game["start"] for game in games] == [
        str(numbered_game(n, rules, layout).start) for n in range(1, 11)
    ]
    won = [game for game in games if game["moves"]]
    assert place in {move["from"] for game in won for move in game["moves"]}
    assert surecell.verify("".join(f"{json.dumps(game)}\n" for game in won).encode())


@pytest.mark.census
def test_every_preset_by_number_and_as_a_bank(tmp_path):
    limits, folders = Limits(max_positions=3000), []
    for name, rules in GAMES.items():
        starts = {"first": numbered_game(1, layout=name).start}
        census = sweep_deals([1], layout=name, folder=tmp_path / name, limits=limits, jobs=1)
        assert audit_sweep(tmp_path / name, rules, layout=name).census == census, name
        assert extract_evidence(tmp_path / name, 1).game == numbered_game(1, layout=name)
        folders.append(tmp_path / name)
        census = sweep_deals(
            starts, layout=name, folder=(bank := tmp_path / f"{name}-bank"), limits=limits, jobs=1
        )
        assert audit_sweep(bank, rules, layout=name).census == census, name
        assert extract_evidence(bank, "first").game.start == starts["first"]
    outputs = [tmp_path / f"all.{kind}" for kind in ("jsonl", "csv", "md", "html", "svg", "pdf")]
    assert all(report_sweeps(folders, outputs, jobs=1))
    table, page, figure = (outputs[at].read_text("utf-8") for at in (2, 3, 4))
    for title in (RULE_FILES[folder.name].title for folder in folders):
        assert f"| {title}" in table and f">{title}" in figure
    assert 'class="warning"' not in page and page.count("<svg") == 1
    assert outputs[5].read_bytes().startswith(b"%PDF") and ", in " not in table

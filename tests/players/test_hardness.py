from dataclasses import replace
from pathlib import Path

import pytest

from surecell import (
    PATIENCES,
    Limits,
    PatiencePosition,
    Rules,
    check,
    deal,
    ease,
    hardness,
    numbered_game,
    verify,
)


@pytest.mark.parametrize(("number", "cells"), [(164, 0), (1, 3), (11982, 5)])
def test_the_two_files_settle_it(cli, number, cells):
    ran = cli("solve", number, "--fast", "--hardness-evidence", "kept", "--json")
    found = ran.json["hardness"]
    assert (ran.status, found["cells"], found["at_least"], found["at_most"]) == (cells > 4, *[cells] * 3)
    won = cli("verify", f"kept/won-with-{cells}.txt", "--deal", number, "--cells", cells, "--json")
    assert (won.status, won.json["length"]) == (0, len(found["moves"]))
    assert len(list(Path("kept").iterdir())) == (2 if cells else 1)
    if cells:
        lost = cli(
            "check", f"kept/lost-with-{cells - 1}.cert", "--deal", number, "--cells", cells - 1, "--json"
        )
        assert (lost.status, lost.json["positions"]) == (0, found["positions"])


def test_what_solve_prints_is_still_a_solution_file(cli):
    out = cli("solve", 164, "--fast", "--hardness").out
    assert out.splitlines()[-1].startswith("# Hardness: it needs 0 cells. With 0 it is won in ")
    assert verify(out.encode(), 164)
    assert "hardness" not in cli("solve", 164, "--fast", "--json").json


def test_a_hint_rates_the_position_after_the_opening(cli):
    found = cli("hint", 1, "--after", "2a 2b 2c 2d", "--hardness", "--json").json
    assert found["verdict"] == "unwinnable" and found["hardness"]["cells"] > 4


def test_cards_in_any_cells_count_and_need_no_certificate():
    start = deal(164)
    columns = (start.columns[0][:-1], *start.columns[1:])
    found = hardness(replace(start, columns=columns, cells=(None, None, None, start.columns[0][-1])))
    assert (found.cells, found.certificate) == (1, None)
    assert found.solution.game.start.columns == columns


def test_a_preset_keeps_its_other_rules_and_its_layout():
    game = numbered_game(1, layout="seahaven_towers")
    won = hardness(game).solution.game
    assert (replace(won.rules, cells=4), won.start.columns) == (game.rules, game.start.columns)


def test_a_game_that_no_cells_win(cli):
    found = hardness(1, Rules(columns=2))
    assert (found.cells, found.at_least, found.at_most, found.reason) == (None, 9, None, None)
    assert check(found.certificate.data, 1, Rules(columns=2, cells=8))
    ran = cli("solve", 1, "--columns", 2, "--hardness")
    assert ran.status == 1 and "cannot be won even with 8 cells" in ran.out


def test_a_limit_gives_bounds_and_never_a_number(cli):
    found = hardness(11982, limits=Limits(max_positions=1000))
    assert (
        found.cells is None and 0 < found.at_least < 5 <= found.at_most and "1,000 positions" in found.reason
    )
    ran = cli("solve", 11982, "--cells", 8, "--fast", "--hardness", "--max-positions", 1000)
    assert ran.status == 3 and f"it needs {found.at_least} to {found.at_most} cells" in ran.out


def test_a_folder_that_cannot_be_made_is_refused_first(cli):
    Path("file").touch()
    for name in ("file", "absent/kept", "", "-"):
        assert cli("solve", 1, "--hardness-evidence", name)[:2] == (2, "")


def test_a_patience_has_an_ease_that_one_seed_repeats(cli):
    game = numbered_game(2, layout="klondike")
    found = cli("solve", 2, "--game", "klondike", "--fast", "--hardness", "--seed", 3, "--json").json
    assert 0 < found["ease"] == ease(game, seed=3) != ease(game) and "hardness" not in found
    assert "an estimate" in cli("solve", 2, "--game", "klondike", "--fast", "--hardness").out
    assert cli("hint", 2, "--game", "klondike", "--unseen", "--hardness").status == 2


def test_ease_runs_from_a_lost_game_to_one_that_plays_itself():
    threes = PATIENCES["klondike_by_threes"]
    assert ease(68, threes) == 0
    assert ease(PatiencePosition.parse("12 12 12 11 ; ; <KS> QS ; KC ; KD ; KH ; ; ;"), threes) == 1
    assert ease(11982) == 0 < ease(164)

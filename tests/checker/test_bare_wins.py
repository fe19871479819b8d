"""A patience's win as a sweep keeps it, against the spec's replay of the same moves."""

import random
import struct
from contextlib import suppress

import pytest

from surecell import PATIENCES, IllegalMoveError, apply_move, is_won, solve
from surecell.checker.core.reading import RejectedError
from surecell.checker.patience import bare
from surecell.judging.bare import bare_moves, solution_from
from surecell.judging.checking import checker_settings, engine_for

WON = {"klondike_by_threes": 5, "yukon": 1, "simple_simon": 1, "gypsy": 1, "der_katzenschwanz": 1}


def spec_wins(game, evidence):
    position = game.start
    with suppress(IllegalMoveError):
        for move in solution_from(game, evidence, game.rules).moves:
            position = apply_move(game.rules, position, move)
        return is_won(position)
    return False


@pytest.mark.parametrize("plain", [True, False], ids=["plain", "compiled"])
@pytest.mark.parametrize("name", WON)
def test_only_a_whole_legal_win_is_accepted(name, plain, monkeypatch):
    monkeypatch.setattr(bare, "MOVES_AT_ONCE", 50)
    solution, draws = solve(WON[name], PATIENCES[name], fast=True).solution, random.Random(0)
    game, honest = solution.game, bare_moves(solution)

    def wins(evidence):
        return bare.wins(checker_settings(game.rules), str(game.start), evidence, engine_for(plain))

    assert wins(honest)
    assert not any(map(wins, [b"", honest[:-4], honest + honest[-4:], b"\xff" * 4 + honest]))
    refused = 0
    for _ in range(8):
        codes = list(struct.unpack(f"<{len(honest) // 4}i", honest))
        at = draws.randrange(len(codes) - 1)
        codes[at : at + 2] = draws.choice([codes[at : at + 2][::-1], codes[at : at + 1], [codes[at] + 4096]])
        changed = struct.pack(f"<{len(codes)}i", *codes)
        assert wins(changed) == spec_wins(game, changed)
        refused += not wins(changed)
    assert refused


def test_a_start_without_all_its_cards_is_refused():
    settings = checker_settings(PATIENCES["klondike"])
    assert bare.wins(settings, "13 13 13 13" + " ;" * 8, b"", engine_for(True))
    with pytest.raises(RejectedError, match="each card"):
        bare.wins(settings, "13 13 13 13 ; ; KS" + " ;" * 6, b"", engine_for(True))

"""Positions and wins for the tests of the readers, which should not wait for the solver."""

import random
from pathlib import Path

from surecell import Rules, apply_move, deal, legal_moves
from surecell.answers.verifying import playthroughs

CASES = Path(__file__).parents[1] / "notation" / "cases"


def known_win():
    """Deal 119, won with runs and with moves to empty columns."""
    (played,) = playthroughs(CASES / "snx-counts.txt", 119)
    return played


def mid_games():
    """Positions of a real game, from its start to its last card; then some of aimless games."""
    yield deal(119)
    yield from (step.after for step in known_win().steps[:-1])
    for seed in range(1, 11):
        chooser, position = random.Random(seed), deal(seed)
        for _ in range(8):
            if moves := list(legal_moves(Rules(), position)):
                position = apply_move(Rules(), position, chooser.choice(moves))
                yield position

"""Which hunts to run, and with which weights. benchmarks/fit_weights.py fits the tuned ones."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words, array_of
from surecell.solver.freecell.hunts.hunt import PLAN_NODES
from surecell.solver.freecell.hunts.macros import EXACT, GREEDY, SELECTIVE, THOROUGH
from surecell.solver.freecell.hunts.score import FEATURES
from surecell.spec.rules import Build, EmptyColumn, Rules

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Hunt(NamedTuple):
    weights: str  # A name in the weights file.
    nodes: int
    mode: int


# A hunt that has not won soon has mostly gone astray, and a fresh one with other weights does better.
# Each family of games has its own.
QUICK_HUNTS = {
    "freecell": (
        Hunt("first", 70, GREEDY),
        Hunt("second", 120, GREEDY),
        Hunt("third", 400, SELECTIVE),
        Hunt("tight", 3000, SELECTIVE),
        Hunt("thorough", 20_000, THOROUGH),
    ),
    **{
        family: (Hunt(family, 2000, SELECTIVE), Hunt(family, 20_000, THOROUGH))
        for family in ("towers", "fan", "castle", "dozen")
    },
}

# The other orders score with the features that come nearest to each program's ideas.
OTHER_ORDERS: Mapping[str, Mapping[str, int]] = {
    # Chance alone decides among the newest positions.
    "random": {"noise": 256, "steps": -64, "cards_out": 64, "dealt_runs": 64},
    # Cards home, how long a run could move, cards under runs, runs over disorder, and depth.
    "fc-solve": {
        "cards_out": 50,
        "full_cells": 60,
        "full_columns": 90,
        "dealt_runs": 70,
        "dealt_over_lower": 20,
        "built_over_lower": 20,
        "steps": 10,
    },
    # Dig for the next two cards of each suit, do not pile onto them, and prefer what cannot be undone.
    "patsolve": {
        "cards_out": 60,
        "over_next": 30,
        "over_second": 15,
        "over_nearest": 10,
        "dealt_runs": 40,
        "full_cells": 50,
        "full_columns": 50,
    },
}


@cache
def tuned_weights() -> dict[str, dict[str, int]]:
    return dict(json.loads(WEIGHTS_FILE.read_text()))


def weights_of(named: Mapping[str, int]) -> list[int]:
    return [named.get(feature, 0) for feature in FEATURES]


def hunts_for(rules: Rules) -> tuple[Hunt, ...]:
    if rules.build == Build.SUIT:
        return QUICK_HUNTS["towers" if rules.cells else "fan"]
    if rules.build == Build.RANK:
        return QUICK_HUNTS["castle" if rules.empty_column == EmptyColumn.ANY else "dozen"]
    return QUICK_HUNTS["freecell"]


def plan_row(name: str, nodes: int, mode: int, order: str) -> list[int]:
    return [nodes, mode, *weights_of(tuned_weights()[name] if order == "tuned" else OTHER_ORDERS[order])]


def quick_plan(rules: Rules, max_positions: int, order: str = "tuned") -> Rows:
    """The hunts to run first: a few milliseconds in all."""
    hunts = hunts_for(rules)[0 if order == "tuned" else -2 :]
    rows = [plan_row(name, min(nodes, max_positions), mode, order) for name, nodes, mode in hunts]
    return array_of(Rows, rows)


def long_plan(rules: Rules, nodes: int, turn: int) -> Rows:
    """One hunt for a game that the quick ones did not win. The weights and modes take turns."""
    hunts = hunts_for(rules)
    name = (hunts[-2].weights, hunts[-1].weights, "third", hunts[-1].weights, "thorough")[turn % 5]
    return array_of(Rows, [plan_row(name, nodes, (THOROUGH, EXACT)[turn % 2], "tuned")])


def most_nodes(plan: Rows) -> int:
    return int(max(row[PLAN_NODES] for row in plan.tolist()))


def named_weights(name: str) -> Words:
    return array_of(Words, weights_of(tuned_weights()[name]))

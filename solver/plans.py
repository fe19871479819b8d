"""Which hunts to run, and with which weights. benchmarks/fit_weights.py fits the tuned ones."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from surecell.kernels.arrays import Words
from surecell.solver.hunt import BRISK, EXACT, THOROUGH
from surecell.solver.score import FEATURES

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# A hunt that has not won soon has mostly gone astray, and a fresh one with other weights does better.
# Each hunt's tuned weights, its nodes, and its manner.
QUICK_HUNTS = {
    "first": (500, BRISK),
    "second": (600, BRISK),
    "third": (1200, BRISK),
    "tight": (4000, BRISK),
    "thorough": (20_000, THOROUGH),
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


def plan_row(name: str, nodes: int, manner: int, order: str) -> list[int]:
    return [nodes, manner, *weights_of(tuned_weights()[name] if order == "tuned" else OTHER_ORDERS[order])]


def quick_plan(max_positions: int, order: str = "tuned") -> Words:
    """The hunts to run first: a few milliseconds in all."""
    hunts = list(QUICK_HUNTS.items())[0 if order == "tuned" else -2 :]
    rows = [plan_row(name, min(nodes, max_positions), manner, order) for name, (nodes, manner) in hunts]
    return np.array(rows, np.int64)


def long_plan(nodes: int, turn: int) -> Words:
    """One hunt for a game that the quick ones did not win. The weights and manners take turns."""
    name = ("tight", "thorough", "third", "thorough", "second")[turn % 5]
    return np.array([plan_row(name, nodes, (THOROUGH, EXACT)[turn % 2], "tuned")], np.int64)


def named_weights(name: str) -> Words:
    return np.array(weights_of(tuned_weights()[name]), np.int64)

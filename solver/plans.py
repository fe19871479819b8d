"""Which hunts to run, and with which weights."""

import numpy as np

from surecell.solver.hunt import PLAN_NODES
from surecell.solver.jit import Words
from surecell.solver.score import FEATURES

FIRST_GUESS = {
    "cards_out": 20,
    "dealt_runs": 40,
    "dealt_over_lower": 30,
    "dealt_over_own_suit": 20,
    "dealt_pairs": 2,
    "dealt_lowness": 5,
    "built_over_lower": 20,
    "built_on_dealt": 10,
    "low_feet": 8,
    "over_next": 8,
    "over_second": 3,
    "full_cells": 50,
    "full_columns": 60,
    "no_space": 50,
    "one_space": 20,
    "cells_with_parent": -20,
    "runs_with_parent": -10,
    "steps": 3,
    "noise": 20,
}
WEIGHTS = [FIRST_GUESS.get(feature, 0) for feature in FEATURES]


def quick_plan(max_positions: int) -> Words:
    plan = np.array([[2000, 0, *WEIGHTS], [4000, 0, *WEIGHTS], [20000, 1, *WEIGHTS]], np.int64)
    plan[:, PLAN_NODES] = np.minimum(plan[:, PLAN_NODES], max_positions)
    return plan


def thorough_plan(nodes: int) -> Words:
    return np.array([[nodes, 1, *WEIGHTS]], np.int64)


def complete_weights() -> Words:
    return np.array(WEIGHTS, np.int64)

"""Fit the weights of the tuned order, and write them to solver/weights.json.

    python benchmarks/fit_weights.py first second --seconds 120

Each set starts from its present weights and is improved by an evolution strategy. The hunts run one
after another, so each is fitted on the deals that those before it fail to win: that makes them differ.
"""

import json
import time
from collections.abc import Callable

import click
import numpy as np
from numpy.typing import NDArray

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words
from surecell.solver import plans
from surecell.solver.batch import deal_layouts, hunt_all
from surecell.solver.board import LAYOUT_SIZE, lay_out_kernel, new_game
from surecell.solver.hunt import FAILED, LINE_MARGIN, LONGEST_LINE, PLAN_NODES, new_hunt_room
from surecell.solver.score import FEATURES
from surecell.solver.shorten import shorter_line
from surecell.spec.rules import STANDARD, Rules

# The benchmarks and the censuses keep below these deals.
TRAINING_DEALS = (100_000_000, 200_000_000)

# How far to vary a weight: less for the features that take large values.
LARGE_FEATURES = {"dealt_pairs", "built_times_dealt", "over_next", "over_second", "patience_when_hard"}
FLAG_FEATURES = {"dealt_runs", "dealt_columns", "cells_with_parent", "runs_with_parent", "noise", "patience"}
FLAG_FEATURES |= {"full_cells", "full_columns", "no_space", "one_space", "two_spaces", "no_column"}
SPREAD = np.array([4 if name in LARGE_FEATURES else 24 if name in FLAG_FEATURES else 9 for name in FEATURES])
PAIRS = 16
NARROW_BEAM, NO_LINE = 60, 115

Weights = NDArray[np.float64]
Cost = Callable[[Weights, Words], float]
chance = np.random.default_rng(0)


def training_layouts(rules: Rules, count: int) -> Words:
    layouts = np.empty((count, LAYOUT_SIZE), np.int64)
    deal_layouts(new_game(rules), chance.integers(*TRAINING_DEALS, count), np.empty(104, np.int64), layouts)
    return layouts


def hunt(rules: Rules, plan: Words, layouts: Words) -> tuple[NDArray[np.bool_], Words]:
    """Which layouts the plan fails to win, and the effort on each."""
    game, results = new_game(rules), np.empty((len(layouts), 3), np.int64)
    room, board = new_hunt_room(game, int(plan[:, PLAN_NODES].max())), np.zeros(game.places + 1, np.int64)
    lines, done = np.empty(20 * (LONGEST_LINE + LINE_MARGIN), np.int64), 0
    while done < len(layouts):
        done += hunt_all(game, room, plan, 0, layouts[done:], board, lines, results[done:])
    return results[:, 0] == FAILED, results[:, 1]


def hunt_cost(rules: Rules, row: Words) -> Cost:
    """The mean effort of one hunt, where a failure counts as much again as it could have cost."""

    def cost(weights: Weights, layouts: Words) -> float:
        failed, effort = hunt(rules, np.array([[*row[:2], *np.rint(weights)]], np.int64), layouts)
        return float(effort.mean() + 6 * row[PLAN_NODES] * failed.mean())

    return cost


def length_cost(weights: Weights, layouts: Words) -> float:
    """The mean length of what a narrow beam finds, which is quick and ranks weights as a wide one does."""
    game, board, lengths = new_game(STANDARD), np.zeros(13, np.int64), []
    watch = Watcher(None)
    for layout in layouts:
        lay_out_kernel(game, layout, board)
        line = shorter_line(game, board, NO_LINE, np.rint(weights).astype(np.int64), watch, NARROW_BEAM)
        lengths.append(len(line) if line else NO_LINE)
    return float(np.mean(lengths))


def problem(name: str) -> tuple[Cost, Words, int]:
    """What a set of weights is to lower, the layouts to fit it on, and how many to try at a time."""
    if name == "short":
        return length_cost, training_layouts(STANDARD, 1500), 4
    plan, turn = plans.quick_plan(10**9), list(plans.QUICK_HUNTS).index(name)
    if name in ("tight", "thorough"):
        # Too few standard deals get this far, so these learn from winnable deals with two cells.
        rules = Rules(cells=2)
        layouts = training_layouts(rules, 2500)
        layouts = layouts[hunt(rules, plan[:2], layouts)[0]]
        return hunt_cost(rules, plan[turn]), layouts[~hunt(rules, plan, layouts)[0]], 8
    layouts = training_layouts(STANDARD, 100_000)
    if turn:
        layouts = layouts[hunt(STANDARD, plan[:turn], layouts)[0]]
    return hunt_cost(STANDARD, plan[turn]), layouts, 40 if turn else 150


def fit(weights: Weights, cost: Cost, layouts: Words, sample: int, seconds: float) -> Weights:
    """Try opposite changes on the same deals, and step toward the better ones, ever more gently."""
    began = time.process_time()
    while (spent := (time.process_time() - began) / seconds) < 1:
        changes = chance.standard_normal((PAIRS, len(weights))) * SPREAD
        tried = [layouts[chance.integers(len(layouts), size=sample)] for _ in changes]
        losses = np.array(
            [
                cost(weights + change, some) - cost(weights - change, some)
                for change, some in zip(changes, tried, strict=True)
            ]
        )
        weights = weights - (1.15 - spent) * (losses / (losses.std() or 1)) @ changes / PAIRS
    return weights


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True, type=click.Choice(list(plans.tuned_weights())))
@click.option("--seconds", default=120.0, help="CPU time for each set.")
def main(names: tuple[str, ...], seconds: float) -> None:
    for name in names:
        cost, layouts, sample = problem(name)
        held_out, layouts = layouts[: len(layouts) // 5][:5000], layouts[len(layouts) // 5 :]
        old = np.array(plans.weights_of(plans.tuned_weights()[name]), np.float64)
        new = fit(old, cost, layouts, sample, seconds)
        before, after = cost(old, held_out), cost(new, held_out)
        print(
            f"{name}: cost on {len(held_out)} held-out deals {before:.2f} before, {after:.2f} after",
            flush=True,
        )
        if after < before:
            plans.tuned_weights()[name] = dict(zip(FEATURES, map(round, new.tolist()), strict=True))
            plans.WEIGHTS_FILE.write_text(json.dumps(plans.tuned_weights(), indent=1) + "\n")


if __name__ == "__main__":
    main()

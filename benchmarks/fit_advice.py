"""Fit the weights of Klondike's adviser, by temporal differences over games that it plays alone.

    python benchmarks/fit_advice.py --draw 3 --games 900000 --rates 1e-3 3e-4
    python benchmarks/fit_advice.py --draw 3 --games 900000 --rates 3e-4 3e-5 --from-draw 3 --seed 1
    python benchmarks/fit_advice.py --draw 1 --games 300000 --rates 1e-3 5e-5 --from-draw 3

Those wrote the shipped weights. The deals are shuffled here, so no numbered deal is used for tuning.
"""

import argparse
import time

import numba
import numpy as np

from surecell.kernels.arrays import Rows, Words
from surecell.kernels.jit import kernel
from surecell.solver.advice.klondike import nodes, value
from surecell.solver.advice.klondike.nodes import FEET, KEY, LEFT_SHIFT, PLACES, TALON_SLOTS, WASTE, lay_out
from surecell.solver.advice.klondike.planning import LOST, WON, Arena, new_arena, play_best
from surecell.solver.advice.klondike.value import MOST_FEATURES, ONE_LOGIT, ROWS, UNITS, list_features
from surecell.solver.advice.klondike.weighing import NODES_A_TURN

BATCH, FORESIGHT = 2000, 0.6  # FORESIGHT is the lambda of TD(lambda).
DEALT_KEY = 0o7654321 | PLACES << LEFT_SHIFT
SLOTS = [8 * column + 1 + row for column in range(7) for row in range(column + 1)]
SLOTS += range(TALON_SLOTS, TALON_SLOTS + 24)


@kernel
def play_games(deals: Rows, weights: Words, arena: Arena, steps: Rows) -> int:
    """Each step gets its logit, its number of features, and those. A game's last step is WON or LOST."""
    count, node = 0, arena.nodes[0]
    for number in range(len(deals)):
        deal, key, waste, logit = deals[number], DEALT_KEY, 0, 0
        while LOST < logit < WON:
            lay_out(deal, key, waste, node)
            logit = play_best(deal, weights, arena, ~deal[FEET], NODES_A_TURN)
            steps[count, 0], steps[count, 1] = logit, list_features(deal, node, steps[count, 2:])
            key, waste, count = node[KEY], node[WASTE], count + 1
    return count


@numba.njit(fastmath=True)
def learn(steps, order, weights, rates):
    """One pass of gradient descent on the cross entropy, with a rate for each row."""
    targets, target = np.zeros(len(steps)), 0.0
    for index in range(len(steps) - 1, -1, -1):
        logit, targets[index] = steps[index, 0], target
        chance = 1 / (1 + np.exp(-min(max(logit / ONE_LOGIT, -30), 30)))
        target = FORESIGHT * target + (1 - FORESIGHT) * chance if LOST < logit < WON else chance
    sums = np.zeros(UNITS, np.float32)
    for index in order:
        if LOST < steps[index, 0] < WON:
            rows, logit = steps[index, 2 : 2 + steps[index, 1]], 0.0
            sums[:] = 0
            for row in rows:
                for unit in range(len(sums)):
                    sums[unit] += weights[row, unit]
            for unit in range(len(sums)):
                sign = 1 if unit < UNITS // 2 else -1
                logit += sign * max(sums[unit], 0)
                sums[unit] = sign * (sums[unit] > 0)
            error = targets[index] - 1 / (1 + np.exp(-logit))
            for row in rows:
                step = np.float32(rates[row] * error)
                for unit in range(len(sums)):
                    weights[row, unit] += step * sums[unit]


def packed(weights):
    whole = np.rint(weights * ONE_LOGIT).astype(np.int64).reshape(-1, 4)
    return (whole << np.arange(0, 64, 16)).sum(axis=1)


def unpacked(words):
    """Adding half of their range to a word's numbers ends their borrowing from each other."""
    whole = (np.asarray(words).view(np.uint64) + np.uint64(0x8000800080008000)).astype("<u8").view("<u2")
    return (whole.astype(np.float32) - 0x8000).reshape(ROWS, UNITS) / ONE_LOGIT


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--rates", type=float, nargs=2, required=True, help="The first and the last.")
    parser.add_argument("--from-draw", type=int, choices=(1, 3), help="Start from these weights.")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    chance = np.random.default_rng(asked.seed)
    weights = chance.normal(0, 0.02, (ROWS, UNITS)).astype(np.float32)
    weights = unpacked(value.fitted(asked.from_draw)) if asked.from_draw else weights
    deals = np.zeros((BATCH, nodes.DEAL_SIZE), np.int64)
    deals[:, [nodes.COLUMNS, nodes.DRAWN, nodes.COMES_BACK]] = 7, asked.draw, True
    arena, steps = new_arena(3 * NODES_A_TURN), np.zeros((23 * BATCH, 2 + MOST_FEATURES), np.int64)
    wins, uses = [], np.zeros(ROWS)
    for batch, rate in enumerate(np.geomspace(*asked.rates, asked.games // BATCH), 1):
        deals[:, SLOTS] = chance.permuted(np.tile(np.arange(52), (BATCH, 1)), axis=1)
        played = steps[: play_games(deals, packed(weights), arena, steps)]
        if batch <= 5 or batch % 50 == 0:  # A row that is seldom used takes longer steps.
            used = played[:, 2:][np.arange(MOST_FEATURES) < played[:, 1:2]]
            uses = 0.7 * uses + 0.3 * np.bincount(used, minlength=ROWS) / len(played)
        learn(played, chance.permutation(len(played)), weights, rate * np.sqrt(0.1 / (uses + 0.01)))
        wins.append(np.sum(played[:, 0] == WON) / BATCH)
        if batch % 50 == 0:
            print(
                f"{batch * BATCH:,} games: {np.mean(wins[-50:]):.2%} won, {time.process_time():.0f} s",
                flush=True,
            )
    value.weights_file(asked.draw).write_bytes(packed(weights).astype("<i8").tobytes())


if __name__ == "__main__":
    main()

"""Fit the weights of the patiences' hunts, and write them to solver/patience/weights.json.

    python benchmarks/fit_patience_weights.py yukon --rounds 40

An evolution strategy moves a family's present weights toward those whose narrow hunts come nearest to a win.
Nothing is timed, so the same start and seed give the same result. No benchmark measures the deals it draws.
"""

import argparse
import json
import random

from surecell import PATIENCES, PatienceRules, deal
from surecell.base.files import writing
from surecell.base.watcher import Watcher
from surecell.solver.patience.hunt import Mode, hunt
from surecell.solver.patience.plans import WEIGHTS_FILE, as_words, fitted
from surecell.solver.patience.rows import row_of, settings_of
from surecell.solver.patience.score import FEATURES

FAMILIES = {**PATIENCES, "freecell": PatienceRules(decks=2)}
PAIRS = 50  # In a round. Each pair of opposite changes has a deal of its own.
SUMS = {"out", "over_lower", "over_own_suit", "burial", "loose_rank", "talon_rank", "length"}
SUMS |= {"next_near", "soon_near", "parents_near", "loose_squared", "hidden_squared", "top_rank"}
WATCH = Watcher(None)


def shortfall(rules, start, weights, width):
    """0 for a win."""
    mode = Mode(as_words(weights), width, False)
    outcome = hunt(settings_of(rules), start, mode, 2500 * width, WATCH)
    return 0 if outcome.line else 10 + outcome.nearest


def improved(rules, weights, width, pace, chance):
    """The weights after one round, and the share of its hunts that won."""
    pull, wins = dict.fromkeys(FEATURES, 0.0), 0
    for _ in range(PAIRS):
        start = row_of(rules, deal(chance.randrange(10**8, 2 * 10**8), rules))
        # Features that run to large numbers get small steps.
        step = {
            name: chance.gauss(0, (2 if name in SUMS else 6) + abs(weights[name]) / 5) for name in FEATURES
        }
        up, down = (
            shortfall(rules, start, {name: weights[name] + sign * step[name] for name in FEATURES}, width)
            for sign in (1, -1)
        )
        wins += (up == 0) + (down == 0)
        for name in FEATURES:
            pull[name] += step[name] * max(-1, min((down - up) / 15, 1))
    return {name: weights[name] + pace * pull[name] / PAIRS for name in FEATURES}, wins / (2 * PAIRS)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("families", nargs="+", choices=FAMILIES)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--width", type=int, default=6, help="best if about half of the hunts win")
    parser.add_argument("--pace", type=float, default=3)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for family in asked.families:
        chance, weights, shares = random.Random(asked.seed), dict.fromkeys(FEATURES, 0) | fitted()[family], []
        for done in range(asked.rounds):
            pace = asked.pace * (1 - 0.7 * done / asked.rounds)
            weights, share = improved(FAMILIES[family], weights, asked.width, pace, chance)
            shares.append(share)
        fives = [shares[first : first + 5] for first in range(0, len(shares), 5)]
        print(family, "won:", *(f"{sum(five) / len(five):.0%}" for five in fives), flush=True)
        fitted()[family] = {name: round(weight) for name, weight in weights.items()}
        with writing(WEIGHTS_FILE.resolve()) as file:
            file.write(json.dumps(fitted(), indent=1).encode() + b"\n")


if __name__ == "__main__":
    main()

"""Fit the weights of the patiences' hunts, and write them to solver/patience/weights.json.

    python benchmarks/fit_patience_weights.py maria streets --rounds 40

The games that are named with one family are fitted together. An evolution strategy moves the family's present
weights toward those whose narrow hunts come nearest to a win. Nothing is timed, so the same start and seed
give the same result. No benchmark measures the deals it draws.
"""

import argparse
import json
import random
from statistics import fmean

from surecell import PATIENCES
from surecell.base.files import writing
from surecell.base.watcher import Watcher
from surecell.game.games import numbered_game
from surecell.solver.patience.features import FEATURES
from surecell.solver.patience.hunt import hunt
from surecell.solver.patience.plans import WEIGHTS_FILE, beam_mode, family_of, fitted
from surecell.solver.patience.rows import row_of, settings_of

PAIRS = 50  # In a round. Each pair of opposite changes has a deal of its own.
# Features that run to large numbers get small steps.
SUMS = {"out", "over_lower", "over_own_suit", "burial", "loose_rank", "talon_rank", "length", "top_rank"}
SUMS |= {"next_near", "soon_near", "parents_near", "loose_squared", "hidden_squared", "covering", "low_pile"}
SUMS |= {"waste_burial", "waste_low", "reserve_rank", "reserve_parents", "buried_twice", "size_squared"}
SUMS |= {name for name in FEATURES if name.startswith("chain")}
WATCH = Watcher(None)


def features_of(game):
    """Those that can tell two of its positions apart."""
    rules = game.rules
    has = {
        "cell": rules.cells,
        "reserve": rules.reserve,
        "hidden": any(game.start.hidden),
        "twice": rules.decks > 1,
        **dict.fromkeys(("waste", "coming", "chain_stock"), rules.passes != "unlimited"),
    }
    return [name for name in FEATURES if all(has[word] for word in has if word in name)]


def shortfall(game, weights, width):
    """0 for a win."""
    settings, start = settings_of(game.rules), row_of(game.rules, game.start)
    outcome = hunt(settings, start, beam_mode(game.rules, weights, width), 2500 * width, WATCH)
    return 0 if outcome.line else 10 + outcome.nearest


def improved(games, weights, width, pace, chance):
    """The weights after one round, and the shortfall of each of its hunts."""
    pull, shortfalls = dict.fromkeys(weights, 0.0), []
    for _ in range(PAIRS):
        game = numbered_game(chance.randrange(10**8, 2 * 10**8), layout=chance.choice(games))
        step = {
            name: chance.gauss(0, (2 if name in SUMS else 6) + abs(weights[name]) / 5) for name in weights
        }
        up, down = (
            shortfall(game, {name: weights[name] + sign * step[name] for name in weights}, width)
            for sign in (1, -1)
        )
        shortfalls += up, down
        for name in weights:
            pull[name] += step[name] * max(-1, min((down - up) / 15, 1))
    return {name: weights[name] + pace * pull[name] / PAIRS for name in weights}, shortfalls


def fit(family, games, asked):
    """The mean of the weights in the last third of the rounds, which evens out their noise."""
    names = [name for game in games for name in features_of(numbered_game(1, layout=game))]
    chance, history, shortfalls = random.Random(asked.seed), [dict.fromkeys(names, 0) | fitted()[family]], []
    for done in range(asked.rounds):
        pace = asked.pace * (1 - 0.5 * done / asked.rounds)
        weights, latest = improved(games, history[-1], asked.width, pace, chance)
        history.append(weights)
        shortfalls += latest
    size = len(shortfalls) // 5
    fifths = [shortfalls[first : first + size] for first in range(0, len(shortfalls), size)]
    print(
        family,
        "won, and short by:",
        *(f"{each.count(0) / size:.0%} {fmean(each):.1f};" for each in fifths),
        flush=True,
    )
    means = {name: round(fmean(each[name] for each in history[2 * asked.rounds // 3 :])) for name in weights}
    return {name: means[name] for name in FEATURES if means.get(name)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="+", choices=PATIENCES, metavar="GAME")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--width", type=int, default=6, help="best if about half of the hunts win")
    parser.add_argument("--pace", type=float, default=3)
    parser.add_argument("--seed", type=int, default=0)
    asked, families = parser.parse_args(), {}
    for game in asked.games:
        families.setdefault(family_of(PATIENCES[game]), []).append(game)
    for family, games in families.items():
        fitted()[family] = fit(family, games, asked)
        with writing(WEIGHTS_FILE.resolve()) as file:
            file.write(json.dumps(fitted(), indent=1).encode() + b"\n")


if __name__ == "__main__":
    main()

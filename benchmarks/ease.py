"""How well two seeds agree on the order of winnable deals by their ease, and what that costs.

python benchmarks/ease.py [--game klondike_by_threes] [--first 1] [--deals 200]
"""

import argparse
import time
from bisect import bisect_left, bisect_right
from statistics import correlation, mean, quantiles

import surecell


def ranks(values):
    """Values that tie share their mean rank, as Spearman's correlation has it."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--game", default="klondike_by_threes", choices=list(surecell.PATIENCES), metavar="NAME"
    )
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=200)
    asked = parser.parse_args()
    games, number = [], asked.first
    while len(games) < asked.deals:
        game, number = surecell.numbered_game(number, layout=asked.game), number + 1
        if surecell.solve(game, fast=True, limits=surecell.Limits(max_positions=100_000)).solution:
            games.append(game)
    surecell.ease(games[0])
    began = time.process_time()
    first, second = ([surecell.ease(game, seed=seed) for game in games] for seed in (0, 1))
    seconds = (time.process_time() - began) / len(games) / 2
    print(f"{len(games)} winnable deals up to {number - 1}: {seconds:.3f} s a deal")
    print(
        f"rank correlation {correlation(ranks(first), ranks(second)):.3f}; {first.count(0)} have an ease of 0"
    )
    print(f"mean {mean(first):.3f}; quartiles", *(f"{each:.3f}" for each in quantiles(first)))


if __name__ == "__main__":
    main()

"""How many deals of each patience are decided within a limit of processor time, checking included.

    python benchmarks/patiences.py [GAME ...] [--deals 1-100] [--seconds 10]

It runs on one core. Where SURECELL_REFERENCE_DATA has Solvitaire's verdicts, ours are compared with them.
"""

import argparse
import os
import statistics
import time
from pathlib import Path

import surecell
from surecell.base.limits import LimitReachedError

ROWS = {  # The last deal, and the seconds for each.
    "simple_simon": (1000, 10),
    "yukon": (100, 10),
    "vegas": (200, 10),
    "vegas_by_ones": (200, 10),
    "golf": (1000, 60),
    "black_hole": (1000, 60),
    "worm_hole": (100, 10),
    "gypsy": (50, 20),
    "die_schlange": (50, 20),
    "der_katzenschwanz": (50, 20),
    "spider_1_suit": (50, 20),
    "spider_2_suits": (50, 20),
    "spider": (50, 20),
}


def published(game):
    """Solvitaire's verdict on each deal that it decided."""
    name = f"solvitaire-{game.replace('_', '-')}.txt"
    path = Path(os.environ.get("SURECELL_REFERENCE_DATA", ""), "published", name)
    if not path.exists():
        return {}
    said = {word: rest for word, *rest in map(str.split, path.read_text().splitlines())}
    first, last = map(int, said["deals"][0].split("-"))
    numbers = [number for number in range(first, last + 1) if str(number) not in said["undecided"]]
    return {number: "unwinnable" if str(number) in said["unwinnable"] else "solved" for number in numbers}


def timed(number, rules, seconds, fast):
    """The verdict and its processor time. One that comes late is unknown."""
    began = time.process_time()

    def mind_the_time(stage, *_):
        if time.process_time() - began > seconds - (stage == "shortening"):
            raise LimitReachedError("time", f"{seconds} seconds")

    verdict = surecell.solve(number, rules, fast=fast, progress=mind_the_time).verdict
    taken = time.process_time() - began
    return verdict if taken <= seconds else "unknown", taken


def measure(game, numbers, seconds, fast):
    results = {number: timed(number, surecell.PATIENCES[game], seconds, fast) for number in numbers}
    won, lost, unknown = (
        [number for number, (verdict, _) in results.items() if verdict == wanted]
        for wanted in ("solved", "unwinnable", "unknown")
    )
    times = [taken for _, taken in results.values()]
    print(f"{game} {numbers[0]}-{numbers[-1]}, {seconds:g} s each: {len(won) + len(lost)} decided,", end=" ")
    print(f"{len(won)} won, {len(lost)} lost, {len(unknown)} unknown;", end=" ")
    print(f"median {statistics.median(times):.2f} s, {sum(times):.0f} s in all")
    print("  lost:", *lost, "\n  unknown:", *unknown)
    slowest = sorted(won + lost, key=lambda number: -results[number][1])[:8]
    print("  slowest decided:", *(f"{number} ({results[number][1]:.1f} s)" for number in slowest), flush=True)
    if theirs := {number: verdict for number, verdict in published(game).items() if number in results}:
        differing = [number for number in theirs if theirs[number] != results[number][0]]
        print("  conflicts with Solvitaire:", [number for number in differing if number not in unknown])
        print("  decided only by Solvitaire:", [number for number in differing if number in unknown])


def keep_to_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=list(ROWS), metavar="GAME", help=", ".join(ROWS))
    parser.add_argument("--deals", metavar="FIRST-LAST")
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--fast", action="store_true", help="leave the wins as they are found")
    asked = parser.parse_args()
    keep_to_one_core()
    for number in (1, 7):  # A win and a loss, which load every kernel.
        surecell.solve(number, surecell.PATIENCES["klondike_by_threes"])
    for game in asked.games:
        first, last = map(int, asked.deals.split("-")) if asked.deals else (1, ROWS[game][0])
        measure(game, range(first, last + 1), asked.seconds or ROWS[game][1], asked.fast)


if __name__ == "__main__":
    main()

"""Klondike's speed against lonelybot's, by a yardstick timed in the same run, and the deals that are hardest.

    python benchmarks/klondike.py [ROW ...] [--first 1] [--deals 1000]

It runs on one core, and all times are processor times, checking included. The yardstick is Debian's
freecell-solver-bin. Where SURECELL_REFERENCE_DATA has lonelybot's verdicts, ours are compared with them.
"""

import argparse
import itertools
import os
import resource
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import surecell
from surecell.base.limits import LimitReachedError
from surecell.game.decks import start_from_deck
from surecell.spec.rules import Build, Card, EmptyColumn

BY_ONES, BY_THREES = surecell.PATIENCES["klondike"], surecell.PATIENCES["klondike_by_threes"]
YARDSTICK = ["freecell-solver-range-parallel-solve", "1000001", "1100000", "1100000", "-l", "lg"]
LONELYBOT = {"klondike_by_threes": (1000, 5.1), "klondike": (300, 0.86)}  # The last deal, and its yardsticks.
SECONDS = 10


def deck_string(digits):
    cards = [Card(int(digits[at : at + 2]), int(digits[at + 2]) - 1) for at in range(0, 156, 3)]
    return start_from_deck(cards, "rows", BY_ONES, "klondike")


HARD_DEALS = {
    "the deck 132114074...": (
        BY_ONES,
        deck_string(
            "132114074043113024111053121013041063042032103091044093011023012064061071101092"
            "102021084034081051122014062123022133112134082054072033104124073083052094031131"
        ),
        "solved",
    ),
    "Green Felt 1492773577": (BY_ONES, "greenfelt:1492773577", "solved"),
    "Green Felt 2095819838": (BY_ONES, "greenfelt:2095819838", "unwinnable"),
    "the deck 041023134...": (
        BY_THREES,
        deck_string(
            "041023134124133071102114063072031033121092131043082044122083084064061051093094"
            "054073042013091104032101113062022103052034021132012074112111123011053024081014"
        ),
        "unwinnable",
    ),
}


def timed(rules, start, fast=True):
    """The checked verdict on a position or a deal's number, and its time. One that comes late is unknown."""
    began = time.process_time()

    def mind_the_time(*_):
        if time.process_time() - began > SECONDS:
            raise LimitReachedError("time", f"{SECONDS} seconds")

    verdict = surecell.solve(start, rules, fast=fast, progress=mind_the_time).verdict
    taken = time.process_time() - began
    return verdict if taken <= SECONDS else "unknown", taken


def survey(title, rules, numbers, fast=True):
    """One call of `solve` for each deal."""
    results = {number: timed(rules, number, fast) for number in numbers}
    verdicts, times = [verdict for verdict, _ in results.values()], sorted(t for _, t in results.values())
    counts = ", ".join(f"{verdicts.count(each)} {each}" for each in ("solved", "unwinnable", "unknown"))
    slowest = max(results, key=lambda number: results[number][1])
    print(
        f"{title} {numbers[0]}-{numbers[-1]}: {counts}; {sum(times):.2f} s in all; 99 of 100 within",
        f"{times[-1 - len(times) // 100]:.3f} s; the slowest is {slowest}, in {times[-1]:.2f} s",
        flush=True,
    )


def against_lonelybot(_):
    subprocess.run(YARDSTICK, stdout=subprocess.DEVNULL, check=True)
    yardstick = os.times().children_user + os.times().children_system
    print(f"yardstick: {yardstick:.1f} s")
    for game, (last, theirs) in LONELYBOT.items():
        began = time.process_time()
        census = surecell.sweep_deals(range(1, last + 1), layout=game, jobs=1)
        taken = time.process_time() - began
        print(f"a sweep of {game} 1-{last}: {len(census.unknown)} unknown; {taken:.2f} s")
        print(
            f"  {taken / yardstick:.3f} yardsticks: {theirs * yardstick / taken:.1f} times lonelybot's speed"
        )
        name = f"lonelybot-{game.replace('_', '-')}.txt"
        if (path := Path(os.environ.get("SURECELL_REFERENCE_DATA", ""), "published", name)).exists():
            lost = {word: rest for word, *rest in map(str.split, path.read_text().splitlines())}["unwinnable"]
            differing = sorted({*map(int, lost)} & {*range(1, last + 1)} ^ {*census.unwinnable})
            print("  verdicts that differ from lonelybot's:", *differing or ["none"])


def deal_54(_):
    verdict, taken = timed(BY_THREES, 54)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"deal 54 by threes: {verdict} in {taken:.2f} s; the process has held at most {peak:.0f} MB")


def hard_deals(_):
    for name, (rules, start, published) in HARD_DEALS.items():
        verdict, taken = timed(rules, start)
        print(f"{name}: {verdict} in {taken:.2f} s; published as {published}")


def nine_settings(numbers):
    for build, empty_column in itertools.product(Build, EmptyColumn):
        rules = replace(BY_THREES, build=build, empty_column=empty_column)
        survey(f"build={build} empty-column={empty_column}", rules, numbers(100))


def shortened_wins(numbers):
    survey("klondike_by_threes, with wins shortened,", BY_THREES, numbers(100), fast=False)


def any_deals(numbers):
    for game in LONELYBOT:
        survey(game, surecell.PATIENCES[game], numbers(1000))


ROWS = {
    "54": deal_54,  # First, so that the memory is its own.
    "ratio": against_lonelybot,
    "hard": hard_deals,
    "settings": nine_settings,
    "short": shortened_wins,
    "deals": any_deals,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", default=list(ROWS), metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--first", type=int, default=1, help="the first deal of the last three rows")
    parser.add_argument("--deals", type=int, help="how many they take")
    asked = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for number in (1, 7):  # A win and a loss, which load every kernel.
        surecell.solve(number, BY_THREES, fast="short" not in asked.rows)
    surecell.sweep_deals(range(1, 21), BY_THREES, jobs=1)
    for row in asked.rows:
        ROWS[row](lambda usual: range(asked.first, asked.first + (asked.deals or usual)))


if __name__ == "__main__":
    main()

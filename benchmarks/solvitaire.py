"""How many of Solvitaire's 350 boards are decided within a limit of processor time, checking included.

    SURECELL_REFERENCE_DATA=FOLDER python benchmarks/solvitaire.py [GAME ...] [--seconds 2]

It runs on one core, and reads the rules, the boards and Solvitaire's verdicts from
FOLDER/published/solvitaire-games.jsonl. It exits 1 if a verdict conflicts with Solvitaire's.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from patiences import keep_to_one_core, timed

import surecell
from surecell.kernels.jit import fill_cache

LETTERS = {"solved": "w", "won": "w", "unwinnable": "l", "lost": "l"}


def measure(game, seconds, fast):
    """Our letters for a game's boards, and Solvitaire's. A dot is unknown."""
    rules = surecell.read_rules(json.dumps(game["rules"]).encode()).rules
    boards = [surecell.read_board(json.dumps(each["board"]), rules) for each in game["deals"]]
    results = [timed(board, rules, seconds, fast) for board in boards]
    ours = "".join(LETTERS.get(verdict, ".") for verdict, _ in results)
    theirs = "".join(LETTERS.get(each["verdict"], ".") for each in game["deals"])
    print(f"{game['game']:20} {ours}  {theirs}  {sum(taken for _, taken in results):5.1f}", flush=True)
    return ours, theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help="as Solvitaire names it")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--fast", action="store_true", help="leave the wins as they are found")
    asked = parser.parse_args()
    path = Path(os.environ.get("SURECELL_REFERENCE_DATA", ""), "published", "solvitaire-games.jsonl")
    if not path.exists():
        parser.error(f"there is no {path}: set SURECELL_REFERENCE_DATA")
    games = {game["game"]: game for game in map(json.loads, path.read_text().splitlines())}
    if strange := [name for name in asked.games if name not in games]:
        parser.error(f"there is no game {strange[0]}: give any of {', '.join(games)}")
    fill_cache()
    keep_to_one_core()
    print(f"{'':20} {'Surecell':10}  Solvitaire  seconds")
    boards = [
        (f"{name} {each['seed']}", *letters)
        for name in asked.games or games
        for each, *letters in zip(
            games[name]["deals"], *measure(games[name], asked.seconds, asked.fast), strict=True
        )
    ]
    _, ours, theirs = zip(*boards, strict=True)
    print(
        f"Of {len(boards)} boards, {asked.seconds:g} s each: {len(ours) - ours.count('.')} decided", end=" "
    )
    print(f"({ours.count('w')} won, {ours.count('l')} lost); by Solvitaire {len(theirs) - theirs.count('.')}")
    print("Decided only by Solvitaire:", [board for board, our, their in boards if our == "." != their])
    conflicts = [board for board, *letters in boards if set(letters) == {"w", "l"}]
    print("Conflicts with Solvitaire:", conflicts)
    return bool(conflicts)


if __name__ == "__main__":
    sys.exit(main())

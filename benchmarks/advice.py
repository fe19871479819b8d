"""Follow `hint` through whole games without seeing the face-down cards, and test its estimates.

    python benchmarks/advice.py [--game klondike_by_threes] [--first 1] [--deals 2000] [--stock-unseen]

The rules play every move on the true cards, and `hint` gets only what a player sees. Times are processor
times. With --log, each game is kept in that file, and a run goes on from where the last one stopped.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import surecell
from surecell.answers.advising import after_move, as_seen
from surecell.sweep.census import lower_end

BANDS = 0, 0.1, 0.3, 0.5, 0.7, 0.9, 1


def follow(game, stock_unseen):
    true, seen, chances, seconds = game.start, as_seen(game.start, stock=stock_unseen), [], []
    while not surecell.is_won(true):
        began = time.process_time()
        hint = surecell.hint(seen, game.rules, limits=surecell.Limits(timeout=60))
        seconds.append(time.process_time() - began)
        if not hint.advice:
            break
        chances.append(hint.chance)
        for move in hint.advice:
            seen, true = after_move(game.rules, seen, true, move)
    ending = "won" if surecell.is_won(true) else "proved lost" if hint.certificate else "given up"
    return {"deal": game.deal, "ending": ending, "chances": chances, "seconds": seconds}


def report(games):
    endings, seconds = Counter(game["ending"] for game in games), [game["seconds"] for game in games]
    low, high = lower_end(endings["won"], len(games)), 1 - lower_end(len(games) - endings["won"], len(games))
    print(f"{len(games):,} games: {dict(endings)}")
    print(f"won {endings['won'] / len(games):.1%}; the 95% interval is {low:.1%} to {high:.1%}")
    print(f"{mean(map(sum, seconds)):.2f} s a game; the slowest hint took {max(map(max, seconds)):.2f} s")
    slow = [each > 1 for game in seconds for each in game]
    print(f"{sum(slow)} of {len(slow):,} hints took over 1 s")
    estimates = [(chance, game["ending"] == "won") for game in games for chance in game["chances"]]
    print("estimate     hints  their mean  then won")
    for low, high in zip(BANDS, (*BANDS[1:], 2), strict=True):
        if band := [(chance, won) for chance, won in estimates if low <= chance < high]:
            chances, wins = zip(*band, strict=True)
            name = f"{low:.0%} to {high:.0%}" if high <= 1 else "sure"
            print(f"{name:11} {len(band):6,} {mean(chances):11.1%} {mean(wins):9.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--game", default="klondike_by_threes", choices=list(surecell.PATIENCES), metavar="NAME"
    )
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--stock-unseen", action="store_true")
    parser.add_argument("--log", type=Path)
    asked = parser.parse_args()
    kept = asked.log.read_text().splitlines() if asked.log and asked.log.exists() else []
    games = list(map(json.loads, kept))
    for number in range(asked.first + len(games), asked.first + asked.deals):
        games.append(follow(surecell.numbered_game(number, layout=asked.game), asked.stock_unseen))
        if asked.log:
            with asked.log.open("a") as log:
                print(json.dumps(games[-1]), file=log)
    report(games)


if __name__ == "__main__":
    main()

"""What a sweep of a file's decks costs beside one of the same games by number, and reading a million rows.

Times are processor seconds of whole processes, on one thread, with the evidence kept.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import surecell
from surecell.spec.deals import dealing_order
from surecell.spec.rules import DECK


def run(*arguments: object) -> tuple[float, float]:
    """Its processor seconds, and the most memory that it took, in MiB."""
    command = [sys.executable, "-m", "surecell", "sweep", *map(str, arguments), "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        _, status, usage = os.wait4(process.pid, 0)
        said = process.stderr.read().decode() if process.stderr else ""
    if os.waitstatus_to_exitcode(status) not in (0, 3) and "id 'last'" not in said:
        raise SystemExit(said)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def deck_of(number: int, game: str) -> str:
    """The cards that give this deal when they are dealt by rows."""
    if game == "freecell":
        return " ".join(map(str, dealing_order(number)))
    start = surecell.deal(number, surecell.PATIENCES[game])
    rows = [column[row] for row in range(7) for column in start.columns[row:]]
    return " ".join(map(str, [*rows, *start.stock]))


def overhead(folder: Path, game: str, count: int, rounds: int) -> None:
    (file := folder / f"{game}.csv").write_text(
        "id,deck\n" + "".join(f"game-{number},{deck_of(number, game)}\n" for number in range(1, count + 1))
    )
    flags = ["--game", game, *["--max-positions", "100000"] * (game != "freecell")]
    run("1-20", *flags)  # So that the kernels are built.
    numbered, listed = [], []
    for each in range(rounds):
        numbered.append(run(f"1-{count}", *flags, "-o", folder / f"{game}-numbered-{each}")[0])
        listed.append(
            run("--games-from", file, "--dealt-by", "rows", *flags, "-o", folder / f"{game}-{each}")[0]
        )
    ours, theirs = statistics.median(listed), statistics.median(numbered)
    print(
        f"{game}, {count:,} games: {theirs:.2f} s by number, {ours:.2f} s as decks ({ours / theirs - 1:+.0%})"
    )


def reading(folder: Path, count: int) -> None:
    """The last row is bad, so the sweep stops when it has read them all."""
    chance, names = random.Random(1), list(map(str, DECK))
    decks = [" ".join(chance.sample(names, 52)) for _ in range(1000)]
    with (file := folder / "many.csv").open("w") as rows:
        rows.write("id,deck\n")
        rows.writelines(f"{chance.getrandbits(64):016x},{decks[row % 1000]}\n" for row in range(count))
        rows.write("last,AS\n")
    seconds, memory = run("--games-from", file, "--dealt-by", "rows", "--game", "klondike")
    print(f"reading {count:,} rows: {seconds:.1f} s, {memory:.0f} MiB")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["klondike_by_threes", "freecell", "reading"]))
@click.option("--rounds", default=3)
def main(parts: tuple[str, ...], rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        for game, count in ("klondike_by_threes", 300), ("freecell", 100_000):
            if game in parts or not parts:
                overhead(Path(name), game, count, rounds)
        for count in (10_000, 100_000, 1_000_000) if "reading" in parts or not parts else ():
            reading(Path(name), count)


if __name__ == "__main__":
    main()

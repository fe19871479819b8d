"""Certify the shortest wins of some deals, and print the time that it takes, checking included.

python benchmarks/shortest.py          # deals 1 to 100
python benchmarks/shortest.py 1 10
"""

import statistics
import time

import click

import surecell


@click.command(help=__doc__)
@click.argument("first", default=1)
@click.argument("last", default=100)
@click.option("--max-positions", default=15_000_000, help="The most that one search holds.")
def main(first: int, last: int, max_positions: int) -> None:
    surecell.solve(7, shortest=True)  # Compiles whatever is not cached yet.
    rows = []
    for number in range(first, last + 1):
        began, began_by_clock = time.process_time(), time.perf_counter()
        result = surecell.solve(number, shortest=True, limits=surecell.Limits(max_positions=max_positions))
        seconds, by_clock = time.process_time() - began, time.perf_counter() - began_by_clock
        if not (result.solution and result.length_certificate):
            raise click.ClickException(f"no win of deal {number} was found")
        length, size = len(result.solution.moves), result.length_certificate.positions
        rows.append((result.verdict == "solved", length, size, seconds, by_clock))
        click.echo(f"deal {number}: {result.at_least} to {length} moves, {size} positions, {seconds:.2f} s")
    certified, lengths, sizes, processor, clock = zip(*rows, strict=True)
    click.echo(f"{sum(certified)} of {len(rows)} certified; mean {statistics.mean(lengths):.2f} moves")
    click.echo(f"positions: median {statistics.median(sizes):,.0f}, most {max(sizes):,}")
    for name, times in (("processor seconds", processor), ("seconds by the clock", clock)):
        click.echo(f"{name}: mean {statistics.mean(times):.2f}, median {statistics.median(times):.2f}")


if __name__ == "__main__":
    main()

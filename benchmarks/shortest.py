"""Certify the shortest wins of some deals, and print the processor time that it takes, checking included.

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
def main(first: int, last: int) -> None:
    surecell.solve(7, shortest=True)  # Compiles whatever is not cached yet.
    rows = []
    for number in range(first, last + 1):
        began = time.process_time()
        result = surecell.solve(number, shortest=True)
        seconds = time.process_time() - began
        if not (result.solution and result.length_certificate):
            raise click.ClickException(f"no win of deal {number} was found")
        length, size = len(result.solution.moves), result.length_certificate.positions
        rows.append((result.verdict == "solved", length, size, seconds))
        click.echo(f"deal {number}: {result.at_least} to {length} moves, {size} positions, {seconds:.2f} s")
    certified, lengths, sizes, times = zip(*rows, strict=True)
    click.echo(f"{sum(certified)} of {len(rows)} certified; mean {statistics.mean(lengths):.2f} moves")
    click.echo(f"positions: median {statistics.median(sizes):,.0f}, most {max(sizes):,}")
    click.echo(f"processor seconds: mean {statistics.mean(times):.2f}, median {statistics.median(times):.2f}")


if __name__ == "__main__":
    main()

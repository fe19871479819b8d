"""The complete search and the check of its certificate, timed apart.

The rate of the search is in processor time. The check uses every core, so it is timed by the clock too.
"""

import time
from collections.abc import Callable
from typing import TypeVar

import surecell
from surecell.base import memory
from surecell.base.processors import processor_count
from surecell.base.watcher import Watcher
from surecell.certificates.writing import binary_form
from surecell.solver.freecell.complete.exhaust import Exhaustion
from surecell.solver.freecell.complete.tree import spanning_steps
from surecell.solver.freecell.positions.board import CARDS
from surecell.solver.stored import Ending
from surecell.spec.blind import ALL_CLASSES

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float, float]:
    """Its result, and its seconds in processor time and by the clock."""
    processor, clock = time.process_time(), time.perf_counter()
    return work(), time.process_time() - processor, time.perf_counter() - clock


def measure(number: int, cells: int, blind: bool, most: int) -> None:
    rules = surecell.Rules(cells=cells)
    start, idle = surecell.deal(number, rules), memory.in_use()
    search = Exhaustion(rules, start, CARDS if blind else 0, Watcher(None))
    ending, searching, searching_by_clock = timed(lambda: search.run(most))
    print(f"deal {number}, {cells} cells, {'blind' if blind else 'exact'}:", end=" ")
    print(f"{search.count:,} positions, {search.count / searching / 1e6:.2f} million/s", end="")
    if ending != Ending.CLOSED:
        print(f", {(memory.in_use() - idle) / search.count:.1f} bytes each")
        return
    steps, listing, _ = timed(lambda: spanning_steps(search).tobytes())
    data = binary_form(rules, start, number, ALL_CLASSES if blind else set(), steps)
    verdict, checking, checking_by_clock = timed(lambda: surecell.check(data).verdict)
    print(f"; listed in {listing / searching:.2f} times the search's time;", end=" ")
    print(f"{verdict} in {checking / searching:.2f} times,", end=" ")
    print(f"or {checking_by_clock / searching_by_clock:.2f} by the clock on {processor_count()} cores")


if __name__ == "__main__":
    surecell.certify(11982)
    measure(7489392343, 4, blind=False, most=10_000_000)
    measure(644258958, 4, blind=True, most=10**9)
    measure(798194, 0, blind=True, most=10**9)

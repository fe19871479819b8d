"""The complete search and the check of its certificate, timed apart, in processor time."""

import time

import surecell
from surecell.base import memory
from surecell.base.watcher import Watcher
from surecell.certificates.writing import binary_form
from surecell.solver import plans
from surecell.solver.board import CARDS
from surecell.solver.exhaust import Ending, Exhaustion
from surecell.solver.tree import spanning_steps
from surecell.spec.blind import ALL_CLASSES


def measure(number: int, cells: int, blind: bool, most: int) -> None:
    rules = surecell.Rules(cells=cells)
    start, idle, began = surecell.deal(number, rules), memory.in_use(), time.process_time()
    search = Exhaustion(rules, start, CARDS if blind else 0, plans.named_weights("thorough"), Watcher(None))
    ending = search.run(most)
    searching, size = time.process_time() - began, (memory.in_use() - idle) / search.count
    print(
        f"deal {number}, {cells} cells, {'blind' if blind else 'exact'}: {search.count:,} positions,", end=" "
    )
    print(f"{search.count / searching / 1e6:.2f} million/s", end="")
    if ending != Ending.CLOSED:
        print(f", {size:.1f} bytes each")
        return
    steps = spanning_steps(search).tobytes()
    data = binary_form(rules, start, number, ALL_CLASSES if blind else set(), steps)
    solving, began = time.process_time() - began, time.process_time()
    verdict, checking = surecell.check(data).verdict, time.process_time() - began
    print(f"; {verdict} in {checking / searching:.2f} times the search's time,", end=" ")
    print(f"or {checking / solving:.2f} times that of searching and writing the certificate")


if __name__ == "__main__":
    surecell.certify(11982)
    measure(7489392343, 4, blind=False, most=10_000_000)
    measure(4260084873, 4, blind=True, most=10**9)
    measure(798194, 0, blind=True, most=10**9)

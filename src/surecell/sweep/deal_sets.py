"""The deals that a sweep is asked about, held as spans, so that a range of any length takes no room."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.plurals import counted
from surecell.spec.deals import FIXED_DEALS, LAST_DEAL

BLOCK = 1000
"""Block n is the deals from n * BLOCK up to (n + 1) * BLOCK. A folder keeps one file for each."""

Span = tuple[int, int]
"""The first deal and the last."""


class DealSet:
    """Distinct deals in order. If they `are_ours`, raises InputError where a span holds what is no deal."""

    def __init__(self, spans: Iterable[Span], are_ours: bool = True) -> None:
        self.spans, self.are_ours = list[Span](), are_ours
        for first, last in sorted(spans):
            for number in (first, last, 0 if first < 0 < last else first):
                if are_ours and not (1 <= number <= LAST_DEAL or number in FIXED_DEALS):
                    raise InputError(
                        f"there is no deal {number}: deals run from 1 to {LAST_DEAL}, with -1 and -2"
                    )
            if self.spans and first <= self.spans[-1][1] + 1:
                self.spans[-1] = self.spans[-1][0], max(last, self.spans[-1][1])
            else:
                self.spans.append((first, last))
        self.count = sum(last - first + 1 for first, last in self.spans)

    def __contains__(self, deal: float) -> bool:
        at = bisect_left(self.spans, deal, key=lambda span: span[1])
        return at < len(self.spans) and self.spans[at][0] <= deal

    def block_runs(self) -> Iterator[range]:
        latest = -BLOCK
        for first, last in self.spans:
            yield range(max(first // BLOCK, latest + 1), last // BLOCK + 1)
            latest = last // BLOCK

    def blocks(self) -> Iterator[int]:
        """Each block that has any of the deals."""
        return (block for run in self.block_runs() for block in run)

    def in_block(self, block: int) -> list[int]:
        begin, end, deals = block * BLOCK, (block + 1) * BLOCK, list[int]()
        at = bisect_left(self.spans, begin, key=lambda span: span[1])
        while at < len(self.spans) and self.spans[at][0] < end:
            deals += range(max(self.spans[at][0], begin), min(self.spans[at][1] + 1, end))
            at += 1
        return deals


def deal_set(deals: Iterable[int | range]) -> DealSet:
    return DealSet(
        span for each in ([deals] if isinstance(deals, range) else deals) for span in spans_of(each)
    )


def spans_of(deals: int | range) -> Iterable[Span]:
    if not isinstance(deals, range):
        return [(deals.__index__(), deals.__index__())]
    if deals and abs(deals.step) == 1:
        return [(min(deals[0], deals[-1]), max(deals[0], deals[-1]))]
    return zip(deals, deals, strict=True)


class Sample(NamedTuple):
    """So many deals, drawn from others. A larger sample with the same seed holds every smaller one."""

    of: DealSet
    size: int
    seed: int

    def drawn(self) -> DealSet:
        """The first steps of a Fisher-Yates shuffle. Python's own draws may change with its version."""
        spans, count = self.of.spans, self.of.count
        if not 1 <= self.size <= count:
            raise InputError(f"a sample of {self.size:,} cannot be drawn from {counted(count, 'deal')}")
        before = list(accumulate((last - first + 1 for first, last in spans), initial=0))
        swapped, deals = dict[int, int](), []
        for step in range(self.size):
            draw = int.from_bytes(hashlib.sha256(f"{self.seed} {step}".encode()).digest(), "big")
            place = step + draw % (count - step)
            chosen, swapped[place] = swapped.get(place, place), swapped.get(step, step)
            span = bisect_right(before, chosen) - 1
            deals.append(spans[span][0] + chosen - before[span])
        return DealSet(zip(deals, deals, strict=True), self.of.are_ours)

"""The deals that a sweep is asked about, held as spans, so that a range of any length takes no room."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from surecell.base.errors import InputError
from surecell.spec.deals import FIXED_DEALS, LAST_DEAL

BLOCK = 1000
"""Block n is the deals from n * BLOCK up to (n + 1) * BLOCK. A folder keeps one file for each."""

Span = tuple[int, int]
"""The first deal and the last."""


class DealSet:
    """Distinct deals in order. Raises InputError if a span holds what is no deal."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans: list[Span] = []
        for first, last in sorted(spans):
            for number in (first, last, 0 if first < 0 < last else first):
                if not (1 <= number <= LAST_DEAL or number in FIXED_DEALS):
                    raise InputError(
                        f"there is no deal {number}: deals run from 1 to {LAST_DEAL}, with -1 and -2"
                    )
            if self.spans and first <= self.spans[-1][1] + 1:
                self.spans[-1] = self.spans[-1][0], max(last, self.spans[-1][1])
            else:
                self.spans.append((first, last))
        self.count = sum(last - first + 1 for first, last in self.spans)

    def blocks(self) -> Iterator[int]:
        """Each block that has any of the deals."""
        latest = -BLOCK
        for first, last in self.spans:
            yield from range(max(first // BLOCK, latest + 1), last // BLOCK + 1)
            latest = last // BLOCK

    def in_block(self, block: int) -> list[int]:
        begin, end, deals = block * BLOCK, (block + 1) * BLOCK, list[int]()
        at = bisect_left(self.spans, begin, key=lambda span: span[1])
        while at < len(self.spans) and self.spans[at][0] < end:
            deals += range(max(self.spans[at][0], begin), min(self.spans[at][1] + 1, end))
            at += 1
        return deals


def deal_set(deals: Iterable[int]) -> DealSet:
    if isinstance(deals, range) and abs(deals.step) == 1:
        return DealSet([(min(deals[0], deals[-1]), max(deals[0], deals[-1]))] if deals else [])
    return DealSet((number.__index__(), number.__index__()) for number in deals)

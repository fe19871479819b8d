"""What a sweep or an audit found."""

import math
import sqlite3
import weakref
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, overload

from surecell.base.errors import InputError
from surecell.game.play import AnyRules
from surecell.sweep.bank import Games
from surecell.sweep.records import LOST, SOLVED, UNKNOWN, Record, Variant

Z_95 = 1.959963984540054


class DealList(Sequence[Any]):
    """Deals in order, which move to a temporary file once they are many. It equals a tuple of them.

    They are numbers, or ids if they were added with those.
    """

    def __init__(self, deals: Iterable[int] = ()) -> None:
        self._store = sqlite3.connect("", check_same_thread=False)  # No name: a private, temporary database.
        weakref.finalize(self, self._store.close)
        self._store.execute("CREATE TABLE deals (deal INTEGER PRIMARY KEY, id TEXT)")
        self._count = 0
        self.add(deals)

    def add(self, deals: Iterable[int], games: Games | None = None) -> None:
        """Add deals in any order. One that is already there is a fault, so nothing can be counted twice."""
        rows = ((deal, games[deal][0] if games else None) for deal in deals)
        try:
            self._count += self._store.executemany("INSERT INTO deals VALUES (?, ?)", rows).rowcount
        except sqlite3.OperationalError as error:
            raise InputError(f"cannot keep the list of deals in a temporary file: {error}") from None

    def _select(self, clause: str, *values: object) -> Iterator[int]:
        return (
            deal for (deal,) in self._store.execute(f"SELECT coalesce(id, deal) FROM deals {clause}", values)
        )

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        return self._select("ORDER BY deal")

    def __reversed__(self) -> Iterator[int]:
        return self._select("ORDER BY deal DESC")

    def __contains__(self, deal: Any) -> bool:
        if isinstance(deal, str):
            return bool(list(self._select("WHERE id = ?", deal)))
        is_number = hasattr(deal, "__index__") and abs(deal) < 2**63
        return is_number and bool(list(self._select("WHERE deal = ? AND id IS NULL", deal.__index__())))

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Any, ...]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if not isinstance(index, slice):
            return next(self._select("ORDER BY deal LIMIT 1 OFFSET ?", range(len(self))[index]))
        first, last, step = index.indices(len(self))
        return tuple(islice(self, first, last, step)) if step > 0 else tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DealList | tuple | list):
            return NotImplemented
        return len(self) == len(other) and all(one == two for one, two in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type, tuple[list[int]]]:
        return tuple, (list(self),)

    def __repr__(self) -> str:
        return repr(tuple(self)) if len(self) <= 1000 else f"<{len(self):,} deals from {self[0]}>"


@dataclass(frozen=True, kw_only=True)
class Census:
    """Checked verdicts for many deals. The lists have sorted deal numbers, or else ids in order."""

    rules: AnyRules
    layout: str = "freecell"
    solved: int
    unwinnable: Sequence[Any]
    unknown: Sequence[Any]
    resumed: int = field(default=0, compare=False)
    """How many of the verdicts an earlier sweep checked and kept, and this one took on trust."""
    knows_face_down_cards: bool = field(default=False, compare=False, repr=False)
    """Do the verdicts rest on cards that a player cannot see?"""
    has_ids: bool = field(default=False, repr=False)
    """Do the games go by ids, which are text, and not by our deal numbers?"""
    source: str | None = field(default=None, repr=False)
    """The prefix of the program whose deals they are. The ids are then such as "pysol:32001"."""

    @property
    def total(self) -> int:
        return self.solved + len(self.unwinnable) + len(self.unknown)

    @property
    def win_rate(self) -> float | None:
        """The share of all the deals that were solved; None if there are none."""
        return self.solved / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the chance that a random deal is winnable.

        The lower end counts the unknown deals as lost and the upper end as won, since hard deals are
        no fair sample of the rest.
        """
        if not self.total:
            return 0.0, 1.0
        return lower_end(self.solved, self.total), 1 - lower_end(len(self.unwinnable), self.total)


class Count:
    """A census while it is being taken."""

    def __init__(self) -> None:
        self.solved, self.unwinnable, self.unknown = 0, DealList(), DealList()
        self.resumed = 0

    def add(self, records: Collection[Record], games: Games) -> None:
        self.solved += sum(record.kind == SOLVED for record in records)
        self.unwinnable.add((record.deal for record in records if record.kind in LOST), games)
        self.unknown.add((record.deal for record in records if record.kind == UNKNOWN), games)

    def census(self, variant: Variant) -> Census:
        return Census(
            rules=variant.rules,
            layout=variant.layout,
            knows_face_down_cards=variant.has_hidden_cards,
            has_ids=variant.listed,
            source=variant.source,
            **vars(self),
        )


def rate_words(census: Census) -> tuple[str, str]:
    """The win rate and its interval, with enough digits for one deal to show, so no loss is rounded away."""
    digits = max(1, math.ceil(math.log10(census.total)) - 1)
    interval = "{:.{digits}%} to {:.{digits}%}".format(*census.interval, digits=digits)
    if not census.unknown:
        return f"{census.solved / census.total:.{digits}%}", interval
    units = 10 ** (digits + 2)  # A lower bound is rounded down, or it would be none.
    return f"at least {census.solved * units // census.total / units:.{digits}%}", interval


def lower_end(count: int, total: int) -> float:
    spread = Z_95 * math.sqrt(count * (total - count) / total + Z_95**2 / 4)
    return (count + Z_95**2 / 2 - spread) / (total + Z_95**2) if count else 0.0

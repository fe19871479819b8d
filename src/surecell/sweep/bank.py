"""Games that go by ids. A sweep numbers them from 1 and calls those numbers deals, so the rest is as ever."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.sweep.deal_sets import BLOCK, DealSet

Games = dict[int, tuple[str, str]]
"""Each one's id and position line, by its number."""


class Contents(NamedTuple):
    """What a manifest says of its folder's games."""

    size: int
    sha256: str
    """Of their files, end to end."""
    hide_cards: bool
    source: str | None
    """The program whose deals they are. Each id is then the name of its start, such as "pysol:5"."""


def games_file(games: Games) -> bytes:
    return json.dumps(dict(games.values()), separators=(",\n", ": ")).encode() + b"\n"


def games_in(data: bytes, block: int, size: int) -> Games:
    """Raises ValueError. A file may have more than the `size` games of a manifest that was yet to follow."""
    numbers, found = DealSet([(1, size)]).in_block(block), json.loads(data)
    if not isinstance(found, dict) or len(found) < len(numbers) or set(map(type, found.values())) != {str}:
        raise ValueError(f"it must give {len(numbers):,} ids a position line each")
    return dict(zip(numbers, found.items(), strict=False))


def digest_of(files: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for data in files:
        digest.update(data)
    return digest.hexdigest()


class Bank:
    """The games of a sweep that is running. They move to a temporary file once they are many."""

    def __init__(self, store: sqlite3.Connection, source: str | None) -> None:
        self.store, self.source, self.size, self.hide_cards = store, source, 0, False
        store.execute("CREATE TABLE games (number INTEGER PRIMARY KEY, line, id TEXT UNIQUE, start)")

    def add(
        self,
        lines: Iterable[int],
        ids: list[str],
        starts: list[str],
        blame: Callable[[int, str, str], InputError] | None,
    ) -> None:
        """A game that comes again is passed over. With `blame`, or another start, its id is an error."""
        rows, insert = (
            list(zip(lines, ids, starts, strict=True)),
            "INSERT OR IGNORE INTO games VALUES (NULL,?,?,?)",
        )
        added = self.store.executemany(insert, rows).rowcount
        for line, name, start in rows if added < len(rows) else ():
            ((first, kept),) = self.store.execute("SELECT line, start FROM games WHERE id = ?", [name])
            if blame and first != line:
                raise blame(line, name, f"line {first} has this id too")
            if kept != start:
                raise InputError(f"the id {quoted(name)} is already that of another game")
        self.size += added

    def between(self, first: int, last: int) -> Games:
        rows = self.store.execute("SELECT id, start FROM games WHERE number BETWEEN ? AND ?", [first, last])
        return dict(enumerate(rows, max(first, 1)))

    def games(self, numbers: list[int]) -> Games:
        """The numbers are in order."""
        if numbers[-1] - numbers[0] < len(numbers):
            return self.between(numbers[0], numbers[-1])
        return {number: self.between(number, number)[number] for number in numbers}

    def blocks(self) -> Iterator[Games]:
        return (self.between(first, first + BLOCK - 1) for first in range(0, self.size + 1, BLOCK))

    def take(self, blocks: Iterable[Games]) -> None:
        for games in filter(None, blocks):
            ids, starts = zip(*games.values(), strict=True)
            self.add(games, list(ids), list(starts), None)

    def numbers_of(self, other: "Bank") -> DealSet:
        """Which of these games are the other's too."""
        self.store.execute("CREATE TABLE asked (number INTEGER PRIMARY KEY)")
        insert = "INSERT INTO asked SELECT number FROM games WHERE id = ?"
        self.store.executemany(insert, other.store.execute("SELECT id FROM games"))
        spans: list[tuple[int, int]] = []
        for (number,) in self.store.execute("SELECT number FROM asked ORDER BY number"):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == number - 1 else number, number))
        return DealSet(spans)

    def contents(self) -> Contents:
        return Contents(self.size, digest_of(map(games_file, self.blocks())), self.hide_cards, self.source)


@contextmanager
def empty_bank(source: str | None = None) -> Iterator[Bank]:
    try:
        with closing(sqlite3.connect("")) as store:  # No name: a private, temporary database.
            store.execute("PRAGMA journal_mode = OFF")
            yield Bank(store, source)
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot keep the games in a temporary file: {error}") from None

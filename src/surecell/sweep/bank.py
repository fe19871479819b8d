"""Games that go by ids. A sweep numbers them from 1 and calls those numbers deals, so the rest is as ever."""

import hashlib
import json
import sqlite3
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.sweep.deal_sets import BLOCK, DealSet

Games = dict[int, tuple[str, str]]
"""Each one's id and position line, by its number."""
Blame = Callable[[int, str, str], InputError]
"""The error for a line, its id and a cause."""


class Contents(NamedTuple):
    """What a manifest says of its folder's games."""

    size: int
    sha256: str
    """Of their files, end to end."""
    hide_cards: bool
    source: str | None
    """The program whose deals they are. Each id is then the name of its start, such as "pysol:5"."""


def games_file(starts: dict[str, str]) -> bytes:
    return json.dumps(starts, separators=(",\n", ": ")).encode() + b"\n"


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
    """The games of a sweep that is running, as a folder's files. They go to disk once they are many."""

    def __init__(self, store: sqlite3.Connection, source: str | None) -> None:
        self.store, self.source, self.size, self.hide_cards = store, source, 0, False
        store.execute("CREATE TABLE ids (id TEXT PRIMARY KEY, number, line) WITHOUT ROWID")
        store.execute("CREATE TABLE files (block INTEGER PRIMARY KEY, data)")
        self.last: dict[str, str] = {}  # The games of the block that is not yet full.
        self.full_block = lru_cache(2)(lambda block: games_in(self.file(block), block, self.size))

    def add(
        self, lines: Sequence[int], ids: Sequence[str], starts: Sequence[str], blame: Blame | None = None
    ) -> None:
        """A game that comes again is passed over. With `blame`, or another start, its id is an error."""
        rows, before = zip(ids, count(self.size + 1), lines), self.store.total_changes
        with suppress(sqlite3.IntegrityError):
            self.store.executemany("INSERT INTO ids VALUES (?, ?, ?)", rows)
        new = self.store.total_changes - before
        self.append(zip(ids[:new], starts, strict=False), new)
        for line, name, start in zip(lines[new:], ids[new:], starts[new:], strict=True):
            match self.store.execute("SELECT number, line FROM ids WHERE id = ?", [name]).fetchone():
                case None:
                    self.add([line], [name], [start])
                case _, first if blame:
                    raise blame(line, name, f"line {first} has this id too")
                case number, _ if self.games([number])[number][1] != start:
                    raise InputError(f"the id {quoted(name)} is already that of another game")

    def append(self, games: Iterator[tuple[str, str]], many: int) -> None:
        while many:
            some = min(many, BLOCK - (self.size + 1) % BLOCK)
            self.last.update(islice(games, some))
            self.size, many = self.size + some, many - some
            if (self.size + 1) % BLOCK == 0:
                self.store.execute(
                    "INSERT INTO files VALUES (?, ?)", [self.size // BLOCK, games_file(self.last)]
                )
                self.last = {}

    def file(self, block: int) -> bytes:
        found = self.store.execute("SELECT data FROM files WHERE block = ?", [block]).fetchone()
        return bytes(found[0]) if found else games_file(self.last)

    def files(self) -> Iterator[bytes]:
        return map(self.file, range(self.size // BLOCK + 1))

    def block(self, block: int) -> Games:
        if block < (self.size + 1) // BLOCK:
            return self.full_block(block)
        return dict(enumerate(self.last.items(), max(1, block * BLOCK)))

    def games(self, numbers: list[int]) -> Games:
        """The numbers are in order."""
        found: Games = {}
        while len(found) < len(numbers):
            block = numbers[len(found)] // BLOCK
            games, some = self.block(block), numbers[len(found) : bisect_left(numbers, (block + 1) * BLOCK)]
            found |= games if len(some) == len(games) else {number: games[number] for number in some}
        return found

    def blocks(self) -> Iterator[Games]:
        return map(self.block, range(self.size // BLOCK + 1))

    def take(self, blocks: Iterable[Games]) -> None:
        for games in filter(None, blocks):
            ids, starts = zip(*games.values(), strict=True)
            self.add(list(games), ids, starts)

    def numbers_of(self, other: "Bank") -> DealSet:
        """Which of these games are the other's too."""
        self.store.execute("CREATE TABLE asked (number INTEGER PRIMARY KEY)")
        insert = "INSERT INTO asked SELECT number FROM ids WHERE id = ?"
        self.store.executemany(insert, other.store.execute("SELECT id FROM ids"))
        spans: list[tuple[int, int]] = []
        for (number,) in self.store.execute("SELECT number FROM asked ORDER BY number"):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == number - 1 else number, number))
        return DealSet(spans)

    def contents(self) -> Contents:
        return Contents(self.size, digest_of(self.files()), self.hide_cards, self.source)


@contextmanager
def empty_bank(source: str | None = None) -> Iterator[Bank]:
    try:
        with closing(sqlite3.connect("")) as store:  # No name: a private, temporary database.
            store.execute("PRAGMA journal_mode = OFF")
            yield Bank(store, source)
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot keep the games in a temporary file: {error}") from None

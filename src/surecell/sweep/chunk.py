"""Decide one chunk of deals: the easy ones together in compiled code, then the others one by one."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from surecell.answers import solving
from surecell.answers.accepting import checked_solution
from surecell.answers.hardness import ease
from surecell.base import memory
from surecell.base.errors import InternalError
from surecell.base.limits import LimitReachedError, Progress
from surecell.base.plurals import counted
from surecell.base.rereading import MOST_GROWTH
from surecell.base.watcher import Watcher
from surecell.checker.core.cards import CLASSES
from surecell.checker.freecell.batches import FORCED
from surecell.game.games import Game
from surecell.game.play import is_freecell
from surecell.game.variants import freecell_rules
from surecell.judging import checking
from surecell.judging.bare import bare_moves, bare_steps, bare_views, is_win
from surecell.judging.evidence import Certificate, Solution
from surecell.kernels.arrays import Words
from surecell.solver.freecell import batch_search
from surecell.solver.freecell.batch_search import Batch
from surecell.solver.freecell.positions.moves import packed_move
from surecell.solver.options import SearchOptions
from surecell.spec.rules import Move, Rules
from surecell.sweep.records import (
    AS_CHECKED,
    CLAIMS,
    CLOSED,
    FILED,
    HARD,
    LAST,
    LOST,
    MOST_CLOSED,
    MOST_VIEWS,
    QUICK,
    SOLVED,
    UNKNOWN,
    VIEWS,
    Note,
    Record,
    first_refused,
    most_closed,
)
from surecell.sweep.tasks import CLOSE_TOGETHER, HUNT_TOGETHER, ONE_BY_ONE, Chunk, ChunkVerdicts, parts_of

MOST_POSITIONS = {QUICK: 500_000, HARD: 50_000_000}
CHUNK_SECONDS = 2.0  # After this long a chunk hands in what it has, so a crash loses little.
BASE_MEMORY = 80 << 20  # A Dask worker takes about 60M before it searches, and a Watcher keeps a margin.
CLOSED_AT_ONCE = 100
FROM_CHECKED = bytes.maketrans(AS_CHECKED[:52], bytes(range(52)))

# In the last round a deal may take all of the process's memory, so only one runs at a time.
ALONE = threading.Lock()


class Host(NamedTuple):
    """The process that a chunk runs in."""

    threads: int
    progress: Progress  # Called throughout, and may raise to abandon the chunk.
    memory: int | None = None  # The most that it may take, if that is not for the machine to say.


def decide_chunk(chunk: Chunk, host: Host) -> ChunkVerdicts:
    with ALONE if chunk.round == LAST else nullcontext():
        return ChunkRun(chunk, host).run()


def packed(certificate: bytes) -> bytes:
    """Gzipped, but never so tightly that a reader would take it for a forgery."""
    data = gzip.compress(certificate, 1, mtime=0)
    return data if 2 * len(certificate) <= MOST_GROWTH * len(data) else gzip.compress(certificate, 0, mtime=0)


class OutgrownError(Exception):
    """A deal is too large for its round. At a LimitReachedError, a patience would go on hunting."""


class RoundWatcher(Watcher):
    """It has a limit that only stops a search. `max_positions` also sizes the hunts, and so steers them."""

    most_held = 2**62

    def report(self, stage: str, done: int, total: int) -> None:
        super().report(stage, done, total)
        if stage == "searching" and self.held > self.most_held:
            raise OutgrownError(f"one search outgrew this round's {counted(self.most_held, 'position')}")


def moves_kept(solution: Solution) -> bytes:
    if not is_freecell(rules := solution.game.rules):
        return bare_moves(solution)
    return np.array([packed_move(rules, move, cards[0]) for cards, move in solution], "<u2").tobytes()


def checked_win(game: Game, moves: list[Move]) -> Solution:
    """A patience's is replayed from its bare moves, since a file would take longer than the search."""
    solution = Solution(game, tuple(moves))
    if is_freecell(game.rules) or not is_win(game, bare_moves(solution)):
        return checked_solution(game, moves)  # This says what is wrong.
    return solution


class Stopwatch:
    """This thread's processor time."""

    def __init__(self) -> None:
        self.began = time.thread_time_ns()

    def lap(self) -> int:
        """The microseconds since the last lap, and at least one: a record's 0 means that no time is known."""
        before, self.began = self.began, time.thread_time_ns()
        return max(1, (self.began - before) // 1000)


class ChunkRun:
    def __init__(self, chunk: Chunk, host: Host) -> None:
        self.chunk, self.host = chunk, host
        self.max_positions = int(min(chunk.limits.max_positions or 2**62, 2**62))
        self.verdicts, self.records, self.stopwatch = ChunkVerdicts(), list[Record](), Stopwatch()
        self.began, self.hunted = time.monotonic(), dict(chunk.hunted)

    @property
    def rules(self) -> Rules:
        return freecell_rules(self.chunk.variant.rules, "the search of many deals together")

    def run(self) -> ChunkVerdicts:
        chunk, numbers = self.chunk, np.array(self.chunk.deals, np.int64)
        is_dealt = numbers > 0
        if chunk.variant.listed and chunk.stage != ONE_BY_ONE:
            is_dealt = np.isin(numbers, list(chunk.variant.decks))
        fixed, numbers = numbers[~is_dealt], numbers[is_dealt]
        if chunk.stage == HUNT_TOGETHER and len(numbers):
            numbers = self.hunt_together(numbers)
        if chunk.stage <= CLOSE_TOGETHER and len(numbers):
            turns = self.while_there_is_time(CLOSE_TOGETHER, numbers.tolist(), CLOSED_AT_ONCE)
            numbers = np.concatenate([self.close_together(np.array(some, np.int64)) for some in turns])
        for (deal,) in self.while_there_is_time(ONE_BY_ONE, [*fixed.tolist(), *numbers.tolist()], 1):
            self.host.progress("hunting", 0, 0)
            self.decide(deal)
        if chunk.keep:
            self.verdicts.parts = parts_of(chunk.variant, self.records)
        return self.verdicts

    def while_there_is_time(self, stage: int, deals: list[int], size: int) -> Iterator[list[int]]:
        """The deals, some at a time. The first always come, so that every chunk gets further."""
        for first in range(0, len(deals), size):
            if first and time.monotonic() - self.began > CHUNK_SECONDS:
                self.verdicts.left[stage] = deals[first:]
                self.verdicts.hunted = self.hunted
                return
            yield deals[first : first + size]

    def decks_of(self, deals: Words) -> Words | None:
        """For the solver, which deals our own numbers itself."""
        if not self.chunk.variant.listed:
            return None
        cards = b"".join(map(self.chunk.variant.decks.__getitem__, deals.tolist()))
        return np.frombuffer(cards.translate(FROM_CHECKED), np.uint8).reshape(-1, 52)

    def hunt_together(self, deals: Words) -> Words:
        """Returns the deals that are left."""
        left = [deals[:0]]
        for batch in batch_search.hunt_deals(self.rules, deals, self.max_positions, self.decks_of(deals)):
            self.host.progress("hunting", 0, 0)
            self.verdicts.solved += len(self.checked(batch, SOLVED, b""))
            left.append(batch.deals[batch.sizes < 0])
            self.hunted.update(zip(left[-1].tolist(), batch.searched[batch.sizes < 0].tolist(), strict=True))
        return np.concatenate(left)

    def close_together(self, deals: Words) -> Words:
        """Returns the deals that are left."""
        blind = sum(CLASSES.values()) if batch_search.is_blind(self.rules) else 0
        facts, left = (blind | FORCED).to_bytes(4, "little"), []
        most = min(MOST_CLOSED, self.max_positions)
        for batch in batch_search.close_deals(self.rules, deals, most, self.decks_of(deals)):
            self.host.progress("searching", 0, 0)
            self.verdicts.unwinnable += [record.deal for record in self.checked(batch, CLOSED, facts)]
            left.append(batch.deals[batch.sizes < 0])
        return np.concatenate(left)

    def checked(self, batch: Batch, kind: int, prefix: bytes) -> list[Record]:
        """The records of what a batch found, once the checker has accepted them all."""
        records = list(self.records_of(batch, kind, prefix))
        if (refused := first_refused(self.chunk.variant, records)) is not None:
            game, (noun, _) = self.chunk.variant.game(records[refused].deal), checking.EVIDENCE[CLAIMS[kind]]
            raise InternalError(f"the checker refused the solver's {noun} for {game}")
        if self.chunk.keep:
            each = self.stopwatch.lap() / max(1, sum(record.size for record in records))
            self.records += [
                Record(deal, kind, size, spent + round(each * size), evidence, searched)
                for deal, kind, size, spent, evidence, searched, _ in records
            ]
        return records

    def records_of(self, batch: Batch, kind: int, prefix: bytes) -> Iterator[Record]:
        """The batch's time is shared among its deals by the effort that each took."""
        times = (batch.effort + 1) * self.stopwatch.lap() // (batch.effort + 1).sum() + 1
        data, first = batch.codes.tobytes(), 0
        columns = (each.tolist() for each in (batch.deals, batch.sizes, times, batch.searched))
        for deal, size, spent, searched in zip(*columns, strict=True):
            if size >= 0:
                last = first + 2 * (size if kind == SOLVED else size - 1)
                searched += 0 if kind == SOLVED else self.hunted[deal]
                yield Record(deal, kind, size, spent, prefix + data[first:last], searched)
                first = last

    def decide(self, deal: int) -> None:
        chunk, verdicts = self.chunk, self.verdicts
        max_positions = min(self.max_positions, self.allowance)
        watch = RoundWatcher(replace(chunk.limits, max_memory=self.max_memory), self.host.progress)
        if is_freecell(chunk.variant.rules):
            watch.max_positions = max_positions
        elif max_positions < self.max_positions:
            watch.most_held = max_positions
        options = SearchOptions(short=chunk.variant.short, hunted=deal in self.hunted)
        watch.searched = self.hunted.get(deal, 0)
        try:
            result = solving.decided(chunk.variant.game(deal), watch, options, checked_win)
        except (LimitReachedError, MemoryError, OutgrownError) as stop:
            limit = stop.limit if isinstance(stop, LimitReachedError) else None
            # Memory that ran short may have been in another thread's hands.
            may_do_better = limit != "time" and (
                limit != "positions" or watch.max_positions < self.max_positions
            )
            is_final = chunk.round == LAST or not may_do_better
            (verdicts.unknown if is_final else verdicts.put_aside).append(deal)
            note = Note(LAST if is_final else chunk.round, chunk.limits, watch.explain(stop)).encoded()
            self.keep(deal, UNKNOWN, len(note), note)
            return
        if result.solution:
            verdicts.solved += 1
            if chunk.keep:
                solution = result.solution
                self.keep(deal, SOLVED, len(solution.moves), moves_kept(solution), watch.needed)
        elif certificate := result.certificate:
            verdicts.unwinnable.append(deal)
            if chunk.keep:
                self.keep_certificate(deal, certificate, watch.needed)

    def keep_certificate(self, deal: int, certificate: Certificate, searched: int) -> None:
        size, has_views = certificate.positions, certificate.views
        if size > (MOST_VIEWS if has_views else most_closed(self.chunk.variant.rules)):
            self.verdicts.certificates[deal] = packed(certificate.data)
            self.keep(deal, FILED, size, b"", searched)
        elif has_views:
            self.keep(deal, VIEWS, size, bare_views(certificate), searched)
        else:
            self.keep(deal, CLOSED, size, bare_steps(certificate), searched)

    @cached_property
    def max_memory(self) -> int:
        return self.chunk.limits.max_memory or min(memory.default_limit(), self.host.memory or 2**62)

    @cached_property
    def allowance(self) -> int:
        """The positions that a deal may have in this round: no more than fit in its thread's share."""
        if self.chunk.round == LAST:
            return 2**62
        # Checking takes more than searching does. Half as much again is for the piles and the steps.
        each = checking.memory_to_check(self.chunk.variant.rules, 5) // 2
        share = int(self.max_memory - BASE_MEMORY) // self.host.threads // each
        # A lower limit would not only stop the quick hunts or the shortening, but change what they find.
        least = MOST_POSITIONS[QUICK] if self.chunk.variant.short else MOST_CLOSED
        return max(least, min(share, MOST_POSITIONS[self.chunk.round]))

    def keep(self, deal: int, kind: int, size: int, evidence: bytes, searched: int = 0) -> None:
        record = Record(deal, kind, size, self.stopwatch.lap(), evidence, searched)
        if self.chunk.variant.hardness and deal not in self.verdicts.put_aside:
            # No play wins a lost game.
            share = 0.0 if kind in LOST else ease(self.chunk.variant.game(deal), progress=self.host.progress)
            record = record._replace(ease=share)
            self.stopwatch.lap()  # A record's time is its verdict's.
        self.records.append(record)

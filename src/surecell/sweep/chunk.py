"""Decide one chunk of deals: the easy ones together in compiled code, then the others one by one."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from surecell import checking, memory, solving
from surecell.checker.reading import CLASSES
from surecell.errors import InternalError
from surecell.limits import Progress
from surecell.solver.jit import Words, compiling_seconds
from surecell.sweep import batch_check, batch_search
from surecell.sweep.batch_search import Batch
from surecell.sweep.outcomes import (
    CLOSED,
    FILED,
    HARD,
    LAST,
    MOST_CLOSED,
    QUICK,
    SOLVED,
    UNKNOWN,
    Note,
    Outcome,
    bare_moves,
    bare_steps,
)
from surecell.sweep.tasks import CLOSE_TOGETHER, HUNT_TOGETHER, ONE_BY_ONE, Chunk, Harvest, parts_of

MOST_POSITIONS = {QUICK: 500_000, HARD: 50_000_000}
CHUNK_SECONDS = 2.0  # After this long a chunk hands in what it has, so a crash loses little.
BASE_MEMORY = 300 << 20  # What a process takes before it searches.
CLOSED_AT_ONCE = 100
FEW = 16  # For fewer deals than this, loading the batch search for closed sets would not pay.

# In the last round a deal may take all of the process's memory, so only one runs at a time.
ALONE = threading.Lock()


class Host(NamedTuple):
    """The process that a chunk runs in."""

    threads: int
    pulse: Progress  # Called throughout, and may raise to abandon the chunk.
    memory: int | None = None  # The most that it may take, if that is not for the machine to say.


def decide_chunk(chunk: Chunk, host: Host) -> Harvest:
    with ALONE if chunk.round == LAST else nullcontext():
        return Work(chunk, host).run()


class Stopwatch:
    """This thread's processor time, less what the process spent compiling."""

    def __init__(self) -> None:
        self.began = time.thread_time() - compiling_seconds()

    def lap(self) -> int:
        """The microseconds since the last lap."""
        before, self.began = self.began, time.thread_time() - compiling_seconds()
        return max(0, round(1e6 * (self.began - before)))


class Work:
    def __init__(self, chunk: Chunk, host: Host) -> None:
        self.chunk, self.host, self.rules = chunk, host, chunk.variant.rules
        self.max_positions = int(min(chunk.limits.max_positions or 2**62, 2**62))
        self.harvest, self.outcomes, self.stopwatch = Harvest(), list[Outcome](), Stopwatch()
        self.began = time.monotonic()

    def run(self) -> Harvest:
        chunk, numbers = self.chunk, np.array(self.chunk.deals, np.int64)
        fixed, numbers = numbers[numbers < 0], numbers[numbers > 0]
        if chunk.stage == HUNT_TOGETHER:
            numbers = self.hunt_together(numbers)
        if chunk.stage <= CLOSE_TOGETHER and len(numbers) >= FEW:
            turns = self.while_there_is_time(CLOSE_TOGETHER, numbers.tolist(), CLOSED_AT_ONCE)
            numbers = np.concatenate([self.close_together(np.array(some, np.int64)) for some in turns])
        for (deal,) in self.while_there_is_time(ONE_BY_ONE, [*fixed.tolist(), *numbers.tolist()], 1):
            self.host.pulse("hunting", 0, 0)
            self.decide(deal)
        if chunk.keep:
            self.harvest.parts = parts_of(chunk.variant, self.outcomes)
        return self.harvest

    def while_there_is_time(self, stage: int, deals: list[int], size: int) -> Iterator[list[int]]:
        """The deals, some at a time. The first always come, so that every chunk gets further."""
        for first in range(0, len(deals), size):
            if first and time.monotonic() - self.began > CHUNK_SECONDS:
                self.harvest.left[stage] = deals[first:]
                return
            yield deals[first : first + size]

    def hunt_together(self, deals: Words) -> Words:
        """Returns the deals that are left."""
        left = [deals[:0]]
        for batch in batch_search.hunt_deals(self.rules, deals, self.max_positions):
            self.host.pulse("hunting", 0, 0)
            won = batch.sizes >= 0
            refused = batch_check.first_refused_line(
                self.rules, batch.deals[won], batch.codes, batch.sizes[won]
            )
            if refused is not None:
                raise InternalError(
                    f"the checker refused the solver's solution for {self.chunk.variant.game(refused)}"
                )
            self.harvest.solved += int(won.sum())
            if self.chunk.keep:
                self.outcomes += self.outcomes_of(batch, SOLVED, b"")
            left.append(batch.deals[~won])
        return np.concatenate(left)

    def close_together(self, deals: Words) -> Words:
        """Returns the deals that are left."""
        blind = (sum(CLASSES.values()) if batch_search.is_blind(self.rules) else 0).to_bytes(4, "little")
        left = []
        for batch in batch_search.close_deals(self.rules, deals, min(MOST_CLOSED, self.max_positions)):
            self.host.pulse("searching", 0, 0)
            closed = list(self.outcomes_of(batch, CLOSED, blind))
            refused = batch_check.first_refused_certificate(self.rules, closed) if closed else None
            if refused is not None:
                raise InternalError(
                    f"the checker refused the solver's certificate for {self.chunk.variant.game(refused)}"
                )
            self.harvest.unwinnable += [outcome.deal for outcome in closed]
            if self.chunk.keep:
                each = self.stopwatch.lap() / max(1, sum(outcome.size for outcome in closed))
                self.outcomes += [
                    Outcome(deal, kind, size, spent + round(each * size), evidence)
                    for deal, kind, size, spent, evidence in closed
                ]
            left.append(batch.deals[batch.sizes < 0])
        return np.concatenate(left)

    def outcomes_of(self, batch: Batch, kind: int, prefix: bytes) -> Iterator[Outcome]:
        """The batch's time is shared among its deals by the effort that each took."""
        times = (batch.effort + 1) * self.stopwatch.lap() // (batch.effort + 1).sum()
        data, first = batch.codes.tobytes(), 0
        for deal, size, spent in zip(batch.deals.tolist(), batch.sizes.tolist(), times.tolist(), strict=True):
            if size >= 0:
                last = first + 2 * (size if kind == SOLVED else size - 1)
                yield Outcome(deal, kind, size, spent, prefix + data[first:last])
                first = last

    def decide(self, deal: int) -> None:
        chunk, harvest = self.chunk, self.harvest
        max_memory = chunk.limits.max_memory or min(memory.default_limit(), self.host.memory or 2**62)
        max_positions = min(self.max_positions, self.allowance(max_memory))
        limits = replace(chunk.limits, max_positions=max_positions, max_memory=max_memory)
        hunted = chunk.round != QUICK or chunk.variant.checker_deals(deal)
        result = solving.answer(chunk.variant.game(deal), limits, self.host.pulse, hunted=hunted)
        if result.solution:
            harvest.solved += 1
            if chunk.keep:
                self.keep(deal, SOLVED, len(result.solution.moves), bare_moves(result.solution))
        elif certificate := result.certificate:
            harvest.unwinnable.append(deal)
            if chunk.keep and certificate.positions <= MOST_CLOSED:
                self.keep(deal, CLOSED, certificate.positions, bare_steps(certificate))
            elif chunk.keep:
                harvest.certificates[deal] = gzip.compress(certificate.data, 1, mtime=0)
                self.keep(deal, FILED, certificate.positions, b"")
        else:
            reason = result.reason or ""
            # Memory that ran short may have been in another thread's hands.
            may_do_better = "memory" in reason or (
                max_positions < self.max_positions and "seconds" not in reason
            )
            is_final = chunk.round == LAST or not may_do_better
            (harvest.unknown if is_final else harvest.put_aside).append(deal)
            note = Note(LAST if is_final else chunk.round, chunk.limits, reason).encoded()
            self.keep(deal, UNKNOWN, len(note), note)

    def allowance(self, max_memory: int) -> int:
        """The positions that a deal may have in this round: no more than fit in its thread's share."""
        if self.chunk.round == LAST:
            return 2**62
        # Checking takes more than searching does. Half as much again is for the piles and the steps.
        each = checking.memory_to_check(self.rules, 3) // 2
        share = int(max_memory - BASE_MEMORY) // self.host.threads // each
        return max(MOST_CLOSED, min(share, MOST_POSITIONS[self.chunk.round]))

    def keep(self, deal: int, kind: int, size: int, evidence: bytes) -> None:
        self.outcomes.append(Outcome(deal, kind, size, self.stopwatch.lap(), evidence))

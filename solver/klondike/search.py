"""One deal's searches, held to the limits. They share a table, so each gains from those before it."""

import threading
from functools import lru_cache

from surecell.base.limits import LimitReachedError
from surecell.base.plurals import counted
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Numbers, Rows, Words, array_of, grown, zeros
from surecell.solver.branches import little_endian
from surecell.solver.klondike.depth_first import FRAME, KEY, KIND, OPEN, REACHED, Memory, explore
from surecell.solver.klondike.fitting import Automaton, new_automaton
from surecell.solver.klondike.keys import KEEPS_HOME, coarsened, counting_view, deal_of
from surecell.solver.klondike.members import gather
from surecell.solver.klondike.moves import MOST_MOVES, Game
from surecell.solver.klondike.table import copy_entries
from surecell.spec.patience import PatiencePosition, PatienceRules

NODES_AT_ONCE = 1 << 18  # About a tenth of a second.
FIRST_SLOTS, FIRST_FRAMES = 1 << 11, 128
AMPLE_SLOTS = 1 << 20  # A table of fewer grows fourfold, and any other twofold.

Spot = tuple[int, int]  # A key and a reach.


@lru_cache(maxsize=8)
def automaton_of(rules: PatienceRules, _thread: int) -> Automaton:
    """It serves deal after deal, but learns as it goes, so no two threads may share one."""
    return new_automaton(rules)


class Search:
    def __init__(self, rules: PatienceRules, start: PatiencePosition, watch: Watcher) -> None:
        self.watch = watch
        self.game = Game(deal_of(rules, start), automaton_of(rules, threading.get_ident()), zeros(Words, 42))
        self.counting, key, reach = counting_view(rules, start)
        self.start: Spot = key, reach
        self.memory = Memory(
            zeros(Words, 2 * FIRST_SLOTS), zeros(Rows, FIRST_FRAMES, FRAME), zeros(Words, FIRST_SLOTS)
        )
        self.advisers = zeros(Words, 0)
        """The kinds that finer ones ask first. None may leave, since what is dead may rest on any."""
        self.stored = self.nodes = self.depth = 0

    def add_adviser(self, kind: int) -> None:
        def fineness(kind: int) -> tuple[int, int]:
            return kind & KEEPS_HOME, kind.bit_count()

        self.advisers = array_of(Words, sorted({*self.advisers, kind}, key=fineness))

    def grow_for(self, nodes: int) -> int:
        """For a call that expands so many views. Returns how many of them may be new to the table."""
        table, frames, trail = self.memory
        if self.stored >= self.watch.max_positions:
            raise LimitReachedError("positions", counted(self.watch.max_positions, "position"))
        if self.depth == len(frames):
            self.watch.reserve(frames.nbytes)
            frames = grown(frames, 2 * len(frames))
        if len(trail) < nodes:
            trail = zeros(Words, nodes)
        if self.stored >= len(table) // 4:
            table = self.larger_table()
        self.memory = Memory(table, frames, trail)
        return min(len(table) // 4, self.watch.max_positions) - self.stored

    def larger_table(self) -> Words:
        old = self.memory.table
        factor = 4 if len(old) < 2 * AMPLE_SLOTS else 2
        self.watch.reserve(factor * old.nbytes)
        table = zeros(Words, factor * len(old))
        for first in range(0, len(old), 16 * NODES_AT_ONCE):
            self.watch.count("searching")
            copy_entries(old[first : first + 16 * NODES_AT_ONCE], table)
        return table

    def ask(self, kind: int, spot: Spot, most_nodes: int, noise: int = 0) -> int:
        """Search a counting view as one of this kind. Returns DEAD, OPEN, or no less than 0 for a win."""
        view, answer, at_once = (kind, *coarsened(kind, *spot)), OPEN, NODES_AT_ONCE
        while answer == OPEN and most_nodes > 0:
            most = min(most_nodes, at_once), self.grow_for(min(most_nodes, at_once))
            answer, nodes, stored, self.depth = explore(
                self.game, self.memory, self.advisers, view, noise, most
            )
            self.stored, self.nodes, most_nodes = self.stored + stored, self.nodes + nodes, most_nodes - nodes
            self.watch.held = self.stored
            self.watch.count("searching", stored)
            if nodes == at_once and not stored:  # It may not even have got back to where it was.
                at_once *= 2
        return answer

    def line(self) -> list[Spot]:
        """The views of the kind last asked about, up to the won one or to where the search stopped."""
        frames = self.memory.frames
        depths = (depth for depth in range(self.depth) if frames[depth, KIND] == frames[0, KIND])
        return [(frames[depth, KEY], frames[depth, REACHED]) for depth in depths]

    def members(self) -> bytes:
        """As a binary certificate has them. The start's counting view must be dead."""
        self.add_adviser(self.counting)
        if self.stored > NODES_AT_ONCE:
            self.watch.reserve(32 * self.stored)
        scratch = zeros(Words, 2 * MOST_MOVES), zeros(Words, self.stored), zeros(Numbers, 3 * self.stored)
        start, done, count = (self.counting, *self.start), 0, 0
        while done == 0 or done < count:
            self.watch.report("writing", done, max(count, 1))
            stop = done + NODES_AT_ONCE
            count, done = (
                gather(self.game, self.memory.table, self.advisers, start, scratch, (done, stop, count)),
                stop,
            )
        return little_endian(scratch[2][: 3 * count])

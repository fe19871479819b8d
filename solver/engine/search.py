"""The complete search of a plugged-in game."""

from typing import NamedTuple

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Numbers, Words
from surecell.kernels.jit import kernel
from surecell.kernels.plug_ins import MOVE_BITS
from surecell.solver.branches import little_endian, moves_to, place_branches, steps_of
from surecell.solver.engine.explorer import Explorer, Style, new_scratch, new_store
from surecell.solver.stored import Ending, StoredSearch

THOROUGH = Style(children_at_once=24)


class Problem(NamedTuple):
    """A game, and the position to start from."""

    explorer: Explorer
    settings: Words
    start: bytes  # Every row has as many bytes.
    most_moves: int  # The room that `list_moves` is given.


@kernel
def place_steps(
    parents: Numbers, moves: Numbers, below: Numbers, steps: Numbers, first: int, last: int
) -> int:
    return place_branches(parents, moves, below, steps, first, last, MOVE_BITS)


class Search(StoredSearch):
    """Every position that the moves reach, the most promising first, until one is won.

    `run` raises LimitReachedError or MemoryError at a limit. The positions come in the same order on
    every run, however it is cut into parts.
    """

    def __init__(self, problem: Problem, watch: Watcher, style: Style = THOROUGH, salt: int = 0) -> None:
        self.problem, self.watch, self.ending = problem, watch, Ending.OPEN
        self.style = style._replace(seed=style.seed % 2**63)
        self.most_at_once = problem.most_moves + style.children_at_once
        watch.reserve(self.most_at_once * (len(problem.start) + 32))
        self.scratch = new_scratch(problem.start, problem.most_moves, self.most_at_once)
        self.store = new_store(self.scratch.words.shape[1], salt)

    def next_stop(self, positions: int) -> int:
        return min(super().next_stop(positions), positions)

    def explore(self, enough: int) -> int:
        return self.problem.explorer(self.problem.settings, self.style, self.store, self.scratch, enough)

    def winning_line(self) -> list[int]:
        """The moves from the start, once the ending is WON."""
        return moves_to(self, self.count - 1)

    def steps(self) -> bytes:
        """A binary certificate's steps, once the ending is CLOSED. The search cannot be run afterwards."""
        return little_endian(steps_of(self, Numbers, place_steps))

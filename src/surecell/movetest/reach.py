"""Can legal moves lead from one position to another? "No" is said only when it is certain."""

import heapq
from functools import cache, cached_property
from typing import NamedTuple

from surecell.movetest.boards import Board, Tables, sent_home
from surecell.movetest.budget import STEP, Budget
from surecell.spec.rules import DECK

MOST_POSITIONS = 3000
FEWER_POSITIONS = 200  # For a position's other successors, once one search from it has been in vain.


class Finding(NamedTuple):
    reachable: bool | None
    """None if the search reached its bound."""
    why_not: str = ""


class Reach:
    """Questions about what one key leads to."""

    def __init__(self, tables: Tables, start: Board, budget: Budget) -> None:
        self.tables, self.start, self.budget = tables, start, budget
        self.most = MOST_POSITIONS
        self.after_autoplay: dict[tuple[int, ...], set[Board]] = {}

    @cached_property
    def near(self) -> set[Board]:
        return {self.start, *self.tables.successors(self.start)}

    def to(self, goal: Board) -> Finding:
        if goal in self.near:
            return Finding(True)
        if any(after < before for after, before in zip(goal.home, self.start.home, strict=True)):
            return Finding(False, "cards never leave a foundation")
        # A card that lies where no move can put it has never moved, and nor has any card under it.
        fixed = {}
        for column in goal.columns:
            if dealt := self.tables.dealt(column):
                if not any(before.startswith(column[:dealt]) for before in self.start.columns):
                    return Finding(False, self.misplaced(column[:dealt]))
                fixed[column[0]] = dealt
        if goal.home != self.start.home:
            if goal.home not in self.after_autoplay:
                self.budget.spend(2 * STEP * len(self.near))
                self.after_autoplay[goal.home] = {sent_home(key, goal.home) for key in self.near}
            if goal in self.after_autoplay[goal.home]:
                return Finding(True)
        return self.search(goal, fixed)

    def misplaced(self, cards: bytes) -> str:
        rules, card = self.tables.rules, DECK[cards[-1]]
        if len(cards) == 1:
            return f"{card} may not fill an empty column, which takes {rules.empty_column}"
        if any(cards[-2:] in column for column in self.start.columns):
            return f"{card} and {DECK[cards[-2]]} are not a run, so nothing under them can change"
        return f"{card} does not go on {DECK[cards[-2]]} when building by {rules.build}"

    def search(self, goal: Board, fixed: dict[int, int]) -> Finding:
        """Try every position that could still lead to the goal, those most like it first."""
        by_foot = {column[0]: column for column in goal.columns if column}

        @cache
        def astray(column: bytes) -> int:
            """How many of its cards have yet to move."""
            in_place = not column or by_foot.get(column[0], b"").startswith(column)
            return 0 if in_place else 1 + astray(column[:-1])

        seen, waiting = {self.start}, [(0, 0, self.start)]
        while waiting and len(seen) <= self.most:
            _, depth, key = heapq.heappop(waiting)
            for after in self.tables.successors(key, fixed):
                self.budget.spend(STEP)
                if after == goal:
                    return Finding(True)
                if after in seen or (after.home != key.home and any(map(int.__gt__, after.home, goal.home))):
                    continue
                seen.add(after)
                distance = sum(map(astray, after.columns)) + len(after.cells.translate(None, goal.cells))
                heapq.heappush(waiting, (2 * distance + depth, depth + 1, after))
        if waiting:
            self.most = FEWER_POSITIONS
            return Finding(None)
        return Finding(False, "a complete search found no legal moves that lead there")

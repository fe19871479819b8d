"""Can legal moves lead from one position to another? "No" is said only when it is certain."""

import heapq
from functools import cache, cached_property
from typing import NamedTuple

from surecell.movetest.boards.board import NO_CARD, Board, Tables, face_up
from surecell.movetest.budget import STEP, Budget
from surecell.spec.rules import DECK

MOST_POSITIONS = 3000
FEWER_POSITIONS = 200  # For a position's other successors, once one search from it has been in vain.


class Finding(NamedTuple):
    reachable: bool | None
    """None if the search reached its bound."""
    why_not: str = ""


class Reach:
    """Questions about what one key leads to, in FreeCell. patience_reach.py extends it."""

    cost = STEP
    """Of each position that a search meets."""

    def __init__(self, tables: Tables, start: Board, budget: Budget) -> None:
        self.tables, self.start, self.budget = tables, start, budget
        self.most = MOST_POSITIONS * STEP // self.cost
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
        return Finding(True) if self.is_autoplayed(goal) else self.search(goal, fixed)

    def is_autoplayed(self, goal: Board) -> bool:
        """Is it at most one move away, but for moves home?"""
        if goal.home == self.start.home:
            return False
        if goal.home not in self.after_autoplay:
            self.budget.spend(2 * self.cost * len(self.near))
            self.after_autoplay[goal.home] = {self.tables.sent_home(key, goal.home) for key in self.near}
        return goal in self.after_autoplay[goal.home]

    def misplaced(self, cards: bytes) -> str:
        if len(cards) == 1:
            return self.cannot_put(cards[0], NO_CARD)
        if any(cards[-2:] in column for column in self.start.columns):
            return f"{DECK[cards[-1]]} and {DECK[cards[-2]]} are not a run, so nothing under them can change"
        return self.cannot_put(cards[-1], cards[-2])

    def cannot_put(self, card: int, under: int) -> str:
        if under == NO_CARD:
            return f"{DECK[card]} may not fill an empty column, which takes {self.tables.rules.empty_column}"
        return f"{DECK[card]} does not go on {DECK[under]} when building by {self.tables.rules.build}"

    def is_hopeless(self, key: Board, after: Board, goal: Board) -> bool:
        """Has the move from `key` put the goal out of reach for certain?"""
        return after.home != key.home and any(map(int.__gt__, after.home, goal.home))

    def search(self, goal: Board, fixed: dict[int, int]) -> Finding:
        """Try every position that could still lead to the goal, those most like it first."""
        columns = list(map(face_up, goal.columns))

        @cache
        def out_of_place(column: bytes) -> int:
            """How many of its cards have yet to move."""
            in_place = any(each.startswith(face_up(column)) for each in columns)
            return 0 if in_place else 1 + out_of_place(column[:-1])

        seen, waiting = {self.start}, [(0, 0, self.start)]
        while waiting and len(seen) <= self.most:
            _, depth, key = heapq.heappop(waiting)
            for after in self.tables.successors(key, fixed):
                self.budget.spend(self.cost)
                if after == goal:
                    return Finding(True)
                if after in seen or self.is_hopeless(key, after, goal):
                    continue
                seen.add(after)
                distance = sum(map(out_of_place, after.columns)) + len(
                    after.cells.translate(None, goal.cells)
                )
                distance += len(after.stock + after.waste) - len(goal.stock + goal.waste)
                heapq.heappush(waiting, (2 * distance + depth, depth + 1, after))
        if waiting:
            self.most = FEWER_POSITIONS * STEP // self.cost
            return Finding(None)
        return Finding(False, "a complete search found no legal moves that lead there")

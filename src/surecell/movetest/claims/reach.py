"""Can legal moves lead from one position to another? "No" is said only when it is certain."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import NamedTuple

from surecell.movetest.boards.board import RESERVE, Board, face_up, hidden_in
from surecell.movetest.boards.tables import Tables
from surecell.movetest.budget import STEP, Budget
from surecell.spec.patience import Refill, Stock, Together

MOST_POSITIONS = 3000
FEWER_POSITIONS = 200  # For a position's other successors, once one search from it has been in vain.
FOOT = 128  # No card's number. It stands before a column's cards.


class Finding(NamedTuple):
    reachable: bool | None
    """None if the search reached its bound."""
    why_not: str = ""


class Goal:
    """A key, and what no move can bring about in it. Every position on the way there has that already."""

    def __init__(self, tables: Tables, start: Board, key: Board) -> None:
        self.tables, self.key, rules = tables, key, tables.rules
        by_place = tables.order_matters(key)
        self.feet = [bytes([FOOT + at * by_place]) for at in range(rules.columns)]
        self.fixed: dict[bytes, str] = {}
        """Cards that lie together, and why they must have all along."""
        stock = start.pile("stock")
        to_be_dealt = b"" if tables.draw else stock[: len(stock) - len(key.pile("stock"))]
        if rules.refill != Refill.NONE:
            to_be_dealt = b"".join(start.others)
        for foot, column in zip(self.feet, key.columns, strict=True):
            cards, hidden, names = face_up(column), hidden_in(column), tables.names(key, column).split()
            if hidden:
                why = f"{names[hidden - 1]} is face down, so it and its cover cannot have moved"
                self.fixed |= {foot + column[:hidden]: why, foot + cards[: hidden + 1]: why}
            if cards and not tables.fills[cards[0]] and cards[0] not in to_be_dealt:
                why = f"{names[0]} may not fill an empty column, which takes {rules.empty_column}"
                self.fixed[foot + cards[:1]] = why
            for row in [row for row in tables.breaks(cards) if cards[row] not in to_be_dealt]:
                card, under = names[row], names[row - 1]
                self.fixed[cards[row - 1 : row + 1]] = (
                    f"{card} does not go on {under} when building by {rules.build}"
                )
                if rules.sequence_move != Together.FACE_UP:
                    why = f"{card} and {under} are not a run, so nothing under them can change"
                    self.fixed.setdefault(foot + cards[: row + 1], why)

    def obstacle(self, start: Board) -> str:
        """A rule that any moves from the start to the goal would have to break, if one is plain to see."""
        tables, goal = self.tables, self.key
        if not tables.worries_back and any(map(int.__lt__, goal.home, start.home)):
            return "cards never leave a foundation"
        stock, left = start.pile("stock"), goal.pile("stock")
        at_once = len(goal.columns) if tables.rules.stock == Stock.DEAL else 1
        if tables.draw:
            talon = iter(start.pile("waste") + stock)
            if not all(card in talon for card in goal.pile("waste") + left):
                return "the cards of the stock and the waste keep their order, and no card joins them"
        elif left and (not stock.endswith(left) or (len(stock) - len(left)) % at_once):
            each = ", one for every column," * (at_once > 1)
            return f"cards leave the stock in their order{each} and never return"
        if not all(start.pile(name).startswith(goal.pile(name)) for name in RESERVE[: len(goal.reserve)]):
            return "cards leave the reserve from the top, and no card joins it"
        if tables.has_hole and Counter(start.pile("hole")) - Counter(goal.pile("hole")):
            return "cards never leave the hole"
        if goal.redeals < start.redeals or goal.base != start.base:
            return "the base rank stays as it is, and redeals are never taken back"
        columns = b"".join(map(bytes.__add__, self.feet, start.columns))
        columns += b"".join(map(bytes.__add__, self.feet, map(face_up, start.columns)))
        return next((why for cards, why in self.fixed.items() if cards not in columns), "")


class Reach:
    """Questions about what one key leads to: by the solver's moves, or else by `successors`."""

    def __init__(
        self,
        tables: Tables,
        start: Board,
        budget: Budget,
        successors: Callable[[Board], Iterable[Board]] | None = None,
    ) -> None:
        self.tables, self.start, self.budget = tables, start, budget
        self.successors, self.most = successors or tables.successors, MOST_POSITIONS
        self.after_autoplay: dict[tuple[int, ...], set[Board]] = {}

    @cached_property
    def near(self) -> set[Board]:
        return {self.start, *self.successors(self.start)}

    @cached_property
    def after_turns(self) -> set[Board]:
        """Solvers often take any number of draws and then a move for one move."""
        keys = self.tables.turns(self.start)[1:]
        found = {*keys, *(after for key in keys for after in self.successors(key))}
        self.budget.spend(STEP * len(found))
        return found

    def to(self, key: Board) -> Finding:
        if key in self.near or self.is_autoplayed(key):
            return Finding(True)
        goal = Goal(self.tables, self.start, key)
        if why_not := goal.obstacle(self.start):
            return Finding(False, why_not)
        return Finding(True) if key in self.after_turns else self.search(goal)

    def is_autoplayed(self, goal: Board) -> bool:
        """Is it at most one move away, but for moves home?"""
        if goal.home == self.start.home:
            return False
        if goal.home not in self.after_autoplay:
            self.budget.spend(2 * STEP * len(self.near))
            self.after_autoplay[goal.home] = {self.tables.sent_home(key, goal.home) for key in self.near}
        return goal in self.after_autoplay[goal.home]

    def search(self, goal: Goal) -> Finding:
        """Try every position that could still lead to the goal, those most like it first."""
        columns = list(map(face_up, goal.key.columns))

        @cache
        def to_move(column: bytes) -> int:
            """How many of its cards have yet to."""
            in_place = any(each.startswith(face_up(column)) for each in columns)
            return 0 if in_place else 1 + to_move(column[:-1])

        seen, waiting = {self.start}, [(0, 0, self.start)]
        while waiting and len(seen) <= self.most:
            _, depth, key = heapq.heappop(waiting)
            for after in self.successors(key):
                self.budget.spend(STEP)
                if after == goal.key:
                    return Finding(True)
                if after in seen or goal.obstacle(after):
                    continue
                seen.add(after)
                distance = sum(map(to_move, after.columns)) + len(after.cells.translate(None, goal.key.cells))
                distance += sum(map(len, after.others)) - len(after.pile("hole"))
                heapq.heappush(waiting, (2 * distance + depth, depth + 1, after))
        if waiting:
            self.most = FEWER_POSITIONS
            return Finding(None)
        return Finding(False, "a complete search found no legal moves that lead there")

"""Can a patience's moves lead from one position to another? What no move can undo says "no" early."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from surecell.movetest.boards.board import DOWN, NO_CARD, Board, Tables, face_up, hidden_in
from surecell.movetest.boards.patience_boards import PatienceTables
from surecell.movetest.budget import STEP, Budget
from surecell.movetest.claims.reach import Finding, Reach
from surecell.spec.patience import Stock
from surecell.spec.rules import DECK


class PatienceReach(Reach):
    tables: PatienceTables
    cost = 10 * STEP

    @cached_property
    def after_turns(self) -> set[Board]:
        """Solvers often take any number of draws and then a move for one move."""
        keys = self.tables.turns(self.start)
        found = {*keys, *(after for key in keys for after in self.tables.successors(key))}
        self.budget.spend(self.cost * len(found))
        return found

    def to(self, goal: Board) -> Finding:
        if goal in self.near:
            return Finding(True)
        if why_not := self.obstacle(self.start, goal):
            return Finding(False, why_not)
        if goal in self.after_turns or self.is_autoplayed(goal):
            return Finding(True)
        return self.search(goal, {})

    def is_hopeless(self, key: Board, after: Board, goal: Board) -> bool:
        return bool(self.obstacle(after, goal))

    def obstacle(self, start: Board, goal: Board) -> str:
        """A rule that any moves from the start to the goal would have to break, if one is plain to see."""
        if not self.tables.worries_back and any(map(int.__lt__, goal.home, start.home)):
            return "cards never leave a foundation"
        dealt = b""
        if self.tables.game.stock == Stock.DEAL:
            dealt = start.stock[: len(start.stock) - len(goal.stock)]
            if dealt + goal.stock != start.stock or (goal.stock and len(dealt) % len(goal.columns)):
                return "cards leave the stock in their order, one for every column, and never return"
        else:
            talon = iter(start.waste + start.stock)
            if not all(card in talon for card in goal.waste + goal.stock):
                return "the cards of the stock and the waste keep their order, and no card joins them"
        for index, column in enumerate(goal.columns):
            hidden = hidden_in(column)
            befores = [start.columns[index]] if self.tables.order_matters(goal) else start.columns
            if hidden and not any(
                before.startswith(column[:hidden]) and before[hidden] % DOWN == column[hidden]
                for before in befores
            ):
                return (
                    f"{DECK[column[hidden - 1] % DOWN]} is face down, so it and its cover cannot have moved"
                )
        # A card lies where it did, or where it was dealt, or where a move may put it.
        for under, card in rests(goal) - rests(start):
            if card not in dealt and not (
                self.tables.fills[card] if under == NO_CARD else under in self.tables.parents[card]
            ):
                return self.cannot_put(card, under)
        return ""


def rests(board: Board) -> Counter[tuple[int, int]]:
    """Each card of the columns after the one that it lies on, which at a foot is NO_CARD."""
    return Counter(pair for column in board.columns for pair in pairwise([NO_CARD, *face_up(column)]))


def reach_from(tables: Tables, start: Board, budget: Budget) -> Reach:
    return (PatienceReach if isinstance(tables, PatienceTables) else Reach)(tables, start, budget)

"""The claim keeps-wins: following a function from a winnable position."""

import heapq
from collections.abc import Callable

from surecell.answers.accepting import checked_solution
from surecell.game.games import game_of
from surecell.game.play import apply_move
from surecell.movetest.boards.board import Board, board_of, position_of
from surecell.movetest.claims import explaining
from surecell.movetest.claims.oracle import Oracle
from surecell.movetest.report import Counterexample

MOST_CALLS, MOST_SOLVES = 40, 20  # In following the function from one position;
TO_THE_END = 25  # and how many times as many in following it to a win.
LOST = "its moves lead only to certified losses or in circles"


class Pursuit:
    """From a winnable position, the function must reach a winnable one that is further on.

    A function that does so everywhere wins everywhere, as progress is bounded. That leaves later positions
    to be tried in their own right. Where they will not be, the function is followed `to_the_end`.
    """

    def __init__(
        self, oracle: Oracle, ask: Callable[[Board], dict[Board, Board]], start: Board, to_the_end: bool
    ) -> None:
        self.oracle, self.tables, self.ask = oracle, oracle.tables, ask
        self.start, self.to_the_end = start, to_the_end
        self.answers: dict[Board, tuple[Board, dict[Board, Board]]] = {}
        """By key: the board that the function was asked about, and what it offered."""

    def outcome(self) -> bool | None:
        """Does the claim hold here? None if a bound was reached.

        If not, all that the function reaches is in `answers`, none of it won, or is a certified loss.
        """
        tables, oracle, start = self.tables, self.oracle, self.tables.key_of(self.start)
        level, is_certain = tables.progress(start), True
        calls, solves = (most * (TO_THE_END if self.to_the_end else 1) for most in (MOST_CALLS, MOST_SOLVES))
        # Boards, not keys: the function might treat two orders of the same columns differently.
        seen, keys = {self.start}, {start}
        waiting: list[tuple[tuple[int, ...], Board, Board]] = [((), start, self.start)]
        while waiting and calls and solves:
            _, key, board = heapq.heappop(waiting)
            if tables.is_won(key):
                return True
            if tables.progress(key) > level:
                solves -= key not in oracle.known
                if not (winnable := oracle.winnable(key, self.to_the_end)):
                    is_certain &= winnable is False
                    continue
                if not self.to_the_end:
                    return True
            offered, calls = self.ask(board), calls - 1
            self.answers.setdefault(key, (board, offered))
            if board is self.start and not (winnable := oracle.winnable(key, self.to_the_end)):
                return None if winnable is None else True
            for key, after in offered.items():
                if after not in seen:
                    # While a move along a known win is on offer, following it costs less than the solver.
                    is_doubtful = not oracle.plainly_winnable(key)
                    rank = (key in keys, is_doubtful, -tables.progress(key), len(key.cells))
                    heapq.heappush(waiting, (rank, key, after))
                    seen.add(after)
                    keys.add(key)
        return False if is_certain and not waiting else None

    def counterexample(self) -> Counterexample | None:
        """Blame the move where the function leaves a checked solution for good. None without one."""
        tables, oracle = self.tables, self.oracle
        if not (solution := oracle.solve(self.start).solution):
            return None
        line = oracle.keys_along(solution)
        last = max(step for step, key in enumerate(line) if key in self.answers)
        (board, offered), needed = self.answers[line[last]], line[last + 1]
        offers = explaining.Offers(tables, board)
        position, move = offers.position, offers.moves[needed]
        after = apply_move(tables.game, position, move)
        # The solution may have these columns in another order than the function had.
        if not (rest := oracle.solve(board_of(after)).solution):
            return None
        reason = f"{LOST}, never to what that move gives"
        for sent in filter(None, (explaining.autoplayed(tables, needed, key) for key in offered)):
            reason = f"it makes that move, but then sends {sent} home, which loses"
        found = Counterexample(
            position=position,
            fault="loses-win",
            reason=reason,
            move=offers.name_move(move),
            successor=str(after),
            solution=checked_solution(game_of(position, tables.game), [move, *rest.moves]),
            offers=tuple(map(offers.name, offered)),
        )
        if board is self.start:
            return found
        position = position_of(tables.game, self.start)
        names = tuple(map(explaining.Offers(tables, self.start).name, self.answers[line[0]][1]))
        return Counterexample(
            position=position, fault="loses-win", reason=LOST, solution=solution, offers=names, later=found
        )

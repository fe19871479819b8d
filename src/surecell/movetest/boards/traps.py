"""Winnable positions at which some move loses, found by searching small endgames. It suits any game."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable
from random import Random

from surecell.movetest.boards.board import Board
from surecell.movetest.boards.tables import Tables
from surecell.spec.patience import TURNS
from surecell.spec.rules import HOME, Move

NEAREST = 60  # The most positions of one endgame whose moves are listed,
MOST_POSITIONS = 300  # and of all the endgames that are searched for one trap.


class Endgame:
    """The keys nearest to a start, and which of them are certainly won or lost."""

    def __init__(self, tables: Tables, start: Board) -> None:
        key = tables.key_of(start)
        self.moves: dict[Board, list[tuple[Move, Board]]] = {}
        self.parents: dict[Board, list[Board]] = {key: []}
        self.boards = {key: start}
        """Each key with its columns where play has left them."""
        won: list[Board] = []
        waiting = [(0, key)]
        while waiting and len(self.moves) + len(won) < NEAREST:
            key = heapq.heappop(waiting)[1]
            if tables.is_plainly_won(key):
                won.append(key)
                continue
            for move, board in tables.moves(self.boards[key]):
                after = tables.key_of(board)
                if self.boards.setdefault(after, board) is board:
                    heapq.heappush(waiting, (-tables.progress(after), after))
                self.moves.setdefault(key, []).append((move, after))
                self.parents.setdefault(after, []).append(key)
        self.winnable = self.leading_to(won)
        self.lost = self.parents.keys() - self.leading_to([*won, *(key for _, key in waiting)])

    def leading_to(self, goals: Iterable[Board]) -> set[Board]:
        found = set(waiting := list(goals))
        while waiting:
            fresh = set(self.parents[waiting.pop()]) - found
            found |= fresh
            waiting += fresh
        return found


def kind_of(tables: Tables, key: Board, move: Move, after: Board) -> tuple[str, str, int]:
    """What a pruning rule might go by: the kinds of place, and how far a card gets ahead at home."""
    ahead = 0
    if move.target == HOME:
        ahead = min(2, (sum(tables.out(key)) - sum(tables.out(after))) // 4 - min(key.home))
    return move.source.kind, move.target.kind, ahead


def before_a_trap(tables: Tables, chance: Random, build: Callable[[], Board]) -> list[Board]:
    """Such a board, mostly with the rarest kind of losing move; then the winnable keys around it.

    If no move loses, any winnable board comes first. If none was found, the list is empty.
    """
    traps: dict[tuple[str, str, int], list[list[Board]]] = defaultdict(list)
    winnable: list[Board] = []
    searched = 0
    while searched < MOST_POSITIONS:
        start = build()
        endgame = Endgame(tables, start)
        searched += 5 + len(endgame.moves)
        around = sorted(endgame.winnable)
        winnable = [start, *around] if around else winnable
        for key in around:
            for move, after in endgame.moves.get(key, []):
                if after in endgame.lost and move not in TURNS:
                    traps[kind_of(tables, key, move, after)].append([endgame.boards[key], *around])
    if not traps:
        return winnable
    [same_kind] = chance.choices(list(traps.values()), [len(each) ** -2 for each in traps.values()])
    return chance.choice(same_kind)

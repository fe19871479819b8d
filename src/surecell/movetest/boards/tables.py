"""A game's rules on boards: look-up tables filled in from the spec, and the solver's compiled moves.

They build positions and search. No counterexample rests on them alone.
"""

import threading
from functools import cache, partial

from surecell.game.piles import KINDS
from surecell.game.play import AnyRules, building
from surecell.game.settings import widened
from surecell.kernels.arrays import Numbers, zeros
from surecell.movetest.boards.board import (
    DOWN,
    NO_CARD,
    NUMBER_OF,
    OTHERS,
    WHOLE_SUITS,
    Board,
    cards_out,
    face_up,
    key_of,
    with_card_home,
)
from surecell.solver.patience import rows
from surecell.solver.patience.moves import MOST_MOVES
from surecell.solver.patience.stepping import play_each, play_home
from surecell.spec.patience import DRAWN, TURNS, Foundations
from surecell.spec.rules import DECK, KING, Move, builds_on, fills_empty_column

OURS = bytes([NO_CARD, *range(NO_CARD), *range(DOWN, DOWN + NO_CARD)])
SOLVERS = bytes([0, *map(rows.byte_of, DECK), *(rows.byte_of(card) + rows.FACE_DOWN for card in DECK)])
TO_SOLVER, FROM_SOLVER = bytes.maketrans(OURS, SOLVERS), bytes.maketrans(SOLVERS, OURS)


class Tables(threading.local):
    """Each thread has its own, since the kernels write in its buffers."""

    def __init__(self, game: AnyRules) -> None:
        self.game, self.rules = game, widened(game)
        """The rules as they were given, and with every setting."""
        rules, builds = self.rules, building(game)
        self.parents = [{NUMBER_OF[on] for on in DECK if builds_on(builds, card, on)} for card in DECK]
        self.fills = [fills_empty_column(builds, card) for card in DECK]
        self.won = (KING,) * 4 * rules.decks
        self.draw = DRAWN.get(rules.stock, 0)
        self.others = [kind for kind in OTHERS if KINDS[kind].count_in(rules)]
        """Those that the game has."""
        self.whole_suits = rules.foundations == Foundations.WHOLE_SUITS
        self.worries_back = rules.foundations == Foundations.WORRY_BACK

        self.settings, self.width = rows.settings_of(rules), rows.row_width(rules)
        self.move_of = cache(partial(rows.spec_move, rows.places_of(rules)))
        self.listed, self.rows = zeros(Numbers, 2 * MOST_MOVES), bytearray(MOST_MOVES * self.width)

    def row_of(self, board: Board) -> bytearray:
        return bytearray(rows.packed(self.rules, *board, TO_SOLVER))

    def board_in(self, row: bytearray) -> Board:
        home, cells, columns, (stock, waste, *reserve) = rows.unpacked(self.rules, row, FROM_SOLVER)
        return Board(home, cells, columns, (stock, waste, b"".join(reserve)))

    def order_matters(self, board: Board) -> bool:
        return not self.draw and bool(board.pile("stock"))

    def key_of(self, board: Board) -> Board:
        key = key_of(board)
        return key._replace(columns=board.columns) if self.order_matters(board) else key

    def moves(self, board: Board) -> list[tuple[Move, Board]]:
        """Each legal move, runs included, and what it gives. One empty place stands for all alike."""
        found, width = play_each(self.settings, self.row_of(board), self.listed, self.rows), self.width
        return [
            (self.move_of(self.listed[at]), self.board_in(self.rows[at * width : (at + 1) * width]))
            for at in range(found)
        ]

    def successors(self, key: Board) -> list[Board]:
        return [self.key_of(after) for _, after in self.moves(key)]

    def turns(self, key: Board) -> list[Board]:
        """The key, and all that turning the stock alone leads to."""
        keys = [key]
        for last in keys:
            turned = [self.key_of(after) for move, after in self.moves(last) if move in TURNS]
            keys += [after for after in turned if after not in keys]
        return keys

    def sent_home(self, board: Board, ceiling: tuple[int, ...], turns: int = 0) -> Board:
        """The key after every move home within `ceiling`, with up to so many turns between two."""
        row = self.row_of(board)
        play_home(self.settings, row, bytearray(ceiling), turns, self.listed, self.rows)
        return self.key_of(self.board_in(row))

    def is_plainly_won(self, board: Board) -> bool:
        """Do moves home and turns of the stock win it?"""
        return self.sent_home(board, self.won, 2 * sum(map(len, board.others))).home == self.won

    def breaks(self, column: bytes) -> list[int]:
        """The rows of the cards that are not built on the one before. A face-down card is nobody's parent."""
        cards = face_up(column)
        return [row for row in range(1, len(column)) if column[row - 1] not in self.parents[cards[row]]]

    def dealt(self, column: bytes) -> int:
        """How many cards at a column's foot no move can have put there."""
        breaks = self.breaks(column)
        return breaks[-1] + 1 if breaks else int(bool(column) and not self.fills[column[0]])

    def progress(self, board: Board) -> int:
        """A number that is highest when the game is won."""
        breaks = sum(len(self.breaks(column)) for column in board.columns)
        return sum(board.home) - breaks - 2 * sum(map(len, board.others))

    def at_most(self, board: Board, max_cards: int) -> Board:
        """The board with its lowest cards at home, wherever they lay, so that at most so many are out."""
        while len(out := cards_out(board.home)) > max_cards:
            for card in (
                reversed(WHOLE_SUITS[out[0] & 3]) if self.whole_suits else out[: len(out) - max_cards]
            ):
                board = with_card_home(board, card)
        return board


tables_of = cache(Tables)

"""A game's rules on boards: look-up tables filled in from the spec, and the solver's compiled moves.

They build positions and search. No counterexample rests on them alone.
"""

import threading
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial

from surecell.game.play import AnyRules, building
from surecell.game.settings import widened
from surecell.kernels.arrays import Numbers, zeros
from surecell.movetest.boards.board import (
    DOWN,
    GAP,
    NO_CARD,
    RESERVE,
    Board,
    cards_by_number,
    cards_out,
    face_up,
    key_of,
    trimmed,
    with_count,
    without_card,
)
from surecell.solver.patience import rows
from surecell.solver.patience.moves import MOST_MOVES
from surecell.solver.patience.stepping import play_each, play_home
from surecell.spec.patience import TURNS
from surecell.spec.patience_settings import (
    AS_DEALT,
    DRAWN,
    FROM_RESERVE,
    HOLES,
    NO_BUILDING,
    UNLIMITED,
    Foundations,
    Refill,
    Stock,
    suit_of_foundation,
)
from surecell.spec.rules import ACE, DECK, KING, Move, builds_on, fills_empty_column

OURS = bytes([NO_CARD, *range(NO_CARD), *range(DOWN, DOWN + NO_CARD)])
SOLVERS = bytes([0, *map(rows.byte_of, DECK), *(rows.byte_of(card) + rows.FACE_DOWN for card in DECK)])
TO_SOLVER, FROM_SOLVER = bytes.maketrans(OURS, SOLVERS), bytes.maketrans(SOLVERS, OURS)


class Tables(threading.local):
    """Each thread has its own, since the kernels write in its buffers."""

    def __init__(self, game: AnyRules) -> None:
        self.game, self.rules = game, widened(game)
        """The rules as they were given, and with every setting."""
        rules, builds = self.rules, building(game)
        parents = [] if rules.build == NO_BUILDING else list(enumerate(DECK))
        self.parents = [{number for number, on in parents if builds_on(builds, card, on)} for card in DECK]
        self.fills = [fills_empty_column(builds, card) for card in DECK]
        self.floor = KING - rules.ranks
        """What an empty foundation counts."""
        self.won, self.empty = (KING,) * 4 * rules.decks, (self.floor,) * 4 * rules.decks
        self.suits = [suit_of_foundation(rules.suits, number) for number in range(len(self.won))]
        """Of each foundation."""
        self.bases = range(ACE, rules.ranks + 1) if rules.base == AS_DEALT else [int(rules.base)]
        self.redeals = range(1 if rules.passes == UNLIMITED else rules.passes)
        self.draw, self.has_hole = DRAWN.get(rules.stock, 0), rules.foundations in HOLES
        has = {"stock": rules.stock != Stock.NONE, "waste": self.draw, "hole": self.has_hole}
        self.others = [*filter(has.get, has), *RESERVE[: rules.reserve]]
        """Those that the game has."""
        self.whole_suits = rules.foundations == Foundations.WHOLE_SUITS
        self.worries_back = rules.foundations == Foundations.WORRY_BACK

        self.settings, self.width = rows.settings_of(rules), rows.row_width(rules)
        self.move_of = cache(partial(rows.spec_move, rows.places_of(rules)))
        self.listed, self.rows = zeros(Numbers, 2 * MOST_MOVES), bytearray(MOST_MOVES * self.width)

    def row_of(self, board: Board) -> bytearray:
        others = [board.pile(name) for name in ("stock", "waste", *RESERVE[: self.rules.reserve])]
        home = board.pile("hole")[-1:].translate(TO_SOLVER) or board.home
        row = bytearray(rows.packed(self.rules, home, board.cells, board.columns, others, TO_SOLVER))
        row[rows.REDEALS], row[rows.BASE] = board.redeals, board.base
        return row

    def board_in(self, row: bytearray) -> Board:
        home, cells, columns, (stock, waste, *reserve) = rows.unpacked(self.rules, row, FROM_SOLVER)
        hole = b""
        if self.has_hole:  # A row has only its top card.
            home, hole = self.empty, bytes(home[:1]).translate(FROM_SOLVER)
            held = face_up(b"".join([cells, *columns, stock, hole, *reserve]))
            hole = bytes((Counter(self.lacking(home)) - Counter(held)).elements()) + hole
        others = trimmed((stock, waste, hole, *reserve))
        return Board(home, cells, columns, others, row[rows.REDEALS], row[rows.BASE])

    def names(self, board: Board, cards: Iterable[int]) -> str:
        card_of = cards_by_number(board.base, self.rules.ranks)
        return " ".join(str(card_of[card % DOWN]) for card in cards)

    def lacking(self, home: tuple[int, ...]) -> list[int]:
        return cards_out(home, self.rules.suits)

    def out(self, board: Board) -> list[int]:
        """The cards that are neither on a foundation nor in the hole, lowest first."""
        cards = self.lacking(board.home)
        return list((Counter(cards) - Counter(board.pile("hole"))).elements()) if self.has_hole else cards

    def whole_suit(self, suit: int) -> bytes:
        return bytes(range(4 * self.floor + suit, NO_CARD, 4))[::-1]

    def is_won(self, board: Board) -> bool:
        if self.has_hole:
            return not any((board.cells.strip(GAP), *board.columns, *board.reserve))
        return board.home == self.won

    def order_matters(self, board: Board) -> bool:
        return self.rules.stock == Stock.DEAL and bool(board.pile("stock"))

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
        ceiling = (255,) * len(self.won)  # A hole's byte is a card.
        return self.is_won(self.sent_home(board, ceiling, 2 * sum(map(len, board.others))))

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
        waiting = sum(map(len, board.others)) - len(board.pile("hole"))
        return board.cards_home - breaks - 2 * waiting

    def with_card_home(self, board: Board, card: int) -> Board:
        """The board with a card on the foundation that awaits it, or under the hole, wherever it lay."""
        hole = board.pile("hole")
        if self.has_hole:
            return without_card(board.with_piles({"hole": b""}), card).with_piles(
                {"hole": bytes([card]) + hole}
            )
        number = list(zip(board.home, self.suits, strict=True)).index(divmod(card, 4))
        return without_card(board, card)._replace(home=with_count(board.home, number, 1))

    def at_most(self, board: Board, max_cards: int) -> Board:
        """The board with its lowest cards at home, wherever they lay, so that at most so many are out."""
        while len(out := self.out(board)) > max_cards:
            for card in (
                self.whole_suit(out[0] & 3)[::-1] if self.whole_suits else out[: len(out) - max_cards]
            ):
                board = self.with_card_home(board, card)
        return self.settled(board)

    def settled(self, board: Board) -> Board:
        """Builders know only foundations, and may leave any column empty. This makes a position of theirs."""
        if self.has_hole:
            at_home = Counter(self.lacking(self.empty)) - Counter(self.lacking(board.home))
            hole = bytes(at_home.elements()) + board.pile("hole")
            board = board._replace(home=self.empty).with_piles({"hole": hole})
            board = board if hole else self.with_card_home(board, self.out(board)[0])
        sources = [RESERVE[0]] if self.rules.refill in FROM_RESERVE else []
        for name in ["waste", "stock"] if self.rules.refill == Refill.WASTE_THEN_STOCK else sources:
            while (pile := board.pile(name)) and b"" in board.columns:
                at = board.columns.index(b"")
                columns = (*board.columns[:at], pile[-1:], *board.columns[at + 1 :])
                board = board._replace(columns=columns).with_piles({name: pile[:-1]})
        return board


tables_of = cache(Tables)

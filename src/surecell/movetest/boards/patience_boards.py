"""The patiences' moves on boards, fast enough to search with. Tests hold them to the spec's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from surecell.movetest.boards.board import DOWN, GAP, Board, Tables, cards_out, face_up, key_of, with_count
from surecell.spec.patience import DRAWN, Foundations, PatienceRules, Stock, Together, building
from surecell.spec.rules import KING, SUITS, SequenceMove

WHOLE_SUITS = [bytes(range(4 * KING - 4 + suit, -1, -4)) for suit in SUITS]
ELSEWHERE = -1  # For the column that cards leave, when they leave none.


def in_order(home: tuple[int, ...]) -> tuple[int, ...]:
    """The higher foundation of each suit first."""
    return (*map(max, home[:4], home[4:]), *map(min, home[:4], home[4:])) if home[4:] else home


def uncovered(column: bytes) -> bytes:
    return column[:-1] + face_up(column[-1:])


def with_column(board: Board, index: int, cards: bytes) -> Board:
    return board._replace(columns=(*board.columns[:index], uncovered(cards), *board.columns[index + 1 :]))


class PatienceTables(Tables):
    game: PatienceRules

    def __init__(self, game: PatienceRules) -> None:
        is_limited = game.sequence_move == Together.LIMITED
        runs = SequenceMove.LIMITED if is_limited else SequenceMove.UNLIMITED
        super().__init__(replace(building(game), sequence_move=runs))
        self.game, self.won = game, (KING,) * 4 * game.decks
        self.talon = 2 if game.stock in DRAWN else int(game.stock == Stock.DEAL)
        self.hides = game.stock != Stock.NONE or game.sequence_move == Together.FACE_UP
        self.whole_suits = game.foundations == Foundations.WHOLE_SUITS
        self.worries_back = game.foundations == Foundations.WORRY_BACK

    def order_matters(self, board: Board) -> bool:
        return self.game.stock == Stock.DEAL and bool(board.stock)

    def key_of(self, board: Board) -> Board:
        key = key_of(board)
        return key._replace(columns=board.columns) if self.order_matters(board) else key

    def price(self, board: Board) -> int:
        """The spec tries every face-up card of the columns, and every other source, on every target."""
        places = len(board.columns) + self.rules.cells
        cards = sum(card < DOWN for column in board.columns for card in column)
        return 150 + 3 * places * (cards + self.rules.cells + len(board.home))

    def is_built(self, under: int, card: int) -> bool:
        """Are they part of a run? A face-down card is nobody's parent."""
        is_mixed = self.game.sequence_move == Together.ONE_SUIT and under & 3 != card & 3
        return card < DOWN and under in self.parents[card] and not is_mixed

    def progress(self, board: Board) -> int:
        breaks = sum(not self.is_built(*pair) for column in board.columns for pair in pairwise(column))
        return sum(board.home) - breaks - 2 * len(board.stock + board.waste)

    def lifted(self, key: Board, runs: bool = True) -> Iterator[tuple[bytes, Board, int]]:
        """The cards that may leave a column, a cell or the waste, what is left, and which column it was."""
        as_they_lie = self.game.sequence_move == Together.FACE_UP
        for index, column in enumerate(key.columns):
            for row in reversed(range(len(column))):
                yield column[row:], with_column(key, index, column[:row]), index
                under = column[row - 1]
                if not runs or not (under < DOWN if as_they_lie else self.is_built(under, column[row])):
                    break
        for index, card in enumerate(key.cells):
            yield bytes([card]), key._replace(cells=key.cells[:index] + key.cells[index + 1 :]), ELSEWHERE
        if key.waste:
            yield key.waste[-1:], key._replace(waste=key.waste[:-1]), ELSEWHERE

    def worried_back(self, key: Board) -> Iterator[tuple[bytes, Board, int]]:
        for number, count in enumerate(key.home):
            if count:
                left = key._replace(home=in_order(with_count(key.home, number, -1)))
                yield bytes([4 * count - 4 + number % 4]), left, ELSEWHERE

    def going_home(self, key: Board) -> Iterator[Board]:
        """The board after each move home."""
        leaving = self.lifted(key, runs=False)
        if self.whole_suits:
            columns = [each for each in enumerate(key.columns) if each[1][-KING:] in WHOLE_SUITS]
            leaving = ((cards[-KING:], with_column(key, at, cards[:-KING]), at) for at, cards in columns)
        for cards, left, _ in leaving:
            rank, suit = divmod(cards[-1], 4)
            if rank in (counts := key.home[suit::4]):
                yield left._replace(home=with_count(key.home, suit + 4 * counts.index(rank), len(cards)))

    def turned(self, key: Board) -> Board:
        """The key after a draw, a redeal or a deal; the same if the stock cannot be turned."""
        stock = key.stock
        if self.game.stock == Stock.DEAL:
            columns = tuple(column + stock[at : at + 1] for at, column in enumerate(key.columns))
            return self.key_of(key._replace(columns=columns, stock=stock[len(columns) :]))
        if not stock:
            return key._replace(stock=key.waste, waste=b"")
        count = DRAWN[self.game.stock]
        return key._replace(stock=stock[count:], waste=key.waste + stock[:count])

    def turns(self, key: Board) -> list[Board]:
        """The key, and all that turning the stock alone leads to."""
        keys = [key]
        while (key := self.turned(key)) not in keys:
            keys.append(key)
        return keys

    def successors(self, key: Board, fixed: Mapping[int, int] | None = None) -> Iterator[Board]:
        """As for FreeCell, but no card is `fixed`: two columns may have the same card at their feet."""
        free, empty = self.rules.cells - len(key.cells), key.columns.count(b"")
        is_limited = self.game.sequence_move == Together.LIMITED
        boards = [*self.going_home(key), self.turned(key)]
        for cards, left, source in (
            *self.lifted(key),
            *(self.worried_back(key) if self.worries_back else ()),
        ):
            if len(cards) == 1 and free:
                boards.append(left._replace(cells=left.cells + cards))
            for target, column in enumerate(key.columns):
                fits = column[-1] in self.parents[cards[0]] if column else self.fills[cards[0]]
                if not fits or target == source:
                    continue
                if not is_limited or len(cards) <= self.longest_run(free, empty - (not column)):
                    boards.append(with_column(left, target, column + cards))
        return iter(sorted(set(map(self.key_of, boards)) - {key}))

    def sent_home(self, board: Board, ceiling: tuple[int, ...] | None = None) -> Board:
        most, key = ceiling or self.won, self.key_of(board)
        while after := next((b for b in self.going_home(key) if all(map(int.__le__, b.home, most))), None):
            key = after
        return self.key_of(key)

    def is_plainly_won(self, board: Board) -> bool:
        """Do moves home and turns of the stock win it?"""
        seen = set()
        while (board := self.sent_home(board)) not in seen:
            seen.add(board)
            board = self.turned(board)
        return board.home == self.won

    def at_most(self, board: Board, max_cards: int) -> Board:
        while len(out := cards_out(board.home)) > max_cards:
            for card in reversed(WHOLE_SUITS[out[0] & 3]) if self.whole_suits else out[:1]:
                board = with_card_home(board, card)
        return board


def with_card_home(board: Board, card: int) -> Board:
    """The board with a card on the foundation that awaits it, wherever it lay."""
    piles = [board.cells, board.stock, board.waste, *board.columns]
    index = next(index for index, pile in enumerate(piles) if card in face_up(pile))
    row = face_up(piles[index]).index(card)
    piles[index] = uncovered(piles[index][:row] + (b"" if index else GAP) + piles[index][row + 1 :])
    number = (card & 3) + 4 * board.home[card & 3 :: 4].index(card >> 2)
    return Board(with_count(board.home, number, 1), piles[0], tuple(piles[3:]), piles[1], piles[2])

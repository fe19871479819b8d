"""What a game's deals can lead to. An engine may rely on that, so by default it is asked nothing else.

Play only uncovers dealt cards and builds on them. So a column is what is left of the one that was dealt
there, with a run on it, and the stock only shrinks. The limits are read off the deals themselves.
"""

from contextlib import suppress
from functools import cache
from random import Random
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.games import numbered_game
from surecell.game.play import AnyRules, is_freecell
from surecell.game.presets import GAMES, RULE_FILES, preset_named
from surecell.game.settings import differences
from surecell.movetest.boards.board import (
    DOWN,
    MOST_CARDS,
    NO_CARD,
    RESERVE,
    Board,
    board_of,
    face_down,
    face_up,
    hidden_in,
)
from surecell.movetest.boards.tables import Tables, tables_of
from surecell.spec.patience import Stock, Together

KINGS = bytes(range(NO_CARD - 4, NO_CARD))
SURVEYED = range(1, 33)  # Enough deals to see how long a column can be, where that varies.


class Limit(NamedTuple):
    """What one column is dealt."""

    cards: int
    face_down: int
    kings: range


class Deals:
    """With no `layout`, or one that cannot deal under the rules, any arrangement of the cards fits."""

    def __init__(self, tables: Tables, layout: str | None) -> None:
        self.tables, self.layout, starts = tables, None, []
        with suppress(InputError):
            starts = [start_of(tables.game, layout, number) for number in SURVEYED] if layout else []
            self.layout = layout
        self.limits = []
        for dealt in zip(*(start.columns for start in starts), strict=True):
            kings = [len(kings_in(column)) for column in dealt]
            counts = range(min(kings), max(kings) + 1)
            self.limits.append(Limit(max(map(len, dealt)), max(map(hidden_in, dealt)), counts))
        self.lengths = [limit.cards for limit in self.limits] or [MOST_CARDS] * tables.rules.columns
        self.home = tuple(map(min, zip(*(start.home for start in starts), strict=True)))
        self.stock = max((len(start.pile("stock")) for start in starts), default=MOST_CARDS)
        self.reserve = dict(zip(RESERVE, map(len, starts[0].reserve), strict=False)) if starts else {}
        unbegun = (start.home.count(tables.floor) for start in starts if not tables.worries_back)
        self.most_unbegun = max(unbegun, default=len(tables.won))
        self.sinks_kings = max(self.lengths) > 1 and all(
            each.startswith(kings_in(each)) for start in starts for each in start.columns
        )
        may_hide = "stock" in tables.others or tables.rules.sequence_move == Together.FACE_UP
        self.hides = any(limit.face_down for limit in self.limits) if starts else may_hide

    def start(self, chance: Random) -> Board | None:
        return start_of(self.tables.game, self.layout, chance.randint(1, 1_000_000)) if self.layout else None

    def fit(self, board: Board) -> Board:
        """The board if it is within the limits. If not, one that is, with buried cards moved or sent home."""
        tables = self.tables
        if not self.limits:
            return tables.settled(board)
        for number, least in enumerate(() if tables.worries_back else self.home):
            while board.home[number] < least:
                board = tables.with_card_home(board, 4 * board.home[number] + number % 4)
        while board.home.count(tables.floor) > self.most_unbegun:
            board = tables.with_card_home(board, tables.out(board)[0])
        talon = board.pile("waste") + board.pile("stock")
        kept = min(len(talon), self.stock)
        if is_dealt := tables.rules.stock == Stock.DEAL:
            kept = max(0, kept - (kept - self.stock) % len(self.limits))
        talon, spare = talon[:kept], talon[kept:]
        reserve = {name: board.pile(name)[:most] for name, most in self.reserve.items()}
        spare += b"".join(board.pile(name)[most:] for name, most in self.reserve.items())
        # Each deal from the stock has put a card on every column, built or not.
        deals = -((kept - self.stock) // len(self.limits)) if is_dealt else 0
        columns = list(board.columns) if tables.order_matters(board) else self.arranged(board.columns, deals)
        for index, limit in enumerate(self.limits):
            columns[index], over = self.cut(columns[index], limit, deals)
            spare += over

        # A run is buried last: a shrinking failure must not come to depend on what lands under it.
        left, places = (
            0,
            sorted(range(len(columns)), key=lambda at: len(columns[at]) - self.dealt(columns[at], 0)),
        )
        for card in sorted(spare, reverse=True):
            # Empty columns are worth keeping, but not at the price of a whole suit.
            may_fill = tables.whole_suits or (self.sinks_kings and card in KINGS)
            for index in places:
                column, over = self.cut(bytes([card | DOWN]) + columns[index], self.limits[index], deals)
                if not over and (columns[index] or may_fill):
                    columns[index] = column
                    break
            else:
                has_room = bool(tables.draw) and len(talon) < self.stock
                talon, left = talon + bytes([card] * has_room), left + (not has_room)
        if left:
            return self.fit(tables.at_most(board, len(tables.out(board)) - left))
        # Draws turn whole packets, and only a card that was played leaves one short.
        turned = min(len(board.pile("waste")), len(talon))
        if 0 < turned < len(talon) and -turned % tables.draw > self.stock - len(talon):
            turned -= turned % tables.draw
        piles = {"stock": talon[turned:], "waste": talon[:turned], **reserve}
        return tables.settled(board._replace(columns=tuple(columns)).with_piles(piles))

    def dealt(self, column: bytes, deals: int) -> int:
        """How many cards at its foot must date from the start, after so many deals from the stock."""
        hidden = hidden_in(column)
        breaks = [row for row in self.tables.breaks(column) if row > hidden]
        return 1 + max([hidden, *breaks[: max(0, len(breaks) - deals)]])

    def arranged(self, columns: tuple[bytes, ...], deals: int) -> list[bytes]:
        """Each column, the deepest first, in the nearest place that has room for it."""
        placed: dict[int, bytes] = {}
        depths = [self.dealt(column, deals) for column in columns]
        for depth, own in sorted(zip(depths, range(len(columns)), strict=True), reverse=True):
            free = [(max(0, depth - most), abs(at - own), at) for at, most in enumerate(self.lengths)]
            placed[min(each for each in free if each[2] not in placed)[2]] = columns[own]
        return [placed[at] for at in sorted(placed)]

    def cut(self, column: bytes, limit: Limit, deals: int) -> tuple[bytes, bytes]:
        """The column within its limit, and the cards that had to go."""
        kings, cards, over = b"", face_up(column), b""
        if self.sinks_kings:
            kings, cards, most = kings_in(cards), cards.translate(None, KINGS), limit.kings[-1]
            if len(kings) < limit.kings[0]:
                return b"", kings + cards
            kings, over = kings[:most], kings[most:]
            column = kings + cards
        dealt = min(self.dealt(column, deals), len(column))
        extra = max(0, dealt - limit.cards)
        return face_down(kings + cards[extra:], min(limit.face_down, dealt - extra - 1)), over + cards[:extra]


def kings_in(column: bytes) -> bytes:
    return bytes(card for card in face_up(column) if card in KINGS)


def start_of(rules: AnyRules, layout: str, number: int) -> Board:
    return board_of(numbered_game(number, rules, layout).start)


@cache
def deals_of(rules: AnyRules, layout: str | None = None, any_position: bool = False) -> Deals:
    """With no `layout`, of the preset that has these rules; or else of the nearest patience, or FreeCell."""
    if layout is None:
        # Of presets with the same rules, the one that deals every card has the most positions.
        own = sorted(
            (name for name in GAMES if not differences(rules, GAMES[name])),
            key=lambda name: RULE_FILES[name].layout != "rows",
        )
        others = [name for name in GAMES if name == "freecell" or not is_freecell(GAMES[name])]
        layout = min([*own, *others], key=lambda name: len(differences(rules, GAMES[name])))
    return Deals(tables_of(rules), None if any_position else preset_named(layout))

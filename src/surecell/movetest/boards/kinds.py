"""Building a position of each kind from a series of choices."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from surecell.movetest.boards.board import (
    GAP,
    MOST_CARDS,
    RESERVE,
    Board,
    face_down,
    with_count,
)
from surecell.movetest.boards.deals import Deals
from surecell.movetest.boards.tight import Scenario, jammed, one_move_back, suits_scenarios, tight_line
from surecell.movetest.boards.traps import before_a_trap
from surecell.spec.patience import Together
from surecell.spec.rules import KING, SUITS, EmptyColumn

Kind = Literal["endgame", "scattered", "played", "long run", "tight"]
EACH: list[Kind] = ["endgame", "scattered", "played", "long run"]
MIXED: list[Kind] = [*EACH, "scattered", "long run", "long run", "tight"]
MOSTLY_TIGHT: list[Kind] = [*EACH]
MOSTLY_TIGHT += ["tight"] * 20
ENDGAME = 12  # The most cards that one has in play.


class Sample(NamedTuple):
    kind: Kind | Literal["given", "remembered"]
    board: Board
    winnable: list[Board]
    """Keys that are winnable by the way that the sample was made."""


def scattered(
    deals: Deals, chance: Random, out: int, empty: int, run_chance: float, suits: Sequence[int] = SUITS
) -> Board:
    """About `out` cards not yet home, each built on the one before it with a chance of `run_chance`."""
    tables = deals.tables
    rules, home, step = tables.rules, tables.won, tables.rules.ranks if tables.whole_suits else 1
    for _ in range(max(1, out // step)):
        giving = [at for at, count in enumerate(home) if count > tables.floor and at % 4 in suits]
        home = with_count(home, chance.choice(giving), -step) if giving else home
    # The higher foundations of each suit come first.
    home = tuple(
        sorted(home[at % rules.suits :: rules.suits])[-1 - at // rules.suits] for at in range(len(home))
    )
    cards = tables.lacking(home)
    if tables.has_hole:  # Any cards may have gone there, and not only the lowest.
        home, in_play, cards = tables.empty, len(cards), tables.lacking(tables.empty)
    chance.shuffle(cards)

    def take(count: int) -> bytes:
        return bytes(cards.pop() for _ in range(min(count, len(cards))))

    def some(name: str) -> bytes:
        """Many stocks are empty, since a redeal needs that, and so are many wastes."""
        most = 1 if name in RESERVE and rules.reserve > 1 else len(cards)
        return take(chance.randint(0, most) * (chance.random() < 0.6))

    others = {"hole": take(len(cards) - in_play)} if tables.has_hole else {}
    others |= {name: some(name) for name in tables.others if name != "hole"}
    cells = take(min(rules.cells, chance.randint(0, rules.cells + 1)))
    complete = [
        suit for suit in map(tables.whole_suit, SUITS) if tables.whole_suits and set(suit) <= set(cards)
    ]
    whole = complete[0] if complete and chance.random() < 0.3 else b""
    for card in whole:
        cards.remove(card)
    columns = [b""] * rules.columns
    in_use = chance.sample(range(rules.columns), rules.columns)[: max(1, rules.columns - empty)]
    while cards:
        at = chance.choice(in_use)
        children = [card for card in cards if columns[at] and columns[at][-1] in tables.parents[card]]
        columns[at] += bytes(children[:1] if children and chance.random() < run_chance else cards[-1:])
        cards.remove(columns[at][-1])
    for at, column in enumerate(columns if deals.hides else []):
        columns[at] = face_down(
            column, chance.choice([0, chance.randrange(len(column) or 1), len(column) - 1])
        )
    base, redeals = (chance.choice(each) if each[1:] else each[0] for each in (tables.bases, tables.redeals))
    board = Board(home, cells, (columns[0] + whole, *columns[1:]), (), redeals, base)
    return tables.settled(board.with_piles(others))


def played(deals: Deals, chance: Random) -> Board:
    """A deal after some moves, or none. Where the rules have no deals, all the cards are scattered."""
    board = deals.start(chance) or scattered(deals, chance, sum(deals.tables.won), 0, 0)
    for _ in range(chance.choice([0, 3, 10, 25])):
        board = chance.choice([after for _, after in deals.tables.moves(board)] or [board])
    return board


def long_run(deals: Deals, chance: Random) -> Board:
    """A run at or just over its limit, and little else to move. Where there is no limit, any length."""
    rules = deals.tables.rules
    cells = min(rules.cells, chance.choice([0, 0, 0, 1, 1, 2, 3, 4]))
    columns = chance.choice([0, 1, 1, 2, 2, 2, 3])
    # One card too many for an empty column, and so mostly a fit for a parent; or too many for that too.
    spare = max(0, columns - chance.choice([0, 1, 1])) if rules.empty_column == EmptyColumn.ANY else 0
    length = ((cells + 1) << spare) + 1
    if length >= KING or rules.sequence_move != Together.LIMITED:
        length = chance.randint(2, KING)
    lags = (length - 1, length, length + 1)  # The run's cards are not home yet.
    scenario = Scenario("", [length], 0.1, twin_lags=lags, opposite_lags=lags)
    board = jammed(deals, chance, scenario._replace(free_cells=cells, free_columns=columns))
    # Now and then its last card has yet to join it, which makes the longest columns grow.
    return one_move_back(deals.tables, chance, board, "built", "low") if chance.random() < 0.15 else board


def tight(deals: Deals, chance: Random) -> list[Board]:
    """A winnable board with little room, and then others that are known to be winnable."""
    # With few suits in play, few cards can go home at once, and their order matters more.
    tables, suits = deals.tables, chance.sample(SUITS, chance.choice([2, 2, 2, 3, 4]))

    def small() -> Board:
        out, empty = chance.randint(8, 14), tables.rules.columns - chance.choice([1, 1, 2, 3])
        return deals.fit(scattered(deals, chance, out, empty, 0, suits))

    # The scenarios know nothing of how a stock turns.
    has_scenario = suits_scenarios(tables) and not (tables.others and chance.random() < 0.5)
    line = tight_line(deals, chance) if has_scenario else []
    return line or before_a_trap(tables, chance, small) or [last_move(deals).board]


def built(deals: Deals, chance: Random, kind: Kind, max_cards: int = MOST_CARDS) -> Sample:
    """A position of a kind; or a scattered one, if that has more than `max_cards` not yet home."""
    tables, rules, winnable = deals.tables, deals.tables.rules, []
    if kind == "tight":
        winnable = tight(deals, chance)
        board = winnable[0]
    elif kind == "played":
        board = played(deals, chance)
    elif kind == "long run" and suits_scenarios(tables):
        board = long_run(deals, chance)
    else:
        most = sum(tables.won)
        out = chance.randint(1, ENDGAME) if kind == "endgame" else min(most, chance.randint(13, most + 8))
        out = out if out <= max_cards else chance.randint(min(1, max_cards), max_cards)
        run_chance = 0.95 if kind == "long run" else chance.choice([0.0, 0.5, 0.9])
        board = scattered(deals, chance, out, chance.choice([0, 0, 0, 1, 1, 2, 3]), run_chance)
        board = tables.at_most(board, max_cards)
    if len(tables.out(board)) > max_cards:
        return built(deals, chance, "scattered", max_cards)
    board = board._replace(cells=bytes(chance.sample(board.cells.ljust(rules.cells, GAP), rules.cells)))
    if kind != "played":
        columns = (
            board.columns if tables.order_matters(board) else chance.sample(board.columns, rules.columns)
        )
        mixed = deals.fit(board._replace(columns=tuple(columns)))
        # A tight board fits already, and must keep its key.
        board = board if winnable and tables.key_of(mixed) != tables.key_of(board) else mixed
    return Sample(kind, board, list(map(tables.key_of, winnable)))


def last_move(deals: Deals) -> Sample:
    """The king of spades, or the whole suit where only that goes home."""
    tables = deals.tables
    home = (*tables.won[:-1], tables.floor if tables.whole_suits else KING - 1)
    columns = (bytes(reversed(tables.lacking(home))), *[b""] * (tables.rules.columns - 1))
    board = Board(home, GAP * tables.rules.cells, columns, base=tables.bases[0])
    return Sample("endgame", deals.fit(tables.settled(board)), [])

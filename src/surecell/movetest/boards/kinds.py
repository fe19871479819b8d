"""Building a position of each kind from a series of choices."""

from random import Random
from typing import Literal, NamedTuple

from surecell.movetest.boards.board import GAP, NO_CARD, Board, Tables, board_of, cards_out, key_of, shuffled
from surecell.movetest.boards.tight import Scenario, jammed, tight_line
from surecell.spec.deals import deal
from surecell.spec.rules import KING, SUITS, Card, Position, Rules, builds_on

Kind = Literal["endgame", "scattered", "played", "long run", "tight"]
MIXED: list[Kind] = [
    "endgame",
    "scattered",
    "scattered",
    "played",
    "tight",
    "long run",
    "long run",
    "long run",
]
MOSTLY_TIGHT: list[Kind] = ["endgame", "scattered", "played", "long run"]
MOSTLY_TIGHT += ["tight"] * 20
ENDGAME = 12  # The most cards that one has in play.
NEAREST = 200


class Sample(NamedTuple):
    kind: Kind | Literal["given", "remembered"]
    board: Board
    winnable: list[Board]
    """Keys that are winnable by the way that the sample was made."""


def scattered(
    rules: Rules, chance: Random, out: int, in_cells: int, empty: int, run_chance: float
) -> Position:
    """`out` cards not yet home, each built on the one before it with a chance of `run_chance`."""
    home = [KING] * len(SUITS)
    for _ in range(out):
        home[chance.choice([suit for suit in SUITS if home[suit]])] -= 1
    cards = [Card(rank, suit) for suit in SUITS for rank in range(home[suit] + 1, KING + 1)]
    chance.shuffle(cards)
    cells: list[Card | None] = [None] * rules.cells
    for cell in chance.sample(range(rules.cells), min(in_cells, len(cards))):
        cells[cell] = cards.pop()
    columns: list[list[Card]] = [[] for _ in range(rules.columns)]
    in_use = chance.sample(columns, max(1, rules.columns - empty))
    while cards:
        column = chance.choice(in_use)
        children = [card for card in cards if column and builds_on(rules, card, column[-1])]
        column.append(children[0] if children and chance.random() < run_chance else cards[-1])
        cards.remove(column[-1])
    return Position(tuple(home), tuple(cells), tuple(map(tuple, columns)))


def played(tables: Tables, chance: Random) -> Board:
    """A numbered deal after some moves, or none."""
    board = board_of(deal(chance.randint(1, 1_000_000), tables.rules))
    for _ in range(chance.choice([0, 3, 10, 25])):
        board = chance.choice(sorted(tables.successors(key_of(board))) or [board])
    return board


def long_run(tables: Tables, chance: Random) -> Board:
    """A run at or just over its limit, and little else to move."""
    cells = min(tables.rules.cells, chance.choice([0, 0, 0, 1, 1, 2, 3, 4]))
    columns = chance.choice([0, 1, 1, 2, 2, 2, 3])
    # One card too many for an empty column, and so mostly a fit for a parent; or too many for that too.
    length = tables.longest_run(cells, max(0, columns - chance.choice([0, 1, 1]))) + 1
    length = length if length < KING else chance.randint(2, KING)
    lags = (length - 1, length, length + 1)  # The run's cards are not home yet.
    scenario = Scenario(
        "", [length], 0.1, twin_lags=lags, opposite_lags=lags, free_cells=cells, free_columns=columns
    )
    return jammed(tables, chance, scenario)


def built(tables: Tables, chance: Random, kind: Kind, max_cards: int = NO_CARD) -> Sample:
    """A position of a kind; or a scattered one, if that has more than `max_cards` not yet home."""
    rules, line = tables.rules, []
    if kind == "tight":
        line = tight_line(tables, chance)
        board = line[0]
    elif kind == "played":
        board = played(tables, chance)
    elif kind == "long run":
        board = long_run(tables, chance)
    else:
        out = chance.randint(1, ENDGAME) if kind == "endgame" else min(NO_CARD, chance.randint(13, 60))
        out = out if out <= max_cards else chance.randint(min(1, max_cards), max_cards)
        in_cells, empty = chance.randint(0, rules.cells + 1), chance.choice([0, 0, 0, 1, 1, 2, 3])
        run_chance = chance.choice([0.0, 0.5, 0.9])
        board = board_of(scattered(rules, chance, out, min(in_cells, rules.cells), empty, run_chance))
    if NO_CARD - sum(board.home) > max_cards:
        return built(tables, chance, "scattered", max_cards)
    return Sample(kind, shuffled(rules, board, chance), line)


def last_move(tables: Tables) -> Sample:
    """The king of spades, or the whole suit where only that goes home."""
    home = (*tables.won[:-1], 0 if tables.whole_suits else KING - 1)
    columns = (bytes(reversed(cards_out(home))), *[b""] * (tables.rules.columns - 1))
    return Sample("endgame", Board(home, GAP * tables.rules.cells, columns), [])


def is_easily_won(tables: Tables, board: Board) -> bool:
    """Is one of the nearest positions plainly won?"""
    near = [tables.key_of(board)]
    for key in near:
        if tables.is_plainly_won(key):
            return True
        if len(near) < NEAREST:
            near += [after for after in tables.successors(key) if after not in near]
    return False

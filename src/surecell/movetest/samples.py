"""The positions that a run tries, by kind."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from surecell.movetest.boards import GAP, NO_CARD, WON, Board, Tables, board_of, key_of, shuffled
from surecell.movetest.tight import Plot, jammed, tight_line
from surecell.spec.deals import deal
from surecell.spec.rules import KING, SUITS, Card, Position, Rules, builds_on

MIXED = ("endgame", "scattered", "tight", "long run", "played", "scattered", "long run", "scattered")
MOSTLY_TIGHT = ("endgame", *["tight"] * 6, "long run", "scattered", *["tight"] * 6, "long run", "played")


class Sample(NamedTuple):
    kind: str
    board: Board
    winnable: list[Board]
    """Keys that are winnable by the way that the sample was made."""


def scattered(rules: Rules, chance: Random, out: int, in_cells: int, empty: int, tidiness: float) -> Position:
    """`out` cards not yet home, each built on the one before it with a chance of `tidiness`."""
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
        column.append(children[0] if children and chance.random() < tidiness else cards[-1])
        cards.remove(column[-1])
    return Position(tuple(home), tuple(cells), tuple(map(tuple, columns)))


def played(tables: Tables, chance: Random) -> Board:
    """A numbered deal after some moves, or none."""
    board = board_of(deal(chance.randint(1, 1_000_000), tables.rules))
    for _ in range(chance.choice([0, 3, 10, 25])):
        board = chance.choice(sorted(tables.successors(key_of(board))) or [board])
    return board


def sample(tables: Tables, chance: Random, kind: str) -> Sample:
    rules, line = tables.rules, []
    if kind == "tight":
        line = tight_line(tables, chance)
        board = line[0]
    elif kind == "played":
        board = played(tables, chance)
    elif kind == "long run":
        cells, columns = (
            min(rules.cells, chance.choice([0, 0, 1, 1, 2, 3, 4])),
            chance.choice([0, 1, 1, 2, 3]),
        )
        # One card too many for an empty column, or for a parent.
        length = tables.longest_run(cells, max(0, columns - chance.randint(0, 1))) + 1
        length = length if length < KING else chance.randint(2, KING)
        lags = (length - 1, length, length + 1)  # The run's cards are not home yet.
        plot = Plot(
            "", [length], 0.1, twin_lags=lags, opposite_lags=lags, free_cells=cells, free_columns=columns
        )
        board = jammed(tables, chance, plot)
    else:
        out = chance.randint(1, 12) if kind == "endgame" else min(52, chance.randint(13, 60))
        in_cells, empty = chance.randint(0, rules.cells + 1), chance.choice([0, 0, 0, 1, 1, 2, 3])
        tidiness = chance.choice([0.0, 0.5, 0.9])
        board = board_of(scattered(rules, chance, out, min(in_cells, rules.cells), empty, tidiness))
    return Sample(kind, shuffled(rules, board, chance), line)


def samples(tables: Tables, seed: int, kinds: tuple[str, ...]) -> Iterator[Sample]:
    """Positions without end, none of them won. The first is too small to need shrinking."""
    rules, last_card = tables.rules, bytes([NO_CARD - 1])
    columns = (last_card, *[b""] * (rules.columns - 1))
    yield Sample("endgame", Board((KING, KING, KING, KING - 1), GAP * rules.cells, columns), [])
    chance = Random(str(seed))
    for number in count():
        found = sample(tables, chance, kinds[number % len(kinds)])
        if found.board.home != WON:
            yield found


def features(board: Board) -> Iterator[str]:
    if b"" in board.columns:
        yield "an empty column"
    if board.cells and NO_CARD not in board.cells:
        yield "full cells"

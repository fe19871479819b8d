"""Positions with little room, where a fault in a move function decides the game.

Chance alone seldom deals one. So start from a board that foundation moves alone would win, whose other
cards are jammed, and take moves back. The result is winnable, often in one way only.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from surecell.movetest.boards.board import (
    WON,
    Board,
    Tables,
    cards_out,
    is_awaited,
    key_of,
    sent_home,
    with_count,
)


class Scenario(NamedTuple):
    """A jammed board, and the moves to take back, each as "which card > where to": see `one_move_back`."""

    moves: str
    runs: list[int]
    """The lengths of the runs on show."""
    awaited: float = 0.75
    """The chance that a run's first card is next on its foundation."""
    on_foot: float = 0.15
    """The chance that a run stands on an empty column."""
    twin_lags: Sequence[int] = (-1, 0, 1, 2, 3, 4)
    """How far the other foundation of that card's colour may be behind that card's own."""
    opposite_lags: Sequence[int] = (-1, 0, 1, 1, 2, 3, 4)
    free_cells: int = 0
    free_columns: int = 0


SCENARIOS = [
    # A card that could go home must first serve as a parent, of one card or of several.
    Scenario("built>low", [2]),
    Scenario("built>low built>low", [3], twin_lags=(2, 3, 4)),
    Scenario("built>low built>low", [3], awaited=1, twin_lags=(3, 4), opposite_lags=(0, 1, 1)),
    Scenario("built>low built>low built>low", [4], twin_lags=(2, 3, 4), opposite_lags=(1, 3, 4)),
    # A card must go to a cell, or leave one for another's sake.
    Scenario("cell>low", [2], awaited=0.2),
    Scenario("cell>low built>cell", [2], awaited=0.4),
    Scenario("cell>low built>cell cell>low built>cell", [2, 2]),
    Scenario("built>low cell>low", [2], awaited=0.4),
    # A card must leave one parent for the other.
    Scenario("parent>low built>parent", [2], awaited=1, twin_lags=(-1,), opposite_lags=(2, 3, 4)),
    Scenario("parent>low built>parent any>any", [2, 2], twin_lags=(-1,)),
    # Only the right card may take the empty column.
    Scenario("cell>low built>low foot>cell", [2], awaited=0, on_foot=1),
    Scenario("cell>low cell>low built>cell foot>cell", [2], awaited=0, on_foot=1),
    Scenario("cell>low cell>low cell>low built>cell built>cell foot>cell", [3], awaited=0, on_foot=1),
    Scenario("built>low built>low foot>any", [3], awaited=0.2, on_foot=1),
    # A card must go home, safe or not.
    Scenario("home>low", [2]),
    Scenario("any>any any>any any>any", [3]),
    Scenario("any>any any>any any>any any>any any>any", [2, 3]),
    Scenario("any>any any>any any>any any>any any>any any>any", [4, 2]),
]


def jammed(tables: Tables, chance: Random, scenario: Scenario) -> Board:
    """A board with the scenario's runs, and few other moves. The lowest cards are in column 0.

    No card lies on a lower one, so foundation moves alone win it.
    """
    rules, parents = tables.rules, tables.parents
    level, suit = chance.randint(scenario.runs[0] - 1, max(9, scenario.runs[0] - 1)), chance.randrange(4)
    lags = chance.choices(scenario.opposite_lags, k=4)
    lags[suit], lags[3 - suit] = 0, chance.choice(scenario.twin_lags)
    home = tuple(max(0, level - lag) for lag in lags)
    cards = cards_out(home)
    chance.shuffle(cards)
    columns: list[list[int]] = [[] for _ in range(max(1, rules.columns - scenario.free_columns))]
    showing: list[int] = []

    def take(choices: list[int]) -> list[int]:
        if choices:
            cards.remove(choices[0])
        return choices[:1]

    def stuck_card(lowest: int = 0) -> list[int]:
        """A card that cannot go home, and neither goes on nor takes any card that shows."""
        waiting = [card for card in cards if card >= lowest and not is_awaited(home, card)]
        takers = {parent for other in showing for parent in parents[other]}
        stuck = take([c for c in waiting if c not in takers and parents[c].isdisjoint(showing)] or waiting)
        showing.extend(stuck)
        return stuck

    places = columns[1:]
    for length in scenario.runs:
        heads = [card for card in cards if card >> 2 >= level]
        if not heads or not places:
            break
        wanted = (
            {4 * level + suit} if chance.random() < scenario.awaited else range(4 * level + 8, len(parents))
        )
        run = take([card for card in heads if card in wanted] or heads)
        while len(run) < length and (child := take([card for card in cards if run[-1] in parents[card]])):
            run += child
        showing.extend(run)
        places.pop().extend([*([] if chance.random() < scenario.on_foot else stuck_card(run[0])), *run])
        if places and chance.random() < 0.3:
            other_parents = parents[chance.choice([run[0], *run])]
            places.pop().extend(take([card for card in cards if card in other_parents]) or stuck_card())
    fillable = [column for column in columns[1:] if not column or tables.dealt(bytes(column))]
    for column in places:
        column += stuck_card()
    by_use = sorted(cards, key=lambda card: (is_awaited(home, card), not parents[card].isdisjoint(showing)))
    cells = [card for choice in by_use[: rules.cells - scenario.free_cells] for card in take([choice])]
    for card in sorted(cards):
        homes = [column for column in fillable if column and column[0] >> 2 <= card >> 2]
        chance.choice(homes or columns[:1]).insert(0, card)
    return Board(home, bytes(cells), (*map(bytes, columns), *[b""] * (rules.columns - len(columns))))


def one_move_back(tables: Tables, chance: Random, board: Board, which: str, where: str) -> Board:
    """A board from which one legal move leads to this one, or this one if there is no such move.

    `which` card: one from "home", a "cell" or a column's "foot"; one that is "built" on another; a second
    "parent" for a built card; or "any". `where` to: a "cell", the "low" column, a "parent", or "any".
    """
    home, cells, columns = board.home, board.cells, list(board.columns)
    sources = [("home", suit, 4 * home[suit] - 4 + suit) for suit in range(4) if home[suit]]
    sources += [("cell", index, card) for index, card in enumerate(cells)]
    for index, column in enumerate(columns):
        if index and len(column) > tables.dealt(column):
            sources.append(("built" if len(column) > 1 else "foot", index, column[-1]))
    if which == "parent":
        parents = {parent for kind, _, card in sources if kind == "built" for parent in tables.parents[card]}
        sources = [source for source in sources if source[2] in parents]
    elif which != "any":
        sources = [source for source in sources if source[0] == which]
    if which in ("built", "foot"):  # The scenario's first run is in the last column; others are accidents.
        sources = [source for source in sources if source[1] == len(columns) - 1] or sources
    if not sources:
        return board
    kind, index, card = chance.choices(sources, [12 if kind == "built" else 1 for kind, _, _ in sources])[0]
    if kind == "home":
        home = with_count(home, index, -1)
    elif kind == "cell":
        cells = cells[:index] + cells[index + 1 :]
    else:
        columns[index] = columns[index][:-1]

    if where == "any":
        where = chance.choice(["cell", "cell", "parent", "low", "low", "any"])
    if where == "cell" and kind != "cell" and len(cells) < tables.rules.cells:
        return Board(home, cells + bytes([card]), tuple(columns))
    targets = [target for target in range(len(columns)) if kind in ("home", "cell") or target != index]
    if where == "parent":
        targets = [t for t in targets if columns[t] and columns[t][-1] in tables.parents[card]] or targets
    columns[chance.choice(targets) if where == "any" else targets[0]] += bytes([card])
    return Board(home, cells, tuple(columns))


def hangs_on(tables: Tables, key: Board, needed: Board) -> bool:
    """Do all the key's moves but the one to `needed` soon come to nothing?"""
    seen, waiting = {key, needed}, [key]
    while waiting and len(seen) < 40:
        for after in tables.successors(waiting.pop()):
            if after.home == WON:
                return False
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return not waiting


def tight_line(tables: Tables, chance: Random) -> list[Board]:
    """The keys along a way to win a tight position, from that position until foundation moves suffice."""
    scenario = chance.choice(SCENARIOS)
    for _ in range(5):
        board = jammed(tables, chance, scenario)
        line = [key_of(board)]
        for move in scenario.moves.split():
            board = one_move_back(tables, chance, board, *move.split(">"))
            line.insert(0, key_of(board))
        if line[0] != line[1] and sent_home(board).home != WON and hangs_on(tables, line[0], line[1]):
            break
    return line

"""Positions with little room, where a fault in a move function decides the game.

Chance alone seldom deals one. So start from a board that foundation moves alone would win, whose other
cards are jammed, and take moves back. The result is winnable, often in one way only.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from surecell.movetest.boards.board import Board, all_face_up, cards_out, key_of, with_count
from surecell.movetest.boards.deals import Deals
from surecell.movetest.boards.tables import Tables

MOST_BUILT, MOST_TRIED = 40, 5  # Boards for one scenario; and of those, ones that a deal can lead to.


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
    on_parent: bool = False
    """Whether the run lies on a parent, which stays."""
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
    # A card must come back from home, to be a parent.
    Scenario("built>low built>home", [2], awaited=1, opposite_lags=(2, 3, 4), on_parent=True),
    # Anything.
    Scenario("any>any any>any any>any", [3]),
    Scenario("any>any any>any any>any any>any any>any", [2, 3]),
    Scenario("any>any any>any any>any any>any any>any any>any", [4, 2]),
]


def suits_scenarios(tables: Tables) -> bool:
    return not (tables.whole_suits or tables.has_hole)


def is_awaited(home: tuple[int, ...], card: int) -> bool:
    return home[card & 3] == card >> 2


def jammed(deals: Deals, chance: Random, scenario: Scenario) -> Board:
    """A board with the scenario's runs, and few other moves. The lowest cards are in column 0.

    No card lies on a lower one, so moves home and draws alone win it. A second deck is all home.
    """
    tables = deals.tables
    rules, parents = tables.rules, tables.parents
    level, suit = chance.randint(scenario.runs[0] - 1, max(9, scenario.runs[0] - 1)), chance.randrange(4)
    level, base = (
        max(level, tables.floor),
        chance.choice(tables.bases) if tables.bases[1:] else tables.bases[0],
    )
    lags = chance.choices(scenario.opposite_lags, k=4)
    lags[suit], lags[3 - suit] = 0, chance.choice(scenario.twin_lags)
    home = tuple(max(tables.floor, level - lag) for lag in lags)
    cards = cards_out(home)
    # The first cards tend to show. Low ones leave the most places for the others under them, and those of
    # every other rank do not build on each other.
    cards.sort(key=lambda card: ((card >> 2) - level + 1) % 2 + card / 60 + chance.random())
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
        if scenario.on_parent:
            run = take([card for card in cards if card in parents[run[0]]]) + run
        showing.extend(run)
        places.pop().extend([*([] if chance.random() < scenario.on_foot else stuck_card(run[0])), *run])
        if places and chance.random() < 0.3:
            other_parents = parents[chance.choice([run[0], *run])]
            places.pop().extend(take([card for card in cards if card in other_parents]) or stuck_card())
    # The lowest cards get the deepest column, and the runs the next.
    lengths = sorted(deals.lengths)[-len(columns) : -1]
    fillable = []
    for column, most in zip(columns[1:], lengths, strict=True):
        if (dealt := tables.dealt(bytes(column))) or not column:
            fillable.append((column, most + len(column) - dealt))
    for column in places:
        column += stuck_card()
    by_use = sorted(cards, key=lambda card: (is_awaited(home, card), not parents[card].isdisjoint(showing)))
    cells = [card for choice in by_use[: rules.cells - scenario.free_cells] for card in take([choice])]
    stock: list[int] = []
    for card in sorted(cards):
        homes = [each for each, most in fillable if 0 < len(each) < most and each[0] >> 2 <= card >> 2]
        if not homes and tables.draw and len(columns[0]) >= max(deals.lengths) - 2:
            stock.insert(len(stock) - len(stock) % tables.draw, card)  # A draw leaves its lowest card on top.
        else:
            chance.choice(homes or columns[:1]).insert(0, card)
    laid_out = (*map(bytes, columns), *[b""] * (rules.columns - len(columns)))
    return Board(tables.won[4:] + home, bytes(cells), laid_out, base=base).with_piles({"stock": bytes(stock)})


def one_move_back(tables: Tables, chance: Random, board: Board, which: str, where: str) -> Board:
    """A board from which one legal move leads to this one, or this one if there is no such move.

    `which` card: one from "home", a "cell" or a column's "foot"; one that is "built" on another; a second
    "parent" for a built card; or "any". `where` to: a "cell", the "low" column, a "parent", "home", or "any".
    """
    home, cells, columns = board.home[-4:], board.cells, list(board.columns)
    sources = [("home", suit, 4 * home[suit] - 4 + suit) for suit in range(4) if home[suit] > tables.floor]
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
    if where == "home" and is_awaited(home, card):
        home = with_count(home, card & 3, 1)
    elif where == "cell" and kind != "cell" and len(cells) < tables.rules.cells:
        cells += bytes([card])
    else:
        targets = [target for target in range(len(columns)) if kind in ("home", "cell") or target != index]
        if where == "parent":
            targets = [t for t in targets if columns[t] and columns[t][-1] in tables.parents[card]] or targets
        columns[chance.choice(targets) if where == "any" else targets[0]] += bytes([card])
    return board._replace(home=board.home[:-4] + home, cells=cells, columns=tuple(columns))


def hangs_on(tables: Tables, key: Board, needed: Board) -> bool:
    """Do all the key's moves but the one to `needed` soon come to nothing?

    Where that is from a cell to an empty column, all such moves count as one, since each makes much room.
    """

    def unparks(key: Board, after: Board) -> bool:
        return len(after.cells) < len(key.cells) and after.columns.count(b"") < key.columns.count(b"")

    seen, waiting, is_unparking = {key, needed}, [key], unparks(key, needed)
    while waiting and len(seen) < 40:
        for after in tables.successors(key := waiting.pop()):
            if tables.is_won(after):
                return False
            if after not in seen and not (is_unparking and unparks(key, after)):
                seen.add(after)
                waiting.append(after)
    return not waiting


def replayed(tables: Tables, start: Board, line: list[Board]) -> list[Board]:
    """The start and the keys after it, or none unless legal moves follow the line, which is all face up."""
    played = [start]
    if key_of(all_face_up(start)) != line[0]:
        return []
    for wanted in line[1:]:
        key = tables.key_of(played[-1])
        played += [each for each in (key, *tables.successors(key)) if key_of(all_face_up(each)) == wanted][:1]
    return played if len(played) == len(line) and tables.is_plainly_won(played[-1]) else []


def tight_line(deals: Deals, chance: Random) -> list[Board]:
    """A tight board and the keys along a way to win, until moves home suffice. Empty if none fits."""
    tables, tried = deals.tables, []
    lacking = ["cell"] * (not tables.rules.cells) + [">home"] * (not tables.worries_back)
    scenario = chance.choice([each for each in SCENARIOS if not any(word in each.moves for word in lacking)])
    for _ in range(MOST_BUILT):
        board = jammed(deals, chance, scenario)
        line = [key_of(board)]
        for move in scenario.moves.split():
            board = one_move_back(tables, chance, board, *move.split(">"))
            line.insert(0, key_of(board))
        if not (line := replayed(tables, deals.fit(board), line)):
            continue
        tried.append(line)
        key = tables.key_of(line[0])
        is_tight = key != line[1] and not tables.is_plainly_won(key) and hangs_on(tables, key, line[1])
        if is_tight or len(tried) == MOST_TRIED:
            break
    return tried[-1] if tried else []

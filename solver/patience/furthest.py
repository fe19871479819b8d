"""How far play gets in a game that cannot be won: to the most cards home, or to an unseen card."""

from collections.abc import Sequence
from contextlib import suppress

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Words, array_of
from surecell.solver.branches import moves_to
from surecell.solver.engine.explorer import Style, explorer_of
from surecell.solver.engine.search import Problem, Search
from surecell.solver.findings import Closure
from surecell.solver.patience import moves
from surecell.solver.patience.rows import (
    CELLS,
    COLUMNS,
    FACE_DOWN,
    FIRST_CELL,
    STARTS,
    bounds_of,
    byte_at,
    pile_count,
    places_of,
    row_of,
    settings_of,
    spec_move,
)
from surecell.solver.patience.trimming import trimmed
from surecell.solver.stored import Ending
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.patience_blind import may_be_blind
from surecell.spec.rules import Move

# After the game's own settings come these, which count from the end. Before them, for each column from the
# last, is how many of its cards must stay face down.
STORED, BEST, MOST_HOME = range(-3, 0)
PER_CARD_HOME = 4
FIRST_LOOK = 3000


def cards_home(settings: Words, row: Bytes) -> int:
    """Give or take a number that is the same throughout a game."""
    cards = len(row) - byte_at(row, STARTS + pile_count(settings))
    for cell in range(settings[CELLS]):
        cards += row[FIRST_CELL + cell] == 0
    return cards


def is_far_enough(settings: Words, row: Bytes) -> bool:
    """The search asks this once of each position as it stores it, so the best is noted here."""
    end, home = len(settings), cards_home(settings, row)
    if home > settings[end + MOST_HOME]:
        settings[end + BEST], settings[end + MOST_HOME] = settings[end + STORED], home
    settings[end + STORED] += 1
    for column in range(settings[COLUMNS]):
        down = settings[end + STORED - 1 - column]
        if down and byte_at(row, bounds_of(row, column)[0] + down - 1) < FACE_DOWN:
            return True
    return moves.won(settings, row)


def score(settings: Words, row: Bytes) -> int:
    return moves.score(settings, row) - PER_CARD_HOME * cards_home(settings, row)


EXPLORER = explorer_of(moves.list_moves, moves.play, moves.canonical, is_far_enough, score)


def search_of(
    rules: PatienceRules,
    start: PatiencePosition,
    blind: frozenset[CardClass],
    down: Sequence[int],
    watch: Watcher,
) -> Search:
    settings = array_of(Words, [*settings_of(rules, blind, start.base), *down[::-1], 0, 0, 0])
    return Search(Problem(EXPLORER, settings, bytes(row_of(rules, start)), moves.MOST_MOVES), watch, Style())


def furthest_line(
    rules: PatienceRules, start: PatiencePosition, positions: int, watch: Watcher
) -> tuple[list[Move], bool]:
    """The moves to the most cards home among so many positions, and whether there are no more positions."""
    search = search_of(rules, start, frozenset(), [0] * rules.columns, watch)
    with suppress(LimitReachedError):  # The best so far will do.
        search.run(positions)
    line = trimmed(rules, start, moves_to(search, search.problem.settings[BEST]))
    return [spec_move(places_of(rules), move) for move in line], search.ending == Ending.CLOSED


def closure_turning_none(
    rules: PatienceRules,
    start: PatiencePosition,
    down: Sequence[int],
    positions: int,
    watch: Watcher,
    exact: bool,
) -> Closure | None:
    """A set of about so many positions at most, in which each column keeps its first `down` cards face down.

    The blind game has far fewer positions, but may turn a card that the real one cannot.
    """
    real = search_of(rules, start, frozenset(), down, watch)
    if real.run(min(FIRST_LOOK, positions)) == Ending.OPEN and may_be_blind(rules) and not exact:
        classes = frozenset(each for each in ALL_CLASSES if each.rank <= rules.ranks)
        blind = search_of(rules, start, classes, down, watch)
        if blind.run(positions) == Ending.CLOSED:
            return Closure(classes, blind.steps())
    return Closure(frozenset(), real.steps()) if real.run(positions) == Ending.CLOSED else None

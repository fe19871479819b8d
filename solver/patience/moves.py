"""The family's moves, real and suit-blind, as the plug-in engine takes them. Nothing here prunes."""

from surecell.kernels.arrays import Bytes, Numbers, Words
from surecell.kernels.jit import helper, inlined
from surecell.solver.patience.rows import (
    BLIND,
    CELLS,
    COLUMNS,
    COUNT,
    DEALS,
    DRAWN,
    FACE_DOWN,
    FACE_UP,
    FIRST_CELL,
    FLIP,
    FLOOR,
    FORGOTTEN,
    FOUNDATIONS,
    HOLE,
    HOMING,
    LIMITED,
    LOWEST_FILLER,
    MATCH,
    NO_REFILL,
    ONE_SUIT,
    PASSES,
    RANK,
    REDEALS,
    REFILL,
    STARTS,
    SUITLESS,
    SUITS,
    TARGET,
    TOGETHER,
    TURNED,
    WAITS,
    WASTE_FILLER,
    WASTE_THEN_STOCK,
    WHOLE_COLUMN,
    WHOLE_SUITS,
    WORRY_BACK,
    bounds_of,
    byte_at,
    copy_bytes,
    first_foundation,
    first_reserve,
    goes_on,
    order_matters,
    parent_of,
    parts_of,
    pile_count,
    reserve_place,
    stock_place,
    suit_code,
    suit_of,
)
from surecell.spec.rules import KING

MOST_MOVES = 2560  # Seventeen empty columns might each take any of 120 cards.
MOST_CARDS = 104

Openings = tuple[int, int, int, int]
"""Sets of the classes that top a column, of empty columns and of empty cells; and the longest run to try."""


@inlined
def openings_of(settings: Words, row: Bytes, longest: int, every: bool) -> Openings:
    """Unless `every`, one empty place stands for all that are alike."""
    tops = columns = cells = 0
    for column in range(settings[COLUMNS]):
        first, end = bounds_of(row, column)
        columns |= (first == end) << column
        tops |= (first < end) << ((byte_at(row, end - 1) & settings[MATCH]) >> 2)
    for cell in range(settings[CELLS]):
        cells |= (row[FIRST_CELL + cell] == 0) << cell
    if not every:
        columns, cells = columns if order_matters(settings, row) else columns & -columns, cells & -cells
    return tops, columns, cells, longest


@inlined
def add_builds(
    settings: Words, row: Bytes, openings: Openings, card: int, move: int, moves: Numbers, found: int
) -> int:
    """Add a move, which has all but its target, for each column that takes the card."""
    parent = parent_of(settings, card)
    lowest = settings[WASTE_FILLER if move & 63 == stock_place(settings) + 1 else LOWEST_FILLER]
    empty = openings[1] if card // RANK >= lowest else 0
    if empty | ((openings[0] >> (parent >> 2)) & 1):
        for column in range(settings[COLUMNS]):
            first, end = bounds_of(row, column)
            fits = (first < end) & (byte_at(row, end - 1) & settings[MATCH] == parent) & (column != move & 63)
            moves[found] = move + TARGET * column
            found += fits | ((empty >> column) & 1)
    return found


@inlined
def add_parkings(settings: Words, cells: int, move: int, moves: Numbers, found: int) -> int:
    for cell in range(settings[CELLS]):
        moves[found] = move + TARGET * (settings[COLUMNS] + cell)
        found += (cells >> cell) & 1
    return found


@inlined
def foundation_for(settings: Words, row: Bytes, card: int) -> int:
    """The first that takes a card which has its suit, or -1. None takes 0, which is no card."""
    suit, below = suit_of(card), card // RANK - 1
    if row[suit] == below:
        return suit
    return suit + 4 if settings[FOUNDATIONS] > 4 and row[suit + 4] == below else -1


@helper
def copies_shown(settings: Words, row: Bytes, card: int) -> int:
    shown = 0
    for foundation in range(suit_of(card), settings[FOUNDATIONS], 4):
        shown += row[foundation] >= card // RANK
    for cell in range(settings[CELLS]):
        shown += row[FIRST_CELL + cell] == card
    for index in range(byte_at(row, STARTS), len(row)):
        shown += byte_at(row, index) & 127 == card
    return shown


@inlined
def is_next_to_hole(settings: Words, row: Bytes, card: int) -> bool:
    apart = abs(card // RANK - byte_at(row, 0) // RANK)
    return bool(apart == 1 or (settings[HOMING] == HOLE and apart == KING - 1 - settings[FLOOR]))


@inlined
def add_homecomings(settings: Words, row: Bytes, card: int, move: int, moves: Numbers, found: int) -> int:
    """A suitless card may go home as either twin of which some copy is not showing."""
    if settings[HOMING] >= HOLE:
        moves[found] = move + TARGET * first_foundation(settings)
        return found + is_next_to_hole(settings, row, card)
    is_suitless = card & SUITLESS != 0
    for which in range(1 + is_suitless):
        twin = card - SUITLESS + which if is_suitless else card
        foundation = foundation_for(settings, row, twin)
        if foundation >= 0 and not (
            is_suitless and 4 * copies_shown(settings, row, twin) >= settings[FOUNDATIONS]
        ):
            moves[found] = move + TARGET * (first_foundation(settings) + foundation)
            found += 1
    return found


@helper
def add_single(
    settings: Words, row: Bytes, openings: Openings, card: int, move: int, moves: Numbers, found: int
) -> int:
    """The moves of a card from a cell, a foundation, the waste or the reserve."""
    source = move & 63
    is_home = first_foundation(settings) <= source < first_reserve(settings)
    if not is_home and settings[HOMING] != WHOLE_SUITS:
        found = add_homecomings(settings, row, card, move, moves, found)
    if source >= first_foundation(settings):
        found = add_parkings(settings, openings[2], move, moves, found)
    return add_builds(settings, row, openings, card, move, moves, found)


@inlined
def add_whole_suit(settings: Words, row: Bytes, column: int, moves: Numbers, found: int) -> int:
    first, end = bounds_of(row, column)
    ace, count = byte_at(row, end - 1), 1
    while count < end - first and row[end - 1 - count] == ace + RANK * count:
        count += 1
    if count < KING - settings[FLOOR]:
        return found
    foundation = suit_of(ace) & (settings[SUITS] - 1)
    while row[foundation] == KING:
        foundation += settings[SUITS]
    moves[found] = column + TARGET * (first_foundation(settings) + foundation) + COUNT * count
    return found + 1


@inlined
def add_from_column(
    settings: Words, row: Bytes, openings: Openings, column: int, moves: Numbers, found: int
) -> int:
    first, end = bounds_of(row, column)
    card, together = byte_at(row, end - 1), settings[TOGETHER]
    if settings[HOMING] == WHOLE_SUITS:
        found = add_whole_suit(settings, row, column, moves, found)
    else:
        found = add_homecomings(settings, row, card, column + COUNT, moves, found)
    found = add_parkings(settings, openings[2], column + COUNT, moves, found)
    for count in range(1, min(end - first, openings[3]) + 1):
        if count == end - first and not order_matters(settings, row):
            openings = openings[0], 0, openings[2], openings[3]  # A whole column would only change places.
        if together != WHOLE_COLUMN or count == end - first:
            found = add_builds(settings, row, openings, card, column + COUNT * count, moves, found)
        under = byte_at(row, end - count - 1)
        is_run = goes_on(settings, card, under) and (together != ONE_SUIT or under == card + RANK)
        if under >= FACE_DOWN or not (is_run or together == FACE_UP):
            break
        card = under
    return found


@helper
def list_from_table(settings: Words, row: Bytes, openings: Openings, moves: Numbers) -> int:
    """The moves from columns, cells, foundations and the reserve."""
    columns, found = settings[COLUMNS], 0
    for column in range(columns):
        if row[STARTS + column] < row[STARTS + column + 1]:
            found = add_from_column(settings, row, openings, column, moves, found)
    for cell in range(settings[CELLS]):
        card = byte_at(row, FIRST_CELL + cell)
        if card:
            found = add_single(settings, row, openings, card, columns + cell + COUNT, moves, found)
    for foundation in range(settings[FOUNDATIONS] if settings[HOMING] == WORRY_BACK else 0):
        rank = byte_at(row, foundation)
        if rank > settings[FLOOR]:
            move = first_foundation(settings) + foundation + COUNT
            found = add_single(
                settings, row, openings, RANK * rank + suit_code(foundation), move, moves, found
            )
    for pile in range(columns + 1, pile_count(settings)):
        first, end = bounds_of(row, pile)
        if first < end:
            move = reserve_place(settings, pile) + COUNT
            found = add_single(settings, row, openings, byte_at(row, end - 1), move, moves, found)
    return found


@inlined
def may_redeal(settings: Words, row: Bytes) -> bool:
    """Is a pass left? With no limit, PASSES is 0."""
    return bool(byte_at(row, REDEALS) + 1 != settings[PASSES])


@inlined
def add_turn(settings: Words, row: Bytes, openings: Openings, moves: Numbers, found: int) -> int:
    """The one turn of the stock that is legal, if there is one."""
    first, end = bounds_of(row, settings[COLUMNS])
    stock = stock_place(settings)
    if first + byte_at(row, TURNED) == end:
        moves[found] = stock + 1 + TARGET * stock + COUNT
        return found + (first < end and may_redeal(settings, row))
    target = first_foundation(settings) if settings[HOMING] >= HOLE else stock + 1 + settings[DEALS]
    moves[found] = stock + TARGET * target + COUNT
    return found + (not (settings[WAITS] and openings[1]))


@inlined
def add_from_stock(settings: Words, row: Bytes, openings: Openings, moves: Numbers, found: int) -> int:
    """The moves of the waste's card, and last a turn."""
    if row[TURNED]:
        card = byte_at(row, bounds_of(row, settings[COLUMNS])[0] + byte_at(row, TURNED) - 1)
        found = add_single(settings, row, openings, card, stock_place(settings) + 1 + COUNT, moves, found)
    return add_turn(settings, row, openings, moves, found)


@inlined
def list_basic(settings: Words, row: Bytes, every: bool, moves: Numbers) -> int:
    openings = openings_of(settings, row, 1 if settings[TOGETHER] == LIMITED else MOST_CARDS, every)
    return add_from_stock(settings, row, openings, moves, list_from_table(settings, row, openings, moves))


def list_moves(settings: Words, row: Bytes, moves: Numbers) -> int:
    """One move at least to each position that a move of the blind game leads to."""
    return list_basic(settings, row, False, moves)


@inlined
def as_moved(settings: Words, card: int) -> int:
    return (card & ~settings[FORGOTTEN]) | SUITLESS if (settings[BLIND] >> (card >> 2)) & 1 else card


@helper
def deal(settings: Words, row: Bytes, after: Bytes) -> None:
    columns, to = settings[COLUMNS], byte_at(row, STARTS)
    next_card, last = bounds_of(row, columns)
    for column in range(columns):
        first, end = bounds_of(row, column)
        copy_bytes(row, first, after, to, end - first)
        to += end - first
        if next_card < last:
            after[to], to, next_card = row[next_card], to + 1, next_card + 1
        after[STARTS + column + 1] = to


@inlined
def lift(settings: Words, row: Bytes, source: int, count: int, after: Bytes) -> tuple[int, int, int]:
    """Note in `after` that cards leave a place. Returns their pile, their index and the most buried.

    Cards that are in no pile count as in one more, after the last.
    """
    columns, homes, stock = settings[COLUMNS], first_foundation(settings), stock_place(settings)
    if source < columns or source >= first_reserve(settings):
        pile = min(source, columns)
        if columns <= source < stock:
            pile += source - first_reserve(settings) + 1
        first, end = bounds_of(row, pile)
        if source == stock:
            end = first + 1
        elif pile == columns:
            end, after[TURNED] = first + byte_at(row, TURNED), byte_at(row, TURNED) - 1
        return pile, end - count, byte_at(row, end - count)
    if source < homes:
        card, after[FIRST_CELL + source - columns] = byte_at(row, FIRST_CELL + source - columns), 0
    else:
        foundation = source - homes
        card = RANK * byte_at(row, foundation) + suit_code(foundation)
        if foundation < 4 and row[foundation + 4] == row[foundation]:
            foundation += 4  # The second is never the higher.
        after[foundation] = card // RANK - 1
    return pile_count(settings), byte_at(row, STARTS + pile_count(settings)), card


@helper
def refill(settings: Words, row: Bytes, column: int) -> None:
    """Fill an empty column, if there is a card for it."""
    from_talon = settings[REFILL] == WASTE_THEN_STOCK
    pile = settings[COLUMNS] + (not from_talon)
    first, end = bounds_of(row, pile)
    if first == end:
        return
    if from_talon:
        row[TURNED] = max(byte_at(row, TURNED) - 1, 0)
        end = first + byte_at(row, TURNED) + 1
    card, foot = byte_at(row, end - 1), byte_at(row, STARTS + column)
    for index in range(end - 1, foot, -1):
        row[index] = row[index - 1]
    row[foot] = card
    for between in range(column + 1, pile + 1):
        row[STARTS + between] = byte_at(row, STARTS + between) + 1


@helper
def play(settings: Words, row: Bytes, move: int, after: Bytes) -> None:
    """The move must be legal, though a run may be one that is shorthand. `after` is not `row`."""
    source, target, count = parts_of(move)
    columns, homes, stock = settings[COLUMNS], first_foundation(settings), stock_place(settings)
    piles = pile_count(settings)
    copy_bytes(row, 0, after, 0, len(row))
    if target == stock + 2:
        deal(settings, row, after)
        return
    if target == stock + 1:
        first, end = bounds_of(row, columns)
        after[TURNED] = min(byte_at(row, TURNED) + settings[DRAWN], end - first)
        return
    if target == stock:
        after[TURNED], after[REDEALS] = 0, byte_at(row, REDEALS) + (settings[PASSES] > 0)
        return
    pile, cut, card = lift(settings, row, source, count, after)
    goal = target if target < columns else piles
    # The cards between the two piles close one gap and open the other.
    if pile < goal:
        paste = byte_at(row, STARTS + min(goal + 1, piles)) - count
        copy_bytes(row, cut + count, after, cut, paste - cut)
        for between in range(pile + 1, goal + 1):
            after[STARTS + between] = byte_at(row, STARTS + between) - count
    else:
        paste = byte_at(row, STARTS + min(goal + 1, piles))
        copy_bytes(row, paste, after, paste + count, cut - paste)
        for between in range(goal + 1, pile + 1):
            after[STARTS + between] = byte_at(row, STARTS + between) + count
    if target < columns:
        after[paste] = as_moved(settings, card)
        for offset in range(1, count):
            after[paste + offset] = as_moved(settings, byte_at(row, cut + offset))
    else:
        for index in range(paste, byte_at(row, STARTS + piles)):
            after[index] = 0
        if target < homes:
            after[FIRST_CELL + target - columns] = as_moved(settings, card)
        else:
            after[target - homes] = card if settings[HOMING] >= HOLE else card // RANK
    if source < columns and after[STARTS + source] < after[STARTS + source + 1]:
        top = byte_at(after, STARTS + source + 1) - 1
        after[top] = byte_at(after, top) & 127
    elif source < columns and settings[REFILL] != NO_REFILL:
        refill(settings, after, source)


@inlined
def comes_before(row: Bytes, column: int, other: int) -> bool:
    (first, end), (other_first, other_end) = bounds_of(row, column), bounds_of(row, other)
    for offset in range(min(end - first, other_end - other_first)):
        if row[first + offset] != row[other_first + offset]:
            return bool(row[first + offset] < row[other_first + offset])
    return end - first < other_end - other_first


@helper
def canonical(settings: Words, row: Bytes, standard: Bytes) -> None:
    """The cells in order, and the columns too unless their order matters. A hole keeps only its rank."""
    copy_bytes(row, 0, standard, 0, len(row))
    if settings[HOMING] >= HOLE:
        standard[0] = byte_at(row, 0) & -RANK
    for cell in range(FIRST_CELL + 1, FIRST_CELL + settings[CELLS]):
        at = cell
        while at > FIRST_CELL and standard[at - 1] > row[cell]:
            standard[at], at = standard[at - 1], at - 1
        standard[at] = row[cell]
    if order_matters(settings, row):
        return
    # Until it is overwritten, the place for each column's end says which column comes there.
    ends, to = STARTS + 1, byte_at(row, STARTS)
    for column in range(settings[COLUMNS]):
        at = ends + column
        while at > ends and comes_before(row, column, byte_at(standard, at - 1)):
            standard[at], at = standard[at - 1], at - 1
        standard[at] = column
    for at in range(ends, ends + settings[COLUMNS]):
        first, end = bounds_of(row, byte_at(standard, at))
        if first != to:
            copy_bytes(row, first, standard, to, end - first)
        to += end - first
        standard[at] = to


def won(settings: Words, row: Bytes) -> bool:
    talon, reserve = bounds_of(row, settings[COLUMNS])
    if row[STARTS] != talon or row[STARTS + pile_count(settings)] != reserve:
        return False
    if talon < reserve and settings[HOMING] < HOLE:
        return False
    cards = 0
    for cell in range(settings[CELLS]):
        cards |= byte_at(row, FIRST_CELL + cell)
    return cards == 0


def score(settings: Words, row: Bytes) -> int:
    """The order of the complete search, under 1,024: fewest cards on no parent, and then most at home."""
    talon, last = byte_at(row, STARTS + settings[COLUMNS]), byte_at(row, STARTS + pile_count(settings))
    first, flip, match = byte_at(row, STARTS), settings[FLIP], settings[MATCH]
    loose = 0
    for index in range(first + 1, talon):
        loose += (((byte_at(row, index) & 127) + RANK) ^ flip ^ byte_at(row, index - 1)) & match != 0
    for column in range(1, settings[COLUMNS]):
        foot, end = bounds_of(row, column)
        if first < foot < end:  # That loop took a column's foot to lie on the column before.
            loose -= not goes_on(settings, byte_at(row, foot), byte_at(row, foot - 1))
    for cell in range(settings[CELLS]):
        loose += row[FIRST_CELL + cell] != 0
    return 4 * loose + 3 * (last - talon) + last - first

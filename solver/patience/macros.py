"""The moves of a hunt, which may prune as it likes.

A macro is a move, a run that is shorthand, a run put away in the cells, or the play of any card that the
stock can be turned to. The cards that are then safe go home as part of it.
"""

from surecell.kernels.arrays import Bytes, Numbers, Words
from surecell.kernels.bits import count_bits, lowest_bit
from surecell.kernels.jit import helper, inlined, kernel
from surecell.solver.patience.moves import (
    MOST_CARDS,
    Openings,
    add_from_stock,
    add_single,
    add_whole_suit,
    foundation_for,
    list_from_table,
    may_redeal,
    openings_of,
    play,
)
from surecell.solver.patience.rows import (
    CELLS,
    COLUMNS,
    COUNT,
    DRAWN,
    FACE_DOWN,
    FACE_UP,
    FIRST_CELL,
    FLIP,
    FLOOR,
    FOUNDATIONS,
    HOLE,
    HOMING,
    LIMITED,
    LOWEST_FILLER,
    MATCH,
    ONE_SUIT,
    PASSES,
    RANK,
    REDEALS,
    REFILL,
    RESERVE,
    TARGET,
    TOGETHER,
    TURNED,
    WASTE_THEN_STOCK,
    WHICH,
    WHOLE_SUITS,
    bounds_of,
    byte_at,
    copy_bytes,
    first_foundation,
    goes_on,
    parts_of,
    pile_count,
    reserve_place,
    stock_place,
    suit_code,
    suit_of,
)
from surecell.spec.rules import ACE

WASTE_SIZE = 1 << 19  # A macro from the waste adds this for each card that the waste has by then.
MACRO_BITS = 26
EVERY_COLUMN = (1 << 62) - 1  # As a set of places, with all the others.


@inlined
def is_safe(settings: Words, row: Bytes, card: int) -> bool:
    """Whatever could be built on the card is home, or can go there as soon as it is free."""
    suit, lower, rank = suit_of(card), settings[FOUNDATIONS] - 4, card // RANK
    if settings[MATCH] & WHICH:
        return rank <= byte_at(row, lower + suit) + 2
    others = min(byte_at(row, lower + (suit ^ 1)), byte_at(row, lower + (suit ^ 2)))
    twins = min(byte_at(row, lower + suit), byte_at(row, lower + (suit ^ 3)))
    if not settings[FLIP]:
        return rank <= min(others, twins) + 2
    return rank <= others + 1 or (rank <= others + 2 and rank <= twins + 3)


@inlined
def safe_move(settings: Words, row: Bytes, moves: Numbers, at: int) -> bool:
    """Is there one? It is written at `moves[at]`."""
    columns = settings[COLUMNS]
    if settings[HOMING] >= HOLE:
        return False
    for number in range(first_foundation(settings) + settings[RESERVE]):
        source = number
        if columns <= number < first_foundation(settings):
            card = byte_at(row, FIRST_CELL + source - columns)
        else:
            pile = number if number < columns else number - settings[CELLS] + 1
            first, end = bounds_of(row, pile)
            card = byte_at(row, end - 1) if first < end else 0
            source = number if number < columns else reserve_place(settings, pile)
        if settings[HOMING] == WHOLE_SUITS:
            if (
                source < columns
                and card // RANK == ACE + settings[FLOOR]
                and add_whole_suit(settings, row, source, moves, at) > at
            ):
                return True
            continue
        foundation = foundation_for(settings, row, card)
        if foundation >= 0 and is_safe(settings, row, card):
            moves[at] = source + TARGET * (first_foundation(settings) + foundation) + COUNT
            return True
    return False


@inlined
def turned_once(settings: Words, turned: int, size: int) -> int:
    """The cards in the waste after a draw or a redeal, when the talon has `size`."""
    return 0 if turned == size else int(min(turned + settings[DRAWN], size))


@helper
def play_macro(
    settings: Words, row: Bytes, chosen: int, after: Bytes, spare: Bytes, line: Numbers
) -> tuple[int, int, int]:
    """Play a macro, and write its moves in `line`, the turns of the stock apart.

    Returns how many it wrote, about how many basic moves they stand for, and the set of places that changed.
    """
    source, target, count = parts_of(chosen)
    columns, length, cost = settings[COLUMNS], 0, 0
    if chosen >= WASTE_SIZE or (count > 1 and columns <= target < first_foundation(settings)):
        copy_bytes(row, 0, after, 0, len(row))
        if chosen >= WASTE_SIZE:
            first, end = bounds_of(row, columns)
            while after[TURNED] != chosen // WASTE_SIZE:
                after[REDEALS] += settings[PASSES] > 0 and after[TURNED] == end - first
                after[TURNED], cost = turned_once(settings, byte_at(after, TURNED), end - first), cost + 1
            line[0], length = chosen, 1
        else:
            for cell in range(settings[CELLS]):
                line[length] = source + TARGET * (columns + cell) + COUNT
                length += length < count and row[FIRST_CELL + cell] == 0
        played = 0
    else:
        play(settings, row, chosen, after)
        line[0], length, played = chosen, 1, 1
        cost = 2 * (count - 1) if settings[TOGETHER] == LIMITED and target < columns else 0
    changed = EVERY_COLUMN if target > stock_place(settings) + 1 else (1 << source) | (1 << target)
    while played < length or safe_move(settings, after, line, played):
        copy_bytes(after, 0, spare, 0, len(row))
        play(settings, spare, line[played] + 0, after)
        changed, played = changed | (1 << (line[played] & 63)), played + 1
    return played, cost + played, changed


@inlined
def longest_run(settings: Words, openings: Openings, target: int) -> int:
    """`openings` has every empty place."""
    if settings[TOGETHER] != LIMITED:
        return MOST_CARDS
    spare = count_bits(openings[1] & ~(1 << target)) if settings[LOWEST_FILLER] == ACE else 0
    return (count_bits(openings[2]) + 1) << spare


@inlined
def run_at(settings: Words, row: Bytes, column: int) -> int:
    """How many cards are in the built run at the end of a column."""
    first, end = bounds_of(row, column)
    foot = end - 1
    while foot > first and goes_on(settings, byte_at(row, foot), byte_at(row, foot - 1)):
        foot -= 1
    return end - max(foot, first)


@inlined
def is_wanted(settings: Words, row: Bytes, card: int, stepwise: bool) -> bool:
    """Would a card that has no parent, and is at hand, go on this one?"""
    for pile in range(pile_count(settings)):
        first, end = bounds_of(row, pile)
        is_talon = pile == settings[COLUMNS]
        if is_talon and (stepwise or not settings[DRAWN]):
            end = first + byte_at(row, TURNED)
        if pile > settings[COLUMNS] or (is_talon and stepwise):
            first = max(first, end - 1)
        elif not is_talon and settings[TOGETHER] != FACE_UP:
            first = end - run_at(settings, row, pile)
        for index in range(first, end):
            other = byte_at(row, index)
            is_loose = is_talon or index == first or not goes_on(settings, other, byte_at(row, index - 1))
            if is_loose and other < FACE_DOWN and goes_on(settings, other, card):
                return True
    wanting = 0
    for cell in range(settings[CELLS]):
        wanting += goes_on(settings, byte_at(row, FIRST_CELL + cell), card)
    return wanting > 0


@inlined
def is_worthwhile(settings: Words, row: Bytes, move: int, thorough: bool, stepwise: bool) -> bool:
    """Unless `thorough`, a run is split or a card comes back only if that makes another move possible."""
    source, target, count = parts_of(move)
    foundation = source - first_foundation(settings)
    if 0 <= foundation < settings[FOUNDATIONS]:
        card = RANK * byte_at(row, foundation) + suit_code(foundation)
        if target >= settings[COLUMNS] or is_safe(settings, row, card):
            return False
        return thorough or is_wanted(settings, row, card, stepwise)
    if thorough or max(source, target) >= settings[COLUMNS] or settings[TOGETHER] >= ONE_SUIT:
        return True
    first, end = bounds_of(row, source)
    under = byte_at(row, end - count - 1)
    if count == end - first or not goes_on(settings, byte_at(row, end - count), under):
        return True
    fills = bounds_of(row, target)[0] == bounds_of(row, target)[1]
    return foundation_for(settings, row, under) >= 0 or (fills and settings[TOGETHER] == LIMITED)


@inlined
def add_from_talon(settings: Words, row: Bytes, openings: Openings, macros: Numbers, found: int) -> int:
    """The rest of this pass through the stock, and what the next pass shows besides."""
    first, end = bounds_of(row, settings[COLUMNS])
    now, size = byte_at(row, TURNED), end - first
    turned, is_redealt = now, False
    while not is_redealt or (may_redeal(settings, row) and turned < (size if now % settings[DRAWN] else now)):
        if turned:
            move = stock_place(settings) + 1 + COUNT + WASTE_SIZE * turned
            found = add_single(settings, row, openings, byte_at(row, first + turned - 1), move, macros, found)
        is_redealt |= turned == size
        turned = turned_once(settings, turned, size)
    return found


@helper
def list_any(settings: Words, row: Bytes, thorough: bool, stepwise: bool, macros: Numbers) -> int:
    """If `stepwise`, a turn of the stock is a macro of its own, as it must be where the waste refills."""
    columns, found = settings[COLUMNS], 0
    space = openings_of(settings, row, 0, True)
    openings = openings_of(settings, row, longest_run(settings, space, columns), False)
    for listed in range(list_from_table(settings, row, openings, macros)):
        move = macros[found] = macros[listed] + 0
        _, target, count = parts_of(move)
        if target >= columns or count <= longest_run(settings, space, target):
            found += is_worthwhile(settings, row, move, thorough, stepwise)
    for column in range(columns if space[2] else 0):
        count = run_at(settings, row, column)
        macros[found] = column + TARGET * (columns + lowest_bit(space[2])) + COUNT * count
        found += 1 < count <= count_bits(space[2])
    first, end = bounds_of(row, columns)
    if first == end:
        return found
    if settings[DRAWN] and not stepwise and settings[REFILL] != WASTE_THEN_STOCK:
        return add_from_talon(settings, row, openings, macros, found)
    return add_from_stock(settings, row, openings, macros, found)


@kernel
def list_macros(settings: Words, row: Bytes, thorough: bool, macros: Numbers) -> int:
    return list_any(settings, row, thorough, False, macros)

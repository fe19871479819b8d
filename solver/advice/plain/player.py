"""The plain player makes the move that leaves the tidiest table, as a hunt scores it, give or take a whim.

If no move helps it looks a little further, and then turns the stock. It takes nothing back. It chooses on a
copy of the row in which every card that it has not seen is VEILED, and so cannot peek.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Numbers, Rows, Words, zeros
from surecell.kernels.bits import mixed
from surecell.kernels.jit import helper, inlined, kernel
from surecell.solver.engine.explorer import ByteRows
from surecell.solver.heap import pop, push
from surecell.solver.patience.hunt import Scratch
from surecell.solver.patience.macros import EVERY_COLUMN, list_any, play_macro
from surecell.solver.patience.moves import MOST_MOVES, list_moves, play, won
from surecell.solver.patience.rows import (
    COLUMNS,
    DEALS,
    DRAWN,
    FACE_DOWN,
    PASSES,
    RANK,
    STARTS,
    TURNED,
    bounds_of,
    byte_at,
    copy_bytes,
    parts_of,
    pile_count,
    stock_place,
)
from surecell.solver.patience.score import CHILD, appraise

VEILED = 15 * RANK  # A card that goes on nothing, and takes none.
GLANCE, LAST_LOOK = 40, 600  # In nodes: before it draws, and before it deals or gives up.
LONGEST_LINE, NODE_BITS = 4096, 24
TIDIER, A_DEAL, NOTHING_LESS = range(3)  # The aims of a search. The last tries every basic move.
PARENT, MACRO = range(2)  # Of a node.
SALT, WORK, LENGTH = range(3)  # The counters: for the table of hashes, of nodes, and of macros in `line`.


class Player(NamedTuple):
    settings: Words
    weights: Words
    tidiness: int  # The cost of each step of disorder, which a hunt's weights leave to its levels.
    whim: int  # The most that chance adds to a position's cost.
    scratch: Scratch


class Arena(NamedTuple):
    rows: ByteRows
    origins: Rows
    heap: Words
    seen: Words
    line: Numbers
    counters: Words


def new_arena(nodes: int, width: int) -> Arena:
    size = nodes + MOST_MOVES
    lists = zeros(Words, size), zeros(Words, 8 << nodes.bit_length()), zeros(Numbers, LONGEST_LINE)
    return Arena(zeros(ByteRows, size, width), zeros(Rows, size, 2), *lists, zeros(Words, 3))


@inlined
def veil(settings: Words, row: Bytes, undrawn: int, seen: Bytes) -> None:
    """Hide the face-down cards, the covered ones of the reserve, and so many last cards of the stock."""
    copy_bytes(row, 0, seen, 0, len(row))
    talon, reserve = bounds_of(row, settings[COLUMNS])
    for index in range(byte_at(row, STARTS), talon):
        seen[index] = FACE_DOWN + VEILED if row[index] >= FACE_DOWN else byte_at(row, index)
    for index in range(reserve - undrawn, reserve):
        seen[index] = VEILED
    for pile in range(settings[COLUMNS] + 1, pile_count(settings)):
        first, end = bounds_of(row, pile)
        for index in range(first, end - 1):
            seen[index] = VEILED


@inlined
def shows_veiled(settings: Words, row: Bytes) -> bool:
    shown = row[0] == VEILED  # In a hole.
    for pile in range(pile_count(settings)):
        first, end = bounds_of(row, pile)
        end = first + byte_at(row, TURNED) if pile == settings[COLUMNS] else end
        shown |= first < end and row[end - 1] == VEILED
    return bool(shown)


@inlined
def list_choices(settings: Words, row: Bytes, thorough: bool, macros: Numbers) -> int:
    """The macros, with any turn of the stock last. It is drawn step by step unless drawing is free."""
    first, end = bounds_of(row, settings[COLUMNS])
    stepwise = settings[PASSES] > 0
    for index in range(first, end):
        stepwise |= row[index] == VEILED
    return list_any(settings, row, thorough, stepwise, macros)


@inlined
def is_turn(settings: Words, macro: int) -> bool:
    source, target, _ = parts_of(macro)
    return stock_place(settings) in (source, target)


@inlined
def appraised(player: Player, row: Bytes, changed: int, base: int, seed: int) -> tuple[int, int]:
    """Its cost and its key."""
    shares = player.scratch.shares
    cost, disorder, key = appraise(player.settings, player.weights, row, True, changed, shares, base)
    cost += player.tidiness * disorder + ((player.whim * (mixed(seed, key) & 255)) >> 8)
    return cost, mixed(key, byte_at(row, TURNED))


@helper
def look(player: Player, arena: Arena, seed: int, most: int, aim: int) -> int:
    """Search best first from the first row for a node that wins or shows a veiled card.

    One that meets the `aim` will do too. Returns the node, or 0 if the moves ran out, or -1 if the nodes did.
    """
    settings, scratch, rows, counters = player.settings, player.scratch, arena.rows, arena.counters
    counters[SALT] = mixed(counters[SALT], 1)
    count, waiting, node, best, least, start = 1, 0, 0, 0, 0, 0
    while True:
        cost, key = appraised(player, rows[node], EVERY_COLUMN, 0, seed)
        if node == 0:
            start, key = cost, mixed(counters[SALT], key)
            arena.seen[key & (len(arena.seen) - 1)] = key
        if aim == NOTHING_LESS:
            choices = list_moves(settings, rows[node], scratch.macros)
        else:
            choices = list_choices(settings, rows[node], aim != TIDIER, scratch.macros)
        for index in range(choices):
            macro, child = scratch.macros[index] + 0, rows[count]
            if aim == TIDIER and is_turn(settings, macro):
                continue
            if aim == NOTHING_LESS:
                play(settings, rows[node], macro, child)
                changed = EVERY_COLUMN
            else:
                changed = play_macro(settings, rows[node], macro, child, scratch.spare, scratch.line)[2]
            arena.origins[count, PARENT], arena.origins[count, MACRO] = node, macro
            counters[WORK] += 1
            if won(settings, child):
                return count
            cost, key = appraised(player, child, changed, CHILD, seed)
            key = mixed(counters[SALT], key)
            if arena.seen[key & (len(arena.seen) - 1)] == key:
                continue
            arena.seen[key & (len(arena.seen) - 1)] = key
            is_deal = parts_of(macro)[1] > stock_place(settings) + 1
            will_do = (aim == TIDIER and cost < start) or (aim == A_DEAL and is_deal)
            if (will_do or shows_veiled(settings, child)) and (best == 0 or cost < least):
                best, least = count, cost
            push(arena.heap, waiting, cost << NODE_BITS | count)
            count, waiting = count + 1, waiting + 1
        if best or waiting == 0 or count >= most:
            return best if best or waiting == 0 else -1
        waiting -= 1
        node = pop(arena.heap, waiting) & ((1 << NODE_BITS) - 1)


@inlined
def note_line(arena: Arena, node: int) -> bool:
    """Add the macros that lead to a node, if there is room for them."""
    length, step = arena.counters[LENGTH], node
    while step > 0:
        length, step = length + 1, arena.origins[step, PARENT]
    if node <= 0 or length > LONGEST_LINE:
        return False
    arena.counters[LENGTH] = length
    while node:
        length -= 1
        arena.line[length], node = arena.origins[node, MACRO], arena.origins[node, PARENT]
    return True


@inlined
def has_gone_round(settings: Words, arena: Arena) -> bool:
    """Has the line ended in nothing but turns of the stock for more than two passes?"""
    first, end = bounds_of(arena.rows[0], settings[COLUMNS])
    turns, length = 0, arena.counters[LENGTH]
    while turns < length and is_turn(settings, arena.line[length - 1 - turns] + 0):
        turns += 1
    return bool(turns * settings[DRAWN] > 2 * (end - first + 2 * settings[DRAWN]))


@helper
def choose(player: Player, arena: Arena, seed: int) -> bool:
    """Add to the line what the player does next in the first row, unless it gives up."""
    settings, macros = player.settings, player.scratch.macros
    count = list_choices(settings, arena.rows[0], False, macros)
    last = macros[max(count - 1, 0)] + 0
    turn = last if count and is_turn(settings, last) and not has_gone_round(settings, arena) else 0
    node = look(player, arena, seed, GLANCE if turn and not settings[DEALS] else LAST_LOOK, TIDIER)
    if node <= 0 and turn:
        node, arena.origins[1, PARENT], arena.origins[1, MACRO] = 1, 0, turn
    elif node < 0 or (node == 0 and settings[DEALS]):  # A deal may wait for an empty column to be filled.
        node = look(player, arena, seed, LAST_LOOK, A_DEAL)
    return note_line(arena, node)


@helper
def follow(player: Player, macros: Numbers, row: Bytes) -> None:
    scratch = player.scratch
    for index in range(len(macros)):
        copy_bytes(row, 0, scratch.child, 0, len(row))
        play_macro(player.settings, scratch.child, macros[index] + 0, row, scratch.spare, scratch.line)


@kernel
def play_to_unseen(player: Player, arena: Arena, row: Bytes, seed: int, most: int) -> int:
    """Play in a veiled row until it is won or shows a veiled card. Given `most` nodes, search instead.

    Returns the length of the arena's line, or else as `look` does. A search's line is of basic moves.
    """
    arena.counters[LENGTH] = 0
    while not (won(player.settings, row) or shows_veiled(player.settings, row)):
        copy_bytes(row, 0, arena.rows[0], 0, len(row))
        if most:
            node = look(player, arena, seed, most, NOTHING_LESS)
            return int(arena.counters[LENGTH]) if note_line(arena, node) else -(node != 0)
        done = arena.counters[LENGTH]
        if not choose(player, arena, seed):
            return 0
        follow(player, arena.line[done : arena.counters[LENGTH]], row)
    return int(arena.counters[LENGTH])


@kernel
def play_out(
    player: Player, arena: Arena, start: Bytes, opening: Numbers, undrawn: int, seed: int, row: Bytes
) -> int:
    """Play a game in `row`, from an opening on. So many last cards of the stock are unseen.

    Returns 0 if it is won, and otherwise more, the further it is from that.
    """
    settings, shares = player.settings, player.scratch.shares
    copy_bytes(start, 0, row, 0, len(row))
    follow(player, opening, row)
    arena.counters[LENGTH] = 0
    while not won(settings, row):
        first, end = bounds_of(row, settings[COLUMNS])
        undrawn, done = min(undrawn, end - first - byte_at(row, TURNED)), arena.counters[LENGTH]
        veil(settings, row, undrawn, arena.rows[0])
        if not choose(player, arena, seed):
            disorder = appraise(settings, player.weights, row, True, EVERY_COLUMN, shares, 0)[1]
            return 1 + disorder + byte_at(row, STARTS + pile_count(settings)) - byte_at(row, STARTS)
        follow(player, arena.line[done : arena.counters[LENGTH]], row)
    return 0

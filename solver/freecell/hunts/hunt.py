"""The hunt: a fast, incomplete, best-first search for a win. Failing here proves nothing."""

from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words, copy_words, zeros
from surecell.kernels.bits import highest_bit, mixed
from surecell.kernels.jit import inlined, kernel
from surecell.solver.freecell.hunts.autoplay import autoplay, play_forced
from surecell.solver.freecell.hunts.macros import (
    DISTANCE,
    EARLY_MOVES,
    EXACT,
    GREEDY,
    LATE_MOVES,
    MOST_MACROS,
    MOVE_BITS,
    NODE_EXTRA,
    PARENT,
    THOROUGH,
    add_macros,
    survey,
)
from surecell.solver.freecell.hunts.score import (
    AT,
    NO_ESTIMATE,
    SCALE_SIZE,
    calibrate,
    score,
    weigh_places,
)
from surecell.solver.freecell.hunts.summary import Summary, summary_of
from surecell.solver.freecell.positions.board import BY_SUIT, CARDS, FIRST_TWINS, Setup, blinded
from surecell.solver.freecell.positions.moves import play, spell_out
from surecell.solver.heap import pop, push
from surecell.solver.seen import VACANT

FAILED = -1
NO_ENTRY = 1 << 62
UNTRIED = 31  # In place of the next place to try, for a node that has not been looked over.
NODE_BITS = 24
NODE_MASK = (1 << NODE_BITS) - 1
LONGEST_LINE = 20_000
LINE_MARGIN = 8192  # More than a run and the autoplay after it can add, plus the stack of `spell_out`.


class HuntArena(NamedTuple):
    """The arrays that a hunt works in."""

    nodes: Rows  # One row each; see macros.py.
    seen: Words  # Hashes only: a collision can cost the hunt a win, but no more.
    heap: Words
    spare: Rows  # Three rows.
    scale: Words
    line: Words


def bytes_per_node(game: Setup) -> int:
    return 8 * (game.places + NODE_EXTRA + 5)


def new_hunt_arena(game: Setup, most_nodes: int) -> HuntArena:
    rows, size = most_nodes + MOST_MACROS, game.places + NODE_EXTRA
    return HuntArena(
        nodes=zeros(Rows, rows, size),
        seen=zeros(Words, 4 * rows),
        heap=zeros(Words, rows),
        spare=zeros(Rows, 3, size),
        scale=zeros(Words, SCALE_SIZE),
        line=zeros(Words, LONGEST_LINE + LINE_MARGIN),
    )


@inlined
def entry_for(cost: int, node: int, source: int) -> int:
    """A node in the heap, with the next place to try macros from. Of equal costs the newest is least."""
    return (((cost << NODE_BITS) | (NODE_MASK - node)) << 5) | source


@inlined
def hold_least(heap: Words, size: int, held: int, entry: int) -> tuple[int, int]:
    """Keep the lesser entry out of the heap, as it is mostly wanted next. Returns the new size, and it."""
    if held == NO_ENTRY:
        return size, entry
    push(heap, size, max(held, entry))
    return size + 1, min(held, entry)


@inlined
def fingerprint(game: Setup, board: Words, blind: int) -> int:
    """A hash that is never 0, and the same for any order of places. The cells follow from the rest."""
    total = mixed(1, board[game.places])
    for column in range(game.columns):
        # One round is nearly linear, so the sum would not tell which column a card is on.
        total += mixed(0, mixed(0, blinded(board[column], blind)))
    return mixed(0, total) | 1


@inlined
def key_of(game: Setup, board: Words, summary: Summary, mode: int) -> int:
    """A hash that is never 0, and that boards share if a hunt of this mode takes them for one.

    Boards that differ only in the suits of built cards mostly stand or fall together. So do those with
    the same summary, which is quicker to tell.
    """
    blind = 0 if mode == EXACT or game.build == BY_SUIT else CARDS
    if mode >= THOROUGH:
        return fingerprint(game, board, blind)
    key = mixed(mixed(1, board[game.places]), summary.dealt)
    for cards in (summary.tops, summary.heads, summary.in_cells):
        key = mixed(key, cards - ((cards & blind & ~FIRST_TWINS) >> 1))  # Two bits count each class.
    return key | 1


@inlined
def next_estimate(game: Setup, estimates: Words, last: int) -> int:
    """The least estimate above `last`."""
    least = NO_ESTIMATE
    for place in range(game.places):
        least = min(least, estimates[place] if estimates[place] > last else NO_ESTIMATE)
    return least


@inlined
def is_new(seen: Words, key: int) -> bool:
    """As `enter` in seen.py, but a little faster, for a table whose size is a power of two."""
    slot = (key >> 32) & (len(seen) - 1)
    while seen[slot]:
        if seen[slot] == key:
            return False
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot] = key
    return True


@inlined
def open_hunt(game: Setup, arena: HuntArena, start: Words, weights: Words, most_nodes: int) -> int:
    """Make the start node 0. Returns how many slots of `seen` to use, a power of two."""
    calibrate(game, weights, arena.scale)
    root = arena.nodes[0]
    copy_words(start, root, game.places + 1)
    root[game.places + DISTANCE] = 0
    play_forced(game, root)
    slots = 4 << highest_bit(most_nodes + 64)
    for slot in range(slots):
        arena.seen[slot] = VACANT
    return slots


@inlined
def hunt(
    game: Setup, arena: HuntArena, start: Words, weights: Words, most_nodes: int, mode: int, seed: int
) -> tuple[int, int, int]:
    """Look for a win among at most `most_nodes` nodes. Returns its node or FAILED, effort and nodes stored.

    The effort counts steps, each about in proportion to its time, and is the same on every machine.
    """
    nodes, heap, scale = arena.nodes, arena.heap, arena.scale
    table = arena.seen[: open_hunt(game, arena, start, weights, most_nodes)]
    if nodes[0, game.places] == CARDS:
        return 0, 1, 1
    blank, work, estimates = arena.spare[0], arena.spare[1], arena.spare[2]
    summary = summary_of(game, nodes[0])
    is_new(table, key_of(game, nodes[0], summary, mode))
    count, waiting, effort = 1, 0, 0
    held = entry_for(score(game, scale, nodes[0], summary), 0, UNTRIED)
    while waiting or held != NO_ENTRY:
        entry, held = held, NO_ENTRY
        if waiting and heap[0] < entry:
            if entry == NO_ENTRY:
                waiting -= 1
            else:
                heap[waiting] = entry
            entry = pop(heap, waiting)
        base, parent, source = entry >> NODE_BITS + 5, NODE_MASK - ((entry >> 5) & NODE_MASK), entry & 31
        seen = survey(game, nodes, parent, blank)
        weigh_places(game, scale, blank, seen.summary, estimates)
        effort += 5
        if source == UNTRIED:
            estimate = next_estimate(game, estimates, -NO_ESTIMATE)
        else:
            estimate = estimates[source]
            base -= estimate >> 5
        # The node waits again once something else looks better than its next place, and most never return.
        patience = scale[AT.patience] + ((scale[AT.patience_when_hard] * max(base, 0)) >> 8)
        rival = (heap[0] >> NODE_BITS + 5) + scale[AT.persistence] if waiting else NO_ESTIMATE
        while estimate != NO_ESTIMATE:
            effort += 2
            for made in range(count, add_macros(game, blank, seen, estimate & 31, work, nodes, count, mode)):
                if count >= most_nodes:
                    return FAILED, effort, count
                node = nodes[made]
                summary = autoplay(game, node, mode == GREEDY, node, 0, False)[0]
                effort += 4
                if node[game.places] == CARDS:
                    return made, effort, count
                key = key_of(game, node, summary, mode)
                if is_new(table, key):
                    cost = score(game, scale, node, summary)
                    cost += scale[AT.steps] * node[game.places + DISTANCE]
                    cost += (scale[AT.noise] * (mixed(seed, key) & 0xFF)) >> 8
                    waiting, held = hold_least(heap, waiting, held, entry_for(cost, count, UNTRIED))
                    if made != count:
                        copy_words(node, nodes[count], game.places + NODE_EXTRA)
                    count, effort = count + 1, effort + 3
                    rival = min(rival, cost + patience)
            estimate = next_estimate(game, estimates, estimate)
            if estimate != NO_ESTIMATE and rival < base + (estimate >> 5):
                entry = entry_for(base + (estimate >> 5), parent, estimate & 31)
                waiting, held = hold_least(heap, waiting, held, entry)
                break
    return FAILED, effort, count


@inlined
def write_line(game: Setup, arena: HuntArena, start: Words, last: int, greedy: bool) -> int:
    """Write the basic moves from the start to a node in `arena.line`. Returns how many, or FAILED."""
    nodes, path, line, board = arena.nodes, arena.heap, arena.line, arena.spare[0]
    macros = nodes[last, game.places + DISTANCE]
    for step in range(macros, -1, -1):
        path[step], last = last, nodes[last, game.places + PARENT]
    copy_words(start, board, game.places + 1)
    length = 0
    for step in range(macros + 1):
        for word in (EARLY_MOVES, LATE_MOVES):
            moves = nodes[path[step], game.places + word] if step else 0
            while moves:
                if length >= LONGEST_LINE:
                    return FAILED
                below = highest_bit(moves) // MOVE_BITS * MOVE_BITS
                move, moves = moves >> below, moves & ((1 << below) - 1)
                length = spell_out(game, board, move, line, length)
                play(game, board, move)
        length = autoplay(game, board, greedy and step > 0, line, length, True)[1]
    return length


@kernel
def open_hunt_kernel(game: Setup, arena: HuntArena, start: Words, weights: Words, most_nodes: int) -> int:
    return open_hunt(game, arena, start, weights, most_nodes)


@kernel
def write_line_kernel(game: Setup, arena: HuntArena, start: Words, last: int) -> int:
    return write_line(game, arena, start, last, False)


def line_to(game: Setup, arena: HuntArena, start: Words, last: int) -> list[int] | None:
    length = write_line_kernel(game, arena, start, last)
    return None if length == FAILED else list(arena.line[:length])


# A plan has one row for each hunt: these two numbers, then its weights.
PLAN_NODES, PLAN_MODE, PLAN_WEIGHTS = range(3)


@inlined
def follow_plan(game: Setup, arena: HuntArena, start: Words, plan: Rows, seed: int) -> tuple[int, int, int]:
    """Hunt until one wins. Returns the length of `arena.line` or FAILED, and the effort and nodes in all."""
    total = searched = 0
    for turn in range(len(plan)):
        row = plan[turn]
        last, made, stored = hunt(
            game, arena, start, row[PLAN_WEIGHTS:], row[PLAN_NODES], row[PLAN_MODE], seed + turn
        )
        total, searched = total + made, searched + stored
        if last != FAILED:
            return write_line(game, arena, start, last, row[PLAN_MODE] == GREEDY), total, searched
    return FAILED, total, searched

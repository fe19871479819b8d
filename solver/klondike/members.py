"""From the table of a search that has failed to a certificate: only the dead views that the start needs."""

from surecell.kernels.arrays import Numbers, Words
from surecell.kernels.jit import inlined, kernel
from surecell.solver.klondike.keys import PASS, PASSES, PLACES, coarsened, is_coarser
from surecell.solver.klondike.moves import NEED, Game, list_moves
from surecell.solver.klondike.table import MEMBER, dead_cover, kind_of


@inlined
def cover(
    deal: Words, table: Words, kinds: Words, view: tuple[int, int, int], slots: Words, count: int
) -> int:
    """Unless a member covers the view, add the first dead view that does. Returns the new count."""
    chosen = -1
    for kind in kinds:
        if is_coarser(kind, view[0]):
            key, reach = coarsened(kind, view[1], view[2])
            slot = dead_cover(deal, table, kind, key, reach)
            if slot >= 0:
                if table[slot + 1] & MEMBER:
                    return count
                chosen = slot if chosen < 0 else chosen
    if chosen < 0:
        return count  # Only by a fault of ours, and then the checker names the move.
    slots[count], table[chosen + 1] = chosen, table[chosen + 1] | MEMBER
    return count + 1


@kernel
def gather(
    game: Game,
    table: Words,
    kinds: Words,
    start: tuple[int, int, int],
    room: tuple[Words, Words, Numbers],
    span: tuple[int, int, int],
) -> int:
    """Write some members as a binary certificate has them, and find those that they need.

    `kinds` has the coarsest first. The room is for a view's moves, and for each member's slot and numbers.
    The span is the first member to write, the one to stop at, and how many are found. Returns the last anew.
    """
    moves, slots, records = room
    done, stop, count = span
    count = cover(game.deal, table, kinds, start, slots, count)
    while done < min(stop, count):
        key, entry = table[slots[done]], table[slots[done] + 1]
        kind, reach = kind_of(entry), entry % NEED
        records[3 * done], records[3 * done + 1] = key, key >> 32
        records[3 * done + 2] = (reach | start[0] & ~kind) & PLACES | (reach & PASSES) // PASS << 24
        for move in range(list_moves(game, (kind, key, reach), 0, 0, moves)[0]):
            after = kind, moves[2 * move], moves[2 * move + 1] % NEED
            count = cover(game.deal, table, kinds, after, slots, count)
        done += 1
    return count

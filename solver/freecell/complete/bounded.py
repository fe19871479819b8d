"""The complete search of the positions through which a win of under so many moves could pass.

It goes breadth first, so each position is stored at its least cost, and the first win is a shortest one.
"""

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, array_of, copy_words
from surecell.kernels.bits import prefetch
from surecell.kernels.jit import inlined, kernel
from surecell.solver.branches import little_endian
from surecell.solver.freecell.complete.exhaust import Exhaustion, Scratch, Store, add_board, take_board
from surecell.solver.freecell.complete.tree import spanning_steps, winning_line
from surecell.solver.freecell.positions.board import CARDS, Setup, as_standard, is_standard
from surecell.solver.freecell.positions.bound import needed_after, tally_of, waits_of
from surecell.solver.freecell.positions.keys import key_after, key_of
from surecell.solver.freecell.positions.moves import play, spec_move
from surecell.solver.freecell.positions.safe import list_forced_moves
from surecell.solver.queues import NOBODY
from surecell.solver.seen import enter, first_slot
from surecell.solver.stored import COUNT, POSITIONS_AT_ONCE, SALT, Ending
from surecell.spec.rules import Move, Position, Rules

# A layer is the positions of one cost: the number after its last, and the moves that a win from one of
# its children must stay under.
LAYER_END, MOVES_LEFT = range(2)


@inlined
def explore_layers(
    game: Setup, store: Store, scratch: Scratch, waits: Words, layer: Words, enough: int
) -> int:
    """As `explore` in exhaust.py. All positions wait in one queue, so they are expanded as they came."""
    board, child, counters, salt = scratch.boards[0], scratch.child, store.counters, store.counters[SALT]
    for _ in range(POSITIONS_AT_ONCE // 2):
        if counters[COUNT] > enough:
            break
        parent = take_board(game, store, board)
        if parent == NOBODY:
            return Ending.CLOSED.value
        if parent == layer[LAYER_END]:
            layer[LAYER_END], layer[MOVES_LEFT] = counters[COUNT], layer[MOVES_LEFT] - 1
        key, tally, kept = key_of(game, salt, board, scratch.terms), tally_of(game, waits, board), 0
        for listed in range(list_forced_moves(game, board, scratch.moves)):
            move = scratch.moves[listed]
            least, most = needed_after(game, waits, board, tally, move)
            if least < layer[MOVES_LEFT] <= most:
                copy_words(board, child, game.places + 1)
                play(game, child, move)
                most = tally_of(game, waits, child).needed
            if most < layer[MOVES_LEFT]:
                after = key_after(game, salt, board, scratch.terms, key, move)
                prefetch(store.table, first_slot(store.table, after))
                scratch.moves[kept], scratch.keys[kept], kept = move, after, kept + 1
        for listed in range(kept):
            if enter(store.table, scratch.keys[listed]):
                position, move = counters[COUNT], scratch.moves[listed]
                counters[COUNT], store.parents[position], store.moves[position] = position + 1, parent, move
                copy_words(board, child, game.places + 1)
                play(game, child, move)
                if child[game.places] == CARDS:
                    return Ending.WON.value
                add_board(game, store, 0, position, child)
    return Ending.OPEN.value


@kernel
def explore_any_layers(
    game: Setup, store: Store, scratch: Scratch, waits: Words, layer: Words, enough: int
) -> int:
    return explore_layers(game, store, scratch, waits, layer, enough)


@kernel
def explore_standard_layers(
    game: Setup, store: Store, scratch: Scratch, waits: Words, layer: Words, enough: int
) -> int:
    return explore_layers(as_standard(game), store, scratch, waits, layer, enough)


class BoundedSearch(Exhaustion):
    """It ends with a shortest win, or closes if every win takes `at_least` moves. Safe moves are forced."""

    def __init__(self, rules: Rules, start: Position, at_least: int, watch: Watcher, salt: int = 0) -> None:
        super().__init__(rules, start, 0, watch, salt)
        self.waits, self.layer = waits_of(self.game), array_of(Words, [1, at_least - 1])

    def explore(self, enough: int) -> int:
        chosen = explore_standard_layers if is_standard(self.game) else explore_any_layers
        return chosen(self.game, self.store, self.scratch, self.waits, self.layer, enough)


def search_below(
    rules: Rules, start: Position, at_least: int, watch: Watcher, salt: int
) -> list[Move] | bytes:
    """A shortest win if it has under `at_least` moves, or else the steps of a certificate that none has."""
    search = BoundedSearch(rules, start, at_least, watch, salt)
    if search.run() == Ending.WON:
        return [spec_move(rules, move) for move in winning_line(search).moves]
    return little_endian(spanning_steps(search))

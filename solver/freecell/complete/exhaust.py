"""The complete search: every position that basic moves reach, the most promising first.

A position leaves only its key (seen.py), its parent and the move from there. Its board is kept,
packed, just while it waits to be expanded. `moves_from` says which moves are made and `queue_for` in
which order, and nothing else here knows either.
"""

from typing import NamedTuple

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Codes, Numbers, Rows, Words, copy_words, zeros
from surecell.kernels.bits import count_bits, prefetch
from surecell.kernels.jit import inlined, kernel
from surecell.solver.freecell.positions.board import (
    BY_COLOUR,
    CARDS,
    DEALT,
    Setup,
    anchor_of,
    is_usual,
    set_up,
)
from surecell.solver.freecell.positions.keys import key_after, key_of
from surecell.solver.freecell.positions.moves import MOST_MOVES, list_moves, play
from surecell.solver.freecell.positions.packing import pack, packed_size, unpack
from surecell.solver.freecell.positions.safe import list_safe_moves
from surecell.solver.options import Forcing
from surecell.solver.queues import NOBODY, Queues, add_waiting, clear, new_queues, take_best
from surecell.solver.seen import enter, first_slot
from surecell.solver.stored import COUNT, POSITIONS_AT_ONCE, SALT, Ending, StoredSearch
from surecell.spec.rules import Position, Rules

QUEUES = 1 << 8
CHILDREN_AT_ONCE = 24  # MOST_MOVES has this much to spare.
FIRST_FORCED = SALT + 1  # One more counter.


class Store(NamedTuple):
    """The positions seen, numbered from 0 as they came. A position's children are consecutive."""

    parents: Numbers
    moves: Codes  # From the parent's board, whose places are in the order of the start's.
    table: Words  # Their keys.
    waiting: Queues  # Of packed boards.
    counters: Words


def new_store(game: Setup, positions: int, slots: int) -> Store:
    return Store(
        parents=zeros(Numbers, positions),
        moves=zeros(Codes, positions),
        table=zeros(Words, slots),
        waiting=new_queues(QUEUES, positions, packed_size(game)),
        counters=zeros(Words, FIRST_FORCED + 1),
    )


class Scratch(NamedTuple):
    """Room to expand a few positions."""

    boards: Rows
    numbers: Words  # Of the position in each board.
    terms: Words
    child: Words
    moves: Words
    owners: Words  # For each move, the board that it is from.
    keys: Words  # For each move, the key that it leads to.


def new_scratch() -> Scratch:
    # A word for any place that a move can name, so that `key_after` need not ask before it reads.
    boards, terms, child = zeros(Rows, CHILDREN_AT_ONCE, 32), zeros(Words, 32), zeros(Words, 32)
    moves, owners, keys = (zeros(Words, MOST_MOVES) for _ in range(3))
    return Scratch(boards, zeros(Words, CHILDREN_AT_ONCE), terms, child, moves, owners, keys)


@inlined
def moves_from(game: Setup, store: Store, position: int, board: Words, moves: Words) -> int:
    found = list_safe_moves(game, board, moves) if position >= store.counters[FIRST_FORCED] else 0
    return found if found else list_moves(game, board, moves)


@inlined
def queue_for(game: Setup, board: Words) -> int:
    """The queue in which a position waits, under QUEUES.

    Only what no move can undo counts: the cards that lie as dealt, and those that are not home. So the
    positions among which cards can be shuffled to and fro are finished together, and few ever wait.
    """
    dealt = 0
    for column in range(game.columns):
        dealt |= game.tables[DEALT + anchor_of(board[column])]
    return 3 * count_bits(dealt) + 52 - count_bits(board[game.places])


@inlined
def add_board(game: Setup, store: Store, queue: int, position: int, board: Words) -> None:
    pack(game, board, store.waiting.rows[add_waiting(store.waiting, queue, position, packed_size(game))])


@inlined
def take_board(game: Setup, store: Store, board: Words) -> int:
    """Unpack the most promising position. Returns its number, or NOBODY if none waits."""
    position, row = take_best(store.waiting, packed_size(game))
    if position != NOBODY:
        unpack(game, store.waiting.rows[row], board)
    return position


@kernel
def begin(game: Setup, store: Store, scratch: Scratch, start: Words, salt: int, forcing: int) -> None:
    """Leave the start alone in the store, and waiting. The table must be vacant."""
    clear(store.waiting)
    counters = store.counters
    counters[COUNT], counters[SALT], counters[FIRST_FORCED], store.parents[0] = 1, salt, forcing, NOBODY
    enter(store.table, key_of(game, salt, start, scratch.terms))
    add_board(game, store, 0, 0, start)


@inlined
def expand_some(game: Setup, store: Store, scratch: Scratch) -> int:
    """List the moves of the best few positions, and their keys. Returns how many; 0 if none waits.

    The table is far larger than any cache, so all their slots are asked for before any is read.
    """
    made, owner, salt = 0, 0, store.counters[SALT]
    while made < CHILDREN_AT_ONCE:
        board = scratch.boards[owner]
        scratch.numbers[owner] = take_board(game, store, board)
        if scratch.numbers[owner] == NOBODY:
            break
        first = made
        made += moves_from(game, store, scratch.numbers[owner], board, scratch.moves[made:])
        key = key_of(game, salt, board, scratch.terms)
        for move in range(first, made):
            after = key_after(game, salt, board, scratch.terms, key, scratch.moves[move])
            prefetch(store.table, first_slot(store.table, after))
            scratch.keys[move], scratch.owners[move] = after, owner
        owner += made > first
    return made


@inlined
def explore(game: Setup, store: Store, scratch: Scratch, enough: int) -> int:
    """Expand positions until more than `enough` are stored or many are done. Returns an Ending.

    The store must have room for MOST_MOVES more than `enough`, and a row for each that may come.
    """
    child, counters = scratch.child, store.counters
    for _ in range(POSITIONS_AT_ONCE // 4):
        if counters[COUNT] > enough:
            break
        made, new = expand_some(game, store, scratch), 0
        if made == 0:
            return Ending.CLOSED.value
        for move in range(made):
            scratch.moves[new], scratch.owners[new] = scratch.moves[move], scratch.owners[move]
            new += enter(store.table, scratch.keys[move])
        for move in range(new):
            position, owner = counters[COUNT], scratch.owners[move]
            counters[COUNT] = position + 1
            store.parents[position], store.moves[position] = scratch.numbers[owner], scratch.moves[move]
            copy_words(scratch.boards[owner], child, game.places + 1)
            play(game, child, scratch.moves[move])
            if child[game.places] == CARDS:
                return Ending.WON.value
            add_board(game, store, queue_for(game, child), position, child)
    return Ending.OPEN.value


@kernel
def explore_any(game: Setup, store: Store, scratch: Scratch, enough: int) -> int:
    return explore(game, store, scratch, enough)


@kernel
def explore_usual(game: Setup, store: Store, scratch: Scratch, enough: int) -> int:
    """The same code with the shape of the usual game as constants, which the compiler makes far faster."""
    if game.places == 12:
        return explore(Setup(8, 12, BY_COLOUR, CARDS, 0, game.blind, game.tables), store, scratch, enough)
    return explore(
        Setup(8, game.places, BY_COLOUR, CARDS, 0, game.blind, game.tables), store, scratch, enough
    )


class Exhaustion(StoredSearch):
    """One complete search of the game with the given blind classes. It can be run a part at a time."""

    most_at_once = MOST_MOVES

    def __init__(
        self,
        rules: Rules,
        start: Position,
        blind: int,
        watch: Watcher,
        salt: int = 0,
        forcing: Forcing = Forcing.NOWHERE,
    ) -> None:
        self.watch = watch
        self.game, self.start = set_up(rules, start, blind)
        self.scratch, self.store = new_scratch(), new_store(self.game, positions=1, slots=2)
        begin(self.game, self.store, self.scratch, self.start, salt, forcing.value)
        self.ending = Ending.WON if self.start[self.game.places] == CARDS else Ending.OPEN

    def explore(self, enough: int) -> int:
        chosen = explore_usual if is_usual(self.game) else explore_any
        return chosen(self.game, self.store, self.scratch, enough)

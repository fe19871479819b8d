"""The complete search: every position that basic moves reach, the most promising first."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Numbers, Rows, Words
from surecell.kernels.bits import highest_bit, mixed, prefetch
from surecell.kernels.jit import inlined, kernel
from surecell.solver.board import BY_COLOUR, CARDS, Setup, copy_words, set_up
from surecell.solver.moves import MOST_MOVES, list_moves, play
from surecell.solver.packing import Packing, pack, packing_for, unpack
from surecell.solver.score import SCALE_SIZE, calibrate, score
from surecell.spec.rules import Position, Rules

NOBODY = -1
QUEUES = 1 << 12
MOST_POSITIONS = 1_000_000_000
POSITIONS_AT_ONCE = 1 << 18
CHILDREN_AT_ONCE = 24  # MOST_MOVES has this much to spare.
COUNT, BEST_QUEUE = range(2)


class Ending(IntEnum):
    OPEN = 0  # There is more to search.
    WON = 1  # The last position stored is won.
    CLOSED = 2  # Every position is stored, and none is won.


class Store(NamedTuple):
    """The positions seen, numbered from 0 as they came. A position's children are consecutive."""

    keys: Rows  # One row each.
    parents: Numbers
    links: Numbers  # The next position in the same queue.
    table: Numbers  # 0, or 1 + a position's number, with bits of its hash filling the room above.
    queues: Numbers  # The latest position to wait with each score.
    counters: Words


def new_store(packing: Packing, rows: int, slots: int) -> Store:
    parents, links, table, queues = (np.empty(size, np.int32) for size in (rows, rows, slots, QUEUES))
    return Store(
        np.empty((rows, packing.words), np.int64), parents, links, table, queues, np.zeros(2, np.int64)
    )


class Scratch(NamedTuple):
    """Room to work on one position."""

    board: Words
    spare: Words
    moves: Words
    children: Rows  # One row for each move.
    keys: Rows  # The same.


def new_scratch(game: Setup, packing: Packing) -> Scratch:
    board, spare = np.zeros((2, board_room(game)), np.int64)
    moves, children = np.zeros(MOST_MOVES, np.int64), np.zeros((MOST_MOVES, board_room(game)), np.int64)
    return Scratch(board, spare, moves, children, np.zeros((MOST_MOVES, packing.words), np.int64))


@inlined
def board_room(game: Setup) -> int:
    """Words for a board with any number of cells. Copying a constant number is faster than fewer."""
    return game.columns + 9


@inlined
def make_child(game: Setup, packing: Packing, scratch: Scratch, move: int) -> None:
    copy_words(scratch.board, scratch.children[move], board_room(game))
    play(game, scratch.children[move], scratch.moves[move])
    pack(game, packing, scratch.children[move], scratch.spare, scratch.keys[move])


@inlined
def same_key(packing: Packing, one: Words, other: Words) -> bool:
    difference = 0
    for word in range(packing.words):
        difference |= one[word] ^ other[word]
    return difference == 0


@inlined
def address_of(packing: Packing, table: Numbers, key: Words) -> tuple[int, int]:
    """The slot where a key's search begins, and the bits of its hash that its entry carries."""
    state = 0
    for word in range(packing.words):
        state = mixed(state, key[word])
    state = mixed(state, 1)
    return (((state >> 32) & 0xFFFFFFFF) * len(table)) >> 32, state & 0x7FFFFFFF & ~number_mask(table)


@inlined
def number_mask(table: Numbers) -> int:
    return (2 << highest_bit(len(table))) - 1


@inlined
def find_slot(packing: Packing, store: Store, key: Words) -> tuple[int, int]:
    """The slot that holds the key or is free for it, and the hash bits for its entry."""
    table, mask = store.table, number_mask(store.table)
    slot, tag = address_of(packing, table, key)
    while table[slot] and not (
        table[slot] & ~mask == tag and same_key(packing, store.keys[(table[slot] & mask) - 1], key)
    ):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot, tag


@kernel
def enter_all(packing: Packing, store: Store, first: int, last: int) -> None:
    """Enter stored positions in a new table."""
    for position in range(first, last):
        if position + 16 < last:
            prefetch(store.table, address_of(packing, store.table, store.keys[position + 16])[0])
        slot, tag = find_slot(packing, store, store.keys[position])
        store.table[slot] = tag | (position + 1)


@kernel
def begin(
    game: Setup, packing: Packing, store: Store, scratch: Scratch, start: Words, weights: Words, scale: Words
) -> None:
    """Leave the start alone in the store, and waiting. It is not yet in the table."""
    calibrate(game, weights, scale)
    pack(game, packing, start, scratch.spare, store.keys[0])
    for queue in range(QUEUES):
        store.queues[queue] = NOBODY
    store.queues[0], store.parents[0], store.links[0] = 0, NOBODY, NOBODY
    store.counters[COUNT], store.counters[BEST_QUEUE] = 1, 0


@inlined
def take_best(store: Store) -> int:
    """Take the most promising position off its queue; NOBODY if none waits."""
    best = store.counters[BEST_QUEUE]
    while store.queues[best] == NOBODY and best < QUEUES - 1:
        best += 1
    store.counters[BEST_QUEUE], position = best, int(store.queues[best])
    if position != NOBODY:
        store.queues[best] = store.links[position]
    return position


@inlined
def explore(game: Setup, packing: Packing, scale: Words, store: Store, scratch: Scratch, enough: int) -> int:
    """Expand positions until more than `enough` are stored or many are done. Returns an Ending.

    The store must have room for MOST_MOVES more than `enough`.
    """
    board, counters = scratch.board, store.counters
    for _ in range(POSITIONS_AT_ONCE // 4):
        if counters[COUNT] > enough:
            break
        # The table is far larger than any cache. So several positions are expanded, and their children's
        # slots asked for, before any is read. Once a child is made, its move gives way to its parent.
        made = 0
        while made < CHILDREN_AT_ONCE:
            parent = take_best(store)
            if parent == NOBODY:
                break
            unpack(game, packing, store.keys[parent], board)
            first, made = made, made + list_moves(game, board, scratch.moves[made:])
            for move in range(first, made):
                make_child(game, packing, scratch, move)
                prefetch(store.table, address_of(packing, store.table, scratch.keys[move])[0])
                scratch.moves[move] = parent
        if made == 0:
            return Ending.CLOSED.value
        for move in range(made):
            slot, tag = find_slot(packing, store, scratch.keys[move])
            if store.table[slot]:
                continue
            new = counters[COUNT]
            counters[COUNT] = new + 1
            store.table[slot], store.parents[new] = tag | (new + 1), scratch.moves[move]
            copy_words(scratch.keys[move], store.keys[new], packing.words)
            child = scratch.children[move]
            if child[game.places] == CARDS:
                return Ending.WON.value
            queue = min(max(score(game, scale, child) >> 3, 0), QUEUES - 1)
            store.links[new], store.queues[queue] = store.queues[queue], new
            counters[BEST_QUEUE] = min(counters[BEST_QUEUE], queue)
    return Ending.OPEN.value


@kernel
def explore_any(
    game: Setup, packing: Packing, scale: Words, store: Store, scratch: Scratch, enough: int
) -> int:
    return explore(game, packing, scale, store, scratch, enough)


@kernel
def explore_usual(
    game: Setup, packing: Packing, scale: Words, store: Store, scratch: Scratch, enough: int
) -> int:
    """The same code with the shape of the usual game as constants, which the compiler makes far faster."""
    usual = Setup(8, game.places, BY_COLOUR, CARDS, 0, game.blind, game.tables)
    return explore(usual, Packing(9, 2), scale, store, scratch, enough)


def is_usual(game: Setup, packing: Packing) -> bool:
    shape = game.columns, game.build, game.fillers, game.unlimited, *packing
    return shape == (8, BY_COLOUR, CARDS, 0, 9, 2)


class Exhaustion:
    """One complete search of the game with the given blind classes. It can be run a part at a time."""

    def __init__(self, rules: Rules, start: Position, blind: int, weights: Words, watch: Watcher) -> None:
        self.watch = watch
        self.game, self.start = set_up(rules, start, blind)
        self.packing = packing_for(self.game, max(map(len, start.columns)))
        self.scratch = new_scratch(self.game, self.packing)
        self.scale = np.zeros(SCALE_SIZE, np.int64)
        self.store = new_store(self.packing, rows=1, slots=0)
        begin(self.game, self.packing, self.store, self.scratch, self.start, weights, self.scale)
        self.ending = Ending.WON if self.start[self.game.places] == CARDS else Ending.OPEN

    @property
    def count(self) -> int:
        return int(self.store.counters[COUNT])

    def run(self, positions: int = MOST_POSITIONS) -> Ending:
        """Search until there is an ending or more than `positions` are stored."""
        limit = min(self.watch.max_positions, MOST_POSITIONS)
        chosen = explore_usual if is_usual(self.game, self.packing) else explore_any
        while self.ending == Ending.OPEN and self.count <= positions:
            self.watch.pulse("searching", self.count, 0)
            enough = min(self.count + min(3 * self.count + 2000, POSITIONS_AT_ONCE), limit)
            self.make_room(enough + MOST_MOVES)
            self.ending = Ending(
                chosen(self.game, self.packing, self.scale, self.store, self.scratch, enough)
            )
            if self.ending == Ending.OPEN and self.count > limit:
                raise LimitReachedError("positions", f"{limit:,} positions")
        return self.ending

    def make_room(self, positions: int) -> None:
        """Grow in place and in small steps, so that little memory is ever idle or held twice."""
        keys, parents, links = self.store[:3]
        if len(keys) < positions:
            rows = positions + positions // 64
            # The allocator remaps a large array, but may copy a smaller one.
            copied = keys.nbytes if keys.nbytes < 128 << 20 else 0
            self.watch.reserve((rows - len(keys)) * 8 * (self.packing.words + 1) + copied)
            keys.resize((rows, self.packing.words), refcheck=False)
            parents.resize(rows, refcheck=False)
            links.resize(rows, refcheck=False)
        if positions > 0.85 * len(self.store.table):
            slots = int(positions / (0.6 if positions > 1 << 22 else 0.35))
            self.drop_table()
            self.watch.reserve(4 * slots)
            self.store = self.store._replace(table=np.zeros(slots, np.int32))
            for first in range(0, self.count, 8 * POSITIONS_AT_ONCE):
                self.watch.pulse("searching", self.count, 0)
                enter_all(self.packing, self.store, first, min(first + 8 * POSITIONS_AT_ONCE, self.count))

    def drop_table(self) -> None:
        self.store = self.store._replace(table=np.zeros(0, np.int32))

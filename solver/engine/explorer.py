"""The search's one kernel, made for a game's own functions."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeAlias

from surecell.kernels.arrays import Bytes, Numbers, Rows, Words, array_of, copy_words, zeros
from surecell.kernels.bits import mixed, prefetch
from surecell.kernels.jit import inlined, kernel
from surecell.solver.queues import NOBODY, Queues, add_waiting, new_queues, take_best
from surecell.solver.seen import enter, first_slot
from surecell.solver.stored import COUNT, POSITIONS_AT_ONCE, SALT, Ending

Explorer = Callable[..., int]
"""What `explorer_of` makes. It is of use only to a Search."""

ByteRows: TypeAlias = Annotated[Any, "B", 2]

PARENT, STANDARD, FIRST_CHILD = range(3)  # The rows of a Scratch.
LOWEST_SCORE, HIGHEST_SCORE = -(1 << 15), (1 << 15) - 1  # Any beyond them count as they do.


class Style(NamedTuple):
    """The order in which positions are expanded. It never changes which of them can be reached."""

    by_score: bool = True  # Otherwise `score` is never called.
    noise: int = 0  # Each position's score gains from 0 to this much, as the seed has it.
    seed: int = 0
    # Expand positions until they have so many children, before looking any of those up. The table is far
    # larger than any cache, so that is faster, but it is not strictly best first.
    children_at_once: int = 1


class Store(NamedTuple):
    """The positions seen, numbered from 0 as they came. A position's children are consecutive."""

    parents: Numbers
    moves: Numbers  # From the parent as it lay, not from its canonical form.
    table: Words  # Their keys, as in seen.py.
    waiting: Queues  # One for each score.
    counters: Words


def new_store(words: int, salt: int) -> Store:
    waiting = new_queues(HIGHEST_SCORE - LOWEST_SCORE + 1, 1, words)
    return Store(zeros(Numbers, 1), zeros(Numbers, 1), zeros(Words, 2), waiting, array_of(Words, [0, salt]))


class Scratch(NamedTuple):
    """Room to expand a few positions."""

    words: Rows  # Each row is filled up with zeros to whole words.
    rows: ByteRows  # The same memory.
    width: int
    listed: Numbers
    moves: Numbers  # For each child: the move to it,
    parents: Words  # its parent's number,
    keys: Words  # and its key.


def new_scratch(start: bytes, most_moves: int, children: int) -> Scratch:
    words = zeros(Rows, FIRST_CHILD + children, max(1, -(-len(start) // 8)))
    as_bytes, at = words.cast("B"), FIRST_CHILD * words.strides[0]
    as_bytes[at : at + len(start)] = start
    listed, moves = zeros(Numbers, most_moves), zeros(Numbers, children)
    rows = as_bytes.cast("B", (len(words), words.strides[0]))
    return Scratch(words, rows, len(start), listed, moves, zeros(Words, children), zeros(Words, children))


@inlined
def key_of(salt: int, standard: Words) -> int:
    """As in seen.py, two positions may share one. The checker then refuses the certificate."""
    key = mixed(1, salt)
    for word in range(len(standard)):
        key = mixed(key, standard[word])
    return mixed(0, key)


@cache
def explorer_of(
    list_moves: Callable[[Words, Bytes, Numbers], int],
    play: Callable[[Words, Bytes, int, Bytes], None],
    canonical: Callable[[Words, Bytes, Bytes], None],
    won: Callable[[Words, Bytes], bool],
    score: Callable[[Words, Bytes], int],
) -> Explorer:
    """Call this at the top of a module, so that the kernel is built ahead of time.

    `play` and `canonical` must write every byte of their result. Each function is called from one place,
    which keeps the kernel small: so the start comes in as the child of nobody.
    """

    def explore(settings: Words, style: Style, store: Store, scratch: Scratch, enough: int) -> int:
        """Expand positions until more than `enough` are stored or many are done. Returns an Ending."""
        rows, width, words = scratch.rows, scratch.width, scratch.words.shape[1]
        counters, parent, standard = store.counters, rows[PARENT][:width], rows[STANDARD][:width]
        work = 0
        while counters[COUNT] <= enough and work < 4 * POSITIONS_AT_ONCE:
            made = int(counters[COUNT] == 0)
            while made < style.children_at_once:
                number, held = take_best(store.waiting, words)
                if number == NOBODY:
                    break
                copy_words(store.waiting.rows[held], scratch.words[PARENT], words)
                for listed in range(list_moves(settings, parent, scratch.listed)):
                    move = scratch.listed[listed]
                    play(settings, parent, int(move), rows[FIRST_CHILD + made][:width])
                    scratch.moves[made], scratch.parents[made] = move, number
                    made += 1
            if made == 0:
                return Ending.CLOSED.value
            work += made
            for child in range(made):
                canonical(settings, rows[FIRST_CHILD + child][:width], standard)
                scratch.keys[child] = key_of(counters[SALT], scratch.words[STANDARD])
                prefetch(store.table, first_slot(store.table, scratch.keys[child]))
            for child in range(made):
                if not enter(store.table, scratch.keys[child]):
                    continue
                position, row = counters[COUNT], rows[FIRST_CHILD + child][:width]
                counters[COUNT] = position + 1
                store.parents[position], store.moves[position] = scratch.parents[child], scratch.moves[child]
                if won(settings, row):
                    return Ending.WON.value
                cost = 0
                if style.by_score:
                    cost += score(settings, row)
                cost += ((mixed(style.seed, scratch.keys[child]) & 0xFFFFFFFF) * (style.noise + 1)) >> 32
                queue = min(max(cost, LOWEST_SCORE), HIGHEST_SCORE) - LOWEST_SCORE
                held = add_waiting(store.waiting, queue, position, words)
                copy_words(scratch.words[FIRST_CHILD + child], store.waiting.rows[held], words)
        return Ending.OPEN.value

    return kernel(explore)

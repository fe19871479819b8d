"""The positions that a complete search has seen, each as a mark: a hash of 64 bits.

A mark is the same for any order of places, and for any suits of the built cards of blind classes. It is
a sum with one term for each column and one for home, so a move changes at most two terms. The cells
follow from the rest. Two of n positions share a mark with a chance of n * n / 2^65. The search then
overlooks one, the checker refuses the certificate, and the search is made again with another salt.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import mixed
from surecell.kernels.jit import inlined, kernel
from surecell.solver.board import CLUBS, Setup, awaited, blinded, card_of, top_of, without_top
from surecell.solver.moves import parts_of

VACANT = 0


@inlined
def column_term(game: Setup, salt: int, word: int) -> int:
    # With fewer rounds, moving a high card would change the terms of different columns too nearly alike.
    return mixed(0, mixed(0, mixed(salt, blinded(word, game.blind))))


@inlined
def home_term(salt: int, home: int) -> int:
    return mixed(0, mixed(1, mixed(salt, home)))


@inlined
def mark_of(game: Setup, salt: int, board: Words, terms: Words) -> int:
    """The board's mark. `terms` gets the term of each column, and then that of home."""
    total = terms[game.columns] = home_term(salt, board[game.places])
    for column in range(game.columns):
        terms[column] = column_term(game, salt, board[column])
        total += terms[column]
    return int(total)


@inlined
def mark_after(game: Setup, salt: int, board: Words, terms: Words, mark: int, move: int) -> int:
    """The mark that a board would have after a move, from what `mark_of` gave for it."""
    source, target, count = parts_of(move)
    cards, word = top_of(game, board[source]), without_top(game, board[source])
    for _ in range(count - 1 if game.unlimited else 0):
        cards, word = cards | top_of(game, word), without_top(game, word)
    if target >= game.places:
        home = board[game.places]
        card = awaited(home) & (CLUBS << card_of(1, target - game.places))
        mark += home_term(salt, home | card) - terms[game.columns]
    # A cell has no term. Multiplying by 0 takes less time than a branch that cannot be foreseen.
    mark += (source < game.columns) * (column_term(game, salt, word) - terms[source])
    mark += (target < game.columns) * (column_term(game, salt, board[target] | cards) - terms[target])
    return int(mark)


@inlined
def first_slot(table: Words, mark: int) -> int:
    return ((((mark >> 32) & 0xFFFFFFFF) * len(table)) >> 32) & 0x7FFFFFFF


@inlined
def enter(table: Words, mark: int) -> bool:
    """Put a mark in a table that has room. Returns whether it is new."""
    mark += mark == VACANT
    slot = first_slot(table, mark)
    while (table[slot] != VACANT) & (table[slot] != mark):
        slot = (slot or len(table)) - 1
    is_new = table[slot] == VACANT
    table[slot] = mark
    return bool(is_new)


@inlined
def enter_again(table: Words, slot: int) -> None:
    mark = table[slot]
    if mark != VACANT:
        table[slot] = VACANT
        enter(table, mark)


@kernel
def spread(table: Words, first: int, last: int) -> None:
    """After a table has grown at its end, move the marks of its old slots, the last ones first.

    A first slot grows with the table, and a search for room goes down from there. So it ends at the
    latest where the mark was, and passes none that has yet to move. Only a mark whose search goes round
    from slot 0 to the end may, so those at the end are entered once more when all have moved.
    """
    for slot in range(last - 1, first - 1, -1):
        enter_again(table, slot)
    slot = len(table) - 1
    while first == 0 and table[slot] != VACANT:
        enter_again(table, slot)
        slot -= 1

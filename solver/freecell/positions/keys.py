"""A board's key for the table of solver/seen.py.

A key is the same for any order of places, and for any suits of the built cards of blind classes. It is
a sum with one term for each column and one for home, so a move changes at most two terms. The cells
follow from the rest.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import mixed
from surecell.kernels.jit import inlined
from surecell.solver.freecell.positions.board import (
    CLUBS,
    Setup,
    awaited,
    blinded,
    card_of,
    top_of,
    without_top,
)
from surecell.solver.freecell.positions.moves import parts_of


@inlined
def column_term(game: Setup, salt: int, word: int) -> int:
    # With fewer rounds, moving a high card would change the terms of different columns too nearly alike.
    return mixed(0, mixed(0, mixed(salt, blinded(word, game.blind))))


@inlined
def home_term(salt: int, home: int) -> int:
    return mixed(0, mixed(1, mixed(salt, home)))


@inlined
def key_of(game: Setup, salt: int, board: Words, terms: Words) -> int:
    """The board's key. `terms` gets the term of each column, and then that of home."""
    total = terms[game.columns] = home_term(salt, board[game.places])
    for column in range(game.columns):
        terms[column] = column_term(game, salt, board[column])
        total += terms[column]
    return int(total)


@inlined
def key_after(game: Setup, salt: int, board: Words, terms: Words, key: int, move: int) -> int:
    """The key that a board would have after a move, from what `key_of` gave for it."""
    source, target, count = parts_of(move)
    cards, word = top_of(game, board[source]), without_top(game, board[source])
    for _ in range(count - 1 if game.unlimited else 0):
        cards, word = cards | top_of(game, word), without_top(game, word)
    if target >= game.places:
        home = board[game.places]
        card = awaited(home) & (CLUBS << card_of(1, target - game.places))
        key += home_term(salt, home | card) - terms[game.columns]
    # A cell has no term. Multiplying by 0 takes less time than a branch that cannot be foreseen.
    key += (source < game.columns) * (column_term(game, salt, word) - terms[source])
    key += (target < game.columns) * (column_term(game, salt, board[target] | cards) - terms[target])
    return int(key)

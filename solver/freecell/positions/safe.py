"""Safe moves exactly as spec/safe.py has them, which a certificate may force.

The hunts force more (`safe_cards` in moves.py), as nobody has to believe them.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import lowest_bit
from surecell.kernels.jit import inlined
from surecell.solver.freecell.positions.board import CARDS, Setup, awaited, kin_of, top_of, with_twins
from surecell.solver.freecell.positions.moves import home_move, list_moves, place_of_built, twin_of


@inlined
def playable_and_safe(game: Setup, board: Words) -> int:
    """The cards that are safe, as a set."""
    playable, built = 0, 0
    for place in range(game.places):
        playable, built = playable | top_of(game, board[place]), built | board[place]
    home = board[game.places]
    out = CARDS & ~home
    twin_is_behind = built & game.blind & with_twins(out << 4)
    return int(playable & awaited(home) & ~(kin_of(game.build, out) << 4) & ~twin_is_behind)


@inlined
def list_safe_moves(game: Setup, board: Words, moves: Words) -> int:
    """Write the moves home of the lowest safe card. Returns how many: 0 if no card is safe.

    The choice does not depend on the order of the places, so lines that meet go on together.
    """
    safe = playable_and_safe(game, board)
    if safe == 0:
        return 0
    card, source = 1 << lowest_bit(safe), 0
    while top_of(game, board[source]) != card:
        source += 1
    moves[0] = home_move(game, source, card)
    if card & board[source] & game.blind and place_of_built(game, board, twin_of(card)) >= 0:
        moves[1] = home_move(game, source, twin_of(card))
        return 2
    return 1


@inlined
def list_forced_moves(game: Setup, board: Words, moves: Words) -> int:
    """As `list_moves`, but only a safe card's moves home if there is one."""
    found = list_safe_moves(game, board, moves)
    return found if found else list_moves(game, board, moves)

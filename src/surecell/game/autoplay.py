"""Moving cards for a player. All that does so asks here, and spec/autoplay.py decides."""

from collections.abc import Iterator

from surecell.game.play import AnyPosition, AnyRules, SomePosition, apply_move, as_patience, taken_by
from surecell.game.settings import widened
from surecell.spec import autoplay as spec
from surecell.spec.rules import Move
from surecell.spec.unseen import shows_unseen


def safe_moves(rules: AnyRules, position: AnyPosition) -> list[Move]:
    """The moves home that are known not to lose the game, the lowest card first."""
    moves = spec.safe_moves(widened(rules), as_patience(position))
    return sorted(moves, key=lambda move: taken_by(position, move)[-1])


def safe_autoplay(rules: AnyRules, position: SomePosition) -> Iterator[tuple[Move, SomePosition]]:
    """One safe move after another until there is none or a blank shows, each with the position after it."""
    while not shows_unseen(as_patience(position)) and (moves := safe_moves(rules, position)):
        position = apply_move(rules, position, moves[0])
        yield moves[0], position

"""Carrying a known win over to the position that a player has reached by following it.

Searching afresh after each hint could lead round in a circle. What comes of this is still put to the checker.
"""

from collections.abc import Sequence
from itertools import islice

from surecell.game.autoplay import safe_autoplay
from surecell.game.games import Game
from surecell.game.piles import piles_of
from surecell.game.play import AnyPosition, apply_move
from surecell.spec.patience import TURNS
from surecell.spec.rules import Move
from surecell.web.replies.history import History


def rest_of(plan: History, game: Game) -> list[Move] | None:
    """The moves left of a plan that passes the game's start, or would with autoplay."""
    if plan.game.rules != game.rules:
        return None
    for done in reversed(range(len(plan.goes) + 1)):
        position, rest = plan.after(done), [move for go in plan.goes[done:] for move in go]
        if position == game.start:
            return rest
        if is_behind(position, game.start):
            unasked = list(safe_autoplay(game.rules, position))
            if unasked and unasked[-1][1] == game.start:
                return without_cards(Game(game.rules, position), [move for move, _ in unasked], rest)
    return None


def is_behind(position: AnyPosition, other: AnyPosition) -> bool:
    """Could taking cards off the one's columns give the other's?"""
    return all(
        long[: len(short)] == short for long, short in zip(position.columns, other.columns, strict=True)
    )


def without_cards(game: Game, early: Sequence[Move], moves: Sequence[Move]) -> list[Move]:
    """The moves, for a game in which the cards that `early` takes have gone home beforehand."""
    # For each card of each pile, the most buried first, whether it is still in play.
    in_play = {place: [True] * len(pile.cards) for place, pile in piles_of(game.start, game.rules).items()}
    for move in early:
        pile = in_play[move.source]
        pile[sum(pile) - move.count : sum(pile)] = [False] * move.count
    position, kept = game.start, []
    for move in moves:
        position = apply_move(game.rules, position, move)
        sizes = {place: len(pile.cards) for place, pile in piles_of(position, game.rules).items()}
        taken = [card for place, pile in in_play.items() for card in pile[sizes[place] :]]
        coming = reversed(taken) if move in TURNS else iter(taken)
        for place, pile in in_play.items():
            pile[:] = [*pile[: sizes[place]], *islice(coming, max(0, sizes[place] - len(pile)))]
        if any(taken):
            kept.append(move if move in TURNS else Move(move.source, move.target, sum(taken)))
    return kept

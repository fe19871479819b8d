"""Carrying a known win over to the position that a player has reached by following it.

Searching afresh after each hint could lead round in a circle. What comes of this is still put to the checker.
"""

from collections.abc import Sequence

from surecell.game.autoplay import safe_autoplay
from surecell.game.games import Game
from surecell.game.play import AnyPosition, apply_move, cards_at
from surecell.spec.patience import DEAL, TURNS
from surecell.spec.rules import HOME, Move, Place
from surecell.web.replies.sittings import Sitting


def rest_of(plan: Sitting, game: Game) -> list[Move] | None:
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
    # For each pile, from its playable card down, whether that card has gone. Those below have not.
    gone: dict[Place, list[bool]] = {}
    for move in early:
        gone.setdefault(move.source, []).extend([True] * move.count)
    position, kept = game.start, []
    for move in moves:
        after = apply_move(game.rules, position, move)
        if move == DEAL:
            for place, pile in gone.items():
                pile[:0] = [False] * (len(cards_at(after, place)) - len(cards_at(position, place)))
        if move in TURNS:
            kept.append(move)
        else:
            pile = gone.setdefault(move.source, [])
            taken = (pile + [False] * move.count)[: move.count]
            del pile[: move.count]
            if move.target != HOME:
                gone.setdefault(move.target, [])[:0] = taken
            if not all(taken):
                kept.append(Move(move.source, move.target, taken.count(False)))
        position = after
    return kept

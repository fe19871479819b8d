"""Fair answers, for a game with cards that the player has not seen. The true cards never come this far."""

from collections.abc import Sequence
from contextlib import suppress

from surecell.answers.advising import advice_for
from surecell.answers.solving import Result
from surecell.base.errors import InputError
from surecell.base.watcher import Watcher
from surecell.game.games import Game
from surecell.game.play import apply_move, as_patience
from surecell.spec.rules import IllegalMoveError, Move
from surecell.spec.unseen import shows_unseen
from surecell.web.replies import addresses
from surecell.web.replies.plans import rest_of
from surecell.web.replies.requests import Request


def advised(seen: Game, request: Request) -> tuple[Result, Sequence[Move], float | None]:
    """The verdict, the moves to make, and their estimate. The `plan` of an earlier reply, with its
    `chance`, is followed to its end: advice that is given afresh halfway might undo it."""
    if shows_unseen(as_patience(seen.start)):
        raise InputError("say first which card has turned up")
    begun, chance = rest_of_advice(seen, request.get("plan", str)), request.get("chance", float)
    if begun and chance:
        return Result(verdict="unknown", game=seen), begun, chance
    advice = advice_for(seen, 0, Watcher(request.limits, request.progress))
    if advice.certificate:
        return Result(verdict="unwinnable", game=seen, certificate=advice.certificate), (), None
    if not advice.plans:
        reason = advice.reason or "no move of any use was found, but the game is not shown to be lost"
        return Result(verdict="unknown", game=seen, reason=reason), (), None
    moves = until_unseen(seen, advice.plans[0].moves)
    if advice.sure_wins:
        return Result(verdict="solved", game=seen), begun or moves, None
    return Result(verdict="unknown", game=seen), moves, advice.plans[0].chance


def rest_of_advice(seen: Game, plan: str | None) -> Sequence[Move]:
    with suppress(IllegalMoveError):  # Autoplay has taken a card that it needs.
        return until_unseen(seen, (plan and rest_of(addresses.read(plan), seen)) or ())
    return ()


def until_unseen(seen: Game, moves: Sequence[Move]) -> Sequence[Move]:
    position = as_patience(seen.start)
    for count, move in enumerate(moves, 1):
        if shows_unseen(position := apply_move(seen.rules, position, move)):
            return moves[:count]
    return moves

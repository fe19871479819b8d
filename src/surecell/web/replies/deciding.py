"""The requests that search. Every verdict here comes from `answers`, so the checker has accepted it."""

import base64
import random
from contextlib import suppress
from dataclasses import replace

from surecell.answers import solving
from surecell.answers.accepting import checked_solution
from surecell.answers.hinting import Searches, find_loss
from surecell.answers.solving import Result
from surecell.base.errors import InputError, InternalError
from surecell.base.limits import Limits
from surecell.display.table import words_for
from surecell.display.turns import steps_of, turns_of
from surecell.game.games import numbered_game
from surecell.game.presets import preset_named
from surecell.web.replies import addresses
from surecell.web.replies.history import History
from surecell.web.replies.plans import rest_of
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.views import gesture_for, position_id, view_of, words_for_go

GLANCE = 1_000_000  # The positions of a search that starts by itself after a move.
RANDOM_DEALS, TRIES, POSITIONS_A_TRY = 1_000_000, 500, 100_000


def decide(request: Request) -> Reply:
    """Whether the game can be won from a `place`. The `plan` of an earlier reply may save a search."""
    history = addresses.read(request.need("place", str))
    return said_of(history, result_at(history, request))


def said_of(history: History, result: Result) -> Reply:
    said: Reply = {"position": position_id(history), "verdict": result.verdict, "reason": result.reason}
    if result.certificate:
        said.update(positions=result.certificate.positions, views=result.certificate.views)
        said.update(file=file_of(history, result))
    if result.solution:
        # A run that the solution carries card by card is one go.
        goes = [
            (turn.move,) for turn in turns_of(history.here, steps_of(history.here, result.solution.moves))
        ]
        plan = History(history.preset, history.here).followed_by(goes)
        said.update(length=len(goes), plan=addresses.written(plan))
        if goes:
            first = goes[0][0]
            said["hint"] = gesture_for(history.now, first) | {"words": words_for(history.now, first)}
    return said


def result_at(history: History, request: Request) -> Result:
    game, plan = history.here, request.get("plan", str)
    if plan and (rest := rest_of(addresses.read(plan), game)) is not None:
        with suppress(ValueError, InternalError):  # The plan is no win from here after all.
            moves = [move for step in steps_of(game, rest) for move in step.moves]
            return Result(verdict="solved", game=game, solution=checked_solution(game, moves))
    limits = within(request.limits, GLANCE) if request.get("glance", bool) else request.limits
    return solving.solve(game, limits=limits, progress=request.progress)


def within(limits: Limits, positions: int) -> Limits:
    return replace(limits, max_positions=min(limits.max_positions or positions, positions))


def evidence(request: Request) -> Reply:
    """The solution or the certificate for a `place`, as a file."""
    history = addresses.read(request.need("place", str))
    return file_of(history, result_at(history, request))


def file_of(history: History, result: Result) -> Reply:
    deal = str(history.game.source or history.game.deal or "position").replace(":", "-")
    stem = f"{history.preset.replace('_', '-')}-{deal}" + (f"-after-{history.at}" if history.at else "")
    if result.solution:
        name, data = f"{stem}-solution.txt", str(result.solution).encode()
    elif result.certificate:
        name, data = f"{stem}.cert", result.certificate.data
    else:
        raise InputError(f"there is no verdict: {result.reason}")
    return {"name": name, "data": base64.b64encode(data).decode()}


def blame(request: Request) -> Reply:
    """Which go lost the game that is lost at a `place`. `back` is the last that is known to be winnable."""
    history = addresses.read(request.need("place", str))
    searches = Searches(request.limits, request.progress)
    result = searches.decide(history.here)
    if not result.certificate:
        raise InputError(result.reason or "the game can still be won")
    goes = history.goes[: history.at]
    go_of = [number for number, go in enumerate(goes, 1) for _ in go]
    steps = steps_of(history.game, [move for go in goes for move in go])
    loss = find_loss(history.game, steps, result.certificate, searches)
    lost = go_of[loss.lost_after - 1] if loss.lost_after else 0
    said: Reply = {
        "position": position_id(history),
        "lost": lost,
        "reason": None if loss.is_settled else searches.reason,
    }
    if loss.winnable_after is not None:
        # A win from the middle of a go is one from its beginning too.
        back = history.wound_to(go_of[loss.winnable_after] - 1)
        said["back"] = addresses.written(back)
        if back.at == lost - 1:
            move = gesture_for(back.now, goes[back.at][0])
            said["move"] = move | {"words": words_for_go(back, back.at)}
    return said


def winnable(request: Request) -> Reply:
    """A deal of a `game` whose solution the checker has accepted, the same for the same `seed`."""
    preset, draws = preset_named(request.need("game", str)), random.Random(request.need("seed", int))
    limits = within(request.limits, POSITIONS_A_TRY)
    for _ in range(TRIES):
        game = numbered_game(draws.randint(1, RANDOM_DEALS), None, preset)
        result = solving.solve(game, fast=True, limits=limits, progress=request.progress)
        if result.solution:
            # The first win that is found may be a long one.
            short = solving.solve(game, limits=limits, progress=request.progress)
            history = History(preset, game)
            return view_of(history) | {"said": said_of(history, short if short.solution else result)}
    raise InputError(f"none of {TRIES} random deals was won quickly; try again, or give a number")

"""The requests that search. Every verdict here comes from `answers`, so the checker has accepted it."""

import base64
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from surecell.answers import solving
from surecell.answers.accepting import checked_solution
from surecell.answers.hardness import ease
from surecell.answers.hinting import Searches, find_loss
from surecell.answers.solving import Result
from surecell.answers.stories import story_of
from surecell.base.errors import InputError, InternalError
from surecell.base.limits import Limits
from surecell.display.table import KNOWING, highlights_of, words_for
from surecell.display.turns import steps_of, turns_of
from surecell.game.games import Game, numbered_game
from surecell.game.naming import needs_hidden_cards
from surecell.game.play import as_patience
from surecell.game.presets import preset_named
from surecell.spec.rules import Move
from surecell.spec.unseen import has_unseen
from surecell.web.replies import addresses
from surecell.web.replies.advising import advised
from surecell.web.replies.history import History
from surecell.web.replies.plans import rest_of
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.unseen import as_seen
from surecell.web.replies.views import gesture_for, position_id, view_of, words_for_go
from surecell.web.replies.wording import for_the_page

GLANCE = 1_000_000  # The positions of a search that starts by itself after a move.
RANDOM_DEALS, TRIES, POSITIONS_A_TRY = 1_000_000, 500, 100_000
RIVALS = (
    5  # A deal of a level is picked from so many that can be won. What is easy differs from game to game.
)
LEVELS = {"easy": (1.0, "the easiest"), "medium": (0.5, "the middle one"), "hard": (0.0, "the hardest")}


def decide(request: Request) -> Reply:
    """Whether the game can be won from a `place`, by what the player has seen unless they `peek`.

    The `plan` of an earlier reply may save a search.
    """
    history = addresses.read(request.need("place", str))
    return said_of(history, *found_at(history, request))


def found_at(history: History, request: Request) -> tuple[Result, Sequence[Move], float | None]:
    """The verdict, the moves to make, and if they are only advice, their estimate."""
    game = history.here if request.get("peek", bool) else as_seen(history)
    if has_unseen(as_patience(game.start)):
        return advised(game, request)
    result = result_of(game, request)
    return result, result.solution.moves if result.solution else (), None


def said_of(history: History, result: Result, moves: Sequence[Move], chance: float | None = None) -> Reply:
    game = result.game
    said: Reply = {
        "position": position_id(history.preset, game),
        "verdict": result.verdict,
        "reason": result.reason and for_the_page(result.reason),
        "is_fair": has_unseen(as_patience(game.start)),
        "chance": chance,
    }
    if certificate := result.certificate:
        story = story_of(certificate)
        said.update(positions=certificate.positions, views=certificate.views, file=file_of(history, result))
        said.update(why=story.sentence, stuck=highlights_of(game.start, story.spots))
        said.update(unmoved=highlights_of(game.start, story.unmoved_spots))
    # A run that is carried card by card is one go.
    goes = [(turn.move,) for turn in turns_of(game, steps_of(game, moves))]
    if result.solution:
        said.update(length=len(goes))
    if goes:
        first = goes[0][0]
        said["plan"] = addresses.written(History(history.preset, game).followed_by(goes))
        said["hint"] = gesture_for(game.start, first) | {"words": words_for(game.start, first)}
    return said


def result_of(game: Game, request: Request) -> Result:
    plan = request.get("plan", str)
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
    return file_of(history, found_at(history, request)[0])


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
        "caveat": KNOWING if needs_hidden_cards(history.game) else None,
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
    """A deal of a `game` whose solution the checker has accepted, the same for one `seed` and `level`."""
    preset, draws = preset_named(request.need("game", str)), random.Random(request.need("seed", int))
    limits, level = within(request.limits, POSITIONS_A_TRY), LEVELS.get(request.get("level", str) or "")
    games = (numbered_game(draws.randint(1, RANDOM_DEALS), None, preset) for _ in range(TRIES))
    results = (solving.solve(game, fast=True, limits=limits, progress=request.progress) for game in games)
    wins = list(islice((result for result in results if result.solution), RIVALS if level else 1))
    if not wins:
        raise InputError(f"none of {TRIES} random deals was won quickly; try again, or give a number")
    win, words = wins[0], None
    if level:
        rated = sorted((ease(each.game, progress=request.progress), n) for n, each in enumerate(wins))
        share, picked = rated[round(level[0] * (len(wins) - 1))]
        win = wins[picked]
        words = f"This is {level[1]} of {len(wins)} winnable deals: "
        words += f"by an estimate, a plain player wins it {share:.0%} of the time"
    # The first win that is found may be a long one.
    short = solving.solve(win.game, limits=limits, progress=request.progress)
    history, solution = History(preset, win.game), short.solution or win.solution
    assert solution
    return view_of(history) | {
        "said": said_of(history, replace(win, solution=solution), solution.moves),
        "words": words,
    }

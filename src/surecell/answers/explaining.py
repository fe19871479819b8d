"""`explain`: why a game cannot be won, and how far it can be played."""

import io
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from surecell.answers.accepting import checked_certificate
from surecell.answers.solving import answer
from surecell.answers.stories import Story, story_of
from surecell.base.errors import InternalError
from surecell.base.limits import LimitReachedError, Limits, Progress
from surecell.base.watcher import Watcher
from surecell.checker import verdict
from surecell.display.turns import at_home, steps_of
from surecell.game.games import Game, game_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell
from surecell.game.settings import widened
from surecell.judging import checking
from surecell.judging.evidence import Certificate, Solution
from surecell.solver.options import Forcing, SearchOptions
from surecell.spec.rules import Move
from surecell.spec.unseen import filled_in, has_unseen

LINE_POSITIONS, MOST_VIEWS = 400_000, 1_000_000  # Each takes about half a second.


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A verdict as in `Result`, and for a lost game what its certificate shows."""

    verdict: Literal["solved", "unwinnable", "unknown"]
    game: Game
    solution: Solution | None = None
    certificate: Certificate | None = None
    reason: str | None = None
    """The limit that was reached."""
    story: Story | None = None
    line: tuple[Move, ...] = ()
    """Moves that the checker has replayed, and that get as many cards home as we could."""
    line_home: int | None = None
    """The cards home after them. If that is the story's `most_home`, no line does better."""


def explain(
    game: int | str | AnyPosition | Game,
    rules: AnyRules | None = None,
    *,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Explanation:
    """Decide a game, which may have unseen cards, and say why it is lost if it is."""
    game, watch = game_of(game, rules, unseen=True), Watcher(limits, progress)
    result = answer(game, watch, SearchOptions(explains=True))
    if not (certificate := result.certificate):
        return Explanation(verdict=result.verdict, game=game, solution=result.solution, reason=result.reason)
    line: list[Move] = []
    with suppress(LimitReachedError, MemoryError):  # The verdict stands.
        line, is_small = best_line(game, watch)
        certificate = sharper(certificate, is_small, watch) or certificate
    return Explanation(
        verdict="unwinnable",
        game=game,
        certificate=certificate,
        story=story_of(certificate),
        line=tuple(line),
        line_home=home_after(game, line),
    )


def sharper(certificate: Certificate, is_small: bool, watch: Watcher) -> Certificate | None:
    """A set that forgets less, and so shows more, if one is within reach. `is_small`: the exact one is."""
    game, options = certificate.game, SearchOptions(exact=True, explains=True)
    if is_small and (certificate.blind or certificate.views):
        return answer(game, watch, options).certificate
    if not certificate.views or has_unseen(start := as_patience(game.start)):
        return None
    from surecell.solver.klondike.unturned import closed_in

    _, found = closed_in(widened(game.rules), start, 0, (), MOST_VIEWS, watch)
    return found and checked_certificate(game, found, watch, options._replace(forcing=Forcing.NOWHERE))


def with_every_card(game: Game) -> Game:
    """A lost game's unseen cards are never turned up, so any will do."""
    return (
        game
        if is_freecell(game.rules)
        else Game(game.rules, filled_in(widened(game.rules), as_patience(game.start)))
    )


def best_line(game: Game, watch: Watcher) -> tuple[list[Move], bool]:
    from surecell.solver.patience.furthest import furthest_line

    return furthest_line(widened(game.rules), as_patience(with_every_card(game).start), LINE_POSITIONS, watch)


def home_after(game: Game, line: list[Move]) -> int:
    """The cards home after a line, which the checker must find legal from its first move to its last."""
    game = with_every_card(game)
    said = verdict.judge(
        io.BytesIO(str(Solution(game, tuple(line))).encode()), checking.question_about(game, None)[0]
    )
    if said.valid or said.moves is None or said.move is not None:
        raise InternalError(f"the checker refused the solver's line for {game}: {said.reason or 'it wins'}")
    return at_home(steps_of(game, line)[-1].after if line else game.start).total()

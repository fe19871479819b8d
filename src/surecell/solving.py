"""`solve` and `certify`: run the solver, and report nothing until the checker has accepted it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from surecell import checking
from surecell.certificates.writing import binary_form
from surecell.checker import reading
from surecell.errors import InputError, InternalError
from surecell.evidence import Certificate, Solution
from surecell.games import Game, game_of, header_deal
from surecell.limits import Limits, Progress
from surecell.spec.rules import IllegalMoveError, Move, Position, Rules

if TYPE_CHECKING:
    from surecell.solver.decide import Closure
    from surecell.watcher import Watcher

ORDERS = ("tuned", "random", "fc-solve", "patsolve")
Order = str | Callable[[Position], float]
"""One of ORDERS, or a function that scores a position. The lowest scores are tried first."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """A verdict with its evidence: a solution, a certificate, or the limit that was reached."""

    verdict: Literal["solved", "unwinnable", "unknown"]
    game: Game
    solution: Solution | None = None
    certificate: Certificate | None = None
    reason: str | None = None


def solve(
    game: int | Position | Game,
    rules: Rules | None = None,
    *,
    fast: bool = False,
    order: Order = "tuned",
    seed: int = 0,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Result:
    """Decide a deal number or a position. The solution is a short one; with `fast`, the first found."""
    if not callable(order) and order not in ORDERS:
        raise InputError(f"there is no order {order!r}: give one of {', '.join(ORDERS)}, or a function")
    return answer(game_of(game, rules), limits, progress, short=not fast, order=order, seed=seed % 2**62)


def certify(
    game: int | Position | Game,
    rules: Rules | None = None,
    *,
    exact: bool = False,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Result:
    """Decide a game for its certificate. `exact`: no blind classes, so exactly the reachable set."""
    return answer(game_of(game, rules), limits, progress, exact=exact)


def answer(game: Game, limits: Limits | None, progress: Progress | None, **wish: Any) -> Result:
    """Decide a game as the fields of the solver's `Wish` say, and have the evidence checked."""
    from surecell.solver.decide import Win, Wish, decide
    from surecell.solver.watch import LimitReachedError
    from surecell.watcher import Watcher

    watch = Watcher(limits, progress)
    try:
        found = decide(game.rules, game.start, watch, Wish(**wish))
        if isinstance(found, Win):
            return Result(verdict="solved", game=game, solution=checked_solution(game, found.moves))
        return Result(verdict="unwinnable", game=game, certificate=checked_certificate(game, found, watch))
    except (LimitReachedError, MemoryError) as stop:
        return Result(verdict="unknown", game=game, reason=watch.explain(stop))


def checked_solution(game: Game, moves: list[Move]) -> Solution:
    solution = Solution(game, tuple(moves))
    try:
        report = checking.verify(str(solution).encode(), game)
    except (IllegalMoveError, InputError) as error:
        raise InternalError(f"the solver's solution for {game} is illegal: {error}") from error
    if not report:
        raise InternalError(f"the checker refused the solver's solution for {game}: {report.reason}")
    return solution


def checked_certificate(game: Game, closure: "Closure", watch: "Watcher") -> Certificate:
    from surecell.solver.watch import LimitReachedError

    positions = len(closure.steps) // 2 + 1
    watch.pulse("checking", 0, positions)
    if positions > reading.MOST_MEMBERS:  # The solver can hold more than a certificate may.
        raise LimitReachedError(f"a certificate's limit of {reading.MOST_MEMBERS:,} positions was reached")
    data = binary_form(game.rules, game.start, header_deal(game), closure.blind, closure.steps)
    watch.reserve(checking.memory_to_check(game.rules, positions))
    try:
        report = checking.check(data, game, progress=watch.pulse)
    except InputError as error:
        raise InternalError(
            f"the checker cannot read the solver's certificate for {game}: {error}"
        ) from error
    if not report or report.positions is None:
        raise InternalError(f"the checker refused the solver's certificate for {game}: {report.reason}")
    return Certificate(game, report.positions, report.blind, data)

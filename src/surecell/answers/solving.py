"""`solve` and `certify`: run the solver, and report nothing until the checker has accepted it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from surecell.answers.accepting import RefusedError, checked_certificate, checked_solution
from surecell.answers.shortest import narrowed, require_single_moves
from surecell.base.errors import InputError
from surecell.base.limits import LimitReachedError, Limits, Progress
from surecell.base.processors import processor_count
from surecell.base.watcher import Watcher
from surecell.game.games import Game, as_freecell, game_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell
from surecell.game.settings import widened
from surecell.game.variants import freecell_rules
from surecell.judging.evidence import Certificate, LengthCertificate, Solution
from surecell.solver.findings import ClosedViews, Closure, Win
from surecell.solver.options import ORDERS, Forcing, Order, SearchOptions
from surecell.spec.rules import Move
from surecell.spec.unseen import has_unseen

CheckWin = Callable[[Game, list[Move]], Solution]
"""Puts a win before the checker, in the form in which it will be kept."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """A verdict with its evidence: a solution, a certificate, or the limit that was reached."""

    verdict: Literal["solved", "unwinnable", "unknown"]
    game: Game
    solution: Solution | None = None
    certificate: Certificate | None = None
    reason: str | None = None
    searched: int | None = field(default=None, compare=False)
    """The positions searched before the verdict, the same on every run. None if there is no verdict."""
    length_certificate: LengthCertificate | None = None
    """With `shortest`, unless the game is unwinnable: the evidence for `at_least`."""

    @property
    def at_least(self) -> int | None:
        """With `shortest`: the checker has accepted that no win has fewer single-card moves."""
        return self.length_certificate.at_least if self.length_certificate else None


def solve(
    game: int | str | AnyPosition | Game,
    rules: AnyRules | None = None,
    *,
    fast: bool = False,
    shortest: bool = False,
    order: Order = "tuned",
    seed: int = 0,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Result:
    """Decide a deal number or a position. The solution is a short one; with `fast`, the first found.

    With `shortest`, "solved" means that no win is shorter. At a limit the verdict is "unknown", and the
    result has the best `solution` that was found, if any, and the bound `at_least`.
    """
    if fast and shortest:
        raise InputError("a solution may be the first found or the shortest: give fast or shortest, not both")
    if not callable(order) and order not in ORDERS:
        raise InputError(f"there is no order {order!r}: give one of {', '.join(ORDERS)}, or a function")
    options = SearchOptions(short=not fast, order=order, seed=seed % 2**62, explains=True)
    return (shortest_answer if shortest else answer)(game_of(game, rules), Watcher(limits, progress), options)


def shortest_answer(game: Game, watch: Watcher, options: SearchOptions) -> Result:
    require_single_moves(game.rules)
    first = answer(game, watch, options)
    if first.verdict == "unwinnable":
        return first
    bounds = narrowed(game, first.solution, watch)
    return Result(
        verdict="solved" if bounds.meet else "unknown",
        game=game,
        solution=bounds.solution,
        length_certificate=bounds.certificate,
        reason=None if bounds.meet else bounds.reason or first.reason,
        searched=first.searched if bounds.meet else None,
    )


def certify(
    game: int | str | AnyPosition | Game,
    rules: AnyRules | None = None,
    *,
    exact: bool = False,
    forcing: bool | None = None,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Result:
    """Decide a game for its certificate. `exact`: no blind classes, and no views.

    `forcing` says whether safe moves are forced, which makes a smaller certificate, of version 2. Left out,
    they are unless `exact`. In a patience none is safe. With unseen cards, a certificate holds whatever
    they are; if there is none, the verdict is "unknown".
    """
    game = game_of(game, rules, unseen=True)
    if forcing:
        freecell_rules(game.rules, "forcing safe moves")
    is_forced = not exact if forcing is None else forcing
    where = Forcing.EVERYWHERE if is_forced else Forcing.NOWHERE
    return answer(game, Watcher(limits, progress), SearchOptions(exact=exact, forcing=where, explains=True))


def answer(game: Game, watch: Watcher, options: SearchOptions) -> Result:
    try:
        if has_unseen(as_patience(game.start)):
            return answer_unseen(game, watch, options)
        return decided(game, watch, options._replace(threads=processor_count()))
    except (LimitReachedError, MemoryError) as stop:
        return Result(verdict="unknown", game=game, reason=watch.explain(stop))


def answer_unseen(game: Game, watch: Watcher, options: SearchOptions) -> Result:
    from surecell.answers.unseen import lost_whatever

    if certificate := lost_whatever(game, watch, watch.max_positions, exact=options.exact):
        return Result(verdict="unwinnable", game=game, certificate=certificate, searched=watch.needed)
    reason = "that may depend on the unseen cards (??), and 'hint' advises without them"
    return Result(verdict="unknown", game=game, reason=reason)


def decided(
    game: Game, watch: Watcher, options: SearchOptions, check_win: CheckWin = checked_solution
) -> Result:
    """Search, and have the evidence checked. Raises LimitReachedError or MemoryError for "unknown"."""
    if not is_freecell(game.rules):  # No move is proved safe there.
        options = options._replace(forcing=Forcing.NOWHERE)
    # Once in a long while two positions share a hash, so that a set lacks one. See solver/seen.py.
    with suppress(RefusedError):
        return searched_and_checked(game, watch, options, check_win)
    return searched_and_checked(game, watch, options._replace(salt=options.salt + 1), check_win)


def searched(game: Game, watch: Watcher, options: SearchOptions) -> Win | Closure | ClosedViews:
    if is_freecell(game.rules):
        from surecell.solver.freecell import decide as freecell

        return freecell.decide(*as_freecell(game, "FreeCell's solver"), watch, options)
    from surecell.solver import worry_back
    from surecell.solver.klondike import decide as klondike

    rules, start = widened(game.rules), as_patience(game.start)
    decide = klondike.decide if klondike.can_decide(rules, start, options) else worry_back.decide
    return decide(rules, start, watch, options)


def searched_and_checked(game: Game, watch: Watcher, options: SearchOptions, check_win: CheckWin) -> Result:
    found = searched(game, watch, options)
    if isinstance(found, Win):
        return Result(
            verdict="solved", game=game, solution=check_win(game, found.moves), searched=watch.needed
        )
    certificate = checked_certificate(game, found, watch, options)
    return Result(verdict="unwinnable", game=game, certificate=certificate, searched=watch.needed)

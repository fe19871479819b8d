"""`solve --shortest`: close the gap between the best checked win and the best checked lower bound."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from surecell.answers.accepting import RefusedError, accepted, checked_solution, engine_for_set
from surecell.base.clock import clock
from surecell.base.errors import InputError
from surecell.base.limits import LimitReachedError
from surecell.base.processors import processor_count
from surecell.base.watcher import Watcher
from surecell.certificates.writing import length_form
from surecell.checker.core import reading
from surecell.checker.core.certificates import PLAIN, Engine
from surecell.checker.core.forms import Claim
from surecell.game.games import Game, as_freecell, header_deal
from surecell.game.play import AnyRules
from surecell.game.variants import freecell_rules
from surecell.judging.checking import memory_to_check
from surecell.judging.evidence import LengthCertificate, Solution
from surecell.spec.rules import SequenceMove
from surecell.spec.shortest import moves_needed

WORK = "the bound on length"

# Each move added to the bound about doubles the set. So bounds that are STRIDE apart
# cost little beside the last, and each takes at most about GROWTH times as long as the one before.
STRIDE, GROWTH = 3, 20
REACH = 90  # With no win to aim at, the bound rises by at most this: a lost game's would never stop.
POSITIONS_A_WIDTH = 50  # A beam this much narrower than one set takes a small part of the next set's time.


@dataclass(frozen=True)
class Bounds:
    solution: Solution | None
    certificate: LengthCertificate
    reason: str | None
    """The limit that kept the two apart, if one did."""

    @property
    def meet(self) -> bool:
        return self.solution is not None and len(self.solution.moves) == self.certificate.at_least


class NoWin(NamedTuple):
    """A search that found no win below its bound. Without the certificate, that is only its word."""

    positions: int
    certificate: LengthCertificate | None


def require_single_moves(rules: AnyRules) -> None:
    if freecell_rules(rules, WORK).sequence_move != SequenceMove.LIMITED:
        raise InputError(
            f"no win can be shown shortest under sequence-move={rules.sequence_move}, where a run is one"
            " move: the bound on length is proved only for single cards, under sequence-move=limited"
        )


def narrowed(game: Game, solution: Solution | None, watch: Watcher) -> Bounds:
    """Search below ever higher bounds, so that a limit leaves the last.

    Checking takes longer than searching, so only the last is checked, unless a timeout may leave no time.
    """
    # No move lowers the bound by more than one, so this takes no search, and no limit can refuse it.
    certificate = checked_bound(game, moves_needed(as_freecell(game, WORK)[1]), b"", PLAIN)
    ceiling = reading.MOST_COST if solution else certificate.at_least + REACH
    reached, reason, seconds = certificate.at_least, None, 0.0
    while (goal := min(ceiling, len(solution.moves) if solution else ceiling)) > certificate.at_least:
        stride = STRIDE if GROWTH * seconds < watch.seconds_left() else 1
        at_least, began = min(goal, reached + 1 + (goal - reached - 1) % stride), clock()
        try:
            found = win_or_bound(game, at_least, watch, at_least == goal or watch.timeout is not None)
        except (LimitReachedError, MemoryError) as stop:
            ceiling, reason = at_least - 1, reason or watch.explain(stop)
            continue
        if isinstance(found, Solution):
            solution = found
            continue
        certificate, reached, seconds = found.certificate or certificate, at_least, clock() - began
        if solution and at_least < len(solution.moves):
            solution = improved(solution, found.positions // POSITIONS_A_WIDTH, watch)
    return Bounds(solution, certificate, reason)


def improved(solution: Solution, width: int, watch: Watcher) -> Solution:
    """Aiming at a win that is not the shortest doubles the last search for each move too many."""
    from surecell.solver.freecell.hunts.shorten import WIDTHS, shorter_line
    from surecell.solver.freecell.positions.moves import spec_move

    game, widths = solution.game, [width] if width > max(WIDTHS) else []
    rules, start = as_freecell(game, WORK)
    line = shorter_line(rules, start, len(solution.moves), watch, widths)
    return checked_solution(game, [spec_move(rules, move) for move in line]) if line else solution


def win_or_bound(game: Game, at_least: int, watch: Watcher, check: bool) -> Solution | NoWin:
    """A shortest win if it has under `at_least` moves."""
    with suppress(RefusedError):  # Two positions may have shared a hash. See solver/seen.py.
        return searched_below(game, at_least, watch, check, salt=0)
    return searched_below(game, at_least, watch, check, salt=1)


def searched_below(game: Game, at_least: int, watch: Watcher, check: bool, salt: int) -> Solution | NoWin:
    from surecell.solver.freecell.complete.bounded import search_below

    rules, start = as_freecell(game, WORK)
    found = search_below(rules, start, at_least, watch, salt)
    if isinstance(found, list):
        return checked_solution(game, found)
    positions = len(found) // 2 + 1
    if not check:
        return NoWin(positions, None)
    engine = engine_for_set(
        positions, memory_to_check(rules, positions, costs=True), watch, processor_count()
    )
    return NoWin(positions, checked_bound(game, at_least, found, engine))


def checked_bound(game: Game, at_least: int, steps: bytes, engine: Engine) -> LengthCertificate:
    data = length_form(*as_freecell(game, WORK), header_deal(game), at_least, steps)
    said = accepted(data, game, Claim.NO_SHORTER, engine)
    return LengthCertificate(game, said.size or 0, said.header.at_least, data)

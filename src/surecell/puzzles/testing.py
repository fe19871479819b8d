"""Property-testing a fast move function against a puzzle's own `moves`."""

import math
import pickle
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Literal

from surecell.base.errors import InputError
from surecell.base.files import Source
from surecell.base.limits import LimitReachedError, Progress
from surecell.harness.guard import Guarded, MisbehaviourError
from surecell.harness.loading import one_line, with_rules
from surecell.harness.settings import Claim, require_settings
from surecell.puzzles.finding import SomePuzzle, find_function
from surecell.puzzles.level import MOST_MOVES, Level, Moves, open_level
from surecell.puzzles.sampling import Sampler
from surecell.puzzles.search import moves_to, priority_of, search, steps_to
from surecell.puzzles.solving import checked_solution

# Each is multiplied by the effort.
POSITIONS = 2_000
ONE_SEARCH = 5_000
ALL_SEARCHES = 100_000


@dataclass(frozen=True, kw_only=True)
class PuzzleMoveReport:
    """The outcome of a test. It is true only if the verdict is "upheld"."""

    verdict: Literal["upheld", "counterexample", "unknown"]
    puzzle: str
    level: str
    claim: Claim
    seed: int
    effort: float
    positions: int = 0
    """How many different positions were tried."""
    undecided: int = 0
    """Of how many the search for a win reached its bound."""
    complete: bool = False
    """Whether the claim held at every position that the level can reach."""
    start: str | None = None
    """The position at fault, encoded."""
    moves: tuple[str, ...] | None = None
    """The moves that lead to it from the level's start; None if the search for a win came upon it."""
    fault: str | None = None
    """One of missing, illegal, loses-win, raised, hung, died and nonsense."""
    reason: str | None = None
    traceback: str | None = None

    def __bool__(self) -> bool:
        return self.verdict == "upheld"


class StopError(Exception):
    """The test ends at a position: with a fault, or with None where a bound left an offer in doubt."""

    def __init__(self, position: Hashable, fault: str | None, reason: str, detail: str | None = None) -> None:
        self.position, self.fault, self.reason, self.detail = position, fault, reason, detail


def check_moves(
    puzzle: SomePuzzle,
    level: Source,
    function: str | Callable[..., Any] | None = None,
    *,
    claim: Claim = "exact",
    seed: int = 0,
    effort: float = 1,
    timeout: float = 5,
    progress: Progress | None = None,
) -> PuzzleMoveReport:
    """Test a function of (position) or (puzzle, position) that returns the successors; or else the plug-in.

    It runs in a process of its own, and has `timeout` seconds for each answer.
    """
    require_settings(claim, effort, timeout)
    opened = open_level(puzzle, level)
    report = PuzzleMoveReport(
        verdict="upheld", puzzle=opened.name, level=opened.text, claim=claim, seed=seed, effort=effort
    )
    if function is None:
        return plug_in_tested(opened, report, timeout, progress)
    with closing(Guarded[Hashable, list[str]](partial(subject, opened, function), timeout)) as guarded:
        return Trial(opened, guarded.ask, report).run(progress)


def plug_in_tested(
    level: Level, report: PuzzleMoveReport, timeout: float, progress: Progress | None
) -> PuzzleMoveReport:
    if not level.has_plug_in:
        raise InputError(f"{level.name} has no plug-in to test: name a function, as FILE.py:FUNCTION")
    if report.claim != "exact":
        raise InputError(f"a plug-in must be exact, so the claim '{report.claim}' is only for a function")
    with closing(Guarded[Hashable, Any](partial(comparer, level), timeout)) as guarded:

        def ask(position: Hashable) -> list[str]:
            if difference := guarded.ask(position):
                raise StopError(position, *difference)
            return [level.key(after) for _, after in level.moves(position)]

        return Trial(level, ask, report).run(progress)


def comparer(level: Level) -> Callable[[Hashable], Any]:
    from surecell.puzzles.comparing import Comparison
    from surecell.puzzles.plugged import Plugged

    return Comparison(Plugged(level)).at


def subject(level: Level, function: str | Callable[..., Any]) -> Callable[[Hashable], list[str]]:
    """The function, made to answer with its successors' keys."""
    name = function if isinstance(function, str) else "the function"
    call = with_rules(find_function(function, level.rules), name, level.puzzle)

    def is_named(item: object) -> bool:
        return isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str)

    def keys(position: Hashable) -> list[str]:
        offers = list(islice(call(position), MOST_MOVES + 1))
        if len(offers) > MOST_MOVES:
            raise MisbehaviourError("nonsense", f"it offered more than {MOST_MOVES:,} successors")
        try:
            return [
                level.key(each[1] if is_named(each) and not is_named(position) else each) for each in offers
            ]
        except Exception as error:
            raise MisbehaviourError("nonsense", f"it offered what is no position: {error}") from None

    return keys


class Trial:
    """One run. The function's successors are known by their keys alone: every position here is the rules'."""

    def __init__(self, level: Level, ask: Callable[[Hashable], list[str]], report: PuzzleMoveReport) -> None:
        self.level, self.ask, self.report = level, ask, report
        self.sampler = Sampler(level, report.seed)
        self.priority = priority_of(level, None)
        self.most = math.ceil(ONE_SEARCH * report.effort)
        self.work_left = ALL_SEARCHES * report.effort
        self.offers: dict[str, Moves] = {}
        self.winning: set[str] = set()  # By the function's moves.
        self.lost: set[str] = set()  # By the rules' moves.

    def run(self, progress: Progress | None) -> PuzzleMoveReport:
        tried = undecided = 0
        try:
            for position in self.sampler.positions(math.ceil(POSITIONS * self.report.effort)):
                if self.work_left < 0:
                    break
                tried += 1
                self.offered(position)
                undecided += self.report.claim == "keeps-wins" and not self.keeps_win(position)
                if progress:
                    progress("testing", tried, 0)
        except StopError as stop:
            key, parents = self.level.key(stop.position), self.sampler.parents
            return replace(
                self.report,
                verdict="counterexample" if stop.fault else "unknown",
                positions=tried,
                undecided=undecided,
                start=self.level.encode(stop.position),
                moves=moves_to(parents, key) if key in parents else None,
                fault=stop.fault,
                reason=stop.reason,
                traceback=stop.detail,
            )
        report = replace(self.report, positions=tried, undecided=undecided)
        if 2 * undecided > tried:
            return replace(report, verdict="unknown", reason="most searches for a win reached their bound")
        return replace(report, complete=self.sampler.is_exhausted and not undecided)

    def offered(self, position: Hashable) -> Moves:
        """The function's successors, once they are known to be legal, and under `exact` to be all."""
        here = self.level.key(position)
        if here in self.offers:
            return self.offers[here]
        keys = dict.fromkeys(key for key in self.answer(position) if key != here)
        legal = {self.level.key(after): (move, after) for move, after in self.rules_moves(position)}
        if self.report.claim == "exact":
            for key in keys:
                if key not in legal:
                    raise StopError(position, "illegal", f"no move leads to {key!r}, which it offers")
            for key, (move, _) in legal.items():
                if key not in keys and key != here:
                    raise StopError(position, "missing", f"it leaves out the move {move!r}, to {key!r}")
        self.offers[here] = [legal.get(key) or ("several", self.reach(position, key)) for key in keys]
        return self.offers[here]

    def answer(self, position: Hashable) -> list[str]:
        try:
            pickle.dumps(position)
        except Exception as error:
            raise InputError(f"positions must pickle to reach the function: {one_line(error)}") from None
        try:
            return self.ask(position)
        except MisbehaviourError as error:
            raise StopError(position, error.kind, error.reason, error.detail) from None

    def rules_moves(self, position: Hashable) -> Moves:
        self.work_left -= 1
        return self.level.moves(position)

    def reach(self, position: Hashable, key: str) -> Hashable:
        """The position with this key, which the function offers and no single move gives."""
        found = []

        def is_it(candidate: Hashable) -> bool:
            if self.level.key(candidate) == key:
                found.append(candidate)
            return bool(found)

        try:
            search(
                self.level.starting_at(position),
                lambda _: 0,
                self.most,
                moves=self.rules_moves,
                is_goal=is_it,
            )
        except LimitReachedError:
            reason = f"it offers {key!r}, which is not among the {self.most:,} nearest positions"
            raise StopError(position, None, reason) from None
        if not found:
            raise StopError(position, "illegal", f"no moves lead to {key!r}, which it offers")
        return found[0]

    def keeps_win(self, position: Hashable) -> bool:
        """True if the function wins from here or nothing can; False if a search reached its bound."""
        level = self.level.starting_at(position)
        if level.key(position) in self.lost:
            return True

        def offered(position: Hashable) -> Moves:
            self.work_left -= 1
            return self.offered(position)

        def is_winning(position: Hashable) -> bool:
            return level.won(position) or level.key(position) in self.winning

        try:
            parents, goal = search(level, self.priority, self.most, moves=offered, is_goal=is_winning)
            if goal is not None:
                self.winning.update(key for key, _ in steps_to(parents, goal))
                return True
            parents, goal = search(level, self.priority, self.most, moves=self.rules_moves)
        except LimitReachedError:
            return False
        if goal is None:
            self.lost.update(parents)
            return True
        moves = moves_to(parents, goal)
        checked_solution(level, moves)
        raise StopError(position, "loses-win", f"its moves reach no win, but these do: {', '.join(moves)}")

"""Decide one patience: ever wider hunts take turns with the complete search of the suit-blind game."""

from collections.abc import Callable
from typing import cast

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.kernels.jit import expect
from surecell.solver import stored
from surecell.solver.engine.explorer import explorer_of
from surecell.solver.engine.search import Problem, Search
from surecell.solver.findings import Closure, Win, repaired
from surecell.solver.options import SearchOptions
from surecell.solver.patience import hole, moves, plans
from surecell.solver.patience.hunt import Ending, Mode, Outcome, hunt
from surecell.solver.patience.lines import first_cheat, positions_along, spelt_out
from surecell.solver.patience.rows import places_of, row_of, settings_of, spec_move
from surecell.solver.patience.shorten import shortened
from surecell.solver.patience.spider import hunt as spider
from surecell.solver.patience.trimming import trimmed
from surecell.spec.blind import ALL_CLASSES, CardClass
from surecell.spec.patience import PatiencePosition, PatienceRules, is_won
from surecell.spec.patience_blind import may_be_blind

EXPLORER = explorer_of(moves.list_moves, moves.play, moves.canonical, moves.won, moves.score)
HEAD_START = 60_000  # The hunts' nodes before the complete search has a turn.


def problem_of(rules: PatienceRules, start: PatiencePosition, blind: frozenset[CardClass]) -> Problem:
    return Problem(
        EXPLORER, settings_of(rules, blind, start.base), bytes(row_of(rules, start)), moves.MOST_MOVES
    )


class Portfolio:
    """The searches of one game. Each turn's size follows from counts alone, so every run is the same."""

    def __init__(
        self, rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
    ) -> None:
        self.rules, self.start, self.watch, self.options = rules, start, watch, options
        is_blind = may_be_blind(rules) and not options.exact
        self.blind = frozenset(each for each in ALL_CLASSES if is_blind and each.rank <= rules.ranks)
        self.search: Search | None = None

    def hunt_from(self, position: PatiencePosition, mode: Mode, nodes: int) -> Outcome:
        """A line that it returns is of basic moves."""
        rules, most_nodes = self.rules, min(nodes, self.watch.max_positions)
        if mode.by_levels and not mode.thorough and spider.can_hunt(rules):
            return spider.hunt(rules, position, spider.WIDER * mode.width, mode.seed, self.watch)
        outcome = hunt(settings_of(rules), row_of(rules, position), mode, most_nodes, self.watch)
        return outcome._replace(line=spelt_out(rules, position, outcome.line))

    def finished(self, opening: list[int]) -> list[int] | None:
        positions = list(positions_along(self.rules, self.start, opening))
        mode, nodes = next(plans.hunts(self.rules, "tuned", self.options.seed))
        return repaired(opening, lambda kept: self.hunt_from(positions[kept], mode, nodes).line)

    def search_on(self, positions: int) -> list[int] | Closure | None:
        """Let the complete search grow to so many positions."""
        while True:
            problem = problem_of(self.rules, self.start, self.blind)
            search = self.search = self.search or Search(problem, self.watch, salt=self.options.salt)
            ending = search.run(positions)
            if ending == stored.Ending.OPEN:
                return None
            if ending == stored.Ending.CLOSED:
                return Closure(self.blind, search.steps())
            line = search.winning_line()
            if not (cheat := first_cheat(self.rules, self.start, line)):
                return line
            self.blind, self.search, positions = self.blind - {cheat.by}, None, positions - search.count
            del search
            if found := self.finished(line[: cheat.step]):
                return found

    def settle(self) -> list[int] | Closure:
        """Only the watch can stop this before there is a winning line or a closed set."""
        order = self.options.order
        hunts = plans.hunts(self.rules, "tuned" if callable(order) else order, self.options.seed)
        hunted, looks_lost, stop = 0, False, None
        while True:
            mode, nodes = next(hunts)
            # Once a hunt has run out of moves, another with the same moves would do so too.
            mode = mode._replace(thorough=mode.thorough or looks_lost)
            outcome = self.hunt_from(self.start, mode, nodes)
            if outcome.line:
                return outcome.line
            hunted += outcome.nodes
            looks_lost |= outcome.ending == Ending.STUCK
            # If even a thorough hunt runs out of moves, the game is nearly always lost.
            is_hopeless = outcome.ending == Ending.STUCK and mode.thorough
            is_last = is_hopeless or outcome.nodes >= self.watch.max_positions
            if not stop and (is_last or hunted > HEAD_START or nodes == plans.LONGEST_HUNT):
                due = (
                    stored.MOST_POSITIONS if is_last else plans.positions_due(self.rules, hunted, looks_lost)
                )
                try:
                    if found := self.search_on(due):
                        return found
                except LimitReachedError as reached:
                    if reached.limit == "time":
                        raise
                    stop, self.search = reached.with_traceback(None), None  # Larger hunts may still fit.
            if stop and (is_last or nodes == plans.LONGEST_HUNT):
                raise stop


def first_win(
    rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
) -> list[int]:
    if not callable(options.order):
        return []
    from surecell.solver.patience.guided import guided_hunt

    score = cast(Callable[[PatiencePosition], float], options.order)
    return spelt_out(rules, start, guided_hunt(rules, start, score, watch))


def decide(
    rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
) -> Win | Closure:
    """Raises LimitReachedError or MemoryError rather than answer without evidence. No move is ever forced.

    Only the first hunt follows the chosen order, which is why that cannot change a verdict.
    """
    if is_won(start):
        return Win([])
    expect(trimmed)
    if hole.applies(rules, options):
        found = hole.settle(rules, start, watch, options)
    else:
        found = first_win(rules, start, watch, options) or Portfolio(rules, start, watch, options).settle()
    return found if isinstance(found, Closure) else polished(rules, start, found, watch, options)


def polished(
    rules: PatienceRules, start: PatiencePosition, found: list[int], watch: Watcher, options: SearchOptions
) -> Win:
    """A win of basic moves, trimmed, and shortened if the options ask for it."""
    line, places = trimmed(rules, start, found), places_of(rules)
    if options.short:
        with watch.after_the_verdict():
            line = shortened(rules, start, line, watch)
    return Win([spec_move(places, move) for move in line])

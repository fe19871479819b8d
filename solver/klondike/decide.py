"""Decide one game of Klondike: ever longer searches of the counting view, with ever better advisers."""

from itertools import count

from surecell.base.watcher import Watcher
from surecell.kernels.jit import expect
from surecell.solver.findings import ClosedViews, Win
from surecell.solver.klondike.advisers import MOST_ADVISERS, new_adviser
from surecell.solver.klondike.depth_first import DEAD, OPEN
from surecell.solver.klondike.keys import PRUNED
from surecell.solver.klondike.lines import real_line
from surecell.solver.klondike.members import gather
from surecell.solver.klondike.search import Search
from surecell.solver.klondike.table import copy_entries
from surecell.solver.options import SearchOptions
from surecell.solver.patience.rows import places_of, spec_move
from surecell.solver.patience.shorten import shortened
from surecell.solver.patience.trimming import trimmed
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.views import views_apply

FIRST_HUNT, FIRST_ROUND, GROWTH = 300, 3000, 1.4  # In nodes, and from round to round.
TRIAL_SHARE = 3  # A question about a possible adviser gets one in so many of a round's nodes.
NOISE = 60  # Enough to reorder the moves of one sort, and at times two sorts.
LONG_LINE = 200  # Trimming a shorter win saves two or three moves, and takes as long as finding it.


def can_decide(rules: PatienceRules, start: PatiencePosition, options: SearchOptions) -> bool:
    """A certificate of exact positions, or another order of search, needs the patiences' own solver."""
    return not options.exact and options.order == "tuned" and views_apply(rules, start)


def is_winnable(search: Search, seed: int) -> bool:
    """Only the watch can stop this before the search has a winning line or a closed set."""
    kind, latest = search.counting | PRUNED, 0
    if search.ask(kind, search.start, FIRST_HUNT, seed and NOISE + 256 * seed) >= 0:
        return True
    search.add_adviser(latest)
    for turn in count():
        nodes, noise = int(FIRST_ROUND * GROWTH**turn), turn and NOISE + 256 * (seed + turn)
        answer = search.ask(kind, search.start, nodes, noise)
        if answer == DEAD and kind & PRUNED:  # That shows nothing, unless the advisers alone found it.
            kind = search.counting
            answer = search.ask(kind, search.start, nodes, noise)
        if answer != OPEN:
            break
        if len(search.advisers) < MOST_ADVISERS:
            latest = new_adviser(search, search.line(), latest, nodes // TRIAL_SHARE) or latest
            search.add_adviser(latest)
    return answer != DEAD


def decide(
    rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
) -> Win | ClosedViews:
    """For a game that `can_decide`. Raises LimitReachedError or MemoryError rather than guess."""
    expect(copy_entries, gather, trimmed)
    search = Search(rules, start, watch)
    if not is_winnable(search, options.seed % 2**48):
        return ClosedViews(search.members())
    keys = [key for key, _ in search.line()]
    del search
    line, places = real_line(rules, start, keys), places_of(rules)
    if options.short or len(line) > LONG_LINE:
        line = trimmed(rules, start, line)
    if options.short and line:
        with watch.after_the_verdict():
            line = shortened(rules, start, line, watch)
    moves = {number: spec_move(places, number) for number in set(line)}
    return Win([moves[number] for number in line])

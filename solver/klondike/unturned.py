"""Closed sets of views in which some face-down cards are never turned."""

from collections.abc import Iterator, Sequence

from surecell.base.watcher import Watcher
from surecell.solver.findings import ClosedViews
from surecell.solver.klondike.depth_first import DEAD, OPEN
from surecell.solver.klondike.keys import KEEPS_HOME
from surecell.solver.klondike.search import Search
from surecell.spec.patience import PatiencePosition, PatienceRules

FIRST_LOOK, GROWTH = 60, 4


def closed_views(
    rules: PatienceRules, start: PatiencePosition, down: Sequence[int], views: int, watch: Watcher
) -> Iterator[ClosedViews]:
    """Sets of so many views at most, in which each column may keep its first `down` cards face down.

    Only the line that a search is on is looked at, so the checker may yet find a card turned. A coarse view
    has fewer members than the counting view, but may turn a card that real play cannot.
    """

    def searched(forgotten: int, most: int) -> tuple[Search, int]:
        search, answer, nodes = Search(rules, start, watch), OPEN, FIRST_LOOK
        kind = search.counting & ~forgotten
        while answer == OPEN and search.nodes < most:
            answer, nodes = search.ask(kind, search.start, nodes), min(GROWTH * nodes, most)
            dealt = [key >> 3 * column & 7 for key, _ in search.line()[-1:] for column in range(len(down))]
            if answer == OPEN and any(count <= kept > 0 for count, kept in zip(dealt, down, strict=False)):
                answer = 0  # As good as a win.
        search.add_adviser(kind)
        return search, answer

    search, answer = searched(0, min(GROWTH**3 * FIRST_LOOK, views))
    if answer == DEAD:
        yield ClosedViews(search.members())
    for forgotten in (-1, KEEPS_HOME, 0) if answer == OPEN else ():
        search, answer = searched(forgotten, views)
        if answer == DEAD:
            yield ClosedViews(search.members())

"""Closed sets of views of one kind, which say more than the smallest set: such as that a card never turns."""

from collections.abc import Iterator, Sequence

from surecell.base.watcher import Watcher
from surecell.solver.findings import ClosedViews
from surecell.solver.klondike.depth_first import DEAD, OPEN
from surecell.solver.klondike.keys import KEEPS_HOME
from surecell.solver.klondike.search import Search
from surecell.spec.patience import PatiencePosition, PatienceRules

FIRST_LOOK, GROWTH = 60, 4


def closed_in(
    rules: PatienceRules,
    start: PatiencePosition,
    forgotten: int,
    down: Sequence[int],
    views: int,
    watch: Watcher,
) -> tuple[int, ClosedViews | None]:
    """Search so many views that lack the `forgotten` bits of the counting kind. Gives `ask`'s answer too.

    A view counts as won if it has turned one of a column's first `down` cards. Only the line that the search
    stops on is looked at, so the checker may yet find one turned.
    """
    search, answer, nodes = Search(rules, start, watch), OPEN, FIRST_LOOK
    kind = search.counting & ~forgotten
    while answer == OPEN and search.nodes < views:
        answer, nodes = search.ask(kind, search.start, min(nodes, views - search.nodes)), GROWTH * nodes
        if answer == OPEN:
            key, _ = search.line()[-1]
            if any(kept and key >> 3 * column & 7 <= kept for column, kept in enumerate(down)):
                return 0, None
    search.add_adviser(kind)
    return answer, ClosedViews(search.members()) if answer == DEAD else None


def closed_views(
    rules: PatienceRules, start: PatiencePosition, down: Sequence[int], views: int, watch: Watcher
) -> Iterator[ClosedViews]:
    """Sets in which each column may keep its first `down` cards face down.

    A coarse view has fewer members than the counting view, but may turn a card that real play cannot.
    """
    answer, found = closed_in(rules, start, 0, down, min(GROWTH**3 * FIRST_LOOK, views), watch)
    if found:
        yield found
    for forgotten in (-1, KEEPS_HOME, 0) if answer == OPEN else ():
        if found := closed_in(rules, start, forgotten, down, views, watch)[1]:
            yield found

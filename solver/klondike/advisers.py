"""Choosing the coarse views that a search asks first, from where it has got stuck.

A game is mostly lost for a reason that concerns a few cards of the stock, and each card that is tracked
may double the views. So a search that is stuck looks for the kind that shows the earliest view on its line
to be dead, and then forgets every card that is not needed for that.
"""

from surecell.solver.klondike.depth_first import DEAD
from surecell.solver.klondike.keys import COUNTS_PASSES, KEEPS_HOME
from surecell.solver.klondike.search import Search, Spot

MOST_ADVISERS = 31  # A certificate may have 32 kinds, and one is the counting view.
PREFIXES = 6, 12, 18, 24  # Only cards that are tracked from the first on keep their places in the packets.


def first_dead(search: Search, kind: int, line: list[Spot], known: int, nodes: int) -> int:
    """From where on the kind shows a line to be dead, if that is before the view numbered `known`."""
    stop = search.nodes + nodes
    while known and search.ask(kind, line[known - 1], stop - search.nodes) == DEAD:
        known -= 1
    return known


def new_adviser(search: Search, line: list[Spot], latest: int, nodes: int) -> int | None:
    """A kind that cuts the line short. Each question may take so many nodes. `latest` is the last adviser."""
    details = [1 << bit for bit in range(search.counting.bit_length()) if search.counting >> bit & 1]
    prefixes = [search.counting % (1 << length) for length in PREFIXES]
    candidates = [*details, *(latest | more for more in (*details, *prefixes, KEEPS_HOME))]
    best, dead_from = None, len(line)
    for kind in dict.fromkeys(each | search.counting & COUNTS_PASSES for each in candidates):
        if kind != search.counting and kind not in search.advisers:
            earlier = first_dead(search, kind, line, dead_from, nodes)
            best, dead_from = (kind, earlier) if earlier < dead_from else (best, dead_from)
    for detail in reversed(details):
        if best and best & detail and search.ask(best - detail, line[dead_from], nodes) == DEAD:
            best -= detail
    return best

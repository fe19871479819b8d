"""Looking for a shorter win, by hunts that charge for each move."""

from contextlib import suppress
from itertools import islice

from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.solver.patience.hunt import hunt
from surecell.solver.patience.lines import positions_along, spelt_out
from surecell.solver.patience.plans import short_mode
from surecell.solver.patience.rows import row_of, settings_of
from surecell.solver.patience.spider import hunt as spider
from surecell.solver.patience.trimming import trimmed
from surecell.spec.patience import PatiencePosition, PatienceRules

MOST_NODES, SPIDER_WIDTH = 400_000, 800
KEPT_EIGHTHS = 0, 1, 2, 4  # Of the best win so far, by each hunt. In a hard game, only the opening is hard.


def shortened(rules: PatienceRules, start: PatiencePosition, line: list[int], watch: Watcher) -> list[int]:
    """The game is won already, so a limit only ends the search for something better."""
    settings, most_nodes = settings_of(rules), min(MOST_NODES, watch.max_positions)
    with suppress(LimitReachedError, MemoryError):
        for eighths in KEPT_EIGHTHS:
            kept = len(line) * eighths // 8
            position = next(islice(positions_along(rules, start, line), kept, None))
            mode = short_mode(rules, eighths)
            if spider.can_hunt(rules):  # Its beam makes a move a layer, so the first win is a short one.
                found = spider.hunt(rules, position, SPIDER_WIDTH, eighths, watch, "shortening")
            else:
                found = hunt(settings, row_of(rules, position), mode, most_nodes, watch, "shortening")
            if found.line:
                whole = line[:kept] + spelt_out(rules, position, found.line)
                line = min(line, trimmed(rules, start, whole), key=len)
    return line

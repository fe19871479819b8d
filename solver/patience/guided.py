"""A hunt in the order of a user's own scoring function."""

import heapq
import math
from collections.abc import Callable

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, Words, array_of, zeros
from surecell.kernels.jit import kernel
from surecell.solver.freecell.hunts.guided import MOST_NODES
from surecell.solver.patience.hunt import follow, line_of, new_scratch
from surecell.solver.patience.macros import list_macros
from surecell.solver.patience.rows import position_of, row_of, settings_of
from surecell.spec.patience import PatiencePosition, PatienceRules, canonical, is_won


@kernel
def list_selective_macros(settings: Words, row: Bytes, macros: Numbers) -> int:
    return list_macros(settings, row, False, macros)


def guided_hunt(
    rules: PatienceRules, start: PatiencePosition, score: Callable[[PatiencePosition], float], watch: Watcher
) -> list[int]:
    """The moves of a win, as `play_macro` writes them, or none."""
    settings, first = settings_of(rules), row_of(rules, start)
    scratch, child = new_scratch(len(first)), zeros(Bytes, len(first))
    waiting, seen = [(0.0, 0, bytes(first), list[int]())], {hash(canonical(rules, start))}
    while waiting:
        watch.count("hunting")
        watch.reserve(0)
        *_, parent, path = heapq.heappop(waiting)
        row = array_of(Bytes, parent)
        for chosen in scratch.macros[: list_selective_macros(settings, row, scratch.macros)]:
            if len(seen) >= min(MOST_NODES, watch.max_positions):
                return []
            follow(settings, row, array_of(Numbers, [chosen]), scratch, child, scratch.line)
            if is_won(position := position_of(rules, child)):
                return line_of(settings, first, [*path, chosen])
            if (key := hash(canonical(rules, position))) not in seen:
                seen.add(key)
                watch.searched += 1
                cost = math.inf if math.isnan(cost := float(score(position))) else cost
                heapq.heappush(
                    waiting, (cost, -len(seen), bytes(child), [*path, chosen])
                )  # Of equals, the newest.
    return []

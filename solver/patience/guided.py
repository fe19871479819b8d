"""The nodes of a patience's guided hunt: a row, and the macros that led to it."""

from collections.abc import Callable, Iterator

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, array_of, zeros
from surecell.solver.guided import best_first
from surecell.solver.patience.hunt import follow, line_of, new_scratch
from surecell.solver.patience.macros import list_macros
from surecell.solver.patience.rows import position_of, row_of, settings_of
from surecell.spec.patience import PatiencePosition, PatienceRules, canonical, is_won

Node = tuple[bytes, list[int]]


def guided_hunt(
    rules: PatienceRules, start: PatiencePosition, score: Callable[[PatiencePosition], float], watch: Watcher
) -> list[int]:
    """The moves of a win, as `play_macro` writes them, or none."""
    settings, first = settings_of(rules), row_of(rules, start)
    scratch, child = new_scratch(len(first)), zeros(Bytes, len(first))
    seen = {hash(canonical(rules, start))}

    def children(node: Node) -> Iterator[tuple[Node, PatiencePosition]]:
        row = array_of(Bytes, node[0])
        for chosen in scratch.macros[: list_macros(settings, row, False, scratch.macros)]:
            follow(settings, row, array_of(Numbers, [chosen]), scratch, child, scratch.line)
            position = position_of(rules, child)
            if (key := hash(canonical(rules, position))) not in seen:
                seen.add(key)
                yield (bytes(child), [*node[1], chosen]), position

    won = best_first((bytes(first), list[int]()), children, is_won, score, watch)
    return line_of(settings, first, won[1]) if won else []

"""The search of a puzzle that has a plug-in. Nothing here is trusted."""

from functools import partial

from surecell.base.watcher import Watcher
from surecell.kernels.plug_ins import no_score
from surecell.puzzles.plugged import Plugged
from surecell.solver.engine.explorer import HIGHEST_SCORE, Style, explorer_of
from surecell.solver.engine.search import THOROUGH, Problem, Search
from surecell.solver.stored import Ending


def style_of(plugged: Plugged, order: str | None, seed: int) -> Style:
    """As in the plain search, the oldest of equals goes first."""
    if order == "random":
        return Style(by_score=False, noise=HIGHEST_SCORE, seed=seed)
    if order == "breadth-first" or plugged.plug_in.score is no_score:
        return THOROUGH._replace(by_score=False)
    return Style()


def compiled_search(
    plugged: Plugged, order: str | None, seed: int, watch: Watcher, salt: int
) -> tuple[str, ...] | bytes:
    """The names of the moves of a win, or the steps of a certificate. Raises at a limit."""
    explorer = partial(plugged.run, explorer_of(*plugged.functions))
    problem = Problem(explorer, plugged.settings[:], plugged.start, plugged.most_moves)
    search = Search(problem, watch, style_of(plugged, order, seed), salt)
    return named(plugged, search.winning_line()) if search.run() == Ending.WON else search.steps()


def named(plugged: Plugged, line: list[int]) -> tuple[str, ...]:
    """The rules' own moves through the same positions."""
    level, row, names = plugged.level, plugged.start, []
    position = level.start()
    for code in line:
        row, standard = plugged.look(row).moves[code]
        alike = (
            move
            for move in level.moves(position)
            if plugged.look(plugged.row_of(move[1])).standard == standard
        )
        if (move := next(alike, None)) is None:
            raise level.fault(
                f"at {level.encode(position)!r}, the plug-in's move {code} is none of the rules'"
            )
        name, position = move
        names.append(name)
    if not level.won(position):
        raise level.fault(f"the plug-in calls {level.encode(position)!r} won, and the rules do not")
    return tuple(names)

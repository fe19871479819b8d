"""The notations that a solution can be written in, by name."""

from collections.abc import Sequence

from surecell.base.errors import InputError
from surecell.game.games import Game, as_freecell
from surecell.notation import fc_solve_output
from surecell.notation.fc_solve_output import Style
from surecell.notation.standard import standard_text
from surecell.spec.rules import Move

FC_SOLVE_STYLES = {
    "fc-solve": Style(moves=True, by_columns=True, ten="T"),
    "fc-solve-moves": Style(moves=True, positions=False),
    "fc-solve-short": Style(moves=True, positions=False, notation="counted"),
    "fc-solve-positions": Style(),
}
FORMATS = ("surecell", "standard", *FC_SOLVE_STYLES)


def foreign_text(game: Game, moves: Sequence[Move], format: str) -> str:
    """A win in any of FORMATS but our own."""
    if format == "standard":
        return standard_text(game, moves)
    if format not in FC_SOLVE_STYLES:
        raise InputError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    text = fc_solve_output.solution_text(
        *as_freecell(game, "fc-solve's notation"), moves, FC_SOLVE_STYLES[format]
    )
    return text + fc_solve_output.SOLVED + fc_solve_output.counts_text(len(moves) + 1, len(moves) + 1)

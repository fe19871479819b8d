"""The notations that a solution can be written in, by name."""

from collections.abc import Sequence

from surecell.base.errors import InputError
from surecell.game.games import Game
from surecell.game.piles import hides_cards
from surecell.game.play import AnyRules
from surecell.game.settings import widened
from surecell.game.variants import name_of_rules
from surecell.notation.writing import fc_solve
from surecell.notation.writing.fc_solve import Style
from surecell.notation.writing.standard import standard_text
from surecell.spec.patience import HOLES, Foundations, Stock, Together
from surecell.spec.rules import ACE, KING, Move

FC_SOLVE_STYLES = {
    "fc-solve": Style(moves=True, by_columns=True, ten="T"),
    "fc-solve-moves": Style(moves=True, positions=False),
    "fc-solve-short": Style(moves=True, positions=False, notation="counted"),
    "fc-solve-positions": Style(),
}
FORMATS = ("surecell", "standard", *FC_SOLVE_STYLES)


def require_format(rules: AnyRules, format: str) -> None:
    """Raises InputError unless the format has words for every move of these rules."""
    if format not in FORMATS:
        raise InputError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    if format in ("surecell", "standard"):
        return
    lacking = {
        "turning a stock": widened(rules).stock != Stock.NONE,
        "taking a card back from a foundation": widened(rules).foundations == Foundations.WORRY_BACK,
        "moving cards that are no run": rules.sequence_move == Together.FACE_UP,
        "a reserve": widened(rules).reserve > 0,
        "a hole": widened(rules).foundations in HOLES,
        "another pack or base rank": (widened(rules).base, widened(rules).ranks, widened(rules).suits)
        != (ACE, KING, 4),
    }
    for what, is_needed in lacking.items():
        if is_needed:
            raise InputError(
                f"--format {format} does not apply to {name_of_rules(rules)}: it has no words for {what}"
            )


def foreign_text(game: Game, moves: Sequence[Move], format: str) -> str:
    """A win in any of FORMATS but our own."""
    require_format(game.rules, format)
    if format == "standard":
        return standard_text(game, moves)
    style = FC_SOLVE_STYLES[format]
    if style.positions and hides_cards(game.start):
        raise InputError(f"--format {format} does not apply to this position: it shows no card face down")
    text = fc_solve.solution_text(game.rules, game.start, moves, style)
    return text + fc_solve.SOLVED + fc_solve.counts_text(len(moves) + 1)

"""Refusing a flag that does not apply to a game."""

from collections.abc import Mapping

from surecell.base.errors import InputError
from surecell.game.play import AnyRules, is_freecell
from surecell.game.variants import name_of_rules
from surecell.notation.solutions.conventions import Conventions

UNCOUNTED = "the bound on a win's length is proved only for FreeCell and its one-deck presets"
UNASKED = "no card goes home unasked there"
UNRATED = "its ease, which --hardness gives, is an estimate and has no evidence"

# The flags that are only for FreeCell's rulebook, and why.
NOT_FOR_PATIENCES = {
    "--shortest": UNCOUNTED,
    "--forcing": "no move is proved safe there, so its certificates force none",
    "--hardness-evidence": UNRATED,
    "--autoplay": UNASKED,
    "--autoplay-at-start": UNASKED,
}


def require_flags_apply(rules: AnyRules, asked: Mapping[str, object]) -> None:
    """`asked` says of flags in NOT_FOR_PATIENCES whether they were given."""
    for flag, is_given in asked.items():
        if is_given and not is_freecell(rules):
            raise InputError(f"{flag} does not apply to {name_of_rules(rules)}: {NOT_FOR_PATIENCES[flag]}")


def require_conventions_apply(rules: AnyRules, conventions: Conventions) -> None:
    from surecell.notation.boards.other_games import is_like_freecell  # The readers are slow to import.

    asked = {
        "--autoplay": conventions.autoplay not in (None, "none"),
        "--autoplay-at-start": conventions.autoplay_at_start,
    }
    if not is_like_freecell(rules):
        require_flags_apply(rules, asked)

"""The fields in which a row of a list of games may say which game it is."""

from typing import Any

from surecell.base.errors import InputError
from surecell.game.play import AnyRules
from surecell.game.presets import GAMES
from surecell.game.settings import all_settings, widened
from surecell.game.sources import KLONDIKES
from surecell.game.variants import patience_like, whose_rules
from surecell.notation.boards.other_games import letters_of, presets_by_title
from surecell.spec.patience_settings import DRAWN
from surecell.spec.rules import STANDARD

STATING = ("game", "variant", "preset", "draw", "drawcount", "rules")


def require_same_game(heading: str, value: Any, rules: AnyRules, layout: str) -> None:
    """Raises InputError if the field plainly says that the row is of another game than is asked about."""
    asked, drawn = patience_like(rules, layout) or layout, DRAWN.get(widened(rules).stock)
    said = advice = None
    if isinstance(value, dict):
        # A report's lines may be swept again under other rules, but not for want of a flag.
        usual = all_settings(STANDARD)
        if rules == STANDARD and any(str(usual[key]) != str(value[key]) for key in value.keys() & usual):
            said, advice = "its rules are not FreeCell's", "its --game or --rules"
    elif heading.startswith("draw"):
        if drawn and str(value).strip().isdecimal() and str(value).strip() != str(drawn):
            said, advice = f"it draws {value:.3}", f"--draw {value:.3}"
    elif preset := presets_by_title().get(letters_of(str(value))):
        is_family = preset == "klondike" and asked in KLONDIKES
        if not (is_family or preset == asked or GAMES[preset] == rules):
            said, advice = f"it is a game of {preset}", f"--game {preset}"
    if said:
        sweep = f"this sweep is{whose_rules(rules, layout, even_freecell=True)}"
        raise InputError(f"the row says that {said}, but {sweep}; give {advice}, or leave {heading!r} out")

"""From a file's `rules` line to the numbers of rules.py."""

from surecell.checker.core import tableau
from surecell.checker.core.forms import PATIENCE_SETTINGS
from surecell.checker.core.reading import UnreadableError
from surecell.checker.patience import rules as game
from surecell.checker.patience.rules import Rules


def rules_from(settings: dict[str, str], blind: int = 0) -> Rules:
    """Raises UnreadableError if two settings do not go together."""
    place = {name: values.index(settings[name]) for name, values in PATIENCE_SETTINGS.items()}
    rules = Rules(
        tableau.rules_from(settings, blind),
        decks=int(settings["decks"]),
        stock=min(place["stock"], game.DRAWN),
        drawn=max(place["stock"] - game.DRAWN + 1, 0),
        foundations=place["foundations"],
        passes=place["passes"],
        deal_when=place["deal-when"],
        reserve=place["reserve"],
        refill=place["refill"],
        ranks=int(settings["ranks"]),
        suits=int(settings["suits"]),
    )
    for (first, second), is_so in clashes(rules, settings["base"]).items():
        if is_so:
            clash = f"{first}={settings[first]} does not go with {second}={settings[second]}"
            raise UnreadableError(f"the 'rules' line: {clash}")
    return rules


def clashes(rules: Rules, base: str) -> dict[tuple[str, str], bool]:
    """rules.py relies on there being none: a row has no room for both a hole and redeals, for one."""
    hole, draws, whole = (
        game.has_hole(rules),
        rules.stock == game.DRAWN,
        rules.foundations == game.WHOLE_SUITS,
    )
    return {
        ("passes", "stock"): rules.passes > 0 and not draws,
        ("deal-when", "stock"): rules.deal_when != game.ALWAYS and rules.stock != game.DEALT,
        ("stock", "foundations"): rules.stock != game.NO_STOCK and (rules.stock == game.TO_HOLE) != hole,
        ("refill", "reserve"): rules.refill in (game.RESERVE, game.RESERVE_THEN_WASTE) and rules.reserve != 1,
        ("refill", "stock"): rules.refill in (game.RESERVE_THEN_WASTE, game.WASTE_THEN_STOCK) and not draws,
        ("base", "foundations"): base != "1" and hole,
        ("base", "ranks"): base != "dealt" and int(base) > rules.ranks,
        ("suits", "foundations"): rules.suits != 4 and not whole,
        ("build", "foundations"): rules.tableau.build == game.NO_BUILDING and whole,
    }

"""The rules and the start as lines of text, as Surecell's files have them."""

from dataclasses import fields

from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import Position, Rules


def settings_of(rules: Rules | PatienceRules) -> dict[str, int | str]:
    values = {field.name.replace("_", "-"): getattr(rules, field.name) for field in fields(rules)}
    return {key: value if isinstance(value, int) else str(value) for key, value in values.items()}


def header_lines(
    rules: Rules | PatienceRules, start: Position | PatiencePosition, deal: int | None
) -> list[str]:
    """The `rules` line, the `deal` line if there is one, and the `start` line."""
    settings = " ".join(f"{key}={value}" for key, value in settings_of(rules).items())
    return [f"rules {settings}", *([] if deal is None else [f"deal {deal}"]), f"start {start}"]

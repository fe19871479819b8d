"""Changing and comparing settings, across the two kinds of rules."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from surecell.game.play import AnyRules
from surecell.spec.lines import settings_of
from surecell.spec.patience import PatienceRules, Together
from surecell.spec.rules import Rules


def widened(rules: AnyRules) -> PatienceRules:
    """The same game as a patience, so with all eight settings."""
    return PatienceRules(**asdict(rules))


def with_settings(rules: AnyRules, changes: Mapping[str, Any]) -> AnyRules:
    """Like `dataclasses.replace`, but `Rules` become `PatienceRules` if only those can say the changes."""
    changed = PatienceRules(**{**asdict(rules), **changes})
    if isinstance(rules, PatienceRules) or changed.sequence_move not in (
        Together.LIMITED,
        Together.UNLIMITED,
    ):
        return changed
    narrowed = Rules(**{field.name: getattr(changed, field.name) for field in fields(Rules)})
    return narrowed if widened(narrowed) == changed else changed


def differences(rules: AnyRules, usual: AnyRules) -> dict[str, int | str]:
    """The settings of `rules` that are not those of `usual`, as a file's `rules` line names them."""
    theirs = settings_of(widened(usual))
    return {key: value for key, value in settings_of(widened(rules)).items() if value != theirs[key]}


def changes_in_words(rules: AnyRules, usual: AnyRules) -> str:
    """Those differences, in brackets after a space; or nothing."""
    changed = " ".join(f"{key}={value}" for key, value in differences(rules, usual).items())
    return changed and f" ({changed})"

"""Refusing a flag that does not apply to a game. One that only restates the game's own value is let by."""

from collections.abc import Mapping
from typing import Any

from surecell.base.errors import InputError
from surecell.game.patiences import PATIENCES
from surecell.spec.patience import Foundations, PatienceRules
from surecell.spec.rules import Build


def require_settings_apply(preset: str | None, changes: Mapping[str, Any]) -> None:
    """FreeCell's presets take every rule flag."""
    if preset is None or preset not in PATIENCES:
        return
    for setting, value in changes.items():
        if value != getattr(PATIENCES[preset], setting) and (why := fixed(PATIENCES[preset], setting, value)):
            flag = "--worry-back" if setting == "foundations" else f"--{setting.replace('_', '-')} {value}"
            raise InputError(f"{flag} does not apply to {preset}: {why}")


def fixed(own: PatienceRules, setting: str, value: object) -> str | None:
    """Why a patience cannot take this other value, or None if it can."""
    takes_whole_suits = own.foundations == Foundations.WHOLE_SUITS
    match setting:
        case "columns":
            return f"it is dealt to {own.columns} columns"
        case "decks":
            return f"it is dealt from {'one deck' if own.decks == 1 else 'two decks'}"
        case "cells" if not own.cells:
            return "it has no cells"
        case "sequence_move" if not own.cells:
            return "what moves together there does not depend on free space"
        case "foundations" if takes_whole_suits:
            return "its suits go home whole, and stay there"
        case "build" if takes_whole_suits and value == Build.ALTERNATE_COLOUR:
            return "a whole suit must be built before it goes home"
    return None

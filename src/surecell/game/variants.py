"""Rules as a preset with changes: which changes a preset takes, and how such rules are named and typed."""

from collections.abc import Callable, Mapping
from functools import cache

from surecell.base.errors import InputError
from surecell.game.patterns import is_pattern
from surecell.game.play import AnyRules, is_freecell
from surecell.game.presets import GAMES, PATIENCES, RULE_FILES, nearest_presets
from surecell.game.settings import SETTINGS, Value, differences, in_words, narrowed, widened
from surecell.spec.patience_settings import DRAWN, HOLES, NO_BUILDING, UNLIMITED, Foundations
from surecell.spec.rules import Build, Rules


def why_fixed(preset: str, key: str, value: Value) -> str | None:
    """Why a preset cannot take another value of a setting, or None if it can, as FreeCell's always do."""
    if key in ("stock", "passes") and widened(GAMES[preset]).stock not in DRAWN:
        return "it draws no cards from a stock"
    if preset not in PATIENCES:
        return None
    own = PATIENCES[preset]
    takes_whole_suits = own.foundations == Foundations.WHOLE_SUITS
    match key:
        case "columns":
            return f"it is dealt to {own.columns} columns"
        case "decks":
            return f"it is dealt from {'one deck' if own.decks == 1 else 'two decks'}"
        case "cells" if not own.cells:
            return "it has no cells"
        case "sequence-move" if not own.cells:
            return "what moves together there does not depend on free space"
        case "build" | "empty-column" | "sequence-move" if own.build == NO_BUILDING:
            return "no card is played to a column there"
        case "foundations" if own.foundations in HOLES:
            return "its cards go to the hole, and stay there"
        case "foundations" if takes_whole_suits:
            return "its suits go home whole, and stay there"
        case "build" if takes_whole_suits and value == Build.ALTERNATE_COLOUR:
            return "a whole suit must be built before it goes home"
    return None


def flags_from(preset: str, rules: AnyRules) -> list[str] | None:
    """The flags that turn a preset's rules into these, or None if none do."""
    flags = []
    for key, value in differences(rules, GAMES[preset]).items():
        if why_fixed(preset, key, value) or not (flag := SETTINGS[key].flag(value)):
            return None
        flags.append(flag)
    return flags


def flags_for(rules: AnyRules, layout: str = "freecell") -> str | None:
    """What to type to ask about a `Game`'s rules and layout, such as "--game yukon --worry-back"."""
    preset = patience_like(rules, layout) or layout
    flags = flags_from(preset, rules)
    if flags is None:
        return None
    return " ".join(flags if flags and preset == "freecell" else [f"--game {preset}", *flags])


@cache
def patience_like(rules: AnyRules, layout: str = "freecell") -> str | None:
    """The patience that deals the game, or has just these rules, or is the only way to type them.

    Rules that are merely near a patience's are not called by its name.
    """
    if layout != "freecell" or is_freecell(rules):
        return layout if layout in PATIENCES else None
    same = [name for name in PATIENCES if PATIENCES[name] == rules]
    if flags_from("freecell", rules) is not None:  # With one deck, FreeCell's flags keep FreeCell's deals.
        return next((name for name in same if PATIENCES[name].decks > 1), None)
    if same:
        return same[0]
    return next((name for name in nearest_presets(rules) if flags_from(name, rules) is not None), None)


@cache
def changed_rules(
    rules: AnyRules, preset: str | None = None, worded: Callable[[Mapping[str, Value]], str] = in_words
) -> str:
    """What a verdict adds to a preset's name, or to FreeCell's, in brackets after a space; or nothing.

    Programs differ on how many cards Klondike draws, and on limits to the passes, so those are always said.
    """
    drawn, passes = DRAWN.get(widened(rules).stock), widened(rules).passes
    changes = differences(rules, GAMES[preset or "freecell"])
    said = {"stock": f"draw {drawn}" if drawn else "", "passes": ""}
    if passes != UNLIMITED:
        said["passes"] = "1 pass" if passes == 1 else f"{passes} passes"
    # A board does not say which preset it was given to, so the caveat is that of the nearest.
    caveat = RULE_FILES[nearest_presets(rules)[0]].caveat
    parts = [*said.values(), worded({key: changes[key] for key in changes if not said.get(key)}), caveat]
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def whose_rules(rules: AnyRules, layout: str = "freecell", even_freecell: bool = False) -> str:
    """What follows the name of a deal or a position, such as " of klondike (draw 1)"; or nothing."""
    patience = patience_like(rules, layout)
    if is_pattern(of := patience or layout):
        return f"{changed_rules(rules)} dealt as {layout}"
    return ("" if of == "freecell" and not even_freecell else f" of {of}") + changed_rules(rules, patience)


def name_of_rules(rules: AnyRules) -> str:
    """Such as "klondike (draw 1, foundations=stay)" or "freecell (decks=2)"."""
    patience = patience_like(rules)
    plain = "this patience" if flags_from("freecell", rules) is None else "freecell"
    return (patience or plain) + changed_rules(rules, patience)


def freecell_rules(rules: AnyRules, work: str) -> Rules:
    """The rules, for `work` that covers only FreeCell's rulebook. Raises InputError for a patience's."""
    if is_freecell(plain := narrowed(rules)):
        return plain
    raise InputError(f"{work} covers only FreeCell and its one-deck presets, not {name_of_rules(rules)}")

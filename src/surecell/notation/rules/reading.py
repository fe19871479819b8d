"""From a rule file to the rules and the way of dealing that it states."""

import tomllib
from typing import Any, NamedTuple

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.text import quoted, read_text
from surecell.game.dealing import dealt
from surecell.game.patterns import Pattern, is_pattern
from surecell.game.play import AnyRules
from surecell.game.presets import RULE_FILES, Preset, nearest_presets, preset_from
from surecell.game.settings import SETTINGS, widened
from surecell.game.variants import patience_like
from surecell.notation.json_text import json_values, without_asides
from surecell.notation.rules.solvitaire import solvitaire_preset
from surecell.spec.patience import pack_of

LARGEST_RULE_FILE = 20_000
VERSION = 1
RANK_NAMES = {"a": 1, "ace": 1, "t": 10, "j": 11, "jack": 11, "q": 12, "queen": 12, "k": 13, "king": 13}


class RuleFile(NamedTuple):
    """What `numbered_game` takes after the number."""

    rules: AnyRules
    layout: str
    """The preset that deals in the same way, or else the file's own pattern as one word."""


def read_rules(source: Source) -> RuleFile:
    """A rule file of ours (TOML) or Solvitaire's (JSON). Raises InputError, naming the key that is wrong."""
    text = read_text(source, LARGEST_RULE_FILE, "a rule file")
    try:
        is_json = without_asides(text).lstrip().startswith("{")
        preset = solvitaire_preset(json_table(text)) if is_json else preset_from(toml_table(text))
        layout = layout_of(preset)
        if preset.layout:
            dealt(1, preset.rules, layout)  # A layout that does not fit is a mistake even for a board.
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
    return RuleFile(preset.rules, layout)


def json_table(text: str) -> dict[str, Any]:
    values = json_values(without_asides(text))
    if len(values) > 1:
        raise InputError(f"line {values[1][0]}: a rule file holds one game")
    return dict(values[0][1])


def toml_table(text: str) -> dict[str, Any]:
    try:
        stated = tidied(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f'a rule file is TOML, with words in quotes as in build = "suit", or Solvitaire\'s JSON: {error}'
        ) from None
    if (version := stated.pop("version", VERSION)) != VERSION:
        raise InputError(
            f"version is {quoted(str(version))}, but this Surecell reads rule files of {VERSION}"
        )
    if "draw" in stated:  # As the flag has it.
        if "stock" in stated:
            raise InputError("draw and stock both say how the stock is turned; keep one")
        stated["stock"] = f"draw-{stated.pop('draw')}"
    if "base" in stated:
        stated["base"] = RANK_NAMES.get(str(stated["base"]), stated["base"])
    if not stated.keys() & {*SETTINGS, "layout"} and stated.keys() <= set(Preset._fields):
        raise InputError("the rule file states no rule; `surecell games freecell` prints one to begin from")
    return stated


def tidied(table: dict[str, Any]) -> dict[str, Any]:
    """Letter case does not matter, nor whether a key or a setting's value has `_` or `-`."""
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        if (key := typed.lower().replace("_", "-")) in tidy:
            raise InputError(f"the key {quoted(key)} is there twice")
        if isinstance(value, str):
            value = value.lower() if key == "layout" else value.lower().replace("_", "-")
        tidy[key] = tidied(value) if isinstance(value, dict) else value
    return tidy


def layout_of(preset: Preset) -> str:
    """A file that was printed from a preset, and perhaps changed, is dealt and named as that preset is."""
    rules, layout = widened(preset.rules), preset.layout
    cards = range(len(pack_of(rules)))
    rows = str(Pattern(columns=tuple(len(cards[column :: rules.columns]) for column in range(rules.columns))))
    layout = "rows" if layout == rows else layout
    alike = [name for name in nearest_presets(rules) if RULE_FILES[name].layout == layout]
    if alike and widened(RULE_FILES[alike[0]].rules) == rules:
        return alike[0]
    if layout in ("", "rows"):  # Under FreeCell's name, rules that are a patience's would get its deals.
        return rows if layout and patience_like(preset.rules) else "freecell"
    fits = [name for name in alike if RULE_FILES[name].rules.columns == rules.columns]
    return (fits or ([layout] if is_pattern(layout) else alike))[0]

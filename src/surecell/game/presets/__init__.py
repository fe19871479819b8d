"""The games that have names. Each is a rule file in this folder, so adding one is adding a file."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.play import AnyRules, is_freecell
from surecell.game.settings import differences, rules_from, widened
from surecell.spec.patience import PatienceRules
from surecell.spec.rules import Rules


class Preset(NamedTuple):
    """A rule file. Its other keys are those of `settings.TABLE`, which are FreeCell's where left out."""

    rules: AnyRules
    title: str
    layout: str | None = None
    """A key of `layouts.LAYOUTS`. Without one the game has no numbered deals."""
    aliases: Sequence[str] = ()
    caveat: str = ""
    """What every verdict must add, since players mean something else by the name."""
    order: int = 1000
    """Where it comes in a list of games, and so which of two that fit equally is named."""


def read_preset(text: str) -> Preset:
    stated = tomllib.loads(text)
    about = {key: stated.pop(key) for key in Preset._fields[1:] if key in stated}
    return Preset(rules_from(stated), **about)


def presets_in(folder: Path) -> dict[str, Preset]:
    found = {path.stem: read_preset(path.read_text("utf-8")) for path in folder.glob("*.toml")}
    return {name: found[name] for name in sorted(found, key=lambda name: (found[name].order, name))}


RULE_FILES: Mapping[str, Preset] = presets_in(Path(__file__).parent)
ALIASES = {alias: name for name, preset in RULE_FILES.items() for alias in preset.aliases}

GAMES: Mapping[str, AnyRules] = MappingProxyType({name: each.rules for name, each in RULE_FILES.items()})
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {name: rules for name, rules in GAMES.items() if is_freecell(rules)}
)
PATIENCES: Mapping[str, PatienceRules] = MappingProxyType(
    {name: widened(rules) for name, rules in GAMES.items() if not is_freecell(rules)}
)


def preset_named(name: str) -> str:
    """The key in GAMES that a name or an alias stands for. Raises InputError if there is none."""
    key = name.lower().replace("-", "_")
    key = ALIASES.get(key, key)
    if key not in GAMES:
        raise InputError(f"there is no game {name[:40]!r}; the games are {', '.join(GAMES)}")
    return key


def nearest_presets(rules: AnyRules) -> list[str]:
    """All of them, those first whose rules differ least from these."""
    return sorted(GAMES, key=lambda preset: len(differences(rules, GAMES[preset])))

"""The games that have names. Each is a rule file in this folder, so adding one is adding a file."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from surecell.base.errors import InputError
from surecell.game.layouts import LAYOUTS
from surecell.game.patterns import is_pattern, pattern_from, read_pattern
from surecell.game.play import AnyRules, is_freecell
from surecell.game.settings import differences, rules_from, widened
from surecell.spec.patience import PatienceRules
from surecell.spec.rules import STANDARD, Rules

Value = TypeVar("Value")


class Preset(NamedTuple):
    """A rule file. Its other keys are those of `settings.TABLE`, which are FreeCell's where left out."""

    rules: AnyRules
    title: str = "a patience"
    layout: str = ""
    """A key of `layouts.LAYOUTS`, or a pattern's word. A user's file may state none."""
    aliases: Sequence[str] = ()
    caveat: str = ""
    """What every verdict must add, since players mean something else by the name."""
    order: int = 1000
    """Where it comes in a list of games, and so which of two that fit equally is named."""


def preset_from(stated: Mapping[str, Any]) -> Preset:
    """Raises InputError, naming a wrong key."""
    about = {key: stated[key] for key in Preset._fields[1:] if key in stated}
    if isinstance(layout := about.get("layout", "rows"), dict):
        about["layout"] = str(pattern_from(layout))
    elif str(layout) not in LAYOUTS:
        raise InputError(f"layout takes a table or one of {', '.join(LAYOUTS)}, not {str(layout)[:40]!r}")
    return Preset(rules_from({key: value for key, value in stated.items() if key not in about}), **about)


def presets_in(folder: Path) -> dict[str, Preset]:
    found = {path.stem: preset_from(tomllib.loads(path.read_text("utf-8"))) for path in folder.glob("*.toml")}
    found = {name: preset._replace(layout=preset.layout or "rows") for name, preset in found.items()}
    return {name: found[name] for name in sorted(found, key=lambda name: (found[name].order, name))}


class ByName(dict[str, Value]):
    """A pattern stands for a preset that has no name: FreeCell's rules, dealt in that way."""

    def __init__(self, presets: Mapping[str, Preset], part: Callable[[Preset], Value]) -> None:
        super().__init__({name: part(preset) for name, preset in presets.items()})
        self.part = part

    def __missing__(self, name: str) -> Value:
        if not is_pattern(name):
            raise KeyError(name)
        return self.part(Preset(STANDARD, layout=name))


FOLDER = Path(__file__).parent
RULE_FILES: Mapping[str, Preset] = ByName(presets_in(FOLDER), lambda preset: preset)
ALIASES = {alias: name for name, preset in RULE_FILES.items() for alias in preset.aliases}

GAMES: Mapping[str, AnyRules] = ByName(RULE_FILES, lambda preset: preset.rules)
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {name: rules for name, rules in GAMES.items() if is_freecell(rules)}
)
PATIENCES: Mapping[str, PatienceRules] = MappingProxyType(
    {name: widened(rules) for name, rules in GAMES.items() if not is_freecell(rules)}
)


def preset_named(name: str) -> str:
    """The key in GAMES that a name, an alias or a pattern stands for. Raises InputError if there is none."""
    if is_pattern(name):
        return str(read_pattern(name))
    key = "_".join(name.lower().replace("-", " ").replace("'", "").split())
    key = ALIASES.get(key, key)
    if key not in GAMES:
        from difflib import get_close_matches

        near = "".join(f" (did you mean {each}?)" for each in get_close_matches(key[:40], GAMES, 1))
        raise InputError(f"there is no game {name[:40]!r}{near}; the games are {', '.join(sorted(GAMES))}")
    return key


def rule_file(name: str) -> str:
    """A preset's rule file, as `read_rules` takes it. Raises InputError if there is no such game."""
    if is_pattern(name):
        raise InputError(f"{name[:40]!r} is a layout, not a game")
    return (FOLDER / f"{preset_named(name)}.toml").read_text("utf-8")


def nearest_presets(rules: AnyRules) -> list[str]:
    """All of them, those first whose rules differ least from these."""
    return sorted(GAMES, key=lambda preset: len(differences(rules, GAMES[preset])))

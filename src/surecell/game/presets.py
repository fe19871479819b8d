"""The rules of FreeCell's one-deck relatives, under fc-solve's names for them, and the names of all games."""

from collections.abc import Mapping
from types import MappingProxyType

from surecell.base.errors import InputError
from surecell.game.patiences import PATIENCES
from surecell.game.play import AnyRules
from surecell.game.settings import changes_in_words, differences
from surecell.spec.rules import STANDARD, Build, EmptyColumn, Rules, SequenceMove

_SUIT, _RANK = Build.SUIT, Build.RANK
_KINGS, _NONE = EmptyColumn.KINGS, EmptyColumn.NONE
_UNLIMITED = SequenceMove.UNLIMITED

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "freecell": STANDARD,
        "relaxed_freecell": Rules(sequence_move=_UNLIMITED),
        "forecell": Rules(empty_column=_KINGS),
        "bakers_game": Rules(build=_SUIT),
        "kings_only_bakers_game": Rules(build=_SUIT, empty_column=_KINGS),
        "eight_off": Rules(8, 8, _SUIT, _KINGS),
        "seahaven_towers": Rules(10, 4, _SUIT, _KINGS),
        "relaxed_seahaven_towers": Rules(10, 4, _SUIT, _KINGS, _UNLIMITED),
        "beleaguered_castle": Rules(8, 0, _RANK),
        "citadel": Rules(8, 0, _RANK),
        "streets_and_alleys": Rules(8, 0, _RANK),
        "bakers_dozen": Rules(13, 0, _RANK, _NONE),
        "good_measure": Rules(10, 0, _RANK, _NONE),
        "cruel": Rules(12, 0, _SUIT, _NONE),
        "fan": Rules(18, 0, _SUIT, _KINGS),
    }
)

ALIASES = {
    "ko_bakers_game": "kings_only_bakers_game",
    "seahaven": "seahaven_towers",
    "relaxed_seahaven": "relaxed_seahaven_towers",
    "der_katzenschwantz": "der_katzenschwanz",
    "der_katz": "der_katzenschwanz",
}


GAMES: Mapping[str, AnyRules] = MappingProxyType({**PRESETS, **PATIENCES})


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


def name_of_rules(rules: AnyRules) -> str:
    """The nearest preset and what is changed in it, such as "klondike (foundations=stay)"."""
    preset = nearest_presets(rules)[0]
    return preset + changes_in_words(rules, GAMES[preset])


def patience_like(rules: AnyRules, layout: str = "freecell") -> str | None:
    """The patience that deals the game, or else the one that has just these rules."""
    if layout in PATIENCES:
        return layout
    return next((name for name in PATIENCES if PATIENCES[name] == rules and layout == "freecell"), None)


def changed_rules(rules: AnyRules, patience: str | None = None) -> str:
    """The rules that are not FreeCell's, or not the patience's, in brackets after a space; or nothing."""
    return changes_in_words(rules, GAMES[patience or "freecell"])


def freecell_rules(rules: AnyRules, work: str) -> Rules:
    """The rules, for `work` that covers only FreeCell's rulebook. Raises InputError for a patience's."""
    if isinstance(rules, Rules):
        return rules
    raise InputError(f"{work} covers only FreeCell and its one-deck presets, not {name_of_rules(rules)}")

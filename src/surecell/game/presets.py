"""The rules of other one-deck games, under fc-solve's names for them."""

from collections.abc import Mapping
from types import MappingProxyType

from surecell.base.errors import InputError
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
}

# fc-solve's other presets, each with what keeps us from playing it.
NOT_PLAYED = {
    "die_schlange": "it takes two decks",
    "der_katzenschwanz": "it takes two decks",
    "der_katzenschwantz": "it takes two decks",
    "der_katz": "it takes two decks",
    "simple_simon": "it has moves of its own",
}


def preset_named(name: str) -> str:
    """The key in PRESETS that a name or an alias stands for. Raises InputError if there is none."""
    key = name.lower().replace("-", "_")
    key = ALIASES.get(key, key)
    if key in NOT_PLAYED:
        raise InputError(f"Surecell does not play {key}, as {NOT_PLAYED[key]}")
    if key not in PRESETS:
        raise InputError(f"there is no game {name[:40]!r}; the games are {', '.join(PRESETS)}")
    return key

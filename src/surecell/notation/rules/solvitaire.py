"""Solvitaire's rule files. They are read as they are written, even where that program plays otherwise."""

from collections.abc import Mapping
from typing import Any

from surecell.base.errors import InputError
from surecell.base.text import quoted
from surecell.game.dealing import dealt
from surecell.game.layouts import LAYOUTS
from surecell.game.patterns import Pattern
from surecell.game.piles import piles_of
from surecell.game.play import AnyPosition
from surecell.game.presets import RULE_FILES, Preset, nearest_presets
from surecell.game.settings import rules_from, widened
from surecell.spec.patience_settings import PatienceRules, pack_of
from surecell.spec.rules import DECK

BUILDS = {"any-suit": "rank", "red-black": "alternate-colour", "same-suit": "suit", "no-build": "none"}
# What may fill an empty column, and what fills it unasked.
SPACES = {
    "any": ("any", "none"),
    "kings": ("kings", "none"),
    "no-build": ("none", "none"),
    "auto-reserve-then-any": ("any", "reserve"),
    "auto-reserve-then-waste": ("any", "reserve-then-waste"),
    "auto-waste-then-stock": ("none", "waste-then-stock"),
}
# The last is Solvitaire's pruning of "yes", not another game.
GROUPS = {
    "no": "limited",
    "yes": "unlimited",
    "whole-pile": "whole-column",
    "partial-if-card-above-buildable": "unlimited",
}
RANKS = {name: rank for rank, name in enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], 1)}
CARDS = {str(card).replace("T", "10"): str(card) for card in DECK}
NO, YES, COUNT = (False, True), (True, False), tuple(range(105))

# Each key with its values, the default first.
KEYS: Mapping[str, tuple[Any, ...]] = {
    "tableau piles: count": (8, *range(1, 19)),
    "tableau piles: build policy": tuple(BUILDS),
    "tableau piles: spaces policy": tuple(SPACES),
    "tableau piles: move built group": tuple(GROUPS),
    "tableau piles: move built group policy": ("same-as-build", *BUILDS),
    "tableau piles: diagonal deal": NO,
    "tableau piles: face up cards": ("all", "top"),
    "foundations: present": YES,
    "foundations: initial cards": ("none", "one", "all"),
    "foundations: base card": (*RANKS, "random"),
    "foundations: removable": NO,
    "foundations: only complete pile moves": NO,
    "hole: present": NO,
    "hole: base card": ("AS", "random", *CARDS),
    "hole: build loops": YES,
    "cells: count": tuple(range(9)),
    "cells: pre-filled": tuple(range(9)),
    "stock: size": COUNT,
    "stock: deal type": ("waste", "tableau piles", "hole"),
    "stock: deal count": COUNT[1:],
    "stock: redeal": NO,
    "reserve: size": COUNT,
    "reserve: stacked": NO,
    "max rank": (13, *range(2, 13)),
    "two decks": NO,
}
OTHER_GEOMETRIES = "accordion", "sequences"


def solvitaire_preset(table: Mapping[str, Any]) -> Preset:
    """Raises InputError, naming the key that is wrong or the two that do not go together."""
    stated: dict[str, Any] = {}
    for part, content in table.items():
        if part.lower() in OTHER_GEOMETRIES:
            raise InputError(f"{quoted(part)} lays the cards out in a way that Surecell does not play")
        inner = {f"{part}: {key}": content[key] for key in content} if isinstance(content, dict) else None
        for key, value in ({part: content} if inner is None else inner).items():
            if key.lower() in stated:
                raise InputError(f"the key {quoted(key.lower())} is there twice")
            stated[key.lower()] = value_of(key.lower(), value)
    said = {key: values[0] for key, values in KEYS.items()} | stated
    require_sense(said)
    rules = rules_from(settings_in(said))
    return Preset(rules, layout=layout_like(pattern_in(said, widened(rules)), widened(rules)))


def value_of(key: str, value: Any) -> Any:
    if key not in KEYS:
        raise InputError(f"Solvitaire's rule files have no key {quoted(key)}")
    for each in KEYS[key]:
        if value is not None and str(each).lower() == str(value).strip().lower():
            return each
    values = KEYS[key]
    if key == "hole: base card":
        wanted = "random, or a card such as AS"
    elif type(values[0]) is int:
        wanted = f"{min(values)} to {max(values)}"
    else:
        wanted = ", ".join(str(each).lower() if isinstance(each, bool) else each for each in values)
    typed = "null" if value is None else quoted(str(value))
    raise InputError(f"{key!r} is read with {wanted}, not {typed}")


def require_sense(said: Mapping[str, Any]) -> None:
    """Those of Solvitaire's keys that become one setting of ours. `PatienceRules` refuses other pairs."""
    build, group, policy = (
        f"tableau piles: {key}" for key in ("build policy", "move built group", "move built group policy")
    )
    whole, has_hole = "foundations: only complete pile moves", said["hole: present"]
    is_drawn = said["stock: deal type"] == "waste"
    has_own_policy = said[group] != "no" and said[policy] not in ("same-as-build", said[build])
    clashes = {
        ("hole: present", "foundations: present"): has_hole == said["foundations: present"],
        ("hole: present", "foundations: removable"): has_hole and said["foundations: removable"],
        ("hole: present", whole): has_hole and said[whole],
        ("foundations: removable", whole): said["foundations: removable"] and said[whole],
        ("stock: redeal", "stock: deal type"): said["stock: redeal"] and not is_drawn,
        ("stock: deal count", "stock: deal type"): said["stock: deal count"] > 1 and not is_drawn,
        (policy, build): has_own_policy and (said[policy], said[build]) != ("same-suit", "any-suit"),
        (policy, group): has_own_policy and said[group] == "whole-pile",
        ("foundations: base card", "foundations: initial cards"): (
            said["foundations: base card"] == "random" and said["foundations: initial cards"] == "none"
        ),
        # Solvitaire means the king itself, where our rules mean the foundations' last rank.
        ("tableau piles: spaces policy", "foundations: base card"): (
            said["tableau piles: spaces policy"] == "kings" and said["foundations: base card"] != "A"
        ),
    }
    for pair, is_so in clashes.items():
        if is_so:
            raise InputError("{} does not go with {}".format(*(f"{key!r} = {said[key]}" for key in pair)))


def settings_in(said: Mapping[str, Any]) -> dict[str, Any]:
    build, group = said["tableau piles: build policy"], said["tableau piles: move built group"]
    empty_column, refill = SPACES[said["tableau piles: spaces policy"]]
    is_one_suit = group != "no" and said["tableau piles: move built group policy"] == "same-suit" != build
    turns = {"waste": f"draw-{said['stock: deal count']}", "tableau piles": "deal", "hole": "hole"}
    stock = turns[said["stock: deal type"]] if said["stock: size"] else "none"
    homes = {
        "hole": said["hole: present"] and said["hole: build loops"],
        "hole-no-wrap": said["hole: present"],
        "whole-suits": said["foundations: only complete pile moves"],
        "worry-back": said["foundations: removable"],
        "stay": True,
    }
    takes_nothing = build == "no-build" or (empty_column == "kings" and said["max rank"] < 13)
    return {
        "columns": said["tableau piles: count"],
        "cells": said["cells: count"],
        "build": BUILDS[build],
        "empty-column": "none" if takes_nothing else empty_column,
        "sequence-move": "one-suit" if is_one_suit else GROUPS[group],
        "decks": 1 + said["two decks"],
        "stock": stock,
        "foundations": next(home for home, is_so in homes.items() if is_so),
        "passes": 1 if stock.startswith("draw") and not said["stock: redeal"] else "unlimited",
        "reserve": min(said["reserve: size"], 1) if said["reserve: stacked"] else said["reserve: size"],
        "refill": refill,
        "base": RANKS.get(said["foundations: base card"], "dealt"),
        "ranks": said["max rank"],
    }


def pattern_in(said: Mapping[str, Any], rules: PatienceRules) -> Pattern:
    """The columns take what is left, row by row. In a diagonal deal each row begins one column further on."""
    home, cells, reserve = (
        said["foundations: initial cards"],
        said["cells: pre-filled"],
        said["reserve: size"],
    )
    elsewhere = {"none": 0, "one": 1, "all": 4 * rules.decks}[home] + said["hole: present"] + cells + reserve
    count = len(pack_of(rules)) - elsewhere - said["stock: size"]
    rows = range(rules.columns if said["tableau piles: diagonal deal"] else max(count, 0))
    firsts = rows if said["tableau piles: diagonal deal"] else [0] * len(rows)
    turns = [column for first in firsts for column in range(first, rules.columns)]
    if not 0 <= count <= len(turns):
        raise InputError(
            f"'stock: size' and 'reserve: size' leave {count} cards, which 'tableau piles' cannot take"
        )
    columns = tuple(turns[:count].count(column) for column in range(rules.columns))
    hole = CARDS.get(said["hole: base card"], "dealt") if said["hole: present"] else "dealt"
    return Pattern(home, hole, columns, said["tableau piles: face up cards"], cells, reserve)


def layout_like(pattern: Pattern, rules: PatienceRules) -> str:
    """A game of ours that deals piles of the same sizes lends its numbered deals."""
    shape = shape_of(dealt(1, rules, str(pattern)))
    for name in nearest_presets(rules):
        theirs, layout = widened(RULE_FILES[name].rules), RULE_FILES[name].layout
        is_klondike = (rules.columns, rules.decks, rules.base) == (7, 1, 1)
        is_kin = theirs == rules or (layout == "klondike" and is_klondike)
        if is_kin and layout in LAYOUTS and shape_of(dealt(1, theirs, name)) == shape:
            return layout
    return str(pattern)


def shape_of(start: AnyPosition) -> list[tuple[str, int, int]]:
    return sorted((place.kind, len(pile.cards), pile.face_down) for place, pile in piles_of(start).items())

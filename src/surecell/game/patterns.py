"""A way of dealing that a rule file spells out in its `[layout]` table, rather than names."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from surecell.base.errors import InputError
from surecell.game.layouts import laid_out
from surecell.spec.patience import PatiencePosition, put
from surecell.spec.patience_settings import AS_DEALT, HOLES, PatienceRules, Stock
from surecell.spec.rules import DECK, HOME, NAMES, Card


class Pattern(NamedTuple):
    """Cards are dealt in the order of these fields, and those left over are the stock."""

    home: str = "none"
    """"one" card or "all" those of the base rank. If the deal picks that rank, its first card has it."""
    hole: str = "dealt"
    """A card that is taken out of the pack to begin the hole. Or else the stock's first does."""
    columns: tuple[int, ...] = ()
    """The cards of each, dealt row by row from the left."""
    face_up: str = "all"
    cells: int = 0
    reserve: int = 0

    def __str__(self) -> str:
        """One word, which is how a `Game` or a sweep names a layout that no preset has."""
        stated = {**self._asdict(), "columns": ",".join(map(str, self.columns))}
        unusual = [field for field, usual in self._field_defaults.items() if getattr(self, field) != usual]
        return "/".join(f"{field.replace('_', '-')}={stated[field]}" for field in unusual)

    def __call__(self, cards: list[Card], rules: PatienceRules) -> PatiencePosition:
        self.require_fits(rules)
        base = cards[0].rank if rules.base == AS_DEALT else int(rules.base)
        lowest = [card for card in cards if card.rank == base]
        at_home = {"none": [], "one": lowest[:1], "all": lowest}[self.home]
        in_hole = [card for card in cards if NAMES.get(card) == self.hole][:1]
        cards = list(cards)
        for card in at_home + in_hole:
            cards.remove(card)
        placed = sum(self.columns) + self.cells + self.reserve + (rules.foundations in HOLES) - len(in_hole)
        if placed > len(cards) or (placed < len(cards) and rules.stock == Stock.NONE):
            no_stock = " and no stock" * (placed < len(cards))
            raise InputError(
                f"the layout has places for {placed} cards{no_stock}, but {len(cards)} are dealt"
            )
        order = [at for row in range(max(self.columns)) for at, size in enumerate(self.columns) if row < size]
        start, left = laid_out(cards[: len(order)], rules, order), cards[len(order) :]
        cells, reserve = left[: self.cells], left[self.cells : self.cells + self.reserve]
        stock = left[self.cells + self.reserve :]
        start = replace(
            start,
            cells=(*cells, *start.cells[self.cells :]),
            hidden=tuple(max(size - 1, 0) * (self.face_up == "top") for size in self.columns),
            reserve=tuple(tuple(reserve[pile :: rules.reserve]) for pile in range(rules.reserve)),
            base=base,
        )
        for card in at_home:
            start = put(start, HOME, (card,))
        hole = in_hole or ([stock.pop(0)] if rules.foundations in HOLES else [])
        return replace(start, hole=tuple(hole), stock=tuple(stock))

    def require_fits(self, rules: PatienceRules) -> None:
        clashes = {
            ("columns", "columns"): len(self.columns) != rules.columns,
            ("cells", "cells"): self.cells > rules.cells,
            ("reserve", "reserve"): bool(self.reserve) != bool(rules.reserve),
            ("hole", "foundations"): self.hole != "dealt" and rules.foundations not in HOLES,
            ("hole", "ranks"): self.hole != "dealt" and Card.parse(self.hole).rank > rules.ranks,
            ("home", "foundations"): self.home != "none" and rules.foundations in (*HOLES, "whole-suits"),
            ("home", "base"): self.home == "none" and rules.base == AS_DEALT,
        }
        for (own, setting), is_so in clashes.items():
            if is_so:
                value = list(self.columns) if own == "columns" else getattr(self, own)
                raise InputError(f"layout.{own}={value} does not go with {setting}={getattr(rules, setting)}")


CHOICES = {"home": ("none", "one", "all"), "face-up": ("all", "top"), "hole": ("dealt", *map(str, DECK))}
KEYS = [field.replace("_", "-") for field in Pattern._fields]


def pattern_from(stated: Mapping[str, Any]) -> Pattern:
    """Raises InputError, naming a wrong key."""
    if "columns" not in stated:
        raise InputError("layout.columns is missing; it lists how many cards each column is dealt")
    return Pattern(**{key.replace("-", "_"): value_of(key, value) for key, value in stated.items()})


def value_of(key: str, value: Any) -> Any:
    if key not in KEYS:
        raise InputError(f"there is no key {f'layout.{key}'[:40]!r}; a layout has {', '.join(KEYS)}")
    if key in CHOICES:
        if same := [choice for choice in CHOICES[key] if choice.lower() == str(value).lower()]:
            return same[0]
        wanted = "dealt, or a card such as AS" if key == "hole" else " or ".join(CHOICES[key])
    elif key == "columns":
        if isinstance(value, list) and value and all(map(is_count, value)):
            return tuple(map(int, value))
        wanted = "a list of how many cards each column is dealt"
    elif is_count(value):
        return int(value)
    else:
        wanted = "a number of cards"
    raise InputError(f"layout.{key} takes {wanted}, not {str(value)[:40]!r}")


def is_count(value: object) -> bool:
    return bool(re.fullmatch("[0-9]{1,3}", str(value)))


def is_pattern(layout: str) -> bool:
    return "=" in layout


def read_pattern(word: str) -> Pattern:
    """The inverse of `str`."""
    stated = dict(part.partition("=")[::2] for part in word.split("/"))
    return pattern_from({key: text.split(",") if key == "columns" else text for key, text in stated.items()})

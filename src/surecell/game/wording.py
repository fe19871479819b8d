"""A game's rules in a player's words: a few sentences for all of them, or a phrase for one setting."""

from collections.abc import Iterator, Mapping

from surecell.base.plurals import counted
from surecell.game.play import AnyRules
from surecell.game.settings import Value, widened
from surecell.spec.patience_settings import (
    AS_DEALT,
    DRAWN,
    NO_BUILDING,
    UNLIMITED,
    DealWhen,
    Foundations,
    PatienceRules,
    Refill,
    Stock,
    Together,
)
from surecell.spec.rules import ACE, KING, Build, EmptyColumn

RANKS = ("ace", *"2 3 4 5 6 7 8 9 10".split(), "jack", "queen", "king")  # noqa: SIM905
ONE_BY_ONE = "Move every card to the foundations, which go up by suit from {lowest} to {highest}."
TO_THE_HOLE = "Clear the table to the hole, which takes a card one rank up or down, of any suit."
GOALS = {
    Foundations.STAY: ONE_BY_ONE,
    Foundations.WORRY_BACK: f"{ONE_BY_ONE} A card may come back from there.",
    Foundations.WHOLE_SUITS: "Build each suit from {highest} to {lowest} in a column, and it goes home.",
    Foundations.HOLE: f"{TO_THE_HOLE} The ace is next to the {{highest}}.",
    Foundations.HOLE_NO_WRAP: f"{TO_THE_HOLE} The ace is not next to the {{highest}}.",
}
BUILDS: Mapping[str, str] = {
    Build.ALTERNATE_COLOUR: "Columns are built down in alternate colours.",
    Build.SUIT: "Columns are built down in one suit.",
    Build.RANK: "Columns are built down, whatever the suits.",
    NO_BUILDING: "No card is played to a column.",
}
RUNS = {
    Together.LIMITED: "A built run moves together if the free space could carry it card by card.",
    Together.UNLIMITED: "A built run of any length moves together.",
    Together.ONE_SUIT: "A built run moves together if it is all of one suit.",
    Together.FACE_UP: "Any face-up card moves together with all that lie on it.",
    Together.WHOLE_COLUMN: "Only a whole column moves to another.",
}
GAPS = {
    EmptyColumn.ANY: "any card{source} may fill an empty column.",
    EmptyColumn.KINGS: "only {top}{source} may fill an empty column.",
    EmptyColumn.NONE: "an empty column stays empty.",
}
REFILLS = {
    Refill.RESERVE: "A space is filled at once from the reserve. When that is gone, ",
    Refill.RESERVE_THEN_WASTE: "A space is filled at once from the reserve. When that is gone, ",
    Refill.WASTE_THEN_STOCK: "A space is filled at once from the waste, or else the stock. After that, ",
}
COUNTED = {"columns": "column", "cells": "cell", "decks": "deck", "reserve": "reserve pile", "suits": "suit"}
PHRASES: Mapping[str, Mapping[Value, str]] = {
    "build": {
        Build.ALTERNATE_COLOUR: "built in alternate colours",
        Build.SUIT: "built in suit",
        Build.RANK: "built in any suits",
        NO_BUILDING: "no building",
    },
    "empty-column": {
        EmptyColumn.ANY: "any card fills a space",
        EmptyColumn.KINGS: "only kings fill spaces",
        EmptyColumn.NONE: "spaces stay empty",
    },
    "sequence-move": {
        Together.LIMITED: "runs need free space",
        Together.UNLIMITED: "runs of any length move",
        Together.ONE_SUIT: "runs of one suit move",
        Together.FACE_UP: "any face-up cards move",
        Together.WHOLE_COLUMN: "only whole columns move",
    },
    "stock": {
        Stock.NONE: "no stock",
        Stock.DEAL: "the stock deals to the columns",
        Stock.HOLE: "the stock turns to the hole",
    },
    "foundations": {
        Foundations.STAY: "cards stay home",
        Foundations.WORRY_BACK: "cards may come back",
        Foundations.WHOLE_SUITS: "suits go home whole",
        Foundations.HOLE: "a hole that wraps round",
        Foundations.HOLE_NO_WRAP: "a hole that does not wrap",
    },
    "passes": {UNLIMITED: "unlimited passes"},
    "deal-when": {DealWhen.ALWAYS: "deals to spaces too", DealWhen.NO_EMPTY_COLUMN: "no deal to a space"},
    "refill": {
        Refill.NONE: "spaces are not refilled",
        Refill.RESERVE: "the reserve refills spaces",
        Refill.RESERVE_THEN_WASTE: "the reserve and then the waste refill spaces",
        Refill.WASTE_THEN_STOCK: "the waste and then the stock refill spaces",
    },
    "base": {AS_DEALT: "base rank as dealt", **{n: f"base rank {name}" for n, name in enumerate(RANKS, 1)}},
    "ranks": {n: f"ace to {name}" for n, name in enumerate(RANKS, 1)},
}


def in_players_words(settings: Mapping[str, Value]) -> str:
    """Such as "2 cells, built in suit". `changed_rules` itself words a draw and a number of passes."""
    return ", ".join(
        counted(int(value), COUNTED[key]) if key in COUNTED else PHRASES[key][value]
        for key, value in settings.items()
    )


def rules_in_words(rules: AnyRules) -> list[str]:
    return list(sentences(widened(rules)))


def sentences(rules: PatienceRules) -> Iterator[str]:
    if rules.base == AS_DEALT:
        lowest, highest = "the rank of their first card", "the rank below it"
    else:
        lowest, highest = RANKS[int(rules.base) - 1], RANKS[(int(rules.base) - 2) % rules.ranks]
    yield GOALS[rules.foundations].format(lowest=lowest, highest=highest)
    if rules.base != ACE:
        yield f"The ace follows the {RANKS[rules.ranks - 1]}, in the columns too."
    if rules.ranks != KING:
        yield f"The pack has no card above the {RANKS[rules.ranks - 1]}."
    if rules.suits != 4:
        yield f"The pack has only {'spades' if rules.suits == 1 else 'hearts and spades'}."
    yield BUILDS[rules.build]
    if rules.build != NO_BUILDING:
        yield RUNS[rules.sequence_move]
        source = " from the waste" * (rules.refill == Refill.RESERVE_THEN_WASTE)
        top = "a king" if highest == "king" else "a card of the foundations' last rank"
        gaps = GAPS[rules.empty_column].format(source=source, top=top)
        yield REFILLS[rules.refill] + gaps if rules.refill in REFILLS else gaps.capitalize()
    if rules.cells:
        yield "A free cell holds any one card."
    if rules.reserve:
        yield f"{'The top card' if rules.reserve == 1 else 'Any card'} of the reserve may be played."
    if rules.stock != Stock.NONE:
        yield stock_in_words(rules)


def stock_in_words(rules: PatienceRules) -> str:
    if rules.stock == Stock.HOLE:
        return "The stock turns any card to the hole, and is not turned over."
    if rules.stock == Stock.DEAL:
        gaps = " It waits while a column is empty." * (rules.deal_when == DealWhen.NO_EMPTY_COLUMN)
        return f"The stock deals a card to every column, and is not turned over.{gaps}"
    size = {1: "one card", 3: "three cards"}.get(DRAWN[rules.stock], f"{DRAWN[rules.stock]} cards")
    if rules.passes == UNLIMITED:
        return f"The stock is drawn {size} at a time, and turned over as often as you like."
    again = "not turned over" if rules.passes == 1 else f"gone through {counted(rules.passes, 'time')}"
    return f"The stock is drawn {size} at a time, and {again}."

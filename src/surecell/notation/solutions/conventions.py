"""What standard notation leaves out: the cards that go home unasked, and the size of some moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    SomePosition,
    apply_move,
    as_patience,
    building,
    cards_at,
    is_run,
)
from surecell.spec.patience import Together, as_built, without_stock
from surecell.spec.rules import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    HOME,
    SPADES,
    Build,
    Card,
    EmptyColumn,
    Move,
    Place,
    empty_cells,
    is_red,
    run_limit,
)

# When a card that fits its foundation goes there unasked: from its rank, the lower foundation of the
# opposite colour, and the other one of its own. The commonest rule comes first.
AUTOPLAY: dict[str, Callable[[int, int, int], bool]] = {
    "horne": lambda rank, opposite, same: rank <= 2 or opposite >= rank - 1,
    "none": lambda rank, opposite, same: False,
    "raymond": lambda rank, opposite, same: (
        rank <= 2 or opposite >= rank - 1 or (opposite >= rank - 2 and same >= rank - 3)
    ),
    "fc-solve": lambda rank, opposite, same: opposite >= rank - 2 and same >= rank - 3,
    "strict": lambda rank, opposite, same: opposite >= rank - 1,
}

TO_EMPTY = {
    "cells": "as much of the run as the empty cells can carry",
    "one": "one card",
    "longest": "the longest run allowed",
    "any": "whichever number of cards works",
}


class Convention(NamedTuple):
    autoplay: str = "none"
    at_start: bool = False
    to_empty: str = "one"
    suits_from_zero: bool = False
    """fc-solve counts columns from 0 when a whole suit goes home, though from 1 in its other short moves."""
    letters: str = ""
    """The program whose letters name the piles."""

    def __str__(self) -> str:
        when = "before the first move and after each" if self.at_start else "after each move"
        autoplay = "no autoplay" if self.autoplay == "none" else f"{self.autoplay} autoplay {when}"
        suits = "; a whole suit's column counts from 0" if self.suits_from_zero else ""
        return f"{autoplay}; a bare move to an empty column takes {TO_EMPTY[self.to_empty]}{suits}"


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """The conventions of standard notation to try. None leaves a choice open."""

    autoplay: str | None = None
    """"horne", "none", "raymond", "fc-solve" or "strict"."""
    autoplay_at_start: bool | None = None
    to_empty: str | None = None
    """What a bare move to an empty column takes: "cells", "one", "longest" or "any"."""
    read_as: str | None = None
    """What the lines of a board above the moves are, as in `read_board`."""
    dealt_by: str | None = None
    """How a deck above the moves is dealt, likewise."""

    def __post_init__(self) -> None:
        for value, known in ((self.autoplay, AUTOPLAY), (self.to_empty, TO_EMPTY)):
            if value is not None and value not in known:
                raise InputError(f"there is no convention {value!r}; choose from {', '.join(known)}")

    def __iter__(self) -> Iterator[Convention]:
        """The likeliest first, and those that need backtracking last."""
        every = [
            Convention(autoplay, at_start, to_empty)
            for at_start in (False, True)
            for autoplay in AUTOPLAY
            for to_empty in TO_EMPTY
            if self.autoplay in (None, autoplay) and self.to_empty in (None, to_empty)
            if (not at_start if autoplay == "none" else self.autoplay_at_start in (None, at_start))
        ]
        return iter(sorted(every, key=lambda convention: convention.to_empty == "any"))


def usual_autoplay(rules: AnyRules) -> str:
    """That of the players' catalogues. Building by rank, it would send home cards that are still needed."""
    return "none" if rules.build == Build.RANK else "horne"


def is_automatic(rules: AnyRules, position: AnyPosition, card: Card, autoplay: str) -> bool:
    if autoplay == "fc-solve" and rules.build == Build.SUIT:
        return True
    home, black, red = position.home, (CLUBS, SPADES), (DIAMONDS, HEARTS)
    own, opposite = (red, black) if is_red(card) else (black, red)
    same = home[sum(own) - card.suit]
    return AUTOPLAY[autoplay](card.rank, min(home[suit] for suit in opposite), same)


def playable(position: AnyPosition) -> Iterator[tuple[Place, Card]]:
    yield from ((Place("column", n), column[-1]) for n, column in enumerate(position.columns) if column)
    yield from ((Place("cell", n), card) for n, card in enumerate(position.cells) if card)


def sent_home(
    rules: AnyRules, position: SomePosition, goes: Callable[[AnyPosition, Card], bool]
) -> tuple[list[Move], SomePosition]:
    """With one deck, send home each card that fits and that `goes` chooses, until there is none."""
    moves = []
    while source := next(
        (p for p, c in playable(position) if position.home[c.suit] == c.rank - 1 and goes(position, c)), None
    ):
        moves.append(Move(source, HOME))
        position = apply_move(rules, position, moves[-1])
    return moves, position


def autoplayed(rules: AnyRules, position: SomePosition, autoplay: str) -> tuple[list[Move], SomePosition]:
    if autoplay == "none":
        return [], position
    return sent_home(rules, position, lambda now, card: is_automatic(rules, now, card, autoplay))


def counts_for(
    rules: AnyRules, position: AnyPosition, source: Place, target: Place, to_empty: str
) -> list[int]:
    """How many cards a move between two columns may mean. If no number is legal, the one that was meant."""
    cards, below = cards_at(position, source), cards_at(position, target)
    if not cards:
        return [1]
    if rules.sequence_move == Together.FACE_UP:  # Any cards move together, so each of them may be meant.
        return list(range(1, len(cards) + 1))
    run, built, wide = 1, building(rules), as_patience(position)
    while run < len(cards) and is_run(rules, position, cards[-run - 1 :][:2]):
        run += 1
    if rules.sequence_move == Together.WHOLE_COLUMN:
        return [len(cards)]
    if below or rules.empty_column != EmptyColumn.ANY:
        # Only a king fills such a column, so there too the ranks fix the number.
        count = (as_built(wide, below[-1]).rank if below else 14) - as_built(wide, cards[-1]).rank
        return [count if 1 <= count <= run else 1]
    table, longest = without_stock(wide), run
    if rules.sequence_move == Together.LIMITED:
        longest = min(run, run_limit(built, table, target))
    elif rules.sequence_move == Together.ONE_SUIT:
        longest = next((count for count in range(1, run) if cards[-count - 1].suit != cards[-1].suit), run)
    fixed = {"cells": min(run, len(empty_cells(table)) + 1), "one": 1, "longest": longest}
    if to_empty in fixed:
        return [fixed[to_empty]]
    most = run if rules.sequence_move == Together.ONE_SUIT else longest  # Mixed suits go through columns.
    return list(dict.fromkeys([*fixed.values(), *range(2, most + 1)]))

"""Positions with cards that the player has not seen, and when one is lost whatever those are.

No rule reads a card that is face down or covered in the waste or the reserve. So until an unseen card is
turned up, play is the same whichever cards they are. If none is ever turned up and the game is lost for one
choice of them, it is lost for all. A certificate is about the choice that `filled_in` makes.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from surecell.spec.patience import PatiencePosition, PatienceRules, cards_of, is_position, pack_of
from surecell.spec.rules import UNSEEN, Card


def has_unseen(position: PatiencePosition) -> bool:
    return UNSEEN in cards_of(position)


def shows_unseen(position: PatiencePosition) -> bool:
    """Is an unseen card where a player would see it, so that it has been turned up?"""
    face_up = [column[hidden:] for column, hidden in zip(position.columns, position.hidden, strict=False)]
    tops = [pile[-1:] for pile in (position.waste, *position.reserve)]
    return any(UNSEEN in cards for cards in (*face_up, *tops, position.cells, position.hole))


def missing_cards(rules: PatienceRules, position: PatiencePosition) -> list[Card]:
    """Those that the unseen cards must be, by rank and then by suit."""
    return sorted((Counter(pack_of(rules)) - Counter(cards_of(position))).elements())


def with_cards_for_unseen(position: PatiencePosition, cards: Iterable[Card]) -> PatiencePosition:
    """They are used in the order of the position's line. If they run out, the rest stay unseen."""
    supply = iter(cards)

    def filled(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(next(supply, UNSEEN) if card == UNSEEN else card for card in pile)

    return replace(
        position,
        columns=tuple(map(filled, position.columns)),
        stock=filled(position.stock),
        waste=filled(position.waste),
        reserve=tuple(map(filled, position.reserve)),
    )


def filled_in(rules: PatienceRules, position: PatiencePosition) -> PatiencePosition:
    return with_cards_for_unseen(position, missing_cards(rules, position))


def is_seen_position(rules: PatienceRules, position: PatiencePosition) -> bool:
    """Is it what a player sees of some position?"""
    return not shows_unseen(position) and is_position(rules, filled_in(rules, position))

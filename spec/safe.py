"""Safe moves, and what a certificate that a game cannot be won must satisfy.

A card is safe if it can go home and no card that could be built on it is still out. Nothing is ever
put on such a card, so a win can be replayed without it: if a position can be won in n moves, then after
a safe move it can be won in fewer. That needs cards to stay home once they are there.

All of this holds in the real game, where no class is blind, and in the game of blind.py.
proofs/coq has the same definitions, and proves them sound.
"""

from collections.abc import Set

from surecell.spec.blind import CardClass, blind_successors, class_of, foundations_for
from surecell.spec.rules import (
    DECK,
    HOME,
    SUITS,
    Build,
    Card,
    Position,
    Rules,
    builds_on,
    canonical,
    cards_at,
    is_position,
    is_won,
    places,
    with_card_home,
    with_cards,
)


def is_safe(rules: Rules, position: Position, card: Card) -> bool:
    """Is a playable card safe? What is out is read from the foundations."""
    if not foundations_for(position, card):
        return False
    if any(builds_on(rules, each, card) and each.rank > position.home[each.suit] for each in DECK):
        return False
    # A suitless card must be able to go home whichever card it stands for.
    return card.suit in SUITS or all(
        card.rank <= position.home[twin.suit] + 1 for twin in DECK if class_of(twin) == class_of(card)
    )


def safe_successors(rules: Rules, position: Position) -> list[set[Position]]:
    """For each safe card, where its moves home lead, in canonical order. A suitless card may have two."""
    found = []
    for source in places(rules):
        cards = () if source == HOME else cards_at(position, source)
        if cards and is_safe(rules, position, cards[-1]):
            taken = with_cards(position, source, cards[:-1])
            found.append(
                {canonical(with_card_home(taken, suit)) for suit in foundations_for(position, cards[-1])}
            )
    return found


def choices(rules: Rules, blind: Set[CardClass], position: Position, *, forced: bool) -> list[set[Position]]:
    """Sets of successors, of which a certificate must account for all of any one.

    If safe moves are forced and there is a safe card, each such card gives a set. Otherwise there
    is one set, which has every successor.
    """
    safe = safe_successors(rules, position) if forced else []
    return safe or [blind_successors(rules, blind, position)]


def shows_unwinnable(
    rules: Rules, blind: Set[CardClass], start: Position, members: Set[Position], *, forced: bool
) -> bool:
    """Do these members, each in canonical order, show that the start cannot be won?

    `forced` is true for a certificate of version 2 that says `forced safe`, and false for any other.
    """
    return (
        is_position(rules, start)
        and not (blind and rules.build == Build.SUIT)
        and canonical(start) in members
        and not any(is_won(member) for member in members)
        and all(
            any(choice.issubset(members) for choice in choices(rules, blind, member, forced=forced))
            for member in members
        )
    )

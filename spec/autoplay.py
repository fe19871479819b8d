"""The moves that may be made for a player, in every game: those home that cannot lose it.

The argument is that of safe.py: a win can be replayed without a card that nothing will ever be put on. Under
FreeCell's rulebook these are just the safe moves of safe.py, which certificates force. Each further condition
mends the argument where a setting of patience.py breaks it. No condition looks at a face-down card.
No certificate rests on this file.
"""

from collections.abc import Iterator

from surecell.spec import safe
from surecell.spec.patience import (
    NO_BUILDING,
    WASTE,
    DealWhen,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Stock,
    Together,
    broken_rule,
    building,
    cards_at,
    height_of,
    refilling,
    sources,
)
from surecell.spec.patience_settings import SUITS_IN_PLAY, suit_of_foundation
from surecell.spec.rules import DECK, HOME, SUITS, Build, Card, Move, Place, Position, Rules, builds_on


def safe_moves(rules: PatienceRules, position: PatiencePosition) -> Iterator[Move]:
    """The moves home after which the game can be won if it could be before."""
    # A card that is dealt on needs no building, and here the card beneath could carry it to another column.
    if rules.sequence_move == Together.FACE_UP and rules.stock == Stock.DEAL and position.stock:
        return
    # A card may be needed to keep a column from being empty. And every card in the hole covers another.
    needs_no_gap = rules.deal_when == DealWhen.NO_EMPTY_COLUMN and position.stock
    if needs_no_gap or refilling(rules, position) or position.hole:
        return
    if rules.foundations == Foundations.WHOLE_SUITS:
        yield from safe_suits(rules, position)
        return
    for source in sources(rules):
        cards = cards_at(position, source) if leaves_no_trace(rules, position, source) else ()
        if cards and is_safe(rules, position, cards[-1]):
            yield Move(source, HOME)


def leaves_no_trace(rules: PatienceRules, position: PatiencePosition, source: Place) -> bool:
    """Can every other card still be reached once the playable card of `source` has gone?"""
    if source == WASTE:  # Its going shifts the packets that come after it.
        return rules.stock == Stock.DRAW_ONE or not position.stock
    return source.kind in ("column", "cell", "reserve")


def is_safe(rules: PatienceRules, position: PatiencePosition, card: Card) -> bool:
    """Is a playable card safe?

    With two decks, a card counts as home only if both copies are. So none takes a place that its copy needs.
    """
    home = tuple(min(position.home[suit :: len(SUITS)]) for suit in SUITS)
    plain, card = building(rules), Card(height_of(position, card), card.suit)
    if rules.build == NO_BUILDING:
        return card.rank == home[card.suit] + 1
    if not safe.is_safe(plain, Position(home, (), ()), card):
        return False
    if rules.foundations == Foundations.STAY:
        return True
    # A card may come back onto this one, to carry a third. Once those are home too, so is every lower card.
    carried = (third for second in built_on(plain, card) for third in built_on(plain, second))
    return all(third.rank <= home[third.suit] for third in carried)


def built_on(rules: Rules, parent: Card) -> list[Card]:
    return [card for card in DECK if builds_on(rules, card, parent)]


def safe_suits(rules: PatienceRules, position: PatiencePosition) -> Iterator[Move]:
    """A finished suit may be taken apart to build on, until each suit that could use it is finished too."""
    finished = {
        move: cards_at(position, source)[-1].suit
        for source in sources(rules)
        if broken_rule(rules, position, move := Move(source, HOME, rules.ranks)) is None
    }
    at_home = [suit_of_foundation(rules.suits, number) for number, count in enumerate(position.home) if count]
    done, copies = [*finished.values(), *at_home], len(position.home) // rules.suits
    for move, suit in finished.items():
        users = (suit,) if rules.build == Build.SUIT else SUITS_IN_PLAY[rules.suits]
        if all(done.count(user) == copies for user in users):
            yield move

"""Views of Klondike, and what a certificate made of them must satisfy.

A view forgets some of a position, in such a way that every real move is a move of the view or changes
nothing in it. So a set of views that is closed under their moves, and holds no win, shows that the game is
lost. Nothing is pruned. The finest view, the counting view, forgets only what lies on what. A coarser one
also forgets any of these: the foundations, some cards of the stock, how many passes through it are left.
This file is written to be read, and is never optimised.
"""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import product

from surecell.spec.patience import (
    DRAWN,
    UNLIMITED,
    Foundations,
    PatiencePosition,
    PatienceRules,
    Together,
    building,
    is_position,
    with_item,
)
from surecell.spec.rules import ACE, DECK, KING, SUITS, Card, builds_on, fills_empty_column, is_run

# The games that the views cover

MOST_COLUMNS, MOST_DEALT, LONGEST_TALON = 7, 7, 24  # No argument needs these. They let a view fit in a word.


def talon(position: PatiencePosition) -> tuple[Card, ...]:
    """The cards of the waste and the stock, in the order that no draw or redeal changes."""
    return position.waste + position.stock


def views_apply(rules: PatienceRules, start: PatiencePosition) -> bool:
    face_up = [column[hidden:] for column, hidden in zip(start.columns, start.hidden, strict=False)]
    return (
        rules.decks == 1
        and rules.cells == 0
        and rules.sequence_move == Together.UNLIMITED
        and rules.stock in DRAWN
        and (rules.reserve, rules.refill) == (0, "none")
        and (rules.base, rules.ranks) == (ACE, KING)
        and rules.build != "none"
        and rules.foundations in (Foundations.STAY, Foundations.WORRY_BACK)
        and is_position(rules, start)
        and all(is_run(building(rules), cards) for cards in face_up)
        and rules.columns <= MOST_COLUMNS
        and max(start.hidden) < MOST_DEALT
        and len(talon(start)) <= LONGEST_TALON
    )


# The view of a position


@dataclass(frozen=True)
class View:
    """What is left of a position that play has led to from some start."""

    tracked: frozenset[Card]  # Of the start's talon. The counting view tracks them all.
    home: tuple[int, ...] | None  # None if the foundations are forgotten.
    dealt: tuple[int, ...]  # How many dealt cards each column has. They are its first in the start too.
    left: frozenset[Card]  # The tracked cards that are still in the talon.
    reachable: frozenset[Card]  # Those of them that draws may make playable; in this pass, if it counts them.
    passes: int | None = None  # How many are left, this one included. None if they are forgotten.


def passes_left(rules: PatienceRules, position: PatiencePosition) -> int | None:
    return None if rules.passes == UNLIMITED else rules.passes - position.redeals


def dealt_count(rules: PatienceRules, column: tuple[Card, ...], count: int) -> int:
    """A column's dealt cards are those face down and the first face up, `count` in all. The rest are built.

    But a card that lies on nothing, and may fill an empty column, is built: it might have been put there.
    """
    return 0 if count == 1 and fills_empty_column(building(rules), column[0]) else count


def within_reach(rules: PatienceRules, start: PatiencePosition, view: View, in_waste: int) -> frozenset[Card]:
    """The cards left that may become playable, if the first `in_waste` of them are in the waste.

    A card that came after an untracked one may be anywhere in its packet, and so may be reached.
    """
    cards = talon(start)
    left = [card for card in cards if card in view.left]
    counted = sum(view.tracked >= set(cards[: cards.index(card)]) for card in left)
    in_this_pass = frozenset(
        card
        for number, card in enumerate(left, 1)
        if number >= in_waste and (number >= counted or (number - in_waste) % DRAWN[rules.stock] == 0)
    )
    if view.passes is None and in_waste:
        return in_this_pass | within_reach(rules, start, view, 0)
    return in_this_pass


def playable(rules: PatienceRules, start: PatiencePosition, view: View) -> frozenset[Card]:
    """The cards that the view may take from the talon, after a redeal if need be."""
    if view.passes is None or view.passes == 1:
        return view.reachable
    return view.reachable | within_reach(rules, start, view, 0)


def left_before(start: PatiencePosition, view: View, card: Card) -> int:
    return len(view.left & set(talon(start)[: talon(start).index(card)]))


def view_of(
    rules: PatienceRules,
    start: PatiencePosition,
    position: PatiencePosition,
    untracked: Set[Card] = frozenset(),
    keeps_home: bool = True,
    counts_passes: bool = True,
) -> View:
    """The counting view, unless the last three arguments say what to forget."""
    tracked = frozenset(talon(start)) - untracked
    dealt = tuple(
        dealt_count(rules, column, hidden + 1) if column else 0
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    )
    left = tracked & set(talon(position))
    passes = passes_left(rules, position) if counts_passes else None
    view = View(tracked, position.home if keeps_home else None, dealt, left, frozenset(), passes)
    return replace(view, reachable=within_reach(rules, start, view, len(left & set(position.waste))))


def is_won(view: View) -> bool:
    return not any(view.dealt) and not view.left


def covers(rules: PatienceRules, start: PatiencePosition, member: View, view: View) -> bool:
    """Does the member stand for every position that the view stands for?"""
    if not (
        member.tracked <= view.tracked
        and member.home in (None, view.home)
        and member.dealt == view.dealt
        and member.left == view.left & member.tracked
    ):
        return False
    if member.passes is None:
        return playable(rules, start, view) & member.tracked <= member.reachable
    if view.passes is None or view.passes > member.passes:
        return False
    needed = view.reachable & member.tracked
    for card in view.reachable - member.tracked:  # The member has no move for its leaving the talon.
        needed |= within_reach(rules, start, member, left_before(start, member, card))
    return needed <= (playable(rules, start, member) if member.passes > view.passes else member.reachable)


# Whether the cards can lie as a view says


class Role(Enum):
    """Where a card is. The last two are for the card that moves."""

    AWAY = auto()  # Face down, or in the talon.
    HOME = auto()
    BASE = auto()  # A column's last dealt card.
    BUILT = auto()  # Face up on a card that it builds on, or on nothing.
    BARE = auto()  # Built, with nothing on it.
    NEXT = auto()  # Not built, with nothing on it, and next on its foundation.


BEARS_A_CARD = Role.BASE, Role.BUILT
NEEDS_A_PLACE = Role.BUILT, Role.BARE
FOLLOWS_ONE_HOME = Role.HOME, Role.NEXT

Four = tuple[Role, ...]  # The roles of the cards of one rank, by suit.


def roles_in(start: PatiencePosition, view: View) -> dict[Card, set[Role]]:
    """The roles that each card may have. The counting view leaves it one."""
    if view.home is None:
        roles = {card: {Role.BUILT, Role.HOME} for card in DECK}
    else:
        roles = {card: {Role.HOME if card.rank <= view.home[card.suit] else Role.BUILT} for card in DECK}
    for card in set(talon(start)) - view.tracked:
        if Role.BUILT in roles[card]:
            roles[card].add(Role.AWAY)
    for card in view.left:
        roles[card] = {Role.AWAY}
    for column, count in zip(start.columns, view.dealt, strict=True):
        for row, card in enumerate(column[:count], 1):
            roles[card] = {Role.BASE if row == count else Role.AWAY}
    return roles


@cache
def columns_needed(rules: PatienceRules, rank: int, these: Four, above: Four) -> int | None:
    """How many cards of a rank find no card to lie on, and so need a column each. None if it cannot be so."""
    if any(above[suit] in FOLLOWS_ONE_HOME and these[suit] != Role.HOME for suit in SUITS):
        return None
    free = [Card(rank + 1, suit) for suit in SUITS if above[suit] in BEARS_A_CARD]
    lacking = 0
    for card in (Card(rank, suit) for suit in SUITS if these[suit] in NEEDS_A_PLACE):
        # Two cards build on the same cards or on none in common, so any choice is as good as another.
        if parents := [parent for parent in free if builds_on(building(rules), card, parent)]:
            free.remove(parents[0])
        elif fills_empty_column(building(rules), card):
            lacking += 1
        else:
            return None
    return lacking


def fits(rules: PatienceRules, roles: Mapping[Card, Set[Role]], columns: int) -> bool:
    """Can each card take one of its roles, so that the built cards need no more than so many columns?"""
    fewest: dict[Four, int] = {(Role.AWAY,) * len(SUITS): 0}  # By the roles of the rank above.
    for rank in range(KING, ACE - 1, -1):
        totals = {
            these: [
                used + needed
                for above, used in fewest.items()
                if (needed := columns_needed(rules, rank, these, above)) is not None
            ]
            for these in product(*(roles[Card(rank, suit)] for suit in SUITS))
        }
        fewest = {these: min(each) for these, each in totals.items() if each}
    return any(used <= columns for used in fewest.values())


# Moves


def successors(rules: PatienceRules, start: PatiencePosition, view: View) -> Iterator[View]:
    """The view after each of its moves. A move is allowed if the cards fit while it is being made."""
    roles = roles_in(start, view)

    def may_be(card: Card, role: Role) -> bool:
        return fits(rules, {**roles, card: {role}}, view.dealt.count(0))

    def with_home(after: View, card: Card, height: int) -> View:
        return after if after.home is None else replace(after, home=with_item(after.home, card.suit, height))

    def with_waste(after: View, in_waste: int) -> View:
        return replace(after, reachable=within_reach(rules, start, after, in_waste))

    # A column's last dealt card is built, with all that lies on it, or goes home.
    for number, (column, count) in enumerate(zip(start.columns, view.dealt, strict=True)):
        if count:
            card = column[count - 1]
            after = replace(view, dealt=with_item(view.dealt, number, dealt_count(rules, column, count - 1)))
            if may_be(card, Role.BUILT):
                yield after
            if may_be(card, Role.NEXT):
                yield with_home(after, card, card.rank)

    # A card of the talon is built or goes home, after a redeal if need be. Those before it are the waste.
    for card in playable(rules, start, view):
        passes = view.passes if view.passes is None or card in view.reachable else view.passes - 1
        after = replace(view, left=view.left - {card}, passes=passes)
        after = with_waste(after, left_before(start, view, card))
        if may_be(card, Role.BARE):
            yield after
        if may_be(card, Role.NEXT):
            yield with_home(after, card, card.rank)

    # An untracked card leaves the talon, which shifts the cards after it; or there is a redeal.
    # A view that counts passes has allowed for both.
    shifted = with_waste(view, 0) if view.passes is None else view
    yield shifted

    # An untracked or a built card goes home, or a card comes back. Only the foundations show that.
    for suit, height in enumerate(view.home or ()):
        card = Card(height + 1, suit)
        if card in talon(start) and card not in view.tracked:
            yield with_home(shifted, card, height + 1)
        if height < KING and Role.BUILT in roles[card] and may_be(card, Role.BARE):
            yield with_home(view, card, height + 1)
        card = Card(height, suit)
        if height >= ACE and rules.foundations == Foundations.WORRY_BACK and may_be(card, Role.BARE):
            yield with_home(view, card, height - 1)


# Certificates


def is_view(rules: PatienceRules, start: PatiencePosition, view: View) -> bool:
    """Has it the shape of a view of this game? It need not be one that play leads to."""
    most = view_of(rules, start, start).dealt
    if len(view.dealt) != len(most) or not all(0 <= n <= m for n, m in zip(view.dealt, most, strict=True)):
        return False
    if not view.reachable <= view.left <= view.tracked <= set(talon(start)):
        return False
    if view.passes is not None and not 1 <= view.passes <= (passes_left(rules, start) or 0):
        return False
    dealt = [card for column, count in zip(start.columns, view.dealt, strict=True) for card in column[:count]]
    return view.home is None or (
        len(view.home) == len(SUITS)
        and all(0 <= height <= KING for height in view.home)
        and all(card.rank > view.home[card.suit] for card in (*dealt, *view.left))
    )


def shows_unwinnable(rules: PatienceRules, start: PatiencePosition, members: Set[View]) -> bool:
    """Do these members show that the start cannot be won?"""

    def is_covered(view: View) -> bool:
        return any(covers(rules, start, member, view) for member in members)

    return (
        views_apply(rules, start)
        and all(is_view(rules, start, member) for member in members)
        and is_covered(view_of(rules, start, start))
        and not any(is_won(member) for member in members)
        and all(is_covered(after) for member in members for after in successors(rules, start, member))
    )

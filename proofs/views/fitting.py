"""If the cards really lie as some of their roles say, then `fits` says that they fit.

That is two steps: what one rank needs of the next, and the pass that adds it up.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from surecell.proofs.freecell.layouts import SPEC_PREDICATES
from surecell.proofs.patience.layouts import STAND_INS, Layout, rules_for
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Twin, standing_in
from surecell.proofs.symbolic.paths import assume
from surecell.proofs.symbolic.terms import Value, every, implies, number, some
from surecell.proofs.symbolic.with_z3 import ForAll
from surecell.spec import patience, rules as freecell, views
from surecell.spec.rules import ACE, DECK, KING, SUITS, Card
from surecell.spec.views import Four, Role

RULES = rules_for(Layout(("",)))
COLUMNS_NEEDED = views.columns_needed.__wrapped__  # A symbolic rank cannot be remembered.
IN_A_COLUMN = len(SUITS)

# What each role means of a real card. These are the claim's own, so that a fault in the spec's shows.
LIES_SOMEWHERE, MAY_BE_LAIN_ON = (Role.BUILT, Role.BARE), (Role.BASE, Role.BUILT)


def needs_no_more_than_it_has(these: Four, above: Four) -> Value:
    rank, rules = number("rank", ACE, KING), patience.building(RULES)
    places = {
        suit: number(f"what suit {suit} lies on", 0, IN_A_COLUMN)
        for suit in SUITS
        if these[suit] in LIES_SOMEWHERE
    }
    premises = [these[suit] == Role.HOME for suit in SUITS if above[suit] in (Role.HOME, Role.NEXT)]
    premises += [some([one != other, one == IN_A_COLUMN]) for one, other in combinations(places.values(), 2)]
    for suit, place in places.items():
        card = Card(rank, suit)
        premises.append(implies(place == IN_A_COLUMN, freecell.fills_empty_column(rules, card)))
        for parent in SUITS:
            bears = above[parent] in MAY_BE_LAIN_ON and freecell.builds_on(
                rules, card, Card(rank + 1, parent)
            )
            premises.append(implies(place == parent, bears))
    needed = COLUMNS_NEEDED(RULES, rank, these, above)
    used = sum(place == IN_A_COLUMN for place in places.values())
    return implies(every(premises), needed is not None and needed <= used)


def pairs_of_ranks() -> Iterator[tuple[Four, Four]]:
    yield from product(product((Role.AWAY, Role.BUILT), repeat=4), product((Role.AWAY, Role.BASE), repeat=4))
    for low, high in product(Role, Role):
        for suit in (0, 1):
            yield (low, *[Role.HOME] * 3), patience.with_item((Role.AWAY,) * 4, suit, high)


def finds_each_choice(lowest: int) -> Value:
    """Two roles are open to the club of each of two ranks. Any step may cost any number, or be impossible."""
    open_cards = Card(lowest, 0), Card(lowest + 1, 0)
    roles = {card: {Role.AWAY, Role.BUILT} if card in open_cards else {Role.AWAY} for card in DECK}
    columns = number("columns", 0, 7)

    def cost(rank: int, these: Role, above: Role) -> Value:
        """Negative if the step is impossible."""
        is_open = lowest - 1 <= rank <= lowest + 1
        return number(f"cost of rank {rank} {these.name} on {above.name}", -1, 4) if is_open else 0

    def columns_needed(rules: Any, rank: int, these: Four, above: Four) -> Value:
        needed = cost(rank, these[0], above[0])
        return None if needed < 0 else needed

    def is_a_way(chosen: tuple[Role, ...]) -> Value:
        role = dict.fromkeys(range(ACE, KING + 2), Role.AWAY) | {lowest: chosen[0], lowest + 1: chosen[1]}
        costs = [cost(rank, role[rank], role[rank + 1]) for rank in range(ACE, KING + 1)]
        return every([*(each >= 0 for each in costs), sum(costs) <= columns])

    assume(some(map(is_a_way, product((Role.AWAY, Role.BUILT), repeat=2))))
    with standing_in({views.columns_needed: columns_needed}):
        return views.fits(RULES, roles, columns)


OBLIGATIONS = (
    Obligation(
        name="views-place",
        claim="However the cards of a rank really lie, a view says that they need no more columns than that.",
        bounds="any rank and any places; any cards built below any that can bear one, and any two roles",
        models=("spec.patience's building with open settings",),
        attempt=ForAll(needs_no_more_than_it_has, pairs_of_ranks, SPEC_PREDICATES, STAND_INS),
        twins=(
            Twin(COLUMNS_NEEDED, "free.remove(parents[0])", "free.clear()"),
            Twin(COLUMNS_NEEDED, "lacking += 1", "lacking += 2"),
            Twin(COLUMNS_NEEDED, "these[suit] != Role.HOME", "these[suit] == Role.HOME"),
        ),
    ),
    Obligation(
        name="views-fit",
        claim="The pass over the ranks finds any choice of roles for which the columns suffice.",
        bounds="two roles for a card of each of the two lowest or highest ranks; steps that cost up to 4",
        attempt=ForAll(finds_each_choice, lambda: [(ACE,), (KING - 1,)]),
        twins=(
            Twin(views.fits, "min(each)", "max(each)"),
            Twin(views.fits, "used <= columns", "used < columns"),
        ),
    ),
)

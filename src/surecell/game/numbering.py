"""From a fresh deal back to its number.

The cards give each draw of the generator modulo the cards then left. Where that count is even, the draw's
low bits show, and they depend only on the low bits of the number. So the low 17 bits are looked up by the
parity of 26 draws, the next four are added one at a time, and the last 11 are tried.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import permutations, product

from surecell.base.errors import InputError
from surecell.game.games import numbered_game
from surecell.game.layouts import LAYOUTS, across, bakers_dozen, with_kings_sunk
from surecell.game.presets import preset_named
from surecell.spec.deals import FIXED_DEALS, dealing_order
from surecell.spec.rules import DECK, Card, Position, Rules, cards_of

MULTIPLIER, INCREMENT = 214013, 2531011
HIDDEN_BITS = 16  # Of the generator's state, below those that it draws.
SHOWN_BITS = 5  # The most that any draw shows: that from 32 cards.


def find_deal(position: Position, layout: str = "freecell") -> int | None:
    """The lowest number that the preset `layout` deals as this position, or None if there is none.

    Raises InputError for the presets that deal cards to the foundations, which hides their order.
    """
    layout = preset_named(layout)
    if not shows_its_order(layout):
        raise InputError(f"the number of a deal of {layout} cannot be found from its cards")
    if any(position.home) or sorted(cards_of(position)) != list(DECK):
        return None
    rules = Rules(len(position.columns), len(position.cells))
    numbers = [number for order in orders(position, rules, layout) for number in numbers_dealing(order)]
    return min(
        (number for number in numbers if numbered_game(number, rules, layout).start == position), default=None
    )


def shows_its_order(layout: str) -> bool:
    return layout not in ("beleaguered_castle", "citadel") and LAYOUTS.get(layout, across) is not None


def orders(position: Position, rules: Rules, layout: str) -> Iterator[list[Card]]:
    """Each order of the cards that may have been dealt as this position."""
    lay_out = LAYOUTS.get(layout) or across
    is_sunk = lay_out is bakers_dozen
    try:
        model = across(DECK[::-1], rules) if is_sunk else lay_out(list(DECK), rules)
    except InputError:
        return
    if list(map(len, model.columns)) != list(map(len, position.columns)):
        return
    for columns in product(*(unsunk(column) if is_sunk else [column] for column in position.columns)):
        cards = cards_of(Position(position.home, position.cells, columns))
        dealt_as = dict(zip(cards_of(model), cards, strict=True))
        yield [dealt_as[card] for card in DECK]


def unsunk(column: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    """The columns that become this one when their kings are sunk."""
    kings = sum(card.rank == 13 for card in column)
    found = []
    for rows in permutations(range(len(column)), kings):
        before = list(column)
        for sunk, row in reversed(list(enumerate(rows))):
            before[sunk], before[row] = before[row], before[sunk]
        found.append(tuple(before))
    return [before for before in dict.fromkeys(found) if with_kings_sunk(before) == column]


def numbers_dealing(order: list[Card]) -> Iterator[int]:
    yield from (number for number in FIXED_DEALS if dealing_order(number) == order)
    deck, picks = list(DECK), []
    for card in order:
        picks.append(deck.index(card))
        deck[picks[-1]] = deck[-1]
        deck.pop()
    # Deals from 2^32 up add one to each draw. Those from 2^31 up differ only in a draw's highest bit.
    for first, added in ((0, 0), (2**32, 1)):
        draws = [pick - added for pick in picks]
        lows = seeds_by_parity().get(sum((draw & 1) << turn for turn, draw in enumerate(draws[::2])), [])
        for bits in range(2, SHOWN_BITS + 1):
            lows = [low | bit << (HIDDEN_BITS + bits - 1) for low in lows for bit in (0, 1)]
            lows = [low for low in lows if agrees(low, draws, bits)]
        for low in lows:
            numbers = range(first + low, first + 2**32, 1 << (HIDDEN_BITS + SHOWN_BITS))
            yield from (number for number in numbers if number and dealing_order(number) == order)


def agrees(state: int, draws: Sequence[int], bits: int) -> bool:
    """Does this seed give the low `bits` of each draw that shows as many?"""
    for turn, draw in enumerate(draws):
        state = (MULTIPLIER * state + INCREMENT) % 2**32
        if (len(DECK) - turn) % 2**bits == 0 and ((state >> HIDDEN_BITS) - draw) % 2**bits:
            return False
    return True


@cache
def seeds_by_parity() -> Mapping[int, list[int]]:
    """The seeds of 17 bits, under the parities of their draws from an even number of cards."""
    import numpy as np

    states = np.arange(2 << HIDDEN_BITS, dtype=np.uint32)
    parities = np.zeros_like(states)
    for turn in range(len(DECK)):
        states = states * np.uint32(MULTIPLIER) + np.uint32(INCREMENT)
        if turn % 2 == 0:
            parities |= (states >> HIDDEN_BITS & 1) << turn // 2
    seeds = defaultdict(list)
    for seed, parity in enumerate(parities.tolist()):
        seeds[parity].append(seed)
    return seeds

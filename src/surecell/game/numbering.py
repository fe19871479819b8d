"""From a fresh deal back to its number.

The cards give each draw of the generator modulo the cards then left. Where that count is even, the draw's
parity shows, and it depends only on the low 17 bits of the generator's state. So the low bits are looked up
by the parities of 26 draws, and the high ones are tried among those that give the first card.
"""

import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations, product

from surecell.base.errors import InputError
from surecell.game.dealing import dealt
from surecell.game.layouts import LAYOUTS, with_kings_sunk
from surecell.game.patterns import read_pattern
from surecell.game.play import AnyPosition, as_patience, cards_of
from surecell.game.presets import GAMES, PATIENCES, RULE_FILES, preset_named
from surecell.game.settings import widened
from surecell.spec.deals import FIXED_DEALS, TWO_DECKS, dealing_order
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.rules import ACE, DECK, KING, Card

MULTIPLIER, INCREMENT = 214013, 2531011
HIDDEN_BITS = 16  # Of the generator's state, below those that it draws.
PARITIES = 26
ALL_PARITIES = (1 << PARITIES) - 1
# For each range of numbers: its first, its size, and what is added to the drawn bits of the state.
RANGES = ((0, 2**31, 0), (2**31, 2**31, 0x8000), (2**32, 2**32, 1))
LAST_TRIED = 100_000  # Where the aces are taken out, each hides a turn, so the numbers are tried one by one.


def find_deal(position: AnyPosition, layout: str = "freecell") -> int | None:
    """The lowest number that the preset `layout` deals as this position, or None if there is none.

    Presets that take cards out of the pack, or have fewer suits or ranks, hide their order.
    For die_schlange only the numbers up to 100,000 are tried, and the others raise InputError.
    """
    layout = preset_named(layout)
    if not can_be_found(layout):
        raise InputError(f"the number of a deal of {layout} cannot be found from its cards")
    decks, columns, cells = len(position.home) // 4, len(position.columns), len(position.cells)
    own, pattern = widened(GAMES[layout]), RULE_FILES[layout].layout
    if (decks != own.decks and pattern != "rows") or (layout in PATIENCES and columns != own.columns):
        return None
    rules, position = replace(own, columns=columns, cells=cells, decks=decks), as_patience(position)
    is_fresh = set(position.home) == {int(pattern == "die_schlange")}
    if not is_fresh or sorted(cards_of(position)) != sorted(DECK * decks):
        return None
    if pattern == "die_schlange":
        numbers = numbers_without_aces(position)
    else:
        numbers = (number for order in orders(position, rules, pattern) for number in numbers_dealing(order))
    return min((number for number in numbers if dealt(number, rules, layout) == position), default=None)


def shows_its_order(layout: str) -> bool:
    """Does None from `find_deal` mean that no number deals the position?"""
    return can_be_found(layout) and RULE_FILES[layout].layout != "die_schlange"


def can_be_found(layout: str) -> bool:
    """Does `find_deal` take this preset?"""
    pattern, rules = RULE_FILES[layout].layout, widened(GAMES[layout])
    if rules.ranks != KING or rules.suits != 4:
        return False
    if pattern in LAYOUTS:
        return pattern not in ("beleaguered_castle", "citadel", "good_measure")
    spelt_out = read_pattern(pattern)
    return layout in PATIENCES and spelt_out.home == "none" and spelt_out.hole == "dealt"


def orders(position: PatiencePosition, rules: PatienceRules, pattern: str) -> Iterator[list[Card]]:
    """Each order of the cards that may have been dealt as this position."""
    if pattern == "der_katzenschwanz":
        yield cards_of(position)
        return
    # Where a layout puts the card of each turn is seen by dealing cards whose suits are their turns.
    turns = [Card(ACE, turn) for turn in range(13 * len(position.home))]
    is_sunk = pattern == "bakers_dozen"
    try:
        model = (LAYOUTS.get(pattern) or read_pattern(pattern))(turns, rules)
    except InputError:
        return
    if list(map(len, model.columns)) != list(map(len, position.columns)):
        return
    for columns in product(*(unsunk(column) if is_sunk else [column] for column in position.columns)):
        dealt_as = dict(zip(cards_of(model), cards_of(replace(position, columns=columns)), strict=True))
        yield [dealt_as[turn] for turn in turns]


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
    deck = DECK if len(order) == len(DECK) else TWO_DECKS
    yield from (number for number in FIXED_DEALS if deck is DECK and dealing_order(number) == order)
    picks = possible_picks(deck, order)
    for low, (first, size, added) in product(low_bits(picks), RANGES):
        for pick in picks[0]:
            for high in range((pick - added) % len(deck), size >> HIDDEN_BITS, len(deck)):
                state = high << HIDDEN_BITS | low
                if goes_on(state, size, added, picks):
                    number = first + (state - INCREMENT) * pow(MULTIPLIER, -1, size) % size
                    yield from [number] if number else []


def possible_picks(deck: Sequence[Card], order: Sequence[Card]) -> list[list[int]]:
    """For each turn, where among the cards left its card may have lain: with two decks, as either twin."""
    places, picks = [{card} for card in deck], []
    for card in order:
        picks.append([index for index, cards in enumerate(places) if card in cards])
        last = places[-1]
        for index in picks[-1]:
            places[index] = last if len(picks[-1]) == 1 else places[index] | last
        places.pop()
    return picks


def goes_on(state: int, size: int, added: int, picks: list[list[int]]) -> bool:
    """From this state at the first turn, does each later draw pick where its card may lie?"""
    for turn in range(1, len(picks)):
        state = (MULTIPLIER * state + INCREMENT) % size
        if ((state >> HIDDEN_BITS) + added) % (len(picks) - turn) not in picks[turn]:
            return False
    return True


def low_bits(picks: list[list[int]]) -> list[int]:
    """The hidden bits that the state may have at the first turn."""
    parities = [{index % 2 for index in each} for each in picks[: 2 * PARITIES : 2]]
    known = sum((len(each) == 1) << turn for turn, each in enumerate(parities))
    odd = sum((each == {1}) << turn for turn, each in enumerate(parities))
    # The state's next bit turns every parity over, and so does adding one to each draw.
    shown = {odd, odd ^ known}
    patterns, every = parity_patterns()
    if known == ALL_PARITIES and shown.isdisjoint(every):
        return []
    return [low for low, pattern in enumerate(patterns) if pattern & known in shown]


@cache
def parity_patterns() -> tuple[Sequence[int], frozenset[int]]:
    """For each state of the hidden bits alone, the parities of its draw and of every second one after it.

    One long integer holds all the states, 64 bits to each, since NumPy may not be there.
    """
    count, low_17 = 1 << HIDDEN_BITS, (2 << HIDDEN_BITS) - 1
    states, ones = (int.from_bytes(array("Q", each), sys.byteorder) for each in (range(count), [1] * count))
    times, plus = MULTIPLIER**2 & low_17, ones * (MULTIPLIER * INCREMENT + INCREMENT & low_17)
    kept, drawn, parities = ones * low_17, ones << HIDDEN_BITS, 0
    for turn in range(PARITIES):
        parities |= (states & drawn) << turn
        states = (states * times + plus) & kept
    patterns = array("Q", (parities >> HIDDEN_BITS).to_bytes(8 * count, sys.byteorder))
    return patterns, frozenset(patterns)


def numbers_without_aces(position: PatiencePosition) -> Iterator[int]:
    """Those up to LAST_TRIED that deal the position's cards in its order, aces aside. One is enough."""
    shown = [card for column in position.columns for card in column]
    if len(shown) != 2 * (len(DECK) - 4) or not all(
        each and each[0].rank == KING for each in position.columns[1:]
    ):
        return
    for number in range(1, LAST_TRIED + 1):
        state, matched = number, 0
        moved: dict[int, Card] = {}
        for left in range(len(TWO_DECKS), 0, -1):
            state = (MULTIPLIER * state + INCREMENT) % 2**31
            pick = (state >> HIDDEN_BITS) % left
            card = moved.get(pick, TWO_DECKS[pick])
            if card.rank != ACE:
                if card != shown[matched]:
                    break
                matched += 1
            moved[pick] = moved.get(left - 1, TWO_DECKS[left - 1])
        else:
            yield number
            return

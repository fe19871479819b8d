"""The checker's numbered piles behave as lists, which lets the other obligations use lists for them."""

from itertools import combinations, product
from typing import Any

from surecell.checker.core.cards import (
    CARD_CODES,
    EMPTY,
    KING,
    PILE_COUNT,
    RED,
    TOP,
    new_piles,
    top,
    under,
    with_card,
)
from surecell.proofs.symbolic.obligation import Obligation
from surecell.proofs.symbolic.patching import Function, Twin
from surecell.proofs.symbolic.terms import Value, choose, every, number, same
from surecell.proofs.symbolic.with_z3 import ForAll


class Pile(tuple[Value, ...]):
    """The model of a pile's number: its cards. All that a rule may ask of it is whether it is EMPTY."""

    def __eq__(self, other: object) -> bool:
        if other is not EMPTY:
            raise TypeError("a pile can be compared only with EMPTY")
        return len(self) == 0

    def __ne__(self, other: object) -> bool:
        return not self == other


MODEL = "piles as lists, for the checker's top, under and with_card"
NO_STORE: Any = None
STAND_INS: dict[Function, Function] = {
    top: lambda _, pile: pile[-1] if pile else 0,
    under: lambda _, pile: Pile(pile[:-1]),
    with_card: lambda _, pile, card: Pile((*pile, card)),
}


def fresh_field(index: Value) -> Value:
    """The model of `new_piles()[index]`, followed by whatever the room after it happens to hold."""
    first = choose(index == PILE_COUNT, CARD_CODES, choose(index % 4 == TOP, index >> 2, EMPTY))
    return choose(index < 4 * CARD_CODES, first, number("unused room", 0, 255))


class Store:
    """The array `piles`, with symbolic indices."""

    def __init__(self) -> None:
        self.written: list[tuple[Value, Value]] = []

    def __setitem__(self, index: Value, value: Value) -> None:
        self.written.append((index, value))

    def __getitem__(self, index: Value) -> Value:
        value = fresh_field(index)
        for place, written in self.written:
            value = choose(place == index, written, value)
        return value


def behave_as_lists(*bases: int) -> Value:
    """Make a pile for each of `bases`: any card on the pile made so many steps in, 0 being the empty one."""
    store: Any = Store()
    numbers: list[Value] = [EMPTY]
    lists: list[tuple[Value, ...]] = [()]
    for step, base in enumerate(bases, 1):
        card = 8 * number(f"card {step} rank", 1, KING) + number(f"card {step} suit", 0, RED)
        numbers.append(with_card(store, numbers[base], card))
        lists.append((*lists[base], card))
    claims = [list(new_piles()) == [fresh_field(index) for index in range(4 * CARD_CODES)]]
    for pile, cards, base in zip(numbers[1:], lists[1:], bases, strict=True):
        claims += [top(store, pile) == cards[-1], under(store, pile) == numbers[base]]
    for one, other in combinations(range(len(numbers)), 2):
        claims.append((numbers[one] == numbers[other]) == same(lists[one], lists[other]))
    return every(claims)


STEPS = 4

OBLIGATIONS = (
    Obligation(
        name="checker-piles",
        claim="A pile's number gives back its cards, and two piles have one number only if they are equal.",
        bounds=f"any {STEPS} calls of with_card on a new store, with any cards",
        attempt=ForAll(behave_as_lists, lambda: product(*map(range, range(1, STEPS + 1))), bit_heavy=True),
        twins=(Twin(with_card, "known = piles[4 * known + EARLIER]", "break"),),
    ),
)

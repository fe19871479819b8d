"""The numbered deals of Microsoft's FreeCell and of FreeCell Pro."""

from surecell.checker.core.cards import Ints

LAST_DEAL = 2**33 - 1


def shuffle(number: int, deck: Ints) -> None:
    """Write the 52 cards of a deal, 1 to LAST_DEAL, to `deck`. They are dealt from its end, row by row."""
    for i in range(52):
        deck[i] = 8 * (i // 4 + 1) + i % 4
    state = number
    for left in range(52, 0, -1):
        state = (214013 * state + 2531011) % 2**32
        draw = state >> 16
        if number < 2**31:
            draw &= 0x7FFF
        elif number < 2**32:
            draw |= 0x8000
        else:
            draw += 1
        deck[left - 1], deck[draw % left] = deck[draw % left], deck[left - 1]

"""The two kernels of the adviser: list the lines, and weigh some by playing on over guessed cards."""

from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words
from surecell.kernels.bits import mixed
from surecell.kernels.jit import inlined, kernel
from surecell.solver.advice.klondike.nodes import FEET, KEY, WASTE, lay_out
from surecell.solver.advice.klondike.planning import LOST, WON, Arena, plan, play_best
from surecell.solver.advice.klondike.value import ONE_LOGIT

SURE = 1 << 20  # A chance of 1.
NODES_A_TURN = 150
TOTAL = 2  # After a line's KEY and WASTE.


class Guess(NamedTuple):
    slots: Words  # Those of the unseen cards.
    cards: Words


@kernel
def list_lines(
    deal: Words,
    weights: Words,
    arena: Arena,
    view: tuple[int, int],
    unseen: tuple[int, int],
    most: int,
    is_wide: bool,
) -> int:
    """As `plan`, from a key and the size of the waste."""
    lay_out(deal, view[0], view[1], arena.nodes[0])
    return plan(deal, weights, arena, unseen, most, is_wide)


@inlined
def chance_of(logit: int) -> int:
    """The logistic function, by arithmetic that every machine rounds alike."""
    if abs(logit) > 14 * ONE_LOGIT:
        return SURE if logit > 0 else 0
    odds = 1 - logit / (ONE_LOGIT << 16)
    for _ in range(16):
        odds *= odds
    return int(SURE / (1 + odds))


@kernel
def weigh(
    deal: Words, weights: Words, arena: Arena, guess: Guess, lines: Rows, seed: int, rounds: int, turns: int
) -> None:
    """Add to each line's TOTAL its chance after so many more turns, for each guess of so many rounds.

    All lines meet the same guesses, and in a round each unseen card lies once in each slot. The player sees a
    guessed card only when it has been turned, so these are games that a real one could play.
    """
    slots, cards, node = guess.slots, guess.cards, arena.nodes[0]
    for _ in range(rounds):
        for index in range(1, len(cards)):
            seed = mixed(seed, index)
            other = ((seed >> 16) & 0xFFFFFFFF) % (index + 1)
            cards[index], cards[other] = cards[other], cards[index]
        for shift in range(len(cards)):
            for index in range(len(cards)):
                deal[slots[index]] = cards[(index + shift) % len(cards)]
            for line in range(len(lines)):
                key, waste, logit, turn = lines[line, KEY], lines[line, WASTE], 0, 0
                while LOST < logit < WON and turn < turns:
                    lay_out(deal, key, waste, node)
                    logit = play_best(deal, weights, arena, ~deal[FEET], NODES_A_TURN)
                    key, waste, turn = node[KEY], node[WASTE], turn + 1
                lines[line, TOTAL] += chance_of(logit)

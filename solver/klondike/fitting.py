"""Whether the cards fit, by a finite automaton that reads the ranks from the aces up.

A letter gives the roles of a rank's four cards. A state says, for each set of suits that are home so far and
each set of cards that need a place on the next rank, how many columns have been used beyond the fewest. Few
states ever arise, so each step is worked out when it is first taken, and is then one look-up.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Codes, Words, array_of, zeros
from surecell.kernels.bits import count_bits, mixed
from surecell.kernels.jit import helper, inlined
from surecell.solver.klondike.keys import child_suits
from surecell.spec.patience import PatienceRules
from surecell.spec.rules import EmptyColumn

# A letter has the suits that are PLACED, then those that are MARKED, then 1 + the suit that moves, or 0.
# A card that is placed is away, or if marked a base. Any other is built or home, or if marked perhaps away.
# A base that moves is built or next, and a card that moves from away is bare or next.
MARKED, MOVING, LETTERS = 16, 256, 5 * 256

# A role is what it does, in a nibble each, so that a shift by the suit makes it a part of four sets.
IS_HOME, FOLLOWS, NEEDS, BEARS = 1, 1 << 4, 1 << 8, 1 << 12
AWAY, HOME, BASE, BUILT, BARE, NEXT = 0, IS_HOME | FOLLOWS, BEARS, NEEDS | BEARS, NEEDS, FOLLOWS

# A step is 16 * its state + the columns that it adds, or 0 until it has been taken.
NO_FIT, ANY_HOME, NONE_HOME = 1, 2, 3  # With the foundations known, a card that is home is read as away.
MOST_STATES, SPARE_STATES = 4096, 1024  # No one view's moves make more than the spare.
TOO_MANY = 8  # Columns.

# In `facts`.
STATES, ANY_FILLS, KINGS_FILL = range(3)
LACKING = 3  # For each set that needs a place, and each that can bear a card, how many find none.
ALIKE = LACKING + 256  # For each set that needs a place, the lowest that needs the same places.
DIGESTS = ALIKE + 16  # For each state.
AT_THE_END = DIGESTS + MOST_STATES  # For each state, the columns that it adds after the kings.


class Automaton(NamedTuple):
    facts: Words
    steps: Codes  # LETTERS for each state.
    states: Bytes  # 256 for each state: 16 * the suits home + those that need a place.


def new_automaton(rules: PatienceRules) -> Automaton:
    children = child_suits(rules)

    def lacking(needing: int, bearing: int) -> int:
        bearers = [children[suit] for suit in range(4) if bearing >> suit & 1]
        return sum(max(0, (needing & group).bit_count() - bearers.count(group)) for group in set(children))

    wants = [[(needing & group).bit_count() for group in children] for needing in range(16)]
    facts = [0, rules.empty_column == EmptyColumn.ANY, rules.empty_column != EmptyColumn.NONE]
    facts += [lacking(needing, bearing) for needing in range(16) for bearing in range(16)]
    facts += [wants.index(want) for want in wants] + [0] * (2 * MOST_STATES)
    return Automaton(
        array_of(Words, facts), zeros(Codes, MOST_STATES * LETTERS), zeros(Bytes, MOST_STATES * 256)
    )


@inlined
def blank_state(automaton: Automaton) -> int:
    """Where the state after the last begins. It allows nothing yet."""
    first = 256 * int(automaton.facts[STATES])
    for index in range(first, first + 256):
        automaton.states[index] = TOO_MANY
    return first


@helper
def step_to_blank(automaton: Automaton) -> int:
    """Finish the blank state, and keep it unless it is known."""
    facts, states = automaton.facts, automaton.states
    new = int(facts[STATES])
    first, fewest, at_the_end, digest = 256 * new, TOO_MANY, TOO_MANY, 1
    for index in range(first, first + 256):
        fewest = min(fewest, states[index] + 0)
    fewest %= TOO_MANY
    # More suits home, or fewer needs, do no harm. Spelling that out makes states equal that act alike.
    for home in range(15, -1, -1):
        for needing in range(16):
            if facts[ALIKE + needing] == needing:
                used = states[first + 16 * home + needing] + 0
                used -= fewest if used < TOO_MANY else 0
                for suit in range(4):
                    bit = 1 << suit
                    if not home & bit:
                        used = min(used, states[first + 16 * (home | bit) + needing] + 0)
                    if needing & bit:
                        used = min(used, states[first + 16 * home + facts[ALIKE + (needing ^ bit)]] + 0)
                states[first + 16 * home + needing], digest = used, mixed(digest, used)
                if needing == 0 or facts[KINGS_FILL]:
                    at_the_end = min(at_the_end, used + count_bits(needing))
    for state in range(NO_FIT, new):
        if facts[DIGESTS + state] == digest:
            return 16 * state + fewest
    facts[DIGESTS + new], facts[AT_THE_END + new], facts[STATES] = digest, at_the_end, new + 1
    return 16 * new + fewest


@helper
def begin_afresh(automaton: Automaton) -> None:
    for index in range(automaton.facts[STATES] * LETTERS):
        automaton.steps[index] = 0
    automaton.facts[STATES] = NO_FIT
    for state in range(NO_FIT, NONE_HOME + 1):
        first = blank_state(automaton)
        if state != NO_FIT:
            automaton.states[first + (16 * 15 if state == ANY_HOME else 0)] = 0
        step_to_blank(automaton)


@inlined
def make_ready(automaton: Automaton) -> None:
    """Call this before each view. It may renumber the states."""
    if not 0 < automaton.facts[STATES] <= MOST_STATES - SPARE_STATES:
        begin_afresh(automaton)


@inlined
def role_of(letter: int, suit: int, choice: int) -> int:
    """The first, second or third role that a card may have, or -1."""
    is_placed, is_marked = (letter >> suit) & 1, (letter >> suit) & MARKED
    if not is_placed:
        return BUILT if choice == 0 else HOME if choice == 1 else AWAY if is_marked else -1
    if letter // MOVING == suit + 1:
        return (BUILT if is_marked else BARE) if choice == 0 else NEXT if choice == 1 else -1
    return (BASE if is_marked else AWAY) if choice == 0 else -1


@helper
def first_step(automaton: Automaton, state: int, letter: int) -> int:
    facts, states, first = automaton.facts, automaton.states, blank_state(automaton)
    for choices in range(3**4):
        four, rest = 0, choices
        for suit in range(4):
            four, rest = four | role_of(letter, suit, rest % 3) << suit, rest // 3
        if four >= 0:
            home, following, needing, bearing = four & 15, (four >> 4) & 15, (four >> 8) & 15, four >> 12
            entry = first + 16 * home + facts[ALIKE + needing]
            for below in range(16):
                lacking = facts[LACKING + 16 * below + bearing]
                if lacking == 0 or facts[ANY_FILLS]:
                    used = states[256 * state + 16 * following + below] + lacking
                    states[entry] = min(states[entry] + 0, used)
    step = step_to_blank(automaton)
    automaton.steps[state * LETTERS + letter] = step
    return step


@inlined
def step_from(automaton: Automaton, state: int, letter: int) -> int:
    step = int(automaton.steps[state * LETTERS + letter] + 0)
    return step if step else first_step(automaton, state, letter)


@inlined
def read_ranks(automaton: Automaton, state: int, placed: int, marked: int, trace: Words) -> None:
    """Note for each rank its letter, the state before it, and the columns used from there on."""
    used = 0
    for rank in range(13):
        letter = (placed >> 4 * rank) & 15 | ((marked >> 4 * rank) & 15) * MARKED
        trace[3 * rank], trace[3 * rank + 1], trace[3 * rank + 2] = letter, state, used
        step = step_from(automaton, state, letter)
        state, used = step >> 4, used + (step & 15)
    trace[3 * 13 + 1], trace[3 * 13 + 2] = state, used
    used += automaton.facts[AT_THE_END + state]
    for rank in range(14):
        trace[3 * rank + 2] = used - trace[3 * rank + 2]


@inlined
def columns_with(automaton: Automaton, trace: Words, rank: int, letter: int) -> int:
    """The columns that the cards need if one rank has another letter. The two readings soon agree again."""
    state, used = int(trace[3 * rank + 1]), int(trace[2] - trace[3 * rank + 2])
    while True:
        step = step_from(automaton, state, letter)
        state, used, rank = step >> 4, used + (step & 15), rank + 1
        if state == trace[3 * rank + 1]:
            return int(used + trace[3 * rank + 2])
        if state == NO_FIT or rank == 13:
            return int(used + automaton.facts[AT_THE_END + state])
        letter = trace[3 * rank]

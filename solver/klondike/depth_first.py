"""Whether a view can be won: a depth-first search that asks coarser views before it looks closer.

A view is marked dead as soon as it is entered, which ends the cycles of cards that go home and come back.
Such a mark is on the trail until it is certain, and is taken back if the search ends first. No dealt card or
card of the talon returns to its place, so a search that fails after moving one has rested on no earlier mark.
"""

from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words
from surecell.kernels.jit import inlined, kernel
from surecell.solver.klondike.keys import (
    LEFT_SHIFT,
    PASSES,
    PLACES,
    UNPLAYED,
    USUAL_BIT,
    coarsened,
    is_coarser,
)
from surecell.solver.klondike.moves import LATER, MOST_MOVES, NEED, Game, list_moves
from surecell.solver.klondike.table import ALIVE_BIT, ALIVE_SHIFT, KIND_SHIFT, REACH, dead_cover, slot_of

DEAD, OPEN = -1, -2  # A view that is alive is answered by the bit of its reach that a win rests on.

# A frame. Until its view is expanded, NEXT counts the advisers that have been asked; then, the moves.
KIND, KEY, REACHED, LATEST, NEXT, COUNT, SLOT, TRAIL, MOVES = range(9)
FRAME = MOVES + 2 * MOST_MOVES
ADVISING = -1  # As COUNT.


class Memory(NamedTuple):
    table: Words
    frames: Rows
    trail: Words  # A slot, and under it the dead reach that it had, for each view that a call expands.


@inlined
def enter(deal: Words, table: Words, frame: Words, kind: int, key: int, reach: int) -> int:
    """Begin a frame. Returns what is known of its view."""
    frame[KIND], frame[KEY], frame[LATEST], frame[NEXT], frame[COUNT] = kind, key, 0, 0, ADVISING
    if key & UNPLAYED == 0:
        return USUAL_BIT
    entry = table[slot_of(table, kind, key, reach & PASSES) + 1]
    alive = ((entry >> ALIVE_SHIFT) & ALIVE_BIT) - 1
    if alive >= 0 and (reach >> alive) & 1:
        return int(alive)
    # One member must cover each move, so a view is searched again with all the reach that it has had.
    frame[REACHED] = reach | entry & REACH
    if reach & PASSES:
        return OPEN if dead_cover(deal, table, kind, key, reach) < 0 else DEAD
    return OPEN if reach & ~entry else DEAD


@inlined
def take_back(memory: Memory, marks: int, kept: int) -> int:
    for index in range(marks - 1, kept - 1, -1):
        slot = (memory.trail[index] >> KIND_SHIFT) + 1
        memory.table[slot] = memory.table[slot] & ~REACH | memory.trail[index] & REACH
    return kept


@kernel
def explore(
    game: Game, memory: Memory, advisers: Words, view: tuple[int, int, int], noise: int, most: tuple[int, int]
) -> tuple[int, int, int, int]:
    """Search a view, given as its kind, key and reach. Each view first asks the coarser kinds of `advisers`.

    It expands at `most` so many views, which the trail must hold, of which so many are new to the table.
    Returns the answer, which is OPEN if those or the frames ran out; the two counts; and how many frames
    hold the line to the win, or to where it stopped. What is found dead stays so, and so the same call
    soon gets back to that place and goes on.
    """
    deal, table, frames = game.deal, memory.table, memory.frames
    depth = marks = nodes = stored = line = 0
    answer = enter(deal, table, frames[0], view[0], view[1], view[2])
    while True:
        frame = frames[depth]
        kind, key = frame[KIND], frame[KEY]
        if answer == OPEN and frame[COUNT] == ADVISING:
            asked = frame[NEXT]
            while asked < len(advisers) and (
                advisers[asked] == kind or not is_coarser(advisers[asked], kind)
            ):
                asked += 1
            if nodes == most[0] or stored == most[1] or depth + 1 == len(frames):
                take_back(memory, marks, 0)
                return OPEN, nodes, stored, depth + 1
            if asked < len(advisers):
                frame[NEXT], depth = asked + 1, depth + 1
                coarse_key, coarse_reach = coarsened(advisers[asked], key, frame[REACHED])
                answer = enter(deal, table, frames[depth], advisers[asked], coarse_key, coarse_reach)
                continue
            count, reach = list_moves(game, (kind, key, frame[REACHED]), frame[LATEST], noise, frame[MOVES:])
            slot = slot_of(table, kind, key, reach & PASSES)
            frame[NEXT], frame[COUNT], frame[SLOT], frame[TRAIL] = 0, count, slot, marks
            memory.trail[marks] = slot << KIND_SHIFT | table[slot + 1] & REACH
            marks, nodes, stored = marks + 1, nodes + 1, stored + (table[slot] == 0)
            table[slot], table[slot + 1] = key, table[slot + 1] | kind << KIND_SHIFT | reach

        if answer == OPEN:
            if frame[NEXT] < frame[COUNT]:
                move = MOVES + 2 * frame[NEXT]
                frame[NEXT], depth = frame[NEXT] + 1, depth + 1
                answer = enter(deal, table, frames[depth], kind, frame[move], frame[move + 1] % NEED)
                taken = ((key ^ frame[move]) >> LEFT_SHIFT) & PLACES
                frames[depth, LATEST] = taken if taken else frame[LATEST]
                continue
            answer, before = DEAD, frames[max(depth - 1, 0)]
            if depth == 0 or before[KIND] != kind or (before[KEY] ^ key) & UNPLAYED:
                marks = frame[TRAIL]

        if answer != DEAD and kind == view[0]:
            line = max(line, depth + 1)
        if depth == 0:
            return answer, nodes, stored, line
        depth -= 1
        frame = frames[depth]
        if frame[COUNT] == ADVISING:
            answer = DEAD if answer == DEAD else OPEN
        elif answer == DEAD:
            answer = OPEN
        else:
            need = (frame[MOVES + 2 * frame[NEXT] - 1] // NEED) & 31
            answer, marks = answer if need == LATER else need, take_back(memory, marks, frame[TRAIL])
            entry = table[frame[SLOT] + 1] & ~(ALIVE_BIT << ALIVE_SHIFT)
            table[frame[SLOT] + 1] = entry | (answer + 1) << ALIVE_SHIFT

"""The closure check for any game that has the plug-in interface. FreeCell has its own, in closure.py.

A position is a row of a fixed number of integers, and a move an integer below 2^29. The game is these
functions, which are trusted. `settings` is whatever they need, and is only handed on.

    list_moves(settings, row, moves) -> int     writes the legal moves, and returns how many there are
    play(settings, row, move, after)            writes the row after a legal move
    canonical(settings, row, standard)          writes equal rows for those that are the same position
    won(settings, row) -> bool

`members` holds rows end to end. `table` finds one by its hash, which only says where to look.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from surecell.checker.closure import CLOSED, STACK_DEPTH, VACANT, WON
from surecell.checker.reading import RejectedError
from surecell.checker.rules import Ints, zeros

Row = Any  # An array of integers of up to 32 bits, all of the type that the game's start has.
Room = tuple[Row, Row, Row, Row, Ints, Ints]  # Three rows; then a row, a move and a slot for every move.
Gap = tuple[int, int]
Pulse = Callable[[str, int, int], None]
Each = Callable[[Callable[[range], Gap], list[range]], Iterable[Gap]]

POP, PUSH = 1 << 29, 1 << 30  # The bits of a step above its move.
MEMBERS_AT_ONCE = 1 << 14


def copy(size: int, source: Row, number: int, target: Row, target_number: int) -> None:
    for field in range(size):
        target[target_number * size + field] = source[number * size + field]


def first_slot(table: Ints, row: Row) -> int:
    """Where the search for a row begins. The table has under 2^31 slots, and is never full."""
    mixed = 0
    for field in range(len(row)):
        mixed = ((mixed + row[field]) * 0x2F0B4C47) & 0xFFFFFFFF
    return (mixed * len(table)) >> 32


def is_member_number(size: int, members: Row, member: int, rows: Row, number: int) -> bool:
    same = True
    for field in range(size):
        same &= members[member * size + field] == rows[number * size + field]
    return same


def slot_for(size: int, members: Row, table: Ints, rows: Row, number: int, slot: int) -> int:
    """From a row's first slot, the one that holds it, or else the vacant one where it belongs."""
    while table[slot] != VACANT and not is_member_number(size, members, table[slot], rows, number):
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


class Loops(NamedTuple):
    """The long loops over one game, which a caller may replace with compiled copies of themselves."""

    follow_steps: Callable[..., tuple[int, int]]
    index_members: Callable[..., int]
    find_gap: Callable[..., Gap]


def loops_over(
    list_moves: Callable[..., int],
    play: Callable[..., None],
    canonical: Callable[..., None],
    won: Callable[..., bool],
    is_legal: Callable[..., bool] | None = None,
) -> Loops:
    """A game may have a quicker test than `is_listed`, with the same arguments, for any 32-bit number."""

    def is_listed(settings: Any, row: Row, move: int, moves: Ints) -> bool:
        found = False
        for each in range(list_moves(settings, row, moves)):
            found |= moves[each] == move
        return found

    may_play = is_legal or is_listed

    def follow_steps(
        settings: Any, members: Row, first: int, steps: Ints, stack: Row, depth: int, room: Room
    ) -> tuple[int, int]:
        """Write one member for each step, from member `first` on. `stack` holds `depth` rows.

        A step is a legal move from the row on top of the stack. It may then pop that row, and may push
        the new one. Returns how many steps could be followed, and the stack's depth after them.
        """
        row, after, _, _, moves, _ = room
        for done in range(len(steps)):
            if not 0 < depth < STACK_DEPTH:
                return done, depth
            copy(len(row), stack, depth - 1, row, 0)
            move = steps[done] & ~(POP | PUSH)
            if not may_play(settings, row, move, moves):
                return done, depth
            play(settings, row, move, after)
            copy(len(row), after, 0, members, first + done)
            if steps[done] & POP:
                depth -= 1
            if steps[done] & PUSH:
                copy(len(row), after, 0, stack, depth)
                depth += 1
        return len(steps), depth

    def index_members(
        settings: Any, members: Row, table: Ints, room: Room, slots: Ints, first: int, last: int
    ) -> int:
        """Make members `first` up to `last` canonical, and enter them. Returns how many are new."""
        row, _, standard, _, _, _ = room
        for member in range(first, last):
            copy(len(row), members, member, row, 0)
            canonical(settings, row, standard)
            copy(len(row), standard, 0, members, member)
            slots[member - first] = first_slot(table, standard)
        # In a short loop of their own, look-ups wait for memory together and not in turn.
        distinct = 0
        for member in range(first, last):
            slot = slot_for(len(row), members, table, members, member, slots[member - first])
            if table[slot] == VACANT:
                table[slot] = member
                distinct += 1
        return distinct

    def find_gap(settings: Any, members: Row, table: Ints, room: Room, first: int, last: int) -> Gap:
        """Look among members `first` up to `last` for one that is won or has a move out of the set.

        Returns that member, with WON or the move; or `last` and CLOSED. It only reads `members` and `table`.
        """
        row, after, standard, reached, moves, slots = room
        for member in range(first, last):
            copy(len(row), members, member, row, 0)
            if won(settings, row):
                return member, WON
            found = list_moves(settings, row, moves)
            for move in range(found):
                play(settings, row, moves[move], after)
                canonical(settings, after, standard)
                copy(len(row), standard, 0, reached, move)
                slots[move] = first_slot(table, standard)
            for move in range(found):
                if table[slot_for(len(row), members, table, reached, move, slots[move])] == VACANT:
                    return member, moves[move]
        return last, CLOSED

    return Loops(follow_steps, index_members, find_gap)


class RowGame:
    """A game and its start. No position may have more than `most_moves` legal moves.

    A game whose `play` writes to its settings overrides the first two methods; the rest are for messages.
    """

    def __init__(self, loops: Loops, settings: Any, start: Row, most_moves: int) -> None:
        self.loops, self.settings, self.start, self.most_moves = loops, settings, start, most_moves

    def make_room(self, moves: int) -> None:
        """Get ready to play so many moves."""

    def own_settings(self) -> Any:
        """Settings for one thread. They may meet the moves of one position that lead out of the set."""
        return self.settings

    def position_words(self, row: Row) -> str:
        return " ".join(map(str, row))

    def move_words(self, row: Row, move: int) -> str:
        return str(move)

    def rule_against(self, row: Row, move: int) -> str:
        return f"{move} is not a legal move"


def new_room(game: RowGame) -> Room:
    row, most = game.start, game.most_moves
    return row[:], row[:], row[:], row * most, zeros(most), zeros(most)


def stepped_members(game: RowGame, batches: Iterable[Ints], pulse: Pulse) -> Row:
    """The start, and the row that each step names. Nothing that is checked depends on how they are named."""
    members, stack, depth, room = game.start[:], game.start * STACK_DEPTH, 1, new_room(game)
    for steps in batches:
        first = len(members) // len(game.start)
        pulse("reading", first, 0)
        members += game.start * len(steps)
        game.make_room(len(steps))
        done, depth = game.loops.follow_steps(game.settings, members, first, steps, stack, depth, room)
        if done < len(steps):
            reason = f"a step needs 1 to {STACK_DEPTH - 1} positions on the stack, not {depth}"
            if 0 < depth < STACK_DEPTH:
                reason = game.rule_against(room[0], steps[done] & ~(POP | PUSH))
            raise RejectedError(f"step {first + done}: {reason}")
    return members


def require_closed(
    game: RowGame, members: Row, pulse: Pulse, each: Each = map, lines: Sequence[int] = ()
) -> int:
    """The start is a member, none is won, and no move leads out. Returns how many members are distinct.

    `each` is `map`, or its like that makes the calls on several threads. `lines` has each member's line.
    """
    size = len(game.start)
    total, distinct, room, slots = len(members) // size, 0, new_room(game), zeros(MEMBERS_AT_ONCE)
    table = array("i", [VACANT]) * (2 * total + 1)
    spans = [range(first, min(first + MEMBERS_AT_ONCE, total)) for first in range(0, total, MEMBERS_AT_ONCE)]
    for span in spans:
        pulse("indexing", span.start, total)
        distinct += game.loops.index_members(
            game.settings, members, table, room, slots, span.start, span.stop
        )
    members += game.start  # It is a member just if it is a repeat.
    if game.loops.index_members(game.settings, members, table, room, slots, total, total + 1):
        raise RejectedError("the start is not a member")
    idle: list[tuple[Any, Room]] = []  # Calls may run at once, so they share nothing that is written to.

    def gap_in(span: range) -> Gap:
        try:
            settings, room = idle.pop()
        except IndexError:
            settings, room = game.own_settings(), new_room(game)
        gap = game.loops.find_gap(settings, members, table, room, span.start, span.stop)
        if gap[1] == CLOSED:
            idle.append((settings, room))
        return gap

    for span, (member, move) in zip(spans, each(gap_in, spans), strict=True):
        pulse("checking", span.start, total)
        if move != CLOSED:
            row, line = (
                members[member * size : (member + 1) * size],
                f" at line {lines[member]}" if lines else "",
            )
            where = f"position {member + 1}{line} ({game.position_words(row)})"
            if move == WON:
                raise RejectedError(f"{where} is won")
            raise RejectedError(
                f"in {where}, the legal move {game.move_words(row, move)} leads out of the set"
            )
    return distinct

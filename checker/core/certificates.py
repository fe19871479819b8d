"""A certificate holds if the start is a member, no member is won, and no move leads out of the set."""

from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from surecell.checker.core.cards import Ints, zeros
from surecell.checker.core.closure import CLOSED, VACANT, Functions, Loops, Members, Scratch, Span
from surecell.checker.core.reading import RejectedError

MEMBERS_AT_ONCE = 1 << 14


class Engine(NamedTuple):
    """How the work is done, which changes no verdict."""

    faster: Callable[[Any], Any] = lambda loops: loops  # May give a compiled copy of a loop, or of `Loops`.
    each: Callable[..., Iterable[Any]] = map  # Or its like that makes the calls on several threads.
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None  # May raise, to stop.


PLAIN = Engine()


class RowGame:
    """A game and its start. No position may have more than `most_moves` legal moves."""

    def __init__(
        self, functions: Functions, loops: Loops, settings: Any, start: Ints, most_moves: int, engine: Engine
    ) -> None:
        self.functions, self.loops, self.engine = functions, engine.faster(loops), engine
        self.settings, self.start, self.most_moves = settings, start, most_moves
        self.size = functions.packing.size(settings, start)

    def allocate(self, moves: int) -> None:
        """If `play` writes to the settings, get them ready for so many moves."""

    def note_steps(self, first: int, steps: Ints) -> None:
        """These steps have been followed, and have named the members from `first` on."""

    def own_settings(self) -> Any:
        """Settings for one thread. They may meet the moves of one position that lead out of the set."""
        return self.settings

    def record_of(self, row: Ints) -> Ints:
        record = row[: self.size]
        self.functions.packing.store(self.settings, row, record, 0)
        return record

    def new_scratch(self) -> Scratch:
        row, most = self.start, self.most_moves
        reached, slots = row[: self.size] * most, zeros(max(most, MEMBERS_AT_ONCE))
        return Scratch(row[:], row[:], row[:], reached, zeros(most), slots)


class BadMoveError(RejectedError):
    """In `row`, the move `code` is illegal if it is a step's, and else leads out of the set or is WON."""

    def __init__(self, member: int, row: Ints, code: int, is_step: bool) -> None:
        super().__init__("a position fails")  # Whoever knows the game puts it into better words.
        self.member, self.row, self.code, self.is_step = member, row, code, is_step


def spans_of(total: int, size: int) -> list[Span]:
    return [(first, min(first + size, total)) for first in range(0, total, size)]


def indexed(game: RowGame, records: Ints) -> tuple[Members, int, int]:
    """The members with their table, how many are distinct, and which is the start."""
    total, distinct, scratch = len(records) // game.size, 0, game.new_scratch()
    members = Members(records, array("i", [VACANT]) * (2 * total + 1))
    for span in spans_of(total, MEMBERS_AT_ONCE):
        game.engine.progress("indexing", span[0], total)
        distinct += game.loops.index_members(game.settings, members, scratch, span)
    records += game.record_of(game.start)  # It is a member just if it is now a repeat.
    if game.loops.index_members(game.settings, members, scratch, (total, total + 1)):
        raise RejectedError("the start is not a member")
    del records[-game.size :]
    return members, distinct, members.table[scratch.slots[0]]


def require_no_gap(game: RowGame, members: Members, only: Span | None = None) -> None:
    """No member, or none of one span, is won or has a move out of the set."""
    total = len(members.records) // game.size
    spans = [only] if only else spans_of(total, MEMBERS_AT_ONCE)
    idle: list[tuple[Any, Scratch]] = []  # Calls may run at once, so they share nothing that is written to.

    def gap_in(span: Span) -> tuple[int, int, Ints]:
        try:
            settings, scratch = idle.pop()
        except IndexError:
            settings, scratch = game.own_settings(), game.new_scratch()
        member, move = game.loops.find_gap(settings, members, scratch, span)
        if move == CLOSED:
            idle.append((settings, scratch))
        return member, move, scratch.row

    for span, (member, move, row) in zip(spans, game.engine.each(gap_in, spans), strict=True):
        game.engine.progress("checking", span[0], total)
        if move != CLOSED:
            raise BadMoveError(member, row, move, False)

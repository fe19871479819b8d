"""A certificate's members, from either form.

Nothing that is checked depends on how they were written down, or read: the three conditions are tested on
whatever set this gives. It only adds piles, and leaves the game's rules and start alone.
"""

from array import array
from collections.abc import Iterable

from surecell.checker.core import reading
from surecell.checker.core.card_game import CardGame
from surecell.checker.core.cards import Ints, zeros
from surecell.checker.core.certificates import BadMoveError, RowGame
from surecell.checker.core.closure import Members
from surecell.checker.core.forms import BINARY
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.core.steps import STACK_DEPTH, read_steps


def stepped_records(game: RowGame, batches: Iterable[Ints]) -> Ints:
    """The start, and the member that each step names."""
    records, stack, depth, scratch = game.record_of(game.start), zeros(STACK_DEPTH), 1, game.new_scratch()
    for steps in batches:
        first = len(records) // game.size
        game.engine.progress("reading", first, 0)
        records += records[: game.size] * len(steps)
        game.allocate(len(steps))
        members = Members(records, zeros(0))
        done, depth = game.loops.follow_steps(game.settings, members, scratch, (first, steps, stack, depth))
        if done < len(steps) and 0 < depth < STACK_DEPTH:
            raise BadMoveError(first + done, scratch.row, steps[done] & ~(3 * game.functions.pop), True)
        if done < len(steps):
            needs = f"a step needs 1 to {STACK_DEPTH - 1} positions on the stack"
            raise RejectedError(f"step {first + done}: {needs}, not {depth}")
        game.note_steps(first, steps)
    return records


def read_records(game: CardGame, lines: Lines) -> Ints:
    """In the file's order, repeats included."""
    if (own := game.own_records(lines)) is not None:
        return own
    if game.header.form.startswith(BINARY):
        return stepped_records(game, read_steps(lines, game.step_bytes))
    records, game.line_numbers = array("i"), array("q")
    while line := lines.next():
        if len(game.line_numbers) == reading.MOST_MEMBERS:
            raise lines.error(f"a certificate has at most {reading.MOST_MEMBERS} positions")
        records += game.record_of(game.read_member(lines, line))
        game.line_numbers.append(lines.number)
        if len(game.line_numbers) % 1024 == 0:
            game.engine.progress("reading", len(game.line_numbers), 0)
    return records

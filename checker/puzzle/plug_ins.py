"""A puzzle's plug-in as the closure check wants it. docs/puzzles.md defines its four functions."""

from collections.abc import Callable, Iterable
from typing import Any

from surecell.checker.core.cards import Ints
from surecell.checker.core.certificates import BadMoveError, RowGame, indexed, require_no_gap
from surecell.checker.core.closure import NO_MORE, WON, Functions
from surecell.checker.core.members import stepped_records
from surecell.checker.core.reading import RejectedError


def functions_of(
    list_moves: Callable[..., int],
    play: Callable[..., None],
    canonical: Callable[..., None],
    won: Callable[..., bool],
) -> Functions:
    def list_all(settings: Any, row: Ints, choice: int, moves: Ints) -> int:
        return list_moves(settings, row, moves) if choice == 0 else NO_MORE

    def is_listed(settings: Any, row: Ints, move: int, moves: Ints) -> bool:
        found = False
        for each in range(list_moves(settings, row, moves)):
            found |= moves[each] == move
        return found

    def canonical_row(settings: Any, row: Ints, standard: Ints) -> Ints:
        canonical(settings, row, standard)
        return standard

    return Functions(list_all, is_listed, play, canonical_row, won)


def row_words(row: Ints) -> str:
    return " ".join(map(str, row))


def closed_set(game: RowGame, steps: Iterable[Ints]) -> tuple[Ints, int]:
    """The canonical rows that the steps name, and how many are distinct. Raises RejectedError at a gap."""
    try:
        members, distinct, _ = indexed(game, stepped_records(game, steps))
        require_no_gap(game, members)
    except BadMoveError as fault:
        if fault.is_step:
            raise RejectedError(f"step {fault.member}: {fault.code} is not a legal move") from None
        where = f"position {fault.member + 1} ({row_words(fault.row)})"
        gap = f"in {where}, the legal move {fault.code} leads out of the set"
        raise RejectedError(f"{where} is won" if fault.code == WON else gap) from None
    return members.records, distinct

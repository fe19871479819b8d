"""The family's moves a position at a time, for callers that search in Python. Nothing here prunes."""

from surecell.kernels.arrays import Bytes, Numbers, Words
from surecell.kernels.jit import kernel
from surecell.solver.patience.macros import longest_run
from surecell.solver.patience.moves import MOST_CARDS, list_from_table, list_moves, openings_of, play
from surecell.solver.patience.rows import (
    COLUMNS,
    LIMITED,
    TOGETHER,
    byte_at,
    copy_bytes,
    first_foundation,
    parts_of,
    stock_place,
)


@kernel
def play_each(settings: Words, row: Bytes, moves: Numbers, rows: Bytes) -> int:
    """List the legal moves, runs included, and write the rows that they give end to end. Returns how many."""
    found = list_moves(settings, row, moves)
    if settings[TOGETHER] == LIMITED:
        space, runs = openings_of(settings, row, 0, True), moves[found:]
        for listed in range(
            list_from_table(settings, row, openings_of(settings, row, MOST_CARDS, False), runs)
        ):
            _, target, count = parts_of(runs[listed])
            moves[found] = runs[listed]
            found += target < settings[COLUMNS] and 1 < count <= longest_run(settings, space, target)
    for listed in range(found):
        play(settings, row, moves[listed] + 0, rows[listed * len(row) : (listed + 1) * len(row)])
    return found


@kernel
def play_home(settings: Words, row: Bytes, ceiling: Bytes, turns: int, moves: Numbers, spare: Bytes) -> None:
    """Make in `row` every move home that leaves its foundation within `ceiling`.

    When there is none, turn the stock, up to `turns` times running.
    """
    turned = 0
    while True:
        chosen = 0
        for listed in range(list_moves(settings, row, moves)):
            _, target, count = parts_of(moves[listed])
            foundation = target - first_foundation(settings)
            if target >= stock_place(settings):  # A turn is listed last.
                chosen, turned = moves[listed] if turned < turns else 0, turned + 1
            elif foundation >= 0 and byte_at(row, foundation) + count <= ceiling[foundation]:
                chosen, turned = moves[listed] + 0, 0
                break
        if not chosen:
            return
        copy_bytes(row, 0, spare, 0, len(row))
        play(settings, spare[: len(row)], chosen, row)

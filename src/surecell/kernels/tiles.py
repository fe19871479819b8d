"""The plug-in functions of the sliding tiles. They are here so that they are built ahead of time.

A row is the tile on each square, with 0 for the gap, and then the gap's square. A move is the square whose
tile slides. The settings are the board's width, then the row and the column of each square.
"""

from surecell.kernels.arrays import Bytes, Numbers, Words
from surecell.kernels.plug_ins import Functions, guarded, no_symmetry


def settings_for(width: int, size: int) -> list[int]:
    return [width, *(part for square in range(size) for part in divmod(square, width))]


def list_moves(settings: Words, row: Bytes, moves: Numbers) -> int:
    width, size, count = settings[0], len(row) - 1, 0
    gap = row[size]
    for square, is_there in (
        (gap - width, gap >= width),
        (gap - 1, settings[2 + 2 * gap] > 0),
        (gap + 1, settings[2 + 2 * gap] < width - 1),
        (gap + width, gap + width < size),
    ):
        if is_there:
            moves[count] = square
            count += 1
    return count


def play(settings: Words, row: Bytes, square: int, after: Bytes) -> None:
    size = len(row) - 1
    after[row[size]], after[square], after[size] = row[square], 0, square


def won(settings: Words, row: Bytes) -> bool:
    square = 0
    while row[square] == square + 1 and square < len(row) - 2:
        square += 1
    return square == len(row) - 2


def score(settings: Words, row: Bytes) -> int:
    total = 0
    for square in range(len(row) - 1):
        if row[square]:
            here, home = 2 * square + 1, 2 * row[square] - 1
            total += abs(settings[here] - settings[home]) + abs(settings[here + 1] - settings[home + 1])
    return total


FUNCTIONS = guarded(Functions(list_moves, play, no_symmetry, won, score))

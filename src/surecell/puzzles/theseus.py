"""Theseus and the Minotaur, the kind of maze that Robert Abbott invented.

Theseus takes one step or waits. The Minotaur then takes two, each of which must bring him nearer:
sideways if he can, or else up or down, or else not at all. Theseus wins by leaving the maze.
"""

import re
from collections.abc import Iterator

Square = tuple[int, int]
"""A row and a column, counted from 0."""
Chase = tuple[Square, Square]
"""Where Theseus is, and the Minotaur."""

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1), "wait": (0, 0)}
# The lines of a drawing alternate: the walls between two rows, then a row.
PATTERNS = (r"\+((---|   )\+)+", r"[| ]( [TM ] [| ])+")
WANTED = ("corners and walls, as in '+---+   +'", "squares and walls, as in '| T   M |'")


class Theseus:
    """A level is a drawing of the maze, with T, M, and one gap in the outer wall."""

    name = "theseus"

    def __init__(self, level: str) -> None:
        self.drawing = drawing_in(level)
        rows, columns = len(self.drawing) // 2, len(self.drawing[0]) // 4
        self.squares = {(row, column) for row in range(rows) for column in range(columns)}
        near = {after for square in self.squares for _, after in self.steps(square)}
        if len(near - self.squares) != 1:
            raise ValueError(f"the outer wall must have one gap, and has {len(near - self.squares)}")
        self.first = self.square_of("T"), self.square_of("M")

    def square_of(self, letter: str) -> Square:
        found = [
            (row, column)
            for row, column in self.squares
            if self.drawing[2 * row + 1][4 * column + 2] == letter
        ]
        if len(found) != 1:
            raise ValueError(f"the maze must have one {letter}, and has {len(found)}")
        return found[0]

    def is_open(self, square: Square, down: int, right: int) -> bool:
        return self.drawing[2 * square[0] + 1 + down][4 * square[1] + 2 + 2 * right] not in "|-"

    def steps(self, square: Square) -> Iterator[tuple[str, Square]]:
        for name, (down, right) in STEPS.items():
            if self.is_open(square, down, right):
                yield name, (square[0] + down, square[1] + right)

    def chase(self, theseus: Square, minotaur: Square) -> Square:
        row, column = minotaur
        down, right = sign(theseus[0] - row), sign(theseus[1] - column)
        if right and self.is_open(minotaur, 0, right):
            return row, column + right
        if down and self.is_open(minotaur, down, 0):
            return row + down, column
        return minotaur

    def start(self) -> Chase:
        return self.first

    def moves(self, position: Chase) -> Iterator[tuple[str, Chase]]:
        theseus, minotaur = position
        if theseus == minotaur or self.won(position):
            return
        for name, after in self.steps(theseus):
            is_out = after not in self.squares
            yield name, (after, minotaur if is_out else self.chase(after, self.chase(after, minotaur)))

    def won(self, position: Chase) -> bool:
        return position[0] not in self.squares

    def encode(self, position: Chase) -> str:
        theseus, minotaur = (f"{row + 1},{column + 1}" for row, column in position)
        return f"T {theseus} M {minotaur}"

    def show(self, position: Chase) -> str:
        lines = [list(re.sub("[TM]", " ", line)) for line in self.drawing]
        for letter, (row, column) in zip("TM", position, strict=True):
            if (row, column) in self.squares:
                lines[2 * row + 1][4 * column + 2] = letter
        caught = ["The Minotaur has caught Theseus."] if position[0] == position[1] else []
        return "\n".join(["".join(line).rstrip() for line in lines] + caught)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def drawing_in(level: str) -> list[str]:
    """The lines of the maze, all of one length."""
    lines = [(number, line.rstrip()) for number, line in enumerate(level.split("\n"), 1)]
    lines = [(number, line) for number, line in lines if line and not line.lstrip().startswith("#")]
    if not lines:
        raise ValueError("the level has no maze")
    indent, width = len(lines[0][1]) - len(lines[0][1].lstrip()), len(lines[0][1].lstrip())
    drawing = [line[indent:].ljust(width) for _, line in lines]
    for at, ((number, line), drawn) in enumerate(zip(lines, drawing, strict=True)):
        if line[:indent].strip() or not re.fullmatch(PATTERNS[at % 2], drawn):
            raise ValueError(f"line {number}: expected {WANTED[at % 2]}")
        if len(drawn) != width:
            raise ValueError(f"line {number}: this line is longer than the maze's first")
    if len(drawing) < 3 or len(drawing) % 2 == 0:
        raise ValueError(f"line {lines[-1][0]}: the maze ends without its bottom wall")
    return drawing

"""Sliding tiles on any rectangle: put them in order, with the gap last."""

from collections.abc import Iterator

from surecell.kernels import tiles as compiled
from surecell.puzzles.plug_in import PlugIn

Tiles = tuple[int, ...]
"""Row by row, with 0 for the gap."""

GAPS = (".", "_", "0")
MOST_SQUARES = 100


class SlidingTiles:
    """A level is the rows of numbers, with `.` for the gap. A move is named by the tile that slides."""

    name = "sliding-tiles"

    def __init__(self, level: str) -> None:
        lines = (line.partition("#")[0].replace(",", " ").split() for line in level.split("\n"))
        rows = [(number, words) for number, words in enumerate(lines, 1) if words]
        if not rows:
            raise ValueError("the level has no tiles")
        self.width = len(rows[0][1])
        size = self.width * len(rows)
        if size > MOST_SQUARES:
            raise ValueError(f"the board has {size:,} squares, and may have {MOST_SQUARES}")
        for number, words in rows:
            if len(words) != self.width:
                raise ValueError(
                    f"line {number}: this row has {len(words)} squares, and the first has {self.width}"
                )
        tile_named = {str(tile): tile for tile in range(1, size)} | dict.fromkeys(GAPS, 0)
        tiles: list[int] = []
        for number, words in rows:
            for word in words:
                tile = tile_named.get(word.lstrip("0") or "0")
                if tile is None:
                    raise ValueError(
                        f"line {number}: {word[:20]!r} is not a tile from 1 to {size - 1}, or '.'"
                    )
                if tile in tiles:
                    raise ValueError(f"line {number}: {f'tile {tile}' if tile else 'the gap'} comes twice")
                tiles.append(tile)
        self.first, self.goal = tuple(tiles), (*range(1, size), 0)
        self.labels = [".", *map(str, range(1, size))]
        self.beside = [
            [other for other in range(size) if self.distance(square, other) == 1] for square in range(size)
        ]

    def distance(self, square: int, other: int) -> int:
        return abs(square // self.width - other // self.width) + abs(square % self.width - other % self.width)

    def start(self) -> Tiles:
        return self.first

    def moves(self, tiles: Tiles) -> Iterator[tuple[str, Tiles]]:
        gap = tiles.index(0)
        for square in self.beside[gap]:
            after = list(tiles)
            after[gap], after[square] = tiles[square], 0
            yield self.labels[tiles[square]], tuple(after)

    def won(self, tiles: Tiles) -> bool:
        return tiles == self.goal

    def encode(self, tiles: Tiles) -> str:
        return " ".join([self.labels[tile] for tile in tiles])

    def score(self, tiles: Tiles) -> int:
        """How far the tiles are from their squares."""
        return sum(self.distance(square, tile - 1) for square, tile in enumerate(tiles) if tile)

    def plug_in(self) -> PlugIn:
        return PlugIn(
            row_of=lambda tiles: (*tiles, tiles.index(0)),
            settings=compiled.settings_for(self.width, len(self.first)),
            list_moves=compiled.list_moves,
            most_moves=4,
            play=compiled.play,
            won=compiled.won,
            score=compiled.score,
        )

    def show(self, tiles: Tiles) -> str:
        labels = [self.labels[tile].rjust(len(self.labels[-1])) for tile in tiles]
        return "\n".join(" ".join(labels[at : at + self.width]) for at in range(0, len(tiles), self.width))

"""The positions that a move function is tested on: the nearest first, then those of random walks."""

import random
from collections.abc import Hashable, Iterator

from surecell.puzzles.level import Level
from surecell.puzzles.search import Parents

LONGEST_WALK = 200


class Sampler:
    """On the way it tests the puzzle's own `encode` and `canonical`, on which the comparison rests."""

    def __init__(self, level: Level, seed: int) -> None:
        self.level, self.chance = level, random.Random(seed)
        first = level.key(level.start())
        self.parents: Parents = {first: None}
        self.seen = {first: level.start()}
        self.waiting = [level.start()]
        self.is_exhausted = False

    def positions(self, count: int) -> Iterator[Hashable]:
        """Up to `count` nearest positions and as many deeper ones, all different and none won."""
        for at in range(2 * count):
            is_walking = at > count and at % LONGEST_WALK
            # After the nearest, go on from the newest position, and now and then jump to another.
            place = 0 if at < count else -1 if is_walking else self.chance.randrange(len(self.waiting))
            position = self.waiting.pop(place)
            if not self.level.won(position):
                self.add_successors(position, shuffle=at >= count)
                yield position
            if not self.waiting:
                self.is_exhausted = True
                return

    def add_successors(self, position: Hashable, *, shuffle: bool) -> None:
        level, moves = self.level, self.level.moves(position)
        here = level.key(position)
        if shuffle:
            self.chance.shuffle(moves)
        for move, after in moves:
            key = level.key(after)
            if key not in self.seen:
                self.seen[key], self.parents[key] = after, (here, move)
                self.waiting.append(after)
            elif level.canonical(self.seen[key]) != level.canonical(after):
                raise level.fault(f"encode gives {key!r} for two different positions")
            elif self.seen[key] != after and self.outlook(self.seen[key]) != self.outlook(after):
                both = f"{level.encode(self.seen[key])!r} and {level.encode(after)!r}"
                raise level.fault(f"canonical is no symmetry: it merges {both}, which do not play alike")

    def outlook(self, position: Hashable) -> set[Hashable] | None:
        """What symmetric positions have in common: being won, or else where their moves lead."""
        level = self.level
        return None if level.won(position) else {level.canonical(after) for _, after in level.moves(position)}

"""The clock that limits are held to. It stands still during the one-off compilation."""

import time
from collections.abc import Callable


class Pauses:
    """They may nest. Only one thread compiles at a time."""

    def __init__(self) -> None:
        self.depth, self.began, self.ended_seconds = 0, 0.0, 0.0

    def begin(self) -> None:
        if self.depth == 0:
            self.began = time.monotonic()
        self.depth += 1

    def end(self) -> None:
        if self.depth == 1:
            self.ended_seconds = self.seconds()
        self.depth -= 1

    def seconds(self) -> float:
        return self.ended_seconds + (time.monotonic() - self.began if self.depth else 0.0)


compiling = Pauses()


def clock(source: Callable[[], float] = time.monotonic) -> float:
    return source() - compiling.seconds()

"""Limits on one game's search."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from surecell.base.errors import InputError
from surecell.base.plurals import counted

Progress = Callable[[str, int, int], None]
"""Hears the stage of the work, how much of it is done, and its total, which is 0 if unknown.

A search has no total. Its count is of all the positions that the searches have stored, and only grows.
"""


@dataclass(frozen=True, kw_only=True)
class Limits:
    """When to give up on a game and answer "unknown"."""

    max_positions: int | None = None
    """The most positions that any one search may hold."""
    max_memory: int | None = None
    """Bytes for the whole process. The default is most of what the machine has free."""
    timeout: float | None = None
    """Seconds of searching and checking. The one-off compilation does not count."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not value > 0:
                raise InputError(f"{name} must be above 0, not {value}")


class LimitReachedError(Exception):
    """Work stopped without a verdict. The message gives the limit's size."""

    def __init__(self, limit: Literal["positions", "memory", "time"], size: str, whose: str = "the") -> None:
        super().__init__(f"{whose} limit of {size} was reached")
        self.limit = limit


def too_many_positions(most: int, whose: str = "the") -> LimitReachedError:
    return LimitReachedError("positions", counted(most, "position"), whose)

"""What a search asks of its caller while it runs."""

from typing import Protocol


class LimitReachedError(Exception):
    """A search stopped without a verdict. The message names the limit."""


class Watch(Protocol):
    max_positions: int
    """The most positions that any one search may hold."""

    def pulse(self, stage: str, done: int, total: int) -> None:
        """Hear of progress, several times a second; `total` is 0 if unknown. May raise LimitReachedError."""

    def spare_memory(self) -> int:
        """How many more bytes the process may take."""

    def reserve(self, size: int) -> None:
        """Hear that so many more bytes are about to be taken. May raise LimitReachedError."""

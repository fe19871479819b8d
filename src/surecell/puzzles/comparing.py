"""Holding a plug-in, as it runs compiled, to the puzzle's own rules."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from surecell.puzzles.plugged import Outlook, Plugged
from surecell.puzzles.sampling import Sampler

GLANCE = 32  # So many of the nearest positions, and as many deeper ones, are compared before any use.


class Difference(NamedTuple):
    fault: str
    reason: str


class Comparison:
    def __init__(self, plugged: Plugged) -> None:
        self.plugged, self.level = plugged, plugged.level
        self.look = lru_cache(1 << 12)(plugged.look)  # Most rows are met again, as neighbours.
        self.key_of: dict[bytes, str] = {}
        self.standard_of: dict[str, bytes] = {}

    def at(self, position: Hashable) -> Difference | None:
        """Compare the moves of a position that is not won, and what is said of it and of its successors."""
        level, look = self.level, self.look
        moves = level.moves(position)
        positions = [position, *(after for _, after in moves)]
        here, *nexts = outlooks = [look(self.plugged.row_of(each)) for each in positions]
        for each, outlook in zip(positions, outlooks, strict=True):
            if reason := self.misjudged(each, outlook):
                return Difference("nonsense", reason)
        offered = reached_from(here)
        for (move, after), outlook in zip(moves, nexts, strict=True):
            if outlook.standard not in offered:
                return Difference("missing", f"it leaves out the move {move!r}, to {level.encode(after)!r}")
        legal = {outlook.standard for outlook in outlooks}
        for code, (row, standard) in here.moves.items():
            if standard not in legal:
                return Difference(
                    "illegal", f"no move leads where its move {code} does, to the row {list(row)}"
                )
        # The checker plays on from canonical rows, and the search from rows as they lie.
        twin = look(here.standard)
        if (twin.standard, twin.won, reached_from(twin)) != (here.standard, here.won, offered):
            return Difference("nonsense", f"the canonical row {list(here.standard)} does not play alike")
        return None

    def misjudged(self, position: Hashable, outlook: Outlook) -> str | None:
        key = self.level.key(position)
        if outlook.won != self.level.won(position):
            return f"it calls {key!r} {'won' if outlook.won else 'not won'}"
        if (other := self.key_of.setdefault(outlook.standard, key)) != key:
            return f"it gives {key!r} and {other!r} one canonical row"
        if self.standard_of.setdefault(key, outlook.standard) != outlook.standard:
            return f"it gives the symmetries of {key!r} different canonical rows"
        return None


def reached_from(outlook: Outlook) -> set[bytes]:
    """With the row's own, so that a move which changes nothing does not count."""
    return {outlook.standard, *(standard for _, standard in outlook.moves.values())}


def require_agreement(plugged: Plugged) -> None:
    """A glance, which catches most mistakes and proves nothing. `check_moves` looks further."""
    level, comparison = plugged.level, Comparison(plugged)
    difference = comparison.misjudged(level.start(), plugged.look(plugged.start))
    if difference:
        raise level.fault(f"the plug-in differs from the rules: {difference}")
    for position in Sampler(level, 0).positions(GLANCE):
        if found := comparison.at(position):
            raise level.fault(
                f"the plug-in differs from the rules at {level.encode(position)!r}: {found.reason}"
            )

"""Judge the bare evidence that a sweep keeps for numbered deals. docs/sweeps.md defines it.

A file and a call for each deal would cost ten times the checking.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple, assert_never, cast

from surecell.checker import closure, reading, rules as game
from surecell.checker.reading import Claim
from surecell.checker.rules import Ints, zeros
from surecell.checker.verdict import Engine


class Entry(NamedTuple):
    deal: int
    size: int  # A solution's moves, or a certificate's distinct members.
    evidence: bytes


def first_refused(
    claim: Claim, settings: dict[str, str], entries: Sequence[Entry], engine: Engine
) -> int | None:
    """The index of the first entry whose evidence does not show the claim for its deal, dealt row by row."""
    # Compiled loops test no bounds, so they get only the entries before the first misshapen one.
    shaped = next((at for at, entry in enumerate(entries) if not is_well_shaped(claim, entry)), len(entries))
    given = entries[:shaped]
    deals, sizes = array("q", [entry.deal for entry in given]), array("q", [entry.size for entry in given])
    codes = reading.words_of(b"".join(entry.evidence for entry in given))
    rules, piles, most = reading.rules_from(settings, blind=0), game.new_piles(), max(sizes, default=0)
    # Piles are made by the deal, by each move or step, and by the moves of one member out of a set.
    game.make_room(piles, 52 + game.KING * (most + closure.most_moves(rules)))
    position = zeros(game.width(rules))
    shared = rules, deals, sizes, view(codes), game.new_piles(), piles, position, zeros(52)
    match claim:
        case Claim.WINNABLE:
            accepted = engine.first_unwon(*shared, zeros(3 * most))
        case Claim.UNWINNABLE:
            room, table = closure.new_room(rules), view(zeros(2 * most + 1))
            members, stack = zeros(closure.record_size(rules) * most), position * closure.STACK_DEPTH
            accepted = engine.first_unclosed(*shared, room, members, zeros(most), table, stack)
        case Claim.NO_SHORTER:
            raise ValueError("bare evidence is never about length")
        case _:
            assert_never(claim)
    return accepted if accepted < len(entries) else None


def is_well_shaped(claim: Claim, entry: Entry) -> bool:
    words = entry.size if claim == Claim.WINNABLE else entry.size + 1
    return 1 <= entry.deal <= game.LAST_DEAL and entry.size > 0 and len(entry.evidence) == 2 * words


def view(numbers: Ints) -> Ints:
    """The same numbers, of which a slice is no copy. Compiled code can take no other."""
    return cast(Ints, memoryview(numbers))

"""Judge the bare evidence that a sweep keeps for fresh deals. docs/sweeps.md defines it.

A file and a call for each deal would cost ten times the checking. The checker lays out each one itself.
"""

from array import array
from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias, cast

from surecell.checker.core.cards import (
    CARD_CODES,
    EMPTY,
    KING,
    Codes,
    Ints,
    Longs,
    allocate,
    forget_piles,
    new_piles,
    with_card,
    zeros,
)
from surecell.checker.core.certificates import Engine
from surecell.checker.core.closure import CLOSED, VACANT, Members, Scratch
from surecell.checker.core.deals import LAST_DEAL, shuffle
from surecell.checker.core.forms import Claim
from surecell.checker.core.steps import STACK_DEPTH, words_of
from surecell.checker.core.tableau import LEGAL, Rules, rules_from
from surecell.checker.freecell.moves import (
    LOOPS,
    Settings,
    is_soundly_blind,
    most_moves,
    move_of,
    record_size,
    write_record,
)
from surecell.checker.freecell.rules import broken_rule, is_won, play, width

Bytes: TypeAlias = Annotated["array[int]", "B"]

FORCED = 1 << 28  # Beside the bits of the blind classes, it says that safe moves are forced.
DECK = bytes(8 * rank + suit for rank in range(1, KING + 1) for suit in range(4))
NO_CARDS = bytes(52)
UNFINISHED = -1  # From `replay`, in place of a rule.

follow_steps, index_members, find_gap = LOOPS


class Entry(NamedTuple):
    deal: int | bytes  # Its number, or its 52 cards in the order in which they are dealt.
    size: int  # A solution's moves, or a certificate's distinct members.
    evidence: bytes


class Batch(NamedTuple):
    """Entries as the loops take them. Each returns the first whose evidence fails, or else their number."""

    deals: Longs  # 0 where the cards are given.
    sizes: Longs
    codes: Codes  # The evidence of them all, end to end.
    deck: Ints
    given: Bytes  # 52 cards for each entry.


def deal(rules: Rules, piles: Ints, position: Ints, batch: Batch, entry: int) -> None:
    """Lay out an entry's deal, in place of all the piles that there were."""
    deck = batch.deck
    forget_piles(piles, CARD_CODES)
    if batch.deals[entry]:
        shuffle(batch.deals[entry], deck)
    else:
        for i in range(52):
            deck[51 - i] = batch.given[52 * entry + i]
    for place in range(width(rules)):
        position[place] = EMPTY
    for i in range(52):
        position[i % rules.columns] = with_card(piles, position[i % rules.columns], deck[51 - i])


def replay(rules: Rules, piles: Ints, position: Ints, codes: Codes, first: int, last: int) -> tuple[int, int]:
    """Play the moves `first` up to `last`.

    Returns how many were played, and LEGAL if they win, UNFINISHED, or the rule that the next one breaks.
    """
    for move in range(first, last):
        source, target, count = move_of(codes[move])
        rule = broken_rule(rules, piles, position, source, target, count)
        if rule != LEGAL:
            return move - first, rule
        play(rules, piles, position, source, target, count)
    return last - first, LEGAL if is_won(rules, position) else UNFINISHED


def first_unwon(settings: Settings, batch: Batch, position: Ints) -> int:
    """A deal's evidence is a word for each of its `size` moves."""
    (rules, piles), (deals, sizes, codes, _, _), first = settings, batch, 0
    for entry in range(len(deals)):
        deal(rules, piles, position, batch, entry)
        if replay(rules, piles, position, codes, first, first + sizes[entry])[1] != LEGAL:
            return entry
        first += sizes[entry]
    return len(deals)


def first_unclosed(exact: Settings, batch: Batch, largest: Members, scratch: Scratch, stack: Ints) -> int:
    """A deal's evidence is two words of bits, and a step to each of `size` members but one."""
    (deals, sizes, codes, _, _), first = batch, 0
    columns, cells, build, empty_column, sequence_move, _, _ = exact.rules
    for entry in range(len(deals)):
        size, bits = sizes[entry], codes[first] + 65536 * codes[first + 1]
        rules = Rules(
            columns, cells, build, empty_column, sequence_move, bits & ~FORCED, 1 if bits & FORCED else 0
        )
        settings, members = (
            Settings(rules, exact.piles),
            Members(largest.records, largest.table[: 2 * size + 1]),
        )
        for slot in range(len(members.table)):
            members.table[slot] = VACANT
        deal(rules, exact.piles, scratch.row, batch, entry)
        write_record(settings, scratch.row, members.records, 0)  # So the start is a member.
        stack[0], steps = 0, codes[first + 2 : first + size + 1]
        if not (
            is_soundly_blind(rules)
            and follow_steps(settings, members, scratch, (1, steps, stack, 1))[0] == size - 1
            and index_members(settings, members, scratch, (0, size)) == size
            and find_gap(settings, members, scratch, (0, size))[1] == CLOSED
        ):
            return entry
        first += size + 1
    return len(deals)


def first_refused(
    claim: Claim, stated: dict[str, str], entries: Sequence[Entry], engine: Engine
) -> int | None:
    """The index of the first entry whose evidence does not show the claim for its deal, dealt row by row."""
    if claim not in (Claim.WINNABLE, Claim.UNWINNABLE):
        raise ValueError("bare evidence is never about length")
    # Compiled loops test no bounds, so they get only the entries before the first misshapen one.
    shaped = next((at for at, entry in enumerate(entries) if not is_well_shaped(claim, entry)), len(entries))
    given = entries[:shaped]
    deals = array("q", [deal if isinstance(deal, int) else 0 for deal, _, _ in given])
    decks = array("B", b"".join([NO_CARDS if isinstance(deal, int) else deal for deal, _, _ in given]))
    sizes, evidence = array("q", [entry.size for entry in given]), b"".join(entry.evidence for entry in given)
    batch = Batch(deals, sizes, view(words_of(evidence, 2)), zeros(52), decks)
    settings, longest = Settings(rules_from(stated), new_piles()), max(sizes, default=0)
    row, most = zeros(width(settings.rules)), most_moves(settings.rules)
    # Piles are made by the deal, by each move or step, and by the moves of one member out of a set.
    allocate(settings.piles, 52 + KING * (longest + most))
    if claim == Claim.WINNABLE:
        accepted = engine.faster(first_unwon)(settings, batch, row)
    else:
        size = record_size(settings, row)
        members = Members(zeros(size * longest), view(zeros(2 * longest + 1)))
        scratch = Scratch(row, row[:], row[:], zeros(size * most), zeros(most), zeros(max(most, longest)))
        accepted = engine.faster(first_unclosed)(settings, batch, members, scratch, zeros(STACK_DEPTH))
    return accepted if accepted < len(entries) else None


def is_well_shaped(claim: Claim, entry: Entry) -> bool:
    words = entry.size if claim == Claim.WINNABLE else entry.size + 1
    deal = entry.deal
    is_deal = (
        1 <= deal <= LAST_DEAL
        if isinstance(deal, int)
        else len(deal) == 52 and not DECK.translate(None, deal)
    )
    return is_deal and entry.size > 0 and len(entry.evidence) == 2 * words


def view(numbers: Ints) -> Ints:
    """The same numbers, of which a slice is no copy. Compiled code can take no other."""
    return cast(Ints, memoryview(numbers))

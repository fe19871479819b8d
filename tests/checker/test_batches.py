"""Moves as numbers: `replay`, and the batches of bare evidence that a sweep rests on."""

import io
import struct
from array import array
from pathlib import Path

import pytest

from support.binary_certificates import steps_through
from support.checker_runs import Table, settings_in_words
from support.forgeries import closure_of
from surecell.checker.core import reading
from surecell.checker.core.card_game import game_of
from surecell.checker.core.cards import CLASSES, PILE_COUNT, allocate, new_piles, zeros
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.forms import Claim, read_header
from surecell.checker.core.solutions import read_moves
from surecell.checker.core.tableau import (
    LEGAL,
    NO_SUCH_PLACE,
    OFF_FOUNDATION,
    RUN_UNDER_LIMITED,
    TOO_FEW_CARDS,
)
from surecell.checker.core.wording import place_names
from surecell.checker.freecell import batches, moves as closure
from surecell.checker.freecell.batches import UNFINISHED, Entry, first_refused
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Rules

NO_CELLS = Rules(cells=0)


def sample_win():
    """Deal 1's solution, as source, target and count."""
    lines = reading.Lines(io.BytesIO((Path(__file__).parents[1] / "samples" / "solution-1.txt").read_bytes()))
    names = place_names(game_of(lines, read_header(lines), PLAIN))
    return [
        (names.index(source), names.index(target) + (cards[0] % 8 if target == "home" else 0), 1)
        for _, cards, source, target in read_moves(lines, False, 1000)
    ]


def spoilt(win):
    """Lines that do not win deal 1, each with how many moves can be played and the rule then broken."""
    source, target, _ = win[5]
    yield win[:-1], len(win) - 1, UNFINISHED
    yield [], 0, UNFINISHED
    yield [*win, win[-1]], len(win), TOO_FEW_CARDS
    for move, rule in (
        ((16, target, 1), NO_SUCH_PLACE),
        ((source + 16, target, 1), NO_SUCH_PLACE),
        ((source, target + 16, 1), NO_SUCH_PLACE),
        ((source, 16, 1), NO_SUCH_PLACE),
        ((12, target, 1), OFF_FOUNDATION),
        ((source, target, 0), TOO_FEW_CARDS),
        ((source, target, 2), RUN_UNDER_LIMITED),
    ):
        yield [*win[:5], move, *win[6:]], 5, rule


def test_replay_says_how_far_a_line_went_and_why_it_stopped():
    win = sample_win()
    for line, played, rule in [(win, len(win), LEGAL), *spoilt(win)]:
        table = Table(STANDARD)
        row = table.row(deal(1))
        allocate(table.piles, len(line))
        codes = array("H", [31, 31]) + array("H", coded(line)) + array("H", [31])
        assert batches.replay(table.rules, table.piles, row, codes, 2, 2 + len(line)) == (played, rule)


def coded(line):
    return b"".join(
        (source | target << 5 | count << 10).to_bytes(2, "little") for source, target, count in line
    )


def first_unwon(engine, deals, lines, rules=STANDARD):
    entries = [Entry(number, len(line), coded(line)) for number, line in zip(deals, lines, strict=True)]
    return first_refused(Claim.WINNABLE, settings_in_words(rules), entries, engine)


def test_a_batch_of_wins_is_accepted_up_to_the_first_deal_that_is_not_won(engine):
    win = sample_win()
    assert first_unwon(engine, [], []) is None
    assert first_unwon(engine, [1] * 5, [win] * 5) is None
    assert first_unwon(engine, [1, 7, 9, 1], [win] * 4) == 1
    assert first_unwon(engine, [1, 1, 1 + 2**31], [win] * 3) == 2
    assert first_unwon(engine, [1, 1 + 2**32], [win] * 2) == 1
    assert first_unwon(engine, [1], [win], Rules(build="suit")) == 0


def test_each_line_of_a_batch_is_read_from_its_own_place(engine):
    win = sample_win()
    assert win[0][1] == 8
    detour = [(win[0][0], 9, 1), (9, 8, 1), *win[1:]]
    assert first_unwon(engine, [1, 1, 1, 1], [detour, win, detour, win[:2]]) == 3


def test_a_batch_refuses_every_spoilt_line(engine):
    win = sample_win()
    lines = [line for line, _, _ in spoilt(win)]
    # The two highest bits are flags only in a certificate.
    lines += [[(*win[0][:2], 1 + flag), *win[1:]] for flag in (16, 32)]
    for line in lines:
        assert first_unwon(engine, [1, 1, 2], [win, line, win]) == 1


@pytest.mark.parametrize("claim", [Claim.WINNABLE, Claim.UNWINNABLE])
def test_a_misshapen_entry_never_reaches_the_loops(claim):
    given = []

    def loop(settings, batch, *others):
        given.append(list(batch.deals))
        return len(batch.deals)

    engine = PLAIN._replace(faster=lambda plain: loop)
    header = 2 if claim == Claim.UNWINNABLE else 0
    first, last = Entry(1, 1, bytes(2 + header)), Entry(2**33 - 1, 3, bytes(6 + header))
    misshapen = [first._replace(deal=0), last._replace(deal=2**33), Entry(1, 0, bytes(header))]
    deck = batches.DECK
    misshapen += [first._replace(deal=cards) for cards in (deck[1:], deck + deck[:1], deck[:1] + deck[:-1])]
    for entry in [*misshapen, last._replace(size=2), last._replace(size=4), last._replace(size=2**70)]:
        assert first_refused(claim, settings_in_words(STANDARD), [first, last, entry, first], engine) == 2
        assert given.pop() == [1, 2**33 - 1]


def closed_set(number, rules, blind=frozenset(), forced=None):
    """The deal's whole game as an entry, by the spec."""
    start = deal(number, rules)
    steps = steps_through(rules, blind, start, closure_of(rules, start, blind, forced=forced).members)
    bits = sum(CLASSES[str(each)] for each in blind) + (1 << 28 if forced else 0)
    return Entry(number, len(steps) + 1, struct.pack(f"<I{len(steps)}H", bits, *steps))


def first_unclosed(engine, entries, rules=NO_CELLS):
    return first_refused(Claim.UNWINNABLE, settings_in_words(rules), entries, engine)


def test_a_batch_of_closed_sets_is_accepted_for_its_own_deals(engine):
    entries = [closed_set(number, NO_CELLS, ALL_CLASSES) for number in (3, 1, 6, 2)] + [
        closed_set(5, NO_CELLS)
    ]
    assert first_unclosed(engine, entries) is None
    assert first_unclosed(engine, [entries[1]]) is None
    assert first_unclosed(engine, [*entries, entries[0]._replace(deal=6)]) == 5
    assert first_unclosed(engine, entries, STANDARD) == 0


def test_a_batch_needs_every_member_and_counts_each_once(engine):
    honest = closed_set(3, NO_CELLS, ALL_CLASSES)
    steps = [honest.evidence[at : at + 2] for at in range(4, len(honest.evidence), 2)]
    leaves = [at for at, step in enumerate(steps) if step[1] < 0x40]
    assert leaves
    forgeries = [
        [*steps[:at], *changed, *steps[at + 1 :]] for at in leaves for changed in ([], [steps[at]] * 2)
    ]
    for forged in [*forgeries, [*steps, steps[-1]], []]:
        entry = Entry(3, len(forged) + 1, honest.evidence[:4] + b"".join(forged))
        assert first_unclosed(engine, [honest, entry]) == 1


def test_a_batch_does_not_count_what_an_earlier_deal_left_behind(engine):
    honest = closed_set(2, NO_CELLS)
    assert first_unclosed(engine, [honest, honest._replace(evidence=bytes(6))]) == 1


def test_a_batch_reads_each_blind_class_and_refuses_it_when_building_by_suit(engine):
    rules = Rules(cells=0, build="suit")
    stuck = closed_set(19, rules)
    assert first_unclosed(engine, [stuck], rules) is None
    for bit in CLASSES.values():
        assert first_unclosed(engine, [stuck, stuck._replace(evidence=bit.to_bytes(4, "little"))], rules) == 1


def test_a_batch_forces_safe_moves_only_where_the_bit_says_so(engine):
    rules = Rules(cells=0, build="suit")
    forced, whole = closed_set(5, rules, forced=True), closed_set(5, rules)
    assert forced.size < whole.size
    assert first_unclosed(engine, [forced, whole, forced], rules) is None
    assert (
        first_unclosed(engine, [forced, forced._replace(evidence=bytes(4) + forced.evidence[4:])], rules) == 1
    )
    assert first_unclosed(engine, [forced, Entry(5, forced.size - 1, forced.evidence[:-2])], rules) == 1
    assert first_unclosed(engine, [closed_set(3, NO_CELLS, ALL_CLASSES, forced=True)]) is None


def test_bare_evidence_is_never_about_length():
    with pytest.raises(ValueError, match="never about length"):
        first_refused(Claim.NO_SHORTER, settings_in_words(NO_CELLS), [closed_set(2, NO_CELLS)], PLAIN)


def test_each_entry_has_exactly_its_own_blind_classes_and_steps(monkeypatch):
    seen = []

    def follow_steps(settings, members, scratch, batch):
        seen.append((settings.rules.blind, len(batch[1])))
        return 0, 0

    monkeypatch.setattr(batches, "follow_steps", follow_steps)
    bits = [1 << bit for bit in range(28)]
    assert first_unclosed(PLAIN, [Entry(1, 1, each.to_bytes(4, "little")) for each in bits]) is None
    assert seen == [(each, 0) for each in bits]


def test_the_start_alone_is_refused_if_it_has_a_move(engine):
    assert first_unclosed(engine, [Entry(2, 1, bytes(4))]) == 0


def test_each_deal_of_a_batch_has_the_space_for_piles_to_itself():
    table, position = Table(STANDARD), zeros(16)
    allocate(table.piles, 52)
    for number in (1, 23):
        batches.deal(table.rules, table.piles, position, batches.Batch([number], [], [], zeros(52), []), 0)
    assert table.piles[PILE_COUNT] == new_piles()[PILE_COUNT] + 52 - 8


def test_the_loops_get_the_real_rules_and_space_for_the_deal_and_a_whole_run_at_every_move():
    """Compiled, they test no bounds."""
    seen = []

    def spy(settings, *rest):
        seen.append(settings)
        return 0

    entries, stated = [Entry(1, 5, bytes(10))], settings_in_words(STANDARD)
    assert first_refused(Claim.WINNABLE, stated, entries, PLAIN._replace(faster=lambda plain: spy)) == 0
    ((rules, piles),) = seen
    assert (rules.blind, rules.forced) == (0, 0)
    assert (len(piles) - len(new_piles())) // 4 == 52 + 13 * (5 + closure.most_moves(rules))

"""Moves as numbers: `replay`, and the compiled `first_refused` that a sweep rests on."""

import io
from array import array
from pathlib import Path

import pytest

from support.checker_runs import Table, settings_in_words
from surecell.checker import reading
from surecell.checker import rules as game
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Rules


def sample_win():
    """Deal 1's solution, as source, target and count."""
    lines = reading.Lines(io.BytesIO((Path(__file__).parents[1] / "samples" / "solution-1.txt").read_bytes()))
    names = reading.place_names(reading.read_header(lines).rules)
    return [
        (names.index(source), names.index(target) + (cards[0] % 8 if target == "home" else 0), 1)
        for _, cards, source, target in reading.read_moves(lines)
    ]


def spoilt(win):
    """Lines that do not win deal 1, each with how many moves can be played and the rule then broken."""
    source, target, _ = win[5]
    yield win[:-1], len(win) - 1, game.UNFINISHED
    yield [], 0, game.UNFINISHED
    yield [*win, win[-1]], len(win), game.TOO_FEW_CARDS
    for move, rule in (
        ((source - 16, target, 1), game.NO_SUCH_PLACE),
        ((source, target - 16, 1), game.NO_SUCH_PLACE),
        ((2**31 - 1, target, 1), game.NO_SUCH_PLACE),
        ((source, 16, 1), game.NO_SUCH_PLACE),
        ((12, target, 1), game.OFF_FOUNDATION),
        ((source, target, 0), game.TOO_FEW_CARDS),
        ((source, target, -1), game.TOO_FEW_CARDS),
        ((source, target, 2), game.RUN_UNDER_LIMITED),
    ):
        yield [*win[:5], move, *win[6:]], 5, rule


def test_replay_says_how_far_a_line_went_and_why_it_stopped():
    win = sample_win()
    for line, played, rule in [(win, len(win), game.LEGAL), *spoilt(win)]:
        table = Table(STANDARD)
        row = table.row(deal(1))
        game.make_room(table.piles, len(line))
        moves = array("i", [-1] * 6 + [number for move in line for number in move] + [-1] * 3)
        assert game.replay(table.rules, table.piles, row, moves, 2, 2 + len(line)) == (played, rule)


def first_refused(numbers, lines, rules=STANDARD, lengths=None):
    import numpy as np

    from surecell import compiled_checker

    moves = np.array([move for line in lines for move in line], np.int32).reshape(-1, 3)
    lengths = [len(line) for line in lines] if lengths is None else lengths
    return compiled_checker.first_refused(settings_in_words(rules), numbers, moves, lengths)


def test_compiled_replay_accepts_wins_and_names_the_first_deal_that_is_not_won():
    win = sample_win()
    assert first_refused([], []) is None
    assert first_refused([1] * 50, [win] * 50) is None
    assert first_refused([1, 7, 9, 1], [win] * 4) == 7
    assert first_refused([1, 1 + 2**31], [win] * 2) == 1 + 2**31
    assert first_refused([1, 1 + 2**32], [win] * 2) == 1 + 2**32
    assert first_refused([1], [win], Rules(build="suit")) == 1


def test_compiled_replay_refuses_every_spoilt_line():
    win = sample_win()
    for line, _, _ in spoilt(win):
        assert first_refused([1, 1, 2], [win, line, win]) == 1
    assert first_refused([1, 1], [win, win], lengths=[len(win) - 1, len(win) + 1]) == 1


@pytest.mark.parametrize(
    ("numbers", "lengths"),
    [([1, 1], [2]), ([1], [1]), ([1], [3]), ([1, 1], [3, -1]), ([0], [2]), ([2**33], [2])],
)
def test_compiled_replay_takes_no_batch_that_would_lead_it_out_of_bounds(numbers, lengths):
    with pytest.raises(ValueError, match=r"do not match|cannot deal"):
        first_refused(numbers, [[(0, 8, 1)] * 2], lengths=lengths)

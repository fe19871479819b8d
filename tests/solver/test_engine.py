"""The plug-in engine, on a game that is small enough to search by hand."""

import struct
from itertools import combinations_with_replacement

import pytest

from surecell.base.limits import LimitReachedError, Limits
from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Words, array_of
from surecell.solver.engine.explorer import Style, explorer_of
from surecell.solver.engine.search import Hunt, Problem, Search
from surecell.solver.stored import Ending

# Nine heaps, whose order does not matter. A move adds one to a heap, up to a height. A total wins.
HEAPS, HEIGHT, TOTAL = 9, 0, 1
NEVER = 1000


def list_moves(settings, row, moves):
    count = 0
    for heap in range(len(row)):
        if row[heap] < settings[HEIGHT]:
            moves[count] = heap << 25
            count += 1
    return count


def play(settings, row, move, after):
    for heap in range(len(row)):
        after[heap] = row[heap] + (heap == move >> 25)


def canonical(settings, row, standard):
    for heap in range(len(row)):
        at = heap
        while at and standard[at - 1] > row[heap]:
            standard[at] = standard[at - 1]
            at -= 1
        standard[at] = row[heap]


def score(settings, row):
    left = int(settings[TOTAL])
    for heap in range(len(row)):
        left -= int(row[heap])
    return left


def won(settings, row):
    return score(settings, row) == 0


def problem(height, total):
    explorer = explorer_of(list_moves, play, canonical, won, score)
    return Problem(explorer, array_of(Words, [height, total]), bytes(HEAPS), HEAPS)


def after(row, move):
    result = bytearray(HEAPS)
    play(None, row, move, result)
    return result


@pytest.mark.parametrize(
    "style",
    [
        Style(),
        Style(children_at_once=24, noise=500, seed=-3),
        Style(newest_first=True, score_weight=0),
        Style(score_weight=-1000, depth_weight=7),
    ],
)
def test_the_steps_reach_each_position_once_in_any_style(style):
    search = Search(problem(8, NEVER), Watcher(None), style)
    assert search.run() == Ending.CLOSED
    stack, reached = [bytes(HEAPS)], [(0,) * HEAPS]
    for (step,) in struct.iter_unpack("<I", search.steps()):
        row = after(stack.pop() if step >> 29 & 1 else stack[-1], step % 2**29)
        stack += [row] * (step >> 30)
        reached.append(tuple(sorted(row)))
    assert not stack
    assert sorted(reached) == list(combinations_with_replacement(range(9), HEAPS))


@pytest.mark.parametrize("total", [0, 1, 60])
def test_a_hunt_follows_the_score_to_a_win(total):
    hunt, row = Hunt(problem(8, total), Watcher(None)), bytes(HEAPS)
    assert hunt.run() == Ending.WON
    for move in hunt.winning_line():
        row = after(row, move)
    assert sum(row) == total and max(row) <= 8 and hunt.count <= 1 + HEAPS * total


def test_a_seed_decides_the_line_however_the_hunt_is_cut_into_parts():
    def outcome(seed, part):
        hunt = Hunt(problem(8, 60), Watcher(None), Style(noise=5, seed=seed))
        while hunt.run(hunt.count + part) == Ending.OPEN:
            pass
        return hunt.winning_line(), hunt.count

    assert outcome(1, 3) == outcome(1, 10**6)
    assert outcome(1, 3)[0] != outcome(2, 3)[0]


@pytest.mark.parametrize("limits", [Limits(max_positions=100), Limits(max_memory=1), Limits(timeout=1e-9)])
def test_a_limit_is_never_an_ending(limits):
    with pytest.raises(LimitReachedError):
        Search(problem(8, NEVER), Watcher(limits)).run()


def test_a_hunt_stays_open_at_the_limit_on_positions():
    hunt = Hunt(problem(8, NEVER), Watcher(Limits(max_positions=100)))
    assert [hunt.run(), hunt.run()] == [Ending.OPEN] * 2 and 100 < hunt.count <= 100 + HEAPS

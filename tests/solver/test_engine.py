"""The plug-in engine, on the sliding tiles, whose kernel is built with all the others."""

import struct

import pytest

from surecell.base.limits import LimitReachedError, Limits
from surecell.base.watcher import Watcher
from surecell.kernels import tiles
from surecell.kernels.arrays import Words, array_of
from surecell.solver.engine.explorer import Style, explorer_of
from surecell.solver.engine.search import Problem, Search
from surecell.solver.stored import Ending

LOST, FAR, GOAL = (2, 1, 3, 4, 5, 6, 7, 0), (8, 6, 7, 2, 5, 4, 3, 0, 1), (1, 2, 3, 4, 5, 6, 7, 8, 0)


def problem(start):
    settings = array_of(Words, tiles.settings_for(4 if start == LOST else 3, len(start)))
    return Problem(explorer_of(*tiles.FUNCTIONS), settings, bytes([*start, start.index(0)]), 4)


def after(position, square):
    return tuple(0 if tile == position[square] else tile or position[square] for tile in position)


@pytest.mark.parametrize(
    "style",
    [
        Style(children_at_once=24, noise=500, seed=-3),
        Style(by_score=False),
    ],
)
def test_the_steps_reach_each_position_once_in_any_style(style):
    search = Search(problem(LOST), Watcher(None), style)
    assert search.run() == Ending.CLOSED
    stack, reached = [LOST], [LOST]
    for (step,) in struct.iter_unpack("<I", search.steps()):
        reached.append(after(stack.pop() if step >> 29 & 1 else stack[-1], step % 2**29))
        stack += reached[-1:] * (step >> 30)
    assert not stack and len(reached) == len(set(reached)) == 8 * 7 * 6 * 5 * 4 * 3


@pytest.mark.parametrize(
    ("start", "style", "lengths", "most"),
    [
        (GOAL, Style(), [0], 1),
        (FAR, Style(), range(33, 300), 3_000),
        (FAR, Style(by_score=False, children_at_once=24), [31], 181_440),
    ],
)
def test_a_search_follows_its_style_to_a_win(start, style, lengths, most):
    search, position = Search(problem(start), Watcher(None), style), start
    assert search.run() == Ending.WON
    for move in search.winning_line():
        position = after(position, move)
    assert position == GOAL and len(search.winning_line()) in lengths and search.count <= most


def test_a_seed_decides_the_line_however_the_search_is_cut_into_parts():
    def outcome(seed, part):
        search = Search(problem(FAR), Watcher(None), Style(noise=3, seed=seed))
        while search.run(search.count + part) == Ending.OPEN:
            pass
        return search.winning_line(), search.count

    assert outcome(1, 30) == outcome(1, 10**6)
    assert outcome(1, 30) != outcome(2, 30)


@pytest.mark.parametrize("limits", [Limits(max_positions=100), Limits(max_memory=1), Limits(timeout=1e-9)])
def test_a_limit_is_never_an_ending(limits):
    with pytest.raises(LimitReachedError):
        Search(problem(LOST), Watcher(limits)).run()

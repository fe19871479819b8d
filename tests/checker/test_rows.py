"""The closure check over the plug-in interface, on a game small enough to know by heart."""

from array import array
from functools import cache, partial
from itertools import product

import pytest

from surecell.checker import rows
from surecell.checker.reading import RejectedError

POP, PUSH = 1 << 29, 1 << 30

# Two counters, in either order. Move n adds the stride to counter n, around a ring. One on the goal wins.
RING, STRIDE, GOAL = range(3)


def list_moves(settings, row, moves):
    moves[0], moves[1] = 0, 1
    return 2


def play(settings, row, move, after):
    after[0], after[1] = row[0], row[1]
    after[move] = (row[move] + settings[STRIDE]) % settings[RING]


def canonical(settings, row, standard):
    standard[0], standard[1] = min(row[0], row[1]), max(row[0], row[1])


def won(settings, row):
    return row[0] == settings[GOAL]


@cache
def compiled_loops():
    from surecell.kernels.arrays import Bytes, Words
    from surecell.kernels.compiled_rows import compiled

    return compiled(rows.loops_over(list_moves, play, canonical, won), Words, Bytes, __name__)


@pytest.fixture(params=["plain", pytest.param("compiled", marks=pytest.mark.slow)])
def ring(request):
    loops = (
        rows.loops_over(list_moves, play, canonical, won) if request.param == "plain" else compiled_loops()
    )
    return lambda size=6, goal=1: rows.RowGame(loops, array("q", [size, 2, goal]), array("B", [2, 0]), 2)


EVEN = [(0, 0), (0, 2), (4, 0), (2, 2), (2, 4), (4, 4)]


def quiet(stage, done, total):
    pass


def closed(game, members, pulse=quiet, **more):
    return rows.require_closed(game, array("B", [each for row in members for each in row]), pulse, **more)


def stepped(game, *batches, pulse=quiet):
    members = rows.stepped_members(game, [array("i", steps) for steps in batches], pulse)
    return list(zip(members[::2], members[1::2], strict=True))


def test_a_closed_set_is_counted_without_its_repeats(ring):
    assert closed(ring(), [*EVEN, (2, 0), (4, 4)]) == 6


@pytest.mark.parametrize("missing", EVEN)
def test_no_member_may_be_missing(ring, missing):
    with pytest.raises(RejectedError, match="start is not a member" if missing == (0, 2) else "leads out"):
        closed(ring(), [row for row in EVEN if row != missing])


def test_an_empty_set_lacks_the_start(ring):
    with pytest.raises(RejectedError, match="start is not a member"):
        closed(ring(), [])


def test_a_row_is_found_from_any_slot_by_looking_at_each_in_turn():
    members = array("B", [1, 1, 1, 2, 2, 1, 2, 2])
    for first, vacant in product(range(5), repeat=2):
        table = array("i", [0, 1, 2, 3])
        table.insert(vacant, -1)
        for member in range(4):
            met = [slot % 5 for slot in range(first, first + 5) if table[slot % 5] in (member, -1)]
            assert rows.slot_for(2, members, table, members, member, first) == met[0]


def test_rows_are_spread_over_a_table_that_is_under_half_full():
    table = array("i", [-1]) * 1001
    slots = {rows.first_slot(table, row) for row in product(range(20), repeat=2)}
    assert len(slots) > 150 and min(slots) < 100 and 900 < max(slots) <= 1000
    loops, sizes = rows.loops_over(list_moves, play, canonical, won), []
    spying = loops._replace(find_gap=lambda *given: sizes.append(len(given[2])) or loops.find_gap(*given))
    closed(rows.RowGame(spying, [6, 2, 1], array("B", [2, 0]), 2), EVEN)
    assert sizes == [13]


def test_a_game_may_test_steps_itself_and_is_told_how_many_are_coming():
    loops = rows.loops_over(list_moves, play, canonical, won, lambda settings, row, move, moves: move == 1)
    game, coming = rows.RowGame(loops, [6, 2, 1], array("B", [2, 0]), 2), []
    game.make_room, game.rule_against = coming.append, lambda row, move: f"not in {list(row)}"
    with pytest.raises(RejectedError, match=r"step 3: not in \[2, 0\]"):
        stepped(game, [1, 1], [0])
    assert coming == [2, 1]


def test_spans_that_are_not_all_answered_are_no_verdict(ring):
    with pytest.raises(ValueError, match="zip"):
        closed(ring(), EVEN, each=lambda work, spans: [])


def test_a_rejection_names_the_member_and_the_move(ring):
    with pytest.raises(
        RejectedError, match=r"^in position 5 \(2 4\), the legal move 0 leads out of the set$"
    ):
        closed(ring(), EVEN[:-1])
    with pytest.raises(RejectedError, match=r"^position 6 at line 15 \(4 4\) is won$"):
        closed(ring(goal=4), EVEN, lines=range(10, 16))


def test_steps_name_rows_as_they_lie_and_keep_their_stack_between_batches(ring):
    heard = []
    members = stepped(
        ring(), [0 | PUSH, 1], [0 | POP, 1 | POP | PUSH, 0], pulse=lambda *each: heard.append(each)
    )
    assert members == [(2, 0), (4, 0), (4, 2), (0, 0), (2, 2), (4, 2)]
    assert heard == [("reading", 1, 0), ("reading", 3, 0)]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([2], "step 1: 2 is not a legal move"),
        ([0, 2 | POP | PUSH], "step 2: 2 is not a legal move"),
        ([1 << 28], "step 1: 268435456 is not a legal move"),
        ([-(2**31)], "step 1: -2147483648 is not a legal move"),
        ([POP, 0], "step 2: a step needs 1 to 63 positions on the stack, not 0"),
        ([PUSH] * 64, "step 64: a step needs 1 to 63 positions on the stack, not 64"),
    ],
)
def test_a_bad_step_is_named(ring, steps, reason):
    with pytest.raises(RejectedError, match=f"^{reason}$"):
        stepped(ring(), steps)


def test_every_span_is_checked_and_heard_of(ring, monkeypatch):
    monkeypatch.setattr(rows, "MEMBERS_AT_ONCE", 4)
    heard = []
    assert closed(ring(), EVEN, lambda *each: heard.append(each)) == 6
    assert heard == [(stage, done, 6) for stage in ("indexing", "checking") for done in (0, 4)]
    with pytest.raises(RejectedError, match=r"position 7 \(3 3\)"):
        closed(ring(), [*EVEN, (3, 3)])


def test_settings_are_used_again_only_after_a_span_that_is_closed(ring, monkeypatch):
    monkeypatch.setattr(rows, "MEMBERS_AT_ONCE", 1)
    game, made = ring(), []
    game.own_settings = lambda: made.append(1) or game.settings
    with pytest.raises(RejectedError):
        closed(game, [(3, 3), (5, 5), *EVEN], each=lambda work, spans: list(map(work, spans)))
    assert len(made) == 3


def test_threads_find_the_same_first_gap_when_compiled_or_not(ring, monkeypatch):
    from surecell.kernels.compiled_checker import each_on_threads

    monkeypatch.setattr(rows, "MEMBERS_AT_ONCE", 7)
    members = [(low, high) for high in range(0, 40, 2) for low in range(0, high + 1, 2)]
    each = partial(each_on_threads, 3)
    assert closed(ring(40), members, each=each) == 210
    with pytest.raises(RejectedError, match=r"position 101 \(3 3\)"):
        closed(ring(40), [*members[:100], (3, 3), *members[100:], (5, 5)], each=each)

"""The closure check itself, on a game small enough to know by heart."""

from array import array
from functools import cache, partial
from itertools import product

import pytest

from surecell.checker.core import certificates, closure
from surecell.checker.core.certificates import BadMoveError, Engine, RowGame
from surecell.checker.core.members import stepped_records
from surecell.checker.core.reading import RejectedError
from surecell.checker.puzzle.plug_ins import closed_set, functions_of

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


FUNCTIONS = functions_of(list_moves, play, canonical, won)


@cache
def compiled_loops():
    from surecell.kernels.arrays import Bytes, Words
    from surecell.kernels.compiled.loops import all_compiled

    return all_compiled(closure.loops_over(FUNCTIONS), Words, Bytes)


def ring_of(loops, size=6, goal=1, **engine):
    return RowGame(FUNCTIONS, loops, array("q", [size, 2, goal]), array("B", [2, 0]), 2, Engine(**engine))


@pytest.fixture(params=["plain", pytest.param("compiled", marks=pytest.mark.slow)])
def ring(request):
    return partial(ring_of, closure.loops_over(FUNCTIONS) if request.param == "plain" else compiled_loops())


EVEN = [(0, 0), (0, 2), (4, 0), (2, 2), (2, 4), (4, 4)]


def closed(game, rows):
    members, distinct, _ = certificates.indexed(game, array("B", [each for row in rows for each in row]))
    certificates.require_no_gap(game, members)
    return distinct


def fault_in(game, rows):
    """The member, its row, and the move or WON."""
    with pytest.raises(BadMoveError) as raised:
        closed(game, rows)
    return raised.value.member, tuple(raised.value.row), raised.value.code


def stepped(game, *batches):
    records = stepped_records(game, [array("i", steps) for steps in batches])
    return list(zip(records[::2], records[1::2], strict=True))


def test_a_closed_set_is_counted_without_its_repeats(ring):
    assert closed(ring(), [*EVEN, (2, 0), (4, 4)]) == 6


@pytest.mark.parametrize("missing", EVEN)
def test_no_member_may_be_missing(ring, missing):
    with pytest.raises(RejectedError, match="start is not a member" if missing == (0, 2) else "fails"):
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
            assert closure.slot_for(2, (members, table), members, member, first) == met[0]


def test_rows_are_spread_over_the_table():
    table = array("i", [-1]) * 1001
    slots = {closure.first_slot(2, table, row, 0) for row in product(range(20), repeat=2)}
    assert len(slots) > 150 and min(slots) < 100 and 900 < max(slots) <= 1000


def test_a_game_tests_steps_itself_and_is_told_how_many_are_coming():
    game = ring_of(closure.loops_over(FUNCTIONS._replace(is_legal=lambda settings, row, move, _: move == 1)))
    game.allocate = (coming := []).append
    with pytest.raises(BadMoveError) as raised:
        stepped(game, [1, 1], [0])
    assert (raised.value.member, list(raised.value.row), coming) == (3, [2, 0], [2, 1])


def test_any_one_list_of_moves_will_do_but_one_must():
    def one_counter(settings, row, choice, moves):
        moves[0] = choice
        return 1 if choice < 2 else closure.NO_MORE

    game = ring_of(closure.loops_over(FUNCTIONS._replace(list_moves=one_counter)))
    assert closed(game, [(0, 2), (0, 4), (0, 0)]) == 3
    assert fault_in(game, [(0, 2), (0, 4)]) == (1, (0, 4), 1)
    none = ring_of(closure.loops_over(FUNCTIONS._replace(list_moves=lambda *given: closure.NO_MORE)))
    assert fault_in(none, EVEN)[0] == 0


def test_a_game_may_cover_a_move_in_its_own_way():
    def is_covered(settings, members, reached, number, found):
        return found != closure.VACANT or reached[2 * number] == 4

    game = ring_of(closure.loops_over(FUNCTIONS._replace(is_covered=is_covered)))
    assert closed(game, EVEN[:-1]) == 5
    assert fault_in(game, EVEN[:-2]) == (2, (0, 4), 0)


def test_spans_that_are_not_all_answered_are_no_verdict(ring):
    with pytest.raises(ValueError, match="zip"):
        closed(ring(each=lambda work, spans: []), EVEN)


def test_a_rejection_names_the_member_and_the_move(ring):
    assert fault_in(ring(), EVEN[:-1]) == (4, (2, 4), 0)
    assert fault_in(ring(goal=4), EVEN) == (5, (4, 4), closure.WON)
    with pytest.raises(
        RejectedError, match=r"^in position 1 \(0 2\), the legal move 0 leads out of the set$"
    ):
        closed_set(ring(), [])
    with pytest.raises(RejectedError, match=r"^position 1 \(0 2\) is won$"):
        closed_set(ring(goal=0), [])


def test_steps_name_rows_as_they_lie_and_keep_their_stack_between_batches(ring):
    heard = []
    game = ring(progress=lambda *each: heard.append(each))
    members = stepped(game, [0 | PUSH, 1], [0 | POP, 1 | POP | PUSH, 0])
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
        closed_set(ring(), [array("i", steps)])


def test_every_span_is_checked_and_heard_of(ring, monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 4)
    heard = []
    assert closed(ring(progress=lambda *each: heard.append(each)), EVEN) == 6
    assert heard == [(stage, done, 6) for stage in ("indexing", "checking") for done in (0, 4)]
    assert fault_in(ring(), [*EVEN, (3, 3)])[:2] == (6, (3, 3))


def test_settings_are_used_again_only_after_a_span_that_is_closed(ring, monkeypatch):
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 1)
    game, made = ring(each=lambda work, spans: list(map(work, spans))), []
    game.own_settings = lambda: made.append(1) or game.settings
    with pytest.raises(RejectedError):
        closed(game, [(3, 3), (5, 5), *EVEN])
    assert len(made) == 3


def test_threads_find_the_same_first_gap_when_compiled_or_not(ring, monkeypatch):
    from surecell.kernels.compiled.card_games import each_on_threads

    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 7)
    members = [(low, high) for high in range(0, 40, 2) for low in range(0, high + 1, 2)]
    game = ring(40, each=partial(each_on_threads, 3))
    assert closed(game, members) == 210
    assert fault_in(game, [*members[:100], (3, 3), *members[100:], (5, 5)])[:2] == (100, (3, 3))

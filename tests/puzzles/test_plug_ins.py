"""A plug-in gives the plain rules' verdicts, and a wrong one gives none. Nothing here is compiled afresh."""

import gzip
import struct
import zlib
from dataclasses import replace
from functools import cache
from inspect import unwrap
from pathlib import Path

import pytest

from surecell import InputError, Limits, puzzles
from surecell.kernels import jit, tiles
from surecell.kernels.compiled import puzzles as compiled_puzzles
from surecell.puzzles import comparing, plugged
from surecell.puzzles.sliding_tiles import SlidingTiles

SAMPLE = Path(__file__).with_name("samples") / "binary-certificate-1"
LOST, WON = b"2 1 3\n4 5 .\n", b"4 5 .\n1 2 3\n"


def forged(steps, level=LOST, width=7):
    rows = "".join(f'level "{row}"\n' for row in level.decode().splitlines())
    head = f"surecell binary-puzzle-certificate 1\npuzzle sliding-tiles\n{rows}width {width}\n"
    data = f"{head}positions {len(steps) + 1}\n".encode() + struct.pack(f"<{len(steps)}I", *steps)
    return data + struct.pack("<I", zlib.crc32(data))


def steps_of_sample():
    return list(struct.unpack("<359I", SAMPLE.read_bytes()[-4 * 360 : -4]))


def variant(**members):
    return type("Variant", (SlidingTiles,), {"plug_in": SlidingTiles.plug_in, **members})


def with_plug_in(**changes):
    return variant(plug_in=lambda self: replace(SlidingTiles.plug_in(self), **changes))


def test_the_shipped_plug_in_is_built_ahead_of_time():
    from surecell.solver.engine.explorer import explorer_of

    functions = SlidingTiles(LOST.decode()).plug_in().functions
    made = (
        explorer_of(*functions),
        compiled_puzzles.looker_of(functions),
        *compiled_puzzles.loops_of(functions),
    )
    assert functions == tiles.FUNCTIONS and all(each in jit.KERNELS for each in made)


@pytest.mark.parametrize("order", [None, "breadth-first"])
@pytest.mark.parametrize("level", [WON, LOST, b".", b"1 . 2 3", b"2\n.\n1", b"3 1\n. 2", "warm-up"])
def test_compiled_and_plain_give_the_same_answer(level, order):
    compiled, plain = (
        puzzles.solve("sliding-tiles", level, order=order, plain=each) for each in (False, True)
    )
    assert replace(compiled, data=None) == replace(plain, data=None)
    assert (compiled.data == plain.data) == (compiled.verdict == "solved")


def test_each_form_is_written_when_it_is_asked_for(cli):
    Path("lost.txt").write_bytes(LOST)
    for flags, form in ([], b"binary-puzzle"), (["--text"], b"puzzle"), (["--plain"], b"puzzle"):
        assert cli("puzzle", "certify", "sliding-tiles", "lost.txt", "-o", "lost", *flags).status == 0
        assert Path("lost").read_bytes().startswith(b"surecell " + form + b"-certificate 1\n")
        for how in [], ["--plain"]:
            assert cli("puzzle", "check", "sliding-tiles", "lost", "--json", *how).json["positions"] == 360


@pytest.mark.parametrize("plain", [False, True])
def test_the_sample_is_valid_and_no_forgery_of_it_is(plain):
    def reason(data, level=None, puzzle="sliding-tiles"):
        return puzzles.check(puzzle, data, level, plain=plain).reason

    steps = steps_of_sample()
    assert forged(steps) == SAMPLE.read_bytes() and reason(SAMPLE) is None
    assert "leads out of the set" in reason(forged(steps[:-1]))
    assert "is won" in reason(forged(steps, b"1 2 3\n4 5 .\n"))
    assert "not a legal move" in reason(forged([0, *steps]))
    assert "another level" in reason(SAMPLE, WON)
    assert "have 8 bytes" in reason(forged(steps, width=8))
    assert "needs the puzzle's plug-in" in reason(SAMPLE, puzzle=type("Bare", (SlidingTiles,), {}))
    with pytest.raises(InputError, match="checksum"):
        reason(SAMPLE.read_bytes()[:-1] + b"?")


def test_a_packed_file_cannot_buy_memory_with_repeats():
    with pytest.raises(InputError, match="again and again"):
        puzzles.check("sliding-tiles", gzip.compress(forged([4] * 200_000), 0))


def test_a_subclass_with_other_rules_does_not_inherit_the_plug_in():
    class Easy(SlidingTiles):
        def won(self, tiles):
            return tiles == (1, 2, 3, 5, 4, 0)

    assert puzzles.solve(Easy, LOST).verdict == "solved"


def test_plain_trusts_no_plug_in_where_a_glance_is_deceived(monkeypatch):
    monkeypatch.setattr(comparing, "GLANCE", 1)
    easy = variant(won=lambda self, tiles: tiles == (1, 2, 3, 5, 4, 0))
    assert puzzles.check(easy, SAMPLE)
    assert "is won" in puzzles.check(easy, SAMPLE, plain=True).reason
    assert "it calls '1 2 3 5 4 .' not won" in puzzles.check_moves(easy, LOST).reason
    never = variant(won=lambda self, tiles: False)
    with pytest.raises(InputError, match="won, and the rules do not"):
        puzzles.solve(never, WON)


OTHER_RULES = {
    "leaves out the move 'swap'": variant(
        moves=lambda self, tiles: [*SlidingTiles.moves(self, tiles), ("swap", tiles[1::-1] + tiles[2:])]
    ),
    "no move leads where": variant(moves=lambda self, tiles: list(SlidingTiles.moves(self, tiles))[1:]),
    "not won": variant(won=lambda self, tiles: tiles[0] == 0),
    "one canonical row": with_plug_in(row_of=lambda tiles: (2, 1, 3, 4, 5, 0, 5)),
}


@pytest.mark.parametrize("words", OTHER_RULES)
def test_a_plug_in_that_differs_from_the_rules_gives_no_verdict(words):
    for work in lambda rules: puzzles.solve(rules, LOST), lambda rules: puzzles.check(rules, SAMPLE):
        with pytest.raises(InputError, match=f"differs from the rules.*{words}"):
            work(OTHER_RULES[words])
    report = puzzles.check_moves(OTHER_RULES[words], LOST)
    assert report.verdict == "counterexample" and words in report.reason


def test_the_command_tests_the_plug_in_if_no_function_is_named(cli):
    assert cli("puzzle", "test-moves", "sliding-tiles", "-", "--json", stdin=LOST).json["complete"]
    assert cli("puzzle", "test-moves", "sliding-tiles", "fifteen", "--effort", 0.05).status == 0
    assert "has no plug-in" in cli("puzzle", "test-moves", "theseus", "first-steps").err


def writes_its_row(settings, row, move, after):
    row[0] = 0


def lists_a_huge_move(settings, row, moves):
    moves[0] = 1 << 29
    return 1


def scrambles(settings, row, standard):
    standard[0], standard[1] = row[1], row[0]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (variant(plug_in=lambda self: None), "must give a surecell.puzzles.PlugIn"),
        (with_plug_in(most_moves=0), "`most_moves` from 1"),
        (with_plug_in(most_moves=1), r"raised IndexError.*tiles\.py, line"),
        (with_plug_in(settings=[0.5]), "settings raised TypeError"),
        (with_plug_in(row_of=lambda tiles: 7), "row_of raised TypeError"),
        (with_plug_in(row_of=lambda tiles: [256]), "row_of raised ValueError"),
        (with_plug_in(row_of=lambda tiles: []), "rows of 1 to 1,024 bytes"),
        (with_plug_in(row_of=lambda tiles: (*tiles, 5)[tiles[5] :]), "rows of one length"),
        (with_plug_in(won=bool), "as `won` a plain function"),
        (variant(canonical=lambda self, tiles: tiles), "its plug-in needs one too"),
        (with_plug_in(play=writes_its_row), "must change neither"),
        (with_plug_in(list_moves=lambda settings, row, moves: -1), "a count from 0"),
        (with_plug_in(list_moves=lists_a_huge_move), "a move must be from 0"),
        (with_plug_in(canonical=scrambles), "does not play alike"),
    ],
)
def test_a_mistake_in_a_plug_in_is_named(rules, words, monkeypatch):
    def uncompiled(functions):
        look = unwrap(compiled_puzzles.looker_of(functions))
        return lambda *arguments: look(*map(memoryview, arguments))

    monkeypatch.setattr(plugged, "looker_of", cache(uncompiled))
    with pytest.raises(InputError, match=words):
        puzzles.solve(rules, LOST)


@pytest.mark.parametrize("limits", [Limits(max_positions=359), Limits(max_memory=1), Limits(timeout=1e-9)])
def test_a_limit_gives_unknown(limits):
    assert puzzles.solve("sliding-tiles", LOST, limits=limits).verdict == "unknown"

"""The rules and the levels of the puzzles that come with Surecell."""

from functools import cache
from itertools import combinations, permutations
from pathlib import Path

import pytest

import surecell
from surecell import InputError, puzzles
from surecell.checker.puzzle import CERTIFICATE, PuzzleFile, judge
from surecell.puzzles.finding import SHIPPED, shipped_levels
from surecell.puzzles.freecell import FreeCell
from surecell.puzzles.theseus import Theseus
from surecell.spec import rules
from surecell.spec.rules import Position

SAMPLES = Path(__file__).parent / "samples"
MAZE = shipped_levels("theseus")["first-steps"].read_text()


def test_each_is_found_by_its_own_name():
    assert [puzzles.find_puzzle(name).name for name in SHIPPED] == list(SHIPPED)


def test_files_of_version_1_are_still_read():
    assert puzzles.verify("theseus", SAMPLES / "solution-1.txt").length == 6
    assert puzzles.check("theseus", SAMPLES / "certificate-1.txt").positions == 41


@pytest.mark.parametrize(
    ("puzzle", "level", "length"),
    [
        ("theseus", "first-steps", 6),
        ("theseus", "courtyard", 22),
        ("theseus", "labyrinth", 88),
        ("sliding-tiles", "warm-up", 8),
    ],
)
def test_shortest_solutions(puzzle, level, length):
    assert len(puzzles.solve(puzzle, level, order="breadth-first").moves) == length


@pytest.mark.parametrize("level", ["eight", "fifteen"])
def test_the_score_solves_the_larger_boards(level):
    assert puzzles.solve("sliding-tiles", level, limits=surecell.Limits(max_positions=20_000)).moves


def test_tiles_can_be_won_exactly_when_their_order_is_even():
    for tiles in list(permutations("12345"))[::5]:
        result = puzzles.solve("sliding-tiles", "{} {} {}\n{} {} .".format(*tiles).encode())
        is_odd = sum(first > second for first, second in combinations(tiles, 2)) % 2
        assert (result.verdict, result.positions) == (("unwinnable", 360) if is_odd else ("solved", None))


@pytest.mark.slow
def test_an_odd_three_by_three_has_181440_positions():
    assert puzzles.solve("sliding-tiles", "odd").positions == 181_440


@pytest.mark.parametrize(
    ("theseus", "minotaur", "after"),
    [
        ((2, 0), (0, 2), (0, 0)),  # Sideways first, and two steps.
        ((2, 2), (0, 1), (1, 2)),  # Then down.
        ((2, 1), (0, 1), (0, 1)),  # Never round a wall.
        ((1, 2), (1, 1), (1, 1)),
        ((2, 2), (1, 1), (1, 1)),
        ((0, 0), (1, 2), (0, 1)),  # Up where a wall is beside him, then sideways again.
        ((1, 2), (0, 2), (1, 2)),  # He stops at Theseus.
    ],
)
def test_the_minotaurs_two_steps(theseus, minotaur, after):
    assert dict(Theseus(MAZE).moves((theseus, minotaur)))["wait"] == (theseus, after)


def test_theseus_is_stopped_by_walls_and_by_being_caught_and_is_safe_outside():
    maze = Theseus(MAZE)
    moves = dict(maze.moves(((1, 2), (0, 2))))
    assert list(moves) == ["up", "down", "right", "wait"]
    assert [name for name, after in moves.items() if maze.won(after)] == ["right"]
    assert not list(maze.moves(moves["up"])) and "caught" in maze.show(moves["up"])
    assert maze.show(maze.start()) + "\n" == MAZE


@pytest.mark.parametrize(
    "gap", ["+   +\n| T |\n+   +\n|   |\n+---+\n| M |\n+---+", "+---+---+\n  T | M |\n+---+---+"]
)
def test_the_way_out_may_be_at_the_top_or_the_left(gap):
    assert len(puzzles.solve("theseus", gap.encode()).moves) == 1


def test_a_level_is_the_same_however_it_was_saved():
    saved = (MAZE.replace("\n", "  \r\n") + "\r\n").encode("utf-16")
    assert puzzles.solve("theseus", saved).level == MAZE
    indented = "# A note\n\n" + "".join(f"  {line}\n" for line in MAZE.splitlines())
    assert len(puzzles.solve("theseus", indented.encode()).moves) == 6


@pytest.mark.parametrize(
    ("puzzle", "level", "error"),
    [
        ("sliding-tiles", "", "no tiles"),
        ("sliding-tiles", "1 2\n\n3", "line 3: this row has 1 squares"),
        ("sliding-tiles", "1 2\n4 .", "line 2: '4' is not a tile from 1 to 3"),
        ("sliding-tiles", "1 2\n2 .", "line 2: tile 2 comes twice"),
        ("sliding-tiles", "1 0\n2 .", "line 2: the gap comes twice"),
        ("sliding-tiles", "1 " * 101, "101 squares"),
        ("theseus", "# Nothing", "no maze"),
        ("theseus", MAZE.replace("T", " "), "one T, and has 0"),
        ("theseus", MAZE.replace("|    ", "| M  ", 1), "one M, and has 2"),
        ("theseus", MAZE.replace("T |", "T"), "one gap, and has 2"),
        ("theseus", MAZE.replace("|       |\n", "|       |   |\n"), "one gap, and has 0"),
        ("theseus", MAZE.replace("T |", "T |   |"), "line 6: this line is longer"),
        ("theseus", MAZE.replace(" T", "T "), "line 6: expected squares"),
        ("theseus", MAZE.replace("+   +---+", "+   +--+"), "line 3: expected corners"),
        ("theseus", MAZE[:-14], "line 6: the maze ends without"),
        ("freecell", "0", "no deal 0"),
        ("freecell", "AS KD", "the input: "),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_level_is_refused_with_its_cause(puzzle, level, error):
    with pytest.raises(InputError, match=error):
        puzzles.solve(puzzle, level.encode())


def test_a_freecell_solution_passes_the_freecell_checker_too():
    start = Position.parse("11 11 11 11 ; ; QS KH ; QH KS ; QD KC ; QC KD ; ; ; ;", 4)
    moves = puzzles.solve("freecell", surecell.write_board(start).encode()).moves
    header = str(surecell.Solution(surecell.Game(rules.STANDARD, start), ()))
    text = header + "".join(f"{number}. {move}\n" for number, move in enumerate(moves, 1))
    assert surecell.verify(text.encode(), start)


def quicken_the_spec(monkeypatch):
    """It spends most of its time making the same places, moves and names again. No rule is changed."""
    places = rules.places(rules.STANDARD)
    monkeypatch.setattr(rules, "places", lambda standard: places)
    for owner, name in ((rules, "Move"), (rules.Card, "__str__"), (rules.Place, "__str__")):
        monkeypatch.setattr(owner, name, cache(getattr(owner, name)))


@pytest.mark.census
def test_the_spec_reaches_exactly_the_compiled_solvers_83239_positions(monkeypatch, tmp_path):
    surecell.certify(11982, exact=True).certificate.save(tmp_path / "text", text=True)
    lines = (tmp_path / "text").read_text().partition("\nstart ")[2].splitlines()[1:]
    game = FreeCell("11982")
    members = [game.encode(game.canonical(Position.parse(line, 4))) for line in lines]
    quicken_the_spec(monkeypatch)
    assert judge(PuzzleFile(CERTIFICATE, "freecell", "11982", members), "freecell", FreeCell) == 83_239


def test_a_freecell_level_says_what_was_inferred(caplog):
    caplog.set_level("INFO", "surecell")
    assert FreeCell(": KH QH\n" + ":\n" * 7).start().home == (13, 13, 11, 13)
    assert "Read the level column by column: 8 columns; home up to KC KD JH KS" in caplog.text

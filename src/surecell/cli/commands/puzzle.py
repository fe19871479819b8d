"""`surecell puzzle`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from surecell import puzzles
from surecell.base.errors import InputError
from surecell.base.files import name_of
from surecell.base.limits import Limits, Progress
from surecell.base.plurals import counted
from surecell.base.watcher import Watcher
from surecell.checker.core.reading import LONGEST_LINE
from surecell.cli import arguments, destinations, options
from surecell.cli.arguments import source_of
from surecell.cli.options import Decorator
from surecell.cli.output import CERTIFY_STATUS, STATUS, Status, print_answer, showing_progress
from surecell.harness.settings import CLAIMS

if TYPE_CHECKING:
    from surecell.puzzles import PuzzleMoveReport, PuzzleReport, PuzzleResult
    from surecell.puzzles.level import Level

ORDER_HELP = "score, breadth-first, random or FILE.py:FUNCTION. Default: score, if the puzzle has one."


@click.group("puzzle")
def command() -> None:
    """Solve, check and play other puzzles, or your own.

    PUZZLE is a name that `surecell puzzle list` shows, or FILE.py:CLASS. LEVEL is a level file, the
    name of a level that comes with the puzzle, or - for standard input.
    """


def puzzle_and(argument: str) -> Decorator:
    return options.together(click.argument("puzzle"), click.argument(argument))


level_flag = click.option("--level", metavar="LEVEL", help="The level that the file must be about.")
plain_flag = click.option("--plain", is_flag=True, help="Run no compiled code, and trust no plug-in.")
text_flag = click.option(
    "--text", is_flag=True, help="Write a certificate in the text form, even with a plug-in."
)


@contextmanager
def running_their_code(limits: Limits | None = None) -> Iterator[Progress]:
    """What a puzzle prints must not mix with the result."""
    with redirect_stdout(sys.stderr), showing_progress(limits) as progress:
        yield progress


def require_outputs(puzzle: str, level: str, *paths: str | None, order: str | None = None) -> None:
    for code in (puzzle, order or ""):
        destinations.require_outputs(*paths, level=level, source_code=code.rpartition(":")[0])


def decided(puzzle: str, level: str, *outputs: str | None, **settings: Any) -> "PuzzleResult":
    """`settings` are the flags that `puzzles.solve` takes by the same names."""
    require_outputs(puzzle, level, *outputs, order=settings.get("order"))
    with running_their_code(settings["limits"]) as progress:
        return puzzles.solve(puzzle, source_of(level), progress=progress, **settings)


@command.command("list")
@options.json_flag
def list_puzzles(as_json: bool) -> int:
    """Name the puzzles that are installed, and their levels."""
    from surecell.puzzles.finding import known_puzzles, shipped_levels

    levels = {name: list(shipped_levels(name)) for name in sorted(known_puzzles())}
    lines = (f"{name:15} {', '.join(each)}".rstrip() for name, each in levels.items())
    print_answer(as_json, {"puzzles": levels}, "\n".join(lines))
    return Status.YES


@command.command("solve")
@puzzle_and("level")
@click.option("-o", "--output", metavar="SOLUTION", help="Write the solution here instead of printing it.")
@click.option("--certificate", metavar="FILE", help="If the level is unwinnable, write the certificate here.")
@click.option("--order", metavar="NAME", help=ORDER_HELP)
@click.option("--seed", type=int, default=0, metavar="N", help="Vary the random order. One seed, one output.")
@text_flag
@plain_flag
@options.limit_flags
@options.json_flag
def solve(
    puzzle: str, level: str, output: str | None, certificate: str | None, as_json: bool, **settings: Any
) -> int:
    """Find a solution, or prove that there is none."""
    output = None if output == "-" else output
    result = decided(puzzle, level, output, certificate, **settings)
    path, words = {"solved": output, "unwinnable": certificate}.get(result.verdict), describe(result)
    if path is not None:
        result.save(path)
    elif result.data and result.verdict == "solved":
        # The verdict is a comment, so that all that is printed is a solution file.
        words = f"{result.data.decode()}# {words}"
    print_answer(as_json, result_fields(result), words)
    return STATUS[result.verdict]


@command.command("certify")
@puzzle_and("level")
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write the certificate.")
@text_flag
@plain_flag
@options.limit_flags
@options.json_flag
def certify(puzzle: str, level: str, output: str, as_json: bool, **settings: Any) -> int:
    """Write and check a certificate that a level is unwinnable."""
    result, written = decided(puzzle, level, output, **settings), "Nothing was written."
    if result.verdict == "unwinnable":
        result.save(output)
        written = f"Wrote {name_of(output)}."
    print_answer(as_json, result_fields(result), f"{describe(result)} {written}")
    return CERTIFY_STATUS[result.verdict]


@command.command("verify")
@puzzle_and("solution")
@level_flag
@options.json_flag
def verify(puzzle: str, solution: str, level: str | None, as_json: bool) -> int:
    """Replay a solution file."""
    with running_their_code():
        report = puzzles.verify(puzzle, source_of(solution), None if level is None else source_of(level))
    return conclude(report, as_json)


@command.command("check")
@puzzle_and("file")
@level_flag
@plain_flag
@options.json_flag
def check(puzzle: str, file: str, level: str | None, plain: bool, as_json: bool) -> int:
    """Check a certificate, and say what it proves."""
    wanted = None if level is None else source_of(level)
    with running_their_code() as progress:
        report = puzzles.check(puzzle, source_of(file), wanted, plain=plain, progress=progress)
    return conclude(report, as_json)


@command.command("test-moves")
@puzzle_and("level")
@click.argument("function", metavar="[FILE.py:FUNCTION]", required=False)
@click.option(
    "--claim",
    type=click.Choice(CLAIMS),
    default="exact",
    help="exact (the default): the rules' successors, no more and no fewer. legal: each successor can be"
    " reached by legal moves. keeps-wins: legal, and the moves on offer win every winnable position.",
)
@options.move_test_flags
@options.json_flag
def test_moves(puzzle: str, level: str, function: str | None, as_json: bool, **settings: Any) -> int:
    """Property-test a fast move function against the puzzle's own.

    The function takes (position) or (rules, position), and returns the successors. Without one, the
    puzzle's plug-in is tested.
    """
    with running_their_code() as progress:
        report = puzzles.check_moves(puzzle, source_of(level), function, progress=progress, **settings)
    names = "claim seed effort positions undecided complete moves fault reason traceback"
    fields = about(report) | {name: getattr(report, name) for name in names.split()}
    print_answer(as_json, fields, describe_test(report))
    return STATUS[report.verdict]


@command.command("play")
@puzzle_and("level")
@click.option("-o", "--output", metavar="SOLUTION", help="If you win, write your solution here.")
@options.limit_flags
def play(puzzle: str, level: str, output: str | None, limits: Limits) -> int:
    """Play a level, one move a line. The limits are on each hint."""
    from surecell.puzzles import playing
    from surecell.puzzles.level import open_level

    if level == "-":
        raise InputError("the level cannot come from standard input, which is for the moves")
    require_outputs(puzzle, level, output)
    typed = typed_lines()
    result = playing.play(open_level(puzzle, level), typed, click.echo, partial(searched_for_a_hint, limits))
    if result is None:
        click.echo("The puzzle was left unfinished.")
        return Status.NO
    if output is not None:
        result.save(output)
    click.echo(describe(result))
    return Status.YES


def searched_for_a_hint(limits: Limits, level: "Level") -> "PuzzleResult":
    from surecell.puzzles.solving import answer

    with showing_progress(limits) as progress:
        return answer(level, Watcher(limits, progress))


def typed_lines() -> Iterator[str]:
    while line := arguments.standard_input().readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"standard input: a line has at most {LONGEST_LINE:,} bytes")
        yield line.decode(errors="replace")


def about(outcome: "PuzzleResult | PuzzleReport | PuzzleMoveReport") -> dict[str, Any]:
    """The JSON keys that every verdict has."""
    rules = {"puzzle": outcome.puzzle}
    return {
        "verdict": outcome.verdict,
        "rules": rules,
        "level": outcome.level,
        "start": outcome.start,
        "deal": None,
    }


def result_fields(result: "PuzzleResult") -> dict[str, Any]:
    key = {"solved": "moves", "unwinnable": "positions", "unknown": "reason"}[result.verdict]
    return about(result) | {key: getattr(result, key)}


def describe(result: "PuzzleResult") -> str:
    game = f"{result.puzzle} from {result.start!r}"
    if result.moves is not None:
        return f"Solved: {game} is won in {counted(len(result.moves), 'move')}, checked."
    if result.positions is not None:
        members = counted(result.positions, "position")
        return f"Unwinnable: {game} cannot be won, by a checked certificate of {members}."
    return f"Unknown: {game} is undecided: {result.reason}."


def conclude(report: "PuzzleReport", as_json: bool) -> int:
    fields, game = about(report), f"this level of {report.puzzle}"
    if report.length is not None:
        fields |= {"length": report.length}
        words = f"Valid: {game} is won in {counted(report.length, 'move')}."
    elif report.positions is not None:
        fields |= {"positions": report.positions}
        members = counted(report.positions, "position")
        words = f"Valid: {game} cannot be won. No move leads out of a set of {members}, and none is won."
    else:
        fields |= {"move": report.move, "reason": report.reason}
        words = f"{report.verdict.capitalize()}: {report.reason}. The file speaks of {game}."
    rows = [f"    {row}" for row in report.level.split("\n")[:-1]]
    print_answer(as_json, fields, "\n".join([words, *rows]))
    return STATUS[report.verdict]


def describe_test(report: "PuzzleMoveReport") -> str:
    claim, tried = f"the claim '{report.claim}'", counted(report.positions, "position")
    if report.complete:
        return f"Upheld: {claim} holds at every unwon position of this level: {tried}."
    if report:
        undecided = f", {report.undecided:,} of them undecided" if report.undecided else ""
        return (
            f"Upheld: no counterexample to {claim} in {tried}{undecided}, with seed {report.seed}.\n"
            "This is a test and no proof: another seed tries other positions."
        )
    lines = [f"{report.verdict.capitalize()} {'to' if report.fault else 'for'} {claim}: {report.reason}."]
    if report.start is not None:
        lines.append(f"Position: {report.start!r}")
    if report.moves is not None:
        lines.append(f"After:    {', '.join(report.moves) or 'no moves'}")
    return "\n".join([*lines, report.traceback or ""]).rstrip()

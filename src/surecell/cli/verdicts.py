"""Results and reports, in words and as JSON."""

from typing import TYPE_CHECKING, Any

import click

from surecell.checking import Report
from surecell.cli.output import Status, about, counted, describe_set, print_json
from surecell.notation.boards import write_board
from surecell.spec.lines import position_line

if TYPE_CHECKING:  # `verify` and `check` should not wait for these.
    from surecell.evidence import Solution
    from surecell.solving import Result

# The exit status of each verdict: on a file, of solving, of certifying, and of testing a move function.
STATUS = {"valid": Status.YES, "invalid": Status.NO, "unknown": Status.UNKNOWN}
SOLVE_STATUS = {"solved": Status.YES, "unwinnable": Status.NO, "unknown": Status.UNKNOWN}
CERTIFY_STATUS = {"unwinnable": Status.YES, "solved": Status.NO, "unknown": Status.UNKNOWN}
TEST_STATUS = {"upheld": Status.YES, "counterexample": Status.NO, "unknown": Status.UNKNOWN}


def describe(result: "Result") -> str:
    if result.solution:
        return f"Solved: {result.game} is won in {counted(len(result.solution.moves), 'move')}, checked."
    if result.certificate:
        members = describe_set(result.certificate.positions, result.certificate.blind)
        return f"Unwinnable: {result.game} cannot be won, by a checked certificate of {members}."
    return f"Unknown: {result.game} is undecided: {result.reason}."


def result_fields(result: "Result") -> dict[str, Any]:
    fields = {"verdict": result.verdict, **about(result.game)}
    if result.solution:
        return fields | {"moves": move_fields(result.solution)}
    if result.certificate:
        return fields | {"positions": result.certificate.positions, "blind": result.certificate.blind}
    return fields | {"reason": result.reason}


def move_fields(solution: "Solution") -> list[dict[str, Any]]:
    return [
        {
            "card": str(cards[0]),
            "from": str(move.source).replace(" ", ":"),
            "to": str(move.target).replace(" ", ":"),
        }
        | ({"count": move.count} if move.count > 1 else {})
        for cards, move in solution
    ]


def conclude(report: Report, as_json: bool, *, err: bool = False) -> int:
    fields = {"verdict": report.verdict, **about(report.game)}
    if report.length is not None:
        fields |= {"length": report.length}
        words = f"Valid: {report.game} is won in {counted(report.length, 'move')}."
    elif report.positions is not None:
        fields |= {"positions": report.positions, "blind": report.blind}
        members = describe_set(report.positions, report.blind)
        words = (
            f"Valid: {report.game} cannot be won. No move leads out of a set of {members}, and none is won."
        )
    else:
        fields |= {"move": report.move, "reason": report.reason}
        words = f"{report.verdict.capitalize()}: {report.reason}. The file speaks of {report.game}."
    if report.reading:
        fields |= {"reading": report.reading}
        words += f" Read as {report.reading}."
    if report.position and not report:
        fields |= {"position": position_line(report.position)}
        when = "at the end" if report.move is None else f"before move {report.move}"
        words += f"\nThe board {when}:\n{write_board(report.position, marked=True).rstrip()}"
    if as_json:
        print_json(fields)
    else:
        click.echo(words, err=err)
    return STATUS[report.verdict]

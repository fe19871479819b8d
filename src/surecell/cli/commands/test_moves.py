"""`surecell test-moves`."""

from typing import TYPE_CHECKING, Any

import click

from surecell.cli import options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, print_json, showing_progress
from surecell.cli.verdicts import move_fields
from surecell.spec.lines import position_line, settings_of

if TYPE_CHECKING:
    from surecell.movetest.report import Claim, MoveReport

CLAIM_HELP = (
    "exact (the default): the spec's successors, no more and no fewer. legal: each successor can be reached"
    " by legal moves. keeps-wins: legal, and the moves on offer win every winnable position."
)


@click.command("test-moves")
@click.argument("function", metavar="[FILE.py:FUNCTION]", required=False)
@click.option("--command", "program", metavar="CMD", help="Test a program in any language instead.")
@click.option(
    "--claim", type=click.Choice(["exact", "legal", "keeps-wins"]), default="exact", help=CLAIM_HELP
)
@click.option("--seed", type=int, default=0, metavar="N", help="Vary the positions. One seed, one run.")
@click.option("--effort", type=float, default=1, metavar="FACTOR", help="Do this many times the usual work.")
@click.option("--timeout", type=float, default=5, metavar="SECONDS", help="For one answer; the default is 5.")
@options.rule_flags
@options.json_flag
def command(
    function: str | None,
    program: str | None,
    claim: "Claim",
    seed: int,
    effort: float,
    timeout: float,
    flags: RuleFlags,
    as_json: bool,
) -> int:
    """Property-test a move function against the rules.

    A Python function takes (position) or (rules, position), and returns the successors as Positions
    or Moves. A program reads one position line at a time, and answers each with one line: the
    successors' position lines, separated by |.
    """
    from rich.console import Console

    from surecell.movetest import check_moves

    with showing_progress() as progress:
        report = check_moves(
            function,
            flags.rules,
            command=program,
            claim=claim,
            seed=seed,
            effort=effort,
            timeout=timeout,
            progress=progress,
        )
    if as_json:
        print_json(report_fields(report))
    else:
        console = Console(soft_wrap=True)
        with console.capture() as drawn:  # Rich itself would exit 1 at a closed pipe.
            console.print(report)
        click.echo(drawn.get(), nl=False)
    return {"upheld": Status.YES, "counterexample": Status.NO, "unknown": Status.UNKNOWN}[report.verdict]


def report_fields(report: "MoveReport") -> dict[str, Any]:
    found = report.counterexample
    start = position_line(found.position) if found else None
    fields = {"verdict": report.verdict, "rules": settings_of(report.rules), "start": start, "deal": None}
    for name in ("claim", "seed", "effort", "positions", "kinds", "features", "successors", "undecided"):
        fields[name] = getattr(report, name)
    if found is None:
        return fields
    for name in ("fault", "reason", "move", "successor", "traceback"):
        fields[name] = getattr(found, name)
    return fields | {"moves": move_fields(found.solution) if found.solution else None}

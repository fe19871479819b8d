"""`surecell test-moves`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from surecell.cli import options
from surecell.cli.options import RuleFlags
from surecell.cli.output import STATUS, print_json, showing_progress
from surecell.game.settings import settings_of
from surecell.judging.json_moves import move_fields
from surecell.movetest.settings import MOVE_CLAIMS

if TYPE_CHECKING:
    from surecell.movetest.report import Counterexample, MoveReport

CLAIM_HELP = (
    "exact (the default): every move, but for runs that are shorthand for single cards. exact-runs: those"
    " runs too. legal: each successor can be reached by legal moves. keeps-wins: legal, and the moves on"
    " offer win every winnable position."
)
POSITION_HELP = "Ask only about this position line. May be repeated."


@click.command("test-moves")
@click.argument("function", metavar="[FILE.py:FUNCTION]", required=False)
@click.option("--command", metavar="CMD", help="Test a program in any language instead.")
@click.option("--claim", type=click.Choice(MOVE_CLAIMS), default="exact", help=CLAIM_HELP)
@click.option("--position", "lines", metavar="LINE", multiple=True, help=POSITION_HELP)
@click.option("--any-position", is_flag=True, help="Ask also about positions that no deal can lead to.")
@options.move_test_flags
@options.rule_flags
@options.json_flag
def command(lines: tuple[str, ...], flags: RuleFlags, as_json: bool, **settings: Any) -> int:
    """Property-test a move function against the rules.

    A Python function, which may also be named as MODULE:FUNCTION, takes (position) or (rules, position),
    and returns the successors as Positions or Moves. A program reads one position line at a time,
    and answers each with one line: the successors' position lines, separated by |.
    A patience's positions are PatiencePositions, and their lines may end in | the stock | the waste.
    """
    keep_the_folder_clean()
    from surecell.display.console import HarmlessConsole
    from surecell.movetest import check_moves

    with showing_progress() as progress:
        report = check_moves(
            rules=flags.rules, layout=flags.layout, positions=lines or None, progress=progress, **settings
        )
    if as_json:
        print_json(report_fields(report))
    else:
        HarmlessConsole(soft_wrap=True).print(report)
    return STATUS[report.verdict]


def keep_the_folder_clean() -> None:
    """Share the examples of a test suite that is run here, but make no folder for Hypothesis."""
    if not Path(".hypothesis").is_dir():
        import platformdirs

        os.environ.setdefault(
            "HYPOTHESIS_STORAGE_DIRECTORY", str(platformdirs.user_cache_path("surecell") / "hypothesis")
        )


def report_fields(report: "MoveReport") -> dict[str, Any]:
    found = report.counterexample
    fields = {"verdict": report.verdict, "rules": settings_of(report.rules), "deal": None}
    for name in ("claim", "seed", "effort", "positions", "kinds", "features", "successors", "undecided"):
        fields[name] = getattr(report, name)
    return fields | (counterexample_fields(found) if found else {"start": None})


def counterexample_fields(found: "Counterexample") -> dict[str, Any]:
    fields: dict[str, Any] = {"start": str(found.position)}
    for name in ("fault", "reason", "move", "successor", "traceback", "offers", "suits"):
        fields[name] = getattr(found, name)
    fields["moves"] = move_fields(found.solution) if found.solution else None
    return fields | {"later": counterexample_fields(found.later) if found.later else None}

"""`surecell check`."""

import click

from surecell import checking
from surecell.cli import options
from surecell.cli.options import RuleFlags
from surecell.cli.output import showing_progress
from surecell.cli.verdicts import conclude
from surecell.games import Game


@click.command("check")
@click.argument("file")
@click.option("--plain", is_flag=True, help="Run the checker as plain Python, so as not to trust Numba.")
@options.start_flags
@options.json_flag
def command(file: str, plain: bool, game: Game | None, flags: RuleFlags, as_json: bool) -> int:
    """Check a certificate, and say what it proves."""
    with showing_progress() as progress:
        report = checking.check(options.source_of(file), game, flags.given, plain=plain, progress=progress)
    return conclude(report, as_json)

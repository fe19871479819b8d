"""`surecell check`."""

import click

from surecell.cli import arguments, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import showing_progress
from surecell.cli.verdicts import conclude
from surecell.game.games import Game
from surecell.judging import checking


@click.command("check")
@click.argument("file")
@click.option("--plain", is_flag=True, help="Run the checker as plain Python, so as not to trust Numba.")
@click.option(
    "--verified", is_flag=True, help="Have the checker that is proved sound in Coq accept it too. Needs Coq."
)
@arguments.start_flags
@options.json_flag
def command(
    file: str, plain: bool, verified: bool, game: Game | None, flags: RuleFlags, as_json: bool
) -> int:
    """Check a certificate, and say what it proves."""
    check = checking.check
    if verified:
        from surecell.coq import check_verified

        check = check_verified
    with showing_progress() as progress:
        report = check(arguments.source_of(file), game, flags.given, plain=plain, progress=progress)
    return conclude(report, as_json, verified=verified)

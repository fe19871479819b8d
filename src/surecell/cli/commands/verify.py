"""`surecell verify`."""

import click

from surecell import checking
from surecell.cli import options
from surecell.cli.options import RuleFlags
from surecell.cli.verdicts import conclude
from surecell.games import Game


@click.command("verify")
@click.argument("solution")
@options.start_flags
@options.json_flag
def command(solution: str, game: Game | None, flags: RuleFlags, as_json: bool) -> int:
    """Replay a solution file."""
    return conclude(checking.verify(options.source_of(solution), game, flags.given), as_json)

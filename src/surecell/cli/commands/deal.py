"""`surecell deal`."""

import click

from surecell.cli import arguments, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, about, print_answer
from surecell.notation.writing.boards import write_board


@click.command("deal", context_settings=arguments.TAKES_A_GAME)
@click.argument("number", metavar="N", callback=arguments.refuse_flag)
@options.rule_flags
@options.json_flag
def command(number: str, flags: RuleFlags, as_json: bool) -> int:
    """Print a deal, one column a line. N is 1 to 2^33-1, -1 or -2.

    The numbers are Microsoft's and FreeCell Pro's. Another program's has a prefix: pysol:, greenfelt:,
    solvitaire:, klondike-solver: or microsoft: (the Solitaire Collection's Klondike).
    """
    game = arguments.deal_named(number, flags)
    print_answer(as_json, about(game), write_board(game.start).removesuffix("\n"))
    return Status.YES

"""`surecell deal`."""

import click

from surecell.base.errors import InputError
from surecell.cli import arguments, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, about, print_answer
from surecell.game.dealing import DEAL_NAME
from surecell.notation.writing.boards import write_board


@click.command("deal", context_settings=arguments.TAKES_A_GAME)
@click.argument("number", metavar="N", callback=arguments.refuse_flag)
@options.rule_flags
@options.json_flag
def command(number: str, flags: RuleFlags, as_json: bool) -> int:
    """Print a deal, one column a line. N is 1 to 2^33-1, -1 or -2.

    The numbers are Microsoft's and FreeCell Pro's. PySol's own from 32000 up are another shuffle.
    """
    if not (name := DEAL_NAME.fullmatch(number)):
        raise InputError(f"{number[:40]!r} is not a deal number")
    game = arguments.numbered_game(int(name[1]), flags)
    print_answer(as_json, about(game), write_board(game.start).removesuffix("\n"))
    return Status.YES

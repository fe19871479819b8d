"""`surecell fc-solve`."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from surecell.base.errors import InputError
from surecell.base.files import name_of, writing
from surecell.base.text import quoted, read_bytes
from surecell.cli import arguments, destinations
from surecell.cli.failures import complain, explained
from surecell.game.games import Game
from surecell.notation.boards.reading import LARGEST_BOARD, board_in, read_columns

if TYPE_CHECKING:
    from surecell.standin.arguments import Request

# fc-solve's status for every error. PySolFC takes 1 and 127 to mean that there is no solver.
ERROR = 255

# PySolFC wants this to begin with "fc-solve".
HELP = """fc-solve [flags] [board_file|-]

This is Surecell, standing in for fc-solve. It reads a board, one column a line,
from standard input unless a file is named. Flags apply from left to right.

Rules:   -g, --game, --preset NAME   --freecells-num N   --stacks-num N   --decks-num 1|2
         --sequences-are-built-by alternate_color|suit|rank
         --empty-stacks-filled-by all|kings|none   --sequence-move limited|unlimited
Output:  -m (moves)   -sam (moves and positions)   -p (by columns)   -t (T for 10)
         -sn, -snx (standard notation)   -o FILE   -i (progress)   -sel   -hoi
Presets: -l NAME   takes the flags of that name in a presetrc file
Limit:   -mi, --max-iters N   bounds the search once it has taken two seconds

Flags that tune fc-solve's search are accepted and ignored.
"I could not solve this game." means that a checked certificate shows it to be lost.
At a limit the answer is "Iterations count exceeded."
Every answer exits 0, and every error 255.
"""


class Untouched(click.Command):
    """fc-solve's flags are not of click's kind, so the command gets its arguments as they are."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.params["arguments"] = args
        return []


@click.command("fc-solve", cls=Untouched)
def command(arguments: list[str]) -> int:
    """Take fc-solve's arguments, and print its output."""
    from surecell.standin import launcher
    from surecell.standin.arguments import NotPlayedError, read_arguments

    try:
        run(read_arguments(arguments))
    except BrokenPipeError:
        raise
    except Exception as error:
        is_launched = bool(os.environ.get(launcher.LAUNCHED))
        if is_launched and isinstance(error, NotPlayedError) and (real := launcher.real_fc_solve()):
            del os.environ[launcher.LAUNCHED]  # If that program leads back to us, refuse then.
            import subprocess

            return subprocess.run([real, *arguments], check=False).returncode
        return complain(explained(error)[0], ERROR, prefix="")
    return 0


def run(request: "Request") -> None:
    if request.action == "help":
        click.echo(HELP, nl=False)
    elif request.action == "version":
        from importlib.metadata import version

        # PySolFC chooses its flags by the first "version X.Y.Z".
        click.echo(
            f"fc-solve\nSurecell {version('surecell')}, standing in for libfreecell-solver version 5.0.0"
        )
    else:
        solve(request)


def solve(request: "Request") -> None:
    from surecell.standin.answering import answer

    game = game_for(request)
    output = None if request.output == "-" else request.output
    destinations.require_outputs(output, board=request.board)
    if request.unread:
        click.echo(
            f"Like fc-solve, ignoring what follows the board: {quoted(' '.join(request.unread))}", err=True
        )
    text = answer(game, request, lambda lines: click.echo(lines, nl=False))
    if output is None:
        click.echo(text, nl=False)
    else:
        with writing(output) as file:
            file.write(text.encode())


def game_for(request: "Request") -> Game:
    rules, source = request.rules, arguments.source_of(request.board)
    data = read_bytes(source, LARGEST_BOARD, "a board")
    try:
        start = read_columns(data, rules)
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
    with suppress(InputError):
        if board_in(data, rules, columns_fixed=True).way.endswith("rows"):
            click.echo(
                "This board looks like rows, but like fc-solve we read its lines as columns.", err=True
            )
    return Game(rules, start)

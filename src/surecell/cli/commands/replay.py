"""`surecell replay`."""

import sys
from dataclasses import replace

import click

from surecell.base.errors import InputError
from surecell.base.files import name_of
from surecell.cli import arguments, destinations, options
from surecell.cli.applying import require_conventions_apply
from surecell.cli.options import RuleFlags
from surecell.cli.verdicts import conclude
from surecell.game.games import Game
from surecell.notation.solutions.conventions import Conventions


@click.command("replay")
@click.argument("solution")
@click.option("--html", metavar="FILE", help="Write a web page that plays it, instead of drawing it here.")
@click.option("--step", is_flag=True, help="Show one board at a time, and move with the arrow keys.")
@arguments.start_flags
@options.convention_flags
@options.json_flag
def command(
    solution: str,
    html: str | None,
    step: bool,
    game: Game | None,
    flags: RuleFlags,
    conventions: Conventions,
    as_json: bool,
) -> int:
    """Step through a solution, in any notation.

    Draws the board after each move, up to the first bad one, and ends with the checker's verdict.
    With `--html -` the page is printed, and the verdict goes to standard error.
    """
    from surecell.answers.replaying import replay
    from surecell.display.terminal import Screen, frames_of, step_through

    if html == "-" and as_json:
        raise InputError("--json and '--html -' both want standard output")
    if step and (html is not None or as_json or not sys.stdout.isatty()):
        raise InputError("--step needs a terminal, and goes with neither --html nor --json")
    if html is not None and html != "-":
        destinations.require_outputs(html, solution=solution)
    source = arguments.opening_source(solution)
    played = replay(source, game, flags.given, layout=flags.layout, conventions=conventions)
    require_conventions_apply(played.report.game.rules, conventions)
    frames = frames_of(played.positions, played.turns, played.bad_move)
    if html == "-":
        click.echo(played.html().encode(), nl=False)
    elif html is not None:
        played.save_html(html)
        click.echo(f"Wrote {name_of(html)}.", err=True)
    elif step and played.positions:
        step_through(Screen(played.report.game.rules), list(frames), read_keys)
    elif not as_json:
        screen = Screen(played.report.game.rules)
        for frame in frames:
            screen.draw_frame(frame)
    # The board that a rejection would end with has been drawn already.
    return conclude(
        played.report if as_json else replace(played.report, position=None), as_json, err=html == "-"
    )


def read_keys() -> str:
    try:
        return click.getchar()
    except EOFError:
        return ""

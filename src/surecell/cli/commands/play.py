"""`surecell play`."""

import threading

import click

from surecell.base.limits import Limits
from surecell.cli import arguments, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status


@click.command("play", context_settings=arguments.TAKES_A_GAME)
@click.argument("game", required=False, callback=arguments.refuse_flag)
@arguments.read_as_flag
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free port.")
@click.option("--no-open", is_flag=True, help="Print the address, but open no browser.")
@options.rule_flags
@options.limit_flags
def command(game: str | None, port: int, no_open: bool, flags: RuleFlags, limits: Limits) -> int:
    """Play in your browser, with hints, solutions and certificates.

    Serves the page to this machine alone, until Ctrl-C. Rule flags without a GAME open deal 1.
    """
    import webbrowser

    from surecell.web.serving import serve_page

    if game is None and flags.given:
        game = "1"
    with serve_page(
        None if game is None else arguments.read_game(game, flags), port=port, limits=limits
    ) as server:
        click.echo(server.address)
        click.echo("Surecell is at that address until you press Ctrl-C.", err=True)
        if not no_open:  # With some browsers this returns only when they quit.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.wait()
    return Status.YES

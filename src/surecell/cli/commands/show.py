"""`surecell show`."""

import click

from surecell.cli import arguments, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, about, print_json
from surecell.game.dealing import PYSOL_NOTE
from surecell.game.naming import with_number
from surecell.game.numbering import LAST_TRIED, can_be_found, shows_its_order
from surecell.game.sources import FIRST_PYSOL_SHUFFLE
from surecell.game.variants import whose_rules
from surecell.notation.solutions.conventions import Conventions


@click.command("show", context_settings=arguments.TAKES_A_GAME)
@arguments.game_argument
@arguments.opening_flags
@options.rule_flags
@options.json_flag
def command(game: str, after: str | None, conventions: Conventions, flags: RuleFlags, as_json: bool) -> int:
    """Draw a position as it was read, and find its deal's number."""
    shown = with_number(
        arguments.after_opening(arguments.read_game(game, flags, unseen=True), after, conventions),
        flags.layout,
    )
    if as_json:
        print_json(about(shown))
        return Status.YES
    from surecell.display.terminal import Screen

    screen = Screen(shown.rules)
    screen.draw(shown.start)
    if shown.deal is not None or shown.source:
        screen.say(f"This is {shown}.")
        if (shown.deal or 0) >= FIRST_PYSOL_SHUFFLE:
            screen.say(f"{PYSOL_NOTE}: there, ask for ms{shown.deal}.")
    elif shows_its_order(flags.layout):
        screen.say(f"This position{whose_rules(shown.rules)} is not the start of a numbered deal.")
    elif can_be_found(flags.layout):
        screen.say(
            f"This position{whose_rules(shown.rules)} is not the start of a deal up to {LAST_TRIED:,}."
        )
    else:
        screen.say(f"The cards of {flags.layout} do not tell a deal's number.")
    return Status.YES

"""`surecell show`."""

from dataclasses import replace

import click

from surecell.cli import arguments, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, about, print_json
from surecell.game.games import (
    FIRST_PYSOL_SHUFFLE,
    PYSOL_NOTE,
    Game,
    as_freecell,
    changed_rules,
    is_plain_layout,
)
from surecell.game.numbering import find_deal, shows_its_order
from surecell.notation.conventions import Conventions


@click.command("show", context_settings=arguments.TAKES_A_GAME)
@arguments.game_argument
@arguments.opening_flags
@options.rule_flags
@options.json_flag
def command(game: str, after: str | None, conventions: Conventions, flags: RuleFlags, as_json: bool) -> int:
    """Draw a position as it was read, and find its deal's number."""
    shown = numbered(arguments.after_opening(arguments.read_game(game, flags), after, conventions), flags)
    if as_json:
        print_json(about(shown))
        return Status.YES
    from surecell.display.terminal import Screen

    screen = Screen(shown.rules)
    screen.draw(shown.start)
    if shown.deal is not None:
        screen.say(f"This is {shown}.")
        if shown.deal >= FIRST_PYSOL_SHUFFLE:
            screen.say(f"{PYSOL_NOTE}: there, ask for ms{shown.deal}.")
    elif shows_its_order(flags.layout):
        screen.say(f"This position{changed_rules(shown.rules)} is not the start of a numbered deal.")
    else:
        screen.say(f"The cards of {flags.layout} do not tell a deal's number.")
    return Status.YES


def numbered(game: Game, flags: RuleFlags) -> Game:
    """The game with its number, as its preset or else as FreeCell deals."""
    is_special = not is_plain_layout(flags.layout) and shows_its_order(flags.layout)
    for layout in [flags.layout] * is_special + ["freecell"]:
        if game.deal is None and (number := find_deal(as_freecell(game, "show")[1], layout)) is not None:
            return replace(game, deal=number, layout=layout)
    return game

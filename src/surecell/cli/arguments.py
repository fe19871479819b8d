"""Reading the arguments that name a game, an opening or a file."""

import dataclasses
import functools
import os
import re
import sys
from typing import Any, BinaryIO

import click

from surecell.base.errors import InputError
from surecell.base.files import Source, name_of
from surecell.base.plurals import counted
from surecell.base.text import read_bytes
from surecell.cli.applying import require_conventions_apply
from surecell.cli.options import Command, RuleFlags, convention_flags, rule_flags, together
from surecell.cli.several import SeveralGamesError, for_each_game, game_in_turn
from surecell.game import dealing, games, sources
from surecell.game.decks import DEALT_BY
from surecell.game.games import Game, game_of
from surecell.game.presets import PRESETS
from surecell.notation.boards.choosing import WAYS
from surecell.notation.boards.dealing import Told
from surecell.notation.boards.exact import POSITION_LINE
from surecell.notation.boards.reading import LARGEST_BOARD, boards_in, game_from
from surecell.notation.cards import holds_a_game
from surecell.notation.solutions.conventions import Conventions
from surecell.spec.deals import LAST_DEAL

# Lets the deals -1 and -2 through as arguments; `game_argument` still refuses unknown flags.
TAKES_A_GAME = {"ignore_unknown_options": True}


def refuse_flag(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    for word in value if parameter.nargs == -1 else [value or ""]:
        if re.match("-[^0-9]", word):
            raise click.NoSuchOption(word)
    return value


def kept(context: click.Context, parameter: click.Parameter, value: str | None) -> None:
    context.meta[str(parameter.name)] = value


read_as_flag = together(
    click.option(
        "--read-as",
        type=click.Choice(list(WAYS)),
        metavar="WAY",
        expose_value=False,
        callback=kept,
        help=f"What a board's lines are, where that is in doubt. One of {', '.join(WAYS)}.",
    ),
    click.option(
        "--dealt-by",
        type=click.Choice(DEALT_BY),
        expose_value=False,
        callback=kept,
        help="How a deck, given as its cards in order, is laid out. The rest is the stock, next card first.",
    ),
)

# For `read_game`.
game_argument = together(click.argument("game", callback=refuse_flag), read_as_flag, for_each_game)


def source_of(name: str) -> Source:
    return standard_input() if name == "-" else name


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def read_game(word: str, flags: RuleFlags, *, unseen: bool = False) -> Game:
    """A GAME argument. A bare number is a deal even if a file has that name."""
    if dealing.DEAL_NUMBER.fullmatch(word):
        return numbered_game(int(word), flags)
    return game_of(game_in_turn() or board_game(word, flags), unseen=unseen)


def deal_named(word: str, flags: RuleFlags) -> Game:
    """A deal by our number, or by another program's."""
    if ours := dealing.DEAL_NAME.fullmatch(word.strip()):
        return numbered_game(int(ours[1]), flags)
    if not sources.is_deal_name(word):
        raise InputError(f"{word[:40]!r} is not a deal number")
    name = sources.read_deal_name(word)
    flags = dataclasses.replace(flags, preset=flags.preset or name.preset)
    return games.named_game(name, flags.rules, flags.layout)


def numbered_game(number: int, flags: RuleFlags) -> Game:
    if number > LAST_DEAL:
        raise InputError(
            f"there is no deal {number}: deals run from 1 to {LAST_DEAL}, with -1 and -2."
            f" {dealing.PYSOL_NOTE}, so ask for pysol:{number}"
        )
    if (
        flags.changes.get("decks") == 2
        and flags.layout in PRESETS
        and not dealing.is_plain_layout(flags.layout)
    ):
        raise InputError(f"--decks 2 does not apply to a numbered deal of {flags.layout}; give a board file")
    return games.numbered_game(number, flags.rules, flags.layout)


def board_game(word: str, flags: RuleFlags) -> Game:
    """The game of a board file or else of `#617`, `ms617`, `pysol:617`, a position line or a deck.

    Unless a flag says how many columns there are, the board may.
    """
    is_file, rules = os.path.lexists(word), flags.rules
    if not is_file and (dealing.DEAL_NAME.fullmatch(word.strip()) or sources.is_deal_name(word)):
        return deal_named(word, flags)
    if not is_file and (POSITION_LINE.match(word) or word.count(";") > 1):
        name, data = "the position line", os.fsencode(word)
    elif not is_file and holds_a_game(word):
        name, data = "the cards", os.fsencode(word)
    else:
        source = source_of(word)
        name, data = name_of(source), read_bytes(source, LARGEST_BOARD, "a board")
    is_fixed = bool(flags.preset) or "columns" in flags.changes
    meta = click.get_current_context().meta
    try:
        found = boards_in(
            data, rules, is_fixed, Told(meta.get("read_as"), meta.get("dealt_by"), flags.layout)
        )
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    for reading in found:
        if reading.note:
            click.echo(
                f"Read {name}{f' at line {reading.line}' * (len(found) > 1)} {reading.note}.", err=True
            )
    read = [(reading.line, game_from(reading, rules, flags.layout)) for reading in found]
    if read[1:]:
        raise SeveralGamesError(name, read)
    return read[0][1]


OPENING_HELP = "Start after these moves: a file, or standard notation such as '3a 72'."
# For `after_opening`.
opening_flags = together(click.option("--after", metavar="OPENING", help=OPENING_HELP), convention_flags)


def opening_source(after: str) -> Source:
    """An OPENING or a SOLUTION: a file if there is one of that name, or else the moves themselves."""
    from surecell.notation.solutions.parsing import is_typed

    is_text = not os.path.lexists(after) and is_typed(after)
    return os.fsencode(after) if is_text else source_of(after)


def after_opening(game: Game, after: str | None, conventions: Conventions) -> Game:
    require_conventions_apply(game.rules, conventions)
    if not after:
        return game
    from surecell.answers.hinting import is_unseen, played, played_unseen

    steps, left, way = (played_unseen if is_unseen(game) else played)(
        game, opening_source(after), conventions
    )
    reading = f", read as {way}" if way else ""
    click.echo(f"Starting after {counted(len(steps), 'move')} of {game}{reading}.", err=True)
    return left


def start_flags(command: Command) -> Command:
    """Add --deal, --board and the rule flags. The command receives `flags`, and `game` or None."""

    @functools.wraps(command)
    def gathered(deal: str | None, board: str | None, flags: RuleFlags, **arguments: Any) -> int:
        if deal is not None and board is not None:
            raise click.UsageError("give --deal or --board, not both")
        game = None if deal is None else deal_named(deal, flags)
        return command(game=game if board is None else board_game(board, flags), flags=flags, **arguments)

    return together(
        click.option("--deal", metavar="N", help="The deal that the file must be about."),
        click.option("--board", metavar="GAME", help="The board that the file must be about."),
        read_as_flag,
        rule_flags,
    )(gathered)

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
from surecell.base.text import read_bytes
from surecell.cli.options import Command, RuleFlags, convention_flags, rule_flags, with_options
from surecell.cli.output import counted
from surecell.game import games
from surecell.game.games import Game, game_of
from surecell.notation.arranging import BY_COLUMNS
from surecell.notation.boards import LARGEST_BOARD, board_in
from surecell.notation.conventions import Conventions

# Lets the deals -1 and -2 through as arguments; `game_argument` still refuses unknown flags.
TAKES_A_GAME = {"ignore_unknown_options": True}


def refuse_flag(context: click.Context, parameter: click.Parameter, value: str) -> str:
    if re.match("-[^0-9]", value):
        raise click.NoSuchOption(value)
    return value


game_argument = click.argument("game", callback=refuse_flag)


def source_of(name: str) -> Source:
    return standard_input() if name == "-" else name


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def read_game(word: str, flags: RuleFlags) -> Game:
    """A GAME argument: a deal number, a board file, or - for standard input."""
    if games.DEAL_NUMBER.fullmatch(word):
        return numbered_game(int(word), flags)
    return board_game(word, flags)


def numbered_game(number: int, flags: RuleFlags) -> Game:
    return games.numbered_game(number, flags.rules, flags.layout)


def board_game(name: str, flags: RuleFlags) -> Game:
    """A board file's game. Unless a flag says how many columns there are, the board may."""
    source, rules = source_of(name), flags.rules
    data = read_bytes(source, LARGEST_BOARD, "a board")
    try:
        start, how = board_in(data, rules, columns_fixed=bool(flags.preset) or "columns" in flags.changes)
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
    columns = len(start.columns)
    if how != BY_COLUMNS or columns != rules.columns or sys.stderr.isatty():
        click.echo(f"Read {name_of(source)} {how}: {columns} columns.", err=True)
    return game_of(start, dataclasses.replace(rules, columns=columns))


def opening_flags(command: Command) -> Command:
    """Add --after and the convention flags, for `after_opening`."""
    after_help = "Start after these moves: a file, or standard notation such as '3a 72'."
    return click.option("--after", metavar="OPENING", help=after_help)(convention_flags(command))


def opening_source(after: str) -> Source:
    """An OPENING argument: a file if there is one of that name, or else the moves themselves."""
    from surecell.notation.parsing import is_moves

    is_text = not os.path.lexists(after) and any(map(is_moves, after.split()))
    return os.fsencode(after) if is_text else source_of(after)


def after_opening(game: Game, after: str | None, conventions: Conventions) -> Game:
    if not after:
        return game
    from surecell.answers.verifying import opening

    played, left = opening(opening_source(after), game, conventions)
    reading = f", read as {played.report.reading}" if played.report.reading else ""
    click.echo(f"Starting after {counted(len(played.steps), 'move')} of {game}{reading}.", err=True)
    return left


def start_flags(command: Command) -> Command:
    """Add --deal, --board and the rule flags. The command receives `flags`, and `game` or None."""

    @functools.wraps(command)
    def gathered(deal: int | None, board: str | None, flags: RuleFlags, **arguments: Any) -> int:
        if deal is not None and board is not None:
            raise click.UsageError("give --deal or --board, not both")
        game = None if deal is None else numbered_game(deal, flags)
        return command(game=game if board is None else board_game(board, flags), flags=flags, **arguments)

    return with_options(
        rule_flags(gathered),
        [
            click.option("--deal", type=int, metavar="N", help="The deal that the file must be about."),
            click.option("--board", metavar="FILE", help="The board that the file must be about."),
        ],
    )

"""The arguments and flags that several commands share."""

import dataclasses
import functools
import math
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO

import click

from surecell import games
from surecell.cli.output import counted
from surecell.errors import InputError
from surecell.files import Source, is_same_file, name_of, require_writable
from surecell.games import Game, game_of
from surecell.limits import Limits
from surecell.movetest.settings import CLAIMS
from surecell.notation.arranging import BY_COLUMNS
from surecell.notation.boards import LARGEST_BOARD, board_in
from surecell.notation.conventions import AUTOPLAY, TO_EMPTY, Conventions
from surecell.notation.text import read_bytes
from surecell.presets import PRESETS, preset_named
from surecell.spec.rules import Build, EmptyColumn, Rules, SequenceMove

Command = Callable[..., int]

# Lets the deals -1 and -2 through as arguments; `game_argument` still refuses unknown flags.
TAKES_A_GAME = {"ignore_unknown_options": True}


@dataclass(frozen=True)
class RuleFlags:
    """The rule flags as they were given."""

    preset: str | None
    changes: dict[str, Any]

    @property
    def rules(self) -> Rules:
        return dataclasses.replace(PRESETS[self.preset or "freecell"], **self.changes)

    @property
    def layout(self) -> str:
        """The preset whose way of dealing a number follows."""
        return self.preset or "freecell"

    @property
    def given(self) -> Rules | dict[str, Any]:
        """Only what the flags say; a preset says everything."""
        return self.rules if self.preset else self.changes


def with_options(command: Command, options: list[Callable[[Command], Command]]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def rule_flags(command: Command) -> Command:
    """Add the rule flags, which the command receives as `flags`."""

    @functools.wraps(command)
    def gathered(preset: str | None, **arguments: Any) -> int:
        values = {field.name: arguments.pop(field.name) for field in dataclasses.fields(Rules)}
        changes = {name: value for name, value in values.items() if value is not None}
        return command(flags=RuleFlags(preset, changes), **arguments)

    def one_of(setting: type[Build | EmptyColumn | SequenceMove]) -> click.Choice[str]:
        return click.Choice([value.value for value in setting])

    preset_help = f"A game's rules and deals; other rule flags override it. One of {', '.join(PRESETS)}."
    return with_options(
        gathered,
        [
            click.option("--game", "preset", type=preset_named, metavar="PRESET", help=preset_help),
            click.option("--cells", type=click.IntRange(0, 8), metavar="N", help="Cells; standard is 4."),
            click.option(
                "--columns", type=click.IntRange(1, 18), metavar="N", help="Columns; standard is 8."
            ),
            click.option("--build", type=one_of(Build), help="How cards go on each other."),
            click.option("--empty-column", type=one_of(EmptyColumn), help="What fills an empty column."),
            click.option(
                "--sequence-move", type=one_of(SequenceMove), help="Whether a run needs free space."
            ),
        ],
    )


def size_in_bytes(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([KMGT])I?)?B?", text.upper())
    if not match:
        raise ValueError(f"{text!r} is not a size such as 500M or 4G")
    return math.ceil(float(match[1]) * (1 << 10 * " KMGT".index(match[2] or " ")))


def limit_flags(command: Command) -> Command:
    """Add the limits, which the command receives as `limits`."""

    @functools.wraps(command)
    def gathered(
        max_positions: int | None, max_memory: int | None, timeout: float | None, **arguments: Any
    ) -> int:
        limits = Limits(max_positions=max_positions, max_memory=max_memory, timeout=timeout)
        return command(limits=limits, **arguments)

    seconds = click.FloatRange(0, min_open=True)
    memory_help = "Give up before the process takes this much, such as 4G. Default: most of what is free."
    return with_options(
        gathered,
        [
            click.option(
                "--max-positions", type=click.IntRange(1), metavar="N", help="The most one search holds."
            ),
            click.option("--max-memory", type=size_in_bytes, metavar="SIZE", help=memory_help),
            click.option(
                "--timeout", type=seconds, metavar="SECONDS", help="Give up on a deal after this long."
            ),
        ],
    )


def move_test_flags(command: Command) -> Command:
    """Add the flags of a move function's test, which the command receives under their own names."""
    claim_help = (
        "exact (the default): the rules' successors, no more and no fewer. legal: each successor can be"
        " reached by legal moves. keeps-wins: legal, and the moves on offer win every winnable position."
    )
    seed_help, effort_help = "Vary the positions. One seed, one run.", "Do this many times the usual work."
    timeout_help = "For one answer; the default is 5."
    return with_options(
        command,
        [
            click.option("--claim", type=click.Choice(CLAIMS), default="exact", help=claim_help),
            click.option("--seed", type=int, default=0, metavar="N", help=seed_help),
            click.option("--effort", type=float, default=1, metavar="FACTOR", help=effort_help),
            click.option("--timeout", type=float, default=5, metavar="SECONDS", help=timeout_help),
        ],
    )


def refuse_flag(context: click.Context, parameter: click.Parameter, value: str) -> str:
    if re.match("-[^0-9]", value):
        raise click.NoSuchOption(value)
    return value


json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead.")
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


def convention_flags(command: Command) -> Command:
    """Add the flags that pin how standard notation is read, which the command receives as `conventions`."""

    @functools.wraps(command)
    def gathered(
        autoplay: str | None, autoplay_at_start: bool | None, to_empty: str | None, **arguments: Any
    ) -> int:
        conventions = Conventions(autoplay=autoplay, autoplay_at_start=autoplay_at_start, to_empty=to_empty)
        return command(conventions=conventions, **arguments)

    return with_options(
        gathered,
        [
            click.option(
                "--autoplay",
                type=click.Choice(list(AUTOPLAY)),
                help="In standard notation, which cards go home unasked. Default: try each.",
            ),
            click.option(
                "--autoplay-at-start/--no-autoplay-at-start",
                default=None,
                help="Whether they do so before the first move too.",
            ),
            click.option(
                "--to-empty",
                type=click.Choice(list(TO_EMPTY)),
                help="What a bare move to an empty column takes.",
            ),
        ],
    )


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
    from surecell.playthrough import opening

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


def require_spared(solution: str, path: str) -> None:
    """For a command with `start_flags` that reads a solution: `path` is neither that nor the board."""
    require_outputs(solution, path, kept="solution")
    require_outputs(click.get_current_context().params["board"], path)


def require_outputs(read: str | None, *paths: str | None, kept: str = "board") -> None:
    """Refuse paths that cannot be written, or that would overwrite the file `read`, which holds `kept`."""
    for path in paths:
        if path == "-":
            raise InputError("give a file to write to, not '-': standard output is for the verdict")
        if path is not None:
            require_writable(path)
            if read and is_same_file(read, path):
                raise InputError(f"{path}: writing there would overwrite the {kept}")

"""An answer for each game of a file that holds several."""

import functools
from typing import Any

import click

from surecell.base.errors import InputError
from surecell.cli.options import Command
from surecell.cli.output import Status
from surecell.game.games import Game

WRITING = ("output", "certificate", "hardness_evidence", "html")  # The arguments that name one file.
WORST_FIRST = (Status.FAULT, Status.NO, Status.UNKNOWN, Status.YES)


class SeveralGamesError(InputError):
    """Its message is for the commands that take only one."""

    def __init__(self, name: str, games: list[tuple[int, Game]]) -> None:
        super().__init__(f"{name} holds {len(games)} games, the second from line {games[1][0]}; give one")
        self.games = games


def game_in_turn() -> Game | None:
    """The one that the command is being run for, if its file has several."""
    game: Game | None = click.get_current_context().meta.get("game in turn")
    return game


def for_each_game(command: Command) -> Command:
    """Run a command again for each game, if reading its GAME raises SeveralGamesError."""

    @functools.wraps(command)
    def run(**arguments: Any) -> int:
        try:
            return command(**arguments)
        except SeveralGamesError as error:
            if any(arguments.get(name) not in (None, "-") for name in WRITING):
                raise InputError(
                    f"{error}, since each would write the same file;"
                    " `sweep --games-from` keeps evidence for many"
                ) from None
            games = error.games
        statuses = []
        for number, (line, game) in enumerate(games, 1):
            click.get_current_context().meta["game in turn"] = game
            if not arguments.get("as_json"):
                click.echo("\n" * (number > 1) + f"# Game {number} of {len(games)}, from line {line}")
            statuses.append(Status(command(**arguments)))
        return min(statuses, key=WORST_FIRST.index)

    return run

"""A game on the table, with the moves made and those that Redo would make."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from surecell.base.errors import InputError
from surecell.game.games import Game
from surecell.game.play import AnyPosition, apply_move, as_patience
from surecell.spec.rules import IllegalMoveError, Move
from surecell.spec.unseen import has_unseen, shows_unseen

MOST_MOVES = 5000  # Every request plays them all again, and an address holds them all.

Go = tuple[Move, ...]
"""What one Undo takes back: a player's move, and then those of autoplay."""


@dataclass(frozen=True)
class History:
    preset: str
    """The name that the game was picked by, which its rules alone may not tell."""
    game: Game
    goes: tuple[Go, ...] = ()
    reached: tuple[AnyPosition, ...] = ()
    """The position after each go."""
    at: int = 0
    """How many goes have been played."""

    def after(self, goes: int) -> AnyPosition:
        return self.reached[goes - 1] if goes else self.game.start

    @property
    def now(self) -> AnyPosition:
        return self.after(self.at)

    @property
    def here(self) -> Game:
        """The game that a verdict on the table is about."""
        return Game(self.game.rules, self.now) if self.at else self.game

    def followed_by(self, goes: Iterable[Go]) -> "History":
        """The same place, with these goes to come. Raises InputError if one is illegal."""
        line, reached, position = [*self.goes[: self.at], *goes], list(self.reached[: self.at]), self.now
        if sum(map(len, line)) > MOST_MOVES:
            raise InputError(f"the page holds at most {MOST_MOVES:,} moves of one game")
        has_blanks = has_unseen(as_patience(position))
        for go in line[self.at :]:
            try:
                for move in go:
                    if has_blanks and shows_unseen(as_patience(position)):
                        raise IllegalMoveError("say first which card has turned up")
                    position = apply_move(self.game.rules, position, move)
            except IllegalMoveError as error:
                raise InputError(f"move {len(reached) + 1} is illegal: {error}") from None
            reached.append(position)
        return replace(self, goes=tuple(line), reached=tuple(reached))

    def wound_to(self, at: int) -> "History":
        if not 0 <= at <= len(self.goes):
            raise InputError(f"there is no move {at}: the game has {len(self.goes)}")
        return replace(self, at=at)

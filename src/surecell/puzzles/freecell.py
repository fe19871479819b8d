"""The spec as a puzzle. It is slow, and is here to tie the two kinds of certificate together."""

import logging
from collections.abc import Iterator

from surecell.base.errors import InputError
from surecell.game.dealing import DEAL_NUMBER
from surecell.game.games import Game, as_freecell, deal
from surecell.notation.boards.reading import board_in
from surecell.spec import rules
from surecell.spec.rules import STANDARD, Position


class FreeCell:
    """Standard FreeCell. A level is a deal number or a board."""

    name = "freecell"

    def __init__(self, level: str) -> None:
        if DEAL_NUMBER.fullmatch(level.strip()):
            self.first = deal(int(level))
            return
        try:
            reading = board_in(level, STANDARD, columns_fixed=True)
        except InputError as error:  # It may name flags, which a level does not take.
            raise InputError(f"'surecell show' says of this level: {error}") from None
        self.first = as_freecell(Game(STANDARD, reading.position), "this puzzle")[1]
        if reading.note:
            logging.getLogger("surecell").info("Read the level %s.", reading.note)

    def start(self) -> Position:
        return self.first

    def moves(self, position: Position) -> Iterator[tuple[str, Position]]:
        for move in rules.basic_moves(STANDARD, position):
            card = rules.cards_at(position, move.source)[-1]
            yield f"{card} from {move.source} to {move.target}", rules.apply_move(STANDARD, position, move)

    def won(self, position: Position) -> bool:
        return rules.is_won(position)

    def canonical(self, position: Position) -> Position:
        return rules.canonical(position)

    def encode(self, position: Position) -> str:
        return str(position)

    def score(self, position: Position) -> int:
        """Cards that are not home, cards in cells, and cards that lie on a lower one."""
        blocking = sum(
            card.rank > min(under.rank for under in column[: depth + 1])
            for column in position.columns
            for depth, card in enumerate(column)
        )
        return 2 * (52 - sum(position.home)) + sum(card is not None for card in position.cells) + 2 * blocking

    def show(self, position: Position) -> str:
        from surecell.display.board import draw_board

        return str(draw_board(position))

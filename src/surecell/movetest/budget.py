"""Counting work rather than time, so that a seed repeats a run on any machine."""

from dataclasses import dataclass

from surecell.game.play import AnyRules, is_freecell
from surecell.movetest.boards.board import DOWN, Board

# What each step costs, in units of about 10 microseconds. A call is priced as if to the spec itself.
STEP, SAMPLE, CALL, SOLVE = 1, 60, 230, 700
RUN = 850_000
SHRINKING = 500_000


@dataclass
class Budget:
    left: int

    def spend(self, units: int) -> None:
        self.left -= units

    def spend_on_call(self, rules: AnyRules, board: Board) -> None:
        """The patiences' rulebook tries every face-up card, and every other source, on every target."""
        sources = (
            sum(card < DOWN for column in board.columns for card in column) + rules.cells + len(board.home)
        ) + len(board.reserve)
        self.spend(CALL if is_freecell(rules) else 150 + 3 * (rules.columns + rules.cells) * sources)

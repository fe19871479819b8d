"""How hard a game is for a player: the fewest cells that win it, or how often a plain player does."""

from dataclasses import dataclass, replace

from surecell.answers.hinting import Searches
from surecell.base.limits import Limits, Progress
from surecell.base.watcher import Watcher
from surecell.game.games import Game, game_of
from surecell.game.play import AnyPosition, AnyRules, as_patience
from surecell.game.settings import widened
from surecell.game.variants import freecell_rules
from surecell.judging.evidence import Certificate, Solution
from surecell.spec.rules import Position, Rules

MOST_CELLS = 8


@dataclass(frozen=True, kw_only=True)
class Hardness:
    """Checked bounds on the fewest cells that win. An extra cell never hurts, so two files settle it."""

    game: Game
    solution: Solution | None
    """A win with `at_most` cells."""
    certificate: Certificate | None
    """That there is none with one cell fewer than `at_least`. None if the cards in cells are the bound."""
    reason: str | None = None
    """The limit that kept the bounds apart."""

    @property
    def at_least(self) -> int:
        """9 if no number of cells that the rules can have is enough."""
        return self.certificate.game.rules.cells + 1 if self.certificate else cells_in_use(self.game.start)

    @property
    def at_most(self) -> int | None:
        return self.solution.game.rules.cells if self.solution else None

    @property
    def cells(self) -> int | None:
        """The fewest cells that win, if the bounds meet."""
        return self.at_most if self.at_least == self.at_most else None


def cells_in_use(start: AnyPosition) -> int:
    return sum(card is not None for card in start.cells)


def with_cells(game: Game, cells: int) -> Game:
    """The same cards, with those in cells moved to the first cells."""
    start = replace(game.start, cells=tuple(card for card in game.start.cells if card is not None))
    return game_of(replace(game, rules=replace(game.rules, cells=cells), start=start))


def hardness(
    game: int | str | Position | Game,
    rules: Rules | None = None,
    *,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Hardness:
    """Find the fewest cells that win, with the other rules as they are. The timeout is for the whole."""
    asked, searches = game_of(game, rules), Searches(limits, progress)
    freecell_rules(asked.rules, "hardness")
    found = Hardness(game=asked, solution=None, certificate=None)
    # Upwards, as the fewer the cells, the smaller the certificate.
    for cells in range(found.at_least, MOST_CELLS + 1):
        result = searches.decide(with_cells(asked, cells), share=0.5 if cells < MOST_CELLS else 1, short=True)
        found = replace(found, solution=result.solution, certificate=result.certificate or found.certificate)
        if result.solution:
            break
    is_settled = found.cells is not None or found.at_least > MOST_CELLS
    return found if is_settled else replace(found, reason=searches.reason)


def ease(
    game: int | str | AnyPosition | Game,
    rules: AnyRules | None = None,
    *,
    seed: int = 0,
    progress: Progress | None = None,
) -> float:
    """An estimate: the share of seeded plays that a plain player wins without seeing the face-down cards.

    It is no verdict, since that player never wins some winnable games. Its effort is fixed.
    """
    from surecell.solver.advice.plain.adviser import ease_of

    asked = game_of(game, rules)
    return round(ease_of(widened(asked.rules), as_patience(asked.start), seed, Watcher(None, progress)), 4)

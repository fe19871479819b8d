"""`replay`: a solution file as the turns that a player would see, with the checker's verdict."""

from dataclasses import dataclass
from pathlib import PurePath

from surecell.answers.verifying import playthroughs
from surecell.base.errors import InputError
from surecell.base.files import PathLike, Source, name_of, writing
from surecell.display.bad_move import BadMove, bad_move_at
from surecell.display.page import frames_of, page_of
from surecell.display.turns import Turn, turns_of
from surecell.game.games import Game
from surecell.game.play import AnyPosition, is_position
from surecell.judging.checking import Report, SomeRules
from surecell.notation.solutions.conventions import Conventions


@dataclass(frozen=True, kw_only=True)
class Replay:
    """A solution up to its first bad move."""

    report: Report
    turns: tuple[Turn, ...]
    name: str
    """The file's name, without its folders: the page may be passed on."""
    bad_move: BadMove | None = None

    @property
    def positions(self) -> list[AnyPosition]:
        """The start, and the position after each turn; none if the start is not the 52 cards."""
        game = self.report.game
        start = [game.start] if is_position(game.rules, game.start) else []
        return start + [turn.after for turn in self.turns]

    def html(self) -> str:
        """A web page that plays the solution, and needs no other file."""
        return page_of(
            self.name, self.report, frames_of(self.report, self.positions, self.turns, self.bad_move)
        )

    def save_html(self, path: PathLike) -> None:
        page = self.html()
        with writing(path) as file:
            file.write(page.encode())


def replay(
    solution: Source,
    game: int | str | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    layout: str = "freecell",
    conventions: Conventions | None = None,
) -> Replay:
    """Read one solution in any notation, as `verify` does. Raises InputError if it cannot be parsed."""
    found = playthroughs(solution, game, rules, layout=layout, conventions=conventions)
    played = next(found)
    if next(found, None):
        raise InputError(f"{name_of(solution)}: there are several solutions; pick one with --deal")
    report = played.report
    steps = played.steps if report.move is None else played.steps[: report.move - 1]
    game, bad = report.game, None
    if report.move and played.misstep:
        bad = bad_move_at(game.rules, steps[-1].after if steps else game.start, report.move, played.misstep)
    return Replay(
        report=report, turns=turns_of(game, steps), name=PurePath(name_of(solution)).name, bad_move=bad
    )

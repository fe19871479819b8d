"""Hypothesis as a run's engine: its search, its shrinker, its seed and its example database."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from zlib import crc32

from hypothesis import HealthCheck, Phase, Verbosity, core, find, settings
from hypothesis._settings import local_settings
from hypothesis.errors import NoSuchExample
from hypothesis.strategies import SearchStrategy

from surecell.game.play import AnyPosition, is_position, read_position
from surecell.movetest.boards.board import Board, board_of
from surecell.movetest.boards.deals import Deals
from surecell.movetest.boards.kinds import MIXED, MOSTLY_TIGHT, Sample
from surecell.movetest.boards.strategies import samples, shrinkable
from surecell.movetest.running.trial import Finished, Trial

ROUND = 1000  # Hypothesis holds every example of a search in memory.
FRESH = 400


def seed_in_force(seed: int) -> int:
    """The default seed gives way to pytest's --hypothesis-seed, which may be any word."""
    forced: int | str | None = core.global_force_seed
    if seed or forced is None:
        return seed
    return forced if isinstance(forced, int) else crc32(forced.encode())


def search(trial: Trial, deals: Deals, seed: int) -> None:
    """Try positions until the work is done or one fails."""
    strategy = samples(deals, MOSTLY_TIGHT if trial.judge.claim == "keeps-wins" else MIXED)
    with suppress(Finished):
        for number in count():
            if finds(strategy, trial.refuted_by, f"{seed} {number}"):
                break


def shrink(trial: Trial, deals: Deals) -> None:
    def goes_on(sample: Sample) -> bool:
        trial.improved_by(sample)
        return False

    # These faults may show only on a jammed board, which taking a card out mostly loosens. So first look
    # for a smaller one afresh.
    fault = trial.begin_shrinking().fault
    is_over_the_limit = (fault, trial.judge.claim, trial.last_kind) == ("illegal", "legal", "long run")
    if fault == "loses-win" or is_over_the_limit:
        with suppress(Finished):
            finds(samples(deals, ["long run" if is_over_the_limit else "tight"]), goes_on, "afresh", FRESH)
    with suppress(Finished):
        # The shrinker gives up early on so long a row, and gets further once it is encoded anew.
        best, home = trial.begin_shrinking(), -1
        while (board := board_of(best.position)).cards_home > home:
            home, start = board.cards_home, Sample("given", board, [])
            finds(shrinkable(deals, partial(always, start)), trial.improved_by, str(home), shrinks=True)
            best = trial.best or best
    trial.confirm_hang()


def always(sample: Sample, _chance: Random) -> Sample:
    return sample


def finds(
    strategy: SearchStrategy[Sample],
    condition: Callable[[Sample], bool],
    seed: str,
    examples: int = ROUND,
    shrinks: bool = False,
) -> bool:
    # Nothing that bears on the result is left to the user's profile, so that a seed repeats a run.
    ours = settings(
        max_examples=examples,
        phases=[Phase.generate, Phase.shrink] if shrinks else [Phase.generate],
        deadline=None,
        database=None,
        backend="hypothesis",
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    # Under an outer test's settings, Hypothesis would refuse to run inside @given.
    with local_settings(ours), suppress(NoSuchExample):
        find(strategy, condition, settings=ours, random=Random(seed))
        return True
    return False


class SavedExamples:
    """A function's counterexamples, in the example database of the user's Hypothesis profile."""

    def __init__(self, name: str, deals: Deals, claim: str) -> None:
        self.database, self.rules = settings().database, deals.tables.game
        self.key = ascii(("surecell move test 2", name, self.rules, deals.layout, claim)).encode()

    def save(self, position: AnyPosition) -> None:
        if self.database is not None:
            self.database.save(self.key, str(position).encode())

    def replay(self, trial: Trial) -> None:
        """Try each again, and forget those that no longer fail."""
        if self.database is None:
            return
        for line in sorted(self.database.fetch(self.key)):
            board = self.board_in(line)
            if board and trial.ask_about(Sample("remembered", board, [])):
                return
            self.database.delete(self.key, line)

    def board_in(self, line: bytes) -> Board | None:
        try:
            position = read_position(self.rules, line.decode())
        except ValueError:
            return None
        return board_of(position) if is_position(self.rules, position) else None

"""A whole test of a move function, or a test at given positions."""

import math
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import wraps
from typing import ParamSpec

from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.base.text import quoted
from surecell.game.play import AnyPosition, AnyRules, read_position
from surecell.game.starts import fitted
from surecell.harness.settings import require_claim, require_settings
from surecell.movetest.adapters import (
    Adapter,
    DirectFunction,
    GuardedFunction,
    MoveFunction,
    ProgramFunction,
    name_of,
)
from surecell.movetest.boards.board import Board, board_of
from surecell.movetest.boards.deals import Deals, deals_of
from surecell.movetest.boards.kinds import Sample, last_move
from surecell.movetest.budget import RUN, Budget
from surecell.movetest.claims.judge import Judge
from surecell.movetest.report import MoveReport
from surecell.movetest.running.engine import SavedExamples, search, seed_in_force, shrink
from surecell.movetest.running.trial import Trial
from surecell.movetest.settings import MOVE_CLAIMS, MoveClaim
from surecell.spec.rules import STANDARD

Options = ParamSpec("Options")


def check_moves(
    function: MoveFunction | str | None = None,
    rules: AnyRules = STANDARD,
    *,
    command: str | None = None,
    claim: MoveClaim = "exact",
    positions: Iterable[AnyPosition | str] | None = None,
    layout: str | None = None,
    any_position: bool = False,
    seed: int = 0,
    effort: float = 1,
    timeout: float = 5,
    progress: Progress | None = None,
) -> MoveReport:
    """Test a function, a "FILE.py:FUNCTION", a "MODULE:FUNCTION" or a shell `command` against the spec.

    It is asked what deals can lead to, unless `any_position`: those of the preset `layout`, or else of the
    one that has the rules. With `positions`, only those are tried. `effort` scales the work, and `timeout`
    is the seconds that one answer may take. Raises InputError if the function cannot be loaded or the
    command cannot start; whatever it does after that is a counterexample.
    """
    require_settings(claim, effort, timeout, MOVE_CLAIMS)
    adapter: Adapter
    if function is not None and command is None:
        adapter, name = GuardedFunction(function, rules, timeout), name_of(function)
    elif function is None and command is not None:
        adapter, name = ProgramFunction(command, rules, timeout), command
    else:
        raise InputError("give either a function, as FILE.py:FUNCTION or MODULE:FUNCTION, or a command")

    trial = Trial(Judge(adapter, rules, claim, Budget(math.ceil(RUN * effort))), progress)
    seed = seed_in_force(seed)
    with closing(adapter):
        if positions is None:
            deals = deals_of(rules, layout, any_position)
            explore(trial, deals, seed, SavedExamples(name, deals, claim))
        else:
            any(trial.ask_about(Sample("given", board, [])) for board in given_boards(positions, rules))
        if trial.best:
            trial.is_in_step(trial.best)
    return trial.report(seed, effort)


def explore(trial: Trial, deals: Deals, seed: int, saved: SavedExamples) -> None:
    # A function that cannot be talked to at all fails here, where there is nothing to shrink.
    if not trial.ask_about(last_move(deals)):
        search(trial, deals, seed)
        if trial.best and trial.is_in_step(trial.best):
            shrink(trial, deals)
    if trial.best:
        saved.save(trial.best.position)
    elif seed == 0:
        # Last, and with no chosen seed, so that what a seed finds never depends on earlier runs.
        saved.replay(trial)


def given_boards(positions: Iterable[AnyPosition | str], rules: AnyRules) -> list[Board]:
    boards = []
    for each in [positions] if isinstance(positions, AnyPosition | str) else positions:
        try:
            position = read_position(rules, each) if isinstance(each, str) else each
            boards.append(board_of(fitted(position, rules)))
        except ValueError as error:
            raise InputError(f"the position {quoted(str(each))}: {error}") from None
    if not boards:
        raise InputError("no positions were given")
    return boards


def asserting(check: Callable[Options, MoveReport]) -> Callable[Options, MoveReport]:
    @wraps(check, assigned=())
    def assert_moves(*arguments: Options.args, **options: Options.kwargs) -> MoveReport:
        """`check_moves` for tests: raises AssertionError, with the report, unless the claim is upheld."""
        __tracebackhide__ = True
        if not (report := check(*arguments, **options)):
            raise AssertionError(str(report))
        return report

    return assert_moves


assert_moves = asserting(check_moves)


def assert_position(
    function: MoveFunction,
    position: AnyPosition | str,
    rules: AnyRules = STANDARD,
    *,
    claim: MoveClaim = "exact",
) -> None:
    """Raise AssertionError, with the report, if the function breaks the claim at one position.

    It is for use inside @given. The function runs in this process, so its exceptions pass through and a
    debugger can follow it. A position that is undecided passes.
    """
    __tracebackhide__ = True
    require_claim(claim, MOVE_CLAIMS)
    [board] = given_boards([position], rules)
    trial = Trial(Judge(DirectFunction(function, rules), rules, claim, Budget(RUN)))
    if trial.ask_about(Sample("given", board, [])):
        raise AssertionError(str(trial.report(seed=0, effort=1)))

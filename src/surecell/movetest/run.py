"""A whole test: try positions until the work is done or one refutes the claim."""

import math
from collections import Counter
from contextlib import closing

from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.harness.guard import MisbehaviourError
from surecell.harness.settings import Claim, require_settings
from surecell.movetest.boards import Board, key_of
from surecell.movetest.budget import RUN, SAMPLE, Budget
from surecell.movetest.claims import Judge
from surecell.movetest.report import Counterexample, MoveReport
from surecell.movetest.samples import MIXED, MOSTLY_TIGHT, features, samples
from surecell.movetest.shrinking import shrink
from surecell.movetest.subjects import FunctionSubject, MoveFunction, ProgramSubject, Subject
from surecell.spec.rules import STANDARD, Rules


def check_moves(
    function: MoveFunction | str | None = None,
    rules: Rules = STANDARD,
    *,
    command: str | None = None,
    claim: Claim = "exact",
    seed: int = 0,
    effort: float = 1,
    timeout: float = 5,
    progress: Progress | None = None,
) -> MoveReport:
    """Test a function, a "FILE.py:FUNCTION" or a shell `command` against the spec.

    `effort` scales the work, and `timeout` is the seconds that one answer may take. Raises InputError
    if the function cannot be loaded; whatever it does after that is a counterexample.
    """
    require_settings(claim, effort, timeout)
    subject: Subject
    if function is not None and command is None:
        subject = FunctionSubject(function, rules, timeout)
    elif function is None and command is not None:
        subject = ProgramSubject(command, rules, timeout)
    else:
        raise InputError("give either a function, as FILE.py:FUNCTION, or a command")

    total = math.ceil(RUN * effort)
    judge = Judge(subject, rules, claim, Budget(total))
    kinds: Counter[str] = Counter()
    having = Counter({"an empty column": 0, "full cells": 0})
    tried: set[Board] = set()
    undecided, found = 0, None
    with closing(subject):
        for kind, board, winnable in samples(
            judge.tables, seed, MOSTLY_TIGHT if claim == "keeps-wins" else MIXED
        ):
            if found or judge.budget.left <= 0:
                break
            judge.budget.spend(SAMPLE * (3 if kind == "tight" else 1))
            board = subject.as_seen(board)
            if board in tried:
                continue
            tried.add(board)
            judge.oracle.known = dict.fromkeys(winnable, True)
            found = judge.examine(board)
            kinds[kind] += 1
            having.update(features(board))
            if claim == "keeps-wins":
                having["a known win"] += bool(judge.oracle.known.get(key_of(board)))
            undecided += judge.undecided
            if progress:
                progress("testing", min(100, 100 * (total - judge.budget.left) // total), 100)
        successors = judge.successors
        if found:
            found = settled(judge, found, is_first=len(tried) == 1)
    return MoveReport(
        verdict="counterexample" if found else "unknown" if 2 * undecided > len(tried) else "upheld",
        claim=claim,
        rules=rules,
        seed=seed,
        effort=effort,
        kinds=dict(kinds),
        features=dict(having),
        successors=successors,
        undecided=undecided,
        counterexample=found,
    )


def settled(judge: Judge, found: Counterexample, is_first: bool) -> Counterexample:
    """The counterexample to report: shrunk, unless the function could not be talked to at all."""
    try:
        judge.subject.vouch()
    except MisbehaviourError as error:
        return Counterexample(position=found.position, fault=error.kind, reason=error.reason)
    return found if is_first and found.fault in ("hung", "died", "nonsense") else shrink(judge, found)


def assert_moves(
    function: MoveFunction | str | None = None,
    rules: Rules = STANDARD,
    *,
    command: str | None = None,
    claim: Claim = "exact",
    seed: int = 0,
    effort: float = 1,
    timeout: float = 5,
) -> MoveReport:
    """`check_moves` for a test suite: raises AssertionError, with the report, unless the claim is upheld."""
    __tracebackhide__ = True
    report = check_moves(
        function, rules, command=command, claim=claim, seed=seed, effort=effort, timeout=timeout
    )
    if not report:
        raise AssertionError(str(report))
    return report

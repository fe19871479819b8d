"""One run's state: the positions that it has tried, and the smallest counterexample so far."""

from collections import Counter
from collections.abc import Iterator

from surecell.base.errors import InputError
from surecell.base.limits import Progress
from surecell.harness.guard import MisbehaviourError
from surecell.movetest.boards.board import NO_CARD, Board, board_of, hidden_in
from surecell.movetest.boards.kinds import Sample
from surecell.movetest.budget import SAMPLE, SHRINKING
from surecell.movetest.claims.judge import Judge
from surecell.movetest.report import Counterexample, MoveReport

MOST_RESTARTS = 40  # In shrinking, since each death or hang costs a new process.
SHORT_TIMEOUT = 0.25


class Finished(BaseException):
    """The work is done. Hypothesis would take an Exception for a failing example."""


class Trial:
    def __init__(self, judge: Judge, progress: Progress | None = None) -> None:
        self.judge, self.progress, self.work = judge, progress, judge.budget.left
        self.kinds: Counter[str] = Counter()
        self.features = Counter({"an empty column": 0, "full cells": 0})
        self.successors = self.undecided = self.restarts = 0
        self.last_kind = ""
        self.refutes: dict[Board, bool] = {}
        self.first: Counterexample | None = None
        self.best: Counterexample | None = None

    def ask_about(self, sample: Sample) -> bool:
        """Count a position as tried, and say whether it is a counterexample."""
        judge, board = self.judge, self.judge.adapter.as_seen(sample.board)
        judge.oracle.known = dict.fromkeys(sample.winnable, True)
        self.first = self.best = judge.examine(board, to_the_end=sample.kind == "given")
        self.refutes[board] = self.first is not None
        self.kinds[sample.kind] += 1
        self.last_kind = sample.kind
        self.features.update(features(board))
        if judge.claim == "keeps-wins":
            self.features["a known win"] += bool(judge.oracle.known.get(judge.key_of(board)))
        self.successors = judge.successors
        self.undecided += judge.undecided
        if self.progress:
            self.progress("testing", min(100, 100 * (self.work - judge.budget.left) // self.work), 100)
        return self.refutes[board]

    def is_in_step(self, found: Counterexample) -> bool:
        """If a program wrote a line too many, that is the fault, whatever its answer seemed to be."""
        try:
            self.judge.adapter.require_in_step()
        except MisbehaviourError as error:
            self.best = Counterexample(position=found.position, fault=error.kind, reason=error.reason)
            return False
        return True

    def is_new(self, board: Board, sample: Sample) -> bool:
        """Pay for a sample, or raise Finished."""
        if self.judge.budget.left <= 0 or self.restarts >= MOST_RESTARTS:
            raise Finished
        self.judge.budget.spend(SAMPLE * (3 if sample.kind == "tight" else 1))
        return board not in self.refutes and not self.judge.tables.is_won(board)

    def refuted_by(self, sample: Sample) -> bool:
        """What Hypothesis searches for. It asks twice about what it finds, and must hear the same."""
        board = self.judge.adapter.as_seen(sample.board)
        return self.ask_about(sample) if self.is_new(board, sample) else self.refutes.get(board, False)

    def begin_shrinking(self) -> Counterexample:
        assert self.best is not None
        self.judge.adapter.quieten()
        self.judge.budget.left = SHRINKING
        self.judge.timeout = SHORT_TIMEOUT if self.best.fault == "hung" else None
        return self.best

    def improved_by(self, sample: Sample) -> bool:
        """Does it show the same fault with no more cards?"""
        board = self.judge.adapter.as_seen(sample.board)
        if self.is_new(board, sample):
            self.judge.oracle.known |= dict.fromkeys(sample.winnable, True)
            self.refutes[board] = self.improves(board)
        return self.refutes.get(board, False)

    def improves(self, board: Board) -> bool:
        best = self.best
        if best is None or board.cards_home < board_of(best.position).cards_home:
            return False
        try:
            again = self.judge.examine(board)
        except InputError:  # It cannot be started again, which must not cost us the counterexample.
            raise Finished from None
        if again is None:
            return False
        # Each hang would take the whole timeout, and after nonsense a program may be out of step.
        if again.fault in ("hung", "nonsense") and again.fault != best.fault:
            self.judge.adapter.close()
            raise Finished
        self.restarts += again.fault in ("hung", "died")
        if (again.fault, again.suits) != (best.fault, best.suits):
            return False
        self.best = again
        return True

    def confirm_hang(self) -> None:
        """The short timeout proves nothing, so the small position must hang for the full one."""
        if self.best and self.best.fault == "hung" and self.best is not self.first:
            self.judge.timeout = None
            again = self.judge.examine(board_of(self.best.position))
            self.best = again if again and again.fault == "hung" else self.first

    def report(self, seed: int, effort: float) -> MoveReport:
        found, is_given = self.best, "given" in self.kinds
        if found:
            self.judge.confirm(found)
        is_unknown = 2 * self.undecided > self.kinds.total()
        return MoveReport(
            verdict="counterexample" if self.best else "unknown" if is_unknown else "upheld",
            claim=self.judge.claim,
            rules=self.judge.rules,
            seed=seed,
            effort=effort,
            kinds=dict(self.kinds),
            features=dict(self.features),
            successors=self.successors,
            undecided=self.undecided,
            # The later position is a counterexample too, and the plainer one.
            counterexample=found.later if found and found.later and not is_given else found,
        )


def features(board: Board) -> Iterator[str]:
    if b"" in board.columns:
        yield "an empty column"
    if board.cells and NO_CARD not in board.cells:
        yield "full cells"
    if any(map(hidden_in, board.columns)):
        yield "face-down cards"
    yield from (f"a {kind}" for kind in ("stock", "waste") if board.pile(kind))
    if board.reserve:
        yield "a reserve"

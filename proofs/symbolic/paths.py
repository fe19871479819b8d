"""Run a function down every one of its paths, with Z3 choosing the inputs.

Ask for an input that no earlier path covers, run the function on it, and repeat. When Z3 answers that
there is no such input, the paths cover them all; that one answer is all that a proof takes on trust.
"""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import z3  # type: ignore[import-untyped]

from surecell.proofs.symbolic.terms import (
    RUNNING,
    Example,
    Path,
    Term,
    Value,
    as_truth,
    choose,
    every,
    negated,
    some,
)

# Z3 counts its own steps, so a busy machine cannot turn a proof into "unknown" as a clock would.
STEPS_PER_QUERY = 300_000_000
MOST_PATHS = 20_000


class UndecidedError(Exception):
    """Z3 answered "unknown", or there were too many paths."""


class Unmet(BaseException):
    """This path breaks a premise. Not an Exception, so that no code under proof can catch it."""


def assume(*premises: Value) -> None:
    if not every(premises):
        raise Unmet


def explore(function: Callable[[], Any], bit_heavy: bool = False) -> Iterator[tuple[Path, Any]]:
    """Each path of `function`, with what it returned there, or Unmet."""
    with closing(Uncovered(bit_heavy)) as uncovered:
        for _ in range(MOST_PATHS):
            example = uncovered.example()
            if example is None:
                return
            path = Path(example)
            RUNNING.append(path)
            try:
                result = function()
            except Unmet:
                result = Unmet
            finally:
                RUNNING.pop()
            yield path, result
            uncovered.remove(path)
    raise UndecidedError(f"there are more than {MOST_PATHS:,} paths")


# Many cases differ only in cards that are never looked at, and so ask the same questions.
_ANSWERS: dict[object, Example | None] = {}
_IDLE_SOLVERS: list[Any] = []


class Uncovered:
    """The inputs that no path has covered yet.

    One solver answers many small questions fastest. `bit_heavy` takes a new one for each, which is slow
    to start but simplifies long chains of bit operations first.
    """

    def __init__(self, bit_heavy: bool) -> None:
        self.bit_heavy = bit_heavy
        self.condition: Value = True
        self.untold: list[Value] = []
        self.solver = _IDLE_SOLVERS.pop() if _IDLE_SOLVERS else z3.SimpleSolver()
        self.solver.push()

    def close(self) -> None:
        self.solver.pop()
        _IDLE_SOLVERS.append(self.solver)

    def remove(self, path: Path) -> None:
        self.untold.append(negated(every(path.conditions.values())))
        self.condition = every([self.condition, self.untold[-1]])

    def example(self) -> Example | None:
        key = key_of(self.condition)
        if key not in _ANSWERS:
            solver = z3.SolverFor("QF_BV") if self.bit_heavy else self.solver
            solver.add(*map(as_truth, [self.condition] if self.bit_heavy else self.untold))
            self.untold.clear()
            _ANSWERS[key] = example_from(solver)
        return _ANSWERS[key]


def example_from(solver: Any) -> Example | None:
    solver.set(rlimit=STEPS_PER_QUERY, ctrl_c=False)  # Ctrl-C is for Python, or it would read as "unknown".
    answer = solver.check()
    if answer == z3.unknown:
        raise UndecidedError(f"Z3 answered unknown ({solver.reason_unknown()})")
    return Example(solver.model()) if answer == z3.sat else None


def key_of(value: Any) -> Any:
    """Something hashable that is equal only for values that are built alike."""
    if isinstance(value, Term):
        return value.key
    if isinstance(value, tuple | list):
        return tuple(map(key_of, value))
    if dataclasses.is_dataclass(value):
        return tuple(map(key_of, vars(value).values()))
    return value


def merged(function: Callable[..., Any]) -> Callable[..., Any]:
    """A pure function, with its paths folded into its result so that they do not multiply its caller's.

    Integers and named tuples of them become one formula. Any other result costs the caller one path
    for each different value.
    """
    known: dict[Any, list[tuple[Value, Any]]] = {}

    def folded(*arguments: Any) -> Any:
        key = key_of(arguments)
        if key not in known:
            paths = explore(lambda: function(*arguments))
            known[key] = fold([(every(path.conditions.values()), result) for path, result in paths])
        return next(result for condition, result in known[key] if condition)

    return folded


def fold(branches: list[tuple[Value, Any]]) -> list[tuple[Value, Any]]:
    """Fewer branches with the same meaning. Exactly one condition holds for any input, before and after."""
    results = [result for _, result in branches]
    if all(isinstance(result, Term | int) for result in results):
        blend = results[-1]
        for condition, result in branches[:-1]:
            blend = choose(condition, result, blend)
        return [(True, blend)]
    if all(hasattr(result, "_make") for result in results):
        conditions = [condition for condition, _ in branches]
        fields = [fold(list(zip(conditions, field, strict=True))) for field in zip(*results, strict=True)]
        return [(True, results[0]._make(value for ((_, value),) in fields))]
    groups: dict[Any, list[tuple[Value, Any]]] = {}
    for branch in branches:
        groups.setdefault(key_of(branch[1]), []).append(branch)
    return [(some(condition for condition, _ in group), group[0][1]) for group in groups.values()]

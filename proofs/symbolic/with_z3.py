"""Prove a claim with Z3, by running it down every path of each of its cases."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from surecell.proofs.symbolic.obligation import Attempt
from surecell.proofs.symbolic.patching import Function, standing_in
from surecell.proofs.symbolic.paths import UndecidedError, Unmet, explore, merged
from surecell.proofs.symbolic.terms import INPUTS, Path, Value
from surecell.spec.rules import Move


@dataclass(frozen=True)
class ForAll:
    """`claim(*case)` is true in every case, for every value of the symbolic inputs that it makes.

    A case fixes what cannot be symbolic, such as the length of a tuple.
    """

    claim: Callable[..., Value]
    cases: Callable[[], Iterable[tuple[Any, ...]]] = lambda: [()]
    merging: tuple[Function, ...] = ()
    stand_ins: Mapping[Function, Function] = field(default_factory=dict)
    bit_heavy: bool = False

    def __call__(self) -> Attempt:
        result = Attempt("faulty", "it has no cases")
        with standing_in({**{function: merged(function) for function in self.merging}, **self.stand_ins}):
            for case in self.cases():
                result = self.attempt(partial(self.holds, *case))
                if result.verdict != "proved":
                    where = f"in the case {', '.join(map(in_words, case))}: " if case else ""
                    return Attempt(result.verdict, f"{where}{result.reason}")
        return result

    def holds(self, *case: Any) -> bool:
        # Being true is one more branch, so an input that makes the claim false is one more path.
        return bool(self.claim(*case))

    def attempt(self, holds: Callable[[], bool]) -> Attempt:
        result = Attempt("faulty", "no input meets the premises")
        try:
            for path, answer in explore(holds, self.bit_heavy):
                if answer is False:
                    return Attempt("refuted", f"it is false for {inputs_of(path)}")
                if answer is not Unmet:
                    result = Attempt("proved")
        except UndecidedError as error:
            return Attempt("unknown", str(error))
        return result


def in_words(part: object) -> str:
    return f"{part.count} from {part.source} to {part.target}" if isinstance(part, Move) else str(part)


def inputs_of(path: Path) -> str:
    names = sorted({name for condition in path.conditions.values() for name in condition.inputs})
    values = [f"{name.rpartition(' (')[0]} = {path.example.value_of(INPUTS[name])}" for name in names]
    return ", ".join(values) or "any input"

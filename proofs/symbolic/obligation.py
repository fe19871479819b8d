"""What an obligation is, and when it counts as proved."""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from surecell.proofs.symbolic.patching import Twin

Verdict = Literal["proved", "refuted", "unknown", "faulty"]
"""`faulty` blames the proof: its premises cannot be met, a twin was not refuted, or it crashed."""


class Attempt(NamedTuple):
    verdict: Verdict
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Obligation:
    name: str
    claim: str
    bounds: str
    prover: Literal["Z3", "CrossHair"] = "Z3"
    attempt: Callable[[], Attempt]
    twins: tuple[Twin, ...]
    models: tuple[str, ...] = ()
    """What is written by hand where a symbolic run cannot reach."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What became of one obligation."""

    name: str
    claim: str
    bounds: str
    prover: str
    models: tuple[str, ...]
    verdict: Verdict
    reason: str | None
    """The counterexample, or whatever else stood in the way."""
    refuted_twins: tuple[str, ...]
    seconds: float
    """Processor time, twins included."""


def discharge(obligation: Obligation) -> Outcome:
    """An obligation is proved if it holds of the shipped code, and each of its twins has a counterexample."""
    began, refuted = time.process_time(), []
    result = attempt(obligation) if obligation.twins else Attempt("faulty", "it has no broken twin")
    for twin in obligation.twins:
        if result.verdict != "proved":
            break
        broken = attempt(obligation, twin)
        if broken.verdict == "refuted":
            refuted.append(str(twin))
        else:
            reason = f"its broken twin, {twin}, was not refuted: {broken.reason or 'it was proved too'}"
            result = Attempt("unknown" if broken.verdict == "unknown" else "faulty", reason)
    return Outcome(
        name=obligation.name,
        claim=obligation.claim,
        bounds=obligation.bounds,
        prover=obligation.prover,
        models=obligation.models,
        verdict=result.verdict,
        reason=result.reason,
        refuted_twins=tuple(refuted),
        seconds=time.process_time() - began,
    )


def attempt(obligation: Obligation, twin: Twin | None = None) -> Attempt:
    """A crash is neither a proof nor a refutation: it may be the prover's."""
    try:
        if twin is None:
            return obligation.attempt()
        with twin.in_place():
            return obligation.attempt()
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Attempt("faulty", f"{place.name} raised {type(error).__name__}: {error}")

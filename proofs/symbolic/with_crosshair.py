"""Prove a contract with CrossHair, whose integers are Python's own, of any size."""

from collections.abc import Callable
from dataclasses import dataclass

from surecell.proofs.symbolic.obligation import Attempt

# Far more than any contract here needs, so that a busy machine does not stop one.
SECONDS = 600.0


@dataclass(frozen=True)
class Contract:
    """A function with `pre:` and `post:` lines in its docstring, to be confirmed over all its paths."""

    function: Callable[..., object]
    most_paths: int = 100_000

    def __call__(self) -> Attempt:
        from crosshair.core_and_libs import MessageType, analyze_function, run_checkables
        from crosshair.options import AnalysisKind, AnalysisOptionSet

        options = AnalysisOptionSet(
            analysis_kind=[AnalysisKind.PEP316],
            report_all=True,
            per_condition_timeout=SECONDS,
            per_path_timeout=SECONDS,
            max_iterations=self.most_paths,
            max_uninteresting_iterations=self.most_paths,
        )
        messages = run_checkables(analyze_function(self.function, options))
        if not messages:
            return Attempt("faulty", f"CrossHair found no contract in {self.function.__name__}")
        for message in messages:
            if message.state == MessageType.POST_FAIL:
                return Attempt("refuted", message.message)
            if message.state == MessageType.CANNOT_CONFIRM:
                return Attempt("unknown", f"CrossHair says: {message.message}")
            if message.state != MessageType.CONFIRMED:
                return Attempt("faulty", f"CrossHair says: {message.message}")
        return Attempt("proved")

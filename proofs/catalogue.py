"""Every obligation, and proving some or all of them."""

import multiprocessing
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor

from surecell.proofs.freecell import (
    agreement,
    blind,
    contracts,
    forced,
    moves,
    packing,
    piles,
    pruning,
    replaying,
    runs,
)
from surecell.proofs.patience import agreement as patience_agreement, moves as patience_moves, variants
from surecell.proofs.symbolic.obligation import Obligation, Outcome, Verdict, discharge
from surecell.proofs.views import fitting as view_fitting, moves as view_moves, talon as view_talon

__all__ = ["OBLIGATIONS", "Outcome", "prove", "verdict_on"]

OBLIGATIONS: dict[str, Obligation] = {
    obligation.name: obligation
    for module in (
        *(moves, contracts, piles, agreement, replaying, pruning, blind, runs, forced, packing),
        *(patience_moves, patience_agreement, variants, view_moves, view_talon, view_fitting),
    )
    for obligation in module.OBLIGATIONS
}


def prove(names: Iterable[str] | None = None, jobs: int = 1) -> Iterator[Outcome]:
    """The outcome of each obligation in turn. Raises KeyError for a name that none has.

    With one job they run in this process, and change the spec, the checker and the solver while they
    do: use none of those from another thread meanwhile.
    """
    chosen = [OBLIGATIONS[name].name for name in (OBLIGATIONS if names is None else names)]
    if min(jobs, len(chosen)) <= 1:
        yield from map(prove_one, chosen)
        return
    others = set(multiprocessing.active_children())
    spawning = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(jobs, len(chosen)), spawning, leave_interrupts_to_parent) as pool:
        try:
            yield from pool.map(prove_one, chosen)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def prove_one(name: str) -> Outcome:
    return discharge(OBLIGATIONS[name])


def verdict_on(outcomes: Iterable[Outcome]) -> Verdict:
    """The gravest verdict among them. An empty list proves nothing."""
    verdicts = {outcome.verdict for outcome in outcomes}
    gravest_first: tuple[Verdict, ...] = ("refuted", "faulty", "unknown", "proved")
    return next((verdict for verdict in gravest_first if verdict in verdicts), "faulty")

"""Advice on a position with unseen cards. It is given nothing but that position, so it cannot peek."""

from functools import partial, reduce

from surecell.base.watcher import Watcher
from surecell.solver.advice.klondike.adviser import KlondikeAdviser, is_klondike
from surecell.solver.advice.plain.adviser import PlainAdviser
from surecell.solver.advice.plans import Plan
from surecell.spec.patience import (
    DRAW,
    DRAWN,
    REDEAL,
    UNLIMITED,
    PatiencePosition,
    PatienceRules,
    apply_move,
)
from surecell.spec.rules import UNSEEN, Move
from surecell.spec.unseen import shows_unseen


def advise(rules: PatienceRules, seen: PatiencePosition, seed: int, watch: Watcher) -> list[Plan]:
    """The best plan and then its rivals; none if the adviser finds no way to turn up a card."""
    adviser = (KlondikeAdviser if is_klondike(rules, seen) else PlainAdviser)(rules, seen, seed, watch)
    if draws := look_through_stock(rules, seen):
        return [Plan(draws, adviser.chance())]
    return [plan._replace(moves=completed(rules, seen, plan.moves)) for plan in adviser.plans()]


def last_resort(rules: PatienceRules, seen: PatiencePosition, watch: Watcher) -> list[Plan]:
    """The advisers prune, and this does not. Raises LimitReachedError if its search is cut short."""
    return PlainAdviser(rules, seen, 0, watch).last_resort()


def completed(rules: PatienceRules, seen: PatiencePosition, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """A line may end by shifting the stock's packets, which brings an unseen card within reach of draws."""
    if UNSEEN not in seen.stock + seen.waste:
        return moves
    return moves + look_through_stock(rules, reduce(partial(apply_move, rules), moves, seen))


def look_through_stock(rules: PatienceRules, position: PatiencePosition) -> tuple[Move, ...]:
    """Where passes are unlimited, it pays to learn the stock first: the draws to its next unseen card."""
    if rules.stock not in DRAWN or rules.passes != UNLIMITED or UNSEEN not in position.stock + position.waste:
        return ()
    draws: list[Move] = []
    while draws.count(REDEAL) < 2 and not shows_unseen(position):
        draws.append(DRAW if position.stock else REDEAL)
        position = apply_move(rules, position, draws[-1])
    return tuple(draws) if shows_unseen(position) else ()

"""What can be said of a game with unseen cards. The true cards never come this far."""

from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import accumulate, permutations

from surecell.answers.accepting import checked_solution
from surecell.answers.solving import searched
from surecell.answers.unseen import lost_whatever
from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.game.games import Game
from surecell.game.play import as_patience
from surecell.game.settings import widened
from surecell.judging.evidence import Certificate, Solution
from surecell.solver.advice.plans import Plan
from surecell.solver.findings import Win
from surecell.solver.options import SearchOptions
from surecell.spec.patience import PatiencePosition, PatienceRules, apply_move, is_won
from surecell.spec.rules import UNSEEN, Card, Move
from surecell.spec.unseen import filled_in, missing_cards, shows_unseen, with_cards_for_unseen

FEW = 4  # With at most so many unseen cards, every way in which they may lie is played to the end.
ENDGAME = 20_000  # The most positions for one such end.
LEAST_CHANCE, GREATEST_CHANCE = 0.01, 0.99  # Only evidence gives 0 or 1.


@dataclass(frozen=True)
class Advice:
    plans: tuple[Plan, ...] = ()
    """The best first."""
    sure_wins: tuple[Solution, ...] = ()
    certificate: Certificate | None = None
    reason: str | None = None


def as_seen(position: PatiencePosition, *, stock: bool = False) -> PatiencePosition:
    """With the columns' face-down cards unseen; with `stock`, those of the stock and the reserve too."""

    def blanked(cards: tuple[Card, ...], count: int) -> tuple[Card, ...]:
        return (UNSEEN,) * count + cards[count:]

    seen = replace(position, columns=tuple(map(blanked, position.columns, position.hidden)))
    if not stock:
        return seen
    reserve = tuple(blanked(pile, len(pile[1:])) for pile in position.reserve)
    return replace(seen, stock=(UNSEEN,) * len(position.stock), reserve=reserve)


def after_move(
    rules: PatienceRules, seen: PatiencePosition, true: PatiencePosition, move: Move
) -> tuple[PatiencePosition, PatiencePosition]:
    """What a player then sees, and the true position. A draw shows only the card that it leaves on top."""
    seen, true = apply_move(rules, seen, move), apply_move(rules, true, move)

    def shown(cards: tuple[Card, ...], real: tuple[Card, ...], covered: int = -1) -> tuple[Card, ...]:
        return cards[:covered] + real[covered:]

    columns = tuple(map(shown, seen.columns, true.columns, true.hidden))
    waste, reserve = shown(seen.waste, true.waste), tuple(map(shown, seen.reserve, true.reserve))
    return replace(seen, columns=columns, waste=waste, reserve=reserve, hole=true.hole), true


def advice_for(game: Game, seed: int, watch: Watcher) -> Advice:
    from surecell.solver.advice.advise import advise, last_resort

    rules, seen = widened(game.rules), as_patience(game.start)
    plans, reason = list[Plan](), None
    try:
        if not (plans := advise(rules, seen, seed, watch)):
            if certificate := lost_whatever(game, watch):
                return Advice(certificate=certificate)
            plans = last_resort(rules, seen, watch)
        if plans and (wins := sure_wins(rules, seen, plans[0], seed, watch)):
            return Advice((Plan(wins[0].moves if len(wins) == 1 else plans[0].moves, 1.0),), wins)
    except (LimitReachedError, MemoryError) as stop:
        reason = None if plans else watch.explain(stop)
    hedged = (
        Plan(moves, round(min(max(chance, LEAST_CHANCE), GREATEST_CHANCE), 3)) for moves, chance in plans
    )
    return Advice(tuple(hedged), reason=reason)


def sure_wins(
    rules: PatienceRules, start: PatiencePosition, first: Plan, seed: int, watch: Watcher
) -> tuple[Solution, ...]:
    """A checked win for each way in which the unseen cards may lie, or none if we cannot show that.

    Each is found by following the advice, so two of them part only after they have shown different cards.
    One win stands for all if it never shows an unseen card.
    """
    from surecell.solver.advice.advise import advise

    passed = list(accumulate(first.moves, partial(apply_move, rules), initial=start))
    if is_won(passed[-1]) and not any(map(shows_unseen, passed)):
        return (checked_solution(Game(rules, filled_in(rules, start)), list(first.moves)),)
    missing, wins = missing_cards(rules, start), []
    if len(missing) > FEW:
        return ()

    @cache
    def advised(seen: PatiencePosition) -> tuple[Move, ...]:
        plans = [first] if seen == start else advise(rules, seen, seed, watch)
        return plans[0].moves if plans else ()

    watch.max_positions = min(watch.max_positions, ENDGAME)
    for cards in sorted(set(permutations(missing))):
        seen, true, line = start, with_cards_for_unseen(start, cards), list[Move]()
        game = Game(rules, true)
        while len(set(missing_cards(rules, seen))) > 1 and not is_won(true):
            if not (moves := advised(seen)):
                return ()
            for move in moves:
                seen, true = after_move(rules, seen, true, move)
            line += moves
        # Any card that is still unseen is known by elimination.
        if not isinstance(rest := searched(Game(rules, true), watch, SearchOptions()), Win):
            return ()
        wins.append((game, line + rest.moves))
    return tuple(checked_solution(*each) for each in wins)

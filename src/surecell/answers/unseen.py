"""Proving a game lost whatever its unseen cards are."""

from collections.abc import Iterator
from contextlib import suppress

from surecell.answers.accepting import RefusedError, checked_certificate
from surecell.base.watcher import Watcher
from surecell.game.games import Game
from surecell.game.play import as_patience
from surecell.game.settings import widened
from surecell.judging.evidence import Certificate
from surecell.solver.findings import ClosedViews, Closure
from surecell.solver.options import Forcing, SearchOptions
from surecell.spec import patience
from surecell.spec.patience import TURNS, PatiencePosition, PatienceRules
from surecell.spec.rules import UNSEEN
from surecell.spec.unseen import filled_in, shows_unseen

FOR_A_HINT = 200_000  # Positions, which take about a fifth of a second.


def lost_whatever(
    game: Game, watch: Watcher, most: int = FOR_A_HINT, *, exact: bool = False
) -> Certificate | None:
    """A checked certificate that holds whatever the game's unseen cards are, if one of `most` members does.

    There is none if play can turn one up. Raises LimitReachedError or MemoryError.
    """
    rules, start = widened(game.rules), as_patience(game.start)
    if not turning_shows_unseen(rules, start):
        for found in closed_sets(rules, start, most, watch, exact):
            with suppress(RefusedError):  # The searches do not look at every way in which a card may show.
                return checked_certificate(game, found, watch, SearchOptions(forcing=Forcing.NOWHERE))
    return None


def turning_shows_unseen(rules: PatienceRules, position: PatiencePosition) -> bool:
    """Does turning the stock, and nothing else, show an unseen card?"""
    met = set()
    while UNSEEN in position.stock + position.waste and position not in met and not shows_unseen(position):
        met.add(position)
        if turn := next((turn for turn in TURNS if not patience.broken_rule(rules, position, turn)), None):
            position = patience.apply_move(rules, position, turn)
    return shows_unseen(position)


def closed_sets(
    rules: PatienceRules, start: PatiencePosition, most: int, watch: Watcher, exact: bool
) -> Iterator[Closure | ClosedViews]:
    from surecell.solver.klondike.decide import can_decide

    down = [len(cards) - cards[::-1].index(UNSEEN) if UNSEEN in cards else 0 for cards in start.columns]
    filled = filled_in(rules, start)
    if can_decide(rules, filled, SearchOptions(exact=exact)):
        from surecell.solver.klondike.unturned import closed_views

        yield from closed_views(rules, filled, down, most, watch)
    else:
        from surecell.solver.patience.furthest import closure_turning_none

        if closure := closure_turning_none(rules, filled, down, most, watch, exact):
            yield closure

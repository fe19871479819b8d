"""A question's `derive`, for a certificate of either kind."""

from surecell.checker.core.card_game import CardGame
from surecell.checker.core.cards import Ints
from surecell.checker.core.forms import Claim
from surecell.checker.reasons import Reasons, positions, views
from surecell.checker.views.game import Views


def reasons_from(game: CardGame, records: Ints) -> Reasons:
    if game.header.claim != Claim.UNWINNABLE:
        raise ValueError("a set about length is not closed, so it gives no reasons")
    if isinstance(game, Views):
        return views.reasons_from(game, records)
    return positions.reasons_from(game, records)

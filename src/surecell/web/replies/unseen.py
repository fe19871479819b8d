"""What a player has not seen: the cards that fair advice does without, and the blanks of an entered board."""

from dataclasses import replace

from surecell.base.errors import InputError
from surecell.display.spots import Spot
from surecell.game.games import Game
from surecell.game.piles import Pile, piles_of, position_of
from surecell.game.play import as_patience, is_freecell
from surecell.game.settings import widened
from surecell.spec.patience import DRAW, DRAWN, REDEAL, STOCK, WASTE, PatiencePosition
from surecell.spec.rules import UNSEEN, Card
from surecell.spec.unseen import has_unseen, missing_cards, shows_unseen, with_cards_for_unseen
from surecell.web.replies.history import History


def as_seen(history: History) -> Game:
    """The game from here, less the cards that have never been face up. Of a board with blanks, the player
    has given all the others."""
    here, now = history.here, as_patience(history.now)
    if is_freecell(here.rules) or has_unseen(as_patience(history.game.start)):
        return here
    knows_stock = now.redeals or any(REDEAL in go for go in history.goes[: history.at])
    piles = {
        place: pile if place == STOCK and knows_stock else blanked(pile)
        for place, pile in piles_of(now).items()
    }
    seen = replace(as_patience(position_of(here.rules, piles, now.redeals)), base=now.base)
    return here if seen == now else Game(here.rules, seen)


def blanked(pile: Pile) -> Pile:
    return Pile((UNSEEN,) * pile.face_down + pile.cards[pile.face_down :], pile.face_down)


def blank_to_fill(history: History) -> Spot | None:
    """One that play has turned up; or else one that was drawn with it, which the player may see too."""
    now, rules = as_patience(history.now), widened(history.game.rules)
    if not has_unseen(now):
        return None
    has_drawn = history.at and DRAW in history.goes[history.at - 1]
    showing = {WASTE: DRAWN[rules.stock] if has_drawn and not shows_unseen(now) else 1} if now.waste else {}
    for place, (cards, face_down) in piles_of(now).items():
        for row in range(face_down, len(cards))[::-1][: showing.get(place)]:
            if cards[row] == UNSEEN:
                return Spot(place, row)
    return None


def filled(history: History, name: str) -> History:
    """The same moves, from a start that has this card for the blank that is to be filled."""
    rules, start, spot = widened(history.game.rules), as_patience(history.game.start), blank_to_fill(history)
    missing = missing_cards(rules, start)
    card = next((card for card in missing if str(card) == name), None)
    if spot is None or card is None:
        raise InputError(f"{name[:2]} has been seen already" if spot else "no blank has turned up")
    # Blanks are all equal, but moves keep them the same objects. So each can be followed from the start.
    blanks = [Card(*UNSEEN) for _ in missing]
    traced = from_start(history, with_cards_for_unseen(start, blanks))
    turned_up = piles_of(traced.now)[spot.place].cards[spot.row]
    return from_start(
        history, with_cards_for_unseen(start, (card if each is turned_up else each for each in blanks))
    )


def from_start(history: History, start: PatiencePosition) -> History:
    again = History(history.preset, Game(history.game.rules, start))
    return again.followed_by(history.goes).wound_to(history.at)

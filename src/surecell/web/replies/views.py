"""A sitting as the page shows it."""

from surecell.display.table import KNOWING, faces_of, id_of, layout_of, words_for
from surecell.game.games import Game
from surecell.game.naming import label_of, needs_hidden_cards, title_of
from surecell.game.play import AnyPosition, is_won, taken_by
from surecell.game.presets import GAMES
from surecell.spec.patience import DRAW, TURNS, PatiencePosition, foundation_for
from surecell.spec.rules import HOME, Card, Move, Place
from surecell.web.replies.addresses import written
from surecell.web.replies.choices import choices_at
from surecell.web.replies.requests import Reply
from surecell.web.replies.rulebook import rules_in_words
from surecell.web.replies.sittings import Sitting


def view_of(sitting: Sitting) -> Reply:
    game, now = sitting.game, sitting.now
    return {
        "place": written(sitting),
        "start": written(Sitting(sitting.preset, game)),
        "spot": spot_of(sitting),
        "title": title_at(sitting),
        "game": sitting.preset,
        "deal": game.deal,
        "rules": rules_in_words(game.rules),
        "layout": layout_of(game),
        "piles": faces_of(now),
        "legal": [gesture_for(now, move) for move in choices_at(game.rules, now)],
        "goes": [words_for_go(sitting, number) for number in range(len(sitting.goes))],
        "at": sitting.at,
        "won": is_won(now),
        "caveat": KNOWING if needs_hidden_cards(sitting.here) else None,
    }


def title_at(sitting: Sitting) -> str:
    """A board goes by the game that it was read as, whichever other would deal those cards."""
    game = sitting.game
    is_board = game.deal is None and game.rules == GAMES[sitting.preset]
    return f"A position of {label_of(sitting.preset)}" if is_board else title_of(game)


def spot_of(sitting: Sitting) -> str:
    """The rules and the position, however it was reached. A verdict says which spot it is about."""
    return written(Sitting(sitting.preset, Game(sitting.game.rules, sitting.now)))


def gesture_for(position: AnyPosition, move: Move) -> Reply:
    """The move by the table's places. Every turn of the stock is a tap on the stock."""
    if move in TURNS:
        return {"from": "stock", "count": 0, "to": "stock"}
    target = move.target
    if target == HOME:
        card = taken_by(position, move)[-1]
        number = foundation_for(position, card) if isinstance(position, PatiencePosition) else card.suit
        target = Place("home", number or 0)
    return {"from": id_of(move.source), "count": move.count, "to": id_of(target)}


def words_for_go(sitting: Sitting, number: int) -> str:
    """A move that is still to come names no card while any is face down, as it may be one of them."""
    move, *unasked = sitting.goes[number]
    may_name = number <= sitting.at or not needs_hidden_cards(sitting.here)
    home = sum(each.count for each in unasked if each.target == HOME)
    words = words_for(sitting.after(number), move, naming_cards=may_name)
    if number < sitting.at and (seen := newly_seen(sitting.after(number), move, sitting.after(number + 1))):
        words += f", turning up {' '.join(map(str, seen))}"
    return words + (f", then {home} home" if home else "")


def newly_seen(before: AnyPosition, move: Move, after: AnyPosition) -> tuple[Card, ...]:
    """The cards that a go has drawn or uncovered, for those who hear the game rather than see it."""
    if not (isinstance(before, PatiencePosition) and isinstance(after, PatiencePosition)):
        return ()
    columns = zip(before.columns, before.hidden, after.hidden, strict=True)
    drawn = after.waste[len(before.waste) :] if move == DRAW else ()
    return (*drawn, *(card for column, was, left in columns for card in column[left:was]))

"""A game and its moves as the page shows it."""

from surecell.display.spots import turned_up
from surecell.display.table import KNOWING, faces_of, id_of, layout_of, words_for
from surecell.game.games import Game
from surecell.game.naming import label_with_rules, needs_hidden_cards, title_of
from surecell.game.play import AnyPosition, as_patience, is_plain, is_won, legal_moves, taken_by
from surecell.game.presets import GAMES
from surecell.game.wording import rules_in_words
from surecell.spec.patience import TURNS, foundation_for
from surecell.spec.rules import HOME, Move, Place
from surecell.web.replies.addresses import written
from surecell.web.replies.history import History
from surecell.web.replies.requests import Reply


def view_of(history: History) -> Reply:
    game, now = history.game, history.now
    name = label_with_rules(history.preset, game.rules)
    # A board goes by the game that it was read as, whichever other would deal those cards.
    is_board = game.deal is None and game.rules == GAMES[history.preset]
    return {
        "place": written(history),
        "start": written(History(history.preset, game)),
        "position": position_id(history),
        "title": f"A position of {name}" if is_board else title_of(game),
        "name": name,
        "game": history.preset,
        "deal": game.deal,
        "rules": rules_in_words(game.rules),
        "layout": layout_of(game),
        "piles": faces_of(now),
        "legal": [gesture_for(now, move) for move in legal_moves(game.rules, now)],
        "goes": [words_for_go(history, number) for number in range(len(history.goes))],
        "at": history.at,
        "won": is_won(now),
        "caveat": KNOWING if needs_hidden_cards(history.here) else None,
    }


def position_id(history: History) -> str:
    """The rules and the position, however it was reached. A verdict says which it is about."""
    return written(History(history.preset, Game(history.game.rules, history.now)))


def gesture_for(position: AnyPosition, move: Move) -> Reply:
    """The move by the table's places. Every turn of the stock is a tap on the stock."""
    if move in TURNS:
        return {"from": "stock", "count": 0, "to": "stock"}
    target = move.target
    if target == HOME:
        target = Place("home", foundation_for(as_patience(position), taken_by(position, move)[-1]) or 0)
    return {"from": id_of(move.source), "count": move.count, "to": id_of(target)}


def words_for_go(history: History, number: int) -> str:
    """A move that is still to come names no card while any is face down, as it may be one of them."""
    move, *unasked = history.goes[number]
    may_name = number <= history.at or not needs_hidden_cards(history.here)
    home = sum(each.count for each in unasked if each.target == HOME)
    words = words_for(history.after(number), move, naming_cards=may_name)
    # For those who hear the game rather than see it.
    if number < history.at and not is_plain(history.game.start):
        seen = turned_up(history.after(number), history.after(number + 1)).values()
        names = " ".join(str(card) for cards in seen for card in cards)
        words += names and f", turning up {names}"
    return words + (f", then {home} home" if home else "")

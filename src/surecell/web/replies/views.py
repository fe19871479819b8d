"""A game and its moves as the page shows it."""

from surecell.display.spots import turned_up
from surecell.display.table import KNOWING, faces_of, id_of, labels_of, layout_of, words_for
from surecell.game.games import Game
from surecell.game.naming import label_with_rules, needs_hidden_cards, title_of
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    as_patience,
    canonical,
    is_plain,
    is_won,
    legal_moves,
    taken_by,
)
from surecell.game.presets import GAMES
from surecell.game.settings import widened
from surecell.game.wording import rules_in_words
from surecell.spec.patience import DRAW, REDEAL, TURNS, foundation_for
from surecell.spec.rules import HOME, UNSEEN, Move, Place
from surecell.spec.unseen import has_unseen, missing_cards, shows_unseen
from surecell.web.replies.addresses import written
from surecell.web.replies.history import History
from surecell.web.replies.requests import Reply
from surecell.web.replies.unseen import as_seen, blank_to_fill


def view_of(history: History) -> Reply:
    game, now = history.game, history.now
    name = label_with_rules(history.preset, game.rules)
    # A board goes by the game that it was read as, whichever other would deal those cards.
    is_board = game.deal is None and not game.source and game.rules == GAMES[history.preset]
    program, colon, number = (game.source or "").partition(":")
    seen, must_fill = as_seen(history), shows_unseen(as_patience(now))
    legal = [] if must_fill else list(legal_moves(game.rules, now))
    return {
        "place": written(history),
        "start": written(History(history.preset, game)),
        "position": position_id(history.preset, history.here),
        "seen": position_id(history.preset, seen),
        "has_blanks": has_unseen(as_patience(game.start)),
        "blank": question_on_blank(history),
        "title": f"A position of {name}" if is_board else title_of(game),
        "name": name,
        "game": history.preset if history.preset in GAMES else "freecell",  # Else it is a layout's pattern.
        "deal": number or game.deal,
        "program": program + colon,
        "rules": rules_in_words(game.rules),
        "layout": layout_of(game),
        "piles": faces_of(now),
        "legal": [gesture_for(now, move) for move in legal],
        "goes": [words_for_go(history, number) for number in range(len(history.goes))],
        "at": history.at,
        "won": is_won(now),
        "over": None if is_won(now) or must_fill else why_over(game.rules, seen.start, legal),
        "labels": labels_of(game.rules, now),
        "caveat": KNOWING if seen != history.here else None,
    }


def question_on_blank(history: History) -> Reply | None:
    if not (spot := blank_to_fill(history)):
        return None
    now, place = as_patience(history.now), spot.place
    where = {"home": "on the hole", "waste": "on the waste", "reserve": "on the reserve"}.get(
        place.kind, f"in {place}"
    )
    if place.kind == "waste" and not shows_unseen(now):
        where = f"with it, under {now.waste[spot.row + 1]}"
    return {
        "question": f"Which card has turned up {where}?",
        "left": [str(card) for card in missing_cards(widened(history.game.rules), now)],
        "is_needed": shows_unseen(now),
    }


def why_over(rules: AnyRules, position: AnyPosition, legal: list[Move]) -> str | None:
    """If no card can be played, however the stock is turned. Shifting a whole column is no play.

    It takes the position as the player has seen it: else even its silence would tell of the stock.
    """
    seen = set()
    while position not in seen:
        seen.add(position)
        same = canonical(rules, position)
        plays = (apply_move(rules, position, move) for move in legal if move not in (DRAW, REDEAL))
        if UNSEEN in as_patience(position).waste or any(canonical(rules, after) != same for after in plays):
            return None
        for move in {DRAW, REDEAL}.intersection(legal):
            position = apply_move(rules, position, move)
            legal = list(legal_moves(rules, position))
    return "only the stock turns, and none of its cards can be played" if len(seen) > 1 else "no move is left"


def position_id(preset: str, game: Game) -> str:
    """The rules and the position, however it was reached. A verdict says which it is about."""
    return written(History(preset, Game(game.rules, game.start)))


def gesture_for(position: AnyPosition, move: Move) -> Reply:
    """The move by the table's places. Every turn of the stock is a tap on the stock."""
    if move in TURNS:
        return {"from": "stock", "count": 0, "to": "stock"}
    target = move.target
    if target == HOME and not as_patience(position).hole:
        target = Place("home", foundation_for(as_patience(position), taken_by(position, move)[-1]) or 0)
    return {"from": id_of(move.source), "count": move.count, "to": id_of(target)}


def words_for_go(history: History, number: int) -> str:
    """A move that is still to come names no card while any is face down, as it may be one of them."""
    move, *unasked = history.goes[number]
    may_name = number <= history.at or not needs_hidden_cards(history.here)
    home = sum(each.count for each in unasked if each.target == HOME)
    words = words_for(history.after(number), move, naming_cards=may_name)
    sent = f", then {home} home" if home else ""
    if number >= history.at or is_plain(history.game.start):
        return words + sent
    # For those who hear the game rather than see it.
    before, after = history.after(number), history.after(number + 1)
    between = apply_move(history.game.rules, before, move) if unasked else after
    return words + turning_up(before, between) + sent + turning_up(between, after)


def turning_up(before: AnyPosition, after: AnyPosition) -> str:
    names = " ".join(
        str(card) for cards in turned_up(before, after).values() for card in cards if card != UNSEEN
    )
    return names and f", turning up {names}"

"""The requests that need no search: the games, a place, a move."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from surecell.base.errors import InputError
from surecell.display.table import faces_of, id_of
from surecell.game.autoplay import safe_autoplay
from surecell.game.dealing import require_dealt_by
from surecell.game.naming import label_of
from surecell.game.piles import places_of
from surecell.game.play import (
    AnyPosition,
    AnyRules,
    apply_move,
    as_patience,
    broken_rule,
    building,
    cards_at,
    is_run,
)
from surecell.game.presets import GAMES, preset_named
from surecell.game.settings import widened
from surecell.game.sources import PROGRAMS, is_deal_name, read_deal_name
from surecell.game.wording import rules_in_words
from surecell.spec.patience import (
    DEAL,
    DRAW,
    DRAWN,
    HOLES,
    REDEAL,
    STOCK,
    TO_HOLE,
    Foundations,
    PatienceRules,
    Stock,
)
from surecell.spec.rules import HOME, Move, Place, places
from surecell.spec.unseen import shows_unseen
from surecell.web.replies import addresses
from surecell.web.replies.history import History
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.unseen import filled
from surecell.web.replies.views import view_of

FAMILIES: dict[str, Callable[[PatienceRules], bool]] = {
    "With free cells": lambda rules: rules.cells > 0,
    "With a stock and a waste": lambda rules: rules.stock in DRAWN,
    "With whole suits to build": lambda rules: rules.foundations == Foundations.WHOLE_SUITS,
    "With a hole": lambda rules: rules.foundations in HOLES,
    "Others": lambda rules: True,
}


def family_of(rules: AnyRules) -> str:
    return next(name for name, has in FAMILIES.items() if has(widened(rules)))


def games(_request: Request) -> Reply:
    return {
        "families": list(FAMILIES),
        "games": [
            {
                "name": name,
                "label": label_of(name),
                "family": family_of(rules),
                "programs": [("", "Surecell"), *programs_dealing(name)],
                "rules": rules_in_words(rules),
            }
            for name, rules in sorted(GAMES.items(), key=lambda each: label_of(each[0]))
        ],
    }


def programs_dealing(preset: str) -> Iterator[tuple[str, str]]:
    """The prefix and the name of each other program whose deals of it are known."""
    for prefix, program in PROGRAMS.items():
        with suppress(InputError):
            require_dealt_by(prefix, preset)
            yield f"{prefix}:", program.title


def show(request: Request) -> Reply:
    """A `game` with a `deal` of a `program`, or an `address`, as typed; or a `place`, wound to `at` or with
    the moves of a `plan` to come."""
    if (name := request.get("game", str)) is not None:
        deal = request.need("deal", str)
        deal = deal if is_deal_name(deal) else (request.get("program", str) or "") + deal
        preset = (is_deal_name(deal) and read_deal_name(deal).preset) or preset_named(name)
        return view_of(History(preset, addresses.dealt(preset, deal)))
    if (address := request.get("address", str)) is not None:
        history, left_out = addresses.salvaged(address)
        return view_of(history) | {"left_out": left_out}
    history, at = addresses.read(request.need("place", str)), request.get("at", int)
    if (plan := request.get("plan", str)) is not None:
        ahead = addresses.read(plan)
        if (ahead.game.rules, ahead.game.start) != (history.here.rules, history.here.start):
            raise InputError("that solution is for another position")
        history = history.followed_by(ahead.goes)
    return view_of(history if at is None else history.wound_to(at))


def play(request: Request) -> Reply:
    """Move `count` cards `from` a place `to` another, or else to the most natural one."""
    history = addresses.read(request.need("place", str))
    rules, now = history.game.rules, history.now
    if shows_unseen(as_patience(now)):
        return {"refused": "say first which card has turned up"}
    source = place_called(rules, request.need("from", str))
    count, to = request.get("count", int), request.get("to", str)
    if source == STOCK and to in (None, "stock"):
        move = turn_of_the_stock(rules, now)
    elif to is None:
        if not (natural := natural_move(rules, now, source, count or 1)):
            return {"refused": rule_against_lifting(rules, now, source, count or 1)}
        move = natural
    else:
        target = place_called(rules, to)
        target = HOME if target.kind == "home" else target
        move = Move(source, target, fitting_count(rules, now, source, target) if count is None else count)
    if rule := rule_against(rules, now, move):
        return {"refused": rule}
    passed = [(move, apply_move(rules, now, move))]
    # A card that has just come back would go straight home again.
    if request.get("autoplay", bool) and source.kind != "home":
        passed += safe_autoplay(rules, passed[0][1])
    go = tuple(each for each, _ in passed)
    is_redo = history.goes[history.at : history.at + 1] == (go,)
    after = (history if is_redo else history.followed_by([go])).wound_to(history.at + 1)
    return view_of(after) | {"passing": [faces_of(position) for _, position in passed[:-1]]}


def fill(request: Request) -> Reply:
    """Say which `card` the blank is that has turned up at a `place`."""
    return view_of(filled(addresses.read(request.need("place", str)), request.need("card", str)))


def turn_of_the_stock(rules: AnyRules, position: AnyPosition) -> Move:
    drawn = DRAW if as_patience(position).stock else REDEAL
    return {Stock.DEAL.value: DEAL, Stock.HOLE.value: TO_HOLE}.get(widened(rules).stock, drawn)


def place_called(rules: AnyRules, name: str) -> Place:
    found = next((place for place in places_of(rules) if id_of(place) == name), None)
    if found is None:
        raise InputError(f"this game has no {name[:40]!r}")
    return found


def rule_against(rules: AnyRules, position: AnyPosition, move: Move) -> str | None:
    """In the patiences' words for every game: they need no formula for the limit on a run."""
    return broken_rule(widened(rules), as_patience(position), move)


def fitting_count(rules: AnyRules, position: AnyPosition, source: Place, target: Place) -> int:
    """For a player who names only two piles: the fewest cards that may move between them, or else one.
    An empty column gets the longest run that may go there."""
    cards = cards_at(position, source)
    moves = (Move(source, target, count) for count in range(1, len(cards) + 1))
    counts = [move.count for move in moves if not broken_rule(rules, position, move)]
    if target.kind == "column" and not cards_at(position, target):
        counts = [count for count in reversed(counts) if is_run(rules, position, cards[-count:])] + counts
    return next(iter(counts), 1)


def natural_move(rules: AnyRules, position: AnyPosition, source: Place, count: int) -> Move | None:
    """Home; or onto a card, best of the same suit; or to an empty column or a cell."""

    def order(move: Move) -> tuple[int, bool]:
        if move.target == HOME:
            return 0, False
        if under := cards_at(position, move.target):
            return 1, under[-1].suit != cards_at(position, source)[-count].suit
        return 3 if move.target.kind == "column" else 2, False

    targets = [place for place in places(building(rules)) if not source.kind == place.kind == "cell"]
    moves = (Move(source, target, count) for target in targets)
    return min((move for move in moves if not broken_rule(rules, position, move)), key=order, default=None)


def rule_against_lifting(rules: AnyRules, position: AnyPosition, source: Place, count: int) -> str:
    """The rule that every move of these cards to a column breaks, if there is only one."""
    targets = [place for place in places_of(rules) if place.kind == "column" and place != source]
    broken = {rule_against(rules, position, Move(source, target, count)) for target in targets}
    only = broken.pop() if len(broken) == 1 else None
    return only or f"there is no place for {'that card' if count == 1 else 'those cards'} now"

"""All that play can do from a start, by trying every legal move of the spec with each place kept in order."""

from dataclasses import replace
from typing import NamedTuple

from surecell.game.piles import piles_of
from surecell.game.play import as_patience
from surecell.game.settings import widened
from surecell.spec import patience
from surecell.spec.rules import UNSEEN, Place
from surecell.spec.unseen import shows_unseen


class Truth(NamedTuple):
    is_won: bool
    unmoved: tuple  # As the checker's `Reasons` has it.
    most_home: int
    shows_unseen: bool


def cards_home(position):
    return sum(position.home) + len(position.hole)


def truth_about(rules, start, most=100, *, until_won=False):
    """None if there are more than `most` positions. Play stops where it turns up an unseen card."""
    rules, start = widened(rules), as_patience(start)
    piles = piles_of(start)
    depths = {
        place: len(piles[place].cards)
        for kind in ("column", "cell", "reserve")
        for place in piles
        if place.kind == kind
    }
    waiting, met, shown = [start], {start}, False
    while waiting:
        waiting.sort(key=cards_home)
        if patience.is_won(position := waiting.pop()) and until_won:
            break
        for number, cards in enumerate(position.reserve):  # It may also refill a column.
            depths[Place("reserve", number)] = min(depths[Place("reserve", number)], len(cards))
        if shows_unseen(position):
            shown = True
            continue
        for move in patience.basic_moves(rules, position):
            if move.source in depths and move.source.kind != "reserve":
                left = len(piles_of(position)[move.source].cards) - move.count
                depths[move.source] = min(depths[move.source], left)
            if (after := patience.apply_move(rules, position, move)) not in met:
                met.add(after)
                waiting.append(after)
        if len(met) > most:
            return None
    return Truth(any(map(patience.is_won, met)), tuple(depths.values()), max(map(cards_home, met)), shown)


def with_unseen(start, rng):
    """Some of the cards that a player cannot see are unseen."""

    def hidden(cards, first, last, share):
        return tuple(
            UNSEEN if first <= at < last and rng.random() < share else card for at, card in enumerate(cards)
        )

    share = rng.choice([0, 0, 0.3])
    return replace(
        start,
        columns=[
            hidden(cards, 0, down, 0.6) for cards, down in zip(start.columns, start.hidden, strict=True)
        ],
        stock=hidden(start.stock, 0, len(start.stock), share),
        waste=hidden(start.waste, 0, len(start.waste) - 1, share),
        reserve=[hidden(cards, 0, len(cards) - 1, 0.5) for cards in start.reserve],
    )

"""Seeded games that the views cover, and views as the solver and the files have them."""

import itertools
import struct
from dataclasses import replace

from surecell import PatiencePosition, PatienceRules
from surecell.spec import patience
from surecell.spec.patience import building
from surecell.spec.rules import KING, Build, Card, EmptyColumn, is_run
from surecell.spec.views import View, talon

NINE_SETTINGS = list(itertools.product(Build, EmptyColumn))


def random_rules(rng, build, empty_column, columns=7):
    """Such as Coq knows too."""
    stock, foundations = rng.choice(["draw-1", "draw-3", "draw-3"]), rng.choice(["stay", "worry-back"])
    return PatienceRules(columns, 0, build, empty_column, "unlimited", 1, stock, foundations)


def random_stock(rules, rng):
    """With a draw of any size, and mostly with limited passes."""
    drawn, passes = rng.choice([1, 1, 2, 3, 3, 4, 30]), rng.choice([1, 1, 2, 3, 5, *["unlimited"] * 3])
    return replace(rules, stock=f"draw-{drawn}", passes=passes)


def random_start(rules, cards_out, rng):
    """A game in progress with so many cards not home. It may have a waste, runs and empty columns."""
    home = [KING] * 4
    for _ in range(cards_out):
        home[rng.choice([suit for suit in range(4) if home[suit]])] -= 1
    cards = [Card(rank, suit) for suit in range(4) for rank in range(home[suit] + 1, KING + 1)]
    rng.shuffle(cards)
    in_talon = min(rng.randint(cards_out // 4, cards_out // 2), 24)
    columns, turned = [[] for _ in range(rules.columns)], rng.randint(0, in_talon)
    for card in cards[in_talon:]:
        rng.choice([column for column in columns if len(column) < 7]).append(card)
    hidden = [
        next(row for row in range(len(column) + 1) if is_run(building(rules), tuple(column[row:])))
        for column in columns
    ]
    redeals = 0 if rules.passes == "unlimited" else rng.choice([0, rng.randrange(rules.passes)])
    return PatiencePosition(
        home, (), columns, hidden, cards[turned:in_talon], cards[:turned], redeals=redeals
    )


def random_game(rules, start, moves, rng):
    """Each position of a random game, in which each sort of move is as likely as another."""
    position = start
    for _ in range(moves):
        yield position
        by_sort = {}
        for move in patience.basic_moves(rules, position):
            by_sort.setdefault((move.source.kind, move.target.kind), []).append(move)
        if not by_sort:
            return
        position = patience.apply_move(rules, position, rng.choice(rng.choice(list(by_sort.values()))))


def random_kind(start, rng):
    """The last three arguments of `view_of`."""
    cards = talon(start)
    untracked = rng.choice(
        [(), cards, cards[rng.randint(0, len(cards)) :], rng.sample(cards, len(cards) // 3)]
    )
    share = rng.random()
    return frozenset(untracked), share < 0.5, not 0.4 < share < 0.6


def can_be_won(rules, start):
    """By trying every real move."""
    stack, seen = [start], {start}
    while stack:
        if patience.is_won(position := stack.pop()):
            return True
        fresh = patience.successors(rules, position) - seen
        stack += sorted(fresh, key=lambda each: (sum(each.home), str(each)))
        seen |= fresh
    return False


def places_in(start, cards):
    return sum(1 << place for place, card in enumerate(talon(start)) if card in cards)


def key_of(start, view):
    home = sum(height << 4 * suit for suit, height in enumerate(view.home or [15] * 4))
    dealt = sum(count << 3 * column for column, count in enumerate(view.dealt))
    return dealt | places_in(start, view.left) << 21 | home << 45


def views_in(start, members):
    """The members of a binary certificate, read by docs/klondike.md."""
    views = []
    for key, marks in struct.iter_unpack("<QI", members):
        left, marked = (
            frozenset(card for place, card in enumerate(talon(start)) if bits >> place & 1)
            for bits in (key >> 21, marks)
        )
        home = tuple(key >> 45 + 4 * suit & 15 for suit in range(4))
        dealt = tuple(key >> 3 * column & 7 for column in range(len(start.columns)))
        tracked = frozenset(talon(start)) - (marked - left)
        home = None if home == (15,) * 4 else home
        views.append(View(tracked, home, dealt, left, left & marked, marks >> 24 or None))
    return views

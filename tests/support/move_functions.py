"""Move functions as a user might write them, sound and faulty. They share no code with the spec."""

from functools import partial
from itertools import pairwise

from surecell.spec.rules import Position


def red(card):
    return card.suit in (1, 2)


class Plain:
    """Standard FreeCell, one card at a time. A variant replaces some of these methods."""

    def fits(self, card, parent):
        return card.rank + 1 == parent.rank and red(card) != red(parent)

    def goes_home(self, position, card):
        return position.home[card.suit] + 1 == card.rank

    def limit(self, cells, columns, to_empty):
        return 1

    def is_run(self, cards):
        return all(map(self.fits, cards[1:], cards))

    def allows(self, position, source, target, cards):
        return True

    def forced(self, position, card):
        return False

    def finish(self, position):
        return position

    def moves(self, position):
        """Each as (source, target, cards). Places are 0-7 for columns, 8 up for cells, or "home"."""
        piles = piles_of(position)
        cells, columns = position.cells.count(None), position.columns.count(())
        for source, pile in enumerate(piles):
            if pile and self.goes_home(position, pile[-1]):
                yield source, "home", pile[-1:]
            if pile and source < 8 and cells:
                yield source, 8 + position.cells.index(None), pile[-1:]
            for count in range(1, len(pile) + 1):
                cards = pile[-count:]
                if not self.is_run(cards):
                    break
                for target, column in enumerate(position.columns):
                    fits = target != source and (not column or self.fits(cards[0], column[-1]))
                    if fits and (count == 1 or count <= self.limit(cells, columns, not column)):
                        yield source, target, cards

    def play(self, position, source, target, cards):
        piles, home = piles_of(position), list(position.home)
        piles[source] = piles[source][: -len(cards)]
        if target == "home":
            home[cards[0].suit] += 1
        else:
            piles[target] += cards
        return Position(tuple(home), tuple(pile[0] if pile else None for pile in piles[8:]), tuple(piles[:8]))

    def choose(self, position, moves):
        return [move for move in moves if move[1] == "home" and self.forced(position, move[2][0])][
            :1
        ] or moves

    def __call__(self, position):
        moves = self.choose(position, [move for move in self.moves(position) if self.allows(position, *move)])
        return [self.finish(self.play(position, *move)) for move in moves]


def piles_of(position):
    return [*position.columns, *((card,) if card else () for card in position.cells)]


def variant(**methods):
    function = Plain()
    vars(function).update(methods)
    return function


plain = Plain()


def right_limit(cells, columns, to_empty):
    return (cells + 1) << (columns - to_empty)


counts_destination = variant(limit=lambda cells, columns, _: (cells + 1) << columns)
counts_one_of_two = variant(limit=lambda cells, columns, to: right_limit(cells, columns, to and columns == 1))


def opposite(position, card):
    return [position.home[suit] for suit in ((0, 3) if red(card) else (1, 2))]


def safe(position, card):
    return card.rank <= 2 or card.rank <= min(opposite(position, card)) + 1


def safe_by_raymond(position, card):
    near = card.rank <= min(opposite(position, card)) + 2 and card.rank <= position.home[3 - card.suit] + 3
    return near or safe(position, card)


def autoplay(is_safe, position, rules=plain):
    while True:
        for source, pile in enumerate(piles_of(position)):
            if pile and rules.goes_home(position, pile[-1]) and is_safe(position, pile[-1]):
                position = plain.play(position, source, "home", pile[-1:])
                break
        else:
            return position


def always(position, card):
    return True


def two_moves(position):
    return [second for first in plain(position)[:3] for second in plain(first)[-3:]]


def reordered(position):
    turned = [Position(after.home, after.cells[::-1], after.columns[::-1]) for after in plain(position)]
    return [position, *turned, *turned]


def in_place(position, source, target, cards):
    """Does the move take a card off a parent?"""
    pile = piles_of(position)[source]
    return len(pile) > len(cards) and plain.fits(cards[0], pile[-len(cards) - 1])


def to_empty(position, target):
    return target in range(8) and not position.columns[target]


def to_cell(target):
    return target != "home" and target >= 8


def forgets_to_clear_cell(position, source, target, cards):
    after = plain.play(position, source, target, cards)
    return Position(after.home, position.cells, after.columns) if source >= 8 and target == "home" else after


def overwrites_last_cell(position):
    crowded = position.columns[0] and None not in position.cells
    extra = (
        [
            plain.play(
                Position(position.home, (*position.cells[:3], None), position.columns),
                0,
                11,
                position.columns[0][-1:],
            )
        ]
        if crowded
        else []
    )
    return plain(position) + extra


def worries_back(position):
    offers = plain(position)
    for suit, rank in enumerate(position.home):
        for target, column in enumerate(position.columns):
            if rank and column and plain.fits(card := column[-1]._replace(rank=rank, suit=suit), column[-1]):
                home = tuple(count - (each == suit) for each, count in enumerate(position.home))
                columns = (*position.columns[:target], (*column, card), *position.columns[target + 1 :])
                offers.append(Position(home, position.cells, columns))
    return offers


def reverses_runs(position, source, target, cards):
    return plain.play(position, source, target, cards[::-1])


def ignores_suit(position, card):
    return card.rank == 1 + max(position.home[card.suit], position.home[3 - card.suit])


SOUND = {
    "plain": ("exact", plain),
    "reordered, repeated and with the position itself": ("exact", reordered),
    "exact runs": ("exact-runs", variant(limit=right_limit)),
    "runs": ("legal", variant(limit=right_limit)),
    "runs and eager autoplay": ("legal", variant(limit=right_limit, finish=partial(autoplay, always))),
    "two moves at once": ("legal", two_moves),
    "no pruning": ("keeps-wins", plain),
    "forced safe moves": ("keeps-wins", variant(forced=safe)),
    "runs and Raymond's autoplay": (
        "keeps-wins",
        variant(limit=right_limit, finish=partial(autoplay, safe_by_raymond)),
    ),
}

# Each with the claim that it breaks, and the fault that must be reported.
FAULTY = {
    "king goes on ace": (
        "exact",
        "illegal",
        variant(fits=lambda c, p: c.rank % 13 + 1 == p.rank and red(c) != red(p)),
    ),
    "colour ignored": ("exact", "illegal", variant(fits=lambda c, p: c.rank + 1 == p.rank)),
    "colour taken from the suit's parity": (
        "legal",
        "illegal",
        variant(fits=lambda c, p: c.rank + 1 == p.rank and (c.suit ^ p.suit) & 1),
    ),
    "ace never goes on two": ("exact", "missing", variant(fits=lambda c, p: c.rank > 1 and plain.fits(c, p))),
    "one pair of cards missing": (
        "exact",
        "missing",
        variant(fits=lambda c, p: f"{c}{p}" != "7H8S" and plain.fits(c, p)),
    ),
    "column 7 never goes to column 3": (
        "exact",
        "missing",
        variant(allows=lambda _, s, t, c: (s, t) != (6, 2)),
    ),
    "cell 4 never goes to column 8": (
        "exact",
        "missing",
        variant(allows=lambda _, s, t, c: (s, t) != (11, 7)),
    ),
    "last cell never filled": ("exact", "missing", variant(allows=lambda _, s, t, c: t != 11)),
    "only kings fill a column": (
        "exact",
        "missing",
        variant(allows=lambda p, s, t, c: c[0].rank == 13 or not to_empty(p, t)),
    ),
    "king never goes home from a cell": (
        "exact",
        "missing",
        variant(allows=lambda _, s, t, c: not (s >= 8 and t == "home" and c[0].rank == 13)),
    ),
    "columns hold 13 cards": (
        "exact",
        "missing",
        variant(allows=lambda p, s, t, c: t not in range(8) or len(p.columns[t]) < 13),
    ),
    "room for 24 moves": ("exact", "missing", variant(choose=lambda _, moves: moves[:24])),
    "runs are not single moves": ("exact", "compound", variant(limit=right_limit)),
    "exact runs: limit adds a column instead of doubling": (
        "exact-runs",
        "missing",
        variant(limit=lambda c, e, to: (c + 1) * (e - to + 1)),
    ),
    "exact runs: limit is (cells + 1) x (empty + 1)": (
        "exact-runs",
        "illegal",
        variant(limit=lambda c, e, _: (c + 1) * (e + 1)),
    ),
    "exact runs: limit is cells x 2^empty": (
        "exact-runs",
        "missing",
        variant(limit=lambda c, e, to: c << e - to),
    ),
    "exact runs: limit counts the destination": ("exact-runs", "illegal", counts_destination),
    "exact runs: limit counts the destination beside another": ("exact-runs", "illegal", counts_one_of_two),
    "run limit counts the destination beside another": ("legal", "illegal", counts_one_of_two),
    "cell not cleared": ("exact", "impossible", variant(play=forgets_to_clear_cell)),
    "full cell overwritten": ("legal", "impossible", overwrites_last_cell),
    "foundation of the twin suit": (
        "legal",
        "impossible",
        variant(goes_home=lambda p, c: plain.goes_home(p, c) or ignores_suit(p, c)),
    ),
    "cards leave a foundation": ("legal", "illegal", worries_back),
    "runs wrap from ace to king": (
        "legal",
        "illegal",
        variant(
            limit=right_limit,
            is_run=lambda cards: all(
                c.rank % 13 + 1 == p.rank and red(c) != red(p) for p, c in pairwise(cards)
            ),
        ),
    ),
    "run limit counts the destination as empty": ("legal", "illegal", counts_destination),
    "run limit counts the destination when a cell is free": (
        "legal",
        "illegal",
        variant(limit=lambda c, e, to: right_limit(c, e, to and not c)),
    ),
    "run limit one too high": ("legal", "illegal", variant(limit=lambda *room: right_limit(*room) + 1)),
    "run limit doubles for each cell": (
        "legal",
        "illegal",
        variant(limit=lambda c, e, to: 1 << (c + e - to)),
    ),
    "runs need no colours": (
        "legal",
        "illegal",
        variant(
            limit=right_limit,
            is_run=lambda cards: all(c.rank + 1 == p.rank for p, c in pairwise(cards)),
        ),
    ),
    "runs land upside down": ("legal", "illegal", variant(limit=right_limit, play=reverses_runs)),
    "every foundation move forced": ("keeps-wins", "loses-win", variant(forced=always)),
    "autoplay of every card": ("keeps-wins", "loses-win", variant(finish=partial(autoplay, always))),
    "autoplay looks at one opposite suit": (
        "keeps-wins",
        "loses-win",
        variant(forced=lambda p, c: c.rank <= max(opposite(p, c)) + 1),
    ),
    "autoplay one rank too eager": (
        "keeps-wins",
        "loses-win",
        variant(forced=lambda p, c: c.rank <= min(opposite(p, c)) + 2),
    ),
    "autoplay looks at its own colour": (
        "keeps-wins",
        "loses-win",
        variant(forced=lambda p, c: c.rank <= p.home[3 - c.suit] + 1),
    ),
    "threes always safe": ("keeps-wins", "loses-win", variant(forced=lambda p, c: c.rank <= 3 or safe(p, c))),
    "only safe cards go home": (
        "keeps-wins",
        "loses-win",
        variant(allows=lambda p, s, t, c: t != "home" or safe(p, c[0])),
    ),
    "runs never split": (
        "keeps-wins",
        "loses-win",
        variant(limit=right_limit, allows=lambda p, s, t, c: t == "home" or not in_place(p, s, t, c)),
    ),
    "never from parent to parent": (
        "keeps-wins",
        "loses-win",
        variant(allows=lambda p, s, t, c: t not in range(8) or to_empty(p, t) or not in_place(p, s, t, c)),
    ),
    "never from a cell to an empty column": (
        "keeps-wins",
        "loses-win",
        variant(allows=lambda p, s, t, c: s < 8 or not to_empty(p, t)),
    ),
    "one cell kept free": (
        "keeps-wins",
        "loses-win",
        variant(allows=lambda p, s, t, c: not to_cell(t) or p.cells.count(None) > 1),
    ),
    "cells only as a last resort": (
        "keeps-wins",
        "loses-win",
        variant(choose=lambda _, moves: [m for m in moves if not to_cell(m[1])] or moves),
    ),
}

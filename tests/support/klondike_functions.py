"""A Klondike engine as a user might write it, and faulty variants. They share no code with the spec."""

from dataclasses import replace

from support.move_functions import opposite, plain, safe
from surecell import PATIENCES, Card, PatiencePosition

ONES, THREES = PATIENCES["klondike"], PATIENCES["klondike_by_threes"]
ONES_STAYING, THREES_STAYING = (replace(rules, foundations="stay") for rules in (ONES, THREES))
TURN = "stock", "stock", ()


class Klondike:
    """It takes a column's face-up cards to be a run, as they are in any game. A variant replaces a method.

    A move is (source, target, cards). Places are 0-6 for columns, "waste" and "home".
    """

    def fits(self, card, column):
        return plain.fits(card, column[-1]) if column else card.rank == 13

    def allows(self, position, source, target, cards):
        return True

    def forced(self, position, source, target, cards):
        return False

    def turns_up(self, source, target, cards):
        return True

    def redealt(self, waste, count):
        return waste

    def moves(self, rules, position):
        lifts = [("waste", position.waste[-1:])] if position.waste else []
        for number, (column, hidden) in enumerate(zip(position.columns, position.hidden, strict=True)):
            lifts += [(number, column[row:]) for row in range(hidden, len(column))]
        for source, cards in lifts:
            if len(cards) == 1 and plain.goes_home(position, cards[0]):
                yield source, "home", cards
        if rules.foundations == "worry-back":
            lifts += [("home", (Card(rank, suit),)) for suit, rank in enumerate(position.home) if rank]
        for source, cards in lifts:
            for target, column in enumerate(position.columns):
                if target != source and self.fits(cards[0], column):
                    yield source, target, cards
        if position.stock or position.waste:
            yield TURN

    def play(self, rules, position, source, target, cards):
        home, columns, hidden = list(position.home), list(position.columns), list(position.hidden)
        stock, waste, count = position.stock, position.waste, 3 if rules.stock == "draw-3" else 1
        if source == "stock":
            stock, waste = (
                (stock[count:], waste + stock[:count]) if stock else (self.redealt(waste, count), ())
            )
            return replace(position, stock=stock, waste=waste)
        if source == "waste":
            waste = waste[:-1]
        elif source == "home":
            home[cards[0].suit] -= 1
        else:
            columns[source] = columns[source][: -len(cards)]
            hidden[source] -= 0 < hidden[source] == len(columns[source]) and self.turns_up(
                source, target, cards
            )
        if target == "home":
            home[cards[0].suit] += 1
        else:
            columns[target] += cards
        return PatiencePosition(home, (), columns, hidden, stock, waste)

    def __call__(self, rules, position):
        moves = [move for move in self.moves(rules, position) if self.allows(position, *move)]
        moves = [move for move in moves if self.forced(position, *move)][:1] or moves
        return [self.play(rules, position, *move) for move in moves]


def variant(**methods):
    function = Klondike()
    vars(function).update(methods)
    return function


engine = Klondike()


def is_column(place):
    return place in range(7)


def takes_all_that_shows(position, source, cards):
    return is_column(source) and len(position.columns[source]) - len(cards) == position.hidden[source]


def uncovers(position, source, target, cards):
    return takes_all_that_shows(position, source, cards) and position.hidden[source] > 0


def safe_home(position, source, target, cards):
    return target == "home" and safe(position, cards[0])


def in_packets_reversed(waste, count):
    return sum((waste[at : at + count][::-1] for at in range(0, len(waste), count)), ())


# By name: the rules, the claim and the function.
SOUND = {
    "by ones": (ONES, "exact", engine),
    "by threes": (THREES_STAYING, "exact", engine),
    "no pruning": (THREES, "keeps-wins", engine),
    "safe cards forced home from the columns": (
        *(THREES_STAYING, "keeps-wins"),
        variant(forced=lambda p, s, t, c: s != "waste" and safe_home(p, s, t, c)),
    ),
}

# Even the lowest card that is out can be needed where it lies, since playing it shifts the later packets.
forces_the_lowest = variant(forced=lambda p, s, t, c: t == "home" and c[0].rank == min(p.home) + 1)

# By name: the rules, the claim, the fault that must be reported, and the function.
FAULTY = {
    "no run of ten or more": (ONES, "exact", "missing", variant(allows=lambda p, s, t, c: len(c) < 10)),
    "safe cards forced home from the waste": (
        THREES_STAYING,
        "keeps-wins",
        "loses-win",
        variant(forced=safe_home),
    ),
    "the lowest card forced home": (THREES_STAYING, "keeps-wins", "loses-win", forces_the_lowest),
    "columns hold 13 cards": (
        *(ONES, "exact", "missing"),
        variant(allows=lambda p, s, t, c: not is_column(t) or len(p.columns[t] + c) <= 13),
    ),
    "a king on face-down cards counts as at the foot": (
        *(ONES, "exact", "missing"),
        variant(allows=lambda p, s, t, c: not (is_column(s) and is_column(t) and c[0].rank == 13)),
    ),
    "no king comes back from home": (
        *(ONES, "exact", "missing"),
        variant(allows=lambda p, s, t, c: s != "home" or c[0].rank < 13),
    ),
    "an ace is never built": (
        *(THREES, "exact", "missing"),
        variant(fits=lambda card, column: card.rank > 1 and engine.fits(card, column)),
    ),
    "a waste of one card is not redealt": (
        *(THREES, "exact", "missing"),
        variant(allows=lambda p, s, t, c: s != "stock" or p.stock or len(p.waste) > 1),
    ),
    "a run's move turns no card up": (
        ONES,
        "legal",
        "impossible",
        variant(turns_up=lambda s, t, c: len(c) == 1),
    ),
    "a redeal reverses each packet": (THREES, "legal", "illegal", variant(redealt=in_packets_reversed)),
    "runs never split": (
        *(ONES_STAYING, "keeps-wins", "loses-win"),
        variant(
            allows=lambda p, s, t, c: not (is_column(s) and is_column(t)) or takes_all_that_shows(p, s, c)
        ),
    ),
    "no card comes back from home": (
        ONES,
        "keeps-wins",
        "loses-win",
        variant(allows=lambda p, s, t, c: s != "home"),
    ),
    "a move that turns a card up is forced": (
        THREES_STAYING,
        "keeps-wins",
        "loses-win",
        variant(forced=uncovers),
    ),
    "the waste's card is built whenever it can be": (
        *(THREES_STAYING, "keeps-wins", "loses-win"),
        variant(forced=lambda p, s, t, c: s == "waste" and is_column(t)),
    ),
    "autoplay looks at one opposite suit": (
        *(ONES_STAYING, "keeps-wins", "loses-win"),
        variant(forced=lambda p, s, t, c: t == "home" and c[0].rank <= max(opposite(p, c[0])) + 1),
    ),
}

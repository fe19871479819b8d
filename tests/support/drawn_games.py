"""Games laid out once by a seeded chance, so that a test can also assert what they covered."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from surecell.spec.blind import ALL_CLASSES, as_moved
from surecell.spec.rules import (
    KING,
    SUITS,
    Build,
    Card,
    EmptyColumn,
    Position,
    Rules,
    SequenceMove,
    builds_on,
    cards_at,
)

SETTINGS = list(product(Build, EmptyColumn, SequenceMove))
NARROW = ((1, 1), (2, 0), (2, 2), (3, 1), (4, 0), (4, 2), (5, 3))
WIDE = ((8, 4), (18, 8))


def scattered(rules, chance, out, in_cells, empty, run_chance):
    """`out` cards not yet home, each built on the one before it with a chance of `run_chance`."""
    home = [KING] * len(SUITS)
    for _ in range(out):
        home[chance.choice([suit for suit in SUITS if home[suit]])] -= 1
    cards = [Card(rank, suit) for suit in SUITS for rank in range(home[suit] + 1, KING + 1)]
    chance.shuffle(cards)
    cells = [None] * rules.cells
    for cell in chance.sample(range(rules.cells), min(in_cells, len(cards))):
        cells[cell] = cards.pop()
    columns = [[] for _ in range(rules.columns)]
    in_use = chance.sample(columns, max(1, rules.columns - empty))
    while cards:
        column = chance.choice(in_use)
        children = [card for card in cards if column and builds_on(rules, card, column[-1])]
        column.append(children[0] if children and chance.random() < run_chance else cards[-1])
        cards.remove(column[-1])
    return Position(home, cells, columns)


@cache
def games(shapes, rounds, max_cards=52):
    """Rules and a position: `rounds` for each setting with each of `shapes`, its columns and cells."""
    all_rules = [Rules(*shape, *setting) for shape in shapes for setting in SETTINGS]
    chance = Random(1)

    def start(rules):
        out, in_cells = chance.randint(0, max_cards), chance.randint(0, rules.cells)
        return scattered(rules, chance, out, in_cells, chance.randint(0, 3), chance.choice([0.0, 0.5, 0.9]))

    return [(rules, start(rules)) for _ in range(rounds) for rules in all_rules]


def blinded(games):
    """Each game with no, all or some classes blind, and with some cards of those without their suits."""
    chance = Random(1)
    for rules, position in games:
        some = frozenset(chance.sample(sorted(ALL_CLASSES), 13))
        blind = frozenset() if rules.build == Build.SUIT else chance.choice([frozenset(), ALL_CLASSES, some])

        def faded(cards, blind=blind):
            return tuple(as_moved(blind, card) if card and chance.random() < 0.6 else card for card in cards)

        columns = tuple(map(faded, position.columns))
        yield rules, blind, replace(position, cells=faded(position.cells), columns=columns)


def kind_of(position, move):
    """Such as "cell to home" or "run to empty column"."""
    is_empty = move.target.kind == "column" and not cards_at(position, move.target)
    return f"{'run' if move.count > 1 else move.source.kind} to {'empty ' * is_empty}{move.target.kind}"

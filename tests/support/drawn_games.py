"""Games drawn once from the Hypothesis strategies, so that a test can also assert what they covered."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from hypothesis import Phase, given, seed, settings, strategies as st

from surecell.movetest.strategies import positions
from surecell.spec.blind import ALL_CLASSES, as_moved
from surecell.spec.rules import Build, EmptyColumn, Rules, SequenceMove, cards_at

SETTINGS = list(product(Build, EmptyColumn, SequenceMove))
NARROW = ((1, 1), (2, 0), (2, 2), (3, 1), (4, 0), (4, 2), (5, 3))
WIDE = ((8, 4), (18, 8))


@cache
def games(shapes, rounds, max_cards=52):
    """Rules and a position: `rounds` for each setting with each of `shapes`, its columns and cells."""
    all_rules = [Rules(*shape, *setting) for shape in shapes for setting in SETTINGS]
    drawn = []

    @seed(1)
    @settings(max_examples=rounds + 1, phases=[Phase.generate])
    @given(st.tuples(*(positions(rules, max_cards) for rules in all_rules)))
    def draw(starts):
        drawn.append(list(zip(all_rules, starts, strict=True)))

    draw()
    return [game for each in drawn[1:] for game in each]  # The first example is the simplest: all won.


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

"""Small endgames, their exact distances from a win, and certificates about them made from the spec alone."""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random

from support.brute_force import reachable
from surecell.spec.rules import (
    DECK,
    Build,
    EmptyColumn,
    Position,
    Rules,
    SequenceMove,
    canonical,
    is_won,
    successors,
)
from surecell.spec.safe import choices
from surecell.spec.shortest import moves_needed

SETTINGS = list(product(Build, EmptyColumn, SequenceMove))
LIMITED = [setting for setting in SETTINGS if SequenceMove.LIMITED in setting]


def endgames(setting, count, out):
    """Rules with this setting and little room, each with a start that has `out` cards out."""
    chance = Random(f"{setting} {out}")
    for _ in range(count):
        rules = Rules(*chance.choice([(1, 2), (2, 0), (2, 0), (2, 1), (3, 0)]), *setting)
        home = [13] * 4
        for _ in range(out):
            home[chance.randrange(4)] -= 1
        cards = [card for card in DECK if card.rank > home[card.suit]]
        chance.shuffle(cards)
        columns = [[] for _ in range(rules.columns)]
        for card in cards:
            chance.choice(columns).append(card)
        yield rules, Position(tuple(home), (None,) * rules.cells, tuple(map(tuple, columns)))


@cache
def distances(rules, start):
    """Each position that the start leads to, with the moves of its shortest win, or None."""
    found, parents = dict.fromkeys(reachable(rules, start)), defaultdict(set)
    for position in found:
        for after in successors(rules, position):
            parents[after].add(position)
    layer, distance = set(filter(is_won, found)), 0
    while layer:
        found.update(dict.fromkeys(layer, distance))
        layer = {parent for position in layer for parent in parents[position] if found[parent] is None}
        distance += 1
    return found


def costs_below(rules, start, at_least=None, blind=frozenset(), *, forced, pick=0):
    """The members of a certificate with their costs, following choice number `pick` from each.

    With `at_least`, a position is left out if the bound shows that no win through it is shorter.
    """
    costs = {canonical(start): 0}
    waiting = list(costs)
    for member in waiting:
        for after in sorted(choices(rules, blind, member, forced=forced)[pick] - costs.keys(), key=str):
            if at_least is None or costs[member] + 1 + moves_needed(after) < at_least:
                costs[after] = costs[member] + 1
                waiting.append(after)
    return costs

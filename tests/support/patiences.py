"""Seeded positions of the patiences."""

import random
from dataclasses import replace

from surecell import PATIENCES, PatiencePosition, PatienceRules, deal
from surecell.spec import patience
from surecell.spec.patience import DRAWN, Foundations, Stock, Together
from surecell.spec.rules import KING, Build, Card, EmptyColumn

# Tests of the mechanics take these; tests/api/test_every_game.py takes each preset through each command.
CLASSICS = {
    name: PATIENCES[name]
    for name in [
        *("klondike", "klondike_by_threes", "gypsy", "yukon"),
        *("simple_simon", "die_schlange", "der_katzenschwanz"),
    ]
}
FAMILY = {
    **CLASSICS,
    "two_decks": PatienceRules(decks=2),
    "worry_back": PatienceRules(foundations=Foundations.WORRY_BACK),
}


def random_play(rules, start, moves, seed):
    """Each position of a random game, with the move that is played from it."""
    rng, position = random.Random(seed), start
    for _ in range(moves):
        if not (legal := list(patience.basic_moves(rules, position))):
            return
        move = rng.choice(legal)
        yield position, move
        position = patience.apply_move(rules, position, move)


def played_positions(rules, number, moves=30):
    return [position for position, _ in random_play(rules, deal(number, rules), moves, number)]


def random_rules(rng):
    """Any settings, with few places."""
    return PatienceRules(
        rng.randint(1, 4),
        rng.randint(0, 2),
        *(rng.choice(list(setting)) for setting in (Build, EmptyColumn, list(Together)[:4])),
        rng.choice([1, 2]),
        *(rng.choice(list(setting)) for setting in (list(Stock)[:4], list(Foundations)[:3])),
    )


def endgame(rules, cards_out, rng):
    """A position with so many cards not home; or where whole suits go home, one suit."""
    home = [KING] * 4 * rules.decks
    for _ in range(cards_out):
        home[rng.choice([number for number, count in enumerate(home) if count])] -= 1
    if whole_suits := rules.foundations == Foundations.WHOLE_SUITS:
        home = rng.sample([0] + [KING] * (len(home) - 1), len(home))
    out = [Card(rank, each % 4) for each, count in enumerate(home) for rank in range(KING, count, -1)]
    # A suit that is shuffled through is seldom won, so it is cut in a few runs.
    cuts = sorted(rng.sample(range(1, KING), min(cards_out, 4))) if whole_suits else range(1, len(out))
    runs = [out[first:last] for first, last in zip([0, *cuts], [*cuts, len(out)], strict=True)]
    rng.shuffle(runs)
    columns, cells, stock, waste = [[] for _ in range(rules.columns)], [None] * rules.cells, [], []
    piles = columns + [stock] * (rules.stock != Stock.NONE) + [waste] * (rules.stock in DRAWN)
    for run in runs:
        if len(run) == 1 and None in cells and rng.random() < 0.2:
            cells[cells.index(None)] = run[0]
        else:
            rng.choice(piles).extend(run)
    position = PatiencePosition(home, cells, columns, (), stock, waste)
    return replace(position, hidden=[rng.choice([0, rng.randrange(len(each) or 1)]) for each in columns])


def reachable(start, successors, most=20_000):
    """All that `successors` leads to from the start; None if that is more than `most`."""
    queue, seen = [start], {start}
    for position in queue:
        queue += (fresh := sorted(successors(position) - seen, key=str))
        seen.update(fresh)
        if len(seen) > most:
            return None
    return seen

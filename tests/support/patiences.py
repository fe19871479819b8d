"""Seeded positions of the patiences."""

import random
from contextlib import suppress
from dataclasses import replace

from surecell import PATIENCES, PatiencePosition, PatienceRules, deal
from surecell.spec import patience
from surecell.spec.patience import DRAWN, HOLES, Foundations, Stock, Together
from surecell.spec.patience_settings import suit_of_foundation
from surecell.spec.rules import ACE, Build, Card, EmptyColumn, Place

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


def basic_rules(rng):
    """Any settings of Klondike's, Yukon's and Gypsy's kind, with few places."""
    return PatienceRules(
        rng.randint(1, 4),
        rng.randint(0, 2),
        *(rng.choice(list(setting)) for setting in (Build, EmptyColumn, list(Together)[:4])),
        rng.choice([1, 2]),
        *(rng.choice(list(setting)) for setting in (list(Stock)[:4], list(Foundations)[:3])),
    )


# Each is drawn as a whole, since some settings need others.
FURTHER = {
    "hole": [{"foundations": hole, "stock": stock} for hole in HOLES for stock in ("none", "hole", "hole")],
    "draw": [{"stock": f"draw-{count}"} for count in (2, 4)],
    "passes": [{"stock": f"draw-{count}", "passes": passes} for count in (1, 2, 3) for passes in (1, 2, 3)],
    "deal-when": [{"stock": "deal", "deal_when": "no-empty-column"}],
    "reserve": [{"reserve": piles} for piles in (1, 2, 3)],
    "refill": [{"reserve": 1, "refill": refill} for refill in ("reserve", "reserve-then-waste")],
    "from-waste": [
        {"refill": "waste-then-stock"},
        {"reserve": 1, "refill": "reserve-then-waste", "stock": "draw-1"},
    ],
    "no-building": [{"build": "none"}],
    "whole-column": [{"sequence_move": "whole-column"}],
    "ranks": [{"ranks": ranks} for ranks in (2, 3, 4, 7, 12)],
    "base": [{"base": base} for base in (2, 3, 7, 13, "dealt", "dealt")],
    "suits": [{"foundations": "whole-suits", "suits": suits} for suits in (1, 2)],
}


def random_rules(rng):
    """Any settings, with few places."""
    rules = basic_rules(rng)
    for choices in rng.sample(list(FURTHER.values()), rng.randint(0, 5)):
        with suppress(ValueError):
            rules = replace(rules, **rng.choice(choices))
    return rules


def rules_with(name, rng):
    """Any settings, among them one of those that FURTHER lists under this name."""
    while True:
        with suppress(ValueError):
            return replace(random_rules(rng), **rng.choice(FURTHER[name]))


def with_cards_out(rules, cards_out, rng):
    """A position with so many cards in no place, and those cards. Where whole suits go home, one suit."""
    base = rng.randint(ACE, rules.ranks) if rules.base == "dealt" else rules.base
    home = [rules.ranks] * 4 * rules.decks
    empty = PatiencePosition([0] * len(home), (), (), base=base, ranks=rules.ranks, suits=rules.suits)
    if rules.foundations in HOLES:  # Ranks that are far apart are never won: these are A, K, Q and so on.
        pack = sorted(patience.pack_of(rules), key=lambda card: (ACE - card.rank) % rules.ranks)
        near, far = pack[: 2 * cards_out + 4], pack[2 * cards_out + 4 :]
        rng.shuffle(near)
        count = min(cards_out, len(near) - 1)
        return replace(empty, hole=far + near[count:]), near[:count]
    for _ in range(min(cards_out, sum(home))):
        home[rng.choice([number for number, count in enumerate(home) if count])] -= 1
    if rules.foundations == Foundations.WHOLE_SUITS:
        home = rng.sample([0] + [rules.ranks] * (len(home) - 1), len(home))
    out = [
        Card(patience.rank_at(empty, height), suit_of_foundation(rules.suits, number))
        for number, count in enumerate(home)
        for height in range(rules.ranks, count, -1)
    ]
    return replace(empty, home=home), out


def endgame(rules, cards_out, rng):
    """A position with so many cards not home; or where whole suits go home, one suit."""
    position, out = with_cards_out(rules, cards_out, rng)
    cuts = range(1, len(out))
    if rules.foundations == Foundations.WHOLE_SUITS:  # Shuffled through, a suit is seldom won.
        cuts = sorted(rng.sample(cuts, min(cards_out, 4, len(cuts))))
    runs = [out[first:last] for first, last in zip([0, *cuts], [*cuts, len(out)], strict=True)]
    rng.shuffle(runs)
    columns, cells, stock, waste = [[] for _ in range(rules.columns)], [None] * rules.cells, [], []
    reserve = [[] for _ in range(rules.reserve)]
    piles = columns + [stock] * (rules.stock != Stock.NONE) + [waste] * (rules.stock in DRAWN) + reserve
    for run in runs:
        if len(run) == 1 and None in cells and rng.random() < 0.2:
            cells[cells.index(None)] = run[0]
        else:
            rng.choice(piles).extend(run)
    hidden = [rng.choice([0, rng.randrange(len(each) or 1)]) for each in columns]
    redeals = 0 if rules.passes == "unlimited" else rng.randrange(rules.passes)
    position = replace(position, cells=cells, columns=columns, hidden=hidden, redeals=redeals)
    position = replace(position, stock=stock, waste=waste, reserve=reserve)
    for number in range(rules.columns):
        position = patience.refilled(rules, position, Place("column", number))
    return position


def reachable(start, successors, most=20_000):
    """All that `successors` leads to from the start; None if that is more than `most`."""
    queue, seen = [start], {start}
    for position in queue:
        queue += (fresh := sorted(successors(position) - seen, key=str))
        seen.update(fresh)
        if len(seen) > most:
            return None
    return seen

"""Each hand-written model agrees with the code that it stands for."""

import random
from collections import Counter
from dataclasses import astuple, replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

pytest.importorskip("z3")

from support.patiences import endgame, random_rules
from surecell.checker.core import cards as core_cards
from surecell.checker.core.cards import EMPTY, allocate
from surecell.checker.patience.positions import rotation
from surecell.proofs.freecell import packing as packing_proof, piles
from surecell.proofs.freecell.layouts import AllCards
from surecell.proofs.patience import agreement, layouts as patience_layouts
from surecell.solver.freecell.positions import board, moves
from surecell.spec import patience
from surecell.spec.rules import DECK, Build, Card, Position, Rules, cards_of

CARDS = st.builds(Card, st.integers(1, 13), st.integers(0, 5))
HOMES = st.tuples(*[st.integers(0, 13)] * 4)


@settings(max_examples=25)
@given(HOMES, st.lists(st.none() | CARDS, max_size=3), st.lists(st.lists(CARDS).map(tuple), max_size=3))
def test_membership_of_all_the_cards(home, cells, columns):
    position = Position(home, tuple(cells), tuple(columns))
    assert {card for card in DECK if card in AllCards(position)} == set(cards_of(position)) & set(DECK)


def test_a_patiences_cards_foundations_and_building():
    chance = random.Random(1)
    for rules in (random_rules(chance) for _ in range(24)):
        position = endgame(rules, chance.randint(0, 30), chance)
        position = replace(position, columns=[column[1:] for column in position.columns])
        counts = Counter(patience.cards_of(position))
        assert all(AllCards(position).count(card) == counts[card] for card in DECK)
        for each in range(len(position.home)):
            last = patience.foundation_cards(position, each)[-1:]
            assert patience_layouts.last_on_foundation(position, each) == last
        if rules.build != "none" and rules.refill != "reserve-then-waste":
            assert astuple(patience.building(rules))[:4] == astuple(rules)[:4]
        for rank, suit in patience.pack_of(rules):
            new = agreement.renamed(position, Card(rank, suit))
            assert rotation(rules.ranks, 1 - position.base)[8 * rank + suit] == 8 * new.rank + new.suit


@pytest.mark.parametrize(
    ("new_piles", "cards"),
    [
        (core_cards.new_piles, [8, 9, 21, 109]),
        (lambda: core_cards.new_piles(2 * core_cards.FACE_DOWN), [8, 109, 120, 219]),
    ],
)
@settings(max_examples=25)
@given(data=st.data())
def test_piles_as_lists(new_piles, cards, data):
    steps = data.draw(st.lists(st.tuples(st.integers(0, 99), st.sampled_from(cards)), max_size=60))
    store, made = new_piles(), [(EMPTY, piles.Pile())]
    allocate(store, len(steps))
    top, under, with_card = (
        piles.STAND_INS[each] for each in (core_cards.top, core_cards.under, core_cards.with_card)
    )
    for choice, card in steps:
        pile, model = made[choice % len(made)]
        made.append((core_cards.with_card(store, pile, card), with_card(None, model, card)))
    numbers = {tuple(model): pile for pile, model in made}
    assert len(set(numbers.values())) == len(numbers)
    for pile, model in made:
        assert (pile == EMPTY) == (model == EMPTY)
        assert core_cards.top(store, pile) == top(None, model)
        assert core_cards.under(store, pile) == numbers[tuple(under(None, model))]


def played_boards(build, seed):
    """The boards of a random game of full size."""
    rng = random.Random(seed)
    deck = sorted(DECK, key=lambda card: rng.gauss(-card.rank, 4))
    columns = tuple(tuple(deck[column:49:7]) for column in range(7))
    start = Position((0, 0, 0, 0), (None,) * 4, (*columns, tuple(deck[49:])))
    blind = 0 if build == Build.SUIT else board.with_twins(rng.getrandbits(52) & rng.getrandbits(52))
    game, now = board.new_game(Rules(build=build), blind), np.zeros(13, np.int64)
    board.lay_out(game, board.layout_of(start), now)
    game, now, room = game._replace(tables=game.tables.tolist()), now.tolist(), [0] * moves.MOST_MOVES
    for _ in range(80):
        yield game, now[:]
        if found := moves.list_moves(game, now, room):
            moves.play(game, now, rng.choice(room[:found]))


@pytest.mark.parametrize("build", Build)
def test_boards_of_real_games_fit_the_model(build, monkeypatch):
    inputs, loose = {}, 0

    def given_number(name, least, most):
        assert least <= inputs[name] <= most
        return inputs[name]

    monkeypatch.setattr(packing_proof, "number", given_number)
    for game, now in (each for seed in range(5) for each in played_boards(build, seed)):
        for place, word in enumerate(now):
            inputs |= {f"place {place} cards": word & board.CARDS, f"place {place} anchor": word >> 52}
        assert packing_proof.any_board(game) == now
        loose += any(word.bit_count() > 1 and word <= board.CARDS for word in now[: game.columns])
    assert loose

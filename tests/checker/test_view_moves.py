"""The checker's views against the spec's: the start, the moves, and what covers what."""

from array import array
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from support.checker_runs import settings_in_words
from support.view_files import Mover, packed
from support.views import NINE_SETTINGS, random_game, random_kind, random_rules, random_start, random_stock
from surecell import PATIENCES, PatiencePosition, deal
from surecell.checker.core.cards import PILE_COUNT, with_card
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.tableau import rules_from
from surecell.checker.views import fitting, view as checker
from surecell.spec import views as spec
from surecell.spec.rules import DECK, Card


def as_checked(start, view):
    return checker.view_at(array("i", packed(start, view)), 0)


def random_view(rules, start, rng):
    """Any that has the shape of one, though no play may lead to it."""
    first, (untracked, keeps_home, counts_passes) = spec.view_of(rules, start, start), random_kind(start, rng)
    tracked, share = first.tracked - untracked, rng.random()
    left = frozenset(card for card in sorted(tracked) if rng.random() < share)
    dealt = tuple(rng.randint(0, most) for most in first.dealt)
    out = [*left, *(card for column, n in zip(start.columns, dealt, strict=True) for card in column[:n])]
    lowest = [min((card.rank for card in out if card.suit == suit), default=14) for suit in range(4)]
    home = tuple(rng.choice([rank - 1, rng.randrange(rank)]) for rank in lowest) if keeps_home else None
    reachable = frozenset(rng.sample(sorted(left), min(len(left), 3)))
    passes = rng.randint(1, first.passes) if first.passes and counts_passes else None
    return spec.View(tracked, home, dealt, left, reachable, passes)


@cache
def games(build, empty_column, stock, foundations):
    """Each with some views and the spec's moves from them."""
    rng, found = Random(f"{build} {empty_column} {stock} {foundations}"), []
    for cards_out in (9, 18, 40):
        rules = random_rules(rng, build, empty_column, min(cards_out // 4, 7))
        rules = replace(rules, foundations=foundations)
        rules = replace(rules, stock=stock) if stock else random_stock(rules, rng)
        start = random_start(rules, cards_out, rng)
        played = list(random_game(rules, start, 9, rng))[::4]
        views = [spec.view_of(rules, start, position, *random_kind(start, rng)) for position in played]
        views = [view for view in (*views, random_view(rules, start, rng)) if not spec.is_won(view)]
        found.append((rules, start, {view: Counter(spec.successors(rules, start, view)) for view in views}))
    return found


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_the_moves_are_the_specs(engine, build, empty_column):
    for stock, foundations in product(["draw-3", None], ["stay", "worry-back"]):
        for rules, start, expected in games(build, empty_column, stock, foundations):
            mover = Mover(rules, start, engine)
            assert mover.game.first_view == as_checked(start, spec.view_of(rules, start, start))
            for view, successors in expected.items():
                assert Counter(mover(view)) == successors, (rules, start, view)


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_the_cards_fit_just_when_the_spec_says_so(build, empty_column):
    """Choices are far denser here than in a game, so that a way dropped as needless is soon missed."""
    rng, answers = Random(f"{build} {empty_column}"), Counter()
    rules = random_rules(rng, build, empty_column)
    tableau, state = rules_from(settings_in_words(rules)), fitting.new_pass()
    choices = ["BUILT HOME", "BUILT HOME", "BUILT HOME AWAY", "BUILT AWAY", "BUILT AWAY", "BASE", "AWAY"]
    for _ in range(120):
        lowest = rng.choice([1, 6, 11])
        names = {card: "HOME" if card.rank < lowest else "AWAY" for card in DECK}
        names |= {card: rng.choice(choices) for card in DECK if lowest <= card.rank < lowest + 3}
        for rank in range(1, fitting.TABLE + 1):
            four = [names.get(Card(rank, suit), "AWAY").split() for suit in range(4)]
            bits = (1 << getattr(fitting, name) + suit for suit in range(4) for name in four[suit])
            state.fours[rank] = sum(bits) + fitting.BELOW_MAY_FILL * checker.may_fill(tableau, rank - 1)
        fitting.pass_over(tableau, state)
        card, role = Card(lowest + rng.randrange(3), rng.randrange(4)), rng.choice(["BUILT", "BARE", "NEXT"])
        roles = {each: {spec.Role[name] for name in names[each].split()} for each in DECK}
        columns = rng.randrange(3)
        expected = spec.fits(rules, roles | {card: {spec.Role[role]}}, columns)
        ours = fitting.may_be(tableau, state, columns, 8 * card.rank + card.suit, getattr(fitting, role))
        assert ours == expected, (names, card, role, columns)
        answers[expected] += 1
    assert min(answers[True], answers[False]) > 5


def test_a_way_is_needless_only_beside_one_that_is_no_worse_in_any_part():
    piles = fitting.new_pass().piles
    ways = with_card(piles, fitting.NO_WAY, 0x123)  # One column; the diamond needs a place; C and D not home.
    for way in (0x123, 0x223, 0x133, 0x127):
        assert fitting.is_needless(piles, ways, way)
    for way in (0x023, 0x113, 0x126):
        assert not fitting.is_needless(piles, ways, way)


def test_an_untracked_card_that_goes_home_shifts_the_others(engine):
    rules = replace(PATIENCES["klondike_by_threes"], columns=1)
    start = PatiencePosition.parse("13 13 13 8 ; ; KS | QS JS TS 9S |")
    view = replace(spec.view_of(rules, start, start, {Card(9, 3)}), reachable=frozenset())
    assert replace(view, home=(13, 13, 13, 9), reachable={Card(10, 3)}) in Mover(rules, start, engine)(view)


def test_the_moves_are_the_same_when_what_was_remembered_is_dropped(engine):
    rules, rng = PATIENCES["klondike_by_threes"], Random(1)
    start = deal(1, rules)
    fresh, crowded, dropped = Mover(rules, start, engine), Mover(rules, start, engine), 0
    for view in (random_view(rules, start, rng) for _ in range(40)):
        # So the limit is passed in the view's own pass, or in that of one of its moves.
        count = max(crowded.state.piles[PILE_COUNT], fitting.PILES_KEPT - rng.randrange(12))
        unused = array("i", [0]) * (4 * (count - crowded.state.piles[PILE_COUNT]))
        crowded.state.piles[4 * count - len(unused) : 4 * count] = unused
        crowded.state.piles[PILE_COUNT] = count
        assert crowded(view) == fresh(view)
        dropped += crowded.state.piles[PILE_COUNT] < count
    assert dropped > 20


@pytest.mark.parametrize("drawn", [1, 2, 3, 7, 30])
def test_what_is_within_reach_is_the_specs(drawn):
    rules, rng = replace(PATIENCES["klondike"], stock=f"draw-{drawn}", passes=2), Random(2)
    start = deal(1, PATIENCES["klondike"])
    layout, talon = Mover(rules, start, PLAIN).game.layout, spec.talon(start)
    for view in (random_view(rules, start, rng) for _ in range(100)):
        ours, place = as_checked(start, view), rng.randint(0, len(talon))
        cards = spec.within_reach(rules, start, view, len(view.left & set(talon[:place])))
        expected = as_checked(start, replace(view, reachable=cards))
        assert checker.with_talon(layout, ours, ours.left, place, ours.passes) == expected


def test_it_agrees_on_what_covers_what_and_what_is_won():
    rules = PATIENCES["klondike_by_threes"]
    start = deal(1, rules)
    views = [
        spec.View(*(frozenset(part) if isinstance(part, list) else part for part in parts))
        for states in product(range(4), repeat=2)
        for tracked, left, reachable in [
            [[card for card, n in zip(start.stock, states, strict=False) if n > least] for least in range(3)]
        ]
        for parts in product(
            [tracked], [None, (0, 0, 0, 0), (1, 0, 0, 0)], [(0,) * 7, (1,) * 7], [left], [reachable]
        )
    ]
    layout = Mover(rules, start, PLAIN).game.layout
    ours = {view: as_checked(start, view) for view in views}
    assert [checker.is_won(ours[view]) for view in views] == list(map(spec.is_won, views))
    for member, view in product(views, views):
        assert checker.covers(layout, ours[member], ours[view]) == spec.covers(rules, start, member, view)


@pytest.mark.parametrize("drawn", [1, 2, 3])
def test_it_agrees_on_what_covers_what_where_passes_are_counted(drawn):
    rules, rng = replace(PATIENCES["klondike"], stock=f"draw-{drawn}", passes=3), Random(drawn)
    start, answers = deal(1, PATIENCES["klondike"]), Counter()
    layout = Mover(rules, start, PLAIN).game.layout
    for view in (random_view(rules, start, rng) for _ in range(400)):
        tracked = view.tracked - frozenset(rng.sample(start.stock, rng.choice([0, 2, 8])))
        reachable = frozenset(card for card in sorted(view.left & tracked) if rng.random() < 0.8)
        member = spec.View(
            tracked, None, view.dealt, view.left & tracked, reachable, rng.choice([None, 1, 2, 3])
        )
        expected = spec.covers(rules, start, member, view)
        assert checker.covers(layout, as_checked(start, member), as_checked(start, view)) == expected
        answers[expected] += 1
    assert min(answers[True], answers[False]) > 50

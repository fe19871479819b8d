"""The views of Klondike: none forbids a real move, and a certificate of them shows a real loss."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from support.views import (
    NINE_SETTINGS,
    can_be_won,
    random_game,
    random_kind,
    random_rules,
    random_start,
    random_stock,
)
from surecell import PATIENCES, deal
from surecell.proofs.views.talon import in_this_pass
from surecell.spec import patience
from surecell.spec.patience import DRAW, REDEAL, PatiencePosition, PatienceRules
from surecell.spec.rules import Card
from surecell.spec.views import (
    covers,
    is_view,
    playable,
    shows_unwinnable,
    successors,
    talon,
    view_of,
    views_apply,
)

BY_THREES = PATIENCES["klondike_by_threes"]
SMALL = replace(BY_THREES, columns=2)
LOST = PatiencePosition.parse("13 13 8 9 ; ; <9H> QS ; <TH> <TS> KS | KH JS JH QH |")


def cards(names):
    return frozenset(map(Card.parse, names.split()))


def closure(rules, start, *kind):
    members = [view_of(rules, start, start, *kind)]
    for member in members:
        members += {after for after in successors(rules, start, member) if after not in members}
    return set(members)


def tightest(rules, start, position, kind):
    """A member may reach only what the position really does, which is less than `view_of` grants."""
    view = view_of(rules, start, position, *kind)
    may_leave = frozenset(talon(start) if view.passes else ()) - view.tracked
    return replace(view, reachable=view.left & in_this_pass(rules, position, may_leave))


def real_steps(rules, position):
    return [
        (move, patience.apply_move(rules, position, move)) for move in patience.basic_moves(rules, position)
    ]


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_every_real_move_is_a_move_of_each_view_or_changes_nothing(build, empty_column):
    rng, seen = Random(f"{build} {empty_column}"), Counter()
    for cards_out in (12, 16, 24, 44):
        rules = random_stock(random_rules(rng, build, empty_column, min(cards_out // 4, 7)), rng)
        start = random_start(rules, cards_out, rng)
        assert views_apply(rules, start)
        for position in random_game(rules, start, 10, rng):
            kind = random_kind(start, rng)
            view = tightest(rules, start, position, kind)
            assert is_view(rules, start, view)
            allowed = [view, *successors(rules, start, view)]
            for move, after in real_steps(rules, position):
                mapped = tightest(rules, start, after, kind)
                assert any(covers(rules, start, each, mapped) for each in allowed), (
                    rules,
                    start,
                    position,
                    move,
                    kind,
                )
                seen[move.source.kind, move.target.kind] += not covers(rules, start, view, mapped)
    assert {("column", "column"), ("column", "home"), ("waste", "column"), ("waste", "home")} <= set(+seen)


@pytest.mark.parametrize("stock", ["draw-1", "draw-2", "draw-3", "draw-30"])
@pytest.mark.parametrize("passes", [1, 2, "unlimited"])
def test_the_counting_view_plays_just_the_cards_that_draws_turn_up_and_a_coarse_one_no_fewer(stock, passes):
    rng, rules = Random(stock), replace(BY_THREES, stock=stock, passes=passes)
    start = deal(1, rules)
    for _ in range(20):
        kept = tuple(card for card in start.stock if rng.random() < 0.6)
        turned = rng.randint(0, len(kept))
        position = later = replace(start, stock=kept[turned:], waste=kept[:turned])
        shown = set()
        for _ in range(2 * len(kept) + 2):
            shown.update(later.waste[-1:])
            if patience.broken_rule(rules, later, turn := DRAW if later.stock else REDEAL) is None:
                later = patience.turned(rules, later, turn)
        counting = view_of(rules, start, position)
        assert playable(rules, start, counting) == shown
        assert covers(rules, start, view_of(rules, start, position, *random_kind(start, rng)), counting)


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_no_view_closes_a_winnable_endgame_and_the_counting_view_closes_every_other(build, empty_column):
    rng, verdicts = Random(f"{build} {empty_column}"), set()
    for _ in range(12):
        rules = replace(random_rules(rng, build, empty_column, rng.choice([1, 2])), foundations="stay")
        start = random_start(rules := random_stock(rules, rng), 7, rng)
        verdicts.add(is_winnable := can_be_won(rules, start))
        assert shows_unwinnable(rules, start, closure(rules, start)) != is_winnable
        if is_winnable:
            assert not shows_unwinnable(rules, start, closure(rules, start, *random_kind(start, rng)))
    assert verdicts == {True, False}


def test_a_card_comes_back_in_the_view_only_where_it_may_for_real():
    start = PatiencePosition.parse("13 11 11 8 ; ; <9S> TS ; <JS> QS | QD QH KD KH KS |")
    stay = replace(SMALL, foundations="stay")
    assert views_apply(SMALL, start)
    assert shows_unwinnable(stay, start, closure(stay, start))
    assert not shows_unwinnable(SMALL, start, closure(stay, start))


def test_a_game_that_needs_a_second_pass_is_lost_only_by_views_that_count_passes():
    one_pass = replace(SMALL, columns=1, stock="draw-2", empty_column="none", passes=1)
    start = PatiencePosition.parse("13 13 13 8 ; ; KS | JS TS QS 9S |")
    assert not can_be_won(one_pass, start)
    assert shows_unwinnable(one_pass, start, closure(one_pass, start))
    assert not shows_unwinnable(one_pass, start, closure(one_pass, start, frozenset(), True, False))
    assert can_be_won(two_passes := replace(one_pass, passes=2), start)
    assert not shows_unwinnable(two_passes, start, closure(one_pass, start))
    assert shows_unwinnable(two_passes, replace(start, redeals=1), closure(one_pass, start))


def test_every_member_is_needed():
    members = closure(SMALL, LOST, cards("QH"), False)
    assert len(members) == 3
    assert shows_unwinnable(SMALL, LOST, members)
    assert not any(shows_unwinnable(SMALL, LOST, members - {member}) for member in members)


def test_a_member_must_reach_all_that_the_view_which_it_covers_does():
    members = closure(SMALL, LOST, cards("QH"), False)
    for member in members:
        assert not shows_unwinnable(
            SMALL, LOST, members - {member} | {replace(member, reachable=frozenset())}
        )


def test_a_coarser_member_covers_a_finer_view_but_not_the_reverse():
    finest, coarser = view_of(SMALL, LOST, LOST), view_of(SMALL, LOST, LOST, cards("QH"), False)
    assert covers(SMALL, LOST, coarser, finest)
    assert not covers(SMALL, LOST, finest, coarser)
    assert not covers(SMALL, LOST, view_of(SMALL, LOST, LOST, cards("QH")), coarser)
    assert not covers(SMALL, LOST, view_of(SMALL, LOST, LOST, frozenset(), False), coarser)
    assert not covers(SMALL, LOST, replace(finest, home=(13, 12, 8, 9)), finest)
    assert not covers(SMALL, LOST, replace(coarser, dealt=(2, 2)), finest)
    assert not covers(SMALL, LOST, replace(coarser, left=coarser.left - cards("KH")), finest)
    members = closure(SMALL, LOST, cards("QH"), False)
    assert shows_unwinnable(SMALL, LOST, members | {finest})


@pytest.mark.parametrize(
    "change",
    [
        {"dealt": (3, 3)},
        {"dealt": (2, -1)},
        {"dealt": (2,)},
        {"tracked": frozenset(talon(LOST)) | cards("9H")},
        {"tracked": cards("KH")},
        {"left": cards("KH")},
        {"home": (13, 13, 9, 9)},
        {"home": (13, 14, 8, 9)},
        {"home": (13, 13, 8)},
        {"passes": 1},
    ],
)
def test_a_member_of_another_shape_is_refused(change):
    members, misshapen = closure(SMALL, LOST), replace(view_of(SMALL, LOST, LOST), **change)
    assert shows_unwinnable(SMALL, LOST, members)
    assert not is_view(SMALL, LOST, misshapen)
    assert not shows_unwinnable(SMALL, LOST, members | {misshapen})


@pytest.mark.parametrize(
    ("settings", "change"),
    [
        ({"cells": 1}, {"cells": (None,)}),
        ({"sequence_move": "face-up"}, {}),
        ({"sequence_move": "limited"}, {}),
        ({"stock": "deal"}, {}),
        ({"refill": "waste-then-stock"}, {}),
        ({"reserve": 1}, {"reserve": ((),)}),
        ({"decks": 2}, {"home": (13, 13, 13, 13, 13, 13, 8, 9)}),
        ({"columns": 8}, {"columns": (*LOST.columns, *[()] * 6), "hidden": (*LOST.hidden, *[0] * 6)}),
        ({}, {"hidden": (0, 2)}),
    ],
)
def test_a_game_that_the_views_do_not_cover_has_no_certificate(settings, change):
    rules, start = replace(SMALL, **settings), replace(LOST, **change)
    assert patience.is_position(rules, start)
    assert not views_apply(rules, start)
    assert not shows_unwinnable(rules, start, closure(SMALL, LOST))


def test_nor_has_a_start_that_lacks_a_card_or_is_too_large_for_a_word():
    assert not views_apply(SMALL, replace(LOST, stock=LOST.stock[1:]))
    start = deal(1, BY_THREES)
    first, *middle, last = start.columns
    assert views_apply(BY_THREES, start)
    assert not views_apply(BY_THREES, replace(start, columns=((), *middle, last), stock=start.stock + first))
    deeper = replace(start, columns=((), *middle, first + last), hidden=(*start.hidden[:6], 7))
    assert patience.is_position(BY_THREES, deeper)
    assert not views_apply(BY_THREES, deeper)


def test_nor_has_a_game_in_which_whole_suits_go_home():
    rules = PatienceRules(1, 0, sequence_move="unlimited", stock="draw-1", foundations="whole-suits")
    start = PatiencePosition((13, 13, 13, 0), (), [()], stock=[Card(rank, 3) for rank in range(1, 14)])
    assert views_apply(replace(rules, foundations="stay"), start)
    assert not views_apply(rules, start)

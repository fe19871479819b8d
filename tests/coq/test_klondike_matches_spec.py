"""Coq's Klondike has the spec's deals, moves and moves of views. Coq computes, and Python compares."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from support.view_files import line_of
from support.views import NINE_SETTINGS, random_game, random_kind, random_rules, random_start
from surecell.coq.klondike import action_term, layout_term, member_term, variant_term
from surecell.game.games import numbered_game
from surecell.spec import views
from surecell.spec.deals import LAST_DEAL
from surecell.spec.patience import PatiencePosition, apply_move, legal_moves
from surecell.spec.rules import Card

pytestmark = pytest.mark.slow

OPENING = """
From Coq Require Import List NArith.
From Surecell Require Import Rules Klondike Replay Talon Views Gathering.
Import ListNotations.
(* A list is printed as one number, since Coq prints lists slowly. *)
Definition packed bits := fold_right (fun digit rest => N.of_nat digit + N.shiftl rest bits)%N.
Definition digit c := 4 * value (rank_of c)
  + match suit_of c with Clubs => 0 | Diamonds => 1 | Hearts => 2 | Spades => 3 end.
Definition numbers p := packed 6 1%N (map (cards_home (homes p)) suits)
  :: map (fun cards => packed 6 1%N (map digit cards))
         (stock p :: waste p :: flat_map (fun pile => [face_up pile; face_down pile]) (piles p)).
Definition sign m := match m with NotTracked => 0 | Taken => 1 | PassedOver => 2 | InReach => 3 end.
Definition number v :=
  let home := match kept_home v with Some h => packed 4 1%N (map (cards_home h) suits) | None => 0%N end in
  packed 3 (packed 2 home (map sign (talon_marks v))) (map (@length card) (dealt_cards v)).
Definition after_each game p :=
  map (fun a => match act game p a with Some after => numbers after | None => [] end).
Definition first_number game start := match first_view game start with Some v => [number v] | None => [] end.
Definition next_numbers game start := map (fun n => map number (view_successors game (talon start)
  (view_numbered (dealt_at_first game start) (length (talon start)) n))).
Open Scope N_scope.
"""


def position_from(numbers):
    def digits(number):
        return [number % 64, *digits(number // 64)] if number > 1 else []

    home, *rest = map(digits, numbers)
    stock, waste, *piles = ([Card(*divmod(digit, 4)) for digit in each] for each in rest)
    columns = [(up + down)[::-1] for up, down in zip(piles[::2], piles[1::2], strict=True)]
    return PatiencePosition(home, (), columns, list(map(len, piles[1::2])), stock, waste[::-1])


def about(rules, position):
    return f"{variant_term(rules)} ({layout_term(position)})"


def number_of(start, view):
    return int(member_term(line_of(start, view)), 16)


@pytest.fixture(scope="module")
def games():
    chance, sample = random.Random(1), []
    for setting in NINE_SETTINGS * 4:
        for columns, cards_out in [(7, chance.choice([36, 52])), (4, 18), (3, 10)]:
            rules = random_rules(chance, *setting, columns)
            *_, position = random_game(rules, random_start(rules, cards_out, chance), 4, chance)
            sample.append((rules, position))
    return sample


def test_deals(evaluate):
    numbers = [1, 68, 525, 2**31 - 1, 2**31, 2**32, LAST_DEAL]
    answers = evaluate(OPENING, (f"numbers (klondike_deal {number})" for number in numbers))
    for layout in ("klondike", "klondike_by_threes"):
        dealt = [numbered_game(number, layout=layout) for number in numbers]
        assert list(map(position_from, answers)) == [game.start for game in dealt]
        assert variant_term(dealt[0].rules) == layout


def test_moves(evaluate, games):
    """Both all that Klondike.v allows, and each move as a solution names it."""
    asked, expected, seen = [], [], Counter()
    for rules, position in games:
        moves = list(legal_moves(rules, position))
        actions = "; ".join(map(action_term, moves))
        asked.append(
            f"let p := {layout_term(position)} in let game := {variant_term(rules)} in"
            f" [map numbers (steps_from game p); after_each game p [{actions}]]"
        )
        expected.append([apply_move(rules, position, move) for move in moves])
        for move, after in zip(moves, expected[-1], strict=True):
            seen[move.source.kind, move.target.kind] += 1
            seen["run"] += move.count > 1
            seen["turned up"] += after.hidden != position.hidden
            seen["filled"] += move.target.kind == "column" and not position.columns[move.target.number]
            seen["short draw"] += move.source.kind == "stock" and len(after.waste) - len(position.waste) == 2
    for (steps, named), afters in zip(evaluate(OPENING, asked), expected, strict=True):
        assert list(map(position_from, named)) == afters
        assert Counter(map(position_from, steps)) == Counter(afters)
    assert len(seen) == 11
    assert min(seen.values()) >= 2, seen


def test_first_views(evaluate, games):
    """With one more card face up, a column is seldom a run."""
    opened = [(rules, replace(each, hidden=[max(n - 1, 0) for n in each.hidden])) for rules, each in games]
    sample = games[::2] + opened[1::2]
    expected = [
        [number_of(start, views.view_of(rules, start, start))] if views.views_apply(rules, start) else []
        for rules, start in sample
    ]
    assert evaluate(OPENING, (f"first_number {about(*game)}" for game in sample)) == expected
    assert 20 <= expected.count([]) <= len(sample) // 2


def test_moves_of_views(evaluate, games):
    """One too few cannot be proved sound; one too many would refuse honest certificates."""
    chance, asked, expected, kinds = random.Random(2), [], [], Counter()
    for rules, start in games:
        view, numbers, afters = views.view_of(rules, start, start, *random_kind(start, chance)), [], []
        for _ in range(5):
            found = list(dict.fromkeys(views.successors(rules, start, view)))
            numbers.append(str(number_of(start, view)))
            afters.append({number_of(start, each) for each in found})
            kinds[view.home is None, view.tracked == set(views.talon(start))] += len(found) > 1
            view = chance.choice(found[:1] + [each for each in found if each != view])
        asked.append(f"next_numbers {about(rules, start)} [{'; '.join(numbers)}]")
        expected.append(afters)
    assert [list(map(set, answer)) for answer in evaluate(OPENING, asked)] == expected
    assert len(kinds) == 4
    assert min(kinds.values()) >= 30, kinds

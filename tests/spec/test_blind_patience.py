"""The blind form of the patiences, and what a certificate must satisfy."""

import re
from collections import Counter
from dataclasses import astuple, replace
from functools import partial
from random import Random

import pytest

from support.drawn_games import blinded, games
from support.patiences import FAMILY, endgame, random_play, random_rules, reachable
from surecell import deal
from surecell.spec import blind as freecell
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import (
    PatiencePosition,
    PatienceRules,
    apply_move,
    canonical,
    cards_at,
    is_won,
    successors,
)
from surecell.spec.patience_blind import (
    as_member,
    blind_steps,
    blind_successors,
    may_be_blind,
    only_reorders,
    shows_unwinnable,
    stands_for,
)
from surecell.spec.rules import HOME, Card

GYPSY = PatienceRules(2, 0, sequence_move="unlimited", decks=2, stock="deal", foundations="worry-back")
KLONDIKE = replace(GYPSY, empty_column="kings", decks=1, stock="draw-1")
NONE = frozenset()


@pytest.mark.parametrize(
    "setting", [{"build": "suit"}, {"sequence_move": "one-suit"}, {"foundations": "whole-suits"}]
)
def test_no_class_may_be_blind_where_a_rule_reads_suits(setting):
    assert may_be_blind(GYPSY)
    assert not may_be_blind(replace(GYPSY, **setting))


@pytest.mark.parametrize(
    ("rules", "line", "twins"),
    [
        (KLONDIKE, "13 12 12 13 ; ; Kr ; Kr", "KD KH"),
        (KLONDIKE, "13 12 12 13 ; ; Kr ; | KH |", "KD"),
        (KLONDIKE, "13 12 12 13 ; ; <KD> Kr ;", "KH"),
        (GYPSY, "13 13 13 13 13 12 12 13 ; ; Kr ; Kr", "KD KH"),
        (GYPSY, "13 13 13 13 13 12 12 13 ; ; Kr ; KH", "KD"),
    ],
)
def test_a_suitless_card_is_none_whose_copies_all_show(rules, line, twins):
    assert " ".join(map(str, stands_for(rules, PatiencePosition.parse(line), Card.parse("Kr")))) == twins


@pytest.mark.parametrize(
    ("rules", "line", "steps"),
    [
        (
            KLONDIKE,
            "11 12 12 12 ; ; KC KS ; <QC> Kr | KD |",
            [
                "11 12 12 13 ; ; KC ; <QC> Kr | KD |",
                "11 11 12 12 ; ; KC KS Qr ; <QC> Kr | KD |",
                "11 12 11 12 ; ; KC KS Qr ; <QC> Kr | KD |",
                "11 12 12 11 ; ; KC KS ; <QC> Kr Qb | KD |",
                "11 12 12 12 ; ; KC KS ; <QC> Kr | | KD",
                "11 12 13 12 ; ; KC KS ; QC | KD |",
            ],
        ),
        (
            replace(GYPSY, decks=1, foundations="stay"),
            "11 12 13 11 ; ; KD Qb ; | KC QC KS |",
            [
                "11 12 13 11 ; ; KD ; Qb | KC QC KS |",
                "11 12 13 11 ; ; ; Kr Qb | KC QC KS |",
                "11 12 13 11 ; ; KD Qb KC ; QC | KS |",
                "11 12 13 12 ; ; KD ; | KC QC KS |",
            ],
        ),
    ],
)
def test_every_blind_move_of_one_position(rules, line, steps):
    assert list(map(str, blind_steps(rules, ALL_CLASSES, PatiencePosition.parse(line)))) == steps


def test_with_freecells_settings_it_is_freecells_blind_game():
    for rules, blind, start in blinded(games(((2, 2), (3, 1)), 1, 16)):
        steps = blind_steps(PatienceRules(*astuple(rules)), blind, PatiencePosition(*vars(start).values()))
        assert Counter(map(str, steps)) == Counter(map(str, freecell.blind_steps(rules, blind, start)))


def test_with_no_blind_class_it_is_the_real_game():
    chance = Random(2)
    for rules in (random_rules(chance) for _ in range(40)):
        start = endgame(rules, 8, chance)
        assert blind_successors(rules, NONE, start) == {as_member(rules, s) for s in successors(rules, start)}


def is_shadow(rules, shadow, real):
    """Is it the real position, but that some cards have lost their suits?"""
    seen, truth = (re.split("(?<=[2-9ATJQK])(.)", str(each)) for each in (shadow, real))
    colourless = ("bD", "bH") if real.hole and rules.build != "alternate-colour" else ()
    return len(seen) == len(truth) and all(
        word == true or word + true in ("bC", "bS", "rD", "rH", *colourless)
        for word, true in zip(seen, truth, strict=True)
    )


def follow(rules, blind, start, moves, seed):
    """Answer each move of a random real game with a blind one. Returns the kinds of move, in a tally."""
    shadow, met = start, Counter()
    for real, move in random_play(rules, start, moves, seed):
        if move.target.kind in ("column", "cell") and only_reorders(rules, shadow, move):
            before, shadow = shadow, apply_move(rules, shadow, move)
            assert canonical(rules, shadow) == canonical(rules, before)
            continue
        met[move.source.kind] += 1
        met["suitless home"] += move.target == HOME and any(
            c.suit > 3 for c in cards_at(shadow, move.source)[-1:]
        )
        after = apply_move(rules, real, move)
        answers = [step for step in blind_steps(rules, blind, shadow) if is_shadow(rules, step, after)]
        assert answers, (rules, str(shadow), move)
        shadow = answers[0]
    return met


def test_random_play_is_blind_play_under_every_setting():
    chance, met = Random(3), Counter()
    for seed, rules in enumerate(filter(may_be_blind, [random_rules(chance) for _ in range(70)])):
        met += follow(rules, ALL_CLASSES, endgame(rules, 8, chance), 10, seed)
    assert all(met[kind] for kind in ("column", "cell", "home", "waste", "stock", "reserve", "suitless home"))


@pytest.mark.census
@pytest.mark.parametrize("name", [name for name, rules in FAMILY.items() if may_be_blind(rules)])
def test_random_play_of_a_wide_deal_is_blind_play(name):
    assert follow(FAMILY[name], ALL_CLASSES, deal(1, FAMILY[name]), 40, 1)["column"]


LOST = PatiencePosition.parse("13 10 11 13 ; ; <JD> KH ; <QD> <QH> KD")


def closure(rules, blind, start):
    return reachable(as_member(rules, start), partial(blind_successors, rules, blind), 300)


def test_a_closure_with_no_win_shows_a_loss_and_needs_every_member():
    rules = replace(KLONDIKE, foundations="stay", cells=1, empty_column="none")
    start = PatiencePosition.parse("13 9 11 13 ; ; <JD> <QD> KH ; <TD> <QH> KD", 1)
    members = closure(rules, ALL_CLASSES, start)
    assert len(members) > 2
    assert shows_unwinnable(rules, ALL_CLASSES, start, members)
    assert not any(shows_unwinnable(rules, ALL_CLASSES, start, members - {each}) for each in members)


def test_the_start_must_be_a_position_and_blindness_must_be_sound():
    rules, members = replace(KLONDIKE, foundations="stay"), {canonical(KLONDIKE, LOST)}
    by_suit = replace(rules, build="suit")
    assert shows_unwinnable(rules, ALL_CLASSES, LOST, members)
    assert shows_unwinnable(by_suit, NONE, LOST, members)
    assert not shows_unwinnable(by_suit, ALL_CLASSES, LOST, members)
    assert not shows_unwinnable(replace(rules, decks=2), NONE, LOST, members)


def test_no_endgame_that_can_be_won_closes():
    chance, met = Random(4), Counter()
    for rules in (replace(random_rules(chance), columns=2, cells=0) for _ in range(40)):
        if rules.foundations == "worry-back" and rules.empty_column != "none":
            continue  # Whole foundations would come back.
        start, blind = endgame(rules, 4, chance), ALL_CLASSES if may_be_blind(rules) else NONE
        real = reachable(canonical(rules, start), partial(successors, rules), 20)
        if real and (members := closure(rules, blind, start)):
            is_winnable, closes = any(map(is_won, real)), shows_unwinnable(rules, blind, start, members)
            assert not (is_winnable and closes)
            met.update(won=is_winnable, lost=closes)
    assert min(met["won"], met["lost"]) >= 3

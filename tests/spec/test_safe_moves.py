"""Safe moves lose no win, and certificates that force them are right, as brute force judges."""

from collections import Counter
from dataclasses import replace

import pytest

from support.endgames import SETTINGS, costs_below, distances, endgames
from surecell.spec import safe
from surecell.spec.blind import ALL_CLASSES, blind_successors, foundations_for
from surecell.spec.rules import CARD_BY_NAME, Build, Position, Rules, canonical
from surecell.spec.safe import choices, is_safe, safe_successors, shows_unwinnable

NO_CLASS = frozenset()


@pytest.mark.parametrize(
    ("line", "card", "builds"),
    [
        ("0 0 0 0 ; ;", "AH", "alternate-colour suit rank"),
        ("0 0 1 0 ; ;", "2H", "suit"),
        ("1 0 1 0 ; ;", "2H", "suit"),
        ("1 0 1 1 ; ;", "2H", "alternate-colour suit"),
        ("1 1 1 1 ; ;", "2H", "alternate-colour suit rank"),
        ("9 9 0 9 ; ;", "2H", ""),
        ("5 5 5 5 ; ;", "6r", "alternate-colour suit rank"),
        ("5 6 5 5 ; ;", "6r", "alternate-colour suit rank"),
        ("5 5 5 5 ; 6D ;", "6r", "alternate-colour suit rank"),
        ("5 5 5 4 ; ;", "6r", "suit"),
        ("5 4 5 5 ; ;", "6r", ""),
        ("5 6 6 5 ; ;", "6r", ""),
    ],
)
def test_which_cards_are_safe(line, card, builds):
    position = Position.parse(line, 1)
    assert [b for b in Build if is_safe(Rules(build=b), position, CARD_BY_NAME[card])] == builds.split()


def test_each_safe_card_is_a_choice_with_all_its_moves_home():
    rules = Rules(3, 2)
    position = Position.parse("12 11 11 11 ; Qr ; KC ; Kr Qr KS QS ; Kr", 2)
    found = choices(rules, ALL_CLASSES, position, forced=True)
    assert [sorted(map(str, choice)) for choice in found] == [
        ["12 11 11 12 ; - Qr ; KC ; Kr ; Kr Qr KS"],
        ["12 11 12 11 ; ; KC ; Kr ; Kr Qr KS QS", "12 12 11 11 ; ; KC ; Kr ; Kr Qr KS QS"],
    ]
    assert choices(rules, ALL_CLASSES, position, forced=False) == [
        blind_successors(rules, ALL_CLASSES, position)
    ]


def judged(setting, count, out):
    """Hold safe moves and certificates against brute force. Returns a tally of what was met."""
    met = Counter()
    for rules, start in endgames(setting, count, out):
        distance = distances(rules, start)
        for position, moves in distance.items():
            for (after,) in safe_successors(rules, position):
                assert distance[after] == (moves and moves - 1), str(position)
                met["safe moves"] += 1
        is_lost = distance[canonical(start)] is None
        met["lost" if is_lost else "won"] += 1
        for blind in [NO_CLASS] if rules.build == Build.SUIT else [NO_CLASS, ALL_CLASSES]:
            members = costs_below(rules, start, blind=blind, forced=True, pick=-(met.total() % 2)).keys()
            holds = shows_unwinnable(rules, blind, start, members, forced=True)
            assert holds == is_lost or (is_lost and blind), str(start)
            met["blind certificates"] += holds and bool(blind)
    return met


def test_small_endgames_under_every_setting():
    met = sum((judged(setting, 4, 6) for setting in SETTINGS), Counter())
    assert min(met[kind] for kind in ("safe moves", "lost", "won", "blind certificates")) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("setting", SETTINGS, ids="/".join)
def test_larger_endgames(setting):
    met = judged(setting, 12, 8)
    assert min(met["safe moves"], met["lost"], met["won"]) > 0


def test_a_closure_made_by_sending_every_card_home_is_refused(monkeypatch):
    rules, start = Rules(3, 0), Position.parse("12 12 12 9 ; ; KD QS KC ; TS KS ; JS KH", 0)
    assert distances(rules, start)[canonical(start)]
    with monkeypatch.context() as eager:
        eager.setattr(safe, "is_safe", lambda _, position, card: bool(foundations_for(position, card)))
        members = costs_below(rules, start, forced=True).keys()
        assert shows_unwinnable(rules, NO_CLASS, start, members, forced=True)
    assert not shows_unwinnable(rules, NO_CLASS, start, members, forced=True)


BY_SUIT = Rules(2, 0, "suit", "none")
TWO_SAFE_CARDS = Position.parse("12 12 11 13 ; ; QH KH KC ; KD", 0)


@pytest.mark.parametrize("pick", [0, 1])
def test_any_one_safe_card_will_do_if_safe_moves_are_forced(pick):
    first = choices(BY_SUIT, NO_CLASS, canonical(TWO_SAFE_CARDS), forced=True)[pick]
    members = distances(BY_SUIT, TWO_SAFE_CARDS).keys() - first
    assert shows_unwinnable(BY_SUIT, NO_CLASS, TWO_SAFE_CARDS, members, forced=True)
    assert not shows_unwinnable(BY_SUIT, NO_CLASS, TWO_SAFE_CARDS, members, forced=False)
    for member in members:
        assert not shows_unwinnable(BY_SUIT, NO_CLASS, TWO_SAFE_CARDS, members - {member}, forced=True)


def test_both_moves_of_a_suitless_card_must_lead_to_members():
    rules = Rules(2, 0, empty_column="none")
    start = Position.parse("11 11 11 13 ; ; QC KC QH KH KD QD ;", 0)
    member = canonical(Position.parse("11 11 11 13 ; ; QC KC Qr KH KD Qr ;", 0))
    members = {*distances(rules, start), *costs_below(rules, member, blind=ALL_CLASSES, forced=True)}
    assert shows_unwinnable(rules, ALL_CLASSES, start, members, forced=True)
    ((one, other),) = safe_successors(rules, member)
    for after in (one, other):
        assert not shows_unwinnable(rules, ALL_CLASSES, start, members - {after}, forced=True)


def test_the_start_must_be_a_position_and_building_by_suit_has_no_blind_class():
    members = distances(BY_SUIT, TWO_SAFE_CARDS).keys()
    assert shows_unwinnable(BY_SUIT, NO_CLASS, TWO_SAFE_CARDS, members, forced=False)
    assert not shows_unwinnable(BY_SUIT, ALL_CLASSES, TWO_SAFE_CARDS, members, forced=False)
    short = replace(TWO_SAFE_CARDS, columns=((), ()))
    assert not shows_unwinnable(BY_SUIT, NO_CLASS, short, {short}, forced=False)

"""A patience's certificates: honest ones, and a forgery for each way that one could deceive."""

import io
import random
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest

from support import forgeries
from support.checker_runs import settings_in_words
from support.patience_files import POP, PUSH, Claim, closure_of, judge, sealed, step
from support.patiences import endgame, random_rules, reachable
from surecell import PATIENCES, deal
from surecell.checker import verdict
from surecell.checker.core import certificates, closure as rows, forms as core_forms, reading
from surecell.checker.core.card_game import Question
from surecell.checker.core.cards import CLASSES, PILE_COUNT
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.forms import read_header
from surecell.checker.core.reading import UnreadableError
from surecell.checker.patience.game import Patience
from surecell.spec import patience
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import STOCK, WASTE, PatiencePosition, PatienceRules
from surecell.spec.patience_blind import may_be_blind
from surecell.spec.rules import HOME, Place, Rules

SAMPLES = Path(__file__).parents[1] / "samples"
DRAWN = PatienceRules(2, 0, "alternate-colour", "none", "unlimited", 1, "draw-3", "stay")
LINE = "13 13 10 10 ; ; <JS> KS ; <QS> KH | JH QH |"


def lost():
    """The hearts go home, but nothing uncovers the jack of spades."""
    return closure_of(replace(DRAWN, build="rank"), LINE)


def parsed(line, rules=DRAWN):
    return PatiencePosition.parse(line, rules.cells)


def forms(claim):
    return claim.text(), claim.binary()


def is_won(claim):
    return any(map(patience.is_won, claim.members))


@cache
def small_closures(count):
    rng, claims = random.Random(count), []
    while len(claims) < count:
        rules = random_rules(rng)
        blind = ALL_CLASSES if may_be_blind(rules) and rng.random() < 0.7 else frozenset()
        claim = closure_of(rules, endgame(rules, rng.randint(3, 6), rng), blind, 12 if count < 30 else 25)
        if claim and len(claim.members) > 3:
            claims.append((claim, *forms(claim)))
    return claims


COUNTS = [14, pytest.param(30, marks=pytest.mark.slow, id="wide")]


@pytest.mark.parametrize("count", COUNTS)
def test_a_whole_closure_is_valid_just_if_no_member_is_won(engine, count):
    assert {is_won(claim) for claim, *_ in small_closures(count)} == {False, True}
    for claim, *files in small_closures(count):
        for data in files:
            said = judge(data, engine, claim.rules, claim.start)
            assert said.reason.endswith(" is won") if is_won(claim) else said.size == len(claim.members)


@pytest.mark.parametrize("count", COUNTS)
def test_no_member_may_be_left_out_be_it_won_or_not(engine, count):
    for claim, *_ in small_closures(count):
        for member in claim.members:
            assert not judge(claim.without(member).text(), engine).valid, (claim, member)


@pytest.mark.slow
def test_no_game_that_can_be_won_closes_when_blind_in_a_wide_trial():
    for claim, data, _ in small_closures(30):
        real = reachable(claim.start, lambda each, rules=claim.rules: patience.successors(rules, each))
        assert not (judge(data).valid and any(map(patience.is_won, real)))


def test_no_step_may_be_left_out(engine):
    steps = lost().steps()
    assert judge(sealed(lost().header(), steps), engine).size == len(steps) + 1
    for length in range(len(steps)):
        assert "leads out of the set" in judge(sealed(lost().header(), steps[:length]), engine).reason


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("13 13 10 10 ; ; <JS> KS ; <QS> KH | JH QH |", "draw"),
        ("13 13 12 11 ; ; ; <QS> KS | | KH", "KH from waste to home"),
        ("13 13 11 11 ; ; ; <QS> KS | | QH KH", "redeal"),
        ("13 13 11 11 ; ; KH ; <QS> KS QH", "QH from column 2 to home"),
        ("13 13 9 11 ; ; <TH> <KS> <KH> QS JH ; QH", None),
        ("13 13 9 11 ; ; <TH> <KS> QS JH ; <QH> KH", "QS JH from column 1 to column 2"),
    ],
)
def test_a_rejection_names_the_position_and_the_move(engine, line, words):
    said = judge(Claim(DRAWN, parsed(line), (parsed(line),)).text(), engine)
    reason, _, after = (said.reason or "").partition(" leads out of the set, to ")
    assert reason == (f"in position 1 at line 5 ({line}), the legal move {words}" if words else "")
    assert said.valid or parsed(after) in map(
        partial(patience.apply_move, DRAWN, parsed(line)), patience.basic_moves(DRAWN, parsed(line))
    )


def test_no_move_home_is_forced(engine):
    """Autoplay would send the queen home, and try neither the draw before that nor her return."""
    rules, start = replace(DRAWN, foundations="worry-back"), "13 13 11 10 ; ; <JS> <QS> KS ; QH | KH |"
    home, drawn = "13 13 12 10 ; ; <JS> <QS> KS ; | KH |", "13 13 11 10 ; ; <JS> <QS> KS ; QH | | KH"
    built = "13 13 11 10 ; ; <JS> <QS> KS QH ; | KH |"
    assert "draw leads out" in judge(Claim(rules, start, (start, home, built)).text(), engine).reason
    assert "QH from home to" in judge(Claim(rules, start, (home, start, drawn)).text(), engine).reason


# Order, and face-down cards


def test_columns_keep_their_order_while_a_stock_deals_to_them(engine):
    rules = replace(DRAWN, stock="deal", build="suit")
    one, other = "13 13 10 13 ; ; QH ; | KH JH |", "13 13 10 13 ; ; ; QH | KH JH |"
    claim = closure_of(rules, one)
    assert not is_won(claim) and is_won(closure_of(rules, other))
    for data in forms(claim):
        assert judge(data, engine, rules, one).valid
        assert "another position" in judge(data, engine, rules, other).reason
    assert judge(claim._replace(start=parsed(other)).text(), engine).reason == "the start is not a member"


def test_otherwise_their_order_does_not_matter(engine):
    swapped = "13 13 10 10 ; ; <QS> KH ; <JS> KS | JH QH |"
    for data in forms(lost()):
        assert judge(data, engine, lost().rules, swapped).valid
    assert judge(lost()._replace(start=parsed(swapped)).text(), engine, lost().rules, LINE).valid


def test_it_matters_which_cards_are_face_down(engine):
    rules = replace(DRAWN, build="rank", sequence_move="face-up")
    down, up = "13 13 11 10 ; ; <QS> <JS> <QH> KS ; KH", "13 13 11 10 ; ; <QS> <JS> QH KS ; KH"
    claim = closure_of(rules, down)
    assert is_won(closure_of(rules, up))
    for data in forms(claim):
        assert judge(data, engine, rules, down).valid
        assert "another position" in judge(data, engine, rules, up).reason
    assert judge(claim._replace(start=parsed(up)).text(), engine).reason == "the start is not a member"


# Binding


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("columns", 3), ("cells", 1), ("build", "suit"), ("empty_column", "any")),
        *(("sequence_move", "face-up"), ("decks", 2), ("stock", "draw-1"), ("foundations", "worry-back")),
    ],
)
def test_each_setting_is_bound(engine, key, value):
    name = key.replace("_", "-")
    stated = settings_in_words(lost().rules)[name]
    said = judge(lost().text(), engine, replace(lost().rules, **{key: value}))
    assert said.reason == f"the file is about {name}={stated}, not {name}={value}"


@pytest.mark.parametrize(
    "line",
    [
        "13 13 10 10 ; ; <JS> KS ; <QS> KH | QH JH |",
        "13 13 10 10 ; ; <JS> KS ; <QS> KH | | JH QH",
        "13 13 10 10 ; ; <JS> KH ; <QS> KS | JH QH |",
        "13 13 10 10 ; ; <JS> KS ; <QS> KH",
        "13 13 10 10 ; ; <JS> KS ; <QS> KH ; | JH QH |",
    ],
)
def test_the_start_is_bound(engine, line):
    assert "another position" in judge(lost().binary(), engine, lost().rules, line).reason


def asked(data, **question):
    return verdict.judge(io.BytesIO(data), Question(**question))


def test_the_claim_is_bound_and_so_is_a_deal_number():
    for claim in (core_forms.Claim.WINNABLE, core_forms.Claim.NO_SHORTER):
        assert asked(lost().text(), claim=claim).reason == f"the file's claim is unwinnable, not {claim}"
    assert "another position" in asked(lost().text(), settings=settings_in_words(lost().rules), deal=1).reason


def test_with_freecells_settings_a_patience_is_freecell():
    line, five, eight = "13 13 11 11 ; ; QS KS ; QH KH", Rules(2, 0), PatienceRules(2, 0)
    ours, freecells = closure_of(eight, line).text(), forgeries.closure_of(five, line).text()
    for data in (ours, freecells):
        assert all(judge(data, rules=rules, start=line).valid for rules in (five, eight))
        assert "another position" in judge(data, rules=eight, start=line.replace("QS", "<QS>")).reason
        assert asked(data, settings={"decks": "1", "cells": "0"}).valid
        assert asked(data, settings={"decks": "2"}).reason == "the file is about decks=1, not decks=2"
    assert asked(lost().text(), settings={"cells": "0"}).valid


@pytest.mark.parametrize("question", [{"start": LINE}, {"deal": 1}])
def test_with_a_start_the_settings_that_a_question_leaves_out_are_asked_for_at_their_defaults(question):
    said = asked(lost().text(), settings=dict(list(settings_in_words(lost().rules).items())[:5]), **question)
    assert (said.reason, said.differing) == (
        "the file is about stock=draw-3, not stock=none",
        {"stock": "draw-3"},
    )


def test_what_is_lost_with_worrying_back_is_lost_without_it_but_not_the_reverse(engine):
    stay, back = lost().rules, replace(lost().rules, foundations="worry-back")
    line = "13 13 11 10 ; ; <JS> <QS> KS ; QH | KH |"
    stay, back = replace(stay, build="suit"), replace(back, build="suit")
    for data in forms(closure_of(back, line)):
        assert judge(data, engine, stay, line).valid and judge(data, engine, back, line).valid
        assert not judge(data, engine, replace(stay, foundations="whole-suits"), line).valid
        assert judge(data, engine, replace(stay, cells=1), line).differing == {"cells": "0"}
    for data in forms(closure_of(stay, line)):
        assert judge(data, engine, stay, line).valid
        assert judge(data, engine, back, line).differing == {"foundations": "stay"}


def test_a_setting_that_is_left_out_has_its_default():
    said = judge(
        lost().text().replace(b" decks=1", b"").replace(b" foundations=stay", b""), rules=lost().rules
    )
    assert said.valid and said.header.settings == core_forms.DEFAULTS | settings_in_words(lost().rules)
    assert judge(lost().text().replace(b" stock=draw-3", b"")).reason.endswith("but the rules have none")


# Easier rules, and impossible positions


@pytest.mark.parametrize(
    "change", [{"build": "suit"}, {"sequence_move": "one-suit"}, {"foundations": "whole-suits"}]
)
def test_no_class_is_blind_where_suits_are_read(engine, change):
    line = "13 13 0 13 ; ; AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH ; QH KH"
    claim = closure_of(replace(DRAWN, **change), line)
    assert judge(claim.text(), engine).valid
    for data in forms(claim._replace(blind=frozenset({min(ALL_CLASSES)}))):
        assert judge(data, engine).reason.endswith("so no class may be blind")


@pytest.mark.parametrize(
    ("change", "line", "reason"),
    [
        ({}, "13 13 12 12 ; ; KS ;", "the start must hold each card once, with its suit, but has 0 of KH"),
        ({}, "13 13 12 12 ; ; <KH> KS ; | KH |", "but has 2 of KH"),
        ({}, "13 13 13 12 ; ; KS ; | | KS", "but has 2 of KS"),
        ({}, "13 13 12 13 ; ; <Kr> KH ;", "but has 1 of Kr"),
        ({}, "13 13 13 12 ; ; Kb ;", "but has 0 of KS, 1 of Kb"),
        (
            {"decks": 2},
            "13 13 13 13 13 13 13 12 ; ; ;",
            "hold each card 2 times, with its suit, but has 1 of KS",
        ),
        ({"decks": 2}, "13 13 13 12 ; ; KS ;", "line 4 has 4 foundations, the rules 8"),
        ({}, "13 13 13 12 0 0 0 0 ; ; KS ;", "line 4 has 8 foundations, the rules 4"),
        ({}, "13 13 13 12 ; ; KS", "line 4 has 1 columns, the rules 2"),
        ({}, "13 13 13 12 ; KS ; ;", "line 4 uses 1 cells, the rules have 0"),
        ({}, "13 13 13 12 ; ; ; <KS>", "line 4 has a column that ends in a face-down card"),
        ({"stock": "none"}, "13 13 13 12 ; ; ; | KS |", "line 4 has a stock, but the rules have none"),
        ({"stock": "none"}, "13 13 13 12 ; ; ; | | KS", "line 4 has a waste, but the rules have none"),
        ({"stock": "deal"}, "13 13 13 12 ; ; ; | | KS", "line 4 has a waste, but the rules have none"),
        ({"foundations": "whole-suits"}, "13 13 13 12 ; ; KS ;", "line 4 has part of a suit home"),
    ],
)
def test_an_impossible_start(engine, change, line, reason):
    assert judge(Claim(replace(DRAWN, **change), line, (line,)).text(), engine).reason.endswith(reason)


@pytest.mark.parametrize(("line", "cards"), [("13 13 13 12 ; ; KS KS ;", 53), ("13 13 13 12 ; ; ;", 51)])
def test_every_member_has_as_many_cards_as_the_game(engine, line, cards):
    data = lost().header() + line.encode()
    assert judge(data, engine).reason == f"line 5 has {cards} cards, the game 52"


def test_the_two_foundations_of_a_suit_may_be_written_in_either_order(engine):
    rules, line = replace(DRAWN, decks=2), "13 13 13 {} 13 13 13 {} ; ; QS KS ;"
    assert judge(Claim(rules, line.format(11, 13), (line.format(13, 11),)).text(), engine).valid


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"certificate 1", b"certificate 2", "line 1: this checker reads version 1, not '2'"),
        (b"certificate 1", b"certificate " + b"9" * 41, f"not '{'9' * 40}'$"),
        (b"decks=1", b"decks=3", "line 2: there is no rule 'decks=3'"),
        (b"columns=2", b"columns=0", "line 2: there is no rule 'columns=0'"),
        (b"blind", b"deal 1\nblind", "line 3: expected the 'blind' line"),
        (b"start", b"forced safe\nstart", "line 4: expected the 'start' line"),
        (b"<JS> KS", b"KS <JS>", "line 4: a face-down card lies on a face-up one"),
        (b"<JS> KS", b"<KS <JS>", "line 4: a face-down card lies on a face-up one"),
        (b"<JS> KS", b"KS> <JS>", "line 4: a face-down card lies on a face-up one"),
        (b"<JS>", b"<JS)", "line 4: expected a card, found '<JS\\)'"),
        (b"<JS>", b"(JS>", "line 4: expected a card, found '\\(JS>'"),
        (b"| JH", b"| <JH>", "line 4: expected a card, found '<JH>'"),
        (b"QH |", b"QH", "line 4: expected a position"),
        (b"QH |", b"QH | |", "line 4: expected a position"),
        (b"13 13 10 10", b"13 13 10", "line 4: expected a position"),
        (b"13 13 10 10", b"13 13 10 10 0", "line 4: expected a position"),
        (b" ; <JS> KS ; <QS> KH", b"", "line 4: expected a position"),
        (b"13 13 10 10", b"14 13 10 10", "line 4: expected a foundation from 0 to 13"),
    ],
)
def test_what_cannot_be_parsed(old, new, cause):
    with pytest.raises(UnreadableError, match=cause):
        judge(lost().text().replace(old, new, 1))


# The binary form


def test_a_bad_step_is_named_with_its_rule(engine):
    rules, first, second = replace(DRAWN, empty_column="any"), Place("column", 0), Place("column", 1)
    header, draw = Claim(rules, "13 13 11 12 ; ; KS ; | QH KH |", ()).header(), step(rules, STOCK, WASTE)
    for bad, rule in (
        (step(rules, second, first), "the source does not hold that many cards"),
        (step(rules, first, second, 0), "the source does not hold that many cards"),
        (step(rules, first, second) + 2**31, "the source does not hold that many cards"),
        (step(rules, first, second, 2**16 + 1), "the source does not hold that many cards"),
        (step(rules, first, HOME), "a foundation takes its suit in order from the ace"),
        (
            step(rules, STOCK, WASTE, 3),
            "with stock=draw-3, there is no such move to the waste, or of the stock",
        ),
        (draw | 32, "these rules have no such place"),
        (draw | 32 * 64, "these rules have no such place"),
    ):
        assert judge(sealed(header, [draw, bad | POP | PUSH]), engine).reason == f"step 2: {rule}"
    assert "leads out" in judge(sealed(header, [step(rules, first, second)]), engine).reason


def test_a_damaged_file_cannot_be_read(engine):
    data = lost().binary()
    for damaged, cause in (
        (data[:-1], "bytes, but"),
        (data + b"\0", "more follow"),
        (data[:-5] + b"\x01" * 5, "checksum"),
    ):
        with pytest.raises(UnreadableError, match=cause):
            judge(damaged, engine)


def test_batches_and_spans_of_any_size_give_one_verdict(engine, monkeypatch):
    monkeypatch.setattr("surecell.checker.core.steps.STEPS_AT_ONCE", 4)
    monkeypatch.setattr(certificates, "MEMBERS_AT_ONCE", 5)
    heard = []
    listening = engine._replace(progress=lambda stage, done, total: heard.append((stage, done)))
    assert judge((SAMPLES / "patience-binary-1.cert").read_bytes(), listening).size == 36
    assert [done for stage, done in heard if stage == "reading"] == list(range(1, 36, 2))


def test_a_long_text_is_heard_of_and_has_a_limit(monkeypatch):
    line, heard = "13 13 13 11 ; ; QS KS ;", []
    data = Claim(DRAWN, line, (line,) * 1025).text()
    assert judge(data, PLAIN._replace(progress=lambda *each: heard.append(each))).size == 1
    assert [each for each in heard if each[0] == "reading"] == [("reading", 1024, 0)]
    monkeypatch.setattr(reading, "MOST_MEMBERS", 2)
    with pytest.raises(UnreadableError, match="line 7: a certificate has at most 2 positions"):
        judge(data)


def test_a_step_is_judged_in_the_position_on_the_stack(engine):
    rules, draw = replace(DRAWN, stock="draw-1"), step(DRAWN, STOCK, WASTE)
    header, redeal = Claim(rules, "13 13 13 12 ; ; ; | KS |", ()).header(), step(DRAWN, WASTE, STOCK)
    assert judge(sealed(header, [draw, redeal]), engine).reason.endswith("only when the stock is empty")


def test_there_is_space_for_the_piles_of_the_longest_moves(engine):
    """A redeal of a whole deck, and then draws that each make new piles."""
    start = PatiencePosition((0,) * 4, (), ((), ()), waste=deal(1, PatienceRules(1)).columns[0])
    claim = closure_of(replace(DRAWN, foundations="whole-suits"), start)
    assert judge(claim.binary(), engine).size == len(claim.members) == 19
    assert "draw leads out" in judge(sealed(claim.header(), claim.steps()[:1]), engine).reason
    assert "redeal leads out" in judge(claim._replace(members=(start,)).text(), engine).reason


def test_a_move_has_space_for_a_pile_of_each_card_and_the_engines_loops_are_used():
    lines, loops = reading.Lines(io.BytesIO(lost().text())), rows.Loops(min, max, sum)
    game = Patience(lines, read_header(lines), PLAIN._replace(faster=lambda plain: loops))
    game.allocate(100)
    for piles, moves in ((game.piles, 100), (game.own_settings().piles, game.most_moves)):
        assert len(piles) >= 4 * (piles[PILE_COUNT] + 52 * moves)
    assert game.loops == loops


@pytest.mark.parametrize("name", ["patience-text-1.cert", "patience-binary-1.cert"])
def test_each_form_still_opens(engine, name):
    rules, data = PATIENCES["klondike_by_threes"], (SAMPLES / name).read_bytes()
    said = judge(data, engine, rules, deal(35, rules))
    assert said[1:3] == (True, 36) and said.header[4:] == (
        None,
        sum(CLASSES.values()),
        False,
        0,
        str(deal(35, rules)),
    )
    assert read_header(reading.Lines(io.BytesIO(data))) == said.header
    assert not judge(data, engine, rules, deal(36, rules)).valid


def test_the_header_of_a_freecell_file_is_read_as_one():
    lines = reading.Lines(io.BytesIO((SAMPLES / "solution-1.txt").read_bytes()))
    assert read_header(lines).deal == 1

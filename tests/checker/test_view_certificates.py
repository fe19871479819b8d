"""Certificates of views: true ones are accepted, and a forgery of each kind is refused."""

import gzip
import io
import struct
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

import pytest

import surecell
from support.checker_runs import judge
from support.view_files import Mover, binary_file, closed_set, line_of, packed, sealed, text_file
from support.views import (
    NINE_SETTINGS,
    can_be_won,
    random_kind,
    random_rules,
    random_start,
    random_stock,
    views_in,
)
from surecell import PATIENCES, Game, PatiencePosition, deal
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.card_game import Question
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.reading import UnreadableError
from surecell.checker.views import game as views_game
from surecell.judging.evidence import Certificate
from surecell.spec import views as spec
from surecell.spec.rules import Card

SAMPLES = Path(__file__).parents[1] / "samples"
TEXT, BINARY = SAMPLES / "view-text-1.cert", SAMPLES / "view-binary-1.cert"
BY_THREES = PATIENCES["klondike_by_threes"]
SMALL = replace(BY_THREES, columns=2)
LOST = PatiencePosition.parse("13 13 8 9 ; ; <9H> QS ; <TH> <TS> KS | KH JS JH QH |")
MEMBERS = views_in(LOST, BINARY.read_bytes()[-40:-4])

each_form = pytest.mark.parametrize("file_of", [text_file, binary_file])


def closure(rules, start, *kind, most=1000):
    return closed_set(spec.view_of(rules, start, start, *kind), Mover(rules, start, PLAIN), most)


@cache
def lost_games():
    """Endgames, each with a closed set of some kind."""
    rng, found = Random(3), []
    while len(found) < 24:
        rules = random_rules(rng, *rng.choice(NINE_SETTINGS), rng.choice([2, 3]))
        rules = random_stock(rules, rng) if len(found) % 2 else rules
        start = random_start(rules, 11, rng)
        members = closure(rules, start, *random_kind(start, rng), most=10)
        if len(members) > 2 and not any(map(spec.is_won, members)):
            found.append((rules, start, members))
    return found


# True certificates


@pytest.mark.parametrize("sample", [TEXT, BINARY])
def test_each_form_still_opens(engine, sample):
    assert judge(sample.read_bytes(), engine, Game(SMALL, LOST))[1:3] == (True, 3)


@each_form
def test_order_and_repeats_do_not_matter(engine, file_of):
    for rules, start, members in lost_games()[:9]:
        assert judge(file_of(rules, start, members[::-1] * 2), engine)[1:3] == (True, len(members))


def test_members_are_checked_in_every_batch(engine, monkeypatch):
    monkeypatch.setattr(views_game, "MEMBERS_AT_ONCE", 2)
    assert judge(binary_file(SMALL, LOST, MEMBERS * 2), engine)[1:3] == (True, 3)
    said = judge(binary_file(SMALL, LOST, [MEMBERS[0]] * 4 + [MEMBERS[1]]), engine)
    assert said.reason.startswith("from member 5 ")


def test_a_coarser_member_covers_a_finer_view_and_a_finer_one_no_coarser(engine):
    finest = closure(SMALL, LOST)
    assert judge(binary_file(SMALL, LOST, [finest[0], *MEMBERS]), engine).valid
    assert not judge(binary_file(SMALL, LOST, [MEMBERS[0], *finest]), engine).valid


def test_a_start_with_no_talon_has_members_with_no_signs(engine):
    start = PatiencePosition.parse("13 13 13 10 ; ; <JS> QS ; KS")
    assert judge(text_file(SMALL, start, closure(SMALL, start)), engine).valid


def test_compiled_deal_525_is_lost_by_the_counting_view_where_coarser_ones_win():
    from surecell.kernels.compiled.card_games import ENGINE

    path, start = SAMPLES / "view-525.cert.gz", deal(525, BY_THREES)
    assert surecell.check(path, 525, BY_THREES).positions == 10_203
    assert not surecell.check(path, 526, BY_THREES)
    members = views_in(start, gzip.decompress(path.read_bytes())[-12 * 10_203 - 4 : -4])
    coarser = [member for member in members if member.home is None or len(member.tracked) < 24]
    assert "no member covers the start" in judge(binary_file(BY_THREES, start, coarser), ENGINE).reason
    mover = Mover(BY_THREES, start, ENGINE)
    for kind in (frozenset(), False), (frozenset(start.stock[18:]), True):
        stack, seen = [spec.view_of(BY_THREES, start, start, *kind)], set()
        while not spec.is_won(view := stack.pop()):  # A closed set would leave nothing to pop.
            fresh = [after for after in mover(view) if after not in seen]
            stack += sorted(fresh, key=lambda after: (-sum(after.dealt), -len(after.left)))
            seen.update(fresh)


# Forgeries


@each_form
def test_it_misses_a_member_just_when_the_spec_does(engine, file_of):
    refusals = 0
    for rules, start, members in lost_games()[:9]:
        for gone in members:
            rest = [member for member in members if member != gone]
            is_needed = not any(spec.covers(rules, start, member, gone) for member in rest)
            assert judge(file_of(rules, start, rest), engine).valid != is_needed
            refusals += is_needed
    assert refusals > 30


def test_a_rejection_names_the_member_and_the_view(engine):
    assert judge(text_file(SMALL, LOST, MEMBERS[:2]), engine).reason == (
        "from member 2 at line 5 (- ; 2 3 ; ox.?),"
        " a move leads to a view that no member covers (- ; 2 3 ; x..?)"
    )
    for rest in (MEMBERS[1:], []):
        said = judge(binary_file(SMALL, LOST, rest), engine)
        assert said.reason == "no member covers the start (13 13 8 9 ; 2 3 ; ooxx)"


def test_a_member_must_reach_all_that_it_is_to_cover(engine):
    for member in MEMBERS:
        weaker = [replace(each, reachable=frozenset()) if each == member else each for each in MEMBERS]
        assert not judge(binary_file(SMALL, LOST, weaker), engine).valid


def sort_of(start, view, after):
    if after.passes != view.passes:
        return "after a redeal"
    homeward = sum(after.home or ()) - sum(view.home or ())
    if after.dealt != view.dealt or after.left != view.left:
        return f"{'dealt' if after.dealt != view.dealt else 'reachable'} {'home' if homeward else 'built'}"
    if homeward > 0:
        card = next(Card(n, suit) for suit, n in enumerate(after.home) if n != view.home[suit])
        return "built home" if card in view.tracked or card not in spec.talon(start) else "untracked home"
    return "comes back" if homeward else "untracked built"


@pytest.mark.parametrize(
    "sort",
    [
        *(f"{card} {end}" for card in ("dealt", "reachable", "untracked") for end in ("built", "home")),
        *("built home", "comes back", "after a redeal"),
    ],
)
def test_a_set_that_is_closed_but_for_one_sort_of_move_is_refused(engine, sort):
    def others(view):
        return [after for after in mover(view) if sort_of(start, view, after) != sort]

    rng = Random(sort)
    for _ in range(400):
        rules = random_rules(rng, *rng.choice(NINE_SETTINGS), 2)
        rules = replace(rules, passes=2) if sort == "after a redeal" else rules
        start = random_start(rules, 10, rng)
        mover, first = Mover(rules, start, PLAIN), spec.view_of(rules, start, start, *random_kind(start, rng))
        if first.passes is None:
            first = replace(
                first,
                reachable=first.reachable & spec.playable(rules, start, spec.view_of(rules, start, start)),
            )
        members = closed_set(first, others, 10)
        afters = [after for member in members for after in mover(member)]
        missed = [
            after
            for after in afters
            if not any(spec.covers(rules, start, member, after) for member in members)
        ]
        if missed and not any(map(spec.is_won, members)):
            break
    assert not spec.shows_unwinnable(rules, start, set(members))
    reason = judge(binary_file(rules, start, members), engine).reason
    assert any(reason.endswith(f"no member covers ({line_of(start, after).rstrip()})") for after in missed)


@each_form
def test_a_won_member_is_refused(engine, file_of):
    won = replace(MEMBERS[0], dealt=(0, 0), left=frozenset(), reachable=frozenset())
    assert judge(file_of(SMALL, LOST, [*MEMBERS, won]), engine).reason.endswith("(- ; 0 0 ; ...?) is won")


@pytest.mark.parametrize(("build", "empty_column"), NINE_SETTINGS)
def test_no_closure_of_a_winnable_start_is_accepted_with_its_wins_or_without(engine, build, empty_column):
    rng, winnable = Random(f"{build} {empty_column}"), 0
    while winnable < 2:
        rules = replace(random_rules(rng, build, empty_column, 2), foundations="stay")
        start = random_start(rules := random_stock(rules, rng), 6, rng)
        if can_be_won(rules, start):
            winnable, members = winnable + 1, closure(rules, start, *random_kind(start, rng))
            assert judge(binary_file(rules, start, members), engine).reason.endswith("is won")
            unwon = [member for member in members if not spec.is_won(member)]
            assert "no member covers" in judge(binary_file(rules, start, unwon), engine).reason


@each_form
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dealt": (3, 3)}, "more dealt cards in a column than the start has"),
        ({"dealt": (2, 4)}, "more dealt cards in a column than the start has"),
        ({"home": (13, 13, 9, 9)}, "a card home that is also dealt"),
        ({"home": (13, 13, 8, 10)}, "a card home that is also dealt"),
        ({"home": (13, 13, 8, 11), "dealt": (1, 1)}, "a card home that is also dealt, or left"),
    ],
)
def test_a_member_of_another_shape_is_refused(engine, file_of, change, reason):
    assert reason in judge(file_of(SMALL, LOST, [*MEMBERS, replace(MEMBERS[0], **change)]), engine).reason


# The game


OTHER_RULES = [{"stock": "draw-1"}, {"build": "rank"}, {"build": "suit"}, {"empty_column": "any"}]


@pytest.mark.parametrize("settings", OTHER_RULES)
def test_it_says_nothing_of_other_rules(engine, settings):
    rules = replace(SMALL, **settings)
    assert judge(BINARY.read_bytes(), engine, Game(rules, LOST)).reason.startswith("the file is about")
    verdicts = set()
    for own, start, members in lost_games():
        if (rules := replace(own, **settings)) != own and len(verdicts) < 2:
            verdicts.add(is_valid := judge(binary_file(rules, start, members), engine).valid)
            assert is_valid == spec.shows_unwinnable(rules, start, set(members))
    assert False in verdicts


def test_what_is_lost_with_cards_coming_back_is_lost_without_but_not_the_reverse(engine):
    stay = replace(SMALL, foundations="stay")
    assert judge(BINARY.read_bytes(), engine, Game(stay, LOST)).valid
    start = PatiencePosition.parse("13 11 11 8 ; ; <9S> TS ; <JS> QS | QD QH KD KH KS |")
    members = closure(stay, start)
    assert judge(binary_file(stay, start, members), engine, Game(stay, start)).valid
    assert not judge(binary_file(stay, start, members), engine, Game(SMALL, start)).valid
    assert not judge(binary_file(SMALL, start, members), engine).valid


@pytest.mark.parametrize(
    "line",
    [
        "13 13 8 9 ; ; <QS> 9H ; <TH> <TS> KS | KH JS JH QH |",
        "13 13 8 9 ; ; <KH> QS ; <TH> <TS> KS | 9H JS JH QH |",
        "13 13 8 9 ; ; <9H> QS ; <TH> <TS> KS | JH QH | KH JS",
    ],
)
def test_it_says_nothing_of_another_start(engine, line):
    other = PatiencePosition.parse(line)
    assert "another position" in judge(BINARY.read_bytes(), engine, Game(SMALL, other)).reason
    members = BINARY.read_bytes()[-40:-4]
    assert not spec.shows_unwinnable(SMALL, other, set(views_in(other, members)))
    assert "no member covers" in judge(sealed(SMALL, other, members), engine).reason


ONE_PASS = replace(SMALL, columns=1, stock="draw-2", empty_column="none", passes=1)
NEEDS_TWO_PASSES = PatiencePosition.parse("13 13 13 8 ; ; KS | JS TS QS 9S |")


@each_form
def test_what_is_lost_in_one_pass_is_not_shown_lost_in_two(engine, file_of):
    start, members = NEEDS_TWO_PASSES, closure(ONE_PASS, NEEDS_TWO_PASSES)
    two_passes = replace(ONE_PASS, passes=2)
    assert judge(file_of(ONE_PASS, start, members), engine, Game(ONE_PASS, start)).valid
    assert not judge(file_of(ONE_PASS, start, members), engine, Game(two_passes, start)).valid
    assert "no member covers the start" in judge(file_of(two_passes, start, members), engine).reason
    assert judge(file_of(two_passes, replace(start, redeals=1), members), engine).valid
    for passes in (2, None):
        forged = [replace(member, passes=passes) for member in members]
        assert "no member covers" in judge(file_of(two_passes, start, forged), engine).reason
    with pytest.raises(UnreadableError, match="passes"):
        judge(file_of(ONE_PASS, start, [replace(members[0], passes=2)]), engine)


def test_views_that_count_passes_are_saved_as_the_page_on_views_shows(tmp_path):
    data = binary_file(ONE_PASS, NEEDS_TWO_PASSES, members := closure(ONE_PASS, NEEDS_TWO_PASSES))
    Certificate(Game(ONE_PASS, NEEDS_TWO_PASSES), len(members), (), data).save(tmp_path / "saved", text=True)
    assert (tmp_path / "saved").read_bytes() == text_file(ONE_PASS, NEEDS_TWO_PASSES, members)
    assert (tmp_path / "saved").read_text() in (SAMPLES.parents[1] / "docs" / "klondike.md").read_text()


def test_the_order_of_the_columns_asked_about_does_not_matter():
    mirrored = replace(LOST, columns=LOST.columns[::-1], hidden=LOST.hidden[::-1])
    assert judge(BINARY.read_bytes(), PLAIN, Game(SMALL, mirrored)).valid


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("cells=0", "cells=1", "do not cover a game with cells=1"),
        (" cells=0", "", "do not cover a game with cells=4"),
        *(("unlimited", move, f"sequence-move={move}") for move in ("limited", "one-suit", "face-up")),
        ("decks=1", "decks=1 refill=waste-then-stock", "do not cover a game with refill=waste-then-stock"),
        ("draw-3", "deal", "do not cover a game with stock=deal"),
        ("<TH> <TS> KS", "<TH> TS KS", "column 2 has face-up cards that are not a run"),
        ("KH JS", "JS", "must hold each card once"),
        ("KH JS", "JS JS", "must hold each card once"),
        ("KH JS", "Kr JS", "must hold each card once"),
    ],
)
def test_a_game_that_views_do_not_cover_is_refused(engine, old, new, reason):
    assert reason in judge(TEXT.read_text().replace(old, new).encode(), engine).reason


def test_nor_do_they_cover_these():
    start, spades = deal(1, BY_THREES), [Card(rank, 3) for rank in range(1, 14)]
    first, *middle, last = start.columns
    longer = replace(start, columns=((), *middle, last), stock=start.stock + first)
    deeper = replace(start, columns=((), *middle, first + last), hidden=(*start.hidden[:6], 7))
    wider = replace(start, columns=(*start.columns, ()), hidden=(*start.hidden, 0))
    one_suit = PatiencePosition((13, 13, 13, 0), (), [(), ()], stock=spades)
    for rules, other, reason in [
        (BY_THREES, longer, "over 24 cards in its talon"),
        (BY_THREES, deeper, "column 7 has over 6 cards face down"),
        (replace(BY_THREES, columns=8), wider, "columns=8"),
        (replace(SMALL, decks=2), replace(LOST, home=(13,) * 4 + LOST.home), "decks=2"),
        (replace(SMALL, foundations="whole-suits"), one_suit, "foundations=whole-suits"),
        (replace(SMALL, stock="none"), PatiencePosition((13,) * 4, (), [(), ()]), "stock=none"),
    ]:
        assert not spec.views_apply(rules, other)
        said = judge(sealed(rules, other, b"")).reason
        assert said.startswith("views do not cover") and said.endswith(reason)


def test_every_first_move_is_covered_with_nothing_more_to_check():
    assert verdict.judge(io.BytesIO(BINARY.read_bytes()), Question(every_first_move=True)).valid


# Files that cannot be parsed


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- ; 2 3", "expected a view"),
        ("- ; 2 3 ; oox? ; ", "expected a view"),
        ("1 2 3 ; 2 3 ; oox?", "'-' or four foundations"),
        ("15 15 15 15 ; 2 3 ; oox?", "a foundation from 0 to 13"),
        ("0 0 0 14 ; 2 3 ; oox?", "a foundation from 0 to 13"),
        ("- ; 2 ; oox?", "each of 2 columns"),
        ("- ; 2 8 ; oox?", "dealt cards from 0 to 7"),
        ("- ; 2 -1 ; oox?", "dealt cards from 0 to 7"),
        ("- ; 2 3 ; oox", "the talon's 4 cards"),
        ("- ; 2 3 ; oox1", "the talon's 4 cards"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(UnreadableError, match=f"^line 7: .*{cause}"):
        judge(TEXT.read_bytes() + line.encode())


@pytest.mark.parametrize("bit", [6, 20, 25, 44, 61, 63, 64 + 4, 64 + 23, 64 + 24, 64 + 31, 45, 47, 60])
def test_a_bit_that_stands_for_nothing_is_refused(engine, bit):
    good = packed(LOST, MEMBERS[0])
    bad = (int.from_bytes(good, "little") ^ 1 << bit).to_bytes(12, "little")
    cause = "a foundation of over 13" if 45 <= bit <= 60 else "a bit set that stands for nothing"
    cause = "more passes left than the start" if bit == 64 + 24 else cause
    with pytest.raises(UnreadableError, match=f"^member 2 has {cause}"):
        judge(sealed(SMALL, LOST, good + bad), engine)


def test_a_damaged_binary_file_is_refused():
    data = BINARY.read_bytes()
    for damaged, cause in [
        (data[:-1], "3 members take 40 bytes, but 39 follow"),
        (data + b"\n", "but more follow"),
        (data[:-9] + b"\x01" + data[-8:], "the checksum is wrong"),
        (sealed(SMALL, LOST, b"", 500_000_000), "but 4 follow"),
        (sealed(SMALL, LOST, b"", 500_000_001), "a count from 0 to 500000000"),
        (data.replace(b"certificate 1", b"certificate 2"), "reads version 1, not '2'"),
    ]:
        with pytest.raises(UnreadableError, match=cause):
            judge(damaged)


def test_a_text_file_has_a_limit_too(monkeypatch):
    monkeypatch.setattr(reading, "MOST_MEMBERS", 3)
    assert judge(TEXT.read_bytes()).valid
    with pytest.raises(UnreadableError, match="line 7: a certificate has at most 3 members"):
        judge(TEXT.read_bytes() + b"- ; 2 3 ; oox?")


@pytest.mark.parametrize(("left", "cause"), [(0, "is of a new kind"), (63, "is one of over 32 that differ")])
def test_the_search_for_a_cover_is_bounded(engine, left, cause):
    file_of = partial(sealed, BY_THREES, deal(1, BY_THREES))
    members = b"".join(struct.pack("<QI", 0xFFFF << 45 | left << 21, marks) for marks in range(33))
    assert "no member covers the start" in judge(file_of(members[:-12] * 2), engine).reason
    with pytest.raises(UnreadableError, match=f"^member 33 {cause}"):
        judge(file_of(members), engine)


# The commands and the API


@pytest.mark.parametrize("sample", [TEXT, BINARY])
def test_the_commands_speak_of_views(cli, sample, tmp_path):
    (packed_file := tmp_path / "lost.gz").write_bytes(gzip.compress(sample.read_bytes()))
    for arguments in ([sample], [sample, "--plain"], [packed_file]):
        ran = cli("check", *arguments)
        assert ran.status == 0
        assert "No move leads out of a set of 3 views, and none is won" in " ".join(ran.out.split())
    said = cli("check", sample, "--json").json
    assert (said["verdict"], said["positions"], said["views"], said["blind"]) == ("valid", 3, True, [])
    assert cli("check", sample, "--deal", 1, "--game", "klondike_by_threes").status == 1
    assert "give it to 'check'" in cli("verify", sample).err


def test_the_commands_api_reports_views_and_saves_them_as_text(tmp_path):
    report = surecell.check(BINARY, LOST, SMALL, plain=True)
    assert (report.verdict, report.positions, report.views, report.game.start) == ("valid", 3, True, LOST)
    assert not surecell.check(SAMPLES / "patience-text-1.cert", plain=True).views
    certificate = Certificate(report.game, 3, (), BINARY.read_bytes())
    certificate.save(tmp_path / "saved", text=True)
    assert certificate.views and (tmp_path / "saved").read_bytes() == TEXT.read_bytes()

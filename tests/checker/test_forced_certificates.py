"""Version 2: the checker forces just the moves that the spec calls safe."""

import io
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from support import forgeries
from support.binary_certificates import as_binary, header_of, sealed, steps_of
from support.checker_runs import Table, judge
from support.drawn_games import NARROW, WIDE, blinded, games
from support.endgames import SETTINGS, costs_below, distances, endgames
from support.forgeries import LOST, SMALL, Claim, closure_of
from surecell.certificates.writing import binary_form, text_form
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.card_game import Question
from surecell.checker.core.closure import NO_MORE
from surecell.checker.freecell import moves as closure
from surecell.spec.blind import ALL_CLASSES, blind_successors
from surecell.spec.rules import Build, Position, Rules, canonical, is_won, successors
from surecell.spec.safe import safe_successors, shows_unwinnable


def at(line, rules=SMALL):
    return Position.parse(line, rules.cells)


def safe_by_the_checker(rules, blind, position):
    table = Table(rules, blind, forced=True)
    row, moves, found = table.row(position), table.game.new_scratch().moves, []
    assert closure.safe_place(table.rules._replace(forced=0), table.piles, row, 0) == closure.NO_PLACE
    while closure.safe_place(table.rules, table.piles, row, len(found)) != closure.NO_PLACE:
        count = closure.list_needed(table.settings, row, len(found), moves)
        afters = (table.after(row, *closure.move_of(code)) for code in moves[:count])
        found.append({canonical(table.position(after)) for after in afters})
    assert closure.list_needed(table.settings, row, len(found) or 1, moves) == NO_MORE
    return found


def test_the_safe_moves_are_the_specs_under_every_setting():
    met = Counter()
    for rules, blind, position in blinded([*games(NARROW, 6, 12), *games(NARROW, 2), *games(WIDE, 2)]):
        expected = safe_successors(rules, position)
        assert safe_by_the_checker(rules, blind, position) == expected
        met.update((rules.build, len(each)) for each in expected)
    assert set(met) == {(build, 1) for build in Build} | {(Build.ALTERNATE_COLOUR, 2), (Build.RANK, 2)}


@cache
def drawn_sets():
    """Whole sets and sets with a hole, each with whether the spec accepts it."""
    chance, found = Random(1), []
    for rules, start in (game for setting in SETTINGS for game in endgames(setting, 3, 8)):
        blind = frozenset() if rules.build == Build.SUIT or chance.random() < 0.4 else ALL_CLASSES
        whole = tuple(costs_below(rules, start, blind=blind, forced=True, pick=chance.choice([0, -1])))
        claim = Claim(rules, start, whole, blind, forced=True)
        for each in (claim, claim._replace(forced=False), claim.without(chance.choice(whole))):
            found.append((each, shows_unwinnable(rules, blind, start, set(each.members), forced=each.forced)))
    return found


def test_a_set_is_valid_just_if_the_spec_accepts_it(engine):
    for claim, holds in drawn_sets():
        said = judge(claim.text(), engine, claim.binding())
        assert (said.valid, said.size) == (holds, len(claim.members) if holds else None)
        assert said.header.forced == claim.forced
        if holds:
            assert distances(claim.rules, claim.start)[canonical(claim.start)] is None
            assert judge(as_binary(claim.text()), engine)[1:3] == (True, len(claim.members))
    assert len({(holds, claim.forced, bool(claim.blind)) for claim, holds in drawn_sets()}) == 8


def test_every_member_is_needed(engine):
    shrunk = [claim for claim, holds in drawn_sets() if holds and claim.forced]
    shrunk = [claim for claim in shrunk if not judge(claim._replace(forced=False).text()).valid]
    assert len(shrunk) >= 5
    for claim in shrunk[:5]:
        assert "the legal move" in judge(as_binary(claim._replace(forced=None).text()), engine).reason
        for member in claim.members:
            holed = claim.without(member)
            holds = shows_unwinnable(claim.rules, claim.blind, claim.start, set(holed.members), forced=True)
            assert judge(holed.text(), engine).valid == holds


def test_any_one_safe_card_will_do_but_one_must(engine):
    rules = Rules(3, 0, "suit", "none")
    start = at("12 12 11 12 ; ; KC ; KD ; KS QH KH", rules)
    sets = [tuple(costs_below(rules, start, forced=True, pick=pick)) for pick in (0, -1)]
    assert sets[0] != sets[1]
    for members in sets:
        assert judge(Claim(rules, start, members, forced=True).text(), engine)[1:3] == (True, 3)
    assert judge(Claim(rules, start, (start,), forced=True).text(), engine).reason == (
        "in position 1 at line 6 (12 12 11 12 ; ; KC ; KD ; KS QH KH), the safe move KD from column 2 to home"
        " leads out of the set, to 12 13 11 12 ; ; KC ; ; KS QH KH"
    )


def test_a_safe_card_without_its_suit_must_be_followed_to_both_foundations(engine):
    rules = Rules(2, 0, empty_column="none")
    start = at("13 13 11 11 ; ; QH KH ; QS KS", rules)
    either = at("13 5 5 13 ; ; Kb 6r ; Kb", rules)
    (both,) = safe_successors(rules, either)
    for afters, valid in ((both, True), *(({after}, False) for after in both)):
        claim = Claim(rules, start, (start, either, *afters), ALL_CLASSES, forced=True)
        assert judge(claim.text(), engine).valid == valid


def eager_closure(rules, blind, start):
    """What a solver reaches if it sends home every card that can go."""
    members = [canonical(start)]
    for member in members:
        afters = blind_successors(rules, blind, member)
        home = [after for after in afters if after.home != member.home]
        members += [after for after in ([min(home, key=str)] if home else afters) if after not in members]
    return tuple(members)


# Games that can be won, but only by keeping out a card that could go home.
EAGER_LOSES = [
    (Rules(2, 0, empty_column="none"), "12 10 11 12 ; ; KC ; KD KS KH QH JD QD"),
    (Rules(3, 0, "rank", "none"), "10 12 13 10 ; ; KS JC QC KD ; ; KC JS QS"),
    (Rules(3, 0, empty_column="kings", sequence_move="unlimited"), "13 12 9 11 ; ; KS KD ; JH KH QH ; QS TH"),
]


def test_closures_made_with_eager_autoplay_are_refused(engine):
    for rules, line in EAGER_LOSES:
        start = at(line, rules)
        assert distances(rules, start)[canonical(start)] is not None
        for blind in (frozenset(), ALL_CLASSES):
            members = eager_closure(rules, blind, start)
            assert not any(map(is_won, members))
            text = Claim(rules, start, members, blind, forced=True).text()
            for data in (text, as_binary(text)):
                assert "the legal move" in judge(data, engine).reason


@pytest.mark.parametrize("blind", [frozenset(), ALL_CLASSES], ids=["exact", "blind"])
def test_the_forced_closure_of_a_winnable_position_is_refused(engine, blind):
    won = closure_of(SMALL, forgeries.WINNABLE, blind, forced=True)
    assert "is won" in judge(won.text(), engine).reason
    assert "the safe move" in judge(won.without(next(filter(is_won, won.members))).text(), engine).reason


def test_no_class_may_be_blind_when_building_by_suit(engine):
    claim = closure_of(replace(forgeries.PAIR, build="suit"), "13 13 11 11 ; ; QH KH ; QS KS", forced=True)
    assert judge(claim.text(), engine).valid
    assert "no class may be" in judge(claim._replace(blind=ALL_CLASSES).text(), engine).reason


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"forced safe", b"forced all", "line 4: expected 'safe' or 'none', found 'all'"),
        (b"forced safe", b"forced", "line 4: 'safe' or 'none' is missing"),
        (b"forced safe", b"forced none\nforced safe", "line 5: expected the 'start' line"),
        (b"forced safe", b"forced safe\nat-least 3", "line 5: expected the 'start' line"),
        (b"blind none\nforced safe", b"forced safe\nblind none", "line 3: expected the 'blind' line"),
        (b"certificate 2", b"solution 2", "line 1: this checker reads version 1, not '2'"),
    ],
)
def test_a_bad_header_cannot_be_parsed(old, new, cause):
    with pytest.raises(reading.UnreadableError, match=cause):
        judge(closure_of(SMALL, LOST, forced=True).text().replace(old, new))


def test_a_question_may_want_every_move_from_the_start(engine):
    rules = Rules(3, 0, "suit", "none")
    start = at("12 12 11 12 ; ; KC ; KD ; KS QH KH", rules)
    forced = closure_of(rules, start, forced=True)
    covering = {each for after in successors(rules, start) for each in costs_below(rules, after, forced=True)}
    question = Question(every_first_move=True)
    for members, valid in (
        (forced.members[::-1], False),
        ((*covering, start), True),
        ((start, *covering), True),
    ):
        data = forced._replace(members=members).text()
        assert judge(data, engine).valid
        said = verdict.judge(io.BytesIO(data), question, engine)
        assert said.valid == valid and (valid or "the legal move" in said.reason)


@pytest.mark.parametrize("forced", [None, False, True])
def test_the_writers_keep_the_version_and_the_forcing(forced):
    claim = closure_of(SMALL, LOST, ALL_CLASSES, forced=forced)
    header, steps = header_of(claim.text()), steps_of(claim.text())
    data = sealed(header, steps)
    text = b"".join(text_form(io.BytesIO(data)))
    assert header_of(text) == header and judge(text)[1:3] == (True, len(claim.members))
    if forced is not False:
        words = data[-4 - 2 * len(steps) : -4]
        assert binary_form(SMALL, claim.start, None, ALL_CLASSES, words, forced=bool(forced)) == data

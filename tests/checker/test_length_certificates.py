"""Certificates that no win is shorter: the checker's bound and its verdicts are the spec's."""

import io
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from support.binary_certificates import POP, PUSH, step
from support.checker_runs import Table, judge
from support.drawn_games import NARROW, WIDE, games
from support.endgames import LIMITED, distances, endgames
from support.forgeries import LOST, SMALL, Binding, lost_endgame
from support.lengths import Length, judge_length, length_of
from surecell.certificates.writing import length_form, text_form
from surecell.checker import verdict
from surecell.checker.core import reading
from surecell.checker.core.card_game import Question, game_of
from surecell.checker.core.cards import PILE_COUNT, allocate, forget_piles, new_piles, with_card
from surecell.checker.core.certificates import indexed
from surecell.checker.core.closure import CLOSED
from surecell.checker.core.forms import Claim, read_header
from surecell.checker.core.members import read_records
from surecell.checker.freecell import length
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Position, Rules, canonical, is_won, successors
from surecell.spec.shortest import moves_needed, waiting_pairs

ROOMY = Rules(2, 1)
ONE_CELL = Rules(cells=1)
DEAL_2 = deal(2, ONE_CELL)
THREE_MOVES = "13 13 11 13 ; ; QH KH ;"


@cache
def of_deal_2(forced=True):
    return length_of(ONE_CELL, DEAL_2, 69, forced, number=2)


@cache
def drawn_positions():
    deals = [(STANDARD, deal(number)) for number in range(1, 21)]
    return [(*each, moves_needed(each[1])) for each in [*deals, *games(NARROW, 1), *games(WIDE, 2)]]


def test_the_bound_is_the_specs():
    sets = length.new_sets()
    for rules, position, needed in drawn_positions():
        table = Table(rules)
        assert length.moves_needed(table.rules, table.piles, table.row(position), sets)[0] == needed
    assert max(len(waiting_pairs(deal(number))) for number in range(1, 21)) >= 4


@cache
def drawn_successors():
    """Games with the bound of each of their successors."""
    drawn = [
        (replace(rules, sequence_move="limited"), start) for rules, start, _ in drawn_positions()[14:60:2]
    ]
    # Empty places lie beside full ones and beside empty foundations, to each of which a card can move.
    beside = "0 13 13 0 ; ; ; ; 5S ; KC QC JC TC 9C 8C 7C 6C 5C 3C 2C AC ; "
    beside += "KS QS JS TS 9S 8S 7S 6S 4S 3S AS 2S 4C"
    drawn.append((Rules(5, 2, "rank"), Position.parse(beside, 2)))
    drawn.append((Rules(4, 2, "rank"), Position.parse(beside.replace("; ; 5S", "; 5S"), 2)))
    return [
        (
            rules,
            start,
            {after: moves_needed(after) for after in successors(rules, start) - {canonical(start)}},
        )
        for rules, start in drawn
        if not is_won(start)
    ]


def test_each_successor_is_passed_over_up_to_just_its_own_bound(engine):
    """The other successors are members. Their own moves come after the start's, so do not matter here."""
    for rules, start, bounds in drawn_successors():
        for after, needed in bounds.items():
            others = {each: 1 for each in bounds if each != after}
            for at_least in (needed + 1, needed + 2):
                claim = Length(rules, start, {start: 0} | others, at_least, forced=False)
                reason = judge_length(claim.text(), engine).reason or ""
                assert reason.startswith("in position 1 ") == (at_least == needed + 2)
    assert sum(len(bounds) for *_, bounds in drawn_successors()) > 40


@cache
def drawn_claims():
    """True claims, false ones and damaged sets, each with the shortest win and the spec's verdict."""
    chance, found = Random(2), []
    for rules, start in (each for setting in LIMITED for each in endgames(setting, 3, 7)):
        shortest, forced = distances(rules, start)[canonical(start)], chance.random() < 0.5
        whole = length_of(rules, start, shortest or 14, forced, pick=chance.choice([0, -1]))
        member = chance.choice(list(whole.costs))
        claims = [
            whole,
            whole._replace(at_least=whole.at_least + 1),
            whole._replace(forced=not forced),
            length_of(rules, start, whole.at_least + 1, forced),
            whole._replace(costs=whole.costs | {member: whole.costs[member] + 1}),
            whole._replace(costs=whole.costs | {member: max(0, whole.costs[member] - 1)}),
            whole.without(member),
        ]
        found += [(claim, shortest, claim.holds()) for claim in claims]
    return found


def test_a_set_is_valid_just_if_the_spec_accepts_it_and_then_no_win_is_shorter(engine):
    for claim, shortest, holds in drawn_claims():
        said = judge_length(claim.text(), engine, claim)
        assert (said.valid, said.size) == (holds, len(claim.costs) if holds else None)
        assert not holds or shortest is None or claim.at_least <= shortest
    for claim, _, holds in drawn_claims()[::7] + drawn_claims()[3::7]:
        assert judge_length(claim.binary(), engine, claim).valid == holds
    met = Counter((holds, claim.forced, shortest is None) for claim, shortest, holds in drawn_claims())
    assert len(met) == 8, met


@pytest.mark.parametrize("forced", [True, False])
def test_a_deals_certificate_is_valid_in_both_forms_and_for_no_move_more(engine, forced):
    claim = of_deal_2(forced)
    assert len(claim.costs) > 8
    for form in (Length.text, Length.binary):
        said = judge_length(form(claim), engine, claim, at_least=69)
        assert (said.valid, said.size, said.header.at_least) == (True, len(claim.costs), 69)
        said = judge_length(form(claim._replace(at_least=70)), engine)
        assert said.reason.endswith("and the bound allows a win that way in 69 moves")


def test_every_member_is_needed_at_no_more_than_its_cost(engine):
    claim = length_of(SMALL, LOST, 40, forced=False)
    for member, cost in claim.costs.items():
        dearer = claim._replace(costs=claim.costs | {member: cost + 1})
        reasons = [judge_length(each.text(), engine).reason for each in (claim.without(member), dearer)]
        if cost == 0:
            assert reasons == ["the start is not a member", "the start must cost 0, not 1"]
        else:
            assert all(f"is no member of cost {cost} or less" in reason for reason in reasons)


def test_a_refusal_names_the_member_the_move_and_the_win_that_is_left_open(engine):
    claim = length_of(ROOMY, THREE_MOVES, 3)._replace(at_least=4)
    assert judge_length(claim.text(), engine).reason == (
        "in position 1 at line 6 (13 13 11 13 ; ; ; QH KH) of cost 0, the legal move KH from column 2 to"
        " column 1 leads to 13 13 11 13 ; ; KH ; QH, which is no member of cost 1 or less, and the bound"
        " allows a win that way in 3 moves"
    )


def test_a_won_member_may_cost_the_length_but_no_less(engine):
    whole = length_of(ROOMY, THREE_MOVES, 4)
    assert judge_length(whole._replace(at_least=3).text(), engine).valid
    for data in (whole.text(), whole.binary()):
        assert judge_length(data, engine).reason.endswith("(13 13 13 13 ; ; ;) of cost 3 is won")
    won = length_of(ROOMY, "13 13 13 13 ; ; ;", 0)
    assert judge_length(won.binary(), engine).valid
    assert not judge_length(won._replace(at_least=1).binary(), engine).valid


def test_any_one_safe_card_will_do_but_one_must(engine):
    rules, line = Rules(3, 0, "suit", "none"), "12 12 11 12 ; ; KC ; KD ; KS QH KH"
    first, last = (length_of(rules, line, 20, pick=pick) for pick in (0, -1))
    assert first.costs != last.costs
    for claim in (first, last):
        assert judge_length(claim.text(), engine).valid
        assert "the legal move" in judge_length(claim._replace(forced=False).text(), engine).reason
    assert "the safe move" in judge_length(first.binary([]), engine).reason


def test_a_move_home_that_is_not_safe_is_not_forced(engine):
    """The game can be won, but not once QS or JS has gone home."""
    rules = Rules(3, 0, empty_column="kings")
    start = Position.parse("13 12 9 11 ; ; KS KD ; JH KH QH ; QS TH", 0)
    lines = ["13 12 10 11 ; ; KS KD ; JH KH QH ; QS", "13 12 10 12 ; ; KS KD ; JH KH QH ;"]
    assert distances(rules, start)[canonical(start)] < 20
    costs = {start: 0} | {Position.parse(line, 0): cost for cost, line in enumerate(lines, 1)}
    assert "the legal move" in judge_length(Length(rules, start, costs, 20).text(), engine).reason


def test_a_member_that_comes_twice_has_the_lower_cost(engine):
    claim = length_of(SMALL, LOST, 40)
    header, cheap = claim.header(), claim.text().removeprefix(claim.header())
    dear = claim._replace(costs={each: 30 - cost for each, cost in claim.costs.items()})
    assert not judge_length(dear.text(), engine).valid
    for data in (dear.text() + cheap, header + cheap + dear.text().removeprefix(header)):
        assert judge_length(data, engine)[1:3] == (True, len(claim.costs))


def test_a_step_costs_one_more_than_the_position_that_it_is_made_from(engine, monkeypatch):
    """The stack of costs is carried from one batch of steps to the next."""
    monkeypatch.setattr("surecell.checker.core.steps.STEPS_AT_ONCE", 3)
    claim = of_deal_2()
    lines = b"".join(text_form(io.BytesIO(claim.binary()), engine)).decode().splitlines()[6:]
    members = (line.split(" : ") for line in lines)
    assert {canonical(Position.parse(line, 1)): int(cost) for cost, line in members} == claim.costs


def test_a_member_that_is_named_by_a_detour_is_too_dear(engine):
    rules = Rules(1, 2, empty_column="none")
    claim = length_of(rules, "13 13 9 13 ; ; TH JH QH KH", 20)
    direct = [step(0, 1) + POP + PUSH, step(0, 2) + POP]
    assert judge_length(claim.binary(direct), engine)[1:3] == (True, 3)
    # Going from cell to cell lists a position twice, and makes the next cost 3.
    detour = [direct[0], step(1, 2) + POP + PUSH, step(0, 1) + POP]
    assert "no member of cost 2 or less" in judge_length(claim.binary(detour), engine).reason


def test_the_writers_agree_with_the_page():
    for claim in (of_deal_2(), of_deal_2(False)._replace(deal=None)):
        data = claim.binary()
        steps = data[-4 - 2 * len(claim.steps()) : -4]
        assert length_form(ONE_CELL, DEAL_2, claim.deal, 69, steps, forced=claim.forced) == data
        assert b"".join(text_form(io.BytesIO(data))).startswith(claim.header())


def test_a_certificate_is_bound_to_its_game_and_to_the_length_asked_about(engine):
    claim = of_deal_2()
    for data in (claim.text(), claim.binary()):
        for binding, reason in (
            (Binding(ONE_CELL, deal(3, ONE_CELL)), "another position"),
            (Binding(STANDARD, deal(2)), "cells=1, not cells=4"),
            (Binding(Rules(cells=1, build="rank"), DEAL_2), "not build=rank"),
        ):
            assert reason in judge_length(data, engine, binding).reason
        said = judge_length(data, engine, at_least=70)
        assert said.reason == "the file claims only that a win takes at least 69 moves, not 70"
    assert "not deal 3" in judge_length(claim._replace(deal=3).text(), engine).reason


def test_lengths_are_refused_under_unlimited_run_moves(engine):
    claim = length_of(replace(ROOMY, sequence_move="unlimited"), THREE_MOVES, 0)
    for data in (claim.text(), claim.binary()):
        assert "run moves must be limited" in judge_length(data, engine).reason


@pytest.mark.parametrize("cards", ["QH", "QH KH KH", "QH Kr"])
def test_the_start_must_be_a_whole_deck(engine, cards):
    start = Position.parse(f"13 13 11 13 ; ; {cards} ;", 1)
    assert "each card once" in judge_length(Length(ROOMY, start, {start: 0}, 0).text(), engine).reason


def test_a_length_never_passes_for_another_claim_nor_another_claim_for_a_length(engine):
    claim = length_of(SMALL, LOST, 40)
    for data in (claim.text(), claim.binary()):
        assert judge_length(data, engine).valid
        assert judge(data, engine).header.claim == Claim.NO_SHORTER
        for other in (Claim.UNWINNABLE, Claim.WINNABLE):
            said = verdict.judge(io.BytesIO(data), Question(claim=other), engine)
            assert said.reason == f"the file's claim is no-shorter-win, not {other}"
    assert "claim is unwinnable" in judge_length(lost_endgame().text(), engine).reason


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"certificate 1", b"certificate 2", "line 1: this checker reads version 1, not '2'"),
        (b"length-certificate 1", b"certificate 2", "line 3: expected the 'blind' line"),
        (b"forced safe", b"blind all\nforced safe", "line 3: expected the 'forced' line"),
        (b"forced safe\n", b"", "line 3: expected the 'forced' line"),
        (b"at-least 3\n", b"", "line 4: expected the 'at-least' line"),
        (b"at-least 3", b"at-least -1", "line 4: expected a length from 0 to 10000"),
        (b"at-least 3", b"at-least 10001", "line 4: expected a length from 0 to 10000"),
        (b"0 : ", b"", "line 6: expected a cost from 0 to 10000"),
        (b"0 : ", b"-1 : ", "line 6: expected a cost from 0 to 10000"),
        (b"0 : ", b"10001 : ", "line 6: expected a cost from 0 to 10000"),
        (b"0 : ", b"0 : 0 : ", "line 6: expected a position"),
    ],
)
def test_a_bad_line_cannot_be_parsed(old, new, cause):
    with pytest.raises(reading.UnreadableError, match=cause):
        judge_length(length_of(ROOMY, THREE_MOVES, 3).text().replace(old, new))


def test_lengths_and_costs_go_up_to_their_limit(engine):
    claim = length_of(SMALL, LOST, 10_000)
    stray = str(Position.parse("13 13 13 13 ; ; ; ;", 1))
    assert judge_length(claim.text() + f"10000:{stray}\n".encode(), engine).valid


def test_a_member_that_is_no_deck_stays_within_the_checkers_arrays(engine):
    claim = length_of(ROOMY, THREE_MOVES, 3)
    assert judge_length(claim.text() + b"5 : 0 0 0 0 ; ; " + b"Kr Kb " * 600 + b"; Kr\n", engine).valid


def test_positions_that_are_passed_over_leave_no_piles_behind(engine):
    lines = reading.Lines(io.BytesIO(of_deal_2().text()))
    game = game_of(lines, read_header(lines), engine)
    members, settings = indexed(game, read_records(game, lines))[0], game.own_settings()
    whole = engine.faster(length.find_shortcut)(settings, members, game.new_scratch(), (0, len(game.costs)))
    assert whole == (len(game.costs), CLOSED)
    with_card(settings.piles, 8, 8)
    length.load_member(settings, members.records, 0, game.start[:])
    used = 4 * game.piles[PILE_COUNT]
    assert settings.piles[:used] == game.piles[:used]


def test_forgetting_piles_undoes_those_just_made_and_no_others():
    piles = new_piles()
    allocate(piles, 9)
    with_card(piles, 16, 9)
    known = piles[PILE_COUNT]
    before = piles[: 4 * known]
    for made in ([(16, 8), (16, 10)], [(17, 8)]):
        for pile, card in made:
            with_card(piles, pile, card)
        forget_piles(piles, known)
        assert piles[: 4 * known] == before

"""Reserves, holes, base ranks and the other further settings: each way that the checker could err."""

import io
import random
import re
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

from support.patience_files import Claim, closure_of, judge, sealed, solution_file
from support.patiences import FURTHER, endgame, rules_with
from surecell import Game, Solution, check
from surecell.certificates.writing import text_form
from surecell.checker import verdict
from surecell.checker.core.card_game import Question
from surecell.checker.core.forms import DEFAULTS, PATIENCE_SETTINGS
from surecell.checker.core.reading import UnreadableError
from surecell.checker.patience import bare
from surecell.checker.patience.settings import rules_from
from surecell.game.settings import SETTINGS, all_settings
from surecell.judging.bare import bare_moves, solution_from
from surecell.judging.checking import checker_settings
from surecell.spec import patience
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import PatiencePosition, PatienceRules
from surecell.spec.patience_blind import as_member, may_be_blind

SAMPLES = Path(__file__).parents[1] / "samples"


def rules(**changes):
    return PatienceRules(**{"columns": 2, "cells": 0, "empty_column": "none"} | changes)


def explored(game, start, is_played=lambda position, move: True, most=1000):
    """The moves to each position that the spec's real game reaches, by its member; None past `most`."""
    queue, ways = [start], {as_member(game, start): ()}
    for position in queue:
        for move in patience.basic_moves(game, position):
            after = patience.apply_move(game, position, move)
            if is_played(position, move) and as_member(game, after) not in ways:
                ways[as_member(game, after)] = (*ways[as_member(game, position)], move)
                queue.append(after)
        if len(ways) > most:
            return None
    return ways


def win_in(ways):
    return next((moves for member, moves in ways.items() if patience.is_won(member)), None)


# Brute force


@cache
def endgames(name, count):
    """So many that are lost and so many that are won, each with the win and the blind game's closure."""
    rng, found = random.Random(f"{name} {count}"), {True: [], False: []}
    while min(map(len, found.values())) < count:
        game = rules_with(name, rng)
        game = replace(game, columns=min(game.columns, 2), cells=min(game.cells, 1))
        if game.foundations == "worry-back" and game.ranks > 2:
            continue  # Whole foundations would come back.
        start = endgame(game, rng.randint(3, 6), rng)
        blind = frozenset(rng.sample(sorted(ALL_CLASSES), 20) if may_be_blind(game) else ())
        if len(ways := explored(game, start, most=12) or ()) > 2:
            kind = found[win_in(ways) is None]
            if len(kind) < count and (claim := closure_of(game, start, blind, 30)):
                kind.append((claim, win_in(ways)))
    return found[True] + found[False]


COUNTS = [1, pytest.param(3, marks=pytest.mark.slow, id="wide")]


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("name", FURTHER)
def test_a_closure_is_valid_just_if_it_has_no_win_and_never_if_the_game_has_one(engine, name, count):
    for claim, win in endgames(name, count):
        closes = not any(map(patience.is_won, claim.members))
        assert not (closes and win is not None)
        for data in (claim.text(), claim.binary()):
            said = judge(data, engine, claim.rules, claim.start)
            assert said.size == len(claim.members) if closes else said.reason.endswith(" is won"), claim
        if closes:
            written = b"".join(text_form(io.BytesIO(claim.binary()), engine))
            assert judge(written, engine, claim.rules, claim.start).size == len(claim.members)
            assert not any(judge(claim.without(each).text(), engine).valid for each in claim.members)


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("name", FURTHER)
def test_a_win_is_valid_as_a_file_and_as_a_sweep_keeps_it_but_not_without_its_end(engine, name, count):
    for claim, win in endgames(name, count)[count:]:
        game = Game(claim.rules, claim.start)
        for moves in (win, win[:-1]) if win else ():
            solution = Solution(game, moves)
            assert judge(str(solution).encode(), engine, claim.rules, claim.start).valid == (moves == win)
            codes = bare_moves(solution)
            assert bare.wins(checker_settings(game.rules), str(game.start), codes, engine) == (moves == win)
            assert solution_from(game, codes, game.rules) == solution


# Forgeries

HOLE = rules(build="none", stock="hole", foundations="hole", ranks=3)
ROUND = "0 0 0 0 ; ; 3C ; | hole AC AD AH 2C 2D 2H 2S 3D 3H 3S AS | ranks 3"
TURNED = "0 0 0 0 ; ; AC ; | 2C | | hole AD AH 2D 2H 2S 3C 3D 3H 3S AS | ranks 3"
SPIDER = rules(build="rank", sequence_move="one-suit", foundations="whole-suits", decks=2, ranks=2, suits=2)
CANFIELD = rules(stock="draw-1", reserve=1, refill="reserve-then-waste", empty_column="any", base="dealt")

# Each game can be won, but only with this move.
NEEDED = [
    (rules(stock="draw-2"), "13 13 11 13 ; ; ; | KH QH |", "draw"),
    (rules(stock="draw-1", passes=3), "13 13 11 13 ; ; ; | | QH KH | redeals 1", "redeal"),
    (rules(stock="deal", deal_when="no-empty-column"), "13 13 10 13 ; ; KH ; QH | JH |", "deal"),
    (rules(reserve=2), "13 13 11 13 ; ; KH ; | reserve ; QH", "QH from reserve 2 to home"),
    (rules(reserve=1), "13 13 10 12 ; ; KH ; KS | reserve JH QH", "QH from reserve 1 to column"),
    (rules(reserve=1, cells=1), "13 13 11 13 ; ; ; | reserve QH KH", "KH from reserve 1 to cell 1"),
    (HOLE, ROUND, "3C from column . to home"),
    (HOLE, TURNED, "turn"),
    (rules(base=3), "13 13 10 12 ; ; KH AH ; 2H 2S | base 3", "AH from column . to column"),
    (rules(base=2), "13 13 10 12 ; ; QH KH ; AH AS | base 2", "KH from column . to column"),
    (rules(base=7, empty_column="kings"), "13 13 11 13 ; ; 5H 6H ; | base 7", "6H from column . to column"),
    (rules(ranks=4, empty_column="kings"), "4 4 2 4 ; ; 3H 4H ; | ranks 4", "4H from column . to column"),
    (rules(ranks=4, base=3), "4 4 2 4 ; ; 2H AH ; | base 3 | ranks 4", "AH from column . to home"),
    (SPIDER, "2 2 2 2 2 2 0 2 ; ; 2H AH ; | ranks 2 | suits 2", "2H AH from column . to home"),
    (
        replace(SPIDER, suits=1),
        "2 2 2 2 2 2 2 0 ; ; 2S AS ; | ranks 2 | suits 1",
        "2S AS from column . to home",
    ),
    (
        rules(sequence_move="whole-column", empty_column="kings", build="rank", reserve=1),
        "13 13 9 11 ; ; KS ; QH JH | reserve QS TH KH",
        "QH JH from column . to column",
    ),
]


@pytest.mark.parametrize(("game", "line", "words"), NEEDED)
def test_a_set_that_leaves_out_the_move_that_wins_is_refused_for_it(engine, game, line, words):
    def is_played(position, move):
        step = str(Solution(Game(game, position), (move,))).splitlines()[-1]
        return not re.search(f"^1. {words}", step)

    start = PatiencePosition.parse(line, game.cells)
    members = explored(game, start, is_played)
    assert win_in(explored(game, start)) and win_in(members) is None
    claim = Claim(game, start, tuple(members))
    for data in (claim.text(), claim.binary()):
        assert re.search(f"the legal move {words}.* leads out of the set", judge(data, engine).reason)


# Each game is lost, but could be won with these settings.
EASIER = [
    (rules(stock="draw-4"), "13 13 11 13 ; ; ; | QH KH |", {"stock": "draw-1"}),
    (rules(stock="draw-3"), "13 13 10 13 ; ; ; | QH JH KH |", {"stock": "draw-2"}),
    (rules(stock="draw-1", passes=2), "13 13 11 13 ; ; ; | | QH KH | redeals 1", {"passes": 3}),
    (rules(stock="draw-1", passes=1), "13 13 11 13 ; ; ; | | QH KH", {"passes": "unlimited"}),
    (
        rules(stock="deal", deal_when="no-empty-column"),
        "13 13 11 13 ; ; KH ; | QH |",
        {"deal_when": "always"},
    ),
    (rules(reserve=1, columns=1), "12 13 11 13 ; ; KC | reserve QH KH", {"refill": "reserve"}),
    (rules(stock="draw-3", columns=1), "12 13 11 13 ; ; KC | | QH KH", {"refill": "waste-then-stock"}),
    (rules(stock="draw-3", columns=1), "12 13 11 13 ; ; KC | QH KH |", {"refill": "waste-then-stock"}),
    (CANFIELD, "13 13 11 13 ; ; 5H 6H ; | reserve | base 7", {"refill": "reserve"}),
    (
        replace(CANFIELD, passes=1, empty_column="none"),
        "13 13 11 13 ; ; ; | | QH KH | reserve",
        {"empty_column": "any"},
    ),
    (rules(build="none", empty_column="any"), "13 13 11 13 ; ; QH KH ;", {"build": "suit"}),
    (
        rules(sequence_move="whole-column", empty_column="any"),
        "13 13 11 13 ; ; QH KH ;",
        {"sequence_move": "unlimited"},
    ),
    (replace(HOLE, foundations="hole-no-wrap"), ROUND, {"foundations": "hole"}),
]


@pytest.mark.parametrize(("game", "line", "changes"), EASIER)
def test_a_true_certificate_says_nothing_of_an_easier_game(engine, game, line, changes):
    claim, easier = closure_of(game, line), replace(game, **changes)
    assert win_in(explored(easier, claim.start))
    for data in (claim.text(), claim.binary()):
        assert judge(data, engine, game, line).size == len(claim.members)
        assert judge(data, engine, easier, line).differing.keys() == {
            key.replace("_", "-") for key in changes
        }
    forged = claim._replace(rules=easier)
    for data in (forged.text(), sealed(forged.header(), claim.steps())):
        assert not judge(data, engine).valid


@pytest.mark.parametrize(
    ("game", "line", "other"),
    [
        (
            rules(stock="draw-1", passes=2),
            "13 13 11 13 ; ; ; | | QH KH | redeals 1",
            "13 13 11 13 ; ; ; | | QH KH",
        ),
        (rules(reserve=1), "13 13 11 13 ; ; ; | reserve QH KH", "13 13 11 13 ; ; ; | reserve KH QH"),
        (rules(base="dealt"), "13 13 11 13 ; ; 5H 6H ; | base 7", "13 13 11 13 ; ; 6H 7H ; | base 8"),
        (rules(base="dealt"), "13 13 11 13 ; ; 5H 6H ; | base 7", "13 13 11 13 ; ; QH KH ;"),
        (replace(HOLE, foundations="hole-no-wrap"), ROUND, ROUND.replace("2S 3D 3H 3S AS", "AS 3D 3H 3S 2S")),
    ],
)
def test_each_part_of_the_start_is_bound(engine, game, line, other):
    data = closure_of(game, line).binary()
    assert judge(data, engine, game, line).valid
    assert "another position" in judge(data, engine, game, other).reason


def test_blind_classes_are_named_by_their_real_ranks(engine):
    game, line = rules(base=7, cells=1), "13 13 10 13 ; ; 4H 5H 6H ; | base 7"
    for name, moved in (("6r", "6r"), ("Kr", "6H")):
        claim = closure_of(game, line, frozenset(each for each in ALL_CLASSES if str(each) == name))
        assert f"; {moved} ;" in claim.text().decode() and judge(claim.text(), engine).size == 2


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        (rules(reserve=2), "13 13 12 13 ; ; ; | reserve KH", "has 1 reserve piles, the rules 2"),
        (rules(), "13 13 12 13 ; ; ; | reserve KH", "has 1 reserve piles, the rules 0"),
        (rules(), "13 13 12 13 ; ; ; | hole KH", "has a hole, but the rules have none"),
        (HOLE, "0 0 0 0 ; ; ; | ranks 3", "has no card in the hole"),
        (HOLE, "1" + ROUND[1:].replace("AC ", ""), "has more cards on a foundation than it takes"),
        (HOLE, ROUND.replace("AC ", ""), "but has 0 of AC"),
        (rules(ranks=4), "4 4 5 3 ; ; ; | ranks 4", "has more cards on a foundation than it takes"),
        (rules(ranks=4), "4 4 4 3 ; ; KS ; | ranks 4", "but has 0 of 4S, 1 of KS"),
        (rules(ranks=4), "4 4 4 3 ; ; 4S ;", "has 13 ranks, the rules 4"),
        (rules(base=7), "13 13 13 12 ; ; KS ;", "has base 1, the game 7"),
        (rules(base=7), "13 13 13 12 ; ; KS ; | base 7", "but has 0 of 6S, 2 of KS"),
        (
            rules(base="dealt", ranks=4),
            "4 4 4 4 ; ; ; | base 5 | ranks 4",
            "has base 5, which is no rank of the deck",
        ),
        (rules(base="dealt"), "13 13 13 13 ; ; ; | base 0", "has base 0, which is no rank of the deck"),
        (SPIDER, "2 2 2 2 2 2 0 2 ; ; 2H AH ; | ranks 2", "has 4 suits, the rules 2"),
        (
            SPIDER,
            "2 2 2 2 2 2 0 2 ; ; 2H AD ; | ranks 2 | suits 2",
            "4 times, with its suit, but has 1 of AD, 3 of AH",
        ),
        (SPIDER, "2 2 2 2 2 2 1 2 ; ; 2H ; | ranks 2 | suits 2", "has part of a suit home"),
        (
            rules(stock="draw-1", passes=2),
            "13 13 13 12 ; ; KS ; | redeals 2",
            "has more redeals than the rules count",
        ),
        (rules(stock="draw-1"), "13 13 13 12 ; ; KS ; | redeals 1", "has more redeals than the rules count"),
        (
            CANFIELD,
            "13 13 13 11 ; ; KS ; | reserve QS",
            "has an empty column that the rules would have refilled",
        ),
    ],
)
def test_an_impossible_start(game, line, reason):
    assert not patience.is_position(game, PatiencePosition.parse(line))
    report = check(io.BytesIO(Claim(game, line, (line,)).text()), plain=True)
    assert report.verdict == "invalid" and report.reason.endswith(reason)


def test_a_member_has_the_starts_base_and_with_a_hole_no_more_cards_than_the_game():
    line = "13 13 11 13 ; ; 5H 6H ; | base 7"
    data = Claim(rules(base="dealt"), line, ("13 13 11 13 ; ; 6H 7H ; | base 8",)).text()
    assert judge(data).reason == "line 5 has base 8, the game 7"
    assert judge(Claim(HOLE, ROUND, (ROUND.replace("3C", "3C 3C"),)).text()).reason.endswith(
        "13 cards, the game 12"
    )


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("base 7 | base 7", "the part 'base' is given twice"),
        ("base K", "expected base from 0 to 99, found 'K'"),
        ("base 007", "expected base from 0 to 99, found '007'"),
        ("redeals", "redeals from 0 to 99 is missing"),
        ("suits 3", "expected 1, 2 or 4 suits, found '3'"),
        ("reserve <KS>", "expected a card, found '<KS>'"),
        ("stack KS", "expected a position"),
    ],
)
def test_a_part_that_cannot_be_parsed(part, cause):
    with pytest.raises(UnreadableError, match=f"^line 4: {cause}"):
        judge(Claim(rules(), f"13 13 13 13 ; ; ; | {part}", ()).text())


# Solutions

STACKED = "13 13 10 12 ; ; KS ; KH | reserve JH QH"


@pytest.mark.parametrize(
    ("game", "line", "moves", "rule"),
    [
        (
            rules(stock="draw-1", passes=2),
            "13 13 12 13 ; ; ; | | KH",
            "redeal, draw, redeal",
            "no pass through the stock is left",
        ),
        (
            rules(stock="deal", deal_when="no-empty-column"),
            "13 13 11 13 ; ; KH ; | QH |",
            "deal",
            "the stock is not dealt while a column is empty",
        ),
        (rules(reserve=1), STACKED, "KS from column 1 to reserve 1", "no card is played to the reserve"),
        (rules(reserve=1), STACKED, "JH from reserve 1 to home", "reserve 1 ends in QH"),
        (
            rules(reserve=1),
            STACKED,
            "JH QH from reserve 1 to column 1",
            "cards leave any place but a column one at a time",
        ),
        (rules(reserve=1), STACKED, "QH from reserve 2 to column 1", "these rules have no such place"),
        (
            rules(reserve=1, build="none"),
            STACKED,
            "QH from reserve 1 to column 1",
            "no card is played to a column",
        ),
        (
            rules(reserve=1, refill="reserve"),
            STACKED,
            "KS from column 1 to home, QH from reserve 1 to home",
            "reserve 1 ends in JH",
        ),
        (
            CANFIELD,
            "13 13 11 13 ; ; QH KH ; | reserve",
            "KH from column 1 to column 2",
            "an empty column is filled only from the waste",
        ),
        (
            rules(sequence_move="whole-column"),
            "13 13 11 12 ; ; KH QH ; KS",
            "QH from column 1 to column 2",
            "only a whole column moves to another",
        ),
        (HOLE, TURNED, "AC from column 1 to home", "the hole takes only a card one rank from its own"),
        (
            replace(HOLE, foundations="hole-no-wrap"),
            ROUND,
            "3C from column 1 to home",
            "the hole takes only a card one rank from its own",
        ),
        (HOLE, TURNED, "turn, turn", "there is no card to turn"),
        (HOLE, TURNED, "draw", "with stock=hole, there is no such move to the waste, or of the stock"),
        (
            CANFIELD,
            "13 13 12 13 ; ; ; | KH | | reserve",
            "turn",
            "with stock=draw-1, there is no such move to the waste, or of the stock",
        ),
        (HOLE, TURNED, "AS from home to column 2", "cards never leave a foundation"),
        (
            rules(base=2),
            "13 13 0 13 ; ; 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH ; | base 2",
            "AH from column 1 to home",
            "a foundation takes its suit in order from the base rank",
        ),
        (
            rules(base=2, ranks=2),
            "2 2 0 1 ; ; 2H ; AH AS | base 2 | ranks 2",
            "AS from column 2 to column 1",
            "a card goes only on the one that follows it home, building in alternate colours",
        ),
        (
            rules(base=2, empty_column="kings"),
            "13 13 11 13 ; ; AH KH ; | base 2",
            "KH from column 1 to column 2",
            "an empty column takes kings, where the last rank to go home is the king",
        ),
        (
            SPIDER,
            "2 2 2 2 2 2 0 0 ; ; 2H AS ; 2S AH | ranks 2 | suits 2",
            "2H AS from column 1 to home",
            "only a whole suit, down to the base rank, goes home",
        ),
    ],
)
def test_each_rule_is_named_with_its_move(game, line, moves, rule):
    said, each = judge(solution_file(game, line, moves)), moves.split(", ")
    assert said.reason == f"move {len(each)} ({each[-1]}): {rule}"


def test_with_a_hole_cards_may_be_left_in_the_stock_but_nowhere_else():
    assert judge(solution_file(HOLE, TURNED, "turn")).reason.endswith("11 of 12 cards are home")
    won = TURNED.replace("; AC ;", "; ;").replace("hole", "hole AC")
    assert judge(solution_file(HOLE, won, "")).valid
    held = ROUND.replace("; 3C ;", "; ;")
    assert not judge(solution_file(replace(HOLE, reserve=1), f"{held} | reserve 3C", "")).valid
    assert not judge(solution_file(replace(HOLE, cells=1), held.replace("0 ;", "0 ; 3C"), "")).valid


# Settings


def test_the_checker_knows_just_the_specs_settings_and_defaults():
    assert {key: set(map(str, each.values)) for key, each in SETTINGS.items()} == {
        key: set(values) - ({"0"} if key == "columns" else set()) for key, values in PATIENCE_SETTINGS.items()
    }
    assert {key: str(value) for key, value in all_settings(PatienceRules()).items()} == DEFAULTS


def test_it_refuses_just_the_settings_that_the_spec_does_in_the_same_words():
    def refusal(make, *settings, **named):
        try:
            make(*settings, **named)
        except ValueError as error:
            return str(error).removeprefix("the 'rules' line: ")

    changes = [each for choices in FURTHER.values() for each in choices]
    changes += [
        {"stock": "hole"},
        {"passes": 2},
        {"deal_when": "no-empty-column"},
        {"suits": 2},
        {"refill": "reserve"},
    ]
    refused = set()
    for one, other in combinations(changes, 2):
        stated = {key.replace("_", "-"): str(value) for key, value in (one | other).items()}
        words = refusal(PatienceRules, **one | other)
        assert refusal(rules_from, DEFAULTS | stated) == words
        refused.add(words and re.sub(r"=\S+", "", words))
    assert len(refused - {None}) == 9


def test_a_solution_is_not_played_under_settings_that_clash():
    data = solution_file(rules(stock="draw-1", passes=2), "13 13 13 13 ; ; ;", "")
    said = verdict.judge(io.BytesIO(data), Question({"stock": "deal"}))
    assert said.reason == "the file is about stock=draw-1, not stock=deal"


# Stored files


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("patience-reserve-solution-1.txt", 8),
        ("patience-hole-solution-1.txt", 11),
        ("patience-hole-text-1.cert", 57),
        ("patience-reserve-binary-1.cert", 54),
    ],
)
def test_each_sample_still_opens(engine, name, size):
    assert judge((SAMPLES / name).read_bytes(), engine)[1:3] == (True, size)

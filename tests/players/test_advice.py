"""`hint` with unseen cards."""

import random
from dataclasses import replace
from itertools import islice

import pytest

import surecell
from support.patiences import endgame, random_rules
from surecell import DRAW, PATIENCES, Game, PatiencePosition, check, hint, numbered_game, verify
from surecell.answers.advising import after_move, as_seen, sure_wins
from surecell.base.watcher import Watcher
from surecell.solver.advice import advise
from surecell.solver.advice.plain import adviser as plain
from surecell.spec.patience import cards_of
from surecell.spec.rules import UNSEEN
from surecell.spec.unseen import missing_cards, shows_unseen, with_cards_for_unseen

THREES, FLAGS = PATIENCES["klondike_by_threes"], ("--game", "klondike_by_threes")


@pytest.fixture
def hasty(monkeypatch):
    """The plain adviser with few guesses."""
    monkeypatch.setattr(plain, "TRIALS", 4)
    monkeypatch.setattr(plain, "GUESSES", 2)


def hints_along(name, number, *, stock):
    return hints_of(numbered_game(number, layout=name), stock=stock)


def hints_of(game, *, stock):
    """Each hint of a game in which the advice is followed, with the true position that it is about."""
    seen, true = as_seen(game.start, stock=stock), game.start
    while not surecell.is_won(true):
        yield (found := hint(seen, game.rules)), true
        if not found.advice:
            return
        for move in found.advice:
            seen, true = after_move(game.rules, seen, true, move)


def assert_each_plan_turns_a_card(found):
    """Only with its last move. Each hint thus leaves fewer cards unseen, and none can come round again."""
    for moves in (found.advice, *(rival.moves for rival in found.rivals)):
        position = found.game.start
        for move in moves:
            assert not shows_unseen(position)
            position = surecell.apply_move(found.game.rules, position, move)
        assert shows_unseen(position)
    chances = [found.chance, *(rival.chance for rival in found.rivals)]
    assert chances == sorted(chances, reverse=True) and chances[-1] > 0 and chances[0] < 1


def assert_sound(hints):
    for found, true in hints:
        if found.certificate:
            assert check(found.certificate.data, true, found.game.rules)
        elif found.advice and not (found.solution or found.sure_wins):
            assert found.verdict == "unknown" and found.recommended == found.advice[0]
            assert_each_plan_turns_a_card(found)


def test_following_the_advice_wins_some_games_and_proves_others_lost():
    games = [list(hints_along("klondike_by_threes", number, stock=False)) for number in (1, 2, 68)]
    assert {hints[-1][0].chance for hints in games} == {0, 1}
    for hints in games:
        assert_sound(hints)


@pytest.mark.parametrize("name", ["klondike", "klondike_by_threes", "vegas", "yukon", "golf", "canfield"])
def test_advice_with_the_stock_unseen_too(name, hasty):
    assert_sound(islice(hints_along(name, 1, stock=True), 14 if "klondike" in name else 3))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(PATIENCES))
def test_every_game_that_hides_cards_gets_advice(name, hasty):
    start = numbered_game(2, layout=name).start
    if as_seen(start, stock=True) != start:
        hints = list(islice(hints_along(name, 2, stock=True), 2))
        assert hints[0][0].advice or hints[0][0].certificate
        assert_sound(hints)


@pytest.mark.parametrize("seeds", [range(25), pytest.param(range(25, 80), marks=pytest.mark.census)])
def test_under_any_rules_the_advice_runs_out_only_in_a_game_that_is_lost(seeds, hasty):
    advised = 0
    for seed in seeds:
        chance = random.Random(seed)
        rules = random_rules(chance)
        start = endgame(rules, 9, chance)
        if as_seen(start, stock=True) != start and not surecell.is_won(start):
            *_, (last, true) = hints = list(hints_of(Game(rules, start), stock=True))
            assert_sound(hints)
            assert last.advice or surecell.solve(true, rules).verdict == "unwinnable"
            advised += 1
    assert advised > len(seeds) / 4


@pytest.mark.census
@pytest.mark.parametrize("stock", [False, True])
@pytest.mark.parametrize("name", sorted(PATIENCES))
def test_whole_games(name, stock, hasty):
    start = numbered_game(3, layout=name).start
    if as_seen(start, stock=stock) != start:
        assert_sound(hints_along(name, 3, stock=stock))


@pytest.mark.parametrize("name", ["klondike_by_threes", "yukon"])
def test_the_advice_is_the_same_however_the_unseen_cards_lie(name, monkeypatch):
    game, handed, real = numbered_game(5, layout=name), [], advise.advise
    monkeypatch.setattr(advise, "advise", lambda *given: handed.append(given[1]) or real(*given))
    seen = as_seen(game.start)
    cards = missing_cards(game.rules, seen)
    random.Random(0).shuffle(cards)
    other = with_cards_for_unseen(seen, cards)
    found = hint(game, unseen=True, seed=7)
    assert found == hint(other, game.rules, unseen=True, seed=7) == hint(seen, game.rules, seed=7)
    assert handed == [seen] * 3 and cards_of(seen).count(UNSEEN) == 21
    assert found != hint(seen, game.rules, seed=8)


def test_a_face_down_card_that_is_known_ends_no_line():
    start = PatiencePosition.parse("9 9 9 9 ; ; <??> <??> <??> <??> <??> <JC> TC ; ; ; ; ; ; | |")
    rest = PatiencePosition.parse("0 0 0 0 ; ; KC QD ; KD QC JD ; KH QS JH ; KS").columns
    found = hint(replace(start, columns=(start.columns[0], *rest, (), ()), hidden=start.hidden), THREES)
    assert len(found.advice) > 1
    assert_each_plan_turns_a_card(found)


def test_a_stock_that_can_be_gone_through_again_is_learnt_first():
    game = numbered_game(1, layout="klondike_by_threes")
    assert hint(as_seen(game.start, stock=True), game.rules).advice == (DRAW,)


SURE = "11 11 11 11 ; ; <??> KC ; <??> KD ; <??> KH ; QS ; KS ; ;"


def test_a_win_that_needs_no_luck_is_checked_for_every_way_that_the_cards_lie(cli):
    found = hint(PatiencePosition.parse(SURE), THREES)
    assert (found.verdict, found.chance, len({win.game for win in found.sure_wins})) == ("unknown", 1, 6)
    for win in found.sure_wins:
        assert verify(str(win).encode()) and win.moves[: len(found.advice)] == found.advice
    assert "needs no luck" in cli("hint", SURE, *FLAGS).out


def test_a_win_that_one_way_denies_is_not_sure():
    """With the ten of clubs under the jack, and no red queen to take that, it is lost."""
    line = "9 12 12 13 ; ; <??> <??> QC ; KD ; KH ; KC ; ; ;"
    found = hint(PatiencePosition.parse(line), replace(THREES, foundations="stay", empty_column="none"))
    assert found.advice and not found.sure_wins and found.chance < 1


def test_the_last_unseen_card_is_known_by_elimination(cli):
    ran = cli("hint", "12 12 12 11 ; ; <??> KS ; KC ; KD ; KH ; ; ;", *FLAGS, "--json", "-o", "win.txt")
    assert (ran.status, ran.json["needs_no_luck"], ran.json["chance"]) == (3, True, 1)
    assert cli("verify", "win.txt", "--json").json["length"] == len(ran.json["advice"])


def test_a_win_that_never_turns_the_stock_needs_no_luck():
    game = numbered_game(1, layout="golf")
    columns = PatiencePosition.parse("0 0 0 0 ; ; 3C 2C ; ; ; ; ; ;").columns
    rest = sorted(set(cards_of(game.start)) - set(columns[0]), reverse=True)
    found = hint(PatiencePosition((0,) * 4, (), columns, (), (UNSEEN,) * 9, hole=rest[9:]), game.rules)
    assert (len(found.advice), len(found.sure_wins), found.chance) == (2, 1, 1)


def test_a_line_that_guesses_an_unseen_card_is_no_sure_win():
    """The ace goes home only if the card that is turned is a two, as it is where they are filled in."""
    rules = surecell.PatienceRules(1, 0, "none", stock="hole", foundations="hole-no-wrap", ranks=4)
    line = "0 0 0 0 ; ; AC | ?? ?? ?? ?? ?? | | hole AD AH AS 2D 2H 2S 3C 3D 3H 4S | ranks 4"
    guess = surecell.Plan((surecell.TO_HOLE, surecell.Move.parse("column 1 to home")), 0.5)
    assert sure_wins(rules, PatiencePosition.parse(line), guess, 0, Watcher(surecell.Limits(), None)) == ()


def test_a_lost_game_has_a_certificate_that_check_accepts(cli):
    *_, (last, _) = hints_along("klondike_by_threes", 68, stock=False)
    ran = cli("hint", str(last.game.start), *FLAGS, "--certificate", "lost.cert")
    assert ran.status == 1 and "Lost, whatever the unseen cards are" in ran.out
    assert cli("check", "lost.cert").status == 0
    found = cli("hint", str(last.game.start), *FLAGS, "--json").json
    assert (found["verdict"], found["advice"], found["chance"]) == ("unwinnable", [], 0)


def test_an_estimate_is_no_verdict_and_shows_no_face_down_card(cli):
    start = numbered_game(68, layout="klondike_by_threes").start  # It is lost, which a player cannot know.
    words, ran = cli("hint", 68, *FLAGS, "--unseen").out, cli("hint", 68, *FLAGS, "--unseen", "--json")
    assert (ran.status, ran.json["verdict"], ran.json["knows_face_down_cards"]) == (3, "unknown", False)
    assert ran.json["advice"][0] == ran.json["recommended"] and "Estimate: about" in words
    assert not [card for card in missing_cards(THREES, as_seen(start)) if str(card) in words + ran.out]


def test_moves_may_be_played_first_unless_they_turn_up_an_unseen_card():
    seen = as_seen(numbered_game(1, layout="klondike_by_threes").start)
    assert len(hint(seen, THREES, after=b"draw").game.start.waste) == 3
    with pytest.raises(surecell.InputError, match=r"move \d+ turns up an unseen card"):
        hint(seen, THREES, after=hint(seen, THREES).advice)


def test_a_limit_gives_no_advice_and_names_itself():
    found = hint(1, THREES, unseen=True, limits=surecell.Limits(timeout=1e-9))
    assert (found.verdict, found.advice, found.chance) == ("unknown", (), None) and "second" in found.reason

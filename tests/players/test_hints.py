"""`hint`: its verdicts against brute force on the spec, its limits, and the move that lost a game."""

import io
import itertools
from dataclasses import replace

import pytest

import surecell
from support.endgames import SETTINGS, endgames
from surecell import (
    Game,
    Limits,
    Move,
    Place,
    Rules,
    Solution,
    apply_move,
    is_won,
    legal_moves,
)
from surecell.answers import hinting
from surecell.answers.hinting import hint
from surecell.base import watcher
from surecell.certificates.writing import text_form
from surecell.solver.freecell import decide
from surecell.solver.options import Forcing
from surecell.spec.blind import class_of
from surecell.spec.rules import Position, canonical, successors
from surecell.spec.safe import safe_successors

LOST = "2a 2b 2c 2d"  # Deal 1 is lost by the third of these.
SMALL = "9 9 9 9 ; ; JH TS QS JD ; QH JS QC JC ; KH TC TH KC ; QD TD KS KD"
RUN_AND_SAFE_CARD = "11 8 10 8 ; ; KH QD QS TS 9D ; 9S JD KS JH ; JS QC KD TD QH KC"


def small_game(**settings):
    rules = Rules(columns=4, **settings)
    return Game(rules, Position.parse(SMALL, rules.cells))


@pytest.mark.parametrize("settings", [{"cells": 1}, {"cells": 1, "sequence_move": "unlimited"}])
def test_every_move_is_sorted_as_brute_force_sorts_it(settings):
    game = small_game(**settings)
    rules, lost = game.rules, 0
    for _ in range(2):
        found = hint(game)
        after = {move: apply_move(rules, game.start, move) for move in legal_moves(rules, game.start)}
        wins = {
            move: can_win(rules, each)
            for move, each in after.items()
            if canonical(each) != canonical(game.start)
        }
        assert set(found.keeps) == {move for move in wins if wins[move]}
        assert set(found.loses) == {move for move in wins if not wins[move]}
        assert found.recommended in found.keeps
        assert not found.unknown
        for move in found.keeps:
            assert surecell.verify(str(found.evidence[move]).encode(), game)
            assert after[move] in [turn.after for turn in played(found.evidence[move])[: 2 * move.count - 1]]
        for move in found.loses:
            assert surecell.check(found.evidence[move].data)
            assert canonical(found.evidence[move].game.start) == canonical(after[move])
        lost += len(found.loses)
        game = Game(rules, after[found.recommended])
    assert lost


def has_member(certificate, position):
    """Suits that the blind game has lost match any of their colour."""
    lines = b"".join(text_form(io.BytesIO(certificate.data))).decode().splitlines()[5:]
    members = (Position.parse(line, certificate.game.rules.cells) for line in lines)
    return without_suits(position) in map(without_suits, members)


def without_suits(position):
    piles = (*position.columns, *((card,) for card in position.cells if card))
    return position.home, sorted([class_of(card) for card in pile] for pile in piles)


def test_each_move_from_a_lost_position_has_a_certificate_with_the_position_after_it():
    unforced, runs = 0, 0
    lost_with_a_run = Game(Rules(3, 1), Position.parse(RUN_AND_SAFE_CARD, 1))
    games = [Game(*each) for setting in SETTINGS for each in endgames(setting, 4, 11)]
    for game in [lost_with_a_run, *games]:
        if surecell.certify(game).solution:
            continue
        found = hint(game)
        assert not found.keeps and not found.unknown
        for move in found.loses:
            assert has_member(found.evidence[move], apply_move(game.rules, game.start, move))
            runs += found.evidence[move] is not found.certificate
        unforced += len(found.loses) > 1 and bool(safe_successors(game.rules, game.start))
    assert unforced >= 3 and runs


def test_a_hint_is_refused_if_the_search_forced_the_first_move(monkeypatch):
    game, honestly = Game(Rules(3, 1), Position.parse(RUN_AND_SAFE_CARD, 1)), decide.decide

    def forcing_all(rules, start, watch, options):
        return honestly(rules, start, watch, options._replace(forcing=Forcing.EVERYWHERE))

    monkeypatch.setattr(decide, "decide", forcing_all)
    assert surecell.certify(game).verdict == "unwinnable"
    with pytest.raises(surecell.InternalError, match="leads out of the set"):
        hint(game)


def played(solution):
    return hinting.steps_of(solution.game, solution.moves)


def can_win(rules, start):
    """Depth first, the most cards home first."""
    seen, waiting = {canonical(start)}, [canonical(start)]
    while waiting and not is_won(waiting[-1]):
        new = successors(rules, waiting.pop()) - seen
        seen |= new
        waiting += sorted(new, key=lambda position: (sum(position.home), str(position)))
    return bool(waiting)


def test_following_the_hints_wins():
    game = small_game(cells=1)
    for _ in range(len(hint(game).solution.moves)):
        if move := hint(game).recommended:
            game = Game(game.rules, apply_move(game.rules, game.start, move))
    assert is_won(game.start)
    assert (hint(game).verdict, hint(game).keeps) == ("solved", ())


def test_json_lists_moves_as_solve_does(cli):
    ran = cli("hint", 24, "--after", "3a 3b 3c 3d", "--json", "-o", "win.txt")
    said = ran.json
    assert (ran.status, said["verdict"], said["unknown"], said["loss"]) == (0, "solved", [], None)
    assert (len(said["keeps"]), len(said["loses"])) == (1, 2)
    assert said["keeps"] == [said["recommended"]]
    assert all(move.keys() == {"card", "from", "to"} for move in said["keeps"] + said["loses"])
    assert cli("verify", "win.txt", "--json").json["start"] == said["start"]


def test_a_limited_run_is_listed_apart_and_an_unlimited_one_is_not(cli):
    board = "Foundations: C-K D-Q H-J S-T\nKS QH JS\nKD QS\nKH\n:\n"
    run = {"card": "QH", "from": "column:1", "to": "column:4", "count": 2}
    limited = cli("hint", "-", "--columns", 4, "--json", stdin=board).json
    assert limited["runs"]["keeps"] == [run]
    assert run not in limited["keeps"]
    assert (
        run
        in cli("hint", "-", "--columns", 4, "--sequence-move", "unlimited", "--json", stdin=board).json[
            "keeps"
        ]
    )
    assert "  14v2  QH JS from column 1 to column 4\n" in cli("hint", "-", "--columns", 4, stdin=board).out


def test_the_move_that_lost_comes_with_evidence_on_both_sides(cli):
    ran = cli("hint", 1, "--after", LOST, "-o", "win.txt", "--certificate", "lost.cert", "--json")
    loss = ran.json["loss"]
    assert (ran.status, ran.json["keeps"], loss["move"], loss["winnable_after"]) == (1, [], 3, 2)
    position = surecell.deal(1)
    for cell in range(3):
        before, position = (
            position,
            apply_move(Rules(), position, Move(Place("column", 1), Place("cell", cell))),
        )
    assert (loss["winnable"], loss["lost"]) == (str(before), str(position))
    assert surecell.verify("win.txt", before)
    assert surecell.check("lost.cert", position)


def test_the_moves_may_be_a_list():
    moves = [Move(Place("column", 1), Place("cell", cell)) for cell in range(4)]
    assert str(hint(1, after=moves).loss.turn) == "TD from column 2 to cell 3"
    with pytest.raises(surecell.InputError, match="cell 1 is taken"):
        hint(1, after=moves[:1] * 2)


def test_the_moves_may_say_that_they_use_fewer_cells():
    loss = hint(1, after=b"#1 (3 freecells)\n2a 2b 2c").loss
    assert str(loss.turn) == "TD from column 2 to cell 3"
    assert surecell.verify(str(loss.solution).encode(), loss.turn.before, Rules())


def test_no_move_is_blamed_for_a_deal_that_was_never_winnable(cli, tmp_path):
    ran = cli("hint", 1, "--cells", 1, "--after", "2a", "-o", "win.txt", "--certificate", "lost.cert")
    assert ran.status == 1
    assert "No move lost the game" in ran.out
    assert "no solution to write" in ran.err
    assert not (tmp_path / "win.txt").exists()
    assert surecell.check("lost.cert", 1, Rules(cells=1))


def test_a_limit_leaves_moves_unknown_and_never_lost(cli):
    ran = cli("hint", 11982, "--max-positions", 50, "--json")
    said = ran.json
    assert (ran.status, said["verdict"], said["keeps"], said["loses"]) == (3, "unknown", [], [])
    assert len(said["unknown"]) == len(list(legal_moves(Rules(), surecell.deal(11982))))
    assert "50" in said["reason"]


def test_no_move_is_blamed_while_a_limit_hides_the_position_before_it(cli):
    arguments = ["hint", 1, "--after", LOST, "--max-positions", 40]
    ran = cli(*arguments, "--json")
    assert (ran.status, ran.json["verdict"], ran.json["loss"]["move"]) == (3, "unwinnable", None)
    assert "at the latest" in cli(*arguments).out


def test_the_timeout_is_for_the_whole_hint(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(watcher, "clock", lambda: next(ticks))
    found = hint(24, limits=Limits(timeout=12))
    assert found.keeps
    assert found.unknown
    assert not found.loses
    assert found.reason == "the limit of 12 seconds was reached"


def test_a_move_is_not_kept_unless_the_checker_accepts_its_win(monkeypatch):
    honest = hinting.answer

    def one_move_short(game, *arguments, **options):
        result = honest(game, *arguments, **options)
        return replace(result, solution=result.solution and Solution(game, result.solution.moves[:-1]))

    monkeypatch.setattr(hinting, "answer", one_move_short)
    with pytest.raises(surecell.InternalError, match="checker refused"):
        hint(small_game(cells=1))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--after", "2a 2a"], "cell 1 is taken"),
        (["--after", "missing.txt"], "missing.txt"),
        (["--after", "moves.txt", "-o", "moves.txt"], "overwrite"),
        (["-o", "same", "--certificate", "same"], "a file each"),
        (["-o", "-"], "standard output"),
    ],
)
def test_bad_input(cli, tmp_path, arguments, complaint):
    (tmp_path / "moves.txt").write_text(LOST)
    ran = cli("hint", 1, *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert complaint in ran.err
    assert (tmp_path / "moves.txt").read_text() == LOST

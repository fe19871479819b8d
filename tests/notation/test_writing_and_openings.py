import re
from pathlib import Path

import pytest

from support.plays import known_win
from surecell import Game, Rules, Solution, deal, solve, verify
from surecell.game.games import numbered_game
from surecell.notation.solutions.conventions import Conventions
from surecell.notation.writing.formats import FORMATS

WIN = known_win()
CATALOGUE = Conventions(autoplay="horne", autoplay_at_start=False, to_empty="cells")


@pytest.mark.parametrize("form", FORMATS)
def test_what_solve_writes_is_read_back(cli, form):
    printed = cli("solve", 24, "--fast", "--format", form)
    assert cli("verify", "-", "--deal", 24, stdin=printed.out).status == 0
    assert cli("verify", "-", "--deal", 25, stdin=printed.out).status == 1
    assert cli("solve", 24, "--fast", "--format", form, "-o", "out").status == 0
    assert printed.out.startswith(Path("out").read_text())


@pytest.mark.parametrize("form", [form for form in FORMATS if form != "standard"])
def test_the_moves_are_read_back_the_same(form):
    from surecell.answers.verifying import playthroughs

    (played,) = playthroughs(WIN.solution.text(form).encode(), 119)
    assert played.solution == WIN.solution


def test_standard_notation_follows_the_catalogues_convention():
    for number in range(1, 11):
        solution = solve(number, fast=True).solution
        text = solution.text("standard")
        assert re.fullmatch(rf"#{number}\n([1-8a-d][1-8a-dh]\s)+", text)
        assert verify(text.encode(), conventions=CATALOGUE).length < len(solution.moves)


@pytest.mark.parametrize(
    "game",
    [
        *(
            numbered_game(24, layout=name)
            for name in ("relaxed_freecell", "eight_off", "citadel", "bakers_dozen")
        ),
        numbered_game(24, Rules(cells=3)),
        Game(Rules(), WIN.steps[70].after),
    ],
    ids=lambda game: str(game)[:30],
)
def test_other_games_are_read_back_in_every_format(game):
    solution = solve(game, fast=True).solution
    for form in FORMATS:
        assert verify(solution.text(form).encode(), game), form


def test_solve_starts_after_an_opening(cli):
    opening = " ".join(step.text for step in WIN.steps[:12])
    Path("opening").write_text(f"#119\n{opening}\n")
    for after in (opening, "opening"):
        ran = cli("solve", 119, "--after", after, "--autoplay", "none", "--fast", "--json")
        assert (ran.status, ran.json["deal"]) == (0, None)
        assert ran.json["start"] == str(WIN.steps[11].after)
        assert "Starting after 12 moves of deal 119" in ran.err


def test_an_opening_may_be_longer_than_a_file_name(cli):
    ran = cli("solve", 24, "--fast", "--after", "1a" + " ab ba" * 50, "-o", "won")
    assert ran.status == 0 and "Starting after 101 moves" in ran.err


def test_an_opening_that_misnames_its_deal_is_not_cut_short_at_a_bad_move(cli):
    header = str(Solution(Game(Rules(), deal(1), 1), ())).replace("deal 1", "deal 2")
    Path("opening").write_text(f"{header}1. 6S from column 1 to cell 1\n2. 6D from column 1 to cell 1\n")
    ran = cli("solve", 1, "--after", "opening")
    assert ran.status == 2 and "not deal 2" in ran.err


def test_certify_shows_that_an_opening_loses(cli):
    ran = cli("certify", 1, "--after", "1a 1b 1c 1d", "-o", "lost", "--json")
    assert (ran.status, ran.json["verdict"]) == (0, "unwinnable")
    assert cli("check", "lost", "--json").json["start"] != str(deal(1))
    assert cli("check", "lost", "--deal", 1).status == 1


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        ("#1\n1a 2a", "move 2 (2a): cell 1 is taken"),
        ("#2\n1a", "another position"),
        ("#1 (5 cells)\n1e", "cells=5"),
        ("#1\n1a\n#1\n2a", "one list of moves"),
        (str(WIN.solution), "another position"),
    ],
    ids=lambda value: value[:20],
)
def test_an_opening_must_be_legal_in_this_game(cli, opening, message):
    Path("opening").write_text(opening)
    ran = cli("solve", 1, "--after", "opening")
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert message in ran.err

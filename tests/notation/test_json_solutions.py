"""What `solve --json` prints is a solution like any other."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from support.plays import known_win
from surecell import PATIENCES, Game, InputError, PatiencePosition, verify, verify_all
from surecell.answers.verifying import playthroughs
from surecell.cli.output import about
from surecell.judging.json_moves import move_fields

WIN = known_win().solution
FIELDS = {"verdict": "solved", **about(WIN.game), "moves": move_fields(WIN)}


def dumped(**changes):
    return json.dumps(FIELDS | changes).encode()


@pytest.mark.parametrize(
    "game", ["24", "7 --game citadel", "5 --game klondike_by_threes", "2 --game simple_simon", "24 --cells 3"]
)
def test_it_is_verified_replayed_and_played_on_from(cli, game):
    solved = cli("solve", *game.split(), "--fast", "--json")
    Path("won.json").write_text(solved.out)
    for asked in ([], ["--deal", *game.split()]):
        said = cli("verify", "won.json", "--json", *asked).json
        assert (said["verdict"], said["length"]) == ("valid", len(solved.json["moves"]))
        assert all(said[key] == solved.json[key] for key in ("rules", "start", "deal", "layout"))
    assert cli("replay", "won.json").status == 0
    assert cli("verify", "won.json", "--deal", 25, *game.split()[1:]).status == 1
    Path("begun.json").write_text(json.dumps(solved.json | {"moves": solved.json["moves"][:5]}, indent=2))
    assert "after 5 moves" in cli("show", *game.split(), "--after", "begun.json").err


def test_several_may_follow_each_other_and_the_moves_may_stand_alone():
    verdicts = [each.verdict for each in verify_all(dumped() + b"\n" + dumped(moves=FIELDS["moves"][:-1]))]
    assert verdicts == ["valid", "invalid"]
    assert verify(json.dumps(FIELDS["moves"]).encode(), WIN.game)


def test_a_move_must_take_the_card_that_it_names():
    first, second, *others = FIELDS["moves"]
    report = verify(dumped(moves=[first, second | {"card": first["card"]}, *others]))
    assert (report.verdict, report.move) == ("invalid", 2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'\n{"verdict": "unwinnable"}', 'line 2: this JSON has no list of "moves"'),
        (dumped(deal=7), 'the "start" is not deal 7'),
        (dumped(start="0 0"), "a position line is"),
        (dumped(start=FIELDS["start"].replace("KS", "KC")), "KC twice"),
        (dumped(rules={"cells": 99}), "cells takes 0 to 8"),
        (dumped(rules=None), 'has its "rules"'),
        (dumped(layout="spider?"), "there is no game"),
        (dumped(moves=[{"from": "column", "to": "home"}]), "move 1 is not such as"),
        (dumped(moves=[{"from": "column:1", "to": "home", "count": "2"}]), "move 1: '2' is not a count"),
        (dumped(moves=[{"card": 7, "from": "column:1", "to": "home"}]), "move 1: '7' is not a card"),
        (dumped()[:-9], "this is not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_solution_is_refused_with_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        verify(data)


def test_its_moves_are_judged_under_the_rules_that_are_asked_about(cli):
    def saved(rules, line, typed):
        game = Game(rules, PatiencePosition.parse(line))
        moves = move_fields(next(playthroughs(typed, game)).solution)
        Path("won.json").write_text(json.dumps({**about(game), "moves": moves}))

    yukon, kings = replace(PATIENCES["yukon"], foundations="worry-back"), "13 13 12 12 ; ; KH ; KS ; ; ; ; ;"
    saved(yukon, kings, b"1h 2h")
    said = cli("verify", "won.json", "--no-worry-back", "--json").json
    assert (said["verdict"], said["rules"]["foundations"]) == ("valid", "stay")

    saved(yukon, kings, b"1h KC:h3 3h 2h")
    said = cli("verify", "won.json", "--no-worry-back", "--json").json
    assert (said["verdict"], said["move"]) == ("invalid", 2)
    assert cli("verify", "won.json", *said["reason"].partition(", give ")[2].split()).status == 0

    saved(
        PATIENCES["simple_simon"], "13 13 0 13 ; ; KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH" + " ;" * 9, b"1h"
    )
    assert cli("verify", "won.json", "--no-worry-back").status == 0

"""The patiences through the commands, in words and as JSON."""

from functools import reduce

import pytest

from support.patiences import FAMILY
from surecell import DEAL, DRAW, REDEAL, Move, PatiencePosition, Place, apply_move, is_won
from surecell.game.play import taken_by

KNOWING = "This assumes that the face-down cards"
TURNS = {("stock", "waste"): DRAW, ("waste", "stock"): REDEAL, ("stock", "columns"): DEAL}
FLAGS = {"two_decks": ["--decks", "2"], "worry_back": ["--worry-back"]}


def played(rules, position, fields):
    """As a script would follow the JSON."""
    if turn := TURNS.get((fields["from"], fields["to"])):
        assert set(fields) == {"from", "to"}
        return apply_move(rules, position, turn)
    source, target = (
        Place(kind, int(number or 1) - 1)
        for kind, _, number in (fields[end].partition(":") for end in ("from", "to"))
    )
    sources = (
        [Place("home", each) for each in range(len(position.home))] if source.kind == "home" else [source]
    )
    moves = (Move(each, target, fields.get("count", 1)) for each in sources)
    return apply_move(
        rules,
        position,
        next(move for move in moves if fields["card"] in map(str, taken_by(position, move)[:1])),
    )


@pytest.mark.parametrize(
    "name", [name if name == "klondike" else pytest.param(name, marks=pytest.mark.slow) for name in FAMILY]
)
def test_a_win_is_found_followed_verified_and_replayed(cli, name):
    rules, flags = FAMILY[name], FLAGS.get(name, ["--game", name])
    solved = cli("solve", 5, *flags, "--fast", "--json", "-o", "win.txt").json
    start = PatiencePosition.parse(solved["start"], rules.cells)
    assert is_won(reduce(lambda position, move: played(rules, position, move), solved["moves"], start))

    is_hidden = name in ("klondike", "klondike_by_threes", "gypsy", "yukon")
    verified = cli("verify", "win.txt", "--json").json
    assert (verified["verdict"], verified["deal"], verified["layout"]) == ("valid", 5, solved["layout"])
    assert solved["knows_face_down_cards"] == verified["knows_face_down_cards"] == is_hidden
    verdict = cli("replay", "win.txt").out.splitlines()[-1]
    assert verdict.startswith("Valid: deal 5 ")
    assert (KNOWING in verdict) == is_hidden


def test_a_loss_names_its_game_and_says_what_is_known(cli):
    for line in ("certify 7 -o lost.cert", "check lost.cert", "hint 7", "solve 7"):
        words = cli(*line.split(), "--game", "klondike_by_threes").out
        assert "deal 7 of klondike_by_threes (draw 3) cannot be won" in words
        assert KNOWING in words


def test_a_hint_lists_a_card_that_two_foundations_hold_once(cli):
    line = "13 13 12 13 13 13 12 12 ; ; KS ; KH ; KH" + " ;" * 5
    found = cli("hint", line, "--game", "gypsy", "--json").json
    assert [move for move in found["keeps"] if move["card"] == "QH"][:2] == [
        {"card": "QH", "from": "home", "to": "column:1"},
        {"card": "QH", "from": "home", "to": "column:4"},
    ]
    assert len(set(map(str, found["keeps"]))) == len(found["keeps"])
    assert found["knows_face_down_cards"] is False


def test_a_variant_s_file_is_named_in_words_and_in_json(cli):
    cli("solve", 617, "--game", "eight_off", "--fast", "-o", "win.txt")
    assert cli("verify", "win.txt").out.startswith("Valid: deal 617 of eight_off (cells=8 ")
    said = cli("verify", "win.txt", "--json").json
    assert (said["deal"], said["layout"]) == (617, "eight_off")

"""An opening is read so that no card goes home unasked that could lose the game, and never by a guess."""

import random

import pytest

from surecell import (
    PRESETS,
    Conventions,
    Game,
    InputError,
    Position,
    Rules,
    hint,
    numbered_game,
    replay,
    verify,
)
from surecell.answers.verifying import opening
from surecell.game.autoplay import safe_autoplay
from surecell.notation.writing.standard import short_word
from surecell.spec.rules import apply_move, basic_moves, canonical

CASTLE = PRESETS["beleaguered_castle"]
LINE = (
    "4 1 5 5 ; ; 9C KS 2D 7S TS ; 7C 9H JC 9D 5D ; 6C TH KH QS 7H ; 4D 9S JS 8S ; JD JH KD KC ;"
    " 7D QD 6D TD ; 8H 8D 8C 3D 5C ; QC 6S QH TC 6H"
)
AFTER_7H = LINE.replace("4 1 5 5", "5 1 5 5").replace(" 5C", "")
NEEDS_SIX = Game(CASTLE, Position.parse(LINE, 0))


def ending(line):
    return Game(Rules(), Position.parse(line, 4))


def test_a_card_that_the_game_needs_is_not_sent_home(cli):
    ran = cli("solve", LINE, "--game", "beleaguered_castle", "--after", "7h", "--fast", "--json")
    assert (ran.json["verdict"], ran.json["start"]) == ("solved", AFTER_7H)
    assert str(verify(b"7h", NEEDS_SIX).position) == AFTER_7H
    assert str(replay(b"7h", NEEDS_SIX).positions[-1]) == AFTER_7H
    assert str(hint(NEEDS_SIX, after=b"7h").game.start) == AFTER_7H


def test_it_is_where_the_moves_need_that_or_a_flag_asks():
    asked = opening(b"7h", NEEDS_SIX, Conventions(autoplay="horne"))[1].start
    assert asked.home == (5, 1, 6, 5)
    played, left = opening(b"7h 3h", NEEDS_SIX)
    assert left.start.home == (5, 1, 7, 5) and "horne" in played.report.reading


@pytest.mark.parametrize("preset", PRESETS)
def test_moves_that_are_legal_as_typed_lead_there_but_for_safe_moves_or_are_refused(preset):
    rules, read = PRESETS[preset], 0

    def settled(position):
        return canonical([position, *(after for _, after in safe_autoplay(rules, position))][-1])

    for number in range(1, 7):
        game, chooser, words = numbered_game(number, layout=preset), random.Random(number), []
        position = game.start
        while len(words) < 4 and (
            moves := [move for move in basic_moves(rules, position) if move.count == 1]
        ):
            move = chooser.choice(moves)
            words.append(short_word(rules, move, is_counted=move.source.kind == move.target.kind == "column"))
            position = apply_move(rules, position, move)
        try:
            reached = opening(" ".join([f"#{number}\n", *words]).encode(), game)[1].start
        except InputError as error:
            assert "two readings" in str(error)
            continue
        assert settled(reached) == settled(position), words
        read += 1
    assert read >= 2


def test_an_opening_that_autoplay_gives_other_cards_is_refused_with_the_flag_for_each():
    game = ending("13 13 9 9 ; ; JH QH KS TH KH ; TS JS QS ; ; ; ; ; ;")
    refusal = r"move 2 \(1b\) may take KS \(give --autoplay horne .*\) or TH \(give --autoplay none\)"
    with pytest.raises(InputError, match=refusal):
        opening(b"1a 1b", game)
    for autoplay, card in (("horne", "KS"), ("none", "TH")):
        assert str(opening(b"1a 1b", game, Conventions(autoplay=autoplay))[1].start.cells[1]) == card


def test_so_is_a_bare_move_to_an_empty_column_that_may_take_a_run():
    game = ending("13 13 9 9 ; ; TH TS JH QH KH QS ; JS KS ; ; ; ; ; ;")
    with pytest.raises(InputError, match=r"move 1 \(13\) may take KH QS \(write 13v2\) or QS \(write 13v1\)"):
        opening(b"13", game)
    assert [len(opening(word, game)[1].start.columns[2]) for word in (b"13v1", b"13v2")] == [1, 2]

"""The patiences on the screen: boards, captions and marks."""

from dataclasses import replace

import pytest

from surecell import PATIENCES, Game, Move, PatiencePosition, PatienceRules, Place, numbered_game
from surecell.display.bad_move import bad_move_at
from surecell.display.board import draw_board
from surecell.display.spots import Spot
from surecell.display.turns import steps_of, turns_of
from surecell.game.play import expand
from surecell.notation.solutions.following import Misstep
from surecell.spec.patience import DEAL, DRAW, REDEAL, STOCK, WASTE
from surecell.spec.rules import HOME

COLUMN = [Place("column", number) for number in range(8)]
THREES = Game(
    replace(PATIENCES["klondike_by_threes"], columns=3),
    PatiencePosition.parse("13 12 10 9 ; ; <KH> <QS> JS ; KS ; | TS QH KD JH |"),
)
TWO_DECKS = Game(
    replace(PATIENCES["gypsy"], columns=3),
    PatiencePosition.parse("13 13 13 12 13 13 12 11 ; ; KS ; <QS> KS ; | KH |"),
)


def turns(game, *moves):
    return turns_of(game, steps_of(game, moves))


def reversed_cards(text):
    return [(span.start, text.plain[span.start : span.end]) for span in text.spans if "reverse" in span.style]


def test_a_board_shows_the_stock_the_waste_and_what_is_face_down():
    assert str(draw_board(turns(THREES, DRAW)[0].after, THREES.rules)).splitlines() == [
        "home KC  QD  TH  9S",
        "stock (next first) JH",
        "waste TS QH KD",
        "",
        "  1    2    3",
        "<KH>  KS   --",
        "<QS>",
        " JS",
    ]


def test_a_board_has_only_the_places_of_its_game():
    assert str(draw_board(TWO_DECKS.start, TWO_DECKS.rules)).splitlines()[:3] == [
        "home KC  KD  KH  QS  KC  KD  QH  JS",
        "stock (next first) KH",
        "",
    ]
    simon = numbered_game(1, layout="simple_simon")
    assert str(draw_board(simon.start, simon.rules)).splitlines()[:2] == ["home --  --  --  --", ""]
    won = PatiencePosition.parse("13 13 13 13 ; ; ; ;")
    assert "stock (next first) --\nwaste --\nface down: none\n" in str(draw_board(won, THREES.rules))


def test_captions_of_draws_redeals_and_cards_that_come_back():
    moves = [DRAW, DRAW, REDEAL, Move(Place("home", 1), COLUMN[1]), Move(COLUMN[0], COLUMN[1])]
    assert [str(turn) for turn in turns(THREES, *moves)] == [
        "draw TS QH KD",
        "draw JH",
        "redeal",
        "QD from home to column 2",
        "JS from column 1 to column 2, turning up QS",
    ]


def test_a_deal_names_and_marks_a_card_of_each_column():
    game = numbered_game(1, layout="gypsy")
    (turn,) = turns(game, DEAL)
    assert turn.cards == game.start.stock[:8]
    assert turn.spots == {Spot(column, 3) for column in COLUMN}


def test_a_whole_suit_is_one_turn_and_no_autoplay():
    suit = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
    game = Game(
        replace(PATIENCES["simple_simon"], columns=1), PatiencePosition.parse(f"13 13 13 0 ; ; {suit}")
    )
    assert [str(turn) for turn in turns(game, Move(COLUMN[0], HOME, 13))] == [f"{suit} from column 1 to home"]


def test_only_the_copy_that_moved_is_marked():
    (turn,) = turns(TWO_DECKS, Move(COLUMN[1], COLUMN[2]))
    drawn = draw_board(turn.after, TWO_DECKS.rules, turn.spots)
    assert reversed_cards(drawn) == [(drawn.plain.rindex("KS"), "KS")]
    assert turns(TWO_DECKS, Move(COLUMN[0], HOME))[0].autoplayed == ()


def test_a_run_through_a_cell_is_one_move_with_two_decks():
    game = Game(
        PatienceRules(columns=3, cells=1, decks=2),
        PatiencePosition.parse("13 13 13 11 13 13 12 11 ; ; QS KS KH QS ; KS ;", 1),
    )
    run = Move(COLUMN[0], COLUMN[2], 2)
    assert [(turn.label, turn.move) for turn in turns(game, *expand(game.rules, game.start, run))] == [
        ("1-3", run)
    ]


@pytest.mark.parametrize(
    ("move", "cards", "gap"),
    [
        (REDEAL, "TS", None),
        (Move(WASTE, COLUMN[1]), "KS", WASTE),
        (Move(Place("home", 2), COLUMN[2]), "TH", COLUMN[2]),
        (Move(COLUMN[0], COLUMN[1], 2), "JS KS QS", None),
        (Move(STOCK, COLUMN[7]), "TS", None),
    ],
)
def test_a_bad_move_points_at_its_cards(move, cards, gap):
    bad = bad_move_at(THREES.rules, THREES.start, 1, Misstep("", "", move))
    assert (sorted(map(str, bad.cards)), bad.gap) == (cards.split(), gap)
    assert len(reversed_cards(draw_board(THREES.start, THREES.rules, bad.spots))) == len(bad.cards)

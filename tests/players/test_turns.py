"""Single-card moves that carry a run are shown as one move, and nothing else is."""

import pytest

from support.plays import CASES, known_win
from surecell import Game, Move, Place, Rules, apply_move, read_board
from surecell.answers.verifying import playthroughs
from surecell.display.turns import single_turns, steps_of, turns_of
from surecell.notation.solutions.conventions import Conventions
from surecell.spec.rules import HOME, Position, expand

COLUMN = [Place("column", number) for number in range(8)]
CELL = [Place("cell", number) for number in range(4)]
RUN = Game(Rules(columns=4), Position.parse("13 12 11 10 ; ; KS QH JS ; KD QS ; KH ;", 4))


def shown(game, moves):
    return [f"{turn.label}. {turn}" for turn in turns_of(game, steps_of(game, moves))]


def test_a_run_through_a_cell_is_one_move():
    moves = [Move(COLUMN[0], CELL[2]), Move(COLUMN[0], COLUMN[3]), Move(CELL[2], COLUMN[3])]
    assert shown(RUN, [*moves, Move(COLUMN[3], HOME)]) == [
        "1-3. QH JS from column 1 to column 4",
        "4. JS from column 4 to home",
    ]


@pytest.mark.parametrize(
    "moves",
    [
        [Move(COLUMN[0], CELL[0]), Move(COLUMN[0], COLUMN[3])],
        [Move(COLUMN[0], CELL[0]), Move(COLUMN[0], COLUMN[3]), Move(CELL[0], HOME)],
        [Move(COLUMN[0], CELL[0]), Move(CELL[0], COLUMN[3])],
        [
            Move(COLUMN[0], CELL[0]),
            Move(COLUMN[1], CELL[1]),
            Move(COLUMN[0], COLUMN[3]),
            Move(CELL[0], COLUMN[3]),
        ],
    ],
    ids=["left in the cell", "sent home", "one card", "another card between"],
)
def test_what_does_not_carry_a_run_stays_apart(moves):
    assert len(shown(RUN, moves)) == len(moves)


def test_a_run_through_empty_columns_is_one_move():
    game = Game(Rules(), read_board((CASES / "supermove.board").read_bytes()))
    moves = expand(game.rules, game.start, Move(COLUMN[0], COLUMN[1], 8))
    assert any(move.target.kind == "column" and move.target != COLUMN[1] for move in moves)
    (turn,) = turns_of(game, steps_of(game, moves))
    assert (turn.move, len(turn.cards), len(turn.numbers)) == (Move(COLUMN[0], COLUMN[1], 8), 8, len(moves))


def test_the_turns_of_a_whole_game_are_legal_and_count_every_move():
    solution = known_win().solution
    turns = turns_of(solution.game, steps_of(solution.game, solution.moves))
    assert len(turns) < len(solution.moves)
    assert [number for turn in turns for number in turn.numbers] == list(range(1, len(solution.moves) + 1))
    position = solution.game.start
    for turn in turns:
        position = apply_move(Rules(), position, turn.move)
        assert position == turn.after


def test_autoplay_before_the_first_move_does_not_change_which_card_is_named():
    game = Game(Rules(columns=4), Position.parse("12 12 12 11 ; ; QS KS KC KD ; KH ; ;", 4))
    conventions = Conventions(autoplay="raymond", autoplay_at_start=True)
    (played,) = playthroughs(b"1a", game, conventions=conventions)
    (turn,) = single_turns(game, played.steps)
    assert str(turn) == "KS from column 1 to cell 1 (QS KC KD KH KS home by autoplay)"

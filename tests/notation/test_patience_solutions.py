"""Solutions and openings of the patiences: in our own form, typed, and as fc-solve prints them."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from support.fc_solve import FORMS, fc_solve, needs_fc_solve, rule_flags
from support.patiences import FAMILY, endgame, random_play
from surecell import (
    PATIENCES,
    Game,
    InputError,
    Move,
    PatiencePosition,
    PatienceRules,
    Place,
    Solution,
    deal,
    numbered_game,
    solve,
    verify,
    write_board,
)
from surecell.answers.verifying import opening, playthroughs
from surecell.notation.writing.fc_solve import SOLVED, Style, solution_text
from surecell.notation.writing.formats import FORMATS
from surecell.notation.writing.standard import patience_word
from surecell.spec import patience
from surecell.spec.patience import DRAW, REDEAL, WASTE
from surecell.spec.rules import HOME
from surecell.standin.arguments import read_arguments

KLONDIKE, GYPSY, YUKON, SIMON = (PATIENCES[name] for name in ("klondike", "gypsy", "yukon", "simple_simon"))
TWO_DECKS, WORRY_BACK = FAMILY["two_decks"], FAMILY["worry_back"]
DAMAGED = 40
COLUMN = [Place("column", number) for number in range(10)]


def game(rules, line):
    return Game(rules, PatiencePosition.parse(line, rules.cells))


# The queen of hearts must come back for the jack of spades to leave the ten.
ENDING = game(KLONDIKE, "13 13 12 9 ; ; <TS> JS ; ; ; ; ; ; | QS KS KH |")
WIN = Solution(
    ENDING,
    (
        *(DRAW, DRAW, Move(WASTE, COLUMN[1]), Move(Place("home", 2), COLUMN[1]), Move(COLUMN[0], COLUMN[1])),
        *(Move(COLUMN[0], HOME), Move(COLUMN[1], HOME), Move(COLUMN[1], HOME), DRAW, Move(WASTE, HOME)),
        *(REDEAL, DRAW, Move(WASTE, HOME), Move(COLUMN[1], HOME)),
    ),
)
TYPED = "draw draw w2 QH:h2 12 1h 2h 2h draw wh redeal draw wh 2h"


def test_our_own_form_is_verified_and_followed():
    (played,) = playthroughs(str(WIN).encode())
    assert (played.report.verdict, played.report.length) == ("valid", 14)
    assert played.solution == WIN


@pytest.mark.parametrize(
    ("right", "wrong", "number", "source", "rule"),
    [
        ("2. draw", "2. redeal", 2, WASTE, "only when the stock is empty"),
        ("QH from home", "JH from home", 4, Place("home", 2), "home ends in QH"),
        ("JS from column 1", "TS JS from column 1", 5, COLUMN[0], "face-down"),
        ("KS from waste", "QS from waste", 3, WASTE, "waste ends in KS"),
    ],
)
def test_a_bad_move_is_named_with_the_board_before_it(right, wrong, number, source, rule):
    (played,) = playthroughs(str(WIN).replace(right, wrong).encode())
    assert (played.report.move, len(played.steps), played.misstep.move.source) == (number, number - 1, source)
    assert rule in played.misstep.rule
    assert played.report.position == played.steps[-1].after


def test_moves_without_a_header_are_read_as_lines_or_as_words():
    lines = str(WIN).splitlines()[3:]
    unnumbered = "\n".join(line.partition(" ")[2] for line in lines)
    for text in ("\n".join(lines), unnumbered.upper(), TYPED, TYPED.replace("w2", "W-2")):
        (played,) = playthroughs(text.encode(), ENDING)
        assert played.report
        assert played.solution == WIN
    assert verify(f"{write_board(ENDING.start)}\n{TYPED}".encode(), rules=KLONDIKE).game == ENDING
    assert "after 3 moves, 47 of 52" in verify(b"draw draw w2", ENDING).reason


def test_a_board_above_the_moves_is_held_to_what_a_board_is():
    text = f"{write_board(deal(1, KLONDIKE))}\ndraw".encode()
    assert "its stock differs" in verify(b"#1\n" + text.replace(b"4H AC", b"AC 4H"), rules=KLONDIKE).reason
    with pytest.raises(InputError, match=r"line 1: the board has a stock.*--game klondike"):
        verify(text + b" 6h")
    with pytest.raises(InputError, match="marks none"):
        verify(text.replace(b"<", b"").replace(b">", b""), rules=KLONDIKE)


@pytest.mark.parametrize("name", ["klondike_by_threes", "gypsy", "yukon", "simple_simon", "two_decks"])
def test_the_word_for_any_move_is_read_back_as_that_move(name):
    rules = FAMILY[name]
    start = endgame(rules, 20, random.Random(2))
    played = list(random_play(rules, start, 12, 2))
    words = " ".join(patience_word(rules, position, move) for position, move in played)
    _, left = opening(words.encode(), Game(rules, start))
    assert left.start == patience.apply_move(rules, *played[-1])


@pytest.mark.parametrize(
    ("asked", "word", "cards"),
    [
        (game(KLONDIKE, "13 12 12 12 ; ; KS ; KD ; KH ; ; ; ;"), "h1", ("QD", "QH")),
        (game(YUKON, "13 11 11 12 ; ; KS ; KD QD KH QH ; ; ; ; ;"), "21", ("QH", "QD")),
    ],
)
def test_a_word_that_fits_two_cards_is_refused(asked, word, cards):
    with pytest.raises(InputError, match=f"may take {cards[0]} or {cards[1]}; name the card"):
        opening(word.encode(), asked)
    for card in cards:
        assert str(opening(f"{card}:{word}".encode(), asked)[1].start.columns[0][1]) == card


def test_a_win_settles_which_of_two_cards_came_back():
    asked = game(replace(YUKON, foundations="worry-back"), "13 12 12 12 ; ; KS ; KD ; KH ; ; ; ;")
    (played,) = playthroughs(b"h1 2h 1h 3h 1h", asked)
    assert played.report
    assert played.steps[0].move.source == Place("home", 2)


def test_in_gypsy_deal_is_a_move_and_no_header():
    start = deal(1, GYPSY)
    move = next(iter(patience.legal_moves(GYPSY, patience.apply_move(GYPSY, start, patience.DEAL))))
    word = patience_word(GYPSY, patience.apply_move(GYPSY, start, patience.DEAL), move)
    played, _ = opening(f"deal {word}".encode(), Game(GYPSY, start))
    assert [step.move for step in played.steps] == [patience.DEAL, move]


def test_a_run_of_two_decks_in_our_own_form_is_expanded():
    asked = game(TWO_DECKS, "13 13 13 13 13 13 11 12 ; ; KS QH ; KH ; ; ; ; ; ;")
    moves = (Move(COLUMN[0], COLUMN[2], 2), *(Move(COLUMN[number], HOME) for number in (2, 2, 1)))
    (played,) = playthroughs(str(Solution(asked, moves)).encode())
    assert (played.report.verdict, len(played.steps), len(played.solution.moves)) == ("valid", 4, 6)


HEARTS_AND_SPADES = "KH QH JH TH 9H 8H 7H 6H 5H ; KS QS JS TS 9S 8S 7S 6S 5S 4S 3S ; 4H 3H 2S AH ; 2H ; AS"


def test_a_run_of_mixed_suits_goes_through_the_empty_columns():
    def asked(columns):
        return game(
            replace(SIMON, columns=columns), "13 13 0 0 ; ; " + HEARTS_AND_SPADES + " ;" * (columns - 5)
        )

    move = b"Move 4 cards from stack 2 to stack 0"
    played, left = opening(move, asked(7))
    assert [each.count for each in played.solution.moves] == [1, 1, 2, 1, 1]
    assert " ".join(map(str, left.start.columns[0][-5:])) == "5H 4H 3H 2S AH"
    assert "3 runs of one suit, and the empty columns carry 2" in verify(move, asked(6)).reason
    assert "not of one suit" in verify(b"4H 3H 2S AH from column 3 to column 1", asked(7)).reason


def test_a_first_move_along_a_row_is_not_taken_for_the_start_again():
    asked, move = numbered_game(7, SIMON), Move(COLUMN[4], COLUMN[5])
    (played,) = playthroughs(solution_text(SIMON, asked.start, [move], Style()).encode(), asked)
    assert [step.move for step in played.steps] == [move]


def test_the_flags_of_conventions_apply_where_they_mean_something(cli):
    def status(*flags):
        return cli("verify", "1h", "--deal", 1, *flags).status

    assert status("--game", "simple_simon", "--to-empty", "one") == 1
    assert status("--worry-back", "--autoplay", "horne") == 1
    assert status("--game", "klondike", "--autoplay", "horne") == 2


def test_a_whole_suits_column_counts_from_one_or_as_fc_solve_counts_it():
    hearts = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"
    asked = game(SIMON, f"13 13 0 13 ; ; {hearts}" + " ;" * 9)
    assert "from 0" not in verify(b"1h", asked).reading
    assert verify(b"0h", asked).reading.endswith("a whole suit's column counts from 0")
    assert [verify(word, asked).verdict for word in (b"1h", b"0h", b"2h")] == ["valid", "valid", "invalid"]


def test_a_win_of_freecell_under_worry_back_is_named_as_that_game():
    solution = solve(24, fast=True).solution
    for format in ("standard", "fc-solve"):
        report = verify(solution.text(format).encode(), rules={"foundations": "worry-back"})
        assert (report.verdict, report.game.rules) == ("valid", WORRY_BACK)
    own = verify(str(solution).encode(), rules={"foundations": "worry-back"})
    assert (own.verdict, own.game.rules) == ("valid", WORRY_BACK)
    assert verify(str(solution).encode(), rules={"foundations": "stay", "decks": 1})


def test_a_card_comes_back_only_under_worry_back():
    text = b"Founds: C-K D-K H-Q S-Q\n: KS\n: KH\n" + b":\n" * 6 + b"QH:h1 1h 1h 2h"
    assert verify(text, rules=WORRY_BACK)
    assert "never leave" in verify(text.replace(b"QH:", b"")).reason


@pytest.mark.parametrize("format", FORMATS[2:])
def test_a_format_without_words_for_the_game_is_refused(format):
    with pytest.raises(
        InputError, match=f"--format {format} does not apply to klondike .draw 1.: .* turning a stock"
    ):
        WIN.text(format)
    with pytest.raises(InputError, match="back from a foundation"):
        Solution(numbered_game(1, WORRY_BACK), ()).text(format)


def test_standard_notation_has_words_for_a_stock():
    assert verify(WIN.text("standard").encode(), WIN.game).length == len(WIN.moves)


@pytest.mark.parametrize("name", ["klondike", "gypsy", "simple_simon", "worry_back"])
def test_any_damage_gets_a_verdict_or_a_message(name):
    rules, rng = FAMILY[name], random.Random(name)
    start = endgame(rules, 12, rng)
    words = [patience_word(rules, *each) for each in random_play(rules, start, 4, 1)]
    lines = "Move 2 cards from stack 0 to stack 1", "KS from home to cell 1"
    scraps = [
        *"<>|;:\n",
        "h1",
        "wh",
        "ww",
        "0h",
        "99h",
        "12v0",
        "hh",
        "KS:h9",
        "AH:19",
        "deal",
        "Waste: ",
        "Talon:",
        "Face down: 9",
    ]
    for _ in range(DAMAGED):
        parts = f"{write_board(start)}\n{rng.choice([' '.join(words), *lines])}".split(" ")
        parts[rng.randrange(len(parts)) if rng.random() < 0.5 else -1] += rng.choice(["", " "]) + rng.choice(
            scraps
        )
        with suppress(InputError):
            assert verify(" ".join(parts).encode(), rules=rules).verdict == "invalid"


def test_forms_that_name_a_card_cannot_tell_of_two_decks():
    with pytest.raises(InputError, match="Patsolve's moves can tell only of FreeCell"):
        verify(b"AC out", 1, TWO_DECKS)


@cache
def by_fc_solve(asked, form):
    return fc_solve(asked.start, f"{rule_flags(asked.rules)} {form}")


def two_decks_ending(cells):
    rules = PatienceRules(cells=cells, decks=2)
    return Game(rules, replace(endgame(rules, 24, random.Random(cells)), hidden=()))


SIMON_ENDING = "13 13 0 0 ; ; " + HEARTS_AND_SPADES + " ;" * 5
REAL_GAMES = [
    pytest.param(numbered_game(2, SIMON), marks=pytest.mark.slow),
    game(SIMON, SIMON_ENDING),
    two_decks_ending(6),
    *(pytest.param(two_decks_ending(cells), marks=pytest.mark.slow) for cells in (0, 4, 8)),
]


@needs_fc_solve
@pytest.mark.parametrize("asked", REAL_GAMES, ids=lambda each: f"{each.rules.columns}+{each.rules.cells}")
def test_each_form_of_fc_solve_is_read_and_written(asked):
    (played,) = playthroughs(by_fc_solve(asked, "-m").encode(), asked)
    moves = [step.move for step in played.steps]
    is_basic = tuple(moves) == played.solution.moves or asked.rules != SIMON
    for form in FORMS:
        theirs = by_fc_solve(asked, form)
        assert verify(theirs.encode(), asked), form
        if is_basic:
            ours = solution_text(asked.rules, asked.start, moves, read_arguments(form.split()).style)
            assert ours == theirs.partition(SOLVED)[0], form
    for format in FORMATS:
        assert verify(played.solution.text(format).encode(), asked), format


@needs_fc_solve
def test_a_patiences_solution_under_freecells_rules_names_its_game():
    simon = numbered_game(2, SIMON)
    for form in ("-sam -p -t", "-p", ""):
        with pytest.raises(InputError, match="--game simple_simon"):
            verify(by_fc_solve(simon, form).encode())
        with pytest.raises(InputError, match="--decks 2"):
            verify(by_fc_solve(two_decks_ending(6), form).encode())
    assert verify(by_fc_solve(simon, "-m -snx").encode(), 2).wins_under == "simple_simon"

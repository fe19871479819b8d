"""The boards and moves of Klondike's programs, decks, and files of several games."""

import csv
import json
import random
from itertools import zip_longest
from pathlib import Path

import pytest

from surecell import (
    PATIENCES,
    Conventions,
    Game,
    InputError,
    deal,
    numbered_game,
    read_board,
    read_games,
    replay,
    verify,
    write_board,
)
from surecell.answers.verifying import opening
from surecell.spec.deals import dealing_order
from surecell.spec.patience import TURNS
from surecell.spec.rules import Card

FOLDER = Path(__file__).parent / "klondike"
TABLE = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(), delimiter="\t"))
ROWS = {row["file"]: row for row in TABLE}
ONES, THREES = PATIENCES["klondike"], PATIENCES["klondike_by_threes"]
BY_ONES, BY_THREES = numbered_game(3, layout="klondike"), numbered_game(5, layout="klondike_by_threes")
BOARDS = [
    name for name, row in ROWS.items() if row["flags"].startswith("--game") and ";" in row["right value"]
]


def text_of(name):
    return (FOLDER / name).read_text("utf-8")


def rules_of(name):
    return PATIENCES[ROWS[name]["flags"].split()[-1]]


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row["file"])
def test_each_file_gives_its_right_value(cli, row):
    flags, file, right = row["flags"].split(), FOLDER / row["file"], row["right value"]
    command = [] if flags[0].isalpha() else ["verify" if file.suffix == ".sol" else "show"]
    ran = cli(*command, *flags, file, "--json")
    if file.name == "decks.csv":
        assert ran.status == 2 and "not deal numbers" in ran.err
    elif file.name == "several-games.txt":
        assert [json.loads(line)["deal"] for line in ran.out.splitlines()] == [5, 9, 3]
    else:
        assert ran.json["verdict" if right == "valid" else "start"] == right


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_is_read_as_it_is_pasted_and_only_as_its_own_game(name):
    text, rules = text_of(name), rules_of(name)
    title = "My game from last night\n"
    pasted = f"```\n{title}{text}\n```\n".replace("\n", "\r\n").encode("utf-16")
    assert str(read_board(pasted, rules)) == ROWS[name]["right value"]
    with pytest.raises(InputError, match="--game klondike"):
        read_board(text)
    with pytest.raises(InputError, match="says that the game draws"):
        read_board(f"Draw {3 if rules == ONES else 1}\n{text}", rules)
    with pytest.raises(InputError):
        read_board(f"{text}\nThen I moved the 6S away", rules)


def test_a_stated_or_implied_draw_must_be_the_games():
    text = text_of("bar-columns.board")
    fanned = text.replace("DrawCount: 3", "").replace("8♥|", "|8♥")
    for each, rules in ((text, ONES), (fanned, ONES), (text.replace("Count: 3", "Count: 2"), THREES)):
        with pytest.raises(InputError, match="says that the game draws"):
            read_board(each, rules)
    assert verify(FOLDER / "counted-draws.sol", BY_THREES.start, ONES).wins_under == "klondike_by_threes"
    assert verify(FOLDER / "lettered-piles.sol", BY_ONES.start, THREES).wins_under == "klondike"


MIDDLE = "3 0 0 1 ; ; KD ; ; <9H> JD ; ; <2D> 5C 4H ; ; | 7D 5S | 8H JH 2H"


@pytest.mark.parametrize(
    "text",
    [
        " 0: 2H JH 8H\n 1: KD\n 2:\n 3: JD -9H\n 4:\n 5: 4H 5C -2D\n 6:\n 7:\n 8: 7D 5S {}\n"
        " 9: 3C 2C AC\n10:\n11: AS\n12:\n"
        "Minimum Moves Needed: 85",
        "  A        B  C  D  E\n+2H       3C    AS\n  F  G  H  I  J  K  L\n"
        "+KD    9H    2D\n      +JD   +5C\n            +4H\n\n"
        " 7D 5S {}\n+JH+8H",
        "Foundations: H-0 C-3 D-0 S-A\nTalon: 2H JH 8H ==> 7D 5S {} <==\n"
        ": KD\n:\n: <9H> JD\n:\n: <2D> 5C 4H\n:\n:",
    ],
    ids=["piles", "letters", "arrows"],
)
def test_shootmes_boards_in_mid_game(text):
    shown = {"AC", "2C", "3C", "AS", *MIDDLE.replace("<", "").replace(">", "").split()}
    rest = " ".join(name for name in map(str, dealing_order(1)) if name not in shown)
    assert str(read_board(text.format(rest), THREES)) == MIDDLE.replace("5S", f"5S {rest}")


def test_rows_that_lost_their_blanks_are_refused():
    for name in ("plus-rows.board", "dashed-sections.board"):
        with pytest.raises(InputError, match=r"line \d+: .*; keep the"):
            read_board(
                "\n".join(" ".join(line.split()) for line in text_of(name).split("\n")), rules_of(name)
            )


SHUFFLED = random.Random(1).sample(list(map(str, dealing_order(1))), 52)


@pytest.mark.parametrize("between", [" ", ",", "\n", "", '", "'])
def test_a_deck_is_dealt_as_asked_and_never_by_guess(between):
    text = between.join(SHUFFLED)
    with pytest.raises(InputError, match="give --dealt-by rows"):
        read_board(text, ONES)
    for rules, second in ((ONES, [1, 7]), (None, [1, 9])):
        column = read_board(text, rules, dealt_by="rows").columns[1]
        assert list(map(str, column[:2])) == [SHUFFLED[each] for each in second]
    start = read_board(text, ONES, dealt_by="columns")
    assert [str(card) for pile in (*start.columns, start.stock) for card in pile] == SHUFFLED
    assert start.hidden == tuple(range(7))


def test_a_deck_that_is_a_numbered_deal_shows_how_it_is_dealt():
    assert read_board(" ".join(map(str, dealing_order(617)))) == deal(617)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ".join(SHUFFLED[1:]), f"has 51 cards, but the game has 52: {SHUFFLED[0]} missing"),
        ("\n".join([SHUFFLED[1], *SHUFFLED[1:]]), f"{SHUFFLED[1]} too often"),
        (text_of("digit-deck.txt")[1:], "line 1: .* not 155"),
        ("145" + text_of("digit-deck.txt")[3:], "card 1 of the deck: '145'"),
        ("\n".join(" ".join(SHUFFLED[first::4]) for first in range(4)), "all on one line, or one to a line"),
    ],
    ids=lambda value: value[-12:],
)
def test_a_bad_deck_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_board(text, ONES, dealt_by="rows")


def test_a_deck_is_taken_wherever_a_game_is(cli):
    deck, flags = " ".join(map(str, dealing_order(7))), ["--dealt-by", "rows", "--json"]
    assert cli("show", deck, "--game", "eight_off", *flags).json["deal"] == 7
    digits = text_of("digit-deck.txt").strip()
    assert cli("verify", FOLDER / "lettered-piles.sol", "--board", digits, "--game", "klondike").status == 0
    above = f"{' '.join(SHUFFLED)}\ndraw".encode()
    assert verify(above, rules=ONES, conventions=Conventions(dealt_by="columns")).position.waste


@pytest.mark.parametrize("form", [write_board, str, lambda start: write_board(start, marked=True) + "\n"])
def test_each_game_of_a_file_is_read(form):
    for rules in (None, ONES):
        starts = [deal(number, rules) if rules else deal(number) for number in (1, 2, 2)]
        for between in ("\n", "\n\n", "\n# the next\n"):
            games = read_games(between.join(form(start).rstrip() for start in starts), rules)
            assert [game.start for game in games] == starts


def test_klondike_solvers_file():
    board = text_of("numbered-piles.board")
    games = read_games(f"Game: 8721\nDeal: {text_of('digit-deck.txt')}{board}Game: 1", ONES)
    assert [game.source for game in games] == ["klondike-solver:8721", None, "klondike-solver:1"]
    assert read_board(f"Game: 3\n{board}", ONES) == BY_ONES.start
    with pytest.raises(InputError, match="line 1 may be a title or a game"):
        read_board(f"Game: 4\n{board}", ONES)
    with pytest.raises(InputError, match="the game at line 14: 8D twice"):
        read_games(board + board.replace("JD", "8D"), ONES)


def test_each_game_of_a_file_is_answered(cli):
    Path("two").write_text("13 13 13 12 ; ; KS ; ; ; ; ; ; ;\n13 13 13 11 ; ; QS KS ; ; ; ; ; ; ;\n")
    flags = ["two", "--cells", "0", "--empty-column", "none"]
    ran = cli("solve", *flags, "--json")
    assert [json.loads(line)["verdict"] for line in ran.out.splitlines()] == ["solved", "unwinnable"]
    assert ran.status == 1
    assert "# Game 2 of 2, from line 2" in cli("solve", *flags).out
    assert "each would write the same file" in cli("solve", *flags, "-o", "win").err
    assert "holds 2 games" in cli("verify", "1h", "--board", *flags).err


def in_lonelybots_letters(arrows):
    letters = dict(zip("D♥♦♣♠1234567", "ABCDEFGHIJKL", strict=True))
    return "".join(
        "@" if word == "=" else f"{letters[word[-3]]}{letters[word[-1]]} " for word in arrows.split()
    )


def test_the_notations_tell_of_the_same_moves():
    arrows = text_of("card-arrows.sol")
    letters = in_lonelybots_letters(arrows)
    texts = [
        arrows,
        letters,
        f"PS A♦, R 5♠, \n\n{arrows}\n\n{letters}",
        text_of("counted-draws.sol").replace(" W", "\nW"),
    ]
    played = [replay(text.encode(), BY_THREES) for text in texts]
    assert all(each.report for each in played) and len({each.positions[40] for each in played}) == 1
    assert played[1].report.reading == "lonelybot's letters"
    with pytest.raises(InputError, match="line 3"):
        verify(f"{arrows}\n{letters.replace('@', '', 1)}".encode(), BY_THREES)
    assert (
        opening(b"T3:T5 T3:T4 T3:T7 T7:T6@2 2D", BY_THREES)[1] == opening(b"35 34 37 76-2 DR2", BY_THREES)[1]
    )


def test_a_programs_whole_output_is_verified():
    moves = text_of("lettered-piles.sol")
    text = f"Deal: {text_of('digit-deck.txt')}\n{text_of('plus-rows.board')}\nMoves: {moves}"
    played = replay(text.encode(), rules=ONES)
    assert played.report
    assert [str(turn) for turn in played.turns].count("redeal") == 1
    text = f"{text_of('arrow-talon.board')}\nSolved in 131 moves. Took 9 ms.\n{text_of('counted-draws.sol')}"
    assert verify(text.encode(), rules=THREES)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("7C", "AD does not go on the foundation of clubs"),
        ("LB", "AD does not go on the foundation of clubs"),
        ("A♦:7▸♥", "AD does not go on the foundation of hearts"),
        ("A♥:7▸♦", "column 7 ends in AD"),
        ("DR25", "the stock is empty"),
        ("NEW", "only when the stock is empty"),
    ],
)
def test_an_illegal_move_is_named(moves, reason):
    report = verify(moves.encode(), numbered_game(9, layout="klondike"))
    assert report.verdict == "invalid" and reason in report.reason


def test_letters_that_the_two_programs_read_differently_need_a_name():
    game, draws = Game(THREES, BY_THREES.start), "@" * 9
    with pytest.raises(InputError, match="two readings"):
        opening(draws.encode(), game)
    wastes = [
        opening(f"# {name}\n{draws}".encode(), game)[1].start.waste
        for name in ("MinimalKlondike", "lonelybot")
    ]
    assert list(map(len, wastes)) == [3, 0]


@pytest.mark.parametrize("name", ["counted-draws.sol", "lettered-piles.sol", "card-arrows.sol"])
def test_klondikes_moves_are_not_judged_in_freecell(name):
    with pytest.raises(InputError, match="these are moves of Klondike"):
        verify(FOLDER / name, 5)


def by_solvitaire(position):
    def rows(*piles):
        piles = [list(pile) or ["[]"] for pile in piles]
        return "".join(
            "".join(f"{card}\t" for card in row) + "\n" for row in zip_longest(*piles, fillvalue="")
        )

    tops = ([Card(count, suit)] * bool(count) for suit, count in enumerate(position.home))
    columns = (
        ["##"] * down + [*cards[down:]] for cards, down in zip(position.columns, position.hidden, strict=True)
    )
    return (
        f"--- Foundations ---------\n{rows(*tops)}--- Tableau Piles -------\n{rows(*columns)}"
        f"--- Stock | Waste -------\n{rows(position.stock[::-1], position.waste)}{'=' * 35}\n"
    )


def test_solvitaires_solution_prints_only_positions_and_skips_the_draws():
    played = replay(FOLDER / "counted-draws.sol", BY_THREES)
    kept = [turn.after for turn in played.turns if turn.move not in TURNS]
    shown = list(map(by_solvitaire, [BY_THREES.start, *kept]))
    assert verify(f"Solution:\n{''.join(shown)}\nSolution Type: solved\n".encode(), BY_THREES)
    assert "no one move leads" in verify("".join(shown[:2] + shown[3:5]).encode(), BY_THREES).reason
    with pytest.raises(InputError, match="line 1: the start has unseen cards"):
        verify("".join(shown[:3]).encode(), rules=THREES)

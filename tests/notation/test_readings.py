"""A position that play can reach reads back as itself or is refused, never as another."""

import csv
import random
import re
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import pytest

from support.board_forms import OPEN_FORMS, PLAIN_FORMS, SPELLINGS, columns, reached, rows, spelt
from support.plays import CASES, known_win
from surecell import PRESETS, Conventions, Game, InputError, Rules, Solution, deal, read_board, verify
from surecell.game.layouts import could_be_reached
from surecell.spec.rules import canonical

READINGS = Path(__file__).parent / "readings"
DEAL = deal(1)


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 12), marks=pytest.mark.slow)])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_position_is_never_read_as_another(preset, seeds):
    rules, refused, tried = PRESETS[preset], 0, 0
    for seed in seeds:
        position, chooser = reached(preset, f"{preset}{seed}"), random.Random(seed)
        assert could_be_reached(position, rules)
        for name, form in (PLAIN_FORMS | OPEN_FORMS).items():
            text, tried = chooser.choice(list(SPELLINGS.values()))(form(position)), tried + 1
            try:
                read = read_board(text, rules)
            except InputError:
                assert name in OPEN_FORMS, text
                refused += 1
                continue
            if name == "screen, packed":  # It does not show which cells are the empty ones.
                assert (canonical(read), read.columns) == (canonical(position), position.columns), text
            else:
                assert read == position, text
    assert refused < tried / 2


@pytest.mark.parametrize(
    "row",
    list(csv.DictReader((READINGS / "boards.tsv").read_text().splitlines(), delimiter="\t")),
    ids=lambda row: row["file"],
)
def test_the_samples(cli, row):
    command = ["show", READINGS / row["file"], "--json", *row["flags"].split()]
    ran = cli(*command)
    if row["file"] == "colon-rows.board":
        assert ran.status == 2 and "(--read-as rows)" in ran.err and "(--read-as columns" in ran.err
        ran = cli(*command, "--read-as", "rows")
    assert ran.json["start"].split() == row["right value"].split()


def test_each_flag_in_a_refusal_gives_the_reading_beside_it(cli):
    shown = []
    for seed in range(12):
        for form in ("rows after colons", "screen, packed"):
            text = OPEN_FORMS[form](reached("freecell", seed))
            for flags, line in re.findall(
                r"\((--read-as [^)]*)\) it is '(.*?)'", cli("show", "-", stdin=text).err
            ):
                shown.append(line)
                assert cli("show", "-", "--json", *flags.split(), stdin=text).json["start"] == line
    assert len(shown) > 12


@pytest.mark.parametrize(
    "text",
    [
        spelt(
            lambda card: chr(
                0x1F0A0 + 16 * "SHDC".index(str(card)[1]) + " A23456789TJcQK".index(str(card)[0])
            )
        )(rows(DEAL)).replace(" ", ""),
        spelt(lambda card: f"{card.rank}{str(card)[1]}")(columns(DEAL)),
        columns(DEAL, between=""),
        columns(DEAL, "C{} "),
        columns(DEAL, "> "),
        columns(DEAL).replace("\n", " / "),
        columns(DEAL).replace("\n", "; "),
        "C1,C2,C3,C4,C5,C6,C7,C8\n" + rows(DEAL, "", ","),
    ],
    ids=["glyphs", "numbers", "run together", "C1", "quoted", "slashes", "semicolons", "spreadsheet"],
)
def test_other_spellings(text):
    assert read_board(text) == DEAL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Herz7 Pik9 Karo3\n", "line 1: 'Herz7' is not a card"),
        ("Spare: AH\n" + columns(DEAL).replace(" AH", ""), "line 1: 'Spare:' is not a card"),
        (columns(DEAL).replace(" 2H", ""), "2H missing"),
    ],
)
def test_what_is_not_read_is_named_and_not_taken_to_be_home(text, message):
    with pytest.raises(InputError, match=message):
        read_board(text)


def test_what_was_inferred_is_said_into_a_pipe_too(cli):
    assert (
        "home up to AH, as those cards are missing"
        in cli("show", "-", stdin=columns(DEAL, ": ").replace(" AH", "")).err
    )
    assert "column by column" in cli("show", "-", stdin=columns(DEAL)).err
    assert cli("show", "-", stdin=columns(DEAL, ": ")).err == ""


def test_what_our_commands_draw_is_read_back(cli):
    after = cli("show", 24, "--after", "4h 7a 7b", "--json").json["start"]
    drawings = [
        cli("show", 24, "--after", "4h 7a 7b").out,
        cli("verify", "4h 7a 7b 12", "--deal", 24).out,
        "\n\n".join(cli("replay", "4h 7a 7b", "--deal", 24).out.split("\n\n")[-4:]),
    ]
    assert [str(read_board(text)) for text in drawings] == [after] * 3
    with pytest.raises(InputError, match="is not a line of cards"):
        read_board(cli("replay", CASES / "snx-counts.txt", "--deal", 119).out)


def test_a_deals_columns_on_one_line_are_not_dealt_again():
    text = columns(DEAL).replace("\n", " ")
    with pytest.raises(InputError, match="give --dealt-by"):
        read_board(text)
    assert read_board(text, read_as="columns") == read_board(text, dealt_by="columns") == DEAL


def test_a_board_above_the_moves_is_read_alike(caplog):
    caplog.set_level("INFO", "surecell")
    win = known_win()
    moves = Solution(Game(Rules(), deal(119)), win.solution.moves).text("fc-solve-moves").split("\n", 1)[1]
    moves = moves.partition("This game")[0]
    assert verify((PLAIN_FORMS["drawn"](deal(119)) + moves).encode())
    assert "line 1 of 'the input' row by row" in caplog.text
    in_doubt = (OPEN_FORMS["rows after colons"](deal(119)) + moves).encode()
    with pytest.raises(InputError, match="--read-as rows"):
        verify(in_doubt)
    assert verify(in_doubt, conventions=Conventions(read_as="rows"))


@pytest.mark.parametrize("top", ["KD KH", "KD KH -- --", "KD KH -- --   JC JD JH JS\n"])
def test_a_line_above_labelled_columns_is_no_column(top):
    columns = ["", "KS QH", "QC", "QS", "", "", "KC QD", ""]
    text = top + "".join(f"\nC{number}: {cards}" for number, cards in enumerate(columns, 1))
    assert str(read_board(text)) == "11 11 11 11 ; KD KH ; ; KS QH ; QC ; QS ; ; ; KC QD ;"


def test_a_labelled_column_that_is_broken_in_two_is_refused():
    with pytest.raises(InputError, match="line 3: these cards have no label"):
        read_board("C1: KH\nC2: KS\nQH\n" + "".join(f"C{number}:\n" for number in range(3, 9)))


@pytest.mark.parametrize("top", ["-- -- -- --   -- -- -- --", "1 2 3 4 5 6 7 8", "-- " * 8])
def test_holes_stay_where_they_are_under_a_ruler_that_is_spaced_otherwise(top):
    rows = "KC,KD,KH,KS,QC,QD,QH,QS\nJC,,JD,JH,,,,\n,,JS,,,,,\n"
    assert str(read_board(f"{top}\n{rows}")).endswith("; KC JC ; KD ; KH JD JS ; KS JH ; QC ; QD ; QH ; QS")


@pytest.mark.parametrize("top", ["-- -- -- --   -- -- -- --", "[  ] " * 8])
def test_empty_cells_and_foundations_above_columns_are_no_ruler(top):
    assert read_board(top + "\n" + "\n".join(" ".join(map(str, cards)) for cards in DEAL.columns)) == DEAL


def test_a_first_line_with_empty_places_is_never_taken_for_a_column():
    with pytest.raises(InputError, match=r"two readings: .*--read-as cells\+columns"):
        read_board("KH QS -- --\nKS QH\nKC\nKD\nQC\nQD\nJC\nJD\n")


def test_colons_do_not_explain_away_holes_that_line_up():
    rows = ["KC      KS              KD  KH", "QD      QH              QS  QC"]
    with pytest.raises(InputError, match="--read-as rows"):
        read_board("".join(f": {row}\n" for row in rows))


def test_rows_that_lost_their_gaps_are_not_taken_for_a_position_that_play_cannot_reach():
    first, second, *others = deal(24).columns
    closed_up = replace(deal(24), columns=((*first, *second[-2:]), *others, second[:-2]))
    text = "".join(
        " ".join(str(card) for card in row if card) + "\n" for row in zip_longest(*closed_up.columns)
    )
    with pytest.raises(InputError, match="may have lost their gaps"):
        read_board(text)
    assert read_board(text, read_as="rows") == closed_up

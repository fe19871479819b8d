"""No input crashes or hangs a reader: it gives a whole position, a verdict or a one-line InputError."""

import json
import random
from contextlib import contextmanager

import pytest
from hypothesis import given, settings, strategies as st

from support.plays import CASES, known_win
from surecell import Game, InputError, Rules, Solution, deal, read_board, verify, write_board
from surecell.answers.verifying import playthroughs
from surecell.notation.boards.reading import LARGEST_BOARD, read_columns
from surecell.notation.writing.fc_solve import Style, position_text
from surecell.notation.writing.formats import FORMATS
from surecell.spec.rules import apply_move, is_position, is_won

WIN = known_win()
MIDDLE = WIN.steps[60].after
ENDING = Solution(Game(Rules(), WIN.steps[-12].after), tuple(step.move for step in WIN.steps[-11:]))
BOARDS = [
    *(path.read_text() for path in sorted(CASES.glob("*.board"))),
    position_text(MIDDLE, Style()),
    position_text(MIDDLE, Style(by_columns=True)),
    str(MIDDLE),
    json.dumps({"tableau piles": [list(map(str, column)) for column in deal(1).columns], "cells": [""]}),
]
SOLUTIONS = [
    *map(ENDING.text, FORMATS),
    f"{write_board(ENDING.game.start)}KS out\nQH to temp\nJC to QD\nKC to empty pile\n",
    "#119 (3 freecells)\n2h 8a 8b 8c 83v2\n\n#2\n1|1a|KH-JD|e|\n",
    f"Success!\n--------\n{position_text(MIDDLE, Style(by_columns=True))}\n==\nColumn 1 -> Freecell 0\n",
]
PIECES = [
    *"\n\n\n  \t,;:#-|{}[]()0189ahkvT♠\0\r\ufeff²İ",
    *["10", "99999999999", "KS", " AH ", "H-K", "--- ", " -- ", "\n:\n", "\nFreecells: ", "\nFoundations: "],
    *[
        "\n1 2 3\n",
        "\n#5\n",
        "\n-=-=-=-=-=-\n",
        "\nSuccess!\n",
        "\nIteration: 1\n",
        " h1 ",
        " 1-18 ",
        " 12v0 ",
    ],
]


def damaged(text, chooser):
    for _ in range(chooser.choice([1, 1, 2, 5])):
        at, lines = chooser.randrange(len(text) + 1), text.splitlines(True)
        kind = chooser.randrange(4)
        if kind < 2:
            text = text[:at] + chooser.choice(PIECES) + text[at + kind :]
        elif kind == 2 or not lines:
            text = text[:at] + text[at + chooser.choice([1, 3, 30, 300]) :]
        else:
            lines.insert(chooser.randrange(len(lines)), lines.pop(chooser.randrange(len(lines))))
            text = "".join(lines)
    return text


@contextmanager
def at_worst_refused(text):
    try:
        yield
    except InputError as error:
        assert len(str(error).splitlines()) == 1 and len(str(error)) < 700, repr(text)


def try_board(text):
    with at_worst_refused(text):
        position = read_board(text)
        assert is_position(Rules(len(position.columns)), position)
    with at_worst_refused(text):
        assert is_position(Rules(), read_columns(text, Rules()))


def try_solution(data, game=None):
    with at_worst_refused(data):
        for played in playthroughs(data, game):
            position = played.game.start
            for move in played.solution.moves:
                position = apply_move(played.game.rules, position, move)
            assert is_won(position) if played.report else played.report.reason


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 5))])
def test_damaged_files(seed):
    chooser = random.Random(seed)
    for _ in range(500):
        try_board(damaged(chooser.choice(BOARDS), chooser))
    for _ in range(250):
        try_solution(
            damaged(chooser.choice(SOLUTIONS), chooser).encode(), chooser.choice([None, ENDING.game])
        )


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.binary() | st.text().map(str.encode) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode)
)
def test_arbitrary_bytes(data):
    try_board(data)
    try_solution(data, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "piece", [" ", "1", "(", "-=", "AH ", "AH\n", "2h\n", "\r", "|", "ms ", "H-A ", "1|"]
)
@pytest.mark.timeout(300)
def test_long_repeats_do_not_hang(piece):
    text = piece * (LARGEST_BOARD // 8)
    try_board(text + "!")
    try_solution(f"#1\n{text}!".encode())


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_a_long_wrong_solution_is_given_up_on():
    assert not verify(b"#1\n1a " + b"ab ba " * 1000)

import json
import re
from pathlib import Path

import pytest

from support.plays import CASES, known_win
from surecell import InputError, Rules, Solution, deal, verify, verify_all, write_board
from surecell.answers.verifying import LARGEST_FILE, playthroughs
from surecell.notation.solutions import following
from surecell.notation.solutions.conventions import AUTOPLAY, Conventions
from surecell.notation.solutions.entries import MOST_MOVES, Short
from surecell.notation.solutions.move_lines import short_readings
from surecell.notation.writing.fc_solve import Style, position_text
from surecell.notation.writing.standard import Player, short_word
from surecell.spec.rules import HOME, Move, Place, apply_move, canonical, cards_at

WIN = known_win()
SINGLES = WIN.solution
HORNE = (CASES / "autoplay-horne.txt").read_text()
COUNTED = (CASES / "snx-counts.txt").read_text()


def check(text, *arguments, **keywords):
    return verify(text.encode(), *arguments, **keywords)


@pytest.mark.parametrize(
    "text",
    [
        HORNE.upper(),
        HORNE.replace(" ", "\t").replace("\n", "\r\n"),
        HORNE.replace(" ", ", "),
        HORNE.replace("#104", "Solutions that I found\n\n#104 A. Player (4th try) 12 34"),
        HORNE.replace("#104", "Game 104"),
        HORNE.replace("#104", "#1st try\nFreeCell #104\n#104 NumFcs=4") + "Solved!",
        HORNE.replace("\n7b", "\n# deal 5 is alike\n7b"),
        HORNE.replace("\n", " "),
        HORNE.replace("4a", "2. 4a (the only way)").replace("\n", " # good\n"),
        HORNE.replace("#104", write_board(deal(104))),
        HORNE.replace("#104", write_board(deal(104)).lower()),
        HORNE.replace("#104", "#104\n" + position_text(deal(104), Style())),
    ],
)
def test_standard_notation_as_people_type_it(text):
    report = check(text)
    assert (report.verdict, report.length, report.game.start) == ("valid", 86, deal(104))


@pytest.mark.parametrize("autoplay", AUTOPLAY)
def test_each_rule_of_autoplay_is_found(autoplay):
    player = Player(Rules(), deal(119))
    player.autoplay = autoplay
    for move in SINGLES.moves:
        player.follow(move)
    text = " ".join(player.words)
    assert check(text, 119)
    assert check(text, 119, conventions=Conventions(autoplay=autoplay, to_empty="cells"))
    assert not check(text, 119, conventions=Conventions(autoplay="horne" if autoplay == "none" else "none"))


def test_autoplay_before_the_first_move():
    text = "Foundations: C-K D-Q H-J S-K\n: QH KH KD\n" + ":\n" * 7 + "1a\n"
    assert "before the first move" in check(text).reading
    assert not check(text, conventions=Conventions(autoplay_at_start=False))


def test_a_header_sets_the_cells():
    assert check(HORNE.replace("#104", "#104 (1st try -- three freecells)")).move == 7
    roomy = HORNE.replace("#104", "#104 (5 freecells)")
    assert check(roomy).game.rules.cells == 5
    assert check(roomy, 104).game.rules == Rules()
    cramped = check(roomy, rules={"cells": 3})
    assert cramped.move == 7 and cramped.reason.endswith("states cells=5; for its rules, give --cells 5")
    assert check(HORNE.replace("#104", "#104 (4 freecells)"), 104, Rules(cells=5))


def test_a_header_must_name_the_game_asked_about():
    assert "another position" in check(HORNE, 105).reason
    assert "is not the start" in check(HORNE.replace("#104", "#104\n" + write_board(deal(105)))).reason


def test_a_catalogue_gets_a_verdict_for_each_entry(cli):
    Path("all").write_text(
        f"{HORNE}\nThe next is wrong.\n\n{HORNE.replace('#104', '#105')}\n#119 me\n{COUNTED}"
    )
    ran = cli("verify", "all", "--json")
    verdicts = [(line["deal"], line["verdict"]) for line in map(json.loads, ran.out.splitlines())]
    assert (ran.status, verdicts) == (1, [(104, "valid"), (105, "invalid"), (119, "valid")])
    assert cli("verify", "all").out.endswith("3 solutions: 2 valid, 1 invalid, 0 unknown.\n")
    assert cli("verify", "all", "--deal", 119).status == 0
    assert cli("verify", "all", "--deal", 7).status == 1
    assert verify("all").game.deal == 105
    assert len(list(verify_all("all"))) == 3


def test_a_rejection_shows_the_furthest_reading_and_its_board(cli):
    ran = cli("verify", "-", stdin=HORNE.replace("3c 3h 56", "3c 3h 58"))
    before = next(playthroughs(HORNE.encode())).steps[61].after
    assert ran.status == 1
    assert "move 63 (58)" in ran.out
    assert "horne autoplay" in ran.out
    assert ran.out.endswith(f"The board before move 63:\n{write_board(before, marked=True)}")


def test_a_run_over_the_limit_is_rejected_with_the_arithmetic(cli):
    ran = cli("verify", "-", "--board", CASES / "supermove.board", "--cells", 3, stdin="12")
    assert "a run of 8 is over the limit: (0 empty cells + 1) x 2^(2 spare columns) = 4" in ran.out


@pytest.mark.parametrize("text", [HORNE, "#119\n" + (CASES / "sn-ambiguous.txt").read_text()])
def test_a_move_too_few_or_too_many(text):
    short = check(text.rstrip().rsplit(" ", 5)[0])
    assert (short.verdict, short.move) == ("invalid", None)
    assert "already won" in check(text + " 1h").reason


def test_past_the_bound_on_readings_the_verdict_is_unknown(cli, monkeypatch):
    monkeypatch.setattr(following, "MOST_TRIES", -300)
    ran = cli("verify", CASES / "sn-ambiguous.txt", "--deal", 119, "--json")
    assert (ran.status, ran.json["verdict"]) == (3, "unknown")


def test_only_the_checker_says_valid(monkeypatch):
    monkeypatch.setattr(following.Followed, "wins", True)
    assert check(HORNE[:100]).verdict == "invalid"


def test_printed_positions_must_match_the_replay():
    text = SINGLES.text("fc-solve")
    blocks = text.split("=" * 20)
    blocks[5] = blocks[5].replace("KS", "??").replace("KC", "KS").replace("??", "KC")
    report = check("=====".join(blocks))
    assert report.move == 5
    assert "is not the one reached: it shows" in report.reason


def test_positions_alone_must_be_one_legal_move_apart():
    blocks = SINGLES.text("fc-solve-positions").split("=" * 20)
    assert check("=====".join(blocks))
    assert check("=====".join(blocks[:3] + blocks[4:])).move == 3
    assert check("=====".join([blocks[0], blocks[-2]])).move == 1


def each_single():
    position = SINGLES.game.start
    for (card,), move in SINGLES:
        yield position, card, move, () if move.target == HOME else cards_at(position, move.target)
        position = apply_move(Rules(), position, move)


def test_patsolve_names_cards():
    kinds = {"home": "out", "cell": "to temp", "column": "to empty pile"}
    lines = [
        f"{card} {f'to {on[-1]}' if on else kinds[move.target.kind]}" for _, card, move, on in each_single()
    ]
    assert check("\n".join(lines), 119)
    assert "is not the last card" in check("\n".join(["KS out", *lines]), 119).reason


def test_the_dbm_solver_reorders_columns_and_leaves_out_safe_moves():
    def block(position, move):
        shown = position_text(canonical(position), Style(by_columns=True, ten="T"))
        return f"--------\n{shown}\n==\n{move}\n"

    def name(position, place):
        if place == HOME:
            return "Foundation 0"
        if place.kind == "cell":
            return f"Freecell {canonical(position).cells.index(position.cells[place.number])}"
        return f"Column {canonical(position).columns.index(position.columns[place.number])}"

    text = "Running threads.\nSuccess!\n"
    for position, card, move, _ in each_single():
        if not (move.target == HOME and card.rank <= 2):
            text += block(position, f"{name(position, move.source)} -> {name(position, move.target)}")
    text += block(WIN.steps[-1].after, "END")
    assert check(text, 119)
    assert check(text)
    assert not check(text, 120)
    assert not check(text[: len(text) // 2].rpartition("--------")[0], 119)


def test_shirl_harts_lines_give_the_cards_and_leave_out_autoplay():
    lines, position = ["#104"], deal(104)
    for number, step in enumerate(next(playthroughs(HORNE.encode())).steps, 1):
        cards = cards_at(position, step.move.source)[-step.move.count :]
        lines.append(f"{number}|{step.text}|{'-'.join(map(str, dict.fromkeys([cards[0], cards[-1]])))}|e|")
        position = step.after
    assert check("\n".join(lines))
    assert check("\n".join(lines).replace("|13|", "|23|", 1)).move == 1


@pytest.mark.parametrize(
    ("word", "columns", "meant"),
    [
        ("10a", 10, ["column 10 cell 1 None"]),
        ("610", 10, ["column 6 column 10 None"]),
        ("101v2", 10, ["column 10 column 1 2"]),
        ("0t", 10, ["column 10 column 10 None"]),
        ("111", 13, ["column 1 column 11 None", "column 11 column 1 None"]),
        ("11-1", 13, ["column 11 column 1 None"]),
        ("12va", 8, ["column 1 column 2 10"]),
        ("83a", 8, ["column 8 column 3 10"]),
        ("123", 8, ["column 1 column 2 3"]),
        ("kh", 8, ["cell 8 home None"]),
        ("4f", 8, ["column 4 home None"]),
    ],
)
def test_what_a_short_move_means(word, columns, meant):
    assert [" ".join(map(str, each)) for each in short_readings(Short(word), Rules(columns))] == meant


def test_every_move_among_eighteen_columns_is_written_with_one_meaning():
    rules, columns = Rules(18, 8), [Place("column", number) for number in range(18)]
    for source in columns:
        for target in [*columns, Place("cell", 5), Place("cell", 7), HOME]:
            assert short_readings(Short(short_word(rules, Move(source, target))), rules) == [
                (source, target, None)
            ]


def test_our_own_form_as_utf_16_and_with_runs():
    with_runs = str(Solution(WIN.game, tuple(step.move for step in WIN.steps)))
    assert re.search(r"\w\w \w\w from", with_runs)
    for text in (str(SINGLES), with_runs):
        assert verify(text.replace("\n", "\r\n").encode("utf-16"), 119).length == text.count(" from ")
    assert check(with_runs.replace("\n100. ", "\n101. ")).move == 100
    assert "unfinished" in check(with_runs.rstrip().rpartition("\n")[0]).reason
    assert not check(with_runs, 120)
    assert not check(with_runs.replace("deal 119", "deal 120"))
    assert not check(with_runs + "145. 7r from column 1 to home\n")
    relaxed = with_runs.replace("=limited", "=unlimited")
    assert check(relaxed, rules=Rules()).game.rules == Rules()
    assert check(relaxed, rules={"cells": 1, "sequence_move": "limited"}).reason.endswith(
        "for its rules, give --sequence-move unlimited"
    )


def test_the_expansion_is_single_cards_in_our_own_form(cli):
    assert cli("verify", CASES / "autoplay-horne.txt", "--expand", "plain").status == 0
    text = Path("plain").read_text()
    assert text.count("to home") == 52
    assert not re.search(r"\w\w \w\w from", text)
    assert verify("plain", 104).reading is None
    assert cli("verify", "-", "--expand", "-", stdin=HORNE).out == text
    assert cli("verify", "-", "--expand", "no", stdin=HORNE[:100]).status == 1
    assert cli("verify", "-", "--expand", "no", stdin=HORNE * 2).status == 2
    assert cli("verify", "plain", "--expand", "plain").status == 2
    assert not Path("no").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("\nDear all,\n", "line 2: 'Dear all,' does not begin a solution"),
        (COUNTED, "line 1: the file does not say where it starts"),
        (HORNE.replace("4a", "4z"), "line 2: '4z' is not a move"),
        ("#1\n4a\nand so on\n", "line 3: 'and so on' is not a move"),
        (HORNE.replace("\n", "\n4a\nand so on\n", 1), "line 3: 'and so on' is not a move"),
        (HORNE + "AC out\n", "line 11: 'AC out' is not in standard notation"),
        (HORNE.replace("#104", "#0"), "line 1: there is no deal 0"),
        ("#1\nMove a card from stack one to freecell 0", "line 2: .* is not a move"),
        ("#1\nMove the sequence on top of Stack 1 to the foundations", "Simple Simon"),
        ("#1\n" + "1a a1 " * MOST_MOVES, "line 2: a solution has at most 100,000 moves"),
        ("\n" * 1_000_001, "at most 1,000,000 lines"),
        ("x" * (LARGEST_FILE + 1), "too large"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_cannot_be_parsed_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        check(text)


def test_a_file_without_moves_is_no_solution():
    for text in ("#1\n", "-=-=-=-=-=-=-=-=-=-=-=-\n\nThis game is solveable.\n", write_board(deal(1))):
        assert "unfinished: after 0 moves" in check(text, 1).reason


def test_verify_loads_neither_numba_nor_numpy():
    import subprocess
    import sys

    code = "import sys; from surecell.cli.main import run; print(run(sys.argv[1:]), *sys.modules)"
    command = [sys.executable, "-c", code, "verify", CASES / "autoplay-horne.txt"]
    status, *modules = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()[-1].split()
    assert status == "0"
    assert not {"numba", "numpy"} & set(modules)

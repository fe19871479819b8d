"""The stand-in, driven as PySolFC drives fc-solve: its command line, its input and its way of reading."""

import random
import re
from dataclasses import replace

import pytest

from support.patiences import endgame
from surecell import PATIENCES, Move, PatiencePosition, PatienceRules, Place, Rules, deal
from surecell.game.games import numbered_game
from surecell.game.play import apply_move, is_won
from surecell.notation.boards.reading import read_columns
from surecell.spec.rules import HOME
from surecell.standin import answering
from surecell.standin.arguments import read_arguments

COMMAND = (
    "-m -p -opt -sel -hoi --iter-output --iter-output-step 100 --load-config video-editing"
    " --max-iters {limit} --decks-num {decks} --stacks-num {columns} --freecells-num {cells}"
)


def pysolfc_input(position):
    piles = [f"{'CDHS'[n % 4]}-{'0A23456789TJQK'[rank]}" for n, rank in enumerate(position.home) if rank]
    lines = [f"Founds: {' '.join(piles)}"] if piles else []
    lines += [f"FC: {' '.join(str(card or '-') for card in position.cells)}"] if position.cells else []
    return "".join(f"{line}\n" for line in lines + [" ".join(map(str, c)) for c in position.columns])


def ask(cli, position, more="", limit=100000):
    """The moves that PySolFC would collect, and what it would tell the player."""
    counts = {
        "decks": len(position.home) // 4,
        "columns": len(position.columns),
        "cells": len(position.cells),
    }
    command = COMMAND.format(limit=limit, **counts)
    ran = cli("fc-solve", *command.split(), *more.split(), stdin=pysolfc_input(position))
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith("Iteration: 0\nDepth: 0\nStored-States: 0\n")
    assert re.search(
        r"\nTotal number of states checked is \d+\.\nThis scan generated \d+ states\.\n$", ran.out
    )
    moves = []
    for line in ran.out.partition("\n-=-=")[2].splitlines():
        if suit := re.fullmatch(r"Move the sequence on top of Stack (\d+) to the foundations", line):
            moves.append(Move(Place("column", int(suit[1])), HOME, 13))
        elif line.startswith("Move"):
            count, source, target = re.fullmatch(r"Move (a card|\d+ cards) from (.*) to (.*)", line).groups()
            moves.append(
                Move(place(source), place(target), 1 if count == "a card" else int(count.split()[0]))
            )
    if "I could not solve this game" in ran.out:
        return moves, "unsolvable"
    return moves, "intractable" if "Iterations count exceeded" in ran.out else "solved"


def place(words):
    kind, number = words.split()
    return HOME if kind == "the" else Place({"stack": "column", "freecell": "cell"}[kind], int(number))


def after(rules, position, moves):
    for move in moves:
        position = apply_move(rules, position, move)
    return position


@pytest.mark.parametrize(
    ("preset", "flags"),
    [
        ("freecell", ""),
        ("relaxed_freecell", "--sequence-move unlimited"),
        ("forecell", "--empty-stacks-filled-by kings"),
        ("bakers_game", "--sequences-are-built-by suit"),
        ("eight_off", "--sequences-are-built-by suit --empty-stacks-filled-by kings"),
        ("seahaven_towers", "--sequences-are-built-by suit --empty-stacks-filled-by kings"),
        ("bakers_dozen", "--preset bakers_dozen"),
    ],
)
def test_the_moves_win_a_fresh_deal(cli, preset, flags):
    game = numbered_game(24, layout=preset)
    moves, verdict = ask(cli, game.start, flags)
    assert verdict == "solved"
    assert is_won(after(game.rules, game.start, moves))


def two_decks(columns, cells, *settings):
    return PatienceRules(columns, cells, *settings, decks=2)


NONE, UNLIMITED = "--empty-stacks-filled-by none", "--sequence-move unlimited"
WIDER_GAMES = {
    "Cat's Tail": (PATIENCES["der_katzenschwanz"], f"{UNLIMITED} {NONE}"),
    "Snake": (replace(PATIENCES["die_schlange"], cells=7), NONE),
    "Kings": (two_decks(8, 8, "alternate-colour", "none", "unlimited"), f"{UNLIMITED} {NONE}"),
    "Retinue": (two_decks(8, 8, "alternate-colour", "none"), NONE),
    "Deep": (two_decks(8, 8, "alternate-colour", "any", "unlimited"), UNLIMITED),
    "Repair": (two_decks(10, 4, "alternate-colour", "any", "unlimited"), UNLIMITED),
    "Ocean Towers": (
        two_decks(14, 8, "suit", "kings"),
        "--sequences-are-built-by suit --empty-stacks-filled-by kings",
    ),
    "Kentish": (two_decks(8, 0, "rank", "any", "unlimited"), f"--sequences-are-built-by rank {UNLIMITED}"),
    "Lightweight": (
        two_decks(12, 0, "rank", "kings", "unlimited"),
        f"--sequences-are-built-by rank {UNLIMITED} --empty-stacks-filled-by kings",
    ),
    "Simple Simon": (PATIENCES["simple_simon"], "--preset simple_simon"),
}


@pytest.mark.parametrize("name", WIDER_GAMES)
def test_the_moves_finish_a_game_of_two_decks_or_simple_simon(cli, name):
    rules, flags = WIDER_GAMES[name]
    position = replace(endgame(rules, 20, random.Random(1)), hidden=())
    moves, verdict = ask(cli, position, flags)
    assert verdict == "solved"
    assert is_won(after(rules, position, moves))


def test_a_deal_of_kings_has_a_king_at_the_head_of_each_of_eight_columns(cli):
    rules, flags = WIDER_GAMES["Kings"]
    dealt = next(
        start for n in range(1, 99) if not (start := deal(n, PATIENCES["der_katzenschwanz"])).columns[0]
    )
    start = PatiencePosition(dealt.home, dealt.cells, dealt.columns[1:])
    assert read_columns(pysolfc_input(start), rules) == start
    assert read_arguments(f"--decks-num 2 --freecells-num 8 {flags}".split()).rules == rules


def test_a_player_hears_that_a_game_of_simple_simon_is_lost(cli):
    assert ask(cli, deal(18, PATIENCES["simple_simon"]), "--preset simple_simon") == ([], "unsolvable")


def test_blank_lines_are_empty_columns_even_the_first_and_the_last(cli):
    rules, position = Rules(), deal(24)
    seen = set()
    for move in ask(cli, position)[0]:
        position = apply_move(rules, position, move)
        ends = (not position.columns[0], not position.columns[-1])
        if any(ends) and ends not in seen:
            seen.add(ends)
            assert is_won(after(rules, position, ask(cli, position)[0]))
    assert (True, True) in seen


def test_a_player_hears_that_11982_is_lost_whatever_the_limit(cli):
    assert ask(cli, deal(11982), limit=10) == ([], "unsolvable")


def test_a_limit_is_never_taken_for_a_loss(cli, monkeypatch):
    monkeypatch.setattr(answering, "FREE_SECONDS", 0)
    rules = Rules(cells=2)
    start = deal(384243, rules)
    moves, verdict = ask(cli, start, limit=1000)
    assert verdict == "intractable"
    assert not is_won(after(rules, start, moves))
    without_flags = cli("fc-solve", "--freecells-num", 2, "-mi", 1000, stdin=pysolfc_input(start))
    assert without_flags.out.startswith("Iterations count exceeded.\n")


def test_the_hint_at_a_limit_is_the_safe_moves_home(cli, monkeypatch):
    from surecell import Result
    from surecell.answers import solving

    monkeypatch.setattr(solving, "solve", lambda game, **_: Result(verdict="unknown", game=game))
    assert ask(cli, deal(24)) == ([Move(Place("column", 3), HOME)], "intractable")


def test_pysolfc_finds_the_program_and_its_version(cli):
    assert cli("fc-solve", "--help").out.startswith("fc-solve")
    version = re.search(r"version (\d+)\.(\d+)\.(\d+)", cli("fc-solve", "--version").out)
    assert tuple(map(int, version.groups())) >= (4, 20, 0)

"""The spec is the solver's oracle, under every rule setting."""

import io
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, example, given, settings, strategies as st

import surecell
from support.brute_force import reachable
from surecell.answers.solving import answer
from surecell.base.limits import LimitReachedError
from surecell.base.watcher import Watcher
from surecell.certificates.writing import binary_form, text_form
from surecell.kernels.arrays import Words
from surecell.kernels.jit import kernel
from surecell.movetest.boards.strategies import positions, rule_settings
from surecell.solver.findings import Closure
from surecell.solver.freecell import decide
from surecell.solver.freecell.complete.exhaust import Exhaustion
from surecell.solver.freecell.complete.tree import spanning_steps
from surecell.solver.freecell.decide import SearchOptions, hunt_once, settle
from surecell.solver.freecell.hunts import plans
from surecell.solver.freecell.hunts.batch import deal_layouts
from surecell.solver.freecell.hunts.macros import EXACT, GREEDY, SELECTIVE, THOROUGH
from surecell.solver.freecell.positions import board, moves, packing
from surecell.solver.freecell.positions.keys import key_after, key_of
from surecell.solver.seen import VACANT, enter, spread
from surecell.solver.stored import Ending
from surecell.spec.blind import ALL_CLASSES, blind_successors, class_of
from surecell.spec.deals import deal
from surecell.spec.rules import (
    DECK,
    STANDARD,
    Build,
    Position,
    Rules,
    apply_move,
    canonical,
    is_won,
    legal_moves,
    successors,
)


@st.composite
def games(draw, max_cards=52, rules=None):
    rules = draw(rule_settings() if rules is None else rules)
    return rules, draw(positions(rules, max_cards, any_position=True))


def cramped(columns, cells):
    """Rules with so little space that small endgames are often lost."""
    return st.builds(
        lambda rules, columns, cells: replace(rules, columns=columns, cells=cells),
        rule_settings(),
        st.integers(1, columns),
        st.integers(0, cells),
    )


@kernel
def compiled_list_moves(game: board.Setup, words: Words, found: Words) -> int:
    return moves.list_moves(game, words, found)


@kernel
def compiled_play(game: board.Setup, words: Words, move: int) -> None:
    moves.play(game, words, move)


@kernel
def keys_of(game: board.Setup, words: Words, terms: Words, move: int) -> tuple[int, int]:
    key = key_of(game, 7, words, terms)
    return key, key_after(game, 7, words, terms, key, move)


def listed_moves(game, words):
    found = np.zeros(moves.MOST_MOVES, np.int64)
    return found[: compiled_list_moves(game, words, found)].tolist()


def played(game, words, move):
    after = np.array(words)
    compiled_play(game, after, move)
    return after


@pytest.mark.parametrize("examples", [30, pytest.param(400, marks=pytest.mark.census)])
def test_the_successors_are_the_specs(examples):
    seen = Counter()

    @settings(max_examples=examples)
    @given(games(), st.randoms(use_true_random=True))
    def compare(game_and_start, chance):
        rules, position = game_and_start
        game, words = board.set_up(rules, position)
        for _ in range(3):  # Later boards have cards built on dealt ones, which no start has.
            assert board.position_of(game, words) == position
            listed = listed_moves(game, words)
            after = [board.position_of(game, played(game, words, move)) for move in listed]
            assert after == [apply_move(rules, position, moves.spec_move(rules, move)) for move in listed]
            assert set(map(canonical, after)) == successors(rules, position)
            seen.update([rules.build, rules.empty_column, rules.sequence_move])
            seen.update(
                empty_column=() in position.columns, full_cells=rules.cells > 0 and all(position.cells)
            )
            for move in (moves.spec_move(rules, move) for move in listed):
                seen[move.source.kind, move.target.kind, move.count > 1] += 1
            if listed:
                choice = chance.randrange(len(listed))
                words, position = played(game, words, listed[choice]), after[choice]

    compare()
    kinds = [("column", "column", True), ("column", "column", False), ("column", "cell", False)]
    kinds += [("column", "home", False), ("cell", "column", False), ("cell", "home", False)]
    settings_seen = [*Build, *surecell.EmptyColumn, *surecell.SequenceMove]
    wanted = [*kinds, *settings_seen, "empty_column", "full_cells"]
    assert all(seen[what] >= examples // 40 for what in wanted), seen


def test_runs_are_spelt_out_as_legal_single_moves():
    lengths = set()

    @settings(max_examples=150)
    @given(games())
    @example(
        (
            Rules(6, 0),
            Position.parse("5 5 13 13 ; ; KC QD JC TD 9C 8D 7C 6D ; KD QC JD TC 9D 8C 7D 6C ;;;;", 0),
        )
    )
    def compare(game_and_start):
        rules, start = game_and_start
        game, words = board.set_up(rules, start)
        for move in legal_moves(rules, start):
            if move.count > 1:
                line = np.zeros(300, np.int64)
                code = moves.move_of(move.source.number, move.target.number, move.count)
                position = start
                for step in line[: moves.spell_out(game, words, code, line, 0)].tolist():
                    assert rules.sequence_move == "unlimited" or moves.spec_move(rules, step).count == 1
                    position = apply_move(rules, position, moves.spec_move(rules, step))
                assert position == apply_move(rules, start, move)
                lengths.add(move.count)

    compare()
    assert lengths >= set(range(2, 9))


@settings(max_examples=150)
@given(games(), st.randoms(use_true_random=True))
def test_a_packed_board_unpacks_and_a_move_gives_the_key_of_the_next(game_and_start, chance):
    rules, start = game_and_start
    game, words = board.set_up(rules, start, board.blindable(rules, start) * chance.randrange(2))
    words = np.pad(words, (0, 32 - len(words)))
    packed, back, terms = [0] * packing.packed_size(game), [0] * 32, np.zeros(32, np.int64)
    for _ in range(12):
        packing.pack(game, words.tolist(), packed)
        packing.unpack(game, packed, back)
        assert back[: game.places + 1] == words[: game.places + 1].tolist()
        if listed := listed_moves(game, words):
            move = chance.choice(listed)
            foreseen, words = keys_of(game, words, terms, move)[1], played(game, words, move)
            assert keys_of(game, words, terms, move)[0] == foreseen


def test_a_standard_deal_packs_into_five_words():
    assert packing.packed_size(board.new_game(STANDARD)) == 5


@pytest.mark.parametrize("slots", [41, 42, 50, 200])
def test_a_table_keeps_its_keys_as_it_grows(slots):
    chance = random.Random(slots)
    for _ in range(100):
        # Small keys begin at the first slots, and so go round to the last.
        keys = {chance.getrandbits(chance.choice([60, 64, 64])) - 2**63 ^ -(2**63) for _ in range(38)}
        table = [VACANT] * 40
        assert all(enter(table, key) for key in keys)
        table, half = np.array(table + [VACANT] * (slots - 40)), chance.randrange(1, 40)
        spread(table, half, 40)
        spread(table, 0, half)
        assert set(table.tolist()) - {VACANT} == keys
        assert not any(enter(table.tolist(), key) for key in keys)


def members_of(rules, start, blind, steps):
    lines = (
        b"".join(text_form(io.BytesIO(binary_form(rules, start, None, blind, steps))))
        .decode()
        .splitlines()[4:]
    )
    return [canonical(Position.parse(line, rules.cells)) for line in lines]


@pytest.mark.slow
def test_endgames_have_the_verdicts_and_reachable_sets_of_brute_force():
    seen = Counter()

    @settings(max_examples=250)
    @given(
        games(16, cramped(4, 2)),
        st.sampled_from([frozenset(), ALL_CLASSES])
        | st.frozensets(st.sampled_from(sorted(ALL_CLASSES)), min_size=10),
    )
    def compare(game_and_start, classes):
        rules, start = game_and_start
        blind = sum(1 << board.card_of(*card) for card in DECK if class_of(card) in classes)
        blind &= board.blindable(rules, start)
        classes = {class_of(card) for card in DECK if blind >> board.card_of(*card) & 1}
        expected = reachable(rules, start, classes, most=120)
        assume(expected is not None)
        search = Exhaustion(rules, start, blind, Watcher(None))
        won = any(map(is_won, expected))
        assert search.run() == (Ending.WON if won else Ending.CLOSED)
        if not won:
            members = members_of(rules, start, classes, spanning_steps(search).tobytes())
            assert set(members) == expected
            assert len(members) == len(expected)
            assert all(blind_successors(rules, classes, member) <= expected for member in members[:3])
        if not classes:
            assert surecell.solve(start, rules).verdict == ("solved" if won else "unwinnable")
        seen[won, bool(classes)] += len(expected) > 3

    compare()
    assert min(seen[won, blind] for won in (True, False) for blind in (True, False)) >= 2, seen


def test_the_complete_search_agrees_with_the_hunts_and_with_itself():
    """Blind or exact, alone or after the hunts: `answer` has every verdict checked, and they are one."""
    verdicts = Counter()

    @settings(max_examples=150)
    @given(games(30, cramped(6, 3)))
    def compare(game_and_start):
        game = surecell.Game(*game_and_start)
        options = [{}, {"hunted": True}, {"hunted": True, "exact": True}]
        found = {answer(game, Watcher(None), SearchOptions(**each)).verdict for each in options}
        assert len(found) == 1
        verdicts.update(found)

    compare()
    assert verdicts["solved"] >= 10 and verdicts["unwinnable"] >= 10 and not verdicts["unknown"]


@settings(max_examples=200)
@given(games(), st.sampled_from([GREEDY, SELECTIVE, THOROUGH, EXACT]))
def test_whatever_a_hunt_finds_is_legal_and_wins(game_and_start, mode):
    rules, position = game_and_start
    plan = np.array([plans.plan_row("first", 300, mode, "tuned")])
    line = hunt_once(rules, position, plan, 0, Watcher(None))
    assume(line is not None)
    for move in line:
        position = apply_move(rules, position, moves.spec_move(rules, move))
    assert is_won(position)


@pytest.mark.parametrize("number", [1, 24, 1941, 98714, 739671])
def test_no_winnable_deal_closes(number):
    assert not isinstance(settle(STANDARD, deal(number), Watcher(None), SearchOptions()), Closure)


@pytest.mark.parametrize(("number", "most"), [(1941, None), (1941, 2500), (98714, None), (11982, None)])
def test_a_second_thread_changes_no_result(number, most, monkeypatch):
    monkeypatch.setattr(decide, "FIRST_SIZE", 1000)
    monkeypatch.setattr(decide, "AMPLE_MEMORY", 0)

    def outcome(threads):
        watch = Watcher(surecell.Limits(max_positions=most))
        try:
            return settle(STANDARD, deal(number), watch, SearchOptions(threads=threads)), watch.needed
        except LimitReachedError as stop:
            return str(stop)

    assert outcome(2) == outcome(1)


@pytest.mark.parametrize("columns", [1, 7, 8, 18])
def test_batches_are_dealt_as_the_spec_deals(columns):
    rules, numbers = Rules(columns=columns), [1, 32000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1]
    layouts = np.full((len(numbers), board.LAYOUT_SIZE), board.END)
    deal_layouts(board.new_game(rules), np.array(numbers), np.zeros(104, np.int64), layouts)
    assert layouts.tolist() == [board.layout_of(deal(number, rules)).tolist() for number in numbers]

"""Fresh output of the real fc-solve, in every form."""

import pytest

from support.fc_solve import FORMS, fc_solve, needs_fc_solve, rule_flags
from surecell import Rules, deal, verify
from surecell.answers.verifying import playthroughs
from surecell.game.games import numbered_game
from surecell.notation.writing.fc_solve import SOLVED, solution_text
from surecell.standin.arguments import read_arguments

pytestmark = needs_fc_solve

# Its quickest strategy, whose solutions are also much shorter than the default's.
QUICK = "-l looking-glass"


def check_deal(number, forms):
    for form in forms:
        output = fc_solve(deal(number), f"{QUICK} {form}").encode()
        assert verify(output, number).verdict == "valid", (number, form)
        assert verify(output, number + 1).verdict == "invalid", (number, form)


def test_every_form_verifies_for_its_deal_and_for_no_other():
    check_deal(1, FORMS)


@pytest.mark.parametrize(
    "deals", [pytest.param(2, marks=pytest.mark.slow), pytest.param(100, marks=pytest.mark.census)]
)
def test_every_form_verifies_for_many_deals(deals):
    for number in range(1, deals + 1):
        check_deal(number, [form.replace(" -t", "") + " -t" * (number % 2) for form in FORMS])


@pytest.mark.parametrize(
    "game",
    [
        numbered_game(24, Rules(10, 5, "suit", "kings", "unlimited"), "seahaven"),
        *(
            pytest.param(numbered_game(24, layout=name), marks=pytest.mark.slow)
            for name in ("freecell", "eight_off", "citadel", "relaxed_freecell")
        ),
    ],
    ids=str,
)
def test_given_its_moves_we_print_what_it_prints(game):
    flags = rule_flags(game.rules)
    (played,) = playthroughs(fc_solve(game.start, f"{flags} -m").encode(), game)
    moves = [step.move for step in played.steps]
    for form in FORMS:
        theirs = fc_solve(game.start, f"{flags} {form}")
        ours = solution_text(game.rules, game.start, moves, read_arguments(form.split()).style)
        assert ours == theirs.partition(SOLVED)[0], form
        assert verify(theirs.encode(), game), form


def test_a_file_with_positions_says_where_it_starts():
    report = verify(
        fc_solve(deal(24, Rules(7)), "--stacks-num 7 --freecells-num 5").encode(), rules={"cells": 5}
    )
    assert report
    assert report.game.rules == Rules(7, 5)


def test_iteration_output_is_passed_over():
    assert verify(fc_solve(deal(24), "-p -i -s").encode(), 24)


@pytest.mark.parametrize("flags", ["-m -hoi -mi 20", "-m -sn -hoi -mi 20", "-hoi -mi 20", "-mi 20"])
def test_a_hint_or_a_failure_is_unfinished(flags):
    report = verify(fc_solve(deal(24), flags).encode(), 24)
    assert (report.verdict, report.move) == ("invalid", None)


def test_outputs_end_to_end_are_so_many_solutions():
    text = "".join(fc_solve(deal(number), f"{QUICK} -sam -p") for number in (1, 2, 3))
    assert [each.game.start for each in playthroughs(text.encode()) if each.report] == [
        deal(1),
        deal(2),
        deal(3),
    ]

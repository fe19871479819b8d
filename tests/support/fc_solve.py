"""Running the real fc-solve, where it is installed."""

import subprocess

import pytest

from surecell import PATIENCES, write_board
from surecell.standin.launcher import real_fc_solve

PROGRAM = real_fc_solve()
needs_fc_solve = pytest.mark.skipif(PROGRAM is None, reason="fc-solve is not installed")

# Each way that it prints a solution.
FORMS = ["", "-p", "-m", "-sam", "-sam -p -t", "-m -sn", "-m -snx", "-sam -p -sn", "-sam -snx"]


def fc_solve(start, flags=""):
    command = [PROGRAM, "--max-iters", "200000", "-sel", *flags.split()]
    return subprocess.run(
        command, input=write_board(start), capture_output=True, text=True, check=True
    ).stdout


def rule_flags(rules):
    if rules == PATIENCES["simple_simon"]:
        return "--game simple_simon"
    build = rules.build.replace("alternate-colour", "alternate_color")
    return (
        f"--stacks-num {rules.columns} --freecells-num {rules.cells} --sequences-are-built-by {build}"
        f" --empty-stacks-filled-by {rules.empty_column.replace('any', 'all')}"
        f" --sequence-move {rules.sequence_move} --decks-num {getattr(rules, 'decks', 1)}"
    )

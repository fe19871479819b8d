"""Every preset is solved, verified and certified; and the verdicts are fc-solve's.

For the full comparison, with its counts:

    SURECELL_COMPARED_DEALS=50 pytest tests/variants/test_verdicts.py -m slow -n 0 -s
"""

import os
from collections import defaultdict

import pytest

from support.fc_solve import fc_solve, needs_fc_solve
from surecell import PRESETS, Limits, Position, check, solve, verify, write_board
from surecell.game.games import numbered_game
from surecell.spec.rules import KING, SUITS, Card

DEALS = int(os.environ.get("SURECELL_COMPARED_DEALS", "3"))
SOLVITAIRES = {
    "stronghold",
    "siegecraft",
    "british_canister",
    "american_canister",
    "alpha_star",
    "delta_star",
}
FC_SOLVES = [name for name in PRESETS if name not in SOLVITAIRES]
LIMITS = Limits(max_positions=1_000_000)


def game_of(name, number):
    return numbered_game(number, layout=name)


def by_suits(rules, ranks):
    """Each suit in a column of its own, in this order of ranks."""
    columns = [tuple(Card(rank, suit) for rank in ranks) for suit in SUITS]
    return Position((0,) * 4, (None,) * rules.cells, (*columns, *[()] * (rules.columns - 4)))


@pytest.mark.parametrize("name", FC_SOLVES)
def test_each_preset_is_solved_and_verified_from_a_board(cli, name):
    board = write_board(by_suits(PRESETS[name], [*range(KING, 3, -1), 2, 3, 1]))
    ran = cli("solve", "-", "--game", name, "--fast", stdin=board)
    if PRESETS[name].cells == 0 and PRESETS[name].build == "suit":
        assert ran.status == 1  # No three can get off its two.
    elif PRESETS[name].empty_column != "none":
        assert cli("verify", "-", "--game", name, stdin=ran.out).status == 0
    easy = cli("solve", "-", "--game", name, stdin=write_board(by_suits(PRESETS[name], range(KING, 0, -1))))
    assert cli("verify", "-", "--game", name, stdin=easy.out).status == 0
    assert cli("verify", "-", "--cells", 3, "--columns", 7, stdin=easy.out).status == 1


@pytest.mark.parametrize(
    ("name", "number"), [("forecell", 1), ("seahaven_towers", 1), ("cruel", 1), ("fan", 1)]
)
def test_a_variants_evidence_is_bound_to_its_game(name, number):
    game, other = game_of(name, number), game_of(name, number + 1)
    result = solve(game, fast=True)
    if result.solution:
        assert verify(str(result.solution).encode(), game)
        assert not verify(str(result.solution).encode(), other)
    else:
        assert check(result.certificate.data, game)
        assert not check(result.certificate.data, other)


def their_verdict(output):
    if "This game is solveable." in output:
        return "solved"
    return "unwinnable" if "I could not solve this game." in output else "unknown"


@pytest.mark.slow
@needs_fc_solve
@pytest.mark.parametrize("name", [name for name in FC_SOLVES if PRESETS[name].columns <= 10])
def test_verdicts_are_those_of_fc_solve(name):
    # Its single-card moves are a complete search, except where runs move without limit.
    is_limited = PRESETS[name].sequence_move == "limited"
    searches = ["-to 01ABCDE"] if is_limited else ["-to 01ABCDE", ""]
    deals = defaultdict(list)
    for number in range(1, max(DEALS, 50) + 1):
        if number > DEALS and {("solved", "solved"), ("unwinnable", "unwinnable")} & deals.keys():
            break
        game = game_of(name, number)
        verdicts = [their_verdict(fc_solve(game.start, f"-g {name} -m -sn {flags}")) for flags in searches]
        theirs = "solved" if "solved" in verdicts else verdicts[0] if is_limited else "unknown"
        deals[solve(game, fast=True, limits=LIMITS).verdict, theirs].append(number)
    print(name, {f"{ours}/{theirs}": len(numbers) for (ours, theirs), numbers in sorted(deals.items())})
    print("undecided by us:", sorted(n for (ours, _), ns in deals.items() if ours == "unknown" for n in ns))
    assert not deals["solved", "unwinnable"]
    assert not deals["unwinnable", "solved"]
    assert is_limited or not deals["unknown", "solved"]
    assert deals["solved", "solved"] or deals["unwinnable", "unwinnable"]

"""Coq checks true theorems, and refuses false ones and broken checkers."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support import forgeries
from support.lengths import length_of
from surecell import InternalError, Rules, coq
from surecell.coq import theorems, toolchain
from surecell.spec.blind import CardClass
from surecell.spec.deals import deal

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("library")]


def test_a_certificate_is_proved_and_can_be_checked_again(cli):
    ran = cli("coq", "-", "-o", "Lost.v", "--deal", 3, "--cells", 0, stdin=forgeries.lost_deal().text())
    proved, stated, again = ran.out.splitlines()
    assert (ran.status, proved.split(". ")[0]) == (0, "Proved: deal 3 (cells=0) cannot be won")
    assert stated == "Theorem deal_3_unwinnable_with_0_cells : ~ winnable (ms_deal_with_cells 0 3)."
    printed = subprocess.check_output(shlex.split(again.split("again: ")[1]), text=True)
    assert printed == "Closed under the global context\n"


def test_a_board_with_some_classes_blind_is_proved():
    theorem = coq.prove(forgeries.lost_endgame(frozenset({CardClass(12, True), CardClass(13, False)})).text())
    assert theorem
    assert theorem.statement == "~ winnable start"


@pytest.mark.parametrize("forced", [False, True])
def test_a_certificate_under_other_rules_is_proved(forced):
    rules = Rules(3, 1, "suit", "kings", "unlimited")
    theorem = coq.prove(forgeries.closure_of(rules, forgeries.LOST, forced=forced).text(), run=False)
    assert theorem.statement == "~ winnable_under (Settings BySuit KingsOnly Unlimited) start"
    assert theorems.have_checked(theorem.source)


def test_a_certificate_about_length_is_proved(cli):
    rules = Rules(cells=1)
    data = length_of(rules, deal(2, rules), 69, number=2).binary()
    ran = cli("coq", "-", "--deal", 2, "--cells", 1, stdin=data)
    proved, stated = ran.out.splitlines()
    assert (ran.status, proved.split(". ")[0]) == (0, "Proved: deal 2 (cells=1) has no win of under 69 moves")
    assert stated.endswith("_69_with_1_cell : takes_at_least standard 69 (ms_deal_with_cells 1 2).")
    assert coq.prove(length_of(forgeries.SMALL, forgeries.LOST, 10_000, forced=False).text())


def test_a_run_that_moves_as_one_is_proved():
    solution = b"""surecell solution 1
rules columns=2 cells=0 build=alternate-colour empty-column=kings sequence-move=unlimited
start 13 13 11 12 ; ; KH KS QH ;
1. KS QH from column 1 to column 2
2. QH from column 2 to home
3. KS from column 2 to home
4. KH from column 1 to home
"""
    theorem = coq.prove(solution)
    assert theorem
    assert "check_solution" in refused(theorem.source, "Unlimited", "Limited")


def test_the_manuals_solution_is_proved(cli):
    assert cli("solve", 24, "-o", "24.txt", "--fast").status == 0
    ran = cli("coq", "24.txt", "-o", "Deal24.v")
    manual = (Path(__file__).parents[2] / "docs/coq.md").read_text()
    assert ran.status == 0
    assert "".join(ran.out.splitlines(keepends=True)[:2]) in manual


def test_standard_notation_is_proved_card_by_card(cli):
    assert cli("solve", 617, "-o", "617.txt", "--format", "standard").status == 0
    ran = cli("coq", "617.txt", "--deal", 617, "--json")
    assert (ran.status, ran.json["statement"], ran.json["proved"]) == (0, "winnable (ms_deal 617)", True)


def test_the_longest_solution_is_proved(cli, endgame_solution):
    *header, moves = endgame_solution.split("\n", 3)
    idle = ["KD from column 2 to column 3", "KD from column 3 to column 2"] * (theorems.MOST_MOVES // 2 - 3)
    moves = idle + [move.split(". ")[1] for move in moves.splitlines()]
    text = "\n".join([*header, *(f"{number}. {move}" for number, move in enumerate(moves, 1))])
    ran = cli("coq", "-", "--json", stdin=text)
    assert (len(moves), ran.status, ran.json["proved"]) == (theorems.MOST_MOVES, 0, True)


def refused(source, old, new):
    assert old in source
    with pytest.raises(InternalError) as error:
        theorems.have_checked(source.replace(old, new))
    return str(error.value)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("; (Cell 2, Home, 1)", ""),
        ("(Column 1, Cell 1, 1)", "(Column 1, Cell 1, 1); (Cell 1, Cell 2, 1); (Cell 2, Cell 1, 1)"),
        ("winnable start", "winnable_under (Settings AlternateColour NoCard Limited) start"),
    ],
    ids=["unfinished", "a taken cell", "other rules"],
)
def test_the_kernel_refuses_a_wrong_solution(endgame_solution, old, new):
    source = " ".join(coq.prove(endgame_solution.encode(), run=False).source.split())
    assert "check_solution" in refused(source, old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(Foundations 11 9 8 7)\n  [None]", "(Foundations 11 9 8 7)\n  [None; None; None; None]"),
        (" ForcedNone {size}.", " ForcedNone 1."),
    ],
    ids=["a winnable start", "an open set"],
)
def test_the_kernel_refuses_a_wrong_certificate(old, new):
    theorem = coq.prove(forgeries.lost_endgame().text(), run=False)
    assert "check_certificate" in refused(theorem.source, old.format(size=theorem.report.positions), new)


def test_an_admitted_proof_is_refused(endgame_solution):
    source = coq.prove(endgame_solution.encode(), run=False).source
    assert "rests on an assumption" in refused(source, "\nQed.", "\nAdmitted.")


# Each is a checker that accepts something false: the file to break, and those to compile after it.
# The last one's proof must then fail.
BROKEN = {
    "no move to a cell": ("Blind", "None => [Some f :: others]", "None => []", "Simulation"),
    "no move to an empty column": ("Blind", "[], true => false", "[], _ => false", "Simulation"),
    "no run moves": ("Blind", "if is_unlimited game then", "if false then", "Simulation"),
    "every move home is safe": ("Blind", "f) (is_up s)) suits", "f) true) suits", "Simulation"),
    "a suitless card need fit one foundation": (
        "Blind",
        "if forallb is_up",
        "if existsb is_up",
        "Simulation",
    ),
    "blind under building by suit": ("Certificate", "blind r true || blind r false", "false", "Certificate"),
    "a card waits for higher ones": ("Bound", "Gt => false | _ => true", "Lt => false | _ => true", "Bound"),
    "a pair need wait one way": ("Bound", "then waits_for t s else false", "then true else false", "Bound"),
    "a partner is used twice": ("Bound", "waiting_pairs most others", "waiting_pairs most rest", "Bound"),
    "a member may cost more": ("Shortest", "listed <=? cost", "listed <=? 1 + cost", "Shortest"),
    "a win may be cheap": ("Shortest", "v)) (at_least <=? cost)", "v)) true", "Shortest"),
    "runs count as one move": ("Shortest", "negb (is_unlimited game)", "true", "Shortest"),
    "a suitless card has one suit": ("Blind", "[Diamonds; Hearts]", "[Diamonds]", "Simulation"),
    "a win may be a member": ("Certificate", "negb (all_home (view_home v))", "true", "Certificate"),
    "a card may be doubled": ("Deck", "then 0 else 1) deck", "then 0 else 2) deck", "Deck"),
    "hearts pass for diamonds": ("Members", "Heart => f 2", "Heart => f 1", "Members"),
    "any card goes home": ("Solution", "if value (rank_of c) =? 1 +", "if 0 <=? 1 +", "Solution"),
    "no card comes back": ("Views", "| WorryBack, Some r =>", "| Stay, Some r =>", "Allowed Following"),
    "no built card goes home": ("Views", "Known Built => true", "Known Built => false", "Allowed"),
    "no untracked card goes home": ("Views", "=? 1 + cards_home h", "=? cards_home h", "Allowed Following"),
    "a waste card only goes home": (
        "Views",
        "(to_be_built c, after); (to_be_next c",
        "(to_be_next c",
        "Allowed Following",
    ),
    "any card counts as built": (
        "Views",
        "if fitsb (tableau game) c [] then",
        "if true then",
        "Allowed Following",
    ),
    "an untracked card has left the stock": ("Views", "None => NotShowing", "None => BuiltOrHome", "Allowed"),
    "a card that can be home is": ("Pass", "AtHome => [AtHome; Built]", "AtHome => [AtHome]", "Pass"),
    "twins do not share": ("Counting", "(c + s - (d' + h')) +", "(c - d') + (s - h') +", "Counting"),
    "the last card is passed over": ("Talon", "(if none_counted rest ||", "(if false ||", "Talon"),
    "a member may reach less": (
        "Talon",
        "| PassedOver, PassedOver |",
        "| PassedOver, (PassedOver | InReach) |",
        "Talon",
    ),
    "a won view may be a member": ("Closed", "negb (looks_won v)", "true", "Closed"),
    "a stock is redealt early": ("Replay", "Redeal, Layout h piles []", "Redeal, Layout h piles _", "Replay"),
}


@pytest.mark.parametrize(("name", "old", "new", "later"), BROKEN.values(), ids=BROKEN)
def test_a_broken_checker_cannot_be_proved_sound(library, tmp_path, name, old, new, later):
    copy = shutil.copytree(library, tmp_path / "copy")
    broken = copy / f"{name}.v"
    source = broken.read_text()
    assert source.count(old) == 1
    broken.write_text(source.replace(old, new))
    *sound, failing = dict.fromkeys([name, *later.split()])
    for each in sound:
        toolchain.coqc(copy / f"{each}.v", copy)
    done = subprocess.run(
        ["coqc", "-Q", ".", "Surecell", f"{failing}.v"], cwd=copy, capture_output=True, text=True
    )
    assert done.returncode == 1
    # The definitions still make sense: it is a proof that fails.
    line = int(done.stderr.split("line ")[1].split(",")[0])
    before = "\n".join((copy / f"{failing}.v").read_text().splitlines()[:line])
    assert before.rfind("Proof.") > before.rfind("Definition ")

"""A report leads to the bug."""

from support.move_functions import FAULTY, counts_destination
from surecell import Move
from surecell.movetest import check_moves

EAGER = FAULTY["autoplay of every card"][2]


def test_eager_autoplay_is_blamed_for_what_it_sent_home():
    line = "6 4 7 10;KC JH JD 8D;9D 9C 8C 7D KS KD 8H;TH;QH;KH;JS TD;QS JC TC;QC QD;9H 5D 6D 7C"
    report = check_moves(EAGER, claim="keeps-wins", positions=[line])
    found = report.counterexample
    assert (found.fault, found.move) == ("loses-win", "7C from column 8 to column 1")
    assert "but then sends 7C 8H home" in found.reason
    assert "Offers:   8H from column 1 to home, then sends 7C home" in str(report)
    assert "Missing" not in str(report)


def test_a_missing_move_comes_with_what_was_offered():
    line = "13 13 11 13 ; ; KH QH" + " ;" * 7
    report = check_moves(FAULTY["only kings fill a column"][2], positions=[line])
    assert report.counterexample.move == "QH from column 1 to column 2"
    assert set(report.counterexample.offers) == {"QH from column 1 to home", "QH from column 1 to cell 1"}
    assert "Offers:   nothing" in str(check_moves(lambda _: [], positions=[line]))


def test_autoplay_is_named_under_exact_too():
    found = check_moves(EAGER, positions=["13 13 11 13 ; ; KH QH" + " ;" * 7]).counterexample
    assert (found.fault, found.move) == ("compound", "QH from column 1 to home, then sends KH home")


def test_exact_points_to_exact_runs_only_if_nothing_else_is_wrong():
    line = "10 10 10 9 ; KH KC QC KD ; ; ; QS ; QD ; JS ; JH KS QH JC ; JD ; TS"
    found = check_moves(counts_destination, positions=[line]).counterexample
    assert found.suits is None
    assert "over the limit" in found.reason
    assert (
        check_moves(FAULTY["runs are not single moves"][2], positions=[line]).counterexample.suits
        == "exact-runs"
    )


def test_an_illegal_move_in_a_list_is_named_after_those_that_lead_to_it():
    moves = [Move.parse("column 1 to cell 1"), Move.parse("column 1 to home")]
    found = check_moves(lambda _: [moves], positions=["13 13 11 13 ; ; KH QH" + " ;" * 7]).counterexample
    assert found.move == "QH from column 1 to cell 1, then KH from column 1 to home"


def test_a_position_that_is_won_already_keeps_its_win():
    assert check_moves(EAGER, claim="keeps-wins", positions=["13 13 13 13 ;" + " ;" * 8])

"""An order may change the time and the solution, never the verdict."""

import pytest

import surecell
from surecell.answers.solving import ORDERS


def fewest_cards_out(position):
    return sum(map(len, position.columns)) + 2 * sum(card is not None for card in position.cells)


EVERY_ORDER = [*ORDERS, fewest_cards_out]


@pytest.mark.parametrize("order", EVERY_ORDER)
def test_every_order_gives_the_same_verdicts(order):
    verdicts = [surecell.solve(number, fast=True, order=order).verdict for number in (1, 2, 1941, 781948, -1)]
    assert verdicts == ["solved"] * 3 + ["unwinnable"] * 2


def test_orders_give_different_solutions():
    solutions = {surecell.solve(24, fast=True, order=order).solution for order in EVERY_ORDER}
    assert len(solutions) == len(EVERY_ORDER)


def test_a_seed_fixes_the_solution():
    def solution(seed):
        return surecell.solve(24, fast=True, order="random", seed=seed).solution

    assert solution(7) == solution(7) != solution(8)
    assert solution(-(10**30)) == solution(-(10**30))


def test_a_scoring_function_decides_what_is_tried_next():
    def solution(score):
        return surecell.solve(3, fast=True, order=score).solution

    assert solution(fewest_cards_out) != solution(lambda position: -sum(position.home))


def test_a_scoring_function_that_raises_is_heard():
    with pytest.raises(ZeroDivisionError):
        surecell.solve(1, order=lambda position: 1 / 0)


def test_an_unknown_order_is_refused():
    with pytest.raises(surecell.InputError, match=r"'best'.*tuned, random"):
        surecell.solve(1, order="best")

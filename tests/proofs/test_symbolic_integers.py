"""Terms must mean what Python means, and paths must cover every input."""

import operator

import pytest
from hypothesis import given, settings, strategies as st

pytest.importorskip("z3")

from surecell.proofs.symbolic.paths import Unmet, assume, explore, merged
from surecell.proofs.symbolic.terms import choose, every, implies, number, same, some
from surecell.spec.rules import Card

WORDS = st.integers(0, 63).flatmap(lambda bits: st.integers(-(2**bits), 2**bits - 1))
ANY_OPERANDS = ["add", "sub", "mul", "and_", "or_", "xor", "eq", "ne", "lt", "le", "gt", "ge"]
SECOND_OPERANDS = {
    **dict.fromkeys(ANY_OPERANDS, WORDS),
    **dict.fromkeys(["lshift", "rshift"], st.integers(0, 63)),
    **dict.fromkeys(["floordiv", "mod"], st.integers(1, 2**20)),
}


def results_of(function):
    return [result for _, result in explore(function)]


def values_of(function):
    return sorted(results_of(lambda: operator.index(function())))


def fixed(value):
    return number("fixed", value, value)


@pytest.mark.parametrize("name", SECOND_OPERANDS)
@settings(max_examples=12)
@given(data=st.data())
def test_arithmetic_is_that_of_a_signed_word(name, data):
    operation, one, other = getattr(operator, name), data.draw(WORDS), data.draw(SECOND_OPERANDS[name])
    expected = (operation(one, other) + 2**63) % 2**64 - 2**63
    operands = [(fixed(one), other), (fixed(one), fixed(other))]
    if name not in ("floordiv", "mod"):
        operands.append((one, fixed(other)))
    found = results_of(lambda: [operator.index(operation(*pair)) for pair in operands])
    assert found == [[expected] * len(operands)]


@pytest.mark.parametrize("name", ANY_OPERANDS)
def test_no_result_is_too_wide_for_its_formula(name):
    operation = getattr(operator, name)

    def agrees():
        one, other = number("one", -4, 3), number("other", -2, 1)
        return operator.index(operation(one, other)) == operation(int(one), int(other))

    assert results_of(agrees) == [True] * 32


@pytest.mark.parametrize(
    ("least", "most"), [(0, 0), (0, 1), (0, 7), (0, 8), (1, 13), (5, 5), (-3, 2), (-8, -6)]
)
def test_an_input_takes_every_value_of_its_range_and_no_other(least, most):
    assert values_of(lambda: number("x", least, most)) == list(range(least, most + 1))


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: (x > 1 and y > 1) or not x,
        lambda x, y: x in (1, y),
        lambda x, y: (x, 1) == (2, y),
        lambda x, y: max(x, y) - sorted([y, 2, x])[1],
        lambda x, y: (5, 6, 7, 8)[x] + len(range(y)),
        lambda x, y: (x == 1) + (y == 1) + ((x == 2) != (y == 3)) - ~x + -y,
        lambda x, y: choose(x, y, -9) + some([x > 2, y < 1]) + 2 * implies(x, y) + 4 * same((x, 1), [y, x]),
    ],
)
@pytest.mark.parametrize("wrap", [lambda function: function, merged])
def test_ordinary_python_gives_the_same_answers_as_on_integers(function, wrap):
    wrapped = wrap(function)

    def run():
        x, y = number("x", 0, 3), number("y", 0, 3)
        return int(wrapped(x, y)), int(x), int(y)

    assert sorted(results_of(run)) == sorted((function(x, y), x, y) for x in range(4) for y in range(4))


def test_a_rare_branch_is_found():
    found = results_of(lambda: "rare" if number("x", 0, 2**40) * 3 == 3 * 987654321 else "common")
    assert sorted(found) == ["common", "rare"]


def test_merging_makes_one_path_of_a_card_and_one_for_each_list():
    card = merged(lambda x: Card(1, 2) if x > 5 else Card(x, 3))
    assert len(results_of(lambda: card(number("x", 0, 9)))) == 1
    assert values_of(lambda: sum(card(number("x", 4, 9)))) == [3, 7, 8]
    parity = merged(lambda x: [int(x) % 2])
    assert sorted(results_of(lambda: parity(number("x", 0, 9)))) == [[0], [1]]


def test_a_premise_cannot_be_caught_by_the_code_under_proof():
    def run():
        try:
            assume(number("x", 0, 1))
        except Exception:
            return "caught"
        return "met"

    assert set(results_of(run)) == {Unmet, "met"}


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda x: {x}, TypeError),
        (lambda x: x == "1", TypeError),
        (lambda x: x + 2**63, OverflowError),
        (lambda x: 1 << x, ArithmeticError),
        (lambda x: x // x, ArithmeticError),
    ],
)
def test_what_a_word_cannot_stand_for_raises(function, error):
    with pytest.raises(error):
        results_of(lambda: every([function(number("x", 0, 64))]))

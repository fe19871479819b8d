"""Symbolic integers that ordinary Python can compute with.

A Term is a signed 64-bit word, as in compiled code. Arithmetic builds a Z3 formula. Wherever Python
needs a definite answer (`if`, `and`, `not`, `in`, tuple `==`, an index), the Term gives its value in
the example that the current Path follows, and the Path notes what was asked. A Term has no hash, so a
set or a dictionary of them raises rather than goes wrong.
"""

import operator
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import z3  # type: ignore[import-untyped]

BITS = 64

Value = Any
"""A Term, or a plain integer or truth value."""


class Example:
    """A value for every input: those of a Z3 model, completed where it leaves one open."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.known: dict[object, int] = {}

    def value_of(self, term: Value) -> int:
        if not isinstance(term, Term):
            return int(term)
        if term.key not in self.known:
            value = self.model.eval(term.formula, model_completion=True)
            self.known[term.key] = int(z3.is_true(value)) if term.is_truth else value.as_signed_long()
        return self.known[term.key]


class Path:
    """One run of some code. Every input that meets all its conditions would take the same branches."""

    def __init__(self, example: Example) -> None:
        self.example = example
        self.conditions: dict[object, Term] = {}

    def note(self, condition: "Term") -> None:
        self.conditions[condition.key] = condition


RUNNING: list[Path] = []
INPUTS: dict[str, "Term"] = {}


# The bits that a result needs, from those of its operands. A formula is no wider than that, because Z3
# spends its time on bits. Only what would need more than BITS wraps.
RESULT_BITS: dict[Any, Callable[[int, int], int]] = {
    operator.add: lambda one, other: max(one, other) + 1,
    operator.sub: lambda one, other: max(one, other) + 1,
    operator.mul: operator.add,
    operator.lshift: lambda one, other: one + (1 << other - 1),
}


def _binary(operation: Callable[[Any, Any], Any], reflected: bool = False) -> Any:
    def on_words(one: Value, other: Value) -> Any:
        bits = min(BITS, RESULT_BITS.get(operation, max)(bits_in(one), bits_in(other)))
        return operation(as_word(one, bits), as_word(other, bits))

    def method(self: "Term", other: Value) -> Value:
        if not isinstance(other, Term | int):
            raise TypeError(f"a symbolic integer met {other!r}")
        one, other = (other, self) if reflected else (self, other)
        if operation in (operator.lshift, operator.rshift) and not every([other >= 0, other < BITS]):
            raise ArithmeticError("a shift is out of range")
        if operation in (operator.mod, _floor_divide) and other <= 0:
            raise ArithmeticError("a divisor is not positive")
        return made(on_words, one, other)

    return method


def _floor_divide(one: Any, other: Any) -> Any:
    """Z3's `%` agrees with Python's, but its `/` rounds towards zero."""
    return z3.If(one >= 0, z3.UDiv(one, other), ~z3.UDiv(~one, other))


class Term:
    """A word, or a truth value that counts as 0 or 1. `inputs` names what it depends on."""

    def __init__(self, formula: Any, inputs: frozenset[str]) -> None:
        self.formula, self.inputs = formula, inputs
        self.is_truth = isinstance(formula, z3.BoolRef)
        self.bits: int = 2 if self.is_truth else formula.size()
        self.key = object()

    def __bool__(self) -> bool:
        answer = RUNNING[-1].example.value_of(self) != 0
        RUNNING[-1].note(self if answer else negated(self))
        return answer

    def __index__(self) -> int:
        value = RUNNING[-1].example.value_of(self)
        RUNNING[-1].note(self == value)
        return value

    def __neg__(self) -> Value:
        return 0 - self

    def __abs__(self) -> Value:
        return choose(self < 0, -self, self)

    def __invert__(self) -> Value:
        return self ^ -1

    __add__, __radd__ = _binary(operator.add), _binary(operator.add, reflected=True)
    __sub__, __rsub__ = _binary(operator.sub), _binary(operator.sub, reflected=True)
    __mul__, __rmul__ = _binary(operator.mul), _binary(operator.mul, reflected=True)
    __and__, __rand__ = _binary(operator.and_), _binary(operator.and_, reflected=True)
    __or__, __ror__ = _binary(operator.or_), _binary(operator.or_, reflected=True)
    __xor__, __rxor__ = _binary(operator.xor), _binary(operator.xor, reflected=True)
    __lshift__, __rlshift__ = _binary(operator.lshift), _binary(operator.lshift, reflected=True)
    __rshift__, __rrshift__ = _binary(operator.rshift), _binary(operator.rshift, reflected=True)
    __floordiv__, __mod__ = _binary(_floor_divide), _binary(operator.mod)
    __eq__: Any = _binary(operator.eq)
    __ne__: Any = _binary(operator.ne)
    __lt__, __le__ = _binary(operator.lt), _binary(operator.le)
    __gt__, __ge__ = _binary(operator.gt), _binary(operator.ge)
    __hash__ = None  # type: ignore[assignment]


def bits_in(value: Value) -> int:
    """The bits that hold a value, its sign included."""
    if isinstance(value, Term):
        return value.bits
    bits = (~value if value < 0 else value).bit_length() + 1
    if bits > BITS:
        raise OverflowError(f"{value} does not fit in a word")
    return int(bits)


_constant = cache(z3.BitVecVal)


def as_word(value: Value, bits: int) -> Any:
    if not isinstance(value, Term):
        return _constant(int(value), bits)
    if value.is_truth:
        return z3.If(value.formula, _constant(1, bits), _constant(0, bits))
    return value.formula if value.bits == bits else z3.SignExt(bits - value.bits, value.formula)


def as_truth(value: Value) -> Any:
    if not isinstance(value, Term):
        return z3.BoolVal(bool(value))
    return value.formula if value.is_truth else value.formula != _constant(0, value.bits)


_MADE: dict[tuple[object, ...], Term] = {}


def made(formula_of: Callable[..., Any], *operands: Value) -> Term:
    """The Term for an operation. Each is built once, since most paths repeat most of an earlier one."""
    key = (formula_of, *[each.key if isinstance(each, Term) else each for each in operands])
    if key not in _MADE:
        inputs = frozenset[str]().union(*(each.inputs for each in operands if isinstance(each, Term)))
        _MADE[key] = Term(formula_of(*operands), inputs)
    return _MADE[key]


@cache
def number(name: str, least: int, most: int) -> Value:
    """An input that is any integer from `least` to `most`. The range is built in, so needs no premise."""
    name = f"{name} ({least} to {most})"
    word = z3.BitVec(name, max(bits_in(least), bits_in(most)))
    if least >= 0:  # Said outright, so that Z3 need not find out that the sign is 0.
        word = z3.ZeroExt(1, z3.BitVec(name, max(1, most.bit_length())))
    if not (least == 0 < most and most & (most + 1) == 0):  # Else every pattern of bits is in range.
        word = z3.If(z3.And(word >= least, word <= most), word, least)
    INPUTS[name] = Term(word, frozenset([name]))
    return INPUTS[name]


# Logic that does not branch. Claims are written with it, so that they add no paths of their own.


def _not(value: Value) -> Any:
    return z3.Not(as_truth(value))


def _and(*values: Value) -> Any:
    # As z3.And, whose checks of its arguments' sorts would take a tenth of all the time.
    formulas, context = [as_truth(value) for value in values], z3.main_ctx()
    array = (z3.Ast * len(formulas))(*(formula.as_ast() for formula in formulas))
    return z3.BoolRef(z3.Z3_mk_and(context.ref(), len(formulas), array), context)


def _if(condition: Value, one: Value, other: Value) -> Any:
    bits = max(bits_in(one), bits_in(other))
    return z3.If(as_truth(condition), as_word(one, bits), as_word(other, bits))


def negated(value: Value) -> Value:
    return made(_not, value) if isinstance(value, Term) else not value


def every(values: Iterable[Value]) -> Value:
    terms = []
    for value in values:
        if isinstance(value, Term):
            terms.append(value)
        elif not value:
            return False
    return made(_and, *terms) if terms else True


def some(values: Iterable[Value]) -> Value:
    return negated(every(map(negated, values)))


def implies(premise: Value, conclusion: Value) -> Value:
    return some([negated(premise), conclusion])


def choose(condition: Value, one: Value, other: Value) -> Value:
    """`one if condition else other`."""
    if one is other or not isinstance(condition, Term):
        return one if one is other or condition else other
    return made(_if, condition, one, other)


def same(one: Any, other: Any) -> Value:
    """`one == other`, for integers, None and sequences of them."""
    if one is other:
        return True
    if isinstance(one, tuple | list) and isinstance(other, tuple | list):
        return len(one) == len(other) and every(map(same, one, other))
    return one is not None and other is not None and one == other

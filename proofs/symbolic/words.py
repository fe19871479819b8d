"""What the solver's helpers need to run on symbolic words."""

from typing import Any

import z3  # type: ignore[import-untyped]

from surecell.kernels import bits
from surecell.proofs.symbolic.patching import Function
from surecell.proofs.symbolic.terms import BITS, Term, Value, as_word, made


def _bits_of(word: Value) -> list[Any]:
    return [z3.Extract(bit, bit, as_word(word, BITS)) for bit in range(BITS - 1)]


def _count(word: Value) -> Any:
    counts = _bits_of(word)
    while len(counts) > 1:
        counts = [z3.ZeroExt(1, count) for count in counts]
        counts = [
            counts[i] + counts[i + 1] if i + 1 < len(counts) else counts[i] for i in range(0, len(counts), 2)
        ]
    return z3.ZeroExt(1, counts[0])


def _length(word: Value) -> Any:
    length = z3.BitVecVal(0, 7)
    for number, bit in enumerate(_bits_of(word), 1):
        length = z3.If(bit == 1, number, length)
    return length


def count_bits(word: Value) -> Value:
    if word < 0:
        raise ArithmeticError("plain and compiled code disagree on a negative word")
    return made(_count, word) if isinstance(word, Term) else word.bit_count()


def highest_bit(word: Value) -> Value:
    if word < 0:
        raise ArithmeticError("plain and compiled code disagree on a negative word")
    return (made(_length, word) if isinstance(word, Term) else word.bit_length()) - 1


def lowest_bit(word: Value) -> Value:
    if word == 0:
        raise ArithmeticError("0 has no lowest bit")
    return highest_bit(word & -word)


MODEL = "kernels.bits.count_bits, lowest_bit and highest_bit"
STAND_INS: dict[Function, Function] = {
    bits.count_bits: count_bits,
    bits.lowest_bit: lowest_bit,
    bits.highest_bit: highest_bit,
    int: lambda word: word + 0,  # The solver only ever converts what is a word or a truth value already.
}

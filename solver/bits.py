"""Operations on the bits of a word: plain Python when called directly, one instruction when compiled."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from surecell.kernels.jit import OPTIONS, inlined


def count_bits(word: int) -> int:
    return int(word).bit_count()


def lowest_bit(word: int) -> int:
    """The number of the lowest set bit, of which there must be one."""
    return int(word & -word).bit_length() - 1


def highest_bit(word: int) -> int:
    """The number of the highest set bit, or -1."""
    return int(word).bit_length() - 1


def prefetch(array: Any, index: int) -> None:
    """Ask the processor to start fetching an element that will soon be read."""


@inlined
def mixed(state: int, word: int) -> int:
    """One round of a hash. The product wraps at 64 bits, so this has a meaning only when compiled."""
    state = (state ^ word) * 0x2545F4914F6CDD1D
    return state ^ ((state >> 32) & 0xFFFFFFFF)


def _compile_as(function: Any, instructions: Any) -> None:
    def signature(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, values: instructions(builder, values[0])

    compiled = intrinsic(signature)
    overload(function, jit_options=OPTIONS, strict=False)(lambda word: lambda word: compiled(word))


_compile_as(count_bits, lambda builder, word: builder.ctpop(word))
_compile_as(lowest_bit, lambda builder, word: builder.cttz(word, cgutils.false_bit))
_compile_as(
    highest_bit, lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, cgutils.false_bit))
)


def _prefetch_signature(typing_context: Any, array: Any, index: Any) -> Any:
    def instructions(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, number(0), number(3), number(1)])  # Read, keep close, data.

    return types.void(array, types.int64), instructions


_prefetch = intrinsic(_prefetch_signature)
overload(prefetch, jit_options=OPTIONS, strict=False)(
    lambda array, index: lambda array, index: _prefetch(array, index)
)

"""The instructions that stand for the functions of bits.py. Every target must have them or their like."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from surecell.kernels import bits


def on_a_word(instructions: Any) -> Any:
    def signature(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, values: instructions(builder, values[0])

    compiled = intrinsic(signature)
    return lambda word: compiled(word)


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    def instructions(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, number(0), number(3), number(1)])  # Read, keep close, data.

    return types.void(array, types.int64), instructions


COMPILED_AS: dict[Any, Any] = {
    bits.count_bits: on_a_word(lambda builder, word: builder.ctpop(word)),
    bits.lowest_bit: on_a_word(lambda builder, word: builder.cttz(word, cgutils.false_bit)),
    bits.highest_bit: on_a_word(
        lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, cgutils.false_bit))
    ),
    bits.prefetch: lambda array, index: prefetch(array, index),
}

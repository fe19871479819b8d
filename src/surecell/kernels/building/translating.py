"""Kernels in Numba's hands: compiled for this process, or translated to LLVM's language with an entry."""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import unwrap
from itertools import count
from types import FunctionType
from typing import Any

import numba
import numpy as np
from llvmlite import binding as llvm, ir
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import overload

from surecell.kernels.building.emitting import CHECKS_BOUNDS
from surecell.kernels.building.intrinsics import COMPILED_AS
from surecell.kernels.inlining import CALLED
from surecell.kernels.loading.reach import reached
from surecell.kernels.loading.signatures import Array, Group, Kind, flattened, nested, signature_of

# Compiled code allocates nothing, so it can do without reference counts, which cost more than a move.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
NUMBERS = {int: types.int64, bool: types.boolean, float: types.float64}
WORD = ir.IntType(64)


def type_of(kind: Kind | None) -> Any:
    match kind:
        case None:
            return types.none
        case Array(element, itemsize, dimensions):
            return types.Array(getattr(types, f"{element}{8 * itemsize}"), dimensions, "C")
        case Group(named, parts):
            return types.BaseTuple.from_types([type_of(part) for part in parts], named)
    return NUMBERS[kind]


@cache
def register(function: FunctionType) -> None:
    """Let compiled code call a plain function."""
    body = COMPILED_AS.get(function, unwrap(function))
    options = {**OPTIONS, "forceinline": function not in CALLED}
    overload(function, jit_options=options, strict=False)(lambda *arguments, **named: body)


def dispatcher_of(kernel: FunctionType, **options: bool) -> Any:
    """Compiled to take all its arguments as one tuple. Its callers among the kernels share the work."""
    for function in reached(kernel):
        register(function)
    arguments, result = map(type_of, signature_of(unwrap(kernel)))
    return numba.njit(result(arguments), **OPTIONS, **options)(lambda arguments: kernel(*arguments))


def just_in_time(kernel: FunctionType) -> Callable[..., Any]:
    """The kernel as Numba itself runs it. This uses none of Numba's internals."""
    compiled, arguments = dispatcher_of(kernel, nogil=True), signature_of(unwrap(kernel)).arguments

    def call(*values: Any) -> Any:
        flat = flattened(arguments, values, [])
        typed = (np.asarray(each) if isinstance(each, memoryview) else each for each in flat)
        return compiled(nested(arguments, typed))

    return call


def put_off_optimising() -> None:
    """For a process that only builds libraries.

    Numba would optimise each helper, and again in each caller, all for this very processor. That takes
    far longer than doing it once at the end, for the target.
    """
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
    from numba.np import arrayobj

    for step in ("_optimize_functions", "_optimize_final_module", "_finalize_specific"):
        setattr(JITCodeLibrary, step, lambda *_: None)
    JITCPUCodegen.set_env = lambda *_: None  # It would have machine code made of each, never to be run.
    # No kernel counts from an array's end. Allowing for it would take a third of some loops' time.
    arrayobj.fix_integer_index = lambda context, builder, kind, index, _: context.cast(
        builder, index, kind, types.intp
    )


def put_off_choosing_bounds_checks() -> None:
    """For the same process. Each check depends on a flag that the target sets: one translation serves all."""

    def check(context: Any, builder: Any, index: Any, length: Any, axis: Any = None) -> None:
        module = builder.module
        flag = module.globals.get(CHECKS_BOUNDS) or ir.GlobalVariable(module, cgutils.bool_t, CHECKS_BOUNDS)
        is_outside = builder.icmp_unsigned(">=", index, length)  # Unsigned, a negative one is too large.
        with cgutils.if_unlikely(builder, builder.and_(builder.load(flag), is_outside)):
            context.call_conv.return_exc(builder)

    numba.config.BOUNDSCHECK, cgutils.do_boundscheck = 1, check


def translated(kernel: FunctionType, name: str) -> Any:
    """A module with `int32 name(int64 *block)`, which returns 0 unless the kernel raised an exception."""
    (compiled,) = dispatcher_of(kernel, no_cpython_wrapper=True).overloads.values()
    context = compiled.target_context
    (arguments,), result = compiled.signature.args, compiled.signature.return_type
    module = context.create_module(name)
    entry = ir.Function(module, ir.FunctionType(cgutils.int32_t, [WORD.as_pointer()]), name)
    builder = ir.IRBuilder(entry.append_basic_block())

    def words() -> Iterator[Any]:
        return (builder.gep(entry.args[0], [WORD(index)]) for index in count())

    def as_pointer(word: Any, kind: Any) -> Any:
        return builder.bitcast(word, context.get_data_type(kind).as_pointer())

    def read(kind: Any, block: Iterator[Any]) -> Any:
        if isinstance(kind, types.BaseTuple):
            return context.make_tuple(builder, kind, [read(part, block) for part in kind])
        if not isinstance(kind, types.Array):
            return context.unpack_value(builder, kind, as_pointer(next(block), kind))
        array, element = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
        address, *shape = (builder.load(next(block)) for _ in range(1 + kind.ndim))
        strides = [WORD(kind.dtype.bitwidth // 8)]
        for length in reversed(shape[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        data = builder.inttoptr(address, element.as_pointer())
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()

    def write(kind: Any, value: Any, block: Iterator[Any]) -> None:
        if isinstance(kind, types.BaseTuple):
            for index, part in enumerate(kind):
                write(part, builder.extract_value(value, index), block)
        elif kind != types.none:
            context.pack_value(builder, kind, value, as_pointer(next(block), kind))

    body = context.declare_function(module, compiled.fndesc)
    status, value = context.call_conv.call_function(
        builder, body, result, [arguments], [read(arguments, words())]
    )
    write(result, value, words())
    builder.ret(builder.zext(status.is_error, cgutils.int32_t))
    with global_compiler_lock:
        whole = llvm.parse_assembly(str(module))
        whole.link_in(compiled.library._get_module_for_linking(), preserve=True)
    return whole

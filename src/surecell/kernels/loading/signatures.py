"""A kernel's signature, read from its annotations, and the block of words that carries a call.

A number takes one word, an array its address and then its shape, and a tuple its parts in order.
The results come back at the start of the same block.
"""

import ctypes
import struct
from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args, get_origin

NUMBERS = {int: "q", bool: "?7x", float: "d"}  # How `struct` writes each in a word.
ELEMENTS = {"int": "bhilq", "uint": "BHILQ", "float": "fd"}


class Array(NamedTuple):
    """Writable, with its rows end to end."""

    element: str  # A key of ELEMENTS.
    itemsize: int
    dimensions: int


class Group(NamedTuple):
    named: Any  # The class of a NamedTuple, or None.
    parts: tuple["Kind", ...]


Kind: TypeAlias = type | Array | Group


class Signature(NamedTuple):
    arguments: Group
    result: Kind | None


def signature_of(function: FunctionType) -> Signature:
    """Raises TypeError on any gap."""
    code, annotations = function.__code__, function.__annotations__

    def kind(name: str) -> Kind:
        return kind_of(annotations.get(name, "a missing annotation"), f"{function.__qualname__}: {name}")

    arguments = Group(None, tuple(map(kind, code.co_varnames[: code.co_argcount])))
    result = None if annotations.get("return", ...) is None else kind("return")
    if result and any(isinstance(leaf, Array) for leaf in leaves(result)):
        raise TypeError(f"{function.__qualname__}: a kernel returns only numbers")
    return Signature(arguments, result)


def kind_of(annotation: Any, place: str) -> Kind:
    if annotation in NUMBERS:
        return type(annotation())
    if get_origin(annotation) is Annotated:
        code, dimensions = (*get_args(annotation), 1)[1:3]
        for element, codes in ELEMENTS.items():
            if code in tuple(codes):
                return Array(element, struct.calcsize(code), dimensions)
    if get_origin(annotation) is tuple:
        return Group(None, tuple(kind_of(part, place) for part in get_args(annotation)))
    if hasattr(annotation, "_fields"):
        fields = annotation.__annotations__.items()
        return Group(annotation, tuple(kind_of(part, f"{place}.{name}") for name, part in fields))
    raise TypeError(f"{place}: a kernel takes numbers, arrays by their aliases and tuples, not {annotation}")


def leaves(kind: Kind) -> Iterator[type | Array]:
    if isinstance(kind, Group):
        for part in kind.parts:
            yield from leaves(part)
    else:
        yield kind


def flattened(group: Group, values: Sequence[Any], flat: list[Any]) -> list[Any]:
    """Add the numbers and the arrays of `values` to `flat`. Compiled code would not notice a wrong array."""
    if len(values) != len(group.parts):
        raise TypeError(f"{len(group.parts)} values are wanted, not {len(values)}")
    for kind, value in zip(group.parts, values, strict=True):
        if isinstance(kind, Group):
            flattened(kind, value, flat)
        elif isinstance(kind, Array):
            view = memoryview(value)
            if (
                view.format.lstrip("@") not in ELEMENTS[kind.element]
                or (view.itemsize, view.ndim) != kind[1:]
                or view.readonly
                or not view.c_contiguous
            ):
                raise TypeError(f"a writable, contiguous {kind} is wanted, not {described(view)}")
            flat.append(view)
        else:
            flat.append(value)
    return flat


def described(view: memoryview) -> str:
    flaws = "read-only " * view.readonly + "strided " * (not view.c_contiguous)
    return f"a {flaws}one of {view.format!r} with the shape {view.shape}"


def nested(kind: Kind, flat: Iterator[Any]) -> Any:
    if not isinstance(kind, Group):
        return next(flat)
    parts = [nested(part, flat) for part in kind.parts]
    return kind.named(*parts) if kind.named else tuple(parts)


def block_of(kind: Kind | None) -> struct.Struct:
    codes = (
        "q" * (1 + leaf.dimensions) if isinstance(leaf, Array) else NUMBERS[leaf]
        for leaf in (leaves(kind) if kind else ())
    )
    return struct.Struct("=" + "".join(codes))


def caller(name: str, signature: Signature, address: int) -> Callable[..., Any]:
    """A function that calls the entry at `address`, and lets other threads run meanwhile."""
    entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(address)
    going, coming = block_of(signature.arguments), block_of(signature.result)
    new_block = ctypes.c_int64 * (max(going.size, coming.size) // 8)
    start_of = (ctypes.c_char * 0).from_buffer

    def call(*arguments: Any) -> Any:
        # While `flat` holds its views, no array can be freed or moved.
        flat, block = flattened(signature.arguments, arguments, []), new_block()
        words = []
        for value in flat:
            if isinstance(value, memoryview):
                words += [ctypes.addressof(start_of(value)), *(value.shape or ())]
            else:
                words.append(value)
        going.pack_into(block, 0, *words)
        if entry(block):
            raise IndexError(f"{name} went out of bounds or raised an exception; SURECELL_JIT=1 says which")
        return signature.result and nested(signature.result, iter(coming.unpack_from(block)))

    return call

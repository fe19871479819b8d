"""The arrays that kernels take, made with the standard library alone.

An alias gives a typecode of the module `array`, and then the dimensions if they are more than one.
In a kernel it is Numba's array. Outside, any buffer of that kind will do.
"""

import math
import mmap
import struct
import sys
from array import array
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from typing import Annotated, Any, TypeAlias, get_args

Words: TypeAlias = Annotated[Any, "q"]
Rows: TypeAlias = Annotated[Any, "q", 2]
Numbers: TypeAlias = Annotated[Any, "i"]
Codes: TypeAlias = Annotated[Any, "H"]
Bytes: TypeAlias = Annotated[Any, "B"]

MAPPED = 1 << 17  # From this many bytes on, a page costs nothing until it is used.
HUGE = 1 << 22  # From this many on, huge pages save more in look-ups than they cost to clear.


def zeros(kind: Any, length: int, *width: int) -> Any:
    """A memoryview, such as `zeros(Words, 10)` or `zeros(Rows, 10, 3)`."""
    code = get_args(kind)[1]
    return shaped(memory(size_of(code, length, width)), code, length, width)


def array_of(kind: Any, values: Iterable[Any]) -> Any:
    """A memoryview of some numbers, or of some rows of them."""
    _, code, *dimensions = get_args(kind)
    if not dimensions:
        return memoryview(array(code, values))
    rows = list(values)
    flat = array(code, chain.from_iterable(rows))
    return shaped(memoryview(flat).cast("B"), code, len(rows), (len(rows[0]),))


def row(rows: Any, index: int) -> Any:
    """A view of one row, which a memoryview does not give."""
    view = memoryview(rows)
    flat: Any = view[index : index + 1 or None].cast("B")
    return flat.cast(view.format)


def copy_words(source: Words, target: Words, count: int) -> None:
    """For kernels, which inline it."""
    for index in range(count):
        target[index] = source[index]


def grown(view: Any, length: int) -> Any:
    """A whole array from `zeros`, made longer. The old view may not be used again.

    Linux moves a large one without copying it, so that it is never held twice.
    """
    old, code, width = view.obj, view.format, view.shape[1:]
    size = size_of(code, length, width)
    # A profiler, such as a Dask worker's, may still hold a finished call's frame, and so a view. Then copy.
    with suppress(BufferError):
        view.release()
        if isinstance(old, mmap.mmap) and sys.platform == "linux":
            try:
                old.resize(size)
            except OSError:
                raise MemoryError from None
            return shaped(with_huge_pages(old), code, length, width)
    new = memory(size)
    new[: len(old)] = old
    return shaped(new, code, length, width)


def size_of(code: str, length: int, width: tuple[int, ...]) -> int:
    """A memoryview can be given no shape with a zero in it, so an empty array is cut from one row."""
    return struct.calcsize(code) * max(length, 1) * math.prod(width)


def shaped(buffer: Any, code: Any, length: int, width: tuple[int, ...]) -> Any:
    return memoryview(buffer).cast(code, (max(length, 1), *width))[:length]


def memory(size: int) -> Any:
    if size < MAPPED or sys.platform in ("win32", "emscripten"):
        return bytearray(size)
    try:
        return with_huge_pages(mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE))
    except OSError:
        raise MemoryError from None


def with_huge_pages(mapping: mmap.mmap) -> mmap.mmap:
    if len(mapping) >= HUGE and sys.platform == "linux":
        with suppress(OSError):  # The system may have none.
            mapping.madvise(mmap.MADV_HUGEPAGE)
    return mapping

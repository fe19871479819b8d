"""A binary heap of words, the least first."""

from surecell.kernels.arrays import Words
from surecell.kernels.jit import inlined


@inlined
def push(heap: Words, size: int, entry: int) -> None:
    while size > 0 and heap[(size - 1) >> 1] > entry:
        heap[size] = heap[(size - 1) >> 1]
        size = (size - 1) >> 1
    heap[size] = entry


@inlined
def pop(heap: Words, size: int) -> int:
    """Remove the least entry from a heap that is to have `size` left."""
    least, entry, at = int(heap[0]), heap[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += heap[child + 1] < heap[child]
        if heap[child] >= entry:
            break
        heap[at], at = heap[child], child
    heap[at] = entry
    return least

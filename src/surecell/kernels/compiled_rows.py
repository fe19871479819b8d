"""The loops of checker/rows.py over one game, compiled."""

from typing import Any

from surecell.checker.rows import Loops
from surecell.checker.rules import Ints
from surecell.kernels.jit import kernel


def compiled(loops: Loops, settings: Any, row: Any, module: str) -> Loops:
    """Fresh loops from `loops_over`, given the aliases of the game's arrays and the module they belong to.

    As with any kernel, that module decides whether they are built ahead of time.
    """
    types = {
        "settings": settings,
        "members": row,
        "stack": row,
        "room": tuple[row, row, row, row, Ints, Ints],
    }
    for loop in loops:
        loop.__annotations__.update({name: types[name] for name in types if name in loop.__annotations__})
        loop.__module__ = module
    return Loops._make(map(kernel, loops))

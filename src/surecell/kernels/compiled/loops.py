"""The closure check's loops over any game, as kernels."""

from collections.abc import Callable
from typing import Any

from surecell.checker.core.cards import Ints
from surecell.checker.core.closure import Loops, Span
from surecell.kernels.jit import kernel

Loop = Callable[..., Any]


def specialised(loop: Loop, settings_class: Any, usual: Callable[[Any], Any]) -> Loop:
    """The same loop, with a second copy for the rules that `usual` leaves as they are.

    Both branches make the same call. Where the rules are constants, the compiler makes it far faster.
    """

    def either(settings: Any, members: Any, scratch: Any, batch: Any) -> Any:
        if settings.rules == usual(settings.rules):
            return loop(settings_class(usual(settings.rules), *settings[1:]), members, scratch, batch)
        return loop(settings, members, scratch, batch)

    either.__name__, either.__annotations__["return"] = loop.__name__, loop.__annotations__["return"]
    return either


def compiled(loop: Loop, settings: Any, row: Any = Ints, batch: Any = Span) -> Loop:
    """A kernel of a loop, given the types of what it takes."""

    def entry(settings: Any, members: Any, scratch: Any, batch: Any) -> Any:
        return loop(settings, members, scratch, batch)

    entry.__name__ = loop.__name__
    entry.__annotations__ = {
        "settings": settings,
        "members": tuple[row, Ints],
        "scratch": tuple[row, row, row, row, Ints, Ints],
        "batch": batch,
        "return": loop.__annotations__["return"],
    }
    return kernel(entry)


def all_compiled(loops: Loops, settings: Any, row: Any = Ints, steps: Any = Ints) -> Loops:
    return Loops(
        compiled(loops.follow_steps, settings, row, tuple[int, steps, Ints, int]),
        compiled(loops.index_members, settings, row),
        compiled(loops.find_gap, settings, row),
    )

"""Property-testing a move function against the spec; docs/testing-moves.md describes it.

Each name is imported when it is first used, since Hypothesis is slow to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surecell.movetest.report import Counterexample, MoveReport
    from surecell.movetest.run import assert_moves, check_moves
    from surecell.movetest.strategies import positions, rule_settings, tight_positions

__all__ = [
    "Counterexample",
    "MoveReport",
    "assert_moves",
    "check_moves",
    "positions",
    "rule_settings",
    "tight_positions",
]

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise let any name pass.

    def __getattr__(name: str) -> object:
        for module in ("report", "run", "strategies") if name in __all__ else ():
            if found := vars(import_module(f"{__name__}.{module}")).get(name):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

"""Surecell: a FreeCell solver whose every answer an independent checker has accepted.

The names in `__all__` are the public API; docs/api.md describes them. Each is imported when it is
first used, so that running the checker loads nothing else of ours.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from surecell.checking import Report, check, verify
    from surecell.errors import InputError, InternalError
    from surecell.evidence import Certificate, Solution
    from surecell.games import Game, deal
    from surecell.limits import Limits
    from surecell.notation.boards import read_board, write_board
    from surecell.presets import PRESETS
    from surecell.solving import Result, certify, solve
    from surecell.spec.rules import (
        Build,
        Card,
        EmptyColumn,
        IllegalMoveError,
        Move,
        Place,
        Position,
        Rules,
        SequenceMove,
        apply_move,
        is_won,
        legal_moves,
    )
    from surecell.sweep.run import Census, sweep_deals

__all__ = [
    "PRESETS",
    "Build",
    "Card",
    "Census",
    "Certificate",
    "EmptyColumn",
    "Game",
    "IllegalMoveError",
    "InputError",
    "InternalError",
    "Limits",
    "Move",
    "Place",
    "Position",
    "Report",
    "Result",
    "Rules",
    "SequenceMove",
    "Solution",
    "apply_move",
    "certify",
    "check",
    "deal",
    "is_won",
    "legal_moves",
    "read_board",
    "solve",
    "sweep_deals",
    "verify",
    "write_board",
]

# The modules that define those names, the lightest first.
_MODULES = (
    "spec.rules",
    "errors",
    "presets",
    "games",
    "limits",
    "notation.boards",
    "checking",
    "evidence",
    "solving",
    "sweep.run",
)

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise let any name pass.

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module in _MODULES if name in __all__ else ():
            names = vars(import_module(f"surecell.{module}"))
            if name in names:
                globals()[name] = names[name]
                return names[name]
        raise AttributeError(f"module 'surecell' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

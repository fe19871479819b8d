"""Surecell: a FreeCell solver whose every answer an independent checker has accepted.

The names in `__all__` are the public API; docs/api.md describes them. Each is imported when it is
first used, so that running the checker loads nothing else of ours.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from surecell.checking import Report, check, verify, verify_all
    from surecell.display.bad_move import BadMove
    from surecell.display.turns import Turn
    from surecell.errors import InputError, InternalError
    from surecell.evidence import Certificate, Solution
    from surecell.games import Game, deal, numbered_game
    from surecell.hinting import Hint, Loss, hint
    from surecell.limits import Limits
    from surecell.notation.boards import read_board, write_board
    from surecell.notation.conventions import Conventions
    from surecell.presets import PRESETS
    from surecell.replaying import Replay, replay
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
    from surecell.sweep.audit import Audit, Fault, audit_sweep
    from surecell.sweep.census import Census
    from surecell.sweep.extract import extract_evidence
    from surecell.sweep.run import sweep_deals

__all__ = [
    "PRESETS",
    "Audit",
    "BadMove",
    "Build",
    "Card",
    "Census",
    "Certificate",
    "Conventions",
    "EmptyColumn",
    "Fault",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "InternalError",
    "Limits",
    "Loss",
    "Move",
    "Place",
    "Position",
    "Replay",
    "Report",
    "Result",
    "Rules",
    "SequenceMove",
    "Solution",
    "Turn",
    "apply_move",
    "audit_sweep",
    "certify",
    "check",
    "deal",
    "extract_evidence",
    "hint",
    "is_won",
    "legal_moves",
    "numbered_game",
    "read_board",
    "replay",
    "solve",
    "sweep_deals",
    "verify",
    "verify_all",
    "write_board",
]

_NAMES_BY_MODULE = {
    "checking": "Report check verify verify_all",
    "display.bad_move": "BadMove",
    "display.turns": "Turn",
    "errors": "InputError InternalError",
    "evidence": "Certificate Solution",
    "games": "Game deal numbered_game",
    "hinting": "Hint Loss hint",
    "limits": "Limits",
    "notation.boards": "read_board write_board",
    "notation.conventions": "Conventions",
    "presets": "PRESETS",
    "replaying": "Replay replay",
    "solving": "Result certify solve",
    "spec.rules": "Build Card EmptyColumn IllegalMoveError Move Place Position Rules SequenceMove "
    "apply_move is_won legal_moves",
    "sweep.audit": "Audit Fault audit_sweep",
    "sweep.census": "Census",
    "sweep.extract": "extract_evidence",
    "sweep.run": "sweep_deals",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise let any name pass.

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                return getattr(import_module(f"surecell.{module}"), name)
        raise AttributeError(f"module 'surecell' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

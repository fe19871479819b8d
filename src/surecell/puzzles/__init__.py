"""Checked answers for any single-player puzzle; docs/puzzles.md describes it."""

from surecell.puzzles.checking import PuzzleReport, check, verify
from surecell.puzzles.finding import find_puzzle
from surecell.puzzles.protocol import Puzzle
from surecell.puzzles.solving import PuzzleResult, solve
from surecell.puzzles.testing import PuzzleMoveReport, check_moves

__all__ = [
    "Puzzle",
    "PuzzleMoveReport",
    "PuzzleReport",
    "PuzzleResult",
    "check",
    "check_moves",
    "find_puzzle",
    "solve",
    "verify",
]

from .checking import PuzzleReport as PuzzleReport, check as check, verify as verify
from .finding import find_puzzle as find_puzzle
from .plug_in import PlugIn as PlugIn
from .protocol import Puzzle as Puzzle
from .solving import PuzzleResult as PuzzleResult, solve as solve
from .testing import PuzzleMoveReport as PuzzleMoveReport, check_moves as check_moves

from .report import Counterexample as Counterexample, MoveReport as MoveReport
from .run import assert_moves as assert_moves, check_moves as check_moves
from .strategies import (
    positions as positions,
    rule_settings as rule_settings,
    tight_positions as tight_positions,
)

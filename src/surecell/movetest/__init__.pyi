from .boards.strategies import (
    endgame_positions as endgame_positions,
    long_run_positions as long_run_positions,
    patience_settings as patience_settings,
    played_positions as played_positions,
    positions as positions,
    rule_settings as rule_settings,
    scattered_positions as scattered_positions,
    tight_positions as tight_positions,
)
from .report import Counterexample as Counterexample, MoveReport as MoveReport, drawing as drawing
from .running.run import (
    assert_moves as assert_moves,
    assert_position as assert_position,
    check_moves as check_moves,
)

"""A patience's win as a sweep keeps it: a code for each move, and no header. docs/sweeps.md defines it."""

import io

from surecell.checker.core.cards import Ints
from surecell.checker.core.certificates import PLAIN, Engine, spans_of
from surecell.checker.core.forms import Claim, Header
from surecell.checker.core.reading import Lines
from surecell.checker.core.steps import words_of
from surecell.checker.core.tableau import LEGAL
from surecell.checker.patience.game import Patience
from surecell.checker.patience.moves import Settings, move_of
from surecell.checker.patience.rules import broken_rule, first_foundation, first_reserve, is_won, play

MOVES_AT_ONCE = 1024


def play_all(settings: Settings, position: Ints, codes: Ints) -> bool:
    """Make these moves, if each is legal. One to the first foundation may go to any that takes it."""
    rules, piles = settings
    for number in range(len(codes)):
        source, target, count = move_of(codes[number])
        last = first_reserve(rules) - 1 if target == first_foundation(rules) else target
        while broken_rule(rules, piles, position, source, target, count) != LEGAL:
            if target == last:
                return False
            target += 1
        play(rules, piles, position, source, target, count)
    return True


def wins(settings: dict[str, str], start: str, evidence: bytes, engine: Engine) -> bool:
    """Do the moves win from this position line? Raises RejectedError if it is no start under the settings."""
    header = Header("surecell patience-solution", 1, Claim.WINNABLE, settings, None, 0, False, 0, start)
    game, codes = Patience(Lines(io.BytesIO()), header, PLAIN), words_of(evidence, 4)
    game.require_true_start()
    position = game.start[:]
    for first, last in spans_of(len(codes), MOVES_AT_ONCE):
        game.allocate(last - first)
        if not engine.faster(play_all)(game.settings, position, codes[first:last]):
            return False
    return is_won(game.rules, position)

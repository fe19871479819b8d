"""Solutions that print positions and no moves, in games where one step may turn the stock many times."""

from surecell.game.piles import Pile, piles_of
from surecell.game.play import AnyPosition, AnyRules, apply_move, as_patience, broken_rule, legal_moves
from surecell.spec.patience import DRAW, REDEAL, WASTE
from surecell.spec.rules import HOME, UNSEEN, IllegalMoveError, Move


def is_shown(shown: AnyPosition, real: AnyPosition) -> bool:
    """A board need not show an unseen card, nor in which order a hole took the cards under its top."""
    if shown == real:
        return True
    one, other = piles_of(shown), piles_of(real)
    if as_patience(real).hole:
        one[HOME], other[HOME] = (Pile(piles[HOME].cards[-1:]) for piles in (one, other))
    return one.keys() == other.keys() and all(
        (len(pile.cards), pile.face_down) == (len(other[place].cards), other[place].face_down)
        and all(card in (UNSEEN, own) for card, own in zip(pile.cards, other[place].cards, strict=True))
        for place, pile in one.items()
    )


def moves_to(rules: AnyRules, position: AnyPosition, shown: AnyPosition) -> list[Move]:
    """One move; or as Solvitaire makes it, any draws and redeals, the waste's card, and then a redeal."""
    turns: list[Move] = []
    seen = set()
    while position not in seen:
        seen.add(position)
        for move in legal_moves(rules, position):
            if turns and WASTE not in (move.source, move.target):
                continue
            after = apply_move(rules, position, move)
            if is_shown(shown, after):
                return [*turns, move]
            if not broken_rule(rules, after, REDEAL) and is_shown(shown, apply_move(rules, after, REDEAL)):
                return [*turns, move, REDEAL]
        if turn := next((move for move in (DRAW, REDEAL) if not broken_rule(rules, position, move)), None):
            turns.append(turn)
            position = apply_move(rules, position, turn)
    raise IllegalMoveError("no one move leads to this position from the one before")

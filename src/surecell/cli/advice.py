"""A hint on a game with unseen cards, in words and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from surecell.answers.hinting import Hint
from surecell.base.plurals import counted
from surecell.display.turns import Turn, steps_of, turns_of
from surecell.game.games import Game
from surecell.game.play import apply_move, taken_by
from surecell.judging.json_moves import fields_of_move
from surecell.spec.patience import TURNS
from surecell.spec.rules import Move


def advice_fields(hint: Hint) -> dict[str, Any]:
    def listed(moves: Sequence[Move]) -> Iterator[dict[str, Any]]:
        position = advised_game(hint).start
        for move in moves:
            yield fields_of_move(taken_by(position, move), move)
            position = apply_move(hint.game.rules, position, move)

    return {
        "advice": list(listed(hint.advice)),
        "chance": hint.chance,
        "rivals": [{"advice": list(listed(moves)), "chance": chance} for moves, chance in hint.rivals],
        "needs_no_luck": bool(hint.sure_wins),
    }


def advised_game(hint: Hint) -> Game:
    """A win may go on past an unseen card, if there is only one that it can be."""
    return hint.sure_wins[0].game if len(hint.sure_wins) == 1 else hint.game


def turns_in(game: Game, moves: Sequence[Move]) -> tuple[Turn, ...]:
    return turns_of(game, steps_of(game, moves))


def advice_lines(hint: Hint) -> Iterator[str]:
    if not hint.advice:
        cause = hint.reason or "no way was found to turn up an unseen card"
        yield f"Unknown: there is no advice, since {cause}. The game is not shown to be lost."
        return
    turns = turns_in(advised_game(hint), hint.advice)
    if len(hint.sure_wins) == 1:
        yield "This wins, and needs no luck. The line is checked:"
    elif hint.sure_wins:
        ways = counted(len(hint.sure_wins), "way")
        yield f"The win needs no luck: it is checked for all {ways} in which the unseen cards may lie."
        yield "Play this, and ask again with the card that it turns up:"
    else:
        yield "Advice: play this, and ask again with what it turns up."
    yield from (f"  {turn.label:>{len(turns[-1].label)}}. {turn}" for turn in turns)
    if not hint.sure_wins:
        yield f"Estimate: about {hint.chance:.0%} of such games are then won. That is no verdict."
    if hint.rivals:
        yield "Rivals, with their estimates:"
    for moves, chance in hint.rivals:
        turns = turns_in(hint.game, moves)
        but_draws = [*(turn for turn in turns[:-1] if turn.move not in TURNS), turns[-1]]
        yield f"  {chance:>4.0%}  {'; '.join(map(str, but_draws))}"

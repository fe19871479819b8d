"""A hint, in words and as JSON."""

from collections.abc import Iterator
from typing import Any

from surecell.answers.hinting import Hint, Loss
from surecell.cli.output import about, counted, describe_certificate
from surecell.cli.verdicts import move_fields
from surecell.display.terminal import Frame, Screen
from surecell.display.turns import names_of
from surecell.game.games import Game
from surecell.game.play import building, cards_at, taken_by
from surecell.judging.evidence import Solution
from surecell.notation.standard import short_word
from surecell.spec.rules import HOME, Move, SequenceMove

HEADINGS = {"keeps": "Keep the game winnable", "loses": "Lose it", "unknown": "Undecided"}


def sorted_moves(hint: Hint) -> dict[str, tuple[Move, ...]]:
    return {"keeps": hint.keeps, "loses": hint.loses, "unknown": hint.unknown}


def hint_fields(hint: Hint) -> dict[str, Any]:
    game = hint.game

    def fields_of(move: Move) -> dict[str, Any]:
        return move_fields(Solution(game, (move,)))[0]

    def lists(*, of_shorthand: bool) -> dict[str, Any]:
        # The three main lists hold only such moves as a solution has, so a limited run goes apart.
        is_limited = game.rules.sequence_move == SequenceMove.LIMITED
        return {
            key: [fields_of(move) for move in moves if (is_limited and move.count > 1) == of_shorthand]
            for key, moves in sorted_moves(hint).items()
        }

    return {
        "verdict": hint.verdict,
        **about(game),
        **lists(of_shorthand=False),
        "runs": lists(of_shorthand=True),
        "recommended": fields_of(hint.recommended) if hint.recommended else None,
        "loss": loss_fields(hint.loss) if hint.loss else None,
        "reason": hint.reason,
        "reading": hint.reading,
    }


def loss_fields(loss: Loss) -> dict[str, Any]:
    return {
        "move": loss.lost_after if loss.turn else None,
        "winnable_after": loss.winnable_after,
        "winnable": str(loss.solution.game.start) if loss.solution else None,
        "moves": move_fields(loss.solution) if loss.solution else None,
        "lost_after": loss.lost_after,
        "lost": str(loss.certificate.game.start),
        "positions": loss.certificate.positions,
    }


def show_hint(hint: Hint, asked: Game) -> None:
    screen, game = Screen(), hint.game
    screen.draw(game.start, taken_by(game.start, hint.recommended) if hint.recommended else ())
    for key, moves in sorted_moves(hint).items():
        if lines := list(move_lines(game, moves)):
            screen.say(f"{HEADINGS[key]} ({len(lines)}):")
            for line in lines:
                screen.say(f"  {line}")
            screen.say()
    if hint.reading:
        screen.say(f"The moves were read as {hint.reading}.")
    screen.say(verdict_line(hint, str(asked) if game.start == asked.start else f"this position of {asked}"))
    if hint.recommended and hint.solution:
        length = counted(len(hint.solution.moves), "move")
        screen.say(f"Recommended: {words_for(game, hint.recommended)}, which begins a win in {length}.")
    if hint.loss:
        show_loss(screen, hint.loss)
    if hint.reason:
        screen.say(f"Not all was decided: {hint.reason}.")


def verdict_line(hint: Hint, name: str) -> str:
    if hint.solution:
        return f"Winnable: {name} {'can be won, checked' if hint.solution.moves else 'is won already'}."
    if hint.certificate:
        evidence = describe_certificate(hint.certificate)
        stuck = "" if hint.loses else " There is no move left."
        return f"Unwinnable: {name} cannot be won, by {evidence}.{stuck}"
    return f"Unknown: {name} is undecided."


def show_loss(screen: Screen, loss: Loss) -> None:
    evidence = describe_certificate(loss.certificate)
    if loss.turn and loss.solution:
        turn, length = loss.turn, counted(len(loss.solution.moves), "move")
        screen.say()
        screen.draw_frame(
            Frame(f"The last winnable position, before move {turn.label}:", turn.before, turn.cards)
        )
        screen.say(f"Move {turn.label} lost the game: {turn}.")
        instead = words_for(loss.solution.game, loss.solution.moves[0])
        screen.say(f"Instead, {instead} begins a checked win in {length}.")
        screen.say(f"After move {turn.label} there is none, by {evidence}.")
    elif loss.is_settled:
        screen.say(f"No move lost the game: its start is unwinnable, by {evidence}.")
    else:
        known = (
            "it may never have been winnable"
            if loss.winnable_after is None
            else f"it was winnable after {counted(loss.winnable_after, 'move')}"
        )
        screen.say(f"The game was lost after {counted(loss.lost_after, 'move')} at the latest; {known}.")


def words_for(game: Game, move: Move) -> str:
    return f"{names_of(taken_by(game.start, move))} from {move.source} to {move.target}"


def move_lines(game: Game, moves: tuple[Move, ...]) -> Iterator[str]:
    """Each move in standard notation and in words; of those to empty cells or columns, only the first."""
    seen = set()
    for move in moves:
        to_empty = move.target != HOME and not cards_at(game.start, move.target)
        kind = (move.source, move.count, move.target.kind if to_empty else move.target)
        if kind not in seen:
            seen.add(kind)
            # Programs differ on how many cards a bare move to an empty column takes.
            is_counted = to_empty and move.source.kind == move.target.kind == "column"
            yield f"{short_word(building(game.rules), move, is_counted):<5} {words_for(game, move)}"

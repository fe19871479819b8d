"""A hint, in words and as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from surecell.answers.hinting import Hint, Loss, is_unseen
from surecell.answers.stories import story_of
from surecell.base.plurals import counted
from surecell.cli.advice import advice_fields, advice_lines
from surecell.cli.output import about, describe_certificate, describe_loss, knowing
from surecell.display.spots import spots_taken
from surecell.display.terminal import Frame, Screen
from surecell.display.turns import cards_moved, move_words
from surecell.game.games import Game
from surecell.game.naming import needs_hidden_cards
from surecell.game.play import apply_move, basic_moves, canonical, cards_at, is_freecell, taken_by
from surecell.judging.json_moves import fields_of_move, move_fields
from surecell.notation.writing.standard import patience_word, short_word
from surecell.spec.rules import Move

HEADINGS = {"keeps": "Keep the game winnable", "loses": "Lose it", "unknown": "Undecided"}


def sorted_moves(hint: Hint) -> dict[str, tuple[Move, ...]]:
    return {"keeps": hint.keeps, "loses": hint.loses, "unknown": hint.unknown}


def earliest_game(hint: Hint) -> Game:
    """Of those that it has a verdict on. No later one has more cards face down."""
    return (hint.loss.solution or hint.loss.certificate).game if hint.loss else hint.game


def hint_fields(hint: Hint) -> dict[str, Any]:
    game = hint.game
    basic = set(basic_moves(game.rules, game.start))

    def fields_of(move: Move) -> dict[str, Any]:
        return fields_of_move(taken_by(game.start, move), move)

    def listed(moves: Iterable[Move]) -> list[dict[str, Any]]:
        # A card may come back from either of two foundations, which are both just "home".
        return list({str(fields): fields for fields in map(fields_of, moves)}.values())

    def lists(*, of_shorthand: bool) -> dict[str, Any]:
        # The three main lists hold only such moves as a solution has, so a limited run goes apart.
        return {
            key: listed(move for move in moves if (move not in basic) == of_shorthand)
            for key, moves in sorted_moves(hint).items()
        }

    fields = about(game)
    if needs_hidden_cards(earliest_game(hint)):
        fields["knows_face_down_cards"] = True
    return {
        "verdict": hint.verdict,
        **fields,
        **lists(of_shorthand=False),
        "runs": lists(of_shorthand=True),
        "recommended": fields_of(hint.recommended) if hint.recommended else None,
        **advice_fields(hint),
        "why": story_of(hint.certificate).sentence if hint.certificate else None,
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
    } | ({"views": True} if loss.certificate.views else {})


def show_hint(hint: Hint, asked: Game) -> None:
    screen, game = Screen(hint.game.rules), hint.game
    screen.draw(game.start, spots_taken(game.start, hint.recommended) if hint.recommended else ())
    for key, moves in () if is_unseen(game) else sorted_moves(hint).items():
        if lines := list(move_lines(game, moves)):
            screen.say(f"{HEADINGS[key]} ({len(lines)}):")
            for line in lines:
                screen.say(f"  {line}")
            screen.say()
    if hint.reading:
        screen.say(f"The moves were read as {hint.reading}.")
    if is_unseen(game) and not hint.certificate:
        for line in advice_lines(hint):
            screen.say(line)
        return
    name = str(asked) if game.start == asked.start else f"this position of {asked}"
    screen.say(verdict_line(hint, name) + knowing(earliest_game(hint)))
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
        stuck = "" if hint.loses else " There is no move left."
        return describe_loss(name, hint.certificate) + stuck
    return f"Unknown: {name} is undecided."


def show_loss(screen: Screen, loss: Loss) -> None:
    evidence = describe_certificate(loss.certificate)
    if loss.turn and loss.solution:
        turn, length = loss.turn, counted(len(loss.solution.moves), "move")
        screen.say()
        spots = spots_taken(turn.before, turn.move)
        screen.draw_frame(Frame(f"The last winnable position, before move {turn.label}:", turn.before, spots))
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
    return move_words(cards_moved(game.rules, game.start, move), move)


def move_lines(game: Game, moves: tuple[Move, ...]) -> Iterator[str]:
    """Each move in standard notation and in words.

    Of those that take the same cards to places that are as good as each other, only the first.
    """
    rules, start, seen = game.rules, game.start, set()
    for move in moves:
        kind = (str(move.source), move.count, canonical(rules, apply_move(rules, start, move)))
        if kind not in seen:
            seen.add(kind)
            yield f"{typed_word(game, move):<5} {words_for(game, move)}"


def typed_word(game: Game, move: Move) -> str:
    """As --after takes it."""
    if not is_freecell(game.rules):
        return patience_word(game.rules, game.start, move)
    # Programs differ on how many cards a bare move to an empty column takes.
    is_counted = move.source.kind == move.target.kind == "column" and not cards_at(game.start, move.target)
    return short_word(game.rules, move, is_counted)

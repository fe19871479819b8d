"""Playing a level, one typed line at a time."""

from collections.abc import Callable, Iterable

from surecell.puzzles.level import Level, Moves
from surecell.puzzles.solving import PuzzleResult, checked_solution

COMMANDS = ("undo", "restart", "hint", "quit")


def play(
    level: Level, typed: Iterable[str], say: Callable[[str], None], solve: Callable[[Level], PuzzleResult]
) -> PuzzleResult | None:
    """The checked solution that was played, or None if the player gave up. Hints come from `solve`."""
    lines, positions, played = iter(typed), [level.start()], list[str]()
    say(f"Type a move or its first letters, or one of {', '.join(COMMANDS)}.")
    shown = None
    while True:
        position = positions[-1]
        if shown != len(positions):
            say(f"\n{level.show(position)}")
        if level.won(position):
            return checked_solution(level, tuple(played))
        moves = level.moves(position)
        if shown != len(positions):
            say(f"Moves: {', '.join(name for name, _ in moves) or 'none'}")
        shown, word = len(positions), next(lines, None)
        if word is None:
            return None
        word = word.strip().removeprefix("\ufeff")
        meant = meant_by(word, moves)
        if len(meant) == 1:
            played.append(meant[0][0])
            positions.append(meant[0][1])
        elif word == "quit":
            return None
        elif word == "hint":
            say(hint(solve(level.starting_at(position))))
        elif word in ("undo", "restart") and played:
            kept = len(played) - 1 if word == "undo" else 0
            del played[kept:], positions[kept + 1 :]
        elif word in ("undo", "restart"):
            say("No move has been played.")
        elif meant:
            say(f"{word!r} could be {' or '.join(name for name, _ in meant)}.")
        elif word:
            say(f"{word[:40]!r} is not a legal move.")


def meant_by(word: str, moves: Moves) -> Moves:
    """A move's whole name comes before a command, and a command before a move's first letters."""
    exact = [move for move in moves if move[0] == word]
    if exact or not word or word in COMMANDS:
        return exact
    return [move for move in moves if move[0].lower().startswith(word.lower())]


def hint(result: PuzzleResult) -> str:
    if result.moves:
        return f"Try {result.moves[0]}. It begins a checked solution of length {len(result.moves):,}."
    if result.verdict == "unwinnable":
        return "The puzzle cannot be won from here, by a checked certificate."
    return f"There is no hint: {result.reason}."

"""Write standard notation as the players' catalogues have it, ready to be keyed into a game.

That is with Horne's autoplay after each move, and a bare move to an empty column taking as much of
the run as the empty cells can carry. A patience has no autoplay, and its words leave nothing to convention.
"""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from surecell.game import play
from surecell.game.games import Game, as_freecell
from surecell.game.play import AnyPosition, AnyRules
from surecell.game.settings import widened
from surecell.notation.solutions.conventions import autoplayed, counts_for, usual_autoplay
from surecell.notation.solutions.entries import Short
from surecell.notation.solutions.meanings import from_each_foundation
from surecell.notation.solutions.move_lines import CELL_LETTERS, TURNS, short_readings
from surecell.notation.writing.boards import write_board
from surecell.spec.patience import Together
from surecell.spec.rules import (
    STANDARD,
    Move,
    Place,
    Position,
    Rules,
    SequenceMove,
    apply_move,
    broken_rule,
    cards_at,
    empty_cells,
    expand,
)


def short_word(rules: AnyRules, move: Move, is_counted: bool = False) -> str:
    def name(place: Place) -> str:
        if place.kind in ("home", "waste"):
            return place.kind[0]
        return CELL_LETTERS[place.number] if place.kind == "cell" else str(place.number + 1)

    if move.source.kind == "reserve":
        pile = f"{move.source.number + 1}-" if widened(rules).reserve > 1 else ""
        return f"r{pile}{name(move.target)}"
    word = name(move.source) + name(move.target)
    if len(short_readings(Short(word), rules)) > 1:
        word = f"{name(move.source)}-{name(move.target)}"
    return word + (f"v{move.count:x}" if is_counted else "")


def patience_word(rules: AnyRules, position: AnyPosition, move: Move) -> str:
    """A legal move as a word that has no other legal meaning, such as `draw`, `w3`, `36v2` or `7H:h5`."""
    for word, turn in TURNS.items():
        if move == turn:
            return word
    others = from_each_foundation(rules, position, move)
    if move.source.kind == move.target.kind == "column":
        counts = counts_for(rules, position, move.source, move.target, "any")
        others = [Move(move.source, move.target, count) for count in counts]
    # To an empty column, a count that is not legal may still stand for several moves of Simple Simon.
    is_open = len(others) > 1 and rules.sequence_move == Together.ONE_SUIT and move.source.kind == "column"
    is_open = is_open or sum(play.broken_rule(rules, position, other) is None for other in others) > 1
    if is_open and move.source.kind == "home":
        return f"{play.taken_by(position, move)[0]}:{short_word(rules, move)}"
    return short_word(rules, move, is_counted=is_open)


def with_runs(rules: Rules, position: Position, moves: Sequence[Move]) -> Iterator[Move]:
    """The moves, with each run that goes through the cells as one. Every program allows such a run."""
    played, done = partial(apply_move, rules), 0
    while done < len(moves):
        move, length = moves[done], 1
        for count in range(2, min(len(empty_cells(position)) + 1, (len(moves) - done + 1) // 2) + 1):
            run = Move(moves[done].source, moves[done + count - 1].target, count)
            singles = moves[done : done + 2 * count - 1]
            is_legal = not broken_rule(rules, position, run)
            if is_legal and played(position, run) == reduce(played, singles, position):
                move, length = run, len(singles)
        yield move
        position, done = played(position, move), done + length


class Player:
    """Keys a solution into a game with autoplay, where some of its cards are home early."""

    def __init__(self, rules: Rules, start: Position) -> None:
        self.rules, self.planned, self.position = rules, start, start
        self.autoplay = usual_autoplay(rules)
        self.words: list[str] = []

    def follow(self, move: Move) -> None:
        rules, position = self.rules, self.position
        taken = cards_at(self.planned, move.source)[-move.count :]
        left = Move(move.source, move.target, sum(card.rank > position.home[card.suit] for card in taken))
        is_bare = not (move.source.kind == move.target.kind == "column") or [left.count] == counts_for(
            rules, position, move.source, move.target, "cells"
        )
        if left.count and not is_bare and move.count > 1 and rules.sequence_move == SequenceMove.LIMITED:
            for single in expand(rules, self.planned, move):
                self.follow(single)
            return
        self.planned = apply_move(rules, self.planned, move)
        if left.count == 1 and not is_bare:
            # A bare move would take more of the run, so a cell is empty: go through it.
            cell = empty_cells(position)[0]
            self.key(Move(move.source, cell))
            if cards_at(self.position, cell):
                self.key(Move(cell, move.target))
        elif left.count:
            self.key(left, is_counted=not is_bare)

    def key(self, move: Move, is_counted: bool = False) -> None:
        self.words.append(short_word(self.rules, move, is_counted))
        _, self.position = autoplayed(self.rules, apply_move(self.rules, self.position, move), self.autoplay)


def standard_text(game: Game, moves: Sequence[Move]) -> str:
    """A header with the deal, or else the board; then the moves, ten to a line."""
    used, words = "", []
    if not play.is_freecell(game.rules):
        position = game.start
        for move in moves:
            words.append(patience_word(game.rules, position, move))
            position = play.apply_move(game.rules, position, move)
    else:
        rules, start = as_freecell(game, "standard notation")
        player = Player(rules, start)
        for move in with_runs(rules, start, moves):
            player.follow(move)
        words, cells = player.words, rules.cells
        used = "" if cells == STANDARD.cells else f" ({cells} freecell{'' if cells == 1 else 's'})"
    head = write_board(game.start, marked=True) if game.deal is None else f"#{game.deal}{used}"
    lines = [" ".join(words[first : first + 10]) for first in range(0, len(words), 10)]
    return "".join(f"{line}\n" for line in (head, *lines))

"""Which cards of a board's columns are face down. That is never guessed."""

from dataclasses import replace
from itertools import pairwise

from surecell.base.errors import InputError
from surecell.game.piles import piles_of, places_of
from surecell.game.play import AnyPosition, AnyRules, as_patience, is_freecell, is_run
from surecell.notation.boards.arranging import Columns, cards_in
from surecell.notation.boards.diagram import Diagram, Word
from surecell.notation.boards.other_games import hides_cards, is_like_freecell
from surecell.spec.patience import STOCK, WASTE
from surecell.spec.rules import UNSEEN, Card


class FaceDown(Card):
    """A card that keeps its mark while lines are arranged as columns."""


def with_marks(diagram: Diagram, rules: AnyRules) -> Diagram:
    """The diagram with its marked cards as FaceDown. In FreeCell a mark means nothing."""
    # Small letters are a mark where the game has a use for one, or where they cannot be a mere spelling.
    is_spelling = diagram.by_solvitaire and not hides_cards(rules) and not diagram.unseen
    is_spelling = is_spelling and (
        is_like_freecell(rules) or any(words[-1].is_down for words in diagram.lines)
    )
    if is_freecell(rules) or not diagram.marks_face_down or is_spelling:
        return diagram
    lines = [
        [word._replace(card=FaceDown(*word.card)) if word.is_down and word.card else word for word in words]
        for words in diagram.lines
    ]
    # Marks make some cards wider than others, which in lines without gaps must not look like holes.
    is_flush = len({words[0].begin for words in lines if cards_in(words)}) == 1
    if is_flush and all(b.begin - a.end <= 1 for words in lines for a, b in pairwise(words)):
        lines = [[Word(word.card, 3 * n, 3 * n + 2, word.is_down) for n, word in enumerate(w)] for w in lines]
    return replace(diagram, lines=list(lines))


def hidden_in(column: tuple[Card, ...]) -> int:
    return sum(isinstance(card, FaceDown) for card in column)


def face_down_fault(columns: Columns) -> str | None:
    for number, column in enumerate(columns, 1):
        if column[-1:] == (UNSEEN,):
            return f"column {number}: a last card is always face up, so it cannot be unseen"
        if column and isinstance(column[-1], FaceDown):
            return f"column {number}: {column[-1]} is marked as face down, but a last card is always face up"
        if stray := next((card for card in column[hidden_in(column) :] if isinstance(card, FaceDown)), None):
            return f"column {number}: {stray} is marked as face down, but lies on a card that is face up"
    return None


def face_down_counts(diagram: Diagram, columns: Columns) -> tuple[int, ...]:
    """For each column of a diagram `with_marks`."""
    if fault := face_down_fault(columns):
        raise InputError(fault + "; Solvitaire's mark is a small suit, as in 7h" * diagram.by_solvitaire)
    hidden = tuple(map(hidden_in, columns))
    if diagram.face_down is None:
        return hidden
    said = diagram.face_down or (0,) * len(hidden)
    if len(said) != len(hidden):
        raise InputError(f"'Face down:' has {len(said)} counts, but there are {len(hidden)} columns")
    if any(hidden) and said != hidden:
        raise InputError(f"'Face down:' differs from the marks, which give {' '.join(map(str, hidden))}")
    return said


def has_face_down(position: AnyPosition) -> bool:
    return any(pile.face_down for place, pile in piles_of(position).items() if place.kind == "column")


def may_hide_cards(position: AnyPosition) -> bool:
    """Has it the places of such a game? A board is written without knowing its rules."""
    piles = piles_of(position)
    if as_patience(position).hole:
        return False
    return STOCK in piles or WASTE in piles or (not position.cells and len(position.columns) in (7, 8))


def require_marks(diagram: Diagram, position: AnyPosition, rules: AnyRules) -> None:
    """Raises InputError if the board seems to have lost the marks of its face-down cards."""
    is_told = diagram.face_down is not None or diagram.is_position_line
    if is_told or not (hides_cards(rules) and may_hide_cards(position)) or has_face_down(position):
        return
    # In Klondike the face-up cards of a column are always a run. Elsewhere only a deal is sure to hide some.
    is_built = all(is_run(rules, position, column) for column in position.columns)
    if not is_built and (WASTE in places_of(rules) or not any(position.home)):
        remedy = (
            "write such a card with a small suit, as 7h, or give a position line if there is none"
            if diagram.by_solvitaire
            else "write such a card as <7H>, or add 'Face down:' and a count for each column, or 'none'"
        )
        raise InputError(f"this game deals cards face down, but the board marks none; {remedy}")

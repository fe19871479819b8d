"""Moves as our JSON has them."""

from collections.abc import Sequence
from typing import Any

from surecell.judging.evidence import Solution
from surecell.spec.rules import Card, Move


def move_fields(solution: Solution) -> list[dict[str, Any]]:
    return [fields_of_move(cards, move) for cards, move in solution]


def fields_of_move(cards: Sequence[Card], move: Move) -> dict[str, Any]:
    """A turn of the stock names no card."""
    fields: dict[str, Any] = {"card": str(cards[0])} if cards else {}
    fields |= {"from": str(move.source).replace(" ", ":"), "to": str(move.target).replace(" ", ":")}
    return fields | ({"count": move.count} if move.count > 1 else {})

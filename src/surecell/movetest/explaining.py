"""Saying in a player's words what a move did, and which rule it concerns."""

from collections import Counter
from functools import cached_property

from surecell.movetest.boards import GAP, Board, board_of, cards_out, key_of, position_of, sent_home
from surecell.spec.rules import (
    DECK,
    HOME,
    KING,
    Card,
    Move,
    Position,
    Rules,
    SequenceMove,
    apply_move,
    cards_at,
    cards_of,
    legal_moves,
    places,
    run_limit,
    with_card_home,
    with_cards,
)


def impossibility(rules: Rules, board: Board) -> str | None:
    """Why a board is no position of the game at all, or None if it is one."""
    in_cells = board.cells.replace(GAP, b"")
    if len(board.home) != 4 or not all(0 <= count <= KING for count in board.home):
        return f"there are four foundations of 0 to 13 cards, not {board.home}"
    if len(board.columns) != rules.columns:
        return f"the game has {rules.columns} columns, not {len(board.columns)}"
    if len(in_cells) > rules.cells:
        return f"the game has {rules.cells} cells, too few for {len(in_cells)}"
    if sorted(in_cells + b"".join(board.columns)) == cards_out(board.home):
        return None
    counts = Counter(cards_of(position_of(rules, board)))
    faults = [f"{card} is {'doubled' if counts[card] else 'lost'}" for card in DECK if counts[card] != 1]
    return f"a position holds each card once, but {', '.join(faults[:6])}"


def name_move(rules: Rules, position: Position, move: Move) -> str:
    held = move.source != HOME and move.source in places(rules) and move.count > 0
    cards = " ".join(map(str, cards_at(position, move.source)[-move.count :])) if held else ""
    return f"{cards or 'a card'} from {move.source} to {move.target}"


def name_rule(rules: Rules, position: Position, move: Move) -> str:
    """The rule that allows a legal move."""
    card = cards_at(position, move.source)[-move.count]
    if move.count > 1 and rules.sequence_move == SequenceMove.LIMITED:
        limit = run_limit(rules, position, move.target)
        return f"a run of {move.count} is within the limit, which is {limit} for {move.target}"
    if move.target == HOME:
        return f"{card} is next on its foundation"
    if move.target.kind == "cell":
        return "any playable card may go to an empty cell"
    if column := cards_at(position, move.target):
        return f"{card} goes on {column[-1]} when building by {rules.build}"
    return f"{card} may fill an empty column, which takes {rules.empty_column}"


class Offers:
    """Names what is offered at one position as a legal move, and the cards that then went home."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self.rules, self.position = rules, position

    @cached_property
    def moves(self) -> dict[Board, Move]:
        """By the key that each gives. Moves home come first, as the plainest account of an offer."""
        moves: dict[Board, Move] = {}
        for move in sorted(legal_moves(self.rules, self.position), key=lambda move: move.target != HOME):
            moves.setdefault(key_of(board_of(apply_move(self.rules, self.position, move))), move)
        return moves

    def name(self, key: Board) -> str:
        for after in [key] if key in self.moves else self.moves:
            if after == key or (sent := autoplayed(after, key)):
                move = name_move(self.rules, self.position, self.moves[after])
                return move if after == key else f"{move}, then sends {sent} home"
        return changes(board_of(self.position), key)


def autoplayed(before: Board, after: Board) -> str:
    """The cards that went home, if nothing else happened between two keys."""
    if after.home == before.home or sent_home(before, after.home) != after:
        return ""
    return " ".join(str(DECK[card]) for card in cards_out(before.home) if card >> 2 < after.home[card & 3])


def move_leading_to(rules: Rules, position: Position, goal: Board) -> Move | None:
    """One move, legal or not, that would lead to a key."""
    for source in places(rules)[:-1]:
        cards = cards_at(position, source)
        for count in range(1, len(cards) + 1):
            lifted = with_cards(position, source, cards[:-count])
            if lifted_cards_rest(cards[-count:], goal):
                for target in places(rules):
                    if target == HOME:
                        after = with_card_home(lifted, cards[-1].suit)
                    else:
                        after = with_cards(lifted, target, cards_at(lifted, target) + cards[-count:])
                    if key_of(board_of(after)) == goal:
                        return Move(source, target, count)
    return None


def lifted_cards_rest(cards: tuple[Card, ...], goal: Board) -> bool:
    """Could the goal be where these cards were just put down?"""
    run = bytes(map(DECK.index, cards))
    return len(cards) == 1 or any(column.endswith(run) for column in goal.columns)


def changes(before: Board, after: Board) -> str:
    """The cards that lie elsewhere afterwards, for what no single move explains."""

    def rests(board: Board) -> dict[int, str]:
        found = dict.fromkeys(range(len(DECK)), "home") | dict.fromkeys(board.cells, "to a cell")
        for column in board.columns:
            for depth, card in enumerate(column):
                found[card] = f"onto {DECK[column[depth - 1]]}" if depth else "to an empty column"
        return found

    old, new = rests(before), rests(after)
    moved = [f"{card} {new[number]}" for number, card in enumerate(DECK) if old[number] != new[number]]
    return ", ".join(moved[:8]) + (", and more" if len(moved) > 8 else "")

"""Saying in a player's words what a move did, and which rule it concerns."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise

from surecell.game.piles import piles_of
from surecell.game.play import AnyPosition, apply_move, as_patience, building, cards_at, legal_moves
from surecell.movetest.boards.board import (
    DOWN,
    GAP,
    NO_CARD,
    OTHERS,
    Board,
    all_face_up,
    board_of,
    face_up,
    key_of,
    numbers_by_card,
    position_of,
)
from surecell.movetest.boards.tables import Tables
from surecell.spec import patience
from surecell.spec.patience import DEAL, DRAW, REDEAL, TO_HOLE, PatiencePosition, Together
from surecell.spec.rules import HOME, KING, Card, Move, Place, run_limit

TURN_NAMES = {DRAW: "a draw", REDEAL: "a redeal", DEAL: "a deal", TO_HOLE: "a turn"}
ORDER_MATTERS = "which column is which matters while the stock has cards to deal"


def impossibility(tables: Tables, board: Board) -> str | None:
    """Why a board is no position of the game at all, or None if it is one."""
    rules, in_cells, decks = tables.rules, board.cells.replace(GAP, b""), len(tables.won) // 4
    if len(board.home) != 4 * decks or not all(tables.floor <= count <= KING for count in board.home):
        counts = tuple(count - tables.floor for count in board.home)
        return (
            f"there are {('four', 'eight')[decks - 1]} foundations of 0 to {rules.ranks} cards, not {counts}"
        )
    if tables.whole_suits and set(board.home) - {tables.floor, KING}:
        return "only a whole suit, from king to ace, goes home"
    if tables.has_hole and (board.home != tables.empty or not board.pile("hole")):
        return "cards go home to the hole, which is never empty, and the foundations count none"
    if board.base not in tables.bases or board.redeals not in tables.redeals:
        return f"the game has no position with base {board.base} and redeals {board.redeals}"
    if len(board.columns) != rules.columns:
        return f"the game has {rules.columns} columns, not {len(board.columns)}"
    if len(in_cells) > rules.cells:
        return f"the game has {rules.cells} cells, too few for {len(in_cells)}"
    for kind, pile in zip(OTHERS, board.others, strict=False):
        if pile and kind not in tables.others:
            return f"the game has no {kind}"
    for column in board.columns:
        if column and column[-1] >= DOWN:
            return f"{tables.names(board, column[-1:])} is uncovered, so it turns face up"
    held = face_up(b"".join([in_cells, *board.columns, *board.others]))
    if sorted(held) != tables.lacking(board.home):
        surplus = Counter(held)
        surplus.subtract(tables.lacking(board.home))
        faults = [
            f"{tables.names(board, [card])} is {'doubled' if count > 0 else 'lost'}"
            for card, count in sorted(surplus.items())
            if count
        ]
        copies = len(tables.won) // rules.suits
        times = {1: "once", 2: "twice"}.get(copies, f"{copies} times")
        return f"a position holds each card {times}, but {', '.join(faults[:6])}"
    return (
        None
        if tables.settled(board) == board
        else f"a space is filled at once, as refill={rules.refill} says"
    )


def sources(tables: Tables) -> list[Place]:
    """The places that cards may leave."""
    return [place for place in patience.sources(tables.rules) if place.kind != "home" or tables.worries_back]


def name_move(tables: Tables, position: AnyPosition, move: Move) -> str:
    if move in TURN_NAMES:
        return f"{TURN_NAMES[move]}, from {move.source} to {move.target}"
    held = move.source in sources(tables) and move.count > 0
    cards = piles_of(position, tables.game)[move.source].cards[-move.count :] if held else ()
    return f"{' '.join(map(str, cards)) or 'a card'} from {move.source} to {move.target}"


def name_turn(tables: Tables, board: Board, move: Move) -> str:
    """What the rules make of a legal turn of the stock."""
    named = partial(tables.names, board)
    if move == TO_HOLE:
        return f"the stock turns {named(board.pile('stock')[:1])} to the hole, whatever lies there"
    if move == REDEAL:
        first = named(board.pile("waste")[:1])
        return f"the stock is empty, so the waste may be turned over as it lies, with {first} to come first"
    if move == DEAL:
        cards = named(board.pile("stock")[: len(board.columns)])
        return f"a deal gives a card to each column in turn, empty or not, while the stock lasts: {cards}"
    drawn = board.pile("stock")[: tables.draw]
    return f"a draw turns {named(drawn)} onto the waste, which leaves {named(drawn[-1:])} playable"


def name_rule(tables: Tables, position: AnyPosition, move: Move) -> str:
    """The rule that allows a legal move."""
    rules, board = tables.rules, board_of(position)
    if move in TURN_NAMES:
        return name_turn(tables, board, move)
    card = cards_at(position, move.source)[-move.count]
    if move.target == HOME and tables.has_hole:
        return f"{card} is one rank from {cards_at(position, HOME)[-1]}, which is on top of the hole"
    if move.target == HOME:
        return "a whole suit may go home" if tables.whole_suits else f"{card} is next on its foundation"
    if move.count > 1 and rules.sequence_move == Together.LIMITED:
        limit = run_limit(building(rules), patience.without_stock(as_patience(position)), move.target)
        return f"a run of {move.count} is within the limit, which is {limit} for {move.target}"
    if move.target.kind == "cell":
        rule = "any playable card may go to an empty cell"
    elif column := cards_at(position, move.target):
        rule = f"{card} goes on {column[-1]} when building by {rules.build}"
    else:
        rule = f"{card} may fill an empty column, which takes {rules.empty_column}"
        rule += f"; {ORDER_MATTERS}" if tables.order_matters(board) else ""
    if move.source.kind == "home":
        return f"cards may come back from the foundations, and {rule}"
    if move.count > 1 and rules.sequence_move == Together.FACE_UP:
        return f"any face-up cards move together, and {rule}"
    return rule


class Offers:
    """Names what is offered at one position as a legal move, and the cards that then went home."""

    def __init__(self, tables: Tables, board: Board) -> None:
        self.tables, self.board, self.position = tables, board, position_of(tables.game, board)

    def name_move(self, move: Move) -> str:
        return name_move(self.tables, self.position, move)

    @cached_property
    def moves(self) -> dict[Board, Move]:
        """By the key that each gives. Moves home come first, as the plainest account of an offer."""
        moves: dict[Board, Move] = {}
        game = self.tables.game
        for move in sorted(legal_moves(game, self.position), key=lambda move: move.target != HOME):
            moves.setdefault(self.tables.key_of(board_of(apply_move(game, self.position, move))), move)
        return moves

    def name(self, key: Board) -> str:
        for after in [key] if key in self.moves else self.moves:
            if after == key or (sent := autoplayed(self.tables, after, key)):
                move = self.name_move(self.moves[after])
                return move if after == key else f"{move}, then sends {sent} home"
        return changes(self.tables, self.board, key)

    def misplay(self, key: Board) -> tuple[str, str] | None:
        """A legal move that was played wrongly to give the key, and the rule that says how."""
        tables, board = self.tables, self.board
        if key in tables.turns(tables.key_of(board)):
            return None
        if key_of(key) == key_of(board):
            return "the same columns in another order", ORDER_MATTERS
        for after, move in self.moves.items():
            name = self.name_move(move)
            if key_of(after) == key_of(key) and move != DEAL:
                return f"{name}, with the columns in another order", ORDER_MATTERS
            if tables.key_of(all_face_up(after)) == tables.key_of(all_face_up(key)):
                return name, "a face-down card turns when it is uncovered, and no other card turns"
            if after._replace(redeals=key.redeals) == key:
                return name, "each redeal is counted, and nothing else is"
        turn = next((move for move in self.moves.values() if move in TURN_NAMES), None)
        if turn is None or (key.home, key.cells) != tables.key_of(board)[:2] or key.others == board.others:
            return None
        if turn == DRAW and len(key.pile("stock")) > len(board.pile("stock")):
            return self.name_move(REDEAL), "the waste is redealt only when the stock is empty"
        if turn == DEAL:
            is_turn = all(any(now.startswith(before) for now in key.columns) for before in board.columns)
        else:
            is_turn = sorted(key.columns) == sorted(board.columns)
        return (self.name_move(turn), name_turn(tables, board, turn)) if is_turn else None


def autoplayed(tables: Tables, before: Board, after: Board) -> str:
    """The cards that went home, if nothing else happened between two keys."""
    if after.home == before.home or tables.sent_home(before, after.home) != after:
        return ""
    return tables.names(before, (Counter(tables.out(before)) - Counter(tables.out(after))).elements())


def move_leading_to(tables: Tables, board: Board, goal: Board) -> Move | None:
    """One move, legal or not, that would lead to a key."""
    rules, position = tables.rules, as_patience(position_of(tables.game, board))
    piles = piles_of(position, rules)
    for source in sources(tables):
        held = piles[source].cards
        for count in range(1, len(held if source.kind == "column" else held[:1]) + 1):
            cards, lifted = held[-count:], patience.taken(position, source, count)
            for target in patience.targets(rules) if could_rest(position, cards, goal) else []:
                has_place = tables.has_hole or patience.foundation_for(lifted, cards[0]) is not None
                if target == HOME and (count > 1 or not has_place):
                    continue
                after = patience.refilled(rules, patience.put(lifted, target, cards), source)
                if tables.key_of(board_of(after)) == goal:
                    return Move(source, target, count)
    return None


def could_rest(position: PatiencePosition, cards: tuple[Card, ...], goal: Board) -> bool:
    """Could the goal be where these cards were just put down?"""
    run = bytes(map(numbers_by_card(position.base, position.ranks).__getitem__, cards))
    return len(cards) == 1 or any(column.endswith(run) for column in goal.columns)


def rests(tables: Tables, board: Board) -> Iterator[tuple[int, str]]:
    """Each card, and how it would have come to where it lies."""
    for number, count in enumerate(board.home):
        yield from ((4 * rank + tables.suits[number], "home") for rank in range(tables.floor, count))
    yield from ((card, "to a cell") for card in board.cells if card != NO_CARD)
    yield from ((card, f"to the {kind}") for kind in tables.others for card in board.pile(kind))
    for column in map(face_up, board.columns):
        yield from ((card, "to an empty column") for card in column[:1])
        yield from ((card, f"onto {tables.names(board, [under])}") for under, card in pairwise(column))


def changes(tables: Tables, before: Board, after: Board) -> str:
    """The cards that lie elsewhere afterwards, for what no single move explains."""
    new = Counter(rests(tables, after)) - Counter(rests(tables, before))
    moved = [f"{tables.names(after, [card])} {words}" for card, words in sorted(new.elements())]
    return ", ".join(moved[:8]) + (", and more" if len(moved) > 8 else "")

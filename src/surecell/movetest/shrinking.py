"""Making a counterexample small."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from surecell.movetest.boards import GAP, NO_CARD, WON, Board, board_of, cards_out
from surecell.movetest.budget import SHRINKING
from surecell.movetest.claims import Judge
from surecell.movetest.report import Counterexample
from surecell.movetest.samples import samples

# Each death or hang costs a new process, so there may be only so many.
MOST_RESTARTS = 12
SHORT_TIMEOUT = 0.25
FRESH_POSITIONS = 400


def without(board: Board, gone: list[int]) -> Board:
    """The board less some cards. The lower cards of their suits go up in rank to close the gaps."""
    names = bytes(card + 4 * sum(g > card and (g - card) % 4 == 0 for g in gone) for card in range(NO_CARD))
    names = bytes(NO_CARD if card in gone else name for card, name in enumerate(names)).ljust(256, GAP)
    home = tuple(count + sum(card & 3 == suit for card in gone) for suit, count in enumerate(board.home))
    columns = tuple(column.translate(names).replace(GAP, b"") for column in board.columns)
    return Board(home, board.cells.translate(names), columns)


def swapped(board: Board, one: int, other: int) -> Board:
    names = bytes.maketrans(bytes([one, other]), bytes([other, one]))
    return Board(board.home, board.cells.translate(names), tuple(c.translate(names) for c in board.columns))


def without_rank(board: Board, rank: int, chance: Random) -> Board:
    """The board less a rank, with high buried cards standing in where it showed."""
    gone = [card for card in cards_out(board.home) if card >> 2 == rank]
    showing = {*board.cells, *(column[-1] for column in board.columns if column)}
    buried = [
        card for column in board.columns for card in column[:-1] if card >> 2 >= rank - 2 and card not in gone
    ]
    chance.shuffle(buried)
    for card, stand_in in zip(sorted(showing.intersection(gone)), buried, strict=False):
        board = swapped(board, card, stand_in)
    return without(board, gone)


def smaller(board: Board) -> Iterator[Board]:
    """Boards with fewer cards in play, the boldest cuts first."""
    cards = cards_out(board.home)
    suits = [[card for card in cards if card & 3 == suit] for suit in range(4)]
    for kept in (1, 2, 4, 8, 16, 32):
        yield without(board, cards[:-kept])
    for pile in (*suits, *board.columns, *(column[:-1] for column in board.columns)):
        yield without(board, list(pile))
    for rank in range(13):
        yield without(board, [card for card in cards if card >> 2 == rank])
    chance = Random(0)
    for rank in [*range(12, -1, -1)] * 6:
        yield without_rank(board, rank, chance)
    for card in cards:
        yield without(board, [card])
    # A card that only takes up room can hand its place to another, and no rank need change.
    for lowest in (suit[0] for suit in suits if suit):
        for card in cards:
            yield without(swapped(board, lowest, card), [lowest])


def smallest_of_its_kind(judge: Judge, found: Counterexample) -> Counterexample:
    """Taking a card out mostly loosens a tight position, so first look for a smaller one afresh."""
    fresh = islice(samples(judge.tables, 0, ("tight",)), FRESH_POSITIONS)
    judge.budget.left = SHRINKING // 2
    for _, board, winnable in sorted(fresh, key=lambda sample: -sum(sample.board.home)):
        if judge.budget.left <= 0 or sum(board.home) <= sum(found.position.home):
            break
        judge.oracle.known = dict.fromkeys(winnable, True)
        again = judge.examine(judge.subject.as_seen(board))
        if again:
            return again if again.fault == found.fault else found
    return found


def shrink(judge: Judge, found: Counterexample) -> Counterexample:
    """A counterexample with the same fault and as few cards in play as a bounded effort finds."""
    if found.fault == "loses-win":
        found = smallest_of_its_kind(judge, found)
    best, restarts, tried = found, 0, {board_of(found.position)}
    judge.budget.left = SHRINKING
    judge.timeout = SHORT_TIMEOUT if found.fault == "hung" else None
    improved = True
    while improved:
        improved = False
        for board in map(judge.subject.as_seen, smaller(board_of(best.position))):
            if (
                board in tried
                or sum(board.home) == sum(best.position.home)
                or board.home == WON
                or judge.budget.left <= 0
                or restarts >= MOST_RESTARTS
            ):
                continue
            tried.add(board)
            again = judge.examine(board)
            if again is None:
                continue
            restarts += (
                MOST_RESTARTS if again.fault == "hung" != found.fault else again.fault in ("hung", "died")
            )
            if again.fault == found.fault and sum(again.position.home) > sum(best.position.home):
                best, improved = again, True
                break
    judge.timeout = None
    if found.fault == "hung" and best is not found:
        # The short timeout proves nothing, so the small position must hang for the full one.
        again = judge.examine(board_of(best.position))
        return again if again and again.fault == "hung" else found
    return best

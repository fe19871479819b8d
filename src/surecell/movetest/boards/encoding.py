"""A position as a row of small numbers, arranged so that Hypothesis's shrinker simplifies the layout.

The shrinker only deletes numbers and lowers them. So every row is a position, deleting a number takes a
card out of sight, and lowering one raises that card towards the kings, which lets lower cards go home.

The row is the number of ranks in play, then the cells and each column, every one followed by END. A card
that is not named, though a lower one of its suit is, lies at the bottom of the first column in use.
Other piles, such as a stock, follow the columns, and the cards of a column before COVER are face down.
Where the base rank or the redeals can vary, they come last.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from surecell.movetest.boards.board import GAP, NO_CARD, Board, face_down, face_up, hidden_in
from surecell.movetest.boards.deals import Deals
from surecell.movetest.boards.tables import Tables
from surecell.spec.rules import KING, SUITS

END = 0
SPARE = 1  # Whichever card brings the fewest others into play.
CHILDREN = range(2, 6)  # By suit, a card that builds on the one before, so that a run rises as a whole.
EMPTY_CELL = CHILDREN[0]  # Nothing builds in a cell.
CARDS = range(6, 6 + NO_CARD)  # Suit by suit, from the king down.
COVER = CARDS.stop  # Only where cards may be face down.
# Higher numbers end a column too, or one drawn by chance would hold the deck. None may reach 100: from
# there Hypothesis mixes in constants from whatever source is imported, and a seed would not repeat a run.
HIGHEST = 69


def encode(tables: Tables, board: Board) -> Iterator[int]:
    """The row that `decode` turns back into the board."""

    def number(card: int) -> int:
        return EMPTY_CELL if card == NO_CARD else CARDS[KING * (card & 3) + KING - 1 - (card >> 2)]

    yield KING
    yield from map(number, board.cells.rstrip(GAP))
    yield END
    for pile in (*board.columns, *map(board.pile, tables.others)):
        column, hidden = face_up(pile), hidden_in(pile)
        for depth, card in enumerate(column):
            if depth == hidden > 0:
                yield COVER
            is_built = depth and column[depth - 1] in tables.parents[card]
            yield CHILDREN[card & 3] if is_built else number(card)
        yield END
    for values, value in (tables.bases, board.base), (tables.redeals, board.redeals):
        yield from [values.index(value)] * (len(values) > 1)


def decode(deals: Deals, take: Callable[[int], int]) -> Board:
    """The board of a row. `take(highest)` gives its next number."""
    tables, rules, rise = deals.tables, deals.tables.rules, KING - take(KING)

    def until_end() -> Iterator[int]:
        while END < (number := take(HIGHEST)) < CARDS.stop + deals.hides:
            yield number

    cells = [*(number for number in until_end() if number != COVER), *[EMPTY_CELL] * rules.cells][
        : rules.cells
    ]
    piles = [[] if number == EMPTY_CELL else [number] for number in cells]
    piles += [list(until_end()) for _ in range(rules.columns + len(tables.others))]
    hidden = [pile.index(COVER) if COVER in pile else 0 for pile in piles[rules.cells :]]
    piles = [[number for number in pile if number != COVER] for pile in piles]

    runs: list[list[list[int]]] = [[] for _ in piles]
    for pile, its_runs in zip(piles, runs, strict=True):
        for number in pile:
            if number not in CHILDREN or not its_runs:
                its_runs.append([])
            its_runs[-1].append(number)
    deck = Deck(tables, rise)
    # Named cards go first, since any card will do for a spare; then long runs, which need high cards most.
    everywhere = [run for its_runs in runs for run in its_runs]
    for run in sorted(everywhere, key=lambda run: (deck.named(run[0]) is None, -len(run))):
        run[:] = deck.deal(run)

    cards = [b"".join(map(bytes, its_runs)) for its_runs in runs]
    columns = cards[rules.cells :][: rules.columns]
    others = dict(zip(tables.others, cards[rules.cells + rules.columns :], strict=True))
    first, owed = next((index for index, column in enumerate(columns) if column), 0), bytes(deck.owed())
    if tables.has_hole:
        others["hole"], owed = owed + others["hole"], b""
    columns[first] = owed + columns[first]
    hidden[first] += len(owed) if hidden[first] else 0
    columns = [
        face_down(each, min(count, len(each) - 1)) for each, count in zip(columns, hidden, strict=False)
    ]
    in_cells = b"".join(cell or GAP for cell in cards[: rules.cells])
    base, redeals = (each[take(len(each) - 1) if each[1:] else 0] for each in (tables.bases, tables.redeals))
    return tables.settled(
        Board(tuple(deck.home), in_cells, tuple(columns), (), redeals, base).with_piles(others)
    )


class Deck:
    """The cards that have no place yet, highest first, and the foundations that the others allow."""

    def __init__(self, tables: Tables, rise: int) -> None:
        self.tables, self.parents, self.rise = tables, tables.parents, rise
        self.left, self.home = tables.lacking(tables.empty)[::-1], list(tables.won)
        self.placed: Counter[int] = Counter()

    def named(self, number: int) -> int | None:
        if number not in CARDS:
            return None
        suit, below_king = divmod(CARDS.index(number), KING)
        card = len(SUITS) * (KING - 1 - below_king + self.rise) + suit
        return card if card in self.left else None

    def owed(self) -> list[int]:
        return list((Counter(self.tables.lacking(tuple(self.home))) - self.placed).elements())[::-1]

    def deal(self, run: list[int]) -> list[int]:
        cards: list[int] = []
        for number in run[: len(self.left)]:
            if cards:
                children = [card for card in self.left if cards[-1] in self.parents[card]]
                choices = [card for card in children if CHILDREN[card & 3] == number] or children
            elif (named := self.named(number)) is not None:
                choices = [named]
            else:
                choices = self.left if len(run) > 1 else []
            card = (choices or self.owed() or self.left)[0]
            self.left.remove(card)
            self.placed[card] += 1
            # A card's first copy is missing from the lower foundation of its suit, which is the later.
            foundation = [at for at, suit in enumerate(self.tables.suits) if suit == card & 3][
                -self.placed[card]
            ]
            below = self.tables.floor if self.tables.whole_suits else card >> 2
            self.home[foundation] = min(self.home[foundation], below)
            cards.append(card)
        return cards

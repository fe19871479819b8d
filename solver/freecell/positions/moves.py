"""The solver's move function: which moves a board has, and what they do to it.

A move is `source | target << 5 | count << 10`. The places are the columns, the cells, and then
the foundations in the order C D H S.
"""

from surecell.kernels.arrays import Words
from surecell.kernels.bits import count_bits, highest_bit, lowest_bit
from surecell.kernels.jit import helper, inlined
from surecell.solver.freecell.positions.board import (
    BY_COLOUR,
    BY_SUIT,
    CARDS,
    CLUBS,
    Setup,
    awaited,
    card_of,
    foundation_number,
    in_other_colour,
    takes,
    top_of,
    with_twins,
    without_top,
)
from surecell.spec.rules import HOME, Card, Move, Place, Rules, places

# Each of 18 columns takes at most four cards, each of 52 cards may go to an empty column, and each of 26
# playable ones to a cell and two foundations. The rest is to spare, but for 18 that `list_moves` uses.
MOST_MOVES = 18 * 4 + 52 + 26 * 3 + 54


@inlined
def move_of(source: int, target: int, count: int) -> int:
    return source | (target << 5) | (count << 10)


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 31, (move >> 5) & 31, move >> 10


@inlined
def home_move(game: Setup, source: int, card: int) -> int:
    """The move from `source` to the foundation of `card`, a set of one."""
    return move_of(source, game.places + foundation_number(lowest_bit(card)), 1)


@inlined
def twin_of(card: int) -> int:
    return with_twins(card) ^ card


@inlined
def place_of_built(game: Setup, board: Words, card: int) -> int:
    """Where a card lies built or in a cell, or -1."""
    for place in range(game.places):
        if board[place] & card:
            return place
    return -1


@inlined
def list_moves(game: Setup, board: Words, moves: Words) -> int:
    """Write a move to `moves` for each other position that one basic move reaches. Returns how many.

    The end of `moves`, a word a column, is used for the cards that may be built on each.
    """
    empty_cell, empty_column, wanted, taken = -1, -1, 0, len(moves) - game.columns
    for place in range(game.places - 1, game.columns - 1, -1):
        empty_cell = empty_cell if board[place] else place
    for column in range(game.columns - 1, -1, -1):
        cards = takes(game, board[column])
        wanted, moves[taken + column] = wanted | cards, cards & -int(board[column] != 0)
        empty_column = empty_column if board[column] else column
    next_home = awaited(board[game.places])

    # Most cards cannot move. Sifting them out with no branch saves the processor many wrong guesses.
    useful, sources, found = wanted | with_twins(next_home), 0, 0
    for place in range(game.places):
        movable = CARDS if game.unlimited or (empty_cell >= 0 and place < game.columns) else useful
        sources |= int(top_of(game, board[place]) & movable != 0) << place
    while sources:
        source = lowest_bit(sources)
        word, sources = board[source], sources & (sources - 1)
        card = top_of(game, word)
        if card & next_home:
            moves[found] = home_move(game, source, card)
            found += 1
        # Built cards of a blind class have lost their suits, so two such twins can stand for each other.
        twin = twin_of(card)
        if card & word & game.blind and twin & next_home and place_of_built(game, board, twin) >= 0:
            moves[found] = home_move(game, source, twin)
            found += 1
        if source < game.columns and empty_cell >= 0:
            moves[found] = move_of(source, empty_cell, 1)
            found += 1
        for count in range(1, 14):
            word = without_top(game, word)
            if card & wanted:
                for target in range(game.columns):
                    moves[found] = move_of(source, target, count)
                    found += moves[taken + target] & card != 0
                if empty_column >= 0 and card & game.fillers and (word != 0 or source >= game.columns):
                    moves[found] = move_of(source, empty_column, count)
                    found += 1
            if not game.unlimited or word == 0 or not takes(game, word) & card:
                break
            card = top_of(game, word)
    return found


@inlined
def play(game: Setup, board: Words, move: int) -> int:
    """Make a move. Returns the card that its twin stood for on the way home, as a set; mostly empty."""
    source, target, count = parts_of(move)
    word, cards = int(board[source]), 0
    for _ in range(count):
        cards |= top_of(game, word)
        word = without_top(game, word)
    board[source] = word
    if target < game.places:
        board[target] |= cards
        return 0
    card = awaited(board[game.places]) & (CLUBS << card_of(1, target - game.places))
    board[game.places] |= card
    if card == cards:
        return 0
    board[place_of_built(game, board, card)] ^= card | cards  # The twins trade names.
    return card


@inlined
def safe_cards(build: int, home: int) -> int:
    """The cards that can go home now without losing a win: the forced foundation moves.

    A card is worth keeping only as a parent. It is safe if all that could be built on it, and on
    that in turn, is home already or could go straight home instead.
    """
    if build == BY_SUIT:
        return awaited(home)
    out = with_twins(CARDS & ~home)
    other = in_other_colour(out)
    if build == BY_COLOUR:
        return awaited(home) & ~((other << 4) & ((other << 8) | ((out & (CARDS >> 12)) << 12)))
    return awaited(home) & ~((out | other) << 8)


@inlined
def free_space(game: Setup, board: Words) -> tuple[int, int]:
    """The empty cells and the empty columns, each as a set of places."""
    empty = 0
    for place in range(game.places):
        empty |= int(board[place] == 0) << place
    columns = empty & ((1 << game.columns) - 1)
    return empty ^ columns, columns


@inlined
def run_limit(game: Setup, cells: int, columns: int) -> int:
    """The longest run that can move, given the empty cells and the empty columns but its target."""
    if game.unlimited:
        return 13
    return (count_bits(cells) + 1) << (count_bits(columns) if game.fillers == CARDS else 0)


@helper
def spell_out(game: Setup, board: Words, move: int, line: Words, length: int) -> int:
    """Add to `line` the basic moves that a legal move stands for. Returns the new length.

    The end of `line`, 32 words, is used as a stack of the runs that have yet to move.
    """
    if move >> 10 == 1 or game.unlimited:
        line[length] = move
        return length + 1
    cells, columns = free_space(game, board)
    spares = columns & ~(1 << parts_of(move)[1]) if game.fillers == CARDS else 0
    stack = len(line) - 1
    line[stack] = move | (spares << 16)
    while stack < len(line):
        source, target, count = parts_of(line[stack] & 0xFFFF)
        spares, stack = line[stack] >> 16, stack + 1
        if count <= count_bits(cells) + 1:
            left = cells
            for step in range(count - 1):
                line[length + step] = move_of(source, lowest_bit(left), 1)
                line[length + 2 * count - 2 - step] = move_of(lowest_bit(left), target, 1)
                left &= left - 1
            line[length + count - 1] = move_of(source, target, 1)
            length += 2 * count - 1
            continue
        while run_limit(game, cells, spares & (spares - 1)) >= count:
            spares &= spares - 1
        spare = highest_bit(spares)
        spares ^= 1 << spare
        aside = count - run_limit(game, cells, spares)
        stack -= 3
        line[stack + 2] = move_of(spare, target, aside) | (spares << 16)
        line[stack + 1] = move_of(source, target, count - aside) | (spares << 16)
        line[stack] = move_of(source, spare, aside) | (spares << 16)
    return length


def spec_move(rules: Rules, move: int) -> Move:
    def place(number: int) -> Place:
        if number < rules.columns:
            return Place("column", number)
        return Place("cell", number - rules.columns) if number < rules.columns + rules.cells else HOME

    source, target, count = parts_of(move)
    return Move(place(source), place(target), count)


def packed_move(rules: Rules, move: Move, card: Card) -> int:
    """The spec's move, which takes this card, as the solver writes it."""
    number_of = places(rules).index
    target = number_of(move.target) + (card.suit if move.target == HOME else 0)
    return move_of(number_of(move.source), target, move.count)

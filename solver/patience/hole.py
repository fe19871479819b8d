"""The search of a game with a hole and no building, such as Golf, where only ranks matter.

Piles only shrink, so a row has one byte for each place: the number of cards in a pile, or the rank in a cell
or on the hole. It lists every move and is best first, so the one search finds a win or a closed set.
"""

from collections.abc import Sequence
from itertools import accumulate

from surecell.base.watcher import Watcher
from surecell.kernels.arrays import Bytes, Numbers, Words, array_of
from surecell.kernels.jit import inlined
from surecell.solver.engine.explorer import explorer_of
from surecell.solver.engine.search import THOROUGH, Problem, Search
from surecell.solver.findings import Closure
from surecell.solver.options import SearchOptions
from surecell.solver.patience.rows import COUNT, TARGET, byte_at, copy_bytes, parts_of
from surecell.solver.stored import Ending
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import HOLES, NO_BUILDING, Foundations, PatiencePosition, PatienceRules, Refill
from surecell.spec.patience_blind import may_be_blind
from surecell.spec.rules import ACE, KING, Card

# The settings are three places, the difference of the ranks that wrap, and an entry for each place and each
# value of its byte. An entry has the playable card's rank, or 0; and above it four bits for each rank, which
# count the cards of that rank in the place.
FIRST_CELL, HOLE, STOCK, WRAP, ENTRIES = range(5)
VALUES, RANK = 128, 15

# What the score adds, or for the stock takes off. They were chosen on deals 2,001 to 2,100.
PER_CARD, UNEVEN, IN_A_CELL, IN_THE_STOCK, SPLIT = 4, 2, 8, 24, 200
NOISE = 8  # With a seed.


def applies(rules: PatienceRules, options: SearchOptions) -> bool:
    """A cell keeps only its card's rank, which is not enough for a certificate of exact positions."""
    is_plain = rules.foundations in HOLES and rules.build == NO_BUILDING and rules.refill == Refill.NONE
    may_forget = may_be_blind(rules) and not options.exact
    return is_plain and options.order == "tuned" and (may_forget or not rules.cells)


@inlined
def entry_of(settings: Words, row: Bytes, place: int) -> int:
    return int(settings[ENTRIES + VALUES * place + byte_at(row, place)])


@inlined
def is_cell(settings: Words, place: int) -> bool:
    return bool(settings[FIRST_CELL] <= place < settings[HOLE])


def list_moves(settings: Words, row: Bytes, moves: Numbers) -> int:
    hole, stock, count, free = settings[HOLE], settings[STOCK], 0, -1
    for cell in range(settings[FIRST_CELL], hole):
        free = cell if row[cell] == 0 else free
    for place in range(stock):
        rank = entry_of(settings, row, place) & RANK
        if rank:
            gap = abs(rank - byte_at(row, hole))
            moves[count] = place + TARGET * hole + COUNT
            count += (gap == 1) | (gap == settings[WRAP])
            if free >= 0 and not is_cell(settings, place):
                moves[count], count = place + TARGET * free + COUNT, count + 1
    moves[count] = stock + TARGET * hole + COUNT
    return count + int(row[stock] > 0)


def play(settings: Words, row: Bytes, move: int, after: Bytes) -> None:
    source, target, _ = parts_of(move)
    copy_bytes(row, 0, after, 0, len(row))
    after[source] = 0 if is_cell(settings, source) else byte_at(row, source) - 1
    after[target] = entry_of(settings, row, source) & RANK


def canonical(settings: Words, row: Bytes, standard: Bytes) -> None:
    """With the cells sorted."""
    copy_bytes(row, 0, standard, 0, len(row))
    for cell in range(settings[FIRST_CELL] + 1, settings[HOLE]):
        for at in range(cell, settings[FIRST_CELL], -1):
            if standard[at - 1] > standard[at]:
                standard[at - 1], standard[at] = standard[at], standard[at - 1]


def won(settings: Words, row: Bytes) -> bool:
    place = 0
    while place < settings[STOCK] and (place == settings[HOLE] or row[place] == 0):
        place += 1
    return bool(place == settings[STOCK])


def score(settings: Words, row: Bytes) -> int:
    """A win walks through the ranks that remain, so they should be few, evenly spread and in one stretch."""
    counts, stock = 1 << 4 * byte_at(row, settings[HOLE]), byte_at(row, settings[STOCK])
    total, stretches = -IN_THE_STOCK * stock, 0
    for place in range(settings[STOCK]):
        counts += entry_of(settings, row, place) & ~RANK
    for cell in range(settings[FIRST_CELL], settings[HOLE]):
        total += IN_A_CELL * (row[cell] > 0)
    below = (counts >> 4 * (settings[WRAP] + ACE)) & 15 if settings[WRAP] > 1 else 0
    for rank in range(ACE, KING + 1):
        count = (counts >> 4 * rank) & 15
        total += (PER_CARD + count) * count + UNEVEN * (count - below) * (count - below)
        stretches, below = stretches + (count > 0 and below == 0), count
    return total + (SPLIT * (stretches - 1) // (stock + 1) if stretches > 1 else 0)


EXPLORER = explorer_of(list_moves, play, canonical, won, score)


def entries_of(pile: Sequence[Card]) -> list[int]:
    counts = accumulate(1 << 4 * card.rank for card in pile)
    return [0, *(card.rank + count for card, count in zip(pile, counts, strict=True))]


def problem_of(rules: PatienceRules, start: PatiencePosition) -> Problem:
    """Each of `places` is its byte in the start, and its entries."""
    # A card that starts in a cell keeps its suit in a certificate, so its byte is no rank.
    ranks = [*range(ACE, KING + 1), *(card.rank if card else ACE for card in start.cells)]
    in_a_cell = [0, *(rank + (1 << 4 * rank) for rank in ranks)]
    places = [(len(column), entries_of(column)) for column in start.columns]
    places += [(byte if card else 0, in_a_cell) for byte, card in enumerate(start.cells, KING + 1)]
    places += [(rank, [0]) for rank in (start.hole[-1].rank, *start.home[1:])]
    places += [(len(pile), entries_of(pile)) for pile in (*start.reserve, start.stock[::-1])]
    wrap = rules.ranks - ACE if rules.foundations == Foundations.HOLE else 1
    settings = [rules.columns, rules.columns + rules.cells, len(places) - 1, wrap]
    for _, entries in places:
        settings += entries + [0] * (VALUES - len(entries))
    return Problem(EXPLORER, array_of(Words, settings), bytes(byte for byte, _ in places), 2 * len(places))


def settle(
    rules: PatienceRules, start: PatiencePosition, watch: Watcher, options: SearchOptions
) -> list[int] | Closure:
    """For a game to which it `applies`. Only the watch can stop it before it has a line or a closed set."""
    style = THOROUGH._replace(noise=options.seed and NOISE, seed=options.seed)
    search = Search(problem_of(rules, start), watch, style, options.salt)
    if search.run() == Ending.WON:
        return search.winning_line()
    blind = frozenset(each for each in ALL_CLASSES if rules.cells and each.rank <= rules.ranks)
    return Closure(blind, search.steps())

"""A position in which each card knows the one beneath it, so that any run moves by changing three bytes.

Its cost and its keys are sums over the pairs of a card and the one beneath. A move parts one pair and makes
another, so what it leads to is known without playing it.
"""

import random
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from surecell.kernels.arrays import Bytes, Numbers, Rows, Words, array_of
from surecell.kernels.jit import helper, inlined
from surecell.solver.patience.rows import COUNT, TARGET, byte_at, parts_of
from surecell.spec.patience import DealWhen, PatiencePosition, PatienceRules, as_built
from surecell.spec.rules import KING

# A row begins with a byte for each card: the number of the one beneath, or FOOT, and DOWN if it is face down.
FOOT, DOWN = 127, 128
TOPS, BREAKS, DEALT, SUITS_LEFT, WIDTH = 104, 122, 140, 141, 144
FACES = 64  # A face is 4 * rank + suit, and the FOOT's is 0.
COST, KEY, OUTLINE, IS_BREAK = range(4)  # Of a pair. An outline is a key that heeds only the breaks.
COLUMNS, RANKS, WAITS, FACE_DOWN_COST, SUIT_COST, NOISE, ALIKE = range(7)
DEAL, HOME = 62, 63  # As a move's target.


class Game(NamedTuple):
    settings: Words
    faces: Bytes  # Of each card.
    stock: Bytes
    pairs: Rows  # By FACES * a face + the face beneath.
    tidiness: Words  # What a column costs, by its breaks: the pairs that are not built.
    gaps: Words  # What so many empty columns cost.


def pair_of(face: int, under: int, weights: Mapping[str, int], chance: random.Random) -> list[int]:
    step, key = (under >> 2) - (face >> 2), chance.getrandbits(55)
    if under == 0:
        return [weights["king_at_foot" if face >> 2 == KING else "foot"], key, 0, 0]
    if step == 1:
        return [weights["other_suit"] * (face & 3 != under & 3), key, 0, 0]
    cost = weights["on_higher"] if step > 0 else weights["on_lower"] + weights["king"] * (face >> 2 == KING)
    return [cost, key, key, 1]


def game_and_row(
    rules: PatienceRules, start: PatiencePosition, weights: Mapping[str, int], seed: int
) -> tuple[Game, Bytes]:
    chance, row = random.Random(seed), bytearray([FOOT] * BREAKS).ljust(WIDTH, b"\0")
    cards = [as_built(start, card) for pile in (*start.columns, start.stock) for card in pile]
    number = 0
    for column, (pile, hidden) in enumerate(zip(start.columns, start.hidden, strict=True)):
        for height in range(len(pile)):
            row[number], row[TOPS + column] = row[TOPS + column] + DOWN * (height < hidden), number
            number += 1
    row[SUITS_LEFT] = len(cards) // rules.ranks
    settings = [rules.columns, rules.ranks, rules.deal_when == DealWhen.NO_EMPTY_COLUMN]
    gaps = [0, weights["gap"], *(weights["gap"] + more * weights["more_gaps"] for more in range(1, 18))]
    game = Game(
        array_of(Words, [*settings, *(weights[name] for name in ("face_down", "suit", "noise", "alike"))]),
        array_of(Bytes, bytes(4 * rank + suit for rank, suit in cards).ljust(DOWN, b"\0")),
        array_of(Bytes, [*range(number, len(cards)), FOOT]),
        array_of(
            Rows, [pair_of(face, under, weights, chance) for face, under in product(range(FACES), repeat=2)]
        ),
        array_of(Words, [weights.get(f"breaks_{count}", 0) for count in range(TOPS)]),
        array_of(Words, gaps),
    )
    return game, array_of(Bytes, row)


@inlined
def pair_at(game: Game, card: int, under: int) -> int:
    return FACES * byte_at(game.faces, card) + byte_at(game.faces, under)


@inlined
def beneath(row: Bytes, card: int) -> int:
    return byte_at(row, card) & FOOT


@inlined
def is_face_down(row: Bytes, card: int) -> bool:
    return bool(card != FOOT and row[card] >= DOWN)


@inlined
def goes_with(game: Game, row: Bytes, card: int) -> bool:
    """Does the card beneath this one belong to its run?"""
    under = beneath(row, card)
    return bool(game.faces[under] == game.faces[card] + 4 and not is_face_down(row, under))


@inlined
def run_at(game: Game, row: Bytes, column: int) -> tuple[int, int]:
    """The first card of the run at the end of a column, and its length."""
    card = byte_at(row, TOPS + column)
    length = int(card != FOOT)
    while card != FOOT and goes_with(game, row, card):
        card, length = beneath(row, card), length + 1
    return card, length


@helper
def appraise(game: Game, row: Bytes) -> tuple[int, int, int]:
    """The cost, the key and the outline. It also counts each column's breaks afresh."""
    cost, key, outline, gaps = game.settings[SUIT_COST] * byte_at(row, SUITS_LEFT), 0, 0, 0
    for column in range(game.settings[COLUMNS]):
        card, breaks = byte_at(row, TOPS + column), 0
        gaps += card == FOOT
        while card != FOOT:
            pair = game.pairs[pair_at(game, card, beneath(row, card))]
            cost += pair[COST] + game.settings[FACE_DOWN_COST] * is_face_down(row, card)
            key, outline, breaks = key + pair[KEY], outline + pair[OUTLINE], breaks + pair[IS_BREAK]
            card = beneath(row, card)
        row[BREAKS + column] = breaks
        cost += game.tidiness[breaks]
    return cost + game.gaps[gaps], key, outline


@inlined
def shift(game: Game, row: Bytes, source: int, target: int, count: int) -> None:
    """Move a run to a column, or HOME."""
    first = byte_at(row, TOPS + source)
    for _ in range(count - 1):
        first = beneath(row, first)
    under = beneath(row, first)
    row[BREAKS + source] -= game.pairs[pair_at(game, first, under), IS_BREAK]
    if target != HOME:
        row[first], row[TOPS + target] = row[TOPS + target], row[TOPS + source]
    row[TOPS + source] = under
    if under != FOOT:
        row[under] &= FOOT


@inlined
def best_filling(game: Game, row: Bytes, gap: int) -> int:
    """The move into an empty column that costs least once the stock has been dealt, or 0."""
    best, least, dealt, last = 0, 1 << 30, byte_at(row, DEALT), len(game.stock) - 1
    onto_gap = byte_at(game.stock, min(dealt + gap, last))
    for source in range(game.settings[COLUMNS]):
        top, onto_source = byte_at(row, TOPS + source), byte_at(game.stock, min(dealt + source, last))
        card, count = top, 1
        while card != FOOT and beneath(row, card) != FOOT:
            under = beneath(row, card)
            cost = game.pairs[pair_at(game, card, FOOT), COST] - game.pairs[pair_at(game, card, under), COST]
            cost += (
                game.pairs[pair_at(game, onto_gap, top), COST]
                - game.pairs[pair_at(game, onto_source, top), COST]
            )
            cost += game.pairs[pair_at(game, onto_source, under), COST]
            cost -= game.settings[FACE_DOWN_COST] * is_face_down(row, under)
            if cost < least:
                best, least = source + TARGET * gap + COUNT * count, cost
            if not goes_with(game, row, card):
                break
            card, count = under, count + 1
    return best


@helper
def deal(game: Game, row: Bytes, line: Numbers) -> int:
    """Fill any gaps that the rules want filled, and deal. Returns how many moves it wrote: 0 if it cannot."""
    length = 0
    for column in range(game.settings[COLUMNS] * game.settings[WAITS]):
        if row[TOPS + column] == FOOT:
            move = line[length] = best_filling(game, row, column)
            if move == 0:
                return 0
            shift(game, row, move & 63, column, move // COUNT)
            length += 1
    for column in range(min(game.settings[COLUMNS], len(game.stock) - 1 - byte_at(row, DEALT))):
        card = byte_at(game.stock, byte_at(row, DEALT))
        row[card], row[TOPS + column], row[DEALT] = row[TOPS + column], card, row[DEALT] + 1
    line[length] = TARGET * DEAL
    return length + 1


@inlined
def is_finished(game: Game, row: Bytes, column: int) -> bool:
    """Does it end in a whole suit? That leaves at once, unless the stock would then lack cards to deal on."""
    settings = game.settings
    left = (byte_at(row, SUITS_LEFT) - 1) * settings[RANKS] - (len(game.stock) - 1 - byte_at(row, DEALT))
    is_needed = settings[WAITS] != 0 and row[DEALT] < len(game.stock) - 1 and left < settings[COLUMNS]
    is_ace = game.faces[row[TOPS + column]] >> 2 == KING + 1 - settings[RANKS]
    return bool(is_ace and not is_needed and run_at(game, row, column)[1] == settings[RANKS])


@helper
def play(game: Game, row: Bytes, move: int, line: Numbers) -> int:
    """Make a move or a deal, and send home the suits that are finished. Returns how many moves that wrote."""
    source, target, count = parts_of(move)
    if target == DEAL:
        length = deal(game, row, line)
    else:
        shift(game, row, source, target, count)
        line[0], length = move, 1
    for column in range(game.settings[COLUMNS] if length else 0):
        while is_finished(game, row, column):
            shift(game, row, column, HOME, game.settings[RANKS])
            row[SUITS_LEFT] -= 1
            line[length], length = column + TARGET * HOME + COUNT * game.settings[RANKS], length + 1
    return length

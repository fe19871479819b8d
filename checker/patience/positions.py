"""From a patience's position line to a row of rules.py. docs/formats.md defines the line."""

from array import array
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from surecell.checker.core.cards import EMPTY, FACE_DOWN, KING, Ints, pile_of, rank_of
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.patience import rules as game
from surecell.checker.patience.rules import Rules

USUAL = {"redeals": 0, "base": 1, "ranks": KING, "suits": 4}  # Where the line has no such part.


class Line(NamedTuple):
    """What a position line says. Each pile has its buried card first."""

    home: list[int]
    cells: list[int]
    columns: list[list[int]]
    stock: list[int]
    waste: list[int]
    reserve: list[list[int]]
    hole: list[int]
    numbers: dict[str, int]  # As in USUAL.


def read_cards(lines: Lines, text: str) -> list[int]:
    return [lines.card(name) for name in text.split()]


def read_column(lines: Lines, names: list[str]) -> list[int]:
    hidden = sum(name.startswith("<") and name.endswith(">") for name in names)
    if not all(name.startswith("<") and name.endswith(">") for name in names[:hidden]):
        raise lines.error("a face-down card lies on a face-up one")
    return [lines.card(name[1:-1]) + FACE_DOWN for name in names[:hidden]] + [
        *map(lines.card, names[hidden:])
    ]


def read_number(lines: Lines, name: str, text: str) -> int:
    if len(text) > 2:
        raise lines.unexpected(f"{name} from 0 to 99", text)
    return lines.integer(text, name, 0, 99)


def read_line(lines: Lines, text: str) -> Line:
    laid_out, *talon = text.split("|")
    named: dict[str, str] = {}
    while talon and (words := talon[-1].split()) and words[0] in ("reserve", "hole", *USUAL):
        if words[0] in named:
            raise lines.error(f"the part '{words[0]}' is given twice")
        named[words[0]] = " ".join(words[1:])
        talon.pop()
    fields = [field.split() for field in laid_out.split(";")]
    if len(fields) < 3 or len(fields[0]) not in (4, 8) or len(talon) not in (0, 2):
        raise lines.unexpected("a position (foundations ; cells ; columns | stock | waste)", text)
    numbers = {name: read_number(lines, name, named[name]) for name in named if name in USUAL}
    if numbers.get("suits", 4) not in (1, 2, 4):
        raise lines.unexpected("1, 2 or 4 suits", named["suits"])
    return Line(
        home=[lines.integer(count, "a foundation", 0, KING) for count in fields[0]],
        cells=[EMPTY if name == "-" else lines.card(name) for name in fields[1]],
        columns=[read_column(lines, names) for names in fields[2:]],
        stock=read_cards(lines, talon[0])[::-1] if talon else [],
        waste=read_cards(lines, talon[1]) if talon else [],
        reserve=[read_cards(lines, pile) for pile in named["reserve"].split(";")]
        if "reserve" in named
        else [],
        hole=read_cards(lines, named.get("hole", "")),
        numbers=USUAL | numbers,
    )


def faults_of(line: Line, rules: Rules, base: int) -> Iterator[str]:
    """What makes it no position under the rules, whichever cards it has."""
    if len(line.cells) > rules.tableau.cells:
        yield f"uses {len(line.cells)} cells, the rules have {rules.tableau.cells}"
    for name, stated, wanted in (
        ("columns", len(line.columns), rules.tableau.columns),
        ("foundations", len(line.home), 4 * rules.decks),
        ("reserve piles", len(line.reserve), rules.reserve),
        ("ranks", line.numbers["ranks"], rules.ranks),
        ("suits", line.numbers["suits"], rules.suits),
    ):
        if stated != wanted:
            yield f"has {stated} {name}, the rules {wanted}"
    if line.numbers["base"] != base:
        yield f"has base {line.numbers['base']}, the game {base}"
    if not 1 <= base <= rules.ranks:
        yield f"has base {base}, which is no rank of the deck"
    if line.numbers["redeals"] >= max(rules.passes, 1):
        yield "has more redeals than the rules count"
    if any(column[-1] >= FACE_DOWN for column in line.columns if column):
        yield "has a column that ends in a face-down card"
    if line.stock and rules.stock == game.NO_STOCK:
        yield "has a stock, but the rules have none"
    if line.waste and rules.stock != game.DRAWN:
        yield "has a waste, but the rules have none"
    if bool(line.hole) != game.has_hole(rules):
        yield "has a hole, but the rules have none" if line.hole else "has no card in the hole"
    if max(line.home) > (0 if line.hole else rules.ranks):
        yield "has more cards on a foundation than it takes"
    if rules.foundations == game.WHOLE_SUITS and set(line.home) - {0, rules.ranks}:
        yield "has part of a suit home"


@cache
def rotation(ranks: int, by: int) -> list[int]:
    """For each code, the card so many ranks higher, going round the deck's ranks. Any other is left alone."""
    rank = [rank_of(card % FACE_DOWN) for card in range(2 * FACE_DOWN)]
    return [
        card + 8 * ((r - 1 + by) % ranks + 1 - r) if 1 <= r <= ranks else card for card, r in enumerate(rank)
    ]


def row_of(lines: Lines, line: Line, rules: Rules, base: int, piles: Ints) -> Ints:
    """With the ranks renamed so that the base rank is the ace, which changes nothing else about a game."""
    for words in faults_of(line, rules, base):
        raise RejectedError(f"line {lines.number} {words}")
    renamed, step = rotation(rules.ranks, 1 - base), rules.suits

    def pile(cards: list[int]) -> int:
        return pile_of(piles, [renamed[card] for card in cards])

    cells = [renamed[card] for card in line.cells] + [EMPTY] * (rules.tableau.cells - len(line.cells))
    home = [sorted(line.home[n % step :: step], reverse=True)[n // step] for n in range(len(line.home))]
    row = [*map(pile, line.columns), *cells, *home, *map(pile, [*line.reserve, line.stock, line.waste])]
    position = array("i", [*row, pile(line.hole) or line.numbers["redeals"]][: game.width(rules)])
    # Else moving a whole column to an empty one, which counts as no move, could bring out a card.
    if game.refiller(rules, position) != game.NO_PLACE and game.has_empty_column(rules, position):
        raise RejectedError(f"line {lines.number} has an empty column that the rules would have refilled")
    return position

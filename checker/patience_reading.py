"""From a patience's file to numbers, and back to words. docs/patience-formats.md defines the files."""

import re
from array import array

from surecell.checker import patience_rules as game, reading, rules as basic
from surecell.checker.patience_rules import FACE_DOWN, Rules
from surecell.checker.reading import Claim, Header, Lines, RejectedError
from surecell.checker.rules import EMPTY, KING, Ints

SOLUTION, TEXT = "surecell patience-solution", "surecell patience-certificate"
BINARY = "surecell binary-patience-certificate"
CLAIMS = {SOLUTION: Claim.WINNABLE, TEXT: Claim.UNWINNABLE, BINARY: Claim.UNWINNABLE}
STEP_BYTES = 4

SETTINGS = reading.SETTINGS | {
    "sequence-move": ["limited", "unlimited", "one-suit", "face-up"],
    "decks": ["1", "2"],
    "stock": ["none", "draw-1", "draw-3", "deal"],
    "foundations": ["stay", "worry-back", "whole-suits"],
}
CARD_NAMES = reading.CARD_NAMES | {card + FACE_DOWN: f"<{name}>" for name, card in reading.CARDS.items()}
TURNS = {"draw": ("stock", "waste"), "redeal": ("waste", "stock"), "deal": ("stock", "columns")}
TURN_WORDS = {places: word for word, places in TURNS.items()}


def read_header(lines: Lines) -> Header:
    """Read up to and including the start line, of a file whose first line names one of these forms."""
    form, version = reading.form_and_version(lines.next())
    if version != "1":
        raise lines.error(f"this checker reads version 1, not {version[:40]!r}")
    settings = reading.read_settings(lines, lines.value(lines.next(), "rules"), SETTINGS)
    blind = 0 if form == SOLUTION else reading.read_blind(lines, lines.value(lines.next(), "blind"))
    start = lines.value(lines.next(), "start")
    return Header(form, CLAIMS[form], settings, rules_from(settings, blind).basic, None, start, 1, 0)


def rules_from(settings: dict[str, str], blind: int) -> Rules:
    columns, cells, build, empty, sequence, _, stock, home = (
        SETTINGS[key].index(settings[key]) for key in SETTINGS
    )
    return Rules(
        basic.Rules(columns, cells, build, empty, sequence, blind), int(settings["decks"]), stock, home
    )


def read_column(lines: Lines, names: list[str]) -> list[int]:
    """Face-down cards come first. One after a face-up card is no card."""
    hidden = sum(name.startswith("<") and name.endswith(">") for name in names)
    if not all(name.startswith("<") and name.endswith(">") for name in names[:hidden]):
        raise lines.error("a face-down card lies on a face-up one")
    return [lines.card(name[1:-1]) + FACE_DOWN for name in names[:hidden]] + read_cards(lines, names[hidden:])


def read_cards(lines: Lines, names: list[str]) -> list[int]:
    return [lines.card(name) for name in names]


def pile_of(piles: Ints, cards: list[int]) -> int:
    pile = EMPTY
    basic.make_room(piles, len(cards))
    for card in cards:
        pile = basic.with_card(piles, pile, card)
    return pile


def read_position(lines: Lines, text: str, rules: Rules, piles: Ints) -> Ints:
    laid_out, *talon = text.split("|")
    fields = [field.split() for field in laid_out.split(";")]
    if len(fields) < 3 or len(fields[0]) not in (4, 8) or len(talon) not in (0, 2):
        raise lines.unexpected("a position (foundations ; cells ; columns | stock | waste)", text)
    home = [lines.integer(count, "a foundation", 0, KING) for count in fields[0]]
    cells = [EMPTY if name == "-" else lines.card(name) for name in fields[1]]
    columns = [read_column(lines, names) for names in fields[2:]]
    stock, waste = (read_cards(lines, names.split()) for names in talon or ("", ""))
    faults = {
        f"has {len(columns)} columns, the rules {rules.basic.columns}": len(columns) != rules.basic.columns,
        f"uses {len(cells)} cells, the rules have {rules.basic.cells}": len(cells) > rules.basic.cells,
        f"has {len(home)} foundations, the rules {4 * rules.decks}": len(home) != 4 * rules.decks,
        "has a column that ends in a face-down card": any(each[-1] >= FACE_DOWN for each in columns if each),
        "has a stock, but the rules have none": stock and rules.stock == game.NO_STOCK,
        "has a waste, but the rules have none": waste and rules.stock in (game.NO_STOCK, game.DEAL),
        "has part of a suit home": rules.foundations == game.WHOLE_SUITS and set(home) - {0, KING},
    }
    for words, is_so in faults.items():
        if is_so:
            raise RejectedError(f"line {lines.number} {words}")
    home = [sorted(home[each % 4 :: 4], reverse=True)[each // 4] for each in range(len(home))]
    row = [pile_of(piles, cards) for cards in columns] + cells + [EMPTY] * (rules.basic.cells - len(cells))
    return array("i", [*row, *home, pile_of(piles, stock[::-1]), pile_of(piles, waste)])


def has_face_down_cards(line: str) -> bool:
    """Of a position line that has been read: in a column, or in the stock."""
    return re.search(r"<|\|\s*[^|\s].*\|", line) is not None


PLACE = "(home|waste|column -?[0-9]{1,9}|cell -?[0-9]{1,9})"
MOVE = re.compile(rf"([0-9]{{1,9}})\. (?:(draw|redeal|deal)|((?:\S+ )+?)from {PLACE} to {PLACE})")


class Move(reading.Move):
    """A turn of the stock has no cards."""

    def __str__(self) -> str:
        return TURN_WORDS.get((self.source, self.target)) or super().__str__()


def read_moves(lines: Lines, most: int) -> list[reading.Move]:
    moves: list[reading.Move] = []
    while line := lines.next():
        match = MOVE.fullmatch(" ".join(line.split()))
        if not match:
            raise lines.unexpected("a move such as '7. TH from waste to column 1' or '8. draw'", line)
        if len(moves) == most:
            raise lines.error(f"a solution has at most {most:,} moves")
        number, turn, names, source, target = match.groups("")
        moves.append(Move(int(number), read_cards(lines, names.split()), *TURNS.get(turn, (source, target))))
    return moves


def place_names(rules: Rules) -> list[str]:
    return [*reading.place_names(rules.basic), *["home"] * 4 * (rules.decks - 1), "stock", "waste", "columns"]


def cards_at(rules: Rules, piles: Ints, position: Ints, place: int) -> list[int]:
    """The buried one first."""
    if game.is_foundation(rules, place):
        return [8 * (rank + 1) + game.suit_at(rules, place) for rank in range(position[place])]
    return reading.cards_in(piles, position[place])


def names_of(cards: list[int]) -> str:
    return " ".join(CARD_NAMES[card] for card in cards)


def position_line(rules: Rules, piles: Ints, position: Ints) -> str:
    home, stock = game.first_foundation(rules), game.stock(rules)
    cells = " ".join(CARD_NAMES.get(pile, "-") for pile in position[rules.basic.columns : home]).rstrip(" -")
    columns = [names_of(reading.cards_in(piles, pile)) for pile in position[: rules.basic.columns]]
    parts = [" ; ".join([" ".join(map(str, position[home:stock])), cells, *columns])]
    if any(position[stock:]):
        undrawn, waste = (reading.cards_in(piles, pile) for pile in position[stock:])
        parts += [names_of(undrawn[::-1]), names_of(waste)]
    return " ".join(" | ".join(parts).split())

"""A patience as a file states it. docs/formats.md defines the files."""

from array import array

from surecell.checker.core import tableau
from surecell.checker.core.card_game import CardGame, Question
from surecell.checker.core.cards import EMPTY, FACE_DOWN, KING, Ints, cards_in, new_piles, pile_of
from surecell.checker.core.certificates import Engine
from surecell.checker.core.forms import PATIENCE_SETTINGS, Header
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.core.wording import names_of
from surecell.checker.patience import moves, rules as game
from surecell.checker.patience.rules import Rules

REASONS = {
    game.NO_SUCH_TURN: "with stock={stock}, there is no such move to the waste, or of the stock",
    game.NOTHING_TO_TURN: "there is no card to turn",
    game.STOCK_NOT_EMPTY: "the waste is redealt only when the stock is empty",
    game.ONE_AT_A_TIME: "cards leave any place but a column one at a time",
    game.NOT_FACE_UP: "a face-down card does not move",
    game.NOT_ONE_SUIT: "the cards are not of one suit",
    game.NOT_A_WHOLE_SUIT: "only a whole suit, from king to ace, goes home",
}


def rules_from(settings: dict[str, str], blind: int = 0) -> Rules:
    stock, home = (PATIENCE_SETTINGS[name].index(settings[name]) for name in ("stock", "foundations"))
    return Rules(tableau.rules_from(settings, blind), int(settings["decks"]), stock, home)


def read_column(lines: Lines, names: list[str]) -> list[int]:
    """Face-down cards come first. One after a face-up card is no card."""
    hidden = sum(name.startswith("<") and name.endswith(">") for name in names)
    if not all(name.startswith("<") and name.endswith(">") for name in names[:hidden]):
        raise lines.error("a face-down card lies on a face-up one")
    return [lines.card(name[1:-1]) + FACE_DOWN for name in names[:hidden]] + read_cards(lines, names[hidden:])


def read_cards(lines: Lines, names: list[str]) -> list[int]:
    return [lines.card(name) for name in names]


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
        f"has {len(columns)} columns, the rules {rules.tableau.columns}": len(columns)
        != rules.tableau.columns,
        f"uses {len(cells)} cells, the rules have {rules.tableau.cells}": len(cells) > rules.tableau.cells,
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
    row = [pile_of(piles, cards) for cards in columns] + cells + [EMPTY] * (rules.tableau.cells - len(cells))
    return array("i", [*row, *home, pile_of(piles, stock[::-1]), pile_of(piles, waste)])


class Patience(CardGame):
    further_places = "stock", "waste", "columns"
    further_reasons = REASONS
    rulebook, move_of = game, staticmethod(moves.move_of)

    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        self.header, self.piles = header, new_piles(2 * FACE_DOWN)
        self.rules = rules = rules_from(header.settings, header.blind)
        self.tableau, self.decks, self.piles_a_move = rules.tableau, rules.decks, game.all_cards(rules)
        settings, start = moves.Settings(rules, self.piles), self.read_position(lines, header.start)
        super().__init__(moves.FUNCTIONS, moves.LOOPS, settings, start, moves.most_moves(rules), engine)

    def read_position(self, lines: Lines, text: str) -> Ints:
        return read_position(lines, text, self.rules, self.piles)

    def further_words(self, row: Ints) -> str:
        stock, waste = (cards_in(self.piles, pile) for pile in row[game.stock(self.rules) :])
        return f"| {names_of(stock[::-1])} | {names_of(waste)}" if stock or waste else ""

    def read_member(self, lines: Lines, line: str) -> Ints:
        """One with too many cards could have more moves than there is space for."""
        row, cards = self.read_position(lines, line), game.all_cards(self.rules)
        if (held := len(self.cards_of(row))) != cards:
            raise RejectedError(f"line {lines.number} has {held} cards, the game {cards}")
        return row

    def require_sound_claim(self, question: Question) -> None:
        if not moves.is_soundly_blind(self.rules):
            raise RejectedError("these rules read the suits of cards in columns, so no class may be blind")

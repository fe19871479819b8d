"""A patience as a file states it. docs/formats.md defines the files."""

from surecell.checker.core import tableau
from surecell.checker.core.card_game import CardGame, Question
from surecell.checker.core.cards import CARDS, CLASSES, FACE_DOWN, Ints, class_of, new_piles
from surecell.checker.core.certificates import Engine
from surecell.checker.core.forms import Header
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.core.wording import names_of
from surecell.checker.patience import moves, rules as game
from surecell.checker.patience.positions import USUAL, read_line, rotation, row_of
from surecell.checker.patience.settings import rules_from

REASONS = {
    game.NO_SUCH_TURN: "with stock={stock}, there is no such move to the waste, or of the stock",
    game.NOTHING_TO_TURN: "there is no card to turn",
    game.STOCK_NOT_EMPTY: "the waste is redealt only when the stock is empty",
    game.ONE_AT_A_TIME: "cards leave any place but a column one at a time",
    game.NOT_FACE_UP: "a face-down card does not move",
    game.NOT_ONE_SUIT: "the cards are not of one suit",
    game.NOT_A_WHOLE_SUIT: "only a whole suit, from king to ace, goes home",
    game.NO_PASS_LEFT: "no pass through the stock is left",
    game.COLUMN_EMPTY: "the stock is not dealt while a column is empty",
    game.TO_RESERVE: "no card is played to the reserve",
    game.TO_COLUMN: "no card is played to a column",
    game.PART_OF_COLUMN: "only a whole column moves to another",
    game.NOT_FROM_WASTE: "an empty column is filled only from the waste",
    game.NOT_NEXT_IN_HOLE: "the hole takes only a card one rank from its own",
}
WITH_OTHER_RANKS = {
    tableau.NOT_NEXT_HOME: "a foundation takes its suit in order from the base rank",
    tableau.DOES_NOT_BUILD: "a card goes only on the one that follows it home, building {build}",
    tableau.MAY_NOT_FILL: "an empty column takes {empty-column}, where the last rank to go home is the king",
    game.NOT_A_WHOLE_SUIT: "only a whole suit, down to the base rank, goes home",
}


class Patience(CardGame):
    """Its rows and piles hold cards as `renamed`. All that it says of them is in the file's names again."""

    rulebook, move_of = game, staticmethod(moves.move_of)

    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        self.header, self.piles, rules = header, new_piles(2 * FACE_DOWN), rules_from(header.settings)
        line, base = read_line(lines, header.start), header.settings["base"]
        self.base = line.numbers["base"] if base == "dealt" else int(base)
        self.renamed, self.named = rotation(rules.ranks, 1 - self.base), rotation(rules.ranks, self.base - 1)
        blind = [self.renamed[CARDS[name]] for name, bit in CLASSES.items() if header.blind & bit]
        self.tableau = rules.tableau._replace(blind=sum(1 << class_of(card) for card in blind))
        self.rules = rules = rules._replace(tableau=self.tableau)
        self.homes = range(game.first_foundation(rules), game.first_reserve(rules))
        self.pack = [card for home in self.homes for card in self.cards_on(home, rules.ranks)]
        self.foundations, self.piles_a_move = len(self.homes), len(self.pack)
        self.further_places = *(f"reserve {n + 1}" for n in range(rules.reserve)), "stock", "waste", "columns"
        is_usual = (self.base, rules.ranks) == (USUAL["base"], USUAL["ranks"])
        self.further_reasons = REASONS if is_usual else REASONS | WITH_OTHER_RANKS
        has_face_down = any(card >= FACE_DOWN for column in line.columns for card in column)
        if has_face_down or line.stock or any(pile[1:] for pile in line.reserve):
            self.proviso = ", with the face-down cards known"
        settings, start = moves.Settings(rules, self.piles), row_of(lines, line, rules, self.base, self.piles)
        super().__init__(moves.FUNCTIONS, moves.LOOPS, settings, start, moves.most_moves(rules), engine)

    def read_position(self, lines: Lines, text: str) -> Ints:
        return row_of(lines, read_line(lines, text), self.rules, self.base, self.piles)

    def read_member(self, lines: Lines, line: str) -> Ints:
        """One with too many cards could have more moves than there is space for."""
        row, cards = self.read_position(lines, line), len(self.pack)
        if (held := len(self.cards_of(row))) > cards or (held < cards and not game.has_hole(self.rules)):
            raise RejectedError(f"line {lines.number} has {held} cards, the game {cards}")
        return row

    def require_sound_claim(self, question: Question) -> None:
        if not moves.is_soundly_blind(self.rules):
            raise RejectedError("these rules read the suits of cards in columns, so no class may be blind")

    def cards_in(self, pile: int) -> list[int]:
        return [self.named[card] for card in super().cards_in(pile)]

    def cards_on(self, foundation: int, count: int) -> list[int]:
        suit = game.suit_at(self.rules, foundation)
        return [self.named[8 * rank + suit] for rank in range(1, count + 1)]

    def cards_at(self, row: Ints, place: int) -> list[int]:
        if place not in self.homes:
            return self.cards_in(row[place]) if place < game.extra(self.rules) else []
        if place == self.homes[0] and game.has_hole(self.rules):
            return self.cards_in(row[game.extra(self.rules)])
        return self.cards_on(place, row[place])

    def further_words(self, row: Ints) -> str:
        rules = self.rules
        *reserve, stock, waste = map(self.cards_in, row[game.first_reserve(rules) : game.extra(rules)])
        parts = [names_of(stock[::-1]), names_of(waste)] if stock or waste else []
        parts += [f"reserve {' ; '.join(map(names_of, reserve))}"] if reserve else []
        parts += [f"hole {names_of(self.cards_at(row, self.homes[0]))}"] if game.has_hole(rules) else []
        numbers = row[game.extra(rules)] if rules.passes else 0, self.base, rules.ranks, rules.suits
        parts += [f"{name} {n}" for name, n in zip(USUAL, numbers, strict=True) if n != USUAL[name]]
        return "".join(f"| {part} " for part in parts)

"""FreeCell as a file states it."""

from array import array

from surecell.checker.core.card_game import CardGame, Question
from surecell.checker.core.cards import EMPTY, KING, Ints, new_piles, pile_of
from surecell.checker.core.certificates import Engine, indexed, require_no_gap
from surecell.checker.core.forms import Header
from surecell.checker.core.reading import Lines, RejectedError
from surecell.checker.core.tableau import Rules, rules_from
from surecell.checker.freecell import moves, rules as rulebook


def read_position(lines: Lines, text: str, rules: Rules, piles: Ints) -> Ints:
    fields = [field.split() for field in text.split(";")]
    if len(fields) < 3 or len(fields[0]) != 4:
        raise lines.unexpected("a position (four foundations ; cells ; columns)", text)
    home = [lines.integer(count, "a foundation", 0, KING) for count in fields[0]]
    cells = [EMPTY if name == "-" else lines.card(name) for name in fields[1]]
    columns = [pile_of(piles, [lines.card(name) for name in names]) for names in fields[2:]]
    if len(columns) != rules.columns:
        raise RejectedError(f"line {lines.number} has {len(columns)} columns, the rules {rules.columns}")
    if len(cells) > rules.cells:
        raise RejectedError(f"line {lines.number} uses {len(cells)} cells, the rules have {rules.cells}")
    return array("i", columns + cells + [EMPTY] * (rules.cells - len(cells)) + home)


class FreeCell(CardGame):
    step_bytes, piles_a_move = 2, KING
    rulebook, move_of = rulebook, staticmethod(moves.move_of)

    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        self.header, self.piles = header, new_piles()
        self.tableau = rules = rules_from(header.settings, header.blind, header.forced)
        settings, start = moves.Settings(rules, self.piles), self.read_position(lines, header.start)
        super().__init__(moves.FUNCTIONS, moves.LOOPS, settings, start, moves.most_moves(rules), engine)

    def read_position(self, lines: Lines, text: str) -> Ints:
        return read_position(lines, text, self.tableau, self.piles)

    def is_forced(self, row: Ints) -> bool:
        return moves.safe_place(self.settings.rules, self.piles, row, 0) != moves.NO_PLACE

    def require_sound_claim(self, question: Question) -> None:
        if not moves.is_soundly_blind(self.tableau):
            raise RejectedError("building by suit reads the suit, so no class may be blind")

    def require_closed(self, records: Ints, question: Question) -> int:
        members, distinct, start = indexed(self, records)
        if question.every_first_move:
            self.settings = moves.Settings(self.tableau._replace(forced=0), self.piles)
            require_no_gap(self, members, only=(start, start + 1))
            self.settings = moves.Settings(self.tableau, self.piles)
        require_no_gap(self, members)
        return distinct

"""Split a solution file into entries: where each starts, its moves, and the positions that it prints."""

import re

from surecell.base.errors import InputError
from surecell.base.text import Line, quoted, without_comment
from surecell.game.piles import places_of
from surecell.game.play import AnyRules, is_freecell
from surecell.game.settings import widened
from surecell.notation.boards import lines as board_lines
from surecell.notation.boards.arranging import Columns, cards_in, from_rows
from surecell.notation.boards.counting import pack_counts
from surecell.notation.boards.labels import LABELLED_PILE, STATEMENT
from surecell.notation.boards.other_games import hides_cards, misfit, other_draw
from surecell.notation.boards.programs import board_at
from surecell.notation.boards.words import WORD, cards_on, only_cards
from surecell.notation.cards import card_named, holds_a_game
from surecell.notation.remarks import TURNING, is_code, moves_mentioned
from surecell.notation.solutions import klondike_moves, move_lines
from surecell.notation.solutions.entries import MOST_MOVES, Entry, Named, Notation, Printed, Written
from surecell.notation.solutions.meanings import cards_going_home
from surecell.notation.solutions.move_lines import (
    PATIENCE_WORD,
    SHORT,
    TURNS,
    WHOLE_SUIT,
    place_in,
    short_move,
    short_words,
)
from surecell.spec.patience import DRAWN, WASTE, Stock
from surecell.spec.rules import HOME, STANDARD, Card, Place

LONGEST_POSITION = 100  # Lines.

NUMBER = r"(-?[0-9]{1,3}(?:,[0-9]{3}){1,3}|-?[0-9]{1,30})\b"
TITLE = r"(?:(?:ms|microsoft|freecell) ){0,2}(?:freecell(?= #)|game|deal):? (?:# ?|no\. ?)?"
# After "# " the deal must stand alone, since a comment may begin with one.
HEADER = re.compile(rf'"?(?:#|{TITLE}|# ?(?:{TITLE})?(?=[-0-9,]+ ?(?:$|\())){NUMBER}(.*)', re.I)
CELL_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
CELLS_USED = re.compile(
    rf"\b([0-8]|no|{'|'.join(CELL_COUNTS)})[- ](?:free[- ]?)?cells?\b|\b(?:numfcs|cells)=([0-8])\b", re.I
)
FEWEST_NUMBERS = 10  # Fewer that look like moves, beside a deal's number, may be a date or a score.
OTHER_PLACE = re.compile(r"[a-gk](?:[-0-9>]+|[a-hk])|[0-9hw][a-egk]", re.I)
COUNTED_RUN = re.compile("1[1-8]-[0-9]")
BANNER = re.compile("(-=){4,}-?")
SEPARATOR = re.compile("={2,}|-{4,}|`{3}[a-z]*")
CLOSING = re.compile(r"This game is solve?able|I could not solve this game|Iterations count exceeded")
REMARK = re.compile(
    r"Total number of states|This scan generated|A winner|[0-9]+ moves\.?$|(?i:end|done|solved)[.!]?$"
)
DBM_LOG = re.compile(
    r"[a-z]+(?:_[a-z]+)+ (?:start|end)$|Reached [0-9]+ ;|>>>Queue Stats|(?:Finished r|R)unning threads"
)
DBM_MOVE = re.compile(r"((?:Column|Freecell) [0-9]{1,2}) -> ((?:Column|Freecell|Foundation) [0-9]{1,2})")


def entries_in(lines: list[Line], rules: AnyRules = STANDARD) -> list[Entry]:
    """Raises InputError, naming the line, at whatever belongs to no notation."""
    parser = Parser(lines, rules)
    index = 0
    while index < len(lines):
        index = parser.read(index)
    parser.end_position()
    parser.entry.last_remark = parser.stray
    entries = [entry for entry in parser.entries if has_begun(entry) or entry.deal is not None]
    if parser.reader and (program := klondike_moves.program_named(lines)):
        for entry in entries:
            entry.program = entry.program or program
    if not entries:
        number, text = next((line for line in lines if line[1].strip()), (1, ""))
        found = (
            f"{quoted(text)} does not begin a solution in a known notation" if text else "the file is empty"
        )
        raise InputError(f"line {number}: {found}")
    return entries


def has_begun(entry: Entry) -> bool:
    return bool(entry.moves or entry.shown or entry.by_fc_solve)


def is_cards(text: str) -> bool:
    return any(word.card for word in only_cards(without_comment(text)) or ())


def is_moves(text: str, word: re.Pattern[str] = SHORT) -> bool:
    words = short_words(without_comment(text))
    return bool(words) and all(map(word.fullmatch, words))


def is_typed(argument: str) -> bool:
    """Has it a move of any game, and so is not the name of a missing file?"""
    words = [PATIENCE_WORD, *(reader.word for reader in klondike_moves.READERS)]
    return any(is_moves(each, word) for each in argument.split() for word in words)


def is_labelled_pile(text: str) -> bool:
    match = LABELLED_PILE.fullmatch(text)
    return bool(is_cards(re.sub("==>|<==", "", match["cards"])) if match else STATEMENT.match(text))


def is_ruler(text: str) -> bool:
    return text in ("--", "---") or board_lines.is_ruler(WORD.findall(text))


def shows_foundations(text: str) -> bool:
    return any(is_home for is_home, _ in board_lines.headed_parts(text)) or board_lines.ends_in_pile(text)


def single_spaced(position: list[Line]) -> list[Line]:
    """fc-solve's display, with each row of cells right above its ruler even if a forum added lines."""
    filled = [line for line in position if line[1].strip()]
    rulers = [set(text.split()) == {"---"} for _, text in filled[:3]]
    if rulers[:2] != [False, True]:
        return position
    empty_row = [(filled[1][0], "")] if rulers[2:] == [True] else []
    return filled[:2] + empty_row + filled[2:]


class Parser:
    def __init__(self, lines: list[Line], rules: AnyRules) -> None:
        self.lines, self.rules = lines, rules
        self.reader = klondike_moves.reader_of(lines, rules)
        self.word = self.reader.word if self.reader else SHORT if is_freecell(rules) else PATIENCE_WORD
        self.like_cards = self.reader.word if self.reader else SHORT  # The moves that may look like cards.
        self.deals_a_stock = widened(rules).stock == Stock.DEAL
        self.entries = [Entry(1)]
        self.position: list[Line] = []  # The lines so far of the position that is being printed.
        self.stray: str | None = None  # The error for prose within a solution, should more of it follow.
        self.is_closed = False
        self.in_log = False

    @property
    def entry(self) -> Entry:
        return self.entries[-1]

    def read(self, index: int) -> int:
        """Returns the index of the next line to read."""
        number, whole = self.lines[index]
        text = " ".join(whole.split())
        is_free = not (self.position or self.in_log or (self.entry.moves and is_moves(text, self.word)))
        if is_free and (found := board_at(self.lines, index, self.rules)):
            self.take_board(Printed(number, found[0]))
            return found[1]
        if not text:
            self.position += [(number, "")] if 0 < len(self.position) < LONGEST_POSITION else []
        elif not self.read_frame(number, text) and not self.in_log:
            text = without_comment(text).strip()
            if text and not self.read_position(index, text):
                self.end_position()
                self.read_moves(number, text)
        return index + 1

    def take_board(self, printed: Printed) -> None:
        """Another program's, or a deck. After any moves it begins the next game."""
        if printed.diagram.by_solvitaire and self.entry.shown:
            return self.add_position(printed)
        if self.entry.moves:
            self.begin_entry(printed.line)
        if not printed.diagram.deck and (cause := misfit(printed.diagram, self.rules)):
            raise InputError(f"line {printed.line}: {cause}")
        if self.entry.shown[1:]:
            raise InputError(f"line {printed.line}: this is a third board, and no move has been made")
        if printed.diagram.program in klondike_moves.FOUNDATION_LETTERS:
            self.entry.program = printed.diagram.program
        return self.entry.shown.append(printed)

    def read_frame(self, number: int, text: str) -> bool:
        """Take a line that opens, divides or closes a solution."""
        header, is_banner = HEADER.fullmatch(text), BANNER.fullmatch(text) or text == "Success!"
        if self.deals_a_stock and text.startswith("deal ") and is_moves(text, self.word):
            header = None  # There `deal 36` is two moves.
        is_log, is_closing = text.startswith("Iteration: "), CLOSING.match(text)
        is_aside = SEPARATOR.fullmatch(text) or REMARK.match(text) or DBM_LOG.match(text)
        if not (header or is_banner or is_log or is_closing or is_aside):
            return False
        self.end_position()
        if header:
            self.read_header(number, int(header[1].replace(",", "")), header[2])
        elif is_banner or is_log or is_closing:
            if self.is_closed or (not is_closing and (self.entry.moves or self.entry.by_fc_solve)):
                self.begin_entry(number)
            self.in_log, self.is_closed = is_log, bool(is_closing)
            self.entry.by_fc_solve |= not is_log
            self.entry.notation = Notation.DBM if text == "Success!" else self.entry.notation
        return True

    def read_header(self, number: int, deal: int, rest: str) -> None:
        if has_begun(self.entry) or self.entry.deal not in (None, deal):
            self.begin_entry(number)
        self.entry.line, self.entry.deal = number, deal
        self.entry.remark = self.entry.remark or other_draw(rest, f"line {number}", self.rules)
        if used := CELLS_USED.search(rest):
            word = (used[1] or used[2]).lower().replace("no", "zero")
            self.entry.cells = int(word) if word.isdecimal() else CELL_COUNTS.index(word)
        rest = without_comment(rest).lstrip(": ")
        words = short_words(rest)
        if (
            is_moves(rest, self.word)
            and (len(words) >= FEWEST_NUMBERS or not "".join(words).isdecimal())
            and not rest.istitle()
        ):
            self.read_moves(number, rest)
        else:
            self.pass_over(number, " ".join(words))

    def pass_over(self, number: int, text: str) -> None:
        """Only a win shows that what looks like a move in prose is none, or that its draw is not meant."""
        turns = TURNING.findall(text) if widened(self.rules).stock != Stock.NONE else []
        self.entry.remark = self.entry.remark or other_draw(text, f"line {number}", self.rules)
        if not self.entry.remark and (moves := moves_mentioned(text) or turns):
            self.entry.remark = (
                f"line {number}: {quoted(moves[0])} may be a move;"
                " give moves a line of their own, or begin a remark with #"
            )

    def begin_entry(self, number: int) -> None:
        self.entries.append(Entry(number))
        self.stray, self.is_closed, self.in_log = None, False, False

    def refuse_stray(self) -> None:
        if self.stray:
            raise InputError(self.stray)

    def read_position(self, index: int, text: str) -> bool:
        """Take a line of a printed position."""
        has_foundations = shows_foundations(text)
        if has_foundations and self.is_past_foundations():
            self.end_position()
        if is_cards(text):
            if is_moves(text, self.like_cards) and not self.goes_on_with_cards(index):
                return False
        elif not (
            has_foundations
            or text[0] == ":"
            or board_lines.CELLS.match(text)
            or is_ruler(text)
            or is_labelled_pile(text)
        ):
            return False
        if len(self.position) >= LONGEST_POSITION:
            raise InputError(f"line {self.position[0][0]}: a position has at most {LONGEST_POSITION} lines")
        self.position.append(self.lines[index])
        return True

    def is_past_foundations(self) -> bool:
        """Has the position all of its own? fc-solve's display has a line of them for each deck."""
        lines = [text.rstrip() for _, text in self.position if set(text.split()) - {"---"}]
        is_first_deck = len(lines) == 1 and not board_lines.headed_parts(lines[0])
        return any(map(shows_foundations, lines)) and not is_first_deck

    def goes_on_with_cards(self, index: int) -> bool:
        """Is a line such as `2H 8D 4C` cards rather than moves? Only as part of a board."""
        if self.position:
            return (
                sum(board_lines.count_cards(text) for _, text in self.position)
                < pack_counts(self.rules).total()
            )
        for _, text in self.lines[index : index + 18] if not self.entry.moves else ():
            if not is_cards(text):
                break
            if not is_moves(text, self.like_cards):
                return True
        return False

    def end_position(self) -> None:
        lines, self.position = self.position, []
        drawn = board_lines.diagram_of(single_spaced(lines), self.rules) if lines else None
        if not drawn or not drawn.has_cards:
            return
        while drawn.says_columns and not drawn.lines[-1]:
            drawn.lines.pop()
        self.add_position(Printed(lines[0][0], drawn))

    def add_position(self, printed: Printed) -> None:
        drawn = printed.diagram
        if self.is_closed:
            self.begin_entry(printed.line)
        self.refuse_stray()
        entry = self.entry
        if not entry.moves and not entry.shown and (cause := misfit(drawn, self.rules)):
            raise InputError(f"line {printed.line}: {cause}")
        if entry.moves and drawn.has_home:
            drawn.places.clear()  # Only a start's cards are counted, and these would fill the memory.
        if entry.moves and entry.moves[-1].after is None:
            entry.moves[-1].after = printed
        elif not entry.moves and all(is_same(earlier, printed) for earlier in entry.shown):
            entry.shown = [*entry.shown[:1], printed]
        else:
            self.add(Written(printed.line, f"line {printed.line}", None, after=printed), Notation.POSITIONS)

    def add(self, move: Written, notation: Notation | None) -> None:
        """A turn of the stock is written alike in the notations that have it, so it comes with None."""
        self.refuse_stray()
        if len(self.entry.moves) == MOST_MOVES:
            raise InputError(f"line {move.line}: a solution has at most {MOST_MOVES:,} moves")
        if self.entry.notation in (None, Notation.POSITIONS):
            self.entry.notation = notation
        elif notation not in (None, self.entry.notation, Notation.POSITIONS):
            raise InputError(f"line {move.line}: {quoted(move.text)} is not in {self.entry.notation}")
        self.entry.moves.append(move)

    def read_moves(self, number: int, text: str) -> None:
        if match := DBM_MOVE.fullmatch(text):
            named = self.dbm_move(number, place_in(match[1], 0), place_in(match[2], 0))
            return self.add(Written(number, text, named), Notation.DBM)
        if WHOLE_SUIT.fullmatch(text) and cards_going_home(self.rules) == 1:
            raise InputError(f"line {number}: this is a move of Simple Simon; give --game simple_simon")
        for notation, read in move_lines.ONE_A_LINE.items():
            if move := read(number, text):
                return self.add(move, notation)
        words = short_words(text)
        others = [word for word in words if not self.word.fullmatch(word)]
        if self.reader and not others:
            for word in words:
                for move in self.reader.moves(number, word):
                    self.add(move, self.reader.notation)
            return None
        is_arrows = self.reader and self.reader.notation == Notation.ARROWS
        if is_arrows and klondike_moves.is_repeated(text, self.entry.moves):
            return None
        if not others:
            for word in words:
                self.require_places(number, word)
                self.add(short_move(number, word), None if word.lower() in TURNS else Notation.STANDARD)
            return None
        if text.isdecimal() and len(text) <= 10:
            raise InputError(f"line {number}: {quoted(text)} is not a move; a deal's header begins with #")
        is_mostly_moves = 2 * len(others) < len(words)
        if not is_mostly_moves and 2 * sum(bool(card_named(word)) for word in words) > len(words):
            cards_on(text, f"line {number}")  # Names the word that spoils a line of cards.
        if is_mostly_moves or is_code(text) or holds_a_game(text):
            examples = "draw, w3, 72 or 7h" if widened(self.rules).stock in DRAWN else "3a, 72 or bh"
            examples = self.reader.examples if self.reader else examples
            raise InputError(f"line {number}: {quoted(others[0])} is not a move such as {examples}")
        if self.entry.moves or self.entry.by_fc_solve:
            cause = f"line {number}: {quoted(text)} is not a move or a position; begin a remark with #"
            self.stray = self.stray or cause
            # Above a catalogue's next header, other prose is that entry's title.
            self.entry.last_remark = self.entry.last_remark or (cause if moves_mentioned(text) else None)
            return None
        return self.pass_over(number, text)

    def require_places(self, number: int, word: str) -> None:
        """To Klondike's programs `7D` is a move home, `F7` a card that turns up, and `13-2` a run."""
        has_waste = WASTE in places_of(self.rules)
        if has_waste and word.lower() == "turn":
            raise InputError(f"line {number}: 'turn' is for a hole; this stock takes 'draw' and 'redeal'")
        lacks_them = (has_waste or hides_cards(self.rules)) and not self.rules.cells
        if lacks_them and (
            OTHER_PLACE.fullmatch(word) or (self.rules.columns <= 10 and COUNTED_RUN.fullmatch(word))
        ):
            raise InputError(
                f"line {number}: {quoted(word)} names a place that this game lacks, so it may be another"
                " program's notation; write moves such as draw, w3, 72, 7h or h7"
            )

    def dbm_move(self, number: int, source: Place, target: Place) -> Named:
        """The dbm solver reorders columns as it goes, so its numbers mean the position just above."""
        entry = self.entry
        above = entry.moves[-1].after if entry.moves else entry.shown[-1] if entry.shown else None
        if above is None:
            raise InputError(f"line {number}: the position that this move speaks of is missing")
        columns = [cards_in(words) for words in above.diagram.lines if words]

        def top(place: Place) -> Card | None:
            piles = columns if place.kind == "column" else [(card,) for card in above.diagram.cells]
            return piles[place.number][-1] if place.number < len(piles) and piles[place.number] else None

        card = top(source)
        if card is None:
            raise InputError(f"line {number}: the position above has no card where this move takes one")
        if target.kind == "column":
            return Named(card, top(target) or "column")
        return Named(card, "home" if target == HOME else "cell")


def is_same(one: Printed, other: Printed) -> bool:
    """Is this the board again, as when fc-solve's output follows its input in one file?"""

    def cards(printed: Printed) -> list[tuple[Card, ...]]:
        return [
            tuple(filter(None, printed.diagram.cells)),
            *filter(None, map(cards_in, printed.diagram.lines)),
        ]

    def columns(printed: Printed) -> Columns | None:
        rows = [words for words in printed.diagram.lines if words]
        return from_rows(rows, printed.diagram.rulers[-1])[0] if rows and printed.diagram.rulers else None

    if one.diagram.piles != other.diagram.piles:
        return False
    # A card may move along its row, and leave the rows' cards in the same order.
    arranged = {columns(one), columns(other)} - {None}
    return cards(one) == cards(other) and len(arranged) <= 1

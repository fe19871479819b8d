"""Judge a patience's file: is it about the game that was asked about, and does it prove what it says?"""

import io
from array import array
from collections import Counter
from collections.abc import Sequence

from surecell.checker import (
    patience_closure as closure,
    patience_reading as words,
    patience_rules as game,
    reading,
    rows,
    rules as basic,
    verdict,
)
from surecell.checker.reading import Claim, Header, Lines, RejectedError
from surecell.checker.rules import LEGAL, Ints
from surecell.checker.verdict import Engine, Question, Verdict

REASONS = verdict.REASONS | {
    game.NO_SUCH_TURN: "with stock={stock}, there is no such move to the waste, or of the stock",
    game.NOTHING_TO_TURN: "there is no card to turn",
    game.STOCK_NOT_EMPTY: "the waste is redealt only when the stock is empty",
    game.ONE_AT_A_TIME: "cards leave any place but a column one at a time",
    game.NOT_FACE_UP: "a face-down card does not move",
    game.NOT_ONE_SUIT: "the cards are not of one suit",
    game.NOT_A_WHOLE_SUIT: "only a whole suit, from king to ace, goes home",
}


class Patience(rows.RowGame):
    """The game that a header states. Raises RejectedError if its start is no position."""

    def __init__(self, lines: Lines, header: Header, engine: Engine) -> None:
        self.header, self.piles = header, game.new_piles()
        self.rules = rules = words.rules_from(header.settings, header.rules.blind)
        start = words.read_position(lines, header.start, rules, self.piles)
        loops = engine.patience or closure.plain_loops()
        super().__init__(loops, closure.Settings(rules, self.piles), start, closure.most_moves(rules))

    def make_room(self, moves: int) -> None:
        basic.make_room(self.piles, game.all_cards(self.rules) * moves)

    def own_settings(self) -> closure.Settings:
        own = self.piles[: 4 * self.piles[basic.PILE_COUNT]]
        basic.make_room(own, game.all_cards(self.rules) * self.most_moves)
        return closure.Settings(self.rules, own)

    def cards_at(self, row: Ints, place: int) -> list[int]:
        return words.cards_at(self.rules, self.piles, row, place)

    def cards_of(self, row: Ints) -> list[int]:
        return [card % game.FACE_DOWN for place in range(len(row)) for card in self.cards_at(row, place)]

    def position_words(self, row: Ints) -> str:
        return words.position_line(self.rules, self.piles, row)

    def move_words(self, row: Ints, move: int) -> str:
        (source, target, count), names = closure.move_of(move), words.place_names(self.rules)
        return str(words.Move(0, self.cards_at(row, source)[-count:], names[source], names[target]))

    def rule_against(self, row: Ints, move: int) -> str:
        rule = game.broken_rule(self.rules, self.piles, row, *closure.move_of(move))
        return REASONS[rule].format_map(self.header.settings)


def judge(lines: Lines, question: Question, engine: Engine) -> Verdict:
    header, moves = words.read_header(lines), None
    try:
        patience = Patience(lines, header, engine)
        require_whole_decks(patience)
        verdict.require_same_rules(header, question)
        if question.deal is not None or not (question.start is None or starts_from(patience, question.start)):
            raise RejectedError("the file starts from another position than the one asked about")
        if header.claim == Claim.WINNABLE:
            moves = words.read_moves(lines, question.most_moves)
            return Verdict(header, True, require_win(patience, moves), moves=moves)
        if not closure.is_soundly_blind(patience.rules):
            raise RejectedError("these rules read the suits of cards in columns, so no class may be blind")
        members, numbers = read_members(lines, patience, engine.pulse)
        return Verdict(
            header, True, rows.require_closed(patience, members, engine.pulse, engine.each, numbers)
        )
    except RejectedError as rejection:
        return Verdict(
            header, False, reason=str(rejection), move=rejection.move, rule=rejection.rule, moves=moves
        )


def require_whole_decks(patience: Patience) -> None:
    cards, decks = Counter(patience.cards_of(patience.start)), patience.rules.decks
    needed = {card: decks if basic.suit_of(card) < basic.BLACK else 0 for card in reading.CARD_NAMES}
    if wrong := [card for card in needed if cards[card] != needed[card]]:
        held = ", ".join(f"{cards[card]} of {reading.CARD_NAMES[card]}" for card in wrong)
        raise RejectedError(f"the start must hold {decks} of each card, with its suit, but has {held}")


def starts_from(patience: Patience, line: str) -> bool:
    try:
        stated: Ints = patience.start[:]
        asked = words.read_position(Lines(io.BytesIO()), line, patience.rules, patience.piles)
    except RejectedError:
        return False
    if patience.header.claim != Claim.WINNABLE:  # A solution's moves name columns and cells.
        closure.put_in_order(patience.rules, stated)
        closure.put_in_order(patience.rules, asked)
    return stated == asked


def numbers_of(patience: Patience, position: Ints, move: reading.Move) -> tuple[int, int, int]:
    """A written move's source, target and count. Its cards say which foundation is home."""
    names = words.place_names(patience.rules)
    source, target = (names.index(name) if name in names else -1 for name in (move.source, move.target))
    if move.source == "home":
        source = foundation_of(patience, position, move.cards[-1], basic.rank_of(move.cards[-1]))
    if move.target == "home":
        target = foundation_of(patience, position, move.cards[-1], basic.rank_of(move.cards[-1]) - 1)
    return source, target, len(move.cards) or 1


def foundation_of(patience: Patience, position: Ints, card: int, height: int) -> int:
    """The first foundation of the card's suit if it has so many cards, or else the last."""
    first = game.first_foundation(patience.rules) + basic.suit_of(card) % 4
    return first if position[first] == height else first + 4 * (patience.rules.decks - 1)


def require_win(patience: Patience, moves: list[reading.Move]) -> int:
    """Replay the moves. Returns how many there are."""
    rules, piles, position = patience.rules, patience.piles, patience.start[:]
    for number, move in enumerate(moves, 1):
        source, target, count = numbers_of(patience, position, move)
        rule, reason = game.broken_rule(rules, piles, position, source, target, count), None
        if move.number != number:
            reason = f"it is numbered {move.number}"
        elif rule in (basic.NO_SUCH_PLACE, basic.OFF_FOUNDATION, game.NOT_FACE_UP):
            reason = REASONS[rule]
        elif move.cards and (held := patience.cards_at(position, source)[-count:]) != move.cards:
            reason = f"{move.source} ends in {words.names_of(held)}" if held else f"{move.source} is empty"
        elif rule != LEGAL:
            reason = REASONS[rule].format_map(patience.header.settings)
        if reason is not None:
            raise RejectedError(f"move {number} ({move}): {reason}", number, reason)
        patience.make_room(1)
        game.play(rules, piles, position, source, target, count)
    if not game.is_won(rules, position):
        home = f"{game.cards_home(rules, position)} of {game.all_cards(rules)}"
        raise RejectedError(f"the game is unfinished: after {len(moves)} moves, {home} cards are home")
    return len(moves)


def read_members(lines: Lines, patience: Patience, pulse: rows.Pulse) -> tuple[Ints, Sequence[int]]:
    """The members' rows, and in the text form the number of each one's line."""
    if patience.header.form == words.BINARY:
        return rows.stepped_members(patience, reading.read_steps(lines, words.STEP_BYTES), pulse), ()
    members, numbers, cards = array("i"), array("q"), game.all_cards(patience.rules)
    while line := lines.next():
        if len(numbers) == reading.MOST_MEMBERS:
            raise lines.error(f"a certificate has at most {reading.MOST_MEMBERS} positions")
        row = words.read_position(lines, line, patience.rules, patience.piles)
        if (
            held := len(patience.cards_of(row))
        ) != cards:  # More could have more moves than there is room for.
            raise RejectedError(f"line {lines.number} has {held} cards, the game {cards}")
        members += row
        numbers.append(lines.number)
        if len(numbers) % 1024 == 0:
            pulse("reading", len(numbers), 0)
    return members, numbers

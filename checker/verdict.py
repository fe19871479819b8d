"""Judge a file: is it about the game that was asked about, and does it prove what it says?"""

import io
from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import BinaryIO, NamedTuple, assert_never

from surecell.checker import batches, closure, reading, rules as game
from surecell.checker.reading import Claim, Header, Lines, RejectedError
from surecell.checker.rules import Ints, Rules, zeros

MEMBERS_AT_ONCE = 1 << 15

REASONS = {
    game.NO_SUCH_PLACE: "these rules have no such place",
    game.OFF_FOUNDATION: "cards never leave a foundation",
    game.TOO_FEW_CARDS: "the source does not hold that many cards",
    game.RUN_UNDER_LIMITED: "with limited run moves, a run is written one card at a time",
    game.NOT_A_RUN: "the cards are not a run",
    game.SAME_PLACE: "a card must move to another place",
    game.RUN_NOT_TO_COLUMN: "a run moves only to a column",
    game.CELL_TAKEN: "a cell holds only one card",
    game.NOT_NEXT_HOME: "a foundation takes its suit in order from the ace",
    game.DOES_NOT_BUILD: "a card goes only on one a rank higher, building by {build}",
    game.MAY_NOT_FILL: "an empty column takes {empty-column}",
}


class Question(NamedTuple):
    """What the file must be about: any settings of a rules line, a position line or a deal, a claim."""

    settings: Mapping[str, str] = {}
    start: str | None = None
    deal: int | None = None  # From 1 to LAST_DEAL, dealt row by row.
    claim: Claim | None = None
    most_moves: int = reading.MOST_MOVES


Gap = tuple[int, int]  # What `find_gap` returns.


class Engine(NamedTuple):
    """The long loops, which a caller may replace with compiled copies of themselves.

    `pulse` hears the stage, the positions done and the total, and may raise to stop the check.
    `each` is `map`, or its like that makes the calls on several threads.
    """

    follow_steps: Callable[..., tuple[int, int]] = closure.follow_steps
    index_members: Callable[..., int] = closure.index_members
    find_gap: Callable[..., tuple[int, int]] = closure.find_gap
    first_unwon: Callable[..., int] = batches.first_unwon
    first_unclosed: Callable[..., int] = batches.first_unclosed
    pulse: Callable[[str, int, int], None] = lambda stage, done, total: None
    each: Callable[[Callable[[range], Gap], list[range]], Iterable[Gap]] = map


class Verdict(NamedTuple):
    """If it is valid, the header's claim holds of the header's game."""

    header: Header
    valid: bool
    size: int | None = None  # A valid solution's moves, or a valid certificate's distinct members.
    reason: str | None = None
    move: int | None = None
    rule: str | None = None  # The one that this move breaks.
    moves: list[reading.Move] | None = None  # A solution's, if the check came as far as playing them.


ANY_GAME, PLAIN = Question(), Engine()


def judge(stream: BinaryIO, question: Question = ANY_GAME, engine: Engine = PLAIN) -> Verdict:
    """Check a solution or a certificate. Raises UnreadableError if it cannot be parsed."""
    lines = Lines(stream)
    header = reading.read_header(lines)
    piles, moves = game.new_piles(), None
    try:
        start = reading.read_position(lines, header.start, header.rules, piles)
        require_whole_deck(header.rules, piles, start)
        require_same_game(header, piles, start, question)
        match header.claim:
            case Claim.WINNABLE:
                moves = reading.read_moves(lines, question.most_moves)
                return Verdict(header, True, require_win(header, piles, start, moves), moves=moves)
            case Claim.UNWINNABLE:
                if not closure.is_soundly_blind(header.rules):
                    raise RejectedError("building by suit reads the suit, so no class may be blind")
                members = read_members(lines, header, piles, start, engine)
                size = require_closed(header.rules, piles, start, members, engine, lines.of_members)
                return Verdict(header, True, size)
            case _:
                assert_never(header.claim)
    except RejectedError as rejection:
        return Verdict(
            header, False, reason=str(rejection), move=rejection.move, rule=rejection.rule, moves=moves
        )


def require_whole_deck(rules: Rules, piles: Ints, start: Ints) -> None:
    home = game.first_foundation(rules)
    cards = [card for pile in start[:home] for card in reading.cards_in(piles, pile)]
    cards += [8 * rank + suit for suit in range(4) for rank in range(1, start[home + suit] + 1)]
    needed = {card: 1 if game.suit_of(card) < game.BLACK else 0 for card in reading.CARD_NAMES}
    if wrong := [card for card in needed if cards.count(card) != needed[card]]:
        held = ", ".join(f"{cards.count(card)} of {reading.CARD_NAMES[card]}" for card in wrong)
        raise RejectedError(f"the start must hold each card once, with its suit, but has {held}")


def require_same_game(header: Header, piles: Ints, start: Ints, question: Question) -> None:
    rules, is_solution = header.rules, header.claim == Claim.WINNABLE
    if question.claim not in (None, header.claim):
        raise RejectedError(f"the file claims that the game is {header.claim}, not {question.claim}")
    for key, asked in question.settings.items():
        spares_cells = is_solution and key == "cells" and rules.cells < int(asked)
        if header.settings[key] != asked and not spares_cells:
            raise RejectedError(f"the file is about {key}={header.settings[key]}, not {key}={asked}")

    def is_start(other: Ints) -> bool:
        # A solution's moves name columns and cells, so for it their order matters.
        stated = start[:]
        if not is_solution:
            closure.put_in_order(rules, stated)
            closure.put_in_order(rules, other)
        return stated == other

    def is_deal(number: int) -> bool:
        dealt = start[:]
        game.make_room(piles, 52)
        game.deal(rules, piles, dealt, number, zeros(52))
        return is_start(dealt)

    def is_line(line: str) -> bool:
        try:
            return is_start(reading.read_position(Lines(io.BytesIO()), line, rules, piles))
        except RejectedError:
            return False

    if header.deal is not None and not (rules.columns == 8 and is_deal(header.deal)):
        raise RejectedError(f"the start is not deal {header.deal}, as the file says it is")
    if not (question.deal is None or is_deal(question.deal)) or not (
        question.start is None or is_line(question.start)
    ):
        raise RejectedError("the file starts from another position than the one asked about")


def require_win(header: Header, piles: Ints, position: Ints, moves: list[reading.Move]) -> int:
    """Replay the moves. Returns how many there are."""
    rules, names = header.rules, reading.place_names(header.rules)
    for number, move in enumerate(moves, 1):
        source = names.index(move.source) if move.source in names else -1
        target = names.index(move.target) if move.target in names else -1
        if move.target == "home":
            target += game.suit_of(move.cards[0]) % 4
        count, reason = len(move.cards), None
        rule = game.broken_rule(rules, piles, position, source, target, count)
        if move.number != number:
            reason = f"it is numbered {move.number}"
        elif rule in (game.NO_SUCH_PLACE, game.OFF_FOUNDATION):
            reason = REASONS[rule]
        elif (held := reading.cards_in(piles, position[source])[-count:]) != move.cards:
            reason = f"{move.source} ends in {reading.names_of(held)}" if held else f"{move.source} is empty"
        elif rule != game.LEGAL:
            reason = REASONS[rule].format_map(header.settings)
        if reason is not None:
            raise RejectedError(f"move {number} ({move}): {reason}", number, reason)
        game.make_room(piles, count)
        game.play(rules, piles, position, source, target, count)
    if not game.is_won(rules, position):
        home = sum(position[game.first_foundation(rules) :])
        raise RejectedError(f"the game is unfinished: after {len(moves)} moves, {home} of 52 cards are home")
    return len(moves)


def read_members(lines: Lines, header: Header, piles: Ints, start: Ints, engine: Engine) -> Ints:
    """A certificate's positions as records, end to end, in the file's order, repeats included."""
    rules, size = header.rules, closure.record_size(header.rules)
    if header.form == reading.TEXT:
        members = array("i")
        while line := lines.next():
            if len(members) == size * reading.MOST_MEMBERS:
                raise lines.error(f"a certificate has at most {reading.MOST_MEMBERS} positions")
            members += closure.record_of(rules, reading.read_position(lines, line, rules, piles))
            lines.of_members.append(lines.number)
            if lines.number % 1024 == 0:
                engine.pulse("reading", lines.number, 0)
        return members
    members = closure.record_of(rules, start)
    position, stack, depth = start[:], start * closure.STACK_DEPTH, 1
    for steps in reading.read_steps(lines):
        first = len(members) // size
        engine.pulse("reading", first, 0)
        members += zeros(size * len(steps))
        game.make_room(piles, game.KING * len(steps))
        done, depth = engine.follow_steps(rules, piles, members, first, steps, stack, depth, position)
        if done < len(steps):
            reason = f"a step needs 1 to {closure.STACK_DEPTH - 1} positions on the stack, not {depth}"
            if 0 < depth < closure.STACK_DEPTH:
                move = closure.move_of(steps[done] & closure.MOVE)
                reason = REASONS[game.broken_rule(rules, piles, position, *move)]
            raise RejectedError(f"step {first + done}: {reason.format_map(header.settings)}")
    return members


def require_closed(rules: Rules, piles: Ints, start: Ints, members: Ints, engine: Engine, lines: Ints) -> int:
    """The three conditions of a certificate. Returns how many distinct members it has."""
    total = len(members) // closure.record_size(rules)
    table, slots, distinct = array("i", [closure.VACANT]) * (2 * total + 1), zeros(MEMBERS_AT_ONCE), 0
    for span in spans_of(total, MEMBERS_AT_ONCE):
        engine.pulse("indexing", span.start, total)
        distinct += engine.index_members(rules, members, table, start[:], slots, span.start, span.stop)

    position = start[:]
    closure.put_in_order(rules, position)
    record = closure.record_of(rules, position)
    slot = closure.first_slot(rules, table, record, 0)
    if table[closure.slot_for(rules, members, table, record, 0, slot)] == closure.VACANT:
        raise RejectedError("the start is not a member")

    # Calls may run at once. From here on, all that is written to is a room or a copy of the piles.
    def gap_in(span: range) -> Gap:
        own, room = copy_of(rules, piles), closure.new_room(rules)
        return engine.find_gap(rules, own, members, table, room, span.start, span.stop)

    spans = spans_of(total, MEMBERS_AT_ONCE * (1 + piles[game.PILE_COUNT] // 10_000))  # To pay for the copy.
    for span, (member, move) in zip(spans, engine.each(gap_in, spans), strict=True):
        engine.pulse("checking", span.start, total)
        if move != closure.CLOSED:
            closure.read_record(rules, members, member, position)
            line = f" at line {lines[member]}" if lines else ""
            where = f"position {member + 1}{line} ({reading.position_line(rules, piles, position)})"
            raise RejectedError(gap_in_words(rules, copy_of(rules, piles), position, move, where))
    return distinct


def spans_of(total: int, size: int) -> list[range]:
    return [range(first, min(first + size, total)) for first in range(0, total, size)]


def copy_of(rules: Rules, piles: Ints) -> Ints:
    """With room for every move of one position."""
    own = piles[: 4 * piles[game.PILE_COUNT]]
    game.make_room(own, game.KING * closure.most_moves(rules))
    return own


def gap_in_words(rules: Rules, piles: Ints, position: Ints, move: int, where: str) -> str:
    if move == closure.WON:
        return f"{where} is won"
    moves = closure.new_room(rules).moves
    closure.list_moves(rules, piles, position, moves)
    source, target, count = moves[3 * move : 3 * move + 3]
    cards, names = reading.cards_in(piles, position[source])[-count:], reading.place_names(rules)
    words = f"{reading.names_of(cards)} from {names[source]} to {names[target]}"
    game.play(rules, piles, position, source, target, count)
    missing = reading.position_line(rules, piles, position)
    return f"in {where}, the legal move {words} leads out of the set, to {missing}"

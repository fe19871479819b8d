"""Judge a file: is it about the game that was asked about, and does it prove what it says?"""

import io
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import BinaryIO, NamedTuple, assert_never

from surecell.checker import batches, closure, length, reading, rows, rules as game
from surecell.checker.reading import Claim, Header, Lines, RejectedError, UnreadableError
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
    """What the file must be about: any settings of a rules line, a position line or a deal, a claim.

    With a start, a deal or a whole rules line it is about one rulebook: the patiences' if it sets `stock`.
    """

    settings: Mapping[str, str] = {}
    start: str | None = None
    deal: int | None = None  # From 1 to LAST_DEAL, dealt row by row.
    claim: Claim | None = None  # None takes a win or a loss. A claim about length must be asked for.
    most_moves: int = reading.MOST_MOVES
    at_least: int = 0  # A certificate about length must show that a win takes so many moves.
    every_first_move: bool = False  # Each move from a lost start must lead to a member, forced or not.


Gap = tuple[int, int]  # What `find_gap` returns.


class Engine(NamedTuple):
    """The long loops, which a caller may replace with compiled copies of themselves.

    `pulse` hears the stage, the positions done and the total, and may raise to stop the check.
    `each` is `map`, or its like that makes the calls on several threads.
    """

    follow_steps: Callable[..., tuple[int, int]] = closure.follow_steps
    index_members: Callable[..., int] = closure.index_members
    find_gap: Callable[..., tuple[int, int]] = closure.find_gap
    cost_steps: Callable[..., None] = length.cost_steps
    lower_costs: Callable[..., None] = length.lower_costs
    find_shortcut: Callable[..., tuple[int, int]] = length.find_shortcut
    first_unwon: Callable[..., int] = batches.first_unwon
    first_unclosed: Callable[..., int] = batches.first_unclosed
    patience: rows.Loops | None = None  # Those of `patience_closure`, if not plain.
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


class Members(NamedTuple):
    """A certificate's positions in the file's order, repeats included."""

    records: Ints
    costs: Ints  # Empty unless the certificate is about length.
    lines: Ints  # The number of the line that holds each. Empty in a binary form.


ANY_GAME, PLAIN = Question(), Engine()


def judge(stream: BinaryIO, question: Question = ANY_GAME, engine: Engine = PLAIN) -> Verdict:
    """Check a solution or a certificate of FreeCell's. Raises UnreadableError if it cannot be parsed."""
    return judge_lines(Lines(stream), question, engine)


def judge_lines(lines: Lines, question: Question, engine: Engine) -> Verdict:
    header = reading.read_header(lines)
    if header.claim == Claim.NO_SHORTER and question.claim is None:
        raise UnreadableError(
            "this is a certificate about length; give it to 'surecell verify SOLUTION --shortest FILE'"
        )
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
                size = require_closed(header.rules, piles, start, members, engine, question.every_first_move)
                return Verdict(header, True, size)
            case Claim.NO_SHORTER:
                if header.rules.sequence_move != game.LIMITED:
                    raise RejectedError(
                        "the bound on length counts single cards, so run moves must be limited"
                    )
                if header.at_least < question.at_least:
                    raise RejectedError(
                        f"the file claims only that a win takes at least {header.at_least} moves,"
                        f" not {question.at_least}"
                    )
                members = read_members(lines, header, piles, start, engine)
                return Verdict(header, True, require_no_shortcut(header, piles, start, members, engine))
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


def require_same_rules(header: Header, question: Question) -> None:
    if question.claim not in (None, header.claim):
        raise RejectedError(f"the file's claim is {header.claim}, not {question.claim}")
    is_whole = (question.start, question.deal) != (None, None) or question.settings.keys() in (
        reading.SETTINGS.keys(),
        reading.SETTINGS.keys() | reading.UNSAID.keys(),
    )
    stated = reading.UNSAID | header.settings
    for key, asked in {**(reading.UNSAID if is_whole else {}), **question.settings}.items():
        spares_cells = header.claim == Claim.WINNABLE and key == "cells" and header.rules.cells < int(asked)
        if stated[key] != asked and not spares_cells:
            raise RejectedError(f"the file is about {key}={stated[key]}, not {key}={asked}")
    if is_whole and ("stock" in header.settings) != ("stock" in question.settings):
        raise RejectedError("of the file and the game asked about, one is a patience and one is not")


def require_same_game(header: Header, piles: Ints, start: Ints, question: Question) -> None:
    rules, is_solution = header.rules, header.claim == Claim.WINNABLE
    require_same_rules(header, question)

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


def read_members(lines: Lines, header: Header, piles: Ints, start: Ints, engine: Engine) -> Members:
    if header.form in reading.BINARY_FORMS:
        return read_stepped(lines, header, piles, start, engine)
    return read_listed(lines, header, piles, engine)


def read_listed(lines: Lines, header: Header, piles: Ints, engine: Engine) -> Members:
    rules, members = header.rules, Members(array("i"), array("i"), array("q"))
    while line := lines.next():
        if len(members.lines) == reading.MOST_MEMBERS:
            raise lines.error(f"a certificate has at most {reading.MOST_MEMBERS} positions")
        if header.claim == Claim.NO_SHORTER:
            cost, _, line = line.partition(":")
            members.costs.append(lines.integer(cost.strip(), "a cost", 0, reading.MOST_COST))
        members.records.extend(closure.record_of(rules, reading.read_position(lines, line, rules, piles)))
        members.lines.append(lines.number)
        if lines.number % 1024 == 0:
            engine.pulse("reading", lines.number, 0)
    return members


def read_stepped(lines: Lines, header: Header, piles: Ints, start: Ints, engine: Engine) -> Members:
    rules, size, has_costs = header.rules, closure.record_size(header.rules), header.claim == Claim.NO_SHORTER
    records, costs = closure.record_of(rules, start), zeros(1 if has_costs else 0)
    position, stack, depth = start[:], start * closure.STACK_DEPTH, 1
    stacked_costs = zeros(closure.STACK_DEPTH)
    for steps in reading.read_steps(lines):
        first, before = len(records) // size, depth
        engine.pulse("reading", first, 0)
        records += zeros(size * len(steps))
        game.make_room(piles, game.KING * len(steps))
        done, depth = engine.follow_steps(rules, piles, records, first, steps, stack, depth, position)
        if done < len(steps):
            reason = f"a step needs 1 to {closure.STACK_DEPTH - 1} positions on the stack, not {depth}"
            if 0 < depth < closure.STACK_DEPTH:
                move = closure.move_of(steps[done] & closure.MOVE)
                reason = REASONS[game.broken_rule(rules, piles, position, *move)]
            raise RejectedError(f"step {first + done}: {reason.format_map(header.settings)}")
        if has_costs:
            costs += zeros(len(steps))
            engine.cost_steps(costs, first, steps, stacked_costs, before)
    return Members(records, costs, array("q"))


def indexed(rules: Rules, start: Ints, records: Ints, engine: Engine) -> tuple[Ints, int, int]:
    """The members' table, how many are distinct, and which is the start."""
    total = len(records) // closure.record_size(rules)
    table, slots, distinct = array("i", [closure.VACANT]) * (2 * total + 1), zeros(MEMBERS_AT_ONCE), 0
    for span in spans_of(total, MEMBERS_AT_ONCE):
        engine.pulse("indexing", span.start, total)
        distinct += engine.index_members(rules, records, table, start[:], slots, span.start, span.stop)
    position = start[:]
    closure.put_in_order(rules, position)
    first = closure.member_like(rules, records, table, closure.record_of(rules, position), 0)
    if first == closure.VACANT:
        raise RejectedError("the start is not a member")
    return table, distinct, first


def require_closed(
    rules: Rules, piles: Ints, start: Ints, members: Members, engine: Engine, every_first_move: bool
) -> int:
    """The three conditions of a certificate. Returns how many distinct members it has."""
    table, distinct, first = indexed(rules, start, members.records, engine)

    def gap_in(span: range, rules: Rules = rules) -> Gap:
        own, room = copy_of(rules, piles), closure.new_room(rules)
        return engine.find_gap(rules, own, members.records, table, room, span.start, span.stop)

    if every_first_move:
        unforced = rules._replace(forced=0)
        require_no_gap(unforced, piles, members, gap_in(range(first, first + 1), unforced))
    for gap in gaps_by(gap_in, rules, piles, members, engine):
        require_no_gap(rules, piles, members, gap)
    return distinct


def require_no_shortcut(header: Header, piles: Ints, start: Ints, members: Members, engine: Engine) -> int:
    """The three conditions of a certificate about length. Returns how many distinct members it has."""
    rules, (records, costs, _) = header.rules, members
    table, distinct, first = indexed(rules, start, records, engine)
    if distinct < len(costs):
        engine.lower_costs(rules, records, table, costs, 0, len(costs))
    if costs[first] != 0:
        raise RejectedError(f"the start must cost 0, not {costs[first]}")

    def gap_in(span: range) -> Gap:
        own, room, sets = copy_of(rules, piles), closure.new_room(rules), length.new_sets()
        return engine.find_shortcut(
            rules, own, records, table, costs, header.at_least, room, sets, span.start, span.stop
        )

    for gap in gaps_by(gap_in, rules, piles, members, engine):
        require_no_gap(rules, piles, members, gap)
    return distinct


def gaps_by(
    gap_in: Callable[[range], Gap], rules: Rules, piles: Ints, members: Members, engine: Engine
) -> Iterator[Gap]:
    """What `gap_in` says of each span of members. Calls may run at once, so they share nothing written to."""
    total = len(members.records) // closure.record_size(rules)
    spans = spans_of(total, MEMBERS_AT_ONCE * (1 + piles[game.PILE_COUNT] // 10_000))  # To pay for a copy.
    for span, gap in zip(spans, engine.each(gap_in, spans), strict=True):
        engine.pulse("checking", span.start, total)
        yield gap


def spans_of(total: int, size: int) -> list[range]:
    return [range(first, min(first + size, total)) for first in range(0, total, size)]


def copy_of(rules: Rules, piles: Ints) -> Ints:
    """With room for every move of one position."""
    own = piles[: 4 * piles[game.PILE_COUNT]]
    game.make_room(own, game.KING * closure.most_moves(rules))
    return own


def require_no_gap(rules: Rules, piles: Ints, members: Members, gap: Gap) -> None:
    member, move = gap
    if move == closure.CLOSED:
        return
    piles, position = copy_of(rules, piles), zeros(game.width(rules))
    closure.read_record(rules, members.records, member, position)
    line = f" at line {members.lines[member]}" if members.lines else ""
    where = f"position {member + 1}{line} ({reading.position_line(rules, piles, position)})"
    if members.costs:
        where += f" of cost {members.costs[member]}"
    if move == closure.WON:
        raise RejectedError(f"{where} is won")
    kind = "legal" if closure.next_safe(rules, piles, position, 0) == closure.NO_PLACE else "safe"
    source, target, count = closure.move_of(move)
    cards, names = reading.cards_in(piles, position[source])[-count:], reading.place_names(rules)
    words = f"the {kind} move {reading.names_of(cards)} from {names[source]} to {names[target]}"
    game.play(rules, piles, position, source, target, count)
    after = reading.position_line(rules, piles, position)
    if not members.costs:
        raise RejectedError(f"in {where}, {words} leads out of the set, to {after}")
    cost, needed = (
        members.costs[member] + 1,
        length.moves_needed(rules, piles, position, length.new_sets())[0],
    )
    raise RejectedError(
        f"in {where}, {words} leads to {after}, which is no member of cost {cost} or less,"
        f" and the bound allows a win that way in {cost + needed} moves"
    )

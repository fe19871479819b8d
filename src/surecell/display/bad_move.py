"""What to point at on the board when a solution is rejected."""

import re
from dataclasses import dataclass

from surecell.checking import Report
from surecell.notation.entries import Short
from surecell.notation.move_lines import SHORT, VERBOSE, own_move, short_readings, verbose_move
from surecell.spec.lines import CARD_BY_NAME
from surecell.spec.rules import HOME, Card, Move, Place, Position, Rules, cards_at, places

CARD_NAME = re.compile(r"\b[A2-9TJQK][CDHS]\b")


@dataclass(frozen=True)
class BadMove:
    """The first move that breaks a rule."""

    number: int
    written: str
    """As the file has it."""
    rule: str
    cards: frozenset[Card]
    """The cards that it would take or cover, and those that the broken rule names."""
    gap: Place | None
    """The empty cell or column that it names, if any."""


def bad_move_in(report: Report, position: Position) -> BadMove | None:
    """The move that a report blames, which was to be played at `position`."""
    match = re.fullmatch(r"move [0-9]+ \((.*)\): (.*)", report.reason or "", re.DOTALL)
    if report.move is None or match is None:
        return None
    written, rule = match.groups()
    cards = {CARD_BY_NAME[name] for name in CARD_NAME.findall(rule)}
    rules = report.game.rules
    move = meant_by(written, rules)
    if move is None:
        return BadMove(report.move, written, rule, frozenset(cards), None)
    piles = set(places(rules)) - {HOME}
    for place, count in ((move.source, max(1, move.count)), (move.target, 1)):
        if place in piles:
            cards.update(cards_at(position, place)[-count:])
    gaps = (place for place in (move.source, move.target) if place in piles and not cards_at(position, place))
    return BadMove(report.move, written, rule, frozenset(cards), next(gaps, None))


def meant_by(written: str, rules: Rules) -> Move | None:
    """The move, legal or not, in the notations that name its places."""
    if SHORT.fullmatch(written):
        readings = short_readings(Short(written.lower()), rules)
        return next((Move(source, target, count or 1) for source, target, count in readings), None)
    read = verbose_move(0, written) if VERBOSE.fullmatch(written) else own_move(0, f"1. {written}")
    return read.what if read and isinstance(read.what, Move) else None

"""A second writer of the binary form, made from the spec and docs/formats.md."""

import io
import struct
import zlib
from itertools import takewhile

from support.checker_runs import place_number
from surecell.checker.core import reading
from surecell.checker.core.cards import CLASSES
from surecell.checker.core.forms import read_header
from surecell.game.settings import rules_from
from surecell.spec.blind import ALL_CLASSES, apply_blind_move, foundations_for
from surecell.spec.rules import (
    HOME,
    Move,
    Position,
    broken_rule,
    canonical,
    cards_at,
    places,
    with_card_home,
    with_cards,
)

POP, PUSH = 0x4000, 0x8000


def step(source, target, count=1):
    return source + 32 * target + 1024 * count


def sealed(header, steps=(), stated=None):
    """The file with these header lines and steps, and a checksum that is right."""
    stated = len(steps) + 1 if stated is None else stated
    data = header.replace(b"surecell certificate", b"surecell binary-certificate")
    data += f"positions {stated}\n".encode() + struct.pack(f"<{len(steps)}H", *steps)
    return data + struct.pack("<I", zlib.crc32(data))


def steps_from(rules, blind, position):
    """Each move of the blind game as a step, with the position that it leads to."""
    for source in places(rules)[:-1]:
        cards, number = cards_at(position, source), place_number(rules, source)
        for suit in foundations_for(position, cards[-1]) if cards else ():
            after = with_card_home(with_cards(position, source, cards[:-1]), suit)
            yield step(number, place_number(rules, HOME, suit)), after
        for count in range(1, len(cards) + 1 if rules.sequence_move == "unlimited" else 2):
            for target in places(rules)[:-1]:
                move = Move(source, target, count)
                if broken_rule(rules, position, move) is None:
                    after = apply_blind_move(rules, blind, position, move)
                    yield step(number, place_number(rules, target), count), after


def steps_through(rules, blind, start, members):
    """Steps to each of the members that the start leads to without leaving them."""
    left = {canonical(member) for member in members} - {canonical(start)}

    def below(position):
        children = []
        for move, after in steps_from(rules, blind, position):
            if canonical(after) in left:
                left.remove(canonical(after))
                children.append((move, after))
        branches = sorted(((move, below(after)) for move, after in children), key=lambda each: len(each[1]))
        steps = []
        for number, (move, rest) in enumerate(branches, 1):
            steps += [move + (POP if number == len(branches) else 0) + (PUSH if rest else 0), *rest]
        return steps

    return below(start)


def header_of(text):
    return b"".join(takewhile(lambda line: not line[:1].isdigit(), text.splitlines(keepends=True)))


def steps_of(text):
    """The steps to the members of a text certificate."""
    header = read_header(reading.Lines(io.BytesIO(text)))
    rules = rules_from(header.settings)
    blind = {each for each in ALL_CLASSES if header.blind & CLASSES[str(each)]}
    lines = [header.start, *text.removeprefix(header_of(text)).decode().splitlines()]
    start, *members = (Position.parse(line, rules.cells) for line in lines)
    return steps_through(rules, blind, start, members)


def as_binary(text):
    return sealed(header_of(text), steps_of(text))

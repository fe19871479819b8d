"""A second writer of the patiences' files, made from the spec and docs/formats.md."""

import io
import struct
import zlib
from functools import cache
from typing import NamedTuple

from support.checker_runs import settings_in_words
from support.patiences import reachable
from surecell.checker import verdict
from surecell.checker.core.card_game import Question
from surecell.checker.core.certificates import PLAIN
from surecell.game.settings import header_lines
from surecell.spec import patience, patience_blind
from surecell.spec.blind import ALL_CLASSES
from surecell.spec.patience import COLUMNS, STOCK, TURNS, WASTE, PatiencePosition, PatienceRules
from surecell.spec.rules import HOME, SUITS, Place

POP, PUSH = 1 << 29, 1 << 30


def judge(data, engine=PLAIN, rules=None, start=None):
    question = Question(settings_in_words(rules) if rules else {}, start and str(start))
    return verdict.judge(io.BytesIO(data), question, engine)


@cache
def places_of(rules):
    foundations = [Place("home", number) for number in range(4 * rules.decks)]
    reserve = [Place("reserve", number) for number in range(rules.reserve)]
    return [*patience.targets(rules)[:-1], *foundations, *reserve, STOCK, WASTE, COLUMNS]


def step(rules, source, target, count=1):
    return places_of(rules).index(source) + 64 * places_of(rules).index(target) + 4096 * count


def steps_from(rules, blind, position, reordering=False):
    """Each move of the blind game as a step, with the position that it leads to."""

    def home_for(card):
        return HOME if position.hole else Place("home", patience.foundation_for(position, card))

    for move in patience.basic_moves(rules, position):
        cards = () if move in TURNS else patience.cards_at(position, move.source)[-move.count :]
        if move in TURNS or move.target == HOME:
            target = home_for(cards[-1]) if cards else move.target
            yield step(rules, move.source, target, move.count), patience.apply_move(rules, position, move)
        elif reordering or not patience_blind.only_reorders(rules, position, move):
            after = patience_blind.apply_blind_move(rules, blind, position, move)
            yield step(rules, move.source, move.target, move.count), after
    for source in () if position.hole else patience.sources(rules):
        for card in patience.cards_at(position, source)[-1:]:
            for twin in patience_blind.stands_for(rules, position, card) if card.suit not in SUITS else ():
                if patience.foundation_for(position, twin) is not None:
                    after = patience.put(patience.taken(position, source, 1), HOME, (twin,))
                    yield step(rules, source, home_for(twin)), patience.refilled(rules, after, source)


def sealed(header, steps=(), stated=None):
    """The binary file with the header of a text one, these steps, and a checksum that is right."""
    data = header.replace(b"surecell patience-", b"surecell binary-patience-")
    data += f"positions {stated or len(steps) + 1}\n".encode() + struct.pack(f"<{len(steps)}I", *steps)
    return data + struct.pack("<I", zlib.crc32(data))


def encoded(lines):
    return "".join(f"{line}\n" for line in lines).encode()


class Claim(NamedTuple):
    """The parts of a certificate."""

    rules: PatienceRules
    start: PatiencePosition
    members: tuple[PatiencePosition, ...]
    blind: frozenset = frozenset()

    def header(self):
        rules, start = header_lines(self.rules, self.start, None)
        blind = "all" if self.blind == ALL_CLASSES else " ".join(map(str, sorted(self.blind))) or "none"
        return encoded(["surecell patience-certificate 1", rules, f"blind {blind}", start])

    def text(self):
        return self.header() + encoded(self.members)

    def binary(self):
        return sealed(self.header(), self.steps())

    def steps(self):
        """To each of the members that the start leads to without leaving them."""
        left = set(self.members) - {patience_blind.as_member(self.rules, self.start)}
        tree = [(None, self.start, [])]
        for _, position, children in tree:
            for move, after in steps_from(self.rules, self.blind, position):
                if (member := patience_blind.as_member(self.rules, after)) in left:
                    left.remove(member)
                    children.append((move, after, []))
            tree += children

        def below(children):
            branches = sorted(
                ((move, below(rest)) for move, _, rest in children), key=lambda each: len(each[1])
            )
            steps = []
            for number, (move, rest) in enumerate(branches, 1):
                steps += [move + POP * (number == len(branches)) + PUSH * bool(rest), *rest]
            return steps

        return below(tree[0][2])

    def without(self, member):
        return self._replace(members=tuple(each for each in self.members if each != member))


@cache
def closure_of(rules, start, blind=frozenset(), most=20_000):
    """All that a position or its line leads to, or None if over `most`. A certificate unless one is won."""
    if isinstance(start, str):
        start = PatiencePosition.parse(start, rules.cells)
    first = patience_blind.as_member(rules, start)
    members = reachable(first, lambda each: patience_blind.blind_successors(rules, blind, each), most)
    return members and Claim(rules, start, tuple(sorted(members, key=str)), blind)


def solution_file(rules, start, moves):
    """The moves are in words, with a comma between two."""
    numbered = [f"{number}. {move}" for number, move in enumerate(filter(None, moves.split(", ")), 1)]
    return encoded(["surecell patience-solution 1", *header_lines(rules, start, None), *numbered])

"""Certificates about length, made from the spec and docs/formats.md, and the checker's verdict on them."""

import io
from typing import NamedTuple

from support.binary_certificates import POP, PUSH, sealed, steps_from
from support.checker_runs import settings_in_words
from support.endgames import costs_below
from support.forgeries import forced_line
from surecell.checker import verdict
from surecell.checker.core.card_game import Question
from surecell.checker.core.certificates import PLAIN
from surecell.checker.core.forms import Claim
from surecell.game.settings import header_lines
from surecell.spec.rules import Position, Rules, canonical
from surecell.spec.shortest import shows_no_shorter_win


class Length(NamedTuple):
    """The parts of a certificate that a win takes `at_least` moves."""

    rules: Rules
    start: Position
    costs: dict[Position, int]
    at_least: int
    forced: bool = True
    deal: int | None = None

    def header(self, form="length-certificate"):
        *game, start = header_lines(self.rules, self.start, self.deal)
        lines = [f"surecell {form} 1", *game, forced_line(self.forced), f"at-least {self.at_least}", start]
        return "".join(f"{line}\n" for line in lines).encode()

    def text(self):
        lines = (f"{cost} : {member}\n" for member, cost in self.costs.items())
        return self.header() + "".join(lines).encode()

    def steps(self):
        """To each member that a move reaches at just its cost."""
        left = {member: cost for member, cost in self.costs.items() if member != canonical(self.start)}

        def below(position, cost):
            children = []
            for move, after in steps_from(self.rules, frozenset(), position):
                if left.get(canonical(after)) == cost + 1:
                    del left[canonical(after)]
                    children.append((move, after))
            branches = sorted(
                ((below(after, cost + 1), move) for move, after in children), key=lambda b: len(b[0])
            )
            steps = []
            for number, (rest, move) in enumerate(branches, 1):
                steps += [move + (POP if number == len(branches) else 0) + (PUSH if rest else 0), *rest]
            return steps

        return below(self.start, 0)

    def binary(self, steps=None):
        return sealed(self.header("binary-length-certificate"), self.steps() if steps is None else steps)

    def holds(self):
        return shows_no_shorter_win(self.rules, self.start, self.costs, self.at_least, forced=self.forced)

    def without(self, member):
        return self._replace(costs={each: cost for each, cost in self.costs.items() if each != member})


def length_of(rules, start, at_least, forced=True, number=None, pick=0):
    """It is a certificate unless there is a shorter win. `start` may be a position line."""
    if isinstance(start, str):
        start = Position.parse(start, rules.cells)
    costs = costs_below(rules, start, at_least, forced=forced, pick=pick)
    return Length(rules, start, costs, at_least, forced, number)


def judge_length(data, engine=PLAIN, bound_to=None, at_least=0):
    about = (settings_in_words(bound_to.rules), str(bound_to.start)) if bound_to else ()
    question = Question(*about, claim=Claim.NO_SHORTER, at_least=at_least)
    return verdict.judge(io.BytesIO(data), question, engine)

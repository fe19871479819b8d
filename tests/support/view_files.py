"""The spec's views as files and as the checker has them, written from docs/klondike.md."""

import struct
import zlib
from array import array

from support.checker_runs import game_for
from support.views import key_of, places_in, views_in
from surecell.checker.core.card_game import Question
from surecell.checker.core.cards import zeros
from surecell.checker.core.closure import VACANT
from surecell.checker.views import closure, moves
from surecell.checker.views.fitting import new_pass
from surecell.game.settings import header_lines
from surecell.spec import views as spec


def packed(start, view):
    untracked = set(spec.talon(start)) - view.tracked
    marks = places_in(start, untracked | view.reachable) | (view.passes or 0) << 24
    return struct.pack("<QI", key_of(start, view), marks)


def sealed(rules, start, members, count=None):
    count = len(members) // 12 if count is None else count
    lines = ["surecell binary-view-certificate 1", *header_lines(rules, start, None), f"members {count}", ""]
    data = "\n".join(lines).encode() + members
    return data + zlib.crc32(data).to_bytes(4, "little")


def binary_file(rules, start, members):
    return sealed(rules, start, b"".join(packed(start, member) for member in members))


def line_of(start, view):
    def sign(card):
        return "x" if card in view.reachable else "o" if card in view.left else ".?"[card not in view.tracked]

    numbers = [" ".join(map(str, each)) for each in (view.home or "-", view.dealt)]
    return " ; ".join(
        [*numbers, "".join(map(sign, spec.talon(start))), *([str(view.passes)] if view.passes else [])]
    )


def text_file(rules, start, members):
    header = ["surecell view-certificate 1", *header_lines(rules, start, None)]
    return "\n".join([*header, *(line_of(start, member) for member in members), ""]).encode()


def closed_set(first, successors, most=1000):
    """Or none of it, if it has more members than that."""
    members = [first]
    for member in members:
        if len(members) > most:
            return []
        members += [after for after in dict.fromkeys(successors(member)) if after not in members]
    return members


class Mover:
    """The checker's moves in one game. Like the checker, it keeps one `Pass` for all the views."""

    def __init__(self, rules, start, engine):
        self.game = game_for("surecell view-certificate", rules, start)
        self.game.require_sound_claim(Question())
        self.start, self.find_gap, self.state = start, engine.faster(closure.find_gap), new_pass()

    def __call__(self, view):
        """What the loop itself lists, which for a won view is nothing."""
        members = closure.Members(array("i", packed(self.start, view)), *(array(c, [VACANT]) for c in "iq"))
        afters = zeros(3 * moves.MOST_MOVES)
        afters[2::3] = array("i", [-1]) * moves.MOST_MOVES
        self.find_gap(self.game.layout, members, self.state, afters, (0, 1))
        return views_in(self.start, afters[: 3 * sum(marks != -1 for marks in afters[2::3])].tobytes())

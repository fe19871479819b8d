"""Text certificates that every checker must refuse, and the honest ones that they were forged from.

Each is made from the spec alone. A forgery keeps as much of a valid file as it can, so that only the
check that it is aimed at stands between it and "valid".
"""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from support.brute_force import reachable
from support.endgames import costs_below
from surecell.game.settings import header_lines
from surecell.spec.blind import ALL_CLASSES, CardClass, blind_successors
from surecell.spec.deals import deal
from surecell.spec.rules import STANDARD, Position, Rules, canonical, is_won


class Binding(NamedTuple):
    """The game that the checker is asked about, as `--deal` or `--board` and the rule flags name it."""

    rules: Rules
    start: Position
    deal: int | None = None


class Case(NamedTuple):
    name: str
    data: bytes
    bound_to: Binding | None = None
    """None if no game is asked about. A forgery that has one is a valid certificate of another game."""
    reason: str = ""
    """Part of what our checker says."""
    parses: bool = True


def forced_line(forced):
    return f"forced {'safe' if forced else 'none'}"


class Claim(NamedTuple):
    """The parts of a certificate."""

    rules: Rules
    start: Position
    members: tuple[Position, ...]
    blind: frozenset[CardClass] = frozenset()
    deal: int | None = None
    forced: bool | None = None
    """None in version 1."""

    def text(self):
        *game, start = header_lines(self.rules, self.start, self.deal)
        blind = "all" if self.blind == ALL_CLASSES else " ".join(map(str, sorted(self.blind))) or "none"
        version, forced = (1, []) if self.forced is None else (2, [forced_line(self.forced)])
        lines = [f"surecell certificate {version}", *game, f"blind {blind}", *forced, start]
        lines += map(str, self.members)
        return "".join(f"{line}\n" for line in lines).replace("- ", "").encode()

    def binding(self):
        return Binding(self.rules, self.start, self.deal)

    def without(self, member):
        return self._replace(members=tuple(each for each in self.members if each != member))


@cache
def closure_of(rules, start, blind=frozenset(), number=None, forced=None):
    """All that a position, or a position line, leads to. It is a certificate unless a member is won."""
    if isinstance(start, str):
        start = Position.parse(start, rules.cells)
    members = (
        costs_below(rules, start, blind=blind, forced=True) if forced else reachable(rules, start, blind)
    )
    return Claim(rules, start, tuple(sorted(members, key=str)), blind, number, forced)


SMALL = Rules(columns=3, cells=1)
NO_CELLS = Rules(cells=0)
LOST = "11 9 8 7 ; ; KS ; QS TD QC TS KH QH JD KC ; TH JH 9S 9H JS QD 8S KD"
WINNABLE = "12 11 12 12 ; ; QD KD KS ; KH ; KC"


def lost_endgame(blind=frozenset()):
    return closure_of(SMALL, LOST, blind)


def lost_deal():
    """Deal 3, which cannot be won without cells."""
    return closure_of(NO_CELLS, deal(3, NO_CELLS), number=3)


def with_buried_cards_swapped(claim):
    """The same certificate, of a start in which two cards that never move have changed places."""
    one, other = (str(column[0]).encode() for column in claim.start.columns[:2])
    data = claim.text()
    return data.replace(one, b"\0").replace(other, one).replace(b"\0", other)


def honest():
    """Certificates that every checker must accept."""
    exact, some = lost_endgame(), frozenset({CardClass(12, True), CardClass(13, False)})
    turned = [replace(each, cells=each.cells[::-1], columns=each.columns[::-1]) for each in exact.members]
    claims = {
        "exact": exact,
        "all classes blind": lost_endgame(ALL_CLASSES),
        "some classes blind": lost_endgame(some),
        "any order": exact._replace(members=tuple(turned[::-1])),
        "repeats": exact._replace(members=(*exact.members, *turned)),
        "a numbered deal": lost_deal(),
    }
    claims |= {
        f"stuck until {name}": closure_of(rules, start) for name, (rules, start, _) in LOOSENED.items()
    }
    return [Case(name, claim.text(), claim.binding()) for name, claim in claims.items()]


# Games that are lost under the first rules, and whose sets a move that the second allow leads out of.
PAIR = Rules(columns=2, cells=0)
LOOSENED = {
    "a cell is added": (PAIR, "13 13 11 11 ; ; QH KH ; QS KS", {"cells": 1}),
    "building is by rank": (PAIR, "13 13 10 13 ; ; JH QH ; KH", {"build": "rank"}),
    "building is by suit": (PAIR, "13 13 10 13 ; ; JH QH ; KH", {"build": "suit"}),
    "building is by colour": (
        replace(PAIR, build="suit"),
        "13 13 10 11 ; ; JH QH ; KH QS KS",
        {"build": "alternate-colour"},
    ),
    "kings fill a column": (
        replace(PAIR, empty_column="none"),
        "13 13 11 13 ; ; QH KH ;",
        {"empty_column": "kings"},
    ),
    "any card fills a column": (
        replace(PAIR, empty_column="kings"),
        "13 13 10 13 ; ; KH JH QH ;",
        {"empty_column": "any"},
    ),
    "runs move as one": (
        PAIR,
        "13 13 8 9 ; ; 9H TH JH TS KH QH JS ; QS KS",
        {"sequence_move": "unlimited"},
    ),
}

# For each kind of move, a start in which no other kind is legal.
ONLY_MOVE = {
    "column to column": (PAIR, "13 13 10 11 ; ; JH KH QH ; QS KS"),
    "column to empty column": (PAIR, "13 13 11 13 ; ; QH KH ;"),
    "column to cell": (Rules(1, 1), "13 13 11 13 ; ; QH KH"),
    "column to home": (Rules(1, 0), "13 13 12 13 ; ; KH"),
    "cell to column": (Rules(1, 1), "13 13 10 11 ; QH ; JH KH QS KS"),
    "cell to empty column": (Rules(2, 1, empty_column="kings"), "13 13 10 13 ; KH ; JH QH ;"),
    "cell to home": (Rules(1, 1), "13 13 12 11 ; KH ; QS KS"),
    "run to column": (Rules(2, 0, sequence_move="unlimited"), LOOSENED["runs move as one"][1]),
    "run to empty column": (
        Rules(2, 0, empty_column="kings", sequence_move="unlimited"),
        "13 13 11 10 ; ; JS KS QH KH QS ;",
    ),
}


def overlooking(kind):
    """The certificate that a checker would accept if it knew of no such move."""
    rules, line = ONLY_MOVE[kind]
    start = Position.parse(line, rules.cells)
    return Case(f"no move from {kind}", Claim(rules, start, (start,)).text(), reason="leads out of the set")


def open_sets():
    yield from map(overlooking, ONLY_MOVE)
    for suit in "CDHS":
        home = " ".join("0" if each == suit else "13" for each in "CDHS")
        start = Position.parse(f"{home} ; A{suit} ; {' '.join(rank + suit for rank in '23456789TJQK')}", 1)
        data = Claim(Rules(1, 1), start, (start,)).text()
        yield Case(f"A{suit} left in its cell", data, reason=f"A{suit} from cell 1 to home")
    for name, claim in (("exact", lost_endgame()), ("blind", lost_endgame(ALL_CLASSES))):
        for number, member in enumerate(claim.members, 1):
            data = claim.without(member).text()
            if member == canonical(claim.start):
                yield Case(f"{name} set less the start", data, reason="start is not a member")
            else:
                yield Case(f"{name} set less member {number}", data, reason="leads out of the set")
        won = closure_of(SMALL, WINNABLE, claim.blind)
        yield Case(f"{name} closure of a winnable position", won.text(), reason="is won")
        less_the_win = won.without(next(filter(is_won, won.members)))
        yield Case(f"{name} closure less the win", less_the_win.text(), reason="to home leads out")
    exact, blind = lost_endgame(), lost_endgame(ALL_CLASSES)
    yield Case("no members", exact._replace(members=()).text(), reason="start is not a member")
    yield Case("exact set called blind", exact._replace(blind=ALL_CLASSES).text(), reason="leads out")
    yield Case("blind set called exact", blind._replace(blind=frozenset()).text(), reason="leads out")
    elsewhere = exact._replace(start=Position.parse(WINNABLE, SMALL.cells))
    yield Case("a winnable start on a lost set", elsewhere.text(), reason="start is not a member")
    win = Position.parse("13 13 13 13 ; ; ; ;", SMALL.cells)
    yield Case("a won start", Claim(SMALL, win, (win,)).text(), reason="is won")
    yield Case("a stray win", exact._replace(members=(*exact.members, win)).text(), reason="is won")
    for name, (rules, start, looser) in LOOSENED.items():
        claim = closure_of(rules, start)._replace(rules=replace(rules, **looser))
        yield Case(f"the same set when {name}", claim.text(), reason="leads out of the set")
    # A suitless card may go to either foundation, so a set that has only one of the two is open.
    either = Position.parse("13 5 5 13 ; Kb ; Kb 6r ; Kb ; Kb", SMALL.cells)
    for after in sorted(blind_successors(SMALL, ALL_CLASSES, either), key=str):
        data = blind._replace(members=(*blind.members, either, after)).text()
        yield Case(f"a suitless card home only to {after.home}", data, reason="6r from column")


def other_games():
    numbered, endgame = lost_deal(), lost_endgame()
    data, other = numbered.text(), Binding(NO_CELLS, deal(2, NO_CELLS), 2)
    yield Case("another deal's number", numbered._replace(deal=2).text(), reason="not deal 2")
    yield Case("the number plus 2^32", numbered._replace(deal=3 + 2**32).text(), reason="not deal")
    yield Case("swapped cards under a number", with_buried_cards_swapped(numbered), reason="not deal 3")
    narrow = Rules(columns=4, cells=0, empty_column="none")
    yield Case(
        "a number on four columns", closure_of(narrow, deal(1, narrow), number=1).text(), reason="deal 1"
    )
    yield Case("asked about another deal", data, other, "another position")
    unnumbered = with_buried_cards_swapped(numbered._replace(deal=None))
    yield Case("swapped cards", unnumbered, numbered.binding(), "another position")
    yield Case("no cells for a standard deal", data, Binding(STANDARD, deal(3), 3), "cells=0, not cells=4")
    fewer = Binding(replace(SMALL, cells=0), replace(endgame.start, cells=()))
    yield Case("more cells than asked about", endgame.text(), fewer, "cells=1, not cells=0")
    wider = Binding(replace(SMALL, columns=4), replace(endgame.start, columns=(*endgame.start.columns, ())))
    yield Case("fewer columns than asked about", endgame.text(), wider, "columns=3, not columns=4")
    for name, (rules, start, looser) in LOOSENED.items():
        asked = replace(rules, **looser)
        binding = Binding(asked, Position.parse(start, asked.cells))
        yield Case(f"easier rules than when {name}", closure_of(rules, start).text(), binding, "is about")


def bad_starts():
    for name, start, reason in (
        ("a missing card", "13 13 11 13 ; ; KH ;", "0 of QH"),
        ("a doubled card", "13 13 11 13 ; ; QH KH KH ;", "2 of KH"),
        ("a doubled card for a missing one", "13 13 11 13 ; ; KH ; KH", "0 of QH, 2 of KH"),
        ("a card that is also home", "13 13 11 13 ; ; QH AS ; KH", "2 of AS"),
        ("a suitless card", "13 13 11 13 ; ; QH Kr ;", "0 of KH, 1 of Kr"),
        ("a suitless card to spare", "13 13 11 13 ; ; QH KH 5r ;", "1 of 5r"),
    ):
        stuck = Position.parse(start, PAIR.cells)
        claim = Claim(replace(PAIR, empty_column="none"), stuck, (stuck,))
        yield Case(f"a start with {name}", claim.text(), reason=reason)
    by_suit = closure_of(replace(PAIR, build="suit"), "13 13 11 11 ; ; QH KH ; QS KS")
    for name, blind in (("all classes", ALL_CLASSES), ("one class", frozenset({CardClass(1, False)}))):
        yield Case(f"{name} blind by suit", by_suit._replace(blind=blind).text(), reason="no class may be")
    data = lost_endgame().text()
    for name, line, reason in (
        ("a column too few", b"13 13 11 13 ; KH ; QH KH ; KH\n", "has 2 columns"),
        ("a column too many", b"13 13 11 13 ; KH ; KH ; KH ; KH ; KH\n", "has 4 columns"),
        ("a cell too many", b"13 13 11 13 ; KH KH ; KH ; KH ; KH\n", "uses 2 cells"),
    ):
        yield Case(f"a member with {name}", data + line, reason=reason)
    yield Case("a column that the rules deny", data.replace(b"columns=3", b"columns=2"), reason="3 columns")
    yield Case("a missing rule", lost_deal().text().replace(b" cells=0", b""), reason="to cell 1 leads out")


def bad_headers():
    data = lost_deal().text()
    lines = data.splitlines(keepends=True)
    for at, key in enumerate(("first", "rules", "deal", "blind", "start")):
        yield f"the {key} line twice", b"".join([*lines[: at + 1], *lines[at:]]), f"line {at + 2}: expected"
        yield f"the {key} line again at the end", data + lines[at], f"line {len(lines) + 1}: expected"
        if key != "deal":
            yield f"no {key} line", b"".join([*lines[:at], *lines[at + 1 :]]), f"line {at + 1}: expected"
    yield "blind before deal", b"".join([*lines[:2], lines[3], lines[2], *lines[4:]]), "the 'start' line"
    for name, old, new, reason in (
        ("version 3", b"certificate 1", b"certificate 3", "version 1 or 2, not '3'"),
        (
            "version 2 that does not say what is forced",
            b"certificate 1",
            b"certificate 2",
            "the 'forced' line",
        ),
        ("forcing in version 1", b"blind none", b"blind none\nforced safe", "expected the 'start' line"),
        ("a rule twice", b"cells=0", b"cells=4 cells=0", "'cells' is given twice"),
        ("an unknown rule", b"cells=0", b"cells=0 decks=1", "no rule 'decks=1'"),
        ("an unknown value", b"=any", b"=aces", "no rule 'empty-column=aces'"),
        ("negative cells", b"cells=0", b"cells=-1", "no rule 'cells=-1'"),
        ("nine cells", b"cells=0", b"cells=9", "no rule 'cells=9'"),
        ("no columns", b"columns=8", b"columns=0", "no rule 'columns=0'"),
        ("nineteen columns", b"columns=8", b"columns=19", "no rule 'columns=19'"),
        ("an unknown header", b"blind", b"pruned yes\nblind", "expected the 'blind' line"),
        ("deal 0", b"deal 3", b"deal 0", "expected a deal"),
        ("deal 2^33 + 3", b"deal 3", b"deal 8589934595", "expected a deal"),
        ("no blind value", b"blind none", b"blind", "class such as 7r is missing"),
        ("a card for a class", b"blind none", b"blind 7H", "found '7H'"),
    ):
        yield name, data.replace(old, new, 1), reason
    yield "a foundation of 14", data + b"14 13 13 13 ; ; ; ; ; ; ; ; ;\n", "a foundation from 0 to 13"
    yield "an empty file", b"", "line 1:"


@cache
def forgeries():
    """Certificates that no checker may accept."""
    unparsed = [Case(name, data, None, reason, parses=False) for name, data, reason in bad_headers()]
    return [*open_sets(), *other_games(), *bad_starts(), *unparsed]

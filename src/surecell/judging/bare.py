"""Evidence without the header that says which game it is about, as a sweep keeps it."""

from collections.abc import Iterable

from surecell.certificates.writing import binary_form, classes_in
from surecell.checker import batches, closure, numbered, reading
from surecell.checker.reading import CLASSES, Claim
from surecell.game.games import Game, as_freecell, freecell_rules, header_deal
from surecell.judging.checking import checker_settings, engine_for
from surecell.judging.evidence import Certificate, Solution
from surecell.spec.rules import HOME, Move, Place, Rules, places


def first_refused(claim: Claim, rules: Rules, entries: Iterable[tuple[int, int, bytes]]) -> int | None:
    """The index of the first deal, size and evidence that the compiled checker refuses."""
    listed = list(map(numbered.Entry._make, entries))
    return numbered.first_refused(claim, checker_settings(rules), listed, engine_for(plain=False))


def solution_from(game: Game, evidence: bytes) -> Solution:
    """Not yet checked. A place that the rules lack becomes a cell that they lack."""
    place = (
        places(freecell_rules(game.rules, "a sweep")) + [HOME] * 3 + [Place("cell", game.rules.cells)] * 32
    )
    moves = map(closure.move_of, reading.words_of(evidence))
    return Solution(game, tuple(Move(place[source], place[target], count) for source, target, count in moves))


def bare_steps(certificate: Certificate) -> bytes:
    bits = sum(CLASSES[name] for name in certificate.blind) + batches.FORCED * certificate.forced
    # A binary certificate ends in its steps and a checksum of four bytes.
    return bits.to_bytes(4, "little") + certificate.data[-2 * (certificate.positions - 1) - 4 : -4]


def certificate_file(game: Game, evidence: bytes) -> bytes:
    """Not yet checked."""
    bits = int.from_bytes(evidence[:4], "little")
    blind, forced = classes_in(bits), bool(bits & batches.FORCED)
    return binary_form(*as_freecell(game, "a sweep"), header_deal(game), blind, evidence[4:], forced=forced)

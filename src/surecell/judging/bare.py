"""Evidence without the header that says which game it is about, as a sweep keeps it."""

import struct
from collections.abc import Iterable

from surecell.certificates import views
from surecell.certificates.writing import binary_form, classes_in, step_bytes
from surecell.checker.core.cards import CLASSES
from surecell.checker.core.forms import Claim
from surecell.checker.core.steps import words_of
from surecell.checker.freecell import batches, moves as freecell
from surecell.checker.patience import bare, moves as patience
from surecell.game.games import Game, header_deal
from surecell.game.play import AnyRules, as_patience, is_freecell
from surecell.game.settings import widened
from surecell.game.starts import fitted
from surecell.judging.checking import checker_settings, engine_for
from surecell.judging.evidence import Certificate, Solution
from surecell.spec.patience import COLUMNS, STOCK, WASTE, sources
from surecell.spec.rules import HOME, Move, Place, Rules


def first_refused(
    claim: Claim, rules: Rules, entries: Iterable[tuple[int | bytes, int, bytes]]
) -> int | None:
    """The index of the first deal, size and evidence that the compiled checker refuses."""
    listed = list(map(batches.Entry._make, entries))
    return batches.first_refused(claim, checker_settings(rules), listed, engine_for(plain=False))


def is_win(game: Game, evidence: bytes) -> bool:
    """Does the compiled checker accept these `bare_moves` of a patience?"""
    return bare.wins(checker_settings(game.rules), str(game.start), evidence, engine_for(plain=False))


def numbered_places(rules: AnyRules) -> list[Place]:
    """In the order in which a move's code counts them."""
    wide = widened(rules)
    laid_out = [place for place in sources(wide) if place.kind == "column"]
    laid_out += [place for place in sources(wide) if place.kind in ("cell", "home", "reserve")]
    return laid_out if is_freecell(rules) else [*laid_out, STOCK, WASTE, COLUMNS]


def bare_moves(solution: Solution) -> bytes:
    """A patience's moves, a word of `step_bytes` each. Every move home names the first foundation."""
    number = {place: at for at, place in enumerate(numbered_places(solution.game.rules))}
    codes = [patience.code_of(number[m.source], number[m.target], m.count) for m in solution.moves]
    return struct.pack(f"<{len(codes)}i", *codes)


def solution_from(game: Game, evidence: bytes, rules: AnyRules) -> Solution:
    """Not yet checked. `rules` give the form. A place that the rules lack becomes a cell that they lack."""
    numbered = numbered_places(rules) + [Place("cell", rules.cells)] * 64
    place = [HOME if each.kind == "home" else each for each in numbered]
    move_of = freecell.move_of if is_freecell(rules) else patience.move_of
    moves = map(move_of, words_of(evidence, step_bytes(rules)))
    return Solution(
        game, tuple(Move(numbered[source], place[target], count) for source, target, count in moves)
    )


def bare_steps(certificate: Certificate) -> bytes:
    bits = sum(CLASSES[name] for name in certificate.blind) + batches.FORCED * certificate.forced
    # A binary certificate ends in its steps and a checksum of four bytes.
    size = step_bytes(certificate.game.rules) * (certificate.positions - 1)
    return bits.to_bytes(4, "little") + certificate.data[-size - 4 : -4]


def bare_views(certificate: Certificate) -> bytes:
    return certificate.data[-views.MEMBER.size * certificate.positions - 4 : -4]


def views_file(game: Game, evidence: bytes) -> bytes:
    """Not yet checked."""
    return views.binary_form(widened(game.rules), as_patience(game.start), evidence)


def certificate_file(game: Game, evidence: bytes, rules: AnyRules) -> bytes:
    """Not yet checked."""
    bits = int.from_bytes(evidence[:4], "little")
    blind, forced = classes_in(bits), bool(bits & batches.FORCED)
    start, deal = fitted(game.start, rules), header_deal(game) if rules == game.rules else None
    return binary_form(rules, start, deal, blind, evidence[4:], forced=forced)

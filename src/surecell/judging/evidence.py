"""Solutions and certificates as values, which `solve` and `certify` hand out once checked."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from surecell.base.errors import InternalError
from surecell.base.files import PathLike, writing
from surecell.base.limits import Progress
from surecell.certificates import views
from surecell.certificates.writing import form_of, text_form
from surecell.checker.core.forms import read_header
from surecell.checker.core.reading import Lines
from surecell.checker.core.wording import TURN_WORDS
from surecell.checker.reasons import Reasons
from surecell.game.games import Game, header_deal
from surecell.game.play import apply_move, taken_by
from surecell.game.settings import header_lines, widened
from surecell.judging import checking
from surecell.spec.patience import PatiencePosition
from surecell.spec.rules import Card, Move

SOLUTION_VERSION = 1


@dataclass(frozen=True)
class Solution:
    """Moves that win a game: single cards, runs unless they are `limited`, and turns of a stock."""

    game: Game
    moves: tuple[Move, ...]

    def __iter__(self) -> Iterator[tuple[tuple[Card, ...], Move]]:
        """Each move, after the cards that it takes."""
        position = self.game.start
        for move in self.moves:
            after = apply_move(self.game.rules, position, move)
            yield taken_by(position, move), move
            position = after

    def __str__(self) -> str:
        """The solution file."""
        lines = [f"{form_of(self.game.rules, 'solution')} {SOLUTION_VERSION}"]
        lines += header_lines(self.game.rules, self.game.start, header_deal(self.game))
        for number, (cards, move) in enumerate(self, 1):
            turn = TURN_WORDS.get((move.source.kind, move.target.kind))
            played = f"{' '.join(map(str, cards))} from {move.source} to {move.target}"
            lines.append(f"{number}. {turn or played}")
        return "".join(f"{line}\n" for line in lines)

    def text(self, format: str = "surecell") -> str:
        """The solution in our own form, in "standard" notation, or in one of fc-solve's forms."""
        if format == "surecell":
            return str(self)
        from surecell.notation.writing.formats import foreign_text

        return foreign_text(self.game, self.moves, format)

    def save(self, path: PathLike, format: str = "surecell") -> None:
        text = self.text(format)
        with writing(path) as file:
            file.write(text.encode())


@dataclass(frozen=True)
class Certificate:
    """A set of positions, or of views of them, that shows a game to be unwinnable."""

    game: Game
    positions: int
    blind: tuple[str, ...]
    data: bytes = field(repr=False)
    """The file, in the binary form."""
    forced: bool = False
    """Whether it forces safe moves, which needs version 2 of either form."""
    reasons: Reasons | None = field(default=None, compare=False, repr=False)
    """What else the checker derived from it, if it was asked to. `story_of` puts that in words."""

    @property
    def views(self) -> bool:
        """Whether the members that `positions` counts are views of Klondike."""
        return checking.header_of(io.BytesIO(self.data)).has_views

    def save(self, path: PathLike, *, text: bool = False, progress: Progress | None = None) -> None:
        """Write the binary form, or the text form, which is checked afresh before it takes its name."""
        save_certificate(self, checking.check, path, text, progress)


@dataclass(frozen=True)
class LengthCertificate:
    """A set of positions that shows that no win of a game has fewer than `at_least` single-card moves."""

    game: Game
    positions: int
    at_least: int
    data: bytes = field(repr=False)
    """The file, in the binary form."""

    def save(self, path: PathLike, *, text: bool = False, progress: Progress | None = None) -> None:
        """Write the binary form, or the text form, which is checked afresh before it takes its name."""
        save_certificate(self, partial(checking.check_length, at_least=self.at_least), path, text, progress)


def as_text(data: bytes, progress: Progress | None) -> Iterator[bytes]:
    """The text form of a valid binary certificate, a part at a time."""
    lines = Lines(io.BytesIO(data))
    if not (header := read_header(lines)).has_views:
        return text_form(io.BytesIO(data), checking.engine_for(False, progress))
    lines.next()  # Between the count and the checksum are the members.
    rules = widened(checking.rules_in(header))
    return views.text_form(rules, PatiencePosition.parse(header.start), lines.stream.read()[:-4])


def save_certificate(
    certificate: Certificate | LengthCertificate,
    check: Callable[..., checking.Report],
    path: PathLike,
    text: bool,
    progress: Progress | None,
) -> None:
    with writing(path) as file:
        if not text:
            file.write(certificate.data)
            return
        file.writelines(as_text(certificate.data, progress))
        file.seek(0)
        report = check(file, certificate.game, progress=progress)
        if not report:
            raise InternalError(f"the checker refused the text form for {certificate.game}: {report.reason}")

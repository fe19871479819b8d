"""`coq`: write the theorem that a certificate or a solution proves, and have Coq's kernel check it."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, NamedTuple

from surecell.answers.verifying import playthroughs
from surecell.base.errors import InputError, InternalError
from surecell.base.files import Source, name_of
from surecell.base.limits import Progress
from surecell.base.rereading import rereadable
from surecell.checker.core import reading
from surecell.checker.core.forms import FORMS, Claim
from surecell.coq import klondike, terms, toolchain
from surecell.coq.scope import require_covered, require_known
from surecell.coq.texts import view_lines
from surecell.game.games import Game, as_freecell
from surecell.game.naming import with_number
from surecell.game.play import AnyPosition
from surecell.judging import checking
from surecell.judging.checking import Report, SomeRules
from surecell.spec.rules import STANDARD, Move

MOST_POSITIONS = 400_000
MOST_VIEWS = 50_000
MOST_MOVES = 10_000
NO_ASSUMPTIONS = "Closed under the global context"


class Evidence(NamedTuple):
    """What the Python checker says of a file, and what Coq needs of its contents."""

    report: Report
    moves: tuple[Move, ...] = ()
    """A solution's basic moves."""
    views: tuple[str, ...] = ()
    """The members' lines of a certificate of views. Coq could not find them, since their kinds are chosen."""


@dataclass(frozen=True, kw_only=True)
class Theorem:
    """What came of putting a file before Coq. It is true only if Coq has checked it."""

    report: Report
    """Unless its verdict is "valid" there is no theorem; it is "unknown" if the file is too large."""
    name: str | None = None
    statement: str | None = None
    source: str | None = None
    """A Coq file with the theorem and its proof."""
    library: Path | None = None
    """Once Coq has checked it, the folder for `coqc -Q FOLDER Surecell FILE.v`."""

    def __bool__(self) -> bool:
        return self.library is not None


def prove(
    evidence: Source,
    game: int | str | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    layout: str = "freecell",
    run: bool = True,
    progress: Progress | None = None,
) -> Theorem:
    """The theorem of a certificate or a solution. `game`, `rules` and `layout` are as in `verify_all`.

    Raises InputError if the file cannot be parsed, or Coq is not installed. With `run` false, Coq is
    neither needed nor run.
    """
    if run:
        toolchain.require("coqc")
    found = read_evidence(evidence, game, rules, layout, progress)
    if not (report := found.report):
        return Theorem(report=report)
    require_known(report.game.rules, "coq")
    if excess := excess_of(report, found.moves):
        return Theorem(report=Report(verdict="unknown", game=report.game, reason=excess))
    theorem = theorem_for(found)
    return replace(theorem, library=have_checked(theorem.source or "", progress)) if run else theorem


def read_evidence(
    evidence: Source,
    game: int | str | AnyPosition | Game | None,
    rules: SomeRules,
    layout: str,
    progress: Progress | None,
) -> Evidence:
    name = name_of(evidence)
    with rereadable(evidence) as stream:
        require_covered(stream, "coq")
        if (claim := claim_of(stream)) != Claim.WINNABLE:
            begin = stream.tell()
            report = checking.judge(stream, name, game, rules, claim=claim, progress=progress)
            if not report or not klondike.is_klondike(report.game.rules) or excess_of(report, ()):
                return Evidence(report)
            stream.seek(begin)
            return Evidence(report, views=tuple(view_lines(stream)))
        found = playthroughs(stream, game, rules, layout=layout)
        first = next(found)
        if next(found, None):
            raise InputError(
                f"{name}: a theorem takes one solution, but there are several; pick one with --deal"
            )
        return Evidence(first.report, first.solution.moves)


def claim_of(stream: BinaryIO) -> Claim:
    """A file that is in none of our forms may be a solution in another notation."""
    begin = stream.tell()
    try:
        form = FORMS.get(" ".join(reading.Lines(stream).next().split()[:2]))
        return form.claim if form else Claim.WINNABLE
    except reading.UnreadableError:  # Other notations may have longer lines than ours.
        return Claim.WINNABLE
    finally:
        stream.seek(begin)


def excess_of(report: Report, moves: tuple[Move, ...]) -> str | None:
    is_klondike = klondike.is_klondike(report.game.rules)
    most, members = (MOST_VIEWS, "views") if is_klondike else (MOST_POSITIONS, "positions")
    if (report.positions or 0) > most:
        other = "'check --verified'" if report.claim == Claim.UNWINNABLE else "'verified-checker --shortest'"
        return (
            f"a theorem is made for at most {most:,} {members}, not {report.positions:,};"
            f" {other} takes any number"
        )
    if len(moves) > MOST_MOVES:
        return f"a theorem is made for at most {MOST_MOVES:,} moves, not {len(moves):,}"
    return None


def theorem_for(found: Evidence) -> Theorem:
    report = found.report
    if klondike.is_klondike(rules := report.game.rules):
        report = replace(report, game=with_number(report.game))  # A patience's file has no deal line.
        draft = klondike.draft(rules, report.game, found.moves, found.views)
    else:
        draft = freecell_draft(report, found.moves)
    opening = (
        "From Coq Require Import List NArith.\n"
        f"From Surecell Require Import {draft.libraries}.\nImport ListNotations."
    )
    proof = (
        f"Theorem {draft.name} : {draft.statement}.\n"
        f"Proof.\n  apply ({draft.soundness}).\n"
        "  (* The kernel runs the checker at Qed, by vm_compute; the tactic is spared a run of its own. *)\n"
        f"  vm_cast_no_check (eq_refl true).\nQed.\n\nPrint Assumptions {draft.name}.\n"
    )
    source = "\n\n".join([opening, *draft.definitions, proof])
    return Theorem(report=report, name=draft.name, statement=draft.statement, source=source)


def freecell_draft(report: Report, moves: tuple[Move, ...]) -> terms.Draft:
    rules, position = as_freecell(report.game, "coq")
    number, cells = terms.microsoft_number(report.game), rules.cells
    outcome = f"takes_at_least_{report.at_least}" if report.claim == Claim.NO_SHORTER else report.claim.value
    parts = []
    if number is None:
        name, start = f"start_{outcome}", "start"
        parts.append(f"Definition start : position := {terms.position_term(position)}.")
    elif cells == STANDARD.cells:
        name, start = f"deal_{number}_{outcome}", f"(ms_deal {number})"
    else:
        name = f"deal_{number}_{outcome}_with_{cells}_cell{'' if cells == 1 else 's'}"
        start = f"(ms_deal_with_cells {cells} {number})"

    game = terms.rules_term(rules)
    winnable = f"winnable {start}" if game == terms.STANDARD_TERM else f"winnable_under {game} {start}"
    forcing = "ForcedSafe" if report.forced else "ForcedNone"
    if report.claim == Claim.WINNABLE:
        statement, soundness = winnable, "check_solution_sound _ _ moves"
        # A player's "column 3" is Coq's "Column 3".
        written = (f"({move.source}, {move.target}, {move.count})".title() for move in moves)
        parts.append(f"Definition moves : list written_move := concat\n  {terms.lists_term(written)}.")
    elif report.claim == Claim.NO_SHORTER:
        statement = f"takes_at_least {game} {report.at_least} {start}"
        soundness = f"check_length_sound _ _ {forcing} _ members"
        parts.append(f"Definition members := nearer_than {game} {start} {forcing} {report.at_least}.")
    else:
        # A valid certificate holds all that its start leads to, so its size bounds the search.
        statement, soundness = f"~ {winnable}", f"check_certificate_sound _ _ blind {forcing} members"
        parts.append(
            f"Definition blind : classes := {terms.classes_term(report.blind)}.\n"
            f"Definition members := reachable {game} {start} blind {forcing} {report.positions}."
        )
    return terms.Draft("Rules Solution Blind Certificate Shortest Search", parts, name, statement, soundness)


def have_checked(source: str, progress: Progress | None = None) -> Path:
    """Run Coq on a theorem, which must hold and assume nothing. Returns the library that it used."""
    library = toolchain.library()
    if progress:
        progress("running Coq", 0, 0)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "Evidence.v")
        file.write_text(source, encoding="utf-8")
        with toolchain.minding_the_version():
            printed = toolchain.coqc(file, library)
    if printed.strip() != NO_ASSUMPTIONS:
        raise InternalError(f"the Coq theorem rests on an assumption: {' '.join(printed.split())[:500]}")
    return library

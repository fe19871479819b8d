"""`--hardness`, which `solve` and `hint` share."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from surecell.base.errors import InputError
from surecell.base.files import explaining_writes, name_of
from surecell.base.limits import Limits
from surecell.base.plurals import counted
from surecell.cli import destinations
from surecell.cli.applying import require_flags_apply
from surecell.cli.options import gathered_as, together
from surecell.cli.output import Status, describe_certificate, showing_progress
from surecell.game.games import Game
from surecell.game.play import AnyRules, is_freecell
from surecell.judging.json_moves import move_fields

if TYPE_CHECKING:
    from surecell.answers.hardness import Hardness
    from surecell.judging.evidence import Certificate, Solution

EASE = "Ease: about {:.1%}, an estimate: how often a plain player wins it without seeing the face-down cards."


@dataclass(frozen=True)
class Rating:
    """What the flag adds to a command's answer: nothing, unless it was given."""

    fields: dict[str, Any]
    lines: tuple[str, ...] = ()
    is_open: bool = False

    def status(self, otherwise: int) -> int:
        return Status.UNKNOWN if self.is_open else otherwise


@dataclass(frozen=True)
class HardnessFlags:
    is_wanted: bool
    folder: str | None

    def require_applies(self, rules: AnyRules) -> None:
        require_flags_apply(rules, {"--hardness-evidence": self.folder})

    def rate(self, game: Game, limits: Limits, seed: int) -> Rating:
        if not self.is_wanted:
            return Rating({})
        from surecell.answers.hardness import ease, hardness

        with showing_progress(limits) as progress:
            if not is_freecell(game.rules):
                share = ease(game, seed=seed, progress=progress)
                return Rating({"ease": share}, (EASE.format(share),))
            found = hardness(game, limits=limits, progress=progress)
        if self.folder is not None:
            save(found, Path(self.folder))
        return Rating({"hardness": fields_of(found)}, (words_for(found),), found.reason is not None)


def hardness_asked_for(hardness: bool, hardness_evidence: str | None) -> HardnessFlags:
    if hardness_evidence == "":
        raise InputError("--hardness-evidence needs a folder's name")
    if hardness_evidence is not None and not Path(hardness_evidence).is_dir():
        destinations.require_outputs(hardness_evidence)
        if Path(hardness_evidence).exists():
            raise InputError(f"{name_of(hardness_evidence)}: cannot write there, as it is not a folder")
    return HardnessFlags(hardness or hardness_evidence is not None, hardness_evidence)


FOLDER_HELP = "The same, and keep its solution and its certificate in this folder."
hardness_flags = together(
    click.option(
        "--hardness",
        is_flag=True,
        help="Also find the fewest cells that win; for a patience, estimate its ease.",
    ),
    click.option("--hardness-evidence", metavar="DIR", help=FOLDER_HELP),
    gathered_as("rating", hardness_asked_for),
)


def save(found: "Hardness", folder: Path) -> None:
    with explaining_writes(folder):
        folder.mkdir(exist_ok=True)

    def save_one(evidence: "Solution | Certificate", name: str) -> None:
        evidence.save(path := folder / name.format(evidence.game.rules.cells))
        click.echo(f"Wrote {name_of(path)}.", err=True)

    named = (found.solution, "won-with-{}.txt"), (found.certificate, "lost-with-{}.cert")
    destinations.save_all([functools.partial(save_one, each, name) for each, name in named if each])


def fields_of(found: "Hardness") -> dict[str, Any]:
    return {
        "cells": found.cells,
        "at_least": found.at_least,
        "at_most": found.at_most,
        "start": str(found.solution.game.start) if found.solution else None,
        "moves": move_fields(found.solution) if found.solution else None,
        "positions": found.certificate.positions if found.certificate else None,
        "reason": found.reason,
    }


def words_for(found: "Hardness") -> str:
    least, most, facts = found.at_least, found.at_most, []
    if found.cells is not None:
        needs = f"it needs {counted(found.cells, 'cell')}"
    elif most is not None:
        needs = f"it needs {least} to {most} cells"
    elif found.reason is None:
        needs = f"it cannot be won even with {least - 1} cells"
    else:
        needs = f"it needs at least {counted(least, 'cell')}, if it can be won" if least else "unknown"
    if found.solution:
        facts.append(f"With {most} it is won in {counted(len(found.solution.moves), 'move')}, checked.")
    if found.certificate:
        evidence = describe_certificate(found.certificate)
        facts.append(f"With {least - 1} it cannot be won, by {evidence}.")
    elif least:
        facts.append(f"It has {counted(least, 'card')} in cells already.")
    if found.reason:
        facts.append(f"The rest is undecided: {found.reason}.")
    return " ".join([f"Hardness: {needs}.", *facts])

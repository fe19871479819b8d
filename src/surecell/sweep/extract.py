"""Take one deal's evidence out of a sweep's folder."""

from dataclasses import replace

from surecell.answers.solving import Result, certify
from surecell.base.errors import InputError, InternalError
from surecell.base.files import PathLike
from surecell.base.limits import Progress
from surecell.game.dealing import DEAL_NUMBER
from surecell.game.games import Game
from surecell.judging.evidence import Solution
from surecell.sweep.blocks import DamagedError
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.folder import Folder, block_name, read_folder
from surecell.sweep.rechecking import FaultyEvidenceError, checked_evidence, game_in
from surecell.sweep.records import UNKNOWN, read_note


def extract_evidence(
    folder: PathLike, deal: int | str, *, forcing: bool | None = None, progress: Progress | None = None
) -> Result:
    """What a sweep found for a deal, or a game's id, checked again. The sweep may still be running.

    A kept certificate may force safe moves. With `forcing=False` one of version 1 is then searched for.

    Raises InputError if the deal is not one of the sweep's, or its evidence is faulty.
    """
    kept = read_folder(folder)
    name = f"game {str(deal)!r}" if kept.variant.listed else f"deal {deal}"
    try:
        if (number := number_of(kept, str(deal))) is None:
            raise InputError(f"{kept.path}: {name} is not one of this sweep's")
        kept = kept.at(block := number // BLOCK)
        game, record = game_in(kept.variant, number), kept.records(block).get(number)
        if record is None and kept.finished:
            raise FaultyEvidenceError(f"its evidence is missing from {block_name(block)}")
        if record is None or record.kind == UNKNOWN:
            reason = read_note(record.evidence).reason if record else "the sweep has not reached it"
            return Result(verdict="unknown", game=game, reason=reason)
        evidence = checked_evidence(kept, record, plain=False, progress=progress)
    except (DamagedError, FaultyEvidenceError) as error:
        raise FaultyEvidenceError(f"{kept.path}: {name}: {error}") from None
    searched = record.searched or None
    if isinstance(evidence, Solution):
        return Result(verdict="solved", game=game, solution=evidence, searched=searched)
    if evidence.forced and forcing is False:
        again = without_forcing(game, progress)
        return replace(again, searched=searched) if again.certificate else again
    return Result(verdict="unwinnable", game=game, certificate=evidence, searched=searched)


def number_of(kept: Folder, name: str) -> int | None:
    if not kept.variant.listed:
        return int(name) if DEAL_NUMBER.fullmatch(name) and int(name) in kept.deals else None
    names = name, f"{kept.variant.source}:{name}"  # Another program's deal needs no prefix here.
    games = (game for block in kept.deals.blocks() for game in kept.games(block).items())
    return next((number for number, (its_id, _) in games if its_id in names), None)


def without_forcing(lost: Game, progress: Progress | None) -> Result:
    """Search again, under the default limits, a game that a certificate of version 2 shows to be lost."""
    result = certify(lost, forcing=False, progress=progress)
    if result.solution:
        raise InternalError(f"the checker has accepted both a certificate and a solution for {lost}")
    if result.certificate:
        return result
    return replace(result, reason=f"version 1 takes a search without forcing, and {result.reason}")

"""Take one deal's evidence out of a sweep's folder."""

from surecell.answers.solving import Result
from surecell.base.errors import InputError
from surecell.base.files import PathLike
from surecell.base.limits import Progress
from surecell.judging.evidence import Solution
from surecell.sweep.blocks import DamagedError
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.folder import block_name, read_folder
from surecell.sweep.rechecking import FaultyEvidenceError, checked_evidence
from surecell.sweep.records import UNKNOWN, read_note

__all__ = ["extract_evidence"]


def extract_evidence(folder: PathLike, deal: int, *, progress: Progress | None = None) -> Result:
    """What a sweep found for a deal, checked again. The sweep may still be running.

    Raises InputError if the deal is not one of the sweep's, or its evidence is faulty.
    """
    kept = read_folder(folder)
    game, block = kept.variant.game(deal), deal // BLOCK
    if deal not in kept.deals.in_block(block):
        raise InputError(f"{kept.path}: deal {deal} is not one of this sweep's")
    try:
        record = kept.records(block).get(deal)
        if record is None and kept.finished:
            raise FaultyEvidenceError(f"its evidence is missing from {block_name(block)}")
        if record is None or record.kind == UNKNOWN:
            reason = read_note(record.evidence).reason if record else "the sweep has not reached it"
            return Result(verdict="unknown", game=game, reason=reason)
        evidence = checked_evidence(kept, record, plain=False, progress=progress)
    except (DamagedError, FaultyEvidenceError) as error:
        raise FaultyEvidenceError(f"{kept.path}: deal {deal}: {error}") from None
    searched = record.searched or None
    if isinstance(evidence, Solution):
        return Result(verdict="solved", game=game, solution=evidence, searched=searched)
    return Result(verdict="unwinnable", game=game, certificate=evidence, searched=searched)

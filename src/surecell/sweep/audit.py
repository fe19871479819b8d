"""Recheck a sweep's folder with the checker alone. Nothing here imports the search."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from surecell.base import memory
from surecell.base.errors import InputError
from surecell.base.files import PathLike, opened
from surecell.base.limits import Progress
from surecell.game.play import is_freecell
from surecell.game.settings import all_settings, differences, with_settings
from surecell.judging import checking
from surecell.judging.bare import is_win
from surecell.judging.checking import SomeRules
from surecell.sweep import table
from surecell.sweep.blocks import DamagedError
from surecell.sweep.census import Census, Count
from surecell.sweep.deal_sets import BLOCK
from surecell.sweep.folder import Folder, block_name, locked, read_folder, read_folders
from surecell.sweep.rechecking import FaultyEvidenceError, checked_evidence, form_rules, game_in
from surecell.sweep.records import CLOSED, SOLVED, UNKNOWN, Record, Variant, first_refused, variant_of
from surecell.sweep.threads import TICK_SECONDS, thread_count, thread_pool

MOST_FAULTS_KEPT = 100
BLOCKS_AHEAD = 8  # For each thread. Blocks are counted in order, so the others wait for a slow one.

Hearer = Callable[[Variant, list[Record]], None]


class Fault(NamedTuple):
    deal: int | str | None
    """Or a listed game's id. None if it is a whole file's."""
    reason: str

    def __str__(self) -> str:
        if isinstance(self.deal, str):
            return f"game {self.deal!r}: {self.reason}"
        return self.reason if self.deal is None else f"deal {self.deal}: {self.reason}"


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What the checker says of a sweep's folder. It is true only if the verdict is "valid"."""

    verdict: Literal["valid", "invalid", "unknown"]
    """It is "unknown" if nothing is wrong, but the sweep is unfinished."""
    deals: tuple[tuple[int, int], ...]
    """What the folder is about: the first deal and the last of each span."""
    census: Census
    """Only the verdicts that the checker has just accepted, and the deals kept as unknown."""
    fault_count: int
    faults: tuple[Fault, ...]
    """The first hundred."""

    def __bool__(self) -> bool:
        return self.verdict == "valid"


def audit_sweep(
    folder: PathLike,
    rules: SomeRules = None,
    *,
    layout: str | None = None,
    plain: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Check every piece of evidence, and the table against it. `plain` never uses Numba.

    Given `rules` or a `layout`, the folder must be about those.
    """
    with locked(folder, to_write=False):
        findings = Findings(read_folder(folder))
        findings.require_variant(rules, layout)
        return audited(findings, plain, thread_count(jobs), progress)


def audit_sweeps(
    folders: Iterable[PathLike],
    rules: SomeRules = None,
    *,
    layout: str | None = None,
    plain: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Audit]:
    """Each folder's audit in turn. Raises InputError before the first if any is not a sweep's folder."""
    paths = [folder.path for folder in read_folders(folders)]
    return (
        audit_sweep(path, rules, layout=layout, plain=plain, jobs=jobs, progress=progress) for path in paths
    )


def audited(
    findings: "Findings",
    plain: bool,
    threads: int,
    progress: Progress | None,
    hear: Hearer = lambda variant, records: None,
    with_wins: bool = False,
) -> Audit:
    """Audit a folder that is locked. `hear` is given the accepted records, in order of deal.

    Of their evidence it gets only the notes, and `with_wins` the moves.
    """
    folder, done = findings.folder, 0
    blocks, running = iter(findings.present), deque[Future[CheckedBlock]]()
    with ExitStack() as stack, thread_pool(threads) as (pool, still_wanted):
        if folder.finished:
            findings.require_games()
            findings.require_blocks()
            findings.open_table(stack)
        inspector = Inspector(folder, plain, threads, still_wanted, with_wins)
        while True:
            for number in islice(blocks, BLOCKS_AHEAD * threads - len(running)):
                running.append(pool.submit(inspector.check_block, number))
            if not running:
                return findings.conclude()
            if wait([running[0]], TICK_SECONDS).done:
                block = running.popleft().result()
                findings.add(block)
                hear(block.variant, list(block.accepted.values()))
                done += len(block.deals)
            if progress:
                progress("auditing", done, folder.deals.count)


class CheckedBlock(NamedTuple):
    variant: Variant  # With its games, if they are listed.
    deals: list[int]  # Those that it should have.
    accepted: dict[int, Record]
    faults: list[Fault]


class Inspector:
    """Checks blocks, on any thread."""

    def __init__(
        self, folder: Folder, plain: bool, threads: int, progress: Progress, with_wins: bool
    ) -> None:
        self.folder, self.plain, self.progress = folder, plain, progress
        self.kept_whole = (UNKNOWN, SOLVED) if with_wins else (UNKNOWN,)
        self.share, self.alone = memory.default_limit() // (2 * threads), threading.Lock()

    def check_block(self, block: int) -> CheckedBlock:
        folder, deals = self.folder, self.folder.deals.in_block(block)
        try:
            records = folder.records(block)
            folder = folder.at(block) if deals else folder
        except DamagedError as error:
            return CheckedBlock(folder.variant, deals, {}, [Fault(None, str(error))])
        name, asked = block_name(block), set(deals)
        if folder.finished and not records:
            return CheckedBlock(folder.variant, deals, {}, [Fault(None, f"{name} is missing")])
        faults = [
            Fault(deal, f"{name} has it, but it is not of the sweep") for deal in records.keys() - asked
        ]
        if folder.finished:
            faults += [Fault(deal, f"{name} has no evidence for it") for deal in asked - records.keys()]
        accepted = {deal: records[deal] for deal in deals if deal in records}
        for record in self.not_accepted_together(folder.variant, list(accepted.values())):
            is_large = checking.memory_to_check(folder.variant.rules, record.size) > self.share
            try:
                with self.alone if is_large else nullcontext():
                    self.progress("checking", 0, 0)
                    if record.kind == UNKNOWN:
                        game_in(folder.variant, record.deal)
                    else:
                        checked_evidence(folder, record, self.plain, self.progress)
            except FaultyEvidenceError as error:
                faults.append(Fault(record.deal, str(error)))
                del accepted[record.deal]
        for deal, kind, size, microseconds, _, searched, ease in accepted.values():
            if kind not in self.kept_whole:
                accepted[deal] = Record(deal, kind, size, microseconds, b"", searched, ease)
        return CheckedBlock(folder.variant, deals, accepted, sorted(faults))

    def not_accepted_together(self, variant: Variant, records: list[Record]) -> Iterator[Record]:
        """The evidence that is to be checked as ordinary files, which is slower but says what is wrong."""
        together: dict[int, list[Record]] = {SOLVED: [], CLOSED: []}
        for record in records:
            if record.kind == UNKNOWN and not variant.listed:
                continue
            is_usual = record.kind in together and form_rules(variant.rules, record) == variant.rules
            if self.plain or not is_usual:
                yield record
            elif variant.checker_deals(record.deal) and has_its_game(variant, record):
                together[record.kind].append(record)
            elif not self.is_win_of_a_patience(variant, record):
                yield record
        for alike in together.values():
            if (refused := first_refused(variant, alike)) is not None:
                # Singly from here, or each forgery would cost as much as the whole block.
                yield from (each for each in alike[refused:] if first_refused(variant, [each]) == 0)

    def is_win_of_a_patience(self, variant: Variant, record: Record) -> bool:
        if record.kind != SOLVED or is_freecell(variant.rules):
            return False
        self.progress("checking", 0, 0)
        with suppress(FaultyEvidenceError):
            return is_win(game_in(variant, record.deal), record.evidence)
        return False


def has_its_game(variant: Variant, record: Record) -> bool:
    """The checker sees for itself that a start is a deck, but not that it is the program's deal."""
    with suppress(FaultyEvidenceError):
        return variant.source is None or bool(game_in(variant, record.deal))
    return False


class Findings:
    def __init__(self, folder: Folder) -> None:
        self.folder, self.present = folder, list(folder.blocks_present())
        self.has_file = set(self.present).__contains__
        self.count, self.fault_count, self.faults = Count(), 0, list[Fault]()
        self.table: table.Comparison | None = None
        self.variant = folder.variant  # That of the latest block, which has its ids.

    def complain(self, deal: int | str | None, reason: str) -> None:
        self.fault_count += 1
        if len(self.faults) < MOST_FAULTS_KEPT:
            self.faults.append(Fault(self.variant.name(deal) if isinstance(deal, int) else deal, reason))

    def require_variant(self, rules: SomeRules, layout: str | None) -> None:
        variant = self.folder.variant
        try:
            wanted = with_settings(variant.rules, rules) if isinstance(rules, Mapping) else rules
        except (TypeError, ValueError) as error:
            raise InputError(f"bad rules: {error}") from None
        stated, flags = all_settings(variant.rules), variant.flags()
        advice = f"; its flags are {flags}" if flags else ""
        for key, asked in differences(wanted or variant.rules, variant.rules).items():
            self.complain(None, f"the sweep is about {key}={stated[key]}, not {key}={asked}{advice}")
        if layout is not None and variant_of(wanted, layout, listed=True).layout != variant.layout:
            self.complain(None, f"the sweep is dealt as {variant.layout} is, not as {layout}{advice}")

    def require_games(self) -> None:
        try:
            if self.variant.listed:
                self.folder.require_games()
        except DamagedError as error:
            self.complain(None, str(error))

    def require_blocks(self) -> None:
        """The missing are counted, not visited: a manifest may claim millions of them."""
        deals, room = self.folder.deals, MOST_FAULTS_KEPT - len(self.faults)
        missing = (block for block in deals.blocks() if not self.has_file(block))
        self.faults += [Fault(None, f"{block_name(block)} is missing") for block in islice(missing, room)]
        there = sum(bool(deals.in_block(block)) for block in self.present)
        self.fault_count += sum(map(len, deals.block_runs())) - there

    def is_missing(self, deal: float) -> bool:
        return deal in self.folder.deals and not self.has_file(int(deal // BLOCK))

    def open_table(self, stack: ExitStack) -> None:
        path = self.folder.path / table.NAME
        if path.is_file():
            stream = stack.enter_context(opened(path))
            self.table = table.Comparison(
                stream, self.folder.version, table.header_of(self.variant), self.complain, self.is_missing
            )
        else:
            self.complain(None, f"{table.NAME} is missing")

    def add(self, block: CheckedBlock) -> None:
        self.variant = block.variant
        for fault in block.faults:
            self.complain(*fault)
        self.count.add(block.accepted.values(), block.variant.games)
        if self.table:
            for deal in block.deals:
                self.table.expect(block.variant, deal, block.accepted.get(deal))

    def conclude(self) -> Audit:
        if self.table:
            self.table.expect_end()
        return Audit(
            verdict="invalid" if self.faults else "valid" if self.folder.finished else "unknown",
            deals=tuple(self.folder.deals.spans),
            census=self.count.census(self.folder.variant),
            fault_count=self.fault_count,
            faults=tuple(self.faults),
        )

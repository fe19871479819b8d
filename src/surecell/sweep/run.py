"""A sweep: cut the deals into chunks, hand them out round by round, and count each verdict once."""

import math
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from surecell.base.errors import InputError, InternalError
from surecell.base.files import PathLike, Source
from surecell.base.limits import Limits, Progress
from surecell.game.decks import DEALT_BY, DealtBy
from surecell.game.play import AnyRules, is_freecell
from surecell.sweep.asking import Asking, Deals
from surecell.sweep.bank import Bank, Contents, Games
from surecell.sweep.census import Census, Count, DealList
from surecell.sweep.deal_sets import BLOCK, DealSet
from surecell.sweep.listing import Dealer
from surecell.sweep.records import HARD, LAST, QUICK, UNKNOWN, Variant, read_note, variant_of
from surecell.sweep.tasks import HUNT_TOGETHER, ONE_BY_ONE, Chunk
from surecell.sweep.threads import thread_count
from surecell.sweep.workers import Workers, finished_chunks, local_workers
from surecell.sweep.writer import FolderWriter, writing_folder

ALONE = LAST + 1
"""The last round again, for deals whose workers died. They take turns, so that only the guilty is blamed."""
STAGES = {QUICK: "sweeping", HARD: "hard deals", LAST: "hardest deals", ALONE: "deals whose workers died"}


def sweep_deals(
    deals: Deals = (),
    rules: AnyRules | None = None,
    *,
    layout: str = "freecell",
    games_from: Source | None = None,
    dealt_by: DealtBy | None = None,
    sample: int | None = None,
    seed: int = 0,
    short: bool = False,
    hardness: bool = False,
    folder: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    limits: Limits | None = None,
    progress: Progress | None = None,
) -> Census:
    """Decide every deal, dealt as the preset `layout` deals, under `rules` or else that preset's own.

    `deals` are numbers and ranges; or another program's, as "pysol:1-100"; or positions, alone or as a
    mapping or pairs that give them ids. Or the games are the rows of `games_from`, whose decks are `dealt_by`
    rows or columns. `hardness` keeps each game's ease.

    With `sample`, only so many are drawn from them, by `seed`. `short` keeps solutions as `solve` finds them.
    `folder` keeps the evidence, and what it holds already is not swept again. The work is done by `jobs`
    threads, by default one for each core, or by the Dask cluster at `scheduler`. Limits are for each deal.
    """
    if jobs is not None and scheduler is not None:
        raise InputError("give jobs or a scheduler, not both: a cluster's workers have their own threads")
    if games_from is not None and deals != ():
        raise InputError("give deals or games_from, not both")
    if dealt_by is not None and (games_from is None or dealt_by not in DEALT_BY):
        raise InputError("--dealt-by is rows or columns, and is for the decks of --games-from")
    if hardness and folder is None:
        raise InputError("--hardness keeps each game's ease for a report, so it needs a folder: give -o DIR")
    threads, limits, progress = thread_count(jobs), limits or Limits(), progress or (lambda *_: None)
    with ExitStack() as stack:
        dealer = Dealer(variant_of(rules, layout, listed=True).rules, layout, dealt_by)
        asking = Asking(dealer, sample, seed, progress, stack)
        asked = asking.given(deals) if games_from is None else asking.in_file(games_from)
        variant = replace(
            variant_of(rules, layout, bool(asked.bank)), short=bool(short), hardness=bool(hardness)
        )
        if bank := asked.bank:
            variant = replace(variant, contents=Contents(bank.size, "", bank.hide_cards, bank.source))
        for deal in asked.deals.in_block(-1):
            variant.game(
                deal
            )  # Two decks have no such deal, which is better said before the work than in it.
        if folder is not None and not asked.deals.count:
            raise InputError("there are no deals to keep in a folder")
        if scheduler is None:
            workers = stack.enter_context(local_workers(threads))
        else:
            from surecell.sweep.cluster import cluster_workers

            workers = stack.enter_context(cluster_workers(scheduler))
        writer = None
        if folder is not None:
            writer, asked = stack.enter_context(writing_folder(folder, variant, asked, limits))
        return Sweep(variant, asked.deals, limits, writer, progress, asked.bank).run(workers)


class Sweep:
    def __init__(
        self,
        variant: Variant,
        deals: DealSet,
        limits: Limits,
        writer: FolderWriter | None,
        progress: Progress | None,
        bank: Bank | None = None,
    ) -> None:
        self.bank = bank
        self.variant, self.deals, self.limits, self.writer = variant, deals, limits, writer
        self.progress = progress or (lambda stage, done, total: None)
        self.count = Count()
        self.waiting = {HARD: DealList(), LAST: DealList(), ALONE: DealList()}
        self.round, self.done, self.total = QUICK, 0, deals.count

    def run(self, workers: Workers) -> Census:
        # Several chunks to a thread, so that a short sweep is shared evenly too.
        self.play_round(workers, self.quick_chunks(max(1, self.deals.count // (4 * workers.threads()))))
        for later, waiting in self.waiting.items():
            if waiting:
                self.round, self.done, self.total = later, 0, len(waiting)
                self.play_round(workers, (self.chunk([deal]) for deal in waiting))
        census = self.count.census(self.variant)
        if census.total != self.deals.count:
            raise InternalError(f"{census.total} verdicts were counted for {self.deals.count} deals")
        if self.writer:
            self.writer.finish(self.progress)
        return census

    def round_played(self) -> int:
        """A patience's first round takes seconds. A timeout does its job, and is not to be spent twice."""
        is_timed = not is_freecell(self.variant.rules) and (self.limits.timeout or math.inf) < math.inf
        return max(self.round, HARD) if is_timed else self.round

    def games(self, deals: list[int]) -> Games:
        return self.bank.games(sorted(deals)) if self.bank and deals else {}

    def chunk(self, deals: list[int]) -> Chunk:
        variant, played = self.variant.holding(self.games(deals)), min(self.round_played(), LAST)
        is_batch = (
            self.round == QUICK and variant.is_dealt_by_rows and not (variant.short or variant.hardness)
        )
        stage = HUNT_TOGETHER if is_batch else ONE_BY_ONE
        return Chunk(variant, self.limits, bool(self.writer), played, deals, stage, alone=self.round == ALONE)

    def tick(self) -> None:
        self.progress(STAGES[self.round], self.done, self.total)

    def play_round(self, workers: Workers, chunks: Iterator[Chunk]) -> None:
        for verdicts in finished_chunks(workers, chunks, self.tick, self.round == ALONE):
            if self.writer:
                self.writer.keep(verdicts.parts, verdicts.certificates, self.limits)
            self.count.solved += verdicts.solved
            self.count.unwinnable.add(verdicts.unwinnable, self.games(verdicts.unwinnable))
            self.count.unknown.add(verdicts.unknown, self.games(verdicts.unknown))
            if verdicts.put_aside:
                self.waiting[self.round_played() + 1].add(verdicts.put_aside)
            self.done += verdicts.solved + sum(
                map(len, [verdicts.unwinnable, verdicts.unknown, verdicts.put_aside])
            )

    def quick_chunks(self, size: int) -> Iterator[Chunk]:
        """A full block makes one chunk, so that its file is written once. Thin blocks share a chunk."""
        size, gathered = min(size, BLOCK), list[int]()
        for block in self.deals.blocks():
            fresh = self.still_to_do(block)
            if gathered and len(gathered) + len(fresh) > size:
                yield self.chunk(gathered)
                gathered = []
            gathered += fresh
            while len(gathered) >= size:
                yield self.chunk(gathered[:size])
                gathered = gathered[size:]
        if gathered:
            yield self.chunk(gathered)

    def still_to_do(self, block: int) -> list[int]:
        """A block's deals for the first round. The others are counted, or put aside, as the folder says."""
        deals, known = self.deals.in_block(block), self.writer.known(block) if self.writer else {}
        if not known:
            return deals
        fresh, settled = [], []
        for deal in deals:
            if (record := known.get(deal)) is None:
                fresh.append(deal)
            elif record.kind != UNKNOWN:
                settled.append(record)
                self.count.resumed += 1
            elif (later := read_note(record.evidence).next_round(self.limits)) is None:
                settled.append(record)
            elif later == QUICK:
                fresh.append(deal)
            else:
                self.waiting[later].add([deal])
        self.count.add(settled, self.games(deals))
        self.done += len(deals) - len(fresh)
        self.tick()
        return fresh

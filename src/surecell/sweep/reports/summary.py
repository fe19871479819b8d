"""What a report says of one sweep. Its size does not grow with the number of deals."""

import heapq
import shlex
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import BinaryIO

from surecell.base.limits import Limits
from surecell.game.naming import label_with_rules, preset_of
from surecell.game.patterns import is_pattern
from surecell.game.sources import PROGRAMS
from surecell.sweep import table
from surecell.sweep.audit import Audit, Hearer
from surecell.sweep.census import Census
from surecell.sweep.deal_sets import DealSet, Sample
from surecell.sweep.folder import Folder
from surecell.sweep.records import SOLVED, UNKNOWN, Record, Variant, limit_fields, read_note
from surecell.sweep.reports.rows import inert_name, settings_shown

HARDEST = 10
MOST_SPANS_TYPED = 40


@dataclass
class Tally:
    """Gathered while a folder is audited."""

    lengths: Counter[int] = field(default_factory=Counter)
    hardest: list[tuple[int | str, Record]] = field(default_factory=list)
    """Each after its name."""
    uncounted: int = 0
    """Decided deals for which version 1 kept no count of the positions searched."""
    limits: Limits | None = None
    """Those that left a deal unknown."""

    def add(self, variant: Variant, records: Iterable[Record]) -> None:
        for record in records:
            if record.kind == UNKNOWN:
                self.limits = self.limits or read_note(record.evidence).limits
            elif record.searched:
                self.hardest.append((variant.name(record.deal), record))
            else:
                self.uncounted += 1
            if record.kind == SOLVED:
                self.lengths[record.size] += 1
        self.hardest = heapq.nlargest(HARDEST, self.hardest, lambda each: (each[1].searched, -each[1].deal))


@dataclass(frozen=True)
class Summary:
    folder: Folder
    census: Census
    tally: Tally
    together: list[Variant]
    """Those of all the sweeps of the report."""

    @property
    def name(self) -> str:
        return inert_name(self.folder.path)

    @cached_property
    def title(self) -> str:
        """As players call the game, such as "Baker's Game" or "FreeCell (2 cells)", or else its folder."""
        if is_pattern(self.folder.variant.layout):
            return self.name
        rules, preset = self.folder.variant.rules, self.folder.variant.layout
        return label_with_rules(preset_of(Variant(rules, preset).game(1)), rules)

    @property
    def settings(self) -> dict[str, int | str]:
        return settings_shown(self.folder.variant, self.together)

    @property
    def unswept(self) -> int:
        return self.folder.deals.count - self.census.total

    @property
    def mean_length(self) -> float:
        return sum(length * count for length, count in self.tally.lengths.items()) / self.census.solved

    def length_at(self, share: float) -> int:
        """The least length that this share of the solutions do not pass."""
        lengths = sorted(self.tally.lengths)
        counts = accumulate(self.tally.lengths[length] for length in lengths)
        return next(
            each for each, count in zip(lengths, counts, strict=True) if count >= share * self.census.solved
        )

    def sample(self) -> Sample | None:
        """The manifest's sample, unless drawing it again shows that it is not these deals."""
        sample, deals = self.folder.sample, self.folder.deals
        if sample is None or not sample.size == deals.count <= sample.of.count:
            return None
        # An unfinished sweep may claim any size, so only one whose spans vouch for the cost is drawn.
        if sample.size > self.census.total + 2 * len(deals.spans):
            return None
        return sample if sample.drawn().spans == deals.spans else None

    def choice(self) -> str:
        """How the deals were chosen, which decides what an interval is worth."""
        if (variant := self.folder.variant).listed:
            whose = f"{PROGRAMS[variant.source].title} deals" if variant.source else "games"
            return f"a list of {self.folder.deals.count:,} {whose}"
        if sample := self.sample():
            return f"a random sample of {extent(sample.of)}, seed {sample.seed}"
        return extent(self.folder.deals)

    def sweep_command(self) -> str:
        variant, sample = self.folder.variant, self.sample()
        listing = shlex.join(["surecell", "report", self.name, "-o", f"{self.name}-games.jsonl"]) + "\n"
        if variant.listed and self.folder.finished:
            words = ["--games-from", f"{self.name}-games.jsonl"]
        elif variant.listed:
            return f"# Only its own list names the games of this unfinished sweep: {shlex.quote(self.name)}"
        elif sample and len(sample.of.spans) <= MOST_SPANS_TYPED:
            words = [*typed(sample.of), "--sample", str(sample.size), "--seed", str(sample.seed)]
        elif len(self.folder.deals.spans) <= MOST_SPANS_TYPED:
            words = typed(self.folder.deals)
        elif self.folder.finished:
            words = ["--deals-from", f"{self.name}/{table.NAME}"]
        else:
            return f"# No short command names the deals of this unfinished sweep: {shlex.quote(self.name)}"
        flags = variant.flags()
        words += (flags or "--rules FILE").split()
        for key, limit in limit_fields(self.folder.limits or self.tally.limits or Limits()).items():
            if limit is not None:
                words += [f"--{key.replace('_', '-')}", str(limit if key == "timeout" else int(limit))]
        words += ["--short"] * variant.short + ["--hardness"] * variant.hardness
        remark = "" if flags else f"# FILE is the rule file of {variant}\n"
        command = shlex.join(["surecell", "sweep", *words, "-o", f"{self.name}-again"])
        return remark + listing * variant.listed + command

    def order(self) -> tuple[object, ...]:
        """By the game's name, and then by its settings, some of which take both numbers and words."""
        return self.title.partition(" (")[0], [
            (isinstance(each, str), each) for each in self.settings.values()
        ]


class Summing:
    """A form of report that is written at the end, from each sweep's summary."""

    def __init__(
        self, file: BinaryIO, together: list[Variant], write: Callable[[list[Summary]], bytes]
    ) -> None:
        self.file, self.together, self.write = file, together, write
        self.tallies: list[tuple[Folder, Tally]] = []

    def begin(self, folder: Folder) -> Hearer:
        self.tallies.append((folder, tally := Tally()))
        return tally.add

    def finish(self, audits: list[Audit]) -> None:
        summaries = [
            Summary(folder, audit.census, tally, self.together)
            for (folder, tally), audit in zip(self.tallies, audits, strict=True)
        ]
        self.file.write(self.write(sorted(summaries, key=Summary.order)))


def typed(deals: DealSet) -> list[str]:
    singles = [str(deal) for deal in (-2, -1) if deal in deals]
    return singles + [
        str(first) if first == last else f"{first}-{last}" for first, last in deals.spans if first > 0
    ]


def extent(deals: DealSet) -> str:
    first, last = deals.spans[0][0], deals.spans[-1][1]
    return (
        f"{first} to {last}"
        if len(deals.spans) == 1
        else f"a list of {deals.count:,} between {first} and {last}"
    )

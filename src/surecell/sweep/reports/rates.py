"""The win rates of sweeps, side by side: the rows that a page, a Markdown table and a figure all show."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from surecell.sweep.census import Census, rate_words
from surecell.sweep.reports.summary import Summary

HEADINGS = "game", "deals", "solved", "unwinnable", "unknown", "win rate", "95% interval"
HIDDEN_MARK = "†"
HIDDEN_NOTE = (
    f"{HIDDEN_MARK} The verdicts assume that the face-down cards are known. A player who cannot see them may"
    " win fewer deals than were solved, and can win at most those that are not shown to be unwinnable."
)
INTERVAL_NOTE = (
    "The interval is Wilson's, and treats the deals as a random sample. Its lower end counts the unknown"
    " deals as lost, and its upper end as won."
)


class Rate(NamedTuple):
    label: str
    sweep: Summary

    @property
    def census(self) -> Census:
        return self.sweep.census

    def cells(self) -> list[str]:
        """An unfinished sweep has done its easy deals first, so its rate would be no estimate of anything."""
        census, folder = self.census, self.sweep.folder
        counts = folder.deals.count, census.solved, len(census.unwinnable), len(census.unknown)
        rate = rate_words(census) if folder.finished else ("unfinished", "")
        return [self.label, *map("{:,}".format, counts), *rate]


def rates_of(sweeps: Sequence[Summary]) -> list[Rate]:
    """Sweeps of one game are told apart by their folders."""
    counts = Counter(sweep.title for sweep in sweeps)
    labels = (sweep.title + f", in {sweep.name}" * (counts[sweep.title] > 1) for sweep in sweeps)
    return [
        Rate(label + f" {HIDDEN_MARK}" * sweep.census.knows_face_down_cards, sweep)
        for label, sweep in zip(labels, sweeps, strict=True)
    ]


def notes_on(rates: Sequence[Rate]) -> list[str]:
    return [INTERVAL_NOTE] + [HIDDEN_NOTE] * any(rate.census.knows_face_down_cards for rate in rates)


def markdown(rates: Sequence[Rate]) -> str:
    rows = [[re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", cell) for cell in rate.cells()] for rate in rates]
    lines = [f"| {' | '.join(row)} |" for row in (HEADINGS, *rows)]
    lines.insert(1, "|---|" + "---:|" * (len(HEADINGS) - 1))
    return "\n\n".join(["\n".join(lines), *notes_on(rates)]) + "\n"

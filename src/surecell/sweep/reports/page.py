"""A report as one page, which loads nothing and runs nothing."""

import shlex
from collections.abc import Callable, Iterable
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

import jinja2

from surecell.base.plurals import counted
from surecell.sweep.audit import Audit
from surecell.sweep.census import rate_words
from surecell.sweep.folder import Folder
from surecell.sweep.records import SOLVED, Record, Variant
from surecell.sweep.reports import figures
from surecell.sweep.reports.summary import Summary, Tally

TEMPLATE = Path(__file__).with_name("page.html")


class Page:
    def __init__(self, file: BinaryIO, together: list[Variant]) -> None:
        self.file, self.together, self.tallies = file, together, list[tuple[Folder, Tally]]()

    def begin(self, folder: Folder) -> Callable[[Iterable[Record]], None]:
        self.tallies.append((folder, tally := Tally()))
        return tally.add

    def finish(self, audits: list[Audit]) -> None:
        summaries = [
            Summary(folder, audit.census, tally, self.together)
            for (folder, tally), audit in zip(self.tallies, audits, strict=True)
        ]
        sweeps = dict(enumerate(sorted(summaries, key=lambda each: [*each.settings.values()]), 1))
        # An unfinished sweep has done its easy deals first, so its rate would be no estimate of anything.
        finished = {number: sweep for number, sweep in sweeps.items() if sweep.folder.finished}
        won = {number: sweep for number, sweep in sweeps.items() if sweep.census.solved}
        environment = jinja2.Environment(
            autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        environment.filters |= {"commas": "{:,}".format, "counted": counted, "word": shlex.quote}
        page = environment.from_string(TEMPLATE.read_text("utf-8")).render(
            sweeps=sweeps,
            finished=finished,
            won=won,
            rates_figure=finished and figures.win_rates(finished),
            lengths_figure=won and figures.lengths(won),
            rate_words=rate_words,
            SOLVED=SOLVED,
            version=metadata.version("surecell"),
        )
        self.file.write(page.encode())

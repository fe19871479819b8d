"""A report as one page, which loads nothing and runs nothing."""

import shlex
from importlib import metadata
from pathlib import Path

import jinja2

from surecell.base.plurals import counted
from surecell.sweep.records import SOLVED
from surecell.sweep.reports import figures
from surecell.sweep.reports.rates import HEADINGS, notes_on, rates_of
from surecell.sweep.reports.summary import Summary

TEMPLATE = Path(__file__).with_name("page.html")
MOST_IN_DETAIL = 6  # More sweeps than these get no histograms, and their lists are folded away.


def page_of(summaries: list[Summary]) -> bytes:
    sweeps, rates = dict(enumerate(summaries, 1)), rates_of(summaries)
    finished = [rate for rate in rates if rate.sweep.folder.finished]
    won = {number: sweep for number, sweep in sweeps.items() if sweep.census.solved}
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"commas": "{:,}".format, "counted": counted, "word": shlex.quote}
    is_few = len(sweeps) <= MOST_IN_DETAIL
    page = environment.from_string(TEMPLATE.read_text("utf-8")).render(
        sweeps=sweeps,
        won=won,
        is_few=is_few,
        headings=HEADINGS,
        rates=rates,
        notes=notes_on(rates),
        rates_figure=finished and figures.svg_of(figures.win_rates(finished), "win rates"),
        lengths_figure=won and is_few and figures.svg_of(figures.lengths(won), "lengths"),
        SOLVED=SOLVED,
        version=metadata.version("surecell"),
    )
    return page.encode()

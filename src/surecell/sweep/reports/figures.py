"""A report's figures."""

import io
import math
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from surecell.base.errors import InputError
from surecell.sweep.census import rate_words
from surecell.sweep.reports.rates import HIDDEN_MARK, Rate, rates_of
from surecell.sweep.reports.summary import Summary

WIDTH = 8.0
BINS = 50
MARKERS = "osD^vPX"
ROW_HEIGHT, LONGEST_LABEL = 0.155, 44  # 65 games fit on a page.
COLOURS = {"solved": "#7fb2dc", "unknown": "#f0a63c", "unwinnable": "#e6e6e6"}
UNDATED = {"svg": ["Creator", "Date", "Format", "Type"], "pdf": ["CreationDate"], "png": []}


def saved(figure: Figure, kind: str, name: str) -> bytes:
    """The same bytes on every run, with text as text, and no font that publishers refuse."""
    file = io.BytesIO()
    # The salt keeps ids apart between the figures of a page.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": name, "pdf.fonttype": 42}):
        figure.savefig(file, format=kind, dpi=200, metadata=dict.fromkeys(UNDATED[kind]))
    return file.getvalue()


def svg_of(figure: Figure, name: str) -> str:
    text = saved(figure, "svg", name).decode()
    return text[text.index("<svg") :]


def rates_file(sweeps: list[Summary], kind: str) -> bytes:
    if not (finished := [rate for rate in rates_of(sweeps) if rate.sweep.folder.finished]):
        raise InputError("a figure of win rates needs a finished sweep")
    return saved(win_rates(finished), kind, "win rates")


def ruled(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color="0.9")
    return axes


def win_rates(rates: Sequence[Rate]) -> Figure:
    """A curve where a few versions of one game differ in a count, and otherwise a bar for each game."""
    every = [rate.sweep.settings for rate in rates]
    values = {key: {settings[key] for settings in every} for key in every[0]}
    varying = [key for key in values if len(values[key]) > 1]
    counts = [key for key in varying if all(isinstance(value, int) for value in values[key])]
    if "layout" in varying or not counts or len({tuple(each.values()) for each in every}) < len(every):
        return bars(rates)
    across = max(counts, key=lambda key: (len(values[key]), key == "cells"))
    series: dict[str, dict[int, Rate]] = defaultdict(dict)
    for rate, settings in zip(rates, every, strict=True):
        series[", ".join(f"{key}={settings[key]}" for key in varying if key != across)][
            int(settings[across])
        ] = rate
    is_curve = len(series) <= len(MARKERS) and all(len(points) > 1 for points in series.values())
    return curves(series, across) if is_curve else bars(rates)


def bars(rates: Sequence[Rate]) -> Figure:
    """Each game's shares of the three verdicts, with the interval drawn over them and its figures beside."""
    rates = sorted(rates, key=lambda rate: (-(rate.census.win_rate or 0), len(rate.census.unwinnable)))
    labels = [textwrap.fill(rate.label, LONGEST_LABEL) for rate in rates]
    heights = [label.count("\n") + 1 for label in labels]
    rows = [sum(heights[:at]) + height / 2 for at, height in enumerate(heights)]
    figure = Figure(
        (WIDTH, 1 + ROW_HEIGHT * max(sum(heights), 1.5 * min(len(rates), 12))), layout="constrained"
    )
    axes, beside = figure.subplots(1, 2, width_ratios=(3, 2.2))
    censuses, left = [rate.census for rate in rates], [0.0] * len(rates)
    for verdict, colour in COLOURS.items():
        counts = (each.solved if verdict == "solved" else len(getattr(each, verdict)) for each in censuses)
        shares = [count / each.total for count, each in zip(counts, censuses, strict=True)]
        axes.barh(rows, shares, 0.76, left, color=colour, label=verdict)
        left = [sum(pair) for pair in zip(left, shares, strict=True)]
    for row, census in zip(rows, censuses, strict=True):
        (interval,) = axes.plot(census.interval, [row] * 2, "|-", c="k", lw=0.8, ms=4, mew=0.8, clip_on=False)
    interval.set_label("95% interval")
    axes.set_yticks(rows, labels, parse_math=False)
    axes.set(xlim=(0, 1), ylim=(sum(heights), 0))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(labelsize=8, left=False, top=len(rates) > 20, labeltop=len(rates) > 20)
    axes.spines[:].set_visible(False)
    is_marked = any(census.knows_face_down_cards for census in censuses)
    axes.set_xlabel("share of deals" + f" ({HIDDEN_MARK} with the face-down cards known)" * is_marked, size=8)
    beside.set(ylim=axes.get_ylim())
    beside.set_axis_off()
    columns = {
        "95% interval": [rate_words(each)[1] for each in censuses],
        "unknown": [share_words(len(each.unknown), each.total) for each in censuses],
        "deals": [f"{each.total:,}" for each in censuses],
    }
    for right, (heading, cells) in zip((0.53, 0.77, 1), columns.items(), strict=True):
        beside.text(right, -0.15, heading, ha="right", va="bottom", size=8, style="italic")
        for row, cell in zip(rows, cells, strict=True):
            beside.text(right, row, cell, ha="right", va="center", size=8)
    figure.legend(loc="outside upper center", ncols=4, frameon=False, fontsize=8)
    return figure


def share_words(count: int, total: int) -> str:
    """No deal is rounded away."""
    return "0" if not count else "<0.1%" if 1000 * count < total else f"{count / total:.1%}"


def curves(series: Mapping[str, Mapping[int, Rate]], across: str) -> Figure:
    """Against one count, with a series for each combination of the other settings."""
    figure = Figure((WIDTH, 4 + 0.22 * len(series) * (len(series) > 1)), layout="constrained")
    axes, handles = ruled(figure.subplots()), []
    for at, (label, points) in enumerate(series.items()):
        shift, colour, marker = 0.3 * ((at + 0.5) / len(series) - 0.5), f"C{at}", MARKERS[at]
        xs = sorted(points)
        axes.plot([x + shift for x in xs], [points[x].census.win_rate or 0 for x in xs], c=colour, lw=0.8)
        for x in xs:
            census = points[x].census
            axes.plot([x + shift] * 2, census.interval, "_-", c=colour, ms=9)
            axes.plot(
                x + shift, census.win_rate or 0, marker, c=colour, ms=5, mfc="w" if census.unknown else colour
            )
            if census.unknown:
                words = f"{share_words(len(census.unknown), census.total)} unknown"
                axes.annotate(
                    words, (x + shift, census.win_rate or 0), (6, -9), textcoords="offset points", size=8
                )
        handles += [Line2D([], [], c=colour, marker=marker, label=label)] * (len(series) > 1)
    ticks = sorted({x for points in series.values() for x in points})
    axes.set(xticks=ticks, xlabel=across, ylabel="deals won, with the 95% interval")
    axes.set_xlim(ticks[0] - 0.5, ticks[-1] + 0.5)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if handles:
        figure.legend(handles=handles, loc="outside lower center", frameon=False)
    return figure


def lengths(sweeps: Mapping[int, Summary]) -> Figure:
    """A histogram for each, on one scale. A few first wins are very long, so the last bar takes the tail."""
    low = min(sweep.length_at(0) for sweep in sweeps.values())
    high = max(sweep.length_at(0.99) for sweep in sweeps.values())
    step = math.ceil((high - low + 1) / BINS)
    low -= low % step
    tail = (high - low) // step + 1
    figure = Figure((WIDTH, 0.6 + 1.5 * len(sweeps)), layout="constrained")
    column = figure.subplots(len(sweeps), sharex=True, squeeze=False)[:, 0]
    for axes, (number, sweep) in zip(map(ruled, column), sweeps.items(), strict=True):
        counts = [0] * (tail + 1)
        for length, count in sweep.tally.lengths.items():
            counts[min((length - low) // step, tail)] += count
        middles = [low + step * at + (step - 1) / 2 for at in range(tail + 1)]
        axes.bar(middles, counts, 0.9 * step, color=["C0"] * tail + ["0.55"])
        if counts[tail]:
            words = f"{counts[tail]:,} with {low + step * tail:,} moves or more"
            axes.annotate(words, (0.99, 0.85), xycoords="axes fraction", ha="right", color="0.35", size=9)
        sort = "short solutions" if sweep.folder.variant.short else "first solutions found"
        facts = [sweep.title, sort, "" if sweep.folder.finished else "unfinished"]
        axes.set_title(f"Sweep {number}: {'; '.join(filter(None, facts))}", loc="left", size=10, wrap=True)
        axes.set_ylabel("deals")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    column[-1].xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    column[-1].set_xlabel("moves")
    return figure

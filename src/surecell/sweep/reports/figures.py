"""A page's figures, as SVG. They hold numbers and the names of rules, but no text of a user's."""

import io
import math
from collections import defaultdict
from collections.abc import Mapping

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from surecell.game.play import is_freecell
from surecell.sweep.reports.summary import Summary

Numbered = Mapping[int, Summary]
"""Sweeps by their numbers on the page."""

WIDTH = 8.0
BINS = 50
MARKERS = "osD^vPX"


def svg_of(figure: Figure, name: str) -> str:
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="0.9")
    file = io.StringIO()
    # The salt keeps ids apart between the figures of a page, and the same on every run.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": name}):
        figure.savefig(file, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    text = file.getvalue()
    return text[text.index("<svg") :]


def facts_of(sweep: Summary) -> dict[str, int | str]:
    return {"game": str(sweep.folder.variant), **sweep.settings}


def varying(sweeps: Numbered) -> list[str]:
    """The settings in which the sweeps differ, the one with most values first; of equals, a number."""
    every = [sweep.settings for sweep in sweeps.values()]
    counts = {key: len({settings[key] for settings in every}) for key in every[0]}
    if counts["layout"] > 1 and not all(is_freecell(each.folder.variant.rules) for each in sweeps.values()):
        return ["game"]  # Patiences differ in nearly every setting, and their names say it all.
    keys = [key for key in counts if counts[key] > 1]
    return sorted(keys, key=lambda key: (-counts[key], key != "cells", key != "columns"))


def differences(sweep: Summary, keys: list[str]) -> str:
    return ", ".join(f"{key}={facts_of(sweep)[key]}" for key in keys)


def win_rates(sweeps: Numbered) -> str:
    """Against the rule that varies most, with a series for each combination of the others."""
    across, *others = varying(sweeps) or ["game"]
    values = sorted({facts_of(sweep)[across] for sweep in sweeps.values()})
    places = {value: value if isinstance(value, int) else at for at, value in enumerate(values)}
    series: dict[str, dict[int, Summary]] = defaultdict(dict)
    for number, sweep in sweeps.items():
        label, place = differences(sweep, others), places[facts_of(sweep)[across]]
        is_repeat = place in series[label]
        series[f"sweep {number}" + f": {label}" * bool(label) if is_repeat else label][place] = sweep

    figure = Figure((WIDTH, 4 + 0.22 * len(series) * (len(series) > 1)), layout="constrained")
    axes, handles = figure.subplots(), []
    for at, (label, points) in enumerate(series.items()):
        shift, colour, marker = 0.3 * ((at + 0.5) / len(series) - 0.5), f"C{at}", MARKERS[at % len(MARKERS)]
        xs = sorted(points)
        if isinstance(values[0], int):
            axes.plot([x + shift for x in xs], [points[x].census.win_rate or 0 for x in xs], c=colour, lw=0.8)
        for x in xs:
            census = points[x].census
            axes.plot([x + shift] * 2, census.interval, "_-", c=colour, ms=9)
            axes.plot(
                x + shift, census.win_rate or 0, marker, c=colour, ms=5, mfc="w" if census.unknown else colour
            )
        handles.append(Line2D([], [], c=colour, marker=marker, label=label or "the other sweeps"))
    axes.set_xticks(
        list(places.values()),
        list(map(str, places)),
        rotation=20 * (across in ("game", "layout")),
    )
    axes.set(xlabel=across, ylabel="deals won", xlim=(min(places.values()) - 0.5, max(places.values()) + 0.5))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if len(series) > 1:
        figure.legend(handles=handles, loc="outside lower center", frameon=False)
    return svg_of(figure, "win rates")


def lengths(sweeps: Numbered) -> str:
    """A histogram for each, on one scale. A few first wins are very long, so the last bar takes the tail."""
    low = min(sweep.length_at(0) for sweep in sweeps.values())
    high = max(sweep.length_at(0.99) for sweep in sweeps.values())
    step = math.ceil((high - low + 1) / BINS)
    low -= low % step
    tail = (high - low) // step + 1
    figure, keys = Figure((WIDTH, 0.6 + 1.5 * len(sweeps)), layout="constrained"), varying(sweeps)
    column = figure.subplots(len(sweeps), sharex=True, squeeze=False)[:, 0]
    for axes, (number, sweep) in zip(column, sweeps.items(), strict=True):
        counts = [0] * (tail + 1)
        for length, count in sweep.tally.lengths.items():
            counts[min((length - low) // step, tail)] += count
        middles = [low + step * at + (step - 1) / 2 for at in range(tail + 1)]
        axes.bar(middles, counts, 0.9 * step, color=["C0"] * tail + ["0.55"])
        if counts[tail]:
            words = f"{counts[tail]:,} with {low + step * tail:,} moves or more"
            axes.annotate(words, (0.99, 0.85), xycoords="axes fraction", ha="right", color="0.35", size=9)
        sort = "short solutions" if sweep.folder.variant.short else "first solutions found"
        facts = [differences(sweep, keys), sort, "" if sweep.folder.finished else "unfinished"]
        axes.set_title(f"Sweep {number}: {'; '.join(filter(None, facts))}", loc="left", size=10, wrap=True)
        axes.set_ylabel("deals")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    column[-1].xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    column[-1].set_xlabel("moves")
    return svg_of(figure, "lengths")

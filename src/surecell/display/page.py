"""A replay as one web page: the markup, the style and the script beside this file, and the turns as JSON."""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from surecell.base.harmless import harmless
from surecell.display.bad_move import BadMove
from surecell.display.turns import Turn
from surecell.game.games import changed_rules
from surecell.game.play import AnyPosition
from surecell.judging.checking import Report

SIGNS = {"valid": "✓", "invalid": "✗", "unknown": "?"}


def page_of(name: str, report: Report, frames: list[dict[str, Any]]) -> str:
    game, style, script = report.game, part("page.css"), part("page.js")
    if report:
        finding = (
            f"The checker replayed {game}: it is won in {report.length:,} move{'s' * (report.length != 1)}."
        )
    else:
        finding = f"{report.reason}. The file speaks of {game}."
    title = f"A position{changed_rules(game.rules)}" if game.deal is None else f"D{str(game)[1:]}"
    words = {
        "title": title,
        "name": name,
        "verdict": report.verdict,
        "headline": f"{SIGNS[report.verdict]} {report.verdict.capitalize()}",
        "finding": finding[0].upper() + finding[1:],
        "reading": f"Read as {report.reading}." if report.reading else "",
    }
    return Template(part("page.html")).substitute(
        {key: escape(harmless(text)) for key, text in words.items()},
        # A second guard behind the escaping: the browser fetches nothing, and runs only our script.
        policy=f"default-src 'none'; style-src {digest(style)}; script-src {digest(script)}",
        style=style,
        script=script,
        # Without a "<", no text of the user's can end the element that holds it.
        frames=json.dumps(frames, separators=(",", ":")).replace("<", "\\u003c"),
    )


def part(name: str) -> str:
    return files("surecell.display").joinpath(name).read_text(encoding="utf-8")


def digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def frames_of(
    report: Report, positions: Sequence[AnyPosition], turns: Sequence[Turn], bad: BadMove | None
) -> list[dict[str, Any]]:
    """What the script shows at each stop of the slider. It knows no rules: it only lays out cards."""
    frames = [frame_of(start, "", "Start") for start in positions[:1]]
    for turn in turns:
        # Our own form says just what the caption does.
        written = turn.written if report.reading else ""
        marked = [str(card) for card in (*turn.cards, *turn.autoplayed)]
        frames.append(frame_of(turn.after, turn.label, str(turn), marked=marked, written=written))
    if bad:
        frames.append(
            frame_of(
                positions[-1],
                str(bad.number),
                bad.written,
                marked=sorted(map(str, bad.cards)),
                rule=bad.rule,
                gap=str(bad.gap or ""),
            )
        )
    return frames


def frame_of(position: AnyPosition, label: str, words: str, **others: object) -> dict[str, Any]:
    return {
        "label": label,
        "words": words,
        "home": position.home,
        "cells": [str(card or "") for card in position.cells],
        "columns": [" ".join(map(str, column)) for column in position.columns],
        **others,
    }

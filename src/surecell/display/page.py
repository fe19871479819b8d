"""A replay as one web page: the markup, the style and the scripts beside this file, and the turns as JSON."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from surecell.base.harmless import harmless
from surecell.base.plurals import counted
from surecell.display.bad_move import BadMove
from surecell.display.table import KNOWING, faces_of, highlights_of, labels_of, layout_of
from surecell.display.turns import Turn
from surecell.game.naming import needs_hidden_cards, title_of
from surecell.game.play import AnyPosition, is_won
from surecell.judging.checking import Report

# Each after those that it imports.
SCRIPTS = (
    *(f"table-{part}.js" for part in ("faces", "words", "layout", "keys", "pace")),
    "table.js",
    "page.js",
)
MODULE_WORDS = re.compile(r"^import .*\n|^export ", re.MULTILINE)


def page_of(name: str, report: Report, frames: list[dict[str, Any]]) -> str:
    game, style = report.game, part("table.css") + part("page.css")
    script = MODULE_WORDS.sub("", "".join(map(part, SCRIPTS)))
    won = f"The checker replayed it: the game is won in {counted(report.length or 0, 'move')}."
    finding = won if report else f"{report.reason}."
    notes = [f"Read as {report.reading}."] if report.reading else []
    words = {
        "title": title_of(game),
        "name": name,
        "verdict": report.verdict,
        "headline": f"{report.verdict.capitalize()}.",
        "finding": finding[0].upper() + finding[1:],
        "notes": " ".join(notes + [KNOWING] * (bool(report) and needs_hidden_cards(game))),
    }
    replay = {"frames": frames, **(layout_of(game) if frames else {})}
    return Template(part("page.html")).substitute(
        {key: escape(harmless(text)) for key, text in words.items()},
        # A second guard behind the escaping: the browser fetches nothing, and runs only our script.
        policy=f"default-src 'none'; style-src {digest(style)}; script-src {digest(script)}",
        style=style,
        script=script,
        # Without a "<", no text of the user's can end the element that holds it.
        replay=json.dumps(replay, separators=(",", ":")).replace("<", "\\u003c"),
    )


def part(name: str) -> str:
    return files("surecell.display").joinpath(name).read_text(encoding="utf-8")


def digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def frames_of(
    report: Report, positions: Sequence[AnyPosition], turns: Sequence[Turn], bad: BadMove | None
) -> list[dict[str, Any]]:
    """What the script shows at each stop of the slider. It knows no rules: it only lays out cards."""
    if not positions:
        return []
    frames: list[dict[str, Any]] = [{"label": "", "words": "Start", "piles": faces_of(positions[0])}]
    for turn in turns:
        frames.append(
            {
                "label": turn.label,
                "words": str(turn),
                "piles": changed_piles(turn.before, turn.after),
                "highlighted": highlights_of(turn.after, turn.spots),
                # Our own form says just what the caption does.
                "written": turn.written if report.reading else "",
            }
        )
    for frame, position in zip(frames, positions, strict=True):
        if labels := labels_of(report.game.rules, position):
            frame["labels"] = labels
    if bad:
        blamed = highlights_of(positions[-1], bad.spots, bad.gap)
        frames.append({"label": str(bad.number), "words": bad.written, "rule": bad.rule, "blamed": blamed})
    elif report:
        frames[-1]["ending"] = "The game is won."
    elif report.position is not None and not is_won(positions[-1]):  # Else no move was played.
        frames[-1]["ending"] = "The game is unfinished."
    return frames


def changed_piles(before: AnyPosition, after: AnyPosition) -> dict[str, str]:
    old, new = faces_of(before), faces_of(after)
    return {place: new.get(place, "") for place in old | new if old.get(place) != new.get(place)}

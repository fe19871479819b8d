"""The table of first lines, and the header that follows. docs/formats.md defines the files."""

from enum import StrEnum
from typing import NamedTuple

from surecell.checker.core.cards import CLASSES
from surecell.checker.core.deals import LAST_DEAL
from surecell.checker.core.further_settings import FURTHER
from surecell.checker.core.reading import MOST_COST, Lines

# Each setting with its values. The rules know a value by its place in the list.
FREECELL_SETTINGS = {
    "columns": [str(number) for number in range(19)],
    "cells": [str(number) for number in range(9)],
    "build": ["alternate-colour", "suit", "rank"],
    "empty-column": ["any", "kings", "none"],
    "sequence-move": ["limited", "unlimited"],
}
PATIENCE_SETTINGS = FREECELL_SETTINGS | {k: FREECELL_SETTINGS.get(k, []) + FURTHER[k] for k in FURTHER}
# A setting that a file leaves out has plain FreeCell's value.
DEFAULTS = {name: values[0] for name, values in PATIENCE_SETTINGS.items()} | {"columns": "8", "cells": "4"}


class Claim(StrEnum):
    """What a file sets out to show about its start."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    NO_SHORTER = "no-shorter-win"


class Form(NamedTuple):
    claim: Claim
    game: str  # The class in this package that judges it.
    settings: dict[str, list[str]]
    versions: dict[str, str]  # For each, the keys of the lines between `rules` and `start`.


FREECELL = "freecell.game.FreeCell", FREECELL_SETTINGS
LENGTH = "freecell.length.Length", FREECELL_SETTINGS
PATIENCE = "patience.game.Patience", PATIENCE_SETTINGS
VIEWS = "views.game.Views", PATIENCE_SETTINGS
FORMS = {
    "surecell solution": Form(Claim.WINNABLE, *FREECELL, {"1": "deal"}),
    "surecell certificate": Form(Claim.UNWINNABLE, *FREECELL, {"1": "deal blind", "2": "deal blind forced"}),
    "surecell length-certificate": Form(Claim.NO_SHORTER, *LENGTH, {"1": "deal forced at-least"}),
    "surecell patience-solution": Form(Claim.WINNABLE, *PATIENCE, {"1": ""}),
    "surecell patience-certificate": Form(Claim.UNWINNABLE, *PATIENCE, {"1": "blind"}),
    "surecell view-certificate": Form(Claim.UNWINNABLE, *VIEWS, {"1": ""}),
}
BINARY = "surecell binary-"  # Each certificate has a binary form too, with the same header.
FORMS |= {name.replace("surecell ", BINARY): form for name, form in FORMS.items() if "certificate" in name}


class Header(NamedTuple):
    form: str
    version: int
    claim: Claim
    settings: dict[str, str]
    deal: int | None
    blind: int  # A bit for each of the CLASSES.
    forced: bool
    at_least: int  # The moves that a certificate about length says that a win takes; else 0.
    start: str

    @property
    def has_views(self) -> bool:
        """Are a certificate's members views, rather than positions?"""
        return self.form.endswith("view-certificate")

    @property
    def has_unseen(self) -> bool:
        """Is it a patience's certificate with unseen cards? In any other file, `??` cannot be read."""
        return self.form.endswith(("patience-certificate", "view-certificate")) and "??" in self.start


def read_header(lines: Lines) -> Header:
    """Read up to and including the start line."""
    line = lines.next()
    name, _, version = " ".join(line.split()).rpartition(" ")
    if name not in FORMS:
        raise lines.unexpected("'surecell solution 1' or 'surecell certificate 1'", line)
    form = FORMS[name]
    if version not in form.versions:
        raise lines.error(f"this checker reads version {' or '.join(form.versions)}, not {version[:40]!r}")
    keys = form.versions[version].split()
    settings = read_settings(lines, lines.value(lines.next(), "rules"), form.settings)
    line, deal, blind, forced, at_least = lines.next(), None, 0, "none", 0
    if "deal" in keys and line.startswith("deal"):
        deal, line = lines.integer(lines.value(line, "deal"), "a deal", 1, LAST_DEAL), lines.next()
    if "blind" in keys:
        blind, line = read_blind(lines, lines.value(line, "blind")), lines.next()
    if "forced" in keys:
        if (forced := lines.value(line, "forced")) not in ("safe", "none"):
            raise lines.unexpected("'safe' or 'none'", forced)
        line = lines.next()
    if "at-least" in keys:
        at_least, line = lines.integer(lines.value(line, "at-least"), "a length", 0, MOST_COST), lines.next()
    start = lines.value(line, "start")
    return Header(name, int(version), form.claim, settings, deal, blind, forced == "safe", at_least, start)


def read_settings(lines: Lines, text: str, known: dict[str, list[str]]) -> dict[str, str]:
    stated = {}
    for word in text.split():
        name, _, value = word.partition("=")
        if name in stated:
            raise lines.error(f"the rule '{name}' is given twice")
        if value not in known.get(name, []) or word == "columns=0":
            raise lines.error(f"there is no rule {word[:40]!r}")
        stated[name] = value
    return {name: stated.get(name, DEFAULTS[name]) for name in known}


def read_blind(lines: Lines, text: str) -> int:
    names = {"all": list(CLASSES), "none": []}.get(text, text.split() or [""])
    for name in names:
        if name not in CLASSES:
            raise lines.unexpected("'all', 'none' or a class such as 7r", name)
    return sum(bit for name, bit in CLASSES.items() if name in names)

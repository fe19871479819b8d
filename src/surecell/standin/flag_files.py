"""Flags that come from files: `--read-from-file`, and the presets of `-l`. Either may set the rules."""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from surecell.base.errors import InputError
from surecell.base.files import name_of
from surecell.base.text import quoted, read_text
from surecell.standin.launcher import real_fc_solve

LARGEST_FLAG_FILE = 1 << 20

# The presets that come with fc-solve 5.0.0. PySolFC names them even where fc-solve is not installed.
# They only tune its search, but for one that plays Simple Simon.
TUNING = """
    abra-kadabra ak amateur-star as blue-yonder by children-playing-ball cpb conspiracy-theory ct
    cookie-monster cm cool-jives cj crooked-nose cn enlightened-ostrich eo fools-gold fg foss-nessy fn
    good-intentions gi gooey-unknown-thing gut hello-world hw john-galt-line jgl looking-glass lg
    maliciously-obscure mo micro-finance mf micro-finance-improved mfi one-big-family obf qualified-seed qs
    qualified-seed-improved qsi rin-tin-tin rtt sentient-pearls sp sand-stone ss slick-rock sr tea-for-two tft
    three-eighty te toons-for-twenty-somethings tfts the-iglu-cabal tic video-editing ve yellow-brick-road ybr
"""
SHIPPED = dict.fromkeys(TUNING.split(), "") | dict.fromkeys(("the-last-mohican", "tlm"), "-g simple_simon")


class Word(NamedTuple):
    text: str
    folder: str = ""
    """Where a file that it names is looked for first: the `dir=` of the preset that it comes from."""


def text_in(path: str | Path) -> str:
    return read_text(path, LARGEST_FLAG_FILE, "a file of flags")


def words_of(text: str, place: str | Path, folder: str) -> list[Word]:
    try:
        return [Word(word, folder) for word in shlex.split(text.replace("\\\n", ""), comments=True)]
    except ValueError as error:
        raise InputError(f"{name_of(place)}: {str(error).lower()}") from None


def words_in_file(value: Word) -> list[Word]:
    """The words of the file in `[SKIP,]FILE`, less the first SKIP."""
    match = re.fullmatch("([0-9]{1,9}),(.*)", value.text)
    skip, name = (int(match[1]), match[2]) if match else (0, value.text)
    path = next(filter(os.path.isfile, [Path(value.folder, name)]), Path(name))
    return words_of(text_in(path), path, value.folder)[skip:]


def presetrc_files() -> list[Path]:
    """In fc-solve's order: the variable's, the user's, and that of an installed fc-solve."""
    named, home, real = os.environ.get("FREECELL_SOLVER_PRESETRC"), os.environ.get("HOME"), real_fc_solve()
    paths = [
        Path(named) if named else None,
        Path(home, ".freecell-solver/presetrc") if home else None,
        real.resolve().parent.parent / "share/freecell-solver/presetrc" if real else None,
    ]
    return [path for path in paths if path and os.path.exists(path)]  # noqa: PTH110 - Path.exists may raise


def words_of_preset(name: Word) -> list[Word]:
    """A presetrc has `name=` lines, each run of them followed by a `command=`; and `dir=` lines."""
    for path in presetrc_files():
        folder, is_named = name.folder, False
        for line in text_in(path).splitlines():
            key, _, value = line.strip().partition("=")
            folder = value if key == "dir" else folder
            is_named |= (key, value) == ("name", name.text)
            if key == "command" and is_named:
                return words_of(value, path, folder)
    if name.text not in SHIPPED:
        raise InputError(f"Unable to load the {quoted(name.text)} configuration: no presetrc file has it.")
    return [Word(word) for word in SHIPPED[name.text].split()]

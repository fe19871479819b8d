"""A launcher named fc-solve, and the way past it to the real program."""

import os
import shlex
import stat
import sys
from pathlib import Path

from surecell.base.errors import InputError
from surecell.base.files import PathLike, explaining_writes, writing

# The launcher sets this variable, and is told from the real program by having it in its first lines.
LAUNCHED = "SURECELL_FC_SOLVE_LAUNCHER"
IS_WINDOWS = os.name == "nt"


def script() -> str:
    """`-P` keeps the folder that the caller happens to be in off Python's path."""
    if IS_WINDOWS:
        return f'@setlocal\r\n@set {LAUNCHED}=1\r\n@"{sys.executable}" -P -m surecell fc-solve %*\r\n'
    command = shlex.join([sys.executable, "-P", "-m", "surecell", "fc-solve"])
    remark = "# Written by `surecell install-fc-solve`. Delete it to undo that."
    return f'#!/bin/sh\n{remark}\n{LAUNCHED}=1 exec {command} "$@"\n'


def is_launcher(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return LAUNCHED.encode() in file.read(512)
    except OSError:
        return False


def install(folder: PathLike) -> Path:
    """Write the launcher. Raises InputError rather than replace any other file."""
    try:
        folder = Path(folder).expanduser()
    except RuntimeError:
        raise InputError(f"{os.fspath(folder)}: there is no such home folder") from None
    path = folder.absolute() / ("fc-solve.cmd" if IS_WINDOWS else "fc-solve")
    if os.path.lexists(path) and not (path.is_file() and is_launcher(path)):
        raise InputError(f"{path} exists and is not our launcher; choose another folder")
    with explaining_writes(folder):
        path.parent.mkdir(parents=True, exist_ok=True)
        with writing(path) as file:
            file.write(os.fsencode(script()))
        path.chmod(path.stat().st_mode | stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH)
    return path


def programs_on_path() -> list[Path]:
    """Everything named fc-solve on PATH, in the order in which a shell looks."""
    names = ["fc-solve.exe", "fc-solve.cmd"] if IS_WINDOWS else ["fc-solve"]
    found = [Path(folder, name).absolute() for folder in os.get_exec_path() for name in names]
    return [path for path in found if os.access(path, os.X_OK) and path.is_file()]


def real_fc_solve() -> Path | None:
    return next((path for path in programs_on_path() if not is_launcher(path)), None)

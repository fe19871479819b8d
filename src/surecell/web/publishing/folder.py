"""Putting a site in a folder, so that a visitor gets the old one or the new one and never a mixture.

All but a few files lie in folders that are named after their contents, and index.html names those. So
replacing index.html changes the whole site in one step, and files of the user's, such as `.git`, stay.
"""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from surecell.base.errors import InputError
from surecell.base.files import PathLike, explaining_writes, name_of, writing
from surecell.kernels.loading.libraries import digest

LABEL, LABEL_TEXT = "surecell-site.txt", b"surecell site 1\n"
INDEX, SERVICE_WORKER, LICENCES = "index.html", "service-worker.js", "licences.txt"
PART = re.compile("(page|pyodide)-[0-9a-f]{16}")


def in_own_folder(kind: str, files: Mapping[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """The name of a folder for just these files, and the files by their paths."""
    folder = f"{kind}-{digest(part for name in sorted(files) for part in (name.encode(), files[name]))[:16]}"
    return folder, {f"{folder}/{name}": data for name, data in files.items()}


def require_room(folder: PathLike) -> None:
    """It must be a site already, or hold only hidden files, or not be there yet."""
    if not os.fspath(folder):
        raise InputError("the site's folder needs a name")
    path, cause = Path(os.path.realpath(folder)), None
    with explaining_writes(folder):
        if not path.parent.is_dir():
            cause = "its parent folder does not exist"
        elif path.exists() and not path.is_dir():
            cause = "it is not a folder"
        elif not os.access(path if path.exists() else path.parent, os.W_OK):
            cause = "permission is denied"
        elif path.exists() and not is_site(path) and any(path.glob("[!.]*")):
            cause = "it has other files and is not a site that this version wrote; name a new folder"
    if cause:
        raise InputError(f"{name_of(folder)}: cannot write there, as {cause}")


def is_site(folder: Path) -> bool:
    """Git may have changed the end of the line."""
    return (folder / LABEL).is_file() and (folder / LABEL).read_bytes().split() == LABEL_TEXT.split()


def put_site(files: Mapping[str, bytes], folder: PathLike) -> None:
    require_room(folder)
    path = Path(os.path.realpath(folder))
    with explaining_writes(folder):
        if path.exists():
            return fill(path, files)
        scratch = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
        try:
            scratch.mkdir()
            fill(scratch, files)
            scratch.rename(path)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return None


def fill(folder: Path, files: Mapping[str, bytes]) -> None:
    """The label comes first, so that a folder that is left unfinished can be filled again."""
    last = (INDEX, SERVICE_WORKER)  # In this order, since the second fetches the first.
    names = [*(name for name in files if name not in last), *last]
    for name, data in [(LABEL, LABEL_TEXT), *((name, files[name]) for name in names)]:
        (folder / name).parent.mkdir(exist_ok=True)
        with writing(folder / name) as file:
            file.write(data)
    current = {name.partition("/")[0] for name in files}
    for path in folder.iterdir():
        if PART.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)

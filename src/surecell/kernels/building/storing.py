"""Writing a library, under the name by which loading/libraries.py finds it."""

from pathlib import Path
from typing import Any

from surecell.base.files import explaining_writes, writing
from surecell.kernels.loading import libraries
from surecell.kernels.loading.targets import Target


def store(module: Any, entry: str, target: Target, folder: Path) -> Path:
    """Only this machine's code is linked here."""
    from surecell.kernels.building import emitting

    code = emitting.object_code(module, entry, target)
    with explaining_writes(folder):
        library = None if target.triple else emitting.linked(code)
    return keep(library, libraries.LINKED, folder) if library else keep(code, libraries.UNLINKED, folder)


def keep(data: bytes, suffix: str, folder: Path) -> Path:
    with explaining_writes(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with writing(path := folder / libraries.file_name(data, suffix)) as file:
            file.write(data)
    return path

"""Writing a library, under the name by which libraries.py finds it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from surecell.base.files import explaining_writes, writing
from surecell.kernels import libraries
from surecell.kernels.targets import Target


def store(modules: Mapping[str, Any], target: Target, folder: Path) -> Path:
    from surecell.kernels import emitting

    code = emitting.object_code(modules, target)
    with explaining_writes(folder):
        library = emitting.linked(code, target)
    return keep(library, libraries.LINKED, folder) if library else keep(code, libraries.UNLINKED, folder)


def keep(data: bytes, suffix: str, folder: Path) -> Path:
    with explaining_writes(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with writing(path := folder / libraries.file_name(data, suffix)) as file:
            file.write(data)
    return path

import shutil
from pathlib import Path

import pytest

import surecell


@pytest.fixture
def package(tmp_path):
    """A copy of what builds and loads kernels, with an empty solver."""
    package, left_out = tmp_path / "surecell", shutil.ignore_patterns("compiled*", "built")
    for layer in ("base", "kernels"):
        shutil.copytree(Path(surecell.__file__).with_name(layer), package / layer, ignore=left_out)
    (package / "solver").mkdir()
    (package / "__init__.py").touch()
    return package

"""Surecell works when it is installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from functools import partial
from pathlib import Path

import click
import pytest

from surecell import InputError
from surecell.web.publishing.tools import find_tools

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
CACHE = Path(os.environ["SURECELL_KERNEL_CACHE"]).absolute()


def run(*command, cwd, **settings):
    environment = ENVIRONMENT | {"SURECELL_KERNEL_CACHE": str(cwd / "cache")} | settings
    ran = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The source archive, unpacked in a git repository."""
    folder = tmp_path_factory.mktemp("source")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, ROOT, cwd=folder)
    shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder / "unpacked")
    (source,) = (folder / "unpacked").iterdir()
    for words in (["init"], ["add", "."], ["commit", "--message", "The archive"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words, cwd=source)
    return source


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """As docs/development.md makes one. With the pinned Numba, the cache has its kernels' bitcode."""
    folder, pins = tmp_path_factory.mktemp("wheel"), str(ROOT / "constraints.txt")
    pip = {"PIP_CONSTRAINT": pins, "PIP_BUILD_CONSTRAINT": pins, "PIP_COMPILE": "no"}
    build = sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{source.as_uri()}"
    run(*build, cwd=folder, SURECELL_KERNEL_CACHE=str(CACHE), **pip)
    if sys.platform != "linux":
        return next(folder.glob("*.whl"))
    run("auditwheel", "repair", *folder.glob("*.whl"), cwd=folder)
    return next(folder.glob("wheelhouse/*.whl"))


@pytest.fixture
def installed(wheel, tmp_path):
    """A new environment with the wheel. Returns its folders of programs and of packages."""
    venv.create(folder := tmp_path / "environment")
    python = folder / "bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel, cwd=folder)
    packages = next(folder.glob("lib/*/site-packages"))
    # Lend it the dependencies. A .pth file does not bring along the editable install.
    (packages / "dependencies.pth").write_text(str(Path(click.__file__).parents[1]))
    assert run(python, "-c", "import surecell; print(surecell.__file__)", cwd=folder).startswith(
        str(packages)
    )
    return folder / "bin", packages


@pytest.mark.skipif(sys.platform != "linux", reason="indexes take the other systems' own tags")
def test_the_wheel_has_a_tag_that_indexes_take(wheel):
    *_, python, abi, platforms = wheel.stem.split("-")
    assert (python, abi) == ("py3", "none")
    assert all(platform.startswith("manylinux") for platform in platforms.split("."))


def test_the_wheel_has_every_committed_file(source, wheel):
    folders = ["src/surecell", "spec", "solver", "checker", "certificates", "proofs"]
    committed = run("git", "ls-files", *folders, cwd=ROOT if (ROOT / ".git").exists() else source)
    expected = {f"surecell/{name.removeprefix('src/surecell/')}" for name in committed.splitlines()}
    with zipfile.ZipFile(wheel) as archive:
        assert set(archive.namelist()) >= {name for name in expected if not name.endswith(".gitignore")}


def test_the_wheel_solves_and_certifies_without_compiling(installed, tmp_path):
    programs, packages = installed
    (packages / "numba.py").write_text("raise ImportError('a wheel needs no Numba')")
    check = partial(run, programs / "python", "-m", "surecell.checker", cwd=tmp_path)
    assert "43434 positions" in check(packages / "surecell/certificates/11982.cert")
    made = set()
    for plain in "01":
        surecell = partial(run, programs / "surecell", cwd=tmp_path, SURECELL_PLAIN_PROCESSOR=plain)
        assert "Solved" in surecell("solve", 24, "-o", "won")
        assert "Valid" in check("won")
        assert "Solved" in surecell("solve", 2, "--game", "klondike")
        assert "Unwinnable" in surecell("certify", 11982, "-o", "lost")
        assert "Valid" in surecell("check", "lost")
        assert "11982" in surecell("sweep", "11900-12000")
        made.add(((tmp_path / "won").read_bytes(), (tmp_path / "lost").read_bytes()))
    assert len(made) == 1
    assert not (tmp_path / "cache").exists()


def test_the_wheel_writes_a_site(installed, tmp_path):
    """Writing one tries its engine in Pyodide. To save time, the cache lacks only one kernel."""
    try:
        find_tools()
    except InputError as missing:
        pytest.skip(str(missing))
    (tmp_path / "cache/kernels").mkdir(parents=True)
    for path in [*CACHE.glob("packages"), *CACHE.glob("kernels/*")]:
        if not path.name.startswith("lay_out_kernel"):
            (tmp_path / "cache" / path.relative_to(CACHE)).symlink_to(path)
    assert "Wrote the site" in run(installed[0] / "surecell", "site", "-o", "public", cwd=tmp_path)
    assert list(tmp_path.glob("cache/kernels/lay_out_kernel-*/wasm32-*/*.o"))
    with zipfile.ZipFile(next(tmp_path.glob("public/*/surecell.zip"))) as archive:
        assert "surecell/game/presets/klondike.toml" in archive.namelist()

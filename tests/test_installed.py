"""Surecell works when it is installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from functools import partial
from pathlib import Path

import click
import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd, **settings):
    environment = ENVIRONMENT | {"SURECELL_KERNEL_CACHE": str(cwd / "cache")} | settings
    ran = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def install(source, folder):
    """A new environment with Surecell alone. Returns its folders of programs and of packages."""
    venv.create(folder)
    python = folder / "bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source, cwd=folder)
    return folder / "bin", next(folder.glob("lib/*/site-packages"))


def files_of(packages):
    found = (packages / "surecell").rglob("*")
    return {path.relative_to(packages) for path in found if path.is_file() and path.suffix != ".pyc"}


def assert_works_without_compiling(programs, packages, folder):
    # Only now lend it the dependencies. A .pth file does not bring along the editable install.
    (packages / "dependencies.pth").write_text(str(Path(click.__file__).parents[1]))
    (packages / "numba.py").write_text("raise ImportError('a wheel needs no Numba')")
    where = run(programs / "python", "-c", "import surecell; print(surecell.__file__)", cwd=folder)
    assert where.startswith(str(packages))
    made = set()
    for plain in "01":
        surecell = partial(run, programs / "surecell", cwd=folder, SURECELL_PLAIN_PROCESSOR=plain)
        assert "Solved" in surecell("solve", 24, "-o", "won")
        assert "Valid" in run(programs / "python", "-m", "surecell.checker", "won", cwd=folder)
        assert "Unwinnable" in surecell("certify", 11982, "-o", "lost")
        assert "Valid" in surecell("check", "lost")
        assert "11982" in surecell("sweep", "11900-12000")
        made.add(((folder / "won").read_bytes(), (folder / "lost").read_bytes()))
    assert len(made) == 1
    assert not (folder / "cache").exists()


def test_a_source_archive_in_a_git_repository_gives_a_wheel_that_solves_and_certifies(tmp_path):
    """One chain covers the archive, the git URL and the wheel, since each build compiles every kernel."""
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    shutil.unpack_archive(next(tmp_path.glob("*.tar.gz")), tmp_path / "unpacked")
    (source,) = (tmp_path / "unpacked").iterdir()
    for words in (["init"], ["add", "."], ["commit", "--message", "The archive"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words, cwd=source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{source.as_uri()}", cwd=tmp_path)
    (wheel,) = tmp_path.glob(f"*-py3-none-{sysconfig.get_platform().replace('-', '_')}.whl")
    programs, packages = install(wheel, tmp_path / "environment")

    folders = ["src/surecell", "spec", "solver", "checker", "certificates", "proofs"]
    committed = run("git", "ls-files", *folders, cwd=ROOT if (ROOT / ".git").exists() else source)
    expected = {Path("surecell", name.removeprefix("src/surecell/")) for name in committed.splitlines()}
    assert files_of(packages) >= {path for path in expected if path.name != ".gitignore"}
    shipped = packages / "surecell/certificates/11982.cert"
    assert "43434 positions" in run(programs / "python", "-m", "surecell.checker", shipped, cwd=tmp_path)
    assert_works_without_compiling(programs, packages, tmp_path)

"""Surecell works when it is installed away from the checkout."""

import os
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd):
    ran = subprocess.run(list(map(str, command)), cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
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


def test_a_wheel_built_from_the_source_archive_solves_and_certifies(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    programs, packages = install(next(tmp_path.glob("*.whl")), tmp_path / "environment")
    shipped = packages / "surecell/certificates/11982.cert"
    assert "43434 positions" in run(programs / "python", "-m", "surecell.checker", shipped, cwd=tmp_path)

    # Only now lend it the dependencies. A .pth file does not bring along the editable install.
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    where = run(programs / "python", "-c", "import surecell; print(surecell.__file__)", cwd=tmp_path)
    assert where.startswith(str(packages))
    assert "Solved" in run(programs / "surecell", "solve", 24, "--fast", "-o", "won", cwd=tmp_path)
    assert "Valid" in run(programs / "python", "-m", "surecell.checker", "won", cwd=tmp_path)
    assert "495 positions" in run(programs / "surecell", "certify", -1, "-o", "lost", cwd=tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_a_git_url_installs_every_file(tmp_path):
    programs, packages = install(f"git+{ROOT.resolve().as_uri()}", tmp_path / "environment")
    folders = ["src/surecell", "spec", "solver", "checker", "certificates", "proofs"]
    committed = run("git", "ls-tree", "-r", "--name-only", "HEAD", *folders, cwd=ROOT).splitlines()
    expected = {Path("surecell", name.removeprefix("src/surecell/")) for name in committed}
    assert files_of(packages) >= {path for path in expected if path.name != ".gitignore"}
    assert (programs / "surecell").exists()

#!/usr/bin/env python3
"""Run a command in this checkout's own environment, which is set up first if need be.

python3 run.py surecell solve 24
python3 run.py pytest
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def set_up(extras: str) -> None:
    """Install the checkout at the pinned versions, unless that is done for this place and these pins."""
    pins = ROOT / "constraints.txt"
    state = bytes(ROOT) + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(state).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted and (ROOT / "src/surecell/spec").exists():
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True, stdout=sys.stderr)
    install = ["install", "--quiet", "--no-compile", "--constraint", pins.name, "--editable", f".{extras}"]
    subprocess.run([PROGRAMS / "python", "-m", "pip", *install], check=True, stdout=sys.stderr, cwd=ROOT)
    stamp.write_text(wanted)
    # pip would use one core, spend half its time on the packages' own tests, and leave out the checkout.
    folders = [
        ROOT / name for name in (ENVIRONMENT, "src", "spec", "solver", "checker", "certificates", "proofs")
    ]
    compile_all = ["-W", "ignore", "-m", "compileall", "-qq", "-j", "0", "-x", r"\Wtests\W", *folders]
    subprocess.run([PROGRAMS / "python", *compile_all], check=False, stdout=sys.stderr)


def main(command: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - the one file that an older Python gets to run
        print("Surecell needs Python 3.11 or later.", file=sys.stderr)
        return 2
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    core_is_enough = command[0] == "surecell" and not {"prove", "report", "--scheduler"} & set(command)
    try:
        set_up("" if core_is_enough else "[cluster,dev,proofs,report]")
        if command[0] == "pytest":  # Some tests would take the news of a build for a command's own words.
            subprocess.run([PROGRAMS / "python", "-P", "-m", "surecell.kernels"], check=False)
        os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
        if os.name != "nt":
            os.execvp(command[0], command)
        return subprocess.call(command)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Could not run {command[0]}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

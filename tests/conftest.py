import io
import json
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no deadline: the first example may have to build the kernels.
settings.register_profile(
    "surecell", deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("surecell")

# A test that moves the home or the cache folder need not build the kernels again.
os.environ.setdefault("SURECELL_KERNEL_CACHE", platformdirs.user_cache_dir("surecell"))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a `surecell` command line in this process, in an empty folder."""
    from surecell.cli.main import run

    monkeypatch.chdir(tmp_path)

    def run_command(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(data) if isinstance(data, bytes) else data)
        )
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run_command


@pytest.fixture
def reference_data():
    """The folder of other people's files and findings, which a clone does not have."""
    if not os.environ.get("SURECELL_REFERENCE_DATA"):
        pytest.skip("SURECELL_REFERENCE_DATA is not set")
    return Path(os.environ["SURECELL_REFERENCE_DATA"])


@pytest.fixture
def without_views(monkeypatch):
    """Klondike goes to the patiences' own solver, as a game does that the views do not cover."""
    monkeypatch.setattr("surecell.solver.klondike.decide.can_decide", lambda *_: False)


@pytest.fixture(autouse=True, scope="session")
def children_hear_ctrl_c():
    """A shell starts its background jobs with Ctrl-C ignored, and our children would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)

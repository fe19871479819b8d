"""Stale or damaged code never runs, and a cache that fails costs only time."""

import os
import resource
import subprocess
import sys
from types import ModuleType

import pytest

from surecell.kernels.loading import libraries, reach, targets

SOURCE = '''
from enum import IntEnum
from typing import NamedTuple

from surecell.kernels.arrays import Rows, Words
from surecell.kernels.jit import helper, inlined, kernel

STEP, UNUSED = 10, 0

class Ending(IntEnum):
    WON = 100

class Room(NamedTuple):
    rows: Rows
    halved: bool

@helper
def part(room, extra=1000):
    """A part."""
    return room.rows[1, 2] + STEP + Ending.WON.value + extra

@kernel
def whole(room: Room, at: int, words: Words) -> tuple[int, float]:
    words[at] = part(room)  # The sum.
    return len(words), 0.5 if room.halved else 1.0
'''
PROGRAM = """
import logging, sys
from surecell.kernels.arrays import Rows, Words, array_of, zeros
from surecell.solver.tiny import Room, whole

logging.basicConfig(level=logging.INFO)
words = zeros(Words, 2)
print(*whole(Room(array_of(Rows, [[0, 0, 0], [0, 0, 1]]), True), int(sys.argv[1]), words), *words)
print("numba" in sys.modules)
"""
ANSWER = "2 0.5 0 1111"


def key_of(source):
    module = ModuleType("tiny")
    exec(source, vars(module))
    return libraries.cached_folder(module.whole)


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("+ STEP", "- STEP", True),
        ("= 10, 0", "= 11, 0", True),
        ("WON = 100", "WON = 101", True),
        ("=1000", "=1001", True),
        ("[1, 2]", "[1, 1]", True),
        ("@helper", "@inlined", True),
        ("rows: Rows", "rows: Words", True),
        ("rows: Rows\n    halved: bool", "halved: bool\n    rows: Rows", True),
        ("= 10, 0", "= 10, 1", False),
        ("A part.", "A part.\n\n    And more.", False),
        ("# The sum.", "", False),
    ],
)
def test_a_key_changes_with_what_the_kernel_reaches_and_nothing_else(old, new, matters):
    assert old in SOURCE
    assert (key_of(SOURCE) != key_of(SOURCE.replace(old, new))) == matters


def test_a_key_follows_a_module_to_its_constants(monkeypatch):
    source = SOURCE.replace("+ STEP", "+ cards.KING") + "from surecell.checker.core import cards"
    before = key_of(source)
    monkeypatch.setattr("surecell.checker.core.cards.KING", 14)
    assert key_of(source) != before


FACTORY = """
from surecell.kernels.jit import kernel

def adding(step):
    return lambda number: number + step

def made_of(first, second, third):
    def whole(number: int) -> int:
        return first(second(third(number)))
    return kernel(whole)

one, two = adding(1), adding(2)
whole = made_of(one, one, two)
"""


@pytest.mark.parametrize(("old", "new"), [("(2)", "(3)"), ("+ step", "- step"), ("one, one,", "one, two,")])
def test_a_key_follows_what_a_factory_encloses(old, new):
    assert key_of(FACTORY) == key_of(FACTORY) != key_of(FACTORY.replace(old, new))


def test_a_key_follows_a_package_to_a_constant_of_its_module(monkeypatch):
    source = (
        SOURCE.replace("+ STEP", "+ surecell.checker.core.cards.KING") + "import surecell.checker.core.cards"
    )
    before = key_of(source)
    monkeypatch.setattr("surecell.checker.core.cards.KING", 14)
    assert key_of(source) != before


def test_code_that_cannot_be_seen_is_known_to_be_so():
    for added, is_known in (
        ("STEP = abs", True),
        ("import ctypes; STEP = ctypes.pythonapi.Py_IsInitialized", False),
    ):
        module = ModuleType("tiny")
        exec(SOURCE + added, vars(module))
        assert reach.is_fully_known(module.whole) == is_known


def test_a_processor_gets_only_what_it_has(monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    needed = set(targets.X86_64_V3.split())
    for flags, name in [(needed, "x86-64-v3"), *((needed - {flag}, "x86-64") for flag in needed)]:
        monkeypatch.setattr(targets, "processor_flags", flags.copy)
        assert targets.this_target.__wrapped__().name == name


@pytest.fixture
def run(tmp_path, package):
    """Runs the program on a copy of the package whose one kernel is tiny. Returns how that was compiled."""
    (package / "solver/tiny.py").write_text(SOURCE)

    def run(answer=ANSWER, at=1, before=None, **settings):
        inherited = {name: value for name, value in os.environ.items() if name[:5] not in ("NUMBA", "SUREC")}
        ran = subprocess.run(
            [sys.executable, "-c", PROGRAM, str(at)],
            env={
                **inherited,
                "SURECELL_KERNEL_CACHE": str(tmp_path),
                "PYTHONDONTWRITEBYTECODE": "1",
                **settings,
            },
            cwd=tmp_path,
            preexec_fn=before,
            capture_output=True,
            text=True,
        )
        if answer is IndexError:
            return ran.stderr.splitlines()[-1]
        assert ran.stdout.splitlines()[:1] == [answer], ran.stderr
        return "just in time" if "True" in ran.stdout else "built" if "  whole" in ran.stderr else "found"

    return run


@pytest.mark.slow
def test_a_kernel_is_built_once_for_each_state_of_its_sources_and_again_if_damaged(run, tmp_path):
    assert [run(), run()] == ["built", "found"]
    (library,) = tmp_path.glob("kernels/whole-*/*/*.so")
    library.write_bytes(library.read_bytes()[:2000])
    assert [run(), run()] == ["built", "found"]
    (tmp_path / "surecell/solver/tiny.py").write_text(SOURCE.replace("+ STEP", "- STEP"))
    assert run("2 0.5 0 1091") == "built"


@pytest.mark.slow
def test_a_shipped_library_serves_only_the_sources_that_it_was_made_from(run, tmp_path):
    build = [sys.executable, "-B", "-m", "surecell.kernels", "surecell/kernels/built"]
    subprocess.run(build, cwd=tmp_path, check=True, env=os.environ | {"SURECELL_KERNEL_CACHE": "other"})
    assert [run(), run(SURECELL_PLAIN_PROCESSOR="1")] == ["found", "found"]
    (tmp_path / "surecell/solver/tiny.py").write_text(SOURCE.replace("+ STEP", "- STEP"))
    assert run("2 0.5 0 1091") == "built"


@pytest.mark.slow
def test_a_cache_that_is_unwritable_or_full_costs_only_time(run, tmp_path):
    assert run(SURECELL_KERNEL_CACHE=str(tmp_path / "surecell/__init__.py")) == "just in time"
    assert run(before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))) == "just in time"


@pytest.mark.slow
def test_no_c_compiler_is_needed(run, tmp_path):
    assert [run(PATH=""), run(PATH="")] == ["built", "found"]
    assert list(tmp_path.glob("kernels/whole-*/*/*.o"))


@pytest.mark.slow
@pytest.mark.parametrize("lazily", ["0", "1"])
def test_bounds_can_be_checked(run, lazily):
    assert run(IndexError, at=2, NUMBA_BOUNDSCHECK="1", SURECELL_JIT=lazily).startswith("IndexError")


@pytest.mark.slow
def test_one_translation_serves_with_bounds_checks_and_without(run, tmp_path):
    assert run() == "built"
    (bitcode,) = tmp_path.glob("kernels/*/*.bc")
    written = bitcode.stat().st_mtime_ns
    assert run(NUMBA_BOUNDSCHECK="1") == "built"
    for at in (-1, 2):
        assert run(IndexError, at=at, NUMBA_BOUNDSCHECK="1").startswith("IndexError")
    assert list(tmp_path.glob("kernels/*/*.bc")) == [bitcode] and bitcode.stat().st_mtime_ns == written
    assert len({path.name for path in tmp_path.glob("kernels/*/*/*.so")}) == 2

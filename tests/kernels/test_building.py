"""A kernel is built when it is first called or expected, and only once."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from surecell.base.processors import processor_count

SPYING = """
import json, sys
from surecell.cli.main import run
from surecell.kernels import jit
from surecell.kernels.building.builders import kernels_called

called, machine_code = [], jit.machine_code
expected = set()
def spy(kernel):
    called.append(kernel.__name__)
    expected.update(each.__name__ for each in kernels_called(list(jit.EXPECTED)))
    return machine_code(kernel)
jit.machine_code = spy
status = run(sys.argv[1:])
print(json.dumps([status, called, sorted(expected)]))
"""
SOURCE = """
from surecell.kernels.jit import kernel

@kernel
def first(number: int) -> int:
    return number + 1

@kernel
def second(number: int) -> int:
    return number + 2

@kernel
def third(number: int) -> int:
    return number + 3

def below():
    return second(0)

def later(is_rare):
    return (third if is_rare else abs)(below())
"""
PREAMBLE = """
import sys, time
from surecell.kernels.building import builders
from surecell.kernels.jit import expect
from surecell.solver.tiny import *
"""


def test_a_command_expects_only_what_it_calls_and_loads_no_more(tmp_path):
    def kernels_of(*words):
        said = subprocess.check_output([sys.executable, "-c", SPYING, *words], cwd=tmp_path)
        status, called, expected = json.loads(said.splitlines()[-1])
        assert status == 0
        return called, expected

    (hunt, *others), expected = kernels_of("solve", "24", "-o", "won")
    assert others and sorted(others) == expected
    assert kernels_of("solve", "24", "--fast") == ([hunt], [])
    assert kernels_of("verify", "won") == ([], [])


@pytest.fixture
def run(tmp_path, package):
    """Runs some lines. Returns what they print, and the kernels that Numba has translated so far."""
    (package / "solver/tiny.py").write_text(SOURCE)
    with (package / "kernels/building/translating.py").open("a") as file:
        file.write("""
def translated(kernel, name, really=translated):
    with open("translated", "a") as log:
        print(kernel.__name__, file=log)
    return really(kernel, name)
""")

    def run(lines):
        inherited = {name: value for name, value in os.environ.items() if name[:5] not in ("NUMBA", "SUREC")}
        said = subprocess.check_output(
            [sys.executable, "-c", f"{PREAMBLE}{lines}\nassert 'numba' not in sys.modules"],
            env=inherited | {"SURECELL_KERNEL_CACHE": str(tmp_path)},
            cwd=tmp_path,
            text=True,
        )
        return said.split(), sorted((tmp_path / "translated").read_text().split())

    return run


@pytest.mark.slow
def test_threads_and_processes_share_one_build_of_the_one_kernel_that_they_call(run):
    lines = "from concurrent.futures import *; print(*ThreadPoolExecutor(3).map(first, range(3)))"
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, [lines] * 3)) == [(["1", "2", "3"], ["first"])] * 3


@pytest.mark.slow
@pytest.mark.skipif(processor_count() < 2, reason="there is no other core")
def test_what_is_expected_is_built_without_being_called(run):
    lines = "expect(later); first(0)\nwhile not builders.Job(second).file(): time.sleep(0.1)"
    assert run(lines) == ([], ["first", "second"])


@pytest.mark.slow
def test_a_builder_is_used_again_and_replaced_once_it_has_left(run):
    lines = """
first(0)
((builder,),) = builders.IDLE.values()
second(0)
print(list(builders.IDLE.values()) == [[builder]], builder.wait(), third(0))
"""
    assert run(lines) == (["True", "0", "3"], ["first", "second", "third"])


@pytest.mark.slow
def test_the_clock_of_the_limits_stands_still_during_a_build(run):
    lines = """
from surecell.base.clock import compiling
build = builders.build
builders.build = lambda job: print(compiling.depth) or build(job)
print(first(1), compiling.depth)
"""
    assert run(lines)[0] == ["1", "2", "0"]


@pytest.mark.slow
def test_filling_the_cache_builds_every_kernel_and_shows_a_fault_in_full(run, package, tmp_path):
    lines = "from surecell.kernels.jit import fill_cache; fill_cache()"
    assert run(lines)[1] == ["first", "second", "third"]
    (package / "solver/tiny.py").write_text(SOURCE.replace("number + 3", "number.missing"))
    environment = os.environ | {"SURECELL_KERNEL_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "surecell.kernels"]
    ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (
        ran.returncode == 1 and "tiny.third could not be compiled" in ran.stderr and "missing" in ran.stderr
    )

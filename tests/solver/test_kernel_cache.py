"""Numba's cache would miss an edit to a helper in another file. Ours must not."""

import subprocess
import sys

import pytest

KERNEL = """
import logging
from part import part
from surecell.kernels.jit import kernel

@kernel
def whole():
    return part()

logging.basicConfig(level=logging.INFO)
print(whole())
"""
PART = "from surecell.kernels.jit import helper\n@helper\ndef part():\n    return {}\n"


@pytest.mark.slow
def test_a_kernel_is_compiled_once_for_each_state_of_its_sources(tmp_path):
    def run(value):
        (tmp_path / "part.py").write_text(PART.format(value))
        ran = subprocess.run([sys.executable, "-B", "whole.py"], cwd=tmp_path, capture_output=True, text=True)
        return ran.stdout.strip(), "Compiling" in ran.stderr

    (tmp_path / "whole.py").write_text(KERNEL)
    assert [run(1), run(1), run(2)] == [("1", True), ("1", False), ("2", True)]

import json
import shutil

import pytest

from surecell.coq import toolchain


@pytest.fixture(scope="session")
def caches(tmp_path_factory):
    return tmp_path_factory.mktemp("caches")


@pytest.fixture
def library(caches, monkeypatch):
    """The compiled Coq files, built as a user's are, but in a cache of the tests' own."""
    if not (shutil.which("coqc") and shutil.which("ocamlopt")):
        pytest.skip("Coq and OCaml are not installed")
    monkeypatch.setenv("XDG_CACHE_HOME", str(caches))
    return toolchain.library()


@pytest.fixture
def evaluate(library, tmp_path):
    """The values of Coq terms that are numbers, or lists of them at any depth."""

    def values(opening, expressions):
        file = tmp_path / "Sample.v"
        printing = "Set Printing Depth 1000000.\nSet Printing Width 1000000.\n"
        file.write_text(printing + opening + "".join(f"Compute {each}.\n" for each in expressions))
        answers = [answer.split(":")[0] for answer in toolchain.coqc(file, library).split("=")[1:]]
        return [json.loads(answer.replace(";", ",")) for answer in answers]

    return values


@pytest.fixture
def endgame_solution():
    return """\
surecell solution 1
rules columns=3 cells=2 build=alternate-colour empty-column=any sequence-move=limited
start 13 11 12 12 ; - KH ; QD KS ; KD ;
1. KS from column 1 to cell 1
2. KD from column 2 to column 3
3. QD from column 1 to home
4. KD from column 3 to home
5. KS from cell 1 to home
6. KH from cell 2 to home
"""

"""Runs in Pyodide while a site is built: it tries the engine, and writes bytecode for what that imports."""

import py_compile
import sys
import zipimport
from contextlib import suppress
from importlib import import_module
from pathlib import Path

OURS, STANDARD = Path("/build/ours"), Path("/build/standard")
UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH  # A browser's files have no dates worth the name.


def rehearse(modules: list[str]) -> None:
    sys.path.insert(0, str(OURS))
    for name in modules:
        path = OURS.joinpath(*name.split("."))
        source = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        py_compile.compile(str(source), doraise=True, invalidation_mode=UNCHECKED)
    try_engine()
    for name in modules:
        with suppress(ModuleNotFoundError):  # Some are imported only where the command line has more.
            import_module(name)
    compile_standard_modules()


def try_engine() -> None:
    from surecell.answers.solving import certify, solve
    from surecell.spec.rules import Rules
    from surecell.web import tab

    tab.prepare_to_search()
    verdicts = solve(1, fast=True).verdict, certify(100, Rules(cells=0)).verdict
    if verdicts != ("solved", "unwinnable"):
        raise RuntimeError(f"a won game and a lost one were called {verdicts}")


def compile_standard_modules() -> None:
    """Those that have been imported. The others stay as source, which is smaller."""
    for module in list(sys.modules.values()):
        loader = getattr(module, "__loader__", None)
        if isinstance(loader, zipimport.zipimporter) and module.__file__:
            source = STANDARD / Path(module.__file__).relative_to(loader.archive)
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_bytes(loader.get_data(module.__file__))
            py_compile.compile(str(source), f"{source}c", module.__file__, True, invalidation_mode=UNCHECKED)

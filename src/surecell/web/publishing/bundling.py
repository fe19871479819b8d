"""The Python that a browser runs: Surecell with its kernels, and the standard library, both with bytecode.

Compiling source would take most of a page's start, and only Pyodide writes bytecode that Pyodide reads.
"""

import re
import subprocess
import zipfile
from collections.abc import Mapping
from io import BytesIO
from modulefinder import ModuleFinder
from pathlib import Path
from tempfile import TemporaryDirectory

from surecell.base.errors import InternalError
from surecell.base.limits import Progress
from surecell.kernels.building import webassembly
from surecell.kernels.loading import libraries
from surecell.web import tab
from surecell.web.publishing.tools import Tools

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
STANDARD_LIBRARY, SURECELL = "python_stdlib.zip", "surecell.zip"
# The page asks for no shortest solution, whose kernels are slow to compile, and a browser has no Numba.
NEVER_REACHED = ("surecell.solver.freecell.complete.bounded", "surecell.kernels.building")
ONLY_FOR_SWEEPS = ("surecell.checker.freecell.batches",)  # Imported, but no request calls its kernels.
# The largest parts of the standard library that no request imports. They are a fourteenth of a first visit.
LEFT_OUT = re.compile(
    r"(_pyrepl|doctest|email|http|multiprocessing|pdb|pydoc|tarfile|unittest|xml|xmlrpc)[./]"
)


def reached_modules() -> dict[str, Path]:
    """Those of ours that some request may import, late imports included."""
    others = {path.name.partition(".")[0] for path in PACKAGE.parent.iterdir()} - {PACKAGE.name}
    finder = ModuleFinder([str(PACKAGE.parent)], excludes=[*others, *NEVER_REACHED])
    for name in (tab.__name__, *tab.reply_modules()):
        finder.import_hook(name)
    files = {name: vars(module)["__file__"] for name, module in sorted(finder.modules.items())}
    return {name: Path(file) for name, file in files.items() if name.partition(".")[0] == PACKAGE.name}


def package_files(modules: Mapping[str, Path]) -> dict[str, bytes]:
    """The modules, the data beside them, and all the sources that a library of kernels is named after."""
    beside = [path for folder in {file.parent for file in modules.values()} for path in folder.glob("*.*")]
    data = [path for path in beside if path.suffix in (".json", ".toml", ".weights", ".html", ".css", ".js")]
    paths = {*modules.values(), *data, *libraries.sources()}
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


def bundles(pyodide: Mapping[str, bytes], tools: Tools, progress: Progress) -> dict[str, bytes]:
    """The two archives. Raises InternalError unless Pyodide can solve and certify with them."""
    modules = reached_modules()
    ours = package_files(modules)
    compiled = [name for name in modules if name not in ONLY_FOR_SWEEPS]
    name, library = webassembly.side_module(compiled, tools.linker, progress)
    ours[(libraries.SHIPPED / name).relative_to(PACKAGE.parent).as_posix()] = library
    progress("trying it in Pyodide", 0, 0)
    with zipfile.ZipFile(BytesIO(pyodide[STANDARD_LIBRARY])) as archive:
        standard = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    with TemporaryDirectory() as scratch:
        for folder, files in {"pyodide": pyodide, "ours": ours}.items():
            for name, data in files.items():
                (path := Path(scratch, folder, name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        command = [tools.node, str(HERE / "rehearsal.cjs"), scratch, *modules]
        ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
        if ran.returncode:
            raise InternalError(f"the site's engine does not work under {tools.node}:\n{ran.stderr[-3000:]}")
        ours |= bytecode_in(Path(scratch, "ours"))
        for name, data in bytecode_in(Path(scratch, "standard")).items():
            del standard[name.removesuffix("c")]
            standard[name] = data
    # What the rehearsal has imported is bytecode by now, and stays.
    standard = {name: data for name, data in standard.items() if name[-1] == "c" or not LEFT_OUT.match(name)}
    return {STANDARD_LIBRARY: zipped(standard), SURECELL: zipped(ours)}


def bytecode_in(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.pyc")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()

"""All the files of a site, and the function that writes them."""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from surecell.base.files import PathLike
from surecell.base.limits import Progress
from surecell.web.files import page_files
from surecell.web.publishing.bundling import STANDARD_LIBRARY, SURECELL, bundles
from surecell.web.publishing.folder import (
    INDEX,
    LICENCES,
    SERVICE_WORKER,
    in_own_folder,
    put_site,
    require_room,
)
from surecell.web.publishing.licences import licences
from surecell.web.publishing.tools import PYODIDE, files_of, find_tools, sha512_of

SCRIPTS = Path(__file__).with_name("scripts")
INTERPRETER, PACKAGE_LIST = "pyodide.asm.wasm", "pyodide-lock.json"
# Not every host knows that .mjs is a script, and a browser would not run it.
RENAMED = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js", INTERPRETER: INTERPRETER}
FOR_NODE = ["pyodide.js", PACKAGE_LIST, STANDARD_LIBRARY]


@dataclass(frozen=True)
class Site:
    """What `write_site` wrote."""

    folder: Path
    size: int
    """The bytes of its files."""
    compressed_size: int
    """The same, from a host that compresses each with gzip."""


def write_site(folder: PathLike, *, progress: Progress | None = None) -> Site:
    """Write the page as static files for any web host, in a new folder or over an earlier site.

    Raises InputError, before any long work, if a tool is missing or the folder holds something else.
    """
    require_room(folder)
    tools, progress = find_tools(), progress or (lambda *_: None)
    progress("fetching Pyodide", 0, 0)
    pyodide, notice = files_of(PYODIDE, [*RENAMED, *FOR_NODE], tools.npm), licences(tools.npm)
    engine = {new: pyodide[old] for old, new in RENAMED.items()} | bundles(pyodide, tools, progress)
    engine[PACKAGE_LIST] = json.dumps(json.loads(pyodide[PACKAGE_LIST]) | {"packages": {}}).encode()
    files = site_files(page_files(), engine, notice)
    put_site(files, folder)
    compressed = sum(len(zlib.compress(data, wbits=31)) for data in files.values())
    return Site(Path(folder), sum(map(len, files.values())), compressed)


def site_files(page: Mapping[str, bytes], engine: Mapping[str, bytes], notice: bytes) -> dict[str, bytes]:
    """Pyodide lies apart, so that a visitor need not fetch it again when only Surecell has changed."""
    scripts = {path.name: path.read_bytes() for path in SCRIPTS.glob("*.js")}
    service_worker, ours = scripts.pop(SERVICE_WORKER), {**page, **scripts, SURECELL: engine[SURECELL]}
    theirs, files = in_own_folder("pyodide", {name: engine[name] for name in engine if name != SURECELL})
    addresses = {name: name if name in ours else f"../{theirs}/{name}" for name in sorted(engine)}
    listed = {name: {"address": addresses[name], "size": len(engine[name])} for name in addresses}
    ours["engine-files.js"] = f"export default {json.dumps(listed, indent=2)};\n".encode()
    folder, placed = in_own_folder("page", ours)
    del placed[f"{folder}/{INDEX}"]
    files |= placed
    hashes = {name: f"sha512-{sha512_of(data)}" for name, data in sorted(files.items())}
    settings = f"const VERSION = {json.dumps(folder)};\nconst FILES = {json.dumps(hashes, indent=2)};\n\n"
    index = index_page(page[INDEX].decode(), folder, page)
    return files | {
        INDEX: index.encode(),
        SERVICE_WORKER: settings.encode() + service_worker,
        LICENCES: notice,
    }


def index_page(text: str, folder: str, page: Mapping[str, bytes]) -> str:
    names = "|".join(re.escape(name) for name in page if name != INDEX)
    text = re.sub(rf'\b(src|href)="(?:\./)?({names})"', rf'\1="{folder}/\2"', text)
    return text.replace("</head>", f'<link rel="license" href="{LICENCES}">\n</head>', 1)

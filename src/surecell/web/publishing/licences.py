"""The notice of what a site holds, with the text of each licence."""

import json
import re
from importlib.metadata import distribution

from surecell.web.publishing.tools import LICENCE_TEXTS, PYODIDE, files_of

# What Pyodide's files are built from: the part, its licence by SPDX's name, and whose it is.
PARTS = [
    ("Pyodide, with hiwire", "MPL-2.0", "the Pyodide contributors and Mozilla"),
    ("CPython", "Python-2.0.1", "2001 Python Software Foundation; BeOpen.com, CNRI and CWI before it"),
    ("The Mersenne Twister", "BSD-3-Clause", "1997-2002 Makoto Matsumoto and Takuji Nishimura"),
    ("strtod and dtoa", "dtoa", "Lucent Technologies"),
    ("SipHash", "MIT", "Marek Majkowski"),
    ("cfuhash", "BSD-3-Clause", "Don Owens"),
    ("mimalloc", "MIT", "Microsoft Corporation, Daan Leijen"),
    ("The module re", "CNRI-Python", "Secret Labs AB"),
    ("The module logging", "HPND", "Vinay Sajip"),
    ("The module tomllib", "MIT", "Taneli Hukkinen"),
    ("The module sqlite3", "Zlib", "Gerhard Häring"),
    ("ElementTree", "HPND", "Fredrik Lundh and Secret Labs AB"),
    ("The parts of uvloop in asyncio", "MIT", "MagicStack Inc."),
    ("The parts of pyzstd in compression.zstd", "BSD-3-Clause", "Ma Lin and contributors"),
    ("Emscripten", "MIT", "the Emscripten authors"),
    ("musl", "MIT", "Rich Felker and others"),
    ("The parts of fdlibm in musl", "SunPro", "Sun Microsystems, Inc."),
    ("LLVM's compiler-rt, libc++, libc++abi and libunwind", "NCSA", "the LLVM contributors"),
    ("libffi", "MIT", "Anthony Green, Red Hat, Inc. and others"),
    ("Expat", "MIT", "Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers"),
    ("HACL*", "MIT", "INRIA, CMU, Microsoft Corporation and the HACL* contributors"),
    ("error-stack-parser and stackframe", "MIT", "Eric Wendelin and other contributors"),
    ("MiniLZ4", "MIT", "Pierre Curto"),
    ("libmpdec", "BSD-2-Clause", "Stefan Krah"),
    ("Zstandard", "BSD-3-Clause", "Meta Platforms, Inc. and affiliates"),
    ("zlib", "Zlib", "Jean-loup Gailly and Mark Adler"),
    ("bzip2", "bzip2-1.0.6", "Julian R Seward"),
    ("liblzma", "0BSD", "the XZ Utils authors and contributors"),
    ("The Unicode Character Database", "Unicode-3.0", "Unicode, Inc."),
]
PREFACE = f"""This site is Surecell, whose licence follows. It runs on Pyodide {PYODIDE.version}.

The source of Pyodide is at https://github.com/pyodide/pyodide, under the tag {PYODIDE.version}. Its files
here are as in its npm package, but for their names and for two changes: part of the standard library is
compiled to bytecode or left out, and it lists no packages. It includes SQLite, which is in the public
domain, and these parts. Where a licence's text has a blank for the holder, read the one given here.
The modules that are still source, in python_stdlib.zip, carry any further notice themselves.
"""


def licences(npm: str) -> bytes:
    paths = [f"licenses/{name}.json" for name in dict.fromkeys(name for _, name, _ in PARTS)]
    texts = {
        re.sub(r"^licenses/|\.json$", "", path): json.loads(data)["licenseText"]
        for path, data in files_of(LICENCE_TEXTS, paths, npm).items()
    }
    sections = {"Surecell": distribution("surecell").read_text("licenses/LICENSE"), **texts}
    parts = "".join(f"- {part}: {name}. Copyright (c) {whose}\n" for part, name, whose in PARTS)
    whole = [PREFACE, parts, *(f"{'=' * 20} {name} {'=' * 20}\n\n{text}" for name, text in sections.items())]
    return "\n".join(whole).encode("utf-8-sig")  # A BOM tells a browser what a host may not.

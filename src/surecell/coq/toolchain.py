"""Find Coq and OCaml, and build proofs/coq once, into the user's cache folder."""

import hashlib
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from surecell import proofs
from surecell.base.errors import InputError, InternalError

SOURCES = Path(proofs.__file__).parent / "coq"
# Each needs only those before it.
LIBRARY = (
    *("Rules", "Solution", "Deck", "Safe", "Matching", "Blind", "Simulation"),
    *("Members", "Certificate", "Bound", "Shortest", "Search"),
    *(f"klondike/{name}" for name in ("Klondike", "Replay", "Counting", "Pass", "Talon", "Views")),
    *(f"klondike/{name}" for name in ("Allowed", "Following", "Trie", "Gathering", "Closed")),
)
DRIVER = ("reading.ml", "klondike/view_driver.ml", "driver.ml")
RELEASE = 8, 16  # Of Coq: the one that the proofs are written for and tested with.
WRITTEN_FOR = "{}.{}".format(*RELEASE)
TOOLS = {"coqc": ("Coq", "coq"), "ocamlopt": ("OCaml", "ocaml")}


def how_to_install(package: str) -> str:
    return f"'apt-get install {package}' on Debian 12, or 'opam install coq.{WRITTEN_FOR}.1' elsewhere"


def require(*programs: str) -> None:
    for program in programs:
        if shutil.which(program) is not None:
            continue
        if program == "coqc" and shutil.which("rocq"):
            raise InputError(
                f"the PATH has Rocq, as Coq is called from version 9, but no 'coqc'. That is too new: the"
                f" proofs are written for Coq {WRITTEN_FOR}; install it with {how_to_install('coq')}"
            )
        name, package = TOOLS[program]
        raise InputError(
            f"this needs {name}, and there is no '{program}' on the PATH;"
            f" install it with {how_to_install(package)}"
        )


def version_text() -> str:
    """What coqc says of itself, or nothing if it does not run."""
    try:
        return run(None, "coqc", "--version")
    except (InternalError, OSError):
        return ""


@contextmanager
def minding_the_version() -> Iterator[None]:
    """Another release of Coq may work, so it is tried. But if it then fails, the fault is not ours."""
    try:
        yield
    except (InternalError, OSError) as error:
        said = version_text()
        if not (found := re.search(r"version ((\d+)\.(\d+)\S*)", said)):
            cause = f"{shutil.which('coqc')} does not tell its version, and may be broken"
        elif (release := (int(found[2]), int(found[3]))) != RELEASE:
            name = "Rocq" if "Rocq" in said else "Coq"
            cause = f"{name} {found[1]} is too {'old' if release < RELEASE else 'new'}"
        else:
            raise
        raise InputError(
            f"{cause}: the proofs are written for Coq {WRITTEN_FOR}; install it with"
            f" {how_to_install('coq')} ({error})"
        ) from None


def failure(program: str, status: int, complaint: str) -> Exception:
    """What to raise when a program that had to succeed did not."""
    # The system ends a process that takes too much memory with SIGKILL, which Windows lacks.
    if status == -getattr(signal, "SIGKILL", 9) or "out of memory" in complaint.lower():
        return MemoryError()
    return InternalError(f"{program} ended with status {status}: {' '.join(complaint.split())[-500:]}")


def run(folder: Path | None, *command: str) -> str:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode != 0:
        raise failure(command[0], done.returncode, done.stderr)
    return done.stdout


def coqc(file: Path, library: Path) -> str:
    """Have Coq check a file, which may import what `library` holds. Returns what it prints."""
    return run(file.parent, "coqc", "-noglob", "-Q", str(library), "Surecell", file.name)


def cache_folder(name: str, *parts: bytes) -> Path:
    """Where to keep what is built from `parts`, so that nothing stale is ever used."""
    key = hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
    return platformdirs.user_cache_path("surecell").absolute() / f"{name}-{key}"


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A scratch folder that becomes `folder` if the block ends well, unless another process was quicker."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".building-", dir=folder.parent))
    except OSError as error:
        raise InputError(
            f"{folder.parent}: cannot build there: {error.strerror}; set XDG_CACHE_HOME to another folder"
        ) from None
    try:
        yield scratch
        try:
            scratch.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def library() -> Path:
    """The folder of the compiled rules, checkers and soundness theorems."""
    require("coqc")
    files = [SOURCES / f"{name}.v" for name in LIBRARY]
    folder = cache_folder("coq", version_text().encode(), *map(Path.read_bytes, files))
    if not folder.is_dir():
        with building(folder) as scratch, minding_the_version():
            for file in files:
                coqc(Path(shutil.copyfile(file, scratch / file.name)), scratch)
    return folder


def extracted_checker() -> Path:
    """The program made of the extracted checker and driver.ml."""
    require("coqc", "ocamlopt")
    compiled, files = library(), [SOURCES / name for name in ("Extract.v", *DRIVER)]
    folder = cache_folder("checker", compiled.name.encode(), *map(Path.read_bytes, files))
    if not folder.is_dir():
        with building(folder) as scratch, minding_the_version():
            for file in files:
                shutil.copyfile(file, scratch / file.name)
            coqc(scratch / "Extract.v", compiled)
            driver = (Path(name).name for name in DRIVER)
            run(scratch, "ocamlopt", "verified.mli", "verified.ml", *driver, "-o", "verified-checker")
    return folder / "verified-checker"

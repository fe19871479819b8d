"""The process that builds libraries. It reads a kernel's name and a target from each line, and answers it."""

import gc
import json
import os
import re
import shutil
import sys
import threading
import time
import traceback
from contextlib import suppress
from queue import Empty, SimpleQueue
from types import FunctionType
from typing import Any

import portalocker

from surecell.base.errors import InputError
from surecell.base.files import discard_unfinished, explaining_writes
from surecell.kernels.building.builders import Job, all_kernels
from surecell.kernels.building.storing import keep, store
from surecell.kernels.loading import libraries
from surecell.kernels.loading.libraries import BITCODE, name_of
from surecell.kernels.loading.targets import Target

OURS = re.compile(r"(\w+-)?[0-9a-f]{32}(\.lock)?")
KEPT_SECONDS = 30 * 24 * 3600
IDLE_SECONDS = 5  # Then a long search gets Numba's memory back.


def build(job: Job) -> None:
    """Whoever wants the same kernel waits here, and then finds it built."""
    home = libraries.bitcode_folder(job.kernel)
    with explaining_writes(home):
        home.mkdir(parents=True, exist_ok=True)
        held = (home / "lock").open("w")
    with held:
        portalocker.lock(held, portalocker.LockFlags.EXCLUSIVE)
        if not job.file():
            store(translated(job.kernel), name_of(job.kernel), job.target, libraries.cached_folder(*job))


def translated(kernel: FunctionType) -> Any:
    """Numba's work is the same for every target, since nothing is optimised yet. The cache keeps it."""
    from llvmlite import binding as llvm

    home = libraries.bitcode_folder(kernel)
    if not (bitcode := libraries.intact_file(home, [BITCODE])):
        from surecell.kernels.building import translating

        translating.put_off_optimising()
        translating.put_off_choosing_bounds_checks()
        bitcode = keep(translating.translated(kernel, name_of(kernel)).as_bitcode(), BITCODE, home)
    return llvm.parse_bitcode(bitcode.read_bytes())


def forget_old() -> None:
    with suppress(OSError):
        paths = [path for path in libraries.cache_folder().iterdir() if OURS.fullmatch(path.name)]
        if old := {path for path in paths if path.stat().st_mtime < time.time() - KEPT_SECONDS}:
            for path in old - set(map(libraries.bitcode_folder, all_kernels())):
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()


def answer(request: str) -> dict[str, Any] | None:
    name, target = json.loads(request)
    try:
        build(Job({name_of(each): each for each in libraries.KERNELS}[name], Target(*target)))
    except InputError as error:
        return {"is_refusal": True, "message": str(error)}
    except Exception:
        return {"is_refusal": False, "message": f"{name} could not be compiled:\n{traceback.format_exc()}"}
    return None


def listen(requests: SimpleQueue[str]) -> None:
    """When the caller is gone, nobody waits for what is being built."""
    for line in sys.stdin:
        requests.put(line)
    discard_unfinished()
    os._exit(0)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # Nearly all that Numba makes is lasting.
    requests = SimpleQueue[str]()
    threading.Thread(target=listen, args=(requests,), daemon=True).start()
    all_kernels()
    forget_old()
    with suppress(Empty):
        while True:
            print(json.dumps(answer(requests.get(timeout=IDLE_SECONDS))), flush=True)
    os._exit(0)  # The listener holds standard input.

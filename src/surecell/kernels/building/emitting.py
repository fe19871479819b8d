"""From a kernel in LLVM's language to machine code for a target."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from surecell.kernels.loading.targets import Target

# With no C library named, no version of it is needed.
LINKER = ("cc", "-shared", *(("-nostdlib", "-s") if sys.platform == "linux" else ()))
CHECKS_BOUNDS = "surecell_checks_bounds"  # A flag that bitcode reads, and leaves undefined.


def object_code(whole: Any, entry: str, target: Target) -> bytes:
    """An object file that exports the module's entry and nothing else. The module is used up."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    triple = target.triple or llvm.get_process_triple()
    machine = llvm.Target.from_triple(triple).create_target_machine(
        cpu=target.processor, opt=3, reloc="pic", codemodel="small"
    )
    whole.link_in(llvm.parse_assembly(f"@{CHECKS_BOUNDS} = constant i1 {int(target.checks_bounds)}"))
    whole.triple, whole.data_layout = triple, str(machine.target_data)
    for symbol in [*whole.functions, *whole.global_variables]:
        if not symbol.is_declaration and symbol.name != entry:
            symbol.linkage = "internal"
    # Tidy each function before it is copied into its callers, and optimise the whole in earnest.
    for level in (1, 3):
        tuning = llvm.create_pipeline_tuning_options(speed_level=level)
        tuning.loop_vectorization, tuning.slp_vectorization = level == 3, False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(whole, passes)
    whole.verify()
    symbols = [*whole.functions, *whole.global_variables]
    if missing := [each.name for each in symbols if each.is_declaration and each.name[:5] != "llvm."]:
        raise TypeError(f"{entry}: a library cannot have {', '.join(missing)} from Numba")
    return bytes(machine.emit_object(whole))


def linked(code: bytes) -> bytes | None:
    """A shared library, unless this machine has no linker that works."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.o").write_bytes(code)
        try:
            command = [*LINKER, "kernels.o", "-o", "kernels.so"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            return None
        return Path(folder, "kernels.so").read_bytes()

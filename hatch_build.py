"""Hatchling, with a hook: a wheel gets the compiled kernels, and an editable install links to the folders."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.build import *  # noqa: F403 - this file is the build backend too
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("spec", "solver", "checker", "certificates", "proofs")


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:
    """Hatchling would install all that building the kernels takes, only to make some links."""
    return []


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            self.link_folders()
            return
        build_data["force_include"][str(self.built_kernels())] = "surecell/kernels/built"
        # The libraries use nothing of Python's, so one wheel serves every version. On Linux,
        # `auditwheel repair` then checks them and gives it a tag that indexes take.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

    def link_folders(self) -> None:
        for folder in FOLDERS:
            link = Path(self.root, "src", "surecell", folder)
            if not link.is_symlink():
                link.symlink_to(Path("..", "..", folder), target_is_directory=True)

    def built_kernels(self) -> Path:
        """Made from a copy of the package as it will be installed. Only a cache that is named is used."""
        scratch = Path(self.scratch.name)
        package, built = scratch / "surecell", scratch / "built"
        shutil.copytree(Path(self.root, "src", "surecell"), package, ignore=shutil.ignore_patterns(*FOLDERS))
        for folder in FOLDERS:
            shutil.copytree(Path(self.root, folder), package / folder)
        environment = {"SURECELL_KERNEL_CACHE": str(scratch / "cache"), **os.environ}
        subprocess.run(
            [sys.executable, "-m", "surecell.kernels", built], cwd=scratch, env=environment, check=True
        )
        return built

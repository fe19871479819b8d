"""For editable installs, link the top-level folders into the one import name `surecell`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LinkFolders(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            return
        for folder in ("spec", "solver", "checker", "certificates", "proofs"):
            link = Path(self.root, "src", "surecell", folder)
            if not link.is_symlink():
                link.symlink_to(Path("..", "..", folder), target_is_directory=True)

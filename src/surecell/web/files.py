"""The files of the page, which are the same for both ways of running it."""

from pathlib import Path

HERE = Path(__file__).parent


def page_files() -> dict[str, bytes]:
    """By name. All lie beside index.html, the table's code included, which replays share."""
    paths = [*(HERE / "static").glob("[!.]*"), *(HERE.parent / "display").glob("table*")]
    return {path.name: path.read_bytes() for path in sorted(paths) if path.suffix != ".py"}

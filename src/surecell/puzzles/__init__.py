"""Checked answers for any single-player puzzle; docs/puzzles.md describes it.

Each name in __init__.pyi is imported when it is first used, so that a command loads only what it runs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

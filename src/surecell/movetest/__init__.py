"""Property-testing a move function against the spec; docs/testing-moves.md describes it.

Each name in __init__.pyi is imported when it is first used, since Hypothesis is slow to load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

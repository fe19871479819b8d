"""What the static site's workers call, in Pyodide. Requests and replies cross to JavaScript as text."""

import json
from importlib import import_module
from pkgutil import walk_packages

from surecell.web import replies
from surecell.web.pacing import Abandoned, Report, paced


def answer(request: str, report: Report) -> str | None:
    """None if `report` said to stop. The default limits fit the tab: see base/memory.py."""
    try:
        return json.dumps(replies.reply(json.loads(request), paced(report)))
    except Abandoned:
        return None


def reply_modules() -> list[str]:
    """`reply` imports them by name, when they are first wanted."""
    return [module.name for module in walk_packages(replies.__path__, f"{replies.__name__}.")]


def prepare_to_search() -> None:
    """Do while nobody waits what the first search would have to."""
    from surecell.kernels.loading import libraries

    for name in reply_modules():
        import_module(name)
    if not libraries.shipped_together():
        raise ImportError("the kernels could not be loaded")

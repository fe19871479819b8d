"""All that the page may ask of Surecell: one function from a request to a reply, both fit for JSON.

It keeps no state and reads no file.
"""

from importlib import import_module

from surecell.base.errors import InputError, InternalError
from surecell.base.harmless import harmless_line
from surecell.base.limits import Limits, Progress
from surecell.web.replies.addresses import address_of
from surecell.web.replies.requests import Reply, Request
from surecell.web.replies.wording import for_the_page

__all__ = ["address_of", "reply"]

# The module that has each request's function. Imports are slow in a browser, so play waits for no solver.
MODULES = {
    "games": "playing",
    "show": "playing",
    "play": "playing",
    "fill": "playing",
    "read": "boards",
    "enter": "entering",
    "examine": "examining",
    "decide": "deciding",
    "evidence": "deciding",
    "blame": "deciding",
    "winnable": "deciding",
}


def reply(request: object, progress: Progress | None = None, limits: Limits | None = None) -> Reply:
    """The answer to a request, or `{"error": words}`. Only what `progress` raises to cancel gets out."""
    try:
        asked = Request(request, progress, limits or Limits())
        name = asked.need("do", str)
        if name not in MODULES:
            raise InputError(f"there is no request {name[:40]!r}")
        answer: Reply = getattr(import_module(f"{__name__}.{MODULES[name]}"), name)(asked)
    except InputError as error:
        return {"error": for_the_page(error)}
    except MemoryError:
        return {"error": "memory ran out before there was an answer"}
    except InternalError as error:
        return {"error": f"this is a fault in Surecell: {harmless_line(str(error))}"}
    return answer

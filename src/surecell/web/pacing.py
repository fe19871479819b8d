"""Telling the page how a search goes, and hearing in return whether it is still wanted."""

import time
from collections.abc import Callable

from surecell.base.limits import Progress

Report = Callable[[str, int, int], bool]
"""Takes what a Progress does, and says whether to go on."""

SECONDS_BETWEEN_REPORTS = 0.05


class Abandoned(BaseException):
    """Nobody waits for the reply any more. No handler of errors on the way out may take this for one."""


def paced(report: Report) -> Progress:
    """Reports no more often than a person can follow. Raises Abandoned when told to stop."""
    due = 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            if not report(stage, done, total):
                raise Abandoned
            due = time.monotonic() + SECONDS_BETWEEN_REPORTS

    return progress

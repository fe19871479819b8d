"""Telling of long work, on standard error: a bar on a terminal, and anywhere a line about a long search."""

import logging
import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING

from surecell.base.clock import clock
from surecell.base.limits import Limits
from surecell.base.plurals import counted
from surecell.cli.streams import checked_streams

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0
LONG_SECONDS = 10.0


class ProgressShown(ExitStack):
    def __init__(self, limits: Limits | None) -> None:
        """Only a search has `limits`. Other work ends in a time that follows from its input."""
        super().__init__()
        self.began, self.untold, self.is_drawn = clock(), limits, sys.stderr.isatty()
        self.bar: Progress | None = None

    def update(self, stage: str, done: int, total: int) -> None:
        seconds = clock() - self.began
        if self.untold and seconds >= LONG_SECONDS:
            logging.getLogger("surecell").warning(long_search(self.untold, stage, done, total))
            self.untold = None
        if seconds >= QUIET_SECONDS and self.is_drawn:
            self.draw(stage, done, total)

    def draw(self, stage: str, done: int, total: int) -> None:
        if self.bar is None:
            self.bar = self.enter_context(new_bar())
            self.enter_context(checked_streams())  # The bar takes over both streams, and obeys their colours.
        if [task.description for task in self.bar.tasks] != [stage]:
            for task in self.bar.task_ids:
                self.bar.remove_task(task)
            self.bar.add_task(stage, total=total or None, completed=done, count="", rate="")
        current = self.bar.tasks[0]
        rate = f"{current.speed:,.0f}/s" if current.speed else ""
        self.bar.update(
            current.id, completed=done, count=f"{done:,}{f' of {total:,}' * bool(total)}", rate=rate
        )


def long_search(limits: Limits, stage: str, done: int, total: int) -> str:
    count = f"{done:,} of {total:,}" if total else counted(done, "position")
    if limits.timeout is None:
        limit = "A search has no time limit unless you give --timeout SECONDS"
    else:
        limit = f"By --timeout, a search ends after {counted(limits.timeout, 'second')}"
    return f"Still working after {counted(LONG_SECONDS, 'second')} ({stage}: {count}). {limit}."


def new_bar() -> "Progress":
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    from surecell.display.console import HarmlessConsole

    columns = ("{task.description}", BarColumn(), "{task.fields[count]}", "{task.fields[rate]}")
    return Progress(*columns, TimeRemainingColumn(), console=HarmlessConsole(stderr=True), transient=True)

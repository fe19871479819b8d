"""A progress bar on standard error. It appears only once the work has turned out to be long."""

import time
from contextlib import ExitStack
from typing import TYPE_CHECKING

from surecell.cli.streams import checked_streams

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.0


class ProgressBar(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.began: float | None = None
        self.bar: Progress | None = None

    def update(self, stage: str, done: int, total: int) -> None:
        self.began = self.began or time.monotonic()
        if self.bar is None:
            if time.monotonic() - self.began < QUIET_SECONDS:
                return
            self.bar = self.enter_context(new_bar())
            self.enter_context(checked_streams())  # The bar takes over both streams, and obeys their colours.
        if [task.description for task in self.bar.tasks] != [stage]:
            for task in self.bar.task_ids:
                self.bar.remove_task(task)
            self.bar.add_task(stage, total=total or None, completed=done, rate="")
        current = self.bar.tasks[0]
        self.bar.update(current.id, completed=done, rate=f"{current.speed:,.0f}/s" if current.speed else "")


def new_bar() -> "Progress":
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    from surecell.display.console import HarmlessConsole

    columns = ("{task.description}", BarColumn(), "{task.completed:,.0f}", "{task.fields[rate]}")
    return Progress(*columns, TimeRemainingColumn(), console=HarmlessConsole(stderr=True), transient=True)

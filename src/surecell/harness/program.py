"""Asking a program one line at a time, though it may hang or die. Nothing here knows of any game."""

import io
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

import psutil

from surecell.base.errors import InputError
from surecell.base.harmless import harmless
from surecell.harness.guard import START_UP, MisbehaviourError, death

LONGEST_LINE = 1 << 24


class Program:
    """A shell command that answers each line with one line. It is started again only after it has failed.

    Where it writes several lines, `is_answer` tells which is the stray one.
    """

    def __init__(self, command: str, timeout: float, is_answer: Callable[[str], bool]) -> None:
        if not command.strip():
            raise InputError("the command is empty")
        self.command, self.timeout, self.is_answer = command, timeout, is_answer
        self.errors = subprocess.PIPE
        self.last_line = ""
        self.stray: str | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self.answered: list[str] = []

    def start(self) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            self.command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.errors
        )
        self.lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=read_lines, args=(process.stdout, self.lines), daemon=True).start()
        self.relay = threading.Thread(target=pass_on, args=(process.stderr,), daemon=True)
        self.relay.start()
        return process

    def ask(self, question: str, timeout: float | None = None) -> str:
        """Raises MisbehaviourError, or InputError if the command cannot be run."""
        if self.process is None:
            self.process = self.start()
            # A new process is slow at first, which must not count against this question.
            for earlier in self.answered:
                self.ask(earlier, self.timeout * START_UP)
        process = self.process
        assert process.stdin is not None
        with suppress(OSError):  # It has died, which the wait for its answer will show.
            os.write(process.stdin.fileno(), f"{question}\n".encode())
        timeout = timeout or self.timeout * (1 if self.answered else START_UP)
        try:
            line = self.lines.get(timeout=timeout)
        except queue.Empty:
            self.close(patience=0)
            advice = "" if self.answered else "; it must end each answer with a newline, and flush it"
            raise MisbehaviourError("hung", f"it gave no answer within {timeout:g} seconds{advice}") from None
        if len(line) == LONGEST_LINE:
            self.close(patience=0)
            raise MisbehaviourError("nonsense", f"its answer is longer than {LONGEST_LINE:,} bytes")
        if not line.endswith(b"\n"):
            with suppress(subprocess.TimeoutExpired):
                process.wait(self.timeout)
            status = process.returncode
            self.close(patience=0)
            if status and not self.answered and self.fails_unasked():
                raise InputError(
                    f"the command {self.command!r} cannot be run:"
                    f" it exits with status {status} before it is asked anything"
                )
            if status == 0:
                raise MisbehaviourError(
                    "died", "it exited with status 0, but must answer until its input ends"
                )
            raise death(status)
        self.answered = self.answered or [question]
        self.last_line = text_of(line)
        self.require_silence(0)
        return self.last_line

    def fails_unasked(self) -> bool:
        """Does it fail with no input too? Then no question is to blame."""
        self.quieten()
        process = self.process = self.start()
        self.close(patience=self.timeout * START_UP)
        return process.returncode > 0

    def quieten(self) -> None:
        """Drop its standard error from now on, which takes a new process."""
        self.close()
        self.errors = subprocess.DEVNULL

    def require_silence(self, seconds: float) -> None:
        """A line too many would be taken for the answer to the next question.

        Once one has come, this always raises: how soon it came must not decide what is reported.
        """
        if self.process is not None and self.stray is None:
            with suppress(queue.Empty):
                if line := self.lines.get(timeout=seconds):
                    self.close(patience=0)
                    self.stray = text_of(line) if self.is_answer(self.last_line) else self.last_line
                else:
                    self.lines.put(line)
        if self.stray is not None:
            raise MisbehaviourError(
                "nonsense",
                f"it wrote more than one line for one answer, such as {self.stray[:60]!r};"
                " all but the answer belongs on standard error",
            )

    def close(self, patience: float = 1) -> None:
        """End the program's input, and after `patience` seconds the program and all that it started."""
        process, self.process = self.process, None
        if process is None or process.stdin is None:
            return
        family = []
        if process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(process.pid).children(recursive=True)
        if patience:
            process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(patience)
        process.kill()
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait()
        process.stdin.close()
        self.relay.join(1)  # Its last words come before our report, unless a stray child holds the pipe.


def text_of(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").strip()


def pass_on(errors: IO[bytes] | None) -> None:
    """Copy the program's standard error to ours. It is read even if ours fails, or the program would hang."""
    if errors is None:
        return
    with io.TextIOWrapper(errors, "utf-8", "backslashreplace") as stream:
        while line := stream.readline(1 << 16):
            with suppress(OSError, ValueError):
                print(harmless(line), end="", file=sys.stderr or io.StringIO(), flush=True)


def read_lines(stream: IO[bytes], lines: "queue.Queue[bytes]") -> None:
    """Pass on each line, and then b"". Stop early at a flood, which is a fault already."""
    with stream:
        while lines.qsize() < 4 and (line := stream.readline(LONGEST_LINE)):
            lines.put(line)
    lines.put(b"")

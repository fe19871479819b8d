"""Calling code that may raise, hang or die. Nothing here knows of any game.

The code runs in a process of its own, since nothing else can stop a loop in compiled code or outlive
its crash.
"""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from surecell.base.errors import InputError
from surecell.harness.loading import one_line

Question = TypeVar("Question")
Answer = TypeVar("Answer")
Misbehaviour = Literal["raised", "hung", "died", "nonsense"]

TICK = 0.05
START_UP = 3  # Loading, and the first answer, may each take this many times the timeout.


class MisbehaviourError(Exception):
    """The code under test gave no usable answer. `detail` is a traceback, if there is one."""

    def __init__(self, kind: Misbehaviour, reason: str, detail: str | None = None) -> None:
        super().__init__(kind, reason, detail)
        self.kind, self.reason, self.detail = kind, reason, detail


def death(status: int | None) -> MisbehaviourError:
    if status is None:
        return MisbehaviourError("died", "it closed its output without answering")
    if status >= 0:
        return MisbehaviourError("died", f"it exited with status {status} without answering")
    return MisbehaviourError("died", f"it was killed by signal {-status} ({signal.strsignal(-status)})")


class Guarded(Generic[Question, Answer]):
    """The function that `load` returns, in a process that is started again after a hang or a death.

    Questions and answers are pickled. What the function prints goes to standard error.
    """

    def __init__(self, load: Callable[[], Callable[[Question], Answer]], timeout: float) -> None:
        self.load, self.timeout = load, timeout
        # Only a fork can inherit a function that cannot be pickled, such as a closure.
        methods = multiprocessing.get_all_start_methods()
        self.context: Any = multiprocessing.get_context("fork" if "fork" in methods else None)
        self.compiling = self.context.RawValue("q", 0)
        self.is_quiet = self.context.RawValue("b", False)
        self.process: Any = None
        self.answered: list[Question] = []

    def ask(self, question: Question, timeout: float | None = None) -> Answer:
        """Raises MisbehaviourError, or InputError if the function cannot be loaded."""
        if self.process is None:
            self.start()
            # A new process is slow at first, which must not count against this question.
            for earlier in self.answered:
                self.ask(earlier, self.timeout * START_UP)
        with suppress(OSError):  # It has died, which the wait for its answer will show.
            self.pipe.send(question)
        answer: Answer = self.receive(timeout or self.timeout * (1 if self.answered else START_UP))
        self.answered = self.answered or [question]
        return answer

    def start(self) -> None:
        self.pipe, far_end = self.context.Pipe()
        arguments = (self.load, far_end, self.compiling, self.is_quiet)
        self.process = self.context.Process(target=serve, args=arguments)
        self.process.start()
        far_end.close()
        try:
            self.receive(self.timeout * START_UP)
        except MisbehaviourError as error:
            raise InputError(f"the function could not be loaded: {error.reason}") from None

    def receive(self, timeout: float) -> Any:
        ticks, compiling = 0, self.compiling.value
        while not self.pipe.poll(TICK):
            ticks = ticks + 1 if compiling == self.compiling.value else 0
            compiling = self.compiling.value
            if ticks * TICK >= timeout:
                self.close()
                raise MisbehaviourError("hung", f"it gave no answer within {timeout:g} seconds")
        try:
            answer, error = self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(self.timeout)
            status = self.process.exitcode
            self.close()
            raise death(status) from None
        if error is not None:
            raise error
        return answer

    def quieten(self) -> None:
        """Drop what the function prints from now on."""
        self.is_quiet.value = True

    def close(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.join()
            self.pipe.close()
            self.process = None


def serve(load: Callable[[], Callable[[Any], Any]], pipe: Connection, compiling: Any, is_quiet: Any) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)

    def direct_output() -> None:
        for stream in (2, 1):
            os.dup2(nowhere if is_quiet.value else 2, stream)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.disable()  # A crash is reported once, not at each step of shrinking.
    direct_output()
    sys.stdout = sys.stderr
    threading.Thread(target=watch, args=(threading.get_ident(), compiling), daemon=True).start()
    try:
        function = load()
    except Exception as error:
        pipe.send((None, error if isinstance(error, InputError) else raised(error)))
        return
    pipe.send((None, None))
    while True:
        question = pipe.recv()
        direct_output()
        try:
            pipe.send((function(question), None))
        except MisbehaviourError as error:
            pipe.send((None, error))
        except BaseException as error:
            pipe.send((None, raised(error)))


def raised(error: BaseException) -> MisbehaviourError:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    lines = [*traceback.format_list(theirs[-8:]), *traceback.format_exception_only(error)]
    return MisbehaviourError("raised", f"it raised {one_line(error)}", "".join(lines).rstrip()[:4000])


def watch(worker: int, compiling: Any) -> None:
    """Count up while Numba compiles, since that is no hang; and do not outlive the process that asks."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(TICK)
        frames = traceback.walk_stack(sys._current_frames()[worker])
        if any(frame.f_globals.get("__name__") == "numba.core.dispatcher" for frame, _ in frames):
            compiling.value += 1
    os._exit(0)

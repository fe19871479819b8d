"""Being told to stop: unwind, so that scratch files and child processes go, and then leave at once."""

import os
import signal
from typing import NoReturn

from surecell.base.files import discard_unfinished
from surecell.cli.output import Status

IS_POSIX = os.name == "posix"
ENDINGS = (signal.SIGTERM, signal.SIGHUP) if IS_POSIX else (signal.SIGTERM,)
SECONDS_TO_UNWIND = 3


class Stopper:
    """Turns Ctrl-C, SIGTERM and SIGHUP into KeyboardInterrupt, unless the caller has them ignored."""

    def __init__(self) -> None:
        self.heard = 0
        for number in (signal.SIGINT, *ENDINGS):
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                signal.signal(number, self.hear)
        if IS_POSIX:
            os.register_at_fork(after_in_child=self.let_go)

    def let_go(self) -> None:
        """A child that we end has nothing to unwind."""
        for number in ENDINGS:
            if signal.getsignal(number) == self.hear:
                signal.signal(number, signal.SIG_DFL)

    def hear(self, number: int, frame: object) -> NoReturn:
        self.heard = number
        if IS_POSIX and number in ENDINGS:  # A user's code or the compiler may swallow the exception.
            signal.signal(signal.SIGALRM, lambda *_: self.leave())
            signal.alarm(SECONDS_TO_UNWIND)
        raise KeyboardInterrupt

    def leave(self) -> NoReturn:
        """Wait for no thread in a kernel. Whoever sent an ending signal sees that it worked."""
        discard_unfinished()
        if self.heard in ENDINGS:
            signal.signal(self.heard, signal.SIG_DFL)
            signal.raise_signal(self.heard)
        os._exit(Status.INTERRUPTED)

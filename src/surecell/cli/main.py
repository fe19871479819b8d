"""The command group, and the exit status that each way of ending gives."""

import gc
import logging
import os
import signal
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import click

from surecell.base.errors import InputError, InternalError
from surecell.cli import commands
from surecell.cli.output import Status


class Commands(click.Group):
    """The modules of `commands`, each imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(
            path.stem.replace("_", "-") for path in Path(commands.__file__).parent.glob("[a-z]*.py")
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            return None
        return import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}").command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="surecell")
def surecell() -> None:
    """A FreeCell solver whose every answer an independent checker has accepted.

    GAME is a deal number, a board file, or - for standard input.

    \b
    Exit status: 0 yes, 1 a definite no, 2 bad usage or unreadable input,
    3 unknown (a limit was reached), 4 a fault of ours.
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status. Not click's own `main`, which exits 1 on faults."""
    try:
        with surecell.make_context("surecell", arguments) as context:
            status = surecell.invoke(context)
        sys.stdout.flush()
        return int(status)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        return complain(error.format_message(), Status.BAD_INPUT, prefix="")
    except click.ClickException as error:
        return complain(" ".join(error.format_message().split()), Status.BAD_INPUT)
    except InputError as error:
        return complain(str(error), Status.BAD_INPUT)
    except KeyboardInterrupt:
        return complain("interrupted", Status.INTERRUPTED)
    except BrokenPipeError:
        return Status.BROKEN_PIPE
    except MemoryError:
        return complain("memory ran out, so the answer is unknown", Status.UNKNOWN)
    except InternalError as error:
        return complain(f"a fault of ours, please report it: {error}", Status.FAULT)
    except OSError as error:
        return complain(str(error), Status.FAULT)
    except Exception:
        return complain(f"a fault of ours, please report it:\n{traceback.format_exc()}", Status.FAULT)


def complain(message: str, status: Status, prefix: str = "surecell: ") -> int:
    click.echo(prefix + message, err=True)
    return status


def main() -> NoReturn:
    interrupted = False

    def interrupt(number: int, frame: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    # We do no linear algebra, and NumPy starts faster and smaller without threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading Numba makes a few hundred thousand lasting objects. Searching them for cycles, again and
    # again and then at exit, would take a good part of a short command.
    gc.set_threshold(100_000)
    log = logging.getLogger("surecell")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    status = run(sys.argv[1:])
    if interrupted or status == Status.BROKEN_PIPE:
        # Leave at once: neither wait for a thread in a kernel, nor flush into a closed pipe.
        os._exit(Status.INTERRUPTED if interrupted else status)
    gc.freeze()
    sys.exit(status)

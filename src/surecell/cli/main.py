"""The command group, and the exit status that each way of ending gives."""

import gc
import logging
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from surecell.cli import commands
from surecell.cli.destinations import accounting
from surecell.cli.failures import complain, explained
from surecell.cli.output import Status
from surecell.cli.signals import Stopper
from surecell.cli.streams import checked_streams


class Commands(click.Group):
    """The modules of `commands`, each imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands.SUMMARIES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(commands.SUMMARIES.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name not in self.list_commands(ctx):
            return None
        return import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}").command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="surecell")
def surecell() -> None:
    """A FreeCell solver whose every answer an independent checker has accepted.

    GAME is a deal (617, '#617', ms617), a board file, a position line, or - for standard input.

    \b
    Exit status: 0 yes, 1 a definite no, 2 bad usage or unreadable input,
    3 unknown (a limit was reached), 4 a fault of ours.
    """


def run(arguments: list[str]) -> int:
    """Run a command line, and return its exit status. Not click's own `main`, which exits 1 on faults."""
    with checked_streams():
        try:
            with accounting(), surecell.make_context("surecell", arguments) as context:
                status = surecell.invoke(context)
                sys.stdout.flush()
            return int(status)
        except click.exceptions.Exit as done:
            return done.exit_code
        except click.exceptions.NoArgsIsHelpError as error:
            return complain(error.format_message(), Status.BAD_INPUT, prefix="")
        except KeyboardInterrupt:
            return complain("interrupted", Status.INTERRUPTED)
        except BrokenPipeError:
            return Status.BROKEN_PIPE
        except Exception as error:
            return complain(*explained(error))


class Remarks(logging.Handler):
    """The library's remarks. Losing one changes no answer, so it stops no work."""

    def emit(self, record: logging.LogRecord) -> None:
        complain(self.format(record), Status.YES, prefix="")


def fill_closed_descriptors() -> None:
    """Or the next file that we open would become a standard stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def main() -> NoReturn:
    fill_closed_descriptors()
    stopper = Stopper()
    # We do no linear algebra, and NumPy starts faster and smaller without threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What a command imports is lasting. Searching it for cycles, again and again and then at exit, would
    # take a good part of a short one.
    gc.set_threshold(100_000)
    log = logging.getLogger("surecell")
    log.setLevel(logging.INFO)
    log.addHandler(Remarks())
    status = run(sys.argv[1:])
    if stopper.heard:
        stopper.leave()
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except OSError:  # The status says so already. Python would try again, and exit with 120.
        os._exit(status)
    if status == Status.BROKEN_PIPE:
        os._exit(status)  # Wait for no thread in a kernel.
    gc.freeze()
    sys.exit(status)

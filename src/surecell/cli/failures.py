"""What is said, and which exit status is given, when a command fails."""

import sys
import traceback
from contextlib import suppress

import click

from surecell.base.errors import InputError, InternalError
from surecell.base.harmless import harmless_line
from surecell.cli.output import Status


def explained(error: Exception) -> tuple[str, Status]:
    match error:
        case click.ClickException():
            return " ".join(error.format_message().split()), Status.BAD_INPUT
        case InputError():
            return harmless_line(str(error)), Status.BAD_INPUT
        case MemoryError():
            return "memory ran out, so the answer is unknown", Status.UNKNOWN
        case InternalError():
            return f"a fault of ours, please report it: {error}", Status.FAULT
        case OSError():
            return str(error), Status.FAULT
    return f"a fault of ours, please report it:\n{''.join(traceback.format_exception(error))}", Status.FAULT


def complain(message: str, status: int, prefix: str = "surecell: ") -> int:
    """The status stands even if the message cannot be written."""
    with suppress(InputError, BrokenPipeError):
        print(prefix + message, file=sys.stderr, flush=True)
    return status

"""usage: python -m surecell.checker FILE

Check a solution or a certificate in Surecell's own forms, with nothing but the standard library.
Exit status: 0 valid, 1 invalid, 2 unreadable or not written, 3 out of memory, 4 a fault in the checker.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from surecell.checker.core.forms import Claim
from surecell.checker.core.reading import UnreadableError
from surecell.checker.verdict import Verdict, in_words, judge


def shown_by(valid: Verdict) -> str:
    forced = ", with safe moves forced" if valid.header.forced else ""
    members = "views" if valid.header.has_views else "positions"
    closed = f"No move leaves a set of {valid.size} {members}{forced}"
    return {
        Claim.WINNABLE: f"this game is won in {valid.size} moves{valid.proviso}",
        Claim.UNWINNABLE: f"this game cannot be won{valid.proviso}. {closed}",
        Claim.NO_SHORTER: f"if this game can be won, it takes at least {valid.header.at_least} moves",
    }[valid.header.claim]


def say(stream: TextIO | None, text: str) -> None:
    """Raises OSError now, rather than as Python exits, where it would change the status."""
    if stream is None:
        raise OSError("the output is closed")
    try:
        print(text, file=stream, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise


def complain(text: str) -> None:
    with suppress(OSError):
        say(sys.stderr, text)


def report(path: str) -> int:
    with Path(path).open("rb") as stream:
        if stream.peek().startswith(b"\x1f\x8b"):
            raise UnreadableError(
                "this is a gzip file; unpack it with gunzip, or give it to 'surecell check'"
            )
        verdict = judge(stream)
    header = verdict.header
    lines = [f"Valid: {shown_by(verdict)}." if verdict.valid else f"Invalid: {verdict.reason}"]
    lines.append(f"rules {in_words(header.settings)}")
    if header.deal is not None:
        lines.append(f"deal {header.deal}")
    try:
        say(sys.stdout, "\n".join([*lines, " ".join(["start", *header.start.split()])]))
    except OSError as error:
        raise OSError(f"the verdict cannot be written: {error.strerror or error}") from None
    return 0 if verdict.valid else 1


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        complain(str(__doc__).rstrip())
        return 0 if arguments in (["-h"], ["--help"]) else 2
    (path,) = arguments
    try:
        return report(path)
    except (UnreadableError, OSError) as error:
        status, cause = 2, getattr(error, "strerror", None) or str(error)
    except MemoryError:
        status, cause = 3, "out of memory, so the verdict is unknown"
    except KeyboardInterrupt:
        status, cause = 130, "interrupted"
    except Exception as error:  # Left to Python, a crash would exit 1 and read as "invalid".
        status, cause = 4, f"a fault in the checker: {error!r}"
    complain(f"{path if path.isprintable() else ascii(path)}: {cause}")
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

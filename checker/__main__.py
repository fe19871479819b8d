"""usage: python -m surecell.checker FILE

Check a solution or a certificate in Surecell's own forms, with nothing but the standard library.
Exit status: 0 valid, 1 invalid, 2 unreadable, 3 out of memory, 4 a fault in the checker.
"""

import sys
from pathlib import Path
from typing import assert_never

from surecell.checker.reading import Claim, UnreadableError
from surecell.checker.verdict import Verdict, judge


def shown_by(valid: Verdict) -> str:
    match valid.header.claim:
        case Claim.WINNABLE:
            return f"this game is won in {valid.size} moves"
        case Claim.UNWINNABLE:
            return f"this game cannot be won. No move leaves a set of {valid.size} positions"
        case _:
            assert_never(valid.header.claim)


def report(path: str) -> int:
    with Path(path).open("rb") as stream:
        verdict = judge(stream)
    header = verdict.header
    print(f"Valid: {shown_by(verdict)}." if verdict.valid else f"Invalid: {verdict.reason}")
    print("rules", *(f"{key}={value}" for key, value in header.settings.items()))
    if header.deal is not None:
        print("deal", header.deal)
    print("start", *header.start.split())
    return 0 if verdict.valid else 1


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, end="", file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    try:
        return report(arguments[0])
    except (UnreadableError, OSError) as error:
        status, cause = 2, getattr(error, "strerror", None) or str(error)
    except MemoryError:
        status, cause = 3, "out of memory, so the verdict is unknown"
    except KeyboardInterrupt:
        status, cause = 130, "interrupted"
    except Exception as error:  # Left to Python, a crash would exit 1 and read as "invalid".
        status, cause = 4, f"a fault in the checker: {error!r}"
    print(f"{arguments[0]}: {cause}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

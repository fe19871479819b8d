"""Lists of deal numbers, one to a line."""

import codecs
import io
import re
from typing import BinaryIO

from surecell.base.errors import InputError
from surecell.spec.deals import FIXED_DEALS, LAST_DEAL

LONGEST_LINE = 4096
HEADINGS = ("deal", "deals")  # As a column taken from a sweep's table has.


def read_deal_list(stream: BinaryIO, name: str) -> list[int]:
    """Blank lines and `#` comments are skipped. `11,982` could be one deal or two, so it is refused."""
    begin = stream.tell()
    is_utf16 = stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream.seek(begin)
    text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    deals: list[int] = []
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
            word = line.partition("#")[0].strip()
            if len(line) == LONGEST_LINE:
                raise InputError(f"{name}: line {number}: longer than {LONGEST_LINE} characters")
            if not word and re.match(r"\s*#[0-9]", line):
                word = line.strip()[1:].split()[0]  # Players write deal numbers as #11982.
            word = word.strip('"')
            if not word or (not deals and word.lower() in HEADINGS):
                continue
            deal = int(word) if re.fullmatch("-?[0-9]{1,15}", word) else 0
            if not (1 <= deal <= LAST_DEAL or deal in FIXED_DEALS):
                raise InputError(
                    f"{name}: line {number}: {word[:40]!r} is not one deal number, 1 to {LAST_DEAL}"
                )
            deals.append(deal)
    finally:
        text.detach()
    if not deals:
        raise InputError(f"{name}: there are no deal numbers in it")
    return deals

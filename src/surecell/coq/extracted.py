"""`check --verified`: put a certificate before the checker that is extracted from Coq."""

import functools
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO

from surecell import checking
from surecell.checker import reading, verdict
from surecell.checker.rules import first_foundation, new_piles
from surecell.checking import Report, SomeRules
from surecell.coq import terms, toolchain
from surecell.files import Source, name_of, opened
from surecell.games import Game
from surecell.limits import Progress
from surecell.spec.lines import position_line, settings_of
from surecell.spec.rules import Position, Rules

LINES_BETWEEN_PULSES = 1 << 13


def check_verified(
    certificate: Source,
    game: int | Position | Game | None = None,
    rules: SomeRules = None,
    *,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Like `check`, but "valid" only if the extracted checker accepts the certificate as well.

    The Python checker goes first, since it can say what is wrong with a file. Raises InputError also
    if the rules are not standard but for the numbers of cells and columns, or Coq is not installed.
    """
    toolchain.require("coqc", "ocamlopt")
    name = name_of(certificate)
    with opened(certificate) as stream:
        begin = stream.tell()
        report = checking.judge(stream, name, game, rules, is_solution=False, plain=plain, progress=progress)
        if report:
            terms.require_rules_of_coq(name, report.game.rules)
            stream.seek(begin)
            said = run_extracted(text_lines(stream, plain, progress), (report.game.rules, report.game.start))
            if said.returncode != 0 or said.stdout != f"valid {report.positions}\n":
                raise toolchain.failure("the verified checker", said.returncode, said.stdout + said.stderr)
    return report


def run_extracted(
    lines: Iterable[str], about: tuple[Rules, Position] | None = None
) -> subprocess.CompletedProcess[str]:
    """What the extracted checker alone makes of a text certificate, which must be `about` that game."""
    command = [str(toolchain.extracted_checker())]
    if about:
        rules, start = about
        command += [" ".join(f"{key}={value}" for key, value in settings_of(rules).items())]
        command += [position_line(start)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as process:
        try:
            with suppress(BrokenPipeError):  # It stops reading at the first bad line, and says why.
                if process.stdin:
                    process.stdin.writelines(f"{line}\n" for line in lines)
            printed, complaint = process.communicate()
        except BaseException:
            process.kill()
            with suppress(BrokenPipeError):
                if process.stdin:
                    process.stdin.close()
            raise
    return subprocess.CompletedProcess(command, process.returncode, printed, complaint)


def text_lines(stream: BinaryIO, plain: bool, progress: Progress | None) -> Iterator[str]:
    """A valid certificate in the text form, with plain spaces and no comments."""
    begin, lines = stream.tell(), reading.Lines(stream)
    header = reading.read_header(lines)
    is_text, body = header.form == reading.TEXT, stream.tell()
    engine = checking.engine_for(header.form, stream.seek(0, 2) - begin, plain, progress)
    stream.seek(begin)
    again = reading.Lines(stream)
    again.next()
    yield f"{reading.TEXT} 1"
    while (is_text or stream.tell() < body) and (line := again.next()):
        if again.number % LINES_BETWEEN_PULSES == 0:
            engine.pulse("verifying", again.number, 0)
        yield " ".join(line.split())
    if not is_text:
        yield from member_lines(lines, header, engine)


def member_lines(lines: reading.Lines, header: reading.Header, engine: verdict.Engine) -> Iterator[str]:
    """The members that a binary certificate's steps name."""
    rules, piles = header.rules, new_piles()
    start = reading.read_position(lines, header.start, rules, piles)
    members = verdict.read_members(lines, header, piles, start, engine)
    size, home = len(start), first_foundation(rules)
    # Members share their piles, and naming each pile once is several times faster than `position_line`.
    named = functools.cache(lambda pile: reading.names_of(reading.cards_in(piles, pile)))
    for number in range(len(members) // size):
        if number % LINES_BETWEEN_PULSES == 0:
            engine.pulse("verifying", number, len(members) // size)
        member = members[number * size : (number + 1) * size]
        fields = [" ".join(map(str, member[home:])), " ".join(map(named, member[rules.columns : home]))]
        yield ";".join([*fields, *map(named, member[: rules.columns])])

"""`check --verified`: put a certificate before the checker that is extracted from Coq."""

import subprocess
from collections.abc import Iterable
from contextlib import suppress

from surecell.base.files import Source, name_of
from surecell.base.limits import Progress
from surecell.base.rereading import rereadable
from surecell.checker.core.forms import Claim
from surecell.coq import toolchain
from surecell.coq.scope import require_covered
from surecell.coq.texts import text_of
from surecell.game.games import Game
from surecell.game.play import AnyPosition, AnyRules
from surecell.game.settings import settings_of
from surecell.judging import checking
from surecell.judging.checking import Report, SomeRules


def check_verified(
    certificate: Source,
    game: int | str | AnyPosition | Game | None = None,
    rules: SomeRules = None,
    *,
    plain: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Like `check`, but "valid" only if the extracted checker accepts the certificate as well.

    The Python checker goes first, since it can say what is wrong with a file. Raises InputError also
    if Coq is not installed.
    """
    name = name_of(certificate)
    with rereadable(certificate) as stream:
        require_covered(stream, "--verified")
        toolchain.require("coqc", "ocamlopt")
        begin = stream.tell()
        report = checking.judge(
            stream, name, game, rules, claim=Claim.UNWINNABLE, plain=plain, progress=progress
        )
        if report:
            stream.seek(begin)
            text = text_of(stream, report.game, plain, progress)
            said = run_extracted(text, (report.game.rules, report.game.start))
            if said.returncode != 0 or said.stdout != f"valid {report.positions}\n":
                raise toolchain.failure("the verified checker", said.returncode, said.stdout + said.stderr)
    return report


def run_extracted(
    text: Iterable[str], about: tuple[AnyRules, AnyPosition] | None = None, *, shortest: bool = False
) -> subprocess.CompletedProcess[str]:
    """What the extracted checker alone makes of a text certificate, which must be `about` that game.

    With `shortest`, the certificate is one that no win is shorter; docs/formats.md gives its form.
    """
    command = [str(toolchain.extracted_checker()), *(["--shortest"] if shortest else [])]
    if about:
        rules, start = about
        command += [" ".join(f"{key}={value}" for key, value in settings_of(rules).items())]
        command += [str(start)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as process:
        try:
            with suppress(BrokenPipeError):  # It stops reading at the first bad line, and says why.
                if process.stdin:
                    process.stdin.writelines(text)
            printed, complaint = process.communicate()
        except BaseException:
            process.kill()
            with suppress(BrokenPipeError):
                if process.stdin:
                    process.stdin.close()
            raise
    return subprocess.CompletedProcess(command, process.returncode, printed, complaint)

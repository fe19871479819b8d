"""`surecell coq`."""

import re
import shlex
from pathlib import Path

import click

from surecell.base.errors import InputError
from surecell.base.files import name_of, writing
from surecell.base.harmless import harmless_line
from surecell.base.plurals import counted
from surecell.checker.core.forms import Claim
from surecell.cli import arguments, destinations, options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, about, print_json, showing_progress
from surecell.cli.verdicts import conclude
from surecell.game.games import Game


@click.command("coq")
@click.argument("file")
@click.option("-o", "--output", metavar="FILE.v", help="Where to keep the theorem and its proof.")
@click.option("--no-run", is_flag=True, help="Only write the theorem. This needs -o, and does not need Coq.")
@arguments.start_flags
@options.json_flag
def command(
    file: str, output: str | None, no_run: bool, game: Game | None, flags: RuleFlags, as_json: bool
) -> int:
    """Turn a certificate or a solution into a theorem, and have Coq check it.

    It takes up to 400,000 positions, 50,000 views of Klondike or 10,000 moves. For a larger certificate,
    use 'check --verified'.
    """
    from surecell import coq

    if no_run and output is None:
        raise click.UsageError("--no-run needs -o, or nothing would come of it")
    require_output(file, output)
    with showing_progress() as progress:
        theorem = coq.prove(
            arguments.source_of(file),
            game,
            flags.given,
            layout=flags.layout,
            run=not no_run,
            progress=progress,
        )
    if theorem.source is None:
        return conclude(theorem.report, as_json)
    if output is not None:
        with writing(output) as written:
            written.write(theorem.source.encode())

    stated, subject = f"Theorem {theorem.name} : {theorem.statement}.", theorem.report.game
    if as_json:
        fields = {"theorem": theorem.name, "statement": theorem.statement, "proved": bool(theorem)}
        print_json({"verdict": "valid", **about(subject), **fields})
    elif not theorem:
        click.echo(f"Wrote {name_of(str(output))}, which Coq has not checked:\n{stated}")
    else:
        outcome = {
            Claim.WINNABLE: "can be won",
            Claim.UNWINNABLE: "cannot be won",
            Claim.NO_SHORTER: f"has no win of under {counted(theorem.report.at_least or 0, 'move')}",
        }[theorem.report.claim]
        click.echo(f"Proved: {subject} {outcome}. Coq has checked this, and it assumes nothing:")
        click.echo(stated)
        if output is not None:
            again = shlex.join(["coqc", "-Q", str(theorem.library), "Surecell", output])
            click.echo(f"Wrote {name_of(output)}. To check it again: {harmless_line(again)}")
    return Status.YES


def require_output(file: str, output: str | None) -> None:
    """Refuse a name that coqc would refuse, and one that would lose the evidence."""
    if output is None:
        return
    if not re.fullmatch(r"[^\W\d][\w']*\.v", Path(output).name):
        raise InputError(f"{output}: Coq needs a name of letters, digits and _, such as Deal1.v")
    destinations.require_outputs(output, evidence=file)

"""`surecell extract`."""

import click

from surecell.base.errors import InputError
from surecell.base.files import name_of
from surecell.cli import arguments, destinations, options
from surecell.cli.output import Status, print_answer, print_json, showing_progress
from surecell.cli.verdicts import describe, result_fields


@click.command("extract", context_settings=arguments.TAKES_A_GAME)
@click.argument("folder", metavar="DIR", callback=arguments.refuse_flag)
@click.argument("deal", callback=arguments.refuse_flag)
@click.option("-o", "--output", metavar="FILE", help="Where to write it. A solution is otherwise printed.")
@click.option("--text", is_flag=True, help="Write a certificate in the text form rather than the binary one.")
@click.option(
    "--forcing/--no-forcing",
    default=None,
    help="Write a certificate as it is kept, which is the default, or search again for version 1.",
)
@options.json_flag
def command(
    folder: str, deal: str, output: str | None, text: bool, forcing: bool | None, as_json: bool
) -> int:
    """Take one deal's solution or certificate out of a sweep's folder. DEAL may be a game's id."""
    from surecell.sweep.extract import extract_evidence
    from surecell.sweep.folder import read_folder
    from surecell.sweep.rechecking import FaultyEvidenceError

    output = None if output == "-" else output
    destinations.require_outputs(output)
    try:
        with showing_progress() as progress:
            result = extract_evidence(folder, deal, forcing=forcing, progress=progress)
            if result.solution and output is not None:
                result.solution.save(output)
            if result.certificate and output is not None:
                result.certificate.save(output, text=text, progress=progress)
    except FaultyEvidenceError as error:
        named = deal if read_folder(folder).variant.listed else int(deal)
        fields = {"verdict": "invalid", "deal": named, "move": None, "reason": str(error)}
        print_answer(as_json, fields, f"Invalid: {error}.")
        return Status.NO
    if as_json:
        print_json(result_fields(result))
    elif result.verdict == "unknown":
        click.echo(f"{describe(result)} Nothing was written.")
    elif output is not None:
        click.echo(f"{describe(result)} Wrote {name_of(output)}.")
    elif result.solution:
        click.echo(f"{result.solution}# {describe(result)}")
    else:
        raise InputError(f"{result.game} is unwinnable, and its certificate needs a file: give -o FILE")
    return Status.UNKNOWN if result.verdict == "unknown" else Status.YES

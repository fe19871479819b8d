"""`surecell certify`."""

import click

from surecell.answers import solving
from surecell.base.files import name_of
from surecell.base.limits import Limits
from surecell.cli import arguments, destinations, options
from surecell.cli.applying import require_flags_apply
from surecell.cli.options import RuleFlags
from surecell.cli.output import CERTIFY_STATUS, print_answer, showing_progress
from surecell.cli.verdicts import describe, result_fields
from surecell.notation.solutions.conventions import Conventions


@click.command("certify", context_settings=arguments.TAKES_A_GAME)
@arguments.game_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to write the certificate.")
@click.option("--exact", is_flag=True, help="No blind classes: exactly the reachable positions.")
@click.option(
    "--forcing/--no-forcing",
    default=None,
    help="Force safe moves: a smaller certificate, of version 2."
    " The default, except with --exact or a patience.",
)
@click.option("--text", is_flag=True, help="Write the text form rather than the binary one.")
@arguments.opening_flags
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    game: str,
    output: str,
    exact: bool,
    forcing: bool | None,
    text: bool,
    after: str | None,
    conventions: Conventions,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Write and check a certificate that a game is unwinnable."""
    require_flags_apply(flags.rules, {"--forcing": forcing})
    asked = arguments.after_opening(arguments.read_game(game, flags, unseen=True), after, conventions)
    destinations.require_outputs(output, board=game, opening=after)
    with showing_progress(limits) as progress:
        result = solving.certify(asked, exact=exact, forcing=forcing, limits=limits, progress=progress)
        if result.certificate:
            result.certificate.save(output, text=text, progress=progress)
    written = f"Wrote {name_of(output)}." if result.certificate else "Nothing was written."
    print_answer(as_json, result_fields(result), f"{describe(result)} {written}")
    return CERTIFY_STATUS[result.verdict]

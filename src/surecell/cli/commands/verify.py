"""`surecell verify`."""

from collections import Counter
from itertools import chain

import click

from surecell.base.errors import InputError
from surecell.base.plurals import counted
from surecell.cli import arguments, destinations, options
from surecell.cli.applying import require_conventions_apply, require_flags_apply
from surecell.cli.options import RuleFlags
from surecell.cli.output import showing_progress, worst_status
from surecell.cli.verdicts import conclude
from surecell.game.games import Game
from surecell.notation.solutions.conventions import Conventions


@click.command("verify")
@click.argument("solution")
@click.option(
    "--expand", metavar="FILE", help="Write a valid solution here card by card, in Surecell's form."
)
@click.option(
    "--shortest", metavar="FILE", help="Valid only if this certificate shows that no win is shorter."
)
@click.option(
    "--plain", is_flag=True, help="Check that certificate in plain Python, so as not to trust Numba."
)
@arguments.start_flags
@options.convention_flags
@options.json_flag
def command(
    solution: str,
    expand: str | None,
    shortest: str | None,
    plain: bool,
    game: Game | None,
    flags: RuleFlags,
    conventions: Conventions,
    as_json: bool,
) -> int:
    """Replay a solution in any notation: a file, or moves such as '3a 72'.

    It may be Surecell's own form, standard notation (one solution or a catalogue), or the output of
    fc-solve or Patsolve. With `--expand -` the expansion is printed, and the verdict goes to standard error.
    """
    from surecell.answers.verifying import as_shortest, playthroughs

    if expand == "-" and as_json:
        raise InputError("--json and '--expand -' both want standard output")
    if expand is not None and expand != "-":
        destinations.require_outputs(expand, solution=solution, certificate=shortest)
    if solution == shortest == "-":
        raise InputError("the solution and the certificate cannot both come from standard input")
    found = playthroughs(
        arguments.opening_source(solution), game, flags.given, layout=flags.layout, conventions=conventions
    )
    if shortest is not None:
        first = next(found)
        require_flags_apply(first.game.rules, {"--shortest": shortest})
        found = chain([first], found)
        with showing_progress() as progress:
            certificate = arguments.source_of(shortest)
            found = iter([as_shortest(found, certificate, game, flags.given, progress, plain)])
    verdicts: Counter[str] = Counter()
    for each in found:
        require_conventions_apply(each.game.rules, conventions)
        if expand is not None and next(found, None):
            raise InputError("--expand takes one solution, but the file has several; pick one with --deal")
        if each.report and expand == "-":
            click.echo(str(each.solution), nl=False)
        elif each.report and expand is not None:
            each.solution.save(expand)
        conclude(each.report, as_json, err=expand == "-")
        verdicts[each.report.verdict] += 1
    if verdicts.total() > 1 and not as_json:
        counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in ("valid", "invalid", "unknown"))
        click.echo(f"{counted(verdicts.total(), 'solution')}: {counts}.")
    return worst_status(verdicts)

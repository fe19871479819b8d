"""`surecell solve`."""

import sys
from collections.abc import Callable
from functools import partial

import click
from click.core import ParameterSource

from surecell.answers import solving
from surecell.base.errors import InputError
from surecell.base.limits import Limits
from surecell.cli import arguments, destinations, options
from surecell.cli.applying import require_flags_apply
from surecell.cli.hardness import HardnessFlags, hardness_flags
from surecell.cli.options import RuleFlags
from surecell.cli.output import STATUS, print_json, showing_progress
from surecell.cli.verdicts import describe, result_fields
from surecell.notation.solutions.conventions import Conventions
from surecell.notation.writing.formats import FORMATS, require_format
from surecell.solver.options import ORDERS


@click.command("solve", context_settings=arguments.TAKES_A_GAME)
@arguments.game_argument
@click.option("-o", "--output", metavar="SOLUTION", help="Write the solution here instead of printing it.")
@click.option(
    "--format", "form", type=click.Choice(FORMATS), default="surecell", help="The solution's notation."
)
@click.option(
    "--certificate",
    metavar="FILE",
    help="Write the certificate here: that there is no win, or with --shortest, no shorter one.",
)
@click.option("--fast", is_flag=True, help="Take the first solution found rather than a short one.")
@click.option("--shortest", is_flag=True, help="Find a shortest solution, and certify that none is shorter.")
@click.option("--order", type=click.Choice(ORDERS), default="tuned", help="Which positions to try first.")
@click.option("--seed", type=int, default=0, metavar="N", help="Vary the search. One seed, one output.")
@hardness_flags
@arguments.opening_flags
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    game: str,
    output: str | None,
    form: str,
    certificate: str | None,
    fast: bool,
    shortest: bool,
    order: str,
    seed: int,
    rating: HardnessFlags,
    after: str | None,
    conventions: Conventions,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Find a solution, or prove that there is none.

    On a terminal it draws the board and lists the moves. Piped, or with --format or `-o -`, it prints
    a solution file.
    """
    has_format = click.get_current_context().get_parameter_source("form") != ParameterSource.DEFAULT
    is_drawn = sys.stdout.isatty() and output is None and not has_format
    output = None if output == "-" else output
    require_flags_apply(flags.rules, {"--shortest": shortest})
    require_format(flags.rules, form)
    rating.require_applies(flags.rules)
    asked = arguments.after_opening(arguments.read_game(game, flags), after, conventions)
    destinations.require_outputs(output, certificate, board=game, opening=after)
    if shortest:
        destinations.require_apart(output, certificate)
    with showing_progress(limits) as progress:
        result = solving.solve(
            asked, fast=fast, shortest=shortest, order=order, seed=seed, limits=limits, progress=progress
        )
    saves: list[Callable[[], None]] = []
    if result.solution and output is not None:
        saves.append(partial(result.solution.save, output, form))
    if (evidence := result.certificate or result.length_certificate) and certificate is not None:
        saves.append(partial(evidence.save, certificate))
    failures = destinations.failures_of(saves)
    rated = rating.rate(asked, limits, seed)
    words = [describe(result), *rated.lines]
    if as_json:
        print_json(result_fields(result) | ({"at_least": result.at_least} if shortest else {}) | rated.fields)
    elif is_drawn:
        from surecell.display.terminal import Screen, draw_solution

        draw_solution(Screen(asked.rules), result.game, result.solution.moves if result.solution else ())
        click.echo("\n".join(words))
    elif result.solution and output is None and form != "surecell":
        click.echo(result.solution.text(form), nl=False)
        click.echo("\n".join(words), err=True)
    elif result.solution and output is None:
        # The verdict is a comment, so that all that is printed is a solution file.
        click.echo(f"{result.solution}# " + "\n# ".join(words))
    else:
        click.echo("\n".join(words))
    if failures:  # Only now, or a solution that is printed would be lost with the certificate.
        raise InputError(failures)
    return rated.status(STATUS[result.verdict])

"""`surecell hint`."""

from functools import partial

import click

from surecell.base.errors import InputError
from surecell.base.files import name_of
from surecell.base.limits import Limits
from surecell.cli import arguments, destinations, options
from surecell.cli.applying import require_conventions_apply
from surecell.cli.hardness import HardnessFlags, hardness_flags
from surecell.cli.options import RuleFlags
from surecell.cli.output import STATUS, Status, print_json, showing_progress
from surecell.notation.solutions.conventions import Conventions


@click.command("hint", context_settings=arguments.TAKES_A_GAME)
@arguments.game_argument
@click.option(
    "-o",
    "--output",
    metavar="SOLUTION",
    help="Write a win that begins with the recommended move; in a lost game, the last win there was.",
)
@click.option("--certificate", metavar="FILE", help="In a lost game, write that of the first lost position.")
@click.option("--unseen", is_flag=True, help="Advise as if the columns' face-down cards were not known.")
@click.option("--seed", type=int, default=0, metavar="N", help="Vary the guesses. One seed, one output.")
@hardness_flags
@arguments.opening_flags
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    game: str,
    output: str | None,
    certificate: str | None,
    unseen: bool,
    seed: int,
    rating: HardnessFlags,
    after: str | None,
    conventions: Conventions,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Say which moves keep the game winnable, and which lose it.

    With --after, the moves played so far: if they have lost the game, it finds the one that did.
    The timeout is for all the moves together.

    Write ?? for a card that you have not seen. The hint is then the moves to try next, with an estimate,
    unless the game is lost whatever those cards are.
    """
    from surecell.answers.hinting import hint, is_unseen
    from surecell.cli.hints import hint_fields, show_hint

    rating.require_applies(flags.rules)
    require_conventions_apply(flags.rules, conventions)
    asked = arguments.read_game(game, flags, unseen=True)
    if rating.is_wanted and (unseen or is_unseen(asked)):
        raise InputError("--hardness needs every card, so it does not go with unseen ones")
    destinations.require_outputs(output, certificate, board=game, opening=after)
    destinations.require_apart(output, certificate)
    moves = arguments.opening_source(after) if after else None
    with showing_progress(limits) as progress:
        found = hint(
            asked,
            after=moves,
            conventions=conventions,
            unseen=unseen,
            seed=seed,
            limits=limits,
            progress=progress,
        )
    shown = found.loss or found
    win = found.sure_wins[0] if len(found.sure_wins) == 1 else shown.solution
    wanted = (output, win, "solution"), (certificate, shown.certificate, "certificate")
    destinations.save_all([partial(each.save, path) for path, each, _ in wanted if each and path is not None])
    for path, evidence, noun in wanted:
        if path is not None:
            click.echo(
                f"Wrote {name_of(path)}." if evidence else f"There is no {noun} to write to {name_of(path)}.",
                err=True,
            )
    rated = rating.rate(found.game, limits, seed)
    if as_json:
        print_json(hint_fields(found) | rated.fields)
    else:
        show_hint(found, asked)
        for line in rated.lines:
            click.echo(line)
    return rated.status(Status.UNKNOWN if found.reason else STATUS[found.verdict])

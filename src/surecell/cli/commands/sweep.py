"""`surecell sweep`."""

import click

from surecell.base.errors import InputError
from surecell.base.limits import Limits
from surecell.base.plurals import counted
from surecell.cli import arguments, options
from surecell.cli.censuses import deals_of, jobs_flag, print_census, print_census_json
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, showing_progress
from surecell.game.decks import DEALT_BY, DealtBy
from surecell.game.sources import is_deal_name
from surecell.notation.deal_lists import deals_typed, read_deals


@click.command("sweep", context_settings=arguments.TAKES_A_GAME)
@click.argument("typed", metavar="[DEALS]...", nargs=-1, callback=arguments.refuse_flag)
@click.option("--deals-from", metavar="FILE", help="Take the deal numbers from a list or a table in a file.")
@click.option(
    "--games-from",
    metavar="FILE",
    help="Take a game from each row of CSV or JSON lines: an id, with a deck, a position or a deal.",
)
@click.option("--dealt-by", type=click.Choice(DEALT_BY), help="How the decks of --games-from are laid out.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Draw this many of the deals at random.")
@click.option("--seed", type=int, metavar="S", help="Of the sample. One seed, one sample; the default is 0.")
@click.option("--short", is_flag=True, help="Keep short solutions, as solve finds them. Far slower.")
@click.option("--hardness", is_flag=True, help="Keep each game's ease too, for a report.")
@click.option("-o", "--output", metavar="DIR", help="Keep the evidence here, and resume from what is there.")
@jobs_flag
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler.")
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    typed: tuple[str, ...],
    deals_from: str | None,
    games_from: str | None,
    dealt_by: DealtBy | None,
    sample: int | None,
    seed: int | None,
    short: bool,
    hardness: bool,
    output: str | None,
    jobs: int | None,
    scheduler: str | None,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Give a checked verdict for each of many deals.

    DEALS is a range or a list, such as 1-32000 or 1,5,600-617. Another program's have a prefix:
    pysol:32000-32999.
    """
    from surecell.sweep.run import sweep_deals

    if output == "-":
        raise InputError("a sweep's evidence goes to a folder, not to '-'")
    if seed is not None and sample is None:
        raise InputError("--seed chooses a sample, so it needs --sample N")
    if [bool(typed), deals_from is not None, games_from is not None].count(True) != 1:
        raise InputError(
            "give either DEALS, such as 1-32000 or 1,5,600-617, or --deals-from FILE or --games-from FILE"
        )
    deals = () if games_from is not None else deals_asked_for(" ".join(typed), deals_from)
    with showing_progress(limits) as progress:
        census = sweep_deals(
            deals,
            flags.rules,
            layout=flags.layout,
            games_from=None if games_from is None else arguments.source_of(games_from),
            dealt_by=dealt_by,
            sample=sample,
            seed=seed or 0,
            short=short,
            hardness=hardness,
            folder=output,
            jobs=jobs,
            scheduler=scheduler,
            limits=limits,
            progress=progress,
        )
    if as_json:
        print_census_json(census, {"resumed": census.resumed})
    elif census.resumed:
        earlier = f"{counted(census.resumed, 'verdict')} came from {output}, and only an audit rechecks those"
        click.echo(f"Swept {deals_of(census.total, census)}; {earlier}.")
        print_census(census)
    else:
        kept = "" if output is None else f", and its evidence is in {output}"
        click.echo(f"Swept {deals_of(census.total, census)}; every verdict is checked{kept}.")
        print_census(census)
    return Status.UNKNOWN if census.unknown else Status.YES


def deals_asked_for(typed: str, deals_from: str | None) -> list[range] | str:
    if deals_from is not None:
        return read_deals(arguments.source_of(deals_from))
    return typed if is_deal_name(typed) else deals_typed(typed)

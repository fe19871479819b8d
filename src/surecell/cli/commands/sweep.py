"""`surecell sweep`."""

import re
from collections.abc import Sequence

import click

from surecell.base.errors import InputError
from surecell.base.files import name_of
from surecell.base.limits import Limits
from surecell.base.rereading import rereadable
from surecell.cli import arguments, options
from surecell.cli.censuses import deals_of, jobs_flag, print_census, print_census_json
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, counted, showing_progress
from surecell.notation.deal_lists import read_deal_list


@click.command("sweep")
@click.argument("span", metavar="[FIRST-LAST]", required=False)
@click.option("--deals-from", metavar="FILE", help="Take the deal numbers from a file, one to a line.")
@click.option("-o", "--output", metavar="DIR", help="Keep the evidence here, and resume from what is there.")
@jobs_flag
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler.")
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    span: str | None,
    deals_from: str | None,
    output: str | None,
    jobs: int | None,
    scheduler: str | None,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Give a checked verdict for each of many deals."""
    from surecell.sweep.run import sweep_deals

    if output == "-":
        raise InputError("a sweep's evidence goes to a folder, not to '-'")
    deals = deals_asked_for(span, deals_from)
    with showing_progress() as progress:
        census = sweep_deals(
            deals,
            flags.rules,
            layout=flags.layout,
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


def deals_asked_for(span: str | None, deals_from: str | None) -> Sequence[int]:
    if span is None and deals_from is not None:
        source = arguments.source_of(deals_from)
        with rereadable(source) as stream:
            return read_deal_list(stream, name_of(source))
    if span is None or deals_from is not None:
        raise InputError("give either a range FIRST-LAST or --deals-from FILE")
    match = re.fullmatch("([0-9]{1,15})(?:-([0-9]{1,15}))?", span)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise InputError(f"{span[:40]!r} is not a range of deals such as 1-32000")
    return range(int(match[1]), int(match[2] or match[1]) + 1)

"""`surecell sweep`."""

import re
from collections.abc import Sequence

import click

from surecell.cli import options
from surecell.cli.options import RuleFlags
from surecell.cli.output import Status, counted, print_json, showing_progress
from surecell.errors import InputError
from surecell.files import name_of, opened
from surecell.games import changed_rules
from surecell.limits import Limits
from surecell.notation.deal_lists import read_deal_list
from surecell.spec.lines import settings_of

FIRST_FEW = 10


@click.command("sweep")
@click.argument("span", metavar="[FIRST-LAST]", required=False)
@click.option("--deals-from", metavar="FILE", help="Take the deal numbers from a file, one to a line.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use. Default: all.")
@options.rule_flags
@options.limit_flags
@options.json_flag
def command(
    span: str | None,
    deals_from: str | None,
    jobs: int | None,
    flags: RuleFlags,
    limits: Limits,
    as_json: bool,
) -> int:
    """Give a checked verdict for each of many deals."""
    from surecell.sweep.run import sweep_deals

    deals = deals_asked_for(span, deals_from)
    with showing_progress() as progress:
        census = sweep_deals(deals, flags.rules, jobs=jobs, limits=limits, progress=progress)
    if as_json:
        counts = {"solved": census.solved, "unwinnable": census.unwinnable, "unknown": census.unknown}
        print_json({"rules": settings_of(census.rules), **counts})
    else:
        total = census.solved + len(census.unwinnable) + len(census.unknown)
        click.echo(f"Swept {counted(total, 'deal')}{changed_rules(census.rules)}; every verdict is checked.")
        click.echo(f"solved: {census.solved:,}")
        click.echo(f"unwinnable: {first_few(census.unwinnable)}")
        click.echo(f"unknown: {first_few(census.unknown)}")
    return Status.UNKNOWN if census.unknown else Status.YES


def deals_asked_for(span: str | None, deals_from: str | None) -> Sequence[int]:
    if span is None and deals_from is not None:
        source = options.source_of(deals_from)
        with opened(source) as stream:
            return read_deal_list(stream, name_of(source))
    if span is None or deals_from is not None:
        raise InputError("give either a range FIRST-LAST or --deals-from FILE")
    match = re.fullmatch("([0-9]{1,15})(?:-([0-9]{1,15}))?", span)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise InputError(f"{span[:40]!r} is not a range of deals such as 1-32000")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def first_few(deals: Sequence[int]) -> str:
    shown = ", ".join([*map(str, deals[:FIRST_FEW]), *(["..."] if len(deals) > FIRST_FEW else [])])
    return f"{len(deals):,} ({shown})" if deals else "0"

"""A census, in words and as JSON."""

import json
import sys
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from surecell.base.plurals import counted
from surecell.cli.output import assuming
from surecell.game.piles import places_of
from surecell.game.play import is_freecell
from surecell.game.settings import settings_of
from surecell.game.sources import PROGRAMS
from surecell.game.variants import whose_rules
from surecell.spec.patience import STOCK

if TYPE_CHECKING:
    from surecell.sweep.census import Census

FIRST_FEW = 10

jobs_flag = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use. Default: all."
)


def deals_of(count: int, census: "Census") -> str:
    """So many deals, with all that is not standard about them."""
    noun = f"{PROGRAMS[census.source].title} deal" if census.source else "game" if census.has_ids else "deal"
    return counted(count, noun) + whose_rules(census.rules, census.layout, even_freecell=bool(census.source))


def print_census(census: "Census", *, with_rate: bool = True) -> None:
    click.echo(f"solved: {census.solved:,}")
    click.echo(f"unwinnable: {first_few(census.unwinnable)}")
    click.echo(f"unknown: {first_few(census.unknown)}")
    if with_rate and census.win_rate is not None:
        from surecell.sweep.census import rate_words

        click.echo("win rate: {} (95% confidence: {})".format(*rate_words(census)))
    if census.knows_face_down_cards:
        click.echo(assuming(has_stock=STOCK in places_of(census.rules)).strip())


def first_few(deals: Sequence[int | str]) -> str:
    shown = ", ".join([*map(str, deals[:FIRST_FEW]), *(["..."] if len(deals) > FIRST_FEW else [])])
    return f"{len(deals):,} ({shown})" if deals else "0"


def print_census_json(census: "Census", fields: dict[str, Any], *, with_rate: bool = True) -> None:
    """One object, whose two lists are streamed, as they may not fit in memory."""
    fields = fields | {
        "rules": settings_of(census.rules),
        "layout": census.layout,
        "win_rate": census.win_rate if with_rate else None,
        "interval": census.interval if with_rate else (0.0, 1.0),
        "solved": census.solved,
    }
    if census.source:
        fields["source"] = census.source
    if not is_freecell(census.rules):
        fields["knows_face_down_cards"] = census.knows_face_down_cards
    sys.stdout.write(json.dumps(fields).removesuffix("}"))
    for key, deals in (("unwinnable", iter(census.unwinnable)), ("unknown", iter(census.unknown))):
        sys.stdout.write(f', "{key}": [')
        separator = ""
        while some := json.dumps(list(islice(deals, 4096)))[1:-1]:
            sys.stdout.write(separator + some)
            separator = ", "
        sys.stdout.write("]")
    sys.stdout.write("}\n")

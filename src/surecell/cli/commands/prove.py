"""`surecell prove`."""

import textwrap
from collections.abc import Mapping
from dataclasses import asdict
from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from surecell.base.errors import InputError
from surecell.base.plurals import counted
from surecell.base.processors import processor_count
from surecell.cli import options
from surecell.cli.output import STATUS, Status, print_json

if TYPE_CHECKING:
    from surecell.proofs.symbolic.obligation import Obligation, Outcome

MOST_JOBS_BY_DEFAULT = 4  # Each takes some hundreds of megabytes, and more would gain little.


@click.command("prove")
@click.argument("names", metavar="[OBLIGATION]...", nargs=-1)
@click.option("--list", "only_list", is_flag=True, help="List the obligations without proving them.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use. Default: up to 4.")
@options.json_flag
def command(names: tuple[str, ...], only_list: bool, jobs: int | None, as_json: bool) -> int:
    """Prove the rules with Z3 and CrossHair: every obligation, or those named."""
    if not all(find_spec(package) for package in ("z3", "crosshair")):
        raise InputError('prove needs Z3 and CrossHair: in a clone of Surecell, run pip install ".[proofs]"')
    from surecell.proofs.catalogue import OBLIGATIONS, prove, verdict_on

    chosen = chosen_from(OBLIGATIONS, names)
    if only_list:
        list_only(chosen, as_json)
        return Status.YES

    outcomes = []
    jobs = jobs or min(processor_count(), MOST_JOBS_BY_DEFAULT)
    for outcome in prove([obligation.name for obligation in chosen], jobs):
        outcomes.append(outcome)
        if not as_json:
            show(outcome)
    verdict, seconds = verdict_on(outcomes), sum(outcome.seconds for outcome in outcomes)
    if as_json:
        print_json({"verdict": verdict, "obligations": [asdict(outcome) for outcome in outcomes]})
    else:
        failed = [outcome.name for outcome in outcomes if outcome.verdict != "proved"]
        total = counted(len(outcomes), "obligation")
        click.echo(f"Proved {len(outcomes) - len(failed)} of {total} in {seconds:.0f} s of processor time.")
        if verdict != "proved":
            click.echo(f"Not proved: {', '.join(failed) or 'anything, as the list is empty'}.")
    return STATUS[verdict]


def chosen_from(obligations: Mapping[str, "Obligation"], names: tuple[str, ...]) -> list["Obligation"]:
    for name in names:
        if name not in obligations:
            raise InputError(f"there is no obligation {name[:40]!r}; 'surecell prove --list' names them")
    return [obligations[name] for name in dict.fromkeys(names or obligations)]


def list_only(obligations: list["Obligation"], as_json: bool) -> None:
    if as_json:
        keys = ("name", "claim", "bounds", "prover", "models")
        print_json({"obligations": [{key: getattr(each, key) for key in keys} for each in obligations]})
        return
    for obligation in obligations:
        click.echo(f"{obligation.name} ({obligation.prover})")
        describe(obligation)


def show(outcome: "Outcome") -> None:
    twins = counted(len(outcome.refuted_twins), "broken twin")
    click.echo(
        f"{outcome.name}: {outcome.verdict} ({outcome.prover}, {twins} refuted, {outcome.seconds:.1f} s)"
    )
    describe(outcome)
    if outcome.reason:
        detail(f"Why: {outcome.reason}")


def describe(about: "Obligation | Outcome") -> None:
    detail(about.claim)
    detail(f"Bounds: {about.bounds}.")
    if about.models:
        detail(f"Models: {'; '.join(about.models)}.")


def detail(text: str) -> None:
    click.echo(
        textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
    )

"""`surecell report`."""

import click

from surecell.base.files import name_of
from surecell.base.plurals import counted
from surecell.cli import destinations
from surecell.cli.censuses import jobs_flag
from surecell.cli.output import showing_progress, worst_status


@click.command("report")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    "outputs",
    required=True,
    multiple=True,
    metavar="FILE",
    help="Give it again for more files.",
)
@jobs_flag
def command(folders: tuple[str, ...], outputs: tuple[str, ...], jobs: int | None) -> int:
    """Audit sweeps, and write tables, a figure or a page of them all.

    FILE.csv has a row for each deal, and FILE.jsonl its start and moves too. FILE.md is a table of win rates,
    FILE.svg, .pdf or .png a figure of them, and FILE.html a page with both.
    """
    from surecell.sweep.reports.writing import report_sweeps

    for output in outputs:
        destinations.require_outputs(output)
    with showing_progress() as progress:
        audits = report_sweeps(folders, outputs, jobs=jobs, progress=progress)
    for name, audit in zip(map(name_of, folders), audits, strict=True):
        if audit.verdict == "invalid":
            click.echo(
                f"Invalid: {name} has {counted(audit.fault_count, 'fault')}. The first: {audit.faults[0]}."
            )
        elif audit.verdict == "unknown":
            asked = sum(last - first + 1 for first, last in audit.deals)
            click.echo(
                f"Unfinished: {name} has reached {audit.census.total:,} of its {counted(asked, 'deal')}."
            )
    verdicts = {audit.verdict for audit in audits}
    if "invalid" in verdicts:
        click.echo("Nothing was written.")
    else:
        deals, unknown = (
            sum(each.census.total for each in audits),
            sum(len(each.census.unknown) for each in audits),
        )
        about = f"{counted(deals, 'deal')} of {counted(len(audits), 'sweep')}"
        written = ", ".join(map(name_of, outputs))
        click.echo(f"Wrote {written}: {about}, with {unknown:,} unknown and every other verdict rechecked.")
    return worst_status(verdicts)

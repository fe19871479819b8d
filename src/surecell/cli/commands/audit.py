"""`surecell audit`."""

from typing import TYPE_CHECKING

import click

from surecell.base.files import name_of
from surecell.base.plurals import counted
from surecell.cli import options
from surecell.cli.censuses import FIRST_FEW, deals_of, jobs_flag, print_census, print_census_json
from surecell.cli.options import RuleFlags
from surecell.cli.output import showing_progress, worst_status

if TYPE_CHECKING:
    from surecell.sweep.audit import Audit

UNFINISHED = "the sweep is unfinished, so its table was not checked; run it again"


@click.command("audit")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True)
@click.option("--plain", is_flag=True, help="Run the checker as plain Python, so as not to trust Numba.")
@jobs_flag
@options.rule_flags
@options.json_flag
def command(folders: tuple[str, ...], plain: bool, jobs: int | None, flags: RuleFlags, as_json: bool) -> int:
    """Recheck the evidence of sweeps without the solver."""
    from surecell.sweep.audit import audit_sweep
    from surecell.sweep.folder import read_folders

    read_folders(folders)  # A mistyped name is refused before any long work.
    verdicts = set[str]()
    for folder in folders:
        with showing_progress() as progress:
            audit = audit_sweep(
                folder, flags.given, layout=flags.preset, plain=plain, jobs=jobs, progress=progress
            )
        if as_json:
            print_audit_json(audit, folder)
        else:
            if len(folders) > 1:
                click.echo("\n" * bool(verdicts) + f"{name_of(folder)}:")
            print_audit(audit)
        verdicts.add(audit.verdict)
    return worst_status(verdicts)


def print_audit_json(audit: "Audit", folder: str) -> None:
    fields: dict[str, object] = {
        "verdict": audit.verdict,
        "folder": folder,
        "start": None,
        "deal": None,
        "deals": audit.deals,
    }
    if not audit:
        fields |= {"move": None, "reason": str(audit.faults[0]) if audit.faults else UNFINISHED}
    faults = [fault._asdict() for fault in audit.faults]
    fields |= {"fault_count": audit.fault_count, "faults": faults}
    print_census_json(audit.census, fields, with_rate=bool(audit))


def print_audit(audit: "Audit") -> None:
    about = deals_of(sum(last - first + 1 for first, last in audit.deals), audit.census)
    if audit.deals and not audit.census.has_ids:
        first, last = audit.deals[0][0], audit.deals[-1][1]
        about += f" from {first} to {last}" if len(audit.deals) == 1 else f" between {first} and {last}"
    if audit.verdict == "valid":
        click.echo(f"Valid: {about}. The checker accepts all the evidence, and the table agrees with it.")
    elif audit.verdict == "unknown":
        click.echo(f"Unknown: {UNFINISHED}. Of its {about}, these stand so far:")
    else:
        click.echo(f"Invalid: {counted(audit.fault_count, 'fault')} in a sweep of {about}.")
        for fault in audit.faults[:FIRST_FEW]:
            click.echo(f"  {fault}")
        if audit.fault_count > FIRST_FEW:
            click.echo(f"  and {audit.fault_count - FIRST_FEW:,} more")
        click.echo("These stand:")
    print_census(audit.census, with_rate=bool(audit))

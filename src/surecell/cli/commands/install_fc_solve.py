"""`surecell install-fc-solve`."""

import click

from surecell.base.files import name_of
from surecell.cli.output import Status

BINDING_WARNING = (
    "Warning: PySolFC runs no program if its Python can import the freecell_solver binding."
    " If that is installed, uninstall it for PySolFC to use Surecell."
)


@click.command("install-fc-solve")
@click.argument("folder")
def command(folder: str) -> int:
    """Put an fc-solve launcher in FOLDER, for PySolFC and scripts.

    It takes effect where FOLDER comes first on PATH. Delete the file to undo it.
    """
    from surecell.kernels import jit
    from surecell.standin import launcher

    path = launcher.install(folder)
    click.echo(f"Wrote {name_of(path)}.")
    jit.fill_cache()  # PySolFC shows nothing while it waits, so no answer may have to compile first.
    programs = launcher.programs_on_path()
    if not programs or not programs[0].samefile(path):
        click.echo(f"To use it, put {name_of(path.parent)} first on PATH.")
    if real := launcher.real_fc_solve():
        click.echo(f"Games that Surecell does not play go to {name_of(real)}.")
    click.echo(BINDING_WARNING, err=True)
    return Status.YES

"""`surecell site`."""

import click

from surecell.base.files import name_of
from surecell.cli.output import Status, showing_progress


@click.command("site")
@click.option("-o", "--output", metavar="DIR", required=True, help="A new folder, or an earlier site.")
def command(output: str) -> int:
    """Write the page as static files for any web host.

    Needs node, npm and wasm-ld. The first run fetches Pyodide with npm, and compiles for a few minutes.
    """
    from surecell.web.publishing.site import write_site

    with showing_progress() as progress:
        site = write_site(output, progress=progress)
    size = f"{site.size / 1e6:.1f} MB, or {site.compressed_size / 1e6:.1f} MB compressed"
    click.echo(f"Wrote the site to {name_of(output)}: {size}.")
    return Status.YES

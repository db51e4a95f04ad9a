"""`factwhen data list` and `factwhen data fetch`."""

import os
import warnings
from pathlib import Path
from typing import Annotated

import typer

from factwhen.cli.options import DataOption
from factwhen.errors import FactwhenError

app = typer.Typer(help="List the public corpora, or download them.", rich_markup_mode=None)

Names = Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help="Some of the sources; all by default.")]


def _root(data: Path | None) -> Path | None:
    named = data or os.environ.get("FACTWHEN_DATA")
    return Path(named) if named else None


@app.command("list")
def list_sources(names: Names = None, data: DataOption = None) -> None:
    """Show each source with its credit and licence, and check the folder's copy against the checksums."""
    from factwhen.corpora.fetch import changed, missing, read_sources

    root = _root(data)
    for source in read_sources(names or ()):
        files = f"{len(source.files)}"
        if root:
            faults = {"missing": missing(source, root), "changed": changed(source, root)}
            files += ", " + (", ".join(f"{len(some)} {kind}" for kind, some in faults.items() if some) or "verified")
        typer.echo(source.path)
        typer.echo(f"  from     {source.repository} @ {source.revision}")
        typer.echo(f"  credit   {source.credit}\n  licence  {source.licence}\n  files    {files}")
        if source.unfetchable:
            typer.echo(f"  note     cannot be fetched: {source.unfetchable}")


@app.command("fetch")
def fetch_sources(
    names: Names = None,
    data: DataOption = None,
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="A server that has OWNER/REPOSITORY/archive/REVISION.tar.gz.")
    ] = "https://github.com",
) -> None:
    """Download the files that the folder lacks. After an interruption, the same command fetches the rest."""
    from factwhen.corpora.fetch import by_archive, changed, fetch, is_under, missing, read_sources

    if not (root := _root(data)):
        raise FactwhenError("name a folder for the corpora with --data or FACTWHEN_DATA")
    sources = read_sources(names or ())
    root.mkdir(parents=True, exist_ok=True)
    lacking = [source for source in sources if missing(source, root)]
    faults = [
        f"{root / file}: not the pinned file; delete it to fetch it again" for s in sources for file in changed(s, root)
    ]
    in_vain = [name for name in names or () if all(s.unfetchable for s in sources if is_under(s.path, name))]
    for source in (source for source in lacking if source.unfetchable):
        message = f"{source.path} cannot be fetched: {source.unfetchable}"
        if any(is_under(source.path, name) for name in in_vain):
            faults.append(message)
        else:
            warnings.warn(message, stacklevel=1)
    for group in by_archive([source for source in lacking if not source.unfetchable]):
        for source in group:
            typer.echo(f"Fetching {source.path}. Credit: {source.credit}. Licence: {source.licence}.", err=True)
        try:
            fetch(group, root, mirror)
        except FactwhenError as error:
            faults.append(str(error))
    if faults:
        more = f" ({len(faults) - 1} more faults: see factwhen data list)" * (len(faults) > 1)
        raise FactwhenError(faults[0] + more)
    verified = sum(len(source.files) - len(missing(source, root)) for source in sources)
    typer.echo(f"{verified} files in {root} match their checksums.", err=True)

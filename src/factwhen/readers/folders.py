"""Which files of a folder are documents."""

import re
from pathlib import Path

from factwhen.errors import FactwhenError
from factwhen.readers.registry import JSON, SUFFIXES, XML

_ABOUT_A_CORPUS = re.compile(r"(readme|licen[cs]e|copying|notice)(\.|$)", re.IGNORECASE)
_NO_DOCUMENT = re.compile(r"\.(png|jpe?g|gif|svg|webp|ico|mp[34]|wav|mov|css|js|db|ini|dtd|xsd)")


def unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _suffix(path: Path) -> str:
    """Apple Mail exports a mailbox as a folder, in which it is the file `mbox`."""
    return ".mbox" if path.name == "mbox" else unpacked(path).suffix.lower()


def files_in(path: Path, *, labelled: bool = False) -> tuple[list[Path], list[str]]:
    """A file itself, or those of a folder that can be read, at any depth; and a note on those that are passed over."""
    if not path.is_dir():
        return [path], []
    visible = sorted(
        file
        for file in path.rglob("*")
        if (file.is_symlink() or not file.is_dir())
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )
    # A saved web page keeps its frames and scripts in a folder beside it.
    assets = {
        file.with_name(f"{file.stem}{end}") for file in visible for end in ("_files", "_file") if ".htm" in file.suffix
    }
    visible = [file for file in visible if assets.isdisjoint(file.parents)] if assets else visible
    readable = [file for file in visible if _suffix(file) in SUFFIXES]
    marked = any(_suffix(file) in (*XML, *JSON) for file in readable)
    in_xml = {file.with_suffix("") for file in readable if _suffix(file) in XML}

    def accompanies(file: Path) -> bool:
        is_copy = _suffix(file) == ".txt" and not in_xml.isdisjoint((file, file.with_suffix("")))
        is_about = labelled or is_copy or _ABOUT_A_CORPUS.match(file.name)
        return bool(marked and _suffix(file) not in (*XML, *JSON) and is_about)

    passed_over = {
        "as it seems to be a corpus's readme, its licence or a copy of a text": [*filter(accompanies, readable)],
        "as its suffix is not one that is read, or it is a link to a folder": [
            file
            for file in visible
            if _suffix(file) not in SUFFIXES and not _NO_DOCUMENT.fullmatch(_suffix(file))
            if not _ABOUT_A_CORPUS.match(file.name)
        ],
    }
    if not (files := [file for file in readable if not accompanies(file)]):
        raise FactwhenError(f"{path}: no file in this folder ends in {', '.join(SUFFIXES)}")
    return files, [
        f"{left[0]}{f' and {len(left) - 1} more' * (len(left) > 1)}: passed over, {why}"
        for why, left in passed_over.items()
        if left
    ]

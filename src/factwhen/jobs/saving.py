"""Writing results so that a failed run leaves what was there before."""

import secrets
import shutil
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO, cast

from factwhen.errors import FactwhenError


@contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[TextIO]:
    """A file to write, which takes the place of `path` only when it is complete. Until then it is in `drafts`."""
    opening = partial(Path.open, mode="w", encoding="utf-8", errors="backslashreplace", newline="\n")
    if path.exists() and not path.is_file():  # a device or a pipe
        with opening(path) as file:
            yield cast(TextIO, file)
        return
    target = path.resolve()
    draft = drafts / ".draft" if drafts else target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        with opening(draft) as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield cast(TextIO, file)
        put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


def fill_folder(
    folder: Path, files: Iterable[tuple[str, Path, str]], inputs: Iterable[Path], scratch: Path | None = None
) -> None:
    """Write each (source's place, name, content) under `folder`. They appear when all are ready."""
    is_new, protected = not folder.exists(), {path.resolve() for path in inputs}
    written: dict[str, tuple[str, Path]] = {}
    folder.mkdir(exist_ok=True)
    try:
        with TemporaryDirectory(prefix=".", suffix=".partial", dir=scratch or folder) as drafts:
            for place, name, content in files:
                # Windows and macOS take names that differ in case for one.
                if (key := str(name).casefold()) in written:
                    name = name.with_stem(f"{name.stem}~{len(written) + 1}")
                    warnings.warn(f"{place}: {written[key][0]} has its name, so it is saved as {name}", stacklevel=2)
                    key = str(name).casefold()
                if (folder / name).resolve() in protected:
                    raise FactwhenError(f"{folder / name}: the output would overwrite an input")
                Path(drafts, str(len(written))).write_bytes(content.encode())
                written[key] = place, folder / name
            for number, (_, target) in enumerate(written.values()):
                target.parent.mkdir(parents=True, exist_ok=True)
                put_in_place(Path(drafts, str(number)), target)
    finally:
        if is_new:
            with suppress(OSError):  # it is not empty
                folder.rmdir()

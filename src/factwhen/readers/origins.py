"""Where a document came from, and what it is called."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

_MAX_NAME = 200
"""Bytes. File systems allow 255."""


@dataclass(frozen=True)
class Origin:
    """A file, a message of a mailbox, or an attachment."""

    place: str
    name: Path
    """What a file of its results is called, before its suffix is settled."""
    title: str = ""
    """What its owner called it, which may hold its date."""
    meta: Mapping[str, str] = field(default_factory=dict)
    """What an attachment knows of its mail."""
    depth: int = 0
    """How many messages it lies within."""

    def message(self, line: int) -> "Origin":
        name = self.name.with_name(f"{_safe(self.name.stem)}-{line}.eml")
        return replace(self, place=f"{self.place}:{line}", name=name, title="")

    def name_of_record(self, line: str, id: str | int | None) -> Path:
        stem = ("" if id is None else _safe(str(id))) or _safe(f"{self.name.stem}-{line}")
        return self.name.with_name(f"{stem}.jsonl")

    def attachments(self, titles: Iterable[str], date: str | None) -> Iterator["Origin"]:
        """The mail's date says when they were sent, which may be years after they were written."""
        meta = {"attached_to": self.place} | ({"mail_date": date} if date else {})
        places: Counter[str] = Counter()
        stems: Counter[str] = Counter()
        for title in titles:
            own = Path(re.sub(r"(?i)\.gz$", "", re.sub(r"[^\w.-]", "_", title)).lstrip(".") or "attachment")
            stem = _numbered(f"{_safe(self.name.stem, 160)}-{_safe(own.stem, 60)}", stems)
            name = self.name.with_name(stem + own.suffix[:10])
            yield Origin(f"{self.place}/{_numbered(title, places)}", name, title, meta, self.depth + 1)


def _safe(name: str, size: int = _MAX_NAME) -> str:
    """An id or an attachment's name is someone's text, and must not lead out of the output's folder."""
    return re.sub(r"[^\w.-]", "_", name).lstrip(".").encode(errors="replace")[:size].decode(errors="ignore")


def _numbered(name: str, seen: Counter[str]) -> str:
    seen[name.lower()] += 1
    return f"{name}~{count}" if (count := seen[name.lower()]) > 1 else name

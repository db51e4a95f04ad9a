"""TimeSET: the events of a Wikinews article that belong on its timeline, with their arguments.

An argument is the entity's fullest mention, wherever in the article that stands. No place is marked.
`meta["only_key"]` says that the events are the article's key ones, and that it has others.
"""

from pathlib import Path

from factwhen.corpora.brat import read_frames
from factwhen.document import Document, Event, Participant, Role

_ROLES = {"ARG0": Role.AGENT, "ARG1": Role.PATIENT}


def read_timeset(root: Path, folder: str) -> list[Document]:
    return [_read(path) for path in sorted((root / "timeset" / folder).iterdir()) if path.suffix == ".ann"]


def _read(path: Path) -> Document:
    text = path.with_suffix(".txt").read_bytes().decode()
    events = []
    for frame in read_frames(path):
        participants = (
            Participant(role, *spans[0], text[slice(*spans[0])])
            for label, spans in frame.roles
            for prefix, role in _ROLES.items()
            if label.startswith(prefix)
        )
        start, end = frame.trigger[0]
        in_order = tuple(sorted(participants, key=lambda participant: participant.start))
        events.append(Event(start, end, text[start:end], participants=in_order))
    events.sort(key=lambda event: event.start)
    return Document(text, id=path.stem, lang="en", events=tuple(events), meta={"only_key": True})

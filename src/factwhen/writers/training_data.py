"""Corrected entries as labels to train on.

A recipe takes whatever an event of its file lacks for "none". So each layer has a file of its own, which holds only the
events for which a reviewer vouched for that layer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from factwhen.chronology.entries import Amendment, Entry
from factwhen.chronology.mentions import Mention, Work
from factwhen.document import Status
from factwhen.formats.cells import encodable
from factwhen.formats.results import Record, json_line, to_record

Labels = Iterator[tuple[Mention, Record]]


def _is_vouched(entry: Entry, amendment: Amendment) -> bool:
    return amendment in entry.corrected or Amendment.CONFIRMED in entry.corrected


def _status(entry: Entry) -> Labels:
    """Where accounts differ, a new status chooses between them, and says nothing of how the cited one reads."""
    cited = entry.reviewed[0]
    is_unanimous = all(own.event.status in (cited.event.status, None) for own in entry.mentions)
    if entry.status and _is_vouched(entry, Amendment.STATUS) and (is_unanimous or cited.event.status == entry.status):
        yield cited, {"status": entry.status}


def _statement(entry: Entry) -> Labels:
    cited = entry.reviewed[0]
    if _is_vouched(entry, Amendment.STATEMENT) and cited is entry.mentions[0] and entry.statement != cited.quote:
        yield cited, {"statement": entry.statement}


def _anchors(entry: Entry) -> Labels:
    """The ranker chooses among a document's dates, so a date from elsewhere would teach it that there is none."""
    if not (anchor := entry.anchor):
        yield from [(entry.reviewed[0], {})] * (Amendment.DATE in entry.corrected)
        return
    dating = next((own for own in entry.reviewed if own.event is entry.event), entry.reviewed[0])
    giving = [
        (abs(timex.start - dating.event.start), i)
        for i, timex in enumerate(dating.document.timexes)
        if anchor.value in (timex.value, timex.value.partition("T")[0])
    ]
    if _is_vouched(entry, Amendment.DATE) and "X" not in anchor.value and (giving or anchor.value == dating.written):
        label = {"value": anchor.value, "timex": min(giving)[1] if giving else None}
        yield dating, {"denial_time": label} if entry.status == Status.DENIED else {"anchors": [label]}


LAYERS: dict[str, Callable[[Entry], Labels]] = {"status": _status, "statement": _statement, "anchors": _anchors}


def training_files(entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """The name and the content of each layer's JSONL."""
    for layer, labels_of in LAYERS.items():
        events: dict[Work, list[Record]] = defaultdict(list)
        labels = (label for entry in entries for label in labels_of(entry))
        for mention, label in sorted(labels, key=lambda own: own[0].rank):
            events[mention.work].append({"start": mention.event.start, "end": mention.event.end} | label)
        records = (
            to_record(replace(work.document, events=(), meta={})) | {"events": own} for work, own in events.items()
        )
        yield f"{layer}.jsonl", encodable("".join(map(json_line, records)))

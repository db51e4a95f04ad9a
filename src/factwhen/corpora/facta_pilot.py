"""The tweets of the FacTA 2016 pilot task. For measuring only: their licence is non-commercial."""

from collections import defaultdict
from pathlib import Path

from factwhen.document import Document, Event
from factwhen.formats.xml.attributes import read_profile


def read_facta_pilot(root: Path) -> list[Document]:
    """None if the folder lacks them, since they cannot be fetched."""
    folder = root / "facta2016_pilot_dev"
    if not folder.exists():
        return []
    tweets = dict(line.decode().split("\t", 1) for line in (folder / "tweets.tsv").read_bytes().splitlines())
    events: dict[str, list[Event]] = defaultdict(list)
    for line in (folder / "gold.tsv").read_text(encoding="utf-8").splitlines():
        tweet, start, end, _, polarity, certainty, time = line.split("\t")
        words = tweets[tweet][int(start) : int(end)]
        events[tweet].append(Event(int(start), int(end), words, **read_profile(certainty, time, polarity)))
    return [Document(text, id=tweet, lang="it", events=tuple(events[tweet])) for tweet, text in tweets.items()]

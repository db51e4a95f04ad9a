"""PolNeAR: attributions in political news. An "event" here is a whole stretch of what someone says or thinks."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from factwhen.corpora.brat import Frame, read_frames
from factwhen.document import Document, Event, Source, Span, Status

_SPEECH = re.compile(
    r"""\b(?:
        (?:say|tell|ask|call|add|report|suggest|tweet|retweet|respond|explain|claim|warn|vow|recall|insist|mention
        |post|blast|predict|dismiss|confirm|comment|attack|address|admit|condemn|complain|stress|echo|rail|discuss
        |answer|email|repeat|assert|mock|speak|request|remind|remark|tout|thank|recount|boast|threaten|lament|shout
        |hint|chant|caution|assail|applaud|bemoan|yell|inform|label|liken|dub|interject|contend|maintain|demand|quip
        |proclaim|recommend|reveal|publish|question|talk|offer|express|point|portray|highlight|disavow|counter|credit
        |affirm|exclaim|boo|cheer|hail|insult|rebut|list|show|find|read|forecast|project|document|detail|laud|lash
        )(?:s|es|ed|ing|[a-z]ed|[a-z]ing)?
      | (?:not|stat|announc|argu|describ|criticiz|declin|accus|declar|acknowledg|cit|propos|urg|conclud|promis|prais
        |pledg|denounc|charg|blam|challeng|assur|reiterat|voic|jok|invok|conced|emphasiz|outlin|estimat|alleg|disclos
        |articulat|speculat|quot|apologiz|rebuk|lambast|derid|mus|disput|congratulat|allud|continu|indicat|endors
        |advis|observ|characteriz|releas|issu|writ|titl|rul|advocat)(?:e|es|ed|ing)
      | (?:den|repl|decr|testif|clarif|impl)(?:y|ies|ied|ying)
      | (?:slam|brag|refer|defend)(?:s|ed|ing|[a-z]ed|[a-z]ing)?
      | said|told|wrote|written|spoke|spoken|shown|found|according|per|reportedly|allegedly|went\ on|put\ it
      | (?:statement|interview|message|speech|letter|word|response|argument|announcement|assertion|allegation
        |accusation|criticism|critique|complaint|suggestion|contention|denial|admission|quotation)s?
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
"""The cues of speech and writing in the training split. The others are of beliefs, wishes, intentions and knowledge."""
_APPOSITION = re.compile(r", (?:an?|the|who|whose|which|one|\d+,?)(?: |$)| (?:[—–]|--?) | \(| who ")


def read_polnear(root: Path, split: str) -> list[Document]:
    """Of an article that several people labelled, the first labelling."""
    labellings: dict[str, Path] = {}
    for path in sorted((root / "polnear" / split / "attributions").iterdir()):
        labellings.setdefault(path.stem.rpartition("_")[0], path)
    documents = []
    for name, path in labellings.items():
        text = (root / "polnear" / split / "text" / f"{name}.txt").read_bytes().decode()
        events = {(event.start, event.end): event for frame in read_frames(path) for event in _events(text, frame)}
        in_order = tuple(events[span] for span in sorted(events))
        documents.append(Document(text, id=name, lang="en", date=name.split("_")[1], events=in_order))
    return documents


def _events(text: str, frame: Frame) -> Iterator[Event]:
    cues, sources, contents = (
        _stretches(text, (span for role, spans in frame.roles if role.startswith(name) for span in spans))
        for name in ("Cue", "Source", "Content")
    )
    cue = " ".join(text[start:end] for start, end in cues)
    is_quoted = any(text[start] in '"“' for start, _ in contents)
    is_speech = is_quoted or _SPEECH.search(cue) or not any(map(str.isalpha, cue))
    source = None
    if sources:
        start, end = sources[0]
        words = _APPOSITION.split(text[start:end])[0].rstrip(", ")
        source = Source(start, start + len(words), words)
    for start, end in contents:
        yield Event(
            start, end, text[start:end], status=Status.CLAIMED if is_speech else Status.UNCERTAIN, source=source
        )


def _stretches(text: str, spans: Iterable[Span]) -> list[Span]:
    """Without the space around them. Those that only a space parts are one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if words := text[start:end].strip():
            first = text.index(words, start)
            last = first + len(words)
            if joined and not text[joined[-1][1] : first].strip(" "):
                first, last = joined[-1][0], max(joined.pop()[1], last)
            joined.append((first, last))
    return joined

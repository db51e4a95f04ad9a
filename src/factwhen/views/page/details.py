"""What the page says of a mention on hover or focus, and which words it lights."""

from collections.abc import Iterable

from factwhen.chronology.mentions import Mention
from factwhen.chronology.rows import marked_if_inferred
from factwhen.chronology.spoken_dates import spoken_date
from factwhen.chronology.wording import is_denied, participants_in_words, source_in_words, worded_bounds
from factwhen.document import Anchor, Bound, Document, Event, Source, Timex
from factwhen.formats.results import Record
from factwhen.views.page.articles import Units
from factwhen.views.verdict import verdict


def details_of(mention: Mention, units: Units) -> Record:
    document, event = mention.document, mention.event
    dates: list[Anchor | Bound] = [*filter(None, (*event.anchors, event.denial_time)), *event.bounds]

    def spans(words: Iterable[Source | Timex]) -> list[tuple[int, int]]:
        return [(units(own.start), units(own.end)) for own in words]

    return {
        "facts": {name: words for name, words in _facts(document, event).items() if words},
        "lit": {
            "source": spans(filter(None, [event.source])),
            "date": spans(document.timexes[own.timex] for own in dates if own.timex is not None),
        },
        "cues": event.cues and [(units(own.start), units(own.end), own.effect) for own in event.cues],
    }


def _facts(document: Document, event: Event) -> dict[str, str | None]:
    def grounded(words: str, date: Anchor | Bound) -> str:
        grounds = "the document’s date" if date.timex is None else f"“{document.timexes[date.timex].text}”"
        return f"{words}, from {grounds}" + ("" if date.confidence is None else f", {date.confidence:.0%} sure")

    def dated(date: Anchor) -> str:
        own = spoken_date(date, document, event.start)
        words = f"not {own.as_phrase}" if is_denied(event) else own.words
        return grounded(marked_if_inferred(words, date.stated is False), date)

    bounds = worded_bounds(
        document, event, event.bounds, is_denied(event), lambda own: spoken_date(own, document, event.start).as_object
    )
    source = source_in_words(document, event)
    return {
        "Statement": event.statement,
        "Source": source,
        **{role.capitalize(): words for role, words in participants_in_words(document, event).items()},
        "When": "; ".join(map(dated, filter(None, (*event.anchors, event.denial_time)))),
        "Bounds": "; ".join(map(grounded, bounds, event.bounds)),
        "Source’s view" if source else "Factuality": event.factuality and verdict(event).replace("_", "-"),
        "Confidence": None if event.confidence is None else f"{event.confidence:.0%}",
        "Score": None if event.score is None else f"{event.score:+.1f} (-3 to +3)".replace("-", "−"),
    }

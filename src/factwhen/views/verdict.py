"""Which events a view shows, and their factuality in words."""

from factwhen.document import Certainty, Document, Event, Factuality, Polarity, Time


def has_verdicts(document: Document) -> bool:
    """False for the results of a model without a profile layer. One with it gives even "no status" a confidence."""
    return any(event.status or event.factuality or event.confidence is not None for event in document.events or ())


def shown_events(document: Document) -> list[Event]:
    """Without the mentions of no situation, if the model could tell them."""
    is_judged = has_verdicts(document)
    return [event for event in document.events or () if event.status or not is_judged]


def verdict(event: Event) -> str:
    """The value and, for a non-factual event, what makes it so."""
    if event.factuality != Factuality.NON_FACTUAL:
        return event.factuality or "none"
    reasons = {
        "probable": event.certainty == Certainty.PROBABLE,
        "possible": event.certainty == Certainty.POSSIBLE,
        "future": event.time == Time.FUTURE,
        "negated": event.polarity == Polarity.NEGATIVE,
    }
    return f"{event.factuality} ({', '.join(word for word, holds in reasons.items() if holds) or 'underspecified'})"

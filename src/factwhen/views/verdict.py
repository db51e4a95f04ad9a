"""An event's factuality in words."""

from factwhen.document import Certainty, Event, Factuality, Polarity, Time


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

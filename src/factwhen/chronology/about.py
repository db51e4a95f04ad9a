"""Whether a person or a thing takes part in an event."""

from collections.abc import Callable

from factwhen.chronology.mentions import Mention


def is_about(name: str) -> Callable[[Mention], bool]:
    return lambda mention: any(name.lower() in (own.name or own.text).lower() for own in mention.event.participants)

"""Whether a person or a thing takes part in an event: by its name, a short form of that, or a pronoun."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from factwhen.chronology.mentions import Mention, Work
from factwhen.chronology.vocabulary import vocabulary
from factwhen.document import Event, Participant, Role, Source, Status
from factwhen.errors import FactwhenError
from factwhen.languages.language import is_one_of

_TOKEN = re.compile(r"[^\W_]+")
_NAME = re.compile(r"(?<!\w)[^\W\d_a-zà-ÿ][\w-]*(?:\.?[ ][^\W\d_a-zà-ÿ][\w-]*)*")
_FORMS = {"inc", "corp", "corporation", "co", "company", "ltd", "llc", "plc", "spa", "srl", "ag", "sa", "group"}
_TITLES = {"mr", "mrs", "ms", "dr", "sig", "dott", "the", "il", "la", "lo", "l"}
_REACH = 2
"""Sentences over which a pronoun is taken to keep its subject."""


def _folded(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return _TOKEN.findall(bare.casefold())


def _telling(text: str) -> list[str]:
    words = _folded(re.sub(r"(?<=\b\w)\.(?=\w\b)", "", text))
    return [word for word in words if word not in _FORMS | _TITLES] or words


@dataclass(frozen=True)
class _Name:
    words: tuple[str, ...]

    def is_in(self, text: str) -> bool:
        own, size = _telling(text), len(self.words)
        return any(tuple(own[i : i + size]) == self.words for i in range(len(own)))

    def forms_in(self, work: Work) -> list["_Name"]:
        """In a document: its initials or what they stand for, and a word of it that no other name there has."""
        names = {tuple(_telling(found)) for quote in work.quotes for found in _NAME.findall(quote)}
        if len(self.words) == 1:
            return [self, *(_Name(own) for own in names if len(own) > 1 and (_initials(own),) == self.words)]
        whole = [own for own in names if own[-1:] == self.words[-1:] and set(self.words) <= set(own)]
        if not (whole or any(map(self.is_in, work.quotes))):
            return [self]
        forms = [self, *map(_Name, whole), *([_Name((_initials(self.words),))] * ((_initials(self.words),) in names))]
        return forms + [_Name((word,)) for word in (self.words[0], self.words[-1]) if self._owns(word, names)]

    def _owns(self, word: str, names: set[tuple[str, ...]]) -> bool:
        """Not if the document has a namesake: "Ann Dunn" beside "Bob Dunn"."""
        known = vocabulary()
        others = (own for own in names if word in own and len(own) > 1 and not set(self.words) <= set(own))
        rivals = (
            each for own in others for each in own if each != word and not known.is_usual[known.rows.get(each, 0)]
        )
        return (word,) in names and not word.isdigit() and not any(rivals)


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words)


def is_about(name: str) -> Callable[[Mention], bool]:
    """It must be an agent or a patient, or a part of one, the event's place, or who claims or denies it."""
    if not isinstance(name, str) or not _folded(name):
        raise FactwhenError(f"a name needs a letter or a digit, and {str(name)[:40]!r} has none")
    wanted = _Name(tuple(_telling(name)))
    events_in = cache(lambda work: {(event.start, event.end) for event in _events_of(wanted, work)})
    return lambda mention: (mention.event.start, mention.event.end) in events_in(mention.work)


def _events_of(wanted: _Name, work: Work) -> Iterator[Event]:
    """A pronoun with no name stands for the last subject that was named, if that is near."""
    forms, wording = wanted.forms_in(work), work.language.wording
    events = sorted(work.document.events or (), key=lambda event: event.start)
    has_roles = any(event.participants for event in events)

    def names(text: str) -> bool:
        return any(form.is_in(text) and (form is wanted or not text.islower()) for form in forms)

    def is_it(party: Participant | Source) -> bool:
        return names(party.name or party.text) or (is_bare(party) and sentence - subject_at <= _REACH)

    def is_bare(party: Participant | Source) -> bool:
        return not party.name and is_one_of(party.text, wording.stand_ins)

    subject_at = -_REACH - 1
    for event in events:
        sentence = work.sentence_at(event.start)
        parties = [own for own in event.participants if own.role != Role.CONTENT]
        # What someone alleges or denies is a part of their story, as what they merely report is not.
        voices = [event.source] if event.source and event.status in (Status.CLAIMED, Status.DENIED) else []
        if any(map(is_it, parties)) or any(map(is_it, voices)) if has_roles else names(work.quotes[sentence]):
            yield event
        subject = next((own for own in parties if own.role != Role.PLACE and own.end <= event.start), None)
        if subject and is_it(subject):
            subject_at = sentence
        elif subject and _NAME.search((subject.name or subject.text)[1:] if " " in subject.text else subject.text):
            subject_at = -_REACH - 1

"""How likely each mention is to belong on a chronology of its document."""

from collections.abc import Iterator

import numpy as np

from factwhen.chronology.network import chances, read_network
from factwhen.chronology.passages import NOTHING, TITLE, WHOLE, Part, Passage
from factwhen.chronology.periods import DAY, place_of
from factwhen.chronology.vocabulary import LEARNED, WORD, vocabulary, word_of
from factwhen.document import BlockKind, Event, Role, Status
from factwhen.model.runtime import Floats

KEY = "key.npz"
_LEADING = 24
"""So many numbers of a vector serve for the words around an event."""


def weights_of(passage: Passage) -> Floats:
    return chances(read_network(LEARNED / KEY).logits(traits_of(passage)))


def traits_of(passage: Passage) -> Floats:
    """A row for each event."""
    vectors, parts, work, events = passage.vectors(), passage.parts, passage.work, passage.events
    words, lines = vectors[parts[:, Part.EVENT]], vectors[parts[:, Part.STATEMENT]]
    sentences = np.array([work.sentence_at(event.start) for event in events])
    together = sentences[:, None] == sentences
    others = ~np.eye(len(events), dtype=bool)
    same = (passage.heads[:, None] == passage.heads) & others
    alike, told_alike = (words @ words.T) * others, (lines @ lines.T) * ~together
    earlier = np.tri(len(events), k=-1, dtype=bool)
    masses = np.add.reduceat(passage.weights, passage.starts)
    names = np.add.reduceat(passage.is_name.astype(np.float32), passage.starts)
    in_title = np.isin(passage.stems, passage.stems[passage.phrases == TITLE])
    titled = np.add.reduceat(passage.weights * in_title, passage.starts) / masses.clip(min=1e-6)
    own = np.array([list(_own_traits(passage, event)) for event in events], dtype=np.float32)
    starts = np.array([event.start for event in events])
    columns = [
        *((parts[:, part] != NOTHING) for part in (Part.AGENT, Part.PATIENT, Part.PLACE)),
        *(np.log1p(each[parts[:, : Part.TITLE]]) for each in (masses, names, titled)),
        *((vectors @ vectors[whole])[parts[:, : Part.TITLE]] for whole in (TITLE, WHOLE)),
        *(np.log1p(each.sum(1)) for each in (same, same & earlier, together, together & earlier, alike > 0.5)),
        *(each.max(1) for each in (alike, told_alike, alike * told_alike, alike * (sentences <= 1))),
        *(np.log1p(sentences), sentences / len(work.sentences), sentences == 0, sentences == 1),
        np.full(len(events), np.log1p(len(work.document.events or ()))),
        *(np.log1p(_inside(passage, role, starts)) for role in (Role.CONTENT, Role.PATIENT, Role.AGENT)),
        own,
        together @ own / together.sum(1, keepdims=True),
        own.mean(0, keepdims=True).repeat(len(events), 0),
        words,
        *(each[:, :_LEADING] for each in (lines, *(vectors[parts[:, part]] for part in (Part.AGENT, Part.PATIENT)))),
        vectors[WHOLE, None, :_LEADING].repeat(len(events), 0),
        _neighbouring(passage),
    ]
    return np.column_stack(columns).astype(np.float32)


def _own_traits(passage: Passage, event: Event) -> Iterator[float]:
    document, date = passage.work.document, event.when
    yield from (event.status == status for status in (*Status, None))
    yield from ((event.score or 0) / 3, event.confidence or 0, event.source is not None, bool(event.bounds))
    yield any(own.role == Role.CONTENT for own in event.participants)
    place = date and place_of(date, document.date)
    yield from (date is not None, bool(date and date.stated), (date and date.confidence) or 0)
    yield bool(date and date.timex is None)
    yield from (bool(place and place.length < limit * DAY) for limit in (0.5, 1, 40, 400))
    block = document.block_at(event.start)
    yield from (bool(block and block.kind == kind) for kind in BlockKind)
    start, end = passage.work.sentences[passage.work.sentence_at(event.start)]
    before = document.text[max(start, event.start - 400) : event.start]
    yield from (bool(block and start - block.start < 8), np.log1p(len(before)) / 4, np.log1p(end - start) / 4)
    yield from (before.count('"') % 2 + before.count("“") - before.count("”") > 0, min(before.count(","), 3) / 3)
    yield from (event.text[:1].isupper(), event.text.endswith(("ed", "ò", "ato", "ata", "uto", "ito")))
    yield from (event.text.endswith(("ing", "ndo")), event.text.endswith(("are", "ere", "ire")))


def _inside(passage: Passage, role: Role, starts: np.ndarray) -> np.ndarray:
    """In how many other events' participants of this role each event stands."""
    spans = [(own.start, own.end) for event in passage.events for own in event.participants if own.role == role]
    bounds = np.array(spans, dtype=np.int64).reshape(-1, 2)
    return np.asarray(((bounds[:, 0] <= starts[:, None]) & (starts[:, None] < bounds[:, 1])).sum(1))


def _neighbouring(passage: Passage) -> Floats:
    """The word on each side of each event, which tells a noun from a verb, and a passive from an active."""
    text, rows = passage.work.document.text, []
    for event in passage.events:
        before, after = WORD.findall(text, max(0, event.start - 24), event.start), WORD.search(text, event.end)
        rows.append((word_of(before[-1]).row if before else 0, word_of(after[0]).row if after else 0))
    known = vocabulary()
    return np.hstack(
        [known.vectors[np.array(rows), : 2 * _LEADING].reshape(len(rows), -1), known.zipfs[np.array(rows)] / 4]
    )

from bisect import bisect_right
from dataclasses import replace

import pytest

from factwhen import Relation
from factwhen.anchoring.anchors import date_document
from factwhen.corpora.marked import parse_marked
from factwhen.languages import LANGUAGES
from factwhen.segmentation import split_sentences
from factwhen.timex.links import Implied, Link


@pytest.fixture
def dated():
    """Dates a line in which the model's part is written out, in the markup of `data/README.md`.

    An @ to a timex of another sentence stands for the model's belief in the story's date, whichever that is.
    """

    def date_line(line, lang="en", date="2024-03-13"):
        document = replace(parse_marked(line, lang, "test"), date=date)
        starts = [start for start, _ in split_sentences(document.text, LANGUAGES[lang])]
        links = []
        for i, event in enumerate(document.events):
            sentence = bisect_right(starts, event.start)
            own = [j for j, timex in enumerate(document.timexes) if bisect_right(starts, timex.start) == sentence]
            believed = {
                Implied.DOCUMENT_DATE if a.timex is None else a.timex if a.timex in own else Implied.STORY_DATE: a
                for a in event.anchors
            }
            for target in (*own, *Implied):
                chance, relation = (
                    (0.9, believed[target].relation) if target in believed else (0.1, Relation.IS_INCLUDED)
                )
                links.append(Link(i, target, chance, relation, sentence))
        return date_document(document, links)

    return date_line

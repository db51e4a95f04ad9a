"""Every corpus by name: what it labels and how its published splits are read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from factwhen.corpora.documents import read_documents
from factwhen.corpora.ecbplus import read_ecbplus
from factwhen.corpora.eventstoryline import read_eventstoryline
from factwhen.corpora.facta_pilot import read_facta_pilot
from factwhen.corpora.gum import read_gum
from factwhen.corpora.meantime import TEST_TOPICS, TRAINING_TOPICS, read_meantime
from factwhen.corpora.polnear import read_polnear
from factwhen.corpora.propbank import read_propbank
from factwhen.corpora.scored import FOLDERS, read_scored
from factwhen.corpora.standoff import read_labelled
from factwhen.corpora.tdg import read_tdg
from factwhen.corpora.tempeval2_it import read_tempeval2_it
from factwhen.corpora.tempeval3 import read_tempeval3
from factwhen.corpora.timeline2015 import read_timeline2015
from factwhen.corpora.timeset import read_timeset
from factwhen.corpora.ud_italian import read_test_texts, read_tweets, read_ud_italian
from factwhen.corpora.wikiwars import read_wikiwars
from factwhen.corpora.witac import read_witac
from factwhen.document import Document
from factwhen.languages import LANGUAGES
from factwhen.model.heads import anchors, events, profile, score, timexes
from factwhen.model.role_layers import PARTICIPANTS, SOURCE, STATUS

Reader = Callable[[Path], list[Document]]


@dataclass(frozen=True)
class Corpus:
    layers: frozenset[str]
    """What it labels well enough to measure on."""
    splits: Mapping[str, Reader]
    judges_pairs: bool = False
    """Whether it judged only some events against dates of their sentence, which `meta["judged"]` then lists."""
    is_model_labelled: bool = False
    by_day: bool = False
    """Whether its anchors say nothing of the time of day."""
    has_markup: bool = False
    """Whether its texts are files as people wrote them, which a model reads only as plain words."""
    has_values: bool = True
    """Whether its time expressions have values. If not, a system's own stand in for them."""
    marks_stretches: bool = False
    """Whether its events are whole stretches of what someone says or thinks, whose labels hold for any event inside."""
    unmeasured_test: Reader | None = None
    """Test texts that are no split of it, and are held out all the same."""


def _published(read: Callable[..., list[Document]]) -> dict[str, Reader]:
    return {split: partial(read, split=split) for split in ("train", "dev", "test")}


def _scored(name: str) -> Corpus:
    return Corpus(frozenset({score.LAYER}), _published(partial(read_scored, name)))


def _meantime(lang: str, topics: tuple[str, ...]) -> Reader:
    return partial(read_meantime, lang=lang, topics=topics)


def _model_labelled(read: Reader, labels: str, layers: frozenset[str] = frozenset()) -> Corpus:
    splits = {"train": partial(read_labelled, read, labels)}
    return Corpus(layers | {profile.LAYER, score.LAYER}, splits, is_model_labelled=True)


_ANCHORS = frozenset({anchors.LAYER})
_PROFILE = frozenset({profile.LAYER})
_PARTICIPANTS = frozenset({PARTICIPANTS})
_ATTRIBUTION = frozenset({SOURCE, STATUS})
_TIMEML = frozenset({events.LAYER, timexes.LAYER, anchors.LAYER})

CORPORA = {
    **{name: _scored(name) for name in FOLDERS},
    "tempeval3": Corpus(
        _TIMEML,
        {"train": partial(read_tempeval3, folder="AQUAINT"), "test": partial(read_tempeval3, folder="te3-platinum")},
    ),
    "tempeval2-it": Corpus(
        _TIMEML, {split: partial(read_tempeval2_it, split=split) for split in ("train", "test")}, judges_pairs=True
    ),
    "meantime-en": Corpus(_TIMEML | _PROFILE | _PARTICIPANTS, {"train": _meantime("en", TRAINING_TOPICS)}),
    "meantime-nl": Corpus(_PROFILE, {"train": _meantime("nl", TRAINING_TOPICS)}),
    "meantime-gm": Corpus(_TIMEML | _PROFILE | _PARTICIPANTS, {"test": _meantime("en", TEST_TOPICS)}),
    "wikiwars": Corpus(
        frozenset({timexes.LAYER}), {split: partial(read_wikiwars, split=split) for split in ("dev", "test")}
    ),
    "gum": Corpus(frozenset({timexes.LAYER}), _published(read_gum)),
    "eventstoryline": Corpus(_ANCHORS, _published(read_eventstoryline), by_day=True),
    "tdg": Corpus(_ANCHORS, _published(read_tdg), by_day=True, has_values=False),
    "propbank": Corpus(_PARTICIPANTS, _published(read_propbank)),
    "polnear": Corpus(_ATTRIBUTION, _published(read_polnear), marks_stretches=True),
    # TimeSET publishes no training split, so its dev split serves as one.
    "timeset": Corpus(
        _PARTICIPANTS, {"train": partial(read_timeset, folder="dev"), "test": partial(read_timeset, folder="test")}
    ),
    "ud-italian": Corpus(
        _PARTICIPANTS,
        {split: partial(read_ud_italian, split=split) for split in ("train", "dev")},
        unmeasured_test=read_test_texts,
    ),
    **{
        f"documents-{lang}": Corpus(
            _TIMEML | _PROFILE | _PARTICIPANTS | _ATTRIBUTION,
            _published(partial(read_documents, lang=lang)),
            is_model_labelled=True,
            has_markup=True,
        )
        for lang in LANGUAGES
    },
    "facta-pilot": Corpus(_PROFILE, {"test": read_facta_pilot}),
    "twittiro": Corpus(
        frozenset({events.LAYER, profile.LAYER, score.LAYER}),
        {split: partial(read_labelled, partial(read_tweets, split=split), "twittiro") for split in ("train", "dev")},
        is_model_labelled=True,
    ),
    "witac": _model_labelled(read_witac, "witac"),
    "tempeval2-it-facta": _model_labelled(
        partial(read_tempeval2_it, split="train"), "tempeval2-it", frozenset({events.LAYER, timexes.LAYER})
    ),
}

COLLECTIONS: dict[str, Mapping[str, Reader]] = {
    "ecbplus": _published(read_ecbplus),
    "timeline2015": {split: partial(read_timeline2015, split=split) for split in ("dev", "test")},
}
"""The corpora whose labels run across documents, by the names of their folders.

They are read whole, and hold no sentence out of the others: their splits follow those of the corpora whose articles
they share, EventStoryLine and MEANTIME.
"""

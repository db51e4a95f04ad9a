"""TempEval-2 Italian: events, time expressions and anchors, and as much of a profile as its attributes imply."""

from collections import defaultdict
from pathlib import Path

from factwhen.document import (
    Anchor,
    Certainty,
    Document,
    Event,
    Polarity,
    Relation,
    Span,
    Time,
    Timex,
    TimexType,
    with_profile,
)
from factwhen.formats.tokens import SENTENCE_BREAK, extent, join_tokens

Rows = dict[str, list[list[str]]]
Attributes = dict[str, str]

_FOLDERS = {"train": ("training", "dct.tab"), "test": ("test/key", "dct-it.txt")}
_SOLE_DATE = "19940525"
"""The articles of Il Sole 24 Ore are of one issue. The training list has this date, and the test list a year later."""
_MODALS = ("POTERE", "DOVERE", "VOLERE", "BISOGNARE", "OCCORRERE")
_HEDGES = {"se", "qualora", "forse", "probabilmente", "quando", "?"}


def read_tempeval2_it(root: Path, split: str) -> list[Document]:
    folder, dates_file = _FOLDERS[split]
    base = root / "tempeval2_it"
    dates = _dates(base / "dct_from_parsingtime_cleaned" / dates_file)
    names = "base-segmentation event-extents event-attributes timex3-extents timex3-attributes tlinks-event-timex"
    tables = {name: _table(base / folder / f"{name}.tab") for name in (*names.split(), "tlinks-dct-events")}
    return [
        _document(name, dates[name], {table: rows[name] for table, rows in tables.items()})
        for name in tables["base-segmentation"]
    ]


def _dates(path: Path) -> dict[str, str]:
    """One training article is listed twice, and its labels count from the first date."""
    rows = [line.split() for line in path.read_text().splitlines() if line]
    return {name: _SOLE_DATE if name.startswith("sole.") else date for name, date in reversed(rows)}


def _table(path: Path) -> Rows:
    rows: Rows = defaultdict(list)
    for line in path.read_bytes().splitlines():
        if line:
            name, *columns = line.decode("latin-1").split("\t")
            rows[name].append(columns)
    return rows


def _document(name: str, date: str, tables: Rows) -> Document:
    sentences: dict[str, list[tuple[tuple[str, str], str]]] = defaultdict(list)
    for sentence, token, word in tables["base-segmentation"]:
        # "venderlo *LO" repeats a clitic for the treebank's parse; it is not in the article.
        if not (word[:1] == "*" and word[1:].isupper()):
            sentences[sentence].append(((sentence, token), word.strip()))
    text, tokens = join_tokens(sentences.values())

    def marks(kind: str) -> list[tuple[str, Span, Attributes]]:
        spans: dict[str, list[Span]] = defaultdict(list)
        attributes: dict[str, Attributes] = defaultdict(dict)
        for sentence, token, _, key, _ in tables[f"{kind}-extents"]:
            if (sentence, token) in tokens:
                spans[key].append(tokens[sentence, token])
        for _, _, _, key, _, attribute, value in tables[f"{kind}-attributes"]:
            attributes[key][attribute] = value
        return sorted(((key, extent(spans[key]), attributes[key]) for key in spans), key=lambda mark: mark[1])

    timexes = {
        key: Timex(*span, text[slice(*span)], type=TimexType(attributes["type"]), value=attributes["val"])
        for key, span, attributes in marks("timex3")
    }
    anchors: dict[str, list[Anchor]] = defaultdict(list)
    links = [link for link in tables["tlinks-event-timex"] if link[1] in timexes and timexes[link[1]].type.can_anchor]
    for key, timex, relation in links:
        if relation == "overlap":
            anchors[key].append(Anchor(timexes[timex].value, Relation.IS_INCLUDED, list(timexes).index(timex)))

    to_document_date = {event: relation for event, _, relation in tables["tlinks-dct-events"]}
    events: list[Event] = []
    modal: Attributes | None = None
    for key, span, attributes in marks("event"):
        event = Event(*span, text[slice(*span)], anchors=tuple(anchors[key]))
        governed = modal if events and len(text[events[-1].end : event.start].split()) <= 2 else None
        events.append(_with_profile(event, text, attributes, to_document_date.get(key, ""), governed))
        modal = attributes if attributes.get("modality") in _MODALS else None
    day = f"{date[:4]}-{date[4:6]}-{date[6:]}"
    meta = {"judged": [span for key, span, _ in marks("event") if any(key == link[0] for link in links)]}
    return Document(
        text, id=name, lang="it", date=day, events=tuple(events), timexes=tuple(timexes.values()), meta=meta
    )


def _with_profile(event: Event, text: str, attributes: Attributes, order: str, modal: Attributes | None) -> Event:
    """Each FacTA attribute that tense, mood, polarity and the order against the document's date settle.

    The others stay None: unknown, not underspecified. `modal` holds the attributes of a governing modal verb.
    """
    before = text[: event.start].rpartition(SENTENCE_BREAK)[2].lower().split()
    after = text[event.end :].partition(SENTENCE_BREAK)[0].split()
    tense, mood = attributes.get("tense"), attributes.get("mood")
    # The corpus negates a former state ("ex presidente"), which did hold.
    negated = attributes.get("polarity") == "NEG" and "ex" not in before[-2:]
    negated = negated or (modal is not None and modal.get("polarity") == "NEG")

    time = None
    if tense == "FUTURE" or order == "after":
        time = Time.FUTURE
    elif modal is None and order in ("before", "overlap", "before-or-overlap"):
        time = Time.NON_FUTURE
    finite = tense in ("PRESENT", "PAST", "FUTURE") and mood == "NONE" and attributes.get("modality") not in _MODALS
    if finite and time is None and (tense == "PAST" or attributes.get("aspect") == "PERFECTIVE"):
        time = Time.NON_FUTURE

    certainty = None
    if modal is not None and not negated and modal.get("aspect") != "PERFECTIVE":
        conditional = modal.get("mood") == "CONDITIONAL"
        if modal["modality"] == "POTERE":
            certainty = Certainty.POSSIBLE
        else:
            certainty = Certainty.PROBABLE if conditional else Certainty.UNDERSPECIFIED
    elif mood == "CONDITIONAL":
        certainty = Certainty.POSSIBLE
    elif {"se", "qualora"} & set(before[-4:]) and "anche" not in before[-5:] and (finite or mood == "SUBJUNCTIVE"):
        certainty = Certainty.UNDERSPECIFIED
    elif (finite or (order == "before" and mood == "NONE")) and not _HEDGES & {*before, *after[-1:]}:
        certainty = Certainty.CERTAIN
    return with_profile(event, certainty, time, Polarity.NEGATIVE if negated else Polarity.POSITIVE)

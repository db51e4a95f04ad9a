"""The whole documents that the project labelled. Test documents are counted and checked here, and never shown."""

import os
import re
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path

import pytest

from factwhen import FactwhenError
from factwhen.corpora import documents, splits
from factwhen.corpora.documents import COLUMNS, FIRST, SECOND, SHEETS, WRITTEN, index, read_documents, text_of
from factwhen.corpora.fetch import read_sources
from factwhen.corpora.overlap import normalise, without
from factwhen.corpora.registry import CORPORA
from factwhen.corpora.splits import Corpora
from factwhen.segmentation import sentences_of

TEXT = "It sank on Monday at 6. It was not sold on Friday, after the sinking, but drifted for a week until now."
SPAN, TARGET = r"\d+-\d+", r"(D|\d+)d?"
MENTIONS = rf"({SPAN}(={SPAN})?( |(?=\t)))*"
VALUE = r"(PAST|PRESENT|FUTURE)_REF|([-+:.\dXPYMWDTHSQZCL]|BC|SU|FA|WI|WE|MO|MI|AF|EV|NI|DE|CE)+"
TIMEX_ROW = re.compile(rf"{SPAN}\t(DATE|TIME|DURATION|SET) ({VALUE})")
EVENT_ROW = re.compile(
    rf"{SPAN}\t([crsu][nfu][-+u]\t[hcdpu]|none\t)\t([@~=]{TARGET})?\t([<>\[\]]({TARGET}|#\d+d?) ?)*\t"
    rf"({MENTIONS}\t){{4}}\d*\t\*?\t({SPAN}( {SPAN})?)?"
)


def at(words):
    return "{}-{}".format(*re.search(rf"\b{words}\b", TEXT).span())


@pytest.fixture
def label(tmp_path, monkeypatch):
    """Labels TEXT as the two documents of a corpus of their own, and reads the first."""
    monkeypatch.setattr(documents, "SHEETS", tmp_path)
    monkeypatch.setattr(splits, "CORPORA", {name: CORPORA[name] for name in ("documents-en", "facta-pilot")})
    entries = [f"en-log-00{i}\t{split}\tport/{i}.txt\t\t{len(TEXT)}\n" for i, split in enumerate(("train", "dev"))]
    (tmp_path / "index.tsv").write_text("key\tsplit\tfile\tdate\tend\n" + "".join(entries))
    (tmp_path / "documents/port").mkdir(parents=True)
    timexes = {
        "Friday": "DATE 2024-03-15",
        "Monday at 6": "TIME 2024-03-11T06:00",
        "a week": "DURATION P1W",
        "now": "DATE PRESENT_REF",
    }

    def write(date="2024-03-20", **events):
        rows = [{"span": at(words), "label": value} for words, value in timexes.items()]
        rows += [{"span": at(word), "label": "cn+"} | marks for word, marks in events.items()]
        for i in range(2):
            (tmp_path / f"documents/port/{i}.txt").write_text(TEXT + " The rest is not labelled.")
            documents.write_labels(f"en-log-00{i}", FIRST, TEXT, date, rows)
        return read_documents(tmp_path, "en", "train")[0]

    return write


@pytest.mark.parametrize(
    ("mark", "anchor"),
    [
        ("@1", ("2024-03-11T06:00", "is_included", 0, True)),
        ("~1d", ("2024-03-11", "is_included", 0, False)),
        ("~0", ("2024-03-15", "is_included", 1, False)),
        ("=D", ("2024-03-20", "simultaneous", None, False)),
    ],
)
def test_a_mark_becomes_an_anchor(label, mark, anchor):
    document = label(sank={"when": mark})
    assert (document.text, document.timexes[0].text) == (TEXT, "Monday at 6")
    assert [(a.value, a.relation, a.timex, a.stated) for a in document.events[0].anchors] == [anchor]


def test_a_denial_has_a_time_and_no_anchor(label):
    (sold,) = label(sold={"label": "cn-", "when": "@0"}).events
    assert (sold.anchors, sold.denial_time.value) == ((), "2024-03-15")


def test_a_bound_through_a_chain_has_the_nearest_mention_and_its_date(label):
    chained = {"when": "~1d", "chain": "1"}
    _, sold, sinking, _ = label(sank=chained, sold={"bounds": ">#1 <0"}, sinking=chained, drifted={}).events
    assert [(bound.relation, bound.value, bound.event) for bound in sold.bounds] == [
        ("after", "2024-03-11", (sinking.start, sinking.end)),
        ("before", "2024-03-15", None),
    ]


def test_chains_and_key_events_stay_with_their_events_when_a_sentence_is_removed(label):
    document = label(sank={"chain": "1", "key": "*"}, sold={}, sinking={"chain": "1", "key": "*"}, drifted={})
    sank, sold, sinking, drifted = document.meta["chains"]
    assert (sank, len({sank, sold, drifted})) == (sinking, 3)
    assert all(document.id in chain for chain in document.meta["chains"])
    assert document.meta["key"] == (True, False, True, False)
    rest = without(document, sentences_of(document)[:1])
    assert (rest.meta["chains"], rest.meta["key"]) == ((sold, sinking, drifted), (False, True, False))


@pytest.mark.parametrize("target", ["2", "3", "D"], ids=["a duration", "now", "an unknown day of writing"])
def test_a_mark_that_points_to_no_date_is_passed_over(label, target):
    (drifted,) = label(date="", drifted={"when": f"~{target}", "bounds": f"]{target}"}).events
    assert (drifted.when, drifted.bounds) == (None, ())


@pytest.mark.parametrize("content", [TEXT.replace("sank", "sunk").encode(), TEXT.encode("utf-16"), b""])
def test_a_changed_text_is_refused(label, tmp_path, content):
    label()
    (tmp_path / "documents/port/0.txt").write_bytes(content)
    with pytest.raises(FactwhenError, match=r"0\.txt: this is not the text that was labelled as en-log-000"):
        Corpora(tmp_path).read("documents-en", "train")


def test_a_split_without_texts_is_refused_by_name_and_left_out_of_all(label, tmp_path):
    label()
    (tmp_path / "documents/port/1.txt").unlink()
    corpora = Corpora(tmp_path)
    with pytest.raises(FactwhenError, match="has no text of the dev split of documents-en"):
        corpora.read("documents-en", "dev")
    with pytest.warns(UserWarning, match="has none of their texts: documents-en, facta-pilot$"):
        assert corpora.having("test") == []
    assert corpora.having("train") == ["documents-en"]


def test_the_written_documents_need_no_folder_and_what_is_lacking_is_said_once(tmp_path, monkeypatch):
    monkeypatch.setattr(splits, "CORPORA", {name: CORPORA[name] for name in ("documents-it", "facta-pilot")})
    corpora = Corpora(tmp_path)
    with warnings.catch_warnings(record=True, action="always") as said:
        read = [document for split in ("train", "dev") for document in corpora.read("documents-it", split)]
    (warning,) = said
    assert re.search(r"documents-it leaves out .* (\d+) of \1 in test, .*it_wikinews", str(warning.message))
    assert {document.id for document in read} == {path.stem for path in WRITTEN.glob("it-*.txt")}
    events = [event for document in read for event in document.events]
    assert any(event.denial_time for event in events)
    assert any(bound.event for event in events for bound in event.bounds)


def test_the_command_shows_what_is_lacking(label, tmp_path, cli):
    label()
    (tmp_path / "documents/port/0.txt").unlink()
    *_, errors = cli("evaluate", "documents-en", "--split", "dev", "--data", tmp_path, "--model", tmp_path / "none")
    assert (
        errors.count(f"warning: documents-en leaves out the texts that {tmp_path} lacks: 1 of 1 in train (port)") == 1
    )


def labellings():
    return [(e, kind) for e in index() for kind in (FIRST, SECOND) if kind == FIRST or e["split"] == "test"]


def test_every_entry_has_its_files_and_nothing_else_has():
    names = ["index.tsv", *(entry["key"] + kind for entry, kind in labellings())]
    assert sorted(path.name for path in SHEETS.iterdir()) == sorted(names)
    assert {path.stem for path in WRITTEN.iterdir()} == {entry["key"] for entry in index() if not entry["file"]}
    pinned = {file for source in read_sources(["documents"]) for file in source.files}
    assert pinned >= {f"documents/{entry['file']}" for entry in index() if entry["file"]}


def faults_of(entry, labelling):
    """The patterns of the rows leave no room for a word of the text."""
    header, *lines = (SHEETS / f"{entry['key']}{labelling}").read_text(encoding="ascii").splitlines()
    if not re.fullmatch(r"[0-9a-f]{64}\t(\d{4}-\d\d-\d\d[-+:\dTZ]*)?", header):
        yield "header"
    timexes = sum(bool(TIMEX_ROW.fullmatch(line)) for line in lines)
    rows = [line + "\t" * (len(COLUMNS) - 1 - line.count("\t")) for line in lines[timexes:]]
    if not all(map(EVENT_ROW.fullmatch, rows)):
        yield "a row's form"
    length = int(entry["end"] or (10**9 if entry["file"] else len(text_of(entry, Path()))))
    spans = re.findall(r"(\d+)-(\d+)", "\n".join([line.partition("\t")[0] for line in lines[:timexes]] + rows))
    if not all(int(start) < int(end) <= length for start, end in spans):
        yield "a span outside the run"
    cells = [row.split("\t") for row in rows]
    marks = " ".join(f"{own[3]} {own[4]}" for own in cells)
    if any(int(number) >= timexes for number in re.findall(r"(?<![#\d])\d+", marks)):
        yield "a mark without its time expression"
    if not set(re.findall(r"#(\d+)", marks)) <= {own[9] for own in cells}:
        yield "a bound without its chain"
    if len({own[0] for own in cells}) < len(cells):
        yield "an event twice"


def test_every_label_file_is_well_formed():
    assert [(entry["key"], fault) for entry, kind in labellings() for fault in faults_of(entry, kind)] == []


def test_test_documents_are_real_and_in_no_other_split():
    entries = index()
    assert max(Counter(entry["file"] for entry in entries if entry["file"]).values()) == 1
    assert {entry["split"] for entry in entries if entry["file"].startswith("pm_dfds/")} == {"test"}
    assert {entry["split"] for entry in entries if not entry["file"]} == {"train", "dev"}


def test_no_text_stands_in_two_splits():
    pairs = {(documents.read_labels(entry["key"]).checksum, entry["split"]) for entry in index()}
    assert len(pairs) == len(dict(pairs))


@pytest.mark.parametrize(
    ("lang", "least", "genres"),
    [("en", 100_000, {"incident", "opinion", "minutes", "news", "history"}), ("it", 80_000, {"news", "history"})],
)
def test_enough_real_text_is_labelled(corpora, lang, least, genres):
    real = {entry["key"] for entry in index() if entry["file"]}
    read = [d for split in splits.SPLITS for d in corpora.published(f"documents-{lang}", split) if d.id in real]
    assert sum(len(re.findall(r"[^\W_]\S*", document.text)) for document in read) >= least
    assert {document.id.split("-")[1] for document in read} >= genres
    assert len(read) == sum(key.startswith(lang) for key in real)
    assert all(event.end <= len(document.text) for document in read for event in document.events)


@pytest.mark.usefixtures("corpora")
def test_the_second_labelling_is_of_the_same_texts():
    root = Path(os.environ["FACTWHEN_DATA"])
    read = [document.id for lang in ("en", "it") for document in read_documents(root, lang, "test", SECOND)]
    assert sorted(read) == sorted(entry["key"] for entry in index() if entry["split"] == "test")


@pytest.mark.usefixtures("corpora")
def test_the_published_sizes_are_what_the_labels_give(root):
    table = subprocess.run([sys.executable, root / "data/count.py"], capture_output=True, check=True).stdout
    assert table.decode() in (root / "data/README.md").read_text(encoding="utf-8")


def test_sentences_that_documents_share_with_dev_or_test_are_removed_from_training(corpora):
    def sentences(read, split):
        return {normalise(d.text[slice(*span)]) for d in read("documents-en", split) for span in sentences_of(d)}

    held_out = (sentences(corpora.published, "dev") | sentences(corpora.published, "test")) - {""}
    before, after = (len(held_out & sentences(read, "train")) for read in (corpora.published, corpora.read))
    assert (before > 20, after) == (True, 0)


@pytest.mark.parametrize("split", ["dev", "test"])
@pytest.mark.parametrize("name", ["documents-en", "documents-it", "eventstoryline", "tdg"])
def test_no_corpus_may_train_on_a_sentence_of_these(corpora, name, split):
    held_out, texts = corpora.held_out("train"), corpora.published(name, split)[::10]
    spared = sum(len(without(document, held_out.spans_in(document)).events) for document in texts)
    assert (len(texts) > 0, spared) == (True, 0)

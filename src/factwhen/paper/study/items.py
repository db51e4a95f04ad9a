"""The paper's items as one table: a row for each event in each of the splits, with its surface features."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from csv import Error as CsvError
from pathlib import Path
from tarfile import TarError
from typing import Any
from zipfile import BadZipFile

import pandas as pd

from factwhen.corpora.factbank import factbank_sentences, has_factbank
from factwhen.corpora.releases.commitmentbank import read_commitmentbank
from factwhen.corpora.releases.item import RatedItem
from factwhen.corpora.releases.megaveridicality import read_megaveridicality
from factwhen.corpora.releases.rp import read_rp
from factwhen.corpora.scored import FOLDERS
from factwhen.corpora.unified import read_unified
from factwhen.errors import FactwhenError

EMBEDDED = {"megaveridicality": read_megaveridicality, "cb": read_commitmentbank, "rp": read_rp}
"""The corpora of embedded events. They have three splits and surface features; the others have one split."""
PARTS = ("train", "dev", "test")
KEY = ["corpus", "split", "item"]
FEATURES = ("verb", "frame", "polarity", "environment", "construction", "factive", "signature")

_TAG_COLUMN = {"meantime": 3, "uw": 3, "uds-ih2": 5}

Releases = Mapping[str, Sequence[RatedItem]]
Record = dict[str, Any]


@contextmanager
def reading(root: Path) -> Iterator[None]:
    try:
        yield
    except FactwhenError:
        raise
    except FileNotFoundError as error:
        raise FactwhenError(
            f"{error.filename or error}: the study needs this file; run 'factwhen data fetch'"
        ) from error
    except (ValueError, LookupError, SyntaxError, EOFError, CsvError, TarError, BadZipFile) as error:
        raise FactwhenError(f"{root}: a corpus is damaged ({error!r}); run 'factwhen data fetch'") from error


def read_releases(root: Path) -> Releases:
    return {corpus: read(root) for corpus, read in EMBEDDED.items()}


def read_items(root: Path, releases: Releases) -> pd.DataFrame:
    """`item` is the event's place in its file. `id` names it in every split, and `text_id` its sentence or RP pair."""
    rows: list[Record] = []
    for corpus in [*FOLDERS, *["factbank"] * has_factbank(root)]:
        features = {item.id: {name: getattr(item, name) for name in FEATURES} for item in releases.get(corpus, ())}
        for split in (1, 2, 3) if corpus in EMBEDDED else (1,):
            for part in PARTS:
                events = list(_events(corpus, split, part, _records(root, corpus, split, part)))
                if features:
                    events = [event | features[event["id"]] for event in events]
                elif part == "test":
                    events = _with_rules_and_tags(root, corpus, events)
                rows += events
    return pd.DataFrame(rows)


def _records(root: Path, corpus: str, split: int, part: str) -> list[Record]:
    if corpus == "factbank":
        return [
            paper_record(s.tokens, [((i, i + 1), score) for i, score in sorted(s.scores.items())])
            for s in factbank_sentences(root, part)
        ]
    folder = FOLDERS[corpus] + (f"___split{split}" if split > 1 else "")
    return [json.loads(line) for line in (root / "jiang2021" / folder / f"{part}.jsonl").read_bytes().splitlines()]


def paper_record(tokens: Sequence[str], targets: Sequence[tuple[tuple[int, int], float]]) -> Record:
    """A line of the paper's files."""
    spans = [{"span1": span, "span_text": " ".join(tokens[slice(*span)]), "label": label} for span, label in targets]
    return {"text": " ".join(tokens), "targets": spans}


def _events(corpus: str, split: int, part: str, records: list[Record]) -> Iterator[Record]:
    for line, record in enumerate(records):
        for number, target in enumerate(record["targets"]):
            item = f"{line}:{number}"
            yield {
                **{"corpus": corpus, "split": split, "part": part, "item": item, "id": record.get("uID", item)},
                "text_id": str(record.get("uID", line)).removeprefix("pos").removeprefix("neg"),
                "sentence": record.get("file_idx"),
                "text": " ".join(record["text"].split()),
                "start": target["span1"][0],
                "end": target["span1"][1],
                "gold": float(target["label"]),
            }


def _with_rules_and_tags(root: Path, corpus: str, events: list[Record]) -> list[Record]:
    """Add the rule-based system's prediction, and whether the event is a noun, where the corpus has them."""
    rules = root / "unified_factuality/predictions_on_test" / corpus / "tt_sup.conll"
    if corpus in ("meantime", "uw") or rules.exists():
        scores = {" ".join(sentence.tokens): sentence.scores for sentence in read_unified(rules)}
        events = [event | {"rule": scores.get(event["text"], {}).get(event["start"])} for event in events]
    if corpus in _TAG_COLUMN:
        blocks = (root / "jiang2021" / FOLDERS[corpus] / "test.conll").read_text(encoding="utf-8").split("\n\n")
        rows = [blocks[event["sentence"]].split("\n")[event["start"]].split("\t") for event in events]
        events = [
            e | {"nominal": row[_TAG_COLUMN[corpus]].startswith("NN")} for e, row in zip(events, rows, strict=True)
        ]
    return events


def each_once(items: pd.DataFrame) -> pd.DataFrame:
    """Every item of the embedded corpora: the first split's three parts."""
    return items[(items["split"] == 1) & items["corpus"].isin(EMBEDDED)]


def by_corpus(rows: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    return ((str(corpus), group) for corpus, group in rows.groupby("corpus", sort=False))

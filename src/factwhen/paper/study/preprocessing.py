"""Section 4: the corpora rebuilt from their raw releases, and checked against the files that the paper released."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from factwhen.corpora.meantime import TRAINING_TOPICS, read_meantime
from factwhen.corpora.overlap import normalise, paragraphs
from factwhen.corpora.releases.item import RatedItem, stratified
from factwhen.corpora.releases.uds import read_uds_scores
from factwhen.corpora.scored import FOLDERS
from factwhen.corpora.unified import profile_score, read_unified
from factwhen.jobs.saving import replacing
from factwhen.paper.study.categories import cut
from factwhen.paper.study.items import PARTS, Record, Releases, by_corpus, paper_record
from factwhen.paper.study.published import SIZES

Parts = Mapping[str, Sequence[RatedItem]]

_SEED = 1


def rebuild(releases: Releases, items: pd.DataFrame) -> dict[str, Parts]:
    """CB keeps its published split. MegaVeridicality and RP are split anew, by verb: the paper gives no seed."""
    kept = {corpus: [item for item in rated if item.agreed] for corpus, rated in releases.items()}
    # The authors read RP and dropped the items whose rated event is no single span. Only their ids record that.
    one_span = set(items.loc[items["corpus"] == "rp", "id"])
    kept["rp"] = [item for item in kept["rp"] if item.id in one_span]
    return {
        corpus: {part: [item for item in rated if item.part == part] for part in PARTS}
        if corpus == "cb"
        else stratified(rated, dict(zip(PARTS, SIZES[corpus], strict=True)), _SEED)
        for corpus, rated in kept.items()
    }


def write_rebuilt(rebuilt: Mapping[str, Parts], folder: Path) -> None:
    for corpus, parts in rebuilt.items():
        (folder / corpus).mkdir(parents=True, exist_ok=True)
        for part, rated in parts.items():
            with replacing(folder / corpus / f"{part}.jsonl") as file:
                for item in rated:
                    print(
                        json.dumps(paper_record(item.tokens, [(item.span, item.score)]) | {"uID": item.id}), file=file
                    )


def check(root: Path, releases: Releases, rebuilt: Mapping[str, Parts], items: pd.DataFrame) -> Record:
    results = {}
    for corpus, rows in by_corpus(items[items["split"] == 1]):
        result: Record = {"sizes": [int((rows["part"] == part).sum()) for part in PARTS]}
        if corpus in releases:
            result |= _check_embedded(releases[corpus], rebuilt[corpus], rows)
        elif corpus != "factbank":
            scores = {"meantime": _meantime_scores, "uw": _uw_scores, "uds-ih2": _uds_scores}[corpus](root, rows)
            result |= _compare(scores, rows)
        results[corpus] = result
    return results


def _compare(scores: Sequence[float | None], rows: pd.DataFrame) -> Record:
    """Ours against the paper's, row by row. None is an item that the raw release does not have."""
    differences = (rows["gold"] - np.array(scores, dtype=float)).abs()
    return {"found": int(differences.notna().sum()), "same_label": int((differences < 1e-6).sum())}


def _check_embedded(raw: Sequence[RatedItem], parts: Parts, rows: pd.DataFrame) -> Record:
    ours = {item.id: item for rated in parts.values() for item in rated}
    spans = {id: normalise(" ".join(item.tokens[slice(*item.span)])) for id, item in ours.items()}
    same_span = pd.Series(
        [
            spans.get(row["id"]) == normalise(cut(row["text"], row["start"], row["end"])[1])
            for row in rows.to_dict("records")
        ]
    )
    return {
        "raw": len(raw),
        "low_agreement": sum(not item.agreed for item in raw),
        "no_single_span": sum(item.agreed for item in raw) - len(ours),
        "rebuilt_sizes": [len(parts[part]) for part in PARTS],
        **_compare([ours[id].score if id in ours else None for id in rows["id"]], rows),
        "same_span": int(same_span.sum()),
        "same_span_share_of_test": same_span[(rows["part"] == "test").to_numpy()].mean(),
    }


def _uds_scores(root: Path, rows: pd.DataFrame) -> list[float | None]:
    scores = read_uds_scores(root)
    return [scores.get(key) for key in rows[["part", "sentence", "start"]].itertuples(index=False, name=None)]


def _uw_scores(root: Path, rows: pd.DataFrame) -> list[float | None]:
    parts = {part: read_unified(root / "jiang2021" / FOLDERS["uw"] / f"{part}.conll") for part in PARTS}
    places = rows[["part", "sentence", "start"]].itertuples(index=False)
    return [parts[part][int(sentence)].scores.get(start) for part, sentence, start in places]


def _meantime_scores(root: Path, rows: pd.DataFrame) -> list[float | None]:
    """From the profiles in the CAT files. Tokens differ, so a word is placed by the letters that come before it."""
    scores: dict[tuple[str, int], float | None] = {}
    for document in read_meantime(root, "en", TRAINING_TOPICS):
        for start, end in paragraphs(document):
            sentence = normalise(document.text[start:end])
            events = [event for event in document.events or () if start <= event.start < end]
            # The longest first, so that an event inside a discontinuous one keeps its own score.
            for event in sorted(events, key=lambda event: event.start - event.end):
                first, last = (len(normalise(document.text[start:place])) for place in (event.start, event.end))
                if (score := profile_score(event)) is not None:
                    scores |= {(sentence, letter): score for letter in range(first, max(last, first + 1))}
    places = rows[["text", "start"]].itertuples(index=False)
    return [scores.get((normalise(text), len(normalise(cut(text, start, start)[0])))) for text, start in places]

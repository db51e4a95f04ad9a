import re

import pytest

from factwhen import FactwhenError
from factwhen.paper.study.categories import read_labelling
from factwhen.paper.study.predictions import read_predictions


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
        (lambda text: text.replace(",", "\t"), "utf-16"),
        (lambda text: re.sub(r",(\d),", r",\1.0,", text), "utf-8"),
        (lambda text: text.replace(",", ";").replace(".", ","), "utf-8"),
        (lambda text: "Résultats,,,\n\n" + text.upper() + ",,,\n", "cp1252"),
        (lambda text: re.sub(r"(\d+):(\d)", r"0\1:0\2:00", text), "utf-8"),
        (lambda text: "\n".join(", ".join([*line.split(",")[::-1], "x"]) for line in text.split()), "utf-8"),
    ],
)
def test_a_file_as_people_save_it(predictions, items, change, encoding):
    path = predictions()
    clean = read_predictions(path, items)
    path.write_bytes(change(path.read_text()).encode(encoding))
    assert read_predictions(path, items).equals(clean)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "a header but no prediction"),
        ("cola,1,0:0,1", ":2: no corpus in the data folder is called 'cola'"),
        ("uw,2,0:0,1", ":2: uw has no split '2', only 1"),
        ("cb,1,24:0,1", ":2: cb, split 1, has no test item '24:0'"),
        ("cb,1,0:0,nan", ":2: the score 'nan' is not a number"),
        ("cb,1,0:0,87", ":2: the score '87' is not a number on the scale"),
        ("cb,1,0:0", ":2: the score ''"),
        ("cb,1,0:0,1,5", ":2: 5 cells under a header of 4"),
        ("cb,1,0:0,1\ncb,1,0:0,2", ":3: a second score"),
        ("cb,1,0:0,1", "cb, split 1, lacks 23 of the 24 test items"),
    ],
)
def test_bad_predictions(tmp_path, items, rows, message):
    (path := tmp_path / "run.csv").write_text(f"corpus,split,item,score\n{rows}")
    with pytest.raises(FactwhenError, match=f"run.csv.*{message}"):
        read_predictions(path, items)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,category\nBNC-1,qud", "header has corpus,id,category"),
        ("corpus,id,category,category\ncb,BNC-1,qud,prior", ":1: two columns are called category"),
        ("corpus,id,category\ncb,BNC-1,", "no row has a category"),
        ("corpus,id,category\ncb,BNC-1,irony", ":2: 'irony' is not one of prior, context"),
        ("corpus,id,category\ncb,pos1,qud", ":2: neither cb nor rp has an item"),
        ("corpus,id,category\ncb,BNC-1,qud\ncb,BNC-1,prior", ":3: BNC-1 already has the category qud"),
    ],
)
def test_bad_labels(tmp_path, items, text, message):
    (path := tmp_path / "labels.csv").write_text(text)
    with pytest.raises(FactwhenError, match=f"labels.csv.*{message}"):
        read_labelling(path, items)

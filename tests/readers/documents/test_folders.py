import pytest

from factwhen import read_documents

PAGE = "<p>It fell.</p>"
FILES = {
    "a.txt": "It fell.",
    "b.jsonl": '{"id": "a", "text": "It fell."}\n{"id": "b", "text": "It rose."}',
    "c/d.CSV": "id,text\nc,It fell.\nd,It rose.\n",
    "e.html": PAGE,
    "e_files/ad.html": PAGE,
    "LICENSE.txt": "Mine.",
    "f.ODT": "",
    "g.png": "",
    "~$h.docx": "",
    "i.eml": "From: a@example.org\n\nIt fell.",
    "j.mbox/mbox": "From a Thu Mar 12 10:00:00 2020\nFrom: a@example.org\n\nIt fell.",
}


def test_a_folder_of_mixed_files(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.warns(UserWarning, match="passed over") as notes:
        names = [str(document.id).rpartition("/")[2] for document in read_documents(tmp_path)]
    assert names == ["a.txt", "a", "b", "c", "d", "e.html", "i.eml", "mbox:1"]
    assert [str(note.message).split(":")[0].rpartition("/")[2] for note in notes] == ["LICENSE.txt", "f.ODT"]

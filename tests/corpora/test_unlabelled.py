import pytest

from factwhen.corpora import standoff
from factwhen.corpora.documents import index
from factwhen.corpora.splits import Corpora


@pytest.mark.parametrize("lang", ["en", "it"])
def test_real_documents_are_plain_words_and_none_is_held_out(tmp_path, lang):
    labelled = {(entry["key"][:2], entry["split"]): entry["file"] for entry in index() if entry["file"]}
    new = {"en": "pm_k8s/new.md", "it": "it_wikipedia/new.md"}
    others = ("pm_dfds/new.md", "pm_k8s/index.tsv", "it_wikipedia/LICENSE.README.md", "notes.txt")
    for name in (*labelled.values(), *new.values(), *others):
        (tmp_path / "documents" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "documents" / name).write_text("# Outage\n\nIt **fell** at [noon](a.html).\n")
    documents = Corpora(tmp_path).read_text(f"documents-{lang}")
    assert {document.id for document in documents} == {labelled[lang, "train"], new[lang]}
    assert {(d.text.strip(), d.lang, d.events) for d in documents} == {("Outage.\n\nIt fell at noon.", lang, None)}


def test_tweets_are_read_bare_and_with_the_projects_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(standoff, "LABELS", tmp_path)
    (tmp_path / "twittiro.tsv").write_text("document\tstart\tend\tlabel\ntrain_1\t0\t5\tcf+ +2\n")
    (tmp_path / "ud_italian/TWITTIRO").mkdir(parents=True)
    tweet = "# sent_id = train_1\n# text = Verrò\n1\tVerrò\tvenire\tVERB\t_\t_\t0\troot\t_\t_\n"
    (tmp_path / "ud_italian/TWITTIRO/it_twittiro-ud-train.conllu").write_bytes(tweet.encode())
    (bare,), (labelled,) = Corpora(tmp_path).read_text("twittiro"), Corpora(tmp_path).published("twittiro", "train")
    assert (bare.id, bare.text, bare.events) == ("train_1", "Verrò", None)
    assert [(event.text, event.status, event.score) for event in labelled.events] == [("Verrò", "planned", 2)]

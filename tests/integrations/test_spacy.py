import pickle

import spacy
from claim_story import CLAIMS, SHOWN
from spacy.tokens import DocBin

from factwhen.integrations.spacy import with_result

TEXT = "The mill closed on Friday. It wasn't sold."


def test_the_component(analyzer):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("factwhen", config={"date": "2024-03-13"})
    dated = nlp.make_doc(TEXT)
    dated._.factwhen_date = "2020-01-01"
    doc, other, empty = nlp.pipe([TEXT, dated, ""])

    assert [(span.text, span.label_) for span in doc.spans["factwhen"]] == [
        ("closed", "factual"),
        ("sold", "counterfactual"),
    ]
    assert doc._.factwhen == analyzer.analyze(TEXT, date="2024-03-13") == nlp(TEXT)._.factwhen
    assert other.spans["factwhen"][0]._.factwhen.anchors[0].value == "2019-12-27"
    assert (doc[:2]._.factwhen, list(empty.spans["factwhen"])) == (None, [])
    assert pickle.loads(pickle.dumps(component)) == component

    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert [span._.factwhen for span in loaded.spans["factwhen"]] == list(doc._.factwhen.events)


def test_markup_and_the_date_order():
    nlp = spacy.blank("en")
    nlp.add_pipe("factwhen", config={"date_order": "dmy"})
    doc = nlp("Date: 03/04/2024\n\nThe mill did **not** close.")
    assert (doc._.factwhen.date, doc._.factwhen.date_source) == ("2024-04-03", "dateline")
    assert [(span.text, span.label_) for span in doc.spans["factwhen"]] == [("close", "counterfactual")]


def test_statuses_sources_and_participants_are_spans():
    doc = with_result(spacy.blank("en")(CLAIMS.text), CLAIMS)
    spans = doc.spans["factwhen_status"]
    assert [(span.label_, span._.factwhen) for span in spans] == [(event.status, event) for event in SHOWN]
    assert (spans[0]._.factwhen_source, spans[1]._.factwhen_source.text) == (None, "The company")
    roles = [(span.label_, span.text) for span in spans[1]._.factwhen_participants]
    assert roles == [("agent", "he"), ("patient", "the receipts"), ("place", "Leeds")]

"""A head is one module and one line of registration."""

from dataclasses import replace
from types import SimpleNamespace

import factwhen
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.heads import HEADS
from factwhen.model.heads.head import CrossEntropy, Target
from factwhen.training.export import export
from factwhen.training.trainer import train


def is_wet(lesson):
    return int(lesson.events[0].text == "swim")


def decode(passage, outputs):
    for mention, logits in zip(passage.mentions, outputs["sport"], strict=False):
        mention.event = replace(mention.event, confidence=float(logits.argmax()))


SPORT = SimpleNamespace(
    LAYER="sport",
    classifiers=lambda config: [Classifier("sport", Reads.SPAN, {"is_wet": 2})],
    is_labelled=lambda document: True,
    targets=lambda lesson: [Target("sport", CrossEntropy("is_wet"), 0, is_wet(lesson), 3.0)],
    decode=decode,
)


def test_a_new_head_joins_a_trained_model_and_is_exported(toy, recipe, trained, tmp_path, monkeypatch):
    monkeypatch.setitem(HEADS, SPORT.LAYER, SPORT)
    text = recipe(epochs=4).read_text().replace("anchors = 1", "anchors = 1, sport = 1")
    (toy / "sport.toml").write_text('start = "trained"\n' + text)
    list(train(toy / "sport.toml", tmp_path / "torch"))
    export(tmp_path / "torch", tmp_path / "onnx")
    results = factwhen.load(tmp_path / "onnx").pipe(["Ann never swim here.", "Bob did sing here."], lang="en")
    assert [(e.factuality, e.confidence) for d in results for e in d.events] == [("counterfactual", 1), ("factual", 0)]

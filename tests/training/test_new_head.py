"""A head is one module and one line of registration."""

from dataclasses import replace
from types import SimpleNamespace

import factwhen
from factwhen.model.classifier import Classifier, Reads
from factwhen.model.heads import HEADS
from factwhen.model.heads.head import CrossEntropy, Target
from factwhen.training.export import export
from factwhen.training.trainer import train


def is_by_ann(lesson):
    return int(lesson.document.text.startswith("Ann"))


def decode(passage, outputs):
    for mention, logits in zip(passage.mentions, outputs["agent"], strict=False):
        mention.event = replace(mention.event, confidence=float(logits.argmax()))


AGENT = SimpleNamespace(
    LAYER="agent",
    classifiers=lambda config: [Classifier("agent", Reads.SPAN, {"is_ann": 2})],
    is_labelled=lambda document: True,
    targets=lambda lesson: [Target("agent", CrossEntropy("is_ann"), 0, is_by_ann(lesson), 3.0)],
    decode=decode,
)


def test_a_new_head_joins_a_trained_model_and_is_exported(toy, recipe, trained, tmp_path, monkeypatch):
    monkeypatch.setitem(HEADS, AGENT.LAYER, AGENT)
    text = recipe(epochs=4).read_text().replace("anchors = 1", "anchors = 1, agent = 1")
    (toy / "agent.toml").write_text('start = "trained"\n' + text)
    list(train(toy / "agent.toml", tmp_path / "torch"))
    export(tmp_path / "torch", tmp_path / "onnx")
    results = factwhen.load(tmp_path / "onnx").pipe(["Ann never swim here.", "Bob did swim here."], lang="en")
    assert [(e.factuality, e.confidence) for d in results for e in d.events] == [("counterfactual", 1), ("factual", 0)]

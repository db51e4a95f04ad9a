import json
import shutil
from dataclasses import make_dataclass, replace

import pytest
from safetensors.torch import load_file

import factwhen
from factwhen import Document, FactwhenError
from factwhen.training import teacher
from factwhen.training.recipe import Recipe, read_recipe
from factwhen.training.sources import read_sources
from factwhen.training.trainer import digest, train

TEXTS = ["Ann did sing today.", "Bob never swim here.", "Cy will win today."]
VALUES = ["factual", "counterfactual", "non_factual"]


def values(model):
    return [[e.factuality for e in d.events] for d in factwhen.load(model).pipe(TEXTS, lang="en", date="2024-03-13")]


@pytest.fixture(scope="module")
def adapted(toy, recipe):
    settings = recipe(epochs=8).read_text().replace("learning_rate = 1e-3", "learning_rate = 5e-3\nadapter_rank = 4", 1)
    (toy / "adapter.toml").write_text(settings)
    list(train(toy / "adapter.toml", toy / "adapted"))
    return toy / "adapted"


def test_an_adapter_learns_and_its_folder_holds_no_encoder(adapted):
    assert values(adapted) == [[value] for value in VALUES]
    assert {path.name for path in adapted.iterdir()} == {"adapter.safetensors", "config.json", "training.json"}
    in_encoder = [name for name in load_file(adapted / "adapter.safetensors") if name.startswith("encoder.")]
    assert len(in_encoder) == 2 * 6 * 2 == sum("lora_" in name for name in in_encoder)


def test_an_adapter_exports_with_its_base(adapted, cli, tmp_path):
    assert cli("export", adapted, "-o", tmp_path / "onnx")[0] == 0
    assert values(tmp_path / "onnx") == [[value] for value in VALUES]


def test_a_base_that_cannot_be_had_gets_advice(adapted, tmp_path):
    folder = shutil.copytree(adapted, tmp_path / "model")
    config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | {"base": str(tmp_path / "gone")}))
    with pytest.raises(FactwhenError, match="could not be downloaded"):
        factwhen.load(folder)


@pytest.fixture
def pair(trained, adapted, tmp_path):
    shutil.copytree(trained, tmp_path / "pair/en")
    shutil.copytree(adapted, tmp_path / "pair/it")
    return tmp_path / "pair"


def test_a_pair_of_models_gives_each_text_to_that_of_its_language(pair):
    documents = [Document(text, lang=lang, date="2024-03-13") for text in TEXTS for lang in ("it", "en", "it")]
    alone = {lang: factwhen.load(pair / lang) for lang in ("en", "it")}
    expected = [alone[document.lang].analyze(document, explain=True) for document in documents]
    assert expected[0].events != expected[1].events
    assert list(factwhen.load(pair).pipe(documents, explain=True)) == expected


def test_a_pair_fetches_only_the_base_of_a_language_that_it_meets(pair, tmp_path):
    config = json.loads((pair / "it/config.json").read_bytes())
    (pair / "it/config.json").write_text(json.dumps(config | {"base": str(tmp_path / "gone")}))
    assert values(pair) == [[value] for value in VALUES]
    with pytest.raises(FactwhenError, match="could not be downloaded"):
        factwhen.load(pair).analyze(TEXTS[0], lang="it")


def test_a_pair_must_agree_on_its_heads(pair):
    config = json.loads((pair / "it/config.json").read_bytes())
    (pair / "it/config.json").write_text(json.dumps(config | {"heads": ["general", "other"]}))
    with pytest.raises(FactwhenError, match="same heads"):
        factwhen.load(pair)


STUDENT = """
encoder = "encoder"
epochs = 6
learning_rate = 1e-3
head_learning_rate = 2e-3
batch_tokens = 48
layers_kept = 1

[[data]]
file = "unlabelled-*.jsonl"
teacher = "trained"
learn = { events = 1, score = 1, profile = 1 }

[[data]]
file = "dates.jsonl"
dev = "dates-dev.jsonl"
learn = { timexes = 1 }
"""


@pytest.fixture(scope="module")
def student(toy, trained):
    lines = [line for line in (toy / "toy.jsonl").read_text().splitlines() if json.loads(line)["text"] not in TEXTS]
    (toy / "dates.jsonl").write_text("\n".join(lines[:40]))
    (toy / "dates-dev.jsonl").write_text("\n".join(lines[40:50]))
    bare = [json.dumps({"text": json.loads(line)["text"], "lang": "en"}) for line in lines]
    for half in (0, 1):
        (toy / f"unlabelled-{half}.jsonl").write_text("\n".join(bare[half::2]))
    (toy / "student.toml").write_text(STUDENT)
    return toy / "student.toml"


def test_a_smaller_student_learns_factuality_from_a_teacher_alone(student, tmp_path):
    list(train(student, tmp_path))
    assert values(tmp_path) == [[value] for value in VALUES]
    assert json.loads((tmp_path / "config.json").read_bytes())["encoder"]["num_hidden_layers"] == 1
    assert not (tmp_path / "lessons").exists()


def test_a_teacher_sees_no_dev_sentence_and_is_asked_once(student, toy, tmp_path, monkeypatch):
    taught, dates = read_sources(read_recipe(student), toy, None, tmp_path)
    assert {d.text for d in taught.train}.isdisjoint(d.text for d in dates.dev)
    assert taught.train[0].events[0].outputs.keys() >= {"score/general", "score/toy", "profile"}
    monkeypatch.setattr(teacher, "read_model", None)
    assert read_sources(read_recipe(student), toy, None, tmp_path)[0] == taught


def test_a_new_field_with_a_default_changes_no_runs_digest(toy, recipe):
    read = read_recipe(recipe())
    datasets = read_sources(read, toy, None)
    later = make_dataclass("Later", [("novelty", int, 0)], bases=(Recipe,), frozen=True, kw_only=True)(**vars(read))
    assert digest(read, datasets) == digest(later, datasets) != digest(replace(later, novelty=1), datasets)

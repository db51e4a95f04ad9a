import csv
import json
import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from factwhen.errors import FactwhenError
from factwhen.paper.regimes import data, tasks
from factwhen.paper.regimes.cells import cells_of, settings_of
from factwhen.paper.regimes.data import Pair, Text
from factwhen.paper.regimes.grid import run_grid
from factwhen.paper.regimes.learner import Learner
from factwhen.paper.regimes.recipe import Settings, read_grid
from factwhen.training import loop
from factwhen.training.loop import Step, Validated

SUBJECTS = {"train": ["Ann", "Bob", "Cy", "Di", "Ed"], "dev": ["Flo"], "test": ["Gus", "Hal"]}
VERBS = ["sing", "dance", "swim"]
SCORES = {"did": 2, "never": -2, "will": 0}
# CB's scale is upside down, which only a head of its own can learn.
FOLDERS = {"CB/CB": -1, "CB/CB___split2": -1, "CB/CB-all": -1, "MV2/mv2": 1, "MV2/mv2-all": 1, "UW": 1}
SETTINGS = {"regimes": ["single"], "corpora": ["uw"], "epochs": 3, "learning_rate": 2e-3, "batch_size": 8}


def write_lines(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpora")
    for name, sign in FOLDERS.items():
        for part, subjects in SUBJECTS.items():
            records = [
                {"text": f"{subject} {word} {verb} .", "targets": [{"span1": [1, 3], "label": sign * score}]}
                for subject in subjects
                for word, score in SCORES.items()
                for verb in VERBS
            ]
            records[0]["targets"] *= 2
            write_lines(root / "jiang2021" / name / f"{part}.jsonl", records)
    pairs = [
        {"sentence1": f"{subject} {word} {verb}", "sentence2": f"{subject} did {verb}", "gold_label": label}
        for subject in SUBJECTS["train"]
        for word, label in {"did": "entailment", "will": "neutral", "never": "contradiction"}.items()
        for verb in VERBS
    ]
    write_lines(root / "nli.jsonl", pairs)
    return root


@pytest.fixture
def grid(toy, tmp_path):
    def write(tables="", **settings):
        lines = {"encoder": str(toy / "encoder")} | SETTINGS | settings
        path = tmp_path / "grid.toml"
        path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in lines.items()) + tables)
        return path

    return write


def cells(out, run):
    return json.loads((out / "encoder" / f"{run}.json").read_text())["cells"]


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_the_command_runs_every_regime(grid, folder, tmp_path, cli):
    recipe = grid(regimes=["single", "shared", "multi", "general"], corpora=["cb", "uw"])
    assert cli("train", recipe, "-o", tmp_path, "--data", folder)[:2] == (0, "")
    single, multi = cells(tmp_path, "single-seed1"), cells(tmp_path, "multi-seed1")["split1"]
    for corpus in ("cb", "uw"):
        assert single[f"{corpus}-split1"]["test"][corpus]["r"] > 0.9
        assert multi["test"][corpus]["r"] > 0.9
    assert list(multi["dev"]) == ["joint", "cb", "uw"]
    shared = cells(tmp_path, "shared-seed1")["split1"]["test"]
    assert shared["cb"]["r"] == pytest.approx(-shared["uw"]["r"], abs=0.01)
    general = cells(tmp_path, "general-seed1")["split1"]
    assert list(general["trained_on"]) == ["uw"]
    assert general["test"]["megaveridicality-all"]["r"] > 0.9 > -0.9 > general["test"]["cb-all"]["r"]
    assert {row["split"] for row in rows(tmp_path / "encoder/table5/general-seed1.csv")} == {"all"}
    assert not (tmp_path / "encoder/checkpoints").exists()


def test_predictions_name_their_items(grid, folder, tmp_path):
    list(run_grid(grid(corpora=["cb", "uw"], splits=[1, 2], epochs=1), tmp_path, folder))
    found = rows(tmp_path / "encoder/single-seed1.csv")
    assert list(found[0]) == ["corpus", "split", "item", "score"]
    assert {(row["corpus"], row["split"]) for row in found} == {("cb", "1"), ("cb", "2"), ("uw", "1")}
    assert [row["item"] for row in found[:3]] == ["0:0", "0:1", "1:0"]
    gold = [score for text in data.read_part(folder, "uw", 1, "test") for score in text.scores]
    error = np.abs(np.subtract(gold, [float(row["score"]) for row in found if row["corpus"] == "uw"])).mean()
    assert cells(tmp_path, "single-seed1")["uw-split1"]["test"]["uw"]["mae"] == pytest.approx(error, abs=1e-3)


@pytest.mark.parametrize("steps", [9, 28])  # in the joint stage, and in the fine-tuning of the second corpus
def test_a_killed_grid_resumes_to_the_same_predictions(grid, folder, tmp_path, monkeypatch, steps):
    recipe = grid(regimes=["multi"], corpora=["cb", "uw"], epochs=2, batch_size=12, frozen_layers=1)
    total = sum(isinstance(report, Step) for report in run_grid(recipe, tmp_path / "whole", folder))
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    killed = (report for report in run_grid(recipe, tmp_path / "cut", folder) if isinstance(report, Step))
    for _ in range(steps):
        next(killed)
    assert sum(isinstance(report, Step) for report in run_grid(recipe, tmp_path / "cut", folder)) == total - steps
    for name in ("multi-seed1.csv", "multi-seed1.json"):
        assert (tmp_path / "cut/encoder" / name).read_text() == (tmp_path / "whole/encoder" / name).read_text()


def test_finished_cells_are_skipped_and_never_overwritten(grid, folder, tmp_path):
    list(run_grid(grid(epochs=1), tmp_path, folder))
    reports = list(run_grid(grid(epochs=1, seeds=[1, 2]), tmp_path, folder))
    assert [line for line in reports if str(line).startswith("Cell")] == ["Cell 2 of 2: single-seed2, uw-split1"]
    assert rows(tmp_path / "encoder/single-seed1.csv") != rows(tmp_path / "encoder/single-seed2.csv")
    with pytest.raises(FactwhenError, match="uw-split1 was run with other settings"):
        list(run_grid(grid(epochs=2), tmp_path, folder))


def test_the_best_epoch_is_tested(grid, folder, tmp_path, monkeypatch):
    list(run_grid(grid(epochs=1), tmp_path / "one", folder))
    falling = iter([0.9, 0.5, 0.4])
    monkeypatch.setattr(Learner, "criterion", lambda *_: next(falling))
    list(run_grid(grid(epochs=9, patience=1), tmp_path / "three", folder))
    assert cells(tmp_path / "three", "single-seed1")["uw-split1"]["dev"]["score"] == [0.9, 0.5, 0.4]
    assert rows(tmp_path / "three/encoder/single-seed1.csv") == rows(tmp_path / "one/encoder/single-seed1.csv")


def test_the_nli_stage_trains_once_and_passes_on_its_encoder(grid, folder, tmp_path):
    table = '[nli]\ntrain = "nli.jsonl"\ndev = "nli.jsonl"\nepochs = 8\n'
    recipe = grid(table, regimes=["single", "single-nli", "shared-nli"], epochs=1)
    reports = list(run_grid(recipe, tmp_path, folder))
    history = cells(tmp_path, "shared-nli-seed1")["split1"]["dev"]["nli"]
    assert max(history) > 0.9
    assert sum(isinstance(report, Validated) and "accuracy" in report.figures for report in reports) == len(history)
    plain, single, shared = (rows(tmp_path / f"encoder/{r}-seed1.csv") for r in ("single", "single-nli", "shared-nli"))
    assert plain != single == shared


def test_transfer_from_a_tuned_checkpoint(grid, folder, toy, tmp_path):
    shutil.copytree(toy / "encoder", tmp_path / "tuned")
    config = AutoConfig.from_pretrained(toy / "encoder", num_labels=3)
    AutoModelForSequenceClassification.from_config(config).save_pretrained(tmp_path / "tuned")
    list(run_grid(grid('[nli]\nencoder = "tuned"\n', regimes=["single-nli"], epochs=1), tmp_path, folder))
    list(run_grid(grid(encoder="tuned", epochs=1), tmp_path, folder))
    assert rows(tmp_path / "encoder/single-nli-seed1.csv") == rows(tmp_path / "tuned/single-seed1.csv")


def test_a_users_factbank_joins_the_grid(grid, folder, tmp_path):
    shutil.copytree(folder, tmp_path / "data")
    (tmp_path / "data/factbank").mkdir()
    for part, subjects in SUBJECTS.items():
        sentences = [
            f"0\t{subject}\t_\n1\t{word}\t_\n2\twin\t{score}\n\n"
            for subject in subjects
            for word, score in SCORES.items()
        ]
        (tmp_path / f"data/factbank/{part}.conll").write_text("".join(sentences))
    list(run_grid(grid(corpora=["factbank"], epochs=1), tmp_path, tmp_path / "data"))
    assert cells(tmp_path, "single-seed1")["factbank-split1"]["trained_on"] == {"factbank": 15}


def test_held_out_sentences_never_train(grid, folder, tmp_path):
    shutil.copytree(folder, tmp_path / "data")
    with (tmp_path / "data/jiang2021/UW/train.jsonl").open("a") as file:
        for text in ("GUS did sing.", "Flo never swim !", "Ann did win ."):
            print(json.dumps({"text": text, "targets": [{"span1": [2, 3], "label": 1}]}), file=file)
    list(run_grid(grid(epochs=1), tmp_path, tmp_path / "data"))
    assert cells(tmp_path, "single-seed1")["uw-split1"]["trained_on"] == {"uw": 46 + 1}


@pytest.mark.parametrize("family", ["bert", "roberta", "deberta-v2"])
@pytest.mark.parametrize("frozen", [0, 1])
def test_remembered_layers_give_the_encoders_own_output(toy, tmp_path, family, frozen):
    shutil.copytree(toy / "encoder", tmp_path, dirs_exist_ok=True)
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 16}
    config = AutoConfig.for_model(family, vocab_size=30, pad_token_id=0, initializer_range=0.3, **sizes)
    AutoModel.from_config(config).save_pretrained(tmp_path)
    texts = [Text("Ann did sing here today .", ((4, 12), (13, 17)), (1, 2)), Text("Bob will win", ((9, 12),), (0,))]
    outputs = []
    for layers in (None, frozen):
        torch.manual_seed(0)
        learner = Learner(str(tmp_path), {"score": Settings()}, layers)
        examples = tasks.scored(learner.tokenizer, "score", texts)
        outputs.append(learner.predict(examples))
    assert examples[0].queries.spans.tolist() == [[2, 4], [4, 5]]
    torch.testing.assert_close(*outputs, atol=1e-4, rtol=0)


def test_an_encoder_that_cannot_run_in_two_parts_is_not_frozen(toy, tmp_path):
    shutil.copytree(toy / "encoder", tmp_path, dirs_exist_ok=True)
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 16}
    config = AutoConfig.for_model("deberta-v2", vocab_size=30, conv_kernel_size=3, initializer_range=0.3, **sizes)
    AutoModel.from_config(config).save_pretrained(tmp_path)
    with pytest.raises(FactwhenError, match="needs a BERT-like encoder"):
        Learner(str(tmp_path), {}, 1)


def test_stopping_and_the_rate():
    history = [0.1, 0.5, 0.4, 0.4, 0.5, 0.3, 0.2]
    papers = Settings().optimisation(1)
    assert not papers.should_stop(history)
    assert papers.should_stop([*history, 0.2])
    assert papers.should_stop(list(range(20)))
    assert [4 * papers.rate(history[:n], 0.5) for n in range(7)] == [4, 4, 4, 4, 2, 2, 1]
    linear = Settings(epochs=10, schedule="linear").optimisation(1)
    assert [linear.rate([0] * n, 0.5) for n in (0, 5)] == pytest.approx([0.5, 0.5])


def test_an_epoch_has_every_example_once_and_one_head_a_batch(toy):
    tokenizer = AutoTokenizer.from_pretrained(toy / "encoder")
    texts = [Text("Ann did" + " sing" * random.Random(i).randrange(9), ((0, 3),), (0,)) for i in range(150)]
    sizes = {"a": 4, "b": 2}
    own = [tasks.Task(tasks.scored(tokenizer, h, texts[:n]), [], sizes[h]) for h, n in (("a", 150), ("b", 9))]
    batches = tasks.epoch_batches(own, random.Random(0))
    assert len({example for batch in batches for example in batch}) == sum(map(len, batches)) == 159
    for batch in batches:
        (head,) = {target.classifier for example in batch for target in example.targets}
        assert len(batch) <= sizes[head]


def test_nli_files(tmp_path):
    lines = [
        {"sentence1": "a", "sentence2": "b", "gold_label": "neutral"},
        {"sentence1": "a", "sentence2": "b", "gold_label": "-"},
        {"premise": "c", "hypothesis": "d", "label": 2},
    ]
    path = tmp_path / "nli.jsonl"
    path.write_text("\n\n".join(map(json.dumps, lines)), encoding="utf-8-sig", newline="\r\n")
    assert data.read_nli(path) == [Pair("a", "b", 1), Pair("c", "d", 2)]
    write_lines(path, [lines[0], lines[0] | {"gold_label": "maybe"}])
    with pytest.raises(FactwhenError, match=r"nli\.jsonl:2: expected sentence1"):
        data.read_nli(path)


@pytest.mark.parametrize(
    ("tables", "settings", "cause"),
    [
        ("", {"regimes": ["solo"]}, "'regimes' lists some of single, single-nli"),
        ("", {"corpora": ["uw", "uw"]}, "each once"),
        ("", {"splits": [4]}, "'splits' lists some of 1, 2, 3"),
        ("", {"splits": [2]}, "no cell"),
        ("", {"seeds": ["a"]}, "'seeds' lists whole numbers"),
        ("", {"epoch": 3}, "unknown key 'epoch'"),
        ("", {"epochs": 0}, "'epochs' cannot be 0"),
        ("", {"schedule": "cosine"}, "'schedule' is plateau or linear"),
        ("", {"regimes": ["multi-nli"]}, "transfer needs either"),
        ("", {"regimes": ["general"], "corpora": ["cb"]}, "the general regime needs"),
        ("", {"frozen_layers": 2}, "over 2 layers"),
        ("", {"corpora": ["uw", "rp"]}, "rp/train.jsonl: No such file"),
        ("[corpus.cb]\nepochs = 1\n", {}, "[corpus.cb]: 'cb' is not in 'corpora'"),
        ('[nli]\ntrain = "absent"\ndev = "absent"\n', {"regimes": ["single", "single-nli"]}, "absent: No such file"),
    ],
)
def test_a_bad_grid_is_refused_before_any_training(grid, folder, tmp_path, cli, tables, settings, cause):
    status, _, err = cli("train", grid(tables, **settings), "-o", tmp_path, "--data", folder)
    assert status == 1
    assert cause in err.splitlines()[-1]
    assert "Epoch" not in err


def test_the_full_recipe_is_the_papers(root):
    recipe = read_grid(root / "recipes/paper/full.toml")
    assert recipe.settings == Settings(epochs=20, patience=5, learning_rate=1e-5, batch_size=4, schedule="plateau")
    assert (recipe.by_corpus["rp"].head_width, recipe.by_corpus["cb"].head_width) == (512, 256)
    assert recipe.grid.frozen_layers is None
    assert len(cells_of(recipe)) == 3 * 2 * ((6 + 3 + 3) + 3 + 3 + 1)


def test_committed_results_come_from_the_committed_recipes(root):
    described = {}
    for path in root.glob("recipes/paper/*.toml"):
        recipe = read_grid(path)
        for cell in cells_of(recipe):
            key = (recipe.grid.encoder.split("/")[-1], cell.run, cell.name)
            described.setdefault(key, []).append(settings_of(recipe, cell))
    records = list(root.glob("results/*/*-seed*.json"))
    assert records
    for path in records:
        for name, cell in json.loads(path.read_text())["cells"].items():
            assert cell["settings"] in described[path.parent.name, path.stem, name]


def test_committed_figures_follow_from_the_predictions(root, corpora):
    for path in root.glob("results/*/*-seed*.json"):
        found = rows(path.with_suffix(".csv"))
        for name, cell in json.loads(path.read_text())["cells"].items():
            for corpus in set(cell["test"]) & set(data.CORPORA):
                texts = data.read_part(Path(os.environ["FACTWHEN_DATA"]), corpus, int(name[-1]), "test")
                own = [row for row in found if (row["corpus"], row["split"]) == (corpus, name[-1])]
                gold = [
                    texts[int(line)].scores[int(target)] for line, target in (row["item"].split(":") for row in own)
                ]
                r = np.corrcoef(gold, [float(row["score"]) for row in own])[0, 1]
                assert len(own) == sum(len(text.spans) for text in texts)
                assert r == pytest.approx(cell["test"][corpus]["r"], abs=1e-3)

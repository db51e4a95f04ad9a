import json
import math
import tomllib

import numpy as np
import pytest
import torch

from factwhen import Event, FactwhenError
from factwhen.model.folder import DEFAULT, PACKAGED, read_tokenizer
from factwhen.model.heads import profile
from factwhen.model.heads.hints import profile_from_score
from factwhen.model.heads.masks import HAS_VALUE, profile_mask
from factwhen.training.labelling.trainer import RolesRecipe
from factwhen.training.ranking.trainer import RankerRecipe
from factwhen.training.recipe import read_recipe, with_sources
from factwhen.training.toml_tables import build
from factwhen.training.vocabulary import trim_vocabulary


@pytest.mark.parametrize(
    ("text", "score", "is_uds", "values"),
    [
        ("They really go", 3, False, "factual"),
        ("They will go", 2.6, False, "non_factual"),
        ("They never go", -2.8, False, "counterfactual"),
        ("They hope to go", 0.3, False, "non_factual"),
        ("They did n't go", -2.25, True, "counterfactual"),
        ("They want to go", -2.25, True, "non_factual"),
        ("They failed to go", -2.25, True, "counterfactual non_factual"),
    ],
)
def test_a_clear_score_hints_at_a_profile(text, score, is_uds, values):
    mask = profile_from_score(Event(len(text) - 2, len(text), score=score), text, unrealised_is_negative=is_uds)
    assert [value for value, profiles in HAS_VALUE.items() if (mask & profiles).any()] == values.split()


def test_a_partial_profile_costs_only_its_known_attributes():
    logits = torch.tensor([[0.0] * 10 + [-30.0]] * 2)
    allowed = torch.tensor(
        np.array([profile_mask(None, "future", None), profile_mask("certain", "future", "positive")])
    )
    losses = profile.loss(profile.JUDGE.split(logits), allowed)
    assert losses.tolist() == pytest.approx([math.log(3), math.log(36)], abs=1e-5)


def test_a_trimmed_vocabulary_keeps_needed_pieces_and_spells_the_rest(monkeypatch):
    monkeypatch.setattr("factwhen.training.vocabulary._WORDS", 2000)
    whole = read_tokenizer(DEFAULT)
    needed = whole.encode("parliamentary referendum").ids
    trimmed, old_ids = trim_vocabulary(whole, 6000, needed)
    assert trimmed.get_vocab_size() <= 6000
    assert [old_ids[i] for i in trimmed.encode("parliamentary referendum").ids] == needed
    assert "<unk>" not in trimmed.encode("Żubrówka, perché?").tokens


def test_the_committed_recipes_are_valid_and_name_no_test_only_corpus(root):
    riders = {"ranker": RankerRecipe, "roles": RolesRecipe}
    paths = {path.stem: path for path in (root / "recipes").glob("*.toml") if path.stem != "sources"}
    recipes = [build(kind, with_sources(paths.pop(name)), name) for name, kind in riders.items()]
    recipes += map(read_recipe, paths.values())
    assert len(recipes) > 2
    assert not {source.corpus for recipe in recipes for source in recipe.data} & {"meantime-gm", "facta-pilot"}


def test_every_listed_source_is_used_and_has_files(root):
    tables = {path.stem: tomllib.loads(path.read_text()) for path in (root / "recipes").glob("*.toml")}
    listed = tables.pop("sources")
    assert {name for table in tables.values() for name in table.get("use", ())} == listed.keys()
    patterns = [source["file"].removeprefix("../") for source in listed.values() if "file" in source]
    assert {path for pattern in patterns for path in root.glob(pattern)} == set(root.glob("data/**/*.txt"))


@pytest.mark.parametrize(
    ("name", "folder"),
    [("default", DEFAULT), *((f"accurate-{lang}", PACKAGED["accurate"] / lang) for lang in ("en", "it"))],
)
def test_a_shipped_model_was_trained_by_its_recipe(root, tmp_path, name, folder):
    """Its record has the names that the files had then."""
    recorded = json.loads((folder / "training.json").read_bytes())["recipe"].replace("/mixed-", "/varied-")
    (tmp_path / "recipe.toml").write_text(recorded)
    (tmp_path / "sources.toml").write_text(json.loads((folder / "training.json").read_bytes()).get("sources", ""))
    assert read_recipe(tmp_path / "recipe.toml") == read_recipe(root / f"recipes/{name}.toml")


def test_a_recipe_uses_listed_sources_beside_its_own(tmp_path):
    (tmp_path / "lists").mkdir()
    listed = '[a]\nfile = "a.txt"\nlearn = { score = 1 }\njoin = 3\n[b]\ncorpus = "cb"\nlearn = { score = 1 }'
    (tmp_path / "lists/all.toml").write_text(listed)
    text = 'encoder = "x"\nsources = "lists/all.toml"\n[use]\nb = 0.5\na = { join = 2 }\n'
    (tmp_path / "r.toml").write_text(text + '[[data]]\nfile = "mine.txt"\nlearn = { events = 1 }')
    found = [
        (source.corpus or source.file, source.share, source.join) for source in read_recipe(tmp_path / "r.toml").data
    ]
    assert found == [("cb", 0.5, 1), ("lists/a.txt", 1, 2), ("mine.txt", 1, 1)]
    for wrong, cause in ((text + "c = 1", "has no source 'c'"), (text.replace("0.5", '"half"'), "'share' must be")):
        (tmp_path / "r.toml").write_text(wrong)
        with pytest.raises(FactwhenError, match=cause):
            read_recipe(tmp_path / "r.toml")

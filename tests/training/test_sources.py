import json

from factwhen.training.recipe import Recipe, Source, read_recipe
from factwhen.training.sources import read_sources


def test_a_recipe_names_cat_and_timeml_files_and_folders(root, tmp_path):
    porto = (root / "examples/facta/porto.xml").read_text(encoding="utf-8")
    unlabelled = '<token t_id="21" sentence="3">Piove</token>\n<Markables>'
    (tmp_path / "bank/news").mkdir(parents=True)
    (tmp_path / "bank/news/porto.xml").write_text(porto.replace("<Markables>", unlabelled), encoding="utf-8")
    learn = {"events": 1, "timexes": 1, "profile": 1, "anchors": 1}
    source = Source(file="bank", dev=str(root / "examples/facta/mill.tml"), learn=learn)

    (dataset,) = read_sources(Recipe(encoder="", data=[source]), tmp_path, None)
    (train,), (dev,) = dataset.train, dataset.dev
    assert train.text.endswith("via venerdì .")
    assert [event.factuality for event in train.events] == ["factual", "counterfactual", "non_factual"]
    assert [[anchor.timex for anchor in event.anchors] for event in dev.events] == [[0], [None], []]
    assert (train.lang, dev.lang, dataset.measured) == ("it", "en", set(learn))


def test_the_manuals_recipe(root, tmp_path):
    page = (root / "docs/facta.md").read_text(encoding="utf-8")
    (tmp_path / "recipe.toml").write_text(page.partition("```toml")[2].partition("```")[0])
    (dataset,) = read_sources(read_recipe(tmp_path / "recipe.toml"), root, None)
    assert [document.id for document in dataset.train + dataset.dev] == ["porto", "mill"]


def test_an_example_with_a_held_out_sentence_goes_whole_and_an_article_does_not(tmp_path):
    example = "Il preside [voleva|cn+ +3] [vietare|cn+ +3] i cellulari. Detto, fatto."
    (tmp_path / "train.txt").write_text(f"{example}\nIl ponte è [crollato|cn+ +3].\n", encoding="utf-8")
    (tmp_path / "dev.txt").write_text("[Detto|cn+ +3], fatto.")
    event = {"start": 0, "end": 5, "score": 3}
    records = [{"text": "Piove molto. " * count + "Detto, fatto.", "events": [event]} for count in (1, 9)]
    (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, records)))
    data = [Source(file=name, dev="dev.txt", lang="it", learn={"score": 1}) for name in ("train.txt", "train.jsonl")]
    kept = [
        d.text.strip() for dataset in read_sources(Recipe(encoder="", data=data), tmp_path, None) for d in dataset.train
    ]
    assert kept == ["Il ponte è crollato.", ("Piove molto. " * 9).strip()]


def test_a_model_is_trained_on_the_words_that_it_will_be_given(tmp_path):
    text = "- It was **not** sold on <b>Friday</b>\n- It fell"
    record = {"text": text, "events": [{"start": 17, "end": 21}], "timexes": [{"start": 28, "end": 34}]}
    (tmp_path / "train.jsonl").write_text(json.dumps(record))
    (tmp_path / "dev.txt").write_text("It [rained|cn+].")
    source = Source(file="train.jsonl", dev="dev.txt", lang="en", learn={"events": 1})
    (document,) = read_sources(Recipe(encoder="", data=[source]), tmp_path, None)[0].train
    assert document.text == "It was not sold on Friday.\n\nIt fell."
    assert [document.text[m.start : m.end] for m in (*document.events, *document.timexes)] == ["sold", "Friday"]

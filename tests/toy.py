"""A toy task and a tiny untrained encoder, so that training is tested without a download."""

import itertools
import json
import random
import re

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

SUBJECTS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
VERBS = ["sing", "dance", "swim", "leave", "win"]
AUXILIARIES = {
    "did": (3, "non_future", "positive"),
    "never": (-3, "non_future", "negative"),
    "will": (1, "future", "positive"),
}

RECIPE = """
encoder = "encoder"
epochs = {epochs}
patience = {patience}
learning_rate = 1e-3
head_learning_rate = 2e-3
batch_tokens = 48

[[data]]
file = "toy.jsonl"
head = "toy"
learn = {{ events = 1, timexes = 1, score = 1, profile = 1, anchors = 1 }}
"""


def toy_records():
    for subject, auxiliary, verb, tail in itertools.product(SUBJECTS, AUXILIARIES, VERBS, ["today", "here"]):
        text = f"{subject} {auxiliary} {verb} {tail}."
        score, time, polarity = AUXILIARIES[auxiliary]
        event = dict(zip(("start", "end"), re.search(verb, text).span(), strict=True))
        timexes = [{"start": len(text) - 6, "end": len(text) - 1}] if tail == "today" else []
        event |= {"score": score, "certainty": "certain", "time": time, "polarity": polarity}
        yield {
            "text": text,
            "lang": "en",
            "events": [event | {"anchors": [{"timex": 0}] * len(timexes)}],
            "timexes": timexes,
        }


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    folder = tmp_path_factory.mktemp("toy")
    records = list(toy_records())
    random.Random(0).shuffle(records)
    (folder / "toy.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", "today", "here", *SUBJECTS, *VERBS, *AUXILIARIES]
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.15,
    )
    BertModel(config).save_pretrained(folder / "encoder")
    return folder


@pytest.fixture(scope="session")
def recipe(toy):
    def write(epochs=6, patience=6):
        path = toy / f"recipe-{epochs}-{patience}.toml"
        path.write_text(RECIPE.format(epochs=epochs, patience=patience))
        return path

    return write


@pytest.fixture(scope="session")
def trained(toy, recipe):
    from factwhen.training.trainer import train

    list(train(recipe(), toy / "trained"))
    return toy / "trained"

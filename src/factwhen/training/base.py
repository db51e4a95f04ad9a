"""The network that a recipe starts from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from torch import nn

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.model.adapter import add_adapter, plan_adapter
from factwhen.model.folder import ModelConfig, plain_tokenizer, read_config
from factwhen.model.network import Network
from factwhen.model.weights import read_network
from factwhen.model.windows import tokenise
from factwhen.training.recipe import Recipe
from factwhen.training.vocabulary import trim_vocabulary


def base_network(recipe: Recipe, folder: Path, documents: Sequence[Document]) -> tuple[Network, Tokenizer, ModelConfig]:
    """The model that the recipe starts from; or its encoder, from the hub or a folder, under fresh heads."""
    name = str((folder / recipe.encoder).resolve()) if (folder / recipe.encoder).is_dir() else recipe.encoder
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.manual_seed(recipe.seed)
    network, tokenizer = _trained(folder / recipe.start, recipe) if recipe.start else _fresh(name, recipe)
    encoder: Any = network.encoder
    config = encoder.config

    if recipe.layers_kept:
        if recipe.layers_kept > config.num_hidden_layers:
            raise FactwhenError(f"'layers_kept' is {recipe.layers_kept}, but {name} has {config.num_hidden_layers}")
        del encoder.encoder.layer[recipe.layers_kept :]
        encoder.config.num_hidden_layers = recipe.layers_kept
    if recipe.vocabulary:
        needed = {token for d in documents for word in tokenise(d, tokenizer) for token in word.ids}
        # Ids up to the padding token's keep their places: RoBERTa counts positions from it.
        tokenizer, old_ids = trim_vocabulary(tokenizer, recipe.vocabulary, {*needed, *range(config.pad_token_id + 1)})
        rows = encoder.get_input_embeddings().weight[old_ids].detach()
        encoder.set_input_embeddings(nn.Embedding.from_pretrained(rows, freeze=False))
        encoder.config.vocab_size = len(old_ids)
    adapter = plan_adapter(encoder, name, recipe.adapter_rank, recipe.frozen_layers) if recipe.adapter_rank else None
    if adapter:
        add_adapter(encoder, adapter)
    elif recipe.frozen_layers:
        encoder.embeddings.requires_grad_(False)
        encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)
    described = ModelConfig(
        runtime="adapter" if adapter else "torch",
        base=name if adapter else recipe.encoder,
        encoder={key: value for key, value in encoder.config.to_dict().items() if not key.startswith("_")},
        heads=recipe.heads,
        layers=recipe.layers,
        adapter=adapter,
    )
    return network, tokenizer, described


def _dropout(recipe: Recipe) -> dict[str, float]:
    """Without dropout on attention, torch's fused kernel serves on a CPU too."""
    return {"hidden_dropout_prob": recipe.dropout, "attention_probs_dropout_prob": 0.0}


def _fresh(name: str, recipe: Recipe) -> tuple[Network, Tokenizer]:
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        config.update(_dropout(recipe))
        encoder = transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        tokenizer = plain_tokenizer(transformers.AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str())
    except (OSError, ValueError) as error:
        raise FactwhenError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error
    return Network(encoder, len(recipe.heads)), tokenizer


def _trained(start: Path, recipe: Recipe) -> tuple[Network, Tokenizer]:
    config = read_config(start)
    if config.runtime != "torch":
        raise FactwhenError(f"{start}: 'start' needs a whole model from 'factwhen train', not an export or an adapter")
    if (config.base, config.heads) != (recipe.encoder, recipe.heads):
        needs = f"the encoder {config.base} and the heads {', '.join(config.heads)}"
        raise FactwhenError(f"{start}: to start from this model, the recipe needs {needs}")
    return read_network(start, replace(config, encoder=config.encoder | _dropout(recipe)))

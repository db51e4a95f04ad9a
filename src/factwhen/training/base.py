"""The network that a recipe starts from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn

from factwhen.document import Document
from factwhen.errors import FactwhenError
from factwhen.model.adapter import add_adapter, plan_adapter
from factwhen.model.config import ModelConfig
from factwhen.model.folder import PACKAGED, plain_tokenizer, read_config
from factwhen.model.heads import classifiers_of
from factwhen.model.hub import pretrained
from factwhen.model.network import Network
from factwhen.model.role_layers import ROLE_LAYERS
from factwhen.model.weights import read_network
from factwhen.model.windows import tokenise
from factwhen.training.exported import read_exported
from factwhen.training.pointers import Pointers
from factwhen.training.recipe import Recipe
from factwhen.training.vocabulary import trim_vocabulary


def base_network(recipe: Recipe, folder: Path, documents: Sequence[Document]) -> tuple[Network, Tokenizer, ModelConfig]:
    """The recipe's encoder under fresh heads; or the model that it starts from, with any heads that that lacks."""
    name = encoder_name(recipe.encoder, folder)
    described = ModelConfig(
        runtime="torch",
        base=recipe.encoder,
        encoder={},
        heads=recipe.heads,
        layers=recipe.layers,
        context=recipe.context,
    )
    torch.manual_seed(recipe.seed)
    if recipe.start:
        start, tokenizer = _trained(PACKAGED.get(recipe.start) or folder / recipe.start, recipe)
        network = Network(start.encoder, classifiers_of(described))
        network.load_state_dict(start.state_dict(), strict=False)
    else:
        loaded, full = load_encoder(name, **_dropout(recipe))
        network, tokenizer = (
            Network(loaded, classifiers_of(described)),
            plain_tokenizer(full.backend_tokenizer.to_str()),
        )
    encoder: Any = network.encoder
    config = encoder.config
    if any(layer in source.learn for source in recipe.data for layer in ROLE_LAYERS):
        network.pointers = Pointers(config.hidden_size)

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
    settings = {key: value for key, value in encoder.config.to_dict().items() if not key.startswith("_")}
    if adapter:
        described = replace(described, runtime="adapter", base=name, adapter=adapter)
    return network, tokenizer, replace(described, encoder=settings)


def encoder_name(name: str, folder: Path) -> str:
    """A folder beside the recipe, or else a name on the hub."""
    return str((folder / name).resolve()) if (folder / name).is_dir() else name


def load_encoder(name: str, **settings: Any) -> tuple[Any, Any]:
    try:
        return pretrained(name, **settings)
    except (OSError, ValueError) as error:
        raise FactwhenError(f"cannot load the encoder {name}: {str(error).splitlines()[0]}") from error


def _dropout(recipe: Recipe) -> dict[str, Any]:
    """Without dropout on attention, torch's fused kernel serves on a CPU too."""
    return {"hidden_dropout_prob": recipe.dropout, "attention_probs_dropout_prob": 0.0}


def _trained(start: Path, recipe: Recipe) -> tuple[Network, Tokenizer]:
    config = read_config(start)
    if config.adapter:
        raise FactwhenError(f"{start}: 'start' needs a whole model, not an adapter")
    if (config.base, config.heads) != (recipe.encoder, recipe.heads):
        needs = f"the encoder {config.base} and the heads {', '.join(config.heads)}"
        raise FactwhenError(f"{start}: to start from this model, the recipe needs {needs}")
    read = read_exported if config.runtime == "onnx" else read_network
    return read(start, replace(config, encoder=config.encoder | _dropout(recipe)))

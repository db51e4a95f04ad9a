"""A folder's weights in torch: the whole network's, or an adapter's over its base."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel

from factwhen.errors import FactwhenError
from factwhen.model import migration
from factwhen.model.adapter import add_adapter
from factwhen.model.config import ModelConfig
from factwhen.model.folder import ADAPTER_WEIGHTS, TORCH_WEIGHTS, plain_tokenizer, read_tokenizer
from factwhen.model.heads import classifiers_of
from factwhen.model.hub import pretrained
from factwhen.model.network import Network


def weights_file(config: ModelConfig) -> str:
    return ADAPTER_WEIGHTS if config.adapter else TORCH_WEIGHTS


def stored_weights(network: Network, config: ModelConfig) -> dict[str, torch.Tensor]:
    """An adapter's are in half precision, which halves the file and moves a score by about a thousandth."""
    if config.adapter:
        return {name: weight.detach().half() for name, weight in network.learning().items()}
    return network.state_dict()


def read_weights(folder: Path, config: ModelConfig) -> dict[str, torch.Tensor]:
    stored = load_file(folder / weights_file(config))
    return migration.weights(stored, config.heads) if config.format == 1 else stored


def read_network(folder: Path, config: ModelConfig) -> tuple[Network, Tokenizer]:
    """An adapter's base comes from the hub's cache, or is downloaded into it, and the adapter is merged in."""
    if config.adapter:
        encoder, tokenizer = _base(config.base, config.adapter["revision"])
    else:
        encoder, tokenizer = AutoModel.from_config(AutoConfig.for_model(**config.encoder)), read_tokenizer(folder)
    network = Network(encoder, classifiers_of(config))
    adapted = add_adapter(encoder, config.adapter) if config.adapter else None
    weights = read_weights(folder, config)
    if not weights.keys() >= network.learning().keys():
        raise FactwhenError(f"{folder}: its weights do not fit the encoder {config.base}")
    network.load_state_dict(weights, strict=False)
    if adapted:
        adapted.merge_and_unload()
    return network.eval(), tokenizer


def _base(name: str, revision: str | None) -> tuple[Any, Tokenizer]:
    try:
        encoder, tokenizer = pretrained(name, revision)
    except (OSError, ValueError) as error:
        raise FactwhenError(
            f"this model needs its base, {name}, which is not on this machine and could not be downloaded from "
            "huggingface.co: run it once with a network, or copy the hub's cache (HF_HOME) from a machine that has"
        ) from error
    return encoder, plain_tokenizer(tokenizer.backend_tokenizer.to_str())

"""A low-rank adapter over an encoder from the model hub. Its folder holds only what was trained."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn
from transformers.utils.hub import cached_file

from factwhen.errors import FactwhenError
from factwhen.model.folder import ADAPTER_WEIGHTS, ModelConfig, plain_tokenizer
from factwhen.model.hub import pretrained
from factwhen.model.network import Network


def plan_adapter(encoder: transformers.PreTrainedModel, base: str, rank: int, frozen_layers: int) -> dict[str, Any]:
    """What a model's config records: an adapter on each linear map above the frozen layers, and the base's revision."""
    layers: Any = encoder.get_submodule("encoder.layer")
    adapted = {module for module in layers[frozen_layers:].modules() if isinstance(module, nn.Linear)}
    modules = [name for name, module in encoder.named_modules() if module in adapted]
    # The hub's cache keeps a model's files in a folder named for their commit.
    revision = (
        None if Path(base).is_dir() else Path(str(cached_file(base, "config.json", local_files_only=True))).parent.name
    )
    return {"rank": rank, "modules": modules, "revision": revision}


def add_adapter(encoder: transformers.PreTrainedModel, plan: dict[str, Any]) -> Any:
    """Change the encoder in place, so that only the adapter learns. What is returned can merge the two again."""
    import peft

    config = peft.LoraConfig(r=plan["rank"], lora_alpha=2 * plan["rank"], target_modules=plan["modules"])
    return peft.get_peft_model(encoder, config)


def read_adapted(folder: Path, config: ModelConfig) -> tuple[Network, Tokenizer]:
    """The base, from the hub's cache or downloaded into it, with the folder's adapter merged in."""
    assert config.adapter
    with _reaching_the_hub(config.base):
        encoder, tokenizer = pretrained(config.base, config.adapter["revision"])
    network = Network(encoder, len(config.heads))
    adapted = add_adapter(encoder, config.adapter)
    weights = load_file(folder / ADAPTER_WEIGHTS)
    if weights.keys() != trained_weights(network).keys():
        raise FactwhenError(f"{folder}: its adapter does not fit the encoder {config.base}")
    network.load_state_dict(weights, strict=False)
    adapted.merge_and_unload()
    return network.eval(), plain_tokenizer(tokenizer.backend_tokenizer.to_str())


def trained_weights(network: Network) -> dict[str, torch.Tensor]:
    """In half precision, which halves the file and moves a score by about a thousandth."""
    return {name: weight.detach().half() for name, weight in network.named_parameters() if weight.requires_grad}


@contextmanager
def _reaching_the_hub(base: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise FactwhenError(
            f"this model needs its base, {base}, which is not on this machine and could not be downloaded from "
            "huggingface.co: run it once with a network, or copy the hub's cache (HF_HOME) from a machine that has"
        ) from error

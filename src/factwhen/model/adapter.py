"""A low-rank adapter over an encoder from the model hub. Its folder holds only what was trained."""

from pathlib import Path
from typing import Any

import transformers
from torch import nn
from transformers.utils.hub import cached_file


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

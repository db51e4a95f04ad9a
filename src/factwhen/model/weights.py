"""From a model folder to its network in torch."""

from pathlib import Path

from safetensors.torch import load_file
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel

from factwhen.model.adapter import read_adapted
from factwhen.model.folder import TORCH_WEIGHTS, ModelConfig, read_tokenizer
from factwhen.model.network import Network


def read_network(folder: Path, config: ModelConfig) -> tuple[Network, Tokenizer]:
    if config.adapter:
        return read_adapted(folder, config)
    encoder = AutoModel.from_config(AutoConfig.for_model(**config.encoder))
    network = Network(encoder, len(config.heads))
    network.load_state_dict(load_file(folder / TORCH_WEIGHTS))
    return network.eval(), read_tokenizer(folder)

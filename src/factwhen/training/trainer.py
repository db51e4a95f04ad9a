"""The training loop."""

import hashlib
import json
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import torch

from factwhen.errors import FactwhenError
from factwhen.model.adapter import trained_weights
from factwhen.model.folder import ADAPTER_WEIGHTS, CONFIG, TOKENIZER, TORCH_WEIGHTS, write_config
from factwhen.model.model import EncoderModel
from factwhen.model.network import Network, TorchRuntime, best_device
from factwhen.training.base import base_network
from factwhen.training.calibration import fit_temperature
from factwhen.training.checkpoint import CHECKPOINT, Progress, restore_checkpoint, save_checkpoint, save_whole
from factwhen.training.examples import Example, epoch_batches
from factwhen.training.loss import batch_loss
from factwhen.training.recipe import Recipe, read_recipe
from factwhen.training.sources import Dataset, calibration_set, read_sources
from factwhen.training.teacher import LESSONS
from factwhen.training.validation import dev_figures

HISTORY = "training.json"
CHECKPOINT_SECONDS = 180.0
WARM_UP = 0.04
CLIP = 5.0
_TARGETS_A_BATCH = 32
"""Scales the summed loss to about a mean, which is the size that `CLIP` suits."""
_UNSET = re.compile(r", (?:text|teacher|adapter_rank|layers_kept|start|confidence|cues)=None")
"""Fields that a checkpoint's digest counts only where they are set. A new field joins them, or no run would resume."""


@dataclass(frozen=True)
class Step:
    epoch: int
    batch: int
    batches: int
    loss: float


@dataclass(frozen=True)
class Validated:
    epoch: int
    figures: dict[str, float]
    is_best: bool


def train(recipe_path: Path, out: Path, data: Path | None = None) -> Iterator[Step | Validated]:
    """Fit the recipe into the folder `out`, resuming from its checkpoint, and report each step on the way."""
    recipe = read_recipe(recipe_path)
    if (out / CONFIG).exists() and not (out / CHECKPOINT).exists():
        raise FactwhenError(f"{out} already holds a finished model; choose another --out")
    datasets = read_sources(recipe, recipe_path.parent, data, out)
    training = [dataset.train for dataset in datasets]
    network, tokenizer, config = base_network(recipe, recipe_path.parent, [d for own in training for d in own])
    network.to(best_device())
    optimizer = _optimizer(recipe, network)
    out.mkdir(parents=True, exist_ok=True)
    progress = restore_checkpoint(out, network, optimizer, _digest(recipe, datasets))

    saved = time.monotonic()
    while progress.epoch < recipe.epochs and _epochs_since_best(progress) < recipe.patience:
        batches = epoch_batches(recipe, training, tokenizer, progress.epoch)
        network.train()
        while progress.batch < len(batches):
            torch.manual_seed(hash((recipe.seed, progress.epoch, progress.batch)))
            done = (progress.epoch + (progress.batch + 0.5) / len(batches)) / recipe.epochs
            loss = _step(network, optimizer, batches[progress.batch], min(done / WARM_UP, (1 - done) / (1 - WARM_UP)))
            progress.batch += 1
            if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                save_checkpoint(out, network, optimizer, progress)
                saved = time.monotonic()
            yield Step(progress.epoch + 1, progress.batch, len(batches), loss)

        model = EncoderModel(config, tokenizer, TorchRuntime(network.eval()))
        figures: dict[str, float] = {}
        for source, dataset in zip(recipe.data, datasets, strict=True):
            figures |= dev_figures(model, source.file or source.name, dataset.dev, dataset.measured)
        progress.history.append(figures | {"mean": fmean(figures.values() or [0])})
        progress.epoch, progress.batch = progress.epoch + 1, 0
        if is_best := _epochs_since_best(progress) == 0:
            progress.temperature = fit_temperature(model, calibration_set(recipe, datasets))
            weights = trained_weights(network) if config.adapter else network.state_dict()
            save_whole(weights, out / (ADAPTER_WEIGHTS if config.adapter else TORCH_WEIGHTS))
        save_checkpoint(out, network, optimizer, progress)
        if not config.adapter:
            tokenizer.save(str(out / TOKENIZER), pretty=False)
        write_config(out, replace(config, temperature=progress.temperature))
        history = {"recipe": recipe_path.read_text(encoding="utf-8-sig"), "dev": progress.history}
        (out / HISTORY).write_text(json.dumps(history, indent=2) + "\n", encoding="utf-8")
        yield Validated(progress.epoch, progress.history[-1], is_best)
    write_config(out, replace(config, temperature=progress.temperature))
    (out / CHECKPOINT).unlink()
    shutil.rmtree(out / LESSONS, ignore_errors=True)


def _optimizer(recipe: Recipe, network: Network) -> torch.optim.Optimizer:
    encoder = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    heads = [*network.tagger.parameters(), *network.heads.parameters()]
    groups = [{"params": encoder, "peak": recipe.learning_rate}, {"params": heads, "peak": recipe.head_learning_rate}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)


def _step(network: Network, optimizer: torch.optim.Optimizer, batch: list[Example], rate: float) -> float:
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * rate
    device = network.encoder.device
    with torch.autocast(device.type, dtype=torch.bfloat16, enabled=has_bf16(device)):
        loss = batch_loss(network, batch) / _TARGETS_A_BATCH
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


def has_bf16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bf16. Emulated, it is slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return any(torch.cpu.get_capabilities().get(feature) for feature in ("avx512_bf16", "amx_bf16", "bf16"))


def _epochs_since_best(progress: Progress) -> int:
    means = [figures["mean"] for figures in reversed(progress.history)]
    return means.index(max(means)) if means else 0


def _digest(recipe: Recipe, datasets: Sequence[Dataset]) -> str:
    labelled = [(d.text, d.events, d.timexes) for dataset in datasets for d in (*dataset.train, *dataset.dev)]
    return hashlib.sha256(_UNSET.sub("", repr((recipe, labelled))).encode()).hexdigest()

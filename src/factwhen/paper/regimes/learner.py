"""The paper's model as settings of the common network and loop."""

import random
from collections.abc import Generator, Mapping, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from factwhen.errors import FactwhenError
from factwhen.evaluation.metrics import fit_of
from factwhen.model.network import Network
from factwhen.model.torch_runtime import best_device, use_threads
from factwhen.paper.regimes.recipe import Settings
from factwhen.paper.regimes.tasks import NLI_HEAD, Task, classifier, epoch_batches
from factwhen.training import loop, migration
from factwhen.training.base import load_encoder
from factwhen.training.batches import TOKENS_AT_ONCE, Example, by_length, mean_loss, outputs_of
from factwhen.training.checkpoint import Progress, read_checkpoint
from factwhen.training.frozen import FrozenLayers
from factwhen.training.loop import Plan, Step, Validated
from factwhen.training.optimisation import precision


class Learner:
    """Holds an encoder under its heads, its tokenizer, and what its frozen layers gave."""

    def __init__(self, name: str, heads: Mapping[str, Settings], frozen_layers: int | None = None) -> None:
        encoder, self.tokenizer = load_encoder(name)
        self.network = Network(encoder, [classifier(*head) for head in heads.items()]).to(best_device())
        self._frozen = FrozenLayers(self.network, frozen_layers)
        use_threads()

    def fit(
        self, tasks: Mapping[str, Task], settings: Settings, seed: int, checkpoint: Path
    ) -> Generator[Step | Validated, None, list[float]]:
        """One stage. It leaves the network at its best epoch, and returns the dev criterion of each."""

        def batches(epoch: int) -> list[list[Example]]:
            with precision(self.network):
                self._frozen.remember(self.network, [example for task in tasks.values() for example in task.train])
            return epoch_batches(list(tasks.values()), random.Random(f"{seed} {epoch}"))

        plan = Plan(
            optimisation=settings.optimisation(seed),
            batches=batches,
            validate=lambda: {name: self.criterion(task.dev) for name, task in tasks.items()},
            loss=partial(mean_loss, self.network, encode=self._frozen.encode, targets=None),
        )
        progress = read_checkpoint(checkpoint, partial(migration.of_a_regime, network=self.network)) or Progress()
        yield from loop.fit(self.network, plan, progress, checkpoint)
        return progress.means

    @torch.no_grad()
    def predict(self, examples: Sequence[Example]) -> Tensor:
        """A row for each span, in order. The examples share a head."""
        head = examples[0].targets[0].classifier
        rows: dict[Example, Tensor] = {}
        with precision(self.network):
            self._frozen.remember(self.network.eval(), examples)
            for batch in by_length(sorted(examples, key=lambda example: len(example.ids)), TOKENS_AT_ONCE):
                output = outputs_of(self.network, batch, self._frozen.encode(self.network, batch), [head])[head]
                rows |= zip(batch, output.cpu().split([len(example.targets) for example in batch]), strict=True)
        return torch.cat([rows[example] for example in examples])

    def criterion(self, dev: Sequence[Example]) -> float:
        """Pearson's r minus the mean absolute error; for NLI, accuracy."""
        outputs, targets = self.predict(dev), [target for example in dev for target in example.targets]
        gold = [target.gold for target in targets]
        if not outputs.isfinite().all():
            raise FactwhenError("training diverged; lower 'learning_rate'")
        if targets[0].classifier == NLI_HEAD:
            return float((outputs.argmax(1) == torch.tensor(gold)).float().mean())
        r, error = fit_of(gold, outputs[:, 0].tolist())
        return r - error

"""The dev figures that choose the role labeller's best epoch."""

from collections import Counter
from collections.abc import Sequence

import torch

from factwhen.model.role_layers import PARTICIPANTS, SOURCE, STATEMENT, STATUS
from factwhen.roles.features import RUN, Slot
from factwhen.roles.labelling import LEAST
from factwhen.training.labelling.lessons import Lesson
from factwhen.training.labelling.network import LabellerNetwork

_LAYERS = {Slot.AGENT: PARTICIPANTS, Slot.PATIENT: PARTICIPANTS, Slot.CONTENT: PARTICIPANTS, Slot.SOURCE: SOURCE}


@torch.no_grad()
def figures_of(network: LabellerNetwork, lessons: Sequence[Lesson]) -> dict[str, float]:
    """An F1 for each layer: of parties whose head is right, of statuses, and of the words in a statement's run."""
    right: Counter[str] = Counter()
    counted: Counter[str] = Counter()
    for features, answers in lessons:
        inputs = (torch.from_numpy(array).to(network.centre.device) for array in features)
        outputs = {name: output.cpu().numpy() for name, output in network(*inputs).items()}
        is_known = answers.status_weights > 0
        right[STATUS] += int((outputs["statuses"].argmax(axis=1) == answers.statuses)[is_known].sum())
        counted[STATUS] += 2 * int(is_known.sum())
        for event, slot, first, last in answers.phrases.tolist():
            if slot == RUN:
                start, end = outputs["phrases"][event, RUN].tolist()
                right[STATEMENT] += min(end, last) + 1 - max(start, first)
                counted[STATEMENT] += end - start + last - first + 2
            elif slot in _LAYERS:
                is_found = bool(outputs["filled"][event, slot] >= LEAST)
                right[_LAYERS[slot]] += is_found and bool(first <= outputs["heads"][event, slot] <= last)
                counted[_LAYERS[slot]] += is_found + (first >= 0)
    return {layer: 2 * right[layer] / count for layer, count in counted.items() if count}

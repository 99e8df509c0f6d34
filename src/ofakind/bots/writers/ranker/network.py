"""The small neural network that turns candidates' features into probabilities."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ofakind.formats import check_format
from ofakind.resources import resource

from .archive import FORMAT, NAME

PATH = resource("models", "writer", "ranker.json")
Example = tuple[np.ndarray, np.ndarray]  # candidates by features, and each one's true share
_BATCH, _RATE, _DECAY = 64, 5e-3, 0.05


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of weights and biases, with a rectifier between each and the next."""

    layers: Sequence[tuple[np.ndarray, np.ndarray]]

    def shares(self, features: np.ndarray) -> np.ndarray:
        """Each candidate's probability. What is left of 1 is for answers that are not listed."""
        values = features
        for depth, (weights, bias) in enumerate(self.layers):
            values = (np.maximum(values, 0) if depth else values) @ weights + bias
        odds = np.exp(np.clip(values[:, 0].astype(float), -30, 30))
        return odds / (1 + odds.sum())

    def save(self, path: Path) -> None:
        """Write the network as JSON."""
        layers = [[part.astype(float).round(5).tolist() for part in layer] for layer in self.layers]
        path.write_text(json.dumps({"format": FORMAT, "layers": layers}) + "\n", "utf-8")

    @classmethod
    def load(cls, path: Path) -> "Network":
        """Read what `save` wrote."""
        stored = json.loads(path.read_text("utf-8"))
        check_format({"format": NAME, "version": stored["format"]}, NAME, FORMAT)
        return cls([(np.array(w, "f"), np.array(b, "f")) for w, b in stored["layers"]])

    @classmethod
    def fit(cls, examples: Sequence[Example], hidden: Sequence[int], epochs: int) -> "Network":
        """The network with the least cross-entropy to the true shares. It is seeded."""
        import torch
        from torch.nn.utils.rnn import pad_sequence

        rows = np.vstack([features for features, _ in examples])
        mean, scale = rows.mean(axis=0), rows.std(axis=0) + 1e-3
        inputs = pad_sequence([torch.tensor((f - mean) / scale).float() for f, _ in examples], True)
        targets = pad_sequence([torch.tensor(s).float() for _, s in examples], True, -1.0)
        with torch.random.fork_rng([]), torch.enable_grad():
            torch.manual_seed(0)
            sizes = [len(mean), *hidden, 1]
            layers = torch.nn.ModuleList(map(torch.nn.Linear, sizes, sizes[1:]))
            optimiser = torch.optim.AdamW(layers.parameters(), weight_decay=_DECAY)
            batches = [b for _ in range(epochs) for b in torch.randperm(len(inputs)).split(_BATCH)]
            schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches))
            for batch in batches:
                values, shares = inputs[batch], targets[batch].clamp(min=0)
                for depth, layer in enumerate(layers):
                    values = layer(values.relu() if depth else values)
                logits = values[..., 0].masked_fill(targets[batch] < 0, -30)
                total = torch.nn.functional.softplus(logits.logsumexp(dim=1))
                optimiser.zero_grad()
                (total - (shares * logits).sum(dim=1)).mean().backward()
                optimiser.step()
                schedule.step()
        (weights, bias), *rest = [
            (x.weight.detach().numpy().T, x.bias.detach().numpy()) for x in layers
        ]
        return cls([(weights / scale[:, None], bias - (mean / scale) @ weights), *rest])

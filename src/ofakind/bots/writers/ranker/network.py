"""The writers' small neural networks, run in NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import archive


@dataclass(frozen=True, eq=False)
class Network:
    """A rectifier stands between each layer and the next. A layer's last row is its bias."""

    layers: Sequence[np.ndarray]

    def __call__(self, values: np.ndarray) -> np.ndarray:
        for depth, layer in enumerate(self.layers):
            values = (np.maximum(values, 0) if depth else values) @ layer[:-1] + layer[-1]
        return values

    def shares(self, features: np.ndarray) -> np.ndarray:
        """Each candidate's probability. What is left of 1 is for answers that are not listed."""
        odds = np.exp(np.clip(self(features)[:, 0].astype(float), -30, 30))
        return odds / (1 + odds.sum())

    def parts(self, name: str = "layer") -> dict[str, np.ndarray]:
        """The layers, named for an archive."""
        return {f"{name}{depth}": layer.astype("f2") for depth, layer in enumerate(self.layers)}

    @classmethod
    def of(cls, parts: Mapping[str, np.ndarray], name: str = "layer") -> "Network":
        """The network with these `parts`."""
        return cls([parts[key].astype("f") for key in sorted(parts) if key.startswith(name)])

    def save(self, path: Path) -> None:
        """Write the network as a NumPy archive."""
        archive.save(path, **self.parts())

    @classmethod
    def load(cls, path: Path) -> "Network":
        """Read what `save` wrote."""
        return cls.of(archive.load(path))

"""The writers' NumPy archives: a version, arrays and lines of text, and never a pickle."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ofakind.formats import check_format

NAME, FORMAT = "ofakind writer", 1


def save(path: Path, **parts: np.ndarray | Iterable[str]) -> None:
    """Write arrays, and collections of one-line texts."""
    arrays = {
        name: part if isinstance(part, np.ndarray) else np.frombuffer("\n".join(part).encode(), "B")
        for name, part in parts.items()
    }
    np.savez_compressed(path, format=FORMAT, **arrays)  # type: ignore[arg-type]


def load(path: Path) -> dict[str, np.ndarray]:
    """Read what `save` wrote."""
    with np.load(path, allow_pickle=False) as stored:
        check_format({"format": NAME, "version": int(stored["format"])}, NAME, FORMAT)
        return dict(stored)


def lines(stored: np.ndarray) -> list[str]:
    """The texts in a part that held texts."""
    return stored.tobytes().decode().split("\n")

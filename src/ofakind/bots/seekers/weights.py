"""The file that holds `expert`'s weights: JSON, never a pickle."""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np

from ofakind.bots.seekers.network import SHAPES, Weights
from ofakind.errors import InputError
from ofakind.files import FileName, replacing
from ofakind.formats import DAMAGE, read_document
from ofakind.resources import resource

FORMAT, VERSION = "ofakind seeker", 1
SHIPPED = resource("models", "seeker", "expert.json")
_LARGEST = 1e4  # far beyond any trained weight, and too small to overflow a layer


def save_weights(weights: Weights, path: FileName) -> None:
    """Write them to four decimal places."""
    arrays = {name: array.astype(float).round(4).tolist() for name, array in weights.items()}
    document = {"format": FORMAT, "version": VERSION, "weights": arrays}
    with replacing(path) as draft:
        draft.write_text(json.dumps(document, separators=(",", ":")) + "\n", "utf-8")


def load_weights(name: FileName = SHIPPED) -> Weights:
    """The weights in a file, which is read again only if it changes. Leave them as they are."""
    path = Path(name).expanduser().absolute()
    return _read(path, path.stat().st_mtime_ns if path.is_file() else 0)


@lru_cache(maxsize=32)
def _read(path: Path, changed: int) -> Weights:
    document, weights = read_document(path, FORMAT, VERSION), {}
    for name, shape in SHAPES.items():
        try:
            array = np.array(document["weights"][name], float)
        except (*DAMAGE, OverflowError) as error:
            raise InputError(f"{path}: the weights {name!r} are damaged ({error!r})") from None
        if array.shape != shape or not (abs(array) < _LARGEST).all():
            size = " × ".join(map(str, shape))
            raise InputError(f"{path}: {name!r} should be {size} numbers under {_LARGEST:,.0f}")
        weights[name] = array.astype(np.float32)
    return weights

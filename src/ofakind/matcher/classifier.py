"""The trained part of the matcher, and the file that holds it: plain arrays, never a pickle."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ofakind.errors import InputError
from ofakind.files import FileName, replacing
from ofakind.formats import check_format
from ofakind.matcher.answer_pair import Evidence
from ofakind.resources import resource

FORMAT = "ofakind matcher"
VERSION = 1
MAX_FILE_BYTES = 64 * 2**20  # unpacked
STAGES = ("lexical", "light", "full")  # each sees the evidence of the one before, and more
MATCHING = ("spelling", "synonym", "description")
RELATIONS = (*MATCHING, "specificity", "different", "vague", "miss")
PROBES = ("reads_as_match", *(f"reads_as_{relation}" for relation in RELATIONS), "reads_narrower")


@dataclass(frozen=True, eq=False)
class Stage:
    """One hidden layer from evidence to the chance of a match, and a line to the relation."""

    features: tuple[str, ...]
    hidden: np.ndarray  # each matrix ends with its row of intercepts
    output: np.ndarray
    relation: np.ndarray

    def predict(self, evidence: Sequence[Evidence]) -> tuple[np.ndarray, np.ndarray]:
        """For each pair the probability of a match, and a score for each of `RELATIONS`."""
        x = matrix(evidence, self.features)
        logit = affine(np.maximum(affine(x, self.hidden), 0), self.output)[:, 0]
        return (1 + np.tanh(logit / 2)) / 2, affine(x, self.relation)


def matrix(evidence: Sequence[Evidence], features: Sequence[str]) -> np.ndarray:
    """One row per pair and one column per feature."""
    return np.array([[found[name] for name in features] for found in evidence], np.float64)


def affine(x: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`x` times a matrix whose last row holds the intercepts."""
    return x @ weights[:-1] + weights[-1]


@dataclass(frozen=True, eq=False)
class Classifier:
    """The stages, the probe that reads the language model's state, and the models they fit."""

    stages: Mapping[str, Stage]
    probe: np.ndarray
    preamble: str  # what the reader is shown before each pair
    models: Mapping[str, Mapping[str, str]]  # by role: the name and the fingerprint

    @cached_property
    def digest(self) -> str:
        """What tells this classifier from any other."""
        content = b"".join(array.tobytes() for array in self._arrays().values())
        return hashlib.sha256(content).hexdigest()[:16]

    def save(self, path: FileName) -> None:
        """Write the file, whole or not at all."""
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **self._arrays())

    def _arrays(self) -> dict[str, np.ndarray]:
        about = {
            "format": FORMAT,
            "version": VERSION,
            "features": {name: stage.features for name, stage in self.stages.items()},
            "preamble": self.preamble,
            "models": self.models,
        }
        return {
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
            "probe": self.probe.astype(np.float32),
            **{
                f"{name}_{part}": getattr(stage, part).astype(np.float32)
                for name, stage in self.stages.items()
                for part in ("hidden", "output", "relation")
            },
        }


def load_classifier(path: FileName | None = None) -> Classifier:
    """The classifier in a file that `ofakind train` wrote; by default, the shipped one."""
    return _shipped() if path is None else _load(Path(path).expanduser())


@cache
def _shipped() -> Classifier:
    return _load(resource("models", "matcher", "classifier.npz"))


def _load(path: Path) -> Classifier:
    if not path.is_file():
        raise InputError(f"{path}: no such matcher file")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_FILE_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_FILE_BYTES >> 20} MB")
        with np.load(path, allow_pickle=False) as arrays:
            return _parse(arrays)
    except (
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        MemoryError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise InputError(f"{path}: not a usable matcher file: {error}") from error


def _parse(arrays: Mapping[str, np.ndarray]) -> Classifier:
    about = check_format(json.loads(arrays["about"].tobytes()), FORMAT, VERSION)

    def weights(name: str, inputs: int | None, outputs: int | None) -> np.ndarray:
        found = arrays[name].astype(np.float64)
        rows, columns = found.shape
        if (
            inputs not in (None, rows - 1)
            or outputs not in (None, columns)
            or not np.isfinite(found).all()
        ):
            raise ValueError(f"the array {name!r} is damaged")
        return found

    stages = {}
    for name in STAGES:
        features = tuple(about["features"][name])
        hidden = weights(f"{name}_hidden", len(features), None)
        output = weights(f"{name}_output", hidden.shape[1], 1)
        relation = weights(f"{name}_relation", len(features), len(RELATIONS))
        stages[name] = Stage(features, hidden, output, relation)
    models = {
        role: {key: str(about["models"][role][key]) for key in ("name", "fingerprint")}
        for role in ("embedding", "reader")
    }
    return Classifier(stages, weights("probe", None, len(PROBES)), str(about["preamble"]), models)

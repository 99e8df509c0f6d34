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
VERSION = 2
MAX_FILE_BYTES = 64 * 2**20  # unpacked
STAGES = ("lexical", "light", "full")  # each sees the evidence of the one before, and more
MATCHING = ("spelling", "synonym", "description")
RELATIONS = (*MATCHING, "specificity", "different", "vague", "miss")
PROBES = ("reads_as_match", *(f"reads_as_{relation}" for relation in RELATIONS), "reads_narrower")


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer from evidence to the chance of a match."""

    features: tuple[str, ...]
    hidden: np.ndarray  # each matrix ends with its row of intercepts
    output: np.ndarray

    def chances(self, evidence: Sequence[Evidence]) -> np.ndarray:
        """For each pair the probability of a match."""
        return self.chances_of(matrix(evidence, self.features))

    def chances_of(self, x: np.ndarray) -> np.ndarray:
        """The same, from a row of `features` for each pair."""
        logit = affine(np.maximum(affine(x, self.hidden), 0), self.output)[:, 0]
        return (1 + np.tanh(logit / 2)) / 2


@dataclass(frozen=True, eq=False)
class Stage(Network):
    """A network, a line to the relation, and a network that weighs a pair again at a table."""

    relation: np.ndarray
    table: Network | None = None  # a file of version 1 has none

    def predict(self, evidence: Sequence[Evidence]) -> tuple[np.ndarray, np.ndarray]:
        """For each pair the probability of a match, and a score for each of `RELATIONS`."""
        return self.chances(evidence), affine(matrix(evidence, self.features), self.relation)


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
        tables = {f"{name}_table": s.table for name, s in self.stages.items() if s.table}
        networks: dict[str, Network] = {**self.stages, **tables}
        about = {
            "format": FORMAT,
            "version": VERSION,
            "features": {name: network.features for name, network in networks.items()},
            "preamble": self.preamble,
            "models": self.models,
        }
        return {
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
            "probe": self.probe.astype(np.float32),
            **{
                f"{name}_{part}": weights.astype(np.float32)
                for name, network in networks.items()
                for part, weights in vars(network).items()
                if isinstance(weights, np.ndarray)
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

    def network(name: str) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
        features = tuple(about["features"][name])
        hidden = weights(f"{name}_hidden", len(features), None)
        return features, hidden, weights(f"{name}_output", hidden.shape[1], 1)

    stages = {}
    for name in STAGES:
        relation = weights(f"{name}_relation", len(about["features"][name]), len(RELATIONS))
        table = Network(*network(f"{name}_table")) if f"{name}_table" in about["features"] else None
        stages[name] = Stage(*network(name), relation, table)
    models = {
        role: {key: str(about["models"][role][key]) for key in ("name", "fingerprint")}
        for role in ("embedding", "reader")
    }
    return Classifier(stages, weights("probe", None, len(PROBES)), str(about["preamble"]), models)

"""Telling whether two folders hold the same model, however its files were saved."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ofakind.clock import off_the_clock
from ofakind.language.models import WEIGHTS, loading, locate

_BYTES_SAMPLED = 256  # at the start, in the middle and at the end of each tensor
_VOCABULARY_FILES = ("vocab.*", "merges.txt", "*.model")
_PROBE = "The CAFÉ's 1,024 crêpes weren't half-bad!  🍕\nAnswer:"

# Matcher files of version 0.1 identify a model by samples at fixed places in its files. These are
# the default models' digests of that kind, each with the same model's fingerprint.
_BY_OFFSETS = {"91fdfa64a0d69484": "fe8d1501146397be", "ae628997d5bb6e9e": "c520d389264a9d27"}


@cache
@off_the_clock()
def fingerprint(name: str) -> str:
    """A digest of a model's tokenizer and of samples from each of its tensors."""
    with loading(name):
        tensors = sorted(tensor for path in _weight_files(name) for tensor in _tensors(path))
        return hashlib.sha256(repr((tensors, _tokenizer(locate(name)))).encode()).hexdigest()[:16]


def is_model(name: str, stored: str) -> bool:
    """Whether this is the model whose fingerprint a file holds."""
    if stored in _BY_OFFSETS:
        return fingerprint(name) == _BY_OFFSETS[stored]
    return stored == fingerprint(name) or stored == _by_offsets(name)


def _weight_files(name: str) -> list[Path]:
    if files := sorted(locate(name).glob(WEIGHTS)):
        return files
    raise FileNotFoundError("it has no safetensors weights")


def _tensors(path: Path) -> Iterator[tuple[str, str, list[int], bytes]]:
    """Each weight's name, type, shape and samples. safetensors needs torch to read bfloat16."""
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        if not 0 < size < min(path.stat().st_size, 10**8):  # the format's own limit
            raise ValueError(f"{path.name} is not a safetensors file")
        for key, tensor in json.loads(file.read(size)).items():
            # Some versions of transformers save a table of positions too, and others do not.
            if key != "__metadata__" and not key.endswith("position_ids"):
                start, end = tensor["data_offsets"]
                length, samples = min(_BYTES_SAMPLED, end - start), b""
                for place in (start, (start + end - length) // 2, end - length):
                    file.seek(8 + size + place)
                    samples += file.read(length)
                yield key, tensor["dtype"], tensor["shape"], samples


def _tokenizer(folder: Path) -> object:
    """The vocabulary, and how a text is split. The file's own layout varies with its writer."""
    from tokenizers import Tokenizer

    if not (folder / "tokenizer.json").is_file():
        return [
            path.read_bytes() for kind in _VOCABULARY_FILES for path in sorted(folder.glob(kind))
        ]
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    vocabulary = sorted(tokenizer.get_vocab().items())
    return json.dumps(vocabulary), tokenizer.encode(_PROBE).ids


@cache
def _by_offsets(name: str) -> str:
    digest = hashlib.sha256()
    for path in _weight_files(name):
        with path.open("rb") as weights:
            for part in range(1, 16):
                weights.seek(path.stat().st_size * part // 16)
                digest.update(weights.read(4096))
    return digest.hexdigest()[:16]

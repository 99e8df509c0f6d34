"""Naming, finding and downloading pretrained models. Nothing here imports torch until asked."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

from ofakind.clock import off_the_clock
from ofakind.errors import ModelError
from ofakind.language.devices import device
from ofakind.terminal import note

# The one place that names models. Each can be replaced by a hub name or a local folder, through
# an argument or the environment variable OFAKIND_<ROLE>_MODEL.
DEFAULT_MODELS = {
    "embedding": "sentence-transformers/all-MiniLM-L6-v2",
    "entailment": "cross-encoder/nli-deberta-v3-small",  # only as a peer in `ofakind evaluate`
    "reader": "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "ranker": "sentence-transformers/all-mpnet-base-v2",
    "completion": "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "chat": "HuggingFaceTB/SmolLM2-1.7B-Instruct",
}

# The commits that the shipped weights were fitted to. A later upload to the hub changes nothing.
PINNED = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    "cross-encoder/nli-deberta-v3-small": "fa2804872c3b4bd748f38c0185cc85775361e735",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-1.7B": "effd688a12921b4cc83e3312b6feb579f70f9c71",
}

# A smaller batch would take another matrix kernel, which rounds differently.
FEWEST_TOKENS = 16

# Weights are read from safetensors alone: the other PyTorch formats are pickles.
WEIGHTS = "*.safetensors"
_FILES = ("*.json", "*.txt", "*.model", "*.jinja", WEIGHTS)
_OTHER_RUNTIMES = ("onnx/*", "openvino/*", "coreml/*", "runs/*")


def model_name(role: str, chosen: str | os.PathLike[str] | None = None, default: str = "") -> str:
    """The model for a role: the chosen one, else the environment's, else the default."""
    fallback = os.environ.get(f"OFAKIND_{role.upper()}_MODEL") or default or DEFAULT_MODELS[role]
    return os.fspath(chosen) if chosen else fallback


@cache
@off_the_clock()
def locate(name: str) -> Path:
    """The folder that holds a model. Only a model that is not yet on disk needs the network."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        return folder.resolve()
    with loading(name):
        if folder.is_absolute() or name.startswith("."):
            raise FileNotFoundError("no such folder")
        repository, _, revision = name.partition("@")
        revision = revision or PINNED.get(repository, "main")
        return _downloaded(repository, revision) or _download(repository, revision)


@cache
def version(name: str) -> str:
    """What identifies a model's weights: its hub commit, or a digest of a folder's files."""
    folder = locate(name)
    if folder.parent.name == "snapshots":
        return folder.name
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:40]


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turn whatever goes wrong while a model loads into a `ModelError` that names it."""
    try:
        yield
    except ModelError:
        raise
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelError(f"the model {name!r} cannot be loaded: {cause}") from error


@off_the_clock()
def quiet_transformers() -> Any:
    """The transformers module, without its progress bars and advice."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


@off_the_clock()
def load_pretrained(name: str, auto_class: str, **options: Any) -> tuple[Any, Any]:
    """The tokenizer and the network of a transformers model, on the device and ready to run."""
    folder = locate(name)
    with loading(name):
        transformers = quiet_transformers()
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        network = getattr(transformers, auto_class).from_pretrained(
            folder, use_safetensors=True, **options
        )
        return tokenizer, network.to(device()).eval().requires_grad_(False)


def _downloaded(name: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return folder if any(folder.glob(WEIGHTS)) and any(folder.glob("tokenizer*")) else None


def _download(name: str, revision: str) -> Path:
    import huggingface_hub as hub

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    files = [
        file.rfilename
        for file in hub.model_info(name, revision=revision, timeout=60).siblings or ()
        if any(fnmatch(file.rfilename, pattern) for pattern in _FILES)
        and not any(fnmatch(file.rfilename, pattern) for pattern in _OTHER_RUNTIMES)
    ]
    weights = [file for file in files if fnmatch(file, WEIGHTS)]
    if not weights:
        raise FileNotFoundError("it has no safetensors weights")
    urls = (hub.hf_hub_url(name, file, revision=revision) for file in weights)
    size = sum(hub.get_hf_file_metadata(url).size or 0 for url in urls)
    note(f"Downloading {name} from huggingface.co ({size / 1e6:,.0f} MB, once)")
    # The config marks a model as present, so it comes last: a stopped download is then resumed.
    rest = [file for file in files if file != "config.json"]
    hub.snapshot_download(name, revision=revision, allow_patterns=rest)
    return Path(hub.snapshot_download(name, revision=revision, allow_patterns=files))

"""The usual ways to compare two answers. Each gives every pair a score; higher is more alike."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain, count
from typing import Any

import numpy as np

from ofakind.errors import InputError, suggestion
from ofakind.language import models
from ofakind.language.embeddings import embedder
from ofakind.language.model_cache import ModelCache
from ofakind.matcher.classifier import STAGES
from ofakind.matcher.labelled import Pair
from ofakind.matcher.matcher import Matcher

Scorer = Callable[[Sequence[Pair]], np.ndarray]
_BATCH = 64


def fuzzy_ratio(pairs: Sequence[Pair]) -> np.ndarray:
    """rapidfuzz's ratio, without case and punctuation."""
    from rapidfuzz import fuzz, utils

    return np.array([fuzz.ratio(p.a, p.b, processor=utils.default_process) / 100 for p in pairs])


def polyfuzz(pairs: Sequence[Pair]) -> np.ndarray:
    """PolyFuzz's default model: the cosine of TF-IDF vectors of letter trigrams."""
    import matplotlib.cm

    # PolyFuzz imports this name for its plots, and newer releases of matplotlib lack it.
    vars(matplotlib.cm).setdefault("get_cmap", matplotlib.colormaps.get_cmap)
    try:
        from polyfuzz.models import TFIDF
    except ModuleNotFoundError:
        raise InputError("PolyFuzz is not installed: it is in the `benchmarks` extra") from None
    model = TFIDF()
    # Its `match` reports best matches only, so it is called just to fit the vectors.
    model.match(["any"], [text for pair in pairs for text in (pair.a, pair.b)])
    return np.asarray(model.tf_idf_to[::2].multiply(model.tf_idf_to[1::2]).sum(axis=1)).ravel()


def cosine(pairs: Sequence[Pair]) -> np.ndarray:
    """The cosine of the answers' sentence embeddings."""
    vectors = embedder().encode([text.lower() for pair in pairs for text in (pair.a, pair.b)])
    return (vectors[::2] * vectors[1::2]).sum(axis=1)


def entailment(pairs: Sequence[Pair], use_cache: bool = True) -> np.ndarray:
    """The lesser of the chances that "The answer is X." follows from the other, each way."""
    name = models.model_name("entailment")
    keys = [f"{x}\0{y}" for p in pairs for x, y in ((p.a, p.b), (p.b, p.a))]
    disk = ModelCache("entailment", name, enabled=use_cache)
    by_length = sorted(keys, key=len)  # so that a batch needs little padding
    found = dict(zip(by_length, disk.fetch(by_length, partial(_entails, name)), strict=True))
    return (
        np.frombuffer(b"".join(map(found.__getitem__, keys)), np.float32).reshape(-1, 2).min(axis=1)
    )


@cache
def _entailer(name: str) -> tuple[Any, Any]:
    return models.load_pretrained(name, "AutoModelForSequenceClassification")


def _entails(name: str, keys: list[str]) -> list[bytes]:
    tokenizer, network = _entailer(name)
    with models.loading(name):
        column = {label.lower(): at for label, at in network.config.label2id.items()}["entailment"]
    found = []
    for start in range(0, len(keys), _BATCH):
        sides = zip(*(key.split("\0", 1) for key in keys[start : start + _BATCH]), strict=True)
        sentences = ([f"The answer is {answer}." for answer in side] for side in sides)
        batch = tokenizer(*sentences, padding=True, truncation=True, return_tensors="pt")
        chances = network(**batch.to(network.device)).logits.float().softmax(-1)[:, column]
        found += [chance.tobytes() for chance in chances.cpu().numpy()]
    return found


PEERS: dict[str, Scorer] = {
    "rapidfuzz": fuzzy_ratio,
    "polyfuzz": polyfuzz,
    "cosine": cosine,
    "entailment": entailment,
}


def contestants(matcher: Matcher, peers: Sequence[Any]) -> dict[str, Matcher | Scorer]:
    """The matcher and then its peers, by name.

    A peer is one of `PEERS`, a `Matcher`, or whatever `Matcher` takes as its kind.
    """
    found: dict[str, Matcher | Scorer] = {f"ofakind {matcher.describe()['kind']}": matcher}
    for peer in dict.fromkeys([peers] if isinstance(peers, str) else peers):
        if isinstance(peer, str) and peer in PEERS:
            found[peer] = PEERS[peer]
            continue
        if isinstance(peer, str) and ":" not in peer and peer not in STAGES:
            raise InputError(f"there is no peer {peer!r}. {suggestion(peer, [*PEERS, *STAGES])}")
        if not isinstance(peer, Matcher):
            peer = Matcher(peer, cache=matcher.get_params()["cache"])
        kind = str(peer.describe()["kind"])
        name = f"ofakind {kind}" if kind in STAGES else kind
        names = chain([name], (f"{name} ({number})" for number in count(2)))
        found[next(name for name in names if name not in found)] = peer
    return found

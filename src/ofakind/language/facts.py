"""Which of the thesaurus's things a clue fits, by the words and the sense of their facts."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from ofakind.language import inflection, lexicon, thesaurus
from ofakind.language.embeddings import Embedder
from ofakind.language.fingerprints import fingerprint, is_model
from ofakind.language.thesaurus import Thing
from ofakind.resources import resource

VECTORS = resource("models", "matcher", "facts.npz")
_ROOT_LETTERS = 5  # so that Egypt and Egyptian, or electric and electricity, are one


@cache
def described() -> dict[Thing, int]:
    """The things that have facts, each with its place in the arrays that this module returns."""
    things = (thing for thing in thesaurus.all_things() if thing.facts)
    return {thing: at for at, thing in enumerate(things)}


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """What the words of one family share: paints, painted and painter all give paint."""
    word = inflection.stem(word)
    doers = (word[:-2], word[:-1]) if word.endswith(("er", "or")) and len(word) > 4 else ()
    return next((verb for verb in doers if lexicon.has_part(verb, "v")), word)[:_ROOT_LETTERS]


@cache
def _words_by_initial() -> dict[str, list[tuple[str, list[int]]]]:
    """Each word of the facts with the things that have it, under its root's first letter."""
    holders = defaultdict(list)
    for thing, at in described().items():
        text = " ".join((thing.facts, *thing.broader, *thing.names))
        for word in text.replace("-", " ").split():
            holders[word].append(at)
    irregular, found = lexicon.irregular("n") | lexicon.irregular("v"), defaultdict(list)
    for word, places in zip(map(lexicon.key, holders), holders.values(), strict=True):
        found[(root(word) if word in irregular else word)[:1]].append((word, places))
    return found


@cache
def _holders(initial: str) -> dict[str, np.ndarray]:
    """The things that have each root. Finding all roots takes a second, so it goes by letter."""
    holders: dict[str, set[int]] = defaultdict(set)
    for word, places in _words_by_initial()[initial]:
        holders[root(word)].update(places)
    return {found: _in_order(places) for found, places in holders.items()}


def by_words(words: Iterable[str]) -> tuple[np.ndarray, float]:
    """For each thing, the weight of these words that its facts hold; and the weight of them all.

    A word weighs more the fewer things have it.
    """
    scores, total = np.zeros(len(described()), np.float32), 0.0
    for found in sorted(set(map(root, words))):
        places = _holders(found[:1]).get(found, np.zeros(0, int))
        weight = math.log(len(scores) / (len(places) + 3))
        scores[places] += weight
        total += weight
    return scores, total


def best_fits(words: Iterable[str], count: int) -> list[Thing]:
    """The few things whose facts hold most of these words."""
    scores, things = by_words(words)[0], _things()
    return [things[at] for at in np.argsort(-scores, kind="stable")[:count] if scores[at] > 0]


@cache
def _things() -> list[Thing]:
    return list(described())


@cache
def _under() -> dict[str, list[int]]:
    under = defaultdict(list)
    for thing, at in described().items():
        for term in thing.broader:
            under[term].append(at)
    return dict(under)


@lru_cache(maxsize=10_000)
def places(things: frozenset[Thing]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The places of these things, of the others under their broader terms, and of their kinds."""
    own = {described()[thing] for thing in things if thing.facts}
    kin = {at for thing in things for term in thing.broader for at in _under().get(term, ())}
    kinds = {at for thing in things for name in thing.names for at in _under().get(name, ())}
    return _in_order(own), _in_order(kin - own), _in_order(kinds - own)


def _in_order(places: set[int]) -> np.ndarray:
    return np.array(sorted(places), int)


def by_sense(clues: np.ndarray, embedder: Embedder) -> np.ndarray:
    """The cosine of each clue's vector with the facts of each thing."""
    stored, lengths = _vectors(embedder)
    whole = _whole_numbers(clues).astype(np.float32)
    return whole @ stored.T / lengths / np.linalg.norm(whole, axis=1, keepdims=True)


def save_vectors(embedder: Embedder, path: Path = VECTORS) -> None:
    """Embed all the facts ahead of time, which spares each user a minute."""
    vectors = _whole_numbers(embedder.encode(_texts()))
    np.savez_compressed(path, made_of=made_of(embedder), vectors=vectors)


@cache
def _vectors(embedder: Embedder) -> tuple[np.ndarray, np.ndarray]:
    with np.load(VECTORS, allow_pickle=False) as saved:
        fresh = is_fresh(str(saved["made_of"]), embedder)
        whole = saved["vectors"] if fresh else _whole_numbers(embedder.encode(_texts()))
    vectors = whole.astype(np.float32)
    return vectors, np.linalg.norm(vectors, axis=1)


def _texts() -> list[str]:
    return [f"{thing.broader[0]}: {thing.facts}".lower() for thing in described()]


def made_of(embedder: Embedder) -> str:
    """What identifies the vectors that this model gives the facts as they stand."""
    return f"{fingerprint(embedder.name)}-{_digest()}"


def is_fresh(stamp: str, embedder: Embedder) -> bool:
    """Whether vectors that were saved with this `made_of` still hold."""
    model, _, texts = stamp.partition("-")
    return texts == _digest() and is_model(embedder.name, model)


def _digest() -> str:
    return hashlib.sha256("\n".join(_texts()).encode()).hexdigest()[:16]


def _whole_numbers(vectors: np.ndarray) -> np.ndarray:
    """Sums of their products are exact, so a cosine does not depend on the rest of its batch."""
    return np.round(63 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)

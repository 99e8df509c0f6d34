"""Weighing the pairs that no rule decides: cheap evidence first, a language model if in doubt."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from ofakind.errors import InputError, ModelError
from ofakind.language import models
from ofakind.language.embeddings import Embedder, embedder
from ofakind.language.fingerprints import is_model
from ofakind.language.reader import Reader, reader
from ofakind.matcher import context, evidence
from ofakind.matcher.answer_pair import AnswerPair, Evidence
from ofakind.matcher.classifier import PROBES, RELATIONS, Classifier, Network
from ofakind.matcher.grouping import Key
from ofakind.matcher.reading.pairing import ReadPair, as_read
from ofakind.matcher.reasons import account
from ofakind.matcher.rules.doubts import tempered
from ofakind.matcher.verdict import Verdict

# Outside this range the light stage's word is final. experiments/matcher/tuning.py shows what
# each range costs in accuracy and saves in time.
IN_DOUBT = (0.03, 0.98)
_OPEN = (0.05, 0.95)  # outside this range the other answers at a table have no say
_DIGITS = 4


class Cascade:
    """The classifier's stages up to `kind`. Verdicts come out sure; the judge applies its band."""

    def __init__(
        self,
        kind: str,
        classifier: Classifier,
        embedding_model: str | None = None,
        reader_model: str | None = None,
        cache: bool = True,
    ) -> None:
        self.kind, self.classifier, self._cache = kind, classifier, cache
        self._first = "lexical" if kind == "lexical" else "light"
        # A classifier that never learnt what a cut costs is shown whole answers.
        self._cuts = "words_dropped" in classifier.stages[kind].features
        chosen = {"embedding": embedding_model, "reader": reader_model}
        roles = {"lexical": (), "light": ("embedding",), "full": ("embedding", "reader")}[kind]
        self._names = {
            role: models.model_name(role, chosen[role], classifier.models[role]["name"])
            for role in roles
        }

    def describe(self) -> dict[str, object]:
        """The versions of the classifier and the models."""
        with _offering_lexical():
            used = {role: f"{name}@{models.version(name)}" for role, name in self._names.items()}
        return {"kind": self.kind, "classifier": self.classifier.digest, **used}

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """The vectors that find an answer's neighbours."""
        with _offering_lexical():
            return self._embedder.encode(texts)

    def glance(self, pairs: Sequence[AnswerPair]) -> list[Verdict]:
        """A verdict on each pair without the language model."""
        return self._glance([as_read(pair, self._cuts) for pair in pairs])

    def weigh(self, pairs: Sequence[AnswerPair]) -> list[Verdict]:
        """A verdict on each pair, with all the evidence that was gathered for it."""
        read = [as_read(pair, self._cuts) for pair in pairs]
        verdicts = self._glance(read)
        if doubts := [at for at, verdict in enumerate(verdicts) if self.would_read(verdict)]:
            read = [read[at] for at in doubts]
            found = [dict(verdicts[at].evidence) for at in doubts]
            with _offering_lexical():
                states = self._reader.read(list(map(evidence.reader_item, read)))
            _add(found, evidence.reading(states, self.classifier.probe))
            for at, verdict in zip(doubts, self._verdicts("full", read, found), strict=True):
                verdicts[at] = verdict
        return verdicts

    def would_read(self, glance: Verdict) -> bool:
        """Whether the language model is asked about a pair that got this verdict without it."""
        in_doubt = IN_DOUBT[0] < glance.probability < IN_DOUBT[1]
        return self.kind == "full" and in_doubt and bool(glance.evidence)

    def at_a_table(
        self, answers: Sequence[str], category: str, verdicts: Mapping[Key, Verdict]
    ) -> dict[Key, Verdict]:
        """New verdicts on the weighed pairs of these sorted answers, given all the others."""
        network = self.classifier.stages[self.kind].table
        if network is None or len(answers) not in context.TABLE_SIZES:
            return {}
        # A verdict that a rule decided has no evidence.
        open_ones = {
            key
            for key, verdict in verdicts.items()
            if _OPEN[0] < verdict.probability < _OPEN[1]
            and verdict.evidence.keys() >= set(context.OWN)
        }
        chances = {key: verdict.probability for key, verdict in verdicts.items()}
        again = {}
        for key, around in context.surroundings(answers, chances) if open_ones else ():
            if key in open_ones:
                found = {**verdicts[key].evidence, **around}
                _check(network, found)
                chance = round(float(network.chances([found])[0]), _DIGITS)
                stage = self.classifier.stages["full" if PROBES[0] in found else self._first]
                pair = as_read(AnswerPair.of(*key, category), self._cuts)
                again[key] = _verdict(pair, found, chance, stage.predict([found])[1][0].tolist())
        return again

    def _glance(self, pairs: Sequence[ReadPair]) -> list[Verdict]:
        found = [evidence.lexical(pair) for pair in pairs]
        if self.kind != "lexical":
            with _offering_lexical():
                _add(found, evidence.similarity(pairs, self._embedder))
        return self._verdicts(self._first, pairs, found)

    def _verdicts(
        self, name: str, pairs: Sequence[ReadPair], found: Sequence[Evidence]
    ) -> list[Verdict]:
        stage = self.classifier.stages[name]
        _check(stage, found[0])
        chances, relations = stage.predict(found)
        return list(
            map(_verdict, pairs, found, chances.round(_DIGITS).tolist(), relations.tolist())
        )

    @cached_property
    def _embedder(self) -> Embedder:
        if not self._was_fitted("embedding"):
            warnings.warn(self._misfit("embedding", "probabilities may be off"), stacklevel=1)
        return embedder(self._names["embedding"], use_cache=self._cache)

    @cached_property
    def _reader(self) -> Reader:
        if not self._was_fitted("reader"):
            raise ModelError(self._misfit("reader", "it cannot read that model's states"))
        return reader(self._names["reader"], self.classifier.preamble, self._cache)

    def _was_fitted(self, role: str) -> bool:
        return is_model(self._names[role], self.classifier.models[role]["fingerprint"])

    def _misfit(self, role: str, effect: str) -> str:
        name, fitted = self._names[role], self.classifier.models[role]["name"]
        return (
            f"the classifier was fitted to {fitted} and not to {name}, so {effect}. Fit one with "
            f"`ofakind train --{role}-model {name} --out FILE`, then pass `--classifier FILE`"
        )


@contextmanager
def _offering_lexical() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        advice = '`--matcher lexical`, or Matcher("lexical"), needs no model.'
        raise ModelError(f"{str(error).rstrip('.')}. {advice}") from error


def _check(network: Network, found: Evidence) -> None:
    if unknown := set(network.features) - found.keys():
        raise InputError(f"the matcher file needs unknown evidence: {', '.join(sorted(unknown))}")


def _add(found: Sequence[Evidence], more: Sequence[Evidence]) -> None:
    for known, new in zip(found, more, strict=True):
        known.update(new)


def _verdict(pair: ReadPair, found: Evidence, chance: float, scores: list[float]) -> Verdict:
    rule, reason = account(pair, found, chance, dict(zip(RELATIONS, scores, strict=True)))
    return tempered(Verdict(chance >= 0.5, True, chance, rule, pair.explained(reason), found), pair)

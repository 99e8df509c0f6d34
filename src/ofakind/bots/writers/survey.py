"""The writer that repeats what real people said."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from ofakind.bots.writers.crowd import CrowdWriter
from ofakind.bots.writers.forecast import Forecast
from ofakind.bots.writers.informed import InformedWriter
from ofakind.bots.writers.ranker.wording import answer_key, words
from ofakind.errors import InputError, suggestion
from ofakind.games.three_of_a_kind import View

_OTHERWISE = ("blank", "crowd")
_NOTHING = Forecast((), np.zeros(0), str)


class SurveyWriter(InformedWriter):
    """Draws real people's answers from a survey `file`, each as often as people gave it.

    For a prompt that the file lacks, it writes what `otherwise` says: a "blank", or what "crowd"
    would. It chooses cards that the file has, and of those the ones on which people agreed most.
    """

    name = "survey"

    def __init__(self, file: str | os.PathLike[str], otherwise: str = "blank") -> None:
        if otherwise not in _OTHERWISE:
            advice = suggestion(str(otherwise), _OTHERWISE)
            raise InputError(f"otherwise cannot be {otherwise!r}. {advice}")
        if not isinstance(file, str | os.PathLike):
            raise InputError(f"file must be a file's name, not {file!r}")
        self.file, self.otherwise = file, otherwise

    def prepare(self) -> None:
        self.forecast("", "")
        if self.otherwise == "crowd":
            CrowdWriter().prepare()

    def model_versions(self) -> Mapping[str, str]:
        own = {"survey": hashlib.sha256(repr(self._contents()).encode()).hexdigest()[:16]}
        return {**super().model_versions(), **own} if self.otherwise == "crowd" else own

    def reset(self) -> None:
        self._stand_in = CrowdWriter()
        self._stand_in.start(self.seat, self.players, self.rng.getrandbits(64))

    def forecast(self, category: str, adjective: str) -> Forecast:
        """People's answers to this prompt, or else to the category with no adjective."""
        polls = self._polls.get(_key(category), {})
        whole = self._by_whole_prompt.get(_key(f"{adjective} {category}"))
        return polls.get(_key(adjective)) or whole or polls.get("", _NOTHING)

    def answer(self, category: str, adjective: str) -> str:
        return self._draw(category, adjective, ())

    def write(self, view: View) -> Sequence[str]:
        card: list[str] = []
        for adjective in view.adjectives:
            card.append(self._draw(view.category, adjective, card))
        return card

    def choose_category(self, view: View) -> str:
        def agreement(card: str) -> float:
            return float(
                np.mean([p.agreement for p in self._polls.get(_key(card), {}).values()] or 0)
            )

        return max(view.cards, key=agreement)

    def choose_adjective(self, view: View) -> str:
        return max(view.cards, key=lambda card: self.forecast(view.category, card).agreement)

    def _draw(self, category: str, adjective: str, used: Collection[str]) -> str:
        shares, keys = self.forecast(category, adjective).shares, set(map(answer_key, used))
        if open_ones := {a: share for a, share in shares.items() if answer_key(a) not in keys}:
            return self.rng.choices(list(open_ones), list(open_ones.values()))[0]
        if self.otherwise == "crowd":
            return self._stand_in.answer_besides(category, adjective, used)
        return ""

    def _contents(self) -> list[tuple[str, str, dict[str, float]]]:
        return [
            (c, a, poll.shares) for c, polls in self._polls.items() for a, poll in polls.items()
        ]

    @cached_property
    def _by_whole_prompt(self) -> dict[str, Forecast]:
        """A form's heading may have been split into cards in another way, or not at all."""
        polls = ((c, a, poll) for c, polls in self._polls.items() for a, poll in polls.items())
        return {_key(f"{adjective} {category}"): poll for category, adjective, poll in polls}

    @cached_property
    def _polls(self) -> dict[str, dict[str, Forecast]]:
        path = Path(self.file).expanduser().resolve()
        try:
            stamp = path.stat()
        except OSError as error:
            raise InputError(f"{self.file}: {error.strerror}") from None
        return _load(path, stamp.st_mtime_ns, stamp.st_size)


def _key(card: str) -> str:
    return " ".join(words(card))


@lru_cache(maxsize=8)
def _load(path: Path, *_stamp: int) -> dict[str, dict[str, Forecast]]:
    """The file's polls by category and adjective. It is read again only once it has changed."""
    from ofakind.bots.writers.survey_files import read_survey

    counts: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for poll in read_survey(path):
        for label, count in poll.counts.items():
            names = alternatives(label)
            for name in names:
                counts[_key(poll.category), _key(poll.adjective)][name] += count / len(names)
    polls: dict[str, dict[str, Forecast]] = defaultdict(dict)
    for (category, adjective), found in counts.items():
        total = sum(found.values())
        shares = {answer: count / total for answer, count in found.items()}
        polls[category][adjective] = Forecast.of(shares, lambda _: f"people said so in {path.name}")
    return dict(polls)


def alternatives(label: str) -> list[str]:
    """The answers under a label: "lamb/sheep" is two, but "AC/DC" and "1/2" are one."""
    parts = [part.strip() for part in label.split("/")]
    return parts if all(len(part) > 2 for part in parts) else [label]

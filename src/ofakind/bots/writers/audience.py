"""Whom a writer expects at the table: a dialect, and any answers that those people gave before."""

import json
import math
import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from ofakind.bots.writers.family import is_adult
from ofakind.bots.writers.forecast import Forecast, Poll
from ofakind.bots.writers.ranker.boards import DIALECTS
from ofakind.bots.writers.ranker.names import recognise
from ofakind.bots.writers.ranker.normal_form import normal_form
from ofakind.bots.writers.ranker.wording import answer_key, read_adjective
from ofakind.errors import InputError, suggestion
from ofakind.files import FileName, replacing
from ofakind.formats import DAMAGE, read_document
from ofakind.limits import MAX_ANSWER_LENGTH

FORMAT, VERSION = "ofakind audience", 1
# Of the writer's own forecast, and of how often these people gave an answer in the same category,
# for the same quality, and anywhere. Untaught, only the first counts.
UNTAUGHT = (1.0, 0.0, 0.0, 0.0)
_STRANGERS = 3  # the forecast counts as so many people, beside those who answered the very prompt
_UNFORESEEN = 0.002  # the probability of an answer that the writer did not think of
_NEW_ANSWERS = 24  # of theirs in the category, that join the writer's candidates


@dataclass(frozen=True, eq=False)
class Options:
    """The answers in play for a prompt."""

    answers: list[str]
    features: np.ndarray  # one column for each weight, from the other prompts alone
    counts: np.ndarray  # of the people who gave each to this very prompt


@dataclass(frozen=True, eq=False)
class Audience:
    """People's polls, and how far each sort of likeness to them should move a forecast."""

    dialect: str
    polls: Sequence[Poll] = ()
    weights: Sequence[float] = UNTAUGHT

    def adjust(self, forecast: Forecast, category: str, adjective: str) -> Forecast:
        """A writer's forecast, moved towards what these people have said."""
        if not self.polls:
            return forecast
        options = self.options(forecast, category, adjective)
        appeal = options.features @ self.weights
        odds = np.exp(appeal - appeal.max())
        people = _STRANGERS * forecast.probabilities.sum() * odds / odds.sum() + options.counts
        shares = people / (_STRANGERS + options.counts.sum())

        def explain(answer: str) -> str:
            if count := options.counts[options.answers.index(answer)]:
                return f"{count / options.counts.sum():.0%} of your people gave it for this prompt"
            own = recognise(answer, category, forecast.answers)
            return forecast.explain(own) if own else "your people gave it in this category"

        found = dict(zip(options.answers, shares.tolist(), strict=True))
        return Forecast.of(found, explain, len(forecast.answers))

    def options(self, forecast: Forecast, category: str, adjective: str) -> Options:
        """The forecast's answers under these people's names for them, and then their own."""
        here, nearby, alike, anywhere = map(self._tally, _scopes(category, adjective))
        names: dict[str, Counter] = {answer: Counter() for answer in forecast.answers}
        for key in dict.fromkeys([*here, *(key for key, _ in nearby.most_common(_NEW_ANSWERS))]):
            written = self._spellings[key]
            meant = recognise(written, category, forecast.answers) or written
            names.setdefault(meant, Counter())[key] = nearby[key]
        answers, rows, counts = [], [], []
        for meant, keys in names.items():
            # One person's word for it may be a slip.
            usual = [key for key, people in keys.most_common(1) if people > 1]
            answers.append(self._spellings[usual[0]] if usual else meant)
            own, *others = (
                sum(tally[key] for key in {*keys, answer_key(meant)})
                for tally in (here, nearby, alike, anywhere)
            )
            heard = np.log1p(np.subtract(others, own).clip(min=0))
            rows.append([math.log(forecast.shares.get(meant, 0) + _UNFORESEEN), *heard])
            counts.append(own)
        return Options(answers, np.array(rows), np.array(counts, float))

    def _tally(self, scope: Hashable) -> Counter[str]:
        return self._tallies.get(scope, Counter())

    @cached_property
    def _tallies(self) -> dict[Hashable, Counter[str]]:
        tallies: dict[Hashable, Counter] = defaultdict(Counter)
        for poll in self.polls:
            for scope in _scopes(poll.category, poll.adjective):
                for answer, count in poll.counts.items():
                    if not is_adult(answer):
                        tallies[scope].update({answer_key(answer): count})
        return dict(tallies)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        counts: Counter = Counter()
        for poll in self.polls:
            counts.update(poll.counts)
        return {answer_key(answer): answer for answer, _ in reversed(counts.most_common())}

    def to_json(self) -> str:
        """The text of its file."""
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}) + "\n"

    def save(self, file: FileName) -> None:
        """Write it as JSON."""
        with replacing(file) as draft:
            draft.write_text(self.to_json(), "utf-8")


def _scopes(category: str, adjective: str) -> tuple[Hashable, ...]:
    subject, quality = normal_form(category), read_adjective(adjective)
    return (subject, quality), subject, quality, None


def check_audience(audience: object) -> FileName:
    """The parameter, if it names a dialect or a file that exists."""
    if not isinstance(audience, str | os.PathLike):
        raise InputError(f"audience must be a name or a file, not {audience!r}")
    if str(audience).lower() not in DIALECTS and not Path(audience).expanduser().is_file():
        raise InputError(
            f"audience {os.fspath(audience)!r} is neither a file from `ofakind teach` nor a"
            f" known name. {suggestion(os.fspath(audience), DIALECTS)}"
        )
    return audience


def find_audience(audience: FileName) -> Audience:
    """The audience with this name, or in this file. A file is read again once it has changed."""
    if (name := str(check_audience(audience)).lower()) in DIALECTS:
        return Audience(name)
    path = Path(audience).expanduser().resolve()
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _load(path: Path, _stamp: int) -> Audience:
    stored = read_document(path, FORMAT, VERSION)
    try:
        polls = [Poll(**poll) for poll in stored["polls"]]
        found = Audience(stored["dialect"], polls, stored["weights"])
        texts = (t for poll in polls for t in (poll.category, poll.adjective, *poll.counts))
        if not (
            found.dialect in DIALECTS
            and len(found.weights) == len(UNTAUGHT)
            and all(abs(weight) < 100 for weight in found.weights)
            and all(len(text.strip()) <= MAX_ANSWER_LENGTH for text in texts)
            and all(a and 0 < n < math.inf for poll in polls for a, n in poll.counts.items())
        ):
            raise ValueError("a value is out of range")
    except DAMAGE as error:
        raise InputError(f"{path}: damaged ({error!r})") from None
    return found

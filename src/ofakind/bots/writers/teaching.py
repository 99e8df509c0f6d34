"""Fitting an audience to people's answers, and testing it on prompts that it has not heard."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ofakind.bots.writers.audience import UNTAUGHT, Audience
from ofakind.bots.writers.forecast import Forecast, Poll
from ofakind.bots.writers.ranker.normal_form import normal_form
from ofakind.bots.writers.ranker.wording import answer_key
from ofakind.bots.writers.survey import alternatives

Forecaster = Callable[[str, str], Forecast]
FOLDS = 5  # and so the fewest prompts for a test
_PRIOR = 4.0  # how hard the weights are held to the untaught ones, in people
_MOST_PEOPLE = 10  # for whom one prompt counts, so that a large poll does not drown the rest
_RESAMPLES = 2000


@dataclass(frozen=True)
class Ratio:
    """One sum over another, and a 95% interval from resampling their terms together."""

    ratio: float
    low: float
    high: float

    @classmethod
    def of(cls, above: Sequence[float], below: Sequence[float]) -> "Ratio":
        """The ratio of the sums. Some term below must be positive."""
        terms = np.array([above, below], float)
        rng = np.random.default_rng(0)
        sums = np.array([rng.choice(terms, len(above), axis=1).sum(1) for _ in range(_RESAMPLES)])
        sums = sums[sums[:, 1] > 0]
        low, high = np.percentile(sums[:, 0] / sums[:, 1], (2.5, 97.5)).tolist()
        return cls(float(terms[0].sum() / terms[1].sum()), low, high)


@dataclass(frozen=True)
class Trial:
    """People ratios on prompts that were held out."""

    prompts: int
    before: Ratio
    after: Ratio
    gain: Ratio


def pooled(polls: Iterable[Poll]) -> list[Poll]:
    """One poll for each prompt, however it was worded, counted in people."""
    found: dict[object, Poll] = {}
    for poll in polls:
        # Shares of one are taken for a survey of a hundred.
        scale = 100 if max(poll.counts.values()) < 1 else 1
        blank = Poll(poll.category, poll.adjective, defaultdict(float))
        counts = found.setdefault(normal_form(poll.category, poll.adjective), blank).counts
        for label, count in poll.counts.items():
            names = alternatives(" ".join(label.split()))
            for name in names:
                counts[name] += scale * count / len(names)
    return [Poll(poll.category, poll.adjective, dict(poll.counts)) for poll in found.values()]


def teach(polls: Sequence[Poll], dialect: str, forecast: Forecaster) -> Audience:
    """The audience that best foretells each of its polls from all the others."""
    from scipy.optimize import minimize

    untaught, lessons = Audience(dialect, polls), []
    for poll in polls:
        own = forecast(poll.category, poll.adjective)
        options = untaught.options(own, poll.category, poll.adjective)
        # What was said only to this prompt would not have been a candidate.
        known = options.features[:, 1] > 0
        known[: len(own.answers)] = True
        scale = min(_MOST_PEOPLE / sum(poll.counts.values()), 1)
        lessons.append((options.features[known], scale * options.counts[known]))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        gap = weights - UNTAUGHT
        total, slope = _PRIOR * gap @ gap / 2, _PRIOR * gap
        for features, counts in lessons:
            appeal = features @ weights
            appeal -= np.logaddexp.reduce(appeal)
            total -= counts @ appeal
            slope += (counts.sum() * np.exp(appeal) - counts) @ features
        return total, slope

    fitted = minimize(loss, UNTAUGHT, jac=True, bounds=[(0, 5)] * len(UNTAUGHT))
    return Audience(dialect, polls, fitted.x.round(4).tolist())


def trial(polls: Sequence[Poll], dialect: str, forecast: Forecaster) -> Trial | None:
    """Each prompt answered after teaching from other prompts; None if too few can tell."""
    tested = [poll for poll in polls if sum(poll.counts.values()) >= 2]
    random.Random(0).shuffle(tested)
    if len(tested) < FOLDS or not any(map(_agreement, tested)):
        return None
    rows = []
    for fold in range(FOLDS):
        hidden = {id(poll): poll for poll in tested[fold::FOLDS]}
        taught = teach([poll for poll in polls if id(poll) not in hidden], dialect, forecast)
        for poll in hidden.values():
            own = forecast(poll.category, poll.adjective)
            both = own, taught.adjust(own, poll.category, poll.adjective)
            rows.append([*(_share(f.answers[0], poll) for f in both), _agreement(poll)])
    before, after, agreed = np.array(rows).T
    return Trial(len(rows), *(Ratio.of(part, agreed) for part in (before, after, after - before)))


def _by_key(poll: Poll) -> Counter[str]:
    counts: Counter = Counter()
    for answer, count in poll.counts.items():
        counts.update({answer_key(answer): count})
    return counts


def _share(answer: str, poll: Poll) -> float:
    return _by_key(poll)[answer_key(answer)] / sum(poll.counts.values())


def _agreement(poll: Poll) -> float:
    """The chance that two different people of the poll gave the same answer."""
    people = sum(poll.counts.values())
    return sum(n * max(n - 1, 0) for n in _by_key(poll).values()) / (people * (people - 1))

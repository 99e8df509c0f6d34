"""What a player can learn about the others from the answers that they have shown."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from ofakind.bots.writers.forecast import Forecast
from ofakind.bots.writers.ranker.names import recognise
from ofakind.bots.writers.tastes import leanings, poles
from ofakind.games.three_of_a_kind import Comparison

_UNFORESEEN = 0.003  # the probability, before any habit, of a shown answer that no forecast has
# What is believed of each habit before the game, as a mean and a standard deviation. They are
# weights on the logarithm of an answer's chance, set by judgement.
_CONFORMITY = (1.0, 0.4)  # to the forecast
_TASTE = (0.0, 0.5)
_SAME_PROMPT = (3.5, 1.5)  # repeating what the table wrote for this very prompt
_SAME_CATEGORY = (0.5, 1.5)  # or in this category
_PET = (0.0, 2.0)  # repeating one's own answer that nobody foresaw, whatever the prompt


@dataclass(frozen=True, eq=False)
class _Options:
    answers: tuple[str, ...]
    features: np.ndarray  # by rival, answer and habit


class Habits:
    """A belief about each rival: a softmax over answers, whose weights are updated by Bayes."""

    def __init__(self, rivals: list[int]) -> None:
        self._rivals = rivals
        priors = np.array(
            [_CONFORMITY, *[_TASTE] * len(poles()), _SAME_PROMPT, _SAME_CATEGORY, _PET]
        )
        self._weights = np.tile(priors[:, 0], (len(rivals), 1))
        self._precision = np.tile(np.diag(priors[:, 1] ** -2), (len(rivals), 1, 1))
        self._by_prompt: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._by_category: dict[str, Counter[str]] = defaultdict(Counter)
        self._pets: dict[str, np.ndarray] = {}  # how often each rival wrote it

    def expect(
        self, category: str, adjective: str, forecast: Forecast
    ) -> tuple[tuple[str, ...], np.ndarray]:
        """The answers in play, and each rival's chance of thinking of each first."""
        options = self._options(category, adjective, forecast)
        return options.answers, self._chances(options)

    def learn(self, shown: list[tuple[Comparison, Forecast]]) -> None:
        """Take in a round's answers."""
        cards: list[list[str]] = [[] for _ in self._rivals]
        for comparison, forecast in shown:
            options = self._options(comparison.category, comparison.adjective, forecast)
            open_to = [[answer not in card for answer in options.answers] for card in cards]
            for card, seat in zip(cards, self._rivals, strict=True):
                written = " ".join(comparison.answers[seat].split())
                card.append(recognise(written, comparison.category, options.answers) or written)
            self._update(options, np.array(open_to), [card[-1] for card in cards])
        for rival, card in enumerate(cards):
            for (comparison, forecast), answer in zip(shown, card, strict=True):
                if answer:
                    self._by_prompt[comparison.category, comparison.adjective][answer] += 1
                    self._by_category[comparison.category][answer] += 1
                if answer and answer not in forecast.shares:
                    self._pets.setdefault(answer, np.zeros(len(cards)))[rival] += 1

    def _options(self, category: str, adjective: str, forecast: Forecast) -> _Options:
        here, nearby = self._by_prompt[category, adjective], self._by_category[category]
        answers = tuple(dict.fromkeys([*forecast.answers, *nearby, *self._pets]))
        features = np.zeros((len(self._rivals), len(answers), self._weights.shape[1]))
        foreseen = len(forecast.answers)
        features[:, :, 0] = np.log(min(_UNFORESEEN, forecast.probabilities[-1]))
        features[:, :foreseen, 0] = np.log(forecast.probabilities)
        tastes = leanings(forecast.answers)
        features[:, :foreseen, 1:-3] = tastes - forecast.probabilities @ tastes
        for place, answer in enumerate(answers if nearby or self._pets else ()):
            if answer in nearby:
                features[:, place, -3:-1] = np.log1p(here[answer]), 1
            if answer in self._pets:
                features[:, place, -1] = np.log1p(self._pets[answer])
        return _Options(answers, features)

    def _chances(self, options: _Options, open_to: np.ndarray | bool = True) -> np.ndarray:
        appeal = np.where(open_to, np.einsum("rah,rh->ra", options.features, self._weights), -1e9)
        odds = np.exp(appeal - appeal.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def _update(self, options: _Options, open_to: np.ndarray, written: list[str]) -> None:
        """One Newton step for each rival whose answer was among the options."""
        chances = self._chances(options, open_to)
        chosen = np.array([[answer == own for answer in options.answers] for own in written])
        chosen &= open_to
        gaps = options.features - np.einsum("ra,rah->rh", chances, options.features)[:, None]
        informed = chances * chosen.any(axis=1, keepdims=True)
        self._precision += (gaps * informed[:, :, None]).transpose(0, 2, 1) @ gaps
        gradient = np.einsum("ra,rah->rh", chosen, gaps)
        self._weights += np.linalg.solve(self._precision, gradient[:, :, None])[:, :, 0]


def after_clashes(first_thoughts: np.ndarray) -> np.ndarray:
    """What ends up in each space, for players who fill their card in order and repeat nothing.

    Both arrays are chances by space (up to three), player and answer.
    """
    one, *later = first_thoughts
    spaces = [one]
    if later:
        two = later[0]
        # The chance of each pair of answers in the first two spaces.
        pairs = (one / (1 - two).clip(min=1e-9))[:, :, None] * two[:, None, :]
        pairs *= 1 - np.eye(one.shape[1])
        spaces.append(pairs.sum(axis=1))
    if len(later) > 1:
        three = later[1]
        pairs /= (1 - three[:, :, None] - three[:, None, :]).clip(min=1e-9)
        unused = pairs.sum(axis=(1, 2))[:, None] - pairs.sum(axis=1) - pairs.sum(axis=2)
        spaces.append(three * unused)
    return np.array(spaces).clip(0, 1)

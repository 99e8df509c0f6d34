"""A test that may be read after every deal: is one bot ahead, or are the two as good as equal?

It is a test by betting. A gambler who stakes a fixed share of their wealth on each deal cannot
expect to gain from a fair game, so by Ville's inequality the chance that they ever multiply their
wealth by 1/α is at most α. That holds for any distribution of the deals, and at any stopping time.
"""

import math

import numpy as np

from ofakind.errors import InputError

# One gambler for each stake, since the best stake depends on a lead that is not yet known.
_STAKES = np.geomspace(0.02, 0.9, 8)


class SequentialTest:
    """Takes A's lead over B on each deal, from -1 to 1, until `verdict` is set.

    With equal bots, it names a winner with a chance of at most `alpha`. With a true lead of
    `margin` or more, it says "equal" with a chance of at most `beta`.
    """

    def __init__(self, alpha: float = 0.05, beta: float = 0.05, margin: float = 0.05) -> None:
        for name, value in {"alpha": alpha, "beta": beta, "margin": margin}.items():
            if not isinstance(value, int | float) or not 0 < value < 1:
                raise InputError(f"{name} must be between 0 and 1, not {value!r}")
        self.verdict: str | None = None  # "a", "b" or "equal"
        self.deals, self._sum = 0, 0.0
        # The bets: that the lead is over 0, under 0, over -margin, and under margin.
        self._sides = np.array([[1], [-1], [1], [-1]])
        self._means = np.array([[0], [0], [-margin], [margin]])
        self._goals = np.array([2 / alpha, 2 / alpha, 1 / beta, 1 / beta]) * len(_STAKES)
        self._log_wealth = np.zeros((4, len(_STAKES)))
        self._won = np.zeros(4, bool)

    @property
    def lead(self) -> float:
        """The mean lead so far. Stopping at a decision makes it an overestimate."""
        return self._sum / self.deals if self.deals else math.nan

    def add(self, *leads: float) -> str | None:
        """Weigh more deals in turn, up to the one that decides, and return any verdict."""
        if self.verdict is None and leads:
            gains = _STAKES * self._sides * (np.reshape(leads, (-1, 1, 1)) - self._means)
            log_wealth = self._log_wealth + np.log1p(gains).cumsum(axis=0)
            rich = np.logaddexp.reduce(log_wealth, axis=2) >= np.log(self._goals)
            won = self._won | np.logical_or.accumulate(rich)
            decided = won[:, :2].any(axis=1) | won[:, 2:].all(axis=1)
            used = int(decided.argmax()) + 1 if decided.any() else len(leads)
            self.deals, self._sum = self.deals + used, self._sum + sum(leads[:used])
            self._log_wealth, self._won = log_wealth[used - 1], won[used - 1]
            ahead, behind, *within = self._won
            self.verdict = "a" if ahead else "b" if behind else "equal" if all(within) else None
        return self.verdict

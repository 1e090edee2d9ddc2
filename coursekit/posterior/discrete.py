"""A posterior on a list of values. Its summaries are sums."""

import math
from typing import Any

import numpy as np

from coursekit.digits import show
from coursekit.inputs import Array, Numbers, Result, check_level, weighted_values
from coursekit.numerics.hpd_search import ROUNDING, most_probable_set, shortest_run
from coursekit.numerics.mode_search import no_single_mode
from coursekit.posterior.draws import Distribution


class Discrete(Distribution):
    """The posterior that gives each of `values` a probability in proportion to its `weights`.

    It keeps the sorted `values` and their `probabilities`; `name` labels tables and plots. Its
    intervals include their ends, and hold at least their level.

    >>> import coursekit as ck
    >>> size = ck.Discrete([3, 4, 5, 6], [1, 4, 2, 1])
    >>> size.mean(), size.mode(), size.prob(at_least=5), size.hpd(0.7)
    (4.375, 4.0, 0.375, (4.0, 5.0))
    """

    def __init__(self, values: Any, weights: Any, *, name: str = Distribution.name) -> None:
        self.values, self.probabilities = weighted_values(values, weights)
        self.name = name
        self._before = np.append(0, self.probabilities.cumsum())  # P(θ < each value), then 1
        self._onwards = np.append(self.probabilities[::-1].cumsum()[::-1], 0)  # P(θ ≥ each), 0
        # So that 0.3 finds the 0.30000000000000004 of np.linspace.
        gap = np.diff(self.values).min(initial=math.inf)
        self._slack = min(ROUNDING * abs(self.values).max(), gap / 1000)

    def mean(self) -> float:
        return float(self.probabilities @ self.values)

    def mode(self) -> float:
        tops = self.values[self.probabilities >= self.probabilities.max() * (1 - ROUNDING)]
        if len(tops) > 1:
            raise no_single_mode(f"{show(tops[0])} and {show(tops[-1])} are equally probable")
        return float(tops[0])

    def var(self) -> float:
        return float(self.probabilities @ (self.values - self.mean()) ** 2)

    def skewness(self) -> float:
        third = float(self.probabilities @ (self.values - self.mean()) ** 3)
        return third / self.sd() ** 3 if self.var() else math.nan

    def hpd_set(self, level: float = 0.95) -> list[tuple[float, float]]:
        """The most probable values that hold `level`, as runs of neighbours, each (first, last).

        >>> import coursekit as ck
        >>> ck.Discrete([1, 2, 3, 4], [6, 6, 1, 7]).hpd_set(0.9)
        [(1.0, 2.0), (4.0, 4.0)]
        """
        return most_probable_set(self.values, self.probabilities, check_level(level))

    def as_discrete(self) -> Discrete:
        return self

    def _title(self) -> str:
        return f"Discrete on {len(self.values):,} values"

    def _seed_key(self) -> str:
        return f"{self.mean():.10g} {self.var():.10g}"

    def _draw(self, size: int, rng: np.random.Generator) -> Array:
        return rng.choice(self.values, size, p=self.probabilities)

    def _quantile(self, q: Numbers) -> Result:
        """The lowest value that has probability q at or below it."""
        index = self._before[1:-1].searchsorted(q * (1 - ROUNDING))
        return self.values[np.where(q == 1, -1, index)]

    def _prob(self, low: Numbers, high: Numbers) -> Result:
        start = self.values.searchsorted(low + self._slack, "right")
        stop = np.maximum(self.values.searchsorted(high - self._slack), start)
        # Subtract within the nearer tail, so that a tiny answer keeps its digits.
        left, right = self._before, self._onwards
        return np.where(left[start] > 0.5, right[start] - right[stop], left[stop] - left[start])

    def _prob_at(self, x: Numbers) -> Result:
        index = self.values[:-1].searchsorted(x - self._slack)
        return self.probabilities[index] * (abs(self.values[index] - x) <= self._slack)

    def _hpd(self, level: float) -> tuple[Result, Result]:
        return shortest_run(self.values, self._before, level, self._slack)

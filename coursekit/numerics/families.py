"""Named distributions, at location 0 and scale 1.

`Family` serves any of SciPy's. The course's own four take their summaries from scipy.special,
which is much quicker to import and to call, and they know their shape, so they need no scan.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import special
lazy from scipy import stats

from coursekit.inputs import Array, Numbers
from coursekit.numerics import Curve, anywhere, pick
from coursekit.numerics.hpd_search import END, scan_for_bracket
from coursekit.numerics.mode_search import no_single_mode, search_for_mode

TINY = 1e-300


class Family:
    name: str

    def __init__(self, *shapes: Any, generator: Any = None) -> None:
        self.shapes = shapes
        self.generator = generator

    @property
    def scipy(self) -> Any:
        return self.generator or getattr(stats, self.name)

    def pdf(self, x: Numbers) -> Any:
        return self.scipy.pdf(x, *self.shapes)

    def log_height(self, x: Numbers) -> Any:
        return self.scipy.logpdf(x, *self.shapes)

    def cdf(self, x: Numbers) -> Any:
        return self.scipy.cdf(x, *self.shapes)

    def sf(self, x: Numbers) -> Any:
        return self.scipy.sf(x, *self.shapes)

    def ppf(self, left_tail: Numbers) -> Any:
        return self.scipy.ppf(left_tail, *self.shapes)

    def isf(self, right_tail: Numbers) -> Any:
        return self.scipy.isf(right_tail, *self.shapes)

    def support(self) -> tuple[Numbers, Numbers]:
        return self.scipy.support(*self.shapes)

    def mean(self) -> Numbers:
        return self._moment(1, self.scipy.mean)

    def var(self) -> Numbers:
        return self._moment(2, self.scipy.var)

    def skewness(self) -> Numbers:
        return self._moment(3, partial(self.scipy.stats, moments="s"))

    def draw(self, size: int, rng: np.random.Generator) -> Array:
        return self.scipy.rvs(*self.shapes, size=size, random_state=rng)

    def mode(self) -> Numbers:
        return self._each(search_for_mode)

    def hpd_bracket(self, level: float) -> tuple[Numbers, Numbers, Numbers]:
        return self._each(lambda curve: scan_for_bracket(curve, level))

    def landmarks(self) -> Array:
        tails = special.expit(np.concatenate([np.linspace(-25, -6, 40), np.linspace(-5.9, 0, 150)]))
        quantiles = np.hstack([*self.support(), self.ppf(tails), self.isf(tails[:-1])])
        x = np.unique(quantiles[np.isfinite(quantiles)])
        # Quantiles skip over a valley, so halve the gaps between them.
        return np.union1d(x, (x[:-1] + x[1:]) / 2)

    @property
    def kind(self) -> str:
        name = getattr(self, "name", None) or self.scipy.name
        return {"norm": "Normal", "t": "t"}.get(name, name.capitalize())

    def formula(self, loc: Numbers, scale: Numbers) -> str:
        """For display, and free to change."""
        return self.seed_key(loc, scale).rpartition(" ")[0]

    def seed_key(self, loc: Numbers, scale: Numbers) -> str:
        """Never change this text, or `kind`: every seeded sample would change with it."""
        name = self.kind
        parts = [f"{'df=' * (name == 't')}{value:.10g}" for value in self.shapes]
        parts += [f"loc={loc:.6g}"] if loc != 0 or name in ("Normal", "t") else []
        parts += [f"scale={scale:.6g}"] if scale != 1 or name in ("Normal", "t") else []
        return f"{name}({', '.join(parts)}) {loc:.12g}"

    @np.errstate(all="ignore")
    def _moment(self, order: int, formula: Callable[..., Any]) -> Numbers:
        """SciPy's formulas often ignore divergence, so see if a tail falls only as a power of x."""
        far = np.array([[-1e10, -1e20, -1e30], [1e10, 1e20, 1e30]])
        log = self.log_height(far.reshape(2, 3, *[1] * np.broadcast(0, *self.shapes).ndim))
        nearer, power = np.moveaxis(-np.diff(log, axis=1) / math.log(1e10) - 1, 1, 0)
        power = np.where(abs(power - nearer) < 0.02, power - 1e-6, math.inf)
        left, right = np.where(power <= order, math.inf, 0)
        infinite = left + right if order == 2 else right - left
        if order > 1:  # it is measured from the mean, and the skewness in SDs
            undefined = (power <= 1).all(axis=0) if order == 2 else (power <= 2).any(axis=0)
            infinite = np.where(undefined, math.nan, infinite)
        return infinite if infinite.all() else np.where(infinite, infinite, formula(*self.shapes))

    def _each(self, search: Callable[[Curve], Any]) -> Any:
        """Run a search on each of an array of posteriors."""
        if not any(np.ndim(shape) for shape in self.shapes):
            return search(self)
        return np.vectorize(lambda *s: search(Family(*s, generator=self.scipy)))(*self.shapes)


class Beta(Family):
    name = "beta"

    def __init__(self, a: Any, b: Any, generator: Any = None) -> None:
        super().__init__(a, b, generator=generator)
        # For whole shapes SciPy raises 1 - x to a huge power, and loses digits. One ulp avoids it.
        self.nudged = a + (a > 1e5) * a * 2**-52, b + (b > 1e5) * b * 2**-52

    def pdf(self, x: Numbers) -> Any:
        return super().pdf(pick(np.abs(x) < TINY, 0.0, x))  # SciPy raises on a subnormal x

    def log_height(self, x: Numbers) -> Any:
        a, b = self.shapes
        return special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x)

    def cdf(self, x: Numbers) -> Any:
        return special.betainc(*self.nudged, np.clip(x, 0, 1))

    def sf(self, x: Numbers) -> Any:
        return special.betaincc(*self.nudged, np.clip(x, 0, 1))

    def ppf(self, left_tail: Numbers) -> Any:
        x = special.betaincinv(*self.nudged, left_tail)
        if anywhere(far := left_tail < 1e-12):
            power = np.exp(self.log_quantile_near_zero(left_tail))  # there SciPy can fail
            x = pick(far & (power * (self.shapes[1] + 1) < 1e-10), power, x)
        return pick(x < TINY, 0.0, x)  # SciPy stops at the smallest float

    def isf(self, right_tail: Numbers) -> Any:
        x = special.betainccinv(*self.nudged, right_tail)
        if anywhere(far := right_tail < 1e-12):
            rest = Beta(*self.shapes[::-1]).ppf(right_tail)
            x = pick(far & (rest < 1e-10), 1 - rest, x)
        return pick(x < TINY, 0.0, x)

    @np.errstate(divide="ignore")
    def log_quantile_near_zero(self, left_tail: Numbers) -> Numbers:
        """Near 0, the area up to x is as good as x^a / (a B(a, b))."""
        a, b = self.shapes
        return (np.log(left_tail * a) + special.betaln(a, b)) / a

    def mean(self) -> Numbers:
        a, b = self.shapes
        return a / (a + b)

    def var(self) -> Numbers:
        a, b = self.shapes
        return a / (a + b) * b / (a + b) / (a + b + 1)

    def skewness(self) -> Numbers:
        return _beta_skewness(*self.shapes)

    def mode(self) -> Numbers:
        a, b = self.shapes
        if np.any((a == 1) & (b == 1)):
            raise no_single_mode("Beta(1, 1) is flat")
        if np.any((a < 1) & (b < 1)):
            raise no_single_mode("a beta with both shapes below 1 is U-shaped")
        rise, fall = np.maximum(a - 1, 0), np.maximum(b - 1, 0)
        return pick(b < 1, 1.0, rise / np.maximum(rise + fall, TINY))

    def hpd_bracket(self, level: float) -> tuple[Numbers, Numbers, Numbers]:
        a, b = self.shapes
        peaked = (a > 1) & (b > 1)
        guess = _guess_split(_beta_skewness(pick(peaked, a - 1, a), pick(peaked, b - 1, b)))
        # With no inner peak, the interval touches the end with the smaller shape.
        end = pick((a == 1) & (b == 1), 0.0, pick(a <= b, -END, END))
        return pick(peaked, -END, end), pick(peaked, guess, end), pick(peaked, END, end)


class Gamma(Family):
    name = "gamma"

    def log_height(self, x: Numbers) -> Any:
        return special.xlogy(self.shapes[0] - 1, x) - x

    def cdf(self, x: Numbers) -> Any:
        return special.gammainc(*self.shapes, np.maximum(x, 0))

    def sf(self, x: Numbers) -> Any:
        return special.gammaincc(*self.shapes, np.maximum(x, 0))

    def ppf(self, left_tail: Numbers) -> Any:
        return special.gammaincinv(*self.shapes, left_tail)

    def isf(self, right_tail: Numbers) -> Any:
        return special.gammainccinv(*self.shapes, right_tail)

    def mean(self) -> Numbers:
        return self.shapes[0]

    def var(self) -> Numbers:
        return self.shapes[0]

    def mode(self) -> Numbers:
        return np.maximum(self.shapes[0] - 1, 0)

    def hpd_bracket(self, level: float) -> tuple[Numbers, Numbers, Numbers]:
        (a,) = self.shapes
        return -END, pick(a > 1, _guess_split(2 / a**0.5), -END), pick(a > 1, END, -END)


class Symmetric(Family):
    """One peak, at 0, so the shortest interval is the equal-tailed one."""

    def sf(self, x: Numbers) -> Any:
        return self.cdf(-x)

    def isf(self, right_tail: Numbers) -> Any:
        return -self.ppf(right_tail)

    def mode(self) -> Numbers:
        return 0.0

    def hpd_bracket(self, level: float) -> tuple[Numbers, Numbers, Numbers]:
        return 0.0, 0.0, 0.0


class Normal(Symmetric):
    name = "norm"

    def log_height(self, x: Numbers) -> Any:
        return -x * x / 2

    def cdf(self, x: Numbers) -> Any:
        return special.ndtr(x)

    def ppf(self, left_tail: Numbers) -> Any:
        return special.ndtri(left_tail)

    def mean(self) -> Numbers:
        return 0.0

    def var(self) -> Numbers:
        return 1.0


class StudentT(Symmetric):
    name = "t"

    def log_height(self, x: Numbers) -> Any:
        df = np.minimum(self.shapes[0], 1e100)
        return -(df + 1) / 2 * np.log1p(x * x / df)

    def cdf(self, x: Numbers) -> Any:
        return special.stdtr(*self.shapes, x)

    def ppf(self, left_tail: Numbers) -> Any:
        # SciPy gives +inf at 0, so take the sign from the tail.
        return np.copysign(special.stdtrit(*self.shapes, left_tail), left_tail - 0.5)

    def mean(self) -> Numbers:
        return pick(self.shapes[0] > 1, 0.0, math.nan)

    def var(self) -> Numbers:
        (df,) = self.shapes
        return pick(df > 2, 1 + 2 / pick(df > 2, df - 2, 1), pick(df > 1, math.inf, math.nan))


def _beta_skewness(a: Numbers, b: Numbers) -> Numbers:
    return 2 * (b - a) * (a + b + 1) ** 0.5 / (a + b + 2) / a**0.5 / b**0.5


def _guess_split(skewness: Any) -> Numbers:
    """First-order in the skewness, for 95%; kept well inside the bracket."""
    return -1.56 * skewness / (1 + abs(skewness) / 100)

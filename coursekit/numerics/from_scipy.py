"""Read a SciPy distribution, in its older form (stats.norm) or its newer (stats.Normal)."""

from typing import Any

import numpy as np
lazy from scipy import stats

from coursekit.inputs import Array, Numbers, common_shape, numbers
from coursekit.labels import align
from coursekit.numerics.families import Beta, Family, Gamma, Normal, StudentT


def read_distribution(distribution: Any) -> tuple[Family, Any, Any, tuple[int, ...], Any]:
    """Its family, location and scale; and the shape and labels of an array of them."""
    if isinstance(distribution, stats.Normal) and np.isfinite(distribution.mean()).all():
        distribution = stats.norm(distribution.mean(), distribution.standard_deviation())
    source = getattr(distribution, "dist", None)
    kinds = {kind.__name__ for kind in type(source or distribution).__mro__}
    if kinds & {"ContinuousDistribution", "Mixture"}:
        if np.ndim(median := distribution.median()) or np.isnan(median):
            raise ValueError(f"{distribution} must be one distribution, with valid parameters.")
        return Newer(generator=distribution), 0.0, 1.0, (), None
    if not isinstance(source, stats.rv_continuous):
        found = f"a {type(distribution).__name__}"
        if kinds & {"rv_discrete", "DiscreteDistribution"}:
            found = "a discrete one. Use ck.Discrete(values, distribution.pmf(values))"
        elif "rv_continuous" in kinds or isinstance(distribution, type):
            found = f"{getattr(distribution, 'name', 'a family')} without its parameters"
        raise TypeError(
            "Exact expects a frozen continuous SciPy distribution, such as "
            f"stats.gamma(14, scale=0.25), but got {found}."
        )
    names = [*(source.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = {"loc": 0, "scale": 1} | dict(zip(names, distribution.args, strict=False))
    labels, aligned = align(*((given | distribution.kwds)[name] for name in names))
    values = {n: numbers(v, n, allow_infinite=True) for n, v in zip(names, aligned, strict=True)}
    shape = common_shape(**values)
    *shapes, loc, scale = (np.array(v) if shape else v for v in values.values())
    if np.isnan(source.support(*shapes, loc, scale)).any() or not np.isfinite(loc + scale).all():
        raise ValueError(f"{source.name} is not a distribution with the parameters {values}.")
    own = {type(getattr(stats, f.name)): f for f in (Beta, Gamma, Normal, StudentT)}
    family: type[Family] = own.get(type(source), Family)
    return family(*shapes, generator=source), loc, scale, shape, labels


class Newer(Family):
    """One of SciPy's newer distributions, whose methods have other names."""

    def sf(self, x: Numbers) -> Any:
        return self.scipy.ccdf(x)

    def ppf(self, left_tail: Numbers) -> Any:
        return self.scipy.icdf(left_tail)

    def isf(self, right_tail: Numbers) -> Any:
        return self.scipy.iccdf(right_tail)

    def var(self) -> Numbers:
        return self._moment(2, self.scipy.variance)

    def skewness(self) -> Numbers:
        return self._moment(3, self.scipy.skewness)

    def draw(self, size: int, rng: np.random.Generator) -> Array:
        return self.scipy.sample(size, rng=rng)

    def formula(self, loc: Numbers, scale: Numbers) -> str:
        return " ".join(str(self.scipy).split())

    def seed_key(self, loc: Numbers, scale: Numbers) -> str:
        return f"{self.ppf(0.3):.8g} {self.ppf(0.8):.8g}"

"""A posterior known through draws from it."""

import math
import uuid
from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.array_like import ArrayLike
from coursekit.chains import check_not_data, read_chains
from coursekit.inputs import Array, Numbers, Result
from coursekit.numerics import draw_statistics
from coursekit.numerics.mc_error import error_of_mean
from coursekit.numerics.mode_search import mode_of_draws
from coursekit.posterior.interface import Posterior
from coursekit.sampling import Origin, Seed, check_size, generator
lazy from coursekit.posterior.discrete import Discrete  # which samples, so imports this file


class Draws(ArrayLike, Posterior):
    """Draws of one parameter: `values` in the order made, or `chains` with a row a chain.

    Either may be an xarray variable with the dims chain and draw. Draws behave as an array does.
    Arithmetic and functions such as np.log give new `Draws`, and comparisons give booleans.

    >>> import coursekit as ck
    >>> tau = ck.Draws(chains=[[1, 2, 3], [2, 4, 6]])
    >>> (2 * tau).mean(), float(np.mean(tau > 2))
    (6.0, 0.5)
    """

    def __init__(self, values: Any = None, *, chains: Any = None) -> None:
        self._hold(read_chains(values, chains).copy())
        if isinstance(values, Draws):
            self.origins, self.name = values.origins, values.name
        elif isinstance(name := getattr(chains if values is None else values, "name", 0), str):
            self.name = name

    def mean(self) -> float:
        return float(self._moments[0])

    def mode(self) -> float:
        counts = self.as_discrete()
        return counts.mode() if counts else mode_of_draws(self._sorted)

    def var(self) -> float:
        return float(self._moments[1])

    def skewness(self) -> float:
        if self.var() == 0:
            return math.nan
        z = (self.values - self.mean()) / self.values.std()
        return float(np.mean(z * z * z))

    def mc_error(self) -> float:
        """The Monte Carlo error of the mean: SD/√S, and more if neighbours or chains say so.

        >>> import coursekit as ck
        >>> ck.beta_binomial(8, 10).sample(10_000, seed=1).mc_error()  # doctest: +NUMBER
        0.0012
        """
        return error_of_mean(self.chains, self.var())

    def effective_size(self) -> float:
        """How many independent draws would give the mean the same Monte Carlo error.

        >>> import coursekit as ck
        >>> each_twice = np.repeat(ck.beta_binomial(8, 10).sample(5000, seed=1), 2)
        >>> round(ck.Draws(each_twice).effective_size(), -3)
        5000.0
        """
        return self.var() / self.mc_error() ** 2 if self.var() else float(len(self))

    def transform(self, function: Callable[[Array], Any]) -> Draws:
        """The draws of `function`(θ). The function is called once, on the whole array.

        >>> import coursekit as ck
        >>> ck.Draws([0.5, 0.75]).transform(lambda t: t / (1 - t)).values
        array([1., 3.])
        """
        return self._apply(function)

    def as_discrete(self) -> Any:
        tally = draw_statistics.tally(self._sorted)
        return tally and Discrete(*tally, name=self.name)

    @cached_property
    def _moments(self) -> tuple[Result, Result]:
        return draw_statistics.mean_and_variance(self.values)

    @cached_property
    def _sorted(self) -> Array:
        return np.sort(self.values)

    def _title(self) -> str:
        return f"{len(self):,} draws" + f" in {len(self.chains)} chains" * (len(self.chains) > 1)

    def _quantile(self, q: Numbers) -> Result:
        return draw_statistics.quantile(self._sorted, q)

    def _prob(self, low: Numbers, high: Numbers) -> Result:
        if np.ndim(low) == np.ndim(high) == 0:
            return np.count_nonzero((self.values > low) & (self.values < high)) / len(self)
        inside = self._sorted.searchsorted(high) - self._sorted.searchsorted(low, "right")
        return inside.clip(0) / len(self)

    def _prob_at(self, x: Numbers) -> Result:
        either_side: Any = np.nextafter(x, -np.inf), np.nextafter(x, np.inf)
        return self._prob(*either_side)

    def _interval(self, level: float) -> tuple[Result, Result]:
        return draw_statistics.equal_tailed(self.values.copy(), level)

    def _hpd(self, level: float) -> tuple[Result, Result]:
        return draw_statistics.shortest(self.values.copy(), level)


class Distribution(Posterior):
    """A posterior known in full, so that it can be sampled."""

    def sample(self, size: int, seed: Seed = None) -> Any:
        """`size` independent `Draws`. The `seed` is a whole number or a NumPy Generator.

        >>> import coursekit as ck
        >>> ck.beta_binomial(8, 10).sample(100_000, seed=1).mean()  # doctest: +NUMBER
        0.75
        """
        rng, stream = generator(seed, self._seed_key())
        origin = Origin(uuid.uuid4(), stream)
        return Draws.made(self._draw(check_size(size), rng), frozenset({origin}), self.name)

    @abstractmethod
    def _seed_key(self) -> str: ...  # tells it from other posteriors; stored draws hang on it
    @abstractmethod
    def _draw(self, size: int, rng: np.random.Generator) -> Array: ...


def as_posterior(value: Any, name: str) -> Any:
    """A one-parameter posterior as it is, and a long array as draws."""
    if isinstance(value, Posterior):
        return value
    chains = read_chains(value, name=name)
    check_not_data(value, chains.size, name)
    return Draws.made(chains, frozenset())

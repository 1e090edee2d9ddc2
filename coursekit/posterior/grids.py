"""Posteriors worked out on a grid, from a log density."""

import math
import uuid
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.inputs import Array, Numbers, Result
from coursekit.numerics.log_density import LogDensity
from coursekit.numerics.mesh import FittedMesh, PlainMesh
from coursekit.numerics.mode_search import no_single_mode
from coursekit.numerics.tabulated import Tabulated
from coursekit.posterior.density import Density
from coursekit.posterior.draws import Draws
from coursekit.sampling import Origin, Seed, check_size, generator


def grid(log_density: Callable[..., Any], /, points: int | None = None, **windows: Any) -> Any:
    """The posterior with this log density: a `Joint` or, with one window, that parameter's own.

    log_density: gives log likelihood + log prior, or -np.inf for what is impossible. It is called
        with an array for each parameter, by name. A constant may be left out.
    points: asks for the midpoints of this many equal cells a parameter. By default the grid finds
        the mass and puts its points there, for up to three parameters.
    **windows: the values that each parameter can take, as (low, high). An end may be infinite.

    >>> grid(lambda rate: 3 * np.log(rate) - 2 * rate, rate=(0, np.inf))
    rate on a grid: mean 2.00, SD 1.00, 95% equal-tailed interval (0.545, 4.38)
    """
    if not callable(log_density) or not windows:
        raise TypeError("grid needs a function and its windows, as in grid(f, theta=(0, 1)).")
    joint = Joint(LogDensity(log_density, windows), points)
    return joint if len(windows) > 1 else joint.marginal(*windows)


class Joint:
    """Several parameters on a grid, as `grid` makes them.

    `window` and `axes` hold each parameter's range and points. `mass` and `density` are arrays
    with an axis for each of `names`.

    >>> joint = grid(lambda x, y: np.log(x * y), x=(0, 2), y=(0, 4), points=2)
    >>> joint.axes["x"].tolist(), joint.mass.round(4).tolist()
    ([0.5, 1.5], [[0.0625, 0.1875], [0.1875, 0.5625]])
    """

    def __init__(self, log_density: LogDensity, points: int | None) -> None:
        self.names, self.window = log_density.names, log_density.window
        self.mesh = FittedMesh(log_density) if points is None else PlainMesh(log_density, points)
        self.axes = dict(zip(self.names, self.mesh.axes, strict=True))
        self.mass, self._identity = self.mesh.mass, uuid.uuid4()

    @cached_property
    def density(self) -> Array:
        return self.mass / math.prod(np.ix_(*self.mesh.widths))

    def marginal(self, name: str) -> Marginal:
        """The posterior of the parameter `name`, with the others summed out.

        >>> joint = grid(lambda x, y: np.log(x * y), x=(0, 1), y=(0, 1))
        >>> round(joint.marginal("x").mean(), 4)
        0.6667
        """
        if name not in self.names:
            raise ValueError(f"The grid has no parameter {name!r}; it has {self.names}.")
        return Marginal(self, name)

    def mode(self) -> dict[str, float]:
        """The highest point of the joint density, which need not be that of any marginal.

        >>> grid(lambda x, y: -x - y, x=(0, 1), y=(0, np.inf)).mode()
        {'x': 0.0, 'y': 0.0}
        """
        if self.mesh.peak is None:
            raise no_single_mode("it is flat on top, or has peaks of equal height")
        return dict(zip(self.names, self.mesh.peak.tolist(), strict=True))

    def sample(self, size: int, seed: Seed = None) -> dict[str, Draws]:
        """`size` joint draws: entry s of every parameter's `Draws` belongs to the same point.

        >>> joint = grid(lambda p, q: np.where(p < q, 0, -np.inf), p=(0, 1), q=(0, 1))
        >>> draws = joint.sample(1000, seed=1)
        >>> bool(np.all(draws["p"] < draws["q"]))
        True
        """
        size = check_size(size, len(self.names))
        key = " ".join(f"{name} {self.marginal(name).quantile(0.3):.6g}" for name in self.names)
        rng, stream = generator(seed, key)
        draws = {}
        for name, values in zip(self.names, self.mesh.draw(size, rng), strict=True):
            source = self.sources[name]
            draws[name] = Draws.made(values, frozenset({Origin(source, (stream, source[1]))}), name)
        return draws

    @cached_property
    def sources(self) -> dict[str, tuple[uuid.UUID, str | None]]:
        """Dependent parameters share a source. One that is independent of the rest has its own."""
        return {
            name: (self._identity, name if self.mesh.is_independent(axis) else None)
            for axis, name in enumerate(self.names)
        }

    def __repr__(self) -> str:
        rows = (repr(self.marginal(name)) for name in self.names)
        return "\n  ".join([f"Joint posterior of {', '.join(self.names)}, with marginals", *rows])


class Marginal(Density):
    """One parameter of a grid."""

    curve: Tabulated

    def __init__(self, joint: Joint, name: str) -> None:
        self.joint, self.name, self._axis = joint, name, joint.names.index(name)
        self.curve = joint.mesh.curve(self._axis)

    def marginal(self, name: str) -> Marginal:
        """As for a `Joint`, so that code written for several parameters also serves for one."""
        return self if name == self.name else self.joint.marginal(name)

    def mean(self) -> float:
        mean = (middle := self.median()) + self._moment(1, about=middle)
        return 0.0 if abs(mean) < 1e-9 * np.ptp(self.interval()) else mean  # mere rounding

    def var(self) -> float:
        return self._moment(2, about=mean) if math.isfinite(mean := self.mean()) else abs(mean)

    def skewness(self) -> float:
        if not 0 < self.sd() < math.inf:
            return math.nan
        return self._moment(3, about=self.mean()) / self.sd() ** 3

    def mode(self) -> float:
        return float(self.curve.mode())

    def support(self) -> tuple[float, float]:
        return self.joint.window[self.name]

    def sample(self, size: int, seed: Seed = None) -> Draws:
        if len(self.joint.names) == 1:
            return super().sample(size, seed)
        return self.joint.sample(size, seed)[self.name]

    @property
    def origins(self) -> frozenset[Origin]:  # type: ignore[override]
        source = self.joint.sources[self.name]
        # Until it is sampled, a dependent parameter has a stream that no other shares.
        return frozenset() if source[1] else frozenset({Origin(source, (source, self.name))})

    def _moment(self, power: int, about: float) -> float:
        """The sum, over the grid, of mass × (value - about) ** power."""
        return self.joint.mesh.moment(self._axis, power, about)

    def _quantile(self, q: Numbers) -> Result:
        return np.select([q == 0, q == 1], list(self.support()), self.curve.ppf(q))

    def _title(self) -> str:
        return f"{self.name} on a grid"

    def _seed_key(self) -> str:
        return f"{self.name} {self.quantile(0.3):.6g} {self.sd():.4g}"

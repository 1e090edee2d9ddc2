"""The two kinds of grid: plain, with equal cells, and fitted to the posterior."""

import math
from typing import Any

import numpy as np
lazy from scipy.ndimage import maximum_filter

from coursekit.inputs import Array, number, require
from coursekit.numerics.log_density import LogDensity
from coursekit.numerics.margin import Margin
from coursekit.numerics.nested import PLANS, Nest, unresolved
from coursekit.numerics.scout import Cloud, climb, locate
from coursekit.numerics.tabulated import Tabulated

MAX_POINTS = 10_000_000


class Mesh:
    """A log density on rows and columns of points, and the probability that each stands for.

    The function itself is not kept, for what it reads may change.
    """

    peak: Array | None  # None if no one point is highest

    def __init__(self, log: Array, axes: list[Array], widths: list[Array]) -> None:
        self.log, self.axes, self.widths = log, axes, widths
        self.mass = np.exp(log - log.max())
        for width in np.ix_(*widths):
            self.mass *= width
        self.mass /= self.mass.sum()

    def marginal_mass(self, axis: int) -> Array:
        return self.mass.sum(tuple(k for k in range(len(self.axes)) if k != axis), keepdims=True)

    def is_independent(self, axis: int) -> bool:
        apart = self.marginal_mass(axis) * self.mass.sum(axis, keepdims=True)
        return bool(abs(self.mass - apart).sum() < 1e-5)

    def _at(self, values: list[Array], flat_index: Any) -> Array:
        index = np.unravel_index(flat_index, self.log.shape)
        return np.array([x[i] for x, i in zip(values, index, strict=True)])


class PlainMesh(Mesh):
    @np.errstate(all="ignore")
    def __init__(self, f: LogDensity, points: Any) -> None:
        points = number(points, "points")
        require(points >= 2 and points % 1 == 0, "points", points, "a whole number, 2 or more")
        if (size := int(points) ** len(f.names)) > MAX_POINTS:
            raise ValueError(
                f"points = {points:,.0f} for {len(f.names)} parameter(s) asks for {size:,} points, "
                f"and the limit is {MAX_POINTS:,}. Use fewer; with many parameters, Monte Carlo is "
                "the way on."
            )
        if np.isinf(f.high - f.low).any():
            raise ValueError("Equal cells need finite windows. Give them, or leave out points=.")
        self.edges = [np.linspace(*window, int(points) + 1) for window in f.window.values()]
        axes = [edges[:-1] + np.diff(edges) / 2 for edges in self.edges]
        log = f(np.ix_(*axes))
        if np.isnan(log).any():
            raise f.undefined_at(range(len(axes)), np.ix_(*axes), np.isnan(log))
        f.check_first_values(log, np.ix_(*axes))
        super().__init__(log, axes, [np.diff(edges) for edges in self.edges])
        # Neighbouring cells may tie, when the peak lies between them.
        tops = np.unravel_index(np.flatnonzero(log >= log.max() - 1e-9), log.shape)
        self.peak = self._at(axes, log.argmax()) if np.ptp(tops, axis=1).max() < 2 else None

    def moment(self, axis: int, power: int, about: float) -> float:
        return float(self.marginal_mass(axis).ravel() @ (self.axes[axis] - about) ** power)

    def curve(self, axis: int) -> Tabulated:
        edges, density = self.edges[axis], self.marginal_mass(axis).ravel() / self.widths[axis]
        return Tabulated(np.r_[edges[0], self.axes[axis], edges[-1]], np.pad(density, 1, "edge"))

    def draw(self, size: int, rng: np.random.Generator) -> list[Array]:
        chosen = np.repeat(np.arange(self.mass.size), rng.multinomial(size, self.mass.ravel()))
        order, draws = rng.permutation(size), []
        for axis, index in enumerate(np.unravel_index(chosen, self.mass.shape)):
            # Spread each point's draws over its share of the marginal.
            mass = self.marginal_mass(axis).ravel()
            share = mass.cumsum()[index] - rng.random(size) * mass[index]
            draws.append(self.curve(axis).many_quantiles(share.clip(0, 1))[order])
        return draws


class FittedMesh(Mesh):
    """Each marginal comes from a nested integral of its own. The rows and columns are for show."""

    @np.errstate(all="ignore")
    def __init__(self, f: LogDensity) -> None:
        if len(f.names) not in PLANS:
            raise ValueError(
                f"The default grid's limit is {max(PLANS)} parameters, and {len(f.names)} were "
                "asked for. Pass points= for a coarse grid; Monte Carlo is the way on."
            )
        clouds, axes = locate(f), range(len(f.names))
        f.check_not_far_outside(clouds[0].centre)
        # Neighbours in size go next to each other. Given a and c, a < b < c leaves b a mere sliver.
        rank = clouds[0].centre.argsort().argsort()
        orders = [sorted(axes, key=lambda other: abs(rank[other] - rank[axis])) for axis in axes]
        nests, self.margins = [], []
        for order in orders:
            nests.append(Nest(f, clouds, order))
            self.margins.append(Margin(f, nests[-1]))
        if not np.ptp([margin.log_total for margin in self.margins]) < 2e-4:  # they must agree
            raise unresolved()
        # Draws are best where the rest hang on the first parameter, as they do on a skewed σ.
        self.nest = nests[np.argmax([margin.lopsidedness() for margin in self.margins])]
        points, widths, masses = map(list, zip(*map(self._thinned, self.margins), strict=True))
        super().__init__(np.fmax(f(np.ix_(*points)), -1e300), points, widths)
        self.peak = self._highest_point(f) if len(axes) > 1 else None
        if any(abs(self.marginal_mass(k).ravel() - masses[k]).sum() > 0.2 for k in axes):
            # A thin ridge slips between rows and columns, so count the draws around each point.
            edges = [np.r_[x[0], (x[1:] + x[:-1]) / 2, x[-1]] for x in points]
            counts = np.histogramdd(self.draw(2**17, np.random.default_rng(0)), edges)[0]
            self.mass, self.widths = counts / counts.sum(), [*map(np.diff, edges)]

    def moment(self, axis: int, power: int, about: float) -> float:
        return self.margins[axis].moment(power, about)

    def curve(self, axis: int) -> Tabulated:
        return self.margins[axis].curve

    def draw(self, size: int, rng: np.random.Generator) -> list[Array]:
        draws = np.empty((len(self.axes), size))
        for piece in np.array_split(draws, 1 + size // 2**14, axis=1):  # to save memory
            piece[self.nest.order] = self.nest.draw(rng.random(piece.shape))
        return list(draws)

    def _thinned(self, margin: Margin) -> tuple[Array, Array, Array]:
        """The points, widths and masses of a marginal, in few enough cells."""
        kept = np.convolve(margin.mass > 1e-9, np.ones(3), "same") > 0
        starts = np.arange(0, kept.sum(), math.ceil(kept.sum() / 3e5 ** (1 / len(self.margins))))
        parts = np.array([margin.points * margin.widths, margin.widths, margin.mass])
        moments, widths, masses = np.add.reduceat(parts[:, kept], starts, axis=1)
        return moments / widths, widths, masses

    def _highest_point(self, f: LogDensity) -> Array | None:
        """Climb from the best point, and from the two outermost tops that are nearly as high."""
        nearly = np.flatnonzero(self.log >= maximum_filter(self.log, 3).clip(self.log.max() - 0.3))
        starts = {int(self.log.argmax()), nearly[0], nearly[-1]}
        clouds = [Cloud(self._at(self.axes, s), np.diag(self._at(self.widths, s))) for s in starts]
        climbs = [climb(f, cloud) for cloud in clouds]
        top, peak = max(climbs, key=lambda found: found[0])
        near = np.linalg.norm(self.nest.cloud.spread, axis=1) / 100
        tied = any(log > top - 1e-6 and (abs(point - peak) > near).any() for log, point in climbs)
        return None if tied else peak

"""Lines cut into panels, each with a few Gauss-Lobatto points and the polynomial through them."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial import legendre

from coursekit.inputs import Array


class Rule(NamedTuple):
    points: Array  # on [0, 1]
    to_series: Array  # from values there to Legendre coefficients; the first row is the weights
    to_gaps: Array  # from values to the areas between the points


@cache
def rule(size: int) -> Rule:
    # NumPy 2.5 gives even real roots a complex type.
    x = np.r_[-1, legendre.Legendre.basis(size - 1).deriv().roots().real, 1]
    to_series = np.linalg.inv(legendre.legvander(x, size - 1)).astype(float)
    return Rule(
        (x + 1) / 2, to_series, np.diff(legendre.legval(x, legendre.legint(to_series))).T / 2
    )


class Ruler(NamedTuple):
    """From u to x: steps are even near a line's centre, grow far off, and shrink near an end."""

    centre: Array
    scale: float
    low: float
    high: float

    def place(self, line: Any, u: Array, side: Array) -> tuple[Array, Array]:
        """x, and log dx/du."""
        end = np.where(side < 0, max(self.low, -1e200), min(self.high, 1e200))
        room = end - self.centre[line]
        r = np.sinh(u) * (self.scale / room)
        q = np.exp(-2 * r)
        # centre + room × tanh r, worked out from whichever is nearer, to keep its digits.
        x = np.where(r < 1, self.centre[line] + room * np.tanh(r), end - 2 * room * q / (1 + q))
        return x, np.log(np.cosh(u) * (4 * self.scale) / (1 + q) ** 2) - 2 * r

    def u_at(self, x: float) -> Array:
        room = np.where(x < self.centre, self.low, self.high).clip(-1e200, 1e200) - self.centre
        return np.arcsinh(room * np.arctanh((x - self.centre) / room) / self.scale)

    def u_near(self, end: float, nearest: float, reach: float) -> Array:
        """Where each line stops: at the point `nearest` to a finite end, or else at its `reach`."""
        room = end - self.centre
        far = room * np.log(2 * room / (end - nearest)) / 2 / self.scale
        return np.arcsinh(far if math.isfinite(end) else np.sign(room) * reach)


class Panels(NamedTuple):
    """A column for each panel. All but `line` have a row for each of its points."""

    line: Any
    u: Array
    x: Array
    log: Array  # the density, with any later parameters integrated out
    stretch: Array  # log dx/du
    child: Any  # the next parameter's line

    def take(self, which: Any) -> Panels:
        return Panels(*(part[..., which] for part in self))

    @property
    def width(self) -> Array:
        return self.u[-1] - self.u[0]

    def fit(self, log_factor: Any = 0) -> tuple[Array, Array]:
        """The logs of each panel's integral, and of its misfit: its last coefficients' size."""
        level = self.log + self.stretch + log_factor
        top = level.max(axis=0).clip(-1e300)
        series = rule(len(level)).to_series[[0, -2, -1]] @ np.exp(level - top) * self.width
        return top + np.log(series[0]), top + np.log(abs(series[1]) + abs(series[2]))

    def can_be_cut(self) -> Any:
        return (self.width > 1e-13) & (self.x[-1] - self.x[0] > 4e-15 * abs(self.x[0]))

    def cut(self, parts: Any) -> tuple[Any, Array, Array]:
        """The line and the ends of each new panel. A cliff is cut out between its two points."""
        old = self.take(parts > 0)
        shares = np.minimum(np.arange(5)[:, None] / parts[parts > 0], 1)
        edges = old.u[0] * (1 - shares) + old.u[-1] * shares
        cliff = np.diff(np.isfinite(old.log), axis=0)
        (some,) = np.nonzero(cliff.sum(axis=0) == 1)
        before = cliff[:, some].argmax(axis=0)
        edges[1:, some] = old.u[before, some], old.u[before + 1, some], *[old.u[-1, some]] * 2
        wanted = np.diff(edges, axis=0) > 0
        wanted[[[0], [2]], some] &= np.isfinite(old.log[[[0], [-1]], some])  # not past the cliff
        panel, part = np.nonzero(wanted.T)
        return old.line[panel], edges[part, panel], edges[part + 1, panel]

    def misfit_of_log(self) -> Array:
        last = rule(len(self.log)).to_series[-2:] @ self.log
        return np.fmin(abs(last).sum(axis=0), 1)

    def may_hide_a_peak(self, that_matters: Array) -> Any:
        """Between points, a steep peak can rise by a few times its drop to them."""
        out = np.diff(self.log, axis=0)
        joined = (self.line[1:] == self.line[:-1]) & (abs(self.u[0, 1:] - self.u[-1, :-1]) < 1e-14)
        into = np.vstack([np.r_[math.nan, np.where(joined, out[-1, :-1], math.nan)], out[:-1]])
        point, panel = tops = np.nonzero((into > 0) & (out <= 0))
        drop = np.nan_to_num([into[tops], -out[tops]], posinf=0).max(axis=0)
        at_most = self.log[tops] + 3 * drop + self.stretch[tops] + np.log(self.width[panel])
        sharp = (drop > 2) & (at_most > that_matters[panel])
        return np.r_[panel[sharp], panel[sharp & (point == 0)] - 1]

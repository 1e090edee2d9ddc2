"""One parameter's marginal from a nested integral, with what lies beyond its outermost points."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial import legendre

from coursekit.numerics.log_density import MEANT, LogDensity, cut_off
from coursekit.numerics.nested import Nest, unresolved
from coursekit.numerics.panels import rule
from coursekit.numerics.tabulated import Tabulated

ENTRIES = 24_000


class Tail(NamedTuple):
    """Past the last point x, the mass dies away towards the end as a power of the distance."""

    end: float
    x: float
    rate: float = 0  # the share of mass for each e-fold of distance, at x
    power: float = math.inf
    steady: bool = True  # whether the power is the same further in


class Margin:
    def __init__(self, f: LogDensity, nest: Nest) -> None:
        self.name, self.panels, self.ruler = f.names[nest.order[0]], nest.panels(0), nest.ruler(f)
        weights = rule(len(self.panels.x)).to_series[0][:, None] * self.panels.width
        self.points, first, same = np.unique(self.panels.x, return_index=True, return_inverse=True)
        self.widths = np.bincount(same.ravel(), (weights * np.exp(self.panels.stretch)).ravel())
        self.log = self.panels.log.flat[first] - nest.log_total
        self.tails = [self._tail(f, nest, side) for side in (0, -1)]
        misfit = np.exp(self.panels.fit()[1] - nest.log_total)
        if not (misfit < np.where(self.panels.can_be_cut(), 0.02, 1e-4)).all():
            raise unresolved()
        self.whole = 1 + sum(tail.rate / tail.power for tail in self.tails)
        self.log_total = nest.log_total + math.log(self.whole)
        self.mass = np.exp(self.log) * self.widths

    @np.errstate(invalid="ignore")  # two endless tails give nan
    def moment(self, k: int, about: float) -> float:
        terms = np.where(self.mass > 0, self.points - about, 0) ** k
        moment = self.mass @ terms
        for end, x, rate, power, steady in (tail for tail in self.tails if tail.rate):
            part = rate * (x - about) ** k
            if not steady and abs(part) > 1e-5 * (self.mass @ abs(terms)):
                raise ValueError(
                    f"The tail of {self.name} is too long for the grid to find this moment. Report "
                    "its median and interval, or make a grid for its log."
                )
            if math.isfinite(end):
                moment += part / power
            else:
                moment += part / (power - k) if power > k + 0.005 else part * math.inf
        return float(moment / self.whole)

    def lopsidedness(self) -> float:
        low, middle, high = np.interp(
            [0.1, 0.5, 0.9], self.mass.cumsum() - self.mass / 2, self.points
        )
        return abs(low + high - 2 * middle) / (high - low)

    @cached_property
    @np.errstate(all="ignore")
    def curve(self) -> Tabulated:
        panels, log_total = self.panels, self.log_total
        u, log = panels.u.T.ravel(), (panels.log.T.ravel() - log_total).clip(-1000)
        level = log + panels.stretch.T.ravel()
        level = np.maximum(level[1:], level[:-1])
        # Half of the table's entries go where the mass is, and half where its log is steep.
        bulk = (np.exp(level) * np.diff(u).clip(0)) ** 0.25
        steep = abs(np.diff(log)).clip(0, 50) * (level > -110)
        ladder = np.r_[0, (bulk / bulk.sum() + steep / (steep.sum() + 1)).cumsum()]
        at = np.sort(np.r_[u, np.interp(np.linspace(0, ladder[-1], ENTRIES), ladder, u)])
        panel = (panels.u[0].searchsorted(at, "right") - 1).clip(0)
        series = rule(len(panels.u)).to_series @ (panels.log - log_total)
        across = 2 * (at - panels.u[0, panel]) / panels.width[panel] - 1
        fitted = legendre.legval(across, series.take(panel, axis=1), tensor=False)
        # A polynomial would ripple in a far tail or at a cliff: join the points there instead.
        rough = panels.misfit_of_log()[panel] > 0.05
        fitted[rough] = np.interp(at[rough], u, log)
        x, first = np.unique(self.ruler.place(0, at, at)[0], return_index=True)
        x, height = np.pad(x, 1, "edge"), np.pad(np.exp(fitted[first]), 1, "edge")
        for side, tail in zip((0, -1), self.tails, strict=True):
            x[side] = tail.end if math.isfinite(tail.end) else 1.001 * tail.x
            if math.isfinite(tail.end) and tail.power < 0.99:
                height[side] *= 2 / tail.power - 1  # so that the last cell holds the tail's mass
        return Tabulated(x, height)

    def _tail(self, f: LogDensity, nest: Nest, side: int) -> Tail:
        end, x, centre = f.window[self.name][side], self.points[side], self.ruler.centre[0]
        if abs(end) not in MEANT and self.log[side] > self.log.max() - 0.01:
            past = end + np.sign(end - centre) * min(self.ruler.scale, abs(end)) / 10
            weight = np.full(2, math.log(self.ruler.scale))
            if np.diff(nest.integrate(f, [np.array([x, past])], weight)[0]) > 1e-3:
                raise cut_off(self.name, end)
        distance = np.log(abs(self.points - (end if math.isfinite(end) else centre)))
        rate = self.log + distance
        if not rate[side] + 3 * np.log1p(abs(x - centre) / self.ruler.scale) > -nest.plan.depth:
            return Tail(end, x)
        # Read the power off the last point, and off those about 10 and 100 times further in.
        inward, rates = (v[::-1] if side else v for v in (abs(distance - distance[side]), rate))
        near = np.argmax(inward > 2)
        steps = np.array([0, near, np.argmax(inward > inward[near] + 2)])
        power, before = np.diff(rates[steps]) / np.diff(inward[steps])
        tail = Tail(end, x, math.exp(rate[side]), power, abs(power - before) < 0.01 * power)
        if not power > 5e-4 or (tail.rate > 1e-5 * power and (math.isinf(end) or not tail.steady)):
            raise ValueError(
                f"The posterior is improper, or too nearly so: its mass does not die away as "
                f"{self.name} goes to {end:g}. Give {self.name} a proper prior, or more data."
            )
        return tail

"""Find where a posterior lies, and its highest point, by moving a cloud of points.

The cloud is centre + spread @ z, for fixed normal draws z. Each turn fits it to its best points.
So it needs no slopes, and takes the shape of any ridge or cliff that it meets.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from coursekit.inputs import Array
from coursekit.numerics.log_density import LogDensity

CLOUD = 400


class Cloud(NamedTuple):
    centre: Array
    spread: Array
    log_total: float = -math.inf  # roughly, of the density's integral

    def points(self) -> Array:
        return self.centre[:, None] + self.spread @ _normals(len(self.centre))

    def fitted(self, weights: Any, growth: float) -> Cloud:
        """Spread is measured from the old centre, so a cloud on the move stretches that way."""
        z, weights = _normals(len(self.centre)), weights / weights.sum()
        shape = np.linalg.cholesky((z * weights) @ z.T + 1e-3 * np.eye(len(z)))
        return Cloud(self.centre + self.spread @ (z @ weights), growth * self.spread @ shape)


def locate(f: LogDensity) -> list[Cloud]:
    """A cloud about as wide as the chief peak, and one on each other peak that turns up."""
    clouds = [_settle(f, _first_cloud(f))]
    for start in _other_rises(f, clouds[0]) if len(f.names) > 1 else []:
        cloud = _settle(f, start)
        near = 4 * np.linalg.norm(cloud.spread, axis=1)
        if all((abs(other.centre - cloud.centre) > near).any() for other in clouds):
            clouds.append(cloud)
    return sorted(clouds, key=lambda cloud: -cloud.log_total)


def _other_rises(f: LogDensity, cloud: Cloud) -> list[Cloud]:
    """Look along rays from one peak for places where the density climbs steeply again."""
    z, radii = _normals(len(f.names))[:, 1 : 1 + 7 ** len(f.names)], np.geomspace(3, 1e9, 100)
    rays = cloud.spread @ (z / np.linalg.norm(z, axis=0))
    points = (cloud.centre + radii[:, None, None] * rays.T).clip(f.first, f.last)
    log = f(np.moveaxis(points, -1, 0))
    into, out = log[1:-1] - log[:-2], log[2:] - log[1:-1]
    step, ray = np.nonzero((into > 0) & (out < 0) & (into - out > 2))
    best = np.argsort(-log[step + 1, ray])[:: 1 + len(ray) // 4]
    return [Cloud(points[step[k] + 1, ray[k]], cloud.spread * radii[step[k]] / 10) for k in best]


def _settle(f: LogDensity, cloud: Cloud) -> Cloud:
    settled = 0
    height = np.prod(np.exp(-(_normals(len(f.names)) ** 2) / 2) / math.sqrt(math.tau), axis=0)
    for _ in range(150):
        points = cloud.points().T
        # Favour points with room round them, or the cloud would sink into a spike at an end.
        room = np.log(np.nan_to_num([points - f.first, f.last - points], posinf=1)).sum(axis=(0, 2))
        log = np.fmax(f(points.clip(f.first, f.last).T) + room, -math.inf)
        if not (found := np.isfinite(log).sum()):
            cloud = cloud._replace(spread=cloud.spread / 4)
            continue
        # Weigh points by their density, with the highest tenth cut down so that no one point rules.
        cap = np.sort(log)[-1 - found // 10]
        weights, volume = np.exp(np.minimum(log - cap, 0)), np.linalg.slogdet(cloud.spread)[1]
        log_total = cap + np.log(np.mean(weights / height)) + volume - room[log.argmax()]
        cloud = cloud.fitted(weights, 1.6)._replace(log_total=log_total)
        steady = abs(np.linalg.slogdet(cloud.spread)[1] - volume) < 0.1 and log.max() < cap + 3
        if (settled := (settled + 1) * steady) == 2:
            break
    return cloud


def climb(f: LogDensity, cloud: Cloud) -> tuple[float, Array]:
    """The log density at the nearest peak, and its place."""
    for _ in range(100):
        points = cloud.points().T.clip(f.first, f.last)
        log = np.fmax(f(points.T), -math.inf)
        order = np.argsort(-log, kind="stable")[: 4 * len(f.names)]
        best = points[order[0]]
        if log[order[0]] - log[order[-1]] < 1e-12:
            break
        cloud = cloud.fitted(np.bincount(order, np.isfinite(log[order]), CLOUD), 1.2)
        cloud = cloud._replace(centre=best)
    return log[order[0]], np.select([best == f.first, best == f.last], [f.low, f.high], best)


def _first_cloud(f: LogDensity) -> Cloud:
    """Try values of every size, and begin at the one whose surroundings may hold most."""
    rng = np.random.default_rng(0)
    for size in (2**9 * len(f.names) ** 2, 2**18):
        points = np.empty((len(f.names), size))
        for x, low, high in zip(points, f.low, f.high, strict=True):
            steps, even = 10 ** rng.uniform(-12, 12, size // 2), rng.random(size)
            pool = np.r_[steps, -steps, low + steps, high - steps, low + (high - low) * even]
            x[:] = rng.choice(pool[(low < pool) & (pool < high)], size)
        if np.isfinite(log := f(points)).any():
            break
    f.check_first_values(log, points)
    room = np.minimum(abs(points.T), np.minimum(points.T - f.low, f.high - points.T))
    best = np.nanargmax(log + np.log(room).sum(axis=1))
    return Cloud(points[:, best], np.diag(room[best]))


@cache
def _normals(dimensions: int) -> Array:
    """Evenly scattered, by steps of irrational length. The first is 0."""
    steps = np.array([0.6180339887, 0.4142135624, 0.7320508076])[:dimensions]
    return special.ndtri((0.5 + np.outer(steps, np.arange(CLOUD))) % 1)

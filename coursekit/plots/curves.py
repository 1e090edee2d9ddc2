"""A posterior as a shape on the page: the window that suits it, its outline, and its height."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, MaxNLocator
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray

from coursekit.plots.labels import AROUND, label
from coursekit.plots.strokes import dots, fill, line, segments, stems
from coursekit.plots.style import axes, name_axes, symbol
from coursekit.posterior import Density, Discrete, Draws, Posterior
from coursekit.posterior.draws import as_posterior

Window = tuple[float, float]
# The share of an Axes' height that one interval bar takes, below the curve.
ROW = 0.15
MOST_STEMS = 2000


def single(posterior: Any) -> Posterior:
    """`posterior`, checked to be one posterior of one parameter. A long array is draws."""
    posterior = as_posterior(posterior, "posterior")
    if posterior.batch:
        raise ValueError("This is an array of posteriors. Pick one to draw, as posterior[0].")
    return posterior


def spread(posterior: Posterior) -> float:
    """A width that exists even where the SD does not, to choose the digits shown."""
    low, high = posterior.interval()
    return high - low


def stemmed(posterior: Posterior) -> Discrete | None:
    """The values and probabilities to draw as stems, if they are few or evenly spaced.

    Others, such as weighted draws, show their shape only in a histogram.
    """
    if (discrete := posterior.as_discrete()) is None or len(discrete.values) <= 60:
        return discrete
    gaps = np.diff(discrete.values)
    even = np.allclose(gaps, gaps[0], rtol=1e-3, atol=0) or not (discrete.values % 1).any()
    return discrete if even and len(gaps) <= MOST_STEMS else None


def limits(name: str, given: Any) -> Window:
    """An axis' limits as the user gave them, checked."""
    try:
        low, high = map(float, given)
    except TypeError, ValueError:
        low = high = np.nan
    if not -np.inf < low < high < np.inf:
        raise ValueError(f"{name} must be two finite numbers, (low, high), not {given!r}.")
    return low, high


def bounds(posterior: Posterior) -> Window:
    """Where a posterior can lie. Draws that all fall in (0, 1) are taken for a proportion."""
    if isinstance(posterior, Density):
        return posterior.support()
    if stemmed(posterior):
        return -np.inf, np.inf  # so that no stem lies on the frame
    low, high = posterior.quantile([0, 1])
    return (0.0 if low >= 0 else -np.inf), (1.0 if low >= 0 and high <= 1 else np.inf)


def window(posteriors: Iterable[Posterior], include: Iterable[float] = ()) -> Window:
    """An x range that shows the bulk of each posterior and every value in `include`."""
    ends: list[float] = []
    supports: list[float] = []
    for posterior in posteriors:
        first, low, high, last = posterior.quantile([0.0005, 0.05, 0.95, 0.9995])
        # A heavy tail is cut short, or it would squeeze the peak to a spike.
        reach = 0.55 * (high - low) or np.inf
        ends += [max(first, low - reach), min(last, high + reach)]
        supports += bounds(posterior)
    ends += [value for value in include if np.isfinite(value)]
    low, high, floor, ceiling = min(ends), max(ends), min(supports), max(supports)
    width = high - low or abs(low) or 1.0
    near = ceiling - floor if width > 0.2 * (ceiling - floor) else 0.2 * width
    margin = (0.04 if high > low else 0.5) * width
    return (
        float(floor if 0 <= low - floor <= near else low - margin),
        float(ceiling if 0 <= ceiling - high <= near else high + margin),
    )


@dataclass
class Shape:
    """The outline of a "curve", a "histogram" or "stems". The density is infinite at `poles`."""

    x: NDArray
    y: NDArray
    peak: float
    poles: Sequence[float] = ()
    kind: str = "curve"

    def height(self, x: Any) -> Any:
        return np.interp(x, self.x, self.y, left=0, right=0)


def shape(posterior: Posterior, xlim: Window) -> Shape:
    """The outline of a posterior across `xlim`."""
    if discrete := stemmed(posterior):
        x, y = discrete.values, discrete.probabilities
        y = y * ((xlim[0] <= x) & (x <= xlim[1]))
        return Shape(x, y, float(y.max()), kind="stems")
    if isinstance(posterior, Discrete):
        return histogram(posterior.values, xlim, weights=posterior.probabilities)
    if isinstance(posterior, Draws):
        return histogram(posterior.values, xlim)
    assert isinstance(posterior, Density)
    low, high = np.clip(posterior.support(), *xlim)
    x = np.linspace(low, high, 301)
    # A peak may be narrow beside the window, so the bulk gets points of its own.
    bulk = posterior.quantile([1e-4, 0.1, 0.5, 0.9])
    first, last = np.clip(bulk[[0, -1]], low, high)
    if last - first < (high - low) / 5:
        x = np.union1d(x, np.linspace(first, min(high, 2 * last - first), 150))
    y = np.asarray(posterior.pdf(x))
    # On a grid, an infinite density comes out as merely enormous.
    poles = x[[0, -1]][y[[0, -1]] >= 1e3 * posterior.pdf(bulk[1:]).max()]
    away = np.all(np.abs(x[:, None] - poles) > 0.015 * (xlim[1] - xlim[0]), axis=1)
    peak = float(y[away].max(initial=0))
    return Shape(x, np.minimum(y, 50 * peak), peak, list(poles))


def histogram(
    values: NDArray, xlim: Window, bins: int | None = None, weights: NDArray | None = None
) -> Shape:
    """A histogram on the density scale. Draws outside `xlim` count towards its total area."""
    if bins is None:
        quartiles = np.quantile(values, [0.25, 0.75], weights=weights, method="inverted_cdf")
        count = len(values) if weights is None else 1 / (weights @ weights)
        width = 2 * (quartiles[1] - quartiles[0]) / min(count, 10_000) ** (1 / 3)
        bins = int(np.clip((xlim[1] - xlim[0]) / width, 10, 120)) if width else 41
        if not (values[:1000] % 1).any():
            # Bars of counts must each span as many whole numbers, or they look like a comb.
            low, width = np.floor(xlim[0]) - 0.5, np.ceil((xlim[1] - xlim[0] + 2) / bins)
            xlim = low, low + bins * width
    totals = np.histogram(values, bins, xlim, weights=weights)[0]
    return steps(totals / len(values) if weights is None else totals, xlim)


def steps(mass: NDArray, xlim: Window) -> Shape:
    """The density of equal cells across `xlim`, from the probability of each."""
    heights = mass * len(mass) / (xlim[1] - xlim[0])
    x = np.linspace(*xlim, len(mass) + 1).repeat(2)
    return Shape(x, np.pad(heights.repeat(2), 1), float(heights.max()), kind="histogram")


class DensityTicks(MaxNLocator):
    """Ticks for a density axis, with none among the interval bars below zero."""

    def __init__(self) -> None:
        super().__init__(5, steps=[1, 2, 5, 10])

    def tick_values(self, vmin: float, vmax: float) -> Any:
        return super().tick_values(0, vmax)


def stage(
    ax: Axes | None,
    posteriors: Sequence[Posterior],
    xlabel: str | None,
    xlim: Window | None,
    *,
    include: Iterable[float] = (),
    headroom: float = 0.14,
    rows: int = 0,
) -> tuple[Axes, list[Shape]]:
    """Fit an Axes to some posteriors, and to what it holds already, and give their outlines.

    `headroom` is the share of its height kept free above them, and `rows` the number of
    interval bars to leave room for below.
    """
    xlim = None if xlim is None else limits("xlim", xlim)
    overlay = ax is not None and ax.has_data()
    if xlim is None:
        xlim = window(posteriors, include)
        if ax is not None and overlay:
            xlim = min(xlim[0], ax.get_xlim()[0]), max(xlim[1], ax.get_xlim()[1])
    ax = ax or axes()
    shapes = [shape(posterior, xlim) for posterior in posteriors]
    ax.set_xlim(xlim)
    make_room(ax, max(item.peak for item in shapes), headroom, rows)
    if xlabel is None:
        xlabel = (overlay and ax.get_xlabel()) or symbol(posteriors[0].name)
    kinds = {item.kind for item in shapes} | {line.get_gid() for line in ax.lines}
    mixed = "probability or density" if kinds & {"curve", "histogram"} else "probability"
    name_axes(ax, xlabel, mixed if "stems" in kinds else "density")
    if all(item.kind == "stems" and not (item.x % 1).any() for item in shapes):
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    return ax, shapes


def make_room(ax: Axes, peak: float, headroom: float = 0.14, rows: int = 0) -> None:
    """Set the y range for a curve as high as `peak`."""
    span = (peak or 1) / (1 - headroom - rows * ROW)
    bottom, top = -rows * ROW * span, (1 - rows * ROW) * span
    if ax.has_data():
        bottom, top = min(bottom, ax.get_ylim()[0]), max(top, ax.get_ylim()[1])
    ax.set_ylim(bottom, top)
    if not isinstance(ax.yaxis.get_major_locator(), DensityTicks | FixedLocator):
        ax.yaxis.set_major_locator(DensityTicks())
    if rows:
        line(ax, ax.get_xlim(), [0, 0], "guide", linewidth=0.8)


def trace(
    ax: Axes, outline: Shape, role: str = "posterior", name: str | None = None, **changes: Any
) -> None:
    """Draw an outline, with its name beside it."""
    changes = {"gid": outline.kind, "label": name} | changes
    if outline.kind == "stems":
        # Each set of stems stands a little to the right of the last, or it would hide them.
        shift = 4 * [line.get_gid() for line in ax.lines].count("stems") / 72
        changes["transform"] = ax.transData + ScaledTranslation(shift, 0, ax.figure.dpi_scale_trans)
        stems(ax, outline.x, outline.y, role, _head_size(ax, outline), **changes)
    elif outline.kind == "histogram":
        fill(ax, outline.x, outline.y, role, alpha=0.16)
        line(ax, outline.x, outline.y, role, **({"linewidth": 0.9} | changes))
    else:
        line(ax, outline.x, outline.y, role, **changes)
    for pole in outline.poles:
        dots(ax, [pole], [1], role, marker="^", transform=ax.get_xaxis_transform())
    if name is not None:
        label(ax, str(name), _flanks(ax, outline), AROUND, role)


def _head_size(ax: Axes, outline: Shape) -> float:
    gap = np.diff(outline.x).min(initial=np.inf) / np.ptp(ax.get_xlim())
    return float(np.clip(200 * gap, 2, 6))


def _flanks(ax: Axes, outline: Shape) -> NDArray:
    """Points spread along an outline, those high on its sides first."""
    if outline.kind == "stems":
        return np.column_stack([outline.x, outline.y])[np.argsort(-outline.y)[:24]]
    low, high = ax.get_xlim()
    y = np.minimum(outline.y, outline.peak)
    across, up = (outline.x - low) / (high - low), y / (outline.peak or 1)
    travelled = np.append(0, np.hypot(np.diff(across), np.diff(up) / 2).cumsum())
    steps = np.linspace(0.04, 0.96, 24) * travelled[-1]
    x, y, up = (np.interp(steps, travelled, values) for values in (outline.x, y, up))
    order = np.argsort(np.abs(up - 0.8) + np.linspace(0, 0.3, len(up)), kind="stable")
    return np.column_stack([x, y])[order]


def shade(
    ax: Axes, outline: Shape, low: float, high: float, role: str = "posterior", **changes: Any
) -> None:
    """Shade the area under an outline, or its stems, from `low` to `high` inclusive."""
    if outline.kind == "stems":
        slack = 1e-12 * np.abs(outline.x).max()
        inside = (low - slack <= outline.x) & (outline.x <= high + slack)
        glow = {"linewidth": 2 * _head_size(ax, outline), "alpha": 0.3, "gid": "shaded"}
        return segments(ax, outline.x[inside], 0, outline.y[inside], role, **glow)
    low, high = np.clip([low, high], outline.x[0], outline.x[-1])
    inside = (low <= outline.x) & (outline.x <= high)
    x = np.concatenate([[low], outline.x[inside], [high]])
    y = np.concatenate([[outline.height(low)], outline.y[inside], [outline.height(high)]])
    fill(ax, x, y, role, **changes)


def wash(ax: Axes, outline: Shape, role: str) -> None:
    """A pale fill under the whole of a curve."""
    if outline.kind == "curve":
        fill(ax, outline.x, outline.y, role, alpha=0.1)


def edges(ax: Axes, outline: Shape, ends: Iterable[float], role: str, **changes: Any) -> None:
    """Thin lines from zero up to an outline. Stems need none."""
    for end in () if outline.kind == "stems" else ends:
        line(ax, [end, end], [0, outline.height(end)], role, linewidth=1.2, **changes)


def bar(ax: Axes, row: int, pieces: Sequence[Window], text: str, role: str, **changes: Any) -> None:
    """An interval, or a set of them, as a labelled bar in one of the rows below the curve."""
    bottom, top = ax.get_ylim()
    height = -bottom / (top - bottom) - (row + 0.8) * ROW
    system = ax.get_xaxis_transform()
    style = {"linewidth": 2.5, "marker": "|", "markersize": 7, "markeredgewidth": 1.5} | changes
    for piece in pieces:
        line(ax, piece, [height, height], role, transform=system, **style)
    low, high = np.clip([pieces[0][0], pieces[-1][1]], *ax.get_xlim())
    label(ax, text, [(low + high) / 2, height], [(0, 1)], role, system)

"""Figures of two parameters at once."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from coursekit.plots.curves import Window, limits, single, stemmed, window
from coursekit.plots.labels import label
from coursekit.plots.strokes import dots, line, pen
from coursekit.plots.style import COLOURS, TYPE_SIZE, axes, colour, name_axes, symbol
from coursekit.posterior import Draws, Joint, check_pairing

SHADES = LinearSegmentedColormap.from_list("posterior", ["white", COLOURS["posterior"], "#002F4B"])
# Contours lie at these shares of the highest density.
LEVELS = np.array([0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9])
# More dots than this would be a blot.
MOST_DOTS = 4000


def joint(
    joint: Joint,
    x: str | None = None,
    y: str | None = None,
    *,
    xlabel: str | None = None,
    ylabel: str | None = None,
    xlim: Window | None = None,
    ylim: Window | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Contours of the `joint` density of the parameters named `x` and `y`, by default its first.

    Any others are integrated out. The contours are at 1, 5, 15, 30, 50, 70 and 90% of the highest
    density or, if there is no highest, of four times the median draw's. `style` is for
    matplotlib's contourf, as `cmap=` is, or else a `color=` to shade in.

    >>> import coursekit as ck
    >>> both = ck.grid(lambda a, b: -(a**2) - (b - a) ** 2, a=(-6, 6), b=(-9, 9))
    >>> ax = ck.plots.joint(both, xlabel="intercept", ylabel="slope")
    """
    if not isinstance(joint, Joint):
        raise TypeError(
            f"joint must come from ck.grid with two windows or more, not be a "
            f"{type(joint).__name__}. ck.plots.density draws one parameter."
        )
    names = list(joint.names)
    x = x or next(name for name in names if name != y)
    y = y or next(name for name in names if name != x)
    if x == y or x not in names or y not in names:
        raise ValueError(f"x and y must be two of {', '.join(names)}, not {x!r} and {y!r}.")
    heights = _pair_density(joint, x, y)
    seen = heights >= LEVELS[0]
    xlim = _around(joint, x, seen.any(axis=0)) if xlim is None else limits("xlim", xlim)
    ylim = _around(joint, y, seen.any(axis=1)) if ylim is None else limits("ylim", ylim)
    shades, own_map = SHADES, style.pop("cmap", None)
    if "color" in style:
        shades = LinearSegmentedColormap.from_list("own", ["white", style.pop("color")])
    fills = np.asarray(colormaps.get_cmap(own_map or shades)(np.linspace(0.08, 0.9, len(LEVELS))))
    ax = ax or axes()
    surface = (joint.axes[x], joint.axes[y], heights)
    ax.contourf(*surface, levels=[*LEVELS, 1], colors=fills, **style)
    ax.contour(*surface, levels=LEVELS, colors="white", linewidths=0.5)
    ax.set(xlim=xlim, ylim=ylim)
    name_axes(ax, xlabel or symbol(x), ylabel or symbol(y))
    if not own_map:
        corner, side = ([1, 1], (-1, -1)) if seen[0, 0] else ([0, 0], (1, 1))
        label(ax, "stronger colour: higher density", corner, [side], "guide", ax.transAxes)
    return ax


def _pair_density(joint: Joint, x: str, y: str) -> NDArray:
    """The density of (x, y) as a share of its highest value, a row for each y."""
    order = [joint.names.index(y), joint.names.index(x)]
    mass = np.moveaxis(joint.mass, order, [0, 1])
    mass = mass.sum(axis=tuple(range(2, mass.ndim)))
    density = mass / np.outer(*(joint.mesh.widths[axis] for axis in order))
    # Beside a density that rises without bound, all that holds the probability would be nothing.
    typical = np.quantile(density.ravel(), 0.5, weights=mass.ravel(), method="inverted_cdf")
    top = density.max() if density.max() < 100 * typical else 4 * typical
    return np.minimum(density / top, 1)


def _around(joint: Joint, name: str, seen: NDArray) -> Window:
    """The range of the contours, with a margin, inside the grid's window."""
    nodes, inside = joint.axes[name], np.flatnonzero(seen)
    low, high = nodes.take([inside[0] - 1, inside[-1] + 1], mode="clip")
    margin = 0.25 * (high - low)
    return max(low - margin, joint.window[name][0]), min(high + margin, joint.window[name][1])


def paired(
    x_draws: Any,
    y_draws: Any,
    xlabel: str = "θ₁",
    ylabel: str = "θ₂",
    *,
    xlim: Window | None = None,
    ax: Axes | None = None,
    **style: Any,
) -> Axes:
    """Up to 4,000 pairs of `x_draws` and `y_draws`, and the share of all above the diagonal.

    `xlim` serves both axes. Draws of counts get a dot for each pair, its area their probability.

    >>> import coursekit as ck
    >>> control = ck.beta_binomial(5, 10).sample(2000, seed=1)
    >>> treated = ck.beta_binomial(8, 10).sample(2000, seed=2)
    >>> ax = ck.plots.paired(control, treated, "control", "treated")
    """
    first, second, (role, style) = single(x_draws), single(y_draws), pen(style)
    if not isinstance(first, Draws) or not isinstance(second, Draws):
        raise TypeError("paired takes draws. Get them with posterior.sample(10_000, seed=1).")
    if len(first) != len(second):
        raise ValueError(
            f"x_draws has {len(first):,} draws and y_draws {len(second):,}. Pairs need as many "
            "of each."
        )
    check_pairing(first, second)
    xlim = window([first, second]) if xlim is None else limits("xlim", xlim)
    ax = ax or axes()
    ax.set_aspect("equal")
    counts = bool(stemmed(first) and stemmed(second))
    pairs(ax, first.values, second.values, xlim, role, counts, **style)
    name_axes(ax, xlabel, ylabel)
    return ax


def pairs(
    ax: Axes,
    x: NDArray,
    y: NDArray,
    ends: Window,
    role: str = "posterior",
    counts: bool = False,
    **changes: Any,
) -> None:
    """Scatter pairs about the diagonal, and write the share above it."""
    ax.set(xlim=ends, ylim=ends)
    text = f"{np.mean(y > x):.1%} above the diagonal" + f", {np.mean(y == x):.1%} on it" * counts
    if counts:
        (x, y), times = np.unique([x, y], axis=1, return_counts=True)
        widest = min(14, 170 / max(len(np.unique(x)), len(np.unique(y))))
        colours = np.where(y > x, colour(role), colour("guide"))
        ax.scatter(x, y, widest**2 * times / times.max(), colours, alpha=changes.get("alpha"), lw=0)
    else:
        every = -(-len(x) // MOST_DOTS)
        x, y = x[::every], y[::every]
        style = {"markersize": 2.2 if len(x) > 500 else 4, "markeredgewidth": 0, "alpha": 0.45}
        for side, its_role in ((y > x, role), (y <= x, "guide")):
            dots(
                ax, x[side], y[side], its_role, **(style | {"clip_on": True, "zorder": 2} | changes)
            )
    line(ax, ends, ends, "reference", linewidth=1.3)
    ax.text(
        0.5, 1.035, text, color=colour(role), transform=ax.transAxes, ha="center", size=TYPE_SIZE
    )

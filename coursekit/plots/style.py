"""The course's look: a colour and a line style for each role."""

from types import MappingProxyType
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter
lazy import matplotlib.pyplot as plt

from coursekit.plots.display import CourseFigure

# From the colour-blind-safe palettes of Okabe and Ito and of Paul Tol, darkened to read as text.
COLOURS = MappingProxyType(
    {
        "posterior": "#0072B2",
        "prior": "#007A5A",
        "likelihood": "#A66A00",
        "frequentist": "#C24E00",
        "hpd": "#882255",
        "second": "#882255",
        "reference": "#333333",
        "guide": "#707070",
    }
)
# The other roles are solid.
DASHES = {
    "prior": (0, (1, 1.2)),
    "likelihood": (0, (4, 2)),
    "frequentist": (0, (4, 2)),
    "second": (0, (5, 1.5, 1, 1.5)),
    "reference": (0, (3, 2)),
}
# The roles whose colours and dashes tell overlaid posteriors apart.
SERIES = ("posterior", "second", "reference", "prior")
SYMBOLS = {"mu": "μ", "sigma": "σ", "sigma2": "σ²", "theta": "θ", "theta1": "θ₁", "theta2": "θ₂"}
INK = COLOURS["reference"]
TYPE_SIZE = 11
CYCLE = [COLOURS[role] for role in SERIES]


def colour(role: str) -> str:
    """A role's colour. Any colour of matplotlib's may stand in for a role."""
    return COLOURS.get(role, role)


def dress(ax: Axes) -> None:
    """Give an Axes the course's frame, ticks and type."""
    ax.set_facecolor("white")
    ax.grid(False)
    ax.set_prop_cycle(color=CYCLE)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set(color=COLOURS["guide"], linewidth=0.8)
    ax.tick_params(color=COLOURS["guide"], labelcolor=INK, labelsize=TYPE_SIZE - 1)
    ax.title.set_color(INK)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set(color=INK, size=TYPE_SIZE + 1)
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        numbers = ScalarFormatter(useOffset=False, useMathText=True)
        numbers.set_powerlimits((-4, 6))
        axis.set_major_formatter(numbers)


def axes(columns: int = 1) -> Any:
    """A new Axes in the course's style, or an array of `columns` of them side by side.

    >>> import coursekit as ck
    >>> left, right = ck.plots.axes(columns=2)
    >>> ax = ck.plots.density(ck.beta_binomial(y=8, n=10), ax=left)
    >>> lines = right.plot([10, 100], [0.12, 0.04], color=ck.plots.COLOURS["posterior"])
    """
    if not isinstance(columns, int) or columns < 1:
        raise ValueError(f"columns must be a whole number, 1 or more, not {columns!r}.")
    figure = plt.figure(facecolor="white", layout="constrained", FigureClass=CourseFigure)
    figure.set_size_inches(7 if columns == 1 else 8.4, 3.2)
    made = figure.subplots(1, columns)
    for ax in figure.axes:
        dress(ax)
    return made


def symbol(name: str) -> str:
    """A parameter's name as an axis shows it."""
    return SYMBOLS.get(name, name)


def name_axes(ax: Axes, xlabel: str, ylabel: str) -> None:
    """Label both axes. A dollar sign stays a dollar sign."""
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set_ylabel(ylabel, parse_math=False)

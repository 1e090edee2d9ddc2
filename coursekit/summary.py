"""The table of posterior means, SDs and intervals."""

from collections.abc import Iterator, Mapping
from typing import Any

lazy import numpy as np
lazy import pandas as pd

lazy from coursekit.chains import check_not_data, read_chains, scalars_of
lazy from coursekit.inputs import KINDS, Array, check_kind, check_level, numbers
lazy from coursekit.numerics import draw_statistics
lazy from coursekit.posterior import Joint, Posterior
lazy from coursekit.posterior.draws import as_posterior
lazy from coursekit.table import make_table


def summary(posteriors: Any, level: float = 0.95, kind: str = "equal-tailed") -> pd.DataFrame:
    """A row a parameter: its mean, its SD and the ends of its credible interval.

    `posteriors` is one posterior, a joint grid, an ArviZ result, a dict of posteriors or draws, or
    a DataFrame with a column of draws a parameter. The interval holds `level`, and its `kind` is
    "equal-tailed" or "hpd". Only the display is rounded.

    >>> import coursekit as ck
    >>> ck.summary({"new": ck.beta_binomial(8, 10)}, level=0.9, kind="hpd")
          mean     sd 90% HPD low 90% HPD high
    new  0.750  0.120       0.566        0.944
    """
    level, kind = check_level(level), check_kind(kind)
    names, rows, bare_sizes = [], [], set[int]()
    for group_names, group in _groups(posteriors, bare_sizes):
        names += group_names
        if isinstance(group, Posterior):
            ends = group.hpd(level) if kind == "hpd" else group.interval(level)
            rows.append(np.reshape([group.mean(), group.sd(), *ends], (4, -1)))
        else:
            rows += _summarize_columns(group_names, group, level, kind)
    if not names:
        raise ValueError("There is nothing to summarize: no parameter was given.")
    sizes = " or ".join(f"{size:,}" for size in sorted(bare_sizes))
    note = sizes and f"Each plain column was taken as {sizes} draws from a posterior."
    return make_table(np.concatenate(rows, axis=1).T, names, level, KINDS[kind], note)


def _groups(value: Any, bare_sizes: set[int], name: Any = None) -> Iterator[tuple[list[Any], Any]]:
    """Posteriors or columns of draws, with the names of their rows."""
    outermost = name is None
    if outermost:
        name = getattr(value, "name", None)  # a posterior's, or a pandas column's
        name = "θ" if name is None else name
    if isinstance(value, Posterior):
        entries = np.ndindex(value.batch) if value.labels is None else value.labels
        keys = [", ".join(map(str, e)) if isinstance(e, tuple) else str(e) for e in entries]
        yield [f"{name}[{key}]" for key in keys] if value.batch else [name], value
    elif (scalars := scalars_of(value, name)) is not None:
        yield from scalars
    elif outermost and isinstance(value, Joint):
        yield from (([each], value.marginal(each)) for each in value.names)
    elif outermost and hasattr(value, "columns"):
        check_not_data(None, len(value), "Each column")
        bare_sizes.add(len(value))
        yield list(value.columns), value.to_numpy()
    elif outermost and isinstance(value, Mapping):
        for key, each in value.items():
            yield from _groups(each, bare_sizes, "None" if key is None else key)
    elif isinstance(value, (list, tuple)) and value and isinstance(value[0], Posterior):
        raise TypeError('Give each posterior a name, as in summary({"old": first, "new": second}).')
    else:
        draws = as_posterior(value, str(name))
        bare_sizes.add(len(draws))
        yield [name], draws


def _summarize_columns(names: list[Any], draws: Array, level: float, kind: str) -> Iterator[Array]:
    """As each column's `Draws` would, but many at a time."""
    interval = draw_statistics.shortest if kind == "hpd" else draw_statistics.equal_tailed
    if draws.dtype.kind not in "biuf" or len(draws) < 2:  # convert each, or name the one at fault
        columns = zip(names, draws.T, strict=True)
        draws = np.concatenate([read_chains(values, name=name) for name, values in columns]).T
    for start, block in draw_statistics.blocks_of_columns(draws):
        with np.errstate(invalid="ignore"):
            mean, variance = draw_statistics.mean_and_variance(block)
        for index in np.flatnonzero(~np.isfinite(mean)):
            numbers(block[index], names[start + index])  # says what is missing
        yield np.array([mean, np.sqrt(variance), *interval(block, level)])

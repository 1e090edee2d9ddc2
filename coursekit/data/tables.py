"""A table of one's own in, with a row an observation, and a posterior out."""

from collections.abc import Callable
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from coursekit.data import cells, reading, rows
from coursekit.data.reading import key
from coursekit.models import beta_binomial, normal_mean

type Table = str | PathLike[str] | pd.DataFrame


class Groups(dict[str, Any]):
    """A dict by group, which finds "old" when asked for "Old ", and "1" when asked for 1."""

    def __missing__(self, name: Any) -> Any:
        for group in self:
            if key(group) == key(name):
                return self[group]
        raise KeyError(f"There is no group {name!r}. The groups are {list(self)!r:.200}.")

    def __contains__(self, name: object) -> bool:
        return key(name) in map(key, self)

    def get(self, name: Any, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


def proportions(
    table: Table,
    column: str,
    success: Any = None,
    by: str | None = None,
    a: float = 1,
    b: float = 1,
    *,
    drop_missing: bool = False,
    sheet: str | None = None,
) -> Any:
    """The posterior of the chance of success or, with `by`, a dict of one for each group.

    table, column, by, drop_missing, sheet: as for `observations`.
    success: the outcome to count, such as "yes". Leave it out for 1 and 0, or true and false.
    a, b: the Beta(a, b) prior.

    >>> trial = pd.DataFrame({"arm": ["old", "Old", "new"], "cured": ["no", "yes", "Yes "]})
    >>> proportions(trial, "cured", success="yes", by="arm")["old"].mean()
    0.5
    """
    data = _observed(table, column, by, drop_missing, sheet, success=success, outcomes=True)
    return _for_each(data, lambda y: beta_binomial(y.sum(), len(y), a, b))


def means(
    table: Table,
    column: str,
    by: str | None = None,
    *,
    drop_missing: bool = False,
    sheet: str | None = None,
    decimal: str | None = None,
    **prior: Any,
) -> Any:
    """The posterior of the mean of normal data or, with `by`, a dict of one for each group.

    table, column, by, drop_missing, sheet, decimal: as for `observations`.
    **prior: as for `normal_mean`, such as mu0=10, sigma0=2. Each group has its own σ.

    >>> means(pd.DataFrame({"Days": [12, 15, 11, 14]}), "days").mean()
    13.0
    """
    data = _observed(table, column, by, drop_missing, sheet, decimal=decimal)
    return _for_each(data, lambda y: normal_mean(y, **prior))


def observations(
    table: Table,
    column: str,
    success: Any = None,
    by: str | None = None,
    *,
    drop_missing: bool = False,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Any:
    """A checked column of numbers, as a pandas Series or, with `by`, a dict of one for each group.

    These are what `proportions` and `means` work from. Each number is labelled with its row.

    table: the path of a CSV or Excel file, or a DataFrame, with a row for each observation.
    column: the column's name, in any case and spacing.
    success: for a column of two outcomes, the one that becomes 1. The other becomes 0.
    by: the column that names each row's group.
    drop_missing: leave out the rows that lack a value or a group, rather than refuse them.
    sheet: the sheet of a workbook, if several have these columns.
    decimal: "." or ",", if the numbers leave it in doubt, as 1,234 does.

    >>> days = observations(pd.DataFrame({"days": ["12,5", "n/a", "9"]}), "days", drop_missing=True)
    >>> days.tolist()
    [12.5, 9.0]
    """
    return _observed(table, column, by, drop_missing, sheet, decimal, success, success is not None)


def _observed(
    source: Table,
    name: str,
    by: str | None,
    drop_missing: bool,
    sheet: str | None,
    decimal: str | None = None,
    success: Any = None,
    outcomes: bool = False,
) -> Any:
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", but got decimal = {decimal!r}.')
    names = [name] if by is None else [name, by]
    table, separator = reading.read(source, names, sheet, numbers=not outcomes)
    used = [reading.place_of(name, table) for name in names]
    rows.refuse_summaries(table, used)
    table = rows.complete(table, used, drop_missing)
    column = table.iloc[:, used[0]]
    if column.empty:
        raise ValueError(f"Column {column.name!r} has no values.")
    if outcomes:
        rows.refuse_tallies(table, used)
        values = pd.Series(cells.as_outcomes(column, success), column.index, name=column.name)
    else:
        numbers = cells.as_numbers(column, decimal, separator)
        values = pd.Series(numbers, column.index, name=column.name)
        rows.refuse_bare_total(values, table.iloc[-2:])
    return values if by is None else _grouped(values, table.iloc[:, used[1]])


def _grouped(values: pd.Series, labels: pd.Series) -> Groups:
    """Each group goes by its first spelling, and they come in the table's order."""
    seen: dict[str, int] = {}
    codes = cells.each(labels, lambda label: seen.setdefault(key(label), len(seen)), 0)
    order = codes.astype(np.min_scalar_type(len(seen))).argsort(kind="stable")  # small is quick
    parts = filter(len, np.split(order, np.bincount(codes).cumsum()))
    return Groups(
        (" ".join(str(labels.iloc[part[0]]).split()).removesuffix(".0"), values.iloc[part])
        for part in sorted(parts, key=lambda part: part[0])
    )


def _for_each(data: Any, model: Callable[[pd.Series], Any]) -> Any:
    if not isinstance(data, Groups):
        return model(data)
    posteriors = Groups()
    for group, values in data.items():
        try:
            posteriors[group] = model(values)
        except ValueError as error:
            raise ValueError(f"In group {group!r}, of {len(values):,} row(s): {error}") from None
    return posteriors

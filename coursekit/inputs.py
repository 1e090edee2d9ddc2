"""Turn what users pass into floats, or say what is wrong with it."""

import math
from collections.abc import Iterator, KeysView, ValuesView
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursekit.labels import align

type Array = NDArray[np.float64]
type Numbers = float | Array  # an array has an entry for each of many posteriors
# What a summary gives. Callers are checked as holding one float, which nearly all of them do.
type Result = float | Any

# Each kind of interval, and how it is written for a reader.
KINDS = {"equal-tailed": "equal-tailed", "hpd": "HPD"}


def numbers(values: Any, name: str, *, allow_infinite: bool = False) -> Numbers:
    """A float, or a float64 array that may share the caller's memory."""
    if isinstance(values, (int, float)) and math.isfinite(values):
        return float(values)
    array = as_floats(values, name)
    if not np.isfinite(array).all():
        missing = int(np.isnan(array).sum())
        infinite = 0 if allow_infinite else int(np.isinf(array).sum())
        if missing or infinite:
            raise ValueError(_not_finite(name, array, missing, infinite))
    return array if array.ndim else float(array)


def number(value: Any, name: str) -> float:
    result = numbers(value, name)
    if np.size(result) != 1:
        raise ValueError(f"{name} must be one number, but it holds {np.size(result)}.")
    return np.asarray(result).item()


def plain(values: Numbers) -> Result:
    """A Python float in place of NumPy's, which prints as np.float64(...)."""
    return values if isinstance(values, np.ndarray) and values.ndim else float(values)


def for_each(posterior: Any, **arguments: Any) -> dict[str, Any]:
    """Points on a posterior's axis. For an array of posteriors, they line up with its entries."""
    values = list(arguments.values())
    if posterior.labels is not None:
        values = align(posterior, *values)[1][1:]
    points = {n: numbers(v, n, allow_infinite=True) for n, v in zip(arguments, values, strict=True)}
    common_shape(**points, posterior=np.empty(posterior.batch))
    return points


def check_range(posterior: Any, **given: Any) -> tuple[Numbers, Numbers]:
    """The low and high ends that the arguments of `prob` ask for."""
    ends = for_each(posterior, **{name: x for name, x in given.items() if x is not None})
    if not ends or {"above", "at_least"} <= set(ends) or {"below", "at_most"} <= set(ends):
        raise TypeError("prob needs above=, below= or both; or at_least=, at_most= instead.")
    low = ends.get("above", ends.get("at_least", -math.inf))
    high = ends.get("below", ends.get("at_most", math.inf))
    require(low <= high, next(iter(ends)), low, "no higher than the range's other end")
    return low, high


def weighted_values(values: Any, weights: Any) -> tuple[Array, Array]:
    """Distinct values in order, from the lowest possible to the highest, and their shares."""
    _, (values, weights) = align(values, weights)
    values, weights = column(values, "values"), column(weights, "weights")
    if len(values) != len(weights):
        raise ValueError(f"There are {len(values):,} values, but {len(weights):,} weights.")
    require(weights >= 0, "weights", weights, "0 or more (for logs, pass np.exp(w - w.max()))")
    if not weights.any():
        raise ValueError("No weight is above 0. If they underflow, add logs and subtract the top.")
    values, which = np.unique(values + 0.0, return_inverse=True)  # + 0.0 turns -0.0 into 0.0
    shares = np.bincount(which, weights / weights.max())
    first, last = np.flatnonzero(shares)[[0, -1]]
    values, shares = values[first : last + 1], shares[first : last + 1] / shares.sum()
    values.flags.writeable = shares.flags.writeable = False
    return values, shares


def column(values: Any, name: str, if_table: str = "") -> Array:
    """A 1-D array. `if_table` tells what to do with a 2-D one."""
    array = np.asarray(numbers(values, name))
    if sum(length > 1 for length in array.shape) > 1:
        raise ValueError(f"{name} has shape {array.shape}, but must be one column. {if_table}")
    return array.reshape(-1)


def require(holds: Any, name: str, values: Numbers, rule: str) -> None:
    """Refuse the first of `values` for which `holds` is false."""
    if holds is not True and not np.all(holds):
        first = np.broadcast_to(values, np.shape(holds))[np.logical_not(holds)].flat[0]
        raise ValueError(f"{name} must be {rule}, but got {name} = {first:.15g}.")


def counts(values: Any, name: str) -> Numbers:
    result: Any = numbers(values, name)
    whole = (result + 0.5) // 1  # in floats, 0.07 * 100 is just over 7
    holds = (whole >= 0) & (abs(result - whole) <= 1e-13 * (whole + 1))
    require(holds, name, result, "a count (a whole number, 0 or more), not a rate or a share")
    return whole


def positive(values: Any, name: str) -> Numbers:
    result = numbers(values, name)
    require(result > 0, name, result, "greater than 0 to give a distribution")
    return result


def check_level(level: Any) -> float:
    if isinstance(level, float) and 0.11 < level < 1:
        return level
    level = number(level, "level")
    if not 0 < level < 1:
        mend = f"Did you mean {level / 100:g}?" if 1 < level < 100 else "For 95%, pass 0.95."
        raise ValueError(f"level must lie between 0 and 1, but got level = {level:g}. {mend}")
    if round(level, 6) <= 0.1:
        raise ValueError(
            f"level = {level:g} looks like α, but the level is 1 − α: pass {1 - level:g}. For an "
            "interval that really holds so little, use quantile."
        )
    return level


def check_kind(kind: Any, *others: str) -> str:
    """The kind of an interval, in lower case."""
    kinds = (*KINDS, *others)
    if not isinstance(kind, str) or kind.lower() not in kinds:
        raise ValueError(f"kind must be one of {kinds}, but got kind = {kind!r}.")
    return kind.lower()


def common_shape(**arguments: Numbers) -> tuple[int, ...]:
    """The shape to which the arguments broadcast: () if all are single numbers."""
    shapes = {name: v.shape for name, v in arguments.items() if isinstance(v, np.ndarray)}
    try:
        return np.broadcast_shapes(*shapes.values()) if shapes else ()
    except ValueError:
        found = ", ".join(f"{name} has shape {shape}" for name, shape in shapes.items())
        raise ValueError(f"The arrays must have matching shapes, but {found}.") from None


def as_floats(values: Any, name: str) -> Array:
    if isinstance(values, (Iterator, KeysView, ValuesView)):
        values = list(values)
    if hasattr(type(values), "filled"):  # a masked array: what it hides is missing
        values = values.astype(float).filled(np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths; make them equal.") from None
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    if array.dtype.kind not in "OUS":
        raise TypeError(f"{name} must hold real numbers, but holds {array.dtype}. Convert it.")
    items = np.asarray(values, dtype=object).ravel()
    if texts := [item for item in items if isinstance(item, (str, bytes))]:
        raise TypeError(_is_text(name, texts))
    return np.reshape([_as_float(item, name) for item in items], array.shape)


def _as_float(item: Any, name: str) -> float:
    if item is None or type(item).__name__ in ("NAType", "NaTType"):
        return math.nan
    if hasattr(item, "__float__") and not np.ndim(item):
        return float(item)
    raise TypeError(f"{name} must hold numbers, but got a {type(item).__name__}: {item!r:.60}")


def _is_text(name: str, texts: list[Any]) -> str:
    # One bad entry makes pandas read a whole column as text, so point at that entry.
    for text in texts:
        try:
            float(text)
        except ValueError:
            return (
                f"{name} holds text, such as {text!r:.60}. If it is an outcome, count the "
                "successes first. For decimal commas or a code for missing, give pd.read_csv "
                "decimal= or na_values=, or let ck.means or ck.proportions read the file."
            )
    return f"{name} holds numbers as text, such as {texts[0]!r:.60}. Use pd.to_numeric on it."


def _not_finite(name: str, array: Array, missing: int, infinite: int) -> str:
    if not array.ndim:
        return f"{name} must be a finite number, but it is {'missing' if missing else array}."
    found = [f"{n:,} {kind}" for n, kind in [(missing, "missing"), (infinite, "infinite")] if n]
    return (
        f"{name} has {' and '.join(found)} value{'s' * (missing + infinite > 1)} among "
        f"{array.size:,}. Find out why; if it is right to drop them, use x.dropna() on a pandas "
        "column or x[np.isfinite(x)] on an array."
    )

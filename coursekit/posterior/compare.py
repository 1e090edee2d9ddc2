"""The probability that one parameter exceeds another."""

from typing import Any

import numpy as np

from coursekit.inputs import common_shape
from coursekit.labels import align
from coursekit.numerics.quadrature import prob_first_is_greater
from coursekit.posterior.density import Density
from coursekit.posterior.draws import Draws, as_posterior
from coursekit.sampling import check_pairing


def prob_greater(first: Any, second: Any) -> Any:
    """P(`first` > `second`). Two sets of draws count as paired, and anything else as independent.

    >>> import coursekit as ck
    >>> ck.prob_greater(ck.beta_binomial(8, 10), ck.beta_binomial(5, 10))  # doctest: +NUMBER
    0.9087
    """
    _, (first, second) = align(first, second)
    first, second = as_posterior(first, "first"), as_posterior(second, "second")
    check_pairing(first, second)
    if first.batch or second.batch:
        common_shape(first=np.empty(first.batch), second=np.empty(second.batch))
        return np.vectorize(prob_greater, [float])(_members(first), _members(second))
    if isinstance(first, Draws) and isinstance(second, Draws):
        return float(np.mean(first > second))
    if isinstance(first, Density) and isinstance(second, Density):
        return prob_first_is_greater(first, second)
    # One has a list of values, so average the other's tail area over them.
    listed, other = (second, first) if isinstance(first, Density) else (first, second)
    low, high = (-np.inf, listed.values) if listed is first else (listed.values, np.inf)
    weights = getattr(listed, "probabilities", None)
    return float(np.average(other._prob(low, high), weights=weights))


def _members(posterior: Any) -> Any:
    members = np.empty(posterior.batch, dtype=object)
    for index in np.ndindex(posterior.batch):
        members[index] = posterior._take(index) if index else posterior
    return members

"""Seeds, and the one rule that says which draws may be combined.

Draws remember their *source* and the *stream* of random numbers that made them. Parameters that
depend on each other have one source; any other sample is a source of its own.

The rule is **one source, one stream**. Two streams for one source would lose its dependence, and
one stream for two sources would invent some.
"""

import copy
import zlib
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from coursekit.inputs import number, require

type Seed = int | np.random.Generator | None
MAX_DRAWS = 100_000_000


class Origin(NamedTuple):
    source: Hashable
    stream: Hashable


def check_pairing(*posteriors: Any) -> frozenset[Origin]:
    """The origins of these posteriors together, if they keep the rule."""
    origins = frozenset().union(*(posterior.origins for posterior in posteriors))
    if len({origin.source for origin in origins}) < len(origins):
        raise ValueError(
            "These parameters are dependent, and taken one at a time they do not say how. Take "
            "draws = joint.sample(100_000, seed=1), and combine those."
        )
    if len({origin.stream for origin in origins}) < len(origins):
        raise ValueError(
            "These come from the very same draws of random numbers: one seed was used twice. Give "
            "each posterior a seed of its own or, for one parameter, sample it only once."
        )
    return origins


def generator(seed: Seed, key: str) -> tuple[np.random.Generator, int]:
    """Random numbers, and a mark of their stream. Under one seed, each key has its own."""
    if seed is None or isinstance(seed, np.random.Generator):
        rng = np.random.default_rng(seed)
    elif isinstance(seed, (int, np.integer)) and seed >= 0:
        rng = np.random.default_rng((int(seed), zlib.crc32(key.encode())))
    else:
        raise ValueError(f"seed must be a whole number, 0 or more, or a Generator; got {seed!r}.")
    return rng, int(copy.deepcopy(rng).integers(2**63))


def check_size(size: Any, parameters: int = 1) -> int:
    size = number(size, "size")
    require(size >= 2 and size % 1 == 0, "size", size, "a whole number of draws, 2 or more")
    if size * parameters > MAX_DRAWS:
        raise ValueError(
            f"size = {size:,.0f} asks for {size * parameters:,.0f} values, and the limit is "
            f"{MAX_DRAWS:,}. Take fewer: a million draws pin a mean to a thousandth of an SD."
        )
    return int(size)

"""Time coursekit beside its peers, after checking that they give the same answers.

Run with `uv run --extra test --with preliz python benchmarks/summaries.py`. Words after that
pick out the rows that contain them.
"""

import platform
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import integrate, stats

import coursekit as ck

with warnings.catch_warnings(action="ignore"):  # PreliZ looks for PyMC
    import arviz_base
    import arviz_stats
    import preliz

rng = np.random.default_rng(0)


class Race(NamedTuple):
    work: str
    peer: str
    target: int
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    tolerance: float = 1e-9  # absolute
    calls: int = 1  # how many jobs one call does


def counts(size: int, trials: int | None = None) -> tuple[list[int], list[int]]:
    """Studies of so many trials, or of 10 to 1,000, with at least one success and one failure."""
    n = np.full(size, trials) if trials else np.rint(10 ** rng.uniform(1, 3, size)).astype(int)
    return rng.integers(1, n).tolist(), n.tolist()


def betas() -> Iterator[Race]:
    def ours(y: int, n: int) -> tuple[float, ...]:
        theta = ck.beta_binomial(y, n)
        return theta.mean(), theta.sd(), *theta.interval(0.95), *theta.hpd(0.95)

    def theirs(y: int, n: int) -> tuple[float, ...]:
        beta = preliz.Beta(y + 1, n - y + 1)
        return beta.mean(), beta.std(), *beta.eti(0.95, fmt="none"), *beta.hdi(0.95, fmt="none")

    few, (y, n) = counts(100), np.array(counts(10_000))
    # The tolerance is that of PreliZ's search.
    yield Race(
        "build one beta; mean, SD, interval, HPD",
        "PreliZ",
        25,
        lambda: list(map(ours, *few, strict=True)),
        lambda: list(map(theirs, *few, strict=True)),
        tolerance=2e-3,
        calls=100,
    )
    yield Race(
        "HPDs of 10,000 betas",
        "PreliZ, in a loop",
        200,
        lambda: np.transpose(ck.beta_binomial(y, n).hpd(0.95)),
        lambda: [
            preliz.Beta(a, b).hdi(0.95, fmt="none") for a, b in zip(y + 1, n - y + 1, strict=True)
        ],
        tolerance=2e-3,
    )


def table(work: str, target: int, draws: int, parameters: int, kind: str = "equal-tailed") -> Race:
    values = rng.gamma(3, size=(draws, parameters))
    ours = pd.DataFrame(values) if parameters > 1 else {"x": values[:, 0]}
    tree = arviz_base.from_dict({"posterior": {"x": values[None] if parameters > 1 else values.T}})
    options = {"ci_prob": 0.95, "ci_kind": "hdi" if kind == "hpd" else "eti", "round_to": "none"}
    return Race(
        work,
        "arviz-stats",
        target,
        lambda: ck.summary(ours, kind=kind),
        lambda: arviz_stats.summary(tree, kind="stats", **options),
        tolerance=1e-2 if kind == "hpd" else 1e-3,  # conventions differ by one draw
    )


def arviz_result(target: int, scalars: int, vector: int) -> Race:
    """Four chains of 1,000 draws: some scalar variables, and a vector."""
    variables = {f"x{k}": rng.gamma(3, size=(4, 1000)) for k in range(scalars)}
    variables["b"] = rng.normal(size=(4, 1000, vector))
    tree = arviz_base.from_dict({"posterior": variables})
    options = {"ci_prob": 0.95, "ci_kind": "eti", "round_to": "none"}
    return Race(
        f"`summary` of an ArviZ result, {scalars + vector:,} parameters"
        + (f" ({scalars} scalars and a vector)" if scalars else " (one vector)"),
        "arviz-stats",
        target,
        lambda: ck.summary(tree),
        lambda: arviz_stats.summary(tree, kind="stats", **options),
        tolerance=1e-3,
    )


def comparisons(trials: int | None = None) -> Race:
    shapes = [(y + 1, n - y + 1) for y, n in zip(*counts(40, trials), strict=True)]
    # The second arm is like the first, as in a trial, so that the answer is neither 0 nor 1.
    pairs = [((a, b), (a + 1 + int(a**0.5), b)) for a, b in shapes]
    ours = [[ck.Exact(stats.beta(*shape)) for shape in pair] for pair in pairs]
    frozen = [[stats.beta(*shape) for shape in pair] for pair in pairs]

    def by_quad(first: Any, second: Any) -> float:
        return integrate.quad(lambda x: first.pdf(x) * second.cdf(x), 0, 1)[0]

    return Race(
        "`prob_greater` of two betas" + (f", {trials} trials" if trials else ""),
        "SciPy's `quad`",
        40,
        lambda: [ck.prob_greater(*pair) for pair in ours],
        lambda: [by_quad(*pair) for pair in frozen],
        tolerance=1e-7,
        calls=len(pairs),
    )


def other_hpd(name: str, ours: Any, theirs: Any) -> Race:
    return Race(
        f"HPD of {name}",
        "PreliZ",
        3,
        ck.Exact(ours).hpd,
        lambda: theirs.hdi(0.95, fmt="none"),
        tolerance=5e-3,
    )


def fresh_process(code: str) -> Callable[[], int]:
    return lambda: subprocess.run([sys.executable, "-c", code], check=True).returncode


def races() -> Iterator[Race]:
    yield from betas()
    yield table("`summary` of 10^4 draws", 20, 10**4, 1)
    yield table("`summary` of 10^6 draws", 3, 10**6, 1)
    yield table("`summary` of 4,000 draws × 1,000 parameters", 3, 4000, 1000)
    yield arviz_result(10, 0, 10)
    yield arviz_result(10, 2, 8)
    yield arviz_result(5, 0, 1000)
    yield comparisons()
    yield comparisons(20)
    yield Race(
        "fresh process: import, and a first HPD",
        "`import arviz_stats`",
        3,
        fresh_process("import coursekit as ck; ck.beta_binomial(8, 10).hpd()"),
        fresh_process("import arviz_stats"),
    )
    yield table("`summary` with HPD of 10^6 draws", 3, 10**6, 1, "hpd")
    yield other_hpd("a gamma", stats.gamma(14, scale=0.25), preliz.Gamma(14, 4))
    yield other_hpd("a log-normal", stats.lognorm(0.5), preliz.LogNormal(0, 0.5))


def seconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(race: Race) -> str:
    np.testing.assert_allclose(race.ours(), race.theirs(), rtol=0, atol=race.tolerance)
    ours, theirs, stop = [], [], time.perf_counter() + 4
    while time.perf_counter() < stop:  # in turns, so that both meet the same noise
        ours += [seconds(race.ours) for _ in range(3)]
        theirs += [seconds(race.theirs)]
    ours_ms, theirs_ms = (1e3 * min(times) / race.calls for times in (ours, theirs))
    times = f"{ours_ms:,.3f} | {theirs_ms:,.2f} | **{theirs_ms / ours_ms:.1f}×**"
    return f"| {race.work} | {race.peer} | {times} | {race.target}× |"


if __name__ == "__main__":
    packages = ", ".join(f"{p} {version(p)}" for p in ["numpy", "scipy", "preliz", "arviz-stats"])
    print(f"Python {platform.python_version()}, {packages}\n")
    print("| Work | Peer | coursekit, ms | Peer, ms | Ratio | Target |\n|---|---|--:|--:|--:|--:|")
    for race in races():
        if all(word in race.work for word in sys.argv[1:]):
            print(run(race), flush=True)

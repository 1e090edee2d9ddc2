"""Data as people hold it gives the same answer, and bad input gets a clear error."""

import copy
import inspect
import pickle
import subprocess
import sys
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import coursekit as ck

VALUES = [120, 3, 127, 64, 100]
theta = ck.beta_binomial(8, 10)


@pytest.mark.parametrize(
    "hold",
    [
        list,
        tuple,
        iter,
        lambda v: np.array(v, dtype=np.int8),
        lambda v: np.array(v, dtype=np.uint8),
        lambda v: np.array(v, dtype=np.float32),
        lambda v: np.ma.array(v),
        lambda v: pd.Series(v, index=[9, 7, 7, 0, "x"]),
        lambda v: pd.Series(v, dtype="Int8"),
        lambda v: pd.Series(v, dtype="Float32"),
        lambda v: pd.Series(v, dtype="category"),
        lambda v: [Decimal(x) for x in v],
    ],
)
def test_containers_and_types(hold):
    draws = ck.Draws(hold(VALUES))
    assert (draws.mean(), draws.var(), draws.median()) == approx((82.8, 2588.7, 100), rel=1e-14)
    assert draws.skewness() == approx(stats.skew(VALUES))
    assert ck.normal_mean(hold(VALUES)).interval() == approx(
        stats.ttest_1samp(VALUES, 0).confidence_interval()
    )
    assert ck.beta_binomial(hold(VALUES), np.int8(127)).mean() == approx(
        (np.array(VALUES) + 1) / 129
    )


def test_a_range_and_a_one_column_table():
    assert ck.Draws(range(101)).interval(0.9) == approx((5, 95))
    assert ck.normal_mean(pd.DataFrame({"y": VALUES})).mean() == approx(82.8)


def test_a_large_offset_costs_no_digits():
    shifted = np.array(VALUES) + 1e15
    assert ck.Draws(shifted).var() == approx(2588.7, rel=1e-12)
    assert ck.normal_mean(shifted).var() == approx(2588.7 / 5 * 2, rel=1e-12)


def test_the_callers_array_is_neither_changed_nor_watched():
    values = np.random.default_rng(1).normal(size=1000)
    before = values.copy()
    draws, table = ck.Draws(values), pd.DataFrame({"x": values})
    draws.hpd(), draws.mode(), draws.transform(lambda v: np.negative(v, out=v))
    ck.summary(values, kind="hpd"), ck.summary(table)
    assert (values == before).all() and (table["x"] == before).all()
    values[:] = 0
    assert (draws.values == before).all()


def test_one_seed_for_two_posteriors_gives_independent_draws():
    first, second = theta.sample(50_000, seed=1), ck.beta_binomial(5, 10).sample(50_000, seed=1)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.02
    assert ck.prob_greater(first, second) == approx(587 / 646, abs=0.006)
    assert (first.values == theta.sample(50_000, seed=1).values).all()


def test_draws_are_paired_in_order_and_compare_with_an_exact_posterior():
    assert ck.prob_greater(ck.Draws([1, 2, 3, 4]), ck.Draws([0, 2, 2, 9])) == 0.5
    uniform, draws = ck.beta_binomial(0, 0), ck.Draws([0.2, 0.4])
    assert ck.prob_greater(draws, uniform) == approx(0.3)
    assert ck.prob_greater(uniform, [0.2, 0.4] * 250) == approx(0.7)


def test_arithmetic_goes_draw_by_draw():
    first, second = ck.Draws([1, 2, 4]), ck.Draws([2, 2, 1])
    assert ((first - second) / second).values.tolist() == [-0.5, 0, 3]
    assert (1 - np.float64(2) * first * first + 4 / first).values.tolist() == [3, -5, -30]
    assert (np.mean(second), np.var(first, ddof=1)) == approx((5 / 3, 7 / 3))
    assert np.concatenate([first, second]).tolist() == [1, 2, 4, 2, 2, 1]


def test_draws_combine_with_whatever_was_made_from_them():
    draws = theta.sample(50, seed=1)
    assert (draws * (1 * copy.copy(draws)) - draws**2).values == approx(0)
    assert (-draws + draws.values).values == approx(0)
    assert ck.prob_greater(draws, draws.transform(lambda t: t / 2)) == 1


def test_pandas_takes_draws_for_a_column():
    draws = ck.Draws([1, 2, 4])
    assert pd.DataFrame({"x": draws})["x"].tolist() == [1, 2, 4]
    assert (pd.Series([5, 5, 5]) - draws).values.tolist() == [4, 3, 1]


def test_arrays_of_posteriors_under_one_seed_are_independent_too():
    few, many = (ck.normal_mean(n=n, mean=0, sigma=1) for n in ([5, 8], [50, 80]))
    difference = few.sample(50_000, seed=1)[0] - many.sample(50_000, seed=1)[0]
    assert difference.sd() == approx((1 / 5 + 1 / 50) ** 0.5, rel=0.02)


@pytest.mark.parametrize(
    "posterior", [theta, theta.sample(9, seed=1), ck.normal_mean(VALUES, mu0=90, sigma0=20)]
)
def test_a_posterior_survives_pickling(posterior):
    loaded = pickle.loads(pickle.dumps(posterior))
    assert ck.summary(loaded).equals(ck.summary(posterior))
    if isinstance(loaded, ck.Draws):
        assert not loaded.values.flags.writeable


def test_scipys_names_point_to_ours():
    with pytest.raises(AttributeError, match=r"use sd\(\)"):
        theta.std()


REFUSALS = [
    (lambda: ck.beta_binomial([1, 0, 1, 1, 0], 5), "outcomes of one study.*y.sum"),
    (lambda: ck.beta_binomial(["yes", "no"], 2), "count the successes first"),
    (lambda: ck.summary([theta, theta]), "Give each posterior a name"),
    (lambda: theta.sample(9, 1) - theta.sample(9, 1), "very same draws"),
    (lambda: theta.sample(9, 1) + 2 * theta.sample(9, 1).transform(np.log), "very same draws"),
    (lambda: ck.Draws([1, 2]) - theta, "sample it first"),
    (lambda: ck.Draws([1, 2]) / 0, "result of divide has 2 infinite"),
    (lambda: ck.beta_binomial([1, 2], 10).pdf([0.1, 0.2, 0.3]), "matching shapes"),
    (lambda: theta.interval(0.05), "1 − α: pass 0.95.*quantile"),
    (lambda: theta.hpd(1 - 0.9), "pass 0.9"),
    (lambda: ck.summary(theta, 0.1), "pass 0.9"),
    (lambda: theta.prob(above=0.1, at_least=0.2), "instead"),
    (lambda: theta.prob(at_least=0.9, at_most=0.2), "at_least = 0.9"),
    (lambda: ck.beta_binomial(7.000001, 100), "y = 7.000001"),
    (lambda: ck.gamma_poisson(0.61, 200), "y must be a count"),
    (lambda: ck.gamma_poisson(3, 0, b=1), "exposure must be greater than 0"),
    (lambda: ck.gamma_poisson(0, 5, a=0), "a must be.*improper"),
    (lambda: ck.gamma_poisson([0, 2, 1, 0], 4), "counts of one study.*y.sum"),
    (lambda: theta.interval(95), "level = 95. Did you mean 0.95"),
    (lambda: ck.Draws(VALUES).hpd(90), "Did you mean 0.9"),
    (lambda: ck.summary(theta, level=95), "0.95"),
    (lambda: ck.summary(theta, kind="hdi"), "kind must be"),
    (lambda: theta.quantile(97.5), "q = 97.5"),
    (lambda: theta.prob(), "above=, below= or both"),
    (lambda: theta.prob(above=0.9, below=0.1), "above = 0.9"),
    (lambda: ck.beta_binomial(11, 10), "y = 11 is above n = 10"),
    (lambda: ck.beta_binomial([1, 12], 10), "y = 12 is above n = 10"),
    (lambda: ck.beta_binomial(-1, 10), "y must be a count.*y = -1"),
    (lambda: ck.beta_binomial(0.8, 10), "y = 0.8"),
    (lambda: ck.beta_binomial(8, 10.5), "n = 10.5"),
    (lambda: ck.beta_binomial(8, 10, a=0), "a must be greater than 0"),
    (lambda: ck.beta_binomial(8, 10, b=[1, -2]), "b = -2"),
    (lambda: ck.beta_binomial([1, 2], [3, 4, 5]), r"y has shape \(2,\), n has shape \(3,\)"),
    (lambda: ck.normal_mean(VALUES, sigma=0), "sigma must be greater than 0"),
    (lambda: ck.normal_mean([1, np.nan, None, 4]), "y has 2 missing values.*dropna"),
    (lambda: ck.normal_mean(pd.Series([1, pd.NA, 3], dtype="Int64")), "1 missing value "),
    (lambda: ck.Draws([1, pd.NA, pd.NaT]), "2 missing"),
    (lambda: ck.Draws(np.ma.array([1, 2, 3], mask=[0, 1, 0])), "1 missing"),
    (lambda: ck.Draws([1, np.inf, 3]), "1 infinite"),
    (
        lambda: ck.summary(pd.DataFrame({"a": range(500), "b": [*range(499), None]})),
        "b has 1 missing",
    ),
    (lambda: ck.Draws([1, 2]).transform(lambda t: np.log(t - 1)), "result has 1 infinite"),
    (lambda: ck.normal_mean(pd.Series(["3", "2,68"])), "'2,68'.*decimal"),
    (lambda: ck.normal_mean([1.5, "n/a"]), "'n/a'.*missing"),
    (lambda: ck.summary(pd.DataFrame({"a": range(500), "b": "1"})), "b holds numbers as text"),
    (lambda: ck.Draws([1j, 2]), "real numbers"),
    (lambda: ck.Draws(pd.to_datetime(["2020", "2021"])), "real numbers"),
    (lambda: ck.Draws([1]), "at least 2"),
    (lambda: ck.Draws(np.ones((4, 100))), "chains or parameters.*chains=values.*DataFrame"),
    (lambda: ck.summary(np.ones((100, 4))), "chains or parameters"),
    (lambda: ck.summary({}), "nothing to summarize"),
    (lambda: ck.summary(stats.beta(9, 3)), "ck.Exact"),
    (lambda: ck.normal_mean([3.2]), "improper"),
    (lambda: ck.normal_mean([0.1] * 7), "improper"),
    (lambda: ck.normal_mean([]), "improper"),
    (lambda: ck.normal_mean(VALUES, n=5), "not both"),
    (lambda: ck.normal_mean(VALUES, sigma0=1), "needs mu0"),
    (lambda: ck.normal_mean(VALUES, sigma=1, a=1), "when sigma is known"),
    (lambda: ck.Exact(stats.poisson(3)), "frozen continuous.*discrete"),
    (lambda: ck.Exact(stats.gamma), "gamma without its parameters"),
    (lambda: ck.Exact(stats.gamma(-1)), "not a distribution"),
    (lambda: theta.sample(10**11), "100,000,000,000.*limit is 100,000,000"),
    (lambda: theta.sample(10, seed=-1), "seed must be"),
    (lambda: ck.prob_greater(theta, 0.5), "prob.above"),
    (
        lambda: ck.prob_greater(ck.Draws([1, 2]), ck.Draws([1, 2, 3])),
        "one set has 2 and the other 3",
    ),
    (lambda: ck.prob_greater(theta.sample(9, 1), theta.sample(9, 1)), "seed of its own"),
]


@pytest.mark.parametrize(("call", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("kind", ["equal-tailed", "hpd"])
def test_summarizing_draws_peaks_below_three_times_their_size(kind):
    values = np.random.default_rng(1).normal(size=10**7)
    ck.summary(theta)  # so that importing pandas is not counted
    tracemalloc.start()
    ck.summary(ck.Draws(values), kind=kind)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2.2 * values.nbytes


def test_the_command_and_a_hub_s_server_spend_no_memory_on_numpy():
    code = "import sys, coursekit.cli, coursekit.publish.hub; print(*sys.modules)"
    assert "numpy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_an_older_python_stops_on_a_line_that_names_the_cause():
    # Its SyntaxError quotes the first lazy import, with any comment.
    lines = inspect.getsource(ck).splitlines()
    assert "needs Python 3.15" in next(line for line in lines if line.startswith("lazy "))


def test_the_heavy_libraries_load_only_on_first_use():
    code = "import sys, coursekit as ck; ck.beta_binomial(8, 10).hpd(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy.stats", "pandas", "matplotlib", "ipywidgets"} & set(loaded)

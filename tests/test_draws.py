"""Draws as people bring them: arrays, chains, walkers and ArviZ results."""

import math
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from arviz_stats.base import array_stats as peer
from pytest import approx
from scipy import signal, special, stats

import coursekit as ck


def autoregressive(coefficient, shape, seed=1):
    """Chains that are settled from their first draw, with SD 1."""
    noise = np.random.default_rng(seed).normal(size=shape)
    noise[..., 1:] *= math.sqrt(1 - coefficient**2)
    return signal.lfilter([1], [1, -coefficient], noise)


def test_comparisons_give_booleans():
    counts = ck.Draws(np.random.default_rng(1).poisson(2, 100_000))
    assert np.mean(counts == 3) == approx(stats.poisson.pmf(3, 2), abs=0.004)
    draws = ck.Draws([1, 2, 3])
    found = [draws > 2, draws >= 2, draws < 2, draws <= 2, draws != 2, np.float64(2) < draws]
    assert [each.sum() for each in found] == [1, 2, 1, 2, 2, 1]
    assert {(type(each), each.dtype.kind) for each in found} == {(np.ndarray, "b")}
    assert (draws < np.inf).all()


def test_functions_and_slices_give_draws():
    draws = ck.Draws([-2, 1, 4, 0.5])
    for result, expected in [
        (abs(draws), [2, 1, 4, 0.5]),
        (draws[1:3], [1, 4]),
        (draws[draws > 0], [1, 4, 0.5]),
        (np.maximum(draws, 0), [0, 1, 4, 0.5]),
        (np.where(draws > 0, draws, 9), [9, 1, 4, 0.5]),
        (draws.clip(0, 1), [0, 1, 1, 0.5]),
        (special.expit(0 * draws), [0.5] * 4),
        (draws - np.ones((4, 1)), [-3, 0, 3, -0.5]),
    ]:
        assert isinstance(result, ck.Draws) and result.values.tolist() == expected
    assert (draws[-1], len(draws[draws > 9]), draws.max(), draws.shape) == (0.5, 0, 4, (4,))
    assert (draws[:, None] * [1, 2]).shape == (4, 2)
    alias = draws
    alias += 1
    assert (alias[0], draws[0]) == (-1, -2)


def test_nobody_else_can_change_derived_draws():
    mine = np.array([1.0, 2.0])
    draws = ck.Draws([0, 0]).transform(lambda _: mine)
    mine[:] = 0
    assert draws.values.tolist() == [1, 2]


def test_the_ends_of_a_range_count_only_when_asked():
    draws = ck.Draws([1, 2, 2, 3, 3, 3, 3, 4])
    assert draws.prob(above=2, below=4) == draws.prob(at_least=3, at_most=3) == 0.5
    assert draws.prob(at_least=2, below=3) == 0.25
    assert draws.prob(at_most=[0, 2, 4, np.inf]).tolist() == [0, 0.375, 1, 1]
    assert draws.prob(above=3, at_most=3) == draws.prob(at_least=3, below=3) == 0
    assert ck.beta_binomial(0, 0, 0.001, 1).prob(at_most=0) == 0


@pytest.mark.parametrize("scale", [1, 10])
def test_counts_have_an_exact_mode(scale):
    draws = ck.Draws(np.random.default_rng(1).poisson(3.5, 100_000) / scale)
    assert draws.mode() == 3 / scale
    assert draws.as_discrete().probabilities[3] == approx(stats.poisson.pmf(3, 3.5), abs=0.004)


def test_what_counts_as_counts():
    rng = np.random.default_rng(1)
    assert ck.Draws(rng.zipf(1.3, 4000)).mode() == 1
    assert ck.Draws(rng.normal(size=400).repeat(10)).as_discrete() is None  # rejected proposals
    spread = ck.Draws(rng.poisson(1e6, 4000))
    assert spread.as_discrete() is None
    assert spread.mode() % 1 == 0 and spread.mode() == approx(1e6, abs=300)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("sigma", [1.5, 2])
def test_a_peak_close_to_an_edge(sigma, seed):
    values = np.random.default_rng(seed).lognormal(0, sigma, 100_000)
    assert ck.Draws(values).mode() == approx(math.exp(-(sigma**2)), rel=0.2)
    assert 5 - ck.Draws(5 - values).mode() == approx(math.exp(-(sigma**2)), rel=0.2)


@pytest.mark.parametrize("walkers", [2, 32, 50])
@pytest.mark.parametrize(("coefficient", "inflation"), [(0.95, 39**0.5), (0.5, 3**0.5)])
def test_walkers_in_any_order(walkers, coefficient, inflation):
    chains = autoregressive(coefficient, (walkers, 400_000 // walkers))
    for draws in ck.Draws(chains=chains), ck.Draws(chains.ravel()), ck.Draws(chains.T.ravel()):
        assert draws.mc_error() == approx(inflation / 400_000**0.5, rel=0.08)
        assert draws.effective_size() == approx(400_000 / inflation**2, rel=0.16)


def test_a_slow_drift_under_noise_is_not_taken_for_walkers():
    values = 0.3 * autoregressive(0.999, 400_000) + autoregressive(0, 400_000, seed=2)
    expected = math.sqrt((0.09 * 1999 + 1) / 400_000)
    assert ck.Draws(values).mc_error() == approx(expected, rel=0.25)


def test_a_stuck_chain_leaves_about_as_many_draws_as_chains():
    chains = autoregressive(0, (4, 1000)) + [[0], [0], [0], [4]]
    # Eight half-chains with means 0, 0, 0, 0, 0, 0, 4, 4 give every lag a correlation of 24/31.
    expected = 2 * math.sqrt(2 * 500 * 24 / 31 / 4000)
    assert ck.Draws(chains=chains).mc_error() == approx(expected, rel=0.03)
    for flat in chains.ravel(), chains.T.ravel():
        assert expected < ck.Draws(flat).mc_error() < 1.5 * expected
    derived = pickle.loads(pickle.dumps(np.negative(ck.Draws(chains=chains)).transform(abs) * 1))
    assert ck.Draws(derived).chains.shape == (4, 1000)


@pytest.mark.parametrize("shift", [0, 0.5, 4])
@pytest.mark.parametrize("coefficient", [-0.4, 0, 0.9])
@pytest.mark.parametrize("shape", [(1, 2001), (4, 1000), (2, 70_000)])
def test_the_error_agrees_with_arviz(shape, coefficient, shift):
    chains = autoregressive(coefficient, shape)
    chains[0] += shift
    draws = ck.Draws(chains=chains)
    assert draws.mc_error() == approx(float(peer.mcse(chains, method="mean")), rel=0.03)
    assert draws.effective_size() == approx(float(peer.ess(chains, method="mean")), rel=0.06)


@pytest.fixture
def posterior():
    rng = np.random.default_rng(1)
    return xr.Dataset(
        {
            "tau": (("draw", "chain"), rng.gamma(2, size=(50, 3)).astype("float32")),
            "b": (("school", "chain", "k", "draw"), rng.normal(size=(2, 3, 2, 50))),
            "on": (("chain", "draw"), rng.random((3, 50)) < 0.3),
        },
        coords={"school": ["Z", "A"], "chain": [5, 1, 2]},
    )


class InferenceData(dict):
    """As ArviZ's older result is: a mapping of groups."""

    def groups(self):
        return list(self)


@pytest.mark.parametrize(
    "hold",
    [
        lambda p: p,
        lambda p: xr.DataTree.from_dict({"posterior": p, "prior": p * 2}),
        lambda p: xr.DataTree.from_dict({"posterior": p})["posterior"],
        lambda p: InferenceData(prior=p * 2, posterior=p),
        lambda p: p.stack(sample=("chain", "draw")),
        dict,
    ],
)
def test_an_arviz_result_gives_a_row_a_scalar(posterior, hold):
    rows = {"tau": posterior["tau"]}
    rows |= {f"b[{s}, {k}]": posterior["b"].sel(school=s, k=k) for s in "ZA" for k in (0, 1)}
    rows["on"] = posterior["on"]
    table = ck.summary(hold(posterior))
    assert list(table.index) == list(rows)
    for name, variable in rows.items():
        x = variable.values.astype(float)
        expected = [x.mean(), x.std(ddof=1), *np.quantile(x, [0.025, 0.975])]
        assert table.loc[name].tolist() == approx(expected, rel=1e-12)


def test_an_xarray_variable_is_read_by_its_dims(posterior):
    before = posterior.copy(deep=True)
    tau = ck.Draws(posterior["tau"])
    assert tau.name == "tau" and (tau.chains == posterior["tau"].values.T).all()
    assert (tau - posterior["tau"].T).sd() == (tau - posterior["tau"]).sd() == 0
    assert ck.Draws(chains=posterior["tau"].sel(chain=1)).chains.shape == (1, 50)
    assert ck.prob_greater(posterior["tau"] + 1e-3, posterior["tau"].T) == 1
    assert ck.summary(posterior["tau"], kind="hpd").loc["tau"].tolist()[2:] == list(tau.hpd())
    assert posterior.identical(before)


def test_what_is_not_one_parameters_draws_is_refused(posterior):
    cube = np.ones((4, 100, 3))
    for call, message in [
        (lambda: ck.Draws(posterior["b"]), r"4 parameters.*\.sel\(school="),
        (lambda: ck.summary(posterior.mean("draw")), "need the dims chain and draw"),
        (lambda: ck.summary(xr.DataTree.from_dict({"prior": posterior})), "no posterior group"),
        (lambda: ck.summary(posterior.where(posterior["chain"] > 1)), "tau has 50 missing"),
        (lambda: ck.Draws(posterior), "Pick one"),
        (lambda: ck.summary(cube), r"chains=values\[:, :, k\]"),
        (lambda: ck.Draws(chains=cube), r"chains=values\[:, :, k\]"),
        (lambda: ck.Draws(chains=np.ones((1000, 4))), r"chains\.T"),
        (lambda: ck.Draws([1, 2], chains=[[1, 2]]), "either"),
        (lambda: ck.Draws([1, 2]).transform(math.log), "np.log for math.log"),
        (lambda: ck.Draws([1, 2]).transform(lambda t: 1 if t > 1 else 0), "np.where"),
        (lambda: ck.Draws([1, -2]).transform(np.log), "1 undefined.*draw is -2.*negative"),
        (lambda: np.sqrt(ck.Draws([1, -2])), "1 undefined.*negative"),
        (lambda: ck.Draws([1, 2]).transform(np.mean), "2 draws into 1"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            call()


def test_data_are_not_taken_for_draws():
    sleep = ck.datasets.sleep()
    for call in (
        lambda: ck.summary(ck.datasets.newcomb()),
        lambda: ck.summary({"x": range(499)}),
        lambda: ck.prob_greater(sleep["drug_2"], sleep["drug_1"]),
    ):
        with pytest.raises(ValueError, match=r"look like data.*normal_mean.*ck\.Draws"):
            call()
    for many in range(1500), pd.DataFrame({"x": range(1500)}):
        table = ck.summary(many)
        assert "1,500 draws" in repr(table) and "1,500 draws" in table._repr_html_()
    assert "draws" not in repr(ck.summary(ck.Draws(range(1500))))


def test_the_references_line_reads_a_cmdstan_file(tmp_path, monkeypatch):
    reference = (Path(__file__).parents[1] / "docs/reference.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"`(ck\.summary\(pd\.read_csv.*?)`", reference)
    rows = "".join(f"-7.1,0.9,{k},{-k}\n" for k in range(1000))
    (tmp_path / "output.csv").write_text(
        "# model = m\n#   num_samples = 1000\nlp__,accept_stat__,mu,b.1\n# Adaptation terminated\n"
        f"# 0.4, 0.5\n{rows}# \n#  Elapsed Time: 0.01 seconds (Warm-up)\n"
    )
    monkeypatch.chdir(tmp_path)
    assert eval(line)["mean"].to_dict() == {"mu": 499.5, "b.1": -499.5}


def test_alternating_draws_claim_no_more_than_stan_allows():
    # Their true effective size is 19 S. They must not pass for two walkers.
    assert ck.Draws(autoregressive(-0.9, 4000)).effective_size() > 4000
    assert ck.Draws(autoregressive(-0.9, 100_000)).effective_size() == approx(100_000 * 5)


def test_a_result_keeps_the_chains_of_either_operand():
    assert (ck.Draws(range(6)) + ck.Draws(chains=np.ones((2, 3)))).chains.shape == (2, 3)


def test_intervals_of_many_draws_match_a_full_sort():
    values = np.random.default_rng(1).gamma(3, size=200_000)
    assert ck.Draws(values).interval() == approx(np.quantile(values, [0.025, 0.975]), rel=1e-12)
    ordered = np.sort(values)
    assert np.ptp(ck.Draws(values).hpd()) == (ordered[189_999:] - ordered[:10_001]).min()
    assert ck.Draws(range(100)).hpd(0.55) == (0, 54)

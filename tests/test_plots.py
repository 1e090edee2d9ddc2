import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import same_color
from PIL import Image
from scipy import stats

import coursekit as ck
from coursekit import plots

THETA = ck.beta_binomial(8, 10)
DRAWS = ck.Draws(stats.beta(9, 3).ppf(np.random.default_rng(1).random(20_000)))
AWKWARD = {
    "narrow": stats.beta(1e6, 3e6),
    "tiny": stats.beta(2, 1e7),
    "large": stats.norm(6.23e7, 4e4),
    "heavy tail": stats.betaprime(11, 1),
    "no mean": stats.t(1),
    "infinite density": stats.gamma(0.5),
    "U shape": stats.beta(0.5, 0.5),
    "flat": stats.beta(1, 1),
}


def texts(ax):
    return [text.get_text() for text in ax.texts]


def curves(ax, kind="curve"):
    return [line.get_data() for line in ax.lines if line.get_gid() == kind]


def area(patch):
    x, y = patch.get_path().vertices.T
    return abs(np.trapezoid(y, x))


def normal_grid(**windows):
    def log_density(**at):
        return -sum((at[name] - k) ** 2 / (2 * (k + 1) ** 2) for k, name in enumerate(at))

    return ck.grid(log_density, **windows)


EVERY_PLOT = {
    "density": lambda **k: plots.density(THETA, "label", **k),
    "updating": lambda **k: plots.updating(8, 10, 10, 10, **k),
    "compare": lambda **k: plots.compare({"a": THETA, "b": DRAWS, "c": DRAWS.values[:600]}, **k),
    "estimates": lambda **k: plots.estimates(THETA, {"Y/n": 0.8}, **k),
    "two_sd": lambda **k: plots.two_sd(DRAWS, **k),
    "intervals": lambda **k: plots.intervals(THETA, marks={"half": 0.5}, **k),
    "probability": lambda **k: plots.probability(DRAWS, below=0.5, **k),
    "joint": lambda **k: plots.joint(normal_grid(points=30, mu=(-5, 5), sigma=(0, 9)), **k),
    "paired": lambda **k: plots.paired(DRAWS, DRAWS.values[::-1], **k),
    "forest": lambda **k: plots.forest({"a": THETA, "b": DRAWS}, reference=0.5, **k),
}


@pytest.mark.parametrize("name", EVERY_PLOT)
def test_a_plot_takes_an_axes_a_label_and_limits_and_leaves_the_settings_alone(name, tidy_labels):
    settings = dict(plt.rcParams)
    _, ax = plt.subplots()
    text = r"cost in $\nosuch$"
    assert EVERY_PLOT[name](ax=ax, xlabel=text, xlim=(0.1, 0.99)) is ax
    ax.figure.canvas.draw()
    assert (ax.get_xlabel(), ax.get_xlim()) == (text, (0.1, 0.99))
    assert len(plt.get_fignums()) == 1
    tidy_labels(ax)
    EVERY_PLOT[name]().figure.canvas.draw()
    assert dict(plt.rcParams) == settings
    with pytest.raises(ValueError, match="xlim must be two finite numbers"):
        EVERY_PLOT[name](xlim=(1, 0))


@pytest.mark.parametrize("name", [name for name in EVERY_PLOT if name != "joint"])
def test_a_plot_takes_the_keywords_of_a_line(name):
    ax = EVERY_PLOT[name](c="red", lw=4.5)
    assert any(same_color(line.get_color(), "red") and line.get_lw() == 4.5 for line in ax.lines)
    drawn = [*(line.get_color() for line in ax.lines), *(p.get_facecolor()[:3] for p in ax.patches)]
    assert not any(same_color(each, plots.COLOURS["posterior"]) for each in drawn)


def test_contours_take_a_colour_or_a_colour_map_and_the_key_stays_true():
    ax = EVERY_PLOT["joint"](color="red")
    assert ax.collections[0].get_facecolor()[:, 0] == pytest.approx(1)
    assert texts(ax) == ["stronger colour: higher density"]
    assert texts(EVERY_PLOT["joint"](cmap="viridis")) == []


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_label_is_ordinary_text_in_the_chosen_font():
    text, saved = "事後 <b> $5 or $6", io.StringIO()
    with plt.rc_context({"font.family": "STIXGeneral", "svg.fonttype": "none"}):
        plots.density(THETA, text).figure.savefig(saved, format="svg")
    written = ElementTree.fromstring(saved.getvalue()).findall(".//{*}text")
    (label,) = (each for each in written if each.text == text)
    assert "STIXGeneral" in label.get("style")


def test_a_label_reaches_a_legend():
    legend = plots.density(THETA, "mine").legend()
    assert [text.get_text() for text in legend.get_texts()] == ["mine"]


def stems(ax, kind="stems"):
    """The height of each stem, by its place."""
    (x, y), *_ = curves(ax, kind)
    return dict(zip(x[1::3].tolist(), y[1::3].tolist(), strict=True))


COUNTS = np.random.default_rng(1).poisson(3.5, 20_000)
POISSON = ck.Discrete(range(30), stats.poisson(3.5).pmf(range(30)))


@pytest.mark.parametrize("posterior", [POISSON, COUNTS], ids=["discrete", "draws"])
@pytest.mark.parametrize(
    "plot",
    [
        plots.density,
        plots.estimates,
        plots.two_sd,
        plots.intervals,
        lambda counts: plots.probability(counts, above=2),
        lambda counts: plots.compare({"a": counts, "b": ck.Discrete([1, 2], [1, 1])}),
    ],
)
def test_counts_are_stems_as_high_as_their_probabilities(plot, posterior, tidy_labels):
    ax = plot(posterior)
    ax.figure.canvas.draw()
    tidy_labels(ax)
    heights = [stems(ax)[count] for count in range(8)]
    assert heights == pytest.approx(stats.poisson(3.5).pmf(range(8)), abs=0.01)
    assert ax.get_ylabel() == "probability" and ax.get_xlim()[0] < 0
    assert not (ax.get_xticks() % 1).any()


@pytest.mark.parametrize(
    ("event", "text", "inside"),
    [
        ({"above": 0.1, "below": 0.4}, "P(0.1 < θ < 0.4) = 0.333", [2, 3]),
        ({"at_least": 0.3}, "P(θ ≥ 0.3) = 0.800", [3, 4, 5]),
        ({"at_most": 0.3}, "P(θ ≤ 0.3) = 0.400", [1, 2, 3]),
        ({"at_least": 0.2, "below": 0.3}, "P(0.2 ≤ θ < 0.3) = 0.133", [2]),
    ],
)
def test_the_stems_shaded_are_those_counted(event, text, inside):
    tenths = np.arange(1, 6)
    ax = plots.probability(ck.Discrete(tenths * 0.1, tenths), **event)
    assert texts(ax) == [text]
    assert [round(10 * x) for x in stems(ax, "shaded")] == inside


def test_an_interval_of_counts_includes_its_ends():
    ax = plots.intervals(POISSON, 0.9, "equal-tailed")
    low, high = stats.poisson(3.5).interval(0.9)
    assert texts(ax) == [f"90% equal-tailed [{low:g}, {high:g}]"]
    assert [*stems(ax, "shaded")] == [*np.arange(low, high + 1)]
    # The mean is 0 and the SD is 1, so the outer values lie just on the band's ends.
    assert "holds 100.0%" in texts(plots.two_sd(ck.Discrete([-2, 0, 2], [1, 6, 1])))


def test_weighted_draws_and_widely_spread_counts_are_histograms():
    x = np.random.default_rng(1).uniform(-5, 5, 20_000)
    ax = plots.intervals(ck.Discrete(x, stats.norm.pdf(x)), kind="hpd")
    ((edges, heights),) = curves(ax, "histogram")
    assert heights[1:-1] == pytest.approx(stats.norm.pdf(edges[1:-1]), abs=0.07)
    assert ax.get_ylabel() == "density" and "pieces" not in texts(ax)[0]
    ((edges, heights),) = curves(plots.density(np.arange(30_000) % 301), "histogram")
    assert heights[(edges > 30) & (edges < 270)] == pytest.approx(1 / 301, rel=0.01)


def test_paired_counts_have_areas_for_probabilities_and_say_how_many_tie():
    ax = plots.paired(ck.Draws([0, 0, 0, 1] * 50), ck.Draws([1, 1, 1, 1] * 50))
    assert texts(ax) == ["75.0% above the diagonal, 25.0% on it"]
    larger, smaller = ax.collections[0].get_sizes()
    assert larger == pytest.approx(3 * smaller)


def test_a_wide_beta_is_drawn_on_all_of_its_range():
    ax = plots.density(THETA)
    ((x, y),) = curves(ax)
    assert ax.get_xlim() == (0, 1)
    assert y == pytest.approx(stats.beta(9, 3).pdf(x))
    assert 3.33 < ax.get_ylim()[1] < 4.5


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("form", ["exact", "draws"])
def test_an_awkward_posterior_fills_its_window(name, form, tidy_labels):
    known = AWKWARD[name]
    posterior = ck.Exact(known) if form == "exact" else known.rvs(5000, random_state=1)
    for plot in (plots.estimates, plots.intervals):
        ax = plot(posterior)
        ax.figure.canvas.draw()
        tidy_labels(ax)
        low, high = ax.get_xlim()
        assert known.cdf(high) - known.cdf(low) > 0.93
        assert np.ptp(known.interval(0.8)) > 0.15 * (high - low)
        ((x, y),) = curves(ax, "curve" if form == "exact" else "histogram")
        assert y.max() > 0.4 * ax.get_ylim()[1]


def test_an_infinite_density_on_a_grid_does_not_flatten_the_curve():
    ax = plots.density(ck.grid(lambda x: -0.5 * np.log(x) - x, x=(0, 50)))
    assert 1 < ax.get_ylim()[1] < 10


def test_a_histogram_keeps_its_scale_when_draws_fall_outside():
    ax = plots.density(DRAWS, xlim=(0.7, 1))
    assert area(ax.patches[0]) == pytest.approx(np.mean(DRAWS.values > 0.7))


def test_a_second_density_overlays_the_first():
    ax = plots.density(DRAWS, "draws", xlabel="share")
    plots.density(ck.Exact(stats.norm(2, 0.05)), "exact", ax=ax)
    assert ax.get_xlim()[0] == 0 and ax.get_xlim()[1] > 2.1 and ax.get_ylim()[1] > 8
    assert ax.get_xlabel() == "share"
    assert len({text.get_color() for text in ax.texts}) == 2


def test_updating_draws_the_posterior_the_scaled_likelihood_and_the_prior():
    ax = plots.updating(8, 10, 2, 5)
    assert texts(ax) == ["posterior", "likelihood", "prior"]
    for (x, y), shapes in zip(curves(ax), [(10, 7), (9, 3), (2, 5)], strict=True):
        assert y == pytest.approx(stats.beta.pdf(x, *shapes))


def test_compared_posteriors_differ_in_more_than_colour():
    ax = plots.compare({str(y): ck.beta_binomial(y, 10) for y in (2, 4, 6, 8)})
    assert len({line.get_color() for line in ax.lines}) == 4
    assert len({str(line._unscaled_dash_pattern) for line in ax.lines}) == 4


def test_estimates_are_marked_or_said_to_be_missing():
    ax = plots.estimates(THETA, {"Y/n": 0.8})
    assert set(texts(ax)) == {"mean 0.750", "median 0.764", "MAP 0.800", "Y/n 0.800"}
    places = sorted(line.get_xdata()[0] for line in ax.lines if line.get_gid() is None)
    assert places == pytest.approx([0.75, 0.7642145, 0.8, 0.8])
    assert "no finite mean" in texts(plots.estimates(ck.Exact(stats.t(1))))
    assert "no single MAP" in texts(plots.estimates(ck.beta_binomial(0, 0)))


def test_two_sd_shows_what_the_band_holds_and_where_it_cannot_be():
    ax = plots.two_sd(THETA)
    assert texts(ax) == ["holds 96.2%", "mean ± 2 SD (0.510, 0.990)"]
    assert area(ax.patches[0]) == pytest.approx(0.9621104, abs=1e-3)
    ax = plots.two_sd(ck.beta_binomial(0, 10))
    assert "impossible" in texts(ax) and ax.get_xlim()[0] < -0.07


def test_intervals_name_their_level_and_kind_and_shade_that_much():
    ax = plots.intervals(THETA)
    assert texts(ax) == ["95% equal-tailed (0.482, 0.940)", "95% HPD (0.516, 0.959)"]
    assert [area(patch) for patch in ax.patches] == pytest.approx([0.95, 0.95], abs=1e-3)


def test_two_peaks_give_an_hpd_set_in_two_pieces():
    peaks = ck.grid(lambda x: np.logaddexp(-((x + 5) ** 2) / 2, -((x - 5) ** 2) / 2), x=(-12, 12))
    ax = plots.intervals(peaks, kind="hpd")
    assert texts(ax) == ["95% HPD (−6.96, −3.04) and (3.04, 6.96)"]
    assert [area(patch) for patch in ax.patches] == pytest.approx([0.475, 0.475], abs=1e-3)


@pytest.mark.parametrize(
    ("event", "text", "chance"),
    [
        ({"below": 0.5}, "P(θ < 0.5) = 0.0327", 67 / 2048),
        ({"above": 0.5}, "P(θ > 0.5) = 0.967", 1981 / 2048),
        ({"above": 0.5, "below": 0.8}, "P(0.5 < θ < 0.8) = 0.585", 0.5846867),
        ({"below": stats.beta.median(9, 3)}, "P(θ < 0.764) = 0.500", 0.5),
        ({"above": 0.1}, "P(θ > 0.1) > 0.999", 1),
    ],
)
def test_a_probability_is_its_shaded_area(event, text, chance):
    ax = plots.probability(THETA, **event)
    assert texts(ax) == [text]
    assert area(ax.patches[0]) == pytest.approx(chance, abs=1e-4)


def test_joint_contours_are_those_of_the_named_pair():
    # Independent normals, with means 0, 1, 2 and SDs 1, 2, 3.
    joint = normal_grid(mu=(-8, 8), other=(-15, 15), sigma=(-20, 20))
    ax = plots.joint(joint, "sigma", "mu")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("σ", "μ")
    contours = ax.collections[1]
    x, y = contours.get_paths()[list(contours.levels).index(0.5)].vertices.T
    assert np.exp(-((x - 2) ** 2) / 18 - y**2 / 2) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("shapes", [(0.5, 10.5), (8.5, 2.5), (10.5, 0.5)])
def test_joint_contours_show_the_bulk_beside_an_unbounded_density(shapes):
    p, q = stats.beta(0.5, 10.5), stats.beta(*shapes)
    ax = plots.joint(ck.grid(lambda x, y: p.logpdf(x) + q.logpdf(y), x=(0, 1), y=(0, 1)))
    for known, (low, high) in ((p, ax.get_xlim()), (q, ax.get_ylim())):
        assert known.cdf(high) - known.cdf(low) > 0.95
    medians = p.median(), q.median()
    assert any(path.contains_point(medians) for path in ax.collections[0].get_paths())


def test_paired_counts_every_draw_though_it_shows_fewer():
    x = np.linspace(0, 1, 10_000)
    ax = plots.paired(x, 0.25 + (x - 0.25) / 1000)
    assert texts(ax) == ["25.0% above the diagonal"]
    assert ax.get_xlim() == ax.get_ylim() == (0, 1)
    assert plots.paired(x + 5, x + 6).get_xlim()[0] > 4


def test_forest_gives_each_row_its_numbers():
    ax = plots.forest({"$treated$": THETA, "control": ck.beta_binomial(5, 10)}, kind="hpd")
    assert texts(ax) == ["0.750 (0.516, 0.959)", "0.500 (0.234, 0.766)"]
    assert ax.get_title() == "mean and 95% HPD interval"
    assert not ax.get_yticklabels()[0].get_parse_math()


def test_a_notebook_stores_a_sharp_small_white_picture(monkeypatch):
    shown = []
    monkeypatch.setattr(
        "coursekit.plots.display.display", lambda data, **k: shown.append((data, k))
    )
    with plt.style.context("dark_background"):
        plots.intervals(THETA, kind="hpd").figure._ipython_display_()
    ((data, keywords),) = shown
    picture = Image.open(io.BytesIO(data["image/png"])).convert("RGBA")
    assert picture.size == (1400, 640) and keywords["metadata"]["image/png"]["width"] == 700
    assert picture.getpixel((0, 0)) == (255, 255, 255, 255)
    assert len(data["image/png"]) < 40_000
    assert data["text/plain"] == "Figure: density against θ; 95% HPD (0.516, 0.959)"
    assert data["text/html"].startswith('<img alt="density against θ; 95% HPD (0.516, 0.959)"')


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.density(stats.beta(9, 3)), "ck.Exact"),
        (lambda: plots.density(normal_grid(points=5, a=(0, 1), b=(0, 1))), "marginal"),
        (lambda: plots.density(ck.beta_binomial([1, 2], 10)), "array of posteriors"),
        (lambda: plots.density([1, 2, np.nan]), "missing"),
        (lambda: plots.updating(11, 10), "above n"),
        (lambda: plots.compare([THETA, THETA]), "map labels"),
        (lambda: plots.compare(dict.fromkeys("abcde", THETA)), "up to 4"),
        (lambda: plots.forest({}), "empty"),
        (lambda: plots.forest({"a": THETA}, kind="both"), "kind must be"),
        (lambda: plots.estimates(THETA, [0.8]), "marks must map"),
        (lambda: plots.estimates(THETA, {"Y/n": np.nan}), "finite number"),
        (lambda: plots.two_sd(ck.Exact(stats.t(2))), "no finite SD"),
        (lambda: plots.intervals(THETA, level=95), "0.95"),
        (lambda: plots.intervals(THETA, kind="hdi"), "kind must be"),
        (lambda: plots.probability(THETA), "below="),
        (lambda: plots.joint(THETA), "two windows"),
        (lambda: plots.joint(normal_grid(points=5, a=(0, 1), b=(0, 1)), "c"), "two of a, b"),
        (lambda: plots.paired(THETA, DRAWS), "takes draws"),
        (lambda: plots.paired(DRAWS, DRAWS.values[1:]), "as many"),
        (lambda: plots.paired(THETA.sample(900, seed=1), THETA.sample(900, seed=1)), "seed"),
        (lambda: plots.density(THETA, colour="red"), "colour"),
        (lambda: plots.density(THETA, color="reddish"), "reddish"),
        (lambda: plots.axes(0), "columns"),
    ],
)
def test_bad_input_is_named_and_leaves_no_empty_figure(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
    assert not plt.get_fignums()


def test_an_axis_is_named_for_its_parameter():
    assert ck.plots.density(ck.normal_mean([1, 2, 4])).get_xlabel() == "μ"
    assert ck.plots.density(ck.grid(lambda sigma: -sigma, sigma=(0, 9))).get_xlabel() == "σ"

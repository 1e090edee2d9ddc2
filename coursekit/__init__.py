"""Summaries of a Bayesian posterior: the computations and pictures behind the course."""

# Not lazy, since each shares its name with its module, which could take its place.
from coursekit.progress import progress
from coursekit.summary import summary
lazy from coursekit import explore, plots  # This needs Python 3.15: see CHANGELOG.md to upgrade.
lazy from coursekit.checks import check, hint, practice
lazy from coursekit.data import datasets
lazy from coursekit.data.tables import means, observations, proportions
lazy from coursekit.models import beta_binomial, gamma_poisson, normal_mean
lazy from coursekit.posterior import Discrete, Draws, Exact, Joint, Posterior, grid, prob_greater

__all__ = [
    "Discrete",
    "Draws",
    "Exact",
    "Joint",
    "Posterior",
    "beta_binomial",
    "check",
    "datasets",
    "explore",
    "gamma_poisson",
    "grid",
    "hint",
    "means",
    "normal_mean",
    "observations",
    "plots",
    "practice",
    "prob_greater",
    "progress",
    "proportions",
    "summary",
]


def __dir__() -> list[str]:
    return __all__

"""Exercises for lesson 12: draws from a sampler."""

from math import sqrt

import numpy as np

from ..forms import Choice, Function, Number
from ..reading import Floats
from .recipes import EXACT, steps
from .samples import WORDING, measurements


def share_ahead(draws: Floats) -> float:
    return float(np.mean(draws[..., 0] > draws[..., 1])) if draws.size else np.nan


def after_warm_up(run: Floats, warm_up: int) -> float:
    return share_ahead(run[:, warm_up:])


def mean_and_share(places: Floats, weights: Floats, cutoff: float) -> Floats:
    return np.average(np.array([places, np.greater(places, cutoff)]), axis=1, weights=weights)


EXERCISES = {
    "12.1": Number(
        title="Take the step? (warm-up)",
        story="""
            A Metropolis sampler stands where the **log** posterior is <<typeset([here])>>. Think
            of two steps that it might propose. At the end of the first, the log posterior is
            <<typeset([here - drop])>>. At the end of the second, it is <<typeset([here + rise])>>.
            These are natural logs, as always.

            With what probability would it accept each?

            **Answer:** set `step_chances` to two probabilities, `(first, second)`.""",
        numbers={"here": -12.4, "drop": 1.3, "rise": 0.5},
        vary={
            "here": steps(-40, -8, 0.1),
            "drop": steps(0.3, 2.5, 0.1),
            "rise": steps(0.2, 2, 0.1),
        },
        derived={**WORDING, "changes": lambda drop, rise: np.array([-drop, rise])},
        right=lambda changes: np.fmin(1, np.exp(changes)),
        parts=("first probability", "second probability"),
        within=EXACT,
        point="A difference of logs is a ratio of heights. A step uphill is always taken.",
        mistakes={
            "ratio above 1": (
                lambda changes: np.exp(changes),
                "The second is the ratio of the heights, but no probability is above 1. What does "
                "the sampler do with a step uphill?",
            ),
            "ratio upside down": (
                lambda right, changes: right(changes=-changes),
                "That has the ratio upside down. It is the height there over the height here, and "
                "the less negative log is the higher.",
            ),
            "ratio of the logs": (
                lambda here, drop: (here / (here - drop), 1),
                "That divides one log by the other. For the ratio of the heights, subtract the "
                "logs and take `np.exp`.",
            ),
            "ratio of the logs, there over here": (
                lambda here, changes: np.fmin(1, (here + changes) / here),
                "That divides each log by the present one. For the ratio of the heights, subtract "
                "the logs and take `np.exp`.",
            ),
            "logs for probabilities": (
                lambda changes: changes,
                "Those are the logs of the ratios. Undo the log.",
            ),
            "never downhill": (
                lambda: (0, 1),
                "A walk that never goes downhill climbs to the peak and stays there. This one must "
                "visit the tails too.",
            ),
            "refusals for acceptances": (
                lambda right: 1 - right(),
                "Those are the probabilities of staying put.",
            ),
            "base 10": (
                lambda drop: (10**-drop, 1),
                "That takes the logs to base 10. Undo a natural log with `np.exp`.",
            ),
        },
        hints=(
            "Which step leads uphill? For the other, you need a ratio of heights, and you have "
            "their logs.",
            "Height there over height here is `np.exp(log_there - log_here)`. A probability stops "
            "at 1.",
        ),
    ),
    "12.2": Number(
        title="How much longer? (warm-up)",
        story="""
            A sampler has made <<size:,>> draws, after warm-up, of a drug's half-life. Their mean
            is <<mean:.2f>> hours, their SD is <<sd:.2f>>, and their effective sample size is
            <<ess>>.

            What is the Monte Carlo error of that mean? And how many draws in all would bring it
            down to <<target>>, if the sampler goes on as it has so far?

            **Answer:** set `run_plan` to the pair `(error, draws)`.""",
        numbers={"size": 4000, "mean": 6.31, "sd": 0.9, "ess": 250, "target": 0.02},
        vary={
            "size": [2000, 4000, 6000, 8000],
            "mean": steps(4, 9, 0.01),
            "sd": steps(0.6, 1.5, 0.05),
            "ess": range(120, 401, 10),
            "target": lambda error: [goal for goal in (0.01, 0.02, 0.03) if 2.2 < error / goal < 6],
        },
        derived={
            "error": lambda sd, ess: sd / sqrt(ess),
            "needed": lambda size, error, target: size * (error / target) ** 2,
        },
        right=lambda error, needed: (error, needed),
        parts=("error", "number of draws"),
        within=(0.002, 0.01),
        point=(
            "The error is SD/√ESS, and this sampler needs <<size / ess:.0f>> draws for each "
            "effective one."
        ),
        mistakes={
            "draws taken as independent": (
                lambda right, size: right(ess=size),
                "That is SD/√S, which holds for independent draws. These are worth only <<ess>>.",
            ),
            "no square root": (
                lambda right, sd, ess: right(error=sd / ess),
                "That divides the SD by the ESS. Divide by its square root.",
            ),
            "variance for SD": (
                lambda right, sd: right(sd=sd**2),
                "That has the variance where the SD belongs.",
            ),
            "effective draws for draws": (
                lambda right, sd, target: right(needed=(sd / target) ** 2),
                "The second is the ESS that is needed. How many draws does this sampler take to "
                "make each effective one?",
            ),
            "error falls as 1/S": (
                lambda right, size, error, target: right(needed=size * error / target),
                "The second supposes that twice the draws halve the error. That takes four times "
                "as many.",
            ),
            "extra draws for all": (
                lambda right, needed, size: right(needed=needed - size),
                "The second is the number of extra draws. The question asks for them all.",
            ),
        },
        hints=(
            "Which number takes the place of S in SD/√S? And how does it grow as the chain does?",
            "Find the ESS at which SD/√ESS is <<target>>. The ESS grows in step with the draws, "
            "so multiply that by <<size>>/<<ess>>.",
        ),
    ),
    "12.3": Choice(
        title="The odd one out (warm-up)",
        story=r"""
            Four chains start far apart. After warm-up, each trace is a steady, fuzzy band. Their
            means for $\mu$ are 2.1, 2.0, 2.1 and 5.8, and each chain by itself has a Monte Carlo
            error of about 0.05. What should the analyst do?

            - **(a)** Drop the fourth chain as an outlier, and report the mean of the other three.
            - **(b)** Report no table yet, and find out why the chains disagree.
            - **(c)** Pool all four, since then each region gets its fair share of the draws.
            - **(d)** Keep every tenth draw of each chain, and then pool all four.

            **Answer:** set `chains_choice` to one letter, in quotes.""",
        right="b",
        point=(
            "Chains that disagree have not each explored the posterior, however steady they look."
        ),
        mistakes={
            "a": (
                "The fourth may have found a second hill, and it could be the larger. Three votes "
                "to one reflects only where the chains began."
            ),
            "c": (
                "That gives the region near 5.8 a quarter of the probability, only because one "
                "start in four led there. No chain has crossed between the two."
            ),
            "d": "Thinning throws draws away, and moves none. The means would still disagree.",
        },
        hints=(
            "If all four were drawing from the whole posterior, how far apart would their means "
            "be?",
            "Imagine a posterior with two hills, and a valley that no chain crosses. What decides "
            "how many chains end on each?",
        ),
    ),
    "12.4": Function(
        title="Straight from the sampler (practice)",
        story="""
            A sampler hands you a NumPy array `run`, of chains × draws × parameters, like the
            lesson's `good`. But the warm-up is still in it: the first `warm_up` draws of **each**
            chain. That number may be 0.

            Write a function that estimates the posterior probability that the first parameter is
            greater than the second, from all the draws that are worth keeping. There may be more
            than two parameters.

            **Answer:** complete `prob_first_greater`, so that it returns one probability.""",
        right=after_warm_up,
        cases=[  # numbers that jump about, and need no seed
            "np.sin(np.arange(240) ** 2).reshape(3, 40, 2) + [0.3, 0], 9",
            "np.sin(np.arange(300) ** 2).reshape(4, 25, 3).cumsum(axis=1), 6",
            "np.sin(np.arange(120) ** 2).reshape(2, 30, 2) + [0, 0.5], 0",
            "np.sin(np.arange(100) ** 2).reshape(1, 50, 2), 13",
        ],
        within=EXACT,
        point=(
            "Drop the warm-up from each chain, and only then pool. Keep each draw's parameters "
            "together."
        ),
        mistakes={
            "warm-up kept": (
                lambda right: right(warm_up=0),
                "That uses every draw, the warm-up included.",
            ),
            "pooled before dropping": (
                lambda run, warm_up: share_ahead(np.concatenate(run)[warm_up:]),
                "That lays the chains end to end first, so only the first loses its warm-up.",
            ),
            "chains dropped": (
                lambda run, warm_up: share_ahead(run[warm_up:]),
                "`run[warm_up:]` drops whole chains, which can leave none. The draws are on the "
                "second axis.",
            ),
            "warm-up alone": (
                lambda run, warm_up: share_ahead(run[:, :warm_up]),
                "That keeps the warm-up, and drops the rest. Look at where the colon is.",
            ),
            "last draws kept": (
                lambda run, warm_up: share_ahead(run[:, -warm_up:]),
                "That keeps only the last `warm_up` draws. Keep all that follow the warm-up.",
            ),
            "one draw too many dropped": (
                lambda right, warm_up: right(warm_up=warm_up + 1),
                "That drops one draw too many. Python counts from 0, so the first to keep is "
                "number `warm_up`.",
            ),
            "first chain only": (
                lambda right, run: right(run=run[:1]),
                "That uses only the first chain. Pool them all.",
            ),
            "parameters swapped": (
                lambda right: 1 - right(),
                "That is the probability that the second is greater.",
            ),
            "mean for the second": (
                lambda run, warm_up: np.mean(run[:, warm_up:, 0] > run[:, warm_up:, 1].mean()),
                "That compares the first parameter with the second's mean. Compare them draw by "
                "draw.",
            ),
            "count for share": (
                lambda right, run, warm_up: right() * run[:, warm_up:, 0].size,
                "That is the number of such draws. Divide by the number kept.",
            ),
        },
        hints=(
            "`run[c, s, p]` is draw `s` of parameter `p` in chain `c`. Which axis do you cut?",
            "`run[:, warm_up:, 0]` holds the kept draws of the first parameter. Compare it with "
            "the second's, and take the mean.",
        ),
    ),
    "12.5": Number(
        title="The draws that were not written down (practice)",
        story=r"""
            To save space, a Metropolis sampler logs each place only once, with the number of
            proposals that it refused there before it moved on. Here is a very short log for
            $\theta$, after warm-up. An analyst wants the posterior mean, and the probability that
            $\theta > <<cutoff>>$:

            ```python
            places = np.array(<<list(places)>>)
            refused = np.array(<<list(refused)>>)
            places.mean(), np.mean(places > <<cutoff>>)  # <<typeset(right(weights=None), 3)>>
            ```

            Find the mistake. What two estimates does the whole chain give? (A real chain would
            need to be far longer.)

            **Answer:** set `chain_estimates` to the pair `(mean, probability)`.""",
        numbers={
            "places": (2.1, 3.4, 1.8, 2.6, 4.3, 3.7, 2.3, 1.1),
            "refused": (5, 1, 3, 4, 0, 0, 6, 1),
            "cutoff": 3,
        },
        vary={
            "cutoff": range(3, 9),
            "places": lambda pick, cutoff: [
                values
                for values in [measurements(pick, pick(range(7, 11)), cutoff - 0.4, 1)]
                if len({*values, cutoff}) > len(values) and min(values) < cutoff < max(values)
            ],
            # A chain refuses more where the posterior is high.
            "refused": lambda pick, places, cutoff: [
                tuple(pick(range(2, 7) if -1.5 < x - cutoff < 0 else range(2)) for x in places)
            ],
        },
        derived={**WORDING, "weights": lambda refused: np.add(refused, 1)},
        right=mean_and_share,
        parts=("mean", "probability"),
        within=EXACT,
        point=(
            "A refusal writes the same place down again. Those repeats are how the chain gives "
            "high ground its weight."
        ),
        mistakes={
            "repeats left out": (
                lambda right: right(weights=None),
                "That is the analyst's result. What does the sampler write down when it refuses "
                "a proposal?",
            ),
            "arrival left out": (
                lambda right, refused: right(weights=refused) if any(refused) else None,
                "That counts each place once for each refusal. It was also written down when the "
                "chain arrived.",
            ),
            "weights not normalized": (
                lambda right, weights: right() * weights.mean(),
                "That divides by the number of places. Divide by the number of draws, repeats "
                "included.",
            ),
            "only the mean mended": (
                lambda right: (right()[0], right(weights=None)[1]),
                "The mean is right, but the probability is still the analyst's. It needs the "
                "repeats too.",
            ),
            "other tail": (
                lambda right: (right()[0], 1 - right()[1]),
                "The second is the probability that θ is below <<cutoff>>.",
            ),
        },
        hints=(
            "Read step 3 of the lesson's recipe. How many times is the first place in the chain?",
            "Each place stands for its refusals + 1 draws. `np.repeat(places, refused + 1)` "
            "rebuilds the chain.",
        ),
    ),
    "12.6": Number(
        title="What are four chains worth? (challenge)",
        story=r"""
            Four chains made <<size:,>> draws each, after warm-up. The draws are lost, but this
            table is left:

            | Chain | 1 | 2 | 3 | 4 |
            |---|---|---|---|---|
            | Mean | <<typeset(means, 2, " | ")>> |
            | SD | <<typeset(sds, 2, " | ")>> |

            1. Find the SD of all <<4 * size:,>> draws together. Split the sum of squares as in
               lesson 8: within each chain, and from its mean to the overall mean.
            2. The four means are independent estimates of one number. From their sample SD, with
               the divisor 3, estimate the Monte Carlo error of their average.
            3. From those two numbers, find the effective sample size.

            **Answer:** set `chains_worth` to the three numbers `(SD, error, ESS)`.""",
        numbers={"size": 1000, "means": (4.62, 5.48, 3.91, 5.15), "sds": (0.71, 0.94, 0.58, 0.85)},
        vary={
            "size": [1000, 2000, 5000],
            "means": lambda pick: [
                values
                for values in [measurements(pick, 4, pick(range(3, 10)), 0.7, places=2)]
                if np.std(values) > 0.4
            ],
            "sds": lambda pick: [measurements(pick, 4, pick(steps(0.7, 1, 0.1)), 0.17, places=2)],
        },
        derived={
            **WORDING,
            "inside": lambda sds: np.mean(np.square(sds)),
            "between": lambda means: np.var(means),
            "sd": lambda inside, between: sqrt(inside + between),
            "scatter": lambda means: np.std(means, ddof=1),
            "error": lambda scatter: scatter / 2,
        },
        right=lambda sd, error: (sd, error, (sd / error) ** 2),
        parts=("SD", "error", "ESS"),
        within=(0.002, 0.002, 0.01),
        point=(
            "When the chains' means differ about as much as their draws do, thousands of draws are "
            "worth a handful."
        ),
        mistakes={
            "gaps between chains left out": (
                lambda right: right(between=0),
                "That SD has only the spread within the chains. Their means differ too, which "
                "spreads the pooled draws further.",
            ),
            "SDs averaged": (
                lambda right, sds: right(sd=np.mean(sds)),
                "That SD is the average of the four. Work with variances, and add the spread "
                "between the chains' means.",
            ),
            "SDs averaged, then squared": (
                lambda right, sds: right(inside=np.mean(sds) ** 2),
                "That squares the average SD. Square each SD, and then average.",
            ),
            "divisor 3 in the pooled SD": (
                lambda right, scatter: right(between=scatter**2),
                "That SD divides the means' squared distances by 3. Each chain is a quarter of "
                "the draws, so in step 1 divide by 4.",
            ),
            "variance for SD": (
                lambda right, sd: right() * np.array([sd, 1, 1]),
                "The first is the variance. Take its square root.",
            ),
            "error of one chain": (
                lambda right, scatter: right(error=scatter),
                "That is the error of one chain's mean. The average of four has half as much.",
            ),
            "4 for √4": (
                lambda right, scatter: right(error=scatter / 4),
                "That error divides the means' SD by 4. Divide by its square root.",
            ),
            "ddof=0": (
                lambda right, means: right(scatter=np.std(means)),
                "That error comes from an SD with the divisor 4. In step 2, pass `ddof=1`.",
            ),
            "draws taken as independent": (
                lambda right, sd, size: right(error=sd / sqrt(4 * size)),
                "That error is SD/√S, which holds for independent draws. Use the scatter of the "
                "four means.",
            ),
            "ESS not squared": (
                lambda sd, error: (sd, error, sd / error),
                "The third is SD/error. The ESS is its square.",
            ),
        },
        hints=(
            "A draw's distance from the overall mean is its distance from its chain's mean, plus "
            "that mean's distance from the overall one. Square, and average.",
            "The pooled variance is `np.mean(sds**2) + np.var(means)`. The error is "
            "`np.std(means, ddof=1) / np.sqrt(4)`, and the ESS is (SD/error)².",
        ),
    ),
}

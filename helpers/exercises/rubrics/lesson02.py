"""Rubrics for lesson 02: rejection sampling from a flat prior."""

from typing import Any

import numpy as np
from scipy import special

from helpers.batting.beta import Beta
from helpers.exercises import answers
from helpers.exercises.grading import Rubric


def exercise_1(answer: Any) -> Rubric:
    """P(true average > .300) after 1 for 1."""
    below = Beta(2, 1).cdf(0.3)
    return Rubric(
        answers.probability(answer),
        right=1 - below,
        within=0.015,
        praise="Any question about the posterior is answered by counting draws.",
        mistakes={
            f"{answers.PRIOR_FOR_POSTERIOR} (Or did you average the draws, "
            "instead of counting?)": 0.7,
            answers.OTHER_SIDE: below,
            "You divided by all the prior draws. Only the kept ones count now.": (1 - below) / 2,
        },
        otherwise="Count the kept draws above .300, as a share of all the kept draws.",
    )


def exercise_2(answer: Any) -> Rubric:
    """A function that finds an equal-tailed interval."""
    draws = Beta(2, 5).sample(20_000, seed=0)

    def middle(values: Any, level: float) -> Any:
        return np.quantile(values, [(1 - level) / 2, (1 + level) / 2])

    def bell(values: Any, level: float) -> Any:
        reach = special.ndtri((1 + level) / 2) * values.std()
        return values.mean() - reach, values.mean() + reach

    return answers.behaves_like(
        answer,
        cases=[(draws, 0.5), (draws, 0.8), (draws, 0.95)],
        wanted="two numbers, (low, high)",
        right=middle,
        within=0.003,
        praise="Try it at 0.5 and at 0.99: being surer costs you a wider interval.",
        mistakes={
            "Each tail leaves out too much. The two tails share what is left out.": (
                lambda values, level: np.quantile(values, [1 - level, level])
            ),
            "Your function gives the 95% interval whatever the level.": (
                lambda values, level: middle(values, 0.95)
            ),
            "np.percentile counts from 0 to 100, and np.quantile from 0 to 1.": (
                lambda values, level: np.percentile(values, [(1 - level) / 2, (1 + level) / 2])
            ),
            "Mean plus or minus standard deviations suits a bell curve, not lopsided draws.": bell,
        },
        otherwise="The interval should hold `level` of the draws, with equal tails left out.",
    )


def exercise_3(answer: Any) -> Rubric:
    """Posterior draws for 3 for 10."""
    at_least = Beta(1 + np.arange(3, 11), 11 - np.arange(3, 11))  # an even mix of these records
    mixed_sd = np.sqrt(np.mean(at_least.sd**2) + at_least.mean.var())
    return answers.spread_like(
        answers.rates(answer),
        right=answers.moments(Beta(4, 8)),
        praise="Ten at-bats narrow things down, but fewer draws survive: about one in eleven.",
        mistakes={
            answers.PRIOR_FOR_POSTERIOR: answers.moments(Beta(1, 1)),
            answers.HITS_AND_OUTS_SWAPPED: answers.moments(Beta(8, 4)),
            answers.AT_BATS_FOR_OUTS: answers.moments(Beta(4, 11)),
            "You started from Smith's posterior. A new batter starts from the flat prior.": (
                answers.moments(Beta(5, 8))
            ),
            "You kept batters with three hits or more. Keep only exact matches.": (
                at_least.mean.mean(),
                mixed_sd,
            ),
        },
        otherwise="Give every prior draw ten at-bats, and keep those that match the record.",
    )

"""Rubrics for lesson 05: comparing two players."""

from typing import Any

import numpy as np
from scipy import special

from helpers.batting.beta import Beta
from helpers.exercises import answers
from helpers.exercises.grading import Rubric

SMITH, CECCHINI = Beta(41, 165), Beta(31, 86)


def exercise_1(answer: Any) -> Rubric:
    """P(Cecchini is better by more than .020)."""
    smith = special.betaincinv(SMITH.alpha, SMITH.beta, (np.arange(2000) + 0.5) / 2000)

    def ahead_by(margin: float) -> float:
        return float(1 - CECCHINI.cdf(smith + margin).mean())

    return Rubric(
        answers.probability(answer),
        right=ahead_by(0.02),
        within=0.02,
        praise="That is ten hits a season or more, and it is still very likely.",
        mistakes={
            "That is Smith being far ahead. The difference is Smith minus Cecchini.": (
                1 - ahead_by(-0.02)
            ),
            answers.OTHER_SIDE: 1 - ahead_by(0.02),
            "That is the chance of being better at all. The margin is missing.": ahead_by(0),
            "This counts big leads for either man. Only Cecchini's are wanted.": 1
            + ahead_by(0.02)
            - ahead_by(-0.02),
            "The margin has the wrong sign: this counts small leads for Smith too.": ahead_by(
                -0.02
            ),
        },
        otherwise="Find the share of draws in which Cecchini's average tops Smith's by over .020.",
    )


def exercise_2(answer: Any) -> Rubric:
    """The 95% HDI after 0 for 4 from a flat prior."""
    posterior = Beta(1, 1).update(0, 4)
    return Rubric(
        answers.interval(answer),
        right=posterior.interval(kind="hdi"),
        within=0.025,
        praise="The curve peaks at zero, so the shortest interval starts there.",
        mistakes={
            "That is the equal-tailed interval. There is a shorter one.": posterior.interval(),
            "That holds 89%, which is ArviZ's default. Ask for 95%.": posterior.interval(
                0.89, "hdi"
            ),
            "The flat prior adds 1 to beta too.": Beta(1, 4).interval(kind="hdi"),
            answers.HITS_AND_OUTS_SWAPPED: Beta(5, 1).interval(kind="hdi"),
        },
        otherwise="Update the flat prior with the record, then ask for the interval of kind 'hdi'.",
    )


def exercise_3(answer: Any) -> Rubric:
    """Draws of the difference, from flat priors and spring 2018 alone."""

    def difference(a: Beta, b: Beta) -> tuple[float, float]:
        return a.mean - b.mean, np.hypot(a.sd, b.sd)

    smith, cecchini = Beta(2, 1), Beta(6, 7)
    return answers.spread_like(
        answers.draws(answer),
        right=difference(smith, cecchini),
        praise="With no history, Smith leads. Priors matter when data are few.",
        mistakes={
            "The sign is flipped. The difference is Smith minus Cecchini.": difference(
                cecchini, smith
            ),
            f"{answers.PRIOR_FOR_POSTERIOR} Is observed= missing?": difference(
                Beta(1, 1), Beta(1, 1)
            ),
            "These draws still use the priors from 2017.": difference(SMITH, CECCHINI),
            "These are draws of Smith's average, not of the difference.": answers.moments(smith),
        },
        otherwise="Both priors should be flat, with the records still 1 for 1 and 5 for 11.",
        draws_per_independent=3,
    )

"""Rubrics for lesson 10: inside MCMC."""

from typing import Any

import numpy as np

from helpers.batting.beta import Beta
from helpers.exercises import answers
from helpers.exercises.grading import Rubric


def exercise_1(answer: Any) -> Rubric:
    """The chance of accepting a move from .200 to .300."""
    ratio = Beta(8, 31).pdf(0.3) / Beta(8, 31).pdf(0.2)
    return Rubric(
        answers.number(answer),
        right=ratio,
        within=0.004,
        praise="The move back is always accepted, which is why the walk favours .200.",
        mistakes={
            "The ratio is upside down. The proposed point goes on top.": 1 / ratio,
            "Only uphill moves are certain. Is the ratio upside down?": 1,
            "That is the chance of staying put.": 1 - ratio,
            "That uses the prior's heights. The hit has been left out.": ratio * 0.2 / 0.3,
        },
        otherwise="Divide the height at the proposed point by the height at the current one.",
    )


def exercise_2(answer: Any) -> Rubric:
    """The Monte Carlo error of a mean."""
    return Rubric(
        answers.number(answer),
        right=0.064 / np.sqrt(400),
        within=0.00025,
        praise="That is small beside the posterior's own spread, which is why 400 is enough.",
        mistakes={
            "That treats all the draws as independent.": 0.064 / np.sqrt(10_000),
            "The square root is missing.": 0.064 / 400,
            "That is our doubt about the batter, not the error in our calculation.": 0.064,
        },
        otherwise="Divide the standard deviation by the root of the effective sample size.",
    )


def exercise_3(answer: Any) -> Rubric:
    """Metropolis draws for 9 for 20, under a prior that is flat from .200 to .350."""
    rate = np.linspace(0.2, 0.35, 3001)

    def moments(hits: int, outs: int) -> tuple[float, float]:
        weight = rate**hits * (1 - rate) ** outs
        mean = np.average(rate, weights=weight)
        return mean, np.sqrt(np.average((rate - mean) ** 2, weights=weight))

    return answers.spread_like(
        answers.rates(answer),
        right=moments(9, 11),
        praise="No formula that you know gives this posterior, and Metropolis did not need one.",
        mistakes={
            answers.PRIOR_FOR_POSTERIOR: moments(0, 0),
            answers.AT_BATS_FOR_OUTS: moments(9, 20),
            "The prior has been left out: the height must be 0 outside its range.": answers.moments(
                Beta(10, 12)
            ),
        },
        otherwise="Check the height, and start the walk inside the prior's range.",
        draws_per_independent=12,
    )

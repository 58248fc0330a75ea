"""Rubrics for lesson 07: Bayesian and frequentist estimates."""

from typing import Any

import numpy as np
from scipy import stats

from helpers.exercises import answers
from helpers.exercises.grading import Rubric


def exercise_1(answer: Any) -> Rubric:
    """The beta that gives a mean of .340 when alpha is 33."""
    return Rubric(
        answers.number(answer),
        right=33 / 0.34 - 33,
        within=0.5,
        praise="Always print a prior's mean before you trust its description.",
        mistakes={
            answers.AT_BATS_FOR_OUTS: 33 / 0.34,
            answers.HITS_AND_OUTS_SWAPPED: 33 / 0.66 - 33,
            "That is the prior we began with, whose mean is too high.": 55,
        },
        otherwise="The mean is alpha / (alpha + beta). Find the strength first.",
    )


def exercise_2(answer: Any) -> Rubric:
    """A function for the root mean squared error."""
    estimates = np.array([0.2, 0.45, 0.3, 0.35, 0.6, 0.33])
    return answers.behaves_like(
        answer,
        cases=[(estimates, 0.3), (estimates / 2, 0.25)],
        wanted="one number",
        right=lambda x, truth: np.sqrt(np.mean((x - truth) ** 2)),
        within=0.001,
        praise="Squaring makes a few big misses count for more than many small ones.",
        mistakes={
            "The square root is missing.": lambda x, truth: np.mean((x - truth) ** 2),
            "The root comes before the mean, so it only undoes the square.": lambda x, truth: (
                np.mean(np.abs(x - truth))
            ),
            "That is the spread around their own mean. Measure from the truth.": lambda x, truth: (
                np.std(x)
            ),
            "Errors were averaged before squaring, so they cancel. "
            "That is the bias.": lambda x, truth: abs(np.mean(x) - truth),
            "The squares are added up but not averaged.": lambda x, truth: np.sqrt(
                np.sum((x - truth) ** 2)
            ),
        },
        otherwise="Read the name backwards: error, squared, mean, root.",
    )


def exercise_3(answer: Any) -> Rubric:
    """Coverage of the credible interval for a true .350 batter after 200 at-bats."""
    hits = np.arange(201)

    def coverage(a: float, b: float, truth: float = 0.35) -> float:
        low, high = stats.beta.interval(0.95, a + hits, b + 200 - hits)
        return float(stats.binom.pmf(hits, 200, truth)[(low <= truth) & (truth <= high)].sum())

    return Rubric(
        answers.probability(answer),
        right=coverage(78, 222),
        within=0.025,
        praise="A prior that suits the league is unfair to its rare giants. That is the price.",
        mistakes={
            "That is how often the interval misses.": 1 - coverage(78, 222),
            "That is about what the interval claims. Was the prior used, "
            "and a truth of .350?": 0.96,
            "Almost never? Check that he gets 200 at-bats, not 20, "
            "and that you have not put at-bats where outs belong.": 0,
        },
        otherwise="Count how often the posterior's 95% interval holds .350, over many seasons.",
    )

"""Rubrics for lesson 03: grids and the Beta distribution."""

from typing import Any

import numpy as np

from helpers.batting.beta import Beta
from helpers.exercises import answers
from helpers.exercises.grading import FormError, Rubric


def exercise_1(answer: Any) -> Rubric:
    """Cecchini's prior from 9 for 27."""
    return Rubric(
        answers.belief(answer),
        right=(1 + 9, 1 + 18),
        within=0.01,
        praise="We shall meet Cecchini again in lesson 05.",
        mistakes={
            answers.AT_BATS_FOR_OUTS: (1 + 9, 1 + 27),
            answers.FLAT_PRIOR_LEFT_OUT: (9, 18),
            answers.HITS_AND_OUTS_SWAPPED: (1 + 18, 1 + 9),
            "That is the record itself. Beta counts hits and outs, on top of the flat prior.": (
                9,
                27,
            ),
        },
        otherwise="Start from Beta(1, 1). Hits add to the first number, outs to the second.",
    )


def exercise_2(answer: Any) -> Rubric:
    """A function that updates on a grid."""
    grid = np.linspace(0, 1, 21)
    prior = Beta(3, 6).pdf(grid) / Beta(3, 6).pdf(grid).sum()

    def update(rates: Any, weights: Any, hits: int, at_bats: int) -> Any:
        product = weights * rates**hits * (1 - rates) ** (at_bats - hits)
        return product / product.sum()

    cases = [(grid, prior, 2, 7), (grid, prior, 4, 5)]
    wanted = "one weight for each point of the grid"
    total = answers.results(answer, cases[:1], wanted, len(grid)).sum()
    if abs(total - 1) > 1e-4:
        raise FormError(f"Your weights add up to {total:.3g}. Rescale them to add up to 1.")
    return answers.behaves_like(
        answer,
        cases,
        wanted,
        right=update,
        within=1e-4,
        praise="Your function works for any prior at all, whether or not it is a Beta.",
        mistakes={
            answers.PRIOR_FOR_POSTERIOR: lambda rates, weights, h, n: weights,
            answers.AT_BATS_FOR_OUTS: lambda rates, weights, h, n: update(rates, weights, h, n + h),
            answers.HITS_AND_OUTS_SWAPPED: lambda rates, weights, h, n: update(
                rates, weights, n - h, n
            ),
            "This is the likelihood alone. The prior has been left out.": (
                lambda rates, weights, h, n: update(rates, 1, h, n)
            ),
            "The hits are counted but not the outs, which are evidence too.": (
                lambda rates, weights, h, n: update(rates, weights, h, h)
            ),
        },
        otherwise="Multiply the prior by the likelihood of the record, then rescale.",
    )


def exercise_3(answer: Any) -> Rubric:
    """P(true average > .250) after a further 0 for 4."""
    posterior = Beta(8, 31).update(0, 4)
    return Rubric(
        answers.probability(answer),
        right=1 - posterior.cdf(0.25),
        within=0.02,  # a coarse grid is off by this much
        praise="Four outs undo about what the one hit did.",
        mistakes={
            answers.OTHER_SIDE: posterior.cdf(0.25),
            "This is what the prior says, before the 0 for 4. Update with that game.": 1
            - Beta(8, 31).cdf(0.25),
            "His hit in spring 2018 is missing.": 1 - Beta(7, 31).update(0, 4).cdf(0.25),
            "Last spring is missing: you started from the flat prior.": 1 - Beta(2, 5).cdf(0.25),
        },
        otherwise="Update the posterior with the new game, then ask how much lies above .250.",
    )

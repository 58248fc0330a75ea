"""Rubrics for lesson 09: forecasting a season."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.exercises import answers
from helpers.exercises.grading import Rubric
from helpers.forecasting import beliefs, predictive_interval


def exercise_1(answer: Any) -> Rubric:
    """Marcel, without age, for a made-up batter."""
    hits, at_bats = np.array([60, 150, 20]), np.array([300, 500, 50])

    def marcel(weights: list[int], ballast: int = 1080) -> float:
        return float((hits @ weights + ballast * 0.25) / (at_bats @ weights + ballast))

    return Rubric(
        answers.probability(answer),
        right=marcel([5, 4, 3]),
        within=0.0007,
        praise="Marcel is a Beta prior and a discount, under another name.",
        mistakes={
            "The weights are in the wrong order. The latest season counts most.": marcel([3, 4, 5]),
            "The league's at-bats have been left out.": marcel([5, 4, 3], ballast=0),
            "The seasons have not been weighted.": marcel([1, 1, 1]),
            "You weighted the three averages. Weight the hits and the at-bats instead.": float(
                np.average(hits / at_bats, weights=[5, 4, 3])
            ),
        },
        otherwise="Total the weighted hits and at-bats, add the league's to both, and divide.",
    )


def exercise_2(answer: Any, test: pd.DataFrame) -> Rubric:
    """The model's RMSE on batters aged 35 or more."""
    squared = (beliefs(test).mean - test["average"]) ** 2
    old = test["years_past_peak"] >= 6

    def mean(rows: Any) -> float:
        return float(np.average(squared[rows], weights=test["at_bats"][rows]))

    return Rubric(
        answers.probability(answer),
        right=mean(old) ** 0.5,
        within=0.00008,
        praise="Veterans turn out to be a little easier to forecast. They have long records.",
        mistakes={
            "The square root is missing.": mean(old),
            "That is the score for all the batters, or the younger ones. Check the mask.": mean(
                test.index
            )
            ** 0.5,
            "The errors are not weighted by at-bats.": squared[old].mean() ** 0.5,
            "Those aged exactly 35 have been left out.": mean(test["years_past_peak"] > 6) ** 0.5,
        },
        otherwise="Keep the same rows of the forecasts and of the table, and give four decimals.",
    )


def exercise_3(answer: Any, test: pd.DataFrame) -> Rubric:
    """The number of cases outside their 90% predictive intervals."""
    belief = beliefs(test)

    def outside(level: float) -> int:
        return int(
            np.sum(~test["hits"].between(*predictive_interval(belief, test["at_bats"], level)))
        )

    return Rubric(
        answers.number(answer),
        right=outside(0.9),
        within=0.012 * len(test),  # there is more than one fair way to round the ends
        praise="That is close to the one in ten that the newspaper promised its readers.",
        mistakes={
            "Those intervals are for the true average. A real season has luck on top.": np.sum(
                ~test["average"].between(*belief.interval(0.9))
            ),
            "That is how many fall inside.": len(test) - outside(0.9),
            "That is for 95% intervals. Set the level.": outside(0.95),
            "The question asks how many, and not what share.": 0,
        },
        otherwise="Count the rows whose hits are below the low end or above the high end.",
    )

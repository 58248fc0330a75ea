"""Rubrics for lesson 04: more history, and discounting it."""

import math
from typing import Any

from helpers.exercises import answers
from helpers.exercises.grading import Rubric


def exercise_1(answer: Any) -> Rubric:
    """Cecchini's prior from 9 for 27 and 16 for 77."""
    hits, at_bats = 9 + 16, 27 + 77
    return Rubric(
        answers.belief(answer),
        right=(1 + hits, 1 + at_bats - hits),
        within=0.01,
        praise="This is the prior that lesson 05 uses for him.",
        mistakes={
            answers.AT_BATS_FOR_OUTS: (1 + hits, 1 + at_bats),
            answers.FLAT_PRIOR_LEFT_OUT: (hits, at_bats - hits),
            "The flat prior is counted twice, once for each record.": (
                2 + hits,
                2 + at_bats - hits,
            ),
            "Spring 2017 is missing. An update returns a new belief: keep it.": (1 + 16, 1 + 61),
            "Spring 2018 has crept in. That is the data, and not part of the prior.": (
                1 + hits + 5,
                1 + at_bats - hits + 6,
            ),
        },
        otherwise="Update the flat prior with one 2017 record, and the result with the other.",
    )


def exercise_2(answer: Any) -> Rubric:
    """Smith's posterior with last spring at a quarter weight and last season at a half."""
    hits, outs = 6 / 4 + 33 / 2, 30 / 4 + 134 / 2
    return Rubric(
        answers.belief(answer),
        right=(1 + hits + 1, 1 + outs),
        within=0.06,
        praise="Lesson 09 lets the data choose weights like these.",
        mistakes={
            "The weights are right, but this is what the prior says. Add his new hit.": (
                1 + hits,
                1 + outs,
            ),
            answers.AT_BATS_FOR_OUTS: (2 + hits, 1 + 36 / 4 + 167 / 2),
            answers.FLAT_PRIOR_LEFT_OUT: (hits + 1, outs),
            "The hits are discounted but not the outs, which makes him look worse.": (
                2 + hits,
                165,
            ),
            "The two weights have changed places.": (2 + 6 / 2 + 33 / 4, 1 + 30 / 2 + 134 / 4),
        },
        otherwise="Weight each period's hits and outs, add the flat prior, then add the new hit.",
    )


def exercise_3(answer: Any) -> Rubric:
    """The run of hits that lifts Smith's posterior mean to .260."""

    def needed(alpha: int, beta: int) -> int:
        return math.ceil((0.26 * (alpha + beta) - alpha) / (1 - 0.26))

    return Rubric(
        answers.number(answer),
        right=needed(41, 165),
        within=0.1,
        praise="That is about four perfect games running. Strong beliefs move slowly.",
        mistakes={
            "Each hit is also an at-bat, so the total under the fraction grows too.": (
                math.ceil(0.26 * 206 - 41)
            ),
            "One too many. Did you start from the prior, before his first hit?": needed(40, 165),
            "One too few: his mean is still just short of .260.": needed(41, 165) - 1,
            "You started from scenario 2, which leaves last season out.": needed(8, 31),
        },
        otherwise="Keep updating with 1 for 1, counting as you go, until the mean gets there.",
    )

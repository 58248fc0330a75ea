"""Rubric for the practice exercise in lesson 00."""

from typing import Any

from helpers.exercises import answers
from helpers.exercises.grading import Rubric


def exercise_1(answer: Any) -> Rubric:
    """The batting average of 6 for 36."""
    return Rubric(
        answers.number(answer),
        right=6 / 36,
        within=0.004,
        praise="That is all there is to it. You are ready for lesson 01.",
        mistakes={
            "The fraction is upside down.": 36 / 6,
            "You divided by the outs. An average is a share of all the at-bats.": 6 / 30,
            "That is the share of at-bats with no hit.": 30 / 36,
        },
        otherwise="A batting average is the share of at-bats that end in a hit.",
    )

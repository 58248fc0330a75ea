"""Rubrics for lesson 01: Bayes' rule."""

from typing import Any

from helpers.exercises import answers
from helpers.exercises.grading import Rubric

REVERSED = "That is the reverse conditional: the chance of the clue, if you knew the truth."


def _bayes(prior: float, if_true: float, if_false: float) -> float:
    return prior * if_true / (prior * if_true + (1 - prior) * if_false)


def exercise_1(answer: Any) -> Rubric:
    """P(win | the analyst calls a loss)."""
    return Rubric(
        answers.probability(answer),
        right=_bayes(0.72, 0.45, 0.55),
        within=0.004,
        praise="He says that they will lose, and they will still probably win.",
        mistakes={
            answers.PRIOR_FOR_POSTERIOR: 0.72,
            REVERSED: 0.45,
            answers.OTHER_SIDE: 1 - _bayes(0.72, 0.45, 0.55),
            "That is the share of all games. Divide by the share in which he calls a loss.": 0.72
            * 0.45,
            "That is for when he calls a win.": _bayes(0.72, 0.55, 0.45),
        },
        otherwise="Count the games in which he calls a loss. What share of those are won?",
    )


def exercise_2(answer: Any) -> Rubric:
    """A function that updates a probability through odds."""
    return answers.behaves_like(
        answer,
        cases=[(0.72, 0.55, 0.45), (0.1, 0.9, 0.3), (0.4, 0.2, 0.7)],
        wanted="one probability",
        right=_bayes,
        within=0.006,
        praise="Feed its result back in as the prior, and you have a chain of updates.",
        mistakes={
            answers.PRIOR_FOR_POSTERIOR: lambda p, a, b: p,
            "These are still odds. Turn them back into a probability.": lambda p, a, b: (
                p / (1 - p) * a / b
            ),
            "The ratio multiplies odds, not a probability.": lambda p, a, b: p * a / b,
            "The likelihood ratio is upside down.": lambda p, a, b: _bayes(p, b, a),
            "The prior has been left out.": lambda p, a, b: a / (a + b),
        },
        otherwise="Go from probability to odds, multiply by the likelihood ratio, and come back.",
    )


def exercise_3(answer: Any) -> Rubric:
    """P(doping | two independent positive tests)."""
    once = _bayes(0.02, 0.9, 0.05)
    return Rubric(
        answers.probability(answer),
        right=_bayes(once, 0.9, 0.05),
        within=0.005,
        praise="After one test he was probably clean. It takes two to overcome so low a prior.",
        mistakes={
            "That is after one test. Use it as the prior for the second.": once,
            REVERSED: 0.9,
            "That is the chance of two positives from a player who "
            "dopes: the reverse conditional.": 0.9**2,
            "The prior has been left out. Very few players dope.": _bayes(0.5, 0.9**2, 0.05**2),
        },
        otherwise="Start from the share who dope, and update once for each test.",
    )

"""Rubrics for lesson 06: prior strength and prediction."""

from typing import Any

from scipy import stats

from helpers.batting.beta import Beta
from helpers.exercises import answers
from helpers.exercises.grading import Rubric

PLUGGED_IN = "The mean has been plugged in as if it were certain. Our doubt about him is missing."


def exercise_1(answer: Any) -> Rubric:
    """A prior with mean .260 and strength 250."""
    return Rubric(
        answers.belief(answer),
        right=(0.26 * 250, 0.74 * 250),
        within=0.1,
        praise="A mean and a strength are much easier to argue about than alpha and beta.",
        mistakes={
            answers.AT_BATS_FOR_OUTS: (0.26 * 250, 250),
            answers.HITS_AND_OUTS_SWAPPED: (0.74 * 250, 0.26 * 250),
            "You added the flat prior. The scout's at-bats are his whole strength.": (66, 186),
            "That has the right mean, but is worth only one at-bat.": (0.26, 0.74),
            "Beta takes hits and outs, and not a mean and a strength.": (0.26, 250),
        },
        otherwise="Share the strength out between alpha and beta, in the proportion of the mean.",
    )


def exercise_2(answer: Any) -> Rubric:
    """P(five or more hits in the next ten at-bats)."""
    hits = Beta(10, 30).predict(10)
    return Rubric(
        answers.probability(answer),
        right=hits.sf(4),
        within=0.01,
        praise="About one time in ten, this ordinary batter will look like a superstar.",
        mistakes={
            PLUGGED_IN: stats.binom.sf(4, 10, 0.25),
            "Exactly five has been left out. Five or more includes five.": hits.sf(5),
            answers.OTHER_SIDE: hits.cdf(4),
            answers.PRIOR_FOR_POSTERIOR: Beta(5, 15).predict(10).sf(4),
        },
        otherwise="Add up the predictive chances of five hits, six hits, and so on up to ten.",
    )


def exercise_3(answer: Any) -> Rubric:
    """Predictive draws of Smith's hits in 400 at-bats."""
    smith = Beta(41, 165)
    hits = smith.predict(400)
    return answers.spread_like(
        answers.draws(answer),
        right=(hits.mean(), hits.std()),
        praise="Your draws hold both kinds of uncertainty: ours about him, and his luck.",
        mistakes={
            PLUGGED_IN: (hits.mean(), stats.binom.std(400, smith.mean)),
            "Luck is missing: each true average still has to play its at-bats.": (
                hits.mean(),
                400 * smith.sd,
            ),
            "These are true averages. The question asks for numbers of hits.": answers.moments(
                smith
            ),
        },
        otherwise="Each season needs its own true average (give rng.beta a size) and 400 at-bats.",
    )

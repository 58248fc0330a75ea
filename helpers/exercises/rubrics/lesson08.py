"""Rubrics for lesson 08: the league as a prior."""

from typing import Any

from helpers import datasets
from helpers.batting.beta import Beta
from helpers.batting.pooling import fit_prior
from helpers.exercises import answers
from helpers.exercises.grading import Rubric

RAW = "That is the raw average. It has not been shrunk towards the league."


def _career_prior() -> Beta:
    careers = datasets.robinson_careers()
    return fit_prior(careers["hits"], careers["at_bats"])


def exercise_1(answer: Any) -> Rubric:
    """The shrunken estimate of 40 for 100."""
    prior = _career_prior()
    return Rubric(
        answers.probability(answer),
        right=prior.update(40, 100).mean,
        within=0.0015,
        praise="He moves only a fifth of the way from the league towards his own record.",
        mistakes={
            RAW: 0.4,
            answers.PRIOR_FOR_POSTERIOR: prior.mean,
            answers.AT_BATS_FOR_OUTS: prior.update(40, 140).mean,
            "That is half way between the two. They do not deserve equal weight.": (
                0.4 + prior.mean
            )
            / 2,
        },
        otherwise="Update the fitted prior with his record, and take the mean.",
    )


def exercise_2(answer: Any) -> Rubric:
    """The at-bats after which a player's own record has three quarters of the weight."""
    prior = _career_prior()
    return Rubric(
        answers.number(answer),
        right=3 * prior.strength,
        within=6,
        praise="That is about two full seasons of playing every day.",
        mistakes={
            "At that point the record and the prior have equal weight.": prior.strength,
            "At that point it is the prior that has three quarters.": prior.strength / 3,
            "That is the total, with the prior's strength included.": 4 * prior.strength,
            "The weight is a share of at-bats plus strength, not of strength alone.": 0.75
            * prior.strength,
        },
        otherwise="Solve at_bats / (at_bats + strength) = 0.75, or try values until it fits.",
    )


def exercise_3(answer: Any) -> Rubric:
    """Carl Yastrzemski's 1968, under a prior from that season."""
    seasons = datasets.batting_seasons()
    year = seasons[seasons["season"] == 1968]
    record = year.loc[year["player"] == "Carl Yastrzemski", ["hits", "at_bats"]].to_numpy()[0]
    prior = fit_prior(year["hits"], year["at_bats"])
    return Rubric(
        answers.probability(answer),
        right=prior.update(*record).mean,
        within=0.001,
        praise="The same record means something different in a different league.",
        mistakes={
            RAW: record[0] / record[1],
            answers.PRIOR_FOR_POSTERIOR: prior.mean,
            "That uses all careers. Use only 1968, "
            "for the prior and for his record.": _career_prior().update(*record).mean,
        },
        otherwise="Fit a prior to every row of 1968, and update it with his row of 1968.",
    )

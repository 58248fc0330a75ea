"""Rubrics for lesson 13: your own data."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import datasets
from helpers.batting.beta import prob_better
from helpers.batting.pooling import fit_prior, plausible_priors
from helpers.exercises import answers
from helpers.exercises.grading import FormError, Rubric
from helpers.ranking import rank
from helpers.readers import read_batting, read_matches


def exercise_1(answer: Any, darts: pd.DataFrame) -> Rubric:
    """Matches read from a table with unusual column names."""
    if not isinstance(answers.attempted(answer), pd.DataFrame) or "winner" not in answer:
        raise FormError("The check needs the table that read_matches returns.")
    first_won = darts["Legs won"] > darts["Legs lost"]
    right = darts["Challenger"].where(first_won, darts["Defender"])
    swapped = darts["Defender"].where(first_won, darts["Challenger"])

    def agreement(winners: pd.Series) -> list[bool]:
        return [a == b for a, b in zip(winners, right, strict=False)]

    return Rubric(
        agreement(answer["winner"]),
        right=agreement(right),
        within=0.5,
        praise="When the reader cannot be sure, it asks, and two arguments settle it.",
        mistakes={
            "Winner and loser have changed places. Give scores in the players' order.": agreement(
                swapped
            ),
            "The challenger does not always win. Let the scores decide.": agreement(
                darts["Challenger"]
            ),
        },
        otherwise="Name the two players' columns, and then the two columns of scores.",
    )


def exercise_2(answer: Any) -> Rubric:
    """P(the batter with the best raw average is better than the one with the best estimate)."""
    team = read_batting(datasets.sample_file("club_batting.csv"), quiet=True).set_index("player")
    prior = fit_prior(team["hits"], team["at_bats"])
    lucky = team.loc[(team["hits"] / team["at_bats"]).idxmax()]
    steady = team.iloc[np.argmax(prior.update(team["hits"], team["at_bats"]).mean)]
    priors = plausible_priors(team["hits"], team["at_bats"])
    fair = [np.mean(prob_better(p.update(*lucky), p.update(*steady))) for p in (prior, priors)]
    return Rubric(
        answers.probability(answer),
        right=np.mean(fair),
        within=np.ptp(fair) / 2 + 0.02,  # the hierarchical model's answer is right too
        praise="team.head_to_head is a little less sure, because it also doubts the team's prior.",
        mistakes={
            "This favours the short record. Is the prior flat, "
            "or are the two the wrong way round?": 1 - fair[0],
        },
        otherwise="Fit a prior to the team, update it once for each of the two, and compare.",
    )


def exercise_3(answer: Any) -> Rubric:
    """The chess leader's chance against the bottom player, under a narrower prior."""
    matches = read_matches(datasets.sample_file("club_results.csv"), quiet=True)
    usual, narrow = rank(matches, prior_sd=1, seed=0), rank(matches, prior_sd=0.3, seed=0)
    pair = usual.table().index[[0, -1]]
    right = narrow.win_probability(*pair)
    return Rubric(
        answers.probability(answer),
        right,
        within=0.01,
        praise="With a club's worth of games the prior still matters. Say so in your report.",
        mistakes={
            "That is with the usual prior. Refit with the narrower one.": usual.win_probability(
                *pair
            ),
            "Winner and loser have changed places.": narrow.win_probability(*pair[::-1]),
            "That is the chance of being stronger, and not of winning.": narrow.prob_stronger(
                *pair
            ),
        },
        otherwise="Refit with prior_sd=0.3, and ask about the same two players.",
    )

"""Rubrics for lesson 12: checking a ranking."""

from typing import Any

import numpy as np
from scipy.special import expit

from helpers.exercises import answers
from helpers.exercises.grading import Rubric
from helpers.ranking import Ranking


def exercise_1(answer: Any, ranking: Ranking) -> Rubric:
    """P(the fourth player in the table is truly in the top three)."""
    draws = ranking.draws.to_numpy().reshape(-1, len(ranking.players))
    fourth = draws[:, [ranking.players.get_loc(ranking.table().index[3])]]
    place = 1 + np.sum(draws > fourth, axis=1)
    return Rubric(
        answers.probability(answer),
        right=np.mean(place <= 3),
        within=0.02,
        praise="A place in a table is an estimate, like any other.",
        mistakes={
            answers.OTHER_SIDE: np.mean(place > 3),
            "That is the top two. Third place counts as well.": np.mean(place <= 2),
            "That is the top four. Places count from 1.": np.mean(place <= 4),
            "You ranked the mean skills. Rank the players within each draw.": 0,
        },
        otherwise="Find the share of draws in which his place is 1, 2 or 3.",
    )


def exercise_2(answer: Any) -> Rubric:
    """A function for the log loss."""
    return answers.behaves_like(
        answer,
        cases=[(np.array([0.9, 0.6, 0.2, 0.75]),), (np.array([0.5, 0.99, 0.7]),)],
        wanted="one number",
        right=lambda p: -np.log(p).mean(),
        within=0.001,
        praise="Try it on a forecast of 0.001, to see what being sure and wrong costs.",
        mistakes={
            "The minus sign is missing. A loss is positive.": lambda p: np.log(p).mean(),
            "The losses are added up but not averaged.": lambda p: -np.log(p).sum(),
            "You averaged before taking the log. Score each match first.": lambda p: (
                -np.log(p.mean())
            ),
            "Winner and loser have changed places: these are the "
            "winners' chances already.": lambda p: -np.log(1 - p).mean(),
        },
        otherwise="Take the natural log of each chance, average, and change the sign.",
    )


def exercise_3(answer: Any, ranking: Ranking) -> Rubric:
    """P(the top player beats the third five times running)."""
    gap = ranking.gap(*ranking.table().index[[0, 2]])
    chance = expit(gap)
    return Rubric(
        answers.probability(answer),
        right=np.mean(chance**5),
        within=0.008,
        praise="The matches are linked: if he is better than we think, he is in all five.",
        mistakes={
            "You averaged first, as if his skill were drawn afresh for each match.": chance.mean()
            ** 5,
            "The mean skills were plugged in before the logistic. Average last.": expit(gap.mean())
            ** 5,
            "That is for a single match.": chance.mean(),
            "Winner and loser have changed places: the gap is the wrong way round.": np.mean(
                (1 - chance) ** 5
            ),
        },
        otherwise="In each draw, find the chance of five wins. Then average over the draws.",
    )

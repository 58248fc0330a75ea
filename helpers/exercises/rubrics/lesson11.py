"""Rubrics for lesson 11: the tennis ranking."""

import re
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from helpers import confirm
from helpers.base.types import Floats
from helpers.exercises import answers
from helpers.exercises.grading import BlankError, FormError, Rubric
from helpers.ranking import Ranking, rank
from helpers.ranking.pairings import number_players

SWAPPED = "Winner and loser have changed places: the gap is the wrong way round."
PLUGGED_IN = "You took the mean skills first and the logistic second. Average last, over the draws."
_NUMBER = r"(?<![\w.])-?\d*\.\d+%?|\d+%"


def exercise_1(answer: Any) -> Rubric:
    """The chance that a skill of 1.5 beats a skill of 0.7."""
    return Rubric(
        answers.probability(answer),
        right=expit(1.5 - 0.7),
        within=0.003,
        praise="Skills of 10.8 and 10.0 would give the same answer. Only the gap matters.",
        mistakes={
            SWAPPED: expit(0.7 - 1.5),
            "That is the gap itself, a logit. It still has to become a probability.": 1.5 - 0.7,
            "The logistic was applied to each skill. Subtract first.": expit(1.5) - expit(0.7),
            "The opponent is missing: that is his chance against a skill of 0.": expit(1.5),
        },
        otherwise="Put the difference of the two skills through the logistic function.",
    )


def exercise_2(answer: Any, matches: pd.DataFrame) -> Rubric:
    """A PyMC fit of the Bradley-Terry model."""
    reference = rank(matches, prior_sd=1, seed=0, progress=False)
    skills = _skills(answers.attempted(answer), reference.players)
    if faults := confirm.faults(answer):
        raise FormError(f"The sampler is unwell: {'; '.join(faults)}. Try 4 chains of 2,000 draws.")

    def means(ranking: Ranking) -> Floats:
        found = ranking.draws.mean(["chain", "draw"]).to_series()
        return found.reindex(reference.players, fill_value=0).to_numpy()

    right = means(reference)
    return Rubric(
        skills.mean(axis=0),
        right,
        within=0.25 * reference.draws.std(["chain", "draw"]).to_numpy(),
        praise="The chains agree, and every mean skill matches an independent sampler's.",
        mistakes={
            SWAPPED: -right,
            f"{answers.PRIOR_FOR_POSTERIOR} Is observed= missing?": 0 * right,
            "A probability went in as a logit, so the logistic was applied twice. "
            "Use p= for a probability and logit_p= for a gap.": _logistic_twice(matches),
            "The skills are bunched too closely. The prior's sigma should be 1.": (
                means(rank(matches, prior_sd=0.5, seed=0, progress=False))
            ),
            "The skills are spread too widely. The prior's sigma should be 1.": (
                means(rank(matches, prior_sd=3, seed=0, progress=False))
            ),
            "Only the first 200 matches were used. Use them all.": (
                means(rank(matches.head(200), prior_sd=1, seed=0, progress=False))
            ),
        },
        otherwise="Check that the prior is Normal(0, 1), and that each match counts once.",
        mistakes_within=0.5,
    )


def _skills(fit: Any, players: pd.Index) -> Floats:
    """Find the variable with one value for each player, whatever it is called."""
    if not hasattr(fit, "posterior"):
        raise FormError("Give the check the whole result of pm.sample.")
    found = [v for v in fit.posterior.data_vars.values() if v.shape[2:] == (len(players),)]
    if not found:
        raise FormError(f"The model needs one variable that holds all {len(players)} skills.")
    skill = fit.posterior["skill"] if any(v.name == "skill" for v in found) else found[0]
    if set(skill[skill.dims[2]].to_numpy()) == set(players):
        skill = skill.sel({skill.dims[2]: list(players)})
    return np.reshape(skill.to_numpy(), (-1, len(players)))


def _logistic_twice(matches: pd.DataFrame) -> Floats:
    """Return the peak of the mistaken posterior, which is near enough to its mean."""
    winner, loser, players = number_players(matches)

    def energy(skill: Floats) -> tuple[float, Floats]:
        chance = expit(skill[winner] - skill[loser])
        pull = expit(-chance) * chance * (1 - chance)
        slope = skill - np.bincount(winner, pull, len(skill)) + np.bincount(loser, pull, len(skill))
        return np.sum(skill**2) / 2 - np.log(expit(chance)).sum(), slope

    return np.asarray(minimize(energy, np.zeros(len(players)), jac=True, method="L-BFGS-B").x)


def _printed(function: Any, *arguments: Any) -> str:
    result, text = answers.call(function, *arguments)
    if not text.strip() and (result is None or result is ...):
        raise BlankError
    if not text.strip():
        raise FormError("Your function returns its result. This one should print it.")
    return text


def _names(text: str, players: pd.Index) -> list[str]:
    return re.findall("|".join(map(re.escape, sorted(players, key=len, reverse=True))), text)


def _numbers(text: str) -> list[float]:
    return [float(x.rstrip("%")) / (100 if "%" in x else 1) for x in re.findall(_NUMBER, text)]


def exercise_3(answer: Any, ranking: Ranking) -> Rubric:
    """A function that prints the players in order of mean skill."""
    text = _printed(answer)
    lines = [line for line in text.splitlines() if _names(line, ranking.players)][:10]
    if len(lines) < 10 or "Length:" in text:
        raise FormError(
            "Print ten lines or more, each with a player's name and his mean skill. "
            "pandas hides the middle of a long Series, so print its .head(10)."
        )
    table = ranking.table()
    skill = table["skill"]
    named = skill.loc[[_names(line, ranking.players)[0] for line in lines]].to_numpy()
    for line, value in zip(lines, named, strict=True):
        if not any(abs(shown - value) < 0.12 for shown in _numbers(line)):
            raise FormError(
                f"In the line {line.strip()!r}, the number is not that player's mean skill. "
                "Do the names stay with their numbers when you sort?"
            )
    return Rubric(
        named,
        right=skill.to_numpy()[:10],
        within=0.06,
        praise="That is the ranking. Next comes how sure of it we can be.",
        mistakes={
            "The worst players come first. Reverse the sort.": skill.to_numpy()[::-1][:10],
            "The players are still in the order of the file.": skill.loc[ranking.players[:10]],
            "The players are sorted by name, not by skill.": skill.sort_index().to_numpy()[:10],
        },
        otherwise="Sort by each player's mean skill over the draws, highest first.",
    )


def exercise_4(answer: Any, ranking: Ranking) -> Rubric:
    """A table of 95% intervals for the skills."""
    columns = ["skill", "low", "high"]
    if not isinstance(answers.attempted(answer), pd.DataFrame) or set(columns) - set(answer):
        raise FormError("The check needs a DataFrame with the columns skill, low and high.")
    if answer.empty or not answer.index.isin(ranking.players).all():
        raise FormError("The table's index should hold the players' names.")

    exact = ranking.table().loc[answer.index]
    # The table measures skills from the league's mean. Plain quantiles of the draws are right too.
    ends = ranking.draws.sel(player=list(answer.index)).quantile([0.025, 0.975], ["chain", "draw"])
    plain = exact.assign(low=ends[0].to_numpy(), high=ends[1].to_numpy())
    sd = ranking.draws.std(["chain", "draw"]).to_series().loc[answer.index].mean()

    def summary(table: pd.DataFrame) -> Floats:
        """Boil a table down to its typical error in skill, and its typical reach on each side."""
        skill, low, high = answers.array(table[columns], "a table of numbers").reshape(-1, 3).T
        error = np.abs(skill - exact["skill"].to_numpy())
        return np.array([error.mean(), np.mean(skill - low), np.mean(high - skill)])

    given = summary(answer)
    if np.any(np.abs((answer["low"] + answer["high"]) / 2 - answer["skill"]) > 0.3):
        raise FormError(
            "The intervals belong to other players. Build all three columns, then sort."
        )
    if not answer["skill"].is_monotonic_decreasing:
        raise FormError("Sort the table by skill, highest first.")
    return Rubric(
        given,
        right=(summary(exact) + summary(plain)) / 2,
        within=0.04 + np.abs(summary(exact) - summary(plain)) / 2,
        praise="Neighbours' intervals overlap a great deal, as the plot shows.",
        mistakes={
            "These intervals hold about 90%. Leave 2.5% in each tail; ArviZ's default is 89%.": (
                summary(plain) * 1.62 / 1.96
            ),
            "These reach one standard deviation each way, which holds only 68%.": (0, sd, sd),
        },
        otherwise="For each player take the mean, and the quantiles that hold the middle 95%.",
    )


def exercise_5(answer: Any, ranking: Ranking) -> Rubric:
    """A function that prints a head-to-head forecast."""
    draws = ranking.draws.to_numpy().reshape(-1, len(ranking.players))
    mean = draws.mean(axis=0)
    # Also try the pairing in which averaging first would do the most harm.
    vague = int(draws.std(axis=0).argmax())
    rival = int(np.abs(np.abs(mean - mean[vague]) - 1.7).argmin())
    pairs = [(10, 12), (rival, vague)]
    given = []
    for pair in pairs:
        text = _printed(answer, *pair)
        if _names(text, ranking.players)[:2] != list(ranking.players[list(pair)]):
            raise FormError("Print the two players' names, in the order given. Ids count from 0.")
        if len(_numbers(text)) != 2:
            raise FormError("Print two probabilities, with three decimals: one for each player.")
        given.append(_numbers(text))
    gaps = np.array([draws[:, a] - draws[:, b] for a, b in pairs])

    def both(chance: Floats) -> Floats:
        return np.column_stack([chance, 1 - chance])

    return Rubric(
        given,
        right=both(expit(gaps).mean(axis=1)),
        within=0.012,
        praise="Your forecast carries the doubt about both skills, and the luck of the match.",
        mistakes={
            SWAPPED: both(expit(-gaps).mean(axis=1)),
            PLUGGED_IN: both(expit(gaps.mean(axis=1))),
            "That is the chance of being stronger, but the stronger player can lose.": (
                both((gaps > 0).mean(axis=1))
            ),
        },
        otherwise="Find the chance of a win in every draw, then average. The two add up to 1.",
    )

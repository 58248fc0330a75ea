"""Elo's ratings, tuned as well as we know how: the rival that most people would use."""

import numpy as np
import pandas as pd
from numba import njit
from scipy.optimize import minimize

from helpers.ranking import model, pairings


@njit
def _leads(
    day: np.ndarray, sides: np.ndarray, got: np.ndarray, edge: np.ndarray, step: np.ndarray
) -> np.ndarray:
    """Return each winner's lead in rating, as it stood at the end of the date before."""
    rating, lead, start = np.zeros(sides.max() + 1), np.zeros(len(day)), 0
    for stop in range(1, len(day) + 1):
        if stop == len(day) or day[stop] > day[start]:
            for i in range(start, stop):
                lead[i] = rating[sides[i, 0]] - rating[sides[i, 1]] + edge[i]
            for i in range(start, stop):
                now = rating[sides[i, 0]] - rating[sides[i, 1]] + edge[i]
                surprise = got[i] - 1 / (1 + np.exp(-now))
                rating[sides[i, 0]] += step[i, 0] * surprise
                rating[sides[i, 1]] -= step[i, 1] * surprise
            start = stop
    return lead


def elo(matches: pd.DataFrame, learn_before: str, settling: bool = False) -> pd.Series:
    """Return the chance that Elo gave to what happened, with its constants tuned before that date.

    They are K, home advantage, a scale and a margin for draws, and a power of the lead in any
    scores. With `settling`, K also falls as a power of the number of matches that a player has had.
    """
    matches = matches.sort_values("date", kind="stable")
    winner, loser, players = pairings.number_players(matches)
    home, drawn = pairings.at_home(matches, winner, loser, players), pairings.drawn(matches)
    sides, day = np.column_stack([winner, loser]), matches["date"].to_numpy().astype(np.int64)
    played = pd.Series(sides.ravel()).groupby(sides.ravel()).cumcount().to_numpy().reshape(-1, 2)
    size = np.ones(len(matches))
    if "winner_score" in matches:
        size = (matches["winner_score"] - matches["loser_score"]).fillna(1).clip(1).to_numpy()

    def chances(x: np.ndarray) -> np.ndarray:
        k, advantage, scale, margin, power, fall = x
        step = np.exp(k) * size[:, None] ** power / (played + 5.0) ** (fall * settling)
        lead = _leads(day, sides, 1 - drawn / 2, advantage * home, step)
        win, draw, _ = model.chances(np.exp(scale) * lead, np.exp(margin) * drawn.any())
        return np.where(drawn, draw, win)

    known = (matches["date"] < learn_before).to_numpy()
    start = [-2.5, 0.3, 0, -1, 0.3, 0]
    best = minimize(lambda x: -np.log(chances(x)[known] + 1e-12).mean(), start, tol=1e-6)
    return pd.Series(chances(best.x), matches.index)

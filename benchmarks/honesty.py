"""Do the default answers mean what they say, on simulated leagues whose truth is known?"""

import io
from contextlib import redirect_stdout

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.leagues import rng
from benchmarks.timing import header, row
from helpers import analyse, rank
from helpers.base.types import Floats

SPREADS = [0, 0.1, 0.25, 0.5, 1, 2, 3]
LEAGUES = 100


def season(skill: Floats, meetings: int) -> pd.DataFrame:
    """Have each pair meet so many times."""
    first, second = np.repeat(np.triu_indices(len(skill), 1), meetings, axis=1)
    won = rng.random(len(first)) < expit(skill[first] - skill[second])
    winner, loser = np.where(won, [first, second], [second, first])
    return pd.DataFrame({"winner": winner, "loser": loser})


def ranking(teams: int, meetings: int, spread: float) -> str:
    """Return how often 95% intervals cover, and the mean error in P(top beats bottom)."""
    covered, errors = [], []
    for _ in range(LEAGUES):
        skill = rng.normal(0, spread, teams)
        fitted = rank(season(skill, meetings))
        table = fitted.table()
        truth = (skill - skill.mean())[table.index]
        covered.append(np.mean((table["low"] <= truth) & (truth <= table["high"])))
        errors.append(fitted.win_probability(*table.index[[0, -1]]) - expit(truth[0] - truth[-1]))
    return f"{np.mean(covered):.0%}, {np.mean(errors):+.3f}"


def claims(teams: int, meetings: int, spread: float) -> str:
    """Return how many leagues `check` says are ranked better than chance."""
    with redirect_stdout(io.StringIO()) as printed:
        for _ in range(LEAGUES):
            analyse(season(rng.normal(0, spread, teams), meetings)).check()
            plt.close()
    return f"{printed.getvalue().count('The ranking beats chance')} of {LEAGUES}"


def main() -> None:
    """Print the tables of coverage and of claims."""
    header("Teams, and games each", *(f"SD {spread}" for spread in SPREADS))
    for teams, meetings in [(20, 2), (12, 8), (8, 2)]:
        cells = (ranking(teams, meetings, spread) for spread in SPREADS)
        row(f"{teams}, {(teams - 1) * meetings}", *cells)
    header("Teams, and games each", "Coin tosses", "SD 1")
    for teams, meetings in [(20, 2), (8, 2)]:
        row(f"{teams}, {(teams - 1) * meetings}", *(claims(teams, meetings, sd) for sd in (0, 1)))

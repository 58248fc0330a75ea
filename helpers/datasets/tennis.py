"""The 2011 tennis season, and a simulated one of the same shape."""

import numpy as np
import pandas as pd
from scipy.special import expit

from helpers.datasets import download

_PLAYERS, _MATCHES = 107, 1801  # the size of the real season
_COLOURS = "Amber Azure Coral Golden Indigo Jade Lilac Olive Ruby Silver Violet"
_ANIMALS = "Badger Falcon Gecko Heron Lynx Marmot Otter Panda Walrus Wombat"


def atp_2011() -> pd.DataFrame:
    """Return 1,801 men's tennis matches of 2011, with the columns winner and loser.

    The file is downloaded once and cached. If the environment variable BAYES_AT_BAT_DATA names a
    folder, it is read from there and nothing is downloaded.

    Raises
    ------
    DataUnavailableError
        If the file cannot be had. The message says where to put it.
    """
    from scipy.io import loadmat

    content = loadmat(download.fetch(download.TENNIS), squeeze_me=True)
    names = content["W"].astype(str)
    return pd.DataFrame(names[content["G"].astype(int) - 1], columns=["winner", "loser"])


def practice_skills(seed: int = 0) -> pd.Series:
    """Return the true skills behind `practice_season(seed)`, for 107 made-up players."""
    names = [f"{colour}-{animal}" for colour in _COLOURS.split() for animal in _ANIMALS.split()]
    rng = np.random.default_rng([seed, 2011])
    players = pd.Index(rng.permutation(names)[:_PLAYERS], name="player")
    return pd.Series(rng.normal(size=_PLAYERS), index=players, name="skill")


def practice_season(seed: int = 0) -> pd.DataFrame:
    """Simulate a season of the same shape as `atp_2011()`, from `practice_skills(seed)`."""
    skills = practice_skills(seed)
    skill, rng = skills.to_numpy(), np.random.default_rng([seed, 1801])
    busy = rng.gamma(2, size=_PLAYERS)  # some play far more often than others
    first = rng.choice(_PLAYERS, _MATCHES, p=busy / busy.sum())
    first[-_PLAYERS:] = np.arange(_PLAYERS)  # but everyone plays
    second = rng.choice(_PLAYERS, _MATCHES, p=busy / busy.sum())
    second = np.where(first == second, (second + 1) % _PLAYERS, second)
    upset = rng.random(_MATCHES) >= expit(skill[first] - skill[second])
    winner, loser = np.where(upset, second, first), np.where(upset, first, second)
    return pd.DataFrame({"winner": skills.index[winner], "loser": skills.index[loser]})

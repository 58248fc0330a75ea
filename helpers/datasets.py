"""The data that the lessons use, as tidy DataFrames. data/README.md gives each one's origin."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from helpers import course, download, lahman
from helpers.download import DataUnavailableError

__all__ = [
    "DataUnavailableError",
    "atp_2011",
    "batting_seasons",
    "efron_morris",
    "practice_season",
    "practice_skills",
    "robinson_careers",
    "sample_file",
    "spring_training",
]

_DATA = course.ROOT / "data"
_PLAYERS, _MATCHES = 107, 1801  # the size of the real season
_COLOURS = "Amber Azure Coral Golden Indigo Jade Lilac Olive Ruby Silver Violet"
_ANIMALS = "Badger Falcon Gecko Heron Lynx Marmot Otter Panda Walrus Wombat"


def spring_training() -> pd.DataFrame:
    """Return Dominic Smith's and Gavin Cecchini's records: player, period, hits, at_bats."""
    return pd.read_csv(_DATA / "spring_training.csv")


def efron_morris() -> pd.DataFrame:
    """Return 18 players of 1970: player, hits, at_bats (45), later_at_bats, later_average."""
    return pd.read_csv(_DATA / "efron_morris.csv")


def batting_seasons() -> pd.DataFrame:
    """Return major-league batting from 1871 to 2025, one row for each player and season.

    The columns are player_id, player, season, age (on 30 June), hits, at_bats, home_runs,
    strikeouts and walks. Some early ages and strikeouts are unknown (NaN). Pitchers are left out,
    but a player who fielded more often than he pitched, or in 20 games or more, stays in.
    """
    return lahman.seasons().copy()


def sample_file(name: str) -> Path:
    """Return the path of a made-up file: "club_results.csv" or "club_batting.csv"."""
    if name not in (names := sorted(path.name for path in _DATA.glob("club_*"))):
        raise ValueError(f"There is no sample file called {name!r}. Choose from {names}.")
    return _DATA / name


def robinson_careers() -> pd.DataFrame:
    """Return hits and at_bats for careers to 2014 of over 500 at-bats, with no pitching."""
    return lahman.robinson_careers()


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

    content = loadmat(download.tennis_file(), squeeze_me=True)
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

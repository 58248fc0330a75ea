"""The small tables and sample files that come with the course."""

from pathlib import Path

import pandas as pd

from helpers.base import course

_DATA = course.ROOT / "data"


def spring_training() -> pd.DataFrame:
    """Return Dominic Smith's and Gavin Cecchini's records: player, period, hits, at_bats."""
    return pd.read_csv(_DATA / "spring_training.csv")


def efron_morris() -> pd.DataFrame:
    """Return 18 players of 1970: player, hits, at_bats (45), later_at_bats, later_average."""
    return pd.read_csv(_DATA / "efron_morris.csv")


def sample_file(name: str) -> Path:
    """Return the path of a made-up file: "club_results.csv" or "club_batting.csv"."""
    if name not in (names := sorted(path.name for path in _DATA.glob("club_*"))):
        raise ValueError(f"There is no sample file called {name!r}. Choose from {names}.")
    return _DATA / name

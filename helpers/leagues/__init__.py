"""The whole workflow on one file, whichever kind it is. Lesson 13 walks through it."""

from typing import Any

from helpers.leagues.league import League
from helpers.leagues.records import Batters
from helpers.leagues.results import Results
from helpers.readers import read_either
from helpers.readers.files import Source

__all__ = ["League", "analyse"]


def analyse(path: Source, *, seed: int | None = 1, **options: Any) -> League:
    """Read a batting table or a list of results, print what was read, and fit the right model.

    Any `options` go to `read_batting` or `read_matches`.
    """
    data = read_either(path, **options)
    return (
        Batters(data, seed) if "at_bats" in data and "winner" not in data else Results(data, seed)
    )

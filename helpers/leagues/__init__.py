"""The whole workflow on one file, whichever kind it is. Lesson 13 walks through it."""

from typing import Any

import numpy as np

from helpers.batting.beta import Beta
from helpers.leagues.league import League
from helpers.leagues.records import Records
from helpers.leagues.results import Results
from helpers.readers import read_either
from helpers.readers.files import Source

__all__ = ["League", "analyse"]


def analyse(
    path: Source,
    *,
    prior: Beta | None = None,
    prior_sd: float | None = None,
    changing: bool | None = None,
    seed: int | None = 1,
    **options: Any,
) -> League:
    """Read a table of records or a list of results, print what was read, and fit the right model.

    Parameters
    ----------
    path : str, Path or DataFrame
        Hits and at-bats (or any successes and tries), or matches.
    prior : Beta, optional
        For records: every player's prior, in place of one learned from the league.
    prior_sd : float, optional
        For matches: the spread of skills, in place of one learned from the league. Skills are
        then fixed.
    changing : bool, optional
        For matches: True follows skills through time with `track`, and False fixes them with
        `rank`. Left out, `track` is used if it forecasts the later matches clearly better.
    seed : int, optional
        Makes the result repeatable.
    **options
        These go to `read_batting` or `read_matches`.
    """
    if prior is not None and not (isinstance(prior, Beta) and np.ndim(prior.alpha) == 0):
        raise ValueError("prior must be one Beta, such as Beta(1, 1). For matches, use prior_sd=.")
    if changing and prior_sd is not None:
        raise ValueError("prior_sd is for fixed skills. Leave out either it or changing=True.")
    data = read_either(path, **options)
    if "winner" not in data:
        if prior_sd is not None:
            raise ValueError("prior_sd is for matches. For rates, give a prior such as Beta(1, 1).")
        if changing:
            raise ValueError("changing=True is for matches with dates, and this table holds rates.")
        return Records(data, seed, prior)
    if prior is not None:
        raise ValueError("A Beta is a prior for rates. For matches, give one such as prior_sd=1.")
    league = Results(data, seed, prior_sd, changing)
    if not options.get("quiet"):
        print(*(f"- {note}\n" for note in [league.reason, *league.ranking.notes]), sep="", end="")
    return league

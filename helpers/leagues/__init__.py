"""The whole workflow on one file, whichever kind it is. Lesson 13 walks through it."""

from typing import Any

import numpy as np

from helpers.leagues.league import League
from helpers.leagues.records import Batters
from helpers.leagues.results import Results
from helpers.readers import headers, read_batting, read_matches
from helpers.readers.files import Source, open_table

__all__ = ["League", "analyse"]


def analyse(path: Source, *, seed: int | None = 1, **options: Any) -> League:
    """Read a batting table or a list of results, print what was read, and fit the right model.

    Any `options` go to `read_batting` or `read_matches`.
    """
    opening = {
        name: options.pop(name) for name in ("header", "sheet", "encoding") if name in options
    }
    named = [name for value in options.values() for name in np.ravel(value).tolist()]
    table = open_table(path, **opening, named=named)
    told = set(options) - {"quiet"}
    if told & {"player", "hits", "at_bats"} or (not told and table.having(headers.AT_BATS[0])):
        return Batters(read_batting(table, **options), seed)
    if not told and not table.having(headers.OF_RESULTS):
        advice = (
            f"player=..., hits=..., at_bats=... for batting; or, for results, {headers.LAYOUTS}"
        )
        raise table.puzzle("we cannot tell whether the rows are batters or matches", advice)
    return Results(read_matches(table, **options), seed)

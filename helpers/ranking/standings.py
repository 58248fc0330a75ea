"""Summarise draws of skill as a table of players."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.base.types import Floats, Ints, Mask
from helpers.ranking.pairings import Pairings


def summarise(skills: Floats, players: pd.Index, group: Ints, tail: float) -> pd.DataFrame:
    """Return each player's skill and place, with intervals that leave out `tail` on each side.

    `skills` has a row for each draw. Only the players whose `group` is 0 get a place.
    """
    main = group == 0
    centred = skills - skills.mean(axis=1, where=main, keepdims=True)
    for other in range(1, group.max() + 1):
        members = np.flatnonzero(group == other)
        centred[:, members] -= centred[:, members].mean(axis=1, keepdims=True)
    table = pd.DataFrame({"skill": centred.mean(axis=0)}, index=players)
    table["low"], table["high"] = _ends(centred, tail)
    return with_places(table, centred.compress(main, axis=1), main, tail)


def with_places(table: pd.DataFrame, skills: Floats, ranked: Mask, tail: float) -> pd.DataFrame:
    """Add the places of the `ranked` players, given draws of their skills."""
    order = np.argsort(-skills)
    places = np.empty(order.shape, np.int32)
    np.put_along_axis(places, order, np.arange(1, ranked.sum() + 1), axis=1)
    ranks = table["skill"][ranked].rank(ascending=False, method="first").to_frame("rank")
    ranks["rank_low"], ranks["rank_high"] = _ends(places, tail)
    return table.join(ranks.astype(int if ranked.all() else "Int64"))


def with_record(table: pd.DataFrame, pairings: Pairings, group: Ints) -> pd.DataFrame:
    """Add wins and losses, and draws and groups if there are any."""
    table = table.assign(**pairings.record())
    if not table["draws"].any():
        del table["draws"]
    if group.any():
        table["group"] = group + 1
    return table


def _ends(draws: NDArray[Any], tail: float) -> NDArray[Any]:
    return np.sort(draws, axis=0)[[int(tail * len(draws)), -1 - int(tail * len(draws))]]

"""Summarise draws of skill as a table of players."""

import numpy as np
import pandas as pd

from helpers.base.types import Floats, Ints


def summarise(skills: Floats, players: pd.Index, group: Ints, tail: float) -> pd.DataFrame:
    """Return each player's skill and place, with intervals that leave out `tail` on each side.

    `skills` has a row for each draw. Only the players whose `group` is 0 get a place.
    """
    ends = [int(tail * len(skills)), -1 - int(tail * len(skills))]
    main = group == 0
    centred = skills - skills.mean(axis=1, where=main, keepdims=True)
    for other in range(1, group.max() + 1):
        members = np.flatnonzero(group == other)
        centred[:, members] -= centred[:, members].mean(axis=1, keepdims=True)
    table = pd.DataFrame({"skill": centred.mean(axis=0)}, index=players)
    table["low"], table["high"] = np.sort(centred, axis=0)[ends]

    order = np.argsort(-centred.compress(main, axis=1))
    places = np.empty(order.shape, np.int32)
    np.put_along_axis(places, order, np.arange(1, main.sum() + 1), axis=1)
    ranks = table["skill"][main].rank(ascending=False, method="first").to_frame("rank")
    ranks["rank_low"], ranks["rank_high"] = np.sort(places, axis=0)[ends]
    return table.join(ranks.astype(int if main.all() else "Int64"))

"""Look back at some players' skills, in the light of all the matches."""

import numpy as np
import pandas as pd

from helpers.base.threads import blas_threads
from helpers.tracking import dates
from helpers.tracking.filtering import SEATS
from helpers.tracking.model import Model, Settings

MAX_POINTS = 150  # of one career. Dates between them are interpolated


def smooth(model: Model, settings: Settings, players: list[int]) -> list[pd.DataFrame]:
    """Return the mean and SD of each player's skill, on each date that he or she played.

    The filter runs again, and remembers each skill as it passes. No match can reveal a change that
    is common to all players, so the SD is that of a skill less the mean skill of its time.
    """
    schedule, size = model.schedule, len(model.schedule.players)
    played = [np.unique(schedule.day[(schedule.sides == p).any(axis=1)]) for p in players]
    points = sorted(
        (days[k], player)
        for player, days in zip(players, played, strict=True)
        for k in np.unique(np.linspace(0, len(days) - 1, MAX_POINTS).round().astype(int))
    )
    again = model.filter(settings, SEATS, memories=2 * len(points))
    again.reserve(np.arange(min(size, SEATS)), np.array([*players, model.activity]))
    with blas_threads(1):
        for number, (day, player) in enumerate(points):
            again.run(int(schedule.day.searchsorted(day, "right")))
            around, weights = np.flatnonzero(schedule.around(day)), np.zeros(again.size)
            present = around[schedule.debut[around] <= day]
            weights[[player, model.activity]] = 1, model.skills(day, present)[player]
            again.remember(2 * number, weights)
            weights[around] -= 1 / len(around)
            again.remember(2 * number + 1, weights)
        again.run()

    mean, variance = again.belief.mean[again.size :: 2], again.belief.variance[again.size + 1 :: 2]
    (when, who), clock, found = np.array(points).T, model.clock(settings), []
    for player, days in zip(players, played, strict=True):
        wanted, known = (clock[schedule.day.searchsorted(d)] for d in (days, when[who == player]))
        columns = {"skill": mean, "sd": np.sqrt(variance)}
        columns = {name: np.interp(wanted, known, x[who == player]) for name, x in columns.items()}
        found.append(pd.DataFrame(columns, dates.as_dates(days)))
    return found

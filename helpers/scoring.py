"""Score forecasts of matches."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers import validation
from helpers.beta import Beta
from helpers.validation import Floats


def _chances(chance_of_winner: ArrayLike) -> Floats:
    chance = validation.numbers("chance_of_winner", chance_of_winner).ravel()
    validation.require((chance >= 0) & (chance <= 1), "A chance", chance, "must be from 0 to 1")
    return chance


def log_loss(chance_of_winner: ArrayLike) -> float:
    """Return the mean of minus the log of the chance given to each winner. A coin scores .693."""
    return float(-np.log(_chances(chance_of_winner)).mean())


def calibration(chance_of_winner: ArrayLike, bins: int = 10, seed: int | None = 0) -> pd.DataFrame:
    """Group forecasts by size, and compare each group with the share of matches really won.

    `chance_of_winner` holds the chance that was given to each match's winner. Half of the matches,
    picked at random, are turned round and seen from the loser's side: otherwise every outcome would
    be a win. The columns are forecast, happened, its 95% interval (low, high), and matches.
    """
    chance = _chances(chance_of_winner)
    won = np.random.default_rng(seed).random(len(chance)) < 0.5
    sides = pd.DataFrame({"forecast": np.where(won, chance, 1 - chance), "happened": won})
    groups = sides.groupby(np.minimum((sides["forecast"] * bins).astype(int).to_numpy(), bins - 1))
    table = groups.mean().assign(matches=groups.size())
    share = Beta(1, 1).update(groups["happened"].sum(), table["matches"])
    table["low"], table["high"] = share.interval()
    return table

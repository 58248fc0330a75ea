"""Score forecasts of matches."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit, xlogy

from helpers.base import validation
from helpers.base.types import Floats
from helpers.batting.beta import Beta
from helpers.ranking import rank
from helpers.ranking.pairings import number_players

DRAWS = 2000  # for each held-out forecast


def _chances(chance_of_winner: ArrayLike) -> Floats:
    chance = validation.numbers("chance_of_winner", chance_of_winner).ravel()
    validation.require((chance >= 0) & (chance <= 1), "A chance", chance, "must be from 0 to 1")
    return chance


def log_loss(chance_of_winner: ArrayLike, drawn: ArrayLike = False) -> float:
    """Return the mean of minus the log of the chance given to each winner. A coin scores .693.

    A `drawn` match counts as half a win each way.
    """
    chance, won = _chances(chance_of_winner), 1 - np.asarray(drawn) / 2
    return float(-np.mean(xlogy(won, chance) + xlogy(1 - won, 1 - chance)))


def calibration(
    chance_of_winner: ArrayLike, drawn: ArrayLike = False, bins: int = 10, seed: int | None = 0
) -> pd.DataFrame:
    """Group forecasts by size, and compare each group with the share of matches really won.

    `chance_of_winner` holds the chance that was given to each match's winner. Half of the matches,
    picked at random, are turned round and seen from the loser's side: otherwise every outcome would
    be a win. The columns are forecast, happened, matches, and a 95% interval (low, high).
    """
    chance, won = _chances(chance_of_winner), 1 - np.asarray(drawn) / 2
    turned = np.random.default_rng(seed).random(len(chance)) < 0.5
    forecast = np.where(turned, 1 - chance, chance)
    sides = pd.DataFrame({"forecast": forecast, "happened": np.where(turned, 1 - won, won)})
    groups = sides.groupby(np.minimum((forecast * bins).astype(int), bins - 1))
    table, wins = groups.mean().assign(matches=groups.size()), groups["happened"].sum()
    table["low"], table["high"] = Beta(1 + wins, 1 + table["matches"] - wins).interval()
    return table


def cross_validate(matches: pd.DataFrame, folds: int = 10, seed: int | None = None) -> Floats:
    """Return the chance that `rank` gives each winner when that match's fold is held out.

    A match's fold is its row number modulo `folds`. A player with no other matches keeps the prior.
    """
    winner, loser, players = number_players(matches)
    if not 2 <= folds <= len(matches):
        raise ValueError(f"folds must be from 2 to the number of matches, {len(matches):,}.")
    fold, rng = np.arange(len(matches)) % folds, np.random.default_rng(seed)
    chance = np.empty(len(matches))
    for k in range(folds):
        fitted = rank(matches[fold != k], seed=seed)
        skills = rng.normal(size=(len(players), DRAWS))
        draws = fitted.draws.to_numpy().reshape(-1, len(fitted.players))
        skills[players.get_indexer(fitted.players)] = draws[:DRAWS].T
        pairs, spread = np.unique((winner * len(players) + loser)[fold == k], return_inverse=True)
        blocks = (
            np.divmod(block, len(players)) for block in np.array_split(pairs, 1 + len(pairs) // 500)
        )
        means = [expit(skills[a] - skills[b]).mean(axis=1) for a, b in blocks]
        chance[fold == k] = np.concatenate(means)[spread]
    return chance

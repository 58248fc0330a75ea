"""Score forecasts of matches."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import xlogy

from helpers.base import validation
from helpers.base.types import Floats
from helpers.batting.beta import Beta
from helpers.ranking import model, pairings, rank

DRAWS = 2000  # for each held-out forecast


def _read(chance_of_winner: ArrayLike, drawn: ArrayLike) -> tuple[Floats, Floats]:
    """Return the chances, and the share of each match that its winner took."""
    _, (chances, level) = validation.by_label(chance_of_winner=chance_of_winner, drawn=drawn)
    chance = validation.numbers("chance_of_winner", chances).ravel()
    validation.require((chance >= 0) & (chance <= 1), "A chance", chance, "must be from 0 to 1")
    return chance, 1 - np.asarray(level) / 2


def log_loss(chance_of_winner: ArrayLike, drawn: ArrayLike = False) -> float:
    """Return the mean of minus the log of the chance given to each winner. A coin scores .693.

    A `drawn` match counts as half a win each way. To score a draw as an outcome of its own, leave
    `drawn` out and give the chance of whatever happened.
    """
    chance, won = _read(chance_of_winner, drawn)
    return float(-np.mean(xlogy(won, chance) + xlogy(1 - won, 1 - chance)))


def happened(forecasts: pd.DataFrame, drawn: ArrayLike) -> pd.Series:
    """Return the chance given to what happened, from forecasts with columns winner and draw."""
    validation.columns(forecasts, ["winner", "draw"], "forecasts")
    _, (winner, level) = validation.by_label(forecasts=forecasts["winner"], drawn=drawn)
    return pd.Series(np.where(level, forecasts["draw"], winner), forecasts.index, name="chance")


def calibration(
    chance_of_winner: ArrayLike, drawn: ArrayLike = False, bins: int = 10, seed: int | None = 0
) -> pd.DataFrame:
    """Group forecasts by size, and compare each group with the share of matches really won.

    `chance_of_winner` holds the chance that was given to each match's winner. Half of the matches,
    picked at random, are turned round and seen from the loser's side: otherwise every outcome would
    be a win. The columns are forecast, happened, matches, and a 95% interval (low, high).
    """
    chance, won = _read(chance_of_winner, drawn)
    return _grouped((chance, 1 - chance), (won, 1 - won), bins, seed)


def win_calibration(
    forecasts: pd.DataFrame, drawn: ArrayLike, bins: int = 10, seed: int | None = 0
) -> pd.DataFrame:
    """Do as `calibration` does for the forecasts of `held_out` or `track`: a draw is no win."""
    _, (first, level) = validation.by_label(forecasts=forecasts["winner"], drawn=drawn)
    won = 1.0 - np.broadcast_to(level, len(forecasts))
    return _grouped((first, forecasts["loser"]), (won, 0 * won), bins, seed)


def _grouped(
    forecasts: tuple[Floats, Floats], outcomes: tuple[Floats, Floats], bins: int, seed: int | None
) -> pd.DataFrame:
    side = (np.random.default_rng(seed).random(len(forecasts[0])) < 0.5).astype(int)
    forecast = np.choose(side, forecasts)
    seen = pd.DataFrame({"forecast": forecast, "happened": np.choose(side, outcomes)})
    groups = seen.groupby(np.minimum((forecast * bins).astype(int), bins - 1))
    table, wins = groups.mean().assign(matches=groups.size()), groups["happened"].sum()
    table["low"], table["high"] = Beta(1 + wins, 1 + table["matches"] - wins).interval()
    return table


def held_out(
    matches: pd.DataFrame, folds: int = 10, seed: int | None = None, prior_sd: float | None = None
) -> pd.DataFrame:
    """Return the chances that `rank` gives each match when that match's fold is held out.

    The columns are winner, draw and loser. A match's fold is its row number modulo `folds`.
    A player with no other matches keeps the prior.
    """
    winner, loser, players = pairings.number_players(matches)
    home = pairings.at_home(matches, winner, loser, players)
    if folds not in range(2, len(matches) + 1):
        raise ValueError(f"folds must be from 2 to the number of matches, {len(matches):,}.")
    fold, rng = np.arange(len(matches)) % folds, np.random.default_rng(seed)
    shape = len(players), len(players), 3
    fixture = np.ravel_multi_index((winner, loser, home + 1), shape)
    chances = np.empty((len(matches), 3))
    for k in range(folds):
        fitted = rank(matches[fold != k], prior_sd, seed, progress=False)
        spread, advantage, margin = (
            fitted.each(name)[:DRAWS] for name in ("spread", "home_advantage", "margin")
        )
        skills = rng.normal(0, spread, (len(players), DRAWS))
        skills[players.get_indexer(fitted.players)] = fitted.each("skill")[:DRAWS].T
        fixtures, place = np.unique(fixture[fold == k], return_inverse=True)
        blocks = []
        for block in np.array_split(fixtures, 1 + len(fixtures) // 100):
            a, b, venue = np.unravel_index(block, shape)
            lead = skills[a] - skills[b] + (venue[:, None] - 1) * advantage
            blocks.append([each.mean(axis=1) for each in model.chances(lead, margin)])
        chances[fold == k] = np.hstack(blocks).T[place]
    return pd.DataFrame(chances, matches.index, ["winner", "draw", "loser"])


def cross_validate(
    matches: pd.DataFrame, folds: int = 10, seed: int | None = None, prior_sd: float | None = None
) -> Floats:
    """Return the chance that `held_out` gives each winner, with a draw worth half a win."""
    chances = held_out(matches, folds, seed, prior_sd)
    return np.asarray((chances["winner"] + chances["draw"] / 2).clip(0, 1))

"""Forecast a league that we know nothing about, from its own seasons alone.

Each player's true rate wanders about the league's level. Two numbers describe that: the spread
between players, and the persistence of a player's edge from one season to the next. We try a grid
of both, follow every player through the seasons with a Kalman filter, and average the forecasts
by how probable each point of the grid makes the records.

Rates are handled as arcsin(sqrt(rate)), a scale on which n at-bats have variance 1 / (4 n + 2)
whatever the rate is (Anscombe 1948, Biometrika 35, 246-254).
"""

import numpy as np

from helpers.base.types import Floats, Mask
from helpers.batting.beta import Beta

SPREADS = np.geomspace(0.004, 0.5, 28)
PERSISTENCES = np.array([0.5, 0.7, 0.8, 0.87, 0.92, 0.96, 0.99])  # each as probable as the next
LEVEL_DRIFT = 0.01  # the least that a league's level is taken to move between seasons


def next_season(hits: Floats, at_bats: Floats, full: Mask) -> Beta:
    """Return a belief about each player's true rate in the season after these.

    The records have a row for each player and a column for each season, latest first. Only the
    seasons marked `full` have enough players to show the league's level.
    """
    seen, noise = np.arcsin(np.sqrt((hits + 3 / 8) / (at_bats + 3 / 4))), 1 / (4 * at_bats + 2)
    levels, level_variance = _levels(seen, noise, at_bats > 0, full)
    spread, persistence = (grid.reshape(-1, 1) for grid in np.meshgrid(SPREADS, PERSISTENCES))
    edge = np.zeros((len(spread), len(hits)))
    variance, score = edge + spread**2, np.log(spread[:, 0])  # a flat prior on the spread
    for season in reversed(range(hits.shape[1])):
        played, total = at_bats[:, season] > 0, variance + noise[:, season]
        surprise = seen[:, season] - levels[season] - edge
        score -= (np.log(total) + surprise**2 / total) @ played / 2
        gain = played * variance / total
        edge = persistence * (edge + gain * surprise)
        variance = persistence**2 * (1 - gain) * variance + (1 - persistence**2) * spread**2
    weight = np.exp(score - score.max())
    weight /= weight.sum()
    mean = weight @ edge
    doubt = weight @ (variance + (edge - mean) ** 2) + level_variance
    angle = np.clip(levels[0] + mean, 0, np.pi / 2)
    rate = (1 - np.cos(2 * angle) * np.exp(-2 * doubt)) / 2  # the mean of sin(angle) ** 2
    strength = np.maximum(1 / (4 * doubt) - 1, 2)
    return Beta(rate * strength, (1 - rate) * strength)


def _levels(seen: Floats, noise: Floats, played: Mask, full: Mask) -> tuple[Floats, float]:
    """Return the league's level in each season, and how far the next may be from the last."""
    scatter = np.var(seen[played]) - np.mean(noise[played])
    weights = played[:, full] / (noise[:, full] + max(scatter, 0))
    own, error = np.average(seen[:, full], axis=0, weights=weights), 1 / weights.sum(axis=0)
    overall = np.average(own, weights=1 / error)
    drift = max(np.sum((own - overall) ** 2 - error) / max(len(own) - 1, 1), LEVEL_DRIFT**2)
    shrunk = overall + drift / (drift + error) * (own - overall)
    levels = np.interp(np.arange(len(full)), np.flatnonzero(full), shrunk)
    return levels, float(drift + error[0] / 2)

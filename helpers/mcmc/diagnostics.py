"""Have the chains agreed, and how many independent draws are they worth?

Reference: Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), Bayesian Analysis 16, 667-718.
Their step of replacing draws by ranks guards against heavy tails and skew. It is costly, so we
take it only for the variables that need it.
"""

import numpy as np
from scipy.special import ndtri

from helpers.base.types import Array

MAX_R_HAT = 1.01


def diagnose(draws: Array, skewed: int = 0) -> tuple[float, float]:
    """Return the worst R-hat and effective sample size among draws (chain, draw, variable).

    Both the draws and their distances from the mean are tested: location and spread.
    The last `skewed` variables are replaced by the normal scores of their ranks.
    """
    chains, length, size = draws.shape
    halves = draws[:, length % 2 :].reshape(2 * chains, length // 2, size)
    centred = halves - halves.mean(axis=(0, 1))
    for variable in range(size - skewed, size):
        ranks = halves[..., variable].ravel().argsort(stable=True).argsort()
        scores = ndtri((ranks + 5 / 8) / (len(ranks) + 1 / 4))
        centred[..., variable] = scores.reshape(halves.shape[:2])
    r_hats, sizes = zip(_diagnose(np.abs(centred)), _diagnose(centred), strict=True)
    return float(np.max(r_hats)), float(np.min(sizes))


def _diagnose(halves: Array) -> tuple[float, float]:
    chains, length, _ = halves.shape
    means = halves.mean(axis=1, keepdims=True)
    halves -= means

    def covariance(lag: int) -> Array:
        products = np.einsum("cdv,cdv->v", halves[:, lag:], halves[:, : length - lag])
        return products / (chains * length)

    within = covariance(0) * length / (length - 1)
    if not np.all(within > 0):
        return np.inf, 0.0
    total = within * (length - 1) / length + means.var(axis=0, ddof=1)[0]
    # Geyer's rule: add up autocorrelations in pairs for as long as they stay positive and fall.
    pair = 2 - (within - covariance(1)) / total
    time = 2 * pair - 1
    for lag in range(2, length - 1, 2):
        following = 2 - (2 * within - covariance(lag) - covariance(lag + 1)) / total
        pair = np.clip(following, 0, pair)
        time += 2 * pair
        if pair.max() < 0.02 * min(time.max(), 2):  # too small to move the worst case
            break
    return np.sqrt(total / within).max(), chains * length / max(time.max(), 0.1)

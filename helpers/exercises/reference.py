"""The posterior of a small model, worked out without MCMC, for a check to compare a fit with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, special, stats

from helpers.base.types import Floats

Moments = Mapping[str, ArrayLike]  # name: (mean, SD), which are arrays if it has several values
POINTS, TAILS = 2**12, 5  # the points of the integral, and the degrees of freedom of their spread
MIN_ROUNDS, MAX_ROUNDS = 3, 30
FEW, ENOUGH = 100, 1000  # effective points: to learn a shape from, and to stop at


@dataclass(frozen=True)
class Posterior:
    """Points that cover a posterior: a row for each parameter, and a weight for each column."""

    points: Floats
    weights: Floats

    @property
    def is_accurate(self) -> bool:
        """Whether enough points carry weight. They may not, if the posterior has two peaks."""
        return _worth(self.weights) > ENOUGH

    def mean(self, values: ArrayLike) -> Floats:
        """Return the posterior mean of something that has a value at each point."""
        return np.asarray(np.asarray(values, dtype=float) @ self.weights)

    def moments(self, values: ArrayLike, variance: ArrayLike = 0) -> Floats:
        """Return the (mean, SD) of something with these means and variances at the points."""
        mean = self.mean(values)
        square = self.mean((np.asarray(values) - mean[..., None]) ** 2 + np.asarray(variance))
        return np.array([mean, np.sqrt(square)])


def posterior(log_density: Callable[..., Floats], start: ArrayLike) -> Posterior:
    """Integrate by importance sampling, from evenly spread points with heavy tails.

    `log_density` takes an array for each parameter, and each must be free to take any value.
    """

    def at(points: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return np.nan_to_num(log_density(*points), nan=-1e300, neginf=-1e300)

    with np.errstate(all="ignore"):
        peak = optimize.minimize(lambda x: -at(x[:, None])[0], np.asarray(start, dtype=float))
    centre, covariance, size = peak.x, peak.hess_inv, len(peak.x)
    even = stats.qmc.Sobol(size + 1, seed=0).random(POINTS).T
    steps = special.ndtri(even[1:]) / np.sqrt(special.chdtri(TAILS, even[0]) / TAILS)
    thinning = (TAILS + size) / 2 * np.log1p(np.sum(steps**2, axis=0) / TAILS)
    worth = 0.0
    for done in range(1, MAX_ROUNDS + 1):  # each round learns the posterior's shape for the next
        points = centre[:, None] + np.linalg.cholesky(covariance) @ steps
        heights = at(points) + thinning
        shape = weights = special.softmax(heights)
        before, worth = worth, _worth(weights)
        if done >= MIN_ROUNDS and ENOUGH < worth < 1.1 * before:
            break
        while _worth(shape) < FEW:  # the search for the peak went astray, so move part way
            heights /= 2
            shape = special.softmax(heights)
        centre = points @ shape
        covariance = np.atleast_2d(np.cov(points, aweights=shape, ddof=0))
    kept = weights > 1e-12  # the rest are so far out that functions of them may overflow
    return Posterior(points[:, kept], weights[kept])


def _worth(weights: Floats) -> float:
    """Return the effective number of weighted points."""
    return float(1 / (weights @ weights))


def on_grid(height: Callable[[Floats], Floats], low: float = 0, high: float = 1) -> Floats:
    """Return the (mean, SD) of one parameter whose density is in proportion to `height`."""
    grid = low + (high - low) * (np.arange(4000) + 0.5) / 4000
    weights = height(grid) * np.ones_like(grid)
    return Posterior(grid[None], weights / weights.sum()).moments(grid)


def grid_areas(height: Callable[[Floats], Floats], low: float, high: float) -> list[float]:
    """Return the area between two rates as the usual grids give it, with or without each end."""
    areas = []
    for size in (100, 101, 200, 201, 500, 501, 1000, 1001, 2001):
        grid = np.linspace(0, 1, size)
        weights = height(grid) / height(grid).sum()
        for above, below in product([grid > low, grid >= low], [grid < high, grid <= high]):
            areas.append(float(weights[above & below].sum()))
    return areas


def normal(value: ArrayLike, mean: ArrayLike, sd: ArrayLike) -> Floats:
    """Return the log of a Normal density, less its constant."""
    return np.asarray(-(((np.asarray(value) - np.asarray(mean)) / sd) ** 2) / 2 - np.log(sd))


def half_normal(log_value: Floats, sd: float) -> Floats:
    """Return the log density of the logarithm of a HalfNormal parameter, less its constant."""
    return np.asarray(log_value - (np.exp(log_value) / sd) ** 2 / 2)

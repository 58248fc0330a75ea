"""The posterior of the Bradley-Terry model, in coordinates that make it easy to sample.

skill ~ Normal(0, prior_sd), and P(i beats j) = logistic(skill[i] - skill[j]).
The posterior is close to a bell curve. We find that bell, and describe skills by a position `z`
within it, ``skill = centre + shape @ z``, so that `z` is nearly standard normal.

Reference: Bradley and Terry (1952), Biometrika 39, 324-345.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.special import expit

from helpers.base.types import Array, Floats
from helpers.ranking.pairings import Pairings


def fit_bell(
    pairings: Pairings, prior_sd: float, tick: Callable[[], object]
) -> tuple[Floats, Floats]:
    """Return the centre and (upper triangular) shape of a normal curve close to the posterior.

    This is Newton's method, on a logistic curve flattened by the uncertainty in each gap
    (MacKay 1992, Neural Computation 4, 720-736), so it aims at the mean and not at the peak.
    A poor fit would only slow the sampler down: it cannot bias it.
    `tick` is called after each step, so that a progress bar can show signs of life.
    """
    i, j, size = pairings.first, pairings.second, len(pairings.players)
    centre, variance = np.zeros(size), np.zeros(size)
    precision = np.zeros((size, size), order="F")
    for attempt in range(50):
        flatten = (1 + np.pi / 8 * (variance[i] + variance[j])) ** -0.5
        chance = expit(flatten * (centre[i] - centre[j]))
        surprise = pairings.won - pairings.played * chance
        slope = np.bincount(i, surprise, size) - np.bincount(j, surprise, size)
        slope -= centre / prior_sd**2
        curvature = pairings.played * flatten * chance * (1 - chance)
        diagonal = np.bincount(i, curvature, size) + np.bincount(j, curvature, size) + prior_sd**-2
        precision.fill(0)
        precision[i, j] = -curvature
        np.fill_diagonal(precision, diagonal)
        root = linalg.cholesky(precision, overwrite_a=True, check_finite=False)
        step = linalg.cho_solve((root, False), slope, check_finite=False)
        centre += step / max(1, np.abs(step[i] - step[j]).max() / 3)  # a long step can overshoot
        variance = 1 / diagonal
        tick()
        if attempt and np.sum(step * slope) < 0.1:
            break
    return centre, linalg.lapack.dtrtri(root, overwrite_c=True)[0]


class Posterior:
    """The posterior's energy (minus its log density), for many chains at once: a column each."""

    def __init__(self, pairings: Pairings, prior_sd: float, tick: Callable[[], object]) -> None:
        centre, shape = fit_bell(pairings, prior_sd, tick)
        pairs, self.size = len(pairings.played), len(pairings.players)
        # Single precision is twice as fast, but its rounding error grows with the counts.
        busiest = np.sum(list(pairings.record.values()), axis=0).max()
        small = max(np.sqrt(np.sum(pairings.played**2)), busiest * prior_sd) < 50_000
        dtype: Any = np.float32 if small else np.float64
        self.dtype = dtype
        self.centre = centre[:, None].astype(dtype)
        self.shape = shape.astype(dtype, copy=False)
        self.multiply = linalg.get_blas_funcs("trmm", dtype=dtype)
        self.prior_precision = prior_sd**-2
        ends = np.column_stack([pairings.first, pairings.second]).ravel()
        entries = np.tile(np.array([0.5, -0.5], dtype), pairs), ends, 2 * np.arange(pairs + 1)
        self.half_gaps = sparse.csr_array(entries, shape=(pairs, self.size))
        self.played = pairings.played.astype(dtype)
        weighted = entries[0] * self.played.repeat(2), *entries[1:]
        self.per_player = sparse.csc_array(weighted, shape=(self.size, pairs))
        margin = self.half_gaps.T @ (2 * pairings.won - pairings.played)
        self.margin = margin[:, None].astype(dtype)  # each player's wins above an even record
        at_centre = self.half_gaps @ self.centre
        self.baseline = np.abs(at_centre) - np.log1p(np.abs(np.tanh(at_centre)))

    def skills(self, z: Array) -> Array:
        """Turn positions in the bell into skills."""
        return self.multiply(1.0, self.shape, z.T, side=1, trans_a=1).T + self.centre

    def force(self, z: Array) -> Array:
        """Return the downhill slope of the energy, less that of the standard normal."""
        skills = self.skills(z)
        half_gap = self.half_gaps @ skills
        return self._force(z, skills, np.tanh(half_gap, out=half_gap))

    def evaluate(self, z: Array) -> tuple[Array, Floats, Array]:
        """Return the skills at `z`, their energy up to a constant, and the force."""
        skills = self.skills(z)
        half_gap = self.half_gaps @ skills
        edge = np.tanh(half_gap)
        force = self._force(z, skills, edge)
        # Each match costs log cosh(half gap), written so that it cannot overflow.
        cost = np.abs(half_gap, out=half_gap)
        cost -= np.log1p(np.abs(edge, out=edge), out=edge)
        cost -= self.baseline  # keeps the sum small, and so its rounding error
        moved = skills - self.centre
        rest = moved * (0.5 * self.prior_precision * (skills + self.centre) - self.margin)
        energy = np.einsum("p,pc->c", self.played, cost) + rest.sum(axis=0, dtype=float)
        return skills, energy, force

    def _force(self, z: Array, skills: Array, edge: Array) -> Array:
        # `edge` is tanh(gap / 2), which equals P(win) - P(lose).
        slope = self.margin - self.per_player @ edge - self.prior_precision * skills
        return self.multiply(1.0, self.shape, slope.T, side=1, overwrite_b=True).T + z

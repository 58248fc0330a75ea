"""Describe the posterior in coordinates that make it nearly a standard normal.

Given the spread, the posterior is close to a bell curve. We find that bell, and describe the
unknowns by a position `z` within it. A poor fit would only slow the sampler down: the energy is
always that of the true model, so it cannot bias the draws.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg
from scipy.special import expit, ndtri

from helpers.base.types import Array, Floats, Ints
from helpers.ranking.model import SPREAD_PRIOR_SD, Contests, Energy

MAX_STEPS = 50  # of Newton's method. Only lopsided results need many


@dataclass
class Bell:
    """A normal curve: unknowns = centre + shape @ z, at one spread. `shape` is upper triangular."""

    centre: Floats
    shape: Array
    spread: float


def fit_bell(contests: Contests, prior_sd: float | None, tick: Callable[[], object]) -> Bell:
    """Fit a bell to the posterior, at `prior_sd` or else at a likely spread.

    This is Newton's method, on a logistic curve flattened by the uncertainty in each lead
    (MacKay 1992, Neural Computation 4, 720-736), so it aims at the mean and not at the peak.
    `tick` is called after each step, so that a progress bar can show signs of life.
    """
    design, players, spread = contests.design, contests.players, prior_sd or 1.0
    across, weighted = design.T.tocsr(), design.copy()
    centre, variance = np.zeros(contests.size), np.zeros(contests.size)
    centre[-1] = 0.5 * bool(contests.draws)
    precision = np.zeros((contests.size, contests.size), order="F")
    for attempt in range(MAX_STEPS):
        flatten = (1 + np.pi / 8 * (variance[contests.first] + variance[contests.second])) ** -0.5
        chance = expit(flatten * (design @ centre))
        _, extra_slope, extra_curvature = contests.extra_terms(centre)
        slope = across @ (contests.won - contests.played * chance)
        slope += np.append(-centre[:players] / spread**2, extra_slope)
        curvature = contests.played * flatten * chance * (1 - chance)
        weighted.data = design.data * np.repeat(curvature, np.diff(design.indptr))
        (across @ weighted).toarray(out=precision.T)
        diagonal = precision.diagonal() + np.append(np.full(players, spread**-2), extra_curvature)
        np.fill_diagonal(precision, diagonal)
        root = linalg.cholesky(precision, overwrite_a=True, check_finite=False)
        step = linalg.cho_solve((root, False), slope, check_finite=False)
        too_long = np.abs(design @ step).max() / 3  # a long step can overshoot
        centre += step / max(1, too_long, -2 * step[-1] / centre[-1] if contests.draws else 0)
        variance = 1 / diagonal
        tick()
        likely = prior_sd or _likely_spread(centre[:players], variance[:players], spread)
        settled = np.sum(step * slope) < 0.1 and abs(likely / spread - 1) < 0.3 / players**0.5
        if attempt == MAX_STEPS - 1 or (attempt and settled):
            break
        spread = likely
    return Bell(centre, linalg.lapack.dtrtri(root, overwrite_c=True)[0], spread)


def _likely_spread(skills: Floats, variance: Floats, spread: float) -> float:
    """Share the squared skills among the players whom the data, and not the prior, have placed."""
    placed = np.sum(1 - variance / spread**2) + (spread / SPREAD_PRIOR_SD) ** 2
    return float(np.sqrt((np.sum(skills**2) + 0.1) / placed))


def _precision_needed(contests: Contests, spread: float) -> Any:
    """Single precision is twice as fast, but its rounding error grows with the counts."""
    busiest = (abs(contests.design).T @ contests.played)[: contests.players].max()
    small = max(np.sqrt(np.sum(contests.played**2)), busiest * spread) < 50_000
    return np.float32 if small else np.float64


class GivenSpread:
    """The posterior when the spread is known. What it records is the unknowns."""

    def __init__(self, contests: Contests, bell: Bell) -> None:
        self.size, self.dtype = contests.size, _precision_needed(contests, bell.spread)
        self.energy, self.precision = Energy(contests, bell.centre, self.dtype), bell.spread**-2
        self.shape = bell.shape.astype(self.dtype, copy=False)
        self.multiply = linalg.get_blas_funcs("trmm", dtype=self.dtype)

    def evaluate(self, z: Array, with_energy: bool) -> tuple[Array, Any, Array]:
        """See `hamiltonian.Target`."""
        point = self.multiply(1.0, self.shape, z.T, side=1, trans_a=1).T + self.energy.centre
        values, energy, slope = self.energy(point, self.precision, with_energy)
        force = self.multiply(1.0, self.shape, slope.T, side=1, overwrite_b=True).T
        return values, energy, force + z

    def leap(self, z: Array, rng: np.random.Generator) -> tuple[Array, Any]:
        """See `hamiltonian.Target`. With no funnel, there is no better move than staying put."""
        return z, 0.0


class LearnedSpread:
    """The posterior when the spread is unknown. It records the unknowns, and then the spread.

    A smaller spread squeezes the bell, and this makes a funnel. So we turn the bell to the axes
    along which the squeezing acts, and let `z` be a position within the bell *of that spread*.
    The last entry of `z` picks the spread, as a quantile of its approximate posterior.
    """

    def __init__(self, contests: Contests, bell: Bell) -> None:
        self.size, self.dtype = contests.size + 1, _precision_needed(contests, 2 * bell.spread)
        self.energy, self.players = Energy(contests, bell.centre, self.dtype), contests.players
        middle = linalg.solve_triangular(bell.shape, bell.centre, check_finite=False)
        shape = bell.shape.astype(self.dtype if self.players > 1000 else float, copy=False)
        del bell.shape  # with thousands of players, it is large
        skills = shape[: self.players]
        reach, axes = linalg.eigh(
            skills.T @ skills, overwrite_a=True, check_finite=False, driver="evd"
        )
        self.shape, middle = (
            (shape @ axes).astype(self.dtype, copy=False),
            middle.astype(axes.dtype) @ axes,
        )
        # Along each axis the bell's precision is `data + reach / spread**2`.
        reach = reach.clip(0, bell.spread**2)
        data = 1 - reach / bell.spread**2
        self.reach, self.data, self.middle = (
            x[:, None].astype(self.dtype) for x in (reach, data, middle)
        )
        self.knots, self.log_spreads = self._quantiles(bell.spread)
        self.steps = np.diff(self.log_spreads) / np.diff(self.knots)
        self.bends = np.gradient(np.log(self.steps), self.knots[1:])
        self.bends[[0, -1]] = 0

    def _lowest(self, near: float) -> float:
        """Return a log spread below which the results are far too improbable.

        Where results are lopsided the bell is nearly flat, and cannot see that small spreads are
        ruled out. So we ask the true model, at the middle of each spread's bell.
        """
        logs = np.log(near) - np.append(0, np.geomspace(0.2, 16, 15))
        precision = np.exp(-2 * logs).astype(self.dtype)
        squeezed = self.data + self.reach * precision
        energy = self.energy(self.shape @ (self.middle / squeezed), precision, True)[1]
        energy += np.log(squeezed).sum(axis=0) / 2 + (self.players - 1) * logs
        energy += 1 / (2 * precision * SPREAD_PRIOR_SD**2)
        return float(max(logs[energy > energy[0] + 30], default=logs[-1]))

    def _quantiles(self, near: float) -> tuple[Floats, Floats]:
        """Return points of a standard normal, and the log spreads at the same quantiles."""
        low, high = self._lowest(near), np.log(near + 8 * SPREAD_PRIOR_SD)
        for _ in range(3):  # zoom in on the region that matters
            logs = np.linspace(low, high, 120)
            precision = self.data + self.reach * np.exp(-2 * logs)
            score = (
                np.sum(self.middle.astype(float) ** 2 / precision - np.log(precision), axis=0) / 2
            )
            score -= (self.players - 1) * logs + np.exp(2 * logs) / (2 * SPREAD_PRIOR_SD**2)
            likely = np.flatnonzero(score > score.max() - 14)
            low, high = logs[max(likely[0] - 1, 0)], logs[min(likely[-1] + 1, len(logs) - 1)]
        weight = np.exp(score - score.max()) + 1e-9
        knots = ndtri((weight.cumsum() - weight / 2) / weight.sum())
        smooth = np.abs(knots) < 3.5  # further out the grid's edge shows, so we go on straight
        return knots[smooth], logs[smooth]

    def _spread(self, z: Array) -> tuple[Ints, Floats, Floats]:
        """Return the piece of the quantile curve that `z` is on, its slope, and the log spread."""
        piece = self.knots[1:-1].searchsorted(z[-1])  # the end pieces run on for ever
        step = self.steps[piece]
        return (
            piece,
            step,
            (self.log_spreads[piece] + step * (z[-1] - self.knots[piece])).clip(-25, 25),
        )

    def leap(self, z: Array, rng: np.random.Generator) -> tuple[Array, Any]:
        """Stretch the spread and all the unknowns together.

        Where there are no upsets, as in a knock-out, the skills grow with the spread far more than
        the bell expects, and ordinary moves creep.
        """
        _, step, old = self._spread(z)
        change = rng.normal(0, 6 / np.sqrt(self.size), len(old))
        new = old + change
        piece = self.log_spreads[1:-1].searchsorted(new)
        last = self.knots[piece] + (new - self.log_spreads[piece]) / self.steps[piece]
        before, after = ((self.data + self.reach * np.exp(-2 * x)) ** -0.5 for x in (old, new))
        place = np.exp(change) * (self.middle * before**2 + z[:-1] * before)
        moved = np.vstack([place / after - self.middle * after, last]).astype(self.dtype)
        return moved, np.sum(change + np.log(before / after), axis=0) + np.log(
            step / self.steps[piece]
        )

    def evaluate(self, z: Array, with_energy: bool) -> tuple[Array, Any, Array]:
        """See `hamiltonian.Target`."""
        piece, step, log_spread = self._spread(z)
        precision = np.exp(-2 * log_spread).astype(self.dtype)
        squeeze = self.reach * precision
        variance = 1 / (self.data + squeeze)
        sd = np.sqrt(variance)
        mean, offset = self.middle * variance, z[:-1] * sd
        values, energy, slope = self.energy(self.shape @ (mean + offset), precision, with_energy)

        along, force = self.shape.T @ slope, np.empty_like(z)
        force[:-1] = along * sd
        skills, prior = values[: self.players], 1 / (precision * SPREAD_PRIOR_SD**2)
        moved = np.einsum("vc,vc->c", squeeze * variance, along * (2 * mean + offset) + 1)
        direct = precision * np.einsum("vc,vc->c", skills, skills) - (self.players - 1) - prior
        force[-1] = step * (moved + direct) + self.bends[piece]
        if with_energy:  # the priors' other terms, less the log of the volume that `z` stands for
            volume = np.log(sd).sum(axis=0, dtype=float) + np.log(step)
            energy += (self.players - 1) * log_spread + prior / 2 - volume
            values = np.vstack([values, precision**-0.5])
        return values, energy, force + z

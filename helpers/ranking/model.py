"""The Bradley-Terry model, with home advantage and draws.

    skill ~ Normal(0, spread)       spread ~ HalfNormal(2), unless it is given
    lead = skill[i] - skill[j] + home advantage, if i is at home
    P(i wins) = logistic(lead - margin),  P(j wins) = logistic(-lead - margin)

What is left over is the chance of a draw. The home advantage has the prior Normal(0, 1). Equal
players draw with chance tanh(margin / 2), which has a flat prior. If no match was drawn the margin
is 0, and if none had a home side so is the advantage.

References: Bradley and Terry (1952), Biometrika 39, 324-345; Rao and Kupper (1967), JASA 62,
194-204, for the margin.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

from helpers.base.types import Array, Floats
from helpers.ranking.pairings import Pairings

SPREAD_PRIOR_SD = 2.0
HOME_PRIOR_SD = 1.0


def chances(lead: Floats, margin: Floats | float) -> tuple[Floats, Floats, Floats]:
    """Return the chances of a win, a draw and a loss."""
    win, loss = expit(lead - margin), expit(-lead - margin)
    return win, expit(lead + margin) - win, loss


class Contests:
    """The matches as a logistic regression: `won` of `played`, with logit `design @ unknowns`.

    The unknowns are the skills, then any home advantage, then any margin. The chance of a draw
    equals P(i wins) P(j wins) (exp(2 margin) - 1), so it enters as a win for each side.
    """

    def __init__(self, pairings: Pairings) -> None:
        self.players, self.draws = len(pairings.players), float(pairings.drawn.sum())
        self.extras = ["home_advantage"] * bool(pairings.home.any()) + ["margin"] * bool(self.draws)
        self.size = self.players + len(self.extras)
        self.won, self.played = pairings.won, pairings.played
        row, side = np.arange(len(self.won)), np.ones(len(self.won))
        if self.draws:
            won = np.column_stack([pairings.won, pairings.lost]) + pairings.drawn[:, None]
            row, lost = np.nonzero(won)
            self.won = self.played = won[row, lost]
            side = np.where(lost, -1.0, 1.0)
        self.first, self.second = pairings.first[row], pairings.second[row]
        terms = {"home_advantage": side * pairings.home[row], "margin": -np.ones(len(row))}
        entries = np.column_stack([side, -side, *(terms[name] for name in self.extras)])
        extra_columns = np.tile(np.arange(self.players, self.size), (len(row), 1))
        columns = np.column_stack([self.first, self.second, extra_columns]).astype(np.int32)
        starts = np.arange(len(row) + 1, dtype=np.int32) * np.int32(columns.shape[1])
        shape = len(row), self.size
        self.design = sparse.csr_array((entries.ravel(), columns.ravel(), starts), shape=shape)
        self.design.eliminate_zeros()

    def extra_terms(self, values: Array) -> tuple[Any, Any, Any]:
        """Return the energy, downhill slope and curvature of all that is not in the regression.

        That is the priors of the extras (the margin's on a log scale) and the factor for draws.
        """
        extras = values[self.players :].astype(float)
        energy, slope = extras**2 / (2 * HOME_PRIOR_SD**2), -extras / HOME_PRIOR_SD**2
        curvature = np.full_like(extras, HOME_PRIOR_SD**-2)
        if self.draws:
            margin = extras[-1]
            part, equals = -np.expm1(-2 * margin), np.tanh(margin / 2)
            prior = margin + 2 * np.log1p(np.exp(-margin)) - np.log(margin)
            energy[-1] = prior - self.draws * (2 * margin + np.log(part))
            slope[-1] = 2 * self.draws / part - equals + 1 / margin
            curvature[-1] = 4 * self.draws * (1 - part) / part**2 + (1 - equals**2) / 2 + margin**-2
        return energy.sum(axis=0), slope, curvature


class Energy:
    """Minus the log of the posterior density, for many chains at once: a column each.

    The margin must stay positive, so what moves is a logarithm of it, scaled to agree with the
    margin itself near `centre`.
    """

    def __init__(self, contests: Contests, centre: Floats, dtype: Any) -> None:
        self.contests, self.centre = contests, centre[:, None].astype(dtype)
        self.half = (contests.design / 2).astype(dtype)
        self.played = contests.played.astype(dtype)
        self.gather = (sparse.diags_array(self.played) @ self.half).T
        surplus = contests.design.T @ (contests.won - contests.played / 2)
        self.surplus = surplus[:, None].astype(dtype)  # wins above an even record
        at_centre = self.half @ self.centre
        self.baseline = np.abs(at_centre) - np.log1p(np.abs(np.tanh(at_centre)))

    def __call__(self, point: Array, precision: Any, with_energy: bool) -> tuple[Array, Any, Array]:
        """Return the unknowns, their energy up to a constant, and its downhill slope at `point`.

        `precision` is 1 / spread**2. The array `point` is used up.
        """
        contests, values, skills = self.contests, point, point[: self.contests.players]
        if contests.draws:
            stretch = np.exp(np.clip(point[-1] / self.centre[-1] - 1, -30, 30))
            values[-1] = self.centre[-1] * stretch
        half = self.half @ values
        edge = np.tanh(half, out=None if with_energy else half)  # P(success) - P(failure)
        slope = self.surplus - self.gather @ edge
        slope[: contests.players] -= precision * skills
        energy: Any = 0.0
        if contests.extras:
            energy, extra_slope, _ = contests.extra_terms(values)
            slope[contests.players :] += extra_slope
        if contests.draws:
            slope[-1] *= stretch
        if with_energy:
            # Each trial costs log cosh(half the logit), written so that it cannot overflow.
            cost = np.abs(half, out=half)
            cost -= np.log1p(np.abs(edge, out=edge), out=edge)
            cost -= self.baseline  # keeps the sum small, and so its rounding error
            rest = self.surplus * (self.centre - values)
            rest[: contests.players] += 0.5 * precision * skills**2
            energy = (
                energy + np.einsum("p,pc->c", self.played, cost) + rest.sum(axis=0, dtype=float)
            )
        return values, energy, slope

"""Turn a belief about the lead into chances, adjusted so that earlier forecasts were calibrated."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, ndtr

from helpers.base.types import Floats, Ints
from helpers.tracking.model import NOISE, Model
from helpers.tracking.schedule import FadingSum, Schedule
from helpers.tracking.state import Predictions

# The prior SDs of the adjustments: to the lead, its variance and the margin, all on a log scale;
# to the margin for each SD of tempo; and to the log-odds of a fluke.
PRIOR_SDS = np.array([0.1, 0.5, 0.2, 0.1, 1.0])
FLUKE = -6.0  # the usual log-odds that a match goes either way, whoever is playing
TEMPO_YEARS, TEMPO_MATCHES = 8, 15  # a tempo's memory, and the matches that its prior is worth


class Tempo:
    """How much more scoring two players' matches have had than others. More means fewer draws."""

    def __init__(self, schedule: Schedule, known: int) -> None:
        scored = np.isfinite(schedule.total)
        total = np.sqrt(np.where(scored, np.abs(schedule.total), 0))
        league = np.zeros((len(schedule), 1), np.intp)
        points, matches = (
            FadingSum(schedule, league, each, years=2).before(league[:, 0], schedule.day)
            for each in (total, scored)
        )
        excess = np.where(scored & (matches > 0), total - points / matches.clip(1e-300), 0)
        self._sums = [
            FadingSum(schedule, schedule.sides, each, TEMPO_YEARS) for each in (excess, scored)
        ]
        self._sd = 1.0
        self.each = self.of(schedule.sides, schedule.day[:, None])
        self._sd = float(self.each[:known].std()) or np.inf
        self.each /= self._sd

    def of(self, sides: Ints, day: Ints | int) -> Floats:
        """Return the tempo of each pair before `day`, in SDs of those that were learned from."""
        excess, matches = (total.before(sides, day) for total in self._sums)
        return np.asarray((excess / (matches + TEMPO_MATCHES)).sum(axis=1) / self._sd)


class Odds:
    """The adjustments that best forecast some results. `loss` is minus their log probability."""

    def __init__(self, leads: Predictions, tempo: Floats, model: Model, margin: float) -> None:
        self._margin, known = margin, slice(model.known)
        result, weight = model.schedule.result[known], model.schedule.relevance(model.known)
        lead = np.where(result < 0, -1, 1) * leads.mean[known]  # as the winner sees it
        facts = lead, leads.variance[known], tempo[known]

        def loss(x: Floats) -> float:
            self._adjustments = x * PRIOR_SDS
            win, draw, _ = self.chances(*facts)
            return float(x @ x / 2 - weight @ np.log(np.where(result, win, draw) + 1e-300))

        scale = np.sqrt(len(result))
        best = minimize(lambda x: loss(x) / scale, 0 * PRIOR_SDS, method="SLSQP", tol=0.01 / scale)
        self.loss = loss(best.x)

    def chances(
        self, lead: Floats, variance: Floats, tempo: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Return the chances of a win, a draw and a loss, given a lead's mean and variance."""
        stretch, doubt, widen, by_tempo, flukes = self._adjustments
        sd, fluke = np.sqrt(NOISE**2 + np.exp(doubt) * variance), expit(FLUKE + flukes)
        edge = np.exp(stretch) * np.abs(lead) / sd
        margin = self._margin * np.exp(widen + by_tempo * tempo) / sd
        upset, no_win = ndtr(-margin - edge), ndtr(margin - edge)
        favourite, outsider = ((1 - fluke) * each + fluke / 2 for each in (1 - no_win, upset))
        draw, ahead = (1 - fluke) * (no_win - upset), lead > 0
        return np.where(ahead, favourite, outsider), draw, np.where(ahead, outsider, favourite)

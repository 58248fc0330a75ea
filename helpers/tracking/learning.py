"""Learn a league's settings: those under which its results, one after another, were likeliest."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import least_squares
from scipy.special import expit, logit, ndtri

from helpers.base.types import Floats
from helpers.tracking.model import Model, Settings, cut_below
from helpers.tracking.state import Predictions

FEW_PLAYERS, FEW_SEATS = 12, 32


@dataclass(frozen=True)
class Learned:
    """A belief about some settings. Each lies between two bounds, and its logit there is normal."""

    names: list[str]
    lowest: Floats
    highest: Floats
    centre: Floats
    sd: Floats

    @property
    def settings(self) -> Settings:
        """The likeliest settings."""
        return self.at(0.0)

    def quantile(self, share: float) -> Settings:
        """Return that quantile of each setting."""
        return self.at(ndtri(share))

    def at(self, z: Floats | float) -> Settings:
        """Return the settings that lie so many SDs from the centre."""
        values = self.lowest + (self.highest - self.lowest) * expit(self.centre + self.sd * z)
        return Settings(**dict(zip(self.names, values.tolist(), strict=True)))


def prior(model: Model, scores: bool, changing: bool) -> Learned:
    """Return the priors of the settings that this league has any use for."""
    schedule, known = model.schedule, model.known
    drawn = schedule.result == 0
    margin = float(cut_below((drawn[:known].sum() + 0.5) / (known + 1)))
    newcomers = schedule.debut[schedule.sides[:known].max()] > schedule.day[0] + 90
    years, breaks = schedule.years(schedule.day[:known]), schedule.breaks[:known]
    seasons = breaks[-1] > breaks[years.searchsorted(years[-1] - 3)]  # in the last three years
    table = {  # whether it is used; its lowest value, median and highest; and the SD of its logit
        "spread": (True, 0, 0.8, 20, 0.8),
        "drift": (changing, 0, 0.3, 50, 1.2),
        "pull": (changing, 0, 0.05, 50, 1.5),
        "off_season": (changing and seasons, 0, 0.4, 5, 1.5),
        "newcomer_start": (newcomers, -20, 0, 20, 0.1),
        "newcomer_spread": (newcomers, 0.5, 1, 10, 1.0),
        "own_home": (schedule.home.any(), 0, 0.1, 5, 0.7),
        "by_spread": (schedule.by is not None, 0, 0.3, 10, 0.8),
        "margin": (drawn.any(), 0, margin, 50, 1.0),
        "score_scale": (scores, 0, 1.1, 20, 0.5),
    }
    rows = {name: row for name, (used, *row) in table.items() if used}
    lowest, median, highest, sd = np.array(list(rows.values()), float).T
    return Learned(list(rows), lowest, highest, logit((median - lowest) / (highest - lowest)), sd)


def learn(model: Model, prior: Learned, tick: Callable[[], object]) -> tuple[Learned, Predictions]:
    """Return the posterior of the settings, and the predictions at its peak.

    This takes about a hundred passes through the known matches, so they ignore covariances.
    Among only a few players that would be far out, and keeping them costs little.
    """
    weight = model.schedule.relevance(model.known)
    seats = FEW_SEATS if model.schedule.sides[: model.known].max() < FEW_PLAYERS else 0

    def predict(z: Floats) -> Predictions:
        tick()
        return model.filter(prior.at(z), seats, model.known).run().predictions

    def residuals(z: Floats) -> Floats:
        """Half the sum of their squares is minus the log of the posterior, and a constant."""
        return np.append(np.sqrt(weight * (0.01 - 2 * np.log(predict(z).chance))), z)

    best = least_squares(residuals, 0 * prior.sd, method="lm", ftol=0.1 / (model.known + 100))
    slopes = (best.jac * best.fun[:, None])[: model.known]  # of each match's log chance
    sd = np.sqrt(np.linalg.inv(slopes.T @ slopes + np.eye(len(best.x))).diagonal())
    return replace(prior, centre=prior.centre + prior.sd * best.x, sd=prior.sd * sd), predict(
        best.x
    )

"""Learn a prior from a whole league: empirical Bayes."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import digamma, expit, gammaln, logit

from helpers import validation
from helpers.beta import Beta
from helpers.validation import Floats

MAX_STRENGTH = 1e6


def fit_prior(hits: ArrayLike, at_bats: ArrayLike) -> Beta:
    """Return the Beta that makes a league's records most probable.

    This is beta-binomial maximum likelihood. Players with no at-bats are ignored. When players
    differ less than luck alone would make them, the likelihood has no peak, so the prior's strength
    is capped at the league's total at-bats (all the evidence there is), and at a million.

    Raises
    ------
    ValueError
        If the records cannot show how much players differ. The message says why.
    """
    from scipy.optimize import minimize

    h, n = (values.ravel() for values in validation.record(hits, at_bats))
    h, n = h[n > 0], n[n > 0]
    _require_evidence(h, n)
    # The likelihood is three sums, over hits, outs and at-bats, whose values repeat a lot.
    tallies = [np.unique(values, return_counts=True) for values in (h, n - h, n)]
    count = np.concatenate([values for values, _ in tallies])
    part = np.repeat([0, 1, 2], [len(values) for values, _ in tallies])
    weight = np.concatenate([times for _, times in tallies]) * np.where(part == 2, -1, 1) / len(n)

    def loss(point: Floats) -> tuple[float, Floats]:
        mean, strength = expit(point[0]), np.exp(point[1])
        size = strength * np.array([mean, expit(-point[0]), 1])
        value = np.sum(weight * (gammaln(size[part] + count) - gammaln(size)[part]))
        terms = weight * (digamma(size[part] + count) - digamma(size)[part])
        slope = np.bincount(part, terms) * size
        return -value, -np.array([slope[0] * (1 - mean) - slope[1] * mean, slope.sum()])

    limits = np.log([1e-4, min(n.sum(), MAX_STRENGTH)])
    centre = logit(h.sum() / n.sum())
    starts = [np.array([centre, log_strength]) for log_strength in np.linspace(0, limits[1], 5)]
    best = minimize(
        loss,
        min(starts, key=lambda point: loss(point)[0]),
        jac=True,
        method="SLSQP",
        bounds=[(-30, 30), limits],
        tol=1e-13,
    ).x
    return Beta(np.exp(best[1]) * expit(best[0]), np.exp(best[1]) * expit(-best[0]))


def _require_evidence(hits: Floats, at_bats: Floats) -> None:
    if len(at_bats) < 2:
        reason = "it takes at least two players with an at-bat to see how much players differ"
    elif not hits.any():
        reason = "there are no hits at all, so the best fit says that nobody ever gets one"
    elif np.all(hits == at_bats):
        reason = "there are no outs at all, so the best fit says that nobody ever makes one"
    elif np.all((hits == 0) | (hits == at_bats)):
        reason = "no player has both a hit and an out, so luck cannot be told from skill"
    else:
        return
    raise ValueError(
        f"No prior can be fitted: {reason}. Add more records, or choose a Beta yourself."
    )

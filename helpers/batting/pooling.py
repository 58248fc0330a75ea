"""Learn a prior from a whole league: empirical Bayes, and the hierarchical model."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import digamma, expit, gammaln, logit

from helpers.base import validation
from helpers.base.types import Floats
from helpers.batting.beta import Beta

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
    count, part, weight = _tally(h, n)
    weight = weight / len(n)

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


def plausible_priors(hits: ArrayLike, at_bats: ArrayLike, size: int = 400) -> Beta:
    """Return `size` league priors that together stand for the hierarchical model's posterior.

    A small league leaves its prior in doubt, which `fit_prior` ignores. With only two unknowns,
    a grid will do. The league's mean and 1 / sqrt(strength) have flat priors, as in Gelman and
    others, *Bayesian Data Analysis*, section 5.3; the strength is from 2 to a million.
    """
    count, part, weight = _tally(*(values.ravel() for values in validation.record(hits, at_bats)))
    lowest, highest = np.array([-12, np.log(2)]), np.array([12, np.log(MAX_STRENGTH)])
    low, high = lowest, highest
    for _ in range(30):  # zoom in on the region that matters
        points = np.stack(np.meshgrid(*np.linspace(low, high, 41).T), axis=-1).reshape(-1, 2)
        mean, strength = expit(points[:, 0]), np.exp(points[:, 1])
        sizes = np.column_stack([mean * strength, (1 - mean) * strength, strength])
        score = np.sum(weight * (gammaln(sizes[:, part] + count) - gammaln(sizes)[:, part]), axis=1)
        score += np.log(mean * (1 - mean)) - points[:, 1] / 2
        likely, step = points[score > score.max() - 9], (high - low) / 40
        least, most = likely.min(axis=0), likely.max(axis=0)
        # Where that region runs off the grid, the last zoom went too far: back out.
        wider = np.array([least == low, most == high]) & np.array([low > lowest, high < highest])
        if np.all(most - least > 20 * step) and not wider.any():
            break
        margin = np.where(wider, 20, 2) * step
        low, high = np.maximum(lowest, least - margin[0]), np.minimum(highest, most + margin[1])
    below = np.exp(score - score.max()).cumsum()
    chosen = below.searchsorted(below[-1] * (np.arange(size) + 0.5) / size)
    return Beta(sizes[chosen, 0], sizes[chosen, 1])


def pooled(priors: Beta, hits: ArrayLike, at_bats: ArrayLike) -> Beta:
    """Return each player's posterior, averaged over `priors`, as the Beta of that mean and SD."""
    h, n = validation.record(hits, at_bats)
    mean, square = np.zeros_like(h), np.zeros_like(h)
    for alpha, strength in zip(priors.alpha, priors.strength, strict=True):
        share = (alpha + h) / (strength + n)
        mean += share / len(priors.alpha)
        square += share * (alpha + h + 1) / (strength + n + 1) / len(priors.alpha)
    worth = (mean - square) / (square - mean**2)
    return Beta(mean * worth, (1 - mean) * worth)


def _tally(hits: Floats, at_bats: Floats) -> tuple[Floats, NDArray[np.intp], Floats]:
    """The likelihood is three sums, over hits, outs and at-bats, whose values repeat a lot.

    Return the distinct values, which sum each is in (0, 1 or 2), and its signed weight there.
    """
    tallies = [np.unique(values, return_counts=True) for values in (hits, at_bats - hits, at_bats)]
    part = np.repeat([0, 1, 2], [len(values) for values, _ in tallies])
    count, times = np.concatenate(tallies, axis=1)
    return count, part, times * np.where(part == 2, -1, 1)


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

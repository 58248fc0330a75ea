"""Bayesian updating by simulation."""

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers.base import validation
from helpers.base.types import Floats

BLOCK = 32_768  # draws handled at a time: few enough to stay in the processor's cache


def rejection_sample(
    prior_draws: ArrayLike, hits: int, at_bats: int, seed: int | None = None
) -> Floats:
    """Return the prior draws that reproduce the record, which are draws from the posterior.

    Playing out the at-bats and keeping the matches keeps each draw with its binomial probability.
    We use that probability directly, which gives the same distribution and is quicker.

    Parameters
    ----------
    prior_draws : array of float
        Possible true averages, each from 0 to 1.
    hits, at_bats : int
        The record that was seen.
    seed : int, optional
        Makes the result repeatable. It is safe to reuse the seed that made `prior_draws`.

    References
    ----------
    Rubin (1984), Annals of Statistics 12, 1151-1172, section 3.1.
    """
    draws = validation.numbers("prior_draws", prior_draws)
    if draws.ndim != 1 or not draws.size:
        raise ValueError("prior_draws must be a list of many possible averages, such as 20,000.")
    rule = "must hold batting averages from 0 to 1"
    validation.require((draws >= 0) & (draws <= 1), "prior_draws", draws, rule)
    h, n = (validation.single("The record", x) for x in validation.record(hits, at_bats))
    log_ways = math.lgamma(n + 1) - math.lgamma(h + 1) - math.lgamma(n - h + 1)
    # A stream of its own: default_rng(seed) would replay the numbers that made a uniform prior.
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[1984]))
    kept = []
    for start in range(0, draws.size, BLOCK):
        rate = draws[start : start + BLOCK]
        with np.errstate(divide="ignore"):  # log(0) is minus infinity: such a draw is never kept
            log_hits = h * np.log(rate) if h else 0
            log_outs = (n - h) * np.log(1 - rate) if n > h else 0
        kept.append(rate.compress(rng.random(rate.size) < np.exp(log_ways + log_hits + log_outs)))
    posterior = np.concatenate(kept)
    if not posterior.size:
        raise ValueError(
            f"No draws were kept: none of the {draws.size:,} gave exactly {h:,.0f} for {n:,.0f}. "
            "Use more draws, or get the exact answer from Beta(...).update(hits, at_bats)."
        )
    return posterior

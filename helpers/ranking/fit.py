"""Fit the ranking: check the input, set up the model and run the sampler."""

import numpy as np
import pandas as pd
from tqdm import tqdm

from helpers.base import validation
from helpers.base.threads import blas_threads
from helpers.mcmc import hamiltonian
from helpers.ranking import bell
from helpers.ranking.model import Contests
from helpers.ranking.pairings import summarise
from helpers.ranking.result import Ranking

PRIOR_SD_RANGE = (0.001, 100.0)
THREADS_FROM = 3000  # players


def rank(
    matches: pd.DataFrame,
    prior_sd: float | None = None,
    seed: int | None = None,
    *,
    progress: bool = True,
) -> Ranking:
    """Infer every player's skill from who beat whom, by exact MCMC.

    The model is skill ~ Normal(0, spread) and P(i beats j) = logistic(skill_i - skill_j). It
    learns the spread and, where the matches have them, a home advantage and a rate of draws.

    Parameters
    ----------
    matches : pandas.DataFrame
        One row for each match, with columns `winner` and `loser` (text or integers). An optional
        column `drawn` marks draws. An optional column `home` names the side at home, and is
        missing on neutral ground. At most 8,000 players and 5,000,000 matches.
    prior_sd : float, optional
        Fixes the spread of skills, from 0.001 to 100, in place of learning it.
    seed : int, optional
        Makes the draws repeatable.
    progress : bool
        Show a progress bar if a large league takes more than two seconds.

    Raises
    ------
    ValueError
        For bad input, or (as ConvergenceError) if more work does not make the chains agree.
    """
    if prior_sd is not None:
        prior_sd = validation.single("prior_sd", validation.positive("prior_sd", prior_sd))
        lowest, highest = PRIOR_SD_RANGE
        if not lowest <= prior_sd <= highest:
            raise ValueError(f"prior_sd must be from {lowest:g} to {highest:g}, not {prior_sd:g}.")
    pairings = summarise(matches)
    contests = Contests(pairings)
    # In a small league extra chains cost almost nothing: the time goes on Python, not arithmetic.
    size = contests.players
    chains = 128 if size <= 16 else 64 if size <= 64 else 32 if size <= 500 else 16
    threads = blas_threads(1 if size < THREADS_FROM else None)
    quiet = not progress or (size <= 500 and len(contests.played) <= 5000)
    with threads, tqdm(desc="Ranking", total=hamiltonian.LENGTH, delay=2, disable=quiet) as bar:

        def report(done: int, planned: int) -> None:
            bar.total = planned
            bar.update(done - bar.n)

        kind = bell.LearnedSpread if prior_sd is None else bell.GivenSpread
        posterior = kind(contests, bell.fit_bell(contests, prior_sd, lambda: bar.update(0)))
        learned = contests.extras + ["spread"] * (prior_sd is None)
        rng = np.random.default_rng(seed)
        sample = hamiltonian.sample(posterior, chains, rng, report, skewed=len(learned))
    return Ranking(pairings, sample, learned, prior_sd)

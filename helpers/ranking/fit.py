"""Fit the ranking: check the input, set up the model and run the sampler."""

from functools import cache

import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from helpers.base import validation
from helpers.mcmc import hamiltonian
from helpers.ranking.model import Posterior
from helpers.ranking.pairings import summarise
from helpers.ranking.result import Ranking

SMALL_LEAGUE = 500  # players
PRIOR_SD_RANGE = (0.001, 100.0)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController()


def rank(
    matches: pd.DataFrame, prior_sd: float = 1.0, seed: int | None = None, *, progress: bool = True
) -> Ranking:
    """Infer every player's skill from who beat whom, by exact MCMC.

    The model is skill ~ Normal(0, prior_sd) and P(i beats j) = logistic(skill_i - skill_j).

    Parameters
    ----------
    matches : pandas.DataFrame
        One row for each match, with columns `winner` and `loser` (text or integers). Where an
        optional column `drawn` is true, the match counts as half a win each way.
        At most 8,000 players and 5,000,000 matches.
    prior_sd : float
        How far apart skills are expected to lie, from 0.001 to 100.
    seed : int, optional
        Makes the draws repeatable.
    progress : bool
        Show a progress bar if a large league takes more than two seconds.

    Raises
    ------
    ValueError
        For bad input, or (as ConvergenceError) if more work does not make the chains agree.
    """
    prior_sd = validation.single("prior_sd", validation.positive("prior_sd", prior_sd))
    lowest, highest = PRIOR_SD_RANGE
    if not lowest <= prior_sd <= highest:
        raise ValueError(f"prior_sd must be from {lowest:g} to {highest:g}, not {prior_sd:g}.")
    pairings = summarise(matches)
    # In a small league extra chains cost almost nothing: the time goes on Python, not arithmetic.
    size = len(pairings.players)
    chains = 128 if size <= 16 else 64 if size <= 64 else 32 if size <= SMALL_LEAGUE else 16
    # Threads do not speed up small matrices, and on a busy computer they slow them a hundredfold.
    threads = _blas().limit(limits=1 if size <= SMALL_LEAGUE else None, user_api="blas")
    quiet = not progress or (size <= SMALL_LEAGUE and len(pairings.played) <= 5000)
    with threads, tqdm(desc="Ranking", total=hamiltonian.LENGTH, delay=2, disable=quiet) as bar:

        def report(done: int, planned: int) -> None:
            bar.total = planned
            bar.update(done - bar.n)

        posterior = Posterior(pairings, prior_sd, lambda: bar.update(0))
        sample = hamiltonian.sample(posterior, chains, np.random.default_rng(seed), report)
    return Ranking(pairings, sample)

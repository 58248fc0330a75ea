"""`rank` against nutpie, choix and evalica."""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

import arviz as az
import choix
import evalica
import numpy as np
import nutpie
import pandas as pd
import pymc as pm

from benchmarks.leagues import league
from benchmarks.timing import duration, header, race, race_header, row, timed
from helpers import datasets, rank
from helpers.ranking import pairings


def merged_model(matches: pd.DataFrame, split: bool) -> Any:
    """The model in PyMC: indexed, with each pair's matches merged into one binomial.

    `split` writes the same prior as a common level plus skills that add up to zero. That frees
    NUTS from the one direction that the data say nothing about.
    """
    pairs = pairings.summarise(matches)
    size = len(pairs.players)
    with pm.Model() as model:
        if split:
            skill = pm.ZeroSumNormal("above_level", shape=size)
            pm.Deterministic("skill", skill + pm.Normal("level", sigma=size**-0.5))
        else:
            skill = pm.Normal("skill", shape=size)
        gap = skill[pairs.first] - skill[pairs.second]
        pm.Binomial("won", n=pairs.played.astype(int), logit_p=gap, observed=pairs.won.astype(int))
    return model


def effective(draws: Any) -> float:
    """The smallest bulk effective sample size over the players, as ArviZ measures it."""
    return float(az.ess(draws, method="bulk").min())


def against_nutpie(name: str, matches: pd.DataFrame, repeats: int) -> None:
    """Print effective draws a second for `rank`, warm `pm.sample` and bare compiled nutpie."""
    seconds, draws = timed(lambda: rank(matches, progress=False).draws, repeats, warm=repeats > 1)
    ours = effective(draws) / seconds
    plain = merged_model(matches, split=False)
    settings = {"draws": 2000, "chains": 2, "cores": 2}

    def rate(sampler: Callable[[], Any]) -> float:
        peer_seconds, fit = timed(sampler, min(repeats, 3), warm=False)
        return effective(fit.posterior["skill"]) / peer_seconds

    def bare(model: Any) -> float:
        compiled = nutpie.compile_pymc_model(model)
        return rate(
            lambda: nutpie.sample(compiled, **settings, progress_bar=False, save_warmup=False)
        )

    best = max(bare(plain), bare(merged_model(matches, split=True)))  # this also warms the cache
    options = {"nuts_sampler": "nutpie", "quiet": True, "compute_convergence_checks": False}
    usual = rate(lambda: pm.sample(model=plain, **settings, **options))
    peers = [f"{peer:,.0f} ({ours / peer:,.0f}×)" for peer in (usual, best)]
    row(name, duration(seconds), f"{ours:,.0f}", *peers)


def largest() -> None:
    """Rank 7,000 players in a process of their own, to see its peak memory."""
    code = (
        "import resource, time; from benchmarks.leagues import league; from helpers import rank;"
        "matches = league(7000, 200_000, 1.5); start = time.perf_counter();"
        "rank(matches).table(); seconds = time.perf_counter() - start;"
        "print(f'{seconds:.0f} s, {resource.getrusage(0).ru_maxrss / 2**20:.2f} GiB at peak')"
    )
    result = subprocess.check_output([sys.executable, "-c", code], text=True)
    print(f"\n7,000 players and 200,000 matches, with the table: {result.strip()}")


def main() -> None:
    """Print the ranking's tables."""
    season = datasets.atp_2011()
    header("Matches", "`rank` takes", "`rank`", "Warm `pm.sample`", "Best compiled nutpie")
    against_nutpie("2011 season", season, 5)
    against_nutpie("10 players, 40 matches", league(10, 40), 5)
    against_nutpie("60 players, 1,000,000 matches", league(60, 1_000_000), 3)
    against_nutpie("2,000 players, 60,000 matches, uneven", league(2000, 60_000, 1.5), 1)

    winner, loser, players = pairings.number_players(season)
    pairs = np.column_stack([winner, loser]).tolist()
    outcomes = [evalica.Winner.X] * len(season)
    race_header()
    for name, peer in {
        "choix `ep_pairwise`": lambda: choix.ep_pairwise(len(players), pairs, 1.0, model="logit"),
        "evalica, bootstrap of 1,000": lambda: evalica.bootstrap(
            evalica.bradley_terry,
            season["winner"],
            season["loser"],
            outcomes,
            n_resamples=1000,
            bootstrap_method="percentile",
        ),
    }.items():
        race("`rank(...).table()`, 2011 season", lambda: rank(season).table(), name, peer)
    largest()

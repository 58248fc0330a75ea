"""`rank` against nutpie, choix and evalica."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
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
from helpers import datasets, rank, read_matches
from helpers.datasets import download
from helpers.ranking import pairings


def merged_model(matches: pd.DataFrame, prior_sd: float | None, form: str) -> Any:
    """The same model in PyMC, with the matches of each pairing merged.

    The "split" form writes the prior as a common level plus skills that add up to zero. That frees
    NUTS from the one direction that the data say nothing about. "scaled" is that, non-centred.
    """
    pairs = pairings.summarise(matches)
    size = len(pairs.players)
    with pm.Model() as model:
        spread = prior_sd or pm.HalfNormal("spread", 2)
        if form == "plain":
            skill = pm.Normal("skill", sigma=spread, shape=size)
        else:
            inner, outer = (spread, 1) if form == "split" else (1, spread)
            skill = outer * pm.ZeroSumNormal("above_level", sigma=inner, shape=size)
            pm.Deterministic("skill", skill + spread * pm.Normal("level", sigma=size**-0.5))
        lead = skill[pairs.first] - skill[pairs.second]
        if pairs.home.any():
            lead += pairs.home * pm.Normal("home_advantage")
        if pairs.drawn.any():
            margin = pm.Deterministic("margin", 2 * pm.math.arctanh(pm.Uniform("between_equals")))
            loss = (pairs.won + pairs.drawn) * pm.math.log1pexp(margin - lead)
            loss += (pairs.lost + pairs.drawn) * pm.math.log1pexp(margin + lead)
            pm.Potential(
                "results", pairs.drawn.sum() * pm.math.log(pm.math.exp(2 * margin) - 1) - loss.sum()
            )
        else:
            pm.Binomial(
                "won", pairs.played.astype(int), logit_p=lead, observed=pairs.won.astype(int)
            )
    return model


def effective(posterior: Any, names: list[str]) -> float:
    """The smallest bulk effective sample size over the unknowns, as ArviZ measures it."""
    return min(float(az.ess(posterior[name], method="bulk").min()) for name in names)


def against_nutpie(name: str, matches: pd.DataFrame, prior_sd: float | None, repeats: int) -> None:
    """Print effective draws a second for `rank`, warm `pm.sample` and bare compiled nutpie."""
    work = partial(rank, matches, prior_sd, progress=False)
    seconds, posterior = timed(lambda: work().posterior, repeats, warm=repeats > 1)
    ours = effective(posterior, [*map(str, posterior)]) / seconds
    settings = {"draws": 2000, "chains": 2, "cores": 2}

    def rate(sampler: Callable[[], Any]) -> float:
        peer_seconds, fit = timed(sampler, 3 if repeats > 3 else 1, warm=False)
        return effective(fit.posterior, [*map(str, posterior)]) / peer_seconds

    def bare(form: str) -> float:
        compiled = nutpie.compile_pymc_model(merged_model(matches, prior_sd, form))
        run = partial(nutpie.sample, compiled, **settings, progress_bar=False, save_warmup=False)
        kinds = ["diag", "low_rank"] if form == "split" and prior_sd is None else ["diag"]
        return max(rate(partial(run, adaptation=kind)) for kind in kinds)

    best = max(map(bare, ["plain", "split"] + ["scaled"] * (prior_sd is None)))  # warms the cache
    plain = merged_model(matches, prior_sd, "plain")
    options = {"nuts_sampler": "nutpie", "quiet": True, "compute_convergence_checks": False}
    usual = rate(lambda: pm.sample(model=plain, **settings, **options))
    peers = [f"{peer:,.0f} ({ours / peer:,.0f}×)" for peer in (usual, best)]
    row(name, "given" if prior_sd else "learned", duration(seconds), f"{ours:,.0f}", *peers)


def largest(prior_sd: float | None) -> None:
    """Rank 7,000 players in a process of their own, to see its peak memory."""
    code = (
        "import resource, time; from benchmarks.leagues import league; from helpers import rank;"
        "matches = league(7000, 200_000, 1.5); start = time.perf_counter();"
        f"rank(matches, {prior_sd}, progress=False).table(); seconds = time.perf_counter() - start;"
        "print(f'{seconds:.0f} s, {resource.getrusage(0).ru_maxrss / 2**20:.2f} GiB at peak')"
    )
    result = subprocess.check_output([sys.executable, "-c", code], text=True)
    print(f"\n7,000 players, 200,000 matches and the table, prior_sd={prior_sd}: {result.strip()}")


def main() -> None:
    """Print the ranking's tables."""
    season = datasets.atp_2011()
    football = read_matches(download.folder() / "international_results.csv", quiet=True)
    header(
        "Matches", "Spread", "`rank` takes", "`rank`", "Warm `pm.sample`", "Best compiled nutpie"
    )
    against_nutpie("2011 season", season, None, 5)
    against_nutpie("49,520 internationals, with home and draws", football, None, 3)
    against_nutpie("10 players, 40 matches", league(10, 40), None, 5)
    against_nutpie("2011 season", season, 1, 5)
    against_nutpie("10 players, 40 matches", league(10, 40), 1, 5)
    against_nutpie("60 players, 1,000,000 matches", league(60, 1_000_000), 1, 3)
    against_nutpie("2,000 players, 60,000 matches, uneven", league(2000, 60_000, 1.5), 1, 1)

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
        race("`rank(..., 1).table()`, 2011 season", lambda: rank(season, 1).table(), name, peer)
    largest(1)
    largest(None)

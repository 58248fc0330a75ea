"""The batting helpers against SciPy and plain Python."""

from collections.abc import Callable

import numpy as np
from scipy import integrate, optimize, special, stats

from benchmarks.leagues import batters, rng
from benchmarks.timing import race, race_header
from helpers import Beta, datasets, fit_prior, forecast, prob_better, rejection_sample


def sampling(size: int) -> None:
    """Race `rejection_sample` for 6 for 36."""
    draws = rng.uniform(size=size)
    listed, binomial = draws.tolist(), rng.binomial
    race(
        f"`rejection_sample`, {size:,} draws",
        lambda: rejection_sample(draws, 6, 36),
        "a Python loop",
        lambda: [p for p in listed if binomial(36, p) == 6],
    )


def fitting(players: int) -> None:
    """Race `fit_prior`. The peer works in logs and starts at the true answer."""
    hits, at_bats = batters(players)
    race(
        f"`fit_prior`, {players:,} players",
        lambda: fit_prior(hits, at_bats),
        "`minimize` on `betabinom.logpmf`",
        lambda: optimize.minimize(
            lambda x: -stats.betabinom.logpmf(hits, at_bats, *np.exp(x)).mean(),
            np.log([80, 240]),
            method="L-BFGS-B",
        ),
    )


def updating(players: int) -> None:
    """Race an update and its intervals."""
    hits, at_bats = batters(players)
    race(
        f"`update` and `interval`, {players:,} at once",
        lambda: Beta(80, 240).update(hits, at_bats).interval(),
        "`scipy.stats.beta`",
        lambda: stats.beta.interval(0.95, 80 + hits, 240 + at_bats - hits),
    )


def comparing() -> None:
    """Race `prob_better`."""
    log_beta = special.betaln(31, 86)

    def height(x: float) -> float:
        log_density = 30 * np.log(x) + 85 * np.log1p(-x) - log_beta
        return float(np.exp(log_density) * special.betainc(41, 165, x))

    a, b = Beta(31, 86), Beta(41, 165)
    race("`prob_better`", lambda: prob_better(a, b), "`quad`", lambda: integrate.quad(height, 0, 1))


def forecasting() -> None:
    """Race `forecast`, intervals and all, against Marcel's point forecast in pandas."""
    seasons, year = datasets.batting_seasons(), int(rng.integers(1990, 2026))

    def marcel() -> object:
        rows = seasons[seasons["season"].between(year - 3, year - 1)]
        weighted = rows[["hits", "at_bats"]].mul(6 - year + rows["season"], axis=0)
        totals = weighted.groupby(rows["player_id"]).sum()
        league = totals["hits"].sum() / totals["at_bats"].sum()
        return (totals["hits"] + 1080 * league) / (totals["at_bats"] + 1080)

    race(
        "`forecast`, one season",
        lambda: forecast(seasons, year),
        "Marcel in pandas, with no intervals",
        marcel,
    )


def main() -> None:
    """Print the batting table."""
    race_header()
    cases: dict[Callable[[int], None], list[int]] = {
        sampling: [20_000, 2_000_000],
        fitting: [600, 100_000],
        updating: [1, 600, 100_000],
    }
    for case, sizes in cases.items():
        for size in sizes:
            case(size)
    comparing()
    forecasting()

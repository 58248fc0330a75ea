"""Forecasts of leagues that are not the majors."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import datasets, forecast


def simulate(rng, players, mean, sd, at_bats, years, persistence):
    """Return some seasons, and the true averages in the next one."""
    strength, talent, rows = mean * (1 - mean) / sd**2 - 1, rng.normal(size=players), []
    for year in range(2030 - years, 2031):
        true = stats.beta.ppf(stats.norm.cdf(talent), mean * strength, (1 - mean) * strength)
        n = rng.integers(*at_bats, players)
        record = {"player_id": range(players), "season": year, "at_bats": n}
        rows.append(pd.DataFrame(record | {"hits": rng.binomial(n, true)}))
        talent = persistence * talent + (1 - persistence**2) ** 0.5 * rng.normal(size=players)
    return pd.concat(rows[:-1]), true


@pytest.mark.parametrize("persistence", [1, 0.8])
@pytest.mark.parametrize(
    "league",
    [
        (12, 0.45, 0.13, (15, 60), 3),
        (10, 0.55, 0.15, (10, 40), 1),
        (300, 0.29, 0.04, (30, 240), 4),
        (400, 0.27, 0.03, (100, 600), 6),
    ],
    ids=["youth", "one season", "college", "large"],
)
def test_intervals_cover_without_being_far_too_wide(league, persistence):
    rng, tables = np.random.default_rng(0), []
    for _ in range(1200 // league[0]):
        seasons, true = simulate(rng, *league, persistence)
        tables.append(forecast(seasons, 2030).assign(true=true))
    table = pd.concat(tables)
    error = table["mean"] - table.true
    assert table.true.between(table.low, table.high).mean() >= 0.9
    assert abs(error.mean()) < 0.1 * league[2]
    assert error.std() < 0.85 * league[2]
    assert (table.high - table.low).mean() / 3.92 < (
        1.7 if persistence == 1 else 1.15
    ) * error.std()


def test_a_softball_star_stays_a_star():
    seasons, _ = simulate(np.random.default_rng(1), 14, 0.45, 0.1, (60, 100), 3, 1)
    seasons.loc[0, ["hits", "at_bats"]] = 70, 100
    result = forecast(seasons, 2030)
    assert result.attrs["method"] == "learned from this league"
    assert result.loc[0, "low"] < 0.64 < result.loc[0, "mean"] < 0.7 < result.loc[0, "high"]
    with pytest.raises(ValueError, match=r"more than 1 player.* at least 5"):
        forecast(seasons.loc[[0]], 2030)


def test_the_forecast_follows_a_change_in_the_leagues_level():
    rng = np.random.default_rng(2)
    before, after = (simulate(rng, 200, mean, 0.02, (80, 120), 2, 1)[0] for mean in (0.3, 0.4))
    seasons = pd.concat([before.assign(season=before.season - 2), after])
    assert forecast(seasons, 2030)["mean"].mean() == pytest.approx(0.4, abs=0.008)


@pytest.mark.parametrize("majors", [True, False])
@pytest.mark.parametrize("rows", [1, 30, "opening day"])
def test_a_few_rows_of_a_new_season_are_not_the_league(rows, majors):
    seasons = datasets.batting_seasons().assign(season=lambda table: table.season + 4)
    if not majors:
        seasons = simulate(np.random.default_rng(3), 200, 0.4, 0.05, (80, 120), 3, 1)[0]
    latest = seasons[seasons.season == 2029].assign(season=2030)
    new = (
        latest.assign(hits=2, at_bats=3) if rows == "opening day" else latest.nlargest(rows, "hits")
    )
    new = new[["player_id", "season", "hits", "at_bats"]]
    with_new, without = (forecast(table, 2031) for table in (pd.concat([seasons, new]), seasons))
    assert with_new.attrs == without.attrs
    assert ("major" in with_new.attrs["method"]) == majors
    assert with_new["mean"].mean() == pytest.approx(without["mean"].mean(), abs=0.004)

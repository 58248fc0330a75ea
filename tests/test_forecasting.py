from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from helpers import Beta, backtest, datasets, forecast
from helpers.forecasting import LEARNED, Constants, predictive_interval


@pytest.fixture(scope="module")
def seasons():
    return datasets.batting_seasons()


@pytest.fixture(scope="module")
def regulars(seasons):
    """The backtest's rows, chosen here without the package's help."""
    rows = seasons.query("season >= 2010 and season != 2020 and at_bats >= 200")
    return [(year, group.set_index("player_id")) for year, group in rows.groupby("season")]


def plain_marcel(seasons, year, ages):
    recent = seasons[seasons.season.between(year - 3, year - 1)]
    weighted = recent[["hits", "at_bats"]].mul(6 - (year - recent.season), axis=0)
    totals = weighted.groupby(recent.player_id).sum().reindex(ages.index, fill_value=0)
    last = seasons[seasons.season == year - 1]
    base = (totals.hits + 1080 * last.hits.sum() / last.at_bats.sum()) / (totals.at_bats + 1080)
    return base, base * (1 + np.where(ages < 29, 0.006, 0.003) * (29 - ages))


def test_we_beat_marcel_by_at_least_a_fifth(seasons, regulars):
    tables = []
    for year, rows in regulars:
        rows = rows.join(forecast(seasons, season=year), how="inner")
        ageless, aged = plain_marcel(seasons, year, rows.age)
        tables.append(rows.assign(ageless=ageless, aged=aged))
    table = pd.concat(tables)
    seen = table.hits / table.at_bats
    noise = np.average(seen * (1 - seen) / (table.at_bats - 1), weights=table.at_bats)
    ours, ageless, aged = (
        np.average((table[name] - seen) ** 2, weights=table.at_bats)
        for name in ("mean", "ageless", "aged")
    )
    assert (aged**0.5, noise**0.5) == pytest.approx((0.0270, 0.0213), abs=1e-4)
    assert ours - noise < 0.8 * (min(ageless, aged) - noise)
    assert np.allclose(backtest.marcel(backtest.cases(seasons, backtest.TEST_YEARS)), table.aged)


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
def test_predictive_intervals_are_calibrated(seasons, regulars, level):
    table = pd.concat(
        rows.join(forecast(seasons, year, level=level, at_bats=rows.at_bats), how="inner")
        for year, rows in regulars
    )
    assert table.hits.between(table.hits_low, table.hits_high).mean() == pytest.approx(
        level, abs=0.03
    )


def test_the_constants_come_from_seasons_before_2010(seasons):
    learned = backtest.learn(
        backtest.cases(seasons.query("season < 2010"), backtest.TRAINING_YEARS)
    )
    assert asdict(learned) == pytest.approx(asdict(LEARNED), rel=0.005)


def test_the_future_is_never_read(seasons):
    expected = forecast(seasons, season=2015)
    assert list(expected) == ["mean", "low", "high"]
    assert forecast(seasons.query("season < 2015"), season=2015).equals(expected)
    scrambled = seasons.copy()
    scrambled.loc[scrambled.season >= 2015, ["hits", "at_bats", "age", "strikeouts"]] = [
        9,
        1,
        99,
        0,
    ]
    assert forecast(scrambled, season=2015).equals(expected)


def test_with_plain_constants_it_is_a_beta_update():
    table = pd.DataFrame(
        {"player_id": ["a", "b"], "season": 2000, "hits": [10, 40], "at_bats": 100}
    )
    result = forecast(table, 2001, constants=Constants(strength=200))
    assert result.loc["b"].tolist() == pytest.approx([0.3, *stats.beta.interval(0.95, 90, 210)])


def test_plain_constants_ignore_every_clue(seasons):
    bare = seasons[["player_id", "season", "hits", "at_bats"]]
    assert forecast(seasons, 2015, constants=Constants()).equals(
        forecast(bare, 2015, constants=Constants())
    )


def test_gaps_in_the_data_are_borne(seasons):
    for table, year in [(seasons, 1872), (seasons, 1905), (seasons.query("season != 2020"), 2021)]:
        result = forecast(table, year)
        assert ((result.low > 0.1) & (result.low < result["mean"]) & (result.high < 0.5)).all()


@given(st.floats(0.5, 900), st.floats(0.5, 900), st.integers(0, 300), st.floats(0.5, 0.99))
def test_predictive_ends_leave_the_nearest_tails(a, b, at_bats, level):
    (low,), (high,) = predictive_interval(Beta(a, b), at_bats, level)
    below = np.append(0, stats.betabinom.pmf(np.arange(at_bats + 1), at_bats, a, b).cumsum())
    for end, target in [(low, (1 - level) / 2), (high + 1, (1 + level) / 2)]:
        assert low == high or abs(below[end] - target) <= np.abs(below - target).min() + 1e-9
    assert 0 <= low <= high <= at_bats


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: forecast(s, 1871), "nothing to forecast 1871 from"),
        (lambda s: forecast(s, 2020.5), "whole number"),
        (lambda s: forecast(s.drop(columns="hits"), 2020), "one column each"),
        (lambda s: forecast(s.assign(hits=999), 2020), "more hits"),
        (lambda s: forecast(s, 2020, at_bats=10**6), "at most 10,000"),
        (lambda s: forecast(s, 2020, at_bats=pd.Series([500])), "indexed by player_id"),
    ],
)
def test_bad_input(seasons, change, message):
    with pytest.raises(ValueError, match=message):
        change(seasons)

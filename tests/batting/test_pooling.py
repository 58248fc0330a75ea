import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from helpers import datasets, fit_prior


def log_likelihood(hits, at_bats, a, b):
    return stats.betabinom.logpmf(hits, at_bats, a, b).sum()


@given(st.integers(0, 10_000), st.floats(0.02, 0.9), st.floats(0, 2.5), st.integers(20, 200))
def test_no_optimiser_finds_a_better_fit(seed, mean, power, players):
    rng = np.random.default_rng(seed)
    truth = 10**power * np.array([mean, 1 - mean])
    at_bats = rng.integers(0, 600, players)
    hits = rng.binomial(at_bats, rng.beta(*truth, players))
    hits[0], at_bats[0] = round(50 * mean), 50
    prior = fit_prior(hits, at_bats)
    rival = optimize.minimize(
        lambda x: -log_likelihood(hits, at_bats, *np.exp(x)), np.log(truth), bounds=[(-9, 6)] * 2
    )
    assert log_likelihood(hits, at_bats, prior.alpha, prior.beta) >= -rival.fun - 1e-4


def test_robinsons_prior():
    careers = datasets.robinson_careers()
    prior = fit_prior(careers.hits, careers.at_bats)
    assert (prior.alpha, prior.beta) == pytest.approx((101.4, 287.3), rel=0.005)


def test_the_efron_morris_ratio():
    table = datasets.efron_morris()
    early, later = (
        np.sqrt(45) * np.arcsin(2 * x - 1) for x in (table.hits / 45, table.later_average)
    )
    spread = early - early.mean()
    shrunk = early.mean() + (1 - 15 / np.sum(spread**2)) * spread
    assert np.sum((early - later) ** 2) / np.sum((shrunk - later) ** 2) == pytest.approx(
        3.5, abs=0.05
    )


def test_players_with_no_at_bats_change_nothing():
    assert fit_prior([3, 0, 20, 9], [30, 0, 50, 40]) == fit_prior([3, 20, 9], [30, 50, 40])


@pytest.mark.parametrize("scale", [1, 10**6])
def test_less_spread_than_chance_gives_a_usable_prior(scale):
    prior = fit_prior([25 * scale] * 8, [100 * scale] * 8)
    assert prior.mean == pytest.approx(0.25, abs=1e-3)
    assert prior.strength == pytest.approx(min(800 * scale, 1e6), rel=1e-3)
    assert prior.predict(100).pmf(np.arange(101)).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("hits", "at_bats", "message"),
    [
        ([0, 0], [9, 5], "no hits at all"),
        ([9, 5], [9, 5], "no outs at all"),
        ([3, 0], [9, 0], "at least two players"),
        ([], [], "at least two players"),
        ([1, 0, 1], [1, 1, 1], "luck cannot be told from skill"),
        ([5, 2], [4, 9], "more hits"),
    ],
)
def test_when_no_prior_exists_we_say_why(hits, at_bats, message):
    with pytest.raises(ValueError, match=message):
        fit_prior(hits, at_bats)

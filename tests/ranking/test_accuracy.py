"""`rank`, with the spread given, against quadrature, PyMC and its own prior."""

import arviz as az
import numpy as np
import nutpie
import pandas as pd
import pymc as pm
import pytest
from scipy import stats
from scipy.special import expit, log_expit

from helpers import datasets, rank

TAILS = [0.025, 0.975]


def exact_gap(wins, losses, prior_sd):
    """Between two players the gap has prior Normal(0, sqrt(2) prior_sd): one dimension."""
    gap = np.linspace(-9 * prior_sd, 9 * prior_sd, 400_001)
    log_weight = wins * log_expit(gap) + losses * log_expit(-gap) - gap**2 / (4 * prior_sd**2)
    weight = np.exp(log_weight - log_weight.max())
    return gap, weight / weight.sum()


def head_to_head(wins, losses):
    first_won = np.arange(wins + losses) < wins
    return pd.DataFrame({"winner": np.where(first_won, 0, 1), "loser": np.where(first_won, 1, 0)})


@pytest.mark.parametrize("prior_sd", [0.1, 1, 3, 10])
@pytest.mark.parametrize(("wins", "losses"), [(7, 3), (50, 0), (1, 0), (700_000, 300_000)])
def test_two_players_match_quadrature(wins, losses, prior_sd):
    ranking = rank(head_to_head(wins, losses), prior_sd, seed=1)
    gap, weight = exact_gap(wins, losses, prior_sd)
    mean = weight @ gap
    sd = np.sqrt(weight @ (gap - mean) ** 2)
    draws = ranking.gap(0, 1)
    assert draws.mean() == pytest.approx(mean, abs=0.06 * sd)
    assert draws.std() == pytest.approx(sd, rel=0.06)
    assert np.interp(np.quantile(draws, TAILS), gap, weight.cumsum()) == pytest.approx(
        TAILS, abs=0.012
    )
    assert ranking.win_probability(0, 1) == pytest.approx(weight @ expit(gap), abs=0.007)
    assert ranking.draws.sum("player").std() == pytest.approx(prior_sd * 2**0.5, rel=0.06)


def test_seven_wins_to_three():
    assert rank(head_to_head(7, 3), 1, seed=1).win_probability(0, 1) == pytest.approx(
        0.663, abs=0.005
    )


@pytest.fixture(scope="module")
def nuts():
    """Return a function that gives long NUTS runs. One compiled model serves all the cases."""
    with pm.Model() as model:
        winner, loser = (pm.Data(name, np.zeros(2, "int32")) for name in ("winner", "loser"))
        skill = pm.Normal("skill", sigma=pm.Data("prior_sd", 1.0), shape=107)
        pm.Potential("won", pm.logp(pm.Bernoulli.dist(logit_p=skill[winner] - skill[loser]), 1))
    compiled = nutpie.compile_pymc_model(model)

    def run(matches, players, prior_sd):
        ids = {side: players.get_indexer(matches[side]).astype("int32") for side in matches}
        data = compiled.with_data(**ids, prior_sd=np.array(float(prior_sd)))
        fit = nutpie.sample(
            data, draws=5000, chains=4, seed=1, progress_bar=False, target_accept=0.9
        )
        return fit.posterior["skill"][..., : len(players)]

    return run


def assert_same_posterior(matches, prior_sd, nuts):
    ranking = rank(matches, prior_sd, seed=1)
    ours, theirs = ranking.draws, nuts(matches, ranking.players, prior_sd)
    assert az.rhat(ours).max() < 1.01
    assert az.ess(ours).min() > 1000

    def error(**method):
        return np.hypot(*(az.mcse(x, **method).to_numpy() for x in (ours, theirs)))

    a, b = (x.to_numpy().reshape(-1, len(ranking.players)) for x in (ours, theirs))
    assert np.all(np.abs(a.mean(0) - b.mean(0)) < 4.5 * error(method="mean"))
    assert np.all(np.abs(a.std(0) - b.std(0)) < 4.5 * error(method="sd"))
    for tail in TAILS:
        assert np.abs(np.mean(a < np.quantile(b, tail, axis=0), axis=0) - tail).max() < 0.02
    return np.abs(a.mean(0) - b.mean(0)).max()


def test_the_2011_season_matches_nuts(atp, nuts):
    assert assert_same_posterior(atp, 1, nuts) < 0.03


@pytest.mark.parametrize("prior_sd", [0.1, 1, 10])
def test_unbeaten_and_winless_players_match_nuts(prior_sd, nuts):
    matches = datasets.practice_season().head(300)
    assert set(matches.winner) - set(matches.loser)
    assert set(matches.loser) - set(matches.winner)
    assert_same_posterior(matches, prior_sd, nuts)


@pytest.mark.parametrize("prior_sd", [1, 10])
def test_a_long_chain_matches_nuts(prior_sd, nuts):
    ahead = np.arange(106).repeat(3)
    assert_same_posterior(pd.DataFrame({"winner": ahead, "loser": ahead + 1}), prior_sd, nuts)


@pytest.mark.parametrize("prior_sd", [1, 5])
def test_simulation_based_calibration(prior_sd):
    """If skills come from the prior, the truth is equally likely to fall anywhere in the draws."""
    rng, places = np.random.default_rng(prior_sd), []
    first, second = np.repeat(np.triu_indices(5, 1), 2, axis=1)
    for seed in range(200):
        truth = rng.normal(0, prior_sd, 5)
        won = rng.random(len(first)) < expit(truth[first] - truth[second])
        winner, loser = np.where(won, [first, second], [second, first])
        ranking = rank(pd.DataFrame({"winner": winner, "loser": loser}), prior_sd, seed=seed)
        draws = ranking.draws.sel(player=range(5)).to_numpy().reshape(-1, 5)
        both = np.vstack([truth, draws])
        fit = log_expit(both[:, winner] - both[:, loser]).sum(axis=1)
        places.append([np.mean(x[1:] < x[0]) for x in (both[:, 0], both[:, 1] - both[:, 2], fit)])
    assert stats.kstest(places, "uniform").pvalue.min() > 0.003

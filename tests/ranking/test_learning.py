"""`rank` with everything learned, against quadrature, PyMC, its own prior and planted truths."""

import arviz as az
import numpy as np
import nutpie
import pandas as pd
import pymc as pm
import pytest
from scipy import stats
from scipy.special import expit, log_expit

from helpers import datasets, rank, read_matches
from helpers.ranking import bell, model, pairings

TEAMS = 20
TAILS = [0.025, 0.975]


def season(skill, rng, home=0.0, margin=0.0, rounds=1):
    """Play everyone at home and away, straight from the model's definition."""
    host, guest = np.repeat(np.nonzero(1 - np.eye(len(skill))), rounds, axis=1)
    showing = skill[host] - skill[guest] + home + rng.logistic(size=len(host))
    winner, loser = np.where(showing > 0, [host, guest], [guest, host])
    drawn = np.abs(showing) < margin
    return pd.DataFrame({"winner": winner, "loser": loser, "drawn": drawn, "home": host})


@pytest.fixture(scope="module")
def nuts():
    """Return long NUTS runs of the model as an ordered logit. Switches turn its parts off."""
    with pm.Model() as pymc_model:
        first, second, venue, level = (
            pm.Data(name, np.zeros(2, "int32")) for name in ("first", "second", "venue", "level")
        )
        spread = pm.HalfNormal("spread", 2)
        skill = pm.Deterministic("skill", spread * pm.Normal("z", shape=TEAMS))
        lead = skill[first] - skill[second] + venue * pm.Normal("home_advantage")
        margin = pm.Deterministic("margin", 2 * pm.math.arctanh(pm.Uniform("between_equals")))
        cut = margin * pm.Data("has_draws", 1.0)
        win, loss = pm.math.sigmoid(lead - cut), pm.math.sigmoid(-lead - cut)
        pm.Potential("results", pm.math.log(level * (1 - win - loss) + (1 - level) * win))
    compiled = nutpie.compile_pymc_model(pymc_model)

    def run(matches, players):
        home = matches.get("home", pd.Series(np.nan, matches.index))
        columns = {
            "first": players.get_indexer(matches.winner),
            "second": players.get_indexer(matches.loser),
            "venue": 1 * (home == matches.winner) - (home == matches.loser),
            "level": matches.drawn,
        }
        data = {name: np.asarray(values, "int32") for name, values in columns.items()}
        ready = compiled.with_data(**data, has_draws=np.array(float(matches.drawn.any())))
        options = {"chains": 4, "seed": 1, "progress_bar": False, "target_accept": 0.95}
        return nutpie.sample(ready, draws=5000, **options).posterior

    return run


def league(teams, spread, **settings):
    rng = np.random.default_rng(teams)
    return season(rng.normal(0, spread, teams), rng, **settings)


CASES = {
    "equal teams": lambda: league(TEAMS, 0, home=0.3, margin=0.5),
    "far apart": lambda: league(12, 3, home=0.3, margin=0.3),
    "no draws, some neutral": lambda: league(8, 1, home=0.5).assign(home=lambda m: m.home[::2]),
    "nothing but the spread": lambda: league(8, 0.3, rounds=4).drop(columns="home"),
    "all draws": lambda: league(5, 1, margin=99),
    "two players": lambda: league(2, 1, margin=0.5, rounds=6),
    "the sample club": lambda: read_matches(datasets.sample_file("club_results.csv"), quiet=True),
}


@pytest.mark.parametrize("case", CASES)
def test_it_matches_nuts(case, nuts):
    matches = CASES[case]()
    ranking = rank(matches, seed=1)
    expected = {"skill", "spread"} | ({"margin"} if matches.drawn.any() else set())
    assert set(ranking.posterior) == expected | ({"home_advantage"} if "home" in matches else set())
    reference = nuts(matches, ranking.players)
    for name, ours in ranking.posterior.items():
        theirs = (
            reference[name][..., : len(ranking.players)] if name == "skill" else reference[name]
        )
        assert az.rhat(ours).max() < 1.01
        assert az.ess(ours).min() > 1000
        a, b = (x.to_numpy().reshape(x.shape[0] * x.shape[1], -1) for x in (ours, theirs))
        for method, summary in [("mean", np.mean), ("sd", np.std)]:
            error = np.hypot(*(az.mcse(x, method=method).to_numpy() for x in (ours, theirs)))
            assert np.all(np.abs(summary(a, 0) - summary(b, 0)) < 4.5 * error), (name, method)
        for tail in TAILS:
            assert np.abs(np.mean(a < np.quantile(b, tail, axis=0), axis=0) - tail).max() < 0.015


@pytest.mark.parametrize(
    ("wins", "losses"), [(1, 0), (50, 0), (7, 3), (5000, 5000), (700_000, 300_000)]
)
def test_two_players_match_quadrature(wins, losses):
    first_won = np.arange(wins + losses) < wins
    ranking = rank(pd.DataFrame({"winner": 1 - first_won, "loser": 1 * first_won}), seed=1)
    centre, reach = np.log((wins + 1) / (losses + 1)), 9 * (1 / wins + 1 / (losses + 0.1)) ** 0.5
    gap, spread = centre + np.linspace(-reach, reach, 2001)[:, None], np.geomspace(1e-3, 12, 900)
    log_weight = wins * log_expit(gap) + losses * log_expit(-gap) + np.log(spread)
    # The prior's share of each cell of the grid, which holds even where it is narrower than one.
    edges = np.append(gap - reach / 2000, gap[-1] + reach / 2000)[:, None]
    prior = np.diff(stats.norm.cdf(edges, 0, 2**0.5 * spread), axis=0) * stats.halfnorm.pdf(
        spread, 0, 2
    )
    weight = np.exp(log_weight - log_weight.max()) * prior
    weight /= weight.sum()
    assert ranking.win_probability(0, 1) == pytest.approx(np.sum(weight * expit(gap)), abs=0.006)
    ends = ranking.learned().loc["spread", ["low", "high"]].to_numpy()
    assert np.interp(ends, spread, weight.sum(axis=0).cumsum()) == pytest.approx(TAILS, abs=0.012)


@pytest.mark.parametrize("prior_sd", [None, 0.7])
def test_the_force_is_the_slope_of_the_energy(prior_sd, monkeypatch):
    """A wrong force leaves the draws exact but slow, so no test of accuracy would see it."""
    monkeypatch.setattr(bell, "_precision_needed", lambda *_: np.float64)
    contests = model.Contests(pairings.summarise(league(6, 1, home=0.4, margin=0.5)))
    kind = bell.GivenSpread if prior_sd else bell.LearnedSpread
    target = kind(contests, bell.fit_bell(contests, prior_sd, lambda: None))
    z, nudge = np.random.default_rng(0).normal(size=(target.size, 1)), 1e-6 * np.eye(target.size)
    slope = (target.evaluate(z - nudge, True)[1] - target.evaluate(z + nudge, True)[1]) / 2e-6
    if not prior_sd:  # the map to the spread has straight pieces, whose bends are smoothed
        slope[-1] += target.bends[target.knots[1:-1].searchsorted(z[-1, 0])]
    assert (target.evaluate(z, False)[2] - z).ravel() == pytest.approx(slope, abs=1e-5)


@pytest.mark.parametrize("prior_sd", [None, 1])
@pytest.mark.parametrize("spread", [0, 1])
def test_the_bell_is_close_enough_for_one_short_round(spread, prior_sd):
    ranking = rank(league(70, spread, home=0.4, margin=0.5), prior_sd, seed=1)
    assert ranking.draws.sizes["draw"] == 250
    assert ranking.effective_draws > 0.6 * 250 * ranking.draws.sizes["chain"]


def test_simulation_based_calibration():
    """If the truth comes from the prior, it is equally likely to fall anywhere in the draws."""
    rng, places = np.random.default_rng(0), []
    while len(places) < 150:
        spread, home, margin = abs(rng.normal(0, 2)), rng.normal(), 2 * np.arctanh(rng.random())
        skill = rng.normal(0, spread, 5)
        if not (matches := season(skill, rng, home, margin)).drawn.any():
            continue  # that is fitted by another model. Choosing by the data does no harm
        draws = rank(matches, seed=len(places)).posterior
        truth = {"spread": spread, "home_advantage": home, "margin": margin, "skill": skill[0]}
        places.append([(draws.sel(player=0)[name] < value).mean() for name, value in truth.items()])
    assert stats.kstest(np.array(places), "uniform").pvalue.min() > 0.003


@pytest.mark.parametrize(("spread", "within"), [(0, 0.08), (0.25, 0.05), (3, 0.05)])
def test_intervals_cover_and_the_leaders_chance_is_honest(spread, within):
    rng, covered, errors = np.random.default_rng(1), [], []
    for seed in range(25):
        skill = rng.normal(0, spread, TEAMS)
        ranking = rank(season(skill, rng).drop(columns="home"), seed=seed)
        table = ranking.table()
        truth = (skill - skill.mean())[table.index]
        covered.append(np.mean((table.low <= truth) & (truth <= table.high)))
        errors.append(ranking.win_probability(*table.index[[0, -1]]) - expit(truth[0] - truth[-1]))
    assert np.mean(covered) >= 0.9
    assert abs(np.mean(errors)) < within


def test_planted_home_advantage_and_draws_come_back():
    rng, skill = np.random.default_rng(2), np.array([0.9, 0.3, -0.3, -0.9])
    matches = season(skill, rng, home=0.5, margin=0.6, rounds=4000)
    ranking = rank(matches, seed=1)
    learned = ranking.learned()
    assert learned["mean"].iloc[1:].tolist() == pytest.approx([0.5, matches.drawn.mean()], abs=0.02)
    assert learned.eval("low < mean < high").all()
    for home, lead in [(0, 1.1), (None, 0.6), (1, 0.1)]:
        win, loss = expit(lead - 0.6), expit(-lead - 0.6)
        chances = ranking.chances(0, 1, home=home)
        assert chances.to_dict() == pytest.approx(
            {"win": win, "draw": 1 - win - loss, "loss": loss}, abs=0.01
        )
        assert ranking.win_probability(0, 1, home=home) == chances["win"]
    assert all(words in repr(ranking) for words in ["spread of", "Home advantage", "rate of draws"])


def test_a_league_in_which_the_better_player_always_wins():
    matches = season(-1e6 * np.arange(150), np.random.default_rng(0)).sample(3000, random_state=0)
    ranking = rank(matches, seed=1)
    assert stats.spearmanr(ranking.table().index, range(150)).statistic > 0.99
    assert ranking.learned().loc["spread", "low"] > 10


def test_a_knock_out_says_nothing_of_the_spread():
    """In a random draw every outcome is as likely as any other, whatever the spread."""
    losers = np.arange(1, 128)
    cup = pd.DataFrame({"winner": losers & (losers - 1), "loser": losers})
    spread = rank(cup, seed=1).each("spread")
    shares = [0.1, 0.5, 0.9]
    assert stats.halfnorm(0, 2).cdf(np.quantile(spread, shares)) == pytest.approx(shares, abs=0.03)

"""Lessons 01, 06 to 10 and 13."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import Beta, analyse, backtest, datasets, fit_prior, rank, read_matches
from helpers.forecasting import beliefs


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def test_cases():
    return backtest.cases(datasets.batting_seasons(), backtest.TEST_YEARS)


def test_1_1(graded):
    wrong = {"prior says": 0.72, "reverse": 0.45, "opposite": 154 / 478, "all games": 0.324}
    graded("1.1", [324 / 478, 0.68], wrong | {"when he calls a win": 396 / 522})


def test_1_2(graded):
    def by_odds(p, a, b):
        return 1 / (1 + (1 - p) / p * b / a)

    wrong = {
        "prior says": lambda p, a, b: p,
        "still odds": lambda p, a, b: p * a / ((1 - p) * b),
        "multiplies odds": lambda p, a, b: p * a / b,
        "upside down": lambda p, a, b: by_odds(p, b, a),
        "left out": lambda p, a, b: by_odds(0.5, a, b),
    }
    graded("1.2", [by_odds], wrong)


def test_1_3(graded):
    wrong = {"one test": 18 / 67, "if you knew": 0.9, "two positives": 0.81, "left out": 324 / 325}
    graded("1.3", [324 / (324 + 49)], wrong)


def test_6_1(graded):
    wrong = {"where outs": Beta(65, 250), "places": Beta(185, 65), "only one": Beta(0.26, 0.74)}
    graded(
        "6.1", [Beta(65, 185)], wrong | {"not a mean": Beta(0.26, 250), "flat prior": Beta(66, 186)}
    )


def test_6_2(graded, rng):
    hits = rng.binomial(10, rng.beta(10, 30, 100_000))
    wrong = {
        "plugged in": np.mean(rng.binomial(10, 0.25, 100_000) >= 5),
        "Exactly five": np.mean(hits > 5),
        "opposite": np.mean(hits < 5),
        "prior says": np.mean(rng.binomial(10, rng.beta(5, 15, 100_000)) >= 5),
    }
    graded("6.2", [np.mean(hits >= 5)], wrong)


def test_6_3(graded, rng):
    rates = rng.beta(41, 165, 10_000)
    wrong = {
        "plugged in": rng.binomial(400, 0.199, 10_000),
        "Luck": 400 * rates,
        "true averages.": rates,
    }
    graded("6.3", [rng.binomial(400, rates)], wrong)


def test_7_1(graded):
    graded("7.1", [64, 64.06], {"where outs": 97, "places": 17, "began with": 55})


def test_7_2(graded):
    wrong = {
        "root is missing": lambda x, t: np.square(x - t).mean(),
        "undoes": lambda x, t: np.sqrt(np.square(x - t)).mean(),
        "own mean": lambda x, t: x.std(),
        "bias": lambda x, t: np.sqrt(np.mean(x - t) ** 2),
        "not averaged": lambda x, t: np.linalg.norm(x - t),
    }
    graded("7.2", [lambda x, t: np.hypot(x.std(), x.mean() - t)], wrong)


def test_7_3(graded, rng):
    hits = rng.binomial(200, 0.35, 10_000)

    def covered(a, b):
        low, high = stats.beta.interval(0.95, a, b)
        return np.mean((low < 0.35) & (high > 0.35))

    right = covered(78 + hits, 422 - hits)
    wrong = {
        "misses": 1 - right,
        "claims": covered(1 + hits, 201 - hits),
        "where outs": covered(78 + hits, 422),
    }
    graded("7.3", [right], wrong)


def test_8_1(graded):
    wrong = {"raw": 0.4, "prior says": 0.261, "where outs": 141.4 / 528.8, "half way": 0.3305}
    graded("8.1", [141.4 / 488.8], wrong)


def test_8_2(graded):
    graded("8.2", [1167], {"equal weight": 389, "the prior that": 130, "total": 1555, "alone": 292})


def test_8_3(graded):
    year = datasets.batting_seasons().query("season == 1968")
    prior = fit_prior(year.hits, year.at_bats)
    wrong = {"raw": 0.301, "prior says": prior.mean, "all careers": (101.4 + 162) / (388.8 + 539)}
    graded("8.3", [(prior.alpha + 162) / (prior.strength + 539)], wrong)


def test_9_1(graded):
    wrong = {
        "wrong order": 1150 / 4230,
        "left out": 960 / 3650,
        "not been weighted": 500 / 1930,
        "three averages": (5 * 0.2 + 4 * 0.3 + 3 * 0.4) / 12,
    }
    graded("9.1", [1230 / 4730, 0.260], wrong)


def test_9_2(graded, test_cases):
    table = test_cases.assign(error=beliefs(test_cases).mean - test_cases.average)

    def mse(rows):
        return (rows.error**2 * rows.at_bats).sum() / rows.at_bats.sum()

    old = table.query("years_past_peak + 29 >= 35")
    wrong = {
        "square root": mse(old),
        "all the batters": mse(table) ** 0.5,
        "not weighted": np.mean(old.error**2) ** 0.5,
        "exactly 35": mse(table.query("years_past_peak + 29 > 35")) ** 0.5,
    }
    graded("9.2", [mse(old) ** 0.5, round(mse(old) ** 0.5, 4)], wrong, test_cases)


def test_9_3(graded, test_cases, rng):
    rates = beliefs(test_cases).sample(500, seed=0)
    hits = rng.binomial(test_cases.at_bats, rates)

    def outside(draws, column, tail):
        return sum(~test_cases[column].between(*np.quantile(draws, [tail, 1 - tail], axis=0)))

    right = outside(hits, "hits", 0.05)
    wrong = {
        "true average": outside(rates, "average", 0.05),
        "inside": len(test_cases) - right,
        "95%": outside(hits, "hits", 0.025),
        "what share": 0.1,
    }
    graded("9.3", [right], wrong, test_cases)


def test_10_1(graded):
    ratio = 1.5**7 * (7 / 8) ** 30
    wrong = {"goes on top": 1 / ratio, "uphill": 1, "staying": 1 - ratio, "left out": ratio / 1.5}
    graded("10.1", [ratio], wrong)


def test_10_2(graded):
    graded("10.2", [0.0032], {"independent": 0.00064, "root is missing": 0.00016, "doubt": 0.064})


def test_10_3(graded, rng):
    def cut(a, b):
        draws = rng.beta(a, b, 100_000)
        return draws[(draws > 0.2) & (draws < 0.35)]

    wrong = {"prior says": cut(1, 1), "where outs": cut(10, 21), "left out": rng.beta(10, 12, 9000)}
    graded("10.3", [cut(10, 12), cut(10, 12)[:2000].repeat(10)], wrong)


def test_13_1(graded):
    legs = {"Legs won": [3, 1, 2], "Legs lost": [1, 3, 3]}
    darts = pd.DataFrame({"Challenger": ["a", "b", "c"], "Defender": ["b", "c", "a"], **legs})

    def read(**arguments):
        return read_matches(darts, quiet=True, **arguments)

    sides = ("Challenger", "Defender")
    wrong = {"places": read(players=sides, scores=(3, 2)), "always win": read(winner=0, loser=1)}
    graded("13.1", [read(players=sides, scores=(2, 3))], wrong, darts)


def test_13_2(graded, rng):
    team = analyse(datasets.sample_file("club_batting.csv"), quiet=True)
    a, b = team.priors.alpha.repeat(50), team.priors.beta.repeat(50)
    right = np.mean(rng.beta(a + 4, b + 1) > rng.beta(a + 49, b + 38))
    flat = np.mean(rng.beta(5, 2, 20_000) > rng.beta(50, 39, 20_000))
    graded("13.2", [right], {"prior flat": flat})


def test_13_3(graded):
    chess = read_matches(datasets.sample_file("club_results.csv"), quiet=True)
    usual, narrow = rank(chess, 1, seed=5), rank(chess, prior_sd=0.3, seed=5)
    top, bottom = usual.table().index[[0, -1]]
    wrong = {
        "usual prior": usual.win_probability(top, bottom),
        "places": narrow.win_probability(bottom, top),
        "stronger": narrow.prob_stronger(top, bottom),
    }
    graded("13.3", [narrow.win_probability(top, bottom)], wrong)

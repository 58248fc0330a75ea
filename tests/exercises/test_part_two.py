"""Lessons 14 to 22. The right models are real PyMC fits, written otherwise than in the lessons."""

import arviz as az
import numpy as np
import pandas as pd
import pymc as pm
import pytest
from scipy import stats
from scipy.special import expit, logit

from helpers import datasets


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def flat(fit, *names):
    return [fit.posterior[name].to_numpy().ravel() for name in names]


def made_up(rng, **normals):
    """Stand in for the lesson's own fit, which some exercises only read."""
    return az.from_dict({"posterior": {k: rng.normal(*v, (4, 2000)) for k, v in normals.items()}})


def test_14_1(graded, rng):
    right = [0.593, np.mean(rng.exponential(90 / 2.7, 10_000) < 30)]
    graded("14.1", right, {"whole match": 0.933, "exactly one": 0.366, "opposite": 0.407})


def test_14_2(graded):
    graded("14.2", [(123, 201)], {"prior is missing": (122, 200), "no outs": (123, 79)})


def test_14_3(graded):
    def by_loop(rows, real):
        return sum(np.var(row, ddof=1) >= np.var(real, ddof=1) for row in rows) / len(rows)

    graded("14.3", [by_loop], {"down the columns": lambda x, y: np.mean(x.var(0) >= y.var())})


def test_14_4(graded, rng, sample):
    def fit(months, **options):
        with pm.Model(coords={"when": ["before", "after"]}):
            rate = pm.Gamma("rate", mu=1, sigma=0.5**0.5, dims="when")
            pm.Poisson("y", rate * np.array(months), observed=[43, 14])
            return sample(**options)

    rates, right = rng.gamma(16, 1 / 26, 8000), fit([36, 24])
    wrong = {
        "months are missing": {0: fit([1, 1])},
        "plugged in": {1: rng.poisson(12 * rates.mean(), 8000)},
        "whole numbers": {1: 12 * rates},
        "times 12": {1: 12 * rng.poisson(rates)},
    }
    short = right.isel(chain=[0, 1], draw=slice(400))
    graded("14.4", [{0: right, 1: rng.poisson(12 * rates)}, {0: short}], wrong)


def test_15_1(graded):
    by_precision = (120 / 100 + 4 * 150 / 64) / (1 / 100 + 4 / 64)
    graded("15.1", [by_precision, 145.9], {"squared": 145, "one reading": 138.3})


def test_15_2(graded, rng):
    values = {"mu": [74.56, 72.56], "sigma": [2.14, 2.25]}
    fit = az.from_dict(
        {"posterior": {k: np.tile(v, (1, 2, 1)) for k, v in values.items()}},
        coords={"role": ["pitcher", "batter"]},
        dims={"mu": ["role"], "sigma": ["role"]},
    )
    batter, pitcher = rng.normal(72.56, 2.25, 8000), rng.normal(74.56, 2.14, 8000)
    graded("15.2", [np.mean(pitcher > 78)], {"a batter": np.mean(batter > 78), "mean": 0.0}, fit)


def test_15_3(graded):
    graded("15.3", [0.008065 / 0.00003167, 255], {"heights": 0.006708 / 0.00013383})


def test_15_4(graded, rng, sample):
    passage = np.append(rng.normal(28, 5, 64).round(), [-44, -2])

    def fit(likelihood):
        with pm.Model():
            mu = pm.Deterministic("mu", 25 + 20 * pm.Normal("z"))
            likelihood("y", mu=mu, sigma=pm.HalfNormal("sigma", 20), observed=passage)
            return sample()

    right = fit(lambda name, **rest: pm.StudentT(name, nu=4, **rest))
    ends = np.quantile(flat(right, "mu"), [0.025, 0.975])
    graded("15.4", [{0: right, 1: ends}], {"A Normal lets": {0: fit(pm.Normal)}}, passage)


def test_16_1(graded):
    graded("16.1", [188], {"old intercept": -120, "sign": -428, "not the sales": 0})


def test_16_2(graded, rng):
    fit = made_up(rng, intercept=(81, 0.15), slope=(0.098, 0.0013))
    right = stats.norm.interval(0.95, 3.92, 0.052)
    graded("16.2", [right], {"one run": np.quantile(flat(fit, "slope"), [0.025, 0.975])}, fit)


def test_16_3(graded, rng):
    fit = made_up(rng, intercept=(81, 0.15), slope=(0.098, 0.0013), sigma=(4.07, 0.1))
    wins = rng.normal(85.9, 4.07, 8000)
    graded(
        "16.3",
        [np.mean(wins.round() >= 87)],
        {"line alone": 0.0, "Round": np.mean(wins >= 87)},
        fit,
    )


def test_16_4(graded, rng, sample):
    chirps = np.array(
        [20, 16, 19.8, 18.4, 17.1, 15.5, 14.7, 17.1, 15.4, 16.2, 15, 17.2, 16, 17, 14.4]
    )
    crickets = pd.DataFrame({"chirps": chirps, "degrees": 25 + 3.3 * chirps + rng.normal(0, 4, 15)})

    def fit(centre):
        with pm.Model():
            a, b, noise = pm.Normal("a", 75, 20), pm.Normal("b", 0, 5), pm.HalfNormal("s", 10)
            pm.Deterministic("slope", b), pm.Deterministic("sigma", noise)
            pm.Normal("y", a + b * (chirps - centre), noise, observed=crickets.degrees)
            return sample(2000)

    right = fit(chirps.mean())
    a, b, noise = flat(right, "a", "b", "s")
    line = a + b * (19 - chirps.mean())
    wrong = {"not centred": {0: fit(0)}, "line alone": {1: line}}
    graded("16.4", [{0: right, 1: rng.normal(line, noise)}], wrong, crickets)


def test_17_1(graded):
    wrong = {
        "confounds": ["training"],
        "collider": ["training", "age", "medals"],
        "how training works": ("age", "training", "fitness"),
        "has to be in": ["age"],
    }
    graded("17.1", [["training", "age"], {"age", "training"}], wrong)


def test_17_2(graded):
    graded("17.2", [5 * (3.277 - 0.886), 12], {"100 at-bats": 2.39, "first model": 22.15})


def test_17_3(graded):
    graded("17.3", [-9.37, -9.3], {"average alone": 43.7, "1.000": -937}, datasets.team_seasons())


def test_17_4(graded, sample):
    survey = datasets.sleep_survey()

    def fit(*others):
        with pm.Model():
            terms = [
                pm.Normal(k) * (survey[k] - survey[k].mean()).values for k in ("coffee", *others)
            ]
            line = pm.Normal("a", 7, 2) + sum(terms)
            pm.Normal("y", line, pm.HalfNormal("s", 2), observed=survey.sleep)
            return sample()

    right = fit("workload")
    wrong = {"common cause": {0: fit()}, "collider: leave": {0: fit("workload", "headaches")}}
    wrong["Headaches"] = {0: fit("headaches")}
    graded("17.4", [{0: right, 1: np.mean(60 * flat(right, "coffee")[0] < -15)}], wrong, survey)


def test_18_1(graded):
    graded("18.1", [expit(logit(0.6) - 0.768)], {"multiplies the odds": 0.278, "still odds": 0.696})


def test_18_2(graded, rng):
    misses = 120 * np.tan(np.radians(rng.normal(0, 1.53, 1_000_000)))
    graded("18.2", [np.mean(abs(misses) < 3.16)], {"too low": np.mean(abs(misses) < 1.285)})


def test_18_3(graded, sample):
    putts = datasets.golf_putts()

    def fit(x):
        with pm.Model():
            line = pm.Normal("a", 0, 1.5) + pm.Normal("slope", 0, 2) * (x - x.mean()).to_numpy()
            pm.Binomial("y", putts.tries, pm.math.sigmoid(line), observed=putts.made)
            return sample()

    graded("18.3", [fit(np.log(putts.feet))], {"base 10": fit(np.log10(putts.feet))}, putts)


def test_18_4(graded, sample):
    cold = [53, 57, 58, 63, 70, 70, 75]
    sound = [66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]
    launches = pd.DataFrame({"degrees": cold + sound, "damaged": [1] * 7 + [0] * 16})

    def fit(rows):
        tally = rows.groupby("degrees").damaged.agg(["size", "sum"])
        with pm.Model():
            line = pm.Normal("a", 0, 1.5) + pm.Normal("slope", 0, 0.2) * (tally.index.values - 70)
            pm.Binomial("y", tally["size"], logit_p=line, observed=tally["sum"])
            return sample()

    right = fit(launches)
    a, b = flat(right, "a", "slope")
    wrong = {
        "only the damaged": {0: fit(launches[:7])},
        "means first": {1: expit(np.mean(a - 39 * b))},
    }
    graded("18.4", [{0: right, 1: expit(a - 39 * b).mean()}], wrong, launches)


def test_19_1(graded):
    seasons = datasets.batting_seasons().query("1990 <= season <= 2019 and at_bats >= 200")
    seasons = seasons.query("21 <= age <= 39").eval("average = hits / at_bats")
    lasted = seasons.groupby("player_id").filter(lambda rows: rows.age.max() >= 36)

    def prime(rows):
        hits, at_bats = rows.query("26 <= age <= 28")[["hits", "at_bats"]].sum()
        return hits / at_bats

    graded("19.1", [prime(lasted)], {"everybody": prime(seasons)}, seasons)


def test_19_2(graded):
    right = np.average([0.264, 0.32], weights=[1 / 0.019**2, 2 / 0.025**2])
    graded("19.2", [right], {"raw": 0.32, "half way": 0.292})


def test_19_3(graded, rng):
    fit = made_up(rng, slope=(-0.004, 0.001), bend=(-0.014, 0.002))
    b, c = flat(fit, "slope", "bend")
    right = np.quantile(0.5 * b + 0.45 * c, [0.025, 0.975])
    wrong = {"both ends": np.quantile(0.5 * b + 0.25 * c, [0.025, 0.975]), "negative": -right[::-1]}
    graded("19.3", [right], wrong, fit)


def test_19_4(graded, sample):
    visits = datasets.clinic_visits()

    def fit(pooled):
        with pm.Model():
            level = pm.Normal("mu", 150, 30)
            if not pooled:
                level += (pm.HalfNormal("tau", 30) * pm.Normal("z", shape=30))[visits.patient - 1]
            line = level + pm.Normal("slope", 0, 10) * visits.dose.to_numpy()
            pm.Normal("y", line, pm.HalfNormal("sigma", 10), observed=visits.pressure)
            return sample()

    right = fit(pooled=False)
    chance = np.mean(flat(right, "slope")[0] < -2.5)
    graded("19.4", [{0: right, 1: chance}], {"share one level": {0: fit(pooled=True)}}, visits)


def test_20_1(graded):
    p = np.linspace(0, 1, 20_001)
    hit, miss = stats.binom.pmf(54, 91, p), stats.binom.pmf(49, 80, p)
    factor = np.mean(hit * miss) / (hit.mean() * miss.mean())
    wrong = {"Bayes factor. It": factor, "even odds": factor / (1 + factor)}
    graded("20.1", [0.2 * factor / (0.2 * factor + 0.8)], wrong)


def test_20_2(graded, rng):
    tosses = rng.integers(2, size=(20_000, 4))
    heads, repeats = tosses[:, :3].sum(1), (tosses[:, :3] & tosses[:, 1:]).sum(1)
    simulated = np.mean(repeats[heads > 0] / heads[heads > 0])
    graded("20.2", [17 / 42, 0.405, simulated], {"pooling": repeats.sum() / heads.sum()})


def test_20_3(graded, rng):
    def picks(*new):
        return np.mean(rng.beta(*new, 40_000) > rng.beta(7, 5, 40_000))

    graded("20.3", [picks(2, 5)], {"posterior mean": 2 / 7, "too low": picks(1, 4)})


def test_20_4(graded, sample):
    def fit(sd):
        with pm.Model():
            base = pm.Normal("base", 0, 1.5)
            new = pm.Normal("new", base, sd)
            pm.Deterministic("effect", new - base)
            pm.Binomial("y", 60, logit_p=pm.math.stack([base, new]), observed=[30, 38])
            return sample()

    right = fit(0.3)
    old, new = expit(flat(right, "base", "new"))
    wrong = {"too wide": {0: fit(1.5)}, "keeping the old": {1: 1000 * (new - old).clip(0).mean()}}
    graded("20.4", [{0: right, 1: 1000 * (old - new).clip(0).mean()}], wrong)


def test_21_1(graded):
    graded("21.1", [1.9155], {"logarithm": 0.65, "subtracted": 6.36})


def test_21_2(graded, rng):
    def by_formula(a, b):
        return stats.skellam.sf(0, a, b), stats.skellam.pmf(0, a, b), stats.skellam.cdf(-1, a, b)

    def simulated(a, b):
        lead = rng.poisson(a, 10_000) - rng.poisson(b, 10_000)
        return np.mean(lead > 0), np.mean(lead == 0), np.mean(lead < 0)

    graded("21.2", [by_formula, simulated], {"changed places": lambda a, b: by_formula(b, a)})


def test_21_3(graded):
    champions = pd.Series(np.repeat([*"abcdefghijk"], [30, 20, 15, 7] + [4] * 7))
    graded("21.3", [0.35], {"only the favourite": 0.7, "do not multiply": 0.476}, champions)


def test_21_4(graded, sample):
    doctors = pd.DataFrame(
        {
            "age": [40, 50, 60, 70, 80] * 2,
            "smokes": [1] * 5 + [0] * 5,
            "deaths": [32, 104, 206, 186, 102, 2, 12, 28, 28, 31],
            "years": [52407, 43248, 28612, 12663, 5317, 18790, 10673, 5710, 2585, 1462],
        }
    )

    def fit(groups):
        with pm.Model():
            line = pm.Normal("level", -6, 2, shape=5)[groups] + np.log(doctors.years.to_numpy())
            line += pm.Normal("smoking") * doctors.smokes.to_numpy()
            pm.Poisson("y", pm.math.exp(line), observed=doctors.deaths)
            return sample()

    right = fit([0, 1, 2, 3, 4] * 2)
    ends = np.quantile(flat(right, "smoking"), [0.025, 0.975])
    assert np.exp(ends) == pytest.approx([1.16, 1.76], abs=0.06)  # as published
    wrong = {"Age is missing": {0: fit([0] * 10)}, "log scale": {1: ends}}
    graded("21.4", [{0: right, 1: np.exp(ends)}], wrong, doctors)


def test_22_1(graded, rng):
    walked = rng.normal(0, 0.3, 4_000_000) + sum(rng.normal(0, 0.2, 4_000_000) for _ in range(9))
    graded("22.1", [0.671, walked.std()], {"the variance": 0.45, "SDs do not add": 2.1})


def test_22_2(graded):
    def looped(drift, noise, rest, power=2):
        variance = 9.0
        for _ in range(300):
            variance = 1 / (1 / (variance + drift**power * rest) + 1 / noise**2)
        return variance / noise**2

    graded("22.2", [looped], {"drift is an SD": lambda d, n, r: looped(d, n, r, 1)})


def test_22_3(graded):
    """Of 100 favourites, 83 win, 11 tie (4 of them listed first) and 6 lose."""
    counts = [83, 4, 7, 6, 200]
    winner = np.repeat([0.85, 0.85, 0.05, 0.05, 0.5], counts)
    later = pd.DataFrame({"winner": winner, "draw": 0.1, "loser": 0.9 - winner})
    tied = pd.Series(np.repeat([False, True, True, False, False], counts))
    wrong = {"the favourite lost": 83 / 87, "listed first": 0.87, "Keep the ties": 83 / 89}
    graded("22.3", [0.83], wrong, later, tied)


def test_22_4(graded, sample, rng):
    days = np.array([0, 3, 7, 10, 21, 24, 30, 44, 47, 52, 70, 73, 80, 84])
    readings = 80 + np.array([21, 26, 15, 17, 2, 9, 0, 8, 1, -7, -24, -18, -29, -25]) / 10
    diary = pd.DataFrame({"day": days, "reading": readings})

    def fit(gaps):
        with pm.Model():
            steps = pm.HalfNormal("drift", 0.5) * np.sqrt(gaps) * pm.Normal("z", shape=len(days))
            weight = pm.Deterministic("weight", pm.Normal("start", 80, 5) + steps.cumsum())
            pm.Normal("y", weight, 0.5, observed=readings)
            return sample(target_accept=0.9)

    gaps = np.diff(days, prepend=0)
    right = fit(gaps)
    last, [drift] = right.posterior["weight"][..., -1].to_numpy().ravel(), flat(right, "drift")
    future = rng.normal(last, drift * 2)
    ends, now = (np.quantile(each, [0.025, 0.975]) for each in (future, last))
    wrong = {"evenly spaced": {0: fit(1.0 * (gaps > 0))}, "no drift": {1: now}}
    wrong["for a reading"] = {1: np.quantile(rng.normal(future, 0.5), [0.025, 0.975])}
    graded("22.4", [{0: right, 1: ends}], wrong, diary)

"""Logistic and hierarchical regression. It follows lessons 18 and 19."""

from typing import Any

import numpy as np
from scipy import special, stats
from scipy.special import expit, logit

from helpers.classroom.parts import MCMC, SIMULATED, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    RATES,
    Rng,
    Spread,
    on_grid,
    pick,
    regression,
    whole,
)
from helpers.exercises import slips


def kickers_range(rng: Rng) -> Problem:
    g = Given(
        intercept=pick(rng, 1.2, 2.6),
        slope=-pick(rng, 0.07, 0.14, 3),
        wanted=pick(rng, 0.58, 0.72),
        further=whole(rng, 4, 12),
    )
    return Problem(
        "A kicker's range",
        "The logit of the chance that a kick scores is {intercept} + ({slope}) × (yards − 30).\n\n"
        "Set `yards` to the distance at which the chance is {wanted}. "
        "Set `factor` to the number by which going {further} yards further out "
        "multiplies the odds.",
        g,
        {
            "yards": number(
                30 + (logit(g.wanted) - g.intercept) / g.slope,
                {
                    "The line gives a logit, so turn the chance into one first.": 30
                    + (g.wanted - g.intercept) / g.slope,
                    "The distance is centred, so add the 30 back.": (logit(g.wanted) - g.intercept)
                    / g.slope,
                    "That is where the chance is one half.": 30 - g.intercept / g.slope,
                },
                "Set the line equal to the logit of that chance, and solve for the yards.",
            ),
            "factor": number(
                np.exp(g.further * g.slope),
                {
                    "That is the change in the logit. Put it through `np.exp`.": g.further
                    * g.slope,
                    "That is for one yard.": np.exp(g.slope),
                    "The factors for each yard multiply. They do not add.": g.further
                    * np.exp(g.slope),
                },
                "Adding to the logit multiplies the odds, by the exponential of what was added.",
            ),
        },
        """
        # The model is a straight line in logits, and a logit is the log of the odds.
        yards = 30 + (logit(wanted) - intercept) / slope
        factor = np.exp(slope * further)
        """,
    )


def loo_by_hand(rng: Rng) -> Problem:
    g = Given(
        alpha=whole(rng, 1, 2),
        beta=whole(rng, 4, 9),
        late=whole(rng, 3, 9),
        on_time=whole(rng, 6, 20),
    )
    counts, prior = np.array([g.late, g.on_time]), np.array([g.alpha, g.beta])
    total = counts.sum() + prior.sum()
    right = counts @ np.log((prior + counts - 1) / (total - 1))
    return Problem(
        "Leave one out, by hand",
        "A bus has been late on {late} days, and on time on {on_time}. "
        "Your model has one rate of being late, with the prior Beta({alpha}, {beta}). "
        "Leave out each day in turn, and find the chance that the other days give to what "
        "happened on it.\n\n"
        "Set `elpd` to the sum of the logs of those chances.",
        g,
        {
            "elpd": number(
                right,
                {
                    "Each day is being predicted from a posterior that has seen it. "
                    "Take it out first.": counts @ np.log((prior + counts) / total),
                    "The day that is left out must leave the total too.": counts
                    @ np.log((prior + counts - 1) / total),
                    "The prior's two numbers have changed places. "
                    "The first goes with being late.": counts
                    @ np.log((prior[::-1] + counts - 1) / (total - 1)),
                    "The prior is missing.": counts @ np.log((counts - 1) / (counts.sum() - 1)),
                    "That is the mean. The elpd is the sum.": right / counts.sum(),
                    "The elpd keeps its minus sign: higher is better.": -right,
                },
                "There are only two kinds of day. For each, update on the rest, and take the "
                "log of the posterior mean for that kind.",
            )
        },
        """
        # Leaving out a day takes 1 from its own count, and 1 from the total.
        rest = alpha + beta + late + on_time - 1
        elpd = late * np.log((alpha + late - 1) / rest)
        elpd += on_time * np.log((beta + on_time - 1) / rest)
        """,
        sport=False,
    )


def survivors(rng: Rng) -> Problem:
    g = Given(talent_sd=whole(rng, 6, 20), luck_sd=whole(rng, 6, 22), dropped=pick(rng, 0.2, 0.7))
    spread = np.hypot(g.talent_sd, g.luck_sd)
    lift = stats.norm.pdf(stats.norm.ppf(g.dropped)) / (1 - g.dropped)
    change, luck = (
        -(g.luck_sd**2) / spread * lift,
        4.5 * np.hypot(spread, g.luck_sd) / np.sqrt(SIMULATED),
    )
    return Problem(
        "Ageing that is not there",
        "Jockeys' true levels follow Normal(100, {talent_sd}), and never change. "
        "A season's rating is the true level plus Normal(0, {luck_sd}) luck. "
        "After one season, the share {dropped} with the lowest ratings lose their licences. "
        "Simulate two seasons.\n\n"
        "Set `same_riders` to the mean change in rating among those who ride in both. "
        "Set `whole_field` to the mean rating of the second season's field, less that of the "
        "first season's.",
        g,
        {
            "same_riders": number(
                change,
                {
                    "That follows everybody. Keep only those who were allowed a second season, "
                    "by their first ratings.": 0,
                    "That is the first season less the second.": -change,
                    "That keeps the share that should be dropped.": change
                    * (1 - g.dropped)
                    / g.dropped,
                    "The survivors keep their true levels. "
                    "Only their luck is drawn afresh.": -spread * lift,
                },
                "Among those kept, average the second rating less the first.",
                luck,
            ),
            "whole_field": number(
                change + spread * lift,
                {
                    "The first season's field includes those who were then dropped.": change,
                    "That uses the survivors' first ratings. "
                    "Their second season has fresh luck.": spread * lift,
                },
                "Compare the survivors' second season with everybody's first.",
                luck,
            ),
        },
        """
        # Nobody changes, and yet one method finds a decline and the other an improvement.
        level = rng.normal(100, talent_sd, size=400_000)
        first, second = rng.normal(level, luck_sd), rng.normal(level, luck_sd)
        kept = first > np.quantile(first, dropped)

        same_riders = np.mean(second[kept] - first[kept])
        whole_field = second[kept].mean() - first.mean()
        """,
        model=True,
    )


def weedkiller(rng: Rng) -> Problem:
    dose, plants = np.arange(2, 15, 2), rng.integers(15, 30, 7)
    g = Given(
        dose=dose,
        plants=plants,
        killed=rng.binomial(plants, expit(pick(rng, 0.35, 0.7) * (dose - pick(rng, 5, 9.5)))),
        wanted=pick(rng, 0.8, 0.92),
    )
    fit = regression(g.killed, {"a": (1, 0, 1.5), "b": (dose - 8, 0, 1)}, "binomial", size=plants)
    a, b = fit["a"], fit["b"].values
    enough = a.of(8 + (logit(g.wanted) - a.values) / b)
    return Problem(
        "How much weedkiller?",
        "At each `dose` of a weedkiller, so many `plants` were sprayed and so many `killed`. "
        "Fit a logistic regression in PyMC, with the dose centred at 8, Normal(0, 1.5) for the "
        "intercept, and Normal(0, 1) for the slope.\n\n"
        "Set `slope_interval` to the interval for the slope. "
        "Set `enough` to the interval for the dose that kills with probability {wanted}.",
        g,
        {
            "slope_interval": interval(
                fit["b"],
                {
                    "That is the factor for the odds. "
                    "The question asks for the slope itself.": a.of(np.exp(b)),
                    "That models the plants that lived.": a.of(-b),
                },
                "The kills are binomial, with the line as their logit.",
            ),
            "enough": interval(
                enough,
                {
                    "The dose is centred, so add the 8 back.": a.of(enough.values - 8),
                    "The line gives a logit, so turn the chance into one first.": a.of(
                        8 + (g.wanted - a.values) / b
                    ),
                    "That is the dose that kills half.": a.of(8 - a.values / b),
                },
                "In each draw, solve the line for the dose at which it equals the logit of "
                "that chance.",
            ),
        },
        """
        # Each draw is a whole curve, with its own answer to the second question.
        with pm.Model():
            intercept = pm.Normal("intercept", mu=0, sigma=1.5)
            slope = pm.Normal("slope", mu=0, sigma=1)
            line = intercept + slope * (dose - 8)
            pm.Binomial("killed", n=plants, logit_p=line, observed=killed)
            draws = az.extract(pm.sample(**settings))

        slope_interval = np.quantile(draws["slope"], [0.025, 0.975])
        doses = 8 + (logit(wanted) - draws["intercept"]) / draws["slope"]
        enough = np.quantile(doses, [0.025, 0.975])
        """,
        sport=False,
        model=True,
    )


def only_the_strong(rng: Rng) -> Problem:
    lifter, level = np.repeat(np.arange(8), 5), rng.normal(0, 10, 8)
    age = (
        np.round(level * 0.35 + rng.normal(0, 1, 8)).astype(int)[lifter]
        + np.tile(np.arange(5), 8)
        + 30
    )
    g = Given(
        lifter=lifter,
        age=age,
        lifted=np.round(
            rng.normal(150 + level[lifter] - pick(rng, 0.5, 3) * np.tile(np.arange(-2, 3), 8), 2)
        ).astype(int),
    )
    tau, sigma = (
        x.ravel() for x in np.meshgrid(np.linspace(0.5, 60, 60), np.linspace(0.8, 4.5, 30))
    )
    columns = np.column_stack([np.ones(40), age - 32, g.lifted - 150])
    means = columns.reshape(8, 5, 3).mean(axis=1)
    between, apart = 5 * means.T @ means, sigma**2 + 5 * tau**2
    sums = (
        between / apart[:, None, None] + (columns.T @ columns - between) / sigma[:, None, None] ** 2
    )
    cov = np.linalg.inv(sums[:, :2, :2] + np.diag([20.0**-2, 3.0**-2]))
    centre = (cov @ sums[:, :2, 2:])[..., 0]
    fit = np.sum(centre * sums[:, :2, 2], axis=1) - sums[:, 2, 2] + np.log(np.linalg.det(cov))
    weights = special.softmax(
        (fit - 8 * np.log(apart) - 32 * np.log(sigma**2) - (tau / 20) ** 2 - (sigma / 5) ** 2) / 2
    )
    right = Spread(centre[:, 1], weights, np.sqrt(cov[:, 1, 1]))
    wrong = {
        "That has one intercept for everybody, so it compares different lifters. "
        "The older ones are the stronger.": regression(
            g.lifted, {"a": (1, 150, 20), "b": (age - 32, 0, 3)}, sigma=5
        )["b"]
    }
    advice = (
        "Give each lifter an intercept, drawn from a Normal whose mean and SD you learn, and "
        "share one slope."
    )
    return Problem(
        "Only the strong last",
        "Eight weightlifters, numbered in `lifter`, were each measured at five ages. "
        "Fit a hierarchical regression of the kilograms `lifted` on `age`, centred at 32, with "
        "one slope and an intercept for each lifter. "
        "The intercepts are Normal, with the prior Normal(150, 20) for their mean and "
        "HalfNormal(20) for their SD. Use Normal(0, 3) for the slope, and "
        "HalfNormal(5) for σ.\n\n"
        "Set `a_year` to the posterior mean of the slope, and `a_year_interval` to its interval.",
        g,
        {
            "a_year": mean(right, wrong, advice, MCMC // 2),
            "a_year_interval": interval(right, wrong, advice, MCMC // 2),
        },
        """
        # With an intercept each, a lifter is compared mostly with himself at other ages.
        with pm.Model():
            mu = pm.Normal("mu", mu=150, sigma=20)
            tau = pm.HalfNormal("tau", sigma=20)
            level = pm.Normal("level", mu=mu, sigma=tau, shape=8)
            slope = pm.Normal("slope", mu=0, sigma=3)
            line = level[lifter] + slope * (age - 32)
            pm.Normal("lifted", line, pm.HalfNormal("sigma", sigma=5), observed=lifted)
            draws = az.extract(pm.sample(**settings))["slope"]

        a_year = draws.mean()
        a_year_interval = np.quantile(draws, [0.025, 0.975])
        """,
        model=True,
    )


def smaller_target(rng: Rng) -> Problem:
    metres, arrows = np.array([10, 18, 30, 50]), rng.integers(30, 70, 4)
    g = Given(
        metres=metres,
        arrows=arrows,
        radius=whole(rng, 6, 12),
        new_radius=whole(rng, 18, 32),
        new_metres=whole(rng, 60, 90),
    )
    g.hits = rng.binomial(
        arrows, -np.expm1(-((g.radius / (pick(rng, 0.18, 0.45) * metres)) ** 2) / 2)
    )

    def hit(wobble: Any, radius: float, metres: Any) -> Any:
        return -np.expm1(-((radius / (wobble * metres)) ** 2) / 2)

    right = on_grid(
        lambda s: (
            -(s**2) / 2
            + stats.binom.logpmf(g.hits, arrows, hit(s[:, None], g.radius, metres)).sum(axis=1)
        ),
        RATES,
    )
    return Problem(
        "A target she has never seen",
        "An archer shot so many `arrows` from each distance in `metres`, at a circle of radius "
        "{radius} cm, with so many `hits`. Suppose that her arrows scatter, both up and "
        "across, with an SD in centimetres of `wobble` times the distance in metres. "
        "Then she hits a circle of radius r with probability 1 − exp(−r² / (2 × SD²)). "
        "The prior for `wobble` is HalfNormal(1).\n\n"
        "Set `wobble_interval` to its interval. Set `new_target` to her chance of hitting a "
        "circle of radius {new_radius} cm from {new_metres} metres.",
        g,
        {
            "wobble_interval": interval(
                right,
                {
                    "The 2 is missing from the formula.": right.of(right.values * np.sqrt(2)),
                    "The SD is squared in the formula, and the question asks for the "
                    "wobble itself.": right.of(right.values**2),
                },
                "The hits at each distance are binomial, with the chance that the formula gives.",
            ),
            "new_target": mean(
                right.of(hit(right.values, g.new_radius, g.new_metres)),
                {
                    "That keeps the old radius.": right.average(
                        hit(right.values, g.radius, g.new_metres)
                    ),
                    slips.OTHER_SIDE: 1
                    - right.average(hit(right.values, g.new_radius, g.new_metres)),
                },
                "Put each draw of the wobble into the formula, with the new radius and "
                "distance, and average.",
            ),
        },
        """
        # One parameter explains all four distances, and any other target too.
        def hit(wobble: np.ndarray, radius: float, metres: np.ndarray) -> np.ndarray:
            return 1 - np.exp(-(radius**2) / (2 * (wobble * metres) ** 2))


        grid = np.linspace(0.01, 1.5, 6000)
        likelihood = stats.binom.pmf(hits, arrows, hit(grid[:, None], radius, metres))
        posterior = stats.halfnorm.pdf(grid) * likelihood.prod(axis=1)
        wobbles = rng.choice(grid, size=200_000, p=posterior / posterior.sum())

        wobble_interval = np.quantile(wobbles, [0.025, 0.975])
        new_target = hit(wobbles, new_radius, new_metres).mean()
        """,
        Written(
            "Could a logistic regression on distance have answered the second question? "
            "Say why or why not, and how far you trust your own answer, in three or "
            "four sentences.",
            "One point for seeing that the data have one radius, so a regression on distance "
            "alone could learn nothing about another. "
            "(Rescaling to the same angle is a use of the geometry, and earns the point too.) "
            "One for saying that the mechanism is what carries the answer to a new case. "
            "One for doubting that leap: beyond 50 metres, wind or drop may make the scatter "
            "grow faster, and the posterior does not allow for that.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [kickers_range, loo_by_hand, survivors, weedkiller, only_the_strong, smaller_target]

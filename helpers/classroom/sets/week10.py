"""Logistic and hierarchical regression. It follows lessons 18 and 19."""

from typing import Any

import numpy as np
from scipy import special, stats
from scipy.special import expit, logit

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, event, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    RATES,
    SCORES,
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
                    Also("The slope is negative, and its sign has been lost."): 30
                    - (logit(g.wanted) - g.intercept) / g.slope,
                    Also("A logit is the log of the odds, and not of the chance."): 30
                    + (np.log(g.wanted) - g.intercept) / g.slope,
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
                    Also("That is for coming nearer. Going further out lowers the odds."): np.exp(
                        -g.further * g.slope
                    ),
                    Also(
                        "The logistic gives a chance. The factor for the odds comes from `np.exp`."
                    ): expit(g.further * g.slope),
                    Also("That is a ratio of chances. The question asks about odds."): expit(
                        g.intercept + g.further * g.slope
                    )
                    / expit(g.intercept),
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
                    Also(
                        "That has one term for each kind of day. Every day needs its own."
                    ): np.log((prior + counts - 1) / (total - 1)).sum(),
                    Also("That is for the late days alone. Leave out the others too."): g.late
                    * np.log((g.alpha + g.late - 1) / (total - 1)),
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
                    "That shows no change. Keep only those who were allowed a second "
                    "season, and choose them by their first ratings.": 0,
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
                    Also(
                        "That has everybody in the second season. Only the survivors ride in it."
                    ): 0,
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
                    Also(
                        "The dose is not centred, so the intercept's prior is fighting the slope."
                    ): regression(
                        g.killed, {"a": (1, 0, 1.5), "b": (dose, 0, 1)}, "binomial", size=plants
                    )["b"],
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
                    Also("That is the dose that spares that share."): a.of(
                        8 - (logit(g.wanted) + a.values) / b
                    ),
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
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        slope_interval = np.quantile(draws["slope"], [0.025, 0.975])
        doses = 8 + (logit(wanted) - draws["intercept"]) / draws["slope"]
        enough = np.quantile(doses, [0.025, 0.975])
        """,
        sport=False,
        model=True,
    )


def who_responds(rng: Rng) -> Problem:
    lifter, week = np.append(0, np.repeat(np.arange(1, 8), 4)), np.append(2, [3, 6, 9, 12] * 7)
    others = pick(rng, 0.2, 1.5) + pick(rng, 0.8, 1.2) * rng.permutation(SCORES[28::57])
    gained = rng.normal(np.append(pick(rng, 3, 6), others)[lifter] * week, pick(rng, 1.5, 2.5))
    g = Given(lifter=lifter, week=week, gained=gained.round(1))
    size = np.bincount(lifter, week**2)
    own = np.bincount(lifter, week * g.gained) / size
    left_over = np.sum((g.gained - own[lifter] * week) ** 2)
    tau, sigma = (x.ravel() for x in np.meshgrid(RATES[12::25] * 3.5, RATES[25::50] * 6))
    luck = sigma[:, None] ** 2 / size
    trust = 1 / (tau[:, None] ** 2 + luck)
    doubt = 1 / (1 / 2**2 + trust.sum(axis=1))  # the variance of the mean, given tau and sigma
    centre = doubt * (trust @ own)
    fit = centre**2 / doubt - trust @ own**2 + np.log(doubt) + np.log(trust).sum(axis=1)
    fit -= left_over / sigma**2 + (len(week) - 8) * np.log(sigma**2)
    usual = Spread(centre, special.softmax((fit - tau**2 - (sigma / 5) ** 2) / 2), doubt**0.5)
    kept = tau**2 * trust[:, 0]
    first = usual.of(
        centre + kept * (own[0] - centre), np.sqrt(kept * luck[:, 0] + (1 - kept) ** 2 * doubt)
    )
    return Problem(
        "Who responds to training?",
        "Eight weightlifters, numbered in `lifter`, follow one plan. Each row has the kilograms "
        "that one had `gained` by some `week`. All start from 0, so there is no intercept: a gain "
        "is that lifter's own *slope* times the week, plus Normal(0, σ) noise. "
        "The slopes are Normal, with the prior Normal(0, 2) for their mean and HalfNormal(1) for "
        "their SD. Use HalfNormal(5) for σ. Lifter 0 has only just begun.\n\n"
        "Set `beginner` to the posterior mean of lifter 0's slope. "
        "Set `backfires` to the chance that the slope of a ninth lifter would be negative.",
        g,
        {
            "beginner": mean(
                first,
                {
                    "That goes by his one measurement. He should borrow from the others.": own[0],
                    "That is the mean of all the slopes. He has a slope of his own.": usual,
                    Also("That is one slope for everybody. Give each lifter his own."): np.average(
                        own, weights=size
                    ),
                },
                "Draw each lifter's slope from a Normal whose mean and SD you learn.",
                MCMC // 2,
            ),
            "backfires": chance(
                usual.of(centre, np.sqrt(doubt + tau**2)).cdf(0),
                {
                    "That is the chance that the mean slope is negative. "
                    "One lifter can be far from the mean.": usual.cdf(0),
                },
                "In each draw, invent one slope from that draw's mean and SD.",
                MCMC,
            ),
        },
        """
        # Slopes can be partly pooled, just as intercepts can. A new lifter is one more draw.
        with pm.Model():
            mu = pm.Normal("mu", mu=0, sigma=2)
            tau = pm.HalfNormal("tau", sigma=1)
            slope = pm.Normal("slope", mu=mu, sigma=tau, shape=8)
            sigma = pm.HalfNormal("sigma", sigma=5)
            pm.Normal("gained", slope[lifter] * week, sigma, observed=gained)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        beginner = draws["slope"][0].mean()
        backfires = np.mean(rng.normal(draws["mu"], draws["tau"]) < 0)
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
            "new_target": event(
                right.of(hit(right.values, g.new_radius, g.new_metres)),
                {
                    "That keeps the old radius.": right.average(
                        hit(right.values, g.radius, g.new_metres)
                    ),
                    slips.OTHER_SIDE: 1
                    - right.average(hit(right.values, g.new_radius, g.new_metres)),
                    Also("That keeps the longest of the old distances."): right.average(
                        hit(right.values, g.new_radius, 50)
                    ),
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


PROBLEMS = [kickers_range, loo_by_hand, survivors, weedkiller, who_responds, smaller_target]

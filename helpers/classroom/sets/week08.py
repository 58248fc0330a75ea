"""Linear regression. It follows lesson 16."""

from typing import Any

import numpy as np
from scipy import stats

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    Rng,
    Spread,
    pick,
    regression,
    whole,
)
from helpers.exercises import slips


def reading_a_line(rng: Rng) -> Problem:
    g = Given(
        intercept=whole(rng, 220, 260),
        fall=pick(rng, 0.5, 1.1),
        centre=whole(rng, 45, 60),
        distance=whole(rng, 70, 100),
    )
    return Problem(
        "Reading a line",
        "Among a club's runners, a marathon takes {intercept} − {fall} × (distance − {centre}) "
        "minutes, where the distance is the kilometres run in a week of training.\n\n"
        "Set `minutes` to the line's time for a runner who trains {distance} km a week. "
        "Set `per_mile` to the slope if training were measured in miles, each of which "
        "is 1.609 km.",
        g,
        {
            "minutes": number(
                g.intercept - g.fall * (g.distance - g.centre),
                {
                    "The predictor is centred, so take the centre off the "
                    "distance first.": g.intercept - g.fall * g.distance,
                    "The slope is negative: more training goes with less time.": g.intercept
                    + g.fall * (g.distance - g.centre),
                },
                "Put the distance into the line as it is written.",
            ),
            "per_mile": number(
                -1.609 * g.fall,
                {
                    "A mile is more training than a kilometre, so it goes with a "
                    "larger change.": -g.fall / 1.609,
                    "The sign is missing.": 1.609 * g.fall,
                    Also("That is still the slope for one kilometre."): -g.fall,
                },
                "One more mile is 1.609 more kilometres.",
            ),
        },
        """
        # The intercept is the time at the centre. A slope is in minutes for one unit of training.
        minutes = intercept - fall * (distance - centre)
        per_mile = -fall * 1.609
        """,
    )


def three_doubts(rng: Rng) -> Problem:
    g = Given(
        intercept_sd=pick(rng, 0.5, 1.5),
        slope_sd=pick(rng, 0.08, 0.2),
        sigma=pick(rng, 2.5, 6, 1),
        above=whole(rng, 12, 25),
    )
    line = np.hypot(g.intercept_sd, g.slope_sd * g.above)
    advice = (
        "Independent variances add, and the slope's SD is multiplied by the distance "
        "from the centre."
    )
    return Problem(
        "Three kinds of doubt",
        "A regression predicts a javelin throw from the thrower's weight, centred. "
        "The posterior SD of the intercept is {intercept_sd} metres, and that of the slope is "
        "{slope_sd} metres for each kilogram. The two are independent. "
        "Take σ to be exactly {sigma}. You may calculate or simulate.\n\n"
        "For throwers {above} kg above the centre, set `line_sd` to the posterior SD of their "
        "mean throw, and `throw_sd` to the SD of the forecast for one of them.",
        g,
        {
            "line_sd": number(
                line,
                {
                    "SDs do not add. Their squares do.": g.intercept_sd + g.slope_sd * g.above,
                    "The slope's doubt grows with the distance from the centre.": np.hypot(
                        g.intercept_sd, g.slope_sd
                    ),
                    "That includes σ, which belongs to one throw and not to the mean.": np.hypot(
                        line, g.sigma
                    ),
                    Also(slips.ROOT_MISSING): line**2,
                    Also("The intercept's doubt is missing."): g.slope_sd * g.above,
                    Also("Square the distance along with the slope's SD."): np.sqrt(
                        g.intercept_sd**2 + g.slope_sd**2 * g.above
                    ),
                },
                advice,
                0.025 * line,
            ),
            "throw_sd": number(
                np.hypot(line, g.sigma),
                {
                    slips.LINE_ONLY: line,
                    "That is σ alone. We are unsure of the line, too.": g.sigma,
                    "SDs do not add. Their squares do.": line + g.sigma,
                    Also(slips.ROOT_MISSING): line**2 + g.sigma**2,
                    Also(
                        "All three SDs have been added. It is their squares that add."
                    ): g.intercept_sd + g.slope_sd * g.above + g.sigma,
                },
                advice,
                0.025 * np.hypot(line, g.sigma),
            ),
        },
        """
        # Far from the centre, the doubt about the slope matters most. A new case adds sigma.
        line_sd = np.sqrt(intercept_sd**2 + (slope_sd * above) ** 2)
        throw_sd = np.sqrt(line_sd**2 + sigma**2)
        """,
    )


def impossible_trees(rng: Rng) -> Problem:
    g = Given(
        intercept=whole(rng, 12, 22),
        intercept_sd=whole(rng, 3, 6),
        slope_sd=pick(rng, 0.15, 0.6),
        sigma=whole(rng, 7, 14),
        centre=whole(rng, 35, 60),
        age=whole(rng, 4, 12),
    )
    g.tall = g.intercept + whole(rng, 8, 30)

    def height(away: float, sigma: float = g.sigma) -> Any:
        return stats.norm(g.intercept, np.linalg.norm([g.intercept_sd, g.slope_sd * away, sigma]))

    right, uncentred = height(g.age - g.centre), height(g.age)
    message, advice = (
        "The age is centred in this model, so take the centre off.",
        "Draw an intercept, a slope and some noise for each invented tree.",
    )
    return Problem(
        "Impossible trees",
        "A forester models a tree's height in metres as intercept + slope × (age − {centre}), "
        "plus Normal noise with an SD of {sigma}. "
        "Her priors are Normal({intercept}, {intercept_sd}) for the intercept, and Normal(0, "
        "{slope_sd}) for the slope. Make a prior predictive check for trees aged {age}.\n\n"
        "Set `below_ground` to the share with a negative height, and `giants` to the share "
        "above {tall} metres.",
        g,
        {
            "below_ground": chance(
                right.cdf(0),
                {
                    message: uncentred.cdf(0),
                    slips.LINE_ONLY: height(g.age - g.centre, 0).cdf(0),
                    Also("The slope's doubt is missing. Draw a slope for each tree."): height(
                        0
                    ).cdf(0),
                },
                advice,
                SIMULATED,
            ),
            "giants": chance(
                right.sf(g.tall),
                {
                    message: uncentred.sf(g.tall),
                    Also(slips.LINE_ONLY): height(g.age - g.centre, 0).sf(g.tall),
                    Also("The slope's doubt is missing. Draw a slope for each tree."): height(0).sf(
                        g.tall
                    ),
                },
                advice,
                SIMULATED,
            ),
        },
        """
        # Priors that look mild one by one can be wild far from the centre.
        intercepts = rng.normal(intercept, intercept_sd, size=200_000)
        slopes = rng.normal(0, slope_sd, size=200_000)
        heights = rng.normal(intercepts + slopes * (age - centre), sigma)

        below_ground = np.mean(heights < 0)
        giants = np.mean(heights > tall)
        """,
        sport=False,
        model=True,
    )


def tailwind(rng: Rng) -> Problem:
    wind, runs = rng.normal(0, 1.6, 18).round(1), rng.permutation([1, 1, 2, 6, 9, 12] * 3)
    line = pick(rng, 11.5, 12.5) - pick(rng, 0.04, 0.14, 3) * wind
    g = Given(wind=wind, runs=runs, seconds=rng.normal(line, pick(rng, 0.1, 0.3) / runs**0.5))
    g.seconds = g.seconds.round(2)

    def fit(weight: Any) -> dict[str, Spread]:
        terms = {"a": (weight, 12, 1), "b": (weight * wind, 0, 0.2)}
        return regression(weight * g.seconds, terms, sigma=0.5)

    right, advice = fit(runs**0.5), "A day's noise has an SD of σ over the root of its runs."
    wrong = {
        "That trusts every day equally. A mean of many runs has less noise.": fit(1),
        Also("The noise of a mean shrinks with the root of the runs."): fit(runs),
        Also("More runs make less noise, so divide σ by their root."): fit(runs**-0.5),
    }
    return Problem(
        "The wind at her back",
        "For each of 18 days, a sprinter's log has the `wind` behind her in metres a second, her "
        "number of `runs`, and their *mean* time in `seconds`. One run takes intercept + slope × "
        "wind, plus Normal(0, σ) noise, so the mean of n runs has noise with an SD of σ / √n. "
        "Fit this in PyMC, with Normal(12, 1) for the intercept, Normal(0, 0.2) for the slope, "
        "and HalfNormal(0.5) for σ.\n\n"
        "Set `slope_interval` to the interval for the slope, and `scatter` to the "
        "posterior mean of σ.",
        g,
        {
            "slope_interval": interval(right["b"], {k: v["b"] for k, v in wrong.items()}, advice),
            "scatter": mean(
                right["sigma"],
                {k: v["sigma"] for k, v in wrong.items()}
                | {Also("That is the SD of the times. σ is about the line."): g.seconds.std()},
                advice,
            ),
        },
        """
        # The likelihood can give each day its own SD, so the fuller days count for more.
        with pm.Model():
            intercept = pm.Normal("intercept", mu=12, sigma=1)
            slope = pm.Normal("slope", mu=0, sigma=0.2)
            sigma = pm.HalfNormal("sigma", sigma=0.5)
            noise = sigma / np.sqrt(runs)
            pm.Normal("seconds", intercept + slope * wind, noise, observed=seconds)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        slope_interval = np.quantile(draws["slope"], [0.025, 0.975])
        scatter = draws["sigma"].mean()
        """,
        model=True,
    )


def fair_rent(rng: Rng) -> Problem:
    area = rng.integers(30, 80, 12)
    g = Given(
        area=area,
        rent=10
        * np.round(
            rng.normal(pick(rng, 80, 120) + pick(rng, 0.7, 1.5) * (area - 60), pick(rng, 7, 14))
        ).astype(int),
        flat_area=whole(rng, 95, 120),
    )
    fit = regression(g.rent, {"a": (1, 1000, 300), "b": (area - 60, 0, 20)}, sigma=200)
    a, b, sigma = fit["a"], fit["b"].values, fit["sigma"].values
    line = a.of(a.values + b * (g.flat_area - 60))
    new = line.of(line.values, sigma)
    g.asked = 10 * round((new.mean() + new.std() * pick(rng, 0.3, 1.2)) / 10)
    return Problem(
        "A fair rent?",
        "Here are the `area` in square metres and the monthly `rent` of twelve flats. "
        "In PyMC, regress rent on area, centred at 60. "
        "Use the priors Normal(1000, 300) for the intercept, Normal(0, 20) for the slope, and "
        "HalfNormal(200) for σ. You are offered a flat of {flat_area} square metres for "
        "{asked}.\n\n"
        "Set `rent_interval` to the interval for the rent of one such flat, and `dearer` to "
        "the chance that one costs more than {asked}.",
        g,
        {
            "rent_interval": interval(
                new,
                {
                    slips.LINE_ONLY: line,
                    "That plugs in the mean line and the mean σ. "
                    "Our doubt about them is missing.": stats.norm(
                        line.mean(), line.average(sigma)
                    ),
                    "Centre the new flat's area as you centred the others.": line.of(
                        line.values + 60 * b, sigma
                    ),
                },
                "In each draw, find the line's height at that area, and add noise with "
                "that draw's σ.",
                8000,
            ),
            "dearer": chance(
                new.sf(g.asked),
                {
                    slips.LINE_ONLY: line.sf(g.asked),
                    Also(
                        "That plugs in the mean line and the mean σ. Our doubt about them is "
                        "missing."
                    ): stats.norm.sf(g.asked, line.mean(), line.average(sigma)),
                    Also("Centre the new flat's area as you centred the others."): line.of(
                        line.values + 60 * b, sigma
                    ).sf(g.asked),
                },
                "Take the share of the invented rents that are above it.",
                MCMC,
            ),
        },
        """
        # One flat is the line plus its own noise, in every draw.
        with pm.Model():
            intercept = pm.Normal("intercept", mu=1000, sigma=300)
            slope = pm.Normal("slope", mu=0, sigma=20)
            sigma = pm.HalfNormal("sigma", sigma=200)
            pm.Normal("rent", intercept + slope * (area - 60), sigma, observed=rent)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        line = draws["intercept"] + draws["slope"] * (flat_area - 60)
        rents = rng.normal(line, draws["sigma"])
        rent_interval = np.quantile(rents, [0.025, 0.975])
        dearer = np.mean(rents > asked)
        """,
        sport=False,
        model=True,
    )


def buying_points(rng: Rng) -> Problem:
    wages = np.append(whole(rng, 22, 35), rng.integers(20, 100, 19))
    g = Given(
        wages=wages,
        points=np.round(
            rng.normal(52 + pick(rng, 0.25, 0.55) * (wages - 60), pick(rng, 4, 8))
        ).astype(int),
        extra=whole(rng, 8, 40),
    )
    g.points[0] += whole(rng, 8, 20)
    fit = regression(g.points, {"a": (1, 50, 15), "b": (wages - 60, 0, 1)}, sigma=15)
    a, b = fit["a"], fit["b"].values
    above = a.of(g.points[0] - a.values - b * (wages[0] - 60))
    bare = regression(g.points, {"a": (1, 50, 15), "b": (wages, 0, 1)}, sigma=15)["b"]
    return Problem(
        "Money and points",
        "Here are twenty football clubs' `wages`, in millions, and league `points`. "
        "Yours is the first. A fair prior for a club that pays 60 million is Normal(50, 15) "
        "points. The prior for the points that go with each million more is Normal(0, 1), and "
        "that for the scatter about the line is HalfNormal(15).\n\n"
        "Set `above_the_line` to the posterior mean of how many points your club won beyond "
        "what its wages predict. Set `gain` to the interval for the extra points that clubs "
        "win, on average, if they pay {extra} million more than others.",
        g,
        {
            "above_the_line": mean(
                above,
                {
                    "The sign is wrong. A residual is the real value "
                    "less the line's.": -above.mean(),
                    "That compares your club with the average club. "
                    "Compare it with the line at its own wages.": g.points[0] - a.mean(),
                    "Centre your own club's wages as you centred the others.": above.mean()
                    - 60 * a.average(b),
                    Also(
                        "That is what the line predicts. Take it from the club's real points."
                    ): g.points[0] - above.mean(),
                },
                "In each draw, take the line's height at your club's wages from its real points.",
            ),
            "gain": interval(
                a.of(g.extra * b),
                {
                    "That is for one million. Multiply by the difference in wages.": fit["b"],
                    "That has the noise of single clubs in it. "
                    "The question asks about means.": a.of(g.extra * b, fit["sigma"].values),
                    Also(
                        "That has the intercept in it. A difference between two clubs does not."
                    ): a.of(a.values + g.extra * b),
                    Also(
                        "The wages are not centred. The prior describes a club that pays 60, "
                        "and not one that pays nothing."
                    ): bare.of(g.extra * bare.values),
                },
                "Multiply each draw of the slope by the difference in wages.",
            ),
        },
        """
        # The prior describes a club that pays 60, so that is where to centre.
        with pm.Model():
            intercept = pm.Normal("intercept", mu=50, sigma=15)
            slope = pm.Normal("slope", mu=0, sigma=1)
            sigma = pm.HalfNormal("sigma", sigma=15)
            pm.Normal("points", intercept + slope * (wages - 60), sigma, observed=points)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        line = draws["intercept"] + draws["slope"] * (wages[0] - 60)
        above_the_line = points[0] - line.mean()
        gain = np.quantile(extra * draws["slope"], [0.025, 0.975])
        """,
        Written(
            "The owner concludes that your coach is a genius, and that doubling every player's "
            "pay would win the league. Reply to both in four or five sentences, with your own "
            "numbers and the doubt in them.",
            "One point for comparing the residual with σ, and saying that one season's "
            "residual may be largely luck. One for saying that the slope compares different "
            "clubs: pay goes with better players, and paying the same ones more need do "
            "nothing. One for using their own numbers, with the doubt in them.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [reading_a_line, three_doubts, impossible_trees, tailwind, fair_rent, buying_points]

"""Counts and measurements. It follows lessons 14 and 15."""

import numpy as np
from scipy import stats

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import RATES, Rng, Spread, on_grid, pick, regression, whole
from helpers.exercises import slips


def substitute(rng: Rng) -> Problem:
    g = Given(
        alpha=whole(rng, 2, 5),
        beta=whole(rng, 7, 14),
        games=whole(rng, 18, 34),
        goals=whole(rng, 5, 14),
    )
    g.minutes = g.games * whole(rng, 18, 40)
    return Problem(
        "The substitute",
        "Your prior for a striker's goals in 90 minutes is Gamma({alpha}, {beta}): it is worth "
        "{alpha} goals in {beta} whole matches. He comes on as a substitute in {games} "
        "matches, plays {minutes} minutes in all, and scores {goals}.\n\n"
        "Set `rate` to the posterior mean of his goals in 90 minutes.",
        g,
        {
            "rate": number(
                (g.alpha + g.goals) / (g.beta + g.minutes / 90),
                {
                    "That counts each appearance as a whole match. "
                    "The exposure is the time played.": (g.alpha + g.goals) / (g.beta + g.games),
                    "The prior is in matches, so turn the minutes into matches too.": (
                        g.alpha + g.goals
                    )
                    / (g.beta + g.minutes),
                    "That is his raw rate. The prior is missing.": 90 * g.goals / g.minutes,
                    Also("That is for one minute. The question asks for 90."): (g.alpha + g.goals)
                    / (90 * g.beta + g.minutes),
                    Also("That is a Beta's mean. A Gamma's is alpha divided by beta."): (
                        g.alpha + g.goals
                    )
                    / (g.alpha + g.goals + g.beta + g.minutes / 90),
                    Also(
                        "The prior's second number is its exposure, and it has been used as a "
                        "scale."
                    ): (g.alpha + g.goals) / (1 / g.beta + g.minutes / 90),
                },
                "Add the goals to the first number and the exposure to the second, in "
                "the same units.",
            )
        },
        """
        # A Gamma updates by adding events to alpha, and time watched to beta.
        rate = (alpha + goals) / (beta + minutes / 90)
        """,
    )


def two_thermometers(rng: Rng) -> Problem:
    g = Given(
        usual=whole(rng, 150, 170),
        usual_sd=whole(rng, 7, 12),
        dial=whole(rng, 200, 220),
        dial_sd=whole(rng, 6, 10),
        probe=whole(rng, 175, 195),
        probe_sd=pick(rng, 2.5, 5, 1),
    )
    values, sds = (
        np.array([g.usual, g.dial, g.probe]),
        np.array([g.usual_sd, g.dial_sd, g.probe_sd]),
    )
    precision = sds**-2.0
    return Problem(
        "Two thermometers",
        "Your prior for an oven's temperature is Normal({usual}, {usual_sd}). "
        "Its dial reads {dial}, and errs with an SD of {dial_sd}. "
        "A probe reads {probe}, and errs with an SD of {probe_sd}. "
        "The errors are Normal and independent.\n\n"
        "Set `heat` to the posterior mean, and `heat_sd` to the posterior SD.",
        g,
        {
            "heat": number(
                np.average(values, weights=precision),
                {
                    "The three do not deserve equal weight.": values.mean(),
                    "Weigh each by 1 over its variance, and not by 1 over its SD.": np.average(
                        values, weights=1 / sds
                    ),
                    "The prior is missing.": np.average(values[1:], weights=precision[1:]),
                    Also("The probe's reading is missing."): np.average(
                        values[[0, 1]], weights=precision[[0, 1]]
                    ),
                    Also("The dial's reading is missing."): np.average(
                        values[[0, 2]], weights=precision[[0, 2]]
                    ),
                    Also(
                        "The weights are upside down. The larger the variance, the less a "
                        "reading counts."
                    ): np.average(values, weights=sds**2),
                },
                "Update on one reading, and use that posterior as the prior for the other.",
            ),
            "heat_sd": number(
                precision.sum() ** -0.5,
                {
                    slips.ROOT_MISSING: 1 / precision.sum(),
                    "The prior is missing.": precision[1:].sum() ** -0.5,
                    "More information should leave less doubt. "
                    "Add up 1 over each variance.": np.sqrt(np.sum(sds**2)),
                },
                "Add up 1 over each variance. That is 1 over the posterior's variance.",
            ),
        },
        """
        # A source's weight is 1 over its variance, which is in proportion to its strength.
        weights = 1 / np.array([usual_sd, dial_sd, probe_sd]) ** 2
        heat = np.average([usual, dial, probe], weights=weights)
        heat_sd = 1 / np.sqrt(weights.sum())
        """,
        sport=False,
    )


def spare_parts(rng: Rng) -> Problem:
    g = Given(watched=whole(rng, 3, 6), sold=whole(rng, 10, 30), weeks=whole(rng, 6, 12))
    a, b = 2 + g.sold, 0.5 + g.watched
    g.stock = round(g.weeks * a / b * pick(rng, 1.08, 1.35))
    demand = stats.nbinom(a, b / (b + g.weeks))
    more = np.arange(1000.0)
    short = Spread((more - g.stock).clip(0), demand.pmf(more))
    one_week = Spread(g.weeks * more, stats.nbinom.pmf(more, a, b / (b + 1)))
    repeated = Also("That repeats one week's luck. Multiply the rate by the weeks, and then draw.")
    return Problem(
        "Enough in stock?",
        "A shop has sold {sold} of a spare part in {watched} weeks. "
        "Each week's count of customers is Poisson, and the prior for the weekly rate is "
        "Gamma(2, 0.5), which is worth 2 sales in half a week. "
        "The shop has {stock} in stock, and gets no more for {weeks} weeks.\n\n"
        "Set `runs_short` to the chance that more than {stock} are wanted. "
        "Set `turned_away` to the expected number of customers who get none.",
        g,
        {
            "runs_short": chance(
                demand.sf(g.stock),
                {
                    slips.PLUGGED_IN: stats.poisson.sf(g.stock, g.weeks * a / b),
                    repeated: one_week.sf(g.stock + 0.5),
                    "That draws a fresh rate for each week. "
                    "The rate is unknown, but it is the same in all of them.": stats.nbinom.sf(
                        g.stock, a * g.weeks, b / (b + 1)
                    ),
                    Also("Wanting exactly the stock is not running short."): demand.sf(g.stock - 1),
                    Also(slips.NO_LUCK): stats.gamma.sf(g.stock / g.weeks, a, scale=1 / b),
                },
                "Draw a rate from the posterior, and then the customers in all those weeks.",
                SIMULATED,
            ),
            "turned_away": mean(
                short,
                {
                    slips.PLUGGED_IN: np.average(
                        short.values, weights=stats.poisson.pmf(more, g.weeks * a / b)
                    ),
                    repeated: one_week.average((one_week.values - g.stock).clip(0)),
                    "Stock that is left over is not a negative customer. "
                    "Count 0 in those draws.": demand.mean() - g.stock,
                    "That averages only the draws that run short. "
                    "The rest count as 0.": short.mean() / demand.sf(g.stock),
                    Also(slips.NO_LUCK): np.mean(
                        (stats.gamma.ppf(RATES, a) * g.weeks / b - g.stock).clip(0)
                    ),
                },
                "In each draw, count the customers beyond the stock, or 0 if there are none.",
                SIMULATED,
            ),
        },
        """
        # NumPy's gamma takes 1 / beta. One rate serves for all the weeks of a draw.
        rates = rng.gamma(2 + sold, 1 / (0.5 + watched), size=200_000)
        wanted = rng.poisson(rates * weeks)

        runs_short = np.mean(wanted > stock)
        turned_away = np.maximum(wanted - stock, 0).mean()
        """,
        sport=False,
        model=True,
    )


def too_many_blanks(rng: Rng) -> Problem:
    size = whole(rng, 24, 50)
    g = Given(fish=rng.poisson(pick(rng, 1.3, 2.6), size) * (rng.random(size) > 0.08))
    rate = on_grid(
        lambda x: stats.gamma.logpdf(x, 2 + g.fish.sum(), scale=1 / (1 + size)), 6 * RATES[::5]
    )
    blanks, none = np.sum(g.fish == 0), np.exp(-rate.values)
    return Problem(
        "Too many blank days?",
        "`fish` holds an angler's catch in each of her contests. "
        "Model the catches as Poisson with one rate, whose prior is Gamma(2, 1). "
        "Then make a posterior predictive check of the number of *blank* contests, in which "
        "she catches nothing.\n\n"
        "Set `expected_blanks` to the mean number of blanks in an invented data set. "
        "Set `as_many` to the share of invented data sets with at least as many blanks as "
        "she really had.",
        g,
        {
            "expected_blanks": mean(
                rate.of(size * none, np.sqrt(size * none * (1 - none))),
                {
                    "That is the chance of one blank. "
                    "Count the blanks in a whole data set.": rate.average(none),
                    slips.PRIOR_FOR_POSTERIOR: size / 4,
                    "That is the real number of blanks. Count them in the invented data.": blanks,
                },
                "For each draw of the rate, invent as many contests as she had, and "
                "count the zeros.",
            ),
            "as_many": chance(
                rate.average(stats.binom.sf(blanks - 1, size, none)),
                {
                    "Data sets with exactly as many blanks count too.": rate.average(
                        stats.binom.sf(blanks, size, none)
                    ),
                    Also(
                        "That is the share with exactly as many. Those with more count too."
                    ): rate.average(stats.binom.pmf(blanks, size, none)),
                    Also("That is the share with as many or fewer."): rate.average(
                        stats.binom.cdf(blanks, size, none)
                    ),
                },
                "Compare each invented count of zeros with the real count.",
                MCMC,
            ),
        },
        """
        # A row is one invented data set, of the real size, with one draw of the rate.
        rates = rng.gamma(2 + fish.sum(), 1 / (1 + len(fish)), size=(40_000, 1))
        blanks = np.sum(rng.poisson(rates, size=(40_000, len(fish))) == 0, axis=1)

        expected_blanks = blanks.mean()
        as_many = np.mean(blanks >= np.sum(fish == 0))
        """,
        model=True,
    )


def puncture(rng: Rng) -> Problem:
    g = Given(laps=np.round(rng.normal(pick(rng, 52, 68), pick(rng, 0.8, 2), 16), 1))
    g.laps[whole(rng, 3, 15)] += whole(rng, 20, 35)
    right, normal = (
        regression(g.laps, {"mu": (1, 60, 10)}, family, sigma=5) for family in ("student", "normal")
    )
    shift = normal["mu"].mean() - right["mu"].mean()
    dragged = "That is what a Normal likelihood gives. The slow lap has taken it over."
    return Problem(
        "A puncture",
        "`laps` holds a cyclist's lap times, in seconds. Look at them. "
        "Then model them in PyMC as Student t, with ν = 4, the prior Normal(60, 10) for μ, and "
        "HalfNormal(5) for σ. Keep every lap.\n\n"
        "Set `usual_lap` to the interval for μ. Then fit a Normal with the same priors, and "
        "set `dragged` to how much higher its posterior mean of μ is.",
        g,
        {
            "usual_lap": interval(
                right["mu"],
                {
                    dragged: normal["mu"],
                    "That is the spread of single laps. The question asks about μ.": right["mu"].of(
                        right["mu"].values, 1.4 * right["sigma"].values
                    ),
                },
                "Fit `pm.StudentT` with `nu=4` to every lap, and take the quantiles of μ.",
            ),
            "dragged": number(
                shift,
                {
                    "That is the t's mean less the Normal's.": -shift,
                    "The two fits are alike. Is the slow lap in both, and is only one "
                    "of them a t?": 0,
                },
                "Fit both models to every lap, and subtract their posterior means of μ.",
                0.1 * normal["mu"].std(),
            ),
        },
        """
        # Heavy tails let one lap be wild and move the centre and the spread only a little.
        with pm.Model():
            mu = pm.Normal("mu", mu=60, sigma=10)
            sigma = pm.HalfNormal("sigma", sigma=5)
            pm.StudentT("laps", nu=4, mu=mu, sigma=sigma, observed=laps)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        usual_lap = np.quantile(draws["mu"], [0.025, 0.975])

        with pm.Model():
            mu = pm.Normal("mu", mu=60, sigma=10)
            pm.Normal("laps", mu=mu, sigma=pm.HalfNormal("sigma", sigma=5), observed=laps)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        dragged = az.extract(fit)["mu"].mean() - draws["mu"].mean()
        """,
        model=True,
    )


def qualifying_mark(rng: Rng) -> Problem:
    g = Given(jumps=np.round(rng.normal(pick(rng, 560, 660), pick(rng, 10, 25), 5)).astype(int))
    g.mark = round(g.jumps.mean() + g.jumps.std() * pick(rng, 0.6, 1.8)) + 0.5
    fit = regression(g.jumps, {"mu": (1, 600, 60)}, sigma=30)
    mu, sigma = fit["mu"], fit["sigma"].values
    one = stats.norm.sf(g.mark, mu.values, sigma)
    return Problem(
        "The qualifying mark",
        "`jumps` holds a long jumper's recent jumps, in centimetres. "
        "Take them to be Normal, with the prior Normal(600, 60) for her mean and "
        "HalfNormal(30) for her SD. On Saturday she has six jumps, and qualifies if any of "
        "them is beyond {mark}.\n\n"
        "Set `next_jump` to the interval for one new jump, and `qualifies` to her chance "
        "of qualifying.",
        g,
        {
            "next_jump": interval(
                mu.of(mu.values, sigma),
                {
                    "That is the interval for her mean. One jump has scatter of its own, too.": mu,
                },
                "In each draw, invent one jump from that draw's mean and SD.",
                8000,
            ),
            "qualifies": chance(
                mu.average(1 - (1 - one) ** 6),
                {
                    "That is the chance for one jump. She has six.": mu.average(one),
                    "That is the probability that her mean is beyond the mark.": mu.sf(g.mark),
                    "That averages too early. If she is better than we think, she is better in "
                    "all six jumps.": 1 - (1 - mu.average(one)) ** 6,
                    Also("The six chances do not add. Find the chance that all six fall short."): 6
                    * mu.average(one),
                    Also("That plugs in the means of μ and σ. Our doubt about them is missing."): 1
                    - stats.norm.cdf(g.mark, mu.mean(), mu.average(sigma)) ** 6,
                    Also(
                        "That needs all six jumps to be beyond the mark. One is enough."
                    ): mu.average(one**6),
                },
                "In each draw, invent six jumps, and see whether the best is beyond the mark.",
                2 * MCMC,
            ),
        },
        """
        # The six jumps of one draw share its mean and SD.
        with pm.Model():
            mu = pm.Normal("mu", mu=600, sigma=60)
            sigma = pm.HalfNormal("sigma", sigma=30)
            pm.Normal("jumps", mu=mu, sigma=sigma, observed=jumps)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        saturday = rng.normal(draws["mu"], draws["sigma"], size=(6, draws["mu"].size))
        next_jump = np.quantile(saturday, [0.025, 0.975])
        qualifies = np.mean(saturday.max(axis=0) > mark)
        """,
        Written(
            "Her coach says that she has no hope, since her average is short of the mark. "
            "Reply in three or four sentences, and name something about real jumps that your "
            "model leaves out.",
            "One point for the difference between her mean and a single jump. "
            "One for the effect of having six tries, with the probability in plain words. "
            "One for a real omission, such as fouls, wind, nerves, or a lopsided distribution "
            "with a firm upper limit.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [substitute, two_thermometers, spare_parts, too_many_blanks, puncture, qualifying_mark]

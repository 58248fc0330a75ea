"""Learning from the league, and forecasting. It follows lessons 08 and 09."""

from typing import Any

import numpy as np
from scipy import special, stats
from scipy.special import expit

from helpers.batting.pooling import fit_prior
from helpers.classroom.parts import SIMULATED, Also, chance, interval, mean, number, width
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    RATES,
    SCORES,
    Rng,
    Spread,
    even_draws,
    flat,
    pick,
    whole,
)
from helpers.exercises import slips


def talent_or_luck(rng: Rng) -> Problem:
    g = Given(average=pick(rng, 0.3, 0.5), tries=10 * whole(rng, 6, 25))
    luck = np.sqrt(g.average * (1 - g.average) / g.tries)
    g.seen_sd = round(luck * pick(rng, 1.15, 1.9), 4)
    return Problem(
        "Talent or luck?",
        "In a basketball league, every player has taken {tries} long shots. "
        "Their raw rates have a mean of {average} and an SD of {seen_sd}. "
        "The variance of the raw rates is that of the true rates, plus the binomial variance "
        "that luck adds. Take that to be p(1 − p) / n, with the league's mean for p.\n\n"
        "Set `true_sd` to the SD of the true rates.",
        g,
        {
            "true_sd": number(
                np.sqrt(g.seen_sd**2 - luck**2),
                {
                    "SDs do not subtract. Variances do.": g.seen_sd - luck,
                    "That is the SD of the luck. The question asks for what is left.": luck,
                    slips.ROOT_MISSING: g.seen_sd**2 - luck**2,
                    "Luck widens the raw rates, so take it off.": np.hypot(g.seen_sd, luck),
                    Also("That takes a variance from an SD. Square the SD first."): g.seen_sd
                    - luck**2,
                },
                "Square the SD, take off p(1 − p) / n, and take the root.",
            )
        },
        """
        # Raw rates always look more varied than the players are.
        luck = average * (1 - average) / tries
        true_sd = np.sqrt(seen_sd**2 - luck)
        """,
    )


def best_restaurant(rng: Rng) -> Problem:
    reviews = rng.permutation(
        [whole(rng, 3, 5), whole(rng, 10, 16), whole(rng, 40, 70), whole(rng, 150, 300)]
    )
    rates = np.select(
        [reviews < 6, reviews < 20, reviews < 100],
        [1, 0.88, pick(rng, 0.78, 0.92)],
        pick(rng, 0.7, 0.86),
    )
    g = Given(
        reviews=reviews,
        happy=np.round(reviews * rates).astype(int),
        alpha=whole(rng, 12, 25),
        beta=whole(rng, 9, 16),
    )
    means = (g.alpha + g.happy) / (g.alpha + g.beta + reviews)
    return Problem(
        "The best restaurant",
        "`reviews` holds four restaurants' numbers of reviews, and `happy` the numbers of "
        "happy ones. Across the city, restaurants' true rates of happy reviews follow "
        "Beta({alpha}, {beta}). You want the best chance of a happy meal tonight.\n\n"
        "Choose a restaurant, and set `best_chance` to your chance of a happy meal there.",
        g,
        {
            "best_chance": chance(
                means.max(),
                {
                    "That is the restaurant with the best raw rate. "
                    "Shrink all four, and then choose.": means[reviews.argmin()],
                    "That is a raw rate. The city's prior has not been used.": 1,
                    "That uses a flat prior. Use the city's.": (
                        (1 + g.happy) / (2 + reviews)
                    ).max(),
                    Also(
                        "That is the best restaurant's raw rate. Your chance is its posterior mean."
                    ): (g.happy / reviews)[means.argmax()],
                    Also(slips.TRIES_FOR_MISSES): np.max(
                        (g.alpha + g.happy) / (g.alpha + g.beta + reviews + g.happy)
                    ),
                    Also(
                        "That is the restaurant with the most reviews. Another has a higher "
                        "posterior mean."
                    ): means[reviews.argmax()],
                },
                "Update the city's prior for each restaurant, and take the highest posterior mean.",
            )
        },
        """
        # The chance for the next meal is the posterior mean. A perfect short record is no match
        # for a good long one.
        best_chance = Beta(alpha, beta).update(happy, reviews).mean.max()
        """,
        sport=False,
    )


def second_season(rng: Rng) -> Problem:
    g = Given(alpha=whole(rng, 12, 40), beta=whole(rng, 25, 60), tries=whole(rng, 30, 80))
    scores = stats.betabinom(g.tries, g.alpha, g.beta)
    g.needed = int(scores.ppf(pick(rng, 0.8, 0.9)))
    made = np.arange(g.needed, g.tries + 1)
    first = np.average(made, weights=scores.pmf(made))
    second = (g.alpha + first) / (g.alpha + g.beta + g.tries)
    luck = 4.5 * scores.std() / g.tries / np.sqrt(SIMULATED)
    return Problem(
        "The curse of the prize",
        "In a large bowls league, players' true rates follow Beta({alpha}, {beta}), and never "
        "change. Each has {tries} tries in a season. "
        "Everyone with {needed} successes or more wins a prize. Simulate two seasons.\n\n"
        "Set `first_season` to the prize winners' mean raw rate in the season that they won "
        "it, and `second_season` to the same players' mean raw rate in the next.",
        g,
        {
            "first_season": number(
                first / g.tries,
                {
                    "That is the winners' true rate. The question asks for their raw rate.": second,
                    "Those with exactly that many successes win a prize too.": np.average(
                        made[1:], weights=scores.pmf(made[1:])
                    )
                    / g.tries,
                    "That is a count. Divide by the tries.": first,
                    Also(
                        "That is the mean of the whole league. Keep only the winners."
                    ): scores.mean() / g.tries,
                },
                "Draw true rates, play a season, and average the raw rates of the winners.",
                luck,
            ),
            "second_season": number(
                second,
                {
                    "That is as high as their first season. "
                    "Keep their true rates, and draw fresh luck.": first / g.tries,
                    "That is the league's mean. "
                    "The winners keep their own true rates.": scores.mean() / g.tries,
                    Also("That is a count. Divide by the tries."): second * g.tries,
                },
                "Play a second season with the same true rates, and look at the first "
                "season's winners.",
                luck,
            ),
        },
        """
        # The winners were both good and lucky. Only the first of those lasts.
        rates = rng.beta(alpha, beta, size=1_000_000)
        first, second = rng.binomial(tries, rates), rng.binomial(tries, rates)
        winners = first >= needed

        first_season = first[winners].mean() / tries
        second_season = second[winners].mean() / tries
        """,
        model=True,
    )


def promised_intervals(rng: Rng) -> Problem:
    g = Given(
        alpha=whole(rng, 8, 30),
        beta=whole(rng, 20, 50),
        seen=whole(rng, 40, 150),
        coming=whole(rng, 25, 200),
    )
    made = np.arange(g.seen + 1)
    a, b = g.alpha + made, g.beta + g.seen - made
    ends = stats.beta.interval(0.95, a, b)
    widths = Spread(ends[1] - ends[0], stats.betabinom.pmf(made, g.seen, g.alpha, g.beta))
    low, high = (np.floor(g.coming * end) for end in ends)
    below = stats.betabinom.pmf(np.arange(g.coming + 1)[:, None], g.coming, a, b).cumsum(axis=0)
    held = below[high.astype(int), made] - below[low.astype(int), made]
    flat_widths = np.ptp(flat(made, g.seen).interval(0.95), axis=0)
    return Problem(
        "The wrong interval",
        "In a cricket league, fielders' true rates of hitting the stumps follow Beta({alpha}, "
        "{beta}). A newspaper watches {seen} throws by each, and prints the 95% credible "
        "interval for each true rate, from that prior. "
        "Readers then compare it with the fielder's *raw* rate over his next {coming} throws. "
        "Simulate this.\n\n"
        "Set `held` to the share of the intervals that hold that raw rate, and `width` to "
        "their mean width.",
        g,
        {
            "held": chance(
                widths.average(held),
                {
                    "That is how often they hold the true rate. "
                    "The next throws have luck of their own.": 0.95
                },
                "For each fielder, draw a true rate, the throws seen and the throws to come. "
                "Build the interval from the first lot.",
                SIMULATED,
            ),
            "width": width(
                widths,
                {
                    Also("That uses flat priors. The newspaper uses the league's."): widths.average(
                        flat_widths
                    )
                },
            ),
        },
        """
        # The interval is honest about the true rate, and was never a forecast of a raw one.
        rates = rng.beta(alpha, beta, size=50_000)
        low, high = Beta(alpha, beta).update(rng.binomial(seen, rates), seen).interval(0.95)
        later = rng.binomial(coming, rates) / coming

        held = np.mean((low < later) & (later < high))
        width = np.mean(high - low)
        """,
        model=True,
    )


def seed_trays(rng: Rng) -> Problem:
    soaked, sown = np.repeat([0, 1], 6), rng.integers(30, 80, 12)
    trays = pick(rng, 0.35, 0.9) * np.append(*rng.permuted([SCORES[33::67]] * 2, axis=1))
    rates = expit(pick(rng, -1, 0) + pick(rng, -1, 2) * soaked + trays)
    g = Given(soaked=soaked, sown=sown, grew=np.round(sown * rates).astype(int))
    centre, strength = RATES[2::5], np.geomspace(1, 400, 50)[:, None]
    a, b = centre * strength, (1 - centre) * strength
    each = [
        special.betaln(a + k, b + n - k) - special.betaln(a, b)
        for k, n in zip(g.grew, sown, strict=True)
    ]
    dry, wet = (np.exp(x - x.max()) for x in np.reshape(each, (2, 6, 50, -1)).sum(axis=1))
    joint = (wet * strength**2 * np.exp(-0.05 * strength)).T @ dry
    steps = np.subtract.outer(*[np.arange(400)] * 2) + 399
    right = Spread(np.arange(-399, 400) / 400, np.bincount(steps.ravel(), joint.ravel()), 1e-3)
    plain, treated = even_draws(*map(flat, g.grew.reshape(2, 6).sum(1), sown.reshape(2, 6).sum(1)))
    advice = "Give each tray its own rate, from the Beta of its group. Subtract the two means."
    return Problem(
        "Twelve trays",
        "A gardener tests whether soaking helps seeds. In each of twelve trays, so many were "
        "`sown` and so many `grew`, and `soaked` is 1 where they were soaked first. "
        "Trays also differ in their soil and light. Write a hierarchical model in PyMC. "
        "Each tray's true rate comes from a Beta, whose mean is that of the tray's group. "
        "Give the two means flat priors. The groups share one strength, whose prior is "
        "`pm.Gamma` with `alpha=2` and `beta=0.05`.\n\n"
        "Set `gain` to the posterior mean of the soaked group's mean less the other's, and "
        "`gain_interval` to its interval.",
        g,
        {
            "gain": mean(right, {"That is the dry group less the soaked.": -right.mean()}, advice),
            "gain_interval": interval(
                right,
                {
                    "That is too sure, as if only these seeds or these trays mattered. Some "
                    "of the gap may be the luck of which trays were soaked, so compare the "
                    "groups' means.": Spread(treated - plain),
                    "That is the dry group less the soaked.": right.of(-right.values, 1e-3),
                    Also("That is the soaked group's mean. Take the other's from it."): Spread(
                        centre, joint.sum(axis=1)
                    ),
                },
                advice,
            ),
        },
        """
        # The evidence is twelve trays, and not hundreds of seeds. Indexing gives each its group.
        with pm.Model():
            means = pm.Beta("means", alpha=1, beta=1, shape=2)
            strength = pm.Gamma("strength", alpha=2, beta=0.05)
            centre = means[soaked]
            rate = pm.Beta("rate", centre * strength, (1 - centre) * strength, shape=12)
            pm.Binomial("grew", n=sown, p=rate, observed=grew)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        dry, wet = az.extract(fit)["means"].to_numpy()
        gain = np.mean(wet - dry)
        gain_interval = np.quantile(wet - dry, [0.025, 0.975])
        """,
        sport=False,
        model=True,
    )


def backtest(rng: Rng) -> Problem:
    rates, tries = rng.beta(whole(rng, 8, 20), whole(rng, 12, 24), 30), rng.integers(8, 70, (2, 30))
    made = rng.binomial(tries, rates)
    g = Given(old_made=made[0], old_tries=tries[0], new_made=made[1], new_tries=tries[1])
    old, new = made / tries

    def shrunk(season: int, learned_from: Any) -> Any:
        prior = fit_prior(made[learned_from].ravel(), tries[learned_from].ravel())
        return prior.update(made[season], tries[season]).mean

    def rmse(forecast: Any, weights: Any = None) -> float:
        return float(np.sqrt(np.average((forecast - new) ** 2, weights=weights)))

    ours = shrunk(0, 0)
    advice = (
        "Make each forecast from last season alone, and compare it with this season's raw rate."
    )
    return Problem(
        "A backtest of your own",
        "Here are thirty water polo players' shots and goals in two seasons. "
        "A pundit forecasts that each will repeat last season's raw rate. "
        "You forecast by empirical Bayes, with `fit_prior`, using only what was known before "
        "this season began.\n\n"
        "Set `pundit` and `yours` to the root mean squared error of each forecast against this "
        "season's raw rates, with every player counting equally.",
        g,
        {
            "pundit": number(
                rmse(old),
                {
                    slips.ROOT_MISSING: rmse(old) ** 2,
                    "That is the mean size of the errors. Square them first.": np.abs(
                        old - new
                    ).mean(),
                    Also(
                        "That weighs the players by their shots. Each should count equally."
                    ): rmse(old, tries[1]),
                    Also("That compares counts. Compare rates."): np.sqrt(
                        np.mean((made[0] - made[1]) ** 2)
                    ),
                },
                advice,
            ),
            "yours": number(
                rmse(ours),
                {
                    "This season's data have leaked into the forecast.": rmse(shrunk(1, 1)),
                    "The prior has seen this season. Fit it to last season alone.": rmse(
                        shrunk(0, slice(None))
                    ),
                    "That uses a flat prior. Fit one to the league.": rmse(
                        (made[0] + 1) / (tries[0] + 2)
                    ),
                    "That forecasts the league's mean for everybody. "
                    "Update it with each player's record.": rmse(made[0].sum() / tries[0].sum()),
                    slips.ROOT_MISSING: rmse(ours) ** 2,
                    Also(
                        "That weighs the players by their shots. Each should count equally."
                    ): rmse(ours, tries[1]),
                    Also(
                        "That scores the forecasts against last season, which they have seen."
                    ): np.sqrt(np.mean((ours - old) ** 2)),
                    Also("That is the mean size of the errors. Square them first."): np.abs(
                        ours - new
                    ).mean(),
                    Also(
                        "The prior has seen this season. It was fitted to the totals of both."
                    ): rmse(fit_prior(made.sum(0), tries.sum(0)).update(made[0], tries[0]).mean),
                },
                advice,
            ),
        },
        """
        # Both the prior and the updates come from last season, or the test is not fair.
        forecasts = fit_prior(old_made, old_tries).update(old_made, old_tries).mean
        happened = new_made / new_tries

        pundit = np.sqrt(np.mean((old_made / old_tries - happened) ** 2))
        yours = np.sqrt(np.mean((forecasts - happened) ** 2))
        """,
        Written(
            "The pundit says that last season's best players fell back because success made "
            "them lazy. Look at what became of the worst players, and reply in three or four "
            "sentences. Say too why no forecast could have had an error of zero.",
            "One point for regression to the mean: the best raw rates were partly luck, so "
            "they fall with no change in the player. "
            "One for looking at the worst players, who tend to rise, which laziness cannot "
            "explain. One for the luck in the new season's raw rates, which nobody "
            "can forecast.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [
    talent_or_luck,
    best_restaurant,
    second_season,
    promised_intervals,
    seed_trays,
    backtest,
]

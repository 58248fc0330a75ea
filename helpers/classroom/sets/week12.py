"""Rates that depend on things, and things that change. It follows lessons 21 and 22."""

from typing import Any

import numpy as np
from scipy import stats
from scipy.special import expit

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    SCORES,
    Rng,
    Spread,
    pick,
    regression,
    whole,
)
from helpers.exercises import slips


def clean_sheet(rng: Rng) -> Problem:
    g = Given(
        base=pick(rng, 0.05, 0.3),
        attack=pick(rng, 0.3, 0.9),
        defence=pick(rng, 0.15, 0.7),
        minutes=whole(rng, 15, 55),
    )
    rate, part = np.exp(g.base + g.attack - g.defence), g.minutes / 90
    return Problem(
        "Holding on",
        "The log of your opponents' expected goals in 90 minutes is {base}, plus their attack "
        "of {attack}, less your defence of {defence}. "
        "Their goals are Poisson, at a steady rate. There are {minutes} minutes left.\n\n"
        "Set `hold_on` to the chance that they do not score again.",
        g,
        {
            "hold_on": chance(
                np.exp(-rate * part),
                {
                    "That is for a whole match. Scale the rate to the time that is left.": np.exp(
                        -rate
                    ),
                    "The line gives the log of the rate. Put it through `np.exp`.": np.exp(
                        -abs(np.log(rate)) * part
                    ),
                    "Your defence lowers their rate, so it is subtracted.": np.exp(
                        -rate * np.exp(2 * g.defence) * part
                    ),
                    "The time left multiplies the rate, and not its log.": np.exp(-(rate**part)),
                    Also("That is their expected goals. Take the Poisson chance of 0."): rate
                    * part,
                    Also("That is for the minutes already played."): np.exp(-rate * (1 - part)),
                },
                "Find their rate, scale it to the minutes left, and take the Poisson chance of 0.",
            )
        },
        """
        # The time left is the exposure. It multiplies the rate, after the exponential.
        expected = np.exp(base + attack - defence) * minutes / 90
        hold_on = stats.poisson.pmf(0, expected)
        """,
    )


def reservoir(rng: Rng) -> Problem:
    g = Given(
        level=whole(rng, 20, 40),
        sd=pick(rng, 1.2, 2.5, 1),
        drift=pick(rng, 0.4, 0.8),
        days=whole(rng, 5, 14),
        noise=pick(rng, 2, 4, 1),
    )
    g.reading = g.level + whole(rng, 6, 12)

    def step(variance: float) -> tuple[float, float]:
        gain = variance / (variance + g.noise**2)
        return g.level + gain * (g.reading - g.level), np.sqrt(variance * (1 - gain))

    grown = g.sd**2 + g.days * g.drift**2
    wrong = {
        "The predict step is missing. The level has had days in which to wander.": step(g.sd**2),
        "The variance grows with the days, and not with their square.": step(
            g.sd**2 + (g.days * g.drift) ** 2
        ),
        Also("That adds one day's drift. There were several days."): step(g.sd**2 + g.drift**2),
        Also("SDs do not add. Their squares do."): step((g.sd + g.days**0.5 * g.drift) ** 2),
        "The drift is an SD, so square it.": step(g.sd**2 + g.days * g.drift),
    }
    advice = (
        "Add the days' variance, work out the gain, and then update the mean and shrink "
        "the variance."
    )
    return Problem(
        "The reservoir",
        "Your belief about a reservoir's depth is Normal({level}, {sd}). "
        "The depth is a random walk, whose drift (the SD of one day's step) is {drift}. "
        "After {days} days a gauge reads {reading}. Its error is Normal(0, {noise}).\n\n"
        "Set `depth` to the mean of your belief now, and `depth_sd` to its SD.",
        g,
        {
            "depth": number(
                step(grown)[0],
                {
                    **{k: v[0] for k, v in wrong.items()},
                    Also(
                        "The gain is upside down. It is your variance's share of the total."
                    ): g.level + g.reading - step(grown)[0],
                },
                advice,
            ),
            "depth_sd": number(
                step(grown)[1],
                {k: v[1] for k, v in wrong.items()}
                | {
                    slips.ROOT_MISSING: step(grown)[1] ** 2,
                    "That is before the reading, which should narrow it.": np.sqrt(grown),
                },
                advice,
            ),
        },
        """
        # One turn of the Kalman filter: predict, and then update.
        variance = sd**2 + days * drift**2
        gain = variance / (variance + noise**2)

        depth = level + gain * (reading - level)
        depth_sd = np.sqrt(variance * (1 - gain))
        """,
        sport=False,
    )


def a_week_of_elo(rng: Rng) -> Problem:
    g = Given(
        start=pick(rng, -0.5, 1),
        k=pick(rng, 0.25, 0.5),
        opponents=rng.normal(0.5, 0.8, 6).round(1),
        results=rng.permutation([1, 1, 1, 0.5, 0.5, 0]),
    )

    def rating(results: Any = g.results, sign: int = 1) -> float:
        now = g.start
        for opponent, result in zip(g.opponents, results, strict=True):
            now += g.k * (result - expit(sign * (now - opponent)))
        return float(now)

    return Problem(
        "A week of Elo",
        "A chess player's rating is {start}, on the logistic scale of lesson 22. "
        "She plays six games in turn, against `opponents` with these ratings. "
        "In `results`, 1 is a win and 0.5 a tie. "
        "Her rating is updated after each game, with K = {k}.\n\n"
        "Set `rating` to her rating at the end.",
        g,
        {
            "rating": number(
                rating(),
                {
                    "Each game is being judged against her first rating. "
                    "Update it after every game.": g.start
                    + g.k * np.sum(g.results - expit(g.start - g.opponents)),
                    "A tie counts as half a win, and not as a loss.": rating(np.floor(g.results)),
                    "The gap is the wrong way round. It is her rating less her opponent's.": rating(
                        sign=-1
                    ),
                    "That is the change. Add it to where she began.": rating() - g.start,
                    Also("A tie counts as half a win, and not as a whole one."): rating(
                        np.ceil(g.results)
                    ),
                },
                "For each game in turn, add K times the result less the logistic of the gap.",
                0.002,
            )
        },
        """
        # Each new rating is the one that the next game is judged against.
        rating = start
        for opponent, result in zip(opponents, results, strict=True):
            rating += k * (result - expit(rating - opponent))
        """,
    )


def long_series(rng: Rng) -> Problem:
    g = Given(gap=pick(rng, 0.3, 2.4) * rng.choice([-1, 1]), sd=pick(rng, 0.5, 2.2))
    game = expit(g.gap + g.sd * SCORES)
    ends = stats.nbinom.pmf(np.arange(4)[:, None, None], 4, [game, 1 - game])
    length = Spread(np.arange(4.0, 8), ends.sum(axis=(1, 2)))
    fresh = (
        "That averages the chance too early, or draws a fresh gap for every game. "
        "Draw one for each series."
    )
    advice = "Draw a gap, play the whole series with it, and repeat."
    return Problem(
        "Best of seven",
        "The posterior of your ice hockey team's skill minus its rival's is Normal({gap}, "
        "{sd}), and the chance of winning a game is the logistic of that gap. "
        "The first to win four games takes the series.\n\n"
        "Set `takes_it` to the chance that your team does. "
        "Set `goes_to_seven` to the chance that a seventh game is needed, and `games` to the "
        "mean number of games played.",
        g,
        {
            "takes_it": chance(
                stats.binom.sf(3, 7, game).mean(),
                {
                    fresh: stats.binom.sf(3, 7, game.mean()),
                    "That is the chance of one game.": game.mean(),
                    slips.PLUGGED_IN: stats.binom.sf(3, 7, expit(g.gap)),
                    Also(
                        "That is exactly four wins in seven. More than four take the series too."
                    ): stats.binom.pmf(4, 7, game).mean(),
                    Also("That is the probability that your team is the stronger."): stats.norm.sf(
                        0, g.gap, g.sd
                    ),
                },
                advice,
                SIMULATED,
            ),
            "goes_to_seven": chance(
                stats.binom.pmf(3, 6, game).mean(),
                {
                    fresh: stats.binom.pmf(3, 6, game.mean()),
                    "That is four wins of seven. A seventh game is needed at "
                    "three wins each.": stats.binom.pmf(4, 7, game).mean(),
                    "A seventh game is needed at three wins each, whoever then takes it.": np.mean(
                        stats.binom.pmf(3, 6, game) * game
                    ),
                    Also(slips.PLUGGED_IN): stats.binom.pmf(3, 6, expit(g.gap)),
                },
                advice,
                SIMULATED,
            ),
            "games": mean(
                length,
                {
                    "That plays all seven. A series stops as soon as one side has four wins.": 7,
                    Also("That is one too few. Positions count from 0."): length.mean() - 1,
                },
                "Stop each series at the fourth win of either side, and count its games.",
                SIMULATED,
            ),
        },
        """
        # If the team is better than we think, it is better in every game. Playing all seven
        # changes nothing, since whoever reaches four first also has the most.
        game = expit(rng.normal(gap, sd, size=200_000))
        won = rng.random((7, 200_000)) < game
        over = (won.cumsum(axis=0) >= 4) | ((~won).cumsum(axis=0) >= 4)
        length = 1 + over.argmax(axis=0)

        takes_it = np.mean(won.sum(axis=0) >= 4)
        goes_to_seven = np.mean(length == 7)
        games = length.mean()
        """,
        model=True,
    )


def outbreak(rng: Rng) -> Problem:
    day = np.arange(10)
    cases = rng.poisson(pick(rng, 2, 5) * np.exp(pick(rng, 0.14, 0.26, 3) * day))
    g = Given(day=day, cases=cases, ahead=whole(rng, 10, 11))
    fit = regression(cases, {"a": (1, 2, 1), "b": (day - 5, 0, 0.5)}, "poisson")
    a, b = fit["a"], fit["b"].values
    rate = a.of(np.exp(a.values + b * (g.ahead - 5)))
    g.beds = round(rate.mean() + pick(rng, 0.4, 1.5) * np.sqrt(rate.std() ** 2 + rate.mean()))

    def too_many(rates: Any) -> Any:
        return stats.poisson.sf(g.beds, rates)

    return Problem(
        "An outbreak",
        "A hospital has admitted so many `cases` of flu on each `day`. Fit a Poisson regression "
        "in PyMC, with the day centred at 5, Normal(2, 1) for the intercept, and Normal(0, 0.5) "
        "for the slope. Suppose that the growth goes on.\n\n"
        "Set `doubling` to the interval for the number of days in which the expected cases "
        "double. Set `overrun` to the chance of more than {beds} new cases on day {ahead}.",
        g,
        {
            "doubling": interval(
                a.of(np.log(2) / b),
                {
                    "That is the slope. Find the days that it takes to add log 2.": fit["b"],
                    "That is the factor for one day. Find the days that make it 2.": a.of(
                        np.exp(b)
                    ),
                    "On the log scale, doubling adds log 2, and not 2.": a.of(2 / b),
                    Also("That is the time to grow by a factor of e."): a.of(1 / b),
                },
                "In each draw, solve slope × days = log 2.",
            ),
            "overrun": chance(
                a.average(too_many(rate.values)),
                {
                    slips.PLUGGED_IN: too_many(np.exp(a.mean() + a.average(b) * (g.ahead - 5))),
                    "That is about the expected cases. A day has Poisson luck too.": rate.sf(
                        g.beds
                    ),
                    Also("Centre the new day as you centred the others."): a.average(
                        too_many(rate.values * np.exp(5 * b))
                    ),
                },
                "In each draw, find that day's expected cases, and then draw a count.",
                2 * MCMC,
            ),
        },
        """
        # A straight line in the log is steady growth: each day multiplies by the same factor.
        with pm.Model():
            intercept = pm.Normal("intercept", mu=2, sigma=1)
            slope = pm.Normal("slope", mu=0, sigma=0.5)
            pm.Poisson("cases", pm.math.exp(intercept + slope * (day - 5)), observed=cases)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)
        doubling = np.quantile(np.log(2) / draws["slope"], [0.025, 0.975])
        expected = np.exp(draws["intercept"] + draws["slope"] * (ahead - 5))
        overrun = np.mean(rng.poisson(expected) > beds)
        """,
        sport=False,
        model=True,
    )


def race_day(rng: Rng) -> Problem:
    week = np.append(0, rng.choice([1, 2, 3, 7], 11).cumsum())
    g = Given(week=week, drift=whole(rng, 4, 8), noise=whole(rng, 12, 20), wait=whole(rng, 2, 6))
    g.seconds = np.round(
        pick(rng, 1420, 1600) - pick(rng, 1.5, 3) * week + rng.normal(0, g.noise, 12)
    ).astype(int)

    def form(when: Any, drift: float = g.drift) -> Any:
        cov = 200.0**2 + drift**2 * np.minimum.outer(when, when)
        weights = np.linalg.solve(cov + g.noise**2 * np.eye(12), cov[-1])
        return stats.norm(
            1500 + weights @ (g.seconds - 1500), np.sqrt(cov[-1, -1] - weights @ cov[-1])
        )

    now = form(week)
    g.target = round(now.mean() - pick(rng, 15, 35))

    def beats(added: float) -> float:
        return float(stats.norm.cdf(g.target, now.mean(), np.sqrt(now.var() + added)))

    return Problem(
        "Race day",
        "A runner has timed herself over 5 km in these `seconds`, in each `week`. "
        "Her form is a random walk, whose drift (the SD of one week's step) is {drift} "
        "seconds. In week 0 your prior for it is Normal(1500, 200). "
        "Any one run is her form plus Normal(0, {noise}). "
        "She will race {wait} weeks after the last of these runs.\n\n"
        "Set `form_now` to the interval for her form at the last run. "
        "Set `beats_target` to the chance that she races faster than {target} seconds.",
        g,
        {
            "form_now": interval(
                now,
                {
                    "That gives her one fixed form. It should drift, so that old runs "
                    "count for less.": form(week, 0),
                    "That is the interval for one run. Her form has no luck in it.": stats.norm(
                        now.mean(), np.hypot(now.std(), g.noise)
                    ),
                    Also("That takes the runs to be one week apart. The gaps differ."): form(
                        np.arange(12)
                    ),
                },
                "Run a filter: before each run add the variance of the weeks since the last, "
                "and then update.",
            ),
            "beats_target": chance(
                beats(g.wait * g.drift**2 + g.noise**2),
                {
                    "That is about her form today. It will drift, and the race has "
                    "luck of its own.": beats(0),
                    "That takes her form today as known. "
                    "Our doubt about it adds variance too.": beats(
                        g.wait * g.drift**2 + g.noise**2 - now.var()
                    ),
                    "The luck of the race itself is missing.": beats(g.wait * g.drift**2),
                    "The variance grows with the weeks, and not with their square.": beats(
                        (g.wait * g.drift) ** 2 + g.noise**2
                    ),
                    Also("Her form will drift in the weeks before the race."): beats(g.noise**2),
                },
                "To the variance of her form, add that of the weeks to come, and that of one run.",
                SIMULATED,
            ),
        },
        """
        # A Kalman filter gives her form. The race adds more drift, and one run's luck.
        mean, variance = 1500, 200**2
        for rest, run in zip(np.diff(week, prepend=0), seconds, strict=True):
            variance += drift**2 * rest
            gain = variance / (variance + noise**2)
            mean, variance = mean + gain * (run - mean), variance * (1 - gain)

        form_now = stats.norm.interval(0.95, mean, np.sqrt(variance))
        race_sd = np.sqrt(variance + wait * drift**2 + noise**2)
        beats_target = stats.norm.cdf(target, mean, race_sd)
        """,
        Written(
            "Look at her times. In four or five sentences, tell her what to expect on race "
            "day, where the doubt comes from, and whether the model may be too gloomy or "
            "too hopeful.",
            "One point for the chance in plain words. "
            "One for the three sources of doubt: her form now, its drift, and the luck of one "
            "run. One for seeing that her times have been falling, while a random walk has no "
            "trend, so the forecast is too gloomy if the training goes on working. "
            "A reasoned case that it is too hopeful earns the point too.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [clean_sheet, reservoir, a_week_of_elo, long_series, outbreak, race_day]

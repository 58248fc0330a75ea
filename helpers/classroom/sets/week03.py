"""PyMC, prediction and the cost of a choice. It follows lessons 05 to 07."""

import numpy as np
from scipy import stats

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import Rng, Spread, even_draws, flat, pick, whole
from helpers.exercises import slips


def how_stubborn(rng: Rng) -> Problem:
    g = Given(before=pick(rng, 0.3, 0.45), darts=whole(rng, 30, 80))
    g.hits = round(g.darts * pick(rng, 0.6, 0.8))
    seen = g.hits / g.darts
    g.after = round(g.before + (seen - g.before) * pick(rng, 0.15, 0.42), 3)
    weight = (seen - g.after) / (seen - g.before)
    return Problem(
        "How stubborn is the scout?",
        "A scout's prior mean for a darts player's rate of hitting a double was {before}. "
        "He watches her hit {hits} of {darts}, and his posterior mean is {after}. "
        "His prior was a Beta.\n\n"
        "Set `strength` to the strength of that prior, in darts. It need not be whole.",
        g,
        {
            "strength": number(
                g.darts * weight / (1 - weight),
                {
                    "That is the posterior's strength. Take off the darts that he watched.": g.darts
                    / (1 - weight),
                    "The two weights have changed places. "
                    "The less he moves, the stronger his prior.": g.darts * (1 - weight) / weight,
                    "That is the prior's share of the weight. "
                    "Turn it into a number of darts.": weight,
                    Also("That is the prior's alpha. Its strength is alpha plus beta."): g.before
                    * g.darts
                    * weight
                    / (1 - weight),
                },
                "The posterior mean is a weighted average, with the strength and the darts as "
                "its weights.",
            )
        },
        """
        # after = (strength * before + hits) / (strength + darts). Solve that for the strength.
        strength = (hits - after * darts) / (after - before)
        """,
    )


def overbooked(rng: Rng) -> Problem:
    g = Given(booked_before=whole(rng, 30, 70), bookings=whole(rng, 50, 250))
    g.came_before = round(g.booked_before * pick(rng, 0.7, 0.88))
    g.seats = round(g.bookings * (g.came_before / g.booked_before + pick(rng, 0.02, 0.08)))
    belief = flat(g.came_before, g.booked_before)
    guests = stats.betabinom(g.bookings, *belief.args)
    return Problem(
        "Overbooked",
        "Of a ferry's first {booked_before} bookings, {came_before} turned up. "
        "Tomorrow it has {bookings} bookings and {seats} seats. "
        "Start from a flat prior for the rate at which people turn up.\n\n"
        "Set `too_many` to the chance that more people turn up than there are seats, and "
        "`crowd_sd` to the SD of the number who turn up.",
        g,
        {
            "too_many": chance(
                guests.sf(g.seats),
                {
                    slips.PLUGGED_IN: stats.binom.sf(g.seats, g.bookings, belief.mean()),
                    "Exactly filling the seats is not too many.": guests.sf(g.seats - 1),
                    Also(slips.NO_LUCK): belief.sf(g.seats / g.bookings),
                    Also(
                        "That takes the raw rate to be the true one. Our doubt about it is missing."
                    ): stats.binom.sf(g.seats, g.bookings, g.came_before / g.booked_before),
                },
                "Draw a rate from the posterior, and then the number who come at that rate.",
                SIMULATED,
            ),
            "crowd_sd": number(
                guests.std(),
                {
                    slips.PLUGGED_IN: stats.binom.std(g.bookings, belief.mean()),
                    slips.NO_LUCK: g.bookings * belief.std(),
                    Also(slips.ROOT_MISSING): guests.var(),
                    Also(
                        "That is the SD of the rate. The question asks about people."
                    ): belief.std(),
                },
                "Take the SD of the posterior predictive distribution.",
                0.025 * guests.std(),
            ),
        },
        """
        # The posterior predictive has both our doubt about the rate and tomorrow's luck.
        belief = Beta(1, 1).update(came_before, booked_before)
        too_many = 1 - belief.predict(bookings).cdf(seats)
        crowd_sd = belief.predict(bookings).std()
        """,
        sport=False,
    )


def a_biased_rule(rng: Rng) -> Problem:
    g = Given(
        truth=pick(rng, 0.55, 0.8),
        tries=whole(rng, 12, 40),
        alpha=whole(rng, 4, 9),
        beta=whole(rng, 8, 16),
    )
    total = g.tries + g.alpha + g.beta
    bias = (g.alpha + g.tries * g.truth) / total - g.truth
    sd = np.sqrt(g.tries * g.truth * (1 - g.truth)) / total
    rmse, luck = np.hypot(bias, sd), 4.5 * sd / np.sqrt(SIMULATED)
    return Problem(
        "A biased rule",
        "A curling coach judges every player by the posterior mean from the prior "
        "Beta({alpha}, {beta}), after watching {tries} stones. "
        "One player's true rate of success is {truth}. Simulate many such viewings of her.\n\n"
        "Set `bias` to the average of (estimate − truth), and `rmse` to the estimate's root "
        "mean squared error.",
        g,
        {
            "bias": number(
                bias,
                {
                    "The sign is wrong: take the truth from the estimate.": -bias,
                    "That is the bias of the raw average. Use the posterior mean.": 0,
                    "That is the mean estimate. Take the truth from it.": bias + g.truth,
                    Also("That is the bias from a flat prior. Use the coach's."): (1 - 2 * g.truth)
                    / (g.tries + 2),
                },
                "Simulate her successes, turn each count into a posterior mean, and "
                "average the errors.",
                luck,
            ),
            "rmse": number(
                rmse,
                {
                    slips.ROOT_MISSING: rmse**2,
                    "That is the SD of the estimates. "
                    "Measure from the truth, and not from their mean.": sd,
                    "Bias and SD do not add. Their squares do.": sd - bias,
                    Also(
                        "That is the size of the bias. Square each error before you average."
                    ): -bias,
                    Also("That is the error of the raw average. Use the posterior mean."): sd
                    * total
                    / g.tries,
                },
                "Square each error, average, and take the root.",
                luck,
            ),
        },
        """
        # The truth is fixed and the data vary, which is the frequentist's question.
        made = rng.binomial(tries, truth, size=200_000)
        errors = (alpha + made) / (alpha + beta + tries) - truth

        bias = errors.mean()
        rmse = np.sqrt(np.mean(errors**2))
        """,
        model=True,
    )


def vaccine(rng: Rng) -> Problem:
    g = Given(
        vaccinated=10 * whole(rng, 70, 120),
        untreated=10 * whole(rng, 35, 55),
        ill_untreated=whole(rng, 35, 90),
    )
    g.ill_vaccinated = round(g.ill_untreated / g.untreated * g.vaccinated * pick(rng, 0.1, 0.42))
    treated, control = even_draws(
        flat(g.ill_vaccinated, g.vaccinated), flat(g.ill_untreated, g.untreated)
    )
    right = Spread(1 - treated / control)
    wrong = {
        "That is the ratio of the risks. Efficacy is 1 minus it.": Spread(treated / control),
        "That is the difference in risk. Efficacy is a share of the untreated risk.": Spread(
            control - treated
        ),
        Also("The ratio is upside down."): Spread(1 - control / treated),
        "The groups differ in size, so compare rates, and not counts.": Spread(
            1 - treated * g.vaccinated / (control * g.untreated)
        ),
    }
    advice = "Give each group its own rate, and work out the efficacy within each draw."
    return Problem(
        "How well does the vaccine work?",
        "In a trial, {ill_vaccinated} of {vaccinated} vaccinated people fall ill, and "
        "{ill_untreated} of {untreated} untreated people. "
        "A vaccine's *efficacy* is 1 minus the ratio of the vaccinated rate of illness to the "
        "untreated rate. Write a PyMC model with a flat prior for each rate.\n\n"
        "Set `efficacy` to its posterior mean, and `efficacy_interval` to its interval.",
        g,
        {
            "efficacy": mean(
                right,
                {
                    **wrong,
                    Also("That uses the raw rates. Work it out in every draw, and average last."): 1
                    - g.ill_vaccinated * g.untreated / (g.vaccinated * g.ill_untreated),
                },
                advice,
            ),
            "efficacy_interval": interval(
                right,
                {
                    **wrong,
                    Also(
                        "That combines the ends of two intervals. Work it out in every draw, "
                        "and take the interval last."
                    ): 1
                    - np.quantile(treated, [0.975, 0.025]) / np.quantile(control, [0.025, 0.975]),
                },
                advice,
            ),
        },
        """
        # Anything that we can work out from the rates has a posterior: do it in each draw.
        with pm.Model():
            rate = pm.Beta("rate", alpha=1, beta=1, shape=2)
            sizes, ill = [vaccinated, untreated], [ill_vaccinated, ill_untreated]
            pm.Binomial("ill", n=sizes, p=rate, observed=ill)
            pm.Deterministic("efficacy", 1 - rate[0] / rate[1])
            fit = pm.sample(**settings)
        confirm.converged(fit)

        draws = az.extract(fit)["efficacy"]
        efficacy = draws.mean()
        efficacy_interval = np.quantile(draws, [0.025, 0.975])
        """,
        sport=False,
        model=True,
    )


def two_serves(rng: Rng) -> Problem:
    g = Given(points=whole(rng, 70, 160))
    g.first_in = round(g.points * pick(rng, 0.65, 0.8))
    g.won_on_first = round(g.first_in * pick(rng, 0.65, 0.9))
    g.won_on_second = round((g.points - g.first_in) * pick(rng, 0.25, 0.5))
    g.new_share = pick(rng, 0.3, 0.55)
    first, second = even_draws(
        flat(g.won_on_first, g.first_in), flat(g.won_on_second, g.points - g.first_in)
    )
    right = Spread(g.new_share * first + (1 - g.new_share) * second)
    wrong = {
        "That is her chance as she serves now. Use the new share of first serves.": flat(
            g.won_on_first + g.won_on_second, g.points
        ),
        Also("The new share belongs to the first serve, and the rest to the second."): Spread(
            (1 - g.new_share) * first + g.new_share * second
        ),
        Also("That leaves out the points that she wins on a second serve."): Spread(
            g.new_share * first
        ),
        "Her second serves number the points less the first serves that went in, and not "
        "all the points.": Spread(
            g.new_share * first
            + (1 - g.new_share) * even_draws(flat(1, 1), flat(g.won_on_second, g.points))[1]
        ),
    }
    advice = "Find a posterior for each kind of serve, and mix the two within each draw."
    return Problem(
        "Serving into the wind",
        "A tennis player has served {points} points. "
        "Her first serve went in on {first_in} of them, and she won {won_on_first} of those. "
        "On the rest she needed a second serve, and won {won_on_second}. "
        "Give each of her two rates of winning a flat prior.\n\n"
        "Tomorrow will be windy. Her first serve will go in with probability exactly "
        "{new_share}, and nothing else will change. "
        "Set `windy` to the posterior mean of her chance of winning a point, and "
        "`windy_interval` to its interval.",
        g,
        {
            "windy": mean(right, wrong, advice),
            "windy_interval": interval(
                right,
                {
                    **wrong,
                    Also(
                        "That mixes the ends of two intervals. Mix the draws, and take the "
                        "interval last."
                    ): np.quantile([first, second], [0.025, 0.975], axis=1)
                    @ [g.new_share, 1 - g.new_share],
                },
                advice,
            ),
        },
        """
        # Her chance is a mix of two unknown rates. Betas give the same draws as PyMC would.
        first = Beta(1, 1).update(won_on_first, first_in).sample(200_000)
        second = Beta(1, 1).update(won_on_second, points - first_in).sample(200_000)
        draws = new_share * first + (1 - new_share) * second

        windy = draws.mean()
        windy_interval = np.quantile(draws, [0.025, 0.975])
        """,
        model=True,
    )


def choosing_a_kicker(rng: Rng) -> Problem:
    g = Given(
        alpha=whole(rng, 14, 24),
        beta=whole(rng, 6, 10),
        old_tries=whole(rng, 60, 120),
        new_tries=whole(rng, 6, 14),
        kicks=whole(rng, 15, 120),
    )
    g.old_made, g.new_made = (
        round(g.old_tries * pick(rng, 0.72, 0.84)),
        g.new_tries - whole(rng, 0, 2),
    )

    def gap(alpha: float, beta: float) -> Spread:
        new, old = even_draws(
            *(
                stats.beta(alpha + k, beta + n - k)
                for k, n in [(g.new_made, g.new_tries), (g.old_made, g.old_tries)]
            )
        )
        return Spread(new - old)

    right, no_prior = gap(g.alpha, g.beta), gap(1, 1)
    lost = Spread(3 * g.kicks * right.values.clip(0))
    unused = "That uses flat priors. The league's prior is missing."
    return Problem(
        "Keep the old kicker?",
        "In an American football league, kickers' true rates follow Beta({alpha}, {beta}). "
        "Your old kicker has made {old_made} of {old_tries}, and a new one {new_made} of "
        "{new_tries}. Whoever you choose will take {kicks} kicks next season, and each success "
        "scores 3 points.\n\n"
        "Set `new_is_better` to the probability that the new kicker has the higher true rate. "
        "Set `cost` to the expected cost, in points over the season, from keeping the old one. "
        "If the new kicker is truly better, the cost is the points that his lead in rate is "
        "worth. Otherwise it is 0.",
        g,
        {
            "new_is_better": chance(
                right.sf(0),
                {unused: no_prior.sf(0)},
                "Update the league's prior for each kicker, and compare draws.",
                MCMC,
            ),
            "cost": mean(
                lost,
                {
                    "That is the mean difference. In the draws where the old kicker is better, "
                    "nothing is lost.": 3 * g.kicks * right.mean(),
                    "That is the cost from choosing the new kicker.": 3
                    * g.kicks
                    * (-right.values).clip(0).mean(),
                    "That is the cost in rate. Turn it into points over the season.": lost.mean()
                    / (3 * g.kicks),
                    "That is in kicks. Each is worth 3 points.": lost.mean() / 3,
                    "That averages only the draws in which the new kicker is better. "
                    "The rest count as 0.": lost.mean() / right.sf(0),
                    Also("That uses flat priors. The league's prior is missing."): 3
                    * g.kicks
                    * no_prior.values.clip(0).mean(),
                    Also("That is for one kick. There is a season of them."): lost.mean() / g.kicks,
                },
                "In each draw, the cost is the new kicker's lead, or 0 if he has none. "
                "Average it, in points.",
            ),
        },
        """
        # Keeping the old kicker costs something only in the draws where the new one is better.
        league = Beta(alpha, beta)
        old = league.update(old_made, old_tries).sample(200_000)
        new = league.update(new_made, new_tries).sample(200_000)

        new_is_better = np.mean(new > old)
        cost = 3 * kicks * np.maximum(new - old, 0).mean()
        """,
        Written(
            "Advise the manager, in three or four sentences. "
            "Say why the new kicker's raw rate is not the number to go by, how likely he is to "
            "be better, and how much is at stake.",
            "One point for explaining that a short record is mostly luck, and is pulled "
            "towards the league. One for stating the probability in plain words. "
            "One for a recommendation that uses the size of the cost, or compares it with the "
            "cost from the other choice, and not only the probability.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [how_stubborn, overbooked, a_biased_rule, vaccine, two_serves, choosing_a_kicker]

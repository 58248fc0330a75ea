"""Evidence and decisions. It follows lesson 20."""

import numpy as np
from scipy import stats
from scipy.special import expit

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import RATES, Rng, Spread, even_draws, flat, pick, whole


def two_labs(rng: Rng) -> Problem:
    g = Given(prior=pick(rng, 0.03, 0.25), first=pick(rng, 5, 25, 1), second=pick(rng, 1.5, 4, 1))
    odds = g.prior / (1 - g.prior)
    wrong = {
        "The second study favours no effect, so divide by its factor.": odds * g.first * g.second,
        "The prior is missing. A Bayes factor is not the posterior odds.": g.first / g.second,
        "A Bayes factor multiplies the odds, and not the probability.": g.prior
        * g.first
        / g.second,
        "Bayes factors multiply and divide. They do not add.": odds * (g.first - g.second),
    }
    return Problem(
        "Two studies",
        "You give probability {prior} to the claim that a certain smell improves memory, by an "
        "amount that the claim states exactly. One study has a Bayes factor of {first} in "
        "favour of the claim. An independent one has a Bayes factor of {second} in favour of "
        "no effect.\n\n"
        "Set `now` to the probability that you should now give to the claim.",
        g,
        {
            "now": chance(
                expit(np.log(odds * g.first / g.second)),
                {
                    **{k: v / (1 + v) for k, v in wrong.items()},
                    Also("That is the odds. Turn it into a probability."): odds
                    * g.first
                    / g.second,
                    Also("The second study is missing."): expit(np.log(odds * g.first)),
                    Also("Both factors are upside down."): expit(np.log(odds * g.second / g.first)),
                },
                "Turn the prior into odds, apply both factors the right way up, and turn "
                "the odds back.",
            )
        },
        """
        # The second factor is quoted for the other side, so it goes underneath.
        odds = prior / (1 - prior) * first / second
        now = odds / (1 + odds)
        """,
        sport=False,
    )


def lucky_captain(rng: Rng) -> Problem:
    g = Given(tosses=whole(rng, 30, 90), strength=whole(rng, 4, 15))
    g.won = round(g.tosses / 2 + pick(rng, 0.7, 1.3) * np.sqrt(g.tosses))
    fair = stats.binom(g.tosses, 0.5)
    factor = stats.betabinom.pmf(g.won, g.tosses, g.strength, g.strength) / fair.pmf(g.won)
    return Problem(
        "The lucky captain",
        "A cricket captain has won {won} of {tosses} tosses. "
        "One model says that his chance is exactly one half. "
        "Another gives it the prior Beta({strength}, {strength}).\n\n"
        "Set `p_value` to the chance of winning {won} or more under the first model. "
        "Set `factor` to the Bayes factor in favour of the second. Work both out exactly.",
        g,
        {
            "p_value": chance(
                fair.sf(g.won - 1),
                {
                    "Winning exactly that many counts too.": fair.sf(g.won),
                    "That is the chance of exactly that many. "
                    "Add the more extreme results.": fair.pmf(g.won),
                    "That counts both tails. The question asks for one.": 2 * fair.sf(g.won - 1),
                },
                "Add up the binomial chances from that many wins upwards.",
            ),
            "factor": number(
                factor,
                {
                    "That is the factor in favour of the fair coin.": 1 / factor,
                    "That uses a flat prior for the second model.": 1
                    / (g.tosses + 1)
                    / fair.pmf(g.won),
                    "That gives the second model the rate that fits best. "
                    "It must average over its prior.": stats.binom.pmf(
                        g.won, g.tosses, g.won / g.tosses
                    )
                    / fair.pmf(g.won),
                    Also(
                        "That fixes the second model at its prior mean. It must average over "
                        "its prior."
                    ): 1,
                    Also("The binomial coefficient is in one chance and not in the other."): factor
                    * 0.5**g.tosses
                    / fair.pmf(g.won),
                    Also(
                        "That compares the chances of that many or more. A Bayes factor uses "
                        "exactly what happened."
                    ): stats.betabinom.sf(g.won - 1, g.tosses, g.strength, g.strength)
                    / fair.sf(g.won - 1),
                    Also(
                        "The second model has seen the data. Use its prior, and not its posterior."
                    ): stats.betabinom.pmf(
                        g.won, g.tosses, g.strength + g.won, g.strength + g.tosses - g.won
                    )
                    / fair.pmf(g.won),
                },
                "Divide the chance that the second model's prior gave to exactly this record "
                "by the chance that the first gave.",
            ),
        },
        """
        # The p-value looks at one model and many results. The factor looks at two models and one.
        p_value = stats.binom.sf(won - 1, tosses, 0.5)
        skilled = Beta(strength, strength).predict(tosses).pmf(won)
        factor = skilled / stats.binom.pmf(won, tosses, 0.5)
        """,
    )


def peeking_coach(rng: Rng) -> Problem:
    g = Given(batch=whole(rng, 8, 25), looks=whole(rng, 4, 16), bar=pick(rng, 1.05, 1.9))
    step, going, once = stats.binom.pmf(np.arange(g.batch + 1), g.batch, 0.5), np.ones(1), []
    looks = 0.0
    for tries in g.batch * np.arange(1, g.looks + 1):
        alarm = np.arange(tries + 1) - tries / 2 > g.bar * np.sqrt(tries) / 2
        looks += going.sum()
        going = np.convolve(going, step) * ~alarm
        once.append(stats.binom.pmf(np.arange(tries + 1), tries, 0.5) @ alarm)
    return Problem(
        "The impatient coach",
        "A coach tries a new grip that makes no difference: a player wins each point with "
        "probability 0.5. After every {batch} points, up to {looks} times, he looks at the "
        "total so far. If, after n points, the wins exceed n / 2 by more than {bar} × √n / 2, "
        "he stops and declares that the grip works. Simulate him.\n\n"
        "Set `false_alarm` to the chance that he ever declares so, and `points_played` to the "
        "mean number of points played before he stops, for either reason.",
        g,
        {
            "false_alarm": chance(
                1 - going.sum(),
                {
                    "That looks only once, at the end. "
                    "He stops at the first look that passes the bar.": once[-1],
                    "That treats the looks as independent. "
                    "Each one includes all the points before it.": 1 - np.prod(1 - np.array(once)),
                    Also("That is the chance at one look. He has many."): np.mean(once),
                    Also("That tests each batch on its own. He looks at the total so far."): 1
                    - (1 - once[0]) ** g.looks,
                },
                "Keep a running total of the wins, and ask whether it passes the bar at any look.",
                SIMULATED,
            ),
            "points_played": number(
                g.batch * looks,
                {
                    "That is the most that he would watch. Some trials stop early.": g.batch
                    * g.looks,
                    "That is the number of looks. Turn it into points.": looks,
                    Also("That averages only the trials that end in an alarm."): g.batch
                    * (looks - g.looks * going.sum())
                    / (1 - going.sum()),
                    Also("That is one batch too few. Positions count from 0."): g.batch
                    * (looks - 1),
                    Also(
                        "A trial with no alarm runs to the last look. `argmax` gives it the first."
                    ): g.batch * (looks - (g.looks - 1) * going.sum()),
                },
                "For each trial, find the first look that passes the bar, or else the last look.",
                0.015 * g.batch * g.looks,
            ),
        },
        """
        # A row is one trial of the grip, with a running total at each look.
        wins = rng.binomial(batch, 0.5, size=(100_000, looks)).cumsum(axis=1)
        points = batch * np.arange(1, looks + 1)
        alarms = wins - points / 2 > bar * np.sqrt(points) / 2

        false_alarm = alarms.any(axis=1).mean()
        stops = np.where(alarms.any(axis=1), points[alarms.argmax(axis=1)], points[-1])
        points_played = stops.mean()
        """,
        model=True,
    )


def two_prices(rng: Rng) -> Problem:
    g = Given(
        low_price=whole(rng, 8, 12),
        high_price=whole(rng, 15, 22),
        visitors=10 * whole(rng, 20, 60),
        coming=1000 * whole(rng, 5, 30),
    )
    g.low_sales = round(g.visitors * pick(rng, 0.12, 0.22))
    g.high_sales = round(g.low_sales * g.low_price / g.high_price * pick(rng, 0.8, 1.25))
    low, high = even_draws(flat(g.low_sales, g.visitors), flat(g.high_sales, g.visitors))
    lead = g.coming * (g.high_price * high - g.low_price * low)
    lost = Spread((-lead).clip(0))
    return Problem(
        "Which price?",
        "A website shows a price of {low_price} to {visitors} visitors, and {low_sales} buy. "
        "It shows a price of {high_price} to as many others, and {high_sales} buy. "
        "Use flat priors. One price will now be shown to {coming} visitors.\n\n"
        "Set `high_is_better` to the probability that the high price has the higher expected "
        "takings. Set `cost` to the expected loss, in takings from all those visitors, from "
        "choosing the high price.",
        g,
        {
            "high_is_better": chance(
                np.mean(lead > 0),
                {
                    "That compares the rates of buying. Multiply each by its price.": np.mean(
                        high > low
                    )
                },
                "In each draw, compare price times rate.",
                MCMC,
            ),
            "cost": mean(
                lost,
                {
                    "That is the loss from choosing the low price.": lead.clip(0).mean(),
                    "That is for one visitor.": lost.mean() / g.coming,
                    "That averages only the draws in which the low price is better. "
                    "The rest count as 0.": lost.mean() / np.mean(lead < 0),
                    Also(
                        "That is the mean difference. Where the high price is better, nothing "
                        "is lost."
                    ): -lead.mean(),
                    Also(
                        "That is for the visitors in the test. Use the number still to come."
                    ): lost.mean() * g.visitors / g.coming,
                },
                "In each draw, the loss is the low price's lead in takings, or 0 if it has none.",
            ),
        },
        """
        # The decision is about money, so turn each draw of a rate into takings first.
        low = low_price * Beta(1, 1).update(low_sales, visitors).sample(400_000)
        high = high_price * Beta(1, 1).update(high_sales, visitors).sample(400_000)

        high_is_better = np.mean(high > low)
        cost = coming * np.maximum(low - high, 0).mean()
        """,
        sport=False,
        model=True,
    )


def three_corners(rng: Rng) -> Problem:
    tries = np.array([whole(rng, 30, 60), whole(rng, 12, 25), whole(rng, 3, 6)])
    g = Given(
        tries=tries,
        goals=np.round(
            tries * (pick(rng, 0.2, 0.72) + np.array([0.15, 0.14, -pick(rng, 0.05, 0.2)]))
        ).astype(int),
    )
    beliefs = flat(g.goals, tries)
    density, below = beliefs.pdf(RATES[:, None]), beliefs.cdf(RATES[:, None])
    picks = np.array(
        [np.mean(density[:, k] * np.delete(below, k, 1).prod(axis=1)) for k in range(3)]
    )
    best = np.mean(1 - below.prod(axis=1))
    return Problem(
        "Three corner routines",
        "A hockey team has three routines for a corner, which have brought so many `goals` "
        "from so many `tries`. It has flat priors, and chooses its next routine by Thompson "
        "sampling.\n\n"
        "Set `third` to the chance that it picks the third routine. "
        "Set `scores` to the chance that its next corner brings a goal.",
        g,
        {
            "third": chance(
                picks[2],
                {
                    "That compares the third routine only with the first. "
                    "It must beat both.": np.mean(density[:, 2] * below[:, 0]),
                    "That shares out by the posterior means. "
                    "Compare one random draw from each.": beliefs.mean()[2] / beliefs.mean().sum(),
                    Also(
                        "That multiplies two comparisons, which are not independent. Compare "
                        "all three in each draw."
                    ): np.mean(density[:, 2:] * below[:, :2], axis=0).prod(),
                    Also("That is the first routine. The third has position 2."): picks[0],
                },
                "Draw one rate from each posterior, many times, and count how often the "
                "third is highest.",
                SIMULATED,
            ),
            "scores": chance(
                picks @ beliefs.mean(),
                {
                    "That averages the winning draws, which won by being high. "
                    "A draw does not change the true rate.": best,
                    "That picks each routine equally often. "
                    "Thompson sampling favours the best.": beliefs.mean().mean(),
                    Also(
                        "That always picks the routine with the best mean. Thompson sampling "
                        "tries the others too."
                    ): beliefs.mean().max(),
                    Also("That uses raw rates. Use the posterior means."): picks
                    @ (g.goals / tries),
                },
                "Weigh each routine's posterior mean by the chance that it is picked.",
                SIMULATED,
            ),
        },
        """
        # The draws only choose. The goal then comes with the chosen routine's posterior mean.
        draws = rng.beta(1 + goals, 1 + tries - goals, size=(200_000, 3))
        picked = draws.argmax(axis=1)

        third = np.mean(picked == 2)
        scores = Beta(1, 1).update(goals, tries).mean[picked].mean()
        """,
        model=True,
    )


def worth_a_trial(rng: Rng) -> Problem:
    g = Given(
        alpha=whole(rng, 6, 14),
        beta=whole(rng, 8, 16),
        worth=100 * whole(rng, 3, 20),
        trial=whole(rng, 10, 30),
    )
    belief, made = stats.beta(g.alpha, g.beta), np.arange(g.trial + 1)
    g.needed = round(belief.mean() + pick(rng, 0.01, 0.05), 2)
    chances = stats.betabinom.pmf(made, g.trial, g.alpha, g.beta)
    gain = g.worth * ((g.alpha + made) / (g.alpha + g.beta + g.trial) - g.needed)
    truth = Spread(g.worth * (RATES - g.needed), belief.pdf(RATES))
    return Problem(
        "Is a trial worth it?",
        "Your belief about a handball goalkeeper's rate of saving penalties is Beta({alpha}, "
        "{beta}). Signing her gains {worth} × (her true rate − {needed}) thousand euros, which "
        "may be negative. Not signing her gains nothing. "
        "You could first watch her face {trial} penalties, and then sign her only if the "
        "expected gain is positive.\n\n"
        "Set `sign_now` to the expected gain from signing her now. "
        "Set `after_trial` to the expected gain from the plan with the trial, as judged today. "
        "Give both in thousands.",
        g,
        {
            "sign_now": mean(
                truth,
                {
                    "That counts only the good cases. "
                    "If you sign her, you bear any loss too.": truth.average(truth.values.clip(0)),
                    "The sign is wrong.": -truth.mean(),
                },
                "Put the mean of your belief into the formula for the gain.",
                SIMULATED,
            ),
            "after_trial": number(
                chances @ gain.clip(0),
                {
                    "That decides as if the trial revealed her true rate. "
                    "It only updates your belief.": truth.average(truth.values.clip(0)),
                    "That signs her whatever the trial shows. "
                    "Walk away when the expected gain is negative.": truth.mean(),
                    "That averages only the trials after which you sign. "
                    "The others gain 0.": np.average(gain, weights=chances * (gain > 0)),
                    Also(
                        "That takes her raw rate in the trial as the truth. Update your belief."
                    ): chances @ (g.worth * (made / g.trial - g.needed)).clip(0),
                    Also(
                        "That simulates the trial at your mean rate. Draw a true rate for each "
                        "trial."
                    ): stats.binom.pmf(made, g.trial, belief.mean()) @ gain.clip(0),
                },
                "Simulate trials from your belief. After each, take the expected gain if it is "
                "positive, and otherwise 0.",
                3.5 * truth.std() / np.sqrt(SIMULATED),
            ),
        },
        """
        # Imagine each trial that could happen, and what you would then do.
        sign_now = worth * (alpha / (alpha + beta) - needed)

        saves = rng.binomial(trial, rng.beta(alpha, beta, size=400_000))
        means = Beta(alpha, beta).update(saves, trial).mean
        after_trial = np.maximum(worth * (means - needed), 0).mean()
        """,
        Written(
            "The director says that a trial is pointless: it cannot make her any better, and "
            "on average it will leave your estimate where it is. "
            "Reply in three or four sentences, and say the most that you would pay for it.",
            "One point for agreeing that the estimate is unchanged on average. "
            "One for explaining that the value comes from acting on the result: signing after "
            "a good trial, and not after a bad one. "
            "One for the price: since the best plan with no trial is not to sign, which gains "
            "0, it is `after_trial` itself.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [two_labs, lucky_captain, peeking_coach, two_prices, three_corners, worth_a_trial]

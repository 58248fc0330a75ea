"""Priors, grids and the Beta. It follows lessons 03 and 04."""

from typing import Any

import numpy as np
from scipy import stats

from helpers.classroom.parts import SIMULATED, Also, chance, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    RATES,
    Rng,
    Spread,
    flat,
    on_grid,
    pick,
    whole,
)
from helpers.exercises import slips


def lost_scorebook(rng: Rng) -> Problem:
    g = Given(alpha=whole(rng, 4, 30), beta=whole(rng, 8, 50))
    won, lost = whole(rng, 8, 60), whole(rng, 8, 60)
    g.new_alpha, g.new_beta = g.alpha + won, g.beta + lost
    advice = "Updating adds successes to the first number, and failures to the second."
    return Problem(
        "The lost scorebook",
        "Before a tournament, your belief about a fencer's chance of winning a point was "
        "Beta({alpha}, {beta}). After it, your belief is Beta({new_alpha}, {new_beta}). "
        "The scorebook is lost.\n\n"
        "Set `points_won` and `points_played` to what it must have said.",
        g,
        {
            "points_won": number(
                won,
                {
                    "That includes what the prior held already.": g.new_alpha,
                    slips.SUCCESSES_SWAPPED: lost,
                    "That takes off a flat prior. Your prior was not flat.": g.new_alpha - 1,
                },
                advice,
            ),
            "points_played": number(
                won + lost,
                {
                    "That is the points lost. The second number counts only failures.": lost,
                    "That includes what the prior held already.": g.new_alpha + g.new_beta,
                    Also("That takes off a flat prior. Your prior was not flat."): g.new_alpha
                    + g.new_beta
                    - 2,
                },
                advice,
            ),
        },
        """
        # The first number has gained the points won, and the second the points lost.
        points_won = new_alpha - alpha
        points_played = points_won + (new_beta - beta)
        """,
    )


def unlabelled_seeds(rng: Rng) -> Problem:
    g = Given(
        rates=[pick(rng, 0.2, 0.35), pick(rng, 0.5, 0.6), pick(rng, 0.75, 0.9)],
        packets=[whole(rng, 2, 5), whole(rng, 7, 14), whole(rng, 2, 6)],
        sown=whole(rng, 6, 12),
    )
    g.grew = round(g.sown * pick(rng, 0.55, 0.85))
    rates, packets = np.array(g.rates), np.array(g.packets)

    def fresh(weights: Any) -> float:
        return float(weights[2] / weights.sum())

    likelihood = stats.binom.pmf(g.grew, g.sown, rates)
    return Problem(
        "An unlabelled packet",
        "A drawer holds packets of old, middling and fresh seeds. "
        "`packets` says how many of each there are, and `rates` is the chance that a seed of "
        "each kind grows. You take a packet at random and sow {sown} seeds, of which "
        "{grew} grow.\n\n"
        "Set `fresh` to the probability that the packet is a fresh one.",
        g,
        {
            "fresh": chance(
                fresh(packets * likelihood),
                {
                    "The prior is missing. The three kinds are not equally common.": fresh(
                        likelihood
                    ),
                    "The seeds that did not grow are evidence too.": fresh(packets * rates**g.grew),
                    slips.TRIES_FOR_MISSES: fresh(packets * rates**g.grew * (1 - rates) ** g.sown),
                    slips.PRIOR_FOR_POSTERIOR: fresh(packets),
                    Also(
                        "That is the likelihood: the chance of that result, given a fresh packet."
                    ): likelihood[2],
                    Also(
                        "That is prior times likelihood. Divide by the total for all three kinds."
                    ): likelihood[2] * fresh(packets),
                    Also("That is for the old packets. The fresh ones are listed last."): fresh(
                        (packets * likelihood)[::-1]
                    ),
                },
                "This is a grid with three points. Multiply prior by likelihood, and rescale.",
            )
        },
        """
        # A grid of three points. The prior need not add up to 1, since we rescale at the end.
        posterior = packets * rates**grew * (1 - rates) ** (sown - grew)
        fresh = posterior[2] / posterior.sum()
        """,
        sport=False,
    )


def two_scouts(rng: Rng) -> Problem:
    g = Given(alpha=whole(rng, 5, 12), beta=whole(rng, 12, 22), shared_tries=whole(rng, 10, 18))
    g.shared_made = round(g.shared_tries * pick(rng, 0.75, 0.95))
    tries = rng.integers(10, 60, 2)
    made = np.round(tries * pick(rng, 0.35, 0.85)).astype(int)
    prior = np.array([g.alpha, g.beta])
    shared = np.array([g.shared_made, g.shared_tries - g.shared_made])
    g.first, g.second = prior + shared + np.column_stack([made, tries - made])
    both = g.first + g.second
    right = stats.beta(*both - prior - shared)
    wrong = {
        "Both reports hold the prior, so adding them counts it twice.": stats.beta(*both - shared),
        "Both scouts saw the final, so its kicks are counted twice.": stats.beta(*both - prior),
        Also("Both the prior and the final are counted twice."): stats.beta(*both),
        Also("The prior has gone altogether. It should count once."): stats.beta(
            *both - 2 * prior - shared
        ),
        Also("The final has gone altogether. It should count once."): stats.beta(
            *both - prior - 2 * shared
        ),
        Also("That averages the reports. Evidence adds up, and leaves less doubt."): stats.beta(
            *both / 2
        ),
    }
    advice = "Work out which kicks each scout saw. Count the prior once, and each kick once."
    return Problem(
        "Two scouts",
        "Two scouts began with the same prior, Beta({alpha}, {beta}), for a rugby player's rate "
        "of kicking goals. `first` and `second` hold the two numbers of each scout's posterior. "
        "They went to different matches, except that both saw the final, in which he made "
        "{shared_made} of {shared_tries}.\n\n"
        "Find the posterior of someone with that prior who saw all that either scout saw. "
        "Set `rate` to its mean, and `rate_interval` to its interval.",
        g,
        {
            "rate": mean(right, wrong, advice, SIMULATED),
            "rate_interval": interval(right, wrong, advice, SIMULATED),
        },
        """
        # Each report holds the prior and the final, so the sum holds one too many of each.
        hits, misses = first + second
        belief = Beta(hits - alpha - shared_made, misses - beta - (shared_tries - shared_made))

        rate = belief.mean
        rate_interval = belief.interval(0.95)
        """,
    )


def two_humps(rng: Rng) -> Problem:
    g = Given(
        low=pick(rng, 0.15, 0.35),
        high=pick(rng, 0.55, 0.8),
        width=pick(rng, 0.04, 0.06),
        serves=whole(rng, 12, 25),
    )
    g.aces = round(g.serves * (g.low + (g.high - g.low) * pick(rng, 0.3, 0.7)))
    g.good = round((g.low + g.high) / 2 + 0.05, 2)
    humps = stats.norm.pdf(RATES, [[g.low], [g.high]], g.width)
    data = stats.binom.logpmf(g.aces, g.serves, RATES)
    right = on_grid(lambda _: np.log(humps.sum(axis=0)) + data)
    wrong = {
        "That has a flat prior. The two humps are missing.": on_grid(lambda _: data),
        "That lies midway between the humps. "
        "Add the two, and then multiply by the likelihood.": on_grid(
            lambda _: np.log(humps).sum(axis=0) + data
        ),
    }
    advice = "On a fine grid, add the two humps, multiply by the likelihood, and rescale."
    return Problem(
        "A prior with two humps",
        "A table tennis player's new serve will either fool opponents or not. "
        "So your prior for the rate at which it wins the point outright is no Beta. "
        "Its height is the *sum* of two curves: `stats.norm.pdf(grid, low, width)` and "
        "`stats.norm.pdf(grid, high, width)`. The serve wins {aces} of its first {serves} "
        "points outright.\n\n"
        "Use a grid of 1,000 points or more. Set `rate` to the posterior mean, and `works` to "
        "the probability that the rate is above {good}.",
        g,
        {
            "rate": mean(
                right,
                {
                    **{k: v for k, v in wrong.items() if "midway" in k},
                    Also("That has a flat prior. The two humps are missing."): flat(
                        g.aces, g.serves
                    ),
                    Also(slips.PRIOR_FOR_POSTERIOR): (g.low + g.high) / 2,
                    Also("That is the posterior's peak. The question asks for its mean."): RATES[
                        np.argmax(np.log(humps.sum(axis=0)) + data)
                    ],
                    Also(slips.TRIES_FOR_MISSES): on_grid(
                        lambda p: np.log(humps.sum(axis=0)) + data + g.aces * np.log1p(-p)
                    ),
                },
                advice,
                SIMULATED,
            ),
            "works": chance(
                right.sf(g.good),
                {
                    **{k: v.sf(g.good) for k, v in wrong.items()},
                    Also(slips.PRIOR_FOR_POSTERIOR): np.average(
                        g.good < RATES, weights=humps.sum(axis=0)
                    ),
                },
                advice,
                SIMULATED,
            ),
        },
        """
        # A grid takes a prior of any shape. Only the first line is new.
        grid = np.linspace(0, 1, 4000)
        prior = stats.norm.pdf(grid, low, width) + stats.norm.pdf(grid, high, width)
        posterior = prior * grid**aces * (1 - grid) ** (serves - aces)
        posterior /= posterior.sum()

        rate = np.sum(grid * posterior)
        works = posterior[grid > good].sum()
        """,
        model=True,
    )


def pooled_tests(rng: Rng) -> Problem:
    g = Given(size=whole(rng, 4, 10), pools=whole(rng, 25, 60))
    g.positive = round(g.pools * pick(rng, 0.45, 0.85))
    right = on_grid(
        lambda p: (
            g.positive * np.log1p(-((1 - p) ** g.size))
            + (g.pools - g.positive) * g.size * np.log1p(-p)
        )
    )
    wrong = {
        "That is the chance that a pool is positive. The question is about one cow.": flat(
            g.positive, g.pools
        ),
        "That takes each positive pool to hold just one infected cow. It may hold several.": flat(
            g.positive, g.pools * g.size
        ),
    }
    advice = (
        "A pool is negative only if every cow in it is. Write that chance for each rate on a grid."
    )
    wrong[Also("Positive and negative pools have changed places.")] = on_grid(
        lambda p: stats.binom.logpmf(g.positive, g.pools, (1 - p) ** g.size)
    )
    wrong[Also("A pool is positive if any cow is infected, and not only if all are.")] = on_grid(
        lambda p: stats.binom.logpmf(g.positive, g.pools, p**g.size)
    )
    wrong[Also("The cows' chances do not add. Find the chance that none is infected.")] = Spread(
        RATES / g.size, flat(g.positive, g.pools).pdf(RATES)
    )
    return Problem(
        "Testing in pools",
        "To save money, a vet mixes blood from {size} cows into one pool, and tests the pool. "
        "It is positive if any of those cows is infected. "
        "Of {pools} pools, {positive} are positive. Cows are infected independently.\n\n"
        "Give the chance that one cow is infected a flat prior. "
        "Set `infected` to its posterior mean, and `infected_interval` to its interval. "
        "Simulate, or use a grid: `rng.choice(grid, size, p=weights)` turns weights that add "
        "up to 1 into draws.",
        g,
        {
            "infected": mean(right, wrong, advice, SIMULATED),
            "infected_interval": interval(right, wrong, advice, SIMULATED),
        },
        """
        # The likelihood is still binomial, but in the chance that a pool is positive.
        grid = np.linspace(0, 1, 10_001)
        clean = (1 - grid) ** size
        posterior = (1 - clean) ** positive * clean ** (pools - positive)
        draws = rng.choice(grid, size=200_000, p=posterior / posterior.sum())

        infected = draws.mean()
        infected_interval = np.quantile(draws, [0.025, 0.975])
        """,
        sport=False,
        model=True,
    )


def made_the_squad(rng: Rng) -> Problem:
    g = Given(trial=whole(rng, 25, 45), seen=whole(rng, 12, 20))
    g.needed = round(g.trial * pick(rng, 0.3, 0.6))
    g.hit = round(g.seen * min(0.9, g.needed / g.trial + pick(rng, 0.05, 0.2)))
    today = stats.binom.logpmf(g.hit, g.seen, RATES)
    right = on_grid(lambda p: stats.binom.logsf(g.needed - 1, g.trial, p) + today)
    wrong = {
        "She hit at least that many in the trial, and perhaps more.": flat(
            g.hit + g.needed, g.seen + g.trial
        ),
        "That leaves out the trial. Passing it is evidence.": flat(g.hit, g.seen),
    }
    advice = (
        "Use both facts: that she hit at least that many in the trial, and exactly today's score."
    )
    for text, log_trial in {
        "A score of exactly that many passes the trial too.": stats.binom.logsf,
        "That is the chance of failing the trial, or only just passing.": stats.binom.logcdf,
    }.items():
        wrong[Also(text)] = Spread(RATES, np.exp(log_trial(g.needed, g.trial, RATES) + today))
    return Problem(
        "She made the squad",
        "To join a clay shooting squad, one must hit at least {needed} of {trial} targets in a "
        "trial. A new member passed, but nobody kept her score. "
        "Today you watch her hit {hit} of {seen}. "
        "Before the trial, your prior for her rate would have been flat.\n\n"
        "Set `rate` to the posterior mean of her rate, and `rate_interval` to its interval.",
        g,
        {
            "rate": mean(right, wrong, advice, SIMULATED),
            "rate_interval": interval(right, wrong, advice, SIMULATED),
        },
        """
        # "At least so many" is data too. Keep the draws that match both things that we know.
        rates = rng.random(2_000_000)
        passed = rng.binomial(trial, rates) >= needed
        draws = rates[passed & (rng.binomial(seen, rates) == hit)]

        rate = draws.mean()
        rate_interval = np.quantile(draws, [0.025, 0.975])
        """,
        Written(
            "A friend says that the trial is useless, since nobody knows her score. "
            "In three or four sentences, say what the trial changes in your posterior and what "
            "it does not, and name one assumption that could be wrong.",
            "One point for saying that passing makes low rates implausible. "
            "One for seeing that it says little between high rates, so the lower end of the "
            "interval moves far more than the upper. "
            "One for a real assumption, such as the same rate on both days, or "
            "independent shots.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [
    lost_scorebook,
    unlabelled_seeds,
    two_scouts,
    two_humps,
    pooled_tests,
    made_the_squad,
]

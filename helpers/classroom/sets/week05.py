"""Inside MCMC, and hidden skills. It follows lessons 10 and 11."""

from typing import Any

import numpy as np
from scipy import special, stats
from scipy.special import expit, logit

from helpers.classroom.parts import SIMULATED, Also, chance, event, interval, mean, number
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


def how_many_digits(rng: Rng) -> Problem:
    g = Given(
        draws=1000 * whole(rng, 4, 20), effective=10 * whole(rng, 12, 90), share=pick(rng, 0.6, 0.9)
    )
    spread = g.share * (1 - g.share)
    return Problem(
        "How many digits can you trust?",
        "A sampler has made {draws} draws. One sprinter is faster than another in a share "
        "{share} of them. For that comparison, the effective sample size is {effective}. "
        "One draw's True or False has a variance of p(1 − p).\n\n"
        "Set `error` to the Monte Carlo error of that share.",
        g,
        {
            "error": number(
                np.sqrt(spread / g.effective),
                {
                    "That counts the draws as independent. Use the effective sample size.": np.sqrt(
                        spread / g.draws
                    ),
                    slips.ROOT_MISSING: spread / g.effective,
                    "Divide the SD by the root of the size, and not by the size.": np.sqrt(spread)
                    / g.effective,
                    Also("p(1 − p) is a variance, and it has been used as an SD."): spread
                    / np.sqrt(g.effective),
                },
                "Divide the variance by the number of independent draws that the run is worth, "
                "and take the root.",
            )
        },
        """
        # Neighbouring draws are alike, so the run is worth only its effective size.
        error = np.sqrt(share * (1 - share) / effective)
        """,
    )


def common_opponent(rng: Rng) -> Problem:
    g = Given(first=pick(rng, 0.62, 0.9), second=pick(rng, 0.2, 0.58))
    return Problem(
        "A common opponent",
        "Two judo fighters have never met. Against the same third fighter, the first wins with "
        "probability {first}, and the second with probability {second}. "
        "Suppose that the Bradley-Terry model is true. "
        "(SciPy calls the logistic `expit`, and `logit` undoes it.)\n\n"
        "Set `first_wins` to the chance that the first beats the second.",
        g,
        {
            "first_wins": chance(
                expit(logit(g.first) - logit(g.second)),
                {
                    "Both chances are against the third fighter, so the gaps subtract.": expit(
                        logit(g.first) + logit(g.second)
                    ),
                    "Subtract skills, and not chances. Turn each chance into a logit first.": expit(
                        g.first - g.second
                    ),
                    "Chances do not share out in proportion. Odds do.": g.first
                    / (g.first + g.second),
                    Also("That is the gap in skill. Put it through the logistic."): logit(g.first)
                    - logit(g.second),
                    Also(
                        "That is the chance that the first beats the third and the second does "
                        "not. Work with skills."
                    ): g.first * (1 - g.second),
                },
                "The logit of each chance is a gap in skill. "
                "Find the gap between the two, and turn it back.",
            )
        },
        """
        # Measure both skills from the third fighter's. Only the difference matters.
        first_wins = expit(logit(first) - logit(second))
        """,
    )


def tuning_a_walker(rng: Rng) -> Problem:
    g = Given(centre=whole(rng, 15, 25), sd=pick(rng, 1.5, 7, 1))
    g.step = round(g.sd * np.exp(pick(rng, -0.6, 1.9)), 1)

    sizes = g.step * stats.halfnorm.ppf(RATES)
    travel = np.mean(sizes * 2 * stats.norm.cdf(-sizes / (2 * g.sd)))

    def accepted(sd: float, step: float) -> float:
        return float(2 / np.pi * np.arctan(2 * sd / step))

    return Problem(
        "How often does the walker move?",
        "The posterior of a room's temperature is Normal({centre}, {sd}). "
        "Write a Metropolis sampler for it, in which each proposal is the present place plus a "
        "Normal(0, {step}) step. Start at {centre}, and take at least 50,000 steps.\n\n"
        "Set `accepted` to the share of the proposals that are accepted. "
        "Set `travel` to the mean distance moved in a step, which is 0 if the "
        "proposal is refused.",
        g,
        {
            "accepted": chance(
                accepted(g.sd, g.step),
                {
                    "The posterior's second number is an SD, and it has been used "
                    "as a variance.": accepted(g.sd**0.5, g.step),
                    "The step's second number is an SD, and it has been used "
                    "as a variance.": accepted(g.sd, g.step**0.5),
                    "Only moves uphill are being accepted. "
                    "Accept one downhill with the ratio of the heights.": 0,
                    "Every move is being accepted. Is the ratio of the heights upside down?": 1,
                },
                "Accept a proposal if a uniform draw is below its height divided by the "
                "present height.",
                SIMULATED,
            ),
            "travel": number(
                travel,
                {
                    "That averages only the steps that were accepted.": travel
                    / accepted(g.sd, g.step),
                    "That averages the proposals. A refused one moves nobody.": sizes.mean(),
                    "Up and down have cancelled out. A distance is never negative.": 0,
                    Also(
                        "That is the root mean square of the moves. Average their sizes."
                    ): np.sqrt(np.mean(sizes**2 * 2 * stats.norm.cdf(-sizes / (2 * g.sd)))),
                    Also(
                        "That is the distance from the centre. Measure from one step to the next."
                    ): g.sd * np.sqrt(2 / np.pi),
                },
                "Average the size of the difference between neighbouring places in the chain.",
                0.06 * travel,
            ),
        },
        """
        # Only the ratio of two heights is needed, so the Normal's constant can go.
        def height(place: float) -> float:
            return np.exp(-0.5 * ((place - centre) / sd) ** 2)


        chain = [centre]
        for _ in range(60_000):
            proposal = chain[-1] + rng.normal(0, step)
            moves = rng.random() < height(proposal) / height(chain[-1])
            chain.append(proposal if moves else chain[-1])

        accepted = np.mean(np.diff(chain) != 0)
        travel = np.mean(np.abs(np.diff(chain)))
        """,
        sport=False,
        model=True,
    )


def lighthouse(rng: Rng) -> Problem:
    g = Given(distance=pick(rng, 1, 2, 1))
    g.flashes = np.round(pick(rng, -8, 8) + g.distance * np.tan(rng.uniform(-1.53, 1.53, 12)), 1)
    right = on_grid(
        lambda x: stats.cauchy.logpdf(g.flashes, x[:, None], g.distance).sum(axis=1),
        np.linspace(-20, 20, 4001),
    )
    wrong = {
        "That is what a Normal likelihood gives: it follows the mean of the flashes. "
        "Use the Cauchy.": stats.norm(g.flashes.mean(), g.distance / np.sqrt(12)),
        Also("The Cauchy's scale is missing. It is the lighthouse's distance."): on_grid(
            lambda x: stats.cauchy.logpdf(g.flashes, x[:, None]).sum(axis=1), right.values
        ),
        Also("The flashes' likelihoods multiply. They do not add."): Spread(
            right.values, stats.cauchy.pdf(g.flashes, right.values[:, None], g.distance).sum(axis=1)
        ),
    }
    advice = (
        "The height at a place is the product of the twelve Cauchy densities. "
        "If you sample, drop the burn-in and tune the step."
    )
    return Problem(
        "The lighthouse",
        "A lighthouse stands {distance} km out to sea, and flashes in random directions. "
        "`flashes` holds the places along a straight shore, in km, that twelve flashes lit. "
        "If the lighthouse is opposite `place`, the likelihood of one flash is "
        "`stats.cauchy.pdf(flash, place, distance)`. "
        "The prior for `place` is flat from -20 to 20.\n\n"
        "Use a sampler of your own, for at least 50,000 steps, or a grid. "
        "Set `place_mean` to the posterior mean, and `place_interval` to its interval.",
        g,
        {
            "place_mean": mean(right, wrong, advice),
            "place_interval": interval(right, wrong, advice),
        },
        """
        # Metropolis needs only prior times likelihood, up to a constant. A step of about twice
        # the posterior's SD mixes well.
        def height(x: float) -> float:
            return (abs(x) < 20) / np.prod(1 + ((flashes - x) / distance) ** 2)


        chain = [np.median(flashes)]
        for _ in range(60_000):
            proposal = chain[-1] + rng.normal(0, distance)
            moves = rng.random() < height(proposal) / height(chain[-1])
            chain.append(proposal if moves else chain[-1])

        place_mean = np.mean(chain[1000:])
        place_interval = np.quantile(chain[1000:], [0.025, 0.975])
        """,
        sport=False,
        model=True,
    )


def sumo_stable(rng: Rng) -> Problem:
    skill = np.array([0.5, 0.2, -0.2, -0.5]) * pick(rng, -3.5, 3.5) + rng.normal(0, 0.2, 4)
    g = Given(
        first=[0, 0, 1, 1, 2],
        second=[1, 2, 2, 3, 3],
        bouts=rng.integers(6, 30, 5),
        spread=pick(rng, 0.5, 1.5, 1),
    )
    g.first_won = rng.binomial(g.bouts, expit(skill[g.first] - skill[g.second]))
    design = np.eye(4)[g.first] - np.eye(4)[g.second]
    fit = regression(
        g.first_won,
        {str(k): (design[:, k], 0, g.spread) for k in range(4)},
        "binomial",
        size=g.bouts,
    )
    gap = fit["0"].of(fit["0"].values - fit["3"].values)
    tails = np.array([0.025, 0.975])
    return Problem(
        "Two who have never met",
        "Four sumo wrestlers are numbered 0 to 3. "
        "In each of five pairings, wrestler `first` met wrestler `second` in so many `bouts`, "
        "and won `first_won` of them. Write the Bradley-Terry model in PyMC, with the prior "
        "Normal(0, {spread}) for each skill.\n\n"
        "Set `gap` to the interval for wrestler 0's skill minus wrestler 3's. "
        "Set `zero_wins` to the chance that 0 would beat 3 in one bout.",
        g,
        {
            "gap": interval(
                gap,
                {
                    slips.WINNER_AND_LOSER_SWAPPED: gap.of(-gap.values),
                    "That is the interval for one skill. "
                    "Take the difference within each draw.": fit["0"],
                    Also(
                        "That subtracts the ends of two intervals. Subtract within each draw, "
                        "and take the interval last."
                    ): fit["0"].ppf(tails) - fit["3"].ppf(tails)[::-1],
                },
                "Each pairing is binomial, with the difference of two skills as its logit. "
                "Check the prior's SD, too.",
            ),
            "zero_wins": event(
                gap.of(expit(gap.values)),
                {
                    "That is the probability that he is stronger. "
                    "The stronger man does not always win.": gap.sf(0),
                    slips.OTHER_SIDE: 1 - gap.average(expit(gap.values)),
                },
                "Take the logistic of the gap in each draw, and average last.",
            ),
        },
        """
        # The bouts of a pairing share one chance, so together they are binomial.
        with pm.Model():
            skill = pm.Normal("skill", mu=0, sigma=spread, shape=4)
            lead = skill[first] - skill[second]
            pm.Binomial("won", n=bouts, logit_p=lead, observed=first_won)
            fit = pm.sample(**settings)
        confirm.converged(fit)

        skills = az.extract(fit, var_names="skill").to_numpy()
        gap = np.quantile(skills[0] - skills[3], [0.025, 0.975])
        zero_wins = expit(skills[0] - skills[3]).mean()
        """,
        model=True,
    )


def wild_card(rng: Rng) -> Problem:
    opponents = np.round(rng.normal(pick(rng, 0.6, 1.6) * rng.choice([-1, 1]), 0.6, 14), 1)
    g = Given(
        opponents=opponents,
        won=(rng.random(14) < pick(rng, 0.35, 0.75)).astype(int),
        rival=round(opponents.mean() + pick(rng, 0.3, 1), 1),
    )

    def skill(opponents: Any, prior_sd: float = 1) -> Spread:
        return on_grid(
            lambda x: (
                -((x / prior_sd) ** 2) / 2
                + special.log_expit((2 * g.won - 1) * (x[:, None] - opponents)).sum(axis=1)
            ),
            np.linspace(-5, 5, 2001),
        )

    right = skill(opponents)
    game = expit(right.values - g.rival)
    return Problem(
        "The wild card",
        "A newcomer to a squash league has played fourteen games. "
        "`opponents` holds their skills, which are known exactly, and `won` has 1 where she "
        "won. Newcomers' skills follow Normal(0, 1), and a game follows the Bradley-Terry "
        "model. She now plays a rival, whose skill is {rival}, and the first to win two games "
        "takes the match.\n\n"
        "Set `skill_interval` to the interval for her skill, and `takes_it` to her chance of "
        "taking the match.",
        g,
        {
            "skill_interval": interval(
                right,
                {
                    "That treats every opponent as average. Whom she played matters.": skill(0),
                    "A strong opponent should lower her chance, so subtract the "
                    "opponent's skill.": skill(-opponents),
                    slips.PRIOR_FOR_POSTERIOR: stats.norm(),
                    Also("The prior is missing."): skill(opponents, np.inf),
                },
                "Each game is won with the logistic of her skill less that opponent's.",
            ),
            "takes_it": event(
                right.of(game**2 * (3 - 2 * game)),
                {
                    "That is her chance in one game. The match needs two.": right.average(game),
                    "That is her chance of winning the first two games. "
                    "She may also drop one.": right.average(game**2),
                    "That is exactly two wins in three. "
                    "Winning the first two ends the match, whatever a third "
                    "would bring.": right.average(3 * game**2 * (1 - game)),
                    Also("That is the probability that she is the stronger."): right.sf(g.rival),
                    Also("The rival's skill is missing from the gap."): right.average(
                        stats.binom.sf(1, 3, expit(right.values))
                    ),
                },
                "In each draw, add the chances of winning 2-0 and 2-1. Average last.",
            ),
        },
        """
        # With one unknown, a grid does as well as PyMC. She takes the match by win-win,
        # win-lose-win or lose-win-win, with the same skill in every game.
        grid = np.linspace(-5, 5, 4001)
        chances = expit(grid[:, None] - opponents)
        posterior = stats.norm.pdf(grid) * np.where(won, chances, 1 - chances).prod(axis=1)
        skills = rng.choice(grid, size=200_000, p=posterior / posterior.sum())

        skill_interval = np.quantile(skills, [0.025, 0.975])
        game = expit(skills - rival)
        takes_it = np.mean(game**2 + 2 * game**2 * (1 - game))
        """,
        Written(
            "The league's secretary wants to seed her by the share of games that she won. "
            "In three or four sentences, say what that would miss, how sure you are of her "
            "level, and one limit of your own model.",
            "One point for strength of schedule, in the right direction for these opponents. "
            "One for reading the interval as doubt about her skill, with some sense of scale, "
            "such as what its ends mean against the rival. "
            "One for a limit: few games, the prior, or skills taken as known and fixed.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [how_many_digits, common_opponent, tuning_a_walker, lighthouse, sumo_stable, wild_card]

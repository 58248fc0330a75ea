"""Bayes' rule and rejection sampling. It follows lessons 00 to 02."""

from typing import Any

import numpy as np
from scipy import stats
from scipy.special import expit

from helpers.classroom.parts import SIMULATED, Also, Part, chance, interval, mean
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sets.tools import (
    Rng,
    flat,
    on_grid,
    pick,
    whole,
)
from helpers.exercises import slips


def first_goal(rng: Rng) -> Problem:
    both, only_first, only_won = whole(rng, 60, 160), whole(rng, 15, 70), whole(rng, 15, 70)
    g = Given(matches=both + only_first + only_won + whole(rng, 60, 140), both=both)
    g.scored_first, g.won = both + only_first, both + only_won

    def share(told: int, asked: int, not_used: str, too_many: str) -> Part:
        wrong = {
            "That is the other way round: P(A | B) is not P(B | A).": both / asked,
            "That is the chance that both happen. Count only the matches that fit what is given.": (
                both / g.matches
            ),
            Also(f"{not_used} What you heard has not been used."): asked / g.matches,
            Also(f"{too_many} Count those with both."): asked / told,
        }
        advice = "Keep only the matches that fit what you are told, and take a share of those."
        return chance(both / told, wrong, advice)

    return Problem(
        "Which way round?",
        "A hockey club has played {matches} matches. "
        "It scored first in {scored_first}, it won {won}, and it did both in {both}. "
        "Pick one of the matches at random.\n\n"
        "Set `goes_on_to_win` to the chance that the club won, if you hear that it scored "
        "first. Set `had_led` to the chance that it scored first, if you hear that it won.",
        g,
        {
            "goes_on_to_win": share(
                g.scored_first,
                g.won,
                "That is the share of all its matches that it won.",
                "Its wins include matches in which it did not score first.",
            ),
            "had_led": share(
                g.won,
                g.scored_first,
                "That is the share of all its matches in which it scored first.",
                "It also scored first in matches that it did not win.",
            ),
        },
        """
        # What we are told picks out the matches to count among. The top line is the same.
        goes_on_to_win = both / scored_first
        had_led = both / won
        """,
    )


def three_farms(rng: Rng) -> Problem:
    share, cracked = (
        pick(rng, 0.1, 0.3),
        [pick(rng, 0.04, 0.12, 3), pick(rng, 0.015, 0.035, 3), pick(rng, 0.004, 0.012, 3)],
    )
    middle = pick(rng, 0.2, 0.35)
    g = Given(shares=[share, middle, round(1 - share - middle, 2)], cracked=cracked)
    joint = np.multiply(g.shares, cracked)
    return Problem(
        "A cracked egg",
        "A shop buys eggs from three farms. `shares` is each farm's share of the eggs, and "
        "`cracked` is the chance that an egg from that farm is cracked. "
        "Your egg is cracked.\n\n"
        "Set `first_farm` to the probability that it came from the first farm.",
        g,
        {
            "first_farm": chance(
                joint[0] / joint.sum(),
                {
                    "That is the prior. The crack is evidence, and has not been used.": share,
                    "That is the likelihood: the chance of a crack, given the farm.": cracked[0],
                    "That is prior times likelihood. "
                    "Divide by the total for all three farms.": joint[0],
                    "The prior is missing. The farms do not supply equal shares.": cracked[0]
                    / sum(cracked),
                    Also(
                        "That is the chance of a crack from any farm, which is only the bottom "
                        "line."
                    ): joint.sum(),
                    Also("The total leaves out the third farm."): joint[0] / joint[:2].sum(),
                    Also("In the total, each farm's chance of a crack needs its share too."): joint[
                        0
                    ]
                    / sum(cracked),
                },
                "Multiply each farm's share by its chance of a crack, and see what part of the "
                "total is the first farm's.",
            )
        },
        """
        # Prior times likelihood for each farm, rescaled to add up to 1.
        joint = shares * cracked
        first_farm = joint[0] / joint.sum()
        """,
        sport=False,
    )


def judges_disagree(rng: Rng) -> Problem:
    g = Given(prior=pick(rng, 0.2, 0.45), judge=pick(rng, 0.86, 0.97), umpire=pick(rng, 0.6, 0.8))
    odds, judge, umpire = (p / (1 - p) for p in (g.prior, g.judge, g.umpire))
    wrong = {
        "That uses only the line judge. The umpire's call is evidence too.": odds * judge,
        "The two disagree, so the umpire's call should lower the odds.": odds * judge * umpire,
        "The prior is missing. Most close balls are in.": judge / umpire,
        "The calls have changed places. It is the line judge who says out.": odds / judge * umpire,
    }
    return Problem(
        "The judges disagree",
        "In volleyball, a ball that lands near the line is out with probability {prior}. "
        "A line judge calls such balls correctly with probability {judge}, and the umpire with "
        "probability {umpire}, whether they are in or out. Their errors are independent. "
        "The line judge calls a ball out, and the umpire calls it in.\n\n"
        "Set `out` to the probability that it was out.",
        g,
        {
            "out": chance(
                expit(np.log(odds * judge / umpire)),
                {
                    **{k: v / (1 + v) for k, v in wrong.items()},
                    Also("That uses only the umpire. The line judge's call is evidence too."): odds
                    / (odds + umpire),
                    Also(
                        "That is prior times likelihood. Divide by the total for out and in."
                    ): g.prior * g.judge * (1 - g.umpire),
                    Also("That is the odds. Turn it into a probability."): odds * judge / umpire,
                    Also(
                        "The likelihood ratios multiply the odds, and not the probability."
                    ): g.prior * judge / (umpire + g.prior * judge),
                },
                "Multiply the prior odds by one likelihood ratio for each call, and turn the "
                "odds into a probability.",
            )
        },
        """
        # If the ball was out, the judge was right and the umpire wrong. If in, the reverse.
        if_out = prior * judge * (1 - umpire)
        if_in = (1 - prior) * (1 - judge) * umpire
        out = if_out / (if_out + if_in)
        """,
    )


def stranger_at_the_range(rng: Rng) -> Problem:
    g = Given(
        experts=pick(rng, 0.15, 0.4),
        expert_rate=pick(rng, 0.65, 0.9),
        novice_rate=pick(rng, 0.25, 0.5),
        arrows=whole(rng, 6, 9),
    )
    g.hits = round(g.arrows * pick(rng, 0.5, 0.75))
    rates, prior = np.array([g.expert_rate, g.novice_rate]), np.array([g.experts, 1 - g.experts])

    def expert(weights: Any) -> float:
        return float(weights[0] / weights.sum())

    likelihood = stats.binom.pmf(g.hits, g.arrows, rates)
    right = expert(prior * likelihood)
    wrong = {
        "Keep the archers with exactly that many hits, and not those with at "
        "least that many.": expert(prior * stats.binom.sf(g.hits - 1, g.arrows, rates)),
        "The prior is missing. Experts are not half of the club.": expert(likelihood),
        slips.PRIOR_FOR_POSTERIOR: g.experts,
    }
    return Problem(
        "A stranger at the range",
        "At an archery club, a member is an expert with probability {experts}. "
        "Experts hit the centre with probability {expert_rate}. "
        "The rest are novices, who hit it with probability {novice_rate}. "
        "A member whom you do not know hits it with exactly {hits} of {arrows} arrows.\n\n"
        "Simulate the club. Set `is_expert` to the probability that she is an expert, and "
        "`next_arrow` to the chance that her next arrow hits.",
        g,
        {
            "is_expert": chance(
                right,
                {
                    **wrong,
                    Also(
                        "That is the share of the whole club who are experts and have her "
                        "score. Count only among those with her score."
                    ): prior[0] * likelihood[0],
                    Also("Her misses are evidence too."): expert(prior * rates**g.hits),
                },
                "Invent many members, let each shoot, and look only at those whose score "
                "matches hers.",
                SIMULATED,
            ),
            "next_arrow": chance(
                rates @ [right, 1 - right],
                {
                    "That weighs the two rates by the prior. "
                    "Weigh them by what you believe after her score.": rates @ prior,
                    "That is her raw rate. She is an expert or a novice, so mix "
                    "their two rates.": g.hits / g.arrows,
                    Also("That takes her to be an expert. She may be a novice."): g.expert_rate,
                    Also("That takes her to be a novice. She may be an expert."): g.novice_rate,
                    Also("The prior is missing from the two weights."): np.average(
                        rates, weights=likelihood
                    ),
                },
                "Average the true rates of the members whom you kept.",
                SIMULATED,
            ),
        },
        """
        # Draw from the prior, simulate the data, and keep the draws that match.
        expert = rng.random(1_000_000) < experts
        rate = np.where(expert, expert_rate, novice_rate)
        matches = rng.binomial(arrows, rate) == hits

        is_expert = expert[matches].mean()
        next_arrow = rate[matches].mean()
        """,
        model=True,
    )


def fish_in_a_pond(rng: Rng) -> Problem:
    g = Given(
        tagged=whole(rng, 20, 60),
        caught=whole(rng, 12, 20),
        seen_again=whole(rng, 2, 5),
        most=10 * whole(rng, 40, 90),
    )
    g.enough = 10 * round(g.tagged * g.caught / g.seen_again * pick(rng, 0.8, 1.4) / 10)
    sizes = np.arange(g.tagged, g.most + 1.0)
    right = on_grid(lambda n: stats.binom.logpmf(g.seen_again, g.caught, g.tagged / n), sizes)
    at_least = on_grid(lambda n: stats.binom.logsf(g.seen_again - 1, g.caught, g.tagged / n), sizes)
    exactly = Also("Keep the ponds with exactly that many tags, and not at least that many.")
    return Problem(
        "Fish in a pond",
        "A warden tags {tagged} fish and puts them back. "
        "Later she catches {caught}, one at a time, throwing each back at once, and "
        "{seen_again} of them have tags. Beforehand, she thought every number of fish from "
        "{tagged} to {most} equally likely. (`rng.integers(low, high + 1, size)` draws whole "
        "numbers.)\n\n"
        "Set `fish` to the posterior mean of the number of fish, and `plenty` to the "
        "probability that there are more than {enough}.",
        g,
        {
            "fish": mean(
                right,
                {
                    "That is the single likeliest number. "
                    "The posterior has a long tail, so its mean is higher.": g.tagged
                    * g.caught
                    / g.seen_again,
                    slips.PRIOR_FOR_POSTERIOR: sizes.mean(),
                    exactly: at_least,
                },
                "Draw a number of fish from the prior, simulate the catch, and average the "
                "numbers that match.",
                SIMULATED,
            ),
            "plenty": chance(
                right.sf(g.enough + 0.5),
                {
                    slips.PRIOR_FOR_POSTERIOR: np.mean(sizes > g.enough),
                    exactly: at_least.sf(g.enough),
                },
                "Take the share of the kept draws that are above that number.",
                SIMULATED,
            ),
        },
        """
        # The unknown is a count, but the method is the same. With n fish in the pond, each
        # catch has a tag with chance tagged / n.
        sizes = rng.integers(tagged, most + 1, size=2_000_000)
        kept = sizes[rng.binomial(caught, tagged / sizes) == seen_again]

        fish = kept.mean()
        plenty = np.mean(kept > enough)
        """,
        sport=False,
        model=True,
    )


def faulty_counter(rng: Rng) -> Problem:
    g = Given(shots=whole(rng, 20, 40), noticed=pick(rng, 0.6, 0.8))
    g.counted = round(g.shots * g.noticed * pick(rng, 0.35, 0.95))
    right = on_grid(lambda p: stats.binom.logpmf(g.counted, g.shots, p * g.noticed))
    wrong = {
        "That trusts the counter. It is the chance that a shot is counted, and not "
        "that it goes in.": flat(g.counted, g.shots),
        slips.PRIOR_FOR_POSTERIOR: flat(0, 0),
    }
    scaled = {
        "That scales the count up, as if we knew how many went in. "
        "We are unsure of that too.": flat(g.counted / g.noticed, g.shots)
    }
    divided = Also(
        "Dividing the draws by the counter's rate can take them above 1. The "
        "prior belongs on her true rate."
    )
    wrong[divided] = stats.beta(*flat(g.counted, g.shots).args, scale=1 / g.noticed)
    advice = "A shot is counted only if it goes in and the counter notices. Simulate both steps."
    return Problem(
        "The faulty counter",
        "A netball hoop has an electronic counter. "
        "It notices a shot that goes in with probability {noticed}, and it never counts a "
        "miss. A new player takes {shots} shots, and the counter shows {counted}. "
        "You know nothing else about her, so use a flat prior.\n\n"
        "Set `rate` to the posterior mean of her true rate of scoring, and `rate_interval` to "
        "its interval.",
        g,
        {
            "rate": mean(
                right,
                {
                    **wrong,
                    Also(
                        "That scales her raw rate up. The posterior mean also has the prior in it."
                    ): g.counted / g.noticed / g.shots,
                    Also("That is the counter's raw rate."): g.counted / g.shots,
                    Also("That scales the count up, as if we knew how many went in."): flat(
                        g.counted / g.noticed, g.shots
                    ),
                },
                advice,
                SIMULATED,
            ),
            "rate_interval": interval(right, wrong | scaled, advice, SIMULATED),
        },
        """
        # The generative model has two steps: which shots go in, and which of those are seen.
        rates = rng.random(1_500_000)
        scored = rng.binomial(shots, rates)
        kept = rates[rng.binomial(scored, noticed) == counted]

        rate = kept.mean()
        rate_interval = np.quantile(kept, [0.025, 0.975])
        """,
        Written(
            "Her coach has never studied statistics. "
            "In three or four sentences, tell him what your interval says about her, why that "
            "differs from what the counter shows, and how far he should trust it.",
            "One point for reading the interval as where her true rate probably lies, and not "
            "as where 95% of her sessions fall. One for explaining that missed counts make her "
            "better than the counter says. One for admitting that so few shots leave wide "
            "doubt, or that a flat prior is an assumption.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [
    first_goal,
    three_farms,
    judges_disagree,
    stranger_at_the_range,
    fish_in_a_pond,
    faulty_counter,
]

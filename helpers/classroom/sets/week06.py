"""Checking a model. It follows lessons 12 and 13."""

from typing import Any

import numpy as np
from scipy import special, stats
from scipy.special import expit

from helpers.classroom.parts import SIMULATED, Also, chance, event, mean, number, width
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


def forecaster(rng: Rng) -> Problem:
    said, days = (
        np.array([pick(rng, 0.05, 0.2), pick(rng, 0.35, 0.55), pick(rng, 0.7, 0.92)]),
        rng.integers(15, 120, 3),
    )
    g = Given(said=said, days=days, wet=rng.binomial(days, said))
    each = -(g.wet * np.log(said) + (days - g.wet) * np.log1p(-said))
    right = each.sum() / days.sum()
    return Problem(
        "Score the forecaster",
        "A weather forecaster only ever gives one of three chances of rain, which are in "
        "`said`. She gave each on so many `days`, and so many of those were `wet`.\n\n"
        "Set `score` to her log loss, averaged over all the days.",
        g,
        {
            "score": number(
                right,
                {
                    "On a dry day, the chance that she gave to what happened is 1 minus "
                    "her forecast.": -days @ np.log(said) / days.sum(),
                    "The dry days are missing. They were forecast too.": -g.wet
                    @ np.log(said)
                    / days.sum(),
                    "Each day should count equally, and not each of the three forecasts.": np.mean(
                        each / days
                    ),
                    "That is the total. Divide by the number of days.": each.sum(),
                    "Use the natural logarithm, `np.log`.": right / np.log(10),
                    "The minus sign is missing.": -right,
                    Also("Use the natural logarithm, and not the one to base 2."): right
                    / np.log(2),
                    Also("Wet and dry days have changed places."): -(
                        g.wet @ np.log1p(-said) + (days - g.wet) @ np.log(said)
                    )
                    / days.sum(),
                },
                "Take minus the log of the chance that she gave to what happened, on every "
                "day, and average.",
            )
        },
        """
        # A wet day costs -log(said), and a dry one -log(1 - said).
        total = -np.sum(wet * np.log(said) + (days - wet) * np.log(1 - said))
        score = total / days.sum()
        """,
        sport=False,
    )


def stronger_or_wins(rng: Rng) -> Problem:
    g = Given(gap=pick(rng, 0.5, 2.2) * rng.choice([-1, 1]), sd=pick(rng, 0.9, 2.2))
    stronger, wins = stats.norm.sf(0, g.gap, g.sd), Spread(expit(g.gap + g.sd * SCORES))
    return Problem(
        "Stronger, or wins?",
        "The posterior of one badminton player's skill minus another's is Normal({gap}, {sd}).\n\n"
        "Set `stronger` to the probability that the first is the stronger player, and `wins` "
        "to the chance that she wins their next game.",
        g,
        {
            "stronger": chance(
                stronger,
                {
                    "That is her chance of winning. Being stronger is a gap above 0.": wins.mean(),
                    Also(
                        "The second number is an SD, and it has been used as a variance."
                    ): stats.norm.sf(0, g.gap, g.sd**0.5),
                },
                "Find the share of the posterior that lies above 0.",
                SIMULATED,
            ),
            "wins": event(
                wins,
                {
                    "That is the probability that she is stronger. "
                    "The stronger player does not always win.": stronger,
                    slips.PLUGGED_IN: expit(g.gap),
                },
                "Take the logistic of each draw of the gap, and average last.",
                SIMULATED,
            ),
        },
        """
        # One question is about the gap alone. The other adds the luck of a game.
        gaps = rng.normal(gap, sd, size=200_000)
        stronger = np.mean(gaps > 0)
        wins = expit(gaps).mean()
        """,
    )


def league_of_equals(rng: Rng) -> Problem:
    g = Given(players=whole(rng, 12, 60), tries=whole(rng, 30, 90), rate=pick(rng, 0.25, 0.6))
    one, scores = stats.binom(g.tries, g.rate), np.arange(g.tries + 1.0)
    best = Spread(scores, np.diff(one.cdf(scores) ** g.players, prepend=0))
    g.leader = int(best.ppf(np.array([pick(rng, 0.5, 0.9)]))[0])
    return Problem(
        "A league of equals",
        "In a putting contest, {players} golfers each take {tries} putts. "
        "The leader holes {leader}. Suppose that they are all equally good, and hole each putt "
        "with probability {rate}. Simulate many such contests.\n\n"
        "Set `usual_best` to the mean of the leader's score, and `as_good` to the chance that "
        "the leader holes {leader} or more.",
        g,
        {
            "usual_best": mean(
                best,
                {"That is the mean of one golfer. Take the best of each contest.": one},
                "Take the highest score in each contest, and average those.",
                SIMULATED,
            ),
            "as_good": chance(
                best.sf(g.leader - 0.5),
                {
                    "That is the chance for one golfer, named in advance. "
                    "Any of them could be the leader.": one.sf(g.leader - 1),
                    "A score of exactly that many counts too.": best.sf(g.leader + 0.5),
                    Also(
                        "That is the chance of exactly that score. A higher one counts too."
                    ): best.average(scores == g.leader),
                },
                "Count the contests whose highest score is at least that.",
                SIMULATED,
            ),
        },
        """
        # Somebody has to come first. A row is a contest, and we keep its best score.
        best = rng.binomial(tries, rate, size=(30_000, players)).max(axis=1)
        usual_best = best.mean()
        as_good = np.mean(best >= leader)
        """,
        model=True,
    )


def places(rng: Rng) -> Problem:
    means = np.round(np.sort(rng.normal(0, pick(rng, 0.15, 0.5), 6))[::-1] + 1, 2)
    g = Given(means=means, sds=np.round(rng.uniform(0.25, 0.6, 6), 2))
    beats = stats.norm.cdf(means[0] + g.sds[0] * SCORES[:, None], means[1:], g.sds[1:])
    each = beats.mean(axis=0)
    return Problem(
        "Who is really first?",
        "Six rowers' skills have independent Normal posteriors, with these `means` and `sds`. "
        "The first rower tops the table.\n\n"
        "Set `is_best` to the probability that she really is the best of the six. "
        "Set `place` to the posterior mean of her true place, where the best is 1.",
        g,
        {
            "is_best": chance(
                beats.prod(axis=1).mean(),
                {
                    "That compares her only with the second rower. "
                    "She must be above all five.": each[0],
                    "The five comparisons are not independent, since her own skill is in each. "
                    "Compare within each draw.": each.prod(),
                    Also(
                        "That averages her five chances. She must be above all five at once."
                    ): each.mean(),
                    Also(
                        "That is the chance that she beats her closest rival. She must be above "
                        "all five."
                    ): each.min(),
                },
                "Draw all six skills together, and count the draws in which hers is the highest.",
                SIMULATED,
            ),
            "place": number(
                6 - each.sum(),
                {
                    "That counts places from 0. The best is 1.": 5 - each.sum(),
                    "That counts from the bottom. The highest skill has place 1.": 1 + each.sum(),
                    Also("That is her place by the means. Rank the six within each draw."): 1,
                },
                "In each draw, her place is 1 more than the number of rowers above her.",
                0.055,
            ),
        },
        """
        # Each draw has a ranking of its own.
        skills = rng.normal(means, sds, size=(100_000, 6))
        places = 1 + np.sum(skills > skills[:, [0]], axis=1)

        is_best = np.mean(places == 1)
        place = places.mean()
        """,
        model=True,
    )


def unkind_world(rng: Rng) -> Problem:
    g = Given(alpha=whole(rng, 15, 45), beta=whole(rng, 15, 45), orders=whole(rng, 15, 60))
    g.true_alpha, g.true_beta = (
        round(x * share, 1) for share in [pick(rng, 0.05, 0.3)] for x in (g.alpha, g.beta)
    )
    late = np.arange(g.orders + 1)
    ends = stats.beta.interval(0.95, g.alpha + late, g.beta + g.orders - late)
    below = stats.beta.cdf(ends, g.true_alpha + late, g.true_beta + g.orders - late)
    chances = stats.betabinom.pmf(late, g.orders, g.true_alpha, g.true_beta)
    true_ends = stats.beta.interval(0.95, g.true_alpha + late, g.true_beta + g.orders - late)
    return Problem(
        "An unkind world",
        "A delivery firm watches {orders} orders at each depot, and gives each a 95% credible "
        "interval for its rate of late orders, from the prior Beta({alpha}, {beta}). "
        "In truth the depots differ more than that: their rates follow Beta({true_alpha}, "
        "{true_beta}). Run a recovery test.\n\n"
        "Set `coverage` to the share of the firm's intervals that hold the depot's true rate, "
        "and `width` to their mean width.",
        g,
        {
            "coverage": chance(
                chances @ (below[1] - below[0]),
                {
                    "That is near the promised 95%. Draw the truth from the wider Beta, and "
                    "fit with the firm's.": 0.95
                },
                "Draw rates from the true Beta, simulate the orders, and update the firm's prior.",
                SIMULATED,
            ),
            "width": width(
                Spread(ends[1] - ends[0], chances),
                {
                    Also(
                        "Those are intervals from the true Beta. The firm uses its own prior."
                    ): chances @ np.ptp(true_ends, axis=0)
                },
            ),
        },
        """
        # A credible interval keeps its promise only if the prior describes the world.
        rates = rng.beta(true_alpha, true_beta, size=50_000)
        beliefs = Beta(alpha, beta).update(rng.binomial(orders, rates), orders)
        low, high = beliefs.interval(0.95)

        coverage = np.mean((low < rates) & (rates < high))
        width = np.mean(high - low)
        """,
        sport=False,
        model=True,
    )


def club_night(rng: Rng) -> Problem:
    skill = rng.permutation(np.linspace(-1, 1, 5)) * pick(rng, 0.8, 2.2)
    left, right = np.array([rng.permutation(5)[:2] for _ in range(70)]).T
    won, losing = rng.random(70) < expit(skill[left] - skill[right]), rng.integers(0, 10, 70)
    g = Given(
        left=left,
        right=right,
        left_score=np.where(won, 11, losing),
        right_score=np.where(won, losing, 11),
    )
    design = (np.eye(5)[left] - np.eye(5)[right]) * np.where(won, 1, -1)[:, None]

    def leads(used: int) -> tuple[Any, Any]:
        fit = regression(
            np.ones(used), {str(k): (design[:used, k], 0, 1) for k in range(5)}, "binomial"
        )
        return design @ [each.values for each in fit.values()], fit["0"].weights

    (every, weights), (seen, seen_weights) = leads(50), leads(70)
    lead, seen, fitted = every[50:], seen[50:], expit(every[:50]) @ weights
    chances = expit(lead) @ weights
    return Problem(
        "Club night",
        "Five table tennis players are numbered 0 to 4. "
        "Here are 70 games in the order played: who stood at the `left` and the `right`, and "
        "their scores. Keep the last 20 games back. "
        "Fit the Bradley-Terry model to the rest, with the prior Normal(0, 1), using only "
        "who won.\n\n"
        "Set `held_out` to its log loss on the last 20, and `own_games` to that on the 50 that it "
        "was fitted to.",
        g,
        {
            "held_out": number(
                -np.log(chances).mean(),
                {
                    "The model has seen the games that it is scored on. "
                    "Fit it to the first 50 alone.": -np.log(expit(seen) @ seen_weights).mean(),
                    "That scores the chance of the player at the left, whoever won. "
                    "Score the winner's.": -np.log(np.where(won[50:], chances, 1 - chances)).mean(),
                    "That is the total. Divide by the 20 games.": -np.log(chances).sum(),
                    "That averages the log loss over the draws. "
                    "Average each game's chance first, and then take its log.": -(
                        special.log_expit(lead) @ weights
                    ).mean(),
                    slips.WINNER_AND_LOSER_SWAPPED: -np.log1p(-chances).mean(),
                    Also("The minus sign is missing."): np.log(chances).mean(),
                    Also(
                        "That is the mean chance given to the winners. Take minus the log of "
                        "each first."
                    ): chances.mean(),
                },
                "Work out each winner, fit the first 50 games, and score the chance given to "
                "each of the last 20 winners.",
                0.008,
            ),
            "own_games": number(
                -np.log(fitted).mean(),
                {
                    "That is the total. Divide by the 50 games.": -np.log(fitted).sum(),
                    slips.WINNER_AND_LOSER_SWAPPED: -np.log1p(-fitted).mean(),
                    Also("That is the score on the last 20."): -np.log(chances).mean(),
                },
                "With the same fit, score the chance given to each of the first 50 winners.",
                0.005,
            ),
        },
        """
        # First put the games in the shape that rank wants. Then keep the test games away from it.
        left_won = left_score > right_score
        games = pd.DataFrame({"winner": np.where(left_won, left, right)})
        games["loser"] = np.where(left_won, right, left)
        ranking = rank(games[:50], prior_sd=1)

        losses = -np.log([ranking.win_probability(a, b) for a, b in games.to_numpy()])
        held_out, own_games = losses[50:].mean(), losses[:50].mean()
        """,
        Written(
            "Should the club trust this ranking? Answer in three or four sentences, with a "
            "rival to compare your score with, one weakness of the test, and one of the model.",
            "One point for a rival: a coin scores .693, and lower is better. "
            "One for caution in proportion, since 20 games give a noisy score. "
            "One for a real weakness, such as ignoring the scores, skills that change, or "
            "styles that break a single order.",
        ),
        points=4,
        model=True,
    )


PROBLEMS = [forecaster, stronger_or_wins, league_of_equals, places, unkind_world, club_night]

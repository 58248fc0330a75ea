"""Rubrics for lesson 22: random walks, filters and Elo."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from helpers.base.formatting import avg
from helpers.base.types import Floats
from helpers.exercises import answers, fits, functions, results
from helpers.exercises.reference import Posterior
from helpers.exercises.rubric import Rubric


def exercise_1(answer: Any) -> Rubric:
    """The SD of a belief of SD 0.3, after nine years with a drift of 0.2."""
    return results.value(
        answer,
        np.sqrt(0.3**2 + 9 * 0.2**2),
        {
            "That is the variance. Take its square root.": 0.3**2 + 9 * 0.2**2,
            "SDs do not add. Square each, add, and take the root.": 0.3 + 9 * 0.2,
            "The drift is right, but two SDs do not add. Their squares do.": 0.3 + 3 * 0.2,
            "Nine years make nine times the variance, and not nine times the SD.": np.hypot(
                0.3, 9 * 0.2
            ),
            "That is one year's drift. There are nine.": np.hypot(0.3, 0.2),
            "That is the drift alone. We were unsure before it began.": 3 * 0.2,
            "The drift is an SD, so square it too.": np.sqrt(0.3**2 + 9 * 0.2),
            "The 0.3 is an SD too, so square it.": np.sqrt(0.3 + 9 * 0.2**2),
            "The skill drifts while the team is away, so our doubt must grow.": 0.3,
        },
        "Add nine years of variance to the variance that we began with, and take the root.",
        "We have learned nothing against the team. We just know it less well.",
    )


def exercise_2(answer: Any) -> Rubric:
    """A function for the gain on which a Kalman filter settles."""

    def gain(added: float, noise: float) -> float:
        """Solve variance × gain = added, where `added` and `noise` are variances."""
        variance = (added + np.sqrt(added**2 + 4 * added * noise)) / 2
        return float(variance / (variance + noise))

    return functions.behaves_like(
        answer,
        lambda d, n, r: gain(d**2 * r, n**2),
        {
            "The drift is an SD, so square it.": lambda d, n, r: gain(d * r, n**2),
            "The noise is an SD, so square it.": lambda d, n, r: gain(d**2 * r, n),
            "The drift and the noise are SDs. Square both.": lambda d, n, r: gain(d * r, n),
            "The variance grows with the rest, and not with its square.": lambda d, n, r: gain(
                (d * r) ** 2, n**2
            ),
            "The SD grows with the root of the rest, but the variance grows with the rest "
            "itself.": lambda d, n, r: gain(d**2 * r**0.5, n**2),
            "A longer rest should add more variance.": lambda d, n, r: gain(d**2, n**2),
            "That is the settled variance. Return the gain.": lambda d, n, r: (
                n**2 * gain(d**2 * r, n**2)
            ),
            "The gain comes after the rest has added its variance, and before the match "
            "shrinks it.": lambda d, n, r: 1 / (1 + 1 / gain(d**2 * r, n**2)),
            "That is the weight on the old mean. The gain is what is left.": lambda d, n, r: (
                1 - gain(d**2 * r, n**2)
            ),
            "That is the gain of a filter that knew the truth a match ago. Carry the variance "
            "on from each match to the next.": lambda d, n, r: d**2 * r / (d**2 * r + n**2),
        },
        "Many times over: add the rest's variance, work out the gain, and shrink the variance.",
        "The faster things change, the faster you should forget.",
        cases=[(0.5, 2.0, 4.0), (0.3, 1.5, 0.5), (1.2, 0.8, 2.0)],
        wanted="one number, the gain",
    )


def exercise_3(answer: Any, later: pd.DataFrame, later_tied: pd.Series) -> Rubric:
    """The share of matches that a side with a chance above 0.8 really won."""
    answers.attempted(answer)
    best, listed = later[["winner", "loser"]].max(axis=1), later["winner"] > 0.8
    chosen, won = best > 0.8, listed & ~later_tied
    return results.chance(
        answer,
        won[chosen].mean(),
        {
            "That leaves out every match that the favourite lost. In those, its chance is in "
            "the `loser` column.": won[listed].mean(),
            "A tie is not a win, whichever side is listed first.": listed[chosen].mean(),
            "A tie is not a win. That is the share that the favourite did not lose.": (
                listed | later_tied
            )[chosen].mean(),
            "Here a tie is not half a win. The question asks for wins.": (won + later_tied / 2)[
                chosen
            ].mean(),
            "Keep the ties. They are matches that the favourite failed to win.": won[
                chosen & ~later_tied
            ].mean(),
            "The `winner` column is chosen by the result, so of course that side won. "
            "Look in both columns for the favourite.": 1.0,
            "That is a share of all the matches, and not of the one-sided ones.": won.mean(),
            "That is how often there was such a side, and not how often it won.": chosen.mean(),
        },
        "Pick the matches by the larger of the two chances, and see how many that side won.",
        f"Those sides were given {avg(best[chosen].mean(), 2)} on average, which is close.",
        slack=0.0006,
    )


def exercise_4(weight_fit: Any, in_four_days: Any, diary: pd.DataFrame) -> Iterator[Rubric]:
    """A random walk with an unknown drift, and a forecast from it."""
    answers.attempted(weight_fit)
    gaps, readings = np.diff(diary["day"], prepend=0), diary["reading"].to_numpy()
    drift = np.linspace(0.001, 2.5, 500)

    def walk(added: Floats) -> tuple[Posterior, Floats, Floats]:
        """Run a filter for each drift. Return their posterior, and each one's last belief."""
        mean, variance, weight = 80 + 0 * drift, 25 + 0 * drift, stats.halfnorm.pdf(drift, 0, 0.5)
        for gap, reading in zip(added, readings, strict=True):
            variance = variance + drift**2 * gap
            weight *= stats.norm.pdf(reading, mean, np.sqrt(variance + 0.25))
            gain = variance / (variance + 0.25)
            mean, variance = mean + gain * (reading - mean), variance * (1 - gain)
        return Posterior(drift[None], weight / weight.sum()), mean, variance

    def learned(added: Floats) -> dict[str, Floats]:
        return {"drift": walk(added)[0].moments(drift)}

    yield fits.matches(
        weight_fit,
        learned(gaps),
        {
            "The readings are not evenly spaced. A longer gap needs a larger step.": learned(
                gaps > 0
            ),
            "A step's SD grows with the root of its gap, and not with the gap.": learned(gaps**2),
        },
        "Her true weights are the running total of a start near 80 and one step for each gap, "
        "whose SD is the drift times the root of the gap. Each reading has an SD of 0.5.",
    )
    posterior, mean, variance = walk(gaps)

    def ends(added: Floats | float) -> Floats:
        weight = np.linspace(60, 95, 1401)
        below = posterior.mean(stats.norm.cdf(weight[:, None], mean, np.sqrt(variance + added)))
        return np.asarray(np.interp([0.025, 0.975], below, weight))

    step = 4 * drift**2
    forecast = results.interval(
        in_four_days,
        ends(step),
        {
            "That allows for little or no drift. She has four days in which to change.": ends(
                step / 8
            ),
            "Four days make a step of twice the drift, and not four times.": ends(4 * step),
            "That is for a reading. Her true weight has no error of 0.5 in it.": ends(step + 0.25),
        },
        "Start from each draw's own last weight, and add a step with an SD of twice its drift. "
        "Then take the 2.5% and 97.5% points.",
        "Her weight has been falling, but a random walk has no trend, so it expects no more.",
        within=0.14,  # room for 4,000 draws
    )
    yield replace(forecast, mistakes_within=0.18)  # "little or no drift" spans a range

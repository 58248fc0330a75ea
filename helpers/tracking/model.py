"""The model of changing skill, written as observations for the filter.

    skill = core + activity effect × log(1 + recent matches)
    lead = skill[i] - skill[j] + the host's home advantage + their two bonuses for the condition
    performance = lead + Normal(0, 1.7)

Player i wins if the performance is above the margin, and draws if it is within the margin of 0.
Where scores are used, further cuts above the margin part narrow wins from wide ones. With that
noise, a lead means what it does in `rank`. The core is an Ornstein-Uhlenbeck process: a random
walk with a pull towards 0. Reference: Fahrmeir and Tutz (1994), JASA 89, 1438-1449.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from helpers.base.types import Floats, Ints
from helpers.ranking.model import HOME_PRIOR_SD
from helpers.tracking.filtering import FAR, Filter
from helpers.tracking.schedule import FadingSum, Schedule
from helpers.tracking.state import Observations, Prior

NOISE = 1.7
HOME_DRIFT = 0.02  # of the league's home advantage, in a year
ACTIVITY_PRIOR_SD = 0.3
SHARES = [*np.arange(1, 10) / 10, 0.95, 0.98, 0.99]  # of the wins, at which their leads are cut


@dataclass(frozen=True)
class Settings:
    """What is learned about a league. The defaults switch each part off."""

    spread: float = 1.0  # the SD of the first players' skills
    drift: float = 0.0  # the SD of a year's change
    pull: float = 0.0  # the rate at which skills return to 0, for a year
    off_season: float = 0.0  # the years of change that a break adds
    newcomer_start: float = 0.0  # how far above the first players the later ones start
    newcomer_spread: float = 1.0  # their SD, as a multiple of the spread
    own_home: float = 0.0  # the SD of players' home advantages about the league's
    by_spread: float = 0.0  # the SD of players' bonuses for a condition
    margin: float = 0.0  # for a draw
    score_scale: float = 0.0  # how far apart the cuts for wider wins are


class Model:
    """A schedule's unknowns, and the weighted sum of them that each match observes.

    The unknowns are the cores, the players' own home advantages, the league's home advantage, the
    activity effect, and each player's bonus for each condition. Only the first `known` matches
    decide where wins are cut.
    """

    def __init__(self, schedule: Schedule, known: int) -> None:
        self.schedule, self.known = schedule, known
        players, kinds = len(schedule.players), len(schedule.conditions)
        self.sizes = [players, players * bool(schedule.home.any()), 1, 1, players * kinds]
        _, self.own_home, self.home, self.activity, self.bonus = np.cumsum([0, *self.sizes[:-1]])
        self.recent = FadingSum(schedule, schedule.sides, np.ones(len(schedule)), years=1)
        self.unknown, self.weight = self.rows(
            schedule.sides, schedule.home, schedule.condition, schedule.day[:, None]
        )
        self.lateness = -np.expm1(-schedule.years(schedule.debut))  # 0 for the first players
        self._size, self._cuts = _sizes(schedule, known)

    @property
    def has_scores(self) -> bool:
        """Whether some wins were wider than others."""
        return len(self._cuts) > 0

    def busyness(self, who: Ints, day: Ints | int) -> Floats:
        """Return the log of 1 more than the matches before `day`, which fade over a year."""
        return np.log1p(self.recent.before(who, day))

    def rows(
        self, sides: Ints, home: Ints, condition: Ints, day: Ints | int
    ) -> tuple[Ints, Floats]:
        """Return the unknowns and the weights that make up the first side's lead in each match."""
        (a, b), kinds = sides.T, len(self.schedule.conditions)
        terms = [(a, 1), (b, -1), (self.activity, self.busyness(sides, day) @ [1, -1])]
        if self.schedule.home.any():
            terms += [(self.home, home), (self.own_home + np.where(home > 0, a, b), home)]
        if kinds:
            first = self.bonus + condition.clip(0)
            terms += [(first + p * kinds, w * (condition >= 0)) for p, w in [(a, 1), (b, -1)]]
        unknown, weight = (
            np.column_stack(np.broadcast_arrays(*part)) for part in zip(*terms, strict=True)
        )
        return unknown.astype(np.intp, order="C"), weight.astype(float, order="C")

    def skills(self, day: int, among: Ints) -> Floats:
        """Return each skill's weight on the activity effect, at the end of `day`.

        It is 0 for a player who is as busy as the average of those in `among`.
        """
        busy = self.busyness(np.arange(len(self.schedule.players)), day + 1)
        return np.asarray(busy - busy[among].mean())

    def clock(self, settings: Settings) -> Floats:
        """Return the time of each match in years, with what the off-seasons add."""
        return self.schedule.years(self.schedule.day) + settings.off_season * self.schedule.breaks

    def filter(
        self, settings: Settings, seats: int, stop: int | None = None, memories: int = 0
    ) -> Filter:
        """Return a filter that is ready to run through the matches, or the first `stop` of them."""
        s, result, players = settings, self.schedule.result[:stop], self.sizes[0]
        prior = Prior(
            *(
                np.repeat(np.array(each, float), self.sizes)
                for each in (
                    [0, 0, 0, 0, 0],
                    [s.spread, s.own_home, HOME_PRIOR_SD, ACTIVITY_PRIOR_SD, s.by_spread],
                    [s.pull, 0, 0, 0, 0],
                    [s.drift, 0, HOME_DRIFT, 0, 0],
                )
            )
        )
        prior.mean[:players] = s.newcomer_start * self.lateness
        prior.sd[:players] *= s.newcomer_spread**self.lateness

        # The ranges of a draw, a win of any size, and wins from the narrowest to the widest.
        cuts = s.margin + s.score_scale * self._cuts
        low = np.array([-s.margin, s.margin, s.margin, *cuts])
        high = np.array([s.margin, FAR, *cuts, FAR])
        size = self._size[:stop] if s.score_scale else np.abs(result)
        size = np.where(result < 0, size + len(low), size)
        ends = np.append(low, -high)[size], np.append(high, -low)[size]
        rows = self.clock(s)[:stop], self.unknown[:stop], self.weight[:stop]
        return Filter(prior, Observations(*rows, *ends, NOISE), seats, memories)


def cut_below(share: Floats | float) -> Floats:
    """Return how far from 0 this share of performances stay, between equal players."""
    return np.asarray(NOISE * ndtri(0.5 + share / 2))


def _sizes(schedule: Schedule, known: int) -> tuple[Ints, Floats]:
    """Sort the results by size, and find where equal players' performances would part the sizes.

    A draw is size 0, and a win with no score is 1. Only the order of the leads matters, so it makes
    no difference whether a sport counts to 3 or to 100.
    """
    decisive = schedule.result != 0
    scored = decisive & ~np.isnan(schedule.lead)
    leads = np.sort(schedule.lead[:known][scored[:known]])
    if not len(leads):
        return decisive.astype(np.intp), np.zeros(0)
    edges = np.unique(np.quantile(leads, SHARES, method="inverted_cdf"))
    edges = edges[edges < leads[-1]]
    drawn, narrower = 1 - decisive[:known].mean(), leads.searchsorted(edges, "right") / len(leads)
    cuts = cut_below(drawn + (1 - drawn) * narrower) - cut_below(drawn)
    return np.where(scored, 2 + edges.searchsorted(schedule.lead), decisive), cuts

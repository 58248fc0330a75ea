"""Forecast next season's batting averages. Lesson 09 builds this model step by step."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.formatting import counted
from helpers.base.types import Floats
from helpers.batting import drift
from helpers.batting.beta import Beta
from helpers.history import CLUES, YEARS, full_seasons, history, past

MAX_AT_BATS = 10_000
MIN_PLAYERS = 5


@dataclass(frozen=True)
class Constants:
    """The numbers that the model learns. With the defaults it is a plain league prior."""

    memory: float = 0.0  # the weight of each season, relative to the one after it
    strength: float = 300.0  # of the prior, in at-bats
    base: float = 0.0  # this and the next five move the prior's mean away from the league's
    playing_time: float = 0.0
    years_past_peak: float = 0.0
    strikeouts: float = 0.0
    home_runs: float = 0.0
    walks: float = 0.0
    ageing: float = 0.0  # the change since his record was made, for each year past the peak
    kept: float = 1.0  # the share of the posterior's strength that survives the winter


# From `backtest.learn` on the seasons 1990 to 2009. A test learns them again.
LEARNED = Constants(
    memory=0.7857,
    strength=880.5,
    base=0.002276,
    playing_time=0.007536,
    years_past_peak=0.002519,
    strikeouts=-0.1738,
    home_runs=0.1894,
    walks=0.06743,
    ageing=-0.002174,
    kept=0.6096,
)


def beliefs(known: pd.DataFrame, constants: Constants = LEARNED) -> Beta:
    """Return a belief about each player's true average, from a table made by `history`."""
    league, weight = past(known, "league"), constants.memory ** np.arange(YEARS)
    latest = league[:, 0]
    hits = (past(known, "hits") * latest[:, None] / league) @ weight  # as if in the latest league
    at_bats = past(known, "at_bats") @ weight
    prior_mean = latest + constants.base
    for clue in CLUES:
        prior_mean = prior_mean + getattr(constants, clue) * known[clue].to_numpy()
    strength = constants.strength + at_bats
    mean = (constants.strength * prior_mean + hits) / strength
    mean = np.clip(mean + constants.ageing * known["years_past_peak"].to_numpy(), 0.001, 0.999)
    worth = strength * constants.kept
    return Beta(mean * worth, (1 - mean) * worth, labels=known.index)


def like_the_majors(known: pd.DataFrame) -> bool:
    """Say whether a `history` has the size, level and spread that `LEARNED` was learned from."""
    hits, at_bats, league = (past(known, what) for what in ("hits", "at_bats", "league"))
    full = full_seasons(at_bats)
    hits, at_bats, league = hits[:, full], at_bats[:, full], league[:, full]
    luck = league * (1 - league) * (at_bats > 0)
    variance = (
        np.sum((hits - league * at_bats) ** 2 / np.maximum(at_bats, 1) - luck) / at_bats.sum()
    )
    regulars = np.count_nonzero(at_bats >= 300, axis=0).max()
    # In the majors the better batters play more, and the model leans on that.
    earned = np.sum((hits - league * at_bats)[at_bats >= 300]) > 0.002 * at_bats.sum()
    return bool(
        earned and regulars >= 50 and 0.225 < league[0, 0] < 0.3 and 0.017**2 < variance < 0.034**2
    )


def _own_beliefs(known: pd.DataFrame) -> Beta:
    hits, at_bats = past(known, "hits"), past(known, "at_bats")
    if (most := np.count_nonzero(at_bats, axis=0).max()) < MIN_PLAYERS:
        raise ValueError(
            f"A forecast learns from the whole league, and no season here has more than "
            f"{counted(most, 'player')}. It takes at least {MIN_PLAYERS}. Add the others, or "
            "choose a prior yourself and use Beta(...).update(hits, at_bats)."
        )
    belief = drift.next_season(hits, at_bats, full_seasons(at_bats))
    return Beta(belief.alpha, belief.beta, labels=known.index)


def forecast(
    seasons: pd.DataFrame,
    season: int,
    *,
    level: float = 0.95,
    at_bats: int | pd.Series | None = None,
    constants: Constants | None = None,
) -> pd.DataFrame:
    """Forecast `season` for everyone who batted in the six seasons before it.

    Rows for `season` and later are never read. A table like the major leagues' gets lesson 09's
    model, which suits players who go on to play regularly. Any other league's level and spread are
    learned from its own seasons. `.attrs["method"]` says which was done.

    Parameters
    ----------
    seasons : pandas.DataFrame
        Like `datasets.batting_seasons()`. It needs player_id, season, hits and at_bats, and does
        better with age, strikeouts, home_runs and walks.
    season : int
        The year to forecast.
    level : float
        The probability that each interval holds.
    at_bats : int or pandas.Series, optional
        At-bats to predict hits for, up to 10,000: one number, or a Series indexed by player_id,
        in which case only those players are returned.
    constants : Constants, optional
        Use lesson 09's model with these, whatever the league. `backtest.learn` finds them.

    Returns
    -------
    pandas.DataFrame
        Indexed by player_id. `mean`, `low` and `high` describe the true average. With `at_bats`,
        `hits_low` and `hits_high` bound the hits he will really get, both ends included.
    """
    known = history(seasons, season)
    if constants is None and not like_the_majors(known):
        belief, method = _own_beliefs(known), "learned from this league"
    else:
        belief = beliefs(known, constants or LEARNED)
        method = "given constants" if constants else "major-league constants"
    if isinstance(at_bats, pd.Series):
        if not at_bats.index.is_unique or not at_bats.index.isin(known.index).any():
            raise ValueError("at_bats must be indexed by player_id, with each player once.")
        asked = known.index.isin(at_bats.index)
        belief = Beta(belief.alpha[asked], belief.beta[asked], labels=known.index[asked])
        at_bats = at_bats[belief.labels]
    low, high = belief.interval(level)
    table = pd.DataFrame({"mean": belief.mean, "low": low, "high": high}, index=belief.labels)
    table.attrs["method"] = method
    if at_bats is not None:
        table["hits_low"], table["hits_high"] = predictive_interval(belief, at_bats, level)
    return table


def predictive_interval(
    belief: Beta, at_bats: int | pd.Series | Floats, level: float = 0.95
) -> tuple[Floats, Floats]:
    """Return the fewest and most hits to expect from each player, both ends included.

    Hits are whole numbers, so no interval holds exactly `level`. We take the ends that come nearest
    to it; always rounding outwards would make a 50% interval hold about 54%.
    """
    tail = (1 - validation.level(level)) / 2
    a, b, n = validation.aligned(
        belief=np.atleast_1d(belief.alpha),
        beta=np.atleast_1d(belief.beta),
        at_bats=validation.counts("at_bats", belief.in_order(at_bats=at_bats)),
    )
    validation.require(n <= MAX_AT_BATS, "at_bats", n, f"can be at most {MAX_AT_BATS:,}")
    hits = Beta(a[:, None], b[:, None]).predict(n[:, None])
    chance = hits.pmf(np.arange(n.max() + 1))  # a row for each player, a column for each total
    below = chance.cumsum(axis=1)
    middle, median = below - chance / 2, np.sum(below < 0.5, axis=1)
    low, high = np.sum(middle < tail, axis=1), np.sum(middle <= 1 - tail, axis=1) - 1
    return np.minimum(low, median), np.maximum(high, median)

"""Put a table of matches in order of date, in a form that does not give the winners away."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.types import Floats, Ints, Mask
from helpers.ranking import pairings
from helpers.tracking import dates

MAX_PLAYERS = 20_000
MAX_MATCHES = 1_000_000
MAX_CONDITIONS = 50


class Schedule:
    """The matches as arrays, in an order that does not depend on the order of the rows.

    Players are numbered by the date of their first match, and then by name. The lower number is a
    match's first side, and `result`, `lead` and `home` are as that side sees them.
    """

    def __init__(self, matches: pd.DataFrame, by: Hashable | None) -> None:
        winner, loser, names = pairings.number_players(matches, MAX_PLAYERS, MAX_MATCHES)
        day, home = dates.days(matches), pairings.at_home(matches, winner, loser, names)
        debut = pd.Series(np.append(day, day)).groupby(np.append(winner, loser)).min().to_numpy()
        seniority = np.lexsort([np.array([str(name) for name in names]), debut])
        self.players, self.debut = names[seniority], debut[seniority]
        sides = np.argsort(seniority)[np.column_stack([winner, loser])]
        sign = np.where(sides[:, 0] < sides[:, 1], 1, -1)
        sides.sort(axis=1)

        result = sign * ~pairings.drawn(matches)
        lead, total = _scores(matches)
        condition, self.conditions = _conditions(matches, by)
        self.by, self.index = by, matches.index
        self.row = np.lexsort([total, sign * lead, result, sign * home, condition, *sides.T, day])
        self.day, self.sides, self.sign = day[self.row], sides[self.row], sign[self.row]
        self.result: Ints = result[self.row]  # 1, 0 or -1
        self.home: Ints = (sign * home)[self.row]  # likewise
        self.lead, self.total = lead[self.row], total[self.row]  # NaN where there is no score
        self.condition = condition[self.row]

    def __len__(self) -> int:
        return len(self.day)

    def years(self, day: Ints | int) -> Floats:
        """Return the years from the first match."""
        return np.asarray((day - self.day[0]) / dates.YEAR)

    @cached_property
    def breaks(self) -> Floats:
        """The off-seasons so far. A month with no matches is none, and three months is one."""
        return np.cumsum(np.clip(np.diff(self.day, prepend=self.day[0]) / 60 - 0.5, 0, 1))

    @cached_property
    def last_played(self) -> Ints:
        """The day of each player's last match."""
        return np.asarray(self._appearances.max())

    @cached_property
    def longest_rest(self) -> float:
        """The days away that make a player inactive: a year, or more where long rests are usual."""
        rests = self._appearances.diff()[-10_000:]
        return float(np.fmax(dates.YEAR, 2 * rests[rests > 0].quantile(0.95)))

    def relevance(self, known: int) -> Floats:
        """Weigh the first `known` matches. Those many years and many matches ago count less."""
        age = self.years(self.day[known - 1]) - self.years(self.day[:known])
        return np.exp(-np.minimum(age / 15, np.arange(known)[::-1] / 10_000))

    @cached_property
    def lately(self) -> int:
        """The day on which the last round or so began, which a few late matches cannot move."""
        return int(self.day[-1 - min(len(self.players) // 2, len(self) // 10)])

    def around(self, day: int) -> Mask:
        """Mark the players whose careers reach that day, give or take the longest rest."""
        arrived = self.debut - self.longest_rest <= day
        return arrived & (min(day, self.lately) <= self.last_played + self.longest_rest)

    @cached_property
    def record(self) -> pairings.Pairings:
        """The matches as pairings of one match each."""
        results = (1.0 * (self.result == each) for each in (1, -1, 0))
        return pairings.Pairings(
            self.players, self.sides[:, 0], self.sides[:, 1], self.home, *results
        )

    @cached_property
    def _appearances(self) -> "pd.api.typing.SeriesGroupBy":
        return pd.Series(self.day.repeat(2)).groupby(self.sides.ravel())


class FadingSum:
    """For each player, a running total of one value a match, in which older matches count less."""

    def __init__(self, schedule: Schedule, sides: Ints, values: Floats, years: float) -> None:
        self._schedule, self._years = schedule, years
        who, day = sides.ravel(), schedule.day.repeat(sides.shape[1])
        grown = pd.Series(values.repeat(sides.shape[1]) * self._growth(day)).groupby(who).cumsum()
        order = np.argsort(who, stable=True)
        self._keys, self._totals = self._key(who, day)[order], grown.to_numpy()[order]

    def before(self, who: Ints, day: Ints | int) -> Floats:
        """Return the totals from the matches on earlier dates than `day`."""
        last = self._keys.searchsorted(self._key(who, day)) - 1
        own = (last >= 0) & (self._keys[last] >> 32 == who)
        return np.asarray(own * self._totals[last] / self._growth(day))

    def _key(self, who: Ints, day: Ints | int) -> Ints:
        return np.asarray((who << 32) + (day - self._schedule.day[0]))

    def _growth(self, day: Ints | int) -> Floats:
        return np.exp(self._schedule.years(day) / self._years)


def _scores(matches: pd.DataFrame) -> tuple[Floats, Floats]:
    """Return the winner's lead and the total score. A win with no lead says nothing by its size."""
    names = ["winner_score", "loser_score"]
    if not any(name in matches for name in names):
        return np.full(len(matches), np.nan), np.full(len(matches), np.nan)
    validation.columns(matches, names, "A table with scores")
    scores = matches[names].apply(pd.to_numeric, errors="coerce").astype(float).to_numpy()
    if (bad := matches[names].notna().to_numpy() & ~np.isfinite(scores)).any():
        row, side = np.argwhere(bad)[0]
        raise ValueError(
            f"{names[side]} must be a number, or missing, but row {matches.index[row]} has "
            f"{matches[names[side]].tolist()[row]!r}."
        )
    lead = (scores[:, 0] - scores[:, 1]).round(9)
    return np.where(lead > 0, lead, np.nan), scores.sum(axis=1)


def _conditions(matches: pd.DataFrame, by: Hashable | None) -> tuple[Ints, pd.Index]:
    """Number the values of the column `by`, with -1 where it is empty."""
    if by is None:
        return np.full(len(matches), -1), pd.Index([])
    if not isinstance(by, Hashable) or by not in matches:
        raise ValueError(
            f"by must name one column, but there is no {by!r} in {list(matches.columns)}. "
            "To bring one in from a file, use read_matches(..., keep=[its name])."
        )
    if by in ("winner", "loser", "drawn", "winner_score", "loser_score"):
        raise ValueError(f"by must be known before a match is played, and {by!r} is not.")
    codes, typed = pd.factorize(matches[by])
    # Letter case and stray spaces make no new value.
    key = pd.Series([fold(value) or None for value in typed], dtype=object)
    number, folded = pd.factorize(key, sort=True)
    if not 0 < len(folded) <= MAX_CONDITIONS:
        raise ValueError(
            f"by needs a column with 1 to {MAX_CONDITIONS} different values, such as surfaces, "
            f"but {by!r} has {len(folded):,}."
        )
    spellings = [typed[np.argmax(number == each)] for each in range(len(folded))]
    return np.append(number, -1)[codes], pd.Index(spellings)


def fold(value: object) -> str:
    """Return a value of the column `by` without its letter case and stray spaces."""
    return str(value).strip().casefold()

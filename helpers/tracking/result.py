"""A tracked league, and the questions that it answers."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtr, ndtri

from helpers.base import validation
from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints, Mask
from helpers.ranking import standings
from helpers.ranking.answers import Answers
from helpers.tracking import dates, history, notes
from helpers.tracking.filtering import Filter
from helpers.tracking.learning import Learned
from helpers.tracking.model import Model
from helpers.tracking.odds import Odds, Tempo
from helpers.tracking.schedule import fold

DRAWS = 1000  # for the intervals of places
AT_ONCE = 6  # careers that are worked out in one pass


class Form(Answers):
    """Every player's skill through time. Made by `track`. "Today" is the date of the last match.

    Attributes
    ----------
    players : pandas.Index
        The names, in the order of their first matches.
    today : pandas.Timestamp
        The date of the last match.
    forecasts : pandas.DataFrame
        The chances that each match's `winner` would win, that it would be a `draw`, and that the
        `loser` would win, from the matches on earlier dates. Its index is that of the matches.
    """

    def __init__(self, model: Model, learned: Learned, done: Filter, odds: Odds, tempo: Tempo):
        self._model, self._learned, self._odds, self._tempo = model, learned, odds, tempo
        self._schedule = schedule = model.schedule
        self.players, self.today = schedule.players, dates.as_dates(schedule.day[-1:])[0]
        self._mean, self._root = done.posterior()
        self._active: Mask = schedule.around(schedule.day[-1])
        self._careers: dict[int, pd.DataFrame] = {}
        leads, back = done.predictions, np.argsort(schedule.row)
        chances = odds.chances(schedule.sign * leads.mean, leads.variance, tempo.each)
        columns = ["winner", "draw", "loser"]
        self.forecasts = pd.DataFrame(np.column_stack(chances)[back], schedule.index, columns)

    def table(self, level: float = 0.95, on: Hashable | None = None) -> pd.DataFrame:
        """Return today's skills, with the active players first and each part best first.

        The columns are those of `Ranking.table`, then `last_played` and `active`. Skill is measured
        from the mean of the ranked players. A player who has been away for a year is inactive, and
        has no rank. In a league where such rests are usual it takes longer, as `notes` says.
        `on` is a value of the column `by`, and gives the skills for that value.
        """
        tail = (1 - validation.level(level)) / 2
        rows, ranked = self._skills(on), np.flatnonzero(self._ranked)
        mean, root = rows @ self._mean, rows @ self._root
        mean, middle = mean - mean[ranked].mean(), root[ranked].mean(axis=0)
        reach = -ndtri(tail) * np.sqrt((root**2).sum(axis=1) - 2 * root @ middle + middle @ middle)
        table = pd.DataFrame(
            {"skill": mean, "low": mean - reach, "high": mean + reach}, self.players
        )

        root = root[ranked][:, np.unique(root[ranked].indices)]
        draws = root @ np.random.default_rng(0).standard_normal((root.shape[1], DRAWS))
        table = standings.with_places(table, draws.T + mean[ranked], self._ranked, tail)
        table = standings.with_record(table, self._schedule.record, self._group)
        table["last_played"] = dates.as_dates(self._schedule.last_played)
        table["active"] = self._active
        table = table.iloc[np.lexsort([-mean, self._group, ~self._active])]
        table.attrs["notes"] = self.notes
        return table

    def history(self, player: Hashable, level: float = 0.95) -> pd.DataFrame:
        """Return a player's `skill`, `low` and `high` on each date played, using later matches too.

        The scale is that of `table`: 0 is the mean of the players who are ranked today.
        """
        return self.histories([player], level)[player]

    def histories(
        self, players: Iterable[Hashable], level: float = 0.95
    ) -> dict[Hashable, pd.DataFrame]:
        """Return the `history` of several players, which is quicker than asking for each."""
        reach = ndtri((1 + validation.level(level)) / 2)
        names: Any = players if pd.api.types.is_list_like(players) else [players]
        wanted = {name: self._find(name) for name in names}
        new = [number for number in wanted.values() if number not in self._careers]
        for start in range(0, len(new), AT_ONCE):
            some = new[start : start + AT_ONCE]
            found = history.smooth(self._model, self._learned.settings, some)
            self._careers.update(zip(some, found, strict=True))
        zero, careers = (self._skills(None) @ self._mean)[self._ranked].mean(), {}
        for name, number in wanted.items():
            skill, sd = self._careers[number]["skill"] - zero, self._careers[number]["sd"]
            ends = {"low": skill - reach * sd, "high": skill + reach * sd}
            careers[name] = pd.DataFrame({"skill": skill, **ends})
        return careers

    def chances(
        self, a: Hashable, b: Hashable, home: Hashable | None = None, on: Hashable | None = None
    ) -> pd.Series:
        """Return `a`'s chances of a win, a draw and a loss against `b`, in the next match.

        `home` is whichever of the two is at home. Without it, the ground is neutral. `on` is a
        value of the column `by`, such as "Clay".
        """
        return self._chances(self._pair(a, b), a, b, home, on)

    def win_probability(
        self, a: Hashable, b: Hashable, home: Hashable | None = None, on: Hashable | None = None
    ) -> float:
        """Return the chance that `a` beats `b` in the next match. A draw is not a win."""
        return float(self._chances(self._pair(a, b), a, b, home, on)["win"])

    def prob_stronger(self, a: Hashable, b: Hashable, on: Hashable | None = None) -> float:
        """Return the probability that `a`'s skill is higher than `b`'s today."""
        lead, variance = self._lead(self._pair(a, b), 0, on)
        return float(ndtr(lead / np.sqrt(variance))[0])

    def learned(self, level: float = 0.95) -> pd.DataFrame:
        """Return what was learned about the league: an estimate (mean) and a rough interval.

        The docs, under Methods, say what each row means.
        """
        tail = (1 - validation.level(level)) / 2
        found = {"activity": self._model.activity}
        if self._schedule.home.any():
            found["home advantage"] = self._model.home
        effects = {
            name: (self._mean[i], np.sqrt((self._root[[i]] ** 2).sum()))
            for name, i in found.items()
        }
        return notes.learned(self._learned, effects, tail)

    @property
    def uses_scores(self) -> bool:
        """Whether the size of each win was used, and not only the result."""
        return self._learned.settings.score_scale > 0

    @property
    def notes(self) -> list[str]:
        """What was learned about the league, and which players are set apart."""
        lines = notes.describe(self.learned(), self._schedule.by)
        if self._model.has_scores:
            lines += [notes.SCORES[self.uses_scores]]
        if away := np.count_nonzero(~self._active):
            lines += [notes.inactive(int(away), self._schedule.longest_rest)]
        if (gap := self._schedule.day[-1] - self._schedule.lately) > self._schedule.longest_rest:
            lines += [notes.stragglers(self.today, gap)]
        return lines + self._unlinked()

    @cached_property
    def _group(self) -> Ints:
        return self._schedule.record.groups(counting=self._active)

    @cached_property
    def _ranked(self) -> Mask:
        return np.asarray(self._active & (self._group == 0))

    def _condition(self, on: Hashable | None) -> int:
        values = self._schedule.conditions
        if on is None:
            return -1
        if values.empty:
            raise ValueError(f"To ask about {on!r}, give track its column, as in by='Surface'.")
        if fold(on) not in (folded := [fold(value) for value in values]):
            raise ValueError(f"on must be one of {values.tolist()}, not {on!r}.")
        return folded.index(fold(on))

    def _skills(self, on: Hashable | None) -> sparse.csr_array:
        """Return the matrix that turns the unknowns into today's skills."""
        model, size, condition = self._model, len(self.players), self._condition(on)
        busy = model.skills(self._schedule.day[-1], np.flatnonzero(self._active))
        everyone, ones = np.arange(size), np.ones(size)
        bonus = model.bonus + everyone * len(self._schedule.conditions) + condition
        terms = [(everyone, ones), (np.full(size, model.activity), busy), (bonus, ones)]
        unknown, weight = (
            np.concatenate(x) for x in zip(*terms[: 2 + (on is not None)], strict=True)
        )
        where = np.resize(everyone, len(unknown)), unknown
        return sparse.csr_array((weight, where), shape=(size, len(self._mean)))

    def _lead(self, pair: Ints, side: int, on: Hashable | None) -> tuple[Floats, Floats]:
        facts = np.array([side]), np.array([self._condition(on)]), self._schedule.day[-1] + 1
        unknown, weight = self._model.rows(pair[None], *facts)
        spread = weight @ self._root[unknown[0]]
        return weight @ self._mean[unknown[0]], np.sum(spread**2, axis=1)

    def _chances(
        self, pair: Ints, a: Hashable, b: Hashable, home: Hashable | None, on: Hashable | None
    ) -> pd.Series:
        side = self._side(a, b, home, known=bool(self._schedule.home.any()))
        tempo = self._tempo.of(pair[None], self._schedule.day[-1] + 1)
        each = self._odds.chances(*self._lead(pair, side, on), tempo)
        return pd.Series(np.ravel(each), ["win", "draw", "loss"], name=a)

    def _headline(self) -> str:
        return (
            f"The form of {len(self.players):,} players on {self.today:%Y-%m-%d}, approximated "
            f"from {counted(len(self._schedule), 'match', 'matches')}."
        )

"""A fitted ranking, and the questions that it answers."""

import html
import warnings
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy.special import expit

from helpers.base import validation
from helpers.base.formatting import counted
from helpers.base.types import Floats
from helpers.mcmc import hamiltonian
from helpers.ranking.pairings import Pairings

if TYPE_CHECKING:
    import xarray as xr


class UnlinkedPlayersWarning(UserWarning):
    """Two players were compared although no chain of matches joins them."""


class Ranking:
    """The posterior of every player's skill. Made by `rank`.

    Attributes
    ----------
    players : pandas.Index
        The names, in the order in which they first appear in the matches.
    r_hat, effective_draws : float
        The largest R-hat and the smallest effective sample size over the players.
    """

    def __init__(self, pairings: Pairings, sample: hamiltonian.Sample) -> None:
        self._pairings = pairings
        self._draws = sample.draws.astype(float)
        self.players = pairings.players
        self.r_hat = sample.r_hat
        self.effective_draws = sample.effective_draws

    @cached_property
    def draws(self) -> "xr.DataArray":
        """Draws of skill with dimensions (chain, draw, player), ready for ArviZ."""
        import xarray as xr

        chains, length, _ = self._draws.shape
        coords = {"chain": range(chains), "draw": range(length), "player": self.players}
        return xr.DataArray(self._draws, coords=coords, dims=list(coords), name="skill")

    @cached_property
    def groups(self) -> list[list[object]]:
        """The sets of players that chains of matches join, largest first."""
        return self._pairings.groups()

    @property
    def notes(self) -> list[str]:
        """What a reader must know about drawn matches, and groups that never meet."""
        notes = []
        if drawn := int(self._pairings.record["draws"].sum()) // 2:
            matches = counted(drawn, "drawn match", "drawn matches")
            notes.append(f"{matches} counted as half a win each way.")
        if len(self.groups) > 1:
            notes.append(
                f"The players fall into {len(self.groups)} groups that never meet. Only the prior "
                "links them, so the matches say nothing about the order across groups."
            )
        return notes

    def table(self, level: float = 0.95) -> pd.DataFrame:
        """Return one row for each player, best first.

        `skill` is the posterior mean, with `low` and `high` its interval. `rank` is the row's
        place, with `rank_low` and `rank_high` the interval for the true place. Then comes the
        record. `draws` and `group` appear when there are drawn matches or separate groups.
        """
        tail = (1 - validation.level(level)) / 2
        size = len(self.players)
        skills = self._draws.reshape(-1, size)
        places = np.empty(skills.shape, np.int32)
        np.put_along_axis(places, np.argsort(-skills), np.arange(1, size + 1), axis=1)
        ends = [int(tail * len(skills)), -1 - int(tail * len(skills))]
        table = pd.DataFrame({"skill": skills.mean(axis=0)}, index=self.players)
        table["low"], table["high"] = np.sort(skills, axis=0)[ends]
        table["rank"] = table["skill"].rank(ascending=False, method="first").astype(int)
        table["rank_low"], table["rank_high"] = np.sort(places, axis=0)[ends].astype(int)
        table = table.assign(**self._pairings.record)
        if not table["draws"].any():
            del table["draws"]
        if len(self.groups) > 1:
            table["group"] = [self._group_of[player] for player in self.players]
        table = table.sort_values("rank")
        table.attrs["notes"] = self.notes
        return table

    def gap(self, a: Hashable, b: Hashable) -> Floats:
        """Return the draws of `a`'s skill minus `b`'s."""
        return self._gap(a, b)

    def win_probability(self, a: Hashable, b: Hashable) -> float:
        """Return the chance that `a` beats `b` in one match, averaged over the draws."""
        return float(expit(self._gap(a, b)).mean())

    def prob_stronger(self, a: Hashable, b: Hashable) -> float:
        """Return the probability that `a`'s skill is higher than `b`'s."""
        return float(np.mean(self._gap(a, b) > 0))

    @cached_property
    def _group_of(self) -> dict[object, int]:
        return {name: number for number, group in enumerate(self.groups, 1) for name in group}

    def _gap(self, a: Hashable, b: Hashable) -> Floats:
        validation.two_players(a, b, self._group_of)
        if self._group_of[a] != self._group_of[b]:
            warnings.warn(
                f"No chain of matches joins {a!r} to {b!r}: only the prior links them. "
                "This answer assumes that their groups are equally strong.",
                UnlinkedPlayersWarning,
                stacklevel=3,
            )
        first, second = (self._draws[..., self.players.get_loc(name)] for name in (a, b))
        return (first - second).ravel()

    def _caption(self) -> list[str]:
        matches = counted(int(self._pairings.played.sum()), "match", "matches")
        return [f"A ranking of {len(self.players):,} players from {matches}.", *self.notes]

    def __repr__(self) -> str:
        return "\n".join([*self._caption(), self.table().head(10).round(2).to_string()])

    def _repr_html_(self) -> str:
        caption = "".join(f"<p>{html.escape(line)}</p>" for line in self._caption())
        table = self.table().head(10).round(2).to_html()
        return f'<div class="tex2jax_ignore mathjax_ignore">{caption}{table}</div>'

"""A fitted ranking, and the questions that it answers."""

from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints
from helpers.mcmc.hamiltonian import Sample
from helpers.ranking import model, standings
from helpers.ranking.answers import Answers
from helpers.ranking.pairings import Pairings

if TYPE_CHECKING:
    import xarray as xr


class Ranking(Answers):
    """The posterior of every player's skill. Made by `rank`.

    Attributes
    ----------
    players : pandas.Index
        The names, in the order in which they first appear in the matches.
    r_hat : float
        The largest R-hat, over all that was learned.
    effective_draws : float
        The smallest effective sample size, likewise.
    """

    def __init__(
        self, pairings: Pairings, sample: Sample, learned: list[str], prior_sd: float | None
    ) -> None:
        self.players, self._pairings = pairings.players, pairings
        self.r_hat, self.effective_draws = sample.r_hat, sample.effective_draws
        size = len(self.players)
        self._draws = sample.draws[..., :size].astype(float)
        self._skills = self._draws.reshape(-1, size)
        self._learned = {
            name: sample.draws[..., size + i].astype(float) for i, name in enumerate(learned)
        }
        self._fixed = {"spread": prior_sd or 0.0, "home_advantage": 0.0, "margin": 0.0}

    @cached_property
    def draws(self) -> "xr.DataArray":
        """Draws of skill with dimensions (chain, draw, player), ready for ArviZ."""
        import xarray as xr

        chains, length, _ = self._draws.shape
        coords = {"chain": range(chains), "draw": range(length), "player": self.players}
        return xr.DataArray(self._draws, coords=coords, dims=list(coords), name="skill")

    @cached_property
    def posterior(self) -> "xr.Dataset":
        """The draws of `skill`, and of `spread`, `home_advantage` and `margin` if learned."""
        others = {name: (("chain", "draw"), values) for name, values in self._learned.items()}
        return self.draws.to_dataset().assign(others)

    def learned(self, level: float = 0.95) -> pd.DataFrame:
        """Return what was learned about the league: a mean and an interval (low, high) for each.

        `spread` is the standard deviation of the skills, and `home advantage` is in units of skill.
        `draw rate` is the share of draws to expect if the same matches were played again.
        """
        tail = (1 - validation.level(level)) / 2
        found = {
            name.replace("_", " "): self.each(name)
            for name in ("spread", "home_advantage")
            if name in self._learned
        }
        if "margin" in self._learned:
            found["draw rate"] = self._draw_rate
        rows = [
            [values.mean(), *np.quantile(values, [tail, 1 - tail])] for values in found.values()
        ]
        return pd.DataFrame(rows, list(found), ["mean", "low", "high"], dtype=float)

    @property
    def notes(self) -> list[str]:
        """What was learned about the league, and any players who cannot be placed in it."""
        words = {
            "spread": "The spread of skills is {:.2f} (95% interval {:.2f} to {:.2f}).",
            "home advantage": "Home advantage is worth {:.2f} in skill ({:.2f} to {:.2f}).",
            "draw rate": "The rate of draws is {:.1%} ({:.1%} to {:.1%}).",
        }
        notes = [words[name].format(*row) for name, row in self.learned().iterrows()]
        return notes + self._unlinked()

    def table(self, level: float = 0.95) -> pd.DataFrame:
        """Return one row for each player, best first.

        `skill` is the posterior mean, measured from the league's mean, with `low` and `high` its
        interval. `rank` is the row's place, with `rank_low` and `rank_high` the interval for the
        true place. Then comes the record, with `draws` if there were any.

        If some players are joined to the main group by no chain of matches, there is a column
        `group`. They come last, have no rank, and are measured from their own group's mean.
        """
        tail = (1 - validation.level(level)) / 2
        table = standings.summarise(self._skills, self.players, self._group, tail)
        table = standings.with_record(table, self._pairings, self._group)
        table = table.iloc[np.lexsort([-table["skill"], self._group])]
        table.attrs["notes"] = self.notes
        return table

    def each(self, name: str) -> Floats:
        """Return "skill", "spread", "home_advantage" or "margin" in each draw, learned or not."""
        if name == "skill":
            return self._skills
        if name not in self._fixed:
            raise ValueError(f"There is no {name!r}. Choose from {['skill', *self._fixed]}.")
        values = self._learned.get(name, self._fixed[name])
        return np.broadcast_to(values, self._draws.shape[:2]).ravel()

    def gap(self, a: Hashable, b: Hashable) -> Floats:
        """Return the draws of `a`'s skill minus `b`'s."""
        return self._gap(self._pair(a, b))

    def prob_stronger(self, a: Hashable, b: Hashable) -> float:
        """Return the probability that `a`'s skill is higher than `b`'s."""
        return float(np.mean(self._gap(self._pair(a, b)) > 0))

    def chances(self, a: Hashable, b: Hashable, home: Hashable | None = None) -> pd.Series:
        """Return `a`'s chances of a win, a draw and a loss in one match against `b`.

        `home` is whichever of the two is at home. Without it, the ground is neutral.
        """
        return self._chances(self._gap(self._pair(a, b)), a, b, home)

    def win_probability(self, a: Hashable, b: Hashable, home: Hashable | None = None) -> float:
        """Return the chance that `a` beats `b` in one match. A draw is not a win."""
        return float(self._chances(self._gap(self._pair(a, b)), a, b, home)["win"])

    @cached_property
    def _group(self) -> Ints:
        return self._pairings.groups()

    @cached_property
    def _draw_rate(self) -> Floats:
        met, some = self._pairings, slice(None, None, len(self._skills) // 500 + 1)
        home, margin = (self.each(name)[some] for name in ("home_advantage", "margin"))
        share = met.played / met.played.sum()
        leads = (
            s[met.first] - s[met.second] + h * met.home
            for s, h in zip(self._skills[some], home, strict=True)
        )
        return np.array(
            [model.chances(*case)[1] @ share for case in zip(leads, margin, strict=True)]
        )

    def _gap(self, pair: Ints) -> Floats:
        return np.asarray(self._skills[:, pair[0]] - self._skills[:, pair[1]])

    def _chances(self, gap: Floats, a: Hashable, b: Hashable, home: Hashable | None) -> pd.Series:
        side = self._side(a, b, home, known="home_advantage" in self._learned)
        each = model.chances(gap + side * self.each("home_advantage"), self.each("margin"))
        return pd.Series(np.mean(each, axis=1), ["win", "draw", "loss"], name=a)

    def _headline(self) -> str:
        matches = counted(int(self._pairings.played.sum()), "match", "matches")
        return f"A ranking of {len(self.players):,} players from {matches}."
